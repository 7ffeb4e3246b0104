"""Turning a change to the solved strategy into locks."""

import numpy as np

from apps.postflop.presenters.report import PostflopReport
from apps.postflop.requests import request_fields
from apps.web.links import link
from pokermath.cards.combos import CLASS_COUNT, COMBO_CLASS, COMBO_COUNT
from pokermath.kernels.arrays import Flags, Floats
from pokermath.postflop.tree.nodes import step_of
from pokermath.postflop.tree.paths import joined
from pokermath.ranges import Range

_STEPS = 20  # a locked share is a whole twentieth, which keeps its text short


def edited_link(report: PostflopReport) -> str:
    """Link to the solver with the edit as a lock, or return nothing if there is no edit to make."""
    asked, point = report.asked, report.point
    steps = [step_of(action) for action in point.here.node.actions]
    can_lock = report.study and len(steps) > 1
    if not (can_lock and asked.edit and asked.edit.step in steps and point.here.decision):
        return ""
    paths = [joined(point.path, step) for step in steps]
    path, decision = paths[steps.index(asked.edit.step)], point.here.decision
    changed = _changed_combos(report)
    others = {
        lock.path: lock.range.weights * ~(changed & asked.edit.is_always)
        for lock in asked.game.locks
        if lock.path in paths and lock.path != path
    }
    if not asked.edit.is_always:
        # What these hands give up must be free to go to their best other action, locked or not.
        is_barred = np.array([[each == path] for each in paths])
        best = np.where(is_barred, -np.inf, decision.evs).argmax(axis=0)
        spare = (1 - sum(others.values(), np.zeros(len(best)))).clip(0) * changed
        others = {
            each: weights + spare * (best == paths.index(each)) for each, weights in others.items()
        }
    solved = (decision.frequencies[paths.index(path)] * _STEPS).round() / _STEPS
    room = (1 - sum(others.values(), np.zeros(len(solved)))).clip(0).round(6)
    own = np.where(changed, float(asked.edit.is_always), np.minimum(solved, room))
    own = np.minimum(_filled_out(own, point.stage.deck.scaled[decision.seat] > 0), room)
    fields = {
        f"lock-{each}": Range(weights).text or "0%"
        for each, weights in (others | {path: own}).items()
    }
    if len(fields) == len(steps):  # the last action takes whatever the others leave
        fields[f"lock-{next(iter(others))}"] = ""
    if (
        point.stage.before
        and not asked.game.first_street
        and not any(lock.cards for lock in asked.game.as_solved.locks)
    ):
        fields["locks_from"] = "street"  # which spares a second solve of the flop
    view = {"node": point.path, "hand": report.hand_name, "kind": report.kind}
    return link("postflop", **request_fields(asked) | fields | view)


def _changed_combos(report: PostflopReport) -> Flags:
    if report.kind:
        return report.combos > 0
    if report.combo is not None:
        return np.asarray(np.arange(COMBO_COUNT) == report.combo)
    return np.asarray(report.hand == COMBO_CLASS)


def _filled_out(weights: Floats, is_held: np.ndarray) -> Floats:
    """A combo that can't be held takes its class's largest weight, so the class is written whole."""
    largest = np.zeros(CLASS_COUNT)
    np.maximum.at(largest, COMBO_CLASS[is_held], weights[is_held])
    return np.asarray(np.where(is_held, weights, largest[COMBO_CLASS]))
