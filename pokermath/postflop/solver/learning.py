"""The rule by which the solver learns: discounted CFR, with its early swings damped.

A hand's *gap* is how much more its best action is worth than its present mix. When the gap is large
beside the hand's regrets, plain CFR throws the hand onto one action, and the opponent then overreacts.
Two things steady that, and usually save a third of the iterations:

- Damping shortens such a step, and adds part of the gap to the regrets that hold the present mix.
- Earlier decisions look ahead: they value this one as if part of the gap had been closed already.

Both fade as a solve goes on, and an equilibrium has no gaps, so the answer is that of plain CFR. The
constants were fitted on random turns and rivers, none of which is a benchmark.
"""

from typing import NamedTuple

from pokermath.kernels.arrays import Floats
from pokermath.kernels.jit import bare_helper, bare_kernel
from pokermath.kernels.lanes import Lanes, if_greater, spread

_GOLDEN_RATIO = 1.618033988749895  # the fractions of its multiples are evenly spread
# After n iterations, a positive regret loses 1 part in n^_MEMORY, and a negative one keeps this share.
_MEMORY, _KEEP_LOSSES = 1.4, 0.25
_FIRST_DAMPING = 1.25
_DAMPED_FOR = 200  # iterations. Kept on for longer, damping would slow a very fine solve
_DAMPED_DISCOUNT = 1.6  # the further parts that a positive regret loses, since damping adds to it
_SLOWEST = 2.5  # damping divides an iteration's gains by at most this
# These shares of the gap go to the actions as the hand now mixes them, and to every action alike.
_TO_THE_MIX, _TO_EVERY_ACTION = 0.7, 0.125


class Walk(NamedTuple):
    player: int
    is_learning: bool
    keep_gains: float  # the discounts on positive regrets,
    keep_losses: float  # and on negative ones
    damping: float  # how much a gap counts, from 0 for plain CFR
    look_ahead: float  # the share of a gap that earlier decisions count as closed
    step: float  # this iteration's share of the average strategy, or 0 if none is kept
    # Added to 16-bit averages. Without it, steps that are too small to round to anything would be lost,
    # and so a bad action would never fall below a floor.
    dither: float


STEP = Walk._fields.index("step")


@bare_helper
def walk_at(walks: Floats, number: int) -> Walk:
    """Read one row of a list of walks that has been made an array."""
    row = walks[number]
    return Walk(int(row[0]), row[1] > 0, row[2], row[3], row[4], row[5], row[6], row[7])


@bare_kernel
def learning(player: int, iteration: int) -> Walk:
    """In the average, iteration n counts n^4. The step is that over the sum of fourth powers so far."""
    past, now = (iteration - 1.0) ** _MEMORY, float(iteration)
    damping = _FIRST_DAMPING * max(1 - now / _DAMPED_FOR, 0)
    keep_gains = past / (past + 1 + _DAMPED_DISCOUNT * damping)
    step = 30 * now**3 / ((now + 1) * (2 * now + 1) * (3 * now**2 + 3 * now - 1))
    dither = 0.01 + 0.98 * (now * _GOLDEN_RATIO % 1)
    look_ahead = now**-0.5
    return Walk(player, True, keep_gains, _KEEP_LOSSES, damping, look_ahead, step, dither)


@bare_kernel
def watching(player: int, is_present: bool) -> Walk:
    """Return a walk for reading the present strategies, or else for measuring the average ones."""
    return Walk(player, is_present, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)


class Lesson(NamedTuple):
    """What one iteration teaches a vector of hands at one decision."""

    worth: Lanes  # to the decisions before it
    baseline: Lanes  # an action gains what it is worth above this
    pace: Lanes  # the share of those gains that count
    keep_gains: Lanes


@bare_helper
def lesson_from(walk: Walk, value: Lanes, best: Lanes, regrets: Lanes) -> Lesson:
    """`value` is that of the present mix, and `regrets` is the sum of the positive ones."""
    gap = if_greater(best, value, best, value) - value
    damped, keep_gains = gap * spread(walk.damping), spread(walk.keep_gains)
    to_the_mix = damped * spread(walk.keep_gains * _TO_THE_MIX)
    return Lesson(
        value + gap * spread(walk.look_ahead),
        value - damped * spread(_TO_EVERY_ACTION),
        (regrets + damped) / (regrets + damped * spread(_SLOWEST)),
        keep_gains
        + to_the_mix * (spread(1) / regrets),  # which shares the caller's own 1 / regrets
    )
