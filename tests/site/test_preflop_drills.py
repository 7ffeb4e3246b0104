"""Drills on preflop trees that have raises."""

import pytest
from django.urls import reverse

from apps.preflop.links import chart_link
from apps.trainer.models import Attempt, Round
from apps.trainer.presenters.drills import ready_made_drills

pytestmark = pytest.mark.usefixtures("no_jobs")


@pytest.mark.parametrize(
    "tree",
    [
        {},
        {"tree": "minraise"},
        {"blind_opens": "2 2.5", "limps": "none"},
        {"tree": "shove", "line": "r2.2"},
        {"flops": "showdown", "lock-r3": "22+"},
    ],
)
def test_the_drill_is_of_the_same_game_and_its_chart_leads_back(client, follow, tree):
    page = client.get("/preflop/", {"stacks": "20,20", **tree})
    game, drill = page.context["asked"].game, follow(page, "Drill this").context["drill"]
    assert drill.decisions == {game: (page.context["asked"].shown.path,)}
    assert client.get(chart_link(game, "start", "AA")).context["asked"].game == game


@pytest.mark.parametrize(
    ("hand", "choice", "mistake"),
    [
        ("AKo", "0", "tight"),
        ("AKo", "1", "passive"),
        ("Q6s", "3", "aggressive"),
    ],
)
def test_a_mistake_against_a_raise_is_named_and_priced(client, api, hand, choice, mistake):
    query = "players=6&stack=20&bb_ante=1&tree=full&decision=r2-f-f-f-f"
    client.post(reverse("start-round"), {"drill": query})
    round = Round.objects.get()
    Round.objects.update(question={**round.question, "hand": hand})
    client.post(round.get_absolute_url(), {"number": 1, "choice": choice})
    attempt = Attempt.objects.get()
    reply = api("preflop", stacks="20x6", bb_ante=1, node="r2-f-f-f-f")
    evs = [
        each["evs"][reply["hands"].index(hand)]
        for each in reply["decisions"]["r2-f-f-f-f"]["actions"]
    ]
    assert (attempt.spot, attempt.mistake) == ("raise", mistake)
    assert attempt.cost == pytest.approx(max(evs) - evs[attempt.chosen])
    (leak,) = client.get("/trainer/progress/").context["sections"][0]["leaks"]
    assert leak.name == f"Playing too {mistake} in the BB facing a raise at 17 to 25 bb"
    assert client.get(leak.link).context["can_start"]


def test_playing_a_hand_that_should_fold_is_loose_whichever_way_it_is_played(client):
    client.post(
        reverse("start-round"), {"drill": "players=6&stack=20&bb_ante=1&tree=full&decision=start"}
    )
    round = Round.objects.get()
    Round.objects.update(question={**round.question, "hand": "72o"})
    client.post(round.get_absolute_url(), {"number": 1, "choice": "1"})
    assert (Attempt.objects.get().spot, Attempt.objects.get().mistake) == ("first", "loose")


@pytest.mark.parametrize(
    ("spot", "some", "none"),
    [
        ("first", "f", "r2"),
        ("raise", "r2-f", "a"),
        ("reshove", "r2-f-a", "a-f"),
        ("blinds", "f-c", "r2-f"),
    ],
)
def test_a_drill_keeps_to_its_spot(client, spot, some, none):
    drill = client.get(
        "/trainer/", {"players": 3, "stack": 20, "tree": "full", "spot": spot}
    ).context["drill"]
    (decisions,) = drill.decisions.values()
    assert (some in decisions, none in decisions) == (True, False)


def test_an_icm_drill_seats_each_stack_in_each_position(client):
    games = client.get(ready_made_drills()["Sit-and-go bubble"]).context["drill"].decisions
    assert sorted(game.table.stacks[-1] for game in games) == [4, 6, 9, 15]
