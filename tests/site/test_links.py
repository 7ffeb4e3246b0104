"""Each link between tools gives the same verdict, or its page says why it can't."""

import html
import re

import pytest

from apps.trainer.work import solution_at
from pokermath.cards.combos import CLASS_NAMES
from pokermath.table.table import Table
from tests.site.training import miss

BUBBLE = {"stacks": "6000,3500,2500,1500", "prizes": "50,30,20"}
CALL = {**BUBBLE, "shover": 1, "caller": 2, "pot": 300}
RIVER = {"p": ["QQ+,AK:0.5", "TT-88,AQs"], "b": "Qs9d2c5h7s"}

pytestmark = pytest.mark.usefixtures("no_jobs")


def says(page, words):
    return words in html.unescape(page.text)


def equities(page):
    return [player.equity for player in page.context["result"].players]


def drilled(page):
    return page.context["drill"].decisions


@pytest.mark.parametrize(
    "changed",
    [
        {},
        {"shover": 4, "caller": 1, "range": "22+,A2s+,KQo:0.5", "pot": 725},
        {"stacks": "9000;5000;3000x8;800", "shover": 11},
        {"stacks": "12.125,30", "prizes": "65,35", "pot": 1.5},
        {"stacks": "Ann 900\nBo 0\nCy 120\nDi 450", "caller": "Cy", "prizes": "500;300;200;100"},
    ],
)
def test_icm_to_solver_prices_every_hand_alike(client, follow, changed):
    page = client.get("/icm/", {**CALL, **changed})
    assert says(page, "poses this same call")
    icm, solver = page.context["report"], follow(page, "Solve the whole hand").context["report"]
    evs = {hand.hand: hand.under_icm.ev for hand in icm.hands.hands}
    near = pytest.approx(evs, abs=1e-5 * icm.tournament.pool)
    assert dict(zip(CLASS_NAMES, solver.decision.evs[-1], strict=True)) == near
    assert [seat.name for seat in solver.asked.seats[-2:]] == [icm.shover.name, icm.caller.name]


def test_queens_are_a_fold_on_both_pages(client, follow):
    page = client.get("/icm/")
    assert page.context["report"].telling_hand == "QQ"
    study = follow(page, "Solve the whole hand").context["report"].study
    assert (study.hand_name, study.advice[:5]) == ("QQ", "Fold.")
    assert 'class="verdict fold"' in follow(page, "Check QQ").text


def test_icm_says_that_the_solver_doesnt_tell_suits_apart(client, follow):
    page = client.get("/icm/", {**CALL, "range": "AhKh,QQ"})
    assert says(page, "doesn't tell suits apart")
    assert follow(page, "Solve the whole hand").context["report"]


@pytest.mark.parametrize(
    ("fields", "stacks"),
    [
        (BUBBLE, (6000, 3500, 2500, 1500)),
        ({**BUBBLE, "pot": 300}, (6000, 3500, 2500, 1500)),
        ({**CALL, "pot": ""}, (2500, 1500, 6000, 3500)),
    ],
)
def test_icm_asks_for_blinds_that_it_doesnt_know(client, fields, stacks):
    page = client.get("/icm/", fields).text
    assert 'href="/pushfold/solver/?' not in page
    path, form = re.search(r'(?s)class="blinds" action="(.*?)">(.*?)</form>', page).groups()
    hidden = {k: html.unescape(v) for k, v in re.findall(r'name="(\w+)" value="([^"]*)"', form)}
    game = client.get(path, {**hidden, "bb": 400, "ante": 50}).context["asked"].game
    assert game.table == Table(stacks, 200, 400, 50, prizes=(50, 30, 20))
    assert not game.locks


def test_icm_to_charts_keeps_only_the_prizes_and_the_players(client, follow):
    charts = follow(client.get("/icm/", CALL), "Charts at equal stacks")
    assert charts.context["form"].address.fields == {"players": "4", "prizes": "50,30,20"}


def test_the_charts_pages_keep_every_control_on_the_way_round(client):
    fields = {"players": "2", "stack": "12", "tree": "full", "opens": "2.5", "blind_opens": "2.2"}
    fields |= {"reraises": "none", "limps": "none", "calls": "closing", "flops": "showdown"}
    fields |= {"prizes": "1\t65\t7\n2\t35\t7", "prizes_column": "2", "facing": "a"}
    page = client.get("/pushfold/charts/", fields)
    for tab in ("Sheet", "Nash table", "Guide", "Chart"):
        links = re.search(r'(?s)aria-label="Charts">.*?</nav>', page.text)[0]
        page = client.get(html.unescape(re.search(f'href="([^"]*)"[^>]*>{tab}<', links)[1]))
    assert page.context["form"].address.fields == fields


def test_icm_to_spot_prices_the_hand_alike(client, follow):
    page = client.get("/icm/", {**CALL, "range": "22+,AJ+:0.5"})
    telling = page.context["report"].hands.only_in_chips[0]
    assert follow(page, "Check").context["spot"].ev == pytest.approx(telling.under_icm.ev)


def test_icm_to_deal_shares_by_its_values(client, follow):
    page = client.get("/icm/", CALL)
    shares = follow(page, "Work out a deal").context["report"].deals.icm
    assert shares == pytest.approx(page.context["report"].tournament.values, abs=0.01)


@pytest.mark.parametrize(
    ("prizes", "keep"),
    [
        ("500;300;200", ""),
        ("500;300;200", "100"),
        ("$1,000.01; $600; $400", "5%"),
        ("500 EUR; 300 EUR", "12.5"),
        ("50%,30%,20%", "10%"),
    ],
)
def test_deal_to_icm_works_out_the_same_shares(client, follow, prizes, keep):
    page = client.get(
        "/icm/deal/", {"stacks": "Ann 50\nBo 30\nCy 20", "prizes": prizes, "keep": keep}
    )
    deal, icm = page.context["report"], follow(page, "See the ICM working").context["report"]
    assert icm.tournament.values == pytest.approx(deal.deals.icm, abs=0.01)
    assert (icm.asked.unit, icm.asked.seats) == (deal.asked.unit, deal.asked.seats)
    assert says(page, "kept back.") == bool(keep)


def test_equity_to_spot_and_back(client, follow):
    page = client.get("/equity/", {"p": ["QQ+,AK:0.5", "JhTh"], "b": "9h8c2h"})
    assert says(page, "made-up price")
    spot = follow(page, "Call or fold at a price")
    assert spot.context["spot"].equity == pytest.approx(equities(page)[1])
    assert equities(follow(spot, "Open in the equity")) == pytest.approx(equities(page)[::-1])


def test_equity_to_postflop_and_back(client, follow):
    page = client.get("/equity/", RIVER)
    assert says(page, "player 1 out of position, with a made-up pot")
    solved = follow(page, "Solve it with betting")
    ranges = solved.context["report"].ranges
    assert [row.figures.equity for row in ranges] == pytest.approx(equities(page))
    assert equities(follow(solved, "Open in the equity")) == pytest.approx(equities(page))


def test_a_study_spot_to_equity_and_back(client, follow):
    page = client.get("/postflop/spots/straightening-turn/")
    equity = follow(page, "These ranges in the equity")
    assert equities(equity)[0] == pytest.approx(page.context["first"].equity, abs=1e-5)
    assert says(equity, "with its own positions, pot and stacks")
    assert follow(equity, "See this spot solved").context["spot"] is page.context["spot"]


def test_a_later_node_to_equity_has_the_ranges_that_got_there(client, follow):
    page = client.get("/postflop/spots/polarised-river/?node=100-c")
    shown = [row.figures.equity for row in page.context["report"].ranges]
    assert shown[0] == pytest.approx(2 / 3, abs=0.01)
    assert equities(follow(page, "Open in the equity")) == pytest.approx(shown, abs=0.001)


def test_a_study_spot_to_the_solver_earns_about_the_same(client, follow):
    page = client.get("/postflop/spots/polarised-river/")
    first = follow(page, "Solve it yourself").context["report"].solution.players[0]
    assert first.ev == pytest.approx(page.context["first"].ev, abs=1)


def test_starting_hands_to_equity(client, follow):
    page = client.get("/hands/")
    queens = next(hand for hand in page.context["hands"] if hand.hand == "QQ")
    assert equities(follow(page, "QQ"))[0] == pytest.approx(queens.equity)


def test_heads_up_to_equity_gives_a_hand_the_charts_equity(client, follow):
    page = client.get("/pushfold/", {"stack": 7.5, "ante": "12.5%"})
    closest = page.context["report"].heads_up.closest_call
    caller = follow(page, "Open both").context["result"].players[1]
    assert caller.by_hand[closest["hand"]].equity == pytest.approx(closest["equity"], abs=1e-4)


@pytest.mark.parametrize(
    "start",
    [
        "12bb/?ante=0.125",
        "?stack=30&bb_ante=1&seat=BB&fade=0.1",
        "charts/?players=3&stack=8&ante=0.1&prizes=$65;35&seat=BB&against=BTN&folded_cards=ignore",
    ],
)
def test_the_pages_of_charts_keep_each_others_inputs(client, follow, start):
    page = client.get(f"/pushfold/{start}")
    asked = page.context["asked"]
    for label in ("Sheet", "Nash table", "Guide", "Chart<"):
        links = re.search('class="subnav".*?</nav>', page.text, re.S)[0]
        page = client.get(html.unescape(re.search(f'href="([^"]+)"[^>]*>{label}', links)[1]))
        assert page.status_code == 200
    again = page.context["asked"]
    assert (again.game, again.shown.path, again.grid) == (asked.game, asked.shown.path, asked.grid)
    assert again.currency == asked.currency


def test_the_sheet_leads_to_each_chart_and_its_drill(client, follow):
    page = client.get("/pushfold/sheet/", {"players": 3, "stack": 8, "facing": "a"})
    assert [each.study.title for each in page.context["report"].sheet.charts] == [
        "SB calls BTN",
        "BB calls BTN",
    ]
    assert follow(page, "BB calls BTN").context["asked"].shown.path == "a-f"
    assert list(drilled(follow(page, "Drill this")).values()) == [("a",)]


@pytest.mark.parametrize(
    ("prizes", "money"), [("$500;300;200", r"\$[0-9.]+"), ("500 SEK;300;200", "[0-9.]+ SEK")]
)
def test_the_currency_follows_from_icm_to_the_solver_and_the_trainer(client, follow, prizes, money):
    icm = client.get("/icm/", {**CALL, "prizes": prizes})
    assert re.search(f'class="value">{money}<', icm.text)
    assert re.search(f"<dd>−{money}<", follow(icm, "Check").text)
    solver = follow(icm, "Solve the whole hand")
    assert re.search(f"by {money}.$", solver.context["report"].study.advice)
    attempt = miss(client, follow(solver, "Drill this").context["query"] + "&length=endless")
    assert re.search(f"that cost {money}", client.get(attempt.round.get_absolute_url()).text)


def test_the_trainer_and_its_chart_give_a_hand_the_same_evs(client, follow):
    attempt = miss(client, "stack=10&bb_ante=1&action=call&length=endless")
    page = client.get(attempt.round.get_absolute_url())
    own, chart = (
        page.context["last"]["study"],
        follow(page, "Open the chart").context["report"].study,
    )
    assert [row[1:] for row in own.rows] == [row[1:] for row in chart.rows]
    assert own.rows[-1][2] == "0.00 bb"


def test_the_home_pages_figures_are_the_tools_own(client, follow):
    page = client.get(
        "/", {"seat": "CO", "stack": 8, "cards": "Kd2c", "depth": 12, "choice": "play"}
    )
    assert page.context["verdict"]["is_wrong"]
    for label, study in (
        ("K2o at 12", page.context["verdict"]),
        ("All charts", page.context["chart"]),
    ):
        assert follow(page, label).context["report"].study.advice == study["study"].advice
    assert equities(follow(page, "EquityJ"))[0] == page.context["pictures"]["equity"]


@pytest.mark.parametrize(
    "path", ["/pushfold/?stack=7.5&bb_ante=1", "/pushfold/nash/?stack=9&ante=0.125"]
)
def test_heads_up_to_the_trainer(client, follow, path):
    page = client.get(path)
    assert page.context["asked"].game.table in [
        game.table for game in drilled(follow(page, "Drill this"))
    ]


def test_charts_to_the_solver_and_the_trainer_keep_the_position(client, follow):
    fields = {"players": 3, "stack": 8.125, "ante": 0.1, "prizes": "65,35", "seat": "BB"}
    page = client.get("/pushfold/charts/", {**fields, "folded_cards": "ignore"})
    game, solver = page.context["asked"].game, follow(page, "Change the stacks").context["report"]
    assert (solver.asked.game, solver.shown.path) == (game, "f-a")
    assert drilled(follow(page, "Drill this")) == {game: ("f-a",)}


@pytest.mark.parametrize("payoffs", ["", "chips"])
def test_the_solver_to_the_trainer_keeps_the_whole_game(client, follow, payoffs):
    table = {"stacks": "900;450;620", "sb": 25, "bb": 60, "bb_ante": 60, "field": "700;300"}
    shown = {"prizes": "50,30,20", "lock1": "22+,AT+:0.5", "decision": "3v1", "payoffs": payoffs}
    page = client.get("/pushfold/solver/", table | shown)
    game = page.context["report"].asked.game
    assert drilled(follow(page, "Drill this")) == {game: ("a-f",)}
    assert drilled(follow(page, "Drill the whole table")) == {game: tuple(game.tree.decisions)}


def test_the_trainer_to_its_chart(client, follow):
    attempt = miss(client, "stack=7.5&ante=0.1&length=endless")
    client.post(attempt.round.get_absolute_url(), {"choice": "finish"})
    chart = follow(client.get(attempt.round.get_absolute_url()), attempt.situation)
    assert chart.context["asked"].game.table == solution_at(attempt.table_id).game.table
