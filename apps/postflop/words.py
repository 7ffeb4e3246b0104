"""A postflop action as a player says it."""

from apps.postflop.requests import Labels
from apps.web.figures import amount
from pokermath.table.actions import Action, ActionKind


def word_of(action: Action, labels: Labels) -> str:
    words = {ActionKind.BET: "bet", ActionKind.RAISE: "raise to"}
    if action.kind in words:
        return f"{words[action.kind]} {labels.size(action.amount)}"
    return "shove" if action.kind is ActionKind.ALL_IN else action.kind.value


def label_of(action: Action, labels: Labels) -> str:
    word = "All-in" if action.kind is ActionKind.ALL_IN else action.kind.value.capitalize()
    return f"{word} {amount(labels.in_unit(action.amount))}" if action.is_aggressive else word
