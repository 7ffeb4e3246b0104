"""The starting hands in order of equity against a random hand."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.core.figures import percent
from apps.core.grid import Cell, heat
from apps.core.replies import api_view, json_reply
from pokermath.ranges import ranked_hands


@require_safe
def hands(request: HttpRequest) -> HttpResponse:
    cells = {
        hand.index: Cell(
            f"{hand.hand}: {percent(hand.equity)} equity, number {place} of 169. "
            f"With the hands above it, the top {percent(hand.cumulative_share, 1)}.",
            f"{hand.equity * 100:.1f}",
            look=heat(hand.equity, 0.3, 0.7),
        )
        for place, hand in enumerate(ranked_hands(), 1)
    }
    context = {"hands": ranked_hands(), "cells": [cells[index] for index in sorted(cells)]}
    return render(request, "equity/hands.html", context)


@api_view
def hands_api(request: HttpRequest) -> HttpResponse:
    rows = [
        {"hand": hand.hand, "equity": hand.equity, "cumulative_share": hand.cumulative_share}
        for hand in ranked_hands()
    ]
    return json_reply({"hands": rows})
