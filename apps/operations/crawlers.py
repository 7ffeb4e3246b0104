"""What crawlers are told: the pages to list, and to keep off anything that calculates."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from apps.icm.models import Example
from apps.pushfold.depths import PAGE_DEPTHS
from pokermath.postflop.study import STUDY_SPOTS

_PAGES = (
    *("home", "equity", "spot", "hands", "icm", "deal", "icm-examples", "icm-guide"),
    *("pushfold", "nash", "charts", "solver", "pushfold-guide", "trainer"),
    *("postflop", "study-spots"),
)


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    context = {"sitemap": request.build_absolute_uri(reverse("sitemap"))}
    return render(request, "operations/robots.txt", context, content_type="text/plain")


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    paths = [
        *map(reverse, _PAGES),
        *(reverse("depth", args=[depth]) for depth in PAGE_DEPTHS),
        *(reverse("study-spot", args=[slug]) for slug in STUDY_SPOTS),
        *(example.get_absolute_url() for example in Example.objects.published()),
    ]
    context = {"addresses": map(request.build_absolute_uri, paths)}
    return render(request, "operations/sitemap.xml", context, content_type="application/xml")
