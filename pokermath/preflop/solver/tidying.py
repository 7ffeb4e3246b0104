"""Rounding `plays[node, class]` into ranges that are clean enough to read and to learn."""

import numpy as np

from pokermath.cards.combos import CLASS_COUNT
from pokermath.kernels.arrays import Flags, Floats, Integers, Singles
from pokermath.preflop.solver.layout import TreeArrays, padded

# An action that no hand takes still needs a range, or nothing after it would have an EV. It keeps
# this much of the hands that it last had.
TRACE = 1e-5
_LEAST_PLAYED = 0.01
_OUT_OF_RANGE = 0.005  # of the weight of a range's likeliest hand


def tidied(
    layout: TreeArrays, plays: Singles, evs: Singles, ranges: Singles, leftover: float
) -> Floats:
    """Return `plays[node, class]` rounded to a tenth of a percent. Locks stay as they are.

    Less than `leftover` of an action that isn't the best is taken to be left from early guesses. A
    hand that isn't in the `ranges[node, class]` that get to a decision takes only its best action.
    """
    actions = free_actions(layout)
    exact, evs = plays[:, :CLASS_COUNT].astype(float).round(6), evs[:, :CLASS_COUNT]
    best = evs[layout.children].max(axis=1, where=actions[:, :, None], initial=-np.inf)
    is_worse = (evs < best[layout.parents]) & ~layout.is_locked[:, None]
    held = ranges[layout.latest[layout.parents, layout.actors[layout.parents]], :CLASS_COUNT]
    exact[is_worse & (held < _OUT_OF_RANGE * held.max(axis=1, keepdims=True))] = -1
    least = np.where(is_worse, leftover, min(leftover, _LEAST_PLAYED))
    tidy = np.where(layout.is_locked[:, None], exact, exact.round(3) * (exact >= least))
    # A class's commonest action takes up what rounding the others leaves.
    has_free = actions.any(axis=1)
    children, actions = layout.children[has_free], actions[has_free, :, None]
    commonest = np.take_along_axis(
        children, np.where(actions, exact[children], -1).argmax(axis=1), 1
    )
    is_action = (np.arange(children.shape[1]) < layout.widths[has_free, None])[:, :, None]
    tidy[commonest, np.arange(CLASS_COUNT)] += 1 - (tidy[children] * is_action).sum(axis=1)
    return np.asarray(tidy.clip(0, 1).round(6) + 0.0)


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
