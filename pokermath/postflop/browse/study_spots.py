"""The Study Spots: games whose solutions ship. Their lessons are in the site's templates."""

import gzip
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import msgspec

from pokermath.cards.deck import Cards, read_board
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.solution import PostflopSolution
from pokermath.postflop.tree.sizes import read_sizes
from pokermath.ranges import Range, read_range
from pokermath.ranges.starters import BIG_BLIND_CALL, BUTTON_OPEN
from pokermath.shipped import DATA_FOLDER

FOLDER = DATA_FOLDER / "solved_spots"
CHIPS_PER_BLIND = 10

_THREE_BET = "99+,AJs+,KQs,A5s-A4s,AQo+,KJs:0.5,76s:0.5,65s:0.5"
_THREE_BET_CALL = "JJ-22,QQ:0.5,AQs-ATs,KTs+,QTs+,JTs,T9s,98s,87s,76s,AQo,KQo:0.5"
_SINGLE_RAISED = BIG_BLIND_CALL.text, BUTTON_OPEN.text
_THREE_BET_POT = _THREE_BET, _THREE_BET_CALL


@dataclass(frozen=True)
class StudySpot:
    slug: str
    title: str
    ranges: tuple[str, str]
    board: str
    pot: int
    stack: int
    bets: tuple[str, str, str]
    raises: str = "60"
    accuracy: float = 0.002
    names: tuple[str, str] = ("BB", "BTN")

    @cached_property
    def game(self) -> PostflopGame:
        first, second = (read_range(text).range for text in self.ranges)
        flop, turn, river = (read_sizes(text)[0] for text in self.bets)
        raises = read_sizes(self.raises, raises=True)[0]
        return PostflopGame(
            (first, second),
            read_board(self.board),
            self.pot,
            self.stack,
            (flop, turn, river),
            raises,
        )

    @property
    def path(self) -> Path:
        return FOLDER / f"{self.slug}.json.gz"

    @cached_property
    def solution(self) -> PostflopSolution:
        return msgspec.json.decode(gzip.decompress(self.path.read_bytes()), type=PostflopSolution)


_USUAL = "33,75", "60", "60"
STUDY_SPOTS = {
    spot.slug: spot
    for spot in (
        StudySpot(
            "dry-ace-high",
            "A dry ace-high flop",
            _SINGLE_RAISED,
            "Ah7d2c",
            55,
            975,
            _USUAL,
            accuracy=0.003,
        ),
        StudySpot(
            "three-bet-king-high",
            "King high in a three-bet pot",
            _THREE_BET_POT,
            "Ks8d3c",
            225,
            890,
            _USUAL,
        ),
        StudySpot(
            "three-bet-connected",
            "A connected flop in a three-bet pot",
            _THREE_BET_POT,
            "8h7h6c",
            225,
            890,
            _USUAL,
        ),
        StudySpot(
            "three-bet-monotone",
            "A monotone flop in a three-bet pot",
            _THREE_BET_POT,
            "Qs9s2s",
            225,
            890,
            _USUAL,
        ),
        StudySpot(
            "straightening-turn",
            "A turn that fills straights",
            _SINGLE_RAISED,
            "8s7d4c5h",
            55,
            975,
            ("none", "33,75", "75"),
        ),
        StudySpot(
            "polarised-river",
            "Nuts or nothing on the river",
            ("AA,33", "QQ"),
            "Ks9d7c4h2s",
            100,
            100,
            ("none", "none", "100"),
            raises="none",
            accuracy=0.0002,
        ),
    )
}


def find_study_spot(ranges: Iterable[Range], board: Cards) -> StudySpot | None:
    """Find the spot with these two ranges on this board, each in any order."""
    wanted = set(ranges), set(board)
    for spot in STUDY_SPOTS.values():
        if (set(spot.game.ranges), set(spot.game.board)) == wanted:
            return spot
    return None
