"""Settling a hand: the main pot, side pots, splits and uncalled bets."""

from collections.abc import Mapping
from dataclasses import dataclass, field

# Two amounts that differ by less than this share are one amount, reached by different sums.
ROUNDING = 1e-12


def tidy(amount: float) -> float:
    """Round off the noise of arithmetic, which would otherwise show in links and change keys."""
    return float(f"{amount:.12g}")


@dataclass(frozen=True)
class Stakes:
    """Where the chips are when the betting is over, by seat."""

    behind: tuple[float, ...]
    put_in: tuple[float, ...]
    dead: float = 0.0  # in the main pot, without counting as anybody's bet


@dataclass(frozen=True)
class Knockout:
    seat: int
    by: tuple[int, ...]  # the winners of the last pot that the seat could have won


@dataclass(frozen=True)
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
    put_in, stacks = stakes.put_in, list(stakes.behind)
    contenders = sorted(ranks, key=put_in.__getitem__)
    floor, dead, won = 0.0, stakes.dead, [0.0] * len(stacks)
    beaten_by: dict[int, tuple[int, ...]] = {}
    while contenders:
        level = put_in[contenders[0]]
        pot = dead + sum(min(chips, level) - floor for chips in put_in if chips > floor)
        best = max(ranks[seat] for seat in contenders)
        winners = tuple(sorted(seat for seat in contenders if ranks[seat] == best))
        for seat in winners:
            stacks[seat] += pot / len(winners)
            won[seat] += pot / len(winners)
        beaten_by |= dict.fromkeys(contenders, winners)
        contenders = [seat for seat in contenders if put_in[seat] > level * (1 + ROUNDING)]
        floor, dead = level, 0.0
    second, most = sorted(put_in)[-2:]
    if (owner := put_in.index(most)) in ranks:
        won[owner] -= most - second
    for seat, chips in enumerate(put_in):
        if chips > floor * (1 + ROUNDING):
            stacks[seat] += chips - floor
    knockouts = (Knockout(seat, beaten_by[seat]) for seat in sorted(ranks) if not stacks[seat])
    return Outcome(tuple(stacks), tuple(knockouts), tuple(won))
