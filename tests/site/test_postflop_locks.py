"""What a lock means on the site, and that stored locks keep the meaning that they had."""

from importlib import import_module
from urllib.parse import urlencode

import pytest
from django.apps import apps

from apps.players.models import Player
from apps.postflop.requests import request_fields, request_from_fields
from apps.postflop.work import postflop_work
from apps.saved.models import Saved
from pokermath.storing import key_of
from tests.site.test_postflop import RIVER

FOLDING = {**RIVER, "oop": "QQ", "ip": "AA:0.8,33", "stack": 50, "lock-x-50-f": "QQ"}
# These are the inputs that FOLDING was stored under, when earlier play was always solved again.
STORED = {
    **{"oop": "QQ", "ip": "AA:0.8,33", "b": "Ks9d7c4h2s", "pot": "100", "stack": "50"},
    **{"bets": "100", "raises": "none", "add_allin": "150", "force_allin": "20"},
    "lock-x-50-f": "QQ",
}
STORED_KEY = key_of("postflop", {**STORED, "accuracy": 0.005})


def key_at(page):
    asked = page.context["asked"]
    return postflop_work(asked).key


def test_earlier_play_is_held_unless_it_is_freed(api, refused):
    held, free = (
        api("postflop", **FOLDING, accuracy=0.02, **more)["players"][0]["ev"]
        for more in ({}, {"earlier": "free"})
    )
    assert (held, free) == pytest.approx((0, 100 / 3), abs=0.1)
    assert "held" in refused("postflop", **FOLDING, earlier="yes")["earlier"]


def test_a_held_decision_is_marked_and_advised_by_ev(client):
    report = client.get("/postflop/", FOLDING).context["report"]
    assert report.strip[0].stack == "50 held"
    assert report.advice.startswith("Shove. It beats a check")


def test_a_stored_result_answers_only_for_free_earlier_play(client):
    assert key_at(client.get("/postflop/", {**FOLDING, "earlier": "free"})) == STORED_KEY
    assert key_at(client.get("/postflop/", FOLDING)) != STORED_KEY


def test_a_lock_with_no_earlier_play_has_one_key(client):
    fields = {**RIVER, "lock-100-c": "QQ"}
    pages = [client.get("/postflop/", {**fields, "earlier": each}) for each in ("held", "free")]
    assert key_at(pages[0]) == key_at(pages[1])


def test_a_stored_drill_keeps_its_solution_and_links_to_it(client):
    asked = request_from_fields({**STORED, "accuracy": "", "names": "", "bb": ""})
    assert postflop_work(asked).key == STORED_KEY
    assert key_at(client.get("/postflop/", request_fields(asked))) == STORED_KEY


@pytest.mark.parametrize("earlier", ["held", "free"])
def test_a_drill_takes_the_choice_along(client, follow, earlier):
    page = follow(client.get("/postflop/", {**FOLDING, "earlier": earlier}), "Drill this")
    assert page.context["drill"].asked.game.holds_earlier_play == (earlier == "held")


def test_a_saved_spot_is_migrated_to_its_kept_answer(client):
    links = [f"/postflop/?{urlencode(FOLDING)}", "/preflop/?stacks=20,20&lock-r2=AA"]
    player = Player.objects.create()
    spot, other = (Saved.objects.create(player=player, kind="spot", text=each) for each in links)
    import_module("apps.postflop.migrations.0001_saved_locks").free_earlier_play(apps, None)
    assert key_at(client.get(spot.get_absolute_url())) == STORED_KEY
    assert Saved.objects.get(pk=other.pk).text == links[1]


@pytest.mark.parametrize(
    ("board", "locks"),
    [("Ks9d7c4h2s", 1), ("7c 9d Ks 4h 2s", 1), ("Ks9d7c2s4h", 0), ("Ks9d7c4h", 0)],
)
def test_locks_hold_on_their_own_board_and_stay_in_the_link(client, board, locks):
    page = client.get("/postflop/", {**FOLDING, "b": board, "locked_on": RIVER["b"]})
    assert len(page.context["asked"].game.locks) == locks
    assert ("set aside" in page.text) == (not locks)
    assert "lock-x-50-f=QQ" in page.context["form"].link


def test_locks_that_are_set_aside_can_be_used_on_the_new_board(client, follow, refused):
    fields = {**FOLDING, "b": "Ks9d7c4h5s", "locked_on": RIVER["b"]}
    assert (
        follow(client.get("/postflop/", fields), "Use them on this board")
        .context["asked"]
        .game.locks
    )
    assert "another board" in refused("postflop", **fields)["locked_on"]


def test_a_saved_spot_with_dropped_fields_is_migrated_to_the_same_game(client):
    old = urlencode({**RIVER, "after": "Ks9d7c4h", "donks": "50", "oop_donks": "25"})
    Saved.objects.create(player=Player.objects.create(), kind="spot", text=f"/postflop/?{old}")
    import_module("apps.postflop.migrations.0002_dropped_fields").renew_links(apps, None)
    page, new = (
        client.get(Saved.objects.get().text),
        client.get("/postflop/", {**RIVER, "donks": 25}),
    )
    assert page.context["asked"] == new.context["asked"]
    assert "has no field" not in page.text
