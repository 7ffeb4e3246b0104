"""The replayer, for a pasted hand and a stored one, and every street's grade around it."""

import csv
import io
from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.test import Client

from apps.hands.models import StoredHand
from apps.jobs.models import Job
from apps.jobs.runner import run_job
from apps.players.models import Player
from apps.review.models import RealDecision
from apps.review.planning import plan_hands
from apps.trainer.models import Attempt, MissedHand
from pokermath.analysis.grading import grade
from pokermath.postflop.tree.nodes import step_of
from tests.engine.hands import RAISE_THEN_FOLD, stars_hand, to_the_river
from tests.site.reviewing import graded
from tests.site.test_links import says

pytestmark = pytest.mark.usefixtures("no_jobs", "dispatched")

# With no flop to solve, it is quick.
MULTIWAY = to_the_river("7d 7c", "Hero: calls 1200", is_multiway=True)


def pasted(client, text=MULTIWAY):
    link = client.post("/review/", {"text": text}).url
    return dict(parse_qsl(link.partition("?")[2]))


def test_a_pasted_hand_opens_on_its_costliest_decision_with_no_name_and_nothing_stored(client):
    page = client.post("/review/", {"text": to_the_river(is_multiway=True)}, follow=True)
    assert says(page, "Folding loses 30.00 bb: you need 29% and have 100% against this range.")
    assert says(page, "<summary>How it ended</summary>")
    assert not any(name in page.text for name in ("Hero", "Elm", "Oak"))
    assert not Player.objects.exists()


def test_every_step_can_be_shown_for_every_player(client):
    fields = pasted(client)
    frames = client.get("/review/hand/", fields).context["replayer"].frames
    assert [each.step for each in frames] == list(range(1, 18))
    for frame in frames:
        for player in ("", "BTN"):
            page = client.get("/review/hand/", {**fields, "step": frame.step, "player": player})
            assert page.context["replayer"].frame == frame
    assert says(client.get("/review/hand/", {**fields, "step": 9}), "You need 20% and have")


def test_a_flop_with_a_huge_shove_says_why_it_has_no_grade(client):
    hand = (
        "stacks=150,150&hero=BB&cards=AhQd&board=Qs9s4d&preflop=SB:c,BB:x&flop=BB:149,SB:f&step=4"
    )
    page = client.get(f"/review/hand/?{hand}")
    assert says(page, "over 50 times the pot is too large for a quick solve, so")


SIDE_POT = dict(
    parse_qsl(
        "stacks=500,4000,4000,4000&sb=50&bb=100&hero=BB&cards=AhQd&board=Qs9s4d2c"
        "&preflop=CO:500,BTN:c,SB:f,BB:c&flop=BB:x,BTN:600,BB:1800,BTN:9000,BB:f"
    )
)


@pytest.mark.parametrize(
    ("step", "said"),
    [
        (7, "BTN bets 6 bb into 15.5 bb."),
        (7, "Flop, pot 21.5 bb"),
        (8, "You raise to 18 bb. You need 22% and have"),
        (8, "Three or more were in, so this has no grade."),
        (9, "BTN shoves 35 bb, which puts you all-in."),
        (4, "Calling is right: it beats shoving by"),
        (4, "You need 26% and have"),
    ],
)
def test_each_step_is_told_as_a_player_would_tell_it(client, step, said):
    assert says(client.get("/review/hand/", SIDE_POT | {"step": step}), said)


def test_no_range_is_shown_once_the_review_has_stopped_following_it(client):
    fields = SIDE_POT | {"hero": "CO"}
    assert client.get("/review/hand/", fields).context["replayer"].ranges.seats == [0]
    page = client.get("/review/hand/", fields | {"step": 9})
    assert says(page, "followed only up to your last decision")
    assert not page.context["replayer"].ranges.assumed


def test_a_grade_that_rests_on_the_heros_own_assumed_range_offers_that_range(client):
    fields = pasted(client) | {"step": 17}
    assumed = client.get("/review/hand/", fields).context["replayer"].ranges.assumed
    assert sorted(each.label.split()[0] for each in assumed) == ["BTN's", "Your"]


def test_with_no_small_blind_the_button_is_drawn_on_the_seat_that_acts_last(client):
    fields = {"stacks": "20,20,20", "sb": 0, "bb": 1, "hero": "BB", "preflop": "CO:f,BTN:3,BB:f"}
    seating = client.get("/review/hand/", fields).context["replayer"].seating
    assert [">BTN<" in seat for seat in seating.split('class="place') if ">D<" in seat] == [True]


@pytest.mark.parametrize("prizes", ["", "$50,$30,$20"])
def test_each_link_of_the_api_gives_the_same_cost_in_the_solver(client, prizes):
    text = MULTIWAY if prizes else to_the_river("Qd 7c")
    reply = client.post("/api/v1/review/", {"text": text, "prizes": prizes}).json()
    assert len(reply["decisions"]) == 1
    assert [each["street"] for each in reply["postflop"]] == ["flop"] * 2 + ["turn"] * 2 + [
        "river"
    ] * 2
    for each in (each for each in reply["postflop"] if each["cost"] is not None):
        report = client.get(each["link"]).context["report"]
        decision = report.here.decision
        steps = [*map(step_of, decision.actions)]
        verdict = grade(decision, report.combo, steps.index(each["played"]))
        assert verdict.cost / report.labels.ev_unit == pytest.approx(each["cost"], abs=1e-6)
        assert (steps[verdict.best], each["unit"]) == (each["best"], "money" if prizes else "bb")


def test_an_assumed_range_can_be_edited_and_a_bad_one_is_refused_beside_its_box(client):
    fields = pasted(client) | {"step": 17}
    page = client.get("/review/hand/", {**fields, "step": 9})
    assumed = page.context["replayer"].ranges.assumed[0]
    opened = client.get(assumed.link).context
    assert opened["replayer"].ranges.request.asked.ranges == ()  # until the text is changed
    later = client.get(assumed.link.replace("step=9", "step=17")).context["replayer"].ranges
    assert [each.link.count("&range-") for each in later.assumed] == [1] * len(later.assumed) != []
    form = opened["form"]
    field = form[urlsplit(assumed.link).fragment.removeprefix("id_")]
    assert (form.errors, field.label) == ({}, "BTN's range for the bet on the flop")
    edited = client.get("/review/hand/", {**fields, "range-16": "6h5h"}).context["replayer"]
    assert (edited.verdict.verdict.cost, edited.ranges.assumed[0].is_given) == (0, True)
    for name, text in (("range-16", "7d7c"), ("range-4", "AA"), ("range-16", "nonsense")):
        assert name in client.get("/review/hand/", {**fields, name: text}).context["form"].errors


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("flop", "BB:x", "out of turn"),
        ("preflop", "BTN:200,SB:c", "BB has still to act"),
        ("preflop", "BTN:x", "can't check"),
        ("preflop", "UTG:f", "has no “UTG”"),
        ("turn", "BB:bets", "isn't a move"),
        ("river", "BB:x,BTN:1200,BB:c,BB:c", "out of turn"),
        ("board", "Qs9s4s", "has no turn"),
        ("cards", "Qs7c", "on the board too"),
        ("hero", "", "Give your position"),
        ("posts", "1,2", "each of the 3 seats"),
    ],
)
def test_a_link_that_cannot_be_played_says_why(client, name, text, said):
    page = client.get("/review/hand/", pasted(client) | {name: text})
    assert said in page.context["form"].errors[name][0]


def test_the_hand_can_be_stepped_through_while_its_job_runs(client, monkeypatch):
    monkeypatch.setattr("apps.jobs.answers.QUICK_SECONDS", 0)
    fields = pasted(client, RAISE_THEN_FOLD)
    assert says(
        client.get("/review/hand/", {**fields, "step": 6}),
        "BB shoves 15 bb.",
    )
    run_job(Job.objects.get().pk)
    assert says(client.get("/review/hand/", fields), "Folding loses")


def test_a_stored_hand_is_starred_noted_and_shared_without_names_or_the_note(client):
    graded(client, MULTIWAY + to_the_river(number=71, is_multiway=True))
    stored = StoredHand.objects.first()
    path = stored.get_absolute_url()
    for _ in range(2):
        client.post(f"{path}mark/", {"star": "yes"})
    client.post(f"{path}mark/", {"note": "=<b>Ask about it"})
    page = client.get(path)
    assert (says(page, "★ Starred"), "<b>Ask" in page.text) == (True, False)
    refused = client.post(f"{path}mark/", {"note": "x" * 4001})
    assert (refused.status_code, says(refused, "x" * 4001)) == (400, True)

    stranger = Client()
    assert stranger.get(path).status_code == 404
    assert stranger.post(f"{path}mark/", {"star": "no"}).status_code == 404
    shared = stranger.get(page.context["form"].shared_link)
    assert shared.context["replayer"].verdict.sentence == page.context["replayer"].verdict.sentence
    assert not any(word in shared.text for word in ("Elm", "Oak", "Ask about"))

    rows = list(csv.DictReader(io.StringIO(client.get("/review/hands.csv").getvalue().decode())))
    assert [row["street"] for row in rows[:7:2]] == ["preflop", "flop", "turn", "river"]
    assert (rows[0]["starred"], rows[0]["note"], rows[-1]["severity"]) == (
        "yes",
        "'=<b>Ask about it",
        "blunder",
    )


def test_a_star_keeps_the_step_an_edited_range_and_a_typed_note(client):
    graded(client, MULTIWAY + stars_hand(tournament=5))
    stored = StoredHand.objects.first()
    path, shown = stored.get_absolute_url(), {"step": "16", "range-16": "6h5h"}
    reply = client.post(f"{path}mark/", {"star": "yes", "note": "New", "initial-note": "", **shown})
    assert reply.url == f"{path}?step=16&range-16=6h5h"
    # A page that was opened before the note was written must not empty it.
    client.post(f"{path}mark/", {"star": "no", "note": "", "initial-note": ""})
    stored.refresh_from_db()
    assert (stored.is_starred, stored.note) == (False, "New")


def test_a_mistake_after_the_flop_is_drilled_with_the_cards_that_were_held(client):
    path = graded(client, to_the_river(is_multiway=True) + stars_hand(tournament=5, cards="7h 2d"))
    page = client.post(f"{path}act/", {"action": "drill"}, follow=True)
    assert MissedHand.objects.due().first().hand == "JsTs"
    round_path = page.redirect_chain[-1][0]
    client.post(round_path, {"choice": "next"})
    run_job(Job.objects.get().pk)  # which solves the river
    client.post(round_path, {"choice": "next"})
    assert says(client.get(round_path), "BTN shoves")
    client.post(round_path, {"choice": "1", "number": "1"})
    assert Attempt.objects.values_list("street", "cost").get() == ("river", 0)


def test_grades_stand_until_new_ones_replace_them(client):
    path = graded(client, MULTIWAY + stars_hand(tournament=5))
    before = list(RealDecision.objects.order_by("pk").values_list("pk", "cost"))
    RealDecision.objects.update(key="")  # as an earlier release left them
    StoredHand.objects.update(is_planned=False)
    tournament = StoredHand.objects.first().tournament
    plan_hands(tournament)
    assert list(RealDecision.objects.order_by("pk").values_list("pk", "cost")) == before
    assert says(client.get(path), "being graded again")


def test_the_sample_opens_graded_with_no_job_and_the_home_page_links_to_its_hand(
    client, monkeypatch
):
    monkeypatch.setattr("apps.jobs.answers.QUICK_SECONDS", 0)
    page = client.post("/review/", {"sample": ""}, follow=True)
    assert (page.context["tournament"].grading, len(page.context["report"].worst_hands)) == (
        "done",
        5,
    )
    preflop, flop, turn, _ = (lost for _, lost, _ in page.context["report"].by_street)
    assert min(preflop, flop, turn) > 0
    sample = client.get("/").context["sample"]
    for link in (sample["link"], "/review/hand/"):
        assert client.get(link).context["replayer"].verdict.sentence == sample["sentence"]
    assert not Job.objects.exists()


def test_an_opponents_strategy_opens_on_a_hand_that_is_in_their_range(client):
    replayer = client.get("/review/hand/").context["replayer"]
    for frame in replayer.frames:
        ranges = replace(replayer.ranges, frame=frame)
        assert not (frame.moment.street and ranges.study) or ranges.study.is_advised


def test_a_river_mistake_states_the_same_span_on_its_page_and_in_the_api(client):
    river = client.post("/api/v1/review/", {"text": MULTIWAY}).json()["postflop"][-1]
    least, most = river["cost_span"]
    assert 0 < least <= river["cost"] <= most
    page = client.get("/review/hand/", pasted(client))
    assert says(page, f"different ranges, your play costs {least:.2f} bb to {most:.2f} bb.")
