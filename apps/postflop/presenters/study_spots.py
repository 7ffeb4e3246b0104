"""A Study Spot's page: its lesson beside its solution."""

from collections import defaultdict

from apps.core.links import Address, link
from apps.postflop.presenters.report import PostflopReport
from apps.postflop.requests import USUAL_ACCURACY, NodeRequest, game_fields
from apps.postflop.work import cut_that_fits, fits_limits
from pokermath.postflop.solved_node import SolvedNode
from pokermath.postflop.study import CHIPS_PER_BLIND, StudySpot

_NODES: dict[str, dict[str, SolvedNode]] = defaultdict(dict)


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
        **_solve_it_yourself(spot),
    }


def study_report(spot: StudySpot, shown: NodeRequest, address: Address) -> PostflopReport:
    return PostflopReport(
        spot.game, spot.solution, shown, address, spot.names, CHIPS_PER_BLIND, _NODES[spot.slug]
    )


def _solve_it_yourself(spot: StudySpot) -> dict[str, str]:
    if fits_limits(spot.game, USUAL_ACCURACY):
        return {"solve_link": link("postflop", **game_fields(spot.game))}
    if cut := cut_that_fits(spot.game, USUAL_ACCURACY):
        return {"solve_link": link("postflop", **game_fields(cut.game)), "cut": cut.description}
    return {}
