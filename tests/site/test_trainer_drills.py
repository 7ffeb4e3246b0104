"""Reading a drill's fields, and solving its tables before it starts."""

import html
import re

import pytest
from django.core.cache import cache

from apps.jobs.models import Job, KeptResult
from apps.jobs.runner import run_job
from apps.preflop.work import PREFLOP
from apps.trainer import rounds
from apps.trainer.dealers import dealer_at
from apps.trainer.models import Attempt, DrillTable, Round
from apps.trainer.presenters.drills import ready_made_drills
from apps.trainer.work import game_at
from tests.site.training import FOLD, LIVE, play, send, start


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("stack=0-5", "1 to 100"),
        ("stack=deep", "“deep”"),
        ("players=6&stack=1,2,3,4,5,6,7,8,9", "at most 8"),
        ("position=cutoff", "SB and BB"),
        ("position=BB&action=shove", "no such decision"),
        ("length=7", "“7”"),
    ],
)
def test_a_drill_that_makes_no_sense_is_refused(client, query, said):
    reply = client.get(f"/trainer/?{query}")
    assert (reply.status_code, said in reply.text) == (400, True)


@pytest.mark.parametrize(
    ("text", "depths"),
    [("5-7,15", [5, 6, 7, 15]), ("7,5 bb", [7.5]), ("8 to 9bb; 12.5", [8, 9, 12.5])],
)
def test_depths_as_people_write_them(client, text, depths):
    drill = client.get("/trainer/", {"stack": text}).context["drill"]
    assert [game.table.stacks[0] for game in drill.decisions] == depths


@pytest.mark.parametrize(
    ("link", "said", "not_said"),
    [
        ("stack=5&sb=1", "The field sb needs the table's stacks too", "has no field"),
        ("source=review&position=BTN", "This kind of drill has no field “position”", "This tool"),
    ],
)
def test_a_field_of_another_kind_of_drill_gets_one_message(client, link, said, not_said):
    page = html.unescape(client.get(f"/trainer/?{link}").text)
    assert said in page
    assert not_said not in page


def test_a_drill_is_solved_before_its_first_hand(client, dispatched):
    drill = {"drill": "players=7&stack=14&position=btn,+sb&action=call"}
    assert "Solving table 1 of 1" in client.post("/trainer/start/", drill).text
    assert not Round.objects.exists()
    run_job(dispatched[0])
    attempt = play(client, start(client, drill["drill"]))
    assert (attempt.position in ("BTN", "SB"), attempt.action) == (True, "call")


@pytest.mark.parametrize(
    "page", ["", "nash/", "9bb/?ante=0.1", "charts/", "solver/", "solver/?stacks=9,5,14&lock1=AA"]
)
def test_drill_this_starts_at_once_on_the_game_that_the_page_shows(client, dispatched, page):
    shown = client.get(f"/pushfold/{page}")
    table = shown.context["solved" if "solved" in shown.context else "game"].table
    links = re.findall(r'href="/trainer/\?([^"]+)"', shown.text)
    assert links
    for link in links:
        round = start(client, html.unescape(link))
        assert table in [game_at(table_id).table for table_id, _, _ in round.targets]
        assert play(client, round).cost == 0
    assert not dispatched


@pytest.mark.parametrize("name", ready_made_drills())
def test_a_ready_made_drill_starts_at_once(client, dispatched, name):
    round = start(client, ready_made_drills()[name].partition("?")[2])
    question = rounds.question_of(round)
    choices = dealer_at(question.table).pose(question).attempt(0).graded_choices
    best = max(range(len(choices)), key=lambda place: choices[place].ev)
    send(client, round, best)
    assert Attempt.objects.get().cost == 0
    assert not dispatched


def test_even_a_quick_table_is_solved_by_a_job_and_then_kept(client, dispatched):
    drill = {"drill": "stacks=9,5,14"}
    assert "Solving table 1 of 1" in client.post("/trainer/start/", drill).text
    run_job(dispatched[0])
    start(client, drill["drill"])
    Job.objects.all().delete()
    cache.clear()
    assert play(client, start(client, drill["drill"])).cost == 0
    assert (len(dispatched), KeptResult.objects.get().key) == (1, DrillTable.objects.get().key)


def test_a_table_that_no_longer_ships_is_solved_by_a_job_and_the_answer_then_counts(
    client, dispatched, monkeypatch
):
    round = start(client, "players=3&stack=10")
    monkeypatch.setattr("pokermath.preflop.charts.presets.shipped_solutions", dict)
    assert "Solving table" in send(client, round, FOLD).text
    assert (round.answered, len(dispatched)) == (0, 1)
    run_job(dispatched[0])
    fields = {"choice": FOLD, "number": 1, "waited": ""}
    reply = client.post(round.get_absolute_url(), fields, headers=LIVE)
    assert (reply["HX-Redirect"], Attempt.objects.count()) == (round.get_absolute_url(), 1)


def test_an_earlier_models_solution_serves_until_the_table_is_solved_again(client, dispatched):
    client.get("/pushfold/solver/", {"stacks": "9,5,14"})
    round = start(client, "stacks=9,5,14")
    KeptResult.objects.update(version=PREFLOP.version - 1)
    cache.clear()
    assert "An earlier release solved this table" in send(client, round, FOLD).text
    client.get("/pushfold/solver/", {"stacks": "9,5,14"})
    assert "An earlier release" not in client.get(round.get_absolute_url()).text
    assert not dispatched
