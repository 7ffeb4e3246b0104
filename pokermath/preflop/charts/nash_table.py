"""The stacks at which each hand is played heads-up, from a solve at every half big blind."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from pokermath.cards.combos import CLASS_NAMES
from pokermath.decisions import Choice
from pokermath.preflop.charts.heads_up import HeadsUp, HeadsUpSolution, solve_heads_up

DEPTHS = tuple(halves / 2 for halves in range(2, 51))
LARGEST_ANTE = DEPTHS[0]
PLAYED_FROM = 0.5


@dataclass(frozen=True)
class Gap:
    """The depth between two bands at which playing costs most, and what it costs there."""

    stack: float
    cost: float


@dataclass(frozen=True)
class Stacks:
    """Where one hand is played at least half the time."""

    hand: str
    bands: tuple[tuple[float, float], ...]
    gap: Gap | None  # if it stops and starts again

    @property
    def deepest(self) -> float | None:
        return self.bands[-1][1] if self.bands else None

    @property
    def unbroken(self) -> float | None:
        """The end of the first band."""
        return self.bands[0][1] if self.bands else None


@dataclass(frozen=True)
class NashTable:
    solutions: tuple[HeadsUpSolution, ...]  # one for each of DEPTHS
    shove: tuple[Stacks, ...]  # in the order of the grid
    call: tuple[Stacks, ...]


@lru_cache(maxsize=12)
def nash_table(ante: float, bb_ante: float) -> NashTable:
    solutions = tuple(solve_heads_up(HeadsUp(stack, ante, bb_ante)) for stack in DEPTHS)
    shoves, calls = [each.shove for each in solutions], [each.call for each in solutions]
    return NashTable(solutions, _stacks_by_hand(shoves), _stacks_by_hand(calls))


def _stacks_by_hand(choices: list[Choice]) -> tuple[Stacks, ...]:
    frequencies = zip(*(choice.frequencies for choice in choices), strict=True)
    evs = zip(*(choice.evs for choice in choices), strict=True)
    return tuple(map(_stacks, CLASS_NAMES, frequencies, evs))


def _stacks(hand: str, frequencies: tuple[float, ...], evs: tuple[float, ...]) -> Stacks:
    bands, gaps = [], []
    for is_played, run in groupby(range(len(DEPTHS)), lambda at: frequencies[at] >= PLAYED_FROM):
        places = list(run)
        if is_played:
            bands.append((DEPTHS[places[0]], DEPTHS[places[-1]]))
        elif bands and places[-1] + 1 < len(DEPTHS):
            gaps += [Gap(DEPTHS[at], abs(evs[at])) for at in places]
    return Stacks(hand, tuple(bands), max(gaps, key=lambda gap: gap.cost, default=None))
