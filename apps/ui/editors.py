"""The card picker and the range editor, which a script copies to whichever field is open.

They are the same for every tool, so a browser fetches them once and keeps them.
"""

from fractions import Fraction
from functools import cache
from zlib import crc32

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from apps.ui.cards import DECK_ROWS, card_label, face
from apps.ui.grid import Cell, draw_grid
from apps.web.links import link
from pokermath.cards.combos import CLASS_NAMES
from pokermath.cards.deck import CARD_NAMES
from pokermath.ranges.ranking import top_classes
from pokermath.ranges.starters import STARTER_RANGES

_TOP_STEP = Fraction(1, 2)  # of the slider for top hands, in percent
_A_YEAR = 365 * 24 * 3600


@require_safe
@cache_control(max_age=_A_YEAR)
def editors(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_drawn())


def editors_link() -> str:
    """The link changes with the editors, so that no browser keeps an old copy."""
    return link("editors", version=crc32(_drawn().encode()))


@cache
def _drawn() -> str:
    parts = {
        "deck": [[(CARD_NAMES[c], card_label(c), face(c)) for c in row] for row in DECK_ROWS],
        "grid": draw_grid([Cell(fill=0)] * 169, "Paint the range", "paint"),
        "top_from": ",".join(f"{hand}:{stop:g}" for hand, stop in _first_stops().items()),
        "top_step": f"{float(_TOP_STEP):g}",
        "starters": STARTER_RANGES,
    }
    return render_to_string("ui/editors.html", parts)


def _first_stops() -> dict[str, float]:
    """For each hand, the lowest stop of the slider for top hands that takes it in."""
    first: dict[str, float] = {}
    for steps in range(100 // _TOP_STEP + 1):
        stop = steps * _TOP_STEP
        for index in top_classes(stop / 100):
            first.setdefault(CLASS_NAMES[index], float(stop))
    return first
