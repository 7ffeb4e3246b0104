"""A tournament's fields, on every tool that takes them."""

import pytest
from django.urls import reverse

from apps.jobs.runner import run_job
from apps.trainer.models import Round
from tests.site.test_links import says

pytestmark = pytest.mark.usefixtures("no_jobs")

BUBBLE = {"stacks": "6000,3500,2500,1500", "prizes": "50,30,20"}
KNOCKOUT = {**BUBBLE, "bounties": "30,10,15,25", "progressive": "50%"}
CALL = {"shover": 4, "caller": 1, "pot": 300}


def game_of(client, **fields):
    return client.get("/pushfold/solver/", fields).context["asked"].game


def test_the_part_paid_now_gives_the_same_price_as_the_whole_bounty(api):
    whole = api("icm", **KNOCKOUT, **CALL)
    paid = api("icm", **KNOCKOUT | {"bounties": "15;5;7.5;12.5"}, **CALL, bounties_are="paid")
    assert paid == whole
    assert whole["call"]["needs"] < api("icm", **BUBBLE, **CALL)["call"]["needs"] - 0.05
    assert sum(seat["value"] for seat in whole["seats"]) == pytest.approx(180)


@pytest.mark.parametrize("more", [{}, {"left": 40, "average": 3000, "field_bounties": 500}])
def test_the_solver_gives_the_calculators_verdict_on_a_knockout(client, follow, more):
    page = client.get("/icm/", {**KNOCKOUT, **CALL, **more})
    solver = follow(page, "Solve the whole hand").context["report"]
    calls = solver.decision.choices[-1]
    assert calls.share == pytest.approx(page.context["report"].calling_range.share, abs=0.003)


def test_a_starting_stack_and_bounty_turn_money_into_chips(client):
    fields = {"starting_stack": 10_000, "starting_bounty": "$5", "progressive": 0.5}
    table = game_of(client, stacks="9000,4000", bb=400, bounties="$5;$7.50", **fields).table
    assert (table.bounties, table.bounty_pool.paid_now(0)) == ((5000, 7500), 2500)


def test_the_working_names_who_covers_whom_and_both_prices(client):
    page = client.get("/pushfold/solver/", {"stacks": "10,14", "bounties": "5,1", "node": "a"})
    assert says(page, "needs <b>36.0%</b> equity with the bounties, and 45.0% without")
    assert says(page, "<td>Nobody</td>")


def test_the_lobbys_figures_become_the_field_and_stay_short_in_links(client, api):
    fields = {"stacks": "12,7,20", "prizes": "900,500,60x148", "left": 155, "average": 25}
    field = api("pushfold/solver", **fields)["field"]
    assert (len(field), sum(field)) == (152, pytest.approx(155 * 25 - 39))
    page = client.get("/pushfold/solver/", fields)
    assert "left=155&average=25" in page.context["report"].drill_link
    assert says(page, "155 are left, 5 from the money")


@pytest.mark.parametrize(
    ("stage", "left"), [("early", 700), ("bubble", 154), ("money", 75), ("two-tables", 6)]
)
def test_a_stage_sets_the_players_left_for_charts_and_drills(client, follow, stage, left):
    fields = {"players": 3, "stack": 10, "entrants": 1000, "stage": stage}
    page = client.get("/pushfold/charts/", fields)
    game = page.context["asked"].game
    assert (len(game.table.field) + 3, len(game.table.prizes)) == (left, min(left, 150))
    assert list(follow(page, "Drill this").context["drill"].decisions) == [game]


def test_a_knockout_drill_shows_the_bounties(client, dispatched):
    drill = {"drill": "stacks=10,14&bounties=5,1&progressive=0.5"}
    client.post(reverse("start-round"), drill)
    for job in dispatched:
        run_job(job)
    client.post(reverse("start-round"), drill)
    page = client.get(Round.objects.get().get_absolute_url())
    assert says(page, "This bounty is worth 2.5 bb")
    assert says(page, "progressive bounties")


def test_a_job_plays_out_the_next_hand_and_the_page_marks_what_changes(
    client, api, dispatched, monkeypatch
):
    fields = {"stacks": "4,12,9", "bb_ante": 1, "prizes": "65,35", "future": 1}
    with monkeypatch.context() as slow:
        slow.setattr("apps.jobs.answers.QUICK_SECONDS", 0)
        url = api("pushfold/solver", 202, **fields)["job"]
        run_job(dispatched[0])
    assert client.get(url).json()["result"]["converged"]
    page = client.get("/pushfold/solver/", fields)
    assert page.context["report"].changed
    assert says(page, "differently under plain ICM")


@pytest.mark.parametrize(
    ("fields", "field", "said"),
    [
        ({"bounties": "5,5"}, "bounties", "2 bounties for 4 seats"),
        ({"bounties": "5", "progressive": "1.5"}, "progressive", "from 0 to 1"),
        ({"bounties": "Cy: 5", "stacks": "Ann 9\nCy 8"}, "bounties", "for each name"),
        ({"bounties": 5, "field_bounties": "9bb"}, "field_bounties", "same unit"),
        ({"left": 500, "average": 25}, "average", "same unit as the stacks"),
        ({"bounties": "€5", "prizes": "$50;30"}, "bounties", "different units"),
        ({"left": 3, "average": 3000}, "left", "The table alone has 4"),
        ({"left": 10, "average": 200}, "average", "leaves nothing for the others"),
        ({"left": 10}, "average", "Give the average stack"),
        ({"left": 10, "average": 4000, "field": "9"}, "field", "not both"),
        ({"left": 20_001, "average": 4000}, "left", "20,000"),
        ({"stage": "bubble", "prizes": ""}, "entrants", "needs the number of entrants"),
        ({"stacks": "9,8,7,6,5,4,3,11,12", "future": 2}, "future", "fewer later hands"),
    ],
)
def test_refusals(refused, fields, field, said):
    assert said in refused("pushfold/solver", **BUBBLE | fields)[field]


def test_a_starting_stack_is_in_the_stacks_unit(client, refused):
    fields = {"bounties": "$5", "starting_bounty": "$5"}
    table = game_of(client, stacks="2000,2000", bb=200, starting_stack="100bb", **fields).table
    assert table.bounties == (10_000, 10_000)
    errors = refused("pushfold/charts", players=2, stack=10, starting_stack=10_000, **fields)
    assert "like 25bb" in errors["starting_stack"]


def test_named_bounties_go_to_their_players(client):
    game = game_of(client, stacks="Ann 9\nBo 8\nCy 7", bounties="Cy 4\nAnn 1\nbo 2")
    assert game.table.bounties == (1, 2, 4)


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"entrants": 1000, "left": 155, "average": 5000}, "The 3 prizes that were given are used"),
        ({"bounties": "$20"}, "If the prizes are percentages"),
        ({"bounties": "$20", "prizes": ""}, "aren't counted yet"),
        ({"bounties": 5, "progressive": 50}, "read as 50%"),
        ({"prizes": "", "entrants": 90, "buy_in": "$10+1", "left": "4/90"}, "Only “$10”"),
    ],
)
def test_doubtful_input_gets_a_note(api, fields, said):
    assert said in " ".join(api("pushfold/solver", **BUBBLE | fields, bb=400)["notes"])


def test_a_stage_keeps_real_payouts(client, follow):
    page = client.get("/pushfold/solver/", {"stacks": "9,9", "prizes": "90,50,5x20", "left": 2})
    table = follow(page, "Near the bubble").context["asked"].game.table
    assert (len(table.prizes), len(table.field)) == (22, 21)


def test_the_grid_and_the_charts_mark_what_bounties_and_later_hands_change(client):
    groups = client.get("/icm/", KNOCKOUT | CALL).context["report"].hand_groups
    assert (groups[1]["name"], groups[1]["count"] > 10) == ("Call only for the bounties", True)
    chart = {"players": 3, "stack": 5, "bb_ante": 1, "prizes": "1,1", "future": 1}
    assert client.get("/pushfold/charts/", chart).context["report"].study.marked


def test_a_deal_fixes_one_player_by_name(api):
    deal = api(
        "icm/deal", stacks="Ann: 60\nBo: 30\nCy: 10", prizes="500,300,200", fix="Bo", fixed=350
    )
    assert (deal["icm"][1], sum(deal["icm"])) == (350, pytest.approx(1000))


def test_the_nash_table_holds_a_tournament_for_the_other_charts(client, follow):
    page = client.get("/pushfold/nash/", {"stack": 10, "bounties": 3})
    assert says(page, "The other charts keep your settings")
    assert follow(page, "Sheet").context["asked"].game.table.bounties == (3, 3)
