"""Generated tables. `python -m pokermath.data NAME` rebuilds one."""

from pathlib import Path

DATA_FOLDER = Path(__file__).parent
