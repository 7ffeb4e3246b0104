"""Where the generated tables are kept. `pokermath/tables/` has the code that builds them."""

from pathlib import Path

DATA_FOLDER = Path(__file__).parent / "data"
