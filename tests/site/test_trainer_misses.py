"""Hands that ran out of time or were answered wrongly, and how they come back."""

import csv
import time
from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.utils import timezone

from apps.trainer.models import Attempt, MissedHand
from apps.trainer.records import Record
from pokermath.cards.combos import CLASS_NAMES
from tests.site.training import FOLD, SHOVE, deal_hand, miss, play, send, start


def test_an_answer_stands_however_long_it_took_to_arrive(client, monkeypatch):
    round = start(client, "stack=10&action=shove&clock=5")
    deal_hand(round, "AA", "AsAh")
    later = time.time() + 600
    monkeypatch.setattr(time, "time", lambda: later)
    assert "1 of 1 right" in send(client, round, SHOVE).text


def test_only_a_round_with_a_clock_times_out(client):
    send(client, start(client), "timeout")
    assert not Attempt.objects.exists()


def test_a_hand_that_timed_out_is_not_right_even_if_folding_was(client):
    round = start(client, "stack=10&action=shove&clock=5")
    deal_hand(round, "32o", "3s2h")
    assert "0 of 0 right, 1 out of time" in send(client, round, "timeout").text
    assert "Round over: 0 of 0 right, 1 out of time" in send(client, round, "finish").text

    page = client.get("/trainer/progress/").text
    assert "Review 1 time-out<" in page
    assert "Accuracy" not in page
    (row,) = csv.DictReader(client.get("/trainer/history.csv").getvalue().decode().splitlines())
    exported = [row[name] for name in ("chosen_action", "timed_out", "best", "cost", "mistake")]
    assert exported == ["", "True", "fold", "0.0", ""]

    MissedHand.objects.update(streak=3)
    review = start(client, "source=review&clock=5")
    assert "ran out of time on this hand" in client.get(review.get_absolute_url()).text
    send(client, review, "timeout")
    assert MissedHand.objects.get().streak == 0


def answer_each(client, *answers):
    round = start(client, "stack=10&action=shove&clock=5")
    for hand, choice in answers:
        deal_hand(round, hand, hand[0] + "s" + hand[1] + "h")
        send(client, round, choice)
        send(client, round, "next")
    return round


def test_time_outs_are_shown_apart_from_wrong_answers(client):
    round = answer_each(client, ("AA", "timeout"), ("32o", SHOVE), ("KK", SHOVE))
    late, wrong, _ = Attempt.objects.order_by("pk")
    summary = send(client, round, "finish")
    assert [each["attempt"] for each in summary.context["mistakes"][0][1]] == [wrong]

    page = client.get("/trainer/progress/")
    (section,) = page.context["sections"]
    assert section["total"] == Record("bb", 2, 1, wrong.cost, 1, late.cost)
    assert section["plots"][0].series[0].points == [(2, 0.5)]
    assert [leak.name for leak in section["groups"]["Mistake"]] == ["Too loose"]
    assert [leak.record.cost for leak in section["leaks"]] == [wrong.cost]
    aces, trash = (section["cells"][CLASS_NAMES.index(hand)] for hand in ("AA", "32o"))
    assert (aces.detail, aces.figure, aces.look) == ("AA: 1 out of time", "", "gap")
    assert (trash.figure, trash.look, section["worst_hand"]) == ("1", "h0", "32o")
    for shown in (summary, page, client.get("/trainer/")):
        assert "Review 1 missed hand and 1 time-out<" in shown.text
    assert "no mistakes of this kind" in client.get("/trainer/?source=leak&mistake=tight").text


def test_a_hand_that_was_ever_answered_wrongly_is_reviewed_as_a_mistake(client):
    answer_each(
        client,
        ("AA", "timeout"),
        ("AA", FOLD),
        ("KK", FOLD),
        ("KK", "timeout"),
        ("QQ", "timeout"),
    )
    expected = {"AA": False, "KK": False, "QQ": True}
    assert dict(MissedHand.objects.values_list("hand", "timed_out")) == expected

    MissedHand.objects.update(timed_out=False)  # as an earlier release left them
    then = SimpleNamespace(
        get_model=lambda app, name: apps.get_model(app, name.replace("Review", "MissedHand"))
    )
    import_module("apps.trainer.migrations.0010_review_timed_out").mark_time_outs(then, None)
    assert dict(MissedHand.objects.values_list("hand", "timed_out")) == expected


def round_to_days(due):
    return round((due - timezone.now()) / timedelta(days=1))


def test_a_miss_comes_back_at_growing_intervals_until_it_is_mastered(client):
    missed, waits = miss(client), []
    while MissedHand.objects.exists():
        round = start(client, "source=review")
        assert (play(client, round).hand, round.is_over) == (missed.hand, True)
        waits += [round_to_days(missed.due) for missed in MissedHand.objects.all()]
        again = client.post("/trainer/start/", {"drill": "source=review"}, follow=True)
        assert "No round was started" in again.text
        MissedHand.objects.update(due=timezone.now())
    assert waits == [1, 3, 7, 21]


def test_a_miss_in_review_starts_it_again(client):
    miss(client)
    MissedHand.objects.update(streak=3)
    play(client, start(client, "source=review"), rightly=False)
    assert MissedHand.objects.get().streak == 0
