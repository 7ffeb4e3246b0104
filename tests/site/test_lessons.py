"""Lessons, for their coach, their students and strangers."""

import csv
import io
from html import unescape

import pytest
from django.contrib.auth.models import User
from django.test import Client

from apps.jobs.models import Job
from apps.jobs.runner import run_job
from apps.lessons.models import Answer, Lesson, Question, Step, Student
from apps.lessons.shipped import load_shipped_lessons
from apps.operations.pruning import prune
from apps.saved.models import Saved
from tests.engine.hands import stars_hand, to_the_river
from tests.site.reviewing import PASSWORD

DRILL = "/trainer/?stack=10&length=10"


@pytest.fixture
def coach():
    browser = Client()
    browser.force_login(User.objects.create(username="coach"))
    return browser


def opened(browser, path):
    """Open a page, and let any job that it waits for run."""
    for _ in range(4):
        page = browser.get(path, follow=True)
        if not getattr(page.context.get("answer"), "job", None):
            return page
        for job in Job.objects.unfinished():
            run_job(job.pk)
    raise AssertionError(path)


def add(coach, link, **fields):
    own = Lesson.objects.exclude(coach=None).first()
    where = {"lesson": own.pk} if own else {"new_lesson": "Homework"}
    reply = coach.post("/lessons/add/", {"link": link, "title": "A step", **where, **fields})
    return opened(coach, reply.url) if reply.status_code == 302 else reply


def published(coach, *links):
    for each in links:
        add(coach, each)
    lesson = Lesson.objects.get(title="Homework")
    coach.post(lesson.editing_url, {"action": "open"})
    return lesson


def student(lesson, name):
    browser = Client()
    browser.post(lesson.get_absolute_url(), {"name": name})
    return browser


def answer(browser, question, is_right):
    chosen = next(at for at, each in enumerate(question.choices) if (not each.cost) == is_right)
    path = f"{question.step.get_absolute_url()}?hand={question.number}"
    return browser.post(path, {"choice": chosen}, follow=True)


def replayed(browser, text):
    link = browser.post("/review/", {"text": text}).url
    opened(browser, link)
    return link


def test_only_the_first_try_counts_and_the_coach_sees_who_missed_what(coach):
    lesson = published(coach, replayed(coach, stars_hand(cards="Kh Kd")), DRILL)
    kings, *drilled = Question.objects.filter(step__lesson=lesson).order_by("step", "number")
    ash, elm = student(lesson, "=Ash"), student(lesson, " Elm <b>")
    asked = ash.get(kings.step.get_absolute_url() + "?tried=1").text
    assert ("Solution" in asked, "/review/hand/" in asked, len(drilled)) == (False, False, 10)
    assert "Fold loses" in answer(ash, kings, is_right=False).text
    assert "Fold loses" in answer(ash, kings, is_right=True).text
    answer(elm, kings, is_right=True)
    answer(coach, kings, is_right=False)
    page = coach.get(f"{lesson.editing_url}results/")
    assert [(each.steps, each.right, each.answers) for each in page.context["records"]] == [
        (1, 0, 1),
        (1, 1, 1),
    ]
    assert [(each.question, each.missed, each.answers) for each in page.context["missed"]] == [
        (kings, 1, 2)
    ]
    assert "Elm &lt;b&gt;" in page.text
    text = b"".join(coach.get(f"{lesson.editing_url}results.csv").streaming_content)
    rows = list(csv.DictReader(io.StringIO(text.decode("utf-8-sig"))))
    assert [(row["student"], row["chosen"], row["best"]) for row in rows] == [
        ("'=Ash", "Fold", "Call"),
        ("Elm <b>", "Call", "Call"),
    ]
    assert float(rows[0]["cost"]) == pytest.approx(kings.choices[0].cost, abs=1e-4)


def test_a_hand_after_the_flop_costs_what_the_replayer_said_and_tells_its_story(coach):
    link = replayed(coach, to_the_river())
    verdicts = coach.get(link).context["replayer"].verdicts.values()
    river = [each.verdict for each in verdicts][-1]
    page = add(coach, f"{link}&step=999")
    (question,) = Question.objects.exclude(step__lesson__coach=None)
    assert [each.split(":")[0] for each in question.earlier] == ["Preflop", "Flop", "Turn"]
    assert question.choices[0].cost == pytest.approx(100 * river.cost / river.pot, abs=0.1)
    assert question.earlier[0] in unescape(page.text)
    assert "graded decisions first" in add(coach, f"{link}&step=1").text


def test_a_student_resumes_and_an_edit_keeps_the_other_steps_results(coach):
    lesson = published(coach, DRILL, "/trainer/?stack=5&length=10", "/icm/")
    first, second, third = lesson.steps.all()
    ash = student(lesson, "Ash")
    for question in (*first.questions.all(), second.questions.first()):
        answer(ash, question, is_right=True)
    assert ash.get(lesson.get_absolute_url()).context["at"].next_step == second
    assert ash.get(second.get_absolute_url()).context["hand"].question.number == 2
    for _ in range(2):  # a double click
        coach.post(f"{lesson.editing_url}{third.pk}/", {"before": first.pk})
    coach.post(f"{lesson.editing_url}{first.pk}/", {"title": "Renamed", "text": "More"})
    coach.post(f"{lesson.editing_url}{second.pk}/", {"delete": ""})
    prune()
    assert (list(lesson.steps.all()), Answer.objects.count()) == ([third, first], 10)
    assert "A step" in ash.get(third.get_absolute_url()).text
    ash.post(third.get_absolute_url())
    assert "You have finished this lesson" in ash.get(lesson.get_absolute_url()).text


def test_a_draft_a_closed_lesson_and_a_replaced_link_dont_open(coach):
    add(coach, DRILL)
    lesson, stranger = Lesson.objects.get(title="Homework"), Client()
    old, step = lesson.get_absolute_url(), lesson.steps.get().get_absolute_url()
    assert [stranger.get(each).status_code for each in (old, step)] == [404, 404]
    coach.post(lesson.editing_url, {"action": "open"})
    ash = student(lesson, "Ash")
    assert stranger.get(step).url == old
    for _ in range(2):
        coach.post(lesson.editing_url, {"action": "replace", "code": lesson.code})
    lesson.refresh_from_db()
    assert (ash.get(old).status_code, lesson.code in ash.get("/lessons/").text) == (404, False)
    assert "Continue" in ash.get(lesson.get_absolute_url()).text
    coach.post(lesson.editing_url, {"action": "close"})
    assert ash.post(f"{lesson.steps.get().get_absolute_url()}", {"choice": 0}).status_code == 404


def test_another_account_can_neither_read_nor_change_it(coach):
    lesson, other = published(coach, DRILL), Client()
    other.force_login(User.objects.create(username="other"))
    step = lesson.steps.get().pk
    for path in ("", f"{step}/", "results/", "results.csv"):
        assert other.get(lesson.editing_url + path).status_code == 404
    other.post(lesson.editing_url, {"action": "delete"})
    other.post(f"{lesson.editing_url}{step}/", {"delete": ""})
    assert "That lesson is deleted" in add(other, "/icm/").text
    assert lesson.steps.count() == 1


def test_a_spot_keeps_its_solve_out_of_the_saved_list_until_its_step_goes(coach):
    opened(coach, link := "/preflop/?stacks=9,14,7&prizes=65,35")
    lesson = published(coach, link)
    assert (Saved.objects.get().solves.count(), "page" in coach.get("/saved/").context) == (
        1,
        False,
    )
    page = student(lesson, "Ash").get(lesson.steps.get().get_absolute_url())
    assert page.context["report"]
    assert "Finish" in page.text
    coach.post(lesson.editing_url, {"action": "delete"})
    assert (Saved.objects.count(), Student.objects.count()) == (0, 0)


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("/admin/", "Only a link to one of"),
        ("https://example.com/icm/", "Only a link to one of"),
        ("/icm/?stacks=x", "has a fault"),
        ("/icm/examples/none/", "isn't published"),
        ("/trainer/?source=review", "your own history"),
        ("/trainer/?length=endless", "at most 50 hands"),
        ("/review/hand/?hero=XX", "has a fault"),
    ],
)
def test_a_link_that_cant_be_a_step_is_refused_with_the_note_kept(coach, link, said):
    text = unescape(add(coach, link, text="My long note").text)
    assert (said in text, "My long note" in text) == (True, True)
    assert not Lesson.objects.exclude(coach=None).exists()


def test_a_note_is_markdown_with_no_html_and_counts_against_the_quota(coach, settings):
    lesson = published(coach, "/icm/examples/heads-up/")
    note = {
        "action": "note",
        "note-title": "Read",
        "note-text": "**Fold** <script> [x](javascript:y)",
    }
    coach.post(lesson.editing_url, note)
    text = student(lesson, "Ash").get(lesson.steps.last().get_absolute_url()).text
    assert "<strong>Fold</strong> &lt;script&gt; [x](javascript:y)" in text
    settings.SAVED_MB = 0.005
    page = coach.post(lesson.editing_url, note | {"note-text": "long " * 999})
    assert ("MB of lessons" in page.text, "long long" in page.text) == (True, True)


def test_answers_move_into_an_account_and_lessons_go_with_their_coach(coach):
    lesson = published(coach, DRILL, "/icm/")
    answer(ash := student(lesson, "Ash"), Question.objects.filter(step__lesson=lesson)[0], True)
    ash.post(
        "/accounts/sign-up/", {"username": "ash", "password1": PASSWORD, "password2": PASSWORD}
    )
    assert Answer.objects.get().student.player.user.username == "ash"
    User.objects.get(username="coach").delete()
    assert (Lesson.objects.get().code, Answer.objects.count(), Saved.objects.count()) == (
        "bubble",
        0,
        0,
    )


def test_the_shipped_lesson_can_be_taken_to_its_end(client):
    lesson = Lesson.objects.get(code="bubble")
    assert lesson.title in unescape(client.get("/lessons/").text)
    client.post("/l/bubble/")
    for step in lesson.steps.all():
        assert "can't be shown" not in opened(client, step.get_absolute_url()).text
        for question in step.questions.all():
            answer(client, question, is_right=True)
        if step.asks:  # no one button gets them all right
            costs = ([each.cost for each in own.choices] for own in step.questions.all())
            assert all(map(any, zip(*costs, strict=True)))
        else:
            client.post(step.get_absolute_url())
    assert "finished this lesson.</b> You got 20 of 20" in client.get("/l/bubble/").text


def test_an_editor_lists_edits_and_removes_lessons_without_seeing_students(coach, admin_client):
    lesson = published(coach, DRILL)
    answer(student(lesson, "Secret Name"), Question.objects.filter(step__lesson=lesson)[0], True)
    path, step = f"/admin/lessons/lesson/{lesson.pk}/", lesson.steps.get()
    fields = {"title": "Homework", "code": lesson.code, "state": "open", "is_listed": "on"}
    inline = {"TOTAL_FORMS": 1, "INITIAL_FORMS": 1, "0-id": step.pk, "0-order": 1, "0-title": "New"}
    fields |= {f"steps-{name}": value for name, value in inline.items()}
    admin_client.post(f"{path}change/", fields | {"steps-0-link": "/icm/examples/heads-up/"})
    assert (Step.objects.get(pk=step.pk).kind, Answer.objects.count()) == ("example", 0)
    assert lesson.code in Client().get("/lessons/").text
    assert "Secret Name" not in admin_client.get(f"{path}delete/").text
    Lesson.objects.filter(code="bubble").delete()
    admin_client.post(f"{path}delete/", {"post": "yes"})
    load_shipped_lessons("default")
    assert not Lesson.objects.exists()


def test_a_drills_solution_waits_for_its_last_hand_and_then_its_hands_can_be_reread(coach):
    lesson = published(coach, DRILL)
    ash, step = student(lesson, "Ash"), lesson.steps.get()
    pages = [answer(ash, each, is_right=True).text for each in step.questions.all()]
    assert ["whole solution" in each for each in pages] == [False] * 9 + [True]
    assert ash.get(step.get_absolute_url()).context["onward"].endswith("?hand=2")


def test_dealing_and_answering_stop_at_their_quotas(coach, settings):
    lesson = published(coach, DRILL)
    ash, settings.HISTORY_MB = student(lesson, "Ash"), 0.002
    pages = [answer(ash, each, is_right=True).text for each in lesson.steps.get().questions.all()]
    assert (Answer.objects.count(), "have filled" in pages[-1]) == (2, True)
    settings.HISTORY_MB, settings.SAVED_MB = 0, 0.02
    assert "MB of lessons" in add(coach, DRILL, title="Again").text
    assert Question.objects.filter(step__lesson=lesson).count() == 10


def test_a_note_with_nowhere_to_go_is_handed_back(coach):
    lesson, note = published(coach, "/icm/"), {"title": "Read", "text": "My long note"}
    assert "My long note" in coach.post(f"{lesson.editing_url}0/", note).text
    coach.logout()
    for page in (
        coach.post(lesson.editing_url, {"action": "note", "note-text": note["text"]}),
        add(coach, "/equity/", **note),
    ):
        assert ("My long note" in page.text, "You are signed out" in page.text) == (True, True)
    assert lesson.steps.count() == 1


def test_an_editor_frees_a_changed_steps_solves_and_cant_set_a_dead_link(coach, admin_client):
    lesson = published(coach, "/icm/")
    path = f"/admin/lessons/lesson/{lesson.pk}/change/"
    inline = {"TOTAL_FORMS": 1, "INITIAL_FORMS": 1, "0-id": lesson.steps.get().pk, "0-order": 1}
    fields = {f"steps-{name}": value for name, value in inline.items()}
    fields |= {"title": "Homework", "state": "open", "steps-0-title": "Now a note"}
    assert "no capitals" in admin_client.post(path, fields | {"code": "Week1"}).text
    admin_client.post(path, fields | {"code": "week1"})
    assert (lesson.steps.get().kind, Saved.objects.count()) == ("note", 0)


def test_without_scripts_a_stored_hand_is_added_by_its_copys_link(coach):
    page = coach.post("/lessons/where/", {"link": ["/review/hand/?hero=BB", "/review/own/1/"]})
    assert page.context["kind"] == Step.Kind.HAND
