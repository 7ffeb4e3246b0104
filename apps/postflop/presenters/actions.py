"""The actions of a postflop decision, and the strip of them from the flop to the river."""

from collections.abc import Callable

from apps.postflop.requests import Labels
from apps.postflop.words import label_of, word_of
from apps.ui.cards import face, suit
from apps.ui.strip import Option, StripCard
from apps.web.figures import amount
from apps.web.links import Preset
from pokermath.decisions import Decision
from pokermath.postflop.browse.streets import Point
from pokermath.postflop.game import STREETS
from pokermath.postflop.tree.nodes import Node, path_after, step_of
from pokermath.postflop.tree.paths import joined
from pokermath.table.actions import Action, ActionKind

Opening = Callable[[str], Preset]  # a page's way to show the end of a path


def options_at(
    node: Node | Decision, labels: Labels, path: str = "", opening: Opening | None = None
) -> list[Option]:
    sized = [each for each in node.actions if each.kind in (ActionKind.BET, ActionKind.RAISE)]
    return [
        Option(
            word_of(action, labels),
            label_of(action, labels),
            _look(action, sized),
            opening(joined(path, step_of(action))) if opening else None,
        )
        for action in node.actions
    ]


def _look(action: Action, sized: list[Action]) -> str:
    """Grey folds, blue checks and calls, green all-ins, and amber bets that deepen with their size."""
    if not action.is_aggressive:
        return "fold" if action.kind is ActionKind.FOLD else "call"
    if action not in sized:
        return "shove"
    return f"raise{1 + round(2 * sized.index(action) / max(len(sized) - 1, 1))}"


def strip_to(
    point: Point, labels: Labels, opening: Opening, is_shown: bool = True
) -> list[StripCard]:
    """List each street's turns, with the card between them, which leads back to its choice."""
    stage, turns = point.stage, []
    if stage.before:
        turns = strip_to(stage.before, labels, opening, is_shown=False)
        dealt = stage.game.board[-1]
        card = Option("", face(dealt), f"dealt suit-{suit(dealt)}")
        street = STREETS[stage.game.first_street].capitalize()
        turns.append(StripCard(street, "", opening(stage.before.path), [card], taken=0))
    node, path = stage.root, ""
    for taken in (*stage.root.choices_along(point.here.path), None):
        whole = joined(stage.path, path)
        if node.player is not None:
            behind = amount(
                labels.in_unit(stage.game.stacks[node.player] - node.put_in[node.player]), 1
            )
            there = stage.at(path).here
            behind += " locked" if there.is_locked else " held" * there.is_held
            options = options_at(node, labels, whole, opening)
            name = labels.names[node.player]
            turns.append(StripCard(name, behind, opening(whole), options, taken, taken is None))
        elif is_shown:
            is_dealing = node.next_street and node.next_street.player is not None
            name = STREETS[node.street + 1].capitalize() if is_dealing else "End"
            waiting = "to come" if is_dealing else ""
            turns.append(StripCard(name, "", opening(whole), [], is_shown=True, waiting=waiting))
        if taken is not None:
            node, path = node.children[taken], path_after(path, node.actions[taken])
    return turns
