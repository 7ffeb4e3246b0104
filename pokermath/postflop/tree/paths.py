"""A path through a hand, like `x-18-c-Ts-x`: each street's actions, with the card between them."""

import re
from dataclasses import dataclass

import numpy as np

from pokermath.cards.combos import unblocked
from pokermath.cards.deck import CARD_NAMES, Cards, mask_of
from pokermath.errors import InputError
from pokermath.kernels.arrays import Floats
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.tree.nodes import Node, step_of
from pokermath.text import TypedText, quote

_MOST_STEPS = 60
_CRUMB = 1e-6


def read_path(text: str) -> str:
    """
    >>> read_path("X 18 c tS")
    'x-18-c-Ts'
    """
    steps = re.findall(r"[^\s,;/>-]+", TypedText(text).plain)
    if len(steps) > _MOST_STEPS:
        raise InputError(f"That is {len(steps)} steps, and the most is {_MOST_STEPS}.")
    return "-".join(
        step.capitalize() if step.capitalize() in CARD_NAMES else step for step in steps
    )


def steps_of(path: str) -> list[str]:
    return path.split("-") if path else []


def joined(*parts: str) -> str:
    return "-".join(filter(None, parts))


@dataclass(frozen=True)
class Place:
    """How far a path gets."""

    path: str
    node: Node
    dealt: Cards  # since the game began

    @property
    def players_to_come(self) -> set[int]:
        """Those who may still have a choice."""
        nodes = self.node.on_this_street()
        if any(node.next_street and node.next_street.player is not None for node in nodes):
            return {0, 1}
        return {node.player for node in nodes if node.player is not None and len(node.children) > 1}


def follow(game: PostflopGame, root: Node, path: str) -> Place:
    """As far as the tree has it. A card is followed only to a street with betting."""
    place = Place("", root, ())
    for step in steps_of(path):
        node, dealt = place.node, place.dealt
        children = dict(zip(map(step_of, node.actions), node.children, strict=True))
        card = CARD_NAMES.index(step) if step in CARD_NAMES else None
        can_deal = node.next_street and node.next_street.player is not None
        if step in children:
            place = Place(joined(place.path, step), children[step], dealt)
        elif node.next_street and can_deal and card is not None and card not in game.board + dealt:
            place = Place(joined(place.path, step), node.next_street, (*dealt, card))
        else:
            break
    return place


def locked_nodes(game: PostflopGame, root: Node) -> dict[tuple[Cards, Node], dict[int, Floats]]:
    """By the cards dealt and the decision: each locked action's weights. Or raise InputError."""
    found: dict[tuple[Cards, Node], dict[int, Floats]] = {}
    for lock in game.locks:
        before, _, step = lock.path.rpartition("-")
        place = follow(game, root, before)
        node, steps = place.node, [step_of(action) for action in place.node.actions]
        if place.path != before or step not in steps or node.player is None:
            message = f"This tree has no action {quote(lock.path)} to lock."
            raise InputError(message, lock.field, code="no_such_line")
        here = found.setdefault((place.dealt, node), {})
        here[steps.index(step)] = lock.range.weights
        held = game.ranges[node.player].weights * unblocked(mask_of(game.board + place.dealt)) > 0
        total = np.sum(list(here.values()), axis=0)[held]
        if total.max(initial=0) > 1 + _CRUMB:
            raise InputError("The locks here play a hand more than all the time.", lock.field)
        if len(here) == len(steps) and total.min(initial=1) < 1 - _CRUMB:
            raise InputError(
                "The locks here leave some hands with no action. Unlock one.", lock.field
            )
    return found
