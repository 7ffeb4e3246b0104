"""A postflop game: who holds what, the chips, and the sizes that may be bet."""

import re
from dataclasses import dataclass
from functools import cached_property

from pokermath.amounts import amount_text
from pokermath.cards.deck import Cards
from pokermath.equity.matchup import Matchup
from pokermath.errors import InputError
from pokermath.ranges import Range
from pokermath.text import TypedText, quote

STREETS = ("flop", "turn", "river")
MOST_CHIPS = 10**9
_MOST_SIZES = 8
_FRACTION = re.compile(r"(?<![0-9.])([1-5])/([2-5])(?![0-9.x%])")
_SIZE = re.compile(r"([0-9]{1,5}(?:\.[0-9]{1,6})?|\.[0-9]{1,6})([%x]?)")


@dataclass(frozen=True, order=True)
class Size:
    kind: str  # "%" of the pot, "x" the bet faced, or "allin"
    value: float = 0.0

    @property
    def text(self) -> str:
        return "allin" if self.kind == "allin" else amount_text(self.value) + self.kind.strip("%")


Sizes = tuple[Size, ...]


def read_sizes(text: str, *, raises: bool = False) -> tuple[Sizes, tuple[str, ...]]:
    """The sizes, and notes.

    >>> sizes_text(read_sizes("75%, 33 all-in")[0])
    '33,75,allin'
    """
    plain = TypedText(text).plain.replace("×", "x")
    plain = re.sub(r" +(?=[%x])", "", re.sub(r"all[ -]*in", "allin", plain))
    plain = _FRACTION.sub(lambda part: f"{100 * int(part[1]) / int(part[2]):.4g}%", plain)
    plain = re.sub(r"(?<=[0-9%]) ?(?:of (?:the )?)?pot", "", re.sub("half[ -]pot", "50", plain))
    if not plain.strip(" ,;/"):
        raise InputError(f"{quote(text)} has no size in it. For no bets, write none.")
    sizes, notes = set(), []
    for entry in re.findall(r"[^\s,;/]+", plain) if plain.strip() != "none" else ():
        match = _SIZE.fullmatch(entry)
        if entry in ("allin", "pot"):
            sizes.add(Size("allin") if entry == "allin" else Size("%", 100))
        elif (
            not match
            or not float(match[1])
            or (match[2] == "x" and not (raises and float(match[1]) > 1))
        ):
            like = "60, 3x, allin or none" if raises else "33,75, allin or none"
            raise InputError(
                f"{quote(entry)} in {quote(text)} isn't a size. Write them like {like}."
            )
        else:
            sizes.add(Size(match[2] or "%", float(match[1])))
            if match[2] != "x" and float(match[1]) < 10:
                notes.append(f"{quote(entry)} was read as {float(match[1]):g}% of the pot.")
    if re.search("(?<![0-9.])[0-9],[0-9]{1,2}x", plain):
        raise InputError(f"{quote(text)} has a decimal comma. Commas split sizes: write 2.5x.")
    if len(sizes) > _MOST_SIZES:
        raise InputError(f"That is {len(sizes)} sizes, and the most is {_MOST_SIZES}.")
    return tuple(sorted(sizes)), tuple(notes[:3])


def sizes_text(sizes: Sizes) -> str:
    return ",".join(size.text for size in sizes) or "none"


@dataclass(frozen=True)
class PostflopGame:
    """Player 0 is out of position. The all-in rules are in percent of the pot, and 0 is off."""

    ranges: tuple[Range, Range]
    board: Cards
    pot: int
    stack: int
    bets: tuple[Sizes, Sizes, Sizes]  # on the flop, turn and river
    raises: Sizes
    add_allin: float = 150.0
    force_allin: float = 20.0

    def __post_init__(self) -> None:
        if len(self.board) < 3:
            raise InputError("Give a flop, a turn or a river, like Ah7d2c.", "board")
        for name, chips in (("pot", self.pot), ("stack", self.stack)):
            if not 1 <= chips <= MOST_CHIPS:
                raise InputError(f"The {name} is from 1 to {MOST_CHIPS:,} chips.", name)
        self.matchup  # noqa: B018 (making it checks that the cards can be dealt)

    @cached_property
    def matchup(self) -> Matchup:
        return Matchup(self.ranges, self.board)

    @property
    def first_street(self) -> int:
        return len(self.board) - 3
