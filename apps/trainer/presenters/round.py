"""What a round's page shows."""

from dataclasses import replace
from typing import Any

from apps.core.figures import amount
from apps.core.grid import Cell
from apps.core.seating import draw_seats
from apps.pushfold.links import chart_link
from apps.pushfold.words import action_words, blinds_text
from apps.trainer.allowance import lack_of_room
from apps.trainer.models import Attempt, Review, Round
from apps.trainer.records import Record, records_by
from apps.trainer.rounds import offered_choices, question_of
from apps.trainer.work import game_at, is_outdated, solution_at
from pokermath.cards.combos import CLASS_NAMES
from pokermath.cards.deck import read_cards
from pokermath.preflop.tree import PreflopNode, Tree
from pokermath.text import listed

_MOST_MISTAKES = 5
_MOST_PRIZES_SHOWN = 10


def round_context(round: Round) -> dict[str, Any]:
    attempts = Attempt.objects.filter(round=round)
    last = attempts.filter(number=round.answered).first()
    records = [record for _, record in records_by(attempts)]
    context: dict[str, Any] = {
        "round": round,
        "last": last and _feedback(last),
        "records": records,
        "right": sum(record.hands - record.wrong for record in records),
    }
    if round.is_over:
        mistakes = attempts.filter(cost__gt=0).order_by("-cost")
        context["mistakes"] = [
            (record, list(map(_summary, mistakes.filter(unit=record.unit)[:_MOST_MISTAKES])))
            for record in records
        ]
        context["due"] = Review.objects.filter(player=round.player_id).due().count()
        context["query"] = round.link.partition("?")[2]
        context["lack_of_room"] = lack_of_room(round.player_id, round.address)
    elif question := question_of(round):
        context["scene"] = _scene(question.table, question.decision, question.cards)
        context["is_timed"] = bool(round.clock)
        context["is_asking"] = True
    elif last:
        context["scene"] = _scene(last.table_id, last.decision, last.cards)
    return context


def _scene(table_id: int, name: str, cards: str) -> dict[str, Any]:
    """Only what a player at the table could see."""
    game = game_at(table_id)
    table, node = game.table, game.tree.decisions[name]
    prizes = [amount(prize) for prize in table.prizes[:_MOST_PRIZES_SHOWN]]
    return {
        "seats": draw_seats(node.betting, bottom=node.seat),
        "middle": blinds_text(table),
        "cards": read_cards(cards),
        "position": table.positions[node.seat],
        "story": _story(game.tree, node),
        "depth": node.betting.stack_at_risk / table.big_blind,
        "buttons": _buttons(node),
        "prizes": listed(prizes + ["more"] * (len(table.prizes) > len(prizes))),
        "field": len(table.field),
    }


def _story(tree: Tree, node: PreflopNode) -> str:
    """`CO shoves, BTN calls`."""
    told = []
    for earlier, action in tree.line_to(node):
        verb, space, rest = action_words(earlier)[action].partition(" ")
        if verb != "fold":
            told.append(f"{tree.table.positions[earlier.seat]} {verb}s{space}{rest}")
    return ", ".join(told) or ("Folded to you" if node.seat else "First to act")


def _buttons(node: PreflopNode) -> list[dict[str, str]]:
    more_keys = {"fold": "ArrowLeft", "play": "j ArrowRight"}
    return [
        {"choice": choice, "word": word, "keys": f"{word[0]} {more_keys.get(choice, choice)}"}
        for choice, word in zip(offered_choices(node), action_words(node), strict=True)
    ]


def _summary(attempt: Attempt) -> dict[str, Any]:
    return {
        "attempt": attempt,
        "cards": read_cards(attempt.cards),
        "chart_link": chart_link(game_at(attempt.table_id), attempt.decision),
        "unit": Record.UNITS[attempt.unit],
    }


def _feedback(attempt: Attempt) -> dict[str, Any]:
    solution, choices = solution_at(attempt.table_id), attempt.graded_choices
    all_in = solution.decisions[attempt.decision].choices[-1]
    cells = [Cell(fill=frequency) for frequency in all_in.frequencies]
    own = CLASS_NAMES.index(attempt.hand)
    cells[own] = replace(cells[own], look="dealt")
    return {
        **_summary(attempt),
        "choices": [(choice, place == attempt.chosen) for place, choice in enumerate(choices)][
            ::-1
        ],
        "right_words": [choice.word for choice in choices if choice.is_right],
        "all_in": choices[-1],
        "cells": cells,
        "decimals": 2 if attempt.unit == "bb" else 3,
        "is_outdated": is_outdated(attempt.table_id),
    }
