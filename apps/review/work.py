"""Grading as work for the job system: a request to the API, or a player's stored tournaments."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from types import NoneType

import msgspec

from apps.jobs.kinds import Backlog, Json, Kind, Work
from apps.jobs.store import recall_or_run
from apps.review.batch import plan_or_grade, players_with_work, work_left
from apps.review.hand_work import IN_BULK, hand_work
from apps.review.replies import decisions_json
from apps.review.requests import ReviewRequest
from pokermath.analysis.reviewed import HandToReview
from pokermath.analysis.reviewing import seconds_to_review
from pokermath.histories.turns import turns_of
from pokermath.preflop.solution import MODEL_VERSION
from pokermath.preflop.solver.iteration import seconds_to_solve
from pokermath.progress import Progress, as_part
from pokermath.storing import canonical

TOURNAMENTS = Kind(
    "tournaments",
    1,
    NoneType,
    plan_or_grade,
    vars,
    "",
    backlog=Backlog(players_with_work, work_left),
)


@dataclass(frozen=True)
class Grades:
    """The hero's decisions before the flop and after it, as the API gives them."""

    decisions: tuple[Json, ...] = ()
    postflop: tuple[Json, ...] = ()


def _grade_all(request: ReviewRequest) -> Iterator[Progress[Grades]]:
    grades, count = Grades(), len(request.hands)
    for done, hand in enumerate(request.hands):
        steps = recall_or_run(hand_work(hand.asked, IN_BULK))
        review = yield from as_part(steps, done / count, (done + 1) / count)
        before, after = decisions_json(hand, review)
        grades = Grades((*grades.decisions, *before), (*grades.postflop, *after))
        yield Progress(0.99 * (done + 1) / count, grades)
    yield Progress(1.0, grades)


def _run(inputs: Json) -> Iterator[Progress[Grades]]:
    return _grade_all(msgspec.convert(inputs, ReviewRequest, strict=False))


REVIEW = Kind("review", MODEL_VERSION, Grades, _run, vars, "")


def seconds_for(asked: HandToReview) -> float:
    """No chart or shortcut spares a game that plays out later hands, which takes far longer."""
    slow = (turn for turn in turns_of(asked.played) if asked.future and not turn.reason)
    return seconds_to_review(asked) + sum(seconds_to_solve(asked.game_at(turn)) for turn in slow)


def review_work(request: ReviewRequest) -> Work[Grades]:
    seconds = sum(seconds_for(hand.asked) for hand in request.hands)
    return Work(REVIEW, canonical(request), seconds, partial(_grade_all, request))
