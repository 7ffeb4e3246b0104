"""What a stored tournament paid: its facts, its form, and the grades that follow from them."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from apps.hands.importing import add_summary
from apps.hands.models import Tournament
from apps.review.models import RealDecision
from apps.trainer.models import MissedHand
from pokermath.histories.facts import Facts, printed
from tests.engine.hands import RAISE_THEN_FOLD, bust_hand, stars_hand, stars_summary
from tests.site.reviewing import THREE, costs, grade_everything, graded, upload
from tests.site.test_links import says

pytestmark = pytest.mark.usefixtures("no_jobs", "dispatched")

SEATS = ["(qualified for the target tournament)"] * 3
SATELLITE = (
    "Super Satellite\nTotal Prize Pool: $66.00 USD\nTarget Tournament #9 Buy-In: $20.00/2.00 USD"
)


def payouts_of(client, text=RAISE_THEN_FOLD):
    return upload(client, text).context["tournament"].get_absolute_url() + "payouts/"


def save(client, path, **changes):
    """As the page would, with whatever it already shows."""
    shown = client.get(path).context["form"].query.dict()
    return client.post(path, shown | changes, follow=True)


def error_at(page, name):
    return page.context["summary" if name == "text" else "form"].errors[name][0]


def newest():
    return Tournament.objects.latest("created").run()


def shown_facts(page):
    return {row.label: (row.text, row.source) for row in page.context["report"].facts}


def test_payouts_grade_it_again_in_money(client):
    path = graded(client)
    in_chips = costs()
    assert says(client.get(path), "These costs are in chips")
    client.post(f"{path}payouts/", {"prizes": "$140;60"})
    grade_everything()
    assert costs() == pytest.approx([cost * 80 / 20 for cost in in_chips], rel=0.02)
    assert says(client.get(path), "graded in money")
    assert says(client.get("/review/"), f"<b>${sum(costs()):.2f}</b>")


def test_new_payouts_keep_the_old_grades_only_until_they_are_replaced(client):
    path = payouts_of(client, THREE)
    save(client, path, prizes="$140;60")
    grade_everything()
    before, ids = costs(), set(RealDecision.objects.values_list("pk", flat=True))
    save(client, path, prizes="$220;60")
    grade_everything()
    assert costs() == pytest.approx([2 * cost for cost in before], rel=0.02)
    assert set(RealDecision.objects.filter(is_stale=False).values_list("pk", flat=True)) == ids


@pytest.mark.parametrize(("left", "is_ready"), [(15, False), (2, True)])
def test_the_last_payouts_are_offered_and_never_applied(client, left, is_ready):
    save(client, payouts_of(client, THREE), prizes="$40;30;20;10", **{"left-3": left})
    page = upload(client, stars_hand(tournament=8))
    assert (newest().facts.prizes, newest().unit) == (None, "bb")
    assert says(page, "Use last time's: 4 paid: $40, $30, $20 … $10")
    path = page.context["tournament"].get_absolute_url() + "payouts/"
    tapped = client.post(path, page.context["report"].offer["fields"], follow=True)
    assert (newest().is_in_money, says(tapped, "how many were left")) == (is_ready, not is_ready)


def test_several_tables_need_the_players_left_and_then_use_the_printed_bounties(client):
    path = graded(client, RAISE_THEN_FOLD) + "payouts/"
    fields = {"entrants": 180, "starting_stack": 500}
    assert says(client.post(path, fields), "say how many were left")
    client.post(path, {**fields, "left-50": "30"})
    grade_everything()
    decision = RealDecision.objects.mistakes().get()
    report = client.get(decision.link).context["report"]
    table = report.solved.table
    assert (len(table.field), sum(table.field + table.stacks)) == (24, pytest.approx(90_000))
    assert (table.bounties[-1], table.progressive, len(table.prizes)) == (10, 0.5, 27)
    assert report.real_hand.turns[-1].graded.cost == decision.cost


def test_the_page_says_where_each_fact_came_from(client):
    path = payouts_of(client, THREE + bust_hand())
    save(client, path, prizes="$900;500;400", **{"left-1": 40})
    upload(client, stars_summary(more="Total Prize Pool: $1,800.00 USD"))
    for _ in range(2):  # saving the form unchanged changes no credit
        facts = shown_facts(save(client, path))
        assert facts["Prizes"] == ("3 paid: $900, $500, $400", "typed")
        assert (facts["Entrants"], facts["Prize pool"]) == (
            ("180", "printed"),
            ("$1,800", "printed"),
        )
        assert facts["Players left"] == ("From 40 to 31, known in 2 of 4 hands", "estimated")
    text, source = shown_facts(save(client, path, prizes=""))["Prizes"]
    assert (text[:7], source) == ("27 paid", "estimated")


def test_a_satellites_prizes_are_equal_and_replace_a_typed_guess_once(client):
    path = payouts_of(client, THREE + bust_hand())
    save(client, path, prizes="$40;26")
    summary = stars_summary(entrants=12, place=5, more=SATELLITE, prizes=SEATS)
    facts = shown_facts(save(client, path, text=summary))
    assert (facts["Kind"], facts["Prizes"]) == (
        ("Satellite", "printed"),
        ("3 paid: 3 × $22", "printed"),
    )
    save(client, path, prizes="$33;33")
    assert shown_facts(upload(client, summary))["Prizes"] == ("2 paid: 2 × $33", "typed")


def test_the_finishing_place_follows_the_hand_in_which_the_hero_busts(client):
    page = upload(client, THREE + stars_summary())
    assert (newest().left.known, newest().unit) == ({}, "bb")
    assert says(page, "needs the number of players left")
    upload(client, bust_hand())
    assert ({at: left.value for at, left in newest().left.known.items()}, newest().unit) == (
        {"9": 31},
        "$",
    )


def test_a_summary_counts_when_pasted_with_one_hand_and_in_the_api(client):
    text = bust_hand() + stars_summary(entrants=2, place=2, prizes=["$20.00 (100%)"])
    page = client.post("/review/", {"text": text}, follow=True)
    assert shown_facts(page)["Prizes"] == ("1 paid: $20", "printed")
    (decision,) = client.post("/api/v1/review/", {"text": text}).json()["decisions"]
    assert (decision["unit"], "prizes=%2420" in decision["link"]) == ("money", True)
    assert client.post("/api/v1/histories/", {"text": text}).json()["tournaments"] == [
        {"room": "pokerstars", "number": "7", "kind": "regular", "entrants": 2}
        | {"prize_pool": None, "prizes": [20], "place": 2}
    ]


def test_a_summary_file_is_kept_though_the_rest_of_the_form_is_refused(client):
    file = SimpleUploadedFile("summary.txt", stars_summary().encode())
    page = save(client, payouts_of(client, THREE), file=file, starting_stack="lots")
    assert (page.status_code, page.context["form"]["starting_stack"].value()) == (400, "lots")
    assert says(page, "Printed: 180")


@pytest.mark.parametrize("prizes", ["50,30,20", "50%;30%;20%"])
def test_percentages_beside_bounties_need_the_pool(client, prizes):
    path = payouts_of(client)
    assert "percentages" in error_at(save(client, path, prizes=prizes), "prizes")
    save(client, path, prizes=prizes, entrants=6)
    assert (newest().facts.prizes.value, newest().unit) == ((15, 9, 6), "$")


@pytest.mark.parametrize(
    ("fields", "name", "said"),
    [
        ({"prizes": "65,35", "bounty": "$5"}, "prizes", "percentages"),
        ({"prizes": "$65;35", "bounty": "€5"}, "bounty", "payouts are in $"),
        ({"prizes": "65,35", "entrants": 6, "buy_in": "5%"}, "buy_in", "amount of money"),
        ({"prizes": "$5;4;3;2", "entrants": 3}, "prizes", "4 paid places for only 3"),
        ({"entrants": 90}, "kind", "choose the kind"),
        ({"entrants": 90, "kind": "satellite"}, "seats", "number of seats"),
        ({"entrants": 3, "kind": "spin"}, "prizes", "drawn by lot"),
        ({"left-1": 40, "left-3": 45}, "left-3", "rise from 40 to 45"),
        ({"left-1": 40, "entrants": 30, "kind": "regular"}, "left-1", "more than the 30"),
        ({"left-3": 20, "place": 50}, "left-3", "You finished 50th"),
        ({"text": stars_summary(8), "prizes": "$5"}, "text", "tournament 8, and this is"),
    ],
)
def test_facts_that_cant_be_right_are_refused_beside_their_field(client, fields, name, said):
    page = save(client, payouts_of(client, THREE), **fields)
    assert said in error_at(page, name)
    assert all(says(page, str(text)[:20]) for text in fields.values())
    assert not newest().facts.prizes


def test_the_players_left_may_rise_with_late_entry_but_never_be_fewer_than_the_table(client):
    rising = {"prizes": "$5", "left-1": 40, "left-3": 45, "entry": "open"}
    assert save(client, payouts_of(client, THREE), **rising).status_code == 200
    assert "6 players were at" in error_at(
        save(client, payouts_of(client), **{"left-50": 5}), "left-50"
    )


def test_the_page_says_whether_the_bounties_count(client):
    path = payouts_of(client)
    assert says(client.get(path[:-8]), "The bounties count as chips: a starting one is worth 1,000")
    assert says(save(client, path, prizes="$20;10"), "The bounties count with the prizes")
    assert "bounties are in $" in error_at(save(client, path, prizes="€20;10"), "prizes")
    assert says(save(client, path, prizes="", starting_stack=20), "aren't counted yet")


def test_the_form_says_that_a_printed_pool_includes_the_bounties(client):
    path = payouts_of(client, THREE)
    pool = Facts(prize_pool=printed(3200.0, "$"), pool_has_bounties=True)
    add_summary(Tournament.objects.get(), pool)
    assert says(client.get(path), "Printed: $3,200, with bounties")


def test_only_what_the_player_typed_gets_a_note(client):
    path = payouts_of(client)
    typed = save(client, path, prizes="$90;5x30", entrants=900, **{"left-50": 40})
    assert says(typed, "was read as 30 paid places")
    assert not client.get(path).context["form"].notes
    assert not list(save(client, path, **{"left-50": 35}).context["messages"])


def test_each_summary_in_a_file_of_hands_goes_to_its_own_tournament(client):
    upload(client, stars_summary(7, 45) + THREE + RAISE_THEN_FOLD + stars_summary(8))
    entrants = {each.number: each.run().facts.entrants.value for each in Tournament.objects.all()}
    assert entrants == {"7": 45, "8": 180}


@pytest.mark.parametrize("first", ["", "$100;90"])
def test_a_drill_deals_only_the_mistakes_under_todays_payouts(client, first):
    path = payouts_of(client, THREE)[:-8]
    for prizes in (first, "$140;60"):
        save(client, f"{path}payouts/", prizes=prizes)
        grade_everything()
        round = client.post(f"{path}act/", {"action": "drill"}, follow=True).context["round"]
    missed = MissedHand.objects.due()
    assert [(each.hand, each.table.inputs["table"]["prizes"]) for each in missed] == [
        ("KK", [140, 60]),
        ("AJo", [140, 60]),
    ]
    assert round.question["table"] == missed[0].table_id
