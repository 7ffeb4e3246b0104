"""How the trainer grades an answer, and how it exports that grade."""

import csv
import re
from dataclasses import asdict

import pytest

from apps.jobs.store import keep
from apps.preflop.presenters.study import study_of
from apps.preflop.work import preflop_work
from apps.trainer import rounds
from apps.trainer.dealers import dealer_at
from apps.trainer.models import Attempt, GradedChoice, Question, Round
from apps.trainer.work import game_at, solution_at, table_ids
from apps.ui.money import Money
from apps.ui.study import GridRequest
from pokermath import Table
from pokermath.analysis.grading import grade_each_action
from pokermath.cards.combos import CLASS_NAMES
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.seat_names import seat_name
from tests.engine.preflop import RAISES, solve
from tests.site.training import FOLD, miss, play, send, start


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
