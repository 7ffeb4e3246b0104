import html
import re
from collections import Counter
from datetime import timedelta

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone
from scipy.stats import chisquare

from apps.jobs.runner import run_job
from apps.trainer import rounds
from apps.trainer.models import Attempt, Review, Round
from pokermath.cards.combos import CLASS_NAMES, CLASS_SIZES
from tests.site.training import ev_of, miss, play, send, start


def test_a_crawler_makes_no_rows(client):
    for path in (
        "/trainer/",
        "/trainer/?players=7&stack=11",
        "/trainer/?source=review",
        "/trainer/progress/",
    ):
        assert client.get(path).status_code == 200
    assert client.get("/trainer/start/").status_code == 405
    assert Client(enforce_csrf_checks=True).post("/trainer/start/").status_code == 403
    models = [
        model
        for app in ("trainer", "jobs", "sessions")
        for model in apps.get_app_config(app).get_models()
    ]
    assert not any(model.objects.exists() for model in models)


def test_hands_come_by_their_combos(client):
    round = start(client, "stack=10&action=shove")
    dealt = Counter(rounds.deal(round).hand for _ in range(6630))
    assert chisquare([dealt[hand] for hand in CLASS_NAMES], CLASS_SIZES * 5).pvalue > 0.001


@pytest.mark.parametrize(
    ("drill", "tool", "fields"),
    [
        ("stack=7.5&ante=0.125", "pushfold", {"stack": 7.5, "ante": 0.125}),
        (
            "players=6&stack=10&bb_ante=1",
            "pushfold/charts",
            {"players": 6, "stack": 10, "bb_ante": 1},
        ),
        ("stacks=9,5,14&prizes=65,35", "pushfold/solver", {"stacks": "9,5,14", "prizes": "65,35"}),
    ],
)
def test_grades_match_the_charts(client, api, drill, tool, fields):
    chart, round = api(tool, **fields), start(client, drill)
    while not round.is_over:
        attempt = play(client, round, rightly=round.answered % 2)
        strategy = (
            chart["decisions"][attempt.decision] if "decisions" in chart else chart[attempt.action]
        )
        hand = strategy["hands"][attempt.hand]
        assert attempt.play_ev - attempt.fold_ev == pytest.approx(hand["ev"])
        least = 1 / 28 if "prizes" in fields else 0.01
        is_free = 0.2 <= hand["frequency"] <= 0.8 or abs(hand["ev"]) < least
        is_right = is_free or attempt.played == (hand["ev"] > 0)
        assert attempt.cost == pytest.approx(0 if is_right else abs(hand["ev"]))
    assert "Costliest mistakes" in client.get(round.get_absolute_url()).text
    assert Attempt.objects.count() == 25


def test_the_page_is_the_same_whatever_the_answer(client):
    round, pages = start(client, "stack=10&action=shove"), set()
    for hand, cards in (("AA", "AsAh"), ("32o", "3s2h")):
        Round.objects.update(question={**round.question, "hand": hand, "cards": cards})
        page = client.get(round.get_absolute_url()).text
        pages.add(
            re.sub(r'<span class="cards">.*|name="csrfmiddlewaretoken" value="\w+"', "", page)
        )
    assert len(pages) == 1


def test_an_answer_counts_once(client):
    round = start(client)
    stale = Round.objects.get()
    play(client, round)
    assert "answered already" in send(client, round, "fold", number=1).text
    assert not rounds.answer(
        stale, 1, "fold"
    )  # a second tab, which read the round before the first wrote
    assert Attempt.objects.count() == round.answered == 1


def test_next_never_deals_again_over_a_hand(client):
    round = start(client)
    question = round.question
    send(client, round, "next")
    assert round.question == question


def test_a_stranger_can_neither_read_nor_answer(client):
    round, stranger = start(client), Client()
    start(stranger)
    assert stranger.get(round.get_absolute_url()).status_code == 404
    assert send(stranger, round, "fold").status_code == 404
    assert not Attempt.objects.exists()


def test_a_late_answer_is_a_fold(client):
    round = start(client, "stack=10&clock=5")
    Round.objects.update(question={**round.question, "dealt": round.question["dealt"] - 60})
    assert "Out of time" in send(client, round, "play").text
    assert Attempt.objects.values_list("played", "timed_out").get() == (False, True)


def test_a_drill_is_solved_before_its_first_hand(client, dispatched):
    drill = {"drill": "players=7&stack=14&position=btn,+sb&action=call"}
    assert "Solving table 1 of 1" in client.post("/trainer/start/", drill).text
    assert not Round.objects.exists()
    run_job(dispatched[0])
    attempt = play(client, start(client, drill["drill"]))
    assert (attempt.position in ("BTN", "SB"), attempt.action) == (True, "call")


def test_every_drill_this_link_starts_at_once(client, dispatched):
    pages = [
        "/pushfold/",
        "/pushfold/nash/",
        "/pushfold/9bb/",
        "/pushfold/charts/",
        "/pushfold/solver/",
        "/trainer/",
    ]
    for page in pages:
        links = re.findall(r'href="/trainer/\?([^"]+)"', client.get(page).text)
        assert links, page
        assert all(ev_of(start(client, html.unescape(link)).question) is not None for link in links)
    assert not dispatched


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("stack=0-5", "1 to 100"),
        ("stack=deep", "“deep”"),
        ("players=6&stack=1,2,3,4,5,6,7,8,9", "at most 8"),
        ("position=UTG", "SB and BB"),
        ("position=BB&action=shove", "no such decision"),
        ("length=7", "“7”"),
    ],
)
def test_a_drill_that_makes_no_sense_is_refused(client, query, said):
    reply = client.get(f"/trainer/?{query}")
    assert (reply.status_code, said in reply.text) == (400, True)


@pytest.mark.parametrize(
    ("text", "depths"),
    [("5-7,15", [5, 6, 7, 15]), ("7,5 bb", [7.5]), ("8 to 9bb; 12.5", [8, 9, 12.5])],
)
def test_depths_as_people_write_them(client, text, depths):
    form = client.get("/trainer/", {"stack": text}).context["form"]
    assert [setup.table.stacks[0] for setup in form.setups] == depths


def test_a_miss_comes_back_at_growing_intervals_until_it_is_mastered(client):
    missed, waits = miss(client), []
    while Review.objects.exists():
        round = start(client, "source=review")
        assert (play(client, round).hand, round.is_over) == (missed.hand, True)
        waits += [round_to_days(review.due) for review in Review.objects.all()]
        assert start(client, "source=review").is_over
        Review.objects.update(due=timezone.now())
    assert waits == [1, 3, 7, 21]


def test_a_miss_in_review_starts_it_again(client):
    miss(client)
    Review.objects.update(streak=3)
    play(client, start(client, "source=review"), rightly=False)
    assert Review.objects.get().streak == 0


def round_to_days(due):
    return round((due - timezone.now()) / timedelta(days=1))
