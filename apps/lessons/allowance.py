"""The room that lessons take. A lesson counts for its coach, and an answer for its student."""

from django.db.models import Count, Sum
from django.db.models.functions import Length

from apps.lessons.models import Answer, FinishedStep, Lesson, Question, Step, Student
from apps.players.quotas import MEGABYTE, ROW_BYTES, Quota
from pokermath.errors import InputError

_QUESTION_BYTES = 2 * ROW_BYTES


def _megabytes_taught(player: int | None = None, address: str = "") -> float:
    """The solutions count apart from this, with saved spots and with the trainer's tables."""
    own = Lesson.objects.filter(coach=player) if player else Lesson.objects.filter(address=address)
    steps = Step.objects.filter(lesson__in=own).aggregate(
        size=Count("*") * ROW_BYTES + Sum(Length("text") + Length("link"), default=0)
    )
    questions = Question.objects.filter(step__lesson__in=own).count()
    return float(steps["size"] + own.count() * ROW_BYTES + questions * _QUESTION_BYTES) / MEGABYTE


def _megabytes_studied(**whose: int | str) -> float:
    own = Student.objects.filter(**whose)
    rows = sum(model.objects.filter(student__in=own).count() for model in (Answer, FinishedStep))
    return (own.count() + rows) * ROW_BYTES / MEGABYTE


TEACHING = Quota(
    "SAVED_MB",
    _megabytes_taught,
    "That would pass the {most:g} MB of lessons that this site keeps for a player. Delete one first.",
    "That would pass the {most:g} MB of lessons that this site keeps for your network.",
)
STUDYING = Quota(
    "HISTORY_MB",
    _megabytes_studied,
    "Your answers have filled the {most:g} MB that this site keeps for a player.",
    "Students on your network have filled the {most:g} MB that this site keeps for one address.",
)


def check_room(lesson: Lesson, characters: int = 0, questions: int = 0) -> None:
    """Raise InputError if its coach has no room for one more row and this much besides."""
    size = (ROW_BYTES + characters + questions * _QUESTION_BYTES) / MEGABYTE
    if refusal := TEACHING.refusal(lesson.coach_id, lesson.address, size):
        raise InputError(refusal)
