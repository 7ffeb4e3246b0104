"""What a lesson's students have done, for its coach and for each of them."""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from io import StringIO

from django.db.models import Count, Q, Sum

from apps.lessons.models import Answer, FinishedStep, Lesson, Question, Student
from apps.web.figures import fixed
from apps.web.spreadsheets import as_text
from pokermath.cards.deck import Cards, read_cards

UNITS = {"bb": " bb", "pool": "% of the prizes", "pot": "% of the pot"}
_MOST_MISSED = 10
_COLUMNS = (
    "student",
    "step",
    "title",
    "hand",
    "cards",
    "situation",
    "chosen",
    "best",
    "cost",
    "unit",
)


def cost_text(costs: Mapping[str, float]) -> str:
    """Costs in different units can't be added, so each is given."""
    return " and ".join(f"{fixed(cost)}{UNITS[unit]}" for unit, cost in costs.items() if cost)


@dataclass(frozen=True)
class Record:
    student: Student
    steps: int  # that are finished
    answers: int
    right: int
    lost: str


def records_of(students: Sequence[Student]) -> list[Record]:
    finished = FinishedStep.objects.filter(student__in=students)
    steps = dict(finished.values_list("student").annotate(Count("pk")).order_by())
    answers, right = Counter[int](), Counter[int]()
    costs: dict[int, dict[str, float]] = defaultdict(dict)
    groups = Answer.objects.filter(student__in=students).values_list("student", "question__unit")
    sums = {"count": Count("pk"), "right": Count("pk", filter=Q(cost=0)), "lost": Sum("cost")}
    for student, unit, count, without_cost, lost in groups.annotate(**sums).order_by(
        "question__unit"
    ):
        answers[student] += count
        right[student] += without_cost
        costs[student][unit] = lost
    return [
        Record(
            each, steps.get(each.pk, 0), answers[each.pk], right[each.pk], cost_text(costs[each.pk])
        )
        for each in students
    ]


@dataclass(frozen=True)
class MissedQuestion:
    question: Question
    chosen: Counter[int]  # how many students took each choice

    @property
    def cards(self) -> Cards:
        return read_cards(self.question.cards)

    @property
    def answers(self) -> int:
        return self.chosen.total()

    @property
    def missed(self) -> int:
        return sum(self.chosen[at] for at, each in enumerate(self.question.choices) if each.cost)

    @property
    def choices(self) -> list[tuple[str, int, str]]:
        """List each action with how many took it, and what it costs."""
        unit = self.question.unit
        return [
            (each.label, self.chosen[at], cost_text({unit: each.cost}))
            for at, each in enumerate(self.question.choices)
            if self.chosen[at] or not each.cost
        ]


def most_missed(lesson: Lesson) -> list[MissedQuestion]:
    own = Answer.objects.filter(student__lesson=lesson)
    wrong = own.filter(cost__gt=0).values("question").annotate(count=Count("pk"), lost=Sum("cost"))
    keys = [
        each["question"] for each in wrong.order_by("-count", "-lost", "question")[:_MOST_MISSED]
    ]
    questions = Question.objects.select_related("step__lesson").in_bulk(keys)
    missed = {key: MissedQuestion(questions[key], Counter()) for key in keys if key in questions}
    counted = (
        own.filter(question__in=missed).values_list("question", "chosen").annotate(Count("pk"))
    )
    for question, chosen, count in counted.order_by():
        missed[question].chosen[chosen] = count
    return list(missed.values())


def csv_lines(lesson: Lesson) -> Iterator[str]:
    """There is a row for each answer, and one for a student who has given none."""
    yield "\ufeff" + _lines([(*_COLUMNS, "answered", "started")])
    places = {step: at for at, step in enumerate(lesson.steps.values_list("pk", flat=True), 1)}
    questions = Question.objects.filter(step__in=places).select_related("step").in_bulk()
    for student in list(lesson.students.all()):
        answers = student.answers.filter(question__step__in=places).order_by("answered")
        rows = [
            _cells(each, question, places[question.step_id])
            for each in answers
            if (question := questions.get(each.question_id))
        ]
        name, started = as_text(student.name), student.started.isoformat(timespec="seconds")
        yield _lines((name, *row, started) for row in rows or [("",) * len(_COLUMNS)])


def _cells(answer: Answer, question: Question, step: int) -> tuple[object, ...]:
    choices = question.choices
    return (
        *(step, as_text(question.step.title), question.number, question.cards),
        *(as_text(question.situation), choices[answer.chosen].label),
        *(
            (
                max(choices, key=lambda each: each.ev) if answer.cost else choices[answer.chosen]
            ).label,
            round(answer.cost, 4),
            question.unit,
        ),
        answer.answered.isoformat(timespec="seconds"),
    )


def _lines(rows: Iterable[Sequence[object]]) -> str:
    csv.writer(text := StringIO()).writerows(rows)
    return text.getvalue()
