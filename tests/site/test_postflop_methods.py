"""The quick method, locks that wait for their street, and prize money, on the page and in the API."""

from importlib import import_module
from urllib.parse import parse_qsl, urlencode

import pytest
from django.apps import apps

from apps.jobs.runner import run_job
from apps.players.models import Player
from apps.postflop.requests import request_fields, request_from_fields, stored_fields
from apps.postflop.work import postflop_work
from apps.saved.models import Saved
from pokermath.postflop.solution import MEASURED_ERROR
from pokermath.ranges.starters import BIG_BLIND_CALL, BUTTON_OPEN
from tests.site.test_postflop import RIVER

FLOP = {
    **{"oop": "TT+,AQs+,87s", "ip": "JJ-77,AJs+,KQs", "b": "Ks9s7s", "pot": 100, "stack": 200},
    **{"bets": "60", "raises": "none", "add_allin": 0},
}
WIDE = {**FLOP, "oop": BIG_BLIND_CALL.text, "ip": BUTTON_OPEN.text, "b": "Kd8c3s", "raises": "60"}
HUGE_BET = {"stack": 10_000, "bets": "60,allin"}
BUBBLE = {**RIVER, "stack": "", "stacks": "100,300,120,80", "prizes": "$50,$30,$20"}


def asked_at(client, fields):
    return client.head("/postflop/", fields).context["asked"]


@pytest.mark.parametrize(
    ("fields", "is_quick"),
    [
        (WIDE, True),
        ({**WIDE, "accuracy": 1}, False),
        ({**WIDE, "method": "exact"}, False),
        ({**WIDE, "b": "Kd8c3s2h", "method": "quick"}, False),
        (FLOP, False),
        ({**FLOP, **HUGE_BET}, False),
        ({**FLOP, "method": "quick"}, True),
    ],
)
def test_the_method_that_is_chosen_is_the_one_that_links_keep(client, fields, is_quick):
    asked = asked_at(client, fields)
    assert asked.is_quick == is_quick
    assert asked_at(client, request_fields(asked)).is_quick == is_quick
    assert request_from_fields(stored_fields(asked)).is_quick == is_quick


@pytest.mark.parametrize("route", ["postflop", "postflop/report"])
@pytest.mark.parametrize("fields", [{**FLOP, **HUGE_BET, "method": "quick"}, WIDE | HUGE_BET])
def test_a_huge_bet_is_never_solved_quickly(client, route, fields):
    if route != "postflop":
        fields = {name: value for name, value in fields.items() if name != "b"}
    reply = client.get(f"/api/v1/{route}/", fields)
    assert reply.status_code == 400
    assert "A bet of over 50 times the pot" in reply.text


def test_a_quick_reply_has_each_hand_and_no_exploitability(api, no_jobs):
    reply = api("postflop", **FLOP, method="quick", node="x")
    assert (reply["method"], reply["exploitability"]) == ("quick", None)
    assert "JhJd" in reply["hands"]
    check, bet = reply["actions"]
    assert check["evs"] == [0] * len(reply["hands"])
    shares = zip(check["frequencies"], bet["frequencies"], strict=True)
    assert [sum(each) for each in shares] == pytest.approx([1] * len(reply["hands"]), abs=1e-4)


def test_the_quick_page_states_its_error_and_offers_the_exact_solve(client, no_jobs):
    text = client.get("/postflop/", {**FLOP, "method": "quick"}).text
    assert "cost was out by" in text
    assert "method=exact" in text
    assert "a best response" not in text


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ({"bb": 10}, f"or {10 * MEASURED_ERROR.with_no_bet:.2f} bb"),
        ({"node": "x-60"}, f"or {100 * MEASURED_ERROR.facing_a_bet:.2f} chips"),
        ({"node": "x-x-2c"}, "This street is solved exactly"),
        ({"stacks": "200,300,120", "prizes": "70,30"}, "as measured in chips"),
    ],
)
def test_the_stated_error_suits_the_decision(client, no_jobs, more, said):
    assert said in client.get("/postflop/", {**FLOP, "method": "quick", **more}).text


@pytest.mark.parametrize("method", ["quick", "exact"])
def test_locking_a_turn_solves_only_the_turn(client, no_jobs, method):
    fields = {**FLOP, "method": method, "node": "x-x-2c"}
    free = client.get("/postflop/", fields).context["asked"]
    page = client.get("/postflop/", {**fields, "hand": "87s", "always": "60"}, follow=True)
    assert postflop_work(page.context["asked"]).key == postflop_work(free).key
    report = page.context["report"]
    assert report.here.is_locked
    assert report.study.decision.frequencies[1, report.hand] == pytest.approx(1)


def test_prizes_give_values_in_money(api):
    money, chips = api("postflop", **BUBBLE), api("postflop", **RIVER)
    assert [each["value"] for each in chips["players"]] == [None, None]
    assert 20 < money["players"][0]["value"] < money["players"][1]["value"] < 50


def test_the_page_compares_prize_money_with_chips(client):
    report = client.get("/postflop/", {**BUBBLE, "compare": "chips", "node": "100"}).context[
        "report"
    ]
    _, own, in_chips = report.in_chips["rows"][0]
    assert in_chips == pytest.approx(0.5, abs=0.05)
    assert own != pytest.approx(in_chips, abs=0.05)
    assert report.ranges[0].ev.startswith("$")


@pytest.mark.parametrize(
    "more",
    [
        {"field": "400,90,35"},
        {"left": 30, "average": 150},
        {"bounties": "$10", "progressive": "50%"},
        {"prizes": "", "bounties": "5,10,15,20"},
    ],
)
def test_payouts_last_through_a_job_and_a_link(client, more):
    asked = asked_at(client, BUBBLE | more)
    assert request_from_fields(stored_fields(asked)).game == asked.game
    assert asked_at(client, request_fields(asked)).game == asked.game


@pytest.mark.parametrize(
    ("more", "field", "said"),
    [
        ({"stacks": "", "stack": 100}, "stacks", "every stack"),
        ({"stacks": "100"}, "stacks", "2 to 10"),
        ({"stacks": "10bb,20bb"}, "stacks", "in chips"),
        ({"stacks": "100,0,50"}, "stacks", "from 1"),
        ({"stacks": "", "prizes": ""}, "stack", "Give the stack"),
        ({"rake": 5}, "rake", "isn't raked"),
        ({"prizes": "10,10,10,10"}, "prizes", "worth nothing"),
        ({"bounties": "1,2"}, "bounties", "4 seats"),
        ({"method": "fast"}, "method", "isn't one of"),
    ],
)
def test_bad_payouts_are_refused_beside_their_field(refused, more, field, said):
    assert said in refused("postflop", **BUBBLE | more)[field]


def test_a_saved_flop_keeps_the_exact_method():
    player = Player.objects.create()
    for fields in (WIDE, RIVER):
        Saved.objects.create(player=player, kind="spot", text=f"/postflop/?{urlencode(fields)}")
    import_module("apps.postflop.migrations.0003_exact_flops").name_the_method(apps, None)
    links = Saved.objects.order_by("pk").values_list("text", flat=True)
    assert [dict(parse_qsl(link)).get("method") for link in links] == ["exact", None]


def test_a_large_turn_gets_a_job_on_the_page(client, dispatched, monkeypatch):
    monkeypatch.setattr("apps.jobs.answers.QUICK_SECONDS", 60)
    monkeypatch.setattr("apps.postflop.work._SOLVED_IN_PASSING", 0)
    fields = {**FLOP, "method": "quick", "node": "x-x-3d"}
    waiting = client.get("/postflop/", fields).context
    assert (waiting["answer"].job.is_unfinished, waiting["report"].point.path) == (True, "x-x")
    run_job(dispatched[0])
    assert client.get("/postflop/", fields).context["report"].point.path == "x-x-3d"


def test_the_api_solves_every_street_on_the_way_in_its_job(client, api, dispatched, monkeypatch):
    monkeypatch.setattr("apps.jobs.answers.QUICK_SECONDS", 0)
    fields = {**FLOP, "method": "quick", "node": "x-x-3d-x-x-2c"}
    job = api("postflop", 202, **fields)["job"]
    run_job(dispatched[0])
    reply = client.get(job).json()["result"]
    monkeypatch.setattr("apps.jobs.answers.QUICK_SECONDS", 60)
    here = client.get("/postflop/", fields).context["report"].here
    assert [each["frequency"] for each in reply["actions"]] == pytest.approx(here.mix())
