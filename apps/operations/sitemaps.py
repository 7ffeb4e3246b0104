"""The pages that crawlers are told to list."""

from django.contrib.sitemaps import Sitemap
from django.urls import reverse

from apps.icm.models import Example
from apps.preflop.links import PAGE_DEPTHS
from pokermath.postflop.browse.study_spots import STUDY_SPOTS
from pokermath.preflop.charts.presets import STAGE_TABLES

_PAGES = (
    "home equity spot hands ranges-guide icm deal icm-examples icm-guide pushfold nash charts "
    "sheet chart-library preflop solver pushfold-guide trainer postflop flop-report study-spots "
    "review hand lessons"
)


class PageSitemap(Sitemap):  # type: ignore[type-arg]  # generic only in its stubs
    def items(self) -> list[str]:
        return [
            *map(reverse, _PAGES.split()),
            *(reverse("depth", args=[depth]) for depth in PAGE_DEPTHS),
            *(reverse("chart-stage", args=[slug]) for slug in STAGE_TABLES),
            *(reverse("study-spot", args=[slug]) for slug in STUDY_SPOTS),
            *(example.get_absolute_url() for example in Example.objects.published()),
        ]

    def location(self, item: str) -> str:
        return item
