import html
import re

import pytest

from apps.jobs.runner import run_job
from pokermath.cards.combos import CLASS_NAMES, COMBO_NAMES
from pokermath.postflop.browse.study_spots import STUDY_SPOTS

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
    assert reply["players"][0].pop("value") is None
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
        {**TURN, "oop": "30%", "ip": "30%", "b": "Qh7s2d", "bets": "50", "raises": "60"}
        | {"method": "exact"},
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


def test_the_strip_runs_through_the_river_with_names_and_units(client):
    fields = {**TURN, "names": "BB, BTN", "bb": 10, "node": "x-100-c-3d-x"}
    report = client.get("/postflop/", fields).context["report"]
    assert [turn.position for turn in report.strip] == ["BB", "BTN", "BB", "River", "BB", "BTN"]
    assert (report.pot, report.point.is_solved_again) == ("30 bb", False)
    assert len(report.options[0].opens.link) < 200


def test_the_api_describes_the_node_asked_for(api, refused):
    reply = api("postflop", **TURN, node="x-100-c-3d")
    assert sum(each["ev"] for each in reply["players"]) == pytest.approx(300, abs=0.1)
    assert [each["amount"] for each in reply["actions"]] == [0, 300]
    assert "no line" in refused("postflop", **TURN, node="x-100-c-Qh")["node"]


def test_each_next_card_has_its_figures(client):
    report = client.get("/postflop/", {**TURN, "node": "x-100-c"}).context["report"]
    cards = [each for row in report.next_cards for each in row if each.opens]
    assert len(cards) == 48
    assert all(each.ev and 0 < each.equity < 1 for each in cards)


def test_a_kind_of_hand_filters_the_grid(client):
    report = client.get("/postflop/", {**TURN, "kind": "Overpair"}).context["report"]
    shown = {
        name
        for name, cell in zip(CLASS_NAMES, report.cells, strict=True)
        if "absent" not in cell.look
    }
    assert shown == {"AA", "KK"}


def test_locking_a_kind_shows_what_it_costs_and_the_exploit(client, follow):
    page = client.get(
        "/postflop/", {**RIVER, "node": "100", "hand": "QQ", "always": "c"}, follow=True
    )
    assert "lock-100-c=" in page.redirect_chain[0][0]
    changes = dict(page.context["report"].cost_of_locks["changes"])
    assert float(changes["OOP"]) == pytest.approx(25, abs=1)
    assert not follow(page, "Unlock this").context["asked"].game.locks


@pytest.mark.parametrize(
    ("fields", "field", "said"),
    [
        ({"lock-75-c": "QQ"}, "lock-75-c", "no action"),
        ({"lock-100-c": "QQ", "lock-100-f": "QQ:0.5"}, "lock-100-f", "more than all the time"),
        ({"rake": "80"}, "rake", "from 0 to 50"),
        ({"rake": "5", "rake_cap": "3%"}, "rake_cap", "in chips"),
        ({"ip_bets": "0e"}, "ip_bets", "“0e”"),
        ({"names": "BB"}, "names", "two different names"),
    ],
)
def test_bad_locks_rake_and_sizes_are_refused(refused, fields, field, said):
    assert said in refused("postflop", **RIVER, **fields)[field]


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


@pytest.mark.parametrize(("megabytes", "offers"), [(2000, 1), (4000, 2)])
def test_solve_it_yourself_offers_a_laptops_tree_first(client, settings, megabytes, offers):
    settings.JOB_MEMORY_MB = megabytes
    page = client.get("/postflop/spots/dry-ace-high/")
    assert len(page.context["offers"]) == offers
    assert page.context["offers"][0].cost.memory <= 2**30
    assert re.search(r"Solve it yourself</a> <span[^>]*>About .* and \d+ MB", page.text)
    assert "This takes about" in client.get(page.context["offers"][0].link).text


@pytest.mark.parametrize("more", [{}, {"always": "x"}, {"colour": "ev"}])
def test_a_decision_with_one_action_has_a_page(client, more):
    page = client.get("/postflop/", {**RIVER, "oop_bets": "none", "add_allin": 0, **more})
    assert "This tree offers nothing else here" in page.text


def test_never_sends_a_hand_to_its_best_other_action_even_if_that_is_locked(client):
    fields = {
        **RIVER,
        "ip": "QQ,22,65s",
        "stack": 900,
        "raises": "allin",
        "node": "100",
        "lock-100-c": "QQ",
    }
    page = client.get(
        "/postflop/", {**fields, "oop": "AA,KK", "hand": "65s", "never": "f"}, follow=True
    )
    rows = {option.word: often for option, often, *_ in page.context["report"].study.rows}
    assert rows == pytest.approx({"fold": 0, "call": 1, "shove": 0}, abs=0.01)


def test_a_lock_on_one_card_is_marked_and_priced_where_it_is(client):
    fields = {**TURN, "node": "x-x-3d-x-100", "lock-x-x-3d-x-100-c": "AJs"}
    report = client.get("/postflop/", fields).context["report"]
    assert report.strip[-1].stack == "400 locked"
    _, locked, free = report.cost_of_locks["here"][0]
    assert abs(float(locked) - float(free)) > 1


def test_a_card_adds_no_combos_to_a_range(client):
    before, after = (
        client.get("/postflop/", {**TURN, "node": node}).context["report"].ranges
        for node in ("100-c", "100-c-3d")
    )
    for one, other in zip(before, after, strict=True):
        assert 0.9 * one.combos < other.combos < one.combos + 0.001


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"hand": "72o"}, "It isn't in OOP's range."),
        ({"hand": "AA", "node": "100"}, "It isn't in IP's range."),
        ({"hand": "AA", "node": "100", "colour": "ev"}, "It isn't in IP's range."),
        ({"hand": "72o", "node": "x-x-3d"}, "It isn't in OOP's range."),
        ({"hand": "AhKd"}, "It isn't in OOP's range."),
        ({"hand": "QhQd"}, "The board has a card that it needs."),
        ({"hand": "99", "kind": "Overpair"}, "The filter leaves it out."),
    ],
)
def test_a_hand_with_no_figures_gets_no_advice(client, fields, said):
    page = client.get("/postflop/", {**TURN, **fields})
    report = page.context["report"]
    assert (report.advice, report.study.remark) == (said, "")
    assert '<table class="figures" hidden>' in page.text
    assert not report.cells[CLASS_NAMES.index("72o")].data


def test_a_combo_has_its_own_figures(client):
    """AhKh has a royal draw, and AcKc only a gutshot."""
    shown = {}
    for hand in ("AhKh", "AcKc", "AKs"):
        report = client.get("/postflop/", {**TURN, "node": "x-100", "hand": hand}).context["report"]
        assert report.study.hand_name == hand
        evs = {option.word: ev for option, _, ev, _ in report.study.rows}
        shown[hand] = float(evs["call"].removesuffix(" chips").replace("\N{MINUS SIGN}", "-"))
    for combo in ("AhKh", "AcKc"):
        solved = report.here.decision.evs[1, COMBO_NAMES.index(combo)]
        assert shown[combo] == pytest.approx(solved, abs=0.06)
    assert shown["AhKh"] > shown["AcKc"] + 30


def test_a_combo_of_the_player_who_is_not_to_act_has_its_own_equity(client):
    fields = {**TURN, "node": "x", "player": "oop", "hand": "AhKh"}
    report = client.get("/postflop/", fields).context["report"]
    assert f"{report.here.equities[0, COMBO_NAMES.index('AhKh')]:.0%} equity" in report.advice


def test_a_lock_on_a_combo_leaves_the_rest_of_its_class(client):
    fields = {**RIVER, "node": "100", "hand": "QhQd", "always": "c"}
    (lock,) = client.get("/postflop/", fields, follow=True).context["asked"].game.locks
    weights = [lock.range.weights[COMBO_NAMES.index(each)] for each in ("QhQd", "QsQc")]
    assert weights == pytest.approx([1, 0.5], abs=0.06)


def test_a_filter_is_labelled_and_stays_with_its_player(client):
    page = client.get("/postflop/", {**TURN, "kind": "Set"})
    report = page.context["report"]
    assert "<mark>Set only" in page.text
    assert "kind=Set" in report.player_switches[0].link
    for leaving in (report.player_switches[1], report.options[0].opens):
        assert "kind=" not in leaving.link
        assert leaving.fields["kind"] == ""
