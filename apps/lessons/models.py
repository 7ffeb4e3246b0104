from dataclasses import dataclass

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString

from apps.players.models import Player
from apps.saved.models import LONGEST_TITLE, Saved
from apps.trainer import models as trainer
from apps.web.links import new_code
from apps.web.markdown import from_markdown

LONGEST_NAME = 40


class Lesson(models.Model):
    class State(models.TextChoices):
        DRAFT = "draft"
        OPEN = "open"
        CLOSED = "closed"

    coach = models.ForeignKey(Player, models.CASCADE, null=True, blank=True)  # none if it ships
    code = models.SlugField(max_length=12, unique=True, default=new_code)
    title = models.CharField(max_length=LONGEST_TITLE)
    state = models.CharField(max_length=6, choices=State, default=State.DRAFT)
    is_listed = models.BooleanField("listed for everyone", default=False)
    address = models.CharField(max_length=32, blank=True, db_index=True)  # hashed
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("lesson", args=[self.code])

    @property
    def editing_url(self) -> str:
        return reverse("edit-lesson", args=[self.pk])


class ShippedLesson(models.Model):
    """A shipped lesson that has been loaded, and so never will be again, whatever became of it."""

    code = models.SlugField(max_length=12, primary_key=True)

    def __str__(self) -> str:
        return self.code


class Step(models.Model):
    class Kind(models.TextChoices):
        NOTE = "note"
        SPOT = "spot", "A tool's answer"
        EXAMPLE = "example", "A worked example"
        HAND = "hand", "A hand to play"
        DRILL = "drill", "A drill"

    lesson = models.ForeignKey(Lesson, models.CASCADE, "steps")
    order = models.PositiveIntegerField(default=0)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.NOTE)
    title = models.CharField(max_length=LONGEST_TITLE)
    text = models.TextField(blank=True)  # Markdown
    link = models.TextField(blank=True)  # to a page of this site, unless it is a note
    saved = models.OneToOneField(Saved, models.SET_NULL, null=True, blank=True)  # keeps its solves

    class Meta:
        ordering = ["order", "pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("lesson-step", args=[self.lesson.code, self.pk])

    @property
    def html(self) -> SafeString:
        return from_markdown(self.text)

    @property
    def asks(self) -> bool:
        return self.kind in (self.Kind.HAND, self.Kind.DRILL)


@dataclass(frozen=True)
class Choice:
    """An action, as it was graded when its question was dealt. Amounts are in the question's unit."""

    label: str
    look: str
    frequency: float
    ev: float
    cost: float


class Question(models.Model):
    """One hand of a step. Every student gets the same, and its grades never change."""

    step = models.ForeignKey(Step, models.CASCADE, "questions", db_index=False)
    number = models.PositiveSmallIntegerField()  # from 1
    table = models.ForeignKey(trainer.DrillTable, models.PROTECT)
    decision = models.CharField(max_length=200)
    cards = models.CharField(max_length=4)
    hand = models.CharField(max_length=4)  # that is graded: a class, or after the flop a combo
    situation = models.CharField(max_length=200)
    earlier = models.JSONField(default=list)  # a real hand's streets before this one, in words
    unit = models.CharField(max_length=4)  # as in a trainer's `Attempt`
    currency = models.CharField(max_length=10, blank=True)
    graded = models.JSONField()  # its `Choice`s

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["step", "number"], name="one_question")]

    def __str__(self) -> str:
        return f"{self.cards}: {self.situation}"

    @property
    def choices(self) -> list[Choice]:
        return [Choice(**each) for each in self.graded]


class Student(models.Model):
    lesson = models.ForeignKey(Lesson, models.CASCADE, "students", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE)
    name = models.CharField(max_length=LONGEST_NAME)
    address = models.CharField(max_length=32, db_index=True)  # hashed
    started = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["started", "pk"]
        constraints = [models.UniqueConstraint(fields=["lesson", "player"], name="one_student")]

    def __str__(self) -> str:
        return self.name


class FinishedStep(models.Model):
    student = models.ForeignKey(Student, models.CASCADE, "finished", db_index=False)
    step = models.ForeignKey(Step, models.CASCADE)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["student", "step"], name="finished_once")]

    def __str__(self) -> str:
        return f"Step {self.step_id}, finished"


class Answer(models.Model):
    """A student's first try, which is the only one that is kept."""

    student = models.ForeignKey(Student, models.CASCADE, "answers", db_index=False)
    question = models.ForeignKey(Question, models.CASCADE, "answers")
    chosen = models.PositiveSmallIntegerField()  # its place among the choices
    cost = models.FloatField()
    answered = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["student", "question"], name="first_try")]

    def __str__(self) -> str:
        return f"Answer to question {self.question_id}"
