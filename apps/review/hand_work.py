"""Reviewing one hand, as work for the job system."""

from collections.abc import Iterator
from functools import partial

import msgspec

from apps.jobs.kinds import Json, Kind, Result, Work
from apps.jobs.store import recall, remember
from apps.postflop.requests import USUAL_ACCURACY, PostflopRequest
from apps.postflop.work import postflop_work
from apps.preflop.work import preflop_work
from pokermath.analysis import samples
from pokermath.analysis.reviewed import KIND, REVIEW_VERSION, HandReview, HandToReview
from pokermath.analysis.reviewing import Solvers, review_hand, seconds_to_review, solve_street
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.solution import PostflopSolution
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.solver.iteration import solve_preflop
from pokermath.progress import Progress
from pokermath.storing import canonical


def _remembering(work: Work[Result]) -> Iterator[Progress[Result]]:
    if result := recall(work):
        yield Progress(1.0, result)
        return
    for step in work.run():
        if step.fraction == 1 and step.best:
            remember(work, step.best)
        yield step


def _solve_preflop(game: PreflopGame) -> Iterator[Progress[PreflopSolution]]:
    """A full solve confirms a likely mistake, so its link is likely to be opened."""
    return solve_preflop(game) if game.rules.few_three_ways else _remembering(preflop_work(game))


def _solve_and_remember(
    game: PostflopGame, accuracy: float
) -> Iterator[Progress[PostflopSolution]]:
    if game.first_street:
        return solve_street(game, accuracy)
    return _remembering(postflop_work(PostflopRequest(game, USUAL_ACCURACY, is_quick=True)))


IN_BULK = Solvers(_solve_preflop)
# A hand that is being looked at keeps its flops too, for its links and for any range that is edited.
_WATCHED = Solvers(_solve_preflop, _solve_and_remember)


def _run(inputs: Json) -> Iterator[Progress[HandReview]]:
    asked = msgspec.convert(inputs, HandToReview, strict=False)  # stored numbers are all floats
    return review_hand(asked, _WATCHED)


HAND = Kind(
    KIND,
    REVIEW_VERSION,
    HandReview,
    _run,
    reply=lambda _: {},  # only the replayer asks for these jobs
    estimate_template="",
    shipped=samples.shipped,
    title=lambda _: "The review of a hand",
)


def hand_work(asked: HandToReview, solvers: Solvers = _WATCHED) -> Work[HandReview]:
    return Work(
        HAND, canonical(asked), seconds_to_review(asked), partial(review_hand, asked, solvers)
    )
