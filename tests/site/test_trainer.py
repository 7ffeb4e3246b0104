import csv
import html
import re
import time
from collections import Counter
from dataclasses import asdict
from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.cache import cache
from django.test import Client
from django.utils import timezone
from scipy.stats import chisquare

from apps.jobs.models import Job, KeptResult
from apps.jobs.runner import run_job
from apps.jobs.store import keep
from apps.preflop.presenters.study import study_of
from apps.preflop.work import PREFLOP, preflop_work
from apps.trainer import rounds
from apps.trainer.dealers import dealer_at
from apps.trainer.models import Attempt, DrillTable, GradedChoice, MissedHand, Question, Round
from apps.trainer.presenters.drills import ready_made_drills
from apps.trainer.records import Record
from apps.trainer.work import game_at, solution_at, table_ids
from apps.ui.money import Money
from apps.ui.study import GridRequest
from pokermath import Table
from pokermath.analysis.grading import grade_each_action
from pokermath.cards.combos import CLASS_NAMES, CLASS_SIZES
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.seat_names import seat_name
from tests.engine.preflop import RAISES, solve
from tests.site.training import FOLD, LIVE, SHOVE, miss, play, send, start


def test_a_crawler_makes_no_rows(client):
    for path in (
        "/trainer/",
        "/trainer/?players=7&stack=11",
        "/trainer/?source=review",
        "/trainer/progress/",
    ):
        assert client.get(path).status_code == 200
    assert client.get("/trainer/start/").status_code == 405
    assert Client(enforce_csrf_checks=True).post("/trainer/start/").status_code == 403
    models = [
        model
        for app in ("trainer", "jobs", "sessions")
        for model in apps.get_app_config(app).get_models()
    ]
    assert not any(model.objects.exists() for model in models)


def test_hands_come_by_their_combos(client):
    round = start(client, "stack=10&action=shove")
    dealt = Counter(rounds.deal(round).hand for _ in range(6630))
    assert chisquare([dealt[hand] for hand in CLASS_NAMES], CLASS_SIZES * 5).pvalue > 0.001


@pytest.mark.parametrize(
    ("drill", "tool", "fields"),
    [
        ("stack=7.5&ante=0.125", "pushfold", {"stack": 7.5, "ante": 0.125}),
        (
            "players=6&stack=10&bb_ante=1",
            "pushfold/charts",
            {"players": 6, "stack": 10, "bb_ante": 1},
        ),
        ("stacks=9,5,14&prizes=65,35", "pushfold/solver", {"stacks": "9,5,14", "prizes": "65,35"}),
        (
            "players=3&stack=10&folded_cards=ignore",
            "pushfold/charts",
            {"players": 3, "stack": 10, "folded_cards": "ignore"},
        ),
    ],
)
def test_grades_match_the_charts(client, api, drill, tool, fields):
    chart, round = api(tool, **fields), start(client, drill)
    while not round.is_over:
        attempt = play(client, round, rightly=round.answered % 2)
        name = seat_name(game_at(attempt.table_id).tree.decisions[attempt.decision])
        strategy = chart["decisions"][name] if "decisions" in chart else chart[attempt.action]
        hand = strategy["hands"][attempt.hand]
        fold, all_in = attempt.graded_choices
        assert all_in.ev - fold.ev == pytest.approx(hand["ev"])
        least = 1 / 28 if "prizes" in fields else 0.01
        is_free = 0.2 <= hand["frequency"] <= 0.8 or abs(hand["ev"]) < least
        is_right = is_free or attempt.chosen == (hand["ev"] > 0)
        assert attempt.cost == pytest.approx(0 if is_right else abs(hand["ev"]))
    assert "Costliest mistakes" in client.get(round.get_absolute_url()).text
    assert Attempt.objects.count() == 25


def test_the_page_is_the_same_whatever_the_answer(client):
    round, pages = start(client, "stack=10&action=shove"), set()
    for hand, cards in (("AA", "AsAh"), ("32o", "3s2h")):
        Round.objects.update(question={**round.question, "hand": hand, "cards": cards})
        page = client.get(round.get_absolute_url()).text
        pages.add(
            re.sub(r'<span class="cards">.*|name="csrfmiddlewaretoken" value="\w+"', "", page)
        )
    assert len(pages) == 1


def test_an_answer_counts_once(client):
    round = start(client)
    stale = Round.objects.get()
    play(client, round)
    assert "answered already" in send(client, round, FOLD, number=1).text
    assert not rounds.answer(
        stale, 1, FOLD
    )  # a second tab, which read the round before the first wrote
    assert Attempt.objects.count() == round.answered == 1


def test_next_never_deals_again_over_a_hand(client):
    round = start(client)
    question = round.question
    send(client, round, "next")
    assert round.question == question


def test_a_stranger_can_neither_read_nor_answer(client):
    round, stranger = start(client), Client()
    start(stranger)
    assert stranger.get(round.get_absolute_url()).status_code == 404
    assert send(stranger, round, FOLD).status_code == 404
    assert not Attempt.objects.exists()


def deal_hand(round, hand, cards):
    Round.objects.filter(pk=round.pk).update(
        question={**round.question, "hand": hand, "cards": cards}
    )


def test_an_answer_stands_however_long_it_took_to_arrive(client, monkeypatch):
    round = start(client, "stack=10&action=shove&clock=5")
    deal_hand(round, "AA", "AsAh")
    later = time.time() + 600
    monkeypatch.setattr(time, "time", lambda: later)
    assert "1 of 1 right" in send(client, round, SHOVE).text


def test_only_a_round_with_a_clock_times_out(client):
    send(client, start(client), "timeout")
    assert not Attempt.objects.exists()


def test_a_hand_that_timed_out_is_not_right_even_if_folding_was(client):
    round = start(client, "stack=10&action=shove&clock=5")
    deal_hand(round, "32o", "3s2h")
    assert "0 of 0 right, 1 out of time" in send(client, round, "timeout").text
    assert "Round over: 0 of 0 right, 1 out of time" in send(client, round, "finish").text

    page = client.get("/trainer/progress/").text
    assert "Review 1 time-out<" in page
    assert "Accuracy" not in page
    (row,) = csv.DictReader(client.get("/trainer/history.csv").getvalue().decode().splitlines())
    exported = [row[name] for name in ("chosen_action", "timed_out", "best", "cost", "mistake")]
    assert exported == ["", "True", "fold", "0.0", ""]

    MissedHand.objects.update(streak=3)
    review = start(client, "source=review&clock=5")
    assert "ran out of time on this hand" in client.get(review.get_absolute_url()).text
    send(client, review, "timeout")
    assert MissedHand.objects.get().streak == 0


def answer_each(client, *answers):
    round = start(client, "stack=10&action=shove&clock=5")
    for hand, choice in answers:
        deal_hand(round, hand, hand[0] + "s" + hand[1] + "h")
        send(client, round, choice)
        send(client, round, "next")
    return round


def test_time_outs_are_shown_apart_from_wrong_answers(client):
    round = answer_each(client, ("AA", "timeout"), ("32o", SHOVE), ("KK", SHOVE))
    late, wrong, _ = Attempt.objects.order_by("pk")
    summary = send(client, round, "finish")
    assert [each["attempt"] for each in summary.context["mistakes"][0][1]] == [wrong]

    page = client.get("/trainer/progress/")
    (section,) = page.context["sections"]
    assert section["total"] == Record("bb", 2, 1, wrong.cost, 1, late.cost)
    assert section["plots"][0].series[0].points == [(2, 0.5)]
    assert [leak.name for leak in section["groups"]["Mistake"]] == ["Too loose"]
    assert [leak.record.cost for leak in section["leaks"]] == [wrong.cost]
    aces, trash = (section["cells"][CLASS_NAMES.index(hand)] for hand in ("AA", "32o"))
    assert (aces.detail, aces.figure, aces.look) == ("AA: 1 out of time", "", "gap")
    assert (trash.figure, trash.look, section["worst_hand"]) == ("1", "h0", "32o")
    for shown in (summary, page, client.get("/trainer/")):
        assert "Review 1 missed hand and 1 time-out<" in shown.text
    assert "no mistakes of this kind" in client.get("/trainer/?source=leak&mistake=tight").text


def test_a_hand_that_was_ever_answered_wrongly_is_reviewed_as_a_mistake(client):
    answer_each(
        client,
        ("AA", "timeout"),
        ("AA", FOLD),
        ("KK", FOLD),
        ("KK", "timeout"),
        ("QQ", "timeout"),
    )
    expected = {"AA": False, "KK": False, "QQ": True}
    assert dict(MissedHand.objects.values_list("hand", "timed_out")) == expected

    MissedHand.objects.update(timed_out=False)  # as an earlier release left them
    then = SimpleNamespace(
        get_model=lambda app, name: apps.get_model(app, name.replace("Review", "MissedHand"))
    )
    import_module("apps.trainer.migrations.0010_review_timed_out").mark_time_outs(then, None)
    assert dict(MissedHand.objects.values_list("hand", "timed_out")) == expected


@pytest.mark.parametrize("path", ["/trainer/", "/trainer/progress/"])
def test_an_unfinished_round_is_offered_to_its_player_alone(client, path):
    left, finished = start(client, "stack=10"), start(client, "stack=12")
    play(client, left)
    send(client, finished, "finish")
    page = client.get(path).text
    assert re.findall(r'href="([^"]+)"[^>]*>Resume', page) == [left.get_absolute_url()]
    assert "1 of 25 played" in page
    assert "Resume" not in Client().get(path).text


def test_next_after_the_end_shows_the_summary(client):
    round = start(client)
    send(client, round, "finish")
    assert "Round over" in send(client, round, "next").text


def test_an_answer_and_the_next_hand_take_few_queries(client, django_assert_num_queries):
    round = start(client, "players=9&stack=10&action=shove")
    play(client, round)
    deal_hand(round, "AA", "AsAh")
    with django_assert_num_queries(10):
        client.post(round.get_absolute_url(), {"choice": SHOVE, "number": 2}, headers=LIVE)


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
    monkeypatch.setattr("pokermath.preflop.charts.presets._shipped_solutions", dict)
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


@pytest.fixture
def raise_table(client):
    """Heads-up at 15 bb, with limps and small raises."""
    return start(client, "stack=15&tree=full").question["table"]


@pytest.fixture
def with_raises(raise_table):
    return solution_at(raise_table)


@pytest.mark.parametrize("name", ["start", "r2"])
def test_the_trainer_the_advice_and_the_review_agree_on_what_is_right(
    with_raises, raise_table, name
):
    node, excused = with_raises.game.tree.decisions[name], 0
    for hand in range(0, 169, 4):
        verdicts = grade_each_action(with_raises.decisions[name], hand)
        question = Question(raise_table, name, CLASS_NAMES[hand], "")
        in_trainer = dealer_at(raise_table).pose(question).attempt(0).graded_choices
        in_study = study_of(with_raises, node, Money(), GridRequest(hand)).rows[::-1]
        right = [not verdict.cost for verdict in verdicts]
        assert [each.is_right for each in in_trainer] == [row[-1] for row in in_study] == right
        excused += any(verdict.is_excused for verdict in verdicts)
    assert excused > 3


def test_close_decisions_leave_out_hands_that_the_model_cant_call(with_raises, raise_table):
    decision, round = with_raises.decisions["r2"], Round(mode="close")
    for _ in range(30):
        dealt = dealer_at(raise_table).new_hand(round, raise_table, "r2", rounds.chance)
        hand = CLASS_NAMES.index(dealt.hand)
        assert not any(each.is_excused for each in grade_each_action(decision, hand))


@pytest.mark.parametrize(
    ("decision", "hand", "choice", "exported"),
    [
        ("start", "32o", "1", {"chosen_action": "limp", "action": "limp", "played": "True"}),
        ("start", "32o", "2", {"chosen_action": "raise to 2 bb", "action": "raise"}),
        ("r2", "A2o", "1", {"chosen_action": "call", "action": "call", "best_action": "shove"}),
        ("r2", "A2o", FOLD, {"chosen_action": "fold", "action": "shove", "played": "False"}),
        ("c", "94o", FOLD, {"chosen_action": "check", "best_action": "check", "fold_ev": "0.0"}),
    ],
)
def test_the_export_names_what_was_chosen_and_what_was_best(
    client, raise_table, decision, hand, choice, exported
):
    round = Round.objects.get()
    Round.objects.update(question={**round.question, "decision": decision, "hand": hand})
    send(client, round, choice)
    (row,) = csv.DictReader(client.get("/trainer/history.csv").getvalue().decode().splitlines())
    assert {column: row[column] for column in exported} == exported


def test_the_export_doesnt_call_a_check_a_fold(client):
    miss(client)
    choices = [GradedChoice("check", 1, -1.0, True), GradedChoice("shove", 0, -1.5, False)]
    Attempt.objects.update(choices=[asdict(choice) for choice in choices], chosen=1)
    *_, row = csv.DictReader(client.get("/trainer/history.csv").getvalue().decode().splitlines())
    assert (row["best"], row["play_ev"], row["fold_ev"]) == ("check", "-0.5", "0.0")


def test_a_decision_of_any_width_is_dealt_graded_and_exported(client):
    game = PreflopGame(Table((15, 15)), RAISES)
    keep(preflop_work(game), solution := solve(game.table, rules=RAISES))
    round = start(client, "stack=10&length=endless")
    question = {"table": table_ids([game])[0], "decision": "start", "hand": "32o", "cards": "3s2h"}
    Round.objects.update(question={**round.question, **question})
    buttons = re.findall(r">([^<>]*) <kbd>", client.get(round.get_absolute_url()).text)
    assert buttons == ["Fold", "Limp", "Raise 3", "Shove"]

    send(client, round, "3")
    evs = solution.decisions["start"].evs[:, CLASS_NAMES.index("32o")]
    (row,) = csv.DictReader(client.get("/trainer/history.csv").getvalue().decode().splitlines())
    assert (row["played"], row["mistake"], float(row["fold_ev"])) == ("True", "aggressive", -0.5)
    assert float(row["cost"]) == pytest.approx(evs.max() - evs[3])
    assert float(row["play_ev"]) == pytest.approx(evs[3] - 0.5)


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


def test_a_miss_comes_back_at_growing_intervals_until_it_is_mastered(client):
    missed, waits = miss(client), []
    while MissedHand.objects.exists():
        round = start(client, "source=review")
        assert (play(client, round).hand, round.is_over) == (missed.hand, True)
        waits += [round_to_days(missed.due) for missed in MissedHand.objects.all()]
        again = client.post("/trainer/start/", {"drill": "source=review"}, follow=True)
        assert "No round was started" in again.text
        MissedHand.objects.update(due=timezone.now())
    assert waits == [1, 3, 7, 21]


def test_a_miss_in_review_starts_it_again(client):
    miss(client)
    MissedHand.objects.update(streak=3)
    play(client, start(client, "source=review"), rightly=False)
    assert MissedHand.objects.get().streak == 0


def round_to_days(due):
    return round((due - timezone.now()) / timedelta(days=1))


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
