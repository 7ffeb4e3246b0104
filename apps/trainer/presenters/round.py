"""What a round's page shows."""

from dataclasses import replace
from typing import Any

from apps.core.figures import amount, with_unit
from apps.core.money import Money
from apps.core.seating import draw_seating
from apps.core.study import GridRequest
from apps.pushfold.links import chart_link
from apps.pushfold.presenters.study import options_at, study_of
from apps.pushfold.words import blinds_text, deeds
from apps.trainer.allowance import lack_of_room
from apps.trainer.links import currency_of
from apps.trainer.models import Attempt, Review, Round
from apps.trainer.records import records_by
from apps.trainer.rounds import offered_choices, question_of
from apps.trainer.work import game_at, is_outdated, solution_at
from pokermath.cards.combos import CLASS_NAMES
from pokermath.cards.deck import read_cards
from pokermath.preflop.tree import PreflopNode
from pokermath.text import listed

_MOST_MISTAKES = 5
_MOST_PRIZES_SHOWN = 10


def round_context(round: Round) -> dict[str, Any]:
    attempts = Attempt.objects.filter(round=round)
    currency = currency_of(round.link)
    last = attempts.filter(number=round.answered).first()
    records = [record for _, record in records_by(attempts)]
    context: dict[str, Any] = {
        "round": round,
        "last": last and _feedback(last, currency),
        "records": records,
        "right": sum(record.hands - record.wrong for record in records),
    }
    if round.is_over:
        mistakes = attempts.filter(cost__gt=0).order_by("-cost")
        context["mistakes"] = [
            (
                record,
                [
                    _summary(each, currency)
                    for each in mistakes.filter(unit=record.unit)[:_MOST_MISTAKES]
                ],
            )
            for record in records
        ]
        context["due"] = Review.objects.filter(player=round.player_id).due().count()
        context["query"] = round.link.partition("?")[2]
        context["lack_of_room"] = lack_of_room(round.player_id, round.address)
    elif question := question_of(round):
        context["scene"] = _scene(question.table, question.decision, question.cards, currency)
        context["is_timed"] = bool(round.clock)
        context["is_asking"] = True
    elif last:
        context["scene"] = _scene(last.table_id, last.decision, last.cards, currency)
    return context


def _scene(table_id: int, name: str, cards: str, currency: str) -> dict[str, Any]:
    """Only what a player at the table could see."""
    game = game_at(table_id)
    table, node = game.table, game.tree.decisions[name]
    prizes = [with_unit(amount(prize), currency) for prize in table.prizes[:_MOST_PRIZES_SHOWN]]
    return {
        "seating": draw_seating(node.betting),
        "blinds": blinds_text(table),
        "cards": read_cards(cards),
        "position": table.positions[node.seat],
        "story": _story(node),
        "depth": node.betting.stack_at_risk / table.big_blind,
        "buttons": _buttons(node),
        "prizes": listed(prizes + ["more"] * (len(table.prizes) > len(prizes))),
        "field": len(table.field),
        "has_bounties": bool(table.bounties),
    }


def _story(node: PreflopNode) -> str:
    """`CO shoves, BTN calls`."""
    told = []
    for seat, deed in deeds(node.betting):
        verb, space, rest = deed.partition(" ")
        who = (
            f"you {verb}" if seat == node.seat else f"{node.betting.table.positions[seat]} {verb}s"
        )
        told.append(f"{who}{space}{rest}")
    story = ", ".join(told) or ("Folded to you" if node.seat else "First to act")
    return story[0].upper() + story[1:]


def _buttons(node: PreflopNode) -> list[dict[str, str]]:
    """Each has its number as a key, and its first letter unless another has that too."""
    options, buttons = options_at(node), []
    letters = [option.word[0] for option in options]
    more_keys = {"fold": "ArrowLeft", "play": "j ArrowRight"}
    for number, (choice, option) in enumerate(zip(offered_choices(node), options, strict=True), 1):
        key = option.word[0] if letters.count(option.word[0]) == 1 else str(number)
        keys = f"{key} {number} {more_keys.get(choice, '')}".strip()
        buttons.append(
            {"choice": choice, "label": option.label, "look": option.look, "key": key, "keys": keys}
        )
    return buttons


def _summary(attempt: Attempt, currency: str) -> dict[str, Any]:
    game = game_at(attempt.table_id)
    # Under ICM a cost is stored as a percentage of the prizes.
    cost = attempt.cost * (game.table.money / 100 if attempt.unit == "pool" else 1)
    return {
        "attempt": attempt,
        "cards": read_cards(attempt.cards),
        "chart_link": chart_link(game, attempt.decision, attempt.hand, currency),
        "cost": Money.at(game.table, currency).phrase(cost),
    }


def _feedback(attempt: Attempt, currency: str) -> dict[str, Any]:
    solution, choices = solution_at(attempt.table_id), attempt.graded_choices
    node, table = solution.game.tree.decisions[attempt.decision], solution.game.table
    grid = GridRequest(CLASS_NAMES.index(attempt.hand))
    study = study_of(solution, node, Money.at(table, currency), grid)
    return {
        **_summary(attempt, currency),
        "study": replace(study, where=f"{study.where}, {attempt.depth:.3g} bb"),
        "chosen_word": choices[attempt.chosen].word,
        "right_words": [choice.word for choice in choices if choice.is_right],
        "is_outdated": is_outdated(attempt.table_id),
    }
