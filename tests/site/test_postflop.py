import html
import re

import pytest

from apps.jobs.runner import run_job
from pokermath.postflop.study import STUDY_SPOTS

RIVER = {
    "oop": "AA,33",
    "ip": "QQ",
    "b": "Ks9d7c4h2s",
    "pot": 100,
    "stack": 100,
    "bets": 100,
    "raises": "none",
}
TURN = {**RIVER, "oop": "99+,AJs+,KQs", "ip": "QQ-22,ATs+", "b": "QhTh7s2s", "stack": 400}


def link_to(page, path):
    return html.unescape(re.search(rf'href="({path}[^"]*)"', page)[1])


def test_the_shape_of_a_solution(api):
    reply = api("postflop", **RIVER)
    assert reply["players"][0] == pytest.approx(
        {"combos": 12, "equity": 0.5, "ev": 75, "eqr": 1.5}, rel=0.01
    )
    assert [(each["action"], each["amount"]) for each in reply["actions"]] == [
        ("check", 0),
        ("allin", 100),
    ]


def test_a_flop_is_a_job_and_a_long_one_shows_its_cost_first(api, client, dispatched):
    page = client.get(
        "/postflop/",
        {**TURN, "oop": "30%", "ip": "30%", "b": "Qh7s2d", "bets": "50", "raises": "60"},
    )
    assert re.search(r"This takes about .*, and [\d.]+ [MG]B of memory", page.text)
    assert not dispatched
    url = api("postflop", 202, **{**TURN, "b": "QhTh7s", "accuracy": 1})["job"]
    run_job(dispatched[0])
    assert client.get(url).json()["result"]["exploitability"] <= 0.01


@pytest.mark.parametrize(
    ("fields", "field", "said"),
    [
        ({"b": ""}, "b", "Give a flop"),
        ({"pot": "5.5"}, "pot", "whole number"),
        ({"ip": "KsKh"}, "b", "Ks can't be both"),
        ({"oop": "AsAh", "ip": "AsKd"}, "ip", "As can't be both"),
        ({"bets": "half"}, "bets", "“half”"),
        ({"accuracy": "0"}, "accuracy", "0.01 to 100"),
        (
            {"b": "Ah7d2c", "stack": 10**6, "bets": "25,50,75", "raises": "50,100"},
            "bets",
            "It fits with",
        ),
    ],
)
def test_refusals(refused, fields, field, said):
    assert said in refused("postflop", **{**RIVER, **fields})[field]


def test_the_next_card_is_a_fresh_solve_of_the_ranges_that_reach_it(client):
    report = client.get("/postflop/", {**TURN, "node": "x-100-c"}).context["report"]
    page = client.get("/postflop/", {**report.card_picker.fields, "b": "QhTh7s2s3d"})
    game = page.context["report"].game
    assert (game.pot, game.stack, game.ranges) == (300, 300, report.here.ranges)
    assert "This is a fresh solve" in page.text


@pytest.mark.parametrize("colour", ["strategy", "equity", "ev", "eqr"])
def test_every_node_has_a_page(client, colour):
    for node in ("", "x", "x-x", "100", "100-f", "100-c", "x-100", "nowhere"):
        assert (
            client.get("/postflop/", {**RIVER, "node": node, "colour": colour}).status_code == 200
        )


@pytest.mark.parametrize("slug", STUDY_SPOTS)
def test_a_study_spot_opens_solved_and_the_calculator_links_back(client, dispatched, slug):
    page = client.get(f"/postflop/spots/{slug}/").text
    assert f"/postflop/spots/{slug}/" in client.get(link_to(page, r"/equity/\?")).text
    assert STUDY_SPOTS[slug].solution.exploitability <= STUDY_SPOTS[slug].accuracy
    assert STUDY_SPOTS[slug].path.stat().st_size < 300_000
    assert not dispatched


def test_solve_it_yourself_offers_a_tree_that_fits(client, settings):
    settings.JOB_MEMORY_MB = 4000
    page = client.get("/postflop/spots/dry-ace-high/").text
    assert "doesn't fit" in page
    assert "This takes about" in client.get(link_to(page, r"/postflop/\?")).text
