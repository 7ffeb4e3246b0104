"""Having a job solve a drill's table, on a page that then carries on with what was asked."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from apps.jobs.answers import page_answer
from apps.jobs.kinds import Work
from apps.jobs.store import keep
from apps.players.quotas import hashed_address
from apps.trainer.allowance import count_tables
from apps.trainer.work import Drilled, needs_solving, table_ids, work_for
from apps.web.visits import Visit, is_live

_CARRIED = ("drill", "account", "choice", "number")


def waiting_page(
    request: HttpRequest, work: Work[Any], title: str, table: tuple[int, int] = (1, 1)
) -> HttpResponse | None:
    """Return None once the solution is kept. `table` is this table's number, and the count of them."""
    drill = request.POST.get("drill")
    link = request.path if drill is None else f"{reverse('trainer')}?{drill}"
    answer = page_answer(Visit.of(request), work, link, eager=True, only_as_job=True)
    if answer.result and not answer.job:
        keep(work, answer.result)
        return None
    carried = {name: request.POST[name] for name in _CARRIED if name in request.POST}
    context = {
        "title": title,
        "answer": answer,
        "carried": carried,
        "table": table,
        "memory": work.memory,
    }
    return render(request, "trainer/preparing.html" + "#preparing" * is_live(request), context)


def solve_tables(
    request: HttpRequest, player: int | None, games: Sequence[Drilled], title: str
) -> HttpResponse | None:
    """Return the page to wait on, or None once each table has a solution kept for this player."""
    for number, game in enumerate(games, 1):
        if needs_solving(game):
            if page := waiting_page(request, work_for(game), title, (number, len(games))):
                return page
            tables = table_ids([game])
            if player:  # it is kept now, whether or not a hand is ever dealt
                count_tables(player, hashed_address(request), tables)
    return None
