import csv
from importlib import import_module
from urllib.parse import urlencode

import pytest
from django.apps import apps

from apps.jobs.models import KeptResult
from apps.jobs.runner import run_job
from apps.operations.pruning import prune
from apps.saved.models import Saved
from apps.trainer.models import Attempt, DrillTable, MissedHand, Round
from apps.trainer.work import point_at
from tests.site.test_postflop import RIVER, TURN
from tests.site.training import FOLD, all_in, send, start

INTO_A_SET = {**RIVER, "ip": "KK", "lock-100": "AA,33"}  # a bet that the solution would never make


@pytest.fixture
def drill(client, dispatched):
    def drill(fields, **more):
        query = urlencode({**fields, "length": "endless", **more})
        if client.post("/trainer/start/", {"drill": query}).status_code == 200:
            run_job(dispatched.pop())
        return start(client, query)

    return drill


def answer(client, round, choice):
    page = send(client, round, choice)
    if not round.question:
        send(client, round, "next")
    return page, Attempt.objects.latest("pk")


def test_a_solved_spot_links_to_its_drill(client, follow):
    page = follow(client.get("/postflop/spots/polarised-river/?node=100"), "Drill this")
    assert (page.context["drill"].path, page.context["drill"].asked.labels.names) == (
        "100",
        ("BB", "BTN"),
    )


def test_a_mistake_is_priced_in_blinds_and_pots_and_comes_back(client, drill):
    folding = drill(INTO_A_SET, player="ip", bb=10, node="100")
    cards = folding.question["cards"]
    page, attempt = answer(client, folding, FOLD)
    assert (attempt.unit, attempt.mistake, attempt.cost) == (
        "pot",
        "tight",
        pytest.approx(100, abs=0.1),
    )
    assert f"{cards} is a call; that cost 20.00 bb, or 100.0% of the pot" in page.text
    assert MissedHand.objects.get(decision="100").hand == cards
    assert start(client, "source=review").question["cards"] == MissedHand.objects.due()[0].hand


def test_a_line_that_is_never_taken_offers_the_drill_from_the_start(client, dispatched):
    query = urlencode({**RIVER, "ip": "KK", "player": "ip", "node": "100"})
    client.post("/trainer/start/", {"drill": query})
    run_job(dispatched.pop())
    page = client.post("/trainer/start/", {"drill": query}, follow=True)
    assert "The solution never takes that line" in page.text
    assert (page.context["drill"].path, page.context["drill"].seat) == ("", 1)


def test_a_hand_goes_on_to_the_river_with_the_same_cards(client, drill):
    round, streets = drill(TURN, player="oop"), set()
    for _ in range(25):
        before = dict(round.question)
        is_facing = point_at(before["table"], before["decision"]).here.node.put_in[1]
        _, attempt = answer(client, round, all_in(round) if is_facing else FOLD)
        streets.add(attempt.street)
        if round.question["decision"]:
            assert round.question["cards"] == before["cards"]
            assert round.question["decision"].startswith(before["decision"])
        else:
            assert round.question["last_ending"]
    assert streets == {"turn", "river"}


def test_it_joins_progress_leaks_and_the_export(client, drill):
    round = drill(INTO_A_SET, player="ip", node="100", names="=cmd,Bob")
    answer(client, round, FOLD)
    (section,) = client.get("/trainer/progress/").context["sections"]
    assert section["total"].title == "After the flop"
    assert section["leaks"][0].name == "Playing too tight in position facing a bet on the river"
    assert start(client, section["leaks"][0].link.partition("?")[2]).question["decision"] == "100"
    (row,) = csv.DictReader(client.get("/trainer/history.csv").getvalue().decode().splitlines())
    assert (row["position"], row["unit"], row["best"]) == ("IP", "pot", "play")
    assert client.get(row["chart"]).context["report"].point.path == "100"


def test_two_namings_share_one_kept_solution(drill, settings):
    settings.JOB_KEPT_HOURS = 0
    drill(TURN), drill(TURN, names="BB,BTN")
    prune()
    assert (DrillTable.objects.count(), KeptResult.objects.count()) == (2, 1)


@pytest.mark.parametrize(("node", "player"), [("100-c", "both"), ("100", "oop")])
def test_a_point_with_nothing_to_decide_is_refused(client, node, player):
    page = client.get("/trainer/", {**RIVER, "node": node, "player": player})
    assert "decision left" in page.context["form"].errors["player"][0]


def test_a_forced_check_is_played_for_you(client, drill):
    round = drill(RIVER, oop="QQ", ip="AA,33", oop_bets="none", add_allin=0, player="oop")
    assert round.question["decision"] == "x-100"
    assert "You check, IP shoves" in client.get(round.get_absolute_url()).text


def test_a_round_plays_its_last_hand_to_the_end(client, drill):
    """IP can't bet, so a check on the turn always leads to a decision on the river."""
    round = drill({**TURN, "ip_bets": "none", "add_allin": 0}, player="oop")
    Round.objects.update(length=1)
    answer(client, round, FOLD)
    assert not round.is_over
    assert "Decision 2 of 2" in client.get(round.get_absolute_url()).text
    answer(client, round, FOLD)
    assert (round.is_over, round.answered) == (True, 2)
    first, again = (client.get(round.get_absolute_url()) for _ in range(2))
    assert "Last hand: IP showed" in first.text
    assert first.context["ending"] == again.context["ending"]


def test_the_summary_names_the_player_and_links_to_the_combo_that_was_graded(client, drill):
    round = drill(INTO_A_SET, player="ip", node="100", names="BB,BTN")
    Round.objects.update(length=1)
    _, attempt = answer(client, round, FOLD)
    page = client.get(round.get_absolute_url())
    assert "BTN on the river, facing a bet" in page.text
    assert "IP on the" not in page.text
    graded = page.context["last"]
    study = client.get(graded["chart_link"]).context["report"].study
    assert study.hand_name == attempt.cards
    assert [row[1:] for row in study.rows] == [row[1:] for row in graded["study"].rows]


def test_a_street_that_was_stored_as_a_depth_moves_out_with_its_links(client, drill):
    round = drill(INTO_A_SET, player="ip", node="100")
    answer(client, round, FOLD)
    Attempt.objects.update(street="", depth_band="river")
    Round.objects.update(link="/trainer/?source=leak&unit=pot&band=river")
    deep = "/trainer/?source=leak&band=over+17+bb"
    Saved.objects.create(player=round.player, kind="spot", text=deep)
    assert "isn&#x27;t one of" in client.get(deep).text
    migration = import_module("apps.trainer.migrations.0015_streets_and_leak_links")
    migration.move_streets(apps, None)
    migration.renew_links(apps, None)
    page = client.get(Round.objects.get().link).context
    assert (page["title"], page["can_start"]) == ("Your mistakes on the river", True)
    assert client.get(Saved.objects.get().text).context["title"] == "Your mistakes at 17 to 25 bb"
    (section,) = client.get("/trainer/progress/").context["sections"]
    assert list(section["groups"]) == ["Street", "Position", "Spot", "Mistake"]
