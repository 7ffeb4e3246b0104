"""A preflop hand and its feedback, for a round's page."""

from dataclasses import replace
from typing import Any

from apps.preflop import links
from apps.preflop.presenters.study import options_at, study_of
from apps.preflop.words import blinds_text, deeds
from apps.trainer.models import Attempt
from apps.trainer.work import game_at, solution_at
from apps.ui.money import Money
from apps.ui.seating import draw_seating
from apps.ui.story import tell
from apps.ui.study import GridRequest
from apps.web.figures import amount, with_unit
from pokermath.cards.combos import CLASS_NAMES
from pokermath.cards.deck import read_cards
from pokermath.text import listed

_MOST_PRIZES_SHOWN = 10


def scene(table_id: int, name: str, cards: str, currency: str) -> dict[str, Any]:
    """Show only what a player at the table could see."""
    game = game_at(table_id)
    table, node = game.table, game.tree.decision(name)
    prizes = [with_unit(amount(prize), currency) for prize in table.prizes[:_MOST_PRIZES_SHOWN]]
    position = table.positions[node.seat]
    story = tell(((table.positions[seat], deed) for seat, deed in deeds(node.betting)), position)
    return {
        "template": "trainer/preflop_scene.html",
        "seating": draw_seating(node.betting),
        "blinds": blinds_text(table),
        "cards": read_cards(cards),
        "position": position,
        "story": story or ("Folded to you" if node.seat else "First to act"),
        "depth": node.betting.stack_at_risk / table.big_blind,
        "options": options_at(node),
        "prizes": listed(prizes + ["more"] * (len(table.prizes) > len(prizes))),
        "field": len(table.field),
        "has_bounties": bool(table.bounties),
    }


def chart_link(table_id: int, name: str, hand: str = "", currency: str = "") -> str:
    return links.chart_link(game_at(table_id), name, hand, currency)


def cost_text(attempt: Attempt, currency: str) -> str:
    table = game_at(attempt.table_id).table
    # Under ICM a cost is stored as a percentage of the prizes.
    cost = attempt.cost * (table.money / 100 if attempt.unit == "pool" else 1)
    return Money.at(table, currency).phrase(cost)


def feedback(attempt: Attempt, currency: str) -> dict[str, Any]:
    solution = solution_at(attempt.table_id)
    node, table = solution.game.tree.decision(attempt.decision), solution.game.table
    grid = GridRequest(CLASS_NAMES.index(attempt.hand))
    study = study_of(solution, node, Money.at(table, currency), grid)
    return {"study": replace(study, where=f"{study.where}, {attempt.depth:.3g} bb")}
