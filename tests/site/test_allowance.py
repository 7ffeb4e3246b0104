from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.http import QueryDict
from django.test import Client
from django.utils import timezone

from apps.jobs.models import KeptResult
from apps.jobs.runner import run_job
from apps.players.models import Player
from apps.players.quotas import MEGABYTE
from apps.trainer.allowance import megabytes_kept
from apps.trainer.forms import form_for
from apps.trainer.links import drill_link
from apps.trainer.models import Attempt, Round, TableUse
from tests.site.training import miss, play, send, start

PADDING = " " * 60_000


def try_to_start(client, drill="stack=10"):
    return client.post("/trainer/start/", {"drill": drill}, follow=True).text


def bytes_kept():
    return MEGABYTE * megabytes_kept(player=Player.objects.get().pk)


def read(text):
    query = QueryDict(text, mutable=True)
    return form_for(query)(query).read()


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (f"stack=5-7,6,6{PADDING}&ante=10%25{PADDING}&prizes={PADDING}", "stack=5-7&ante=0.1"),
        (f"stack=8&position={'sb,' * 20_000}&hand=AhKh{PADDING}", "stack=8&position=SB&hand=AKs"),
        (f"stacks={'A' * 30}+9%0ABob+5&field={'100,' * 1000}5&lock2v1={PADDING}", "stacks=9,5"),
        (f"source=review{PADDING}&clock=5{PADDING}", "source=review&clock=5"),
        (f"source=leak&unit=bb&band={PADDING}&junk={'x' * 60_000}", "source=leak&unit=bb"),
    ],
    ids=["depths", "positions", "own table", "review", "leak"],
)
def test_a_round_keeps_only_what_was_used(client, typed, kept):
    miss(client)
    assert start(client, typed).link == f"/trainer/?{kept}"


@pytest.mark.parametrize(
    "drill",
    [
        "",
        "stack=7.5,12,20&bb_ante=1&action=call&mode=close&length=endless&clock=9",
        "players=6&stack=6-14&ante=0.125&prizes=65,35&folded_cards=ignore&position=co,btn",
        "stack=10&prizes=12.1250,7&decision=1&hand=A5s&length=10",
        "stacks=900,500,1400&sb=40&bb=100&ante=10&prizes=65,35&field=700,800&lock1=QQ%2B",
        "source=leak&unit=bb&band=5+to+8+bb&position=SB&action=shove&mistake=tight&hand=K2o",
    ],
)
def test_the_kept_link_is_the_same_drill(drill):
    asked = read(drill)
    assert asked
    assert read(drill_link(asked).partition("?")[2]) == asked


def test_a_finished_round_drops_its_targets(client):
    round = start(client, "players=9&stack=10")
    before = bytes_kept()
    send(client, round, "finish")
    assert (round.targets, bytes_kept() < before / 5) == ([], True)


def test_a_table_counts_once_with_its_fields_and_solution(client, dispatched):
    field = ",".join(map(str, range(1000, 1100)))
    drill = f"stacks=9,5&prizes=65,35,10&field={field}"
    try_to_start(client, drill)
    run_job(dispatched[0])
    round = start(client, drill)
    send(client, round, "finish")
    once = bytes_kept()
    assert once > len(KeptResult.objects.get().packed) + 2 * len(field) + 1400
    send(client, start(client, drill), "finish")
    assert bytes_kept() - once == pytest.approx(round.size)


def test_a_solution_counts_even_if_its_round_never_starts(client, dispatched):
    try_to_start(client, "players=3&stack=6,7")
    run_job(dispatched[0])
    assert "Solving table 2 of 2" in try_to_start(client, "players=3&stack=6,7")
    assert bytes_kept() > len(KeptResult.objects.get().packed)


def test_a_full_history_is_kept_whole_and_says_how_to_make_room(client, settings, dispatched):
    played = miss(client).number
    settings.HISTORY_MB = 0.01
    assert "has filled the 0.01 MB" in try_to_start(client, "players=7&stack=14")
    assert (Round.objects.count(), Attempt.objects.count(), dispatched) == (1, played, [])
    client.post("/trainer/history/delete/")
    assert "Hand 1 of 25" in try_to_start(client)


def test_an_endless_round_ends_when_the_history_is_full(client, settings):
    round = start(client, "stack=10&length=endless")
    Round.objects.update(answered=24)
    round.refresh_from_db()
    settings.HISTORY_MB = 0.015
    play(client, round)
    assert round.is_over
    assert "has filled the 0.015 MB" in client.get(round.get_absolute_url()).text


def test_new_cookies_and_accounts_share_their_addresss_allowance(client, settings):
    settings.HISTORY_MB = 0.018  # a little less than one open round
    for _ in range(5):
        start(Client())
    client.force_login(User.objects.create_user("river"))
    for newcomer in (Client(), client):
        assert "Players on your network have filled" in try_to_start(newcomer)
    assert Player.objects.count() == 5
    start(Client(REMOTE_ADDR="192.0.2.7"))
    settings.HISTORY_MB = 0
    start(Client())


def test_a_deleted_historys_tables_count_for_the_address_until_they_are_pruned(client):
    address = start(client).address
    client.post("/trainer/history/delete/")
    assert megabytes_kept(address=address) > 0
    TableUse.objects.update(created=timezone.now() - timedelta(days=9))
    call_command("prune")
    assert megabytes_kept(address=address) == 0


def test_signing_in_carries_the_count_over(client):
    user, phone = User.objects.create_user("river"), Client()
    client.force_login(user)
    start(client, "stack=10")
    start(phone, "stack=10,12")
    user.set_password("flop-turn-99")
    user.save()
    phone.post("/accounts/sign-in/", {"username": "river", "password": "flop-turn-99"})
    assert list(TableUse.objects.values_list("player__user", flat=True)) == [user.pk] * 2


def test_a_review_left_open_is_closed_too(client):
    miss(client)
    review = start(client, "source=review")
    Round.objects.update(answered=1, created=timezone.now() - timedelta(days=9))
    call_command("prune")
    review.refresh_from_db()
    assert review.is_over
