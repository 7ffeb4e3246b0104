import re

import pytest

from apps.jobs.runner import run_job

BUBBLE = {"stacks": "6000,3500,2500,1500", "sb": 200, "bb": 400, "ante": 50, "prizes": "50,30,20"}


def test_the_shape_of_a_solution(api):
    reply = api("pushfold/solver", **BUBBLE)
    assert [seat["position"] for seat in reply["seats"]] == ["CO", "BTN", "SB", "BB"]
    assert sum(seat["value"] for seat in reply["seats"]) == pytest.approx(100)
    assert (len(reply["decisions"]), reply["converged"]) == (13, True)
    assert reply["decisions"]["2v1"]["text"] == "JJ+"


def test_the_unit_of_the_stacks_changes_nothing(api):
    in_chips = api("pushfold/solver", stacks="4,000 4,000 4,000", sb=200, bb="400", ante="12.5%")
    charts = api("pushfold/charts", players=3, stack=10, ante=0.125)
    # The chart was solved on another processor, which rounds differently.
    assert [seat["value"] for seat in in_chips["seats"]] == pytest.approx(
        [seat["value"] for seat in charts["seats"]], abs=0.001
    )


def test_nine_seats_with_a_field_are_a_job(api, client, dispatched):
    url = api("pushfold/solver", 202, stacks="15x9", bb_ante=1, prizes="1-20 5", field="15x100")[
        "job"
    ]
    run_job(dispatched[0])
    assert client.get(url).json()["result"]["converged"]


@pytest.mark.parametrize(
    ("fields", "field", "said"),
    [
        ({"stacks": "10x11"}, "stacks", "2 to 10"),
        ({"stacks": "10,0,10"}, "stacks", "Seat 2 has no chips"),
        ({"lock5": "AA"}, "lock5", "no decision “5”"),
        ({"lock1": "AAs"}, "lock1", "“AAs”"),
        ({"sb": "2"}, "sb", "more than the big blind"),
        ({"bb": "0"}, "bb", "more than 0"),
        ({"stacks": "10,10,10", "ante": "50"}, "stacks", "all-in from posting"),
        ({"stacks": "10bb 12bb", "bb": "400"}, "bb", "must be 1"),
        ({"prizes": "5", "field": "1x20000"}, "field", "20,000"),
    ],
)
def test_refusals(refused, fields, field, said):
    assert said in refused("pushfold/solver", **{"stacks": "10,10", **fields})[field]


def test_advice_follows_the_action_shown(client):
    study = studied(client, **BUBBLE, decision="2v1", seat="btn", hand="AhKh")
    assert (study.hand_name, study.where) == ("AKs", "BTN, facing CO's shove")
    assert re.fullmatch(r"Fold. It beats a call by \d.\d\d% of the prizes.", study.advice)
    assert studied(client, **BUBBLE, decision="2v1", seat="BB").title == "BB calls CO"


def test_a_chart_costs_nothing_only_if_it_is_the_solution(client):
    def cost(chart):
        page = client.get("/pushfold/solver/", {**BUBBLE, "decision": "2v1", "chart": chart})
        return page.context["report"].changed, page.context["report"].comparison["cost"]

    assert cost("JJ+") == (0, "0.00% of the prizes")
    assert cost("JJ+,72o")[0] == 1
    assert float(cost("JJ+,72o")[1].partition("%")[0]) > 0.1


def test_a_table_with_no_decision_has_a_page(client):
    assert (
        "Nobody has a decision"
        in client.get("/pushfold/solver/", {"stacks": "10,0.4", "seat": 1, "hand": "AA"}).text
    )


def test_every_page_shows_the_same_heads_up_chart(api):
    chart = api("pushfold", stack=20)["shove"]
    assert chart["hands"]["Q5s"]["frequency"] == pytest.approx(0.88, abs=0.02)
    for tool, fields in (
        ("solver", {"stacks": "20,20"}),
        ("solver", {"stacks": "8000,9000", "bb": 400}),
        ("charts", {"players": 2, "stack": 20}),
    ):
        assert api(f"pushfold/{tool}", **fields)["decisions"]["1"]["hands"] == chart["hands"]


def test_the_advice_draws_too_close_to_call_where_the_trainer_does(client, api):
    hands = api("pushfold", stack=10)["shove"]["hands"]
    for least, most, said in ((0.005, 0.01, "Either is right"), (0.01, 0.02, "by 0.01\u00a0bb")):
        hand = next(name for name, each in hands.items() if least < abs(each["ev"]) < most)
        page = client.get("/pushfold/solver/", {"stacks": "10,10", "seat": "SB", "hand": hand})
        assert said in page.context["report"].study.advice


def test_folded_cards_are_counted_unless_told_otherwise_and_links_keep_the_choice(client, api):
    fields = {"players": 3, "stack": 10}
    counted = api("pushfold/charts", **fields)
    assert counted == api("pushfold/charts", **fields, folded_cards="count")
    ignored = api("pushfold/charts", **fields, folded_cards="ignore")
    with_folds, without = (each["decisions"]["2"]["hands"]["K2o"] for each in (counted, ignored))
    assert with_folds["ev"] < without["ev"]
    page = client.get("/pushfold/charts/", {**fields, "folded_cards": "ignore"})
    assert "tighter than published charts" in page.text
    assert all(
        "folded_cards=ignore" in getattr(page.context["report"], name)
        for name in ("drill_link", "solver_link")
    )


def studied(client, **fields):
    return client.get("/pushfold/solver/", fields).context["report"].study


@pytest.mark.parametrize(
    ("seat", "position"), [("button", "BTN"), ("BU", "BTN"), ("UTG", "CO"), ("small blind", "SB")]
)
def test_a_seat_is_taken_as_players_say_it(client, seat, position):
    assert studied(client, **BUBBLE, seat=seat, hand="AA").where.startswith(f"{position},")
    asked = client.get("/pushfold/charts/", {"players": 4, "seat": seat}).context["asked"]
    assert asked.game.table.positions[asked.shown.seat] == position
    drill = client.get("/trainer/", {"players": 4, "position": f"{seat} big blind"}).context[
        "drill"
    ]
    assert drill.positions == (position, "BB")


def test_a_player_called_d_is_not_the_button(client):
    assert studied(client, stacks="A 10\nD 10", seat="d").where.startswith("D as BB,")


def test_a_loose_position_is_noted_and_a_missing_one_refused(api, refused):
    (note,) = api("pushfold/solver", **BUBBLE, seat="late")["notes"]
    assert "“late” was read as CO. It could also be BTN." in note
    assert "are SB and BB" in refused("pushfold/solver", stacks="10,10", seat="cutoff")["seat"]


def test_advice_says_that_it_sets_its_own_lock_aside(client):
    page = client.get("/pushfold/solver/", {"stacks": "10,10", "lock1": "AA:0.5,KK", "hand": "AA"})
    study = page.context["report"].study
    assert (study.advice[:6], study.rows[0][1]) == ("Shove.", 0.5)
    assert "The advice sets the lock aside" in page.text


def test_advice_names_the_locks_that_it_depends_on(client):
    asked = {"stacks": "10,10", "seat": "BB", "hand": "KK", "decision": "2v1"}
    assert (
        "what is locked: SB shoves."
        in client.get("/pushfold/solver/", {**asked, "lock1": "AA"}).text
    )
    assert "what is locked" not in client.get("/pushfold/solver/", asked).text


def test_fading_takes_out_the_hands_that_gain_little(client, api):
    hands = api("pushfold", stack=10)["shove"]["hands"]
    study = client.get("/pushfold/", {"stack": 10, "fade": "0.1"}).context["report"].study
    faded = [hand for hand, cell in zip(hands, study.cells, strict=True) if "faded" in cell.look]
    assert faded == [hand for hand, each in hands.items() if each["frequency"] and each["ev"] < 0.1]
    assert 0.4 < study.unfaded_share < study.played_share


@pytest.mark.parametrize("page", ["", "sheet/", "nash/", "solver/"])
def test_past_15_big_blinds_a_page_says_that_raises_are_left_out(client, page):
    for stack, is_said in ((15, False), (16, True)):
        fields = {"players": 2, "stack": stack, "stacks": f"{stack},40"}
        assert ("leaves out raises" in client.get(f"/pushfold/{page}", fields).text) == is_said


def test_a_link_follows_a_shove_that_new_stacks_turn_into_a_call(client):
    asked = {"stacks": "10,5,10", "node": "a-a", "lock-a-a": "QQ+"}
    page = client.get("/pushfold/solver/", asked)
    assert page.context["asked"].shown.path == "a-c"
    assert [lock.name for lock in page.context["asked"].game.locks] == ["a-c"]
