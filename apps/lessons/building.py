"""Putting a lesson together. A step's kind follows from the link that it is given."""

from django.db import transaction
from django.http import Http404, HttpRequest
from django.urls import Resolver404, get_script_prefix, resolve

from apps.icm.models import Example
from apps.jobs.store import recall
from apps.lessons.allowance import check_room
from apps.lessons.dealing import drill_at, hand_at, real_question
from apps.lessons.models import Lesson, Step
from apps.review.hand_work import hand_work
from apps.saved.models import Saved
from apps.saved.opening import open_link
from apps.saved.saving import keep_answers
from pokermath.errors import InputError

MOST_STEPS = 100
_KINDS = {"icm-example": Step.Kind.EXAMPLE, "trainer": Step.Kind.DRILL, "hand": Step.Kind.HAND}


def kind_of(link: str) -> Step.Kind:
    if not link:
        return Step.Kind.NOTE
    return _KINDS.get(_page_at(link)[0], Step.Kind.SPOT)


def example_slug(link: str) -> str:
    return _page_at(link)[1].get("slug", "")


def _page_at(link: str) -> tuple[str, dict[str, str]]:
    try:
        found = resolve("/" + link.partition("?")[0].removeprefix(get_script_prefix()))
    except Resolver404:
        return "", {}
    return found.url_name or "", found.kwargs


@transaction.atomic
def add_step(request: HttpRequest, step: Step) -> Step:
    """Add it at the end, or raise InputError. The same step sent twice running is added once."""
    lesson = Lesson.objects.select_for_update().get(pk=step.lesson_id)
    last = lesson.steps.last()
    if last and all(
        getattr(last, name) == getattr(step, name) for name in ("kind", "title", "text", "link")
    ):
        return last
    if lesson.steps.count() >= MOST_STEPS:
        raise InputError(f"A lesson has at most {MOST_STEPS} steps. Start another.")
    check_room(lesson, len(step.text) + len(step.link))
    if step.kind == Step.Kind.SPOT:
        step.saved = _kept_spot(request, step)
    else:
        check_link(step)
    step.order = last.order + 1 if last else 1
    step.save()
    return step


def check_link(step: Step) -> None:
    """Raise InputError if a step couldn't be shown or dealt."""
    if step.kind == Step.Kind.EXAMPLE:
        if not Example.objects.published().filter(slug=example_slug(step.link)).exists():
            raise InputError("That worked example isn't published.")
    elif step.kind == Step.Kind.DRILL:
        drill_at(step.link)
    elif step.kind == Step.Kind.HAND:
        asked = hand_at(step.link)
        if not (review := recall(hand_work(asked.asked))):
            raise InputError("This hand isn't graded yet. Open it, and wait for its verdicts.")
        real_question(asked, review)


def _kept_spot(request: HttpRequest, step: Step) -> Saved:
    try:
        page, asked = open_link(request, step.link)
    except Http404:
        raise InputError("That page doesn't exist.") from None
    if page.status_code != 200:
        raise InputError("This set-up has a fault, so it can't be added. Mend that first.")
    if not all(each.result for each in asked):
        raise InputError("This isn't solved yet. Add it once it is, so that its answer is kept.")
    lesson = step.lesson
    assert lesson.coach_id
    saved = Saved.objects.create(
        player_id=lesson.coach_id, kind=Saved.Kind.STEP, text=step.link, address=lesson.address
    )
    keep_answers(saved, asked)
    return saved


@transaction.atomic
def move_step(step: Step, before: int) -> None:
    """Put it just before the step with that key, or else last. Doing so twice changes no more."""
    others = list(
        Lesson.objects.select_for_update().get(pk=step.lesson_id).steps.exclude(pk=step.pk)
    )
    place = next((at for at, each in enumerate(others) if each.pk == before), len(others))
    others.insert(place, step)
    for order, each in enumerate(others, 1):
        each.order = order
    Step.objects.bulk_update(others, ["order"])


def forget_its_solves(instance: Step, **_: object) -> None:
    """This runs when a step is deleted, or an editor changes its link."""
    Saved.objects.filter(pk=instance.saved_id or 0).delete()
