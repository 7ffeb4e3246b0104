"""Settling a hand: the main pot, side pots, splits and uncalled bets."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

# Two amounts that differ by less than this share are one amount, reached by different sums.
ROUNDING = 1e-12

_Contenders = tuple[tuple[int, int], ...]  # each one's place among the live seats, and its seat


def tidy(amount: float) -> float:
    """Round off the noise of arithmetic, which would otherwise show in links and change keys."""
    return float(f"{amount:.12g}")


class Stakes(NamedTuple):
    """Where the chips are when the betting is over, by seat."""

    behind: tuple[float, ...]
    put_in: tuple[float, ...]
    dead: float = 0.0  # in the main pot, without counting as anybody's bet


class Knockout(NamedTuple):
    seat: int
    by: tuple[int, ...]  # the winners of the last pot that the seat could have won


@dataclass(frozen=True, slots=True)
class Outcome:
    stacks: tuple[float, ...]
    knockouts: tuple[Knockout, ...] = ()
    # By seat, from pots that were matched. Outcomes that leave the same stacks are one outcome.
    won: tuple[float, ...] = field(default=(), compare=False, repr=False)


def settle(stakes: Stakes, ranks: Mapping[int, int]) -> Outcome:
    """`ranks` has each seat that is still in, and the higher wins. Unmatched chips go back.

    >>> settle(Stakes(behind=(0, 0, 5), put_in=(2, 10, 10)), {0: 2, 1: 0, 2: 1})
    Outcome(stacks=(6.0, 0, 21.0), knockouts=(Knockout(seat=1, by=(2,)),))
    """
    return next(settle_each(stakes, tuple(ranks), [tuple(ranks.values())]))


def settle_each(
    stakes: Stakes, live: Sequence[int], orders: Iterable[tuple[int, ...]]
) -> Iterator[Outcome]:
    """Settle the same pots for each order, which has the ranks of the `live` seats."""
    put_in, pots = stakes.put_in, _pots(stakes, live)
    level = max(put_in[seat] for seat in live)
    left = [
        behind + (chips - level) if chips > level * (1 + ROUNDING) else behind
        for behind, chips in zip(stakes.behind, put_in, strict=True)
    ]
    unmatched, (second, most) = [0.0] * len(left), sorted(put_in)[-2:]
    if (owner := put_in.index(most)) in live:
        unmatched[owner] = second - most
    for ranks in orders:
        stacks, won = left.copy(), unmatched.copy()
        knockouts: dict[int, Knockout] = {}
        for chips, contenders in pots:
            winners, if_left_empty = _showdown(contenders, ranks)
            share = chips / len(winners)
            for seat in winners:
                stacks[seat] += share
                won[seat] += share
            knockouts |= if_left_empty
        out = [each for seat, each in knockouts.items() if not stacks[seat]] if 0 in stacks else ()
        yield Outcome(tuple(stacks), tuple(out), tuple(won))


@lru_cache(maxsize=4096)  # a solver settles thousands of pots among the same few seats
def _showdown(
    contenders: _Contenders, ranks: tuple[int, ...]
) -> tuple[tuple[int, ...], dict[int, Knockout]]:
    """Return one pot's winners, and the knockout that each seat suffers if it is left with nothing."""
    best = max(ranks[place] for place, _ in contenders)
    winners = tuple(seat for place, seat in contenders if ranks[place] == best)
    return winners, {seat: Knockout(seat, winners) for _, seat in contenders}


def _pots(stakes: Stakes, live: Sequence[int]) -> list[tuple[float, _Contenders]]:
    """List the main pot and then the side pots, each with its chips."""
    put_in, pots, floor, dead = stakes.put_in, [], 0.0, stakes.dead
    contenders = sorted(enumerate(live), key=itemgetter(1))
    while contenders:
        level = min([put_in[seat] for _, seat in contenders])
        chips = sum([min(each, level) - floor for each in put_in if each > floor])
        pots.append((dead + chips, tuple(contenders)))
        contenders = [each for each in contenders if put_in[each[1]] > level * (1 + ROUNDING)]
        floor, dead = level, 0.0
    return pots
