"""The library of charts that ship solved."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.pushfold.presenters.library import Stage, library
from apps.web.links import Address
from pokermath.preflop.charts.presets import STAGE_TABLES


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "pushfold/library.html", library())


@require_safe
def stage(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in STAGE_TABLES:
        raise Http404
    shown, facing = Stage(slug), request.GET.get("facing", "")
    sheet = shown.sheet(Address(request.path, {"facing": facing}), tuple(facing.split("-")))
    context = {"stage": shown, "sheet": sheet, "pairs": shown.beside_chips(sheet)}
    return render(request, "pushfold/stage.html", context)
