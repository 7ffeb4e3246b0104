"""Starting, improving and tidying `plays[node, class]`: how often a class takes the action to a node."""

import numpy as np

from pokermath.cards.combos import CLASS_COUNT, CLASS_LANES
from pokermath.kernels.arrays import Flags, Floats, Singles
from pokermath.kernels.jit import kernel
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solver.layout import TreeArrays, padded
from pokermath.ranges import ranked_hands

# An action that no hand takes still needs a range, or nothing after it would have an EV. It keeps
# this much of the hands that it last had.
_TRACE = 1e-5
_LEAST_PLAYED = 0.01
_STEP = 4  # iteration n moves 4 / (n + 4) of the play


def first_plays(game: PreflopGame) -> Singles:
    """Return the plays to start from. Apart from locks, better hands take bolder actions."""
    weakness = np.zeros(CLASS_COUNT)
    for hand in ranked_hands():
        weakness[hand.index] = hand.cumulative_share
    plays = {game.tree.root: np.ones(CLASS_COUNT)}
    for node in game.tree.decisions.values():
        leanings = np.array([np.exp(-20 * weakness) * 20] * len(node.children))
        leanings[0] = 1
        is_free = np.array([child not in game.locked for child in node.children])
        shares = np.zeros_like(leanings)
        for place, child in enumerate(node.children):
            shares[place] = game.locked[child].weights if child in game.locked else 0
        left = np.maximum(1 - shares.sum(axis=0), 0)
        shares[is_free] = left * leanings[is_free] / leanings[is_free].sum(axis=0)
        shares[~shares.any(axis=1)] = _TRACE**2 * leanings[~shares.any(axis=1)]
        plays |= zip(node.children, shares, strict=True)
    return padded([plays[node] for node in game.tree.nodes])


class Learner:
    """Takes the steps of fictitious play, changing `plays` in place. `Tuning` explains the options."""

    def __init__(
        self, layout: TreeArrays, plays: Singles, look_ahead: int, clear_gap: float
    ) -> None:
        self._layout, self._plays = layout, plays
        self._look_ahead, self._clear_gap = look_ahead, clear_gap
        self._last_evs: Singles | None = None

    def learn(self, evs: Singles, done: int) -> None:
        """Answer where each EV is heading, which damps the cycles of plain fictitious play."""
        last, self._last_evs = self._last_evs, evs.copy()
        forecasts = evs if last is None else evs + self._look_ahead * (evs - last)
        step = _STEP / (done + 1 + _STEP)
        improve(self._layout, forecasts, step, self._clear_gap * step, self._plays)


@kernel
def improve(
    layout: TreeArrays, forecasts: Singles, step: float, clear_gap: float, plays: Singles
) -> None:
    """Move a share of every class's unlocked play to the action with the best forecast EV.

    `forecasts[node, class]` is in big blinds, and `plays[node, class]` is changed in place. An action
    gives up `step` of its play if it is worse by `clear_gap`, and less if it is closer. Of actions
    that tie, the first is best.
    """
    best, best_ev = np.zeros(CLASS_LANES, np.int32), np.zeros(CLASS_LANES, np.float32)
    moved = np.zeros(CLASS_LANES, np.float32)
    most, per_gap = np.float32(step), np.float32(step / clear_gap)
    for node in range(len(plays)):
        if not layout.widths[node]:
            continue
        children = layout.children[node, : layout.widths[node]]
        best_ev[:], moved[:] = -np.inf, 0
        for child in children:
            for hand in range(0 if layout.is_locked[child] else CLASS_LANES):
                is_better = forecasts[child, hand] > best_ev[hand]
                best[hand] = child if is_better else best[hand]
                best_ev[hand] = forecasts[child, hand] if is_better else best_ev[hand]
        for child in children:
            for hand in range(0 if layout.is_locked[child] else CLASS_LANES):
                gap = best_ev[hand] - forecasts[child, hand]
                given_up = plays[child, hand] * (min(most, gap * per_gap) if gap else most)
                plays[child, hand] -= given_up
                moved[hand] += given_up
        for child in children:
            for hand in range(0 if layout.is_locked[child] else CLASS_LANES):
                plays[child, hand] += moved[hand] if best[hand] == child else np.float32(0)


def tidied(layout: TreeArrays, plays: Singles, evs: Singles, leftover: float) -> Floats:
    """Return `plays[node, class]` rounded to a tenth of a percent. Locks stay as they are.

    Less than `leftover` of an action that isn't the best is taken to be left from early guesses.
    """
    actions = free_actions(layout)
    exact, evs = plays[:, :CLASS_COUNT].astype(float).round(6), evs[:, :CLASS_COUNT]
    best = evs[layout.children].max(axis=1, where=actions[:, :, None], initial=-np.inf)
    least = np.where(evs < best[layout.parents], leftover, min(leftover, _LEAST_PLAYED))
    tidy = np.where(layout.is_locked[:, None], exact, exact.round(3) * (exact >= least))
    # A class's commonest action takes up what rounding the others leaves.
    has_free = actions.any(axis=1)
    children, actions = layout.children[has_free], actions[has_free, :, None]
    commonest = np.take_along_axis(
        children, np.where(actions, exact[children], -1).argmax(axis=1), 1
    )
    is_action = (np.arange(children.shape[1]) < layout.widths[has_free, None])[:, :, None]
    tidy[commonest, np.arange(CLASS_COUNT)] += 1 - (tidy[children] * is_action).sum(axis=1)
    return np.asarray(tidy.clip(0, 1).round(6))


def free_actions(layout: TreeArrays) -> Flags:
    """Return, by [node, action], which of `TreeArrays.children` are real and unlocked."""
    is_real = np.arange(layout.children.shape[1]) < layout.widths[:, None]
    return np.asarray(is_real & ~layout.is_locked[layout.children])


def with_traces(tidy: Floats, plays: Singles) -> Singles:
    """Prepare tidy plays for valuing. An action that they never take keeps a trace of its range."""
    return padded(tidy) * np.float32(1 - _TRACE) + plays * np.float32(_TRACE)
