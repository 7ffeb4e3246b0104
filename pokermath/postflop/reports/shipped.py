"""The reports that ship solved: an open that the big blind calls, at a few depths."""

from dataclasses import dataclass
from functools import cache

from pokermath.postflop.browse.study_spots import CHIPS_PER_BLIND
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.reports.flop_sets import any_flop
from pokermath.postflop.reports.report import FlopReport
from pokermath.postflop.tree.sizes import read_sizes
from pokermath.ranges import read_range
from pokermath.shipped import DATA_FOLDER
from pokermath.storing import unpack

TABLE_PATH = DATA_FOLDER / "flop_reports.bin"


@dataclass(frozen=True)
class CalledOpen:
    """A pot as the flop is dealt. The big blind comes first, and amounts are in chips."""

    opener: str  # a position
    depth: int  # in big blinds, before the hand
    ranges: tuple[str, str]
    pot: int
    stack: int
    bets: tuple[str, str, str]
    raises: str
    big_blind: int = CHIPS_PER_BLIND

    @property
    def game(self) -> PostflopGame:
        first, second = (read_range(text).range for text in self.ranges)
        flop, turn, river = (read_sizes(text)[0] for text in self.bets)
        raises, board = read_sizes(self.raises, raises=True)[0], any_flop((first, second))
        return PostflopGame(
            (first, second), board, self.pot, self.stack, (flop, turn, river), raises
        )


@dataclass(frozen=True)
class ShippedReport:
    spot: CalledOpen
    report: FlopReport


@cache
def shipped_reports() -> list[ShippedReport]:
    return unpack(TABLE_PATH.read_bytes(), list[ShippedReport])
