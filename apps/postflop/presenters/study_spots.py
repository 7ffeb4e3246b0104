"""A Study Spot's page: its lesson beside its solution."""

from dataclasses import dataclass, replace
from functools import cache

from django.conf import settings

from apps.postflop.requests import USUAL_ACCURACY, request_fields
from apps.postflop.work import cost_of, cut_that_fits, fits_limits, study_request
from apps.web.links import link
from pokermath.postflop.browse.streets import Stage
from pokermath.postflop.browse.study_spots import CHIPS_PER_BLIND, StudySpot
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.solver.iteration import Estimate

_LAPTOP_BYTES = 2**30


@dataclass(frozen=True)
class Offer:
    """A way to solve a spot again."""

    link: str
    cost: Estimate
    cut: str = ""  # what is left of the tree, if not all


@cache
def opening_of(spot: StudySpot) -> Stage:
    """It keeps its points, since each takes a sweep of the flop to set up."""
    return Stage.opening(spot.game, spot.solution)


def lesson_page(spot: StudySpot) -> dict[str, object]:
    """The figures that a lesson quotes, with amounts in big blinds."""
    first, second = spot.solution.players
    return {
        "spot": spot,
        "lesson": f"postflop/lessons/{spot.slug}.html",
        "first": first,
        "second": second,
        "opening": spot.solution.actions,
        "evs": [first.ev / CHIPS_PER_BLIND, second.ev / CHIPS_PER_BLIND],
        "pot": spot.pot / CHIPS_PER_BLIND,
        "stack": spot.stack / CHIPS_PER_BLIND,
        "offers": _offers(spot, settings.JOB_MEMORY_MB, settings.JOB_SECONDS),
    }


@cache
def _offers(spot: StudySpot, *limits: int) -> list[Offer]:
    """One that fits a laptop comes first. The site's `limits` are here only for the cache's sake."""

    usual = replace(study_request(spot), accuracy=USUAL_ACCURACY)

    def offer(game: PostflopGame, cut: str = "") -> Offer:
        asked = replace(usual, game=game)
        return Offer(link("postflop", **request_fields(asked)), cost_of(asked), cut)

    whole = [offer(spot.game)] if fits_limits(usual) else []
    if whole and whole[0].cost.memory <= _LAPTOP_BYTES:
        return whole
    cut = cut_that_fits(usual, _LAPTOP_BYTES)
    return [offer(cut.game, cut.description), *whole] if cut else whole
