"""Rounding `plays[node, class]` into ranges that are clean enough to read and to learn."""

import numpy as np

from pokermath.cards.combos import CLASS_COUNT
from pokermath.kernels.arrays import Flags, Floats, Integers, Singles
from pokermath.kernels.jit import helper, kernel
from pokermath.preflop.solver.layout import NOBODY, TreeArrays, padded

# An action that no hand takes still needs a range, or nothing after it would have an EV. It keeps
# this much of the hands that it last had.
TRACE = 1e-5
_LEAST_PLAYED = 0.01
_OUT_OF_RANGE = 0.005  # of the weight of a range's likeliest hand


@kernel
def tidied(
    layout: TreeArrays, plays: Singles, evs: Singles, ranges: Singles, leftover: float
) -> Floats:
    """Return `plays[node, class]` rounded to a tenth of a percent. Locks stay as they are.

    Less than `leftover` of an action that isn't the best is taken to be left from early guesses. A
    hand that isn't in the `ranges[node, class]` that get to a decision takes only its best action.
    """
    tidy = np.ones((len(plays), CLASS_COUNT))
    for node in range(len(plays)):
        children = layout.children[node, : layout.widths[node]]
        if not len(children):
            continue
        held = ranges[layout.latest[node, layout.actors[node]], :CLASS_COUNT]
        least_held = _OUT_OF_RANGE * held.max()
        for hand in range(CLASS_COUNT):
            best = -np.inf
            for child in children:
                best = best if layout.is_locked[child] else max(best, evs[child, hand])
            commonest, most, total = NOBODY, -np.inf, 0.0
            for child in children:
                share = _rounded(plays[child, hand], 1e6)
                if not layout.is_locked[child]:
                    is_worse = evs[child, hand] < best
                    share = -1.0 if is_worse and held[hand] < least_held else share
                    if share > most:
                        commonest, most = child, share
                    least = leftover if is_worse else min(leftover, _LEAST_PLAYED)
                    share = _rounded(share, 1e3) if share >= least else 0.0
                tidy[child, hand] = share
                total += share
            if commonest != NOBODY:  # it takes up what rounding the others leaves
                share = min(max(tidy[commonest, hand] + 1 - total, 0.0), 1.0)
                tidy[commonest, hand] = _rounded(share, 1e6)
    return tidy


@helper
def _rounded(share: float, parts: float) -> float:
    return int(share * parts + 0.5) / parts


def losses_at(
    layout: TreeArrays, plays: Floats, evs: Singles, is_watched: Flags
) -> tuple[Integers, Floats, Floats]:
    """Return what each class gives up at the watched decisions that have a choice to make.

    First come their [decision, action] nodes, and how far each free action is behind the best, as
    [decision, action, class]. The losses are [decision, class].
    """
    is_free = free_actions(layout)
    counted = is_free.any(axis=1) & is_watched
    children, is_free = layout.children[counted], is_free[counted, :, None]
    own = evs[children, :CLASS_COUNT]
    gaps = np.where(
        is_free, own.max(axis=1, where=is_free, initial=-np.inf, keepdims=True) - own, np.nan
    )
    return children, gaps, np.nansum(plays[children] * gaps, axis=1)


def repair(layout: TreeArrays, tidy: Floats, evs: Singles, is_watched: Flags, most: float) -> None:
    """Move just enough of each hand in `tidy` to its best action that it gives up only `most`."""
    children, gaps, losses = losses_at(layout, tidy, evs, is_watched)
    for decision, hand in np.argwhere(losses > most):
        actions, behind = children[decision], gaps[decision, :, hand]
        worse = actions[behind > 0]
        moved = (tidy[worse, hand] * (1 - most / losses[decision, hand])).round(3)
        tidy[worse, hand] = (tidy[worse, hand] - moved).round(6)
        best = actions[np.nanargmin(behind)]
        tidy[best, hand] = (tidy[best, hand] + moved.sum()).round(6)


def free_actions(layout: TreeArrays) -> Flags:
    """Return, by [node, action], which of `TreeArrays.children` are real and unlocked."""
    is_real = np.arange(layout.children.shape[1]) < layout.widths[:, None]
    return np.asarray(is_real & ~layout.is_locked[layout.children])


def with_traces(tidy: Floats, plays: Singles) -> Singles:
    """Prepare tidy plays for valuing. An action that they never take keeps a trace of its range."""
    return padded(tidy) * np.float32(1 - TRACE) + plays * np.float32(TRACE)
