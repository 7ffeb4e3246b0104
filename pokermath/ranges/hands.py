"""Which combos one entry of a range names: `AKs`, `QQ+`, `A5s-A2s`, `Tx+`, `AhKh`, `20%`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from math import ceil

import numpy as np

from pokermath.cards.combos import CLASS_COMBOS, COMBO_COUNT, COMBO_OF, class_of
from pokermath.cards.deck import (
    ACE,
    CARD_PATTERN,
    RANK_PATTERN,
    RANKS,
    card_from_plain,
    rank_from_plain,
)
from pokermath.kernels.arrays import Integers
from pokermath.ranges.ranking import top_classes

PERCENT = re.compile(r"([0-9]{1,9}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})%")
_CLASS = f"({RANK_PATTERN})({RANK_PATTERN})([so]?)"
_CLASS_AND_UP = re.compile(rf"{_CLASS}(\+?)")
_RUN = re.compile(f"{_CLASS}-{_CLASS}")
_ANY_KICKER = re.compile(rf"({RANK_PATTERN})x([so]?)(\+?)")
_COMBO = re.compile(f"({CARD_PATTERN})({CARD_PATTERN})")
_EVERYTHING = {"random", "any", "anytwo", "any2", "anytwocards", "any2cards", "atc", "xx", "xxxx"}


class EntryError(ValueError):
    """Why an entry can't be read, worded to follow the entry in quotation marks."""


@dataclass(frozen=True, eq=False)
class Hands:
    combos: Integers
    note: str = ""  # worded to follow the entry, too


@lru_cache(maxsize=2048)
def read_hands(plain: str) -> Hands:
    if plain in _EVERYTHING:
        return Hands(np.arange(COMBO_COUNT))
    if match := PERCENT.fullmatch(plain):
        if (percent := Decimal(match[1])) > 100:
            raise EntryError("is more than all hands. The top of the ranking runs from 0% to 100%.")
        return _top(ceil(percent * COMBO_COUNT / 100))
    if match := _COMBO.fullmatch(plain):
        return _combo(*match.groups())
    if match := _CLASS_AND_UP.fullmatch(plain):
        return _class_and_up(*_class(*match.groups()[:3]), and_up=bool(match[4]))
    if match := _RUN.fullmatch(plain):
        return _run(_class(*match.groups()[:3]), _class(*match.groups()[3:]))
    if match := _ANY_KICKER.fullmatch(plain):
        lowest = rank_from_plain(match[1])
        highs = range(lowest, ACE + 1) if match[3] else [lowest]
        if highs == [0]:
            raise EntryError("names no hand, since no kicker is lower than a deuce.")
        return Hands(_combos(((high, low) for high in highs for low in range(high)), match[2]))
    if re.fullmatch(CARD_PATTERN, plain):
        raise EntryError("is one card, and a hand needs two, like AhKh.")
    if re.fullmatch(f"(?:{CARD_PATTERN}){{3,}}", plain):
        raise EntryError("is more than two cards. Put a comma between hands, like AhKh,QsQd.")
    raise EntryError("isn't a hand or a run of hands. Write them like AKs, QQ+, A5s-A2s or AhKh.")


@cache
def _top(combos: int) -> Hands:
    """A share can be written in endless ways, but comes to one of a few counts."""
    return Hands(_combos_of_classes(top_classes(Fraction(combos, COMBO_COUNT))))


def _combo(first: str, second: str) -> Hands:
    cards = card_from_plain(first), card_from_plain(second)
    if cards[0] == cards[1]:
        raise EntryError("holds the same card twice.")
    return Hands(np.array([COMBO_OF[cards]]))


def _class(first: str, second: str, suffix: str) -> tuple[int, int, str]:
    low, high = sorted(map(rank_from_plain, (first, second)))
    if high == low and suffix:
        raise EntryError(
            f"gives a pair an s or an o. Write the pair alone, like {RANKS[high] * 2}."
        )
    return high, low, suffix


def _class_and_up(high: int, low: int, suffix: str, and_up: bool) -> Hands:
    if not and_up:
        return Hands(_combos([(high, low)], suffix))
    if high == low:
        return Hands(_combos(((rank, rank) for rank in range(low, ACE + 1)), suffix))
    note = ""
    if low + 1 == high < ACE:
        name = RANKS[high] + RANKS[low] + suffix
        note = (
            f"was read as {name} alone, since + raises the kicker. "
            f"For the connectors from there up, write AK{suffix}-{name}."
        )
    return Hands(_combos(((high, kicker) for kicker in range(low, high)), suffix), note)


def _run(one_end: tuple[int, int, str], other_end: tuple[int, int, str]) -> Hands:
    (first_high, first_low, suffix), (high, low, other_suffix) = sorted((one_end, other_end))
    if (first_high == first_low) != (high == low):
        raise EntryError("runs from a pair to an unpaired hand. Write runs like TT-22 or A5s-A2s.")
    if suffix != other_suffix:
        raise EntryError(
            "has ends of two kinds. Make both suited (s), both offsuit (o) or neither."
        )
    if first_high == high:
        return Hands(_combos(((high, kicker) for kicker in range(first_low, low + 1)), suffix))
    if (gap := high - low) == first_high - first_low:
        return Hands(_combos(((rank, rank - gap) for rank in range(first_high, high + 1)), suffix))
    raise EntryError(
        "isn't a run. Its ends must share the high card (A5s-A2s) or the gap (KQo-JTo)."
    )


def _combos(ranks: Iterable[tuple[int, int]], suffix: str) -> Integers:
    kinds = {"s": [True], "o": [False], "": [True, False]}[suffix]
    return _combos_of_classes(
        {class_of(high, low, suited) for high, low in ranks for suited in kinds}
    )


def _combos_of_classes(classes: Iterable[int]) -> Integers:
    return np.concatenate([np.empty(0, np.int64), *(CLASS_COMBOS[index] for index in classes)])
