"""Starting the postflop solver from positions, or from a preflop solve."""

import html
import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from apps.jobs.runner import run_job
from apps.postflop.work import cost_of
from tests.site.test_links import says

LIVE = {"HX-Request": "true"}
BUBBLE = {"stacks": "8000,12000,6000", "sb": 200, "bb": 400, "ante": 40, "node": "r2-f"}


def fields_of(link):
    return dict(parse_qsl(urlsplit(html.unescape(link)).query))


def filled(client, **fields):
    return fields_of(client.get("/postflop/", {"fill": "yes", **fields}).url)


def asked_on_a_flop(client, fields):
    return client.head("/postflop/", {**fields, "b": "Kh8d3c"}).context["asked"]


def flop_link(client, **table):
    page = client.get("/preflop/", {"tree": "minraise", **BUBBLE, **table})
    (link,) = re.findall(r'href="([^"]+)"[^>]*>Solve a flop after', page.text)
    return fields_of(link)


@pytest.mark.parametrize(
    ("spot", "names", "pot", "stack"),
    [
        ({}, "BB,BTN", "55", "220"),
        ({"opener": "utg", "players": 9, "depth": "30bb"}, "BB,UTG", "55", "270"),
        (
            {"opener": "co", "opponent": "btn", "pot_type": "3bet", "depth": 40},
            "CO,BTN",
            "135",
            "345",
        ),
        ({"opener": "sb", "pot_type": "limped"}, "SB,BB", "30", "230"),
        ({"players": 2, "antes": "none"}, "BB,SB", "40", "230"),
    ],
)
def test_shipped_positions_give_a_flop_of_a_few_seconds(
    client, dispatched, spot, names, pot, stack
):
    fields = filled(client, **spot)
    assert (fields["names"], fields["pot"], fields["stack"]) == (names, pot, stack)
    assert not dispatched
    assert not {"b", "fill"} & {*fields}
    assert cost_of(asked_on_a_flop(client, fields)).seconds < 10  # so it starts unasked


def test_the_ranges_are_those_of_the_preflop_solver(client):
    table = {"stacks": "25x6", "sb": "", "bb": "", "ante": "", "bb_ante": 1, "tree": "full"}
    linked, own = flop_link(client, **table, node="f-f-f-r2-f"), filled(client)
    assert (linked["oop"], linked["ip"]) == (own["oop"], own["ip"])


def test_a_flop_and_sizes_are_kept_but_not_the_earlier_spot(client):
    earlier = {"oop": "nonsense", "lock-x": "AA", "node": "x", "prizes": "50,30", "stacks": "9,9"}
    fields = filled(client, **earlier, b="Qs7h2d", bets="40")
    assert (fields["b"], fields["bets"]) == ("Qs7h2d", "40")
    assert not {"flop_bets", "lock-x", "node", "prizes", "stacks"} & {*fields}
    assert "b" not in filled(client, b="Qs7h2d3c")


def test_a_table_that_isnt_shipped_is_solved_first(client, dispatched):
    spot = {"players": 5, "opponent": "sb", "depth": 18}
    page = client.post("/postflop/", {**spot, "calculate": "fill"}, headers=LIVE)
    assert 'name="fill" value="yes"' in page.text
    assert "fill" not in page.context["form"].link
    run_job(dispatched[0])
    ended = client.post("/postflop/", {**spot, "fill": "yes"}, headers=LIVE)
    fields = fields_of(ended["HX-Redirect"])
    assert (fields["names"], fields["pot"], fields["stack"]) == ("SB,BTN", "60", "160")


def test_a_line_that_is_almost_never_taken_fills_nothing_in(client):
    page = client.get("/postflop/", {"fill": "yes", "opener": "sb", "depth": 15, "oop": "AKs"})
    assert says(page, "almost never takes this line")
    assert says(page, "raise to 3 bb")
    assert ">AKs</textarea>" in page.text


@pytest.mark.parametrize(
    ("spot", "field", "said"),
    [
        ({"opponent": "co"}, "opponent", "acts after BTN"),
        ({"opponent": "btn"}, "opponent", "acts after BTN"),
        ({"pot_type": "limped"}, "pot_type", "Only the small blind"),
        ({"pot_type": "3bet", "depth": 15}, "depth", "all-in before the flop"),
        ({"depth": 500}, "depth", "from 5 to 300"),
        ({"opener": "co", "players": 3}, "opener", "BTN, SB and BB"),
    ],
)
def test_positions_that_make_no_flop(client, spot, field, said):
    errors = client.get("/postflop/", {"fill": "yes", **spot}).context["form"].errors
    assert [*errors] == [field]
    assert said in errors[field][0]


def test_positions_that_were_changed_but_not_used_are_pointed_out(client):
    fields = filled(client)
    fields["positions_were"] = client.get("/postflop/", fields).context["form"].positions_at_first
    assert not says(client.get("/postflop/", fields), "positions have changed")
    assert says(client.get("/postflop/", {**fields, "depth": 30}), "positions have changed")


def test_the_page_asks_for_the_flop_and_a_random_one_is_named_in_its_link(client):
    page = client.get("/postflop/", filled(client))
    assert page.status_code == 200
    assert says(page, "Which flop?")
    assert says(page, "The pot is 5.5 bb, with 22 bb behind")
    assert 'class="error"' not in page.text
    dealt = client.head(page.context["question"].random_flop.link).context
    assert len(dealt["asked"].game.board) == 3
    assert "b" in fields_of(dealt["form"].link)


def test_the_link_carries_every_stack_the_prizes_and_the_bounties(client, no_jobs):
    money = {"prizes": "$500;300;200", "bounties": "10,20,30", "progressive": "50%"}
    asked = asked_on_a_flop(client, flop_link(client, **money, field="4000,10000"))
    game, payouts = asked.game, asked.game.payouts
    assert (game.pot, game.stacks, payouts.field) == (48, (129, 179, 294), (100, 250))
    assert (payouts.prizes, asked.labels.prize_money.unit) == ((500, 300, 200), "$")
    assert (payouts.bounty_pool.bounties, payouts.bounty_pool.progressive) == ((30, 10, 20), 0.5)


def test_the_lobbys_figures_stay_short_and_change_unit(client, no_jobs):
    fields = flop_link(client, prizes="50,30,20", left=12, average=10000)
    assert (fields["left"], fields["average"]) == ("12", "250")
    assert sum(asked_on_a_flop(client, fields).game.payouts.field) == pytest.approx(3000 - 650)


def test_bounties_in_chips_change_unit_and_a_narrow_cover_survives_rounding(client, no_jobs):
    fields = flop_link(client, stacks="8004,12000,8000", bounties="400,800,1200")
    game = asked_on_a_flop(client, fields).game
    assert (game.stacks[:2], game.payouts.bounty_pool.bounties) == ((179, 180), (30, 10, 20))
