"""The kinds of flop that players speak of, such as ace-high, two-tone, paired and connected."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

from pokermath.cards.deck import ACE, RANKS, Cards

_LOWEST_NAMED = RANKS.index("9")


@dataclass(frozen=True)
class Texture:
    """One way to sort flops into kinds. `kind_of` gives a flop's place among the `kinds`."""

    title: str
    kinds: tuple[str, ...]
    kind_of: Callable[[Cards], int]

    def name_of(self, flop: Cards) -> str:
        return self.kinds[self.kind_of(flop)]


def _high_card(flop: Cards) -> int:
    return ACE - max(max(flop) // 4, _LOWEST_NAMED - 1)


def _suits(flop: Cards) -> int:
    return 3 - len({card % 4 for card in flop})


def _pairing(flop: Cards) -> int:
    return 3 - len({card // 4 for card in flop})


def _connectedness(flop: Cards) -> int:
    """Return 0 if a hand can hold a straight, 1 if it can hold an open-ended draw, and else 2."""
    ranks = {card // 4 for card in flop}
    ranks |= {-1} if ACE in ranks else set()
    if any(len(ranks & {*range(low, low + 5)}) == 3 for low in range(-1, ACE - 3)):
        return 0
    # Four ranks in a row are open at both ends unless one of them is the ace.
    return 1 if any(len(ranks & {*range(low, low + 4)}) == 2 for low in range(ACE - 3)) else 2


HIGH_CARD = Texture(
    "High card", (*(f"{rank}-high" for rank in "AKQJT9"), "8-high or lower"), _high_card
)
SUITS = Texture("Suits", ("Rainbow", "Two-tone", "Monotone"), _suits)
PAIRING = Texture("Pairing", ("Unpaired", "Paired", "Trips"), _pairing)
CONNECTEDNESS = Texture(
    "Connectedness", ("Straight possible", "Open-ender possible", "Disconnected"), _connectedness
)
TEXTURES = HIGH_CARD, SUITS, PAIRING, CONNECTEDNESS
# Every way that a flop can be, as its place among the kinds of each texture.
FLOP_KINDS = tuple(product(*(range(len(each.kinds)) for each in TEXTURES)))


def flop_kind(flop: Cards) -> int:
    """Return a flop's place in FLOP_KINDS. These places are stored."""
    return FLOP_KINDS.index(tuple(each.kind_of(flop) for each in TEXTURES))
