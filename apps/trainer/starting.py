"""Choosing a drill and starting it. Only the POST that starts a round makes any rows."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from apps.core.links import link
from apps.core.replies import is_live, tool_page, tool_view
from apps.jobs.answers import page_answer
from apps.pushfold.solved import table_fields
from apps.trainer.forms import DrillForm
from apps.trainer.models import Review, Round
from apps.trainer.players import find_player, make_player
from apps.trainer.rounds import deal_next
from apps.trainer.spots import is_stored, store
from apps.trainer.targets import drill_targets, leak_targets
from pokermath.pushfold.presets import ICM_SPOTS


@tool_view
def trainer(request: HttpRequest) -> HttpResponse:
    form, player = DrillForm.for_page(request), find_player(request)
    due = Review.objects.filter(player=player).due().count() if player else 0
    context: dict[str, Any] = {"due": due, "ready_made": _ready_made()}
    if form.is_valid():
        source = form.cleaned_data["source"]
        context["can_start"] = not source or bool(
            due if source == "review" else leak_targets(form, player)
        )
        context["query"] = form.link.partition("?")[2]
    return tool_page(request, "trainer/trainer.html", form, context)


def _ready_made() -> dict[str, str]:
    return {
        "Heads-up shoves": link("trainer", stack="3-20", action="shove"),
        "Heads-up calls": link("trainer", stack="3-20", action="call"),
        "Six players": link("trainer", players=6, stack="5-15", bb_ante=1),
        "Nine players": link("trainer", players=9, stack="5-15", bb_ante=1),
        **{name: link("trainer", **table_fields(table, {})) for name, table in ICM_SPOTS.items()},
    }


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    query = request.POST.get("drill", "")
    form = DrillForm(QueryDict(query, mutable=True))
    if not form.is_valid():
        return tool_page(request, "trainer/trainer.html", form, {"ready_made": _ready_made()})
    for done, setup in enumerate(form.setups):
        if (work := setup.work) and not is_stored(setup):
            answer = page_answer(request, work, eager=True)
            if answer.job or not answer.result:
                context = {"form": form, "answer": answer, "query": query, "solving": done + 1}
                return render(request, "trainer/preparing.html", context)
            store(setup, answer.result)

    data, player = form.cleaned_data, make_player(request)
    is_review = data["source"] == "review"
    targets = (
        [] if is_review else leak_targets(form, player) if data["source"] else drill_targets(form)
    )
    if not (targets or is_review):
        return redirect("progress")
    round = Round.objects.create(
        player=player,
        title=form.title[:200],
        link=form.link,
        targets=targets,
        mode="review" if is_review else data["mode"],
        hand=form.often,
        length=None if data["length"] == "endless" else int(data["length"]),
        clock=data["clock"] or None,
    )
    deal_next(round)
    return (
        HttpResponseClientRedirect(round.get_absolute_url())
        if is_live(request)
        else redirect(round)
    )
