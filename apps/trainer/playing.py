"""A round's page: the hand that is out, the last answer's feedback, and at the end a summary."""

import time
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.db.models import Count, Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django.views.decorators.vary import vary_on_headers

from apps.core.figures import amount
from apps.core.grid import Cell
from apps.core.links import link
from apps.core.replies import is_live
from apps.core.seating import draw_seats
from apps.core.views import error_reply
from apps.pushfold.solved import action_of, blinds_text
from apps.trainer import rounds
from apps.trainer.models import Attempt, Review, Round
from apps.trainer.players import find_player
from apps.trainer.spots import solved_spot
from apps.trainer.sums import Record
from pokermath.cards.combos import CLASS_NAMES
from pokermath.cards.deck import read_cards
from pokermath.pushfold.drills import effective_blinds
from pokermath.pushfold.tree import Decision
from pokermath.table.table import positions
from pokermath.text import listed

_MOST_MISTAKES = 5
_MOST_PRIZES_SHOWN = 10


@never_cache
@vary_on_headers("HX-Request")
@require_http_methods(["GET", "HEAD", "POST"])
def round_page(request: HttpRequest, round_id: UUID) -> HttpResponse:
    player = find_player(request)
    round = Round.objects.filter(pk=round_id, player=player).first() if player else None
    if not round:
        cause = (
            "This round is someone else's, or was deleted. To share a drill, send the drill's link."
        )
        return error_reply(
            request, 404, "Round not found", cause, ("Go to the drills", link("trainer"))
        )
    is_stale = False
    if request.method == "POST":
        is_stale = not _act(round, request.POST.get("choice", ""), request.POST.get("number", ""))
        if not is_live(request):
            return redirect(round)
        round.refresh_from_db(fields=["answered", "question", "is_over"])
    template = "trainer/round.html#round" if is_live(request) else "trainer/round.html"
    return render(request, template, {**_context(round), "is_stale": is_stale})


def _act(round: Round, choice: str, number: str) -> bool:
    if choice == "next":
        rounds.deal_next(round)
    elif choice == "finish":
        Round.objects.filter(pk=round.pk).update(is_over=True, question=None)
    else:
        is_answer = choice in ("play", "fold", "timeout") and number == str(round.answered + 1)
        return is_answer and rounds.answer(round, round.answered + 1, choice)
    return True


def _context(round: Round) -> dict[str, Any]:
    attempts = Attempt.objects.filter(round=round)
    last = attempts.filter(number=round.answered).first()
    sums = attempts.values_list("unit").annotate(
        hands=Count("*"), wrong=Count("pk", Q(cost__gt=0)), lost=Sum("cost")
    )
    records = [Record(*row) for row in sums.order_by("unit")]
    context: dict[str, Any] = {
        "round": round,
        "last": last and _feedback(last),
        "records": records,
        "right": sum(record.hands - record.mistakes for record in records),
    }
    if round.is_over:
        context["mistakes"] = [
            (
                record,
                [
                    _feedback(each)
                    for each in attempts.filter(unit=record.unit, cost__gt=0).order_by("-cost")[
                        :_MOST_MISTAKES
                    ]
                ],
            )
            for record in records
        ]
        context["due"] = Review.objects.filter(player=round.player_id).due().count()
        context["query"] = round.link.partition("?")[2]
    elif question := rounds.question_of(round):
        context["scene"] = _scene(question.spot, question.decision, question.cards)
        if round.clock:
            context["seconds_left"] = f"{max(question.dealt + round.clock - time.time(), 0):.2f}"
        context["is_asking"] = True
    elif last:
        context["scene"] = _scene(last.spot_id, last.decision, last.cards)
    return context


def _scene(spot_id: int, name: str, cards: str) -> dict[str, Any]:
    """Only what a player at the table could see."""
    table, decision = solved_spot(spot_id).setup.table, Decision.named(name)
    named = positions(len(table.stacks))
    facing = [named[seat] for seat in decision.facing]
    story = "First to act" if not decision.seat else "Folded to you"
    if facing:
        story = f"{facing[0]} shoves" + "".join(f", {caller} calls" for caller in facing[1:])
    prizes = [amount(prize) for prize in table.prizes[:_MOST_PRIZES_SHOWN]]
    return {
        "seats": draw_seats(table, decision, bottom=decision.seat),
        "middle": blinds_text(table),
        "cards": read_cards(cards),
        "position": named[decision.seat],
        "story": story,
        "depth": effective_blinds(table, decision),
        "action": action_of(decision),
        "prizes": listed(prizes + ["more"] * (len(table.prizes) > len(prizes))),
        "field": len(table.field),
    }


def _feedback(attempt: Attempt) -> dict[str, Any]:
    spot = solved_spot(attempt.spot_id)
    cells = [Cell(fill=frequency) for frequency in spot.strategies[attempt.decision].frequencies]
    own = CLASS_NAMES.index(attempt.hand)
    cells[own] = replace(cells[own], look="dealt")
    return {
        "attempt": attempt,
        "cards": read_cards(attempt.cards),
        "cells": cells,
        "chart_link": spot.setup.chart_link(attempt.decision),
        "unit": Record.UNITS[attempt.unit],
        "decimals": 2 if attempt.unit == "bb" else 3,
    }
