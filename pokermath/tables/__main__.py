import argparse

from pokermath.tables import (
    board_slopes,
    flop_model,
    flop_reports,
    heads_up,
    preflop,
    presets,
    sample_reviews,
    study_spots,
    three_way,
)

TABLES = {
    "preflop": preflop.rebuild,
    "three_way": three_way.rebuild,
    "board_slopes": board_slopes.rebuild,
    "flop_model": flop_model.rebuild,
    "heads_up": heads_up.rebuild,
    "presets": presets.rebuild,
    "study_spots": study_spots.rebuild,
    "flop_reports": flop_reports.rebuild,
    "sample_reviews": sample_reviews.rebuild,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m pokermath.tables", description="Rebuild a table.")
    parser.add_argument("table", choices=TABLES)
    TABLES[parser.parse_args().table]()
