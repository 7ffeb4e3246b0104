"""Grading as work for the job system: a request to the API, or a player's stored tournaments."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from types import NoneType

import msgspec

from apps.jobs.kinds import Backlog, Json, Kind, Work
from apps.review.batch import plan_or_grade, players_with_work, recall_or_solve, work_left
from apps.review.requests import AskedDecision, ReviewRequest
from pokermath.analysis.screening import Judged, judge
from pokermath.cards.combos import class_of_cards
from pokermath.cards.deck import read_cards
from pokermath.preflop.solution import MODEL_VERSION
from pokermath.preflop.solver.iteration import seconds_to_solve
from pokermath.progress import Progress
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
    decisions: tuple[Json, ...]  # as the API gives them


def _grade_all(asked: ReviewRequest) -> Iterator[Progress[Grades]]:
    grades = Grades(())
    for done, question in enumerate(asked.questions):
        judged = None
        hand = class_of_cards(read_cards(question.cards)) if question.game else 0
        for step in (
            judge(question.game, question.line, hand, recall_or_solve) if question.game else ()
        ):
            judged = step.best
            yield Progress(0.99 * (done + step.fraction) / len(asked.questions), grades)
        grades = Grades((*grades.decisions, _described(question, judged)))
    yield Progress(1.0, grades)


def _described(question: AskedDecision, judged: Judged | None) -> Json:
    known = {"number": question.number, "depth": question.depth}
    if not judged:
        return {**known, "cost": None, "reason": question.reason}
    graded = judged.graded
    return {
        **known,
        "played": question.line[-1],
        "best": judged.node.path_of(graded.best).rpartition("-")[2],
        "cost": graded.cost,
        "unit": "money" if judged.solution.game.table.prizes else "bb",
        "assumed": graded.decision.rests_on_assumption,
        "modelled": graded.rests_on_flops,
        "link": question.link,
    }


def _run(inputs: Json) -> Iterator[Progress[Grades]]:
    return _grade_all(msgspec.convert(inputs, ReviewRequest, strict=False))


REVIEW = Kind("review", MODEL_VERSION, Grades, _run, vars, "")


def review_work(asked: ReviewRequest) -> Work[Grades]:
    seconds = sum(seconds_to_solve(each.game) for each in asked.questions if each.game)
    return Work(REVIEW, canonical(asked), seconds, partial(_grade_all, asked))
