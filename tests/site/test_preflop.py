"""The preflop solver's API and page."""

import html
import re
from dataclasses import replace
from importlib import import_module
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

from apps.jobs.runner import run_job
from pokermath.preflop.flop_model.model import flop_model
from pokermath.preflop.tree.rules import Rules
from tests.engine.preflop import RAISES
from tests.site.test_links import says

pytestmark = pytest.mark.usefixtures("no_jobs")

THREE = {"stacks": "20,20,20"}


def names(reply, decision):
    return [action["name"] for action in reply["decisions"][decision]["actions"]]


def test_the_shape_of_a_reply(api):
    reply = api("preflop", **THREE, node="r2-f")
    (decision,) = reply["decisions"].values()
    assert (names(reply, "r2-f"), decision["seat"]) == (["f", "c", "r6", "a"], 3)
    assert sum(action["share"] for action in decision["actions"]) == pytest.approx(1)
    assert decision["actions"][0]["evs"] == [0] * len(reply["hands"])
    assert sum(seat["value"] for seat in reply["seats"]) == pytest.approx(0, abs=1e-9)
    assert len(api("preflop", **THREE, node="all")["decisions"]) > 18


def test_a_job_gives_the_decision_that_was_asked_for(api, client, dispatched, monkeypatch):
    monkeypatch.setattr("apps.jobs.answers.QUICK_SECONDS", 0)
    url = api("preflop", 202, stacks="17,19", node="c")["job"]
    run_job(dispatched[0])
    assert list(client.get(url).json()["result"]["decisions"]) == ["c"]


def test_shove_or_fold_is_one_game_by_either_name(api):
    by_path = api(
        "preflop", stacks="9,8,7", opens="none", limps="none", node="f-a", **{"lock-f-a": "22+"}
    )
    by_seats = api("pushfold/solver", stacks="9,8,7", lock2="22+")
    calls = by_path["decisions"]["f-a"]["actions"][-1]
    assert calls["evs"] == [hand["ev"] for hand in by_seats["decisions"]["3v2"]["hands"].values()]


def test_any_action_can_be_locked_and_the_rest_of_each_hand_is_solved(api):
    reply = api("preflop", stacks="20,20", **{"lock-c": "AA:0.25", "lock-f": "72o"})
    fold, limp, *others = reply["decisions"]["start"]["actions"]
    assert (fold["text"], limp["text"]) == ("72o", "AA:0.25")
    assert sum(each["frequencies"][0] for each in others) == pytest.approx(0.75)


@pytest.mark.parametrize(
    ("fields", "field", "said"),
    [
        ({"line": "r1.5"}, "line", "smallest raise is r2"),
        ({"node": "r2.5"}, "node", "give them as the line"),
        ({"opens": "2,5"}, "opens", "one size or two"),
        ({"opens": "2,25"}, "opens", "one size or two"),
        ({"stacks": "8000x3", "bb": 400, "line": "r800"}, "line", "800 chips is r2."),
        ({"stacks": "8000x3", "bb": 400, "line": "raise 2,400"}, "line", "2,400 chips is r6."),
        ({"line": "BTN raises 2.5"}, "line", "Leave out positions like “BTN”"),
        ({"line": "r2-f", "lock-r2": "0%"}, "lock-r2", "no hands at all"),
        ({"opens": "1.5"}, "opens", "from 2 to 100"),
        ({"reraises": "pot"}, "reraises", "“pot” isn't sizes"),
        ({"lock-r2": "AA", "lock-a": "AA"}, "lock-a", "more than all the time"),
        ({"lock-r9": "AA"}, "lock-r9", "no action “r9”"),
        ({"lock1": "AA", "lock-a": "KK"}, "lock-a", "same action as lock1"),
        (
            {"stacks": "60x9", "opens": "2 3", "limps": "all", "calls": "all"},
            "tree",
            "only the last player call",
        ),
    ],
)
def test_refusals(refused, fields, field, said):
    assert said in refused("preflop", **{**THREE, **fields})[field]


def test_an_assumed_range_is_shown_and_editing_it_starts_from_it(client, follow):
    page = client.get("/preflop/", {"stacks": "30,30,30", "line": "a-f", "hand": "AJo"})
    (assumed,) = page.context["report"].assumed
    assert "assumed range" in page.context["report"].study.caveats
    edited = follow(page, "Edit that range").context["report"]
    assert (edited.assumed, edited.shown.path) == ([], "a-f")
    assert edited.asked.game.locks[0].range.text == assumed["choice"].text
    assert edited.decision.evs == pytest.approx(page.context["report"].decision.evs, abs=0.1)


def test_a_line_that_nobody_takes_says_so_and_offers_a_range(client, follow):
    page = client.get("/preflop/", {"stacks": "30,30,30", "node": "a"})
    assert says(page, "a response to an unrealistic range")
    assert follow(page, "Assume a sensible one").context["report"].assumed
    chart = client.get(
        "/pushfold/charts/", {"players": 3, "stack": 30, "tree": "full", "node": "a"}
    )
    assert follow(chart, "Assume a sensible one").context["report"].assumed


def test_a_decision_behind_an_empty_lock_says_so_and_has_no_flop(client):
    page = client.get("/preflop/", {**THREE, "node": "r2-f", "lock-r2": "0%"})
    assert says(page, "is locked to no hands")
    assert not says(page, "Solve a flop")


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"stacks": "20,20", "opens": "2.5"}, "heads-up the button is the SB"),
        ({**THREE, "opens": "2 8"}, "An open to 8 bb isn't in this tree: a raise of over 35%"),
        ({**THREE, "tree": "shove", "blind_opens": "3"}, "every raise is all-in"),
        ({**THREE, "opens": "2.5", "reraises": "2.5x"}, ""),
    ],
)
def test_a_size_that_nobody_can_use_gets_a_note(api, fields, said):
    notes = api("preflop", **fields).get("notes", [])
    assert [said in note for note in notes] == [True] * bool(said)


def test_a_lock_and_the_decision_follow_a_change_of_size(client, follow):
    page = client.get("/preflop/", {**THREE, "opens": "2.5", "node": "r2-f", "lock-r2": "22+"})
    asked = page.context["asked"]
    assert (asked.shown.path, [lock.name for lock in asked.game.locks]) == ("r2.5-f", ["r2.5"])
    opener = client.get("/preflop/", {**THREE, "opens": "2.5", "lock-r2": "22+"})
    assert follow(opener, "Unlock the raise").context["asked"].game.locks == ()
    gone = client.get("/preflop/", {**THREE, "tree": "shove", "lock-r2": "22+"})
    assert says(gone, "that lock is set aside")
    assert gone.context["asked"].game.locks == ()


def test_a_second_turn_is_titled_with_the_first(client):
    titles = [
        client.get("/preflop/", {"stacks": "20,20", "node": node}).context["report"].study.title
        for node in ("c-a", "r3-a")
    ]
    assert titles == ["SB (limped) against BB's shove", "SB (raised) against BB's shove"]


def test_the_page_says_what_is_modelled_and_by_how_much_it_may_be_off(client):
    page = client.get("/preflop/", {"stacks": "60,60"})
    assert says(page, "modelled, not solved")
    assert says(page, f"within {flop_model().single_raised.over_a_kind.model:.2f} bb")
    assert says(
        client.get("/preflop/", {"stacks": "20,20", "flops": "showdown"}), "better than it is"
    )


@pytest.mark.parametrize(("stacks", "node", "first"), [("20,25,21", "r2-f", 2), ("20,21", "r2", 1)])
def test_a_called_pot_opens_in_the_postflop_solver(client, api, stacks, node, first):
    page = client.get("/preflop/", {"stacks": stacks, "bb_ante": 1, "node": node})
    report = page.context["report"]
    ((link, word),) = re.findall(r'href="([^"]+)"[^>]*>Solve a flop after the (\w+)', page.text)
    fields = dict(parse_qsl(urlsplit(html.unescape(link)).query))
    assert (word, fields["pot"], fields["stacks"]) == (
        "call",
        *(("55", "180,180,245") if first == 2 else ("50", "180,180")),
    )
    calls = report.decision.choices[1].share * 1326
    assert api("range", r=fields["oop"])["combos"] == pytest.approx(calls, rel=0.01)
    assert client.get(html.unescape(link)).status_code == 200


def test_comparing_with_shove_or_fold_gives_each_seats_gain(client, api):
    report = client.get("/preflop/", {"stacks": "20,20", "compare": "shoves"}).context["report"]
    gain = api("preflop", stacks="20,20")["seats"][0]["value"] - api("pushfold", stack=20)["value"]
    assert report.overview[0]["more"] == f"+{gain:.2f} bb"
    assert "In shove-or-fold: fold." in report.study.remarks


def test_the_plot_of_the_shovers_width_follows_the_hand(client):
    fields = {"stacks": "10,10", "node": "a", "tree": "shove"}
    assert says(
        client.get("/preflop/", {**fields, "hand": "K9o"}), "K9o is a call once SB shoves over"
    )
    part = client.post("/preflop/", {**fields, "hand": "AA"}, headers={"HX-Target": "width"})
    assert says(part, "AA is a call however wide")
    assert "<form" not in part.text


def test_rake_is_taken_only_from_pots_that_see_a_flop(api):
    asked = {"stacks": "1000,1000", "bb": 100, "tree": "shove", "rake": 5, "rake_cap": 0.5}
    called = api("preflop", **asked, **{"lock-a": "random", "lock-a-c": "random"})
    assert sum(seat["value"] for seat in called["seats"]) == pytest.approx(-0.5, abs=1e-3)
    stolen = api("preflop", **asked, **{"lock-a": "random", "lock-a-c": "0%"})
    assert [seat["value"] for seat in stolen["seats"]] == pytest.approx([1, -1], abs=1e-3)


@pytest.mark.parametrize(
    ("link", "rules"),
    [
        ("/preflop/?stacks=20,20,20", RAISES),
        ("/trainer/?stacks=20,20,20&tree=full&reraises=none", replace(RAISES, reraises=())),
        ("/pushfold/solver/?stacks=20,20,20&opens=2", replace(RAISES, limps="none")),
        ("/pushfold/charts/?players=3&stack=20", Rules()),
        ("/pushfold/sheet/?players=3&stack=20&opens=2", replace(RAISES, limps="none")),
    ],
)
def test_a_link_stored_by_the_last_release_keeps_its_tree(client, link, rules):
    added = import_module("apps.preflop.migrations.0001_earlier_trees").fields_to_add(link)
    shown = client.get(f"{link}&{urlencode(added)}").context
    game = next(iter(shown["drill"].decisions)) if "trainer" in link else shown["asked"].game
    assert game.rules == rules
