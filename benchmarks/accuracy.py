"""Prints the solver's accuracy with real cards, which docs/solver.md quotes."""

import argparse
from dataclasses import replace

from benchmarks.dealing import judge
from benchmarks.solver import FINAL_TABLE
from pokermath import Table
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solver.iteration import solve_preflop
from pokermath.preflop.tree.rules import TREES
from pokermath.progress import finish

NINE = Table((10,) * 9, bb_ante=1)
GAMES = {
    "Six seats of 10 bb": PreflopGame(Table((10,) * 6, bb_ante=1)),
    "Nine seats of 10 bb": PreflopGame(NINE),
    "The same, ignoring folded cards": PreflopGame(NINE, counts_folded_cards=False),
    "Nine seats of 3 bb": PreflopGame(Table((3,) * 9, bb_ante=1)),
    "A final table of nine, under ICM": PreflopGame(FINAL_TABLE),
    "Six seats of 20 bb, with raises and calls, checked down": PreflopGame(
        Table((20,) * 6, bb_ante=1), replace(TREES["full"], flops="showdown")
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.accuracy")
    parser.add_argument("--deals", type=int, default=100_000_000, help="for each table")
    deals = parser.parse_args().deals
    print(
        "| Table | Error in EVs | Error in a seat's value | Best response gains |\n|---|---|---|---|"
    )
    for name, game in GAMES.items():
        found = judge(finish(solve_preflop(game)), deals)
        gains = f"{max(found.gain, 0):.4f} to {found.gain_with_hindsight:.4f}"
        print(f"| {name} | {found.ev_error:.3f} | {found.value_error:.4f} | {gains} |", flush=True)


if __name__ == "__main__":
    main()
