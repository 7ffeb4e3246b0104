"""Playing a round: what is dealt, which answers count, and who may see it."""

import re
from collections import Counter

import pytest
from django.apps import apps
from django.test import Client
from scipy.stats import chisquare

from apps.trainer import rounds
from apps.trainer.models import Attempt, Round
from pokermath.cards.combos import CLASS_NAMES, CLASS_SIZES
from tests.site.training import FOLD, LIVE, SHOVE, deal_hand, play, send, start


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
    assert "answered already" in send(client, round, FOLD, number=1).text
    assert not rounds.answer(
        stale, 1, FOLD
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
    assert send(stranger, round, FOLD).status_code == 404
    assert not Attempt.objects.exists()


@pytest.mark.parametrize("path", ["/trainer/", "/trainer/progress/"])
def test_an_unfinished_round_is_offered_to_its_player_alone(client, path):
    left, finished = start(client, "stack=10"), start(client, "stack=12")
    play(client, left)
    send(client, finished, "finish")
    page = client.get(path).text
    assert re.findall(r'href="([^"]+)"[^>]*>Resume', page) == [left.get_absolute_url()]
    assert "1 of 25 played" in page
    assert "Resume" not in Client().get(path).text


def test_next_after_the_end_shows_the_summary(client):
    round = start(client)
    send(client, round, "finish")
    assert "Round over" in send(client, round, "next").text


def test_an_answer_and_the_next_hand_take_few_queries(client, django_assert_num_queries):
    round = start(client, "players=9&stack=10&action=shove")
    play(client, round)
    deal_hand(round, "AA", "AsAh")
    with django_assert_num_queries(10):
        client.post(round.get_absolute_url(), {"choice": SHOVE, "number": 2}, headers=LIVE)
