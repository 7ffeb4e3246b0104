"""A player's statistics, leaks and hands, under the filters in the link. Only they can see them."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from apps.players.identity import find_player
from apps.players.sessions import ask_to_sign_in, has_changed_hands
from apps.review.drilling import MOST_DRILLED
from apps.review.models import DecisionFactsQuerySet, RealDecision
from apps.review.presenters.export import csv_reply
from apps.review.presenters.leaks import WAYS
from apps.review.views.tournaments import to_the_drill
from apps.stats.forms import POSITIONS, HandsToCountForm, SearchForm
from apps.stats.presenters.filters import Filters
from apps.stats.presenters.frequencies import Frequencies, PoolFrequencies
from apps.stats.presenters.hands import HandList, keys_in_order
from apps.stats.presenters.leaks import Leaks, OneLeak
from apps.stats.presenters.results import Results
from apps.stats.replies import statistics_json
from apps.stats.search import Found, Search
from apps.web.links import Address, path_of
from apps.web.replies import api_reply, api_view
from pokermath.analysis.statistics import NAMED


def _read(request: HttpRequest) -> tuple[SearchForm, Found]:
    form, player = (
        SearchForm(request.GET, request.META.get("QUERY_STRING", "")),
        find_player(request),
    )
    return form, Found(form.read() or Search(), player.pk if player else 0, form.address.fields)


@never_cache
def _page(
    request: HttpRequest, template: str, tab: str, report: Callable[[Found], object]
) -> HttpResponse:
    form, found = _read(request)
    kept = {name: text for name in ("sort", "seat") if (text := request.GET.get(name))}
    filters = Filters(form, found, request.path, tab, kept)
    context = {"form": form, "found": found, "filters": filters}
    if form.errors:
        return render(request, "stats/page.html", context, status=400)
    return render(request, f"stats/{template}.html", context | {"report": report(found)})


@require_safe
def results(request: HttpRequest) -> HttpResponse:
    return _page(request, "results", "results", Results)


@require_safe
def statistics(request: HttpRequest) -> HttpResponse:
    return _page(request, "frequencies", "stats", Frequencies)


@require_safe
def pool(request: HttpRequest) -> HttpResponse:
    return _page(request, "frequencies", "pool", PoolFrequencies)


@require_safe
def leaks(request: HttpRequest) -> HttpResponse:
    return _page(request, "leaks", "leaks", Leaks)


@require_http_methods(["GET", "HEAD", "POST"])
def leak(request: HttpRequest, name: str, way: str) -> HttpResponse:
    """A POST drills its mistakes."""
    if not (name in NAMED and NAMED[name].is_spot and way in WAYS.values()):
        raise Http404

    def report(found: Found) -> OneLeak:
        seat = POSITIONS.get(request.GET.get("seat", "").lower(), "")
        return OneLeak(found, NAMED[name], way == WAYS[True], seat)

    if request.method == "POST":
        return _drill(request, lambda found: report(found).mistakes, request.get_full_path())
    return _page(request, "leak", "leaks", report)


@require_safe
def hands(request: HttpRequest) -> HttpResponse:
    sort, page = request.GET.get("sort", ""), request.GET.get("page", "")
    return _page(request, "hands", "search", lambda found: HandList(found, sort, page))


@never_cache
@require_safe
def export(request: HttpRequest) -> HttpResponseBase:
    form, found = _read(request)
    return redirect(_list_link(found)) if form.errors else csv_reply(keys_in_order(found))


@require_POST
def drill(request: HttpRequest) -> HttpResponse:
    return _drill(request, lambda found: found.decisions, _list_link(_read(request)[1]))


def _drill(
    request: HttpRequest, among: Callable[[Found], DecisionFactsQuerySet], back: str
) -> HttpResponse:
    if has_changed_hands(request):
        return ask_to_sign_in(request, "nothing was dealt", back)
    form, found = _read(request)
    if form.errors:
        return redirect(back)
    costliest = among(found).filter(cost__gt=0).order_by("-cost")[:MOST_DRILLED]
    keys = list(costliest.values_list("pk", flat=True))
    return to_the_drill(request, RealDecision.objects.filter(pk__in=keys), back)


def _list_link(found: Found) -> str:
    return Address(path_of("search"), found.fields).link


@api_view
def api(request: HttpRequest) -> HttpResponse:
    return api_reply(HandsToCountForm.for_api(request), statistics_json)
