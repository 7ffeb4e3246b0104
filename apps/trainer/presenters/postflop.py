"""A postflop hand and its feedback, for a round's page."""

from itertools import cycle
from typing import Any

from apps.postflop.presenters.actions import options_at
from apps.postflop.presenters.study import study_of
from apps.postflop.requests import USUAL_NAMES, Labels, request_fields
from apps.postflop.words import word_of
from apps.trainer.models import Attempt
from apps.trainer.work import point_at, request_at
from apps.ui.story import tell
from apps.web.figures import fixed
from apps.web.links import link
from pokermath.cards.combos import CLASS_NAMES, COMBO_NAMES
from pokermath.cards.deck import read_cards
from pokermath.postflop.browse.streets import Point
from pokermath.postflop.game import STREETS
from pokermath.postflop.payoffs import payoffs_of
from pokermath.postflop.tree.nodes import build_tree
from pokermath.postflop.tree.paths import follow


def scene(table_id: int, path: str, cards: str, currency: str) -> dict[str, Any]:
    """Show only what a player at the table could see."""
    point, labels = point_at(table_id, path), request_at(table_id).labels
    here, seat = point.here, point.here.node.player or 0
    put_in = here.node.put_in
    own, theirs = (
        {
            "name": labels.names[player],
            "behind": labels.size(here.game.stacks[player] - put_in[player]),
            "bet": put_in[player] and labels.size(put_in[player]),
        }
        for player in (seat, 1 - seat)
    )
    *earlier, (_, story) = _streets(point, seat, labels)
    owed = put_in[1 - seat] - put_in[seat]
    return {
        "template": "trainer/postflop_scene.html",
        "cards": read_cards(cards),
        "board": here.game.board,
        "own": own,
        "theirs": theirs,
        "pot": labels.size(here.pot),
        "owed": owed and labels.size(owed),
        "earlier": earlier,
        "story": story or "First to act",
        "options": options_at(here.node, labels),
    }


def _streets(point: Point, seat: int, labels: Labels) -> list[tuple[str, str]]:
    """Tell each street so far, such as `Flop` and `You check, BTN bets 1.8 bb, you call`."""
    deeds = zip(cycle(labels.names), (word_of(action, labels) for action in point.here.line))
    before, street = point.stage.before, STREETS[point.here.game.first_street].capitalize()
    earlier = _streets(before, seat, labels) if before else []
    return [*earlier, (street, tell(deeds, labels.names[seat]))]


def chart_link(table_id: int, path: str, hand: str = "", currency: str = "") -> str:
    return link("postflop", **request_fields(request_at(table_id)), node=path, hand=hand)


def situation(attempt: Attempt) -> str:
    """Call the player what the round did. The stored words say OOP or IP, for the export."""
    name = request_at(attempt.table_id).labels.names[USUAL_NAMES.index(attempt.position)]
    return name + attempt.situation.removeprefix(attempt.position)


def cost_text(attempt: Attempt, currency: str) -> str:
    asked, share = request_at(attempt.table_id), f"{fixed(attempt.cost, 1)}% of the pot"
    if not (asked.labels.big_blind or asked.labels.prize_money):
        return share
    node = follow(asked.game, build_tree(asked.game), attempt.decision).node
    pot = float(payoffs_of(asked.game).pots_at(node)[node.player or 0])
    return f"{asked.labels.ev(attempt.cost * pot / 100)}, or {share}"


def feedback(attempt: Attempt, currency: str) -> dict[str, Any]:
    """The dealt hand's cell has its own combo's figures, which are the ones that were graded."""
    point, hand = point_at(attempt.table_id, attempt.decision), CLASS_NAMES.index(attempt.hand)
    labels = request_at(attempt.table_id).labels
    return {
        "study": study_of(point, labels, hand, combo=COMBO_NAMES.index(attempt.cards)),
        "board": point.here.game.board,
    }
