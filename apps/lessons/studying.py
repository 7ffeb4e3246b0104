"""Where someone is in a lesson, and what they see of one of its hands."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.urls import reverse

from apps.lessons.models import Choice, FinishedStep, Lesson, Question, Step, Student
from apps.lessons.results import UNITS, cost_text
from apps.players.models import Player
from apps.trainer.presenters.round import presenter_at


@dataclass(frozen=True)
class Attendance:
    """One visitor at one lesson. Its coach may try it too, and then nothing is recorded."""

    lesson: Lesson
    student: Student | None
    is_coach: bool

    @cached_property
    def steps(self) -> list[Step]:
        """A step that is still being solved for a coach isn't there yet for their students."""
        steps = self.lesson.steps.defer("link")
        if self.is_coach or not self.lesson.coach_id:
            return list(steps)
        dealt = set(Question.objects.filter(step__in=steps).values_list("step", flat=True))
        return [each for each in steps if not each.asks or each.pk in dealt]

    @cached_property
    def finished(self) -> set[int]:
        return set(self.student.finished.values_list("step", flat=True)) if self.student else set()

    @property
    def next_step(self) -> Step | None:
        return next((each for each in self.steps if each.pk not in self.finished), None)

    def finish(self, step: Step) -> None:
        if self.student:
            FinishedStep.objects.get_or_create(student=self.student, step=step)

    def link_after(self, step: Step) -> str:
        later = self.steps[self.steps.index(step) + 1 :]
        return later[0].get_absolute_url() if later else reverse("lesson", args=[self.lesson.code])


@dataclass(frozen=True)
class PosedHand:
    question: Question
    count: int  # of hands in its step
    chosen: int | None

    @property
    def scene(self) -> dict[str, Any]:
        own = self.question
        return presenter_at(own.table_id).scene(own.table_id, own.decision, own.cards, own.currency)

    @property
    def choice(self) -> Choice | None:
        return None if self.chosen is None else self.question.choices[self.chosen]

    @property
    def verdict(self) -> str:
        assert self.choice
        if not self.choice.cost:
            return f"Right: {self.choice.label.lower()}."
        best = max(self.question.choices, key=lambda each: each.ev).label.lower()
        lost = cost_text({self.question.unit: self.choice.cost})
        return f"{self.choice.label} loses {lost}. The best play is {best}."

    @property
    def unit(self) -> str:
        return UNITS[self.question.unit].strip()

    @property
    def chart_link(self) -> str:
        own = self.question
        return presenter_at(own.table_id).chart_link(
            own.table_id, own.decision, own.hand, own.currency
        )


def take_in_studies(anonymous: Player, own: Player, **_: Any) -> None:
    """On signing in. If both have started a lesson, the first try counts, so the earlier stays."""
    for student in Student.objects.filter(player=anonymous):
        other = Student.objects.filter(player=own, lesson=student.lesson_id)
        other.filter(started__gt=student.started).delete()
        if not other.exists():
            Student.objects.filter(pk=student.pk).update(player=own)
