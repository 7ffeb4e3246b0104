import csv
from datetime import date

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from apps.players.models import Player
from apps.trainer.models import Attempt, MissedHand
from tests.site.training import miss, play, start

ICM = "players=4&stack=10&prizes=50,30,20&length=endless"
ACCOUNT = {"username": "river", "password": "flop-turn-99"}


def sign_up(client):
    fields = {
        "username": "river",
        "password1": ACCOUNT["password"],
        "password2": ACCOUNT["password"],
    }
    assert client.post("/accounts/sign-up/", fields).status_code == 302


def totals(client):
    return {
        each["total"].unit: each["total"]
        for each in client.get("/trainer/progress/").context.get("sections", [])
    }


def test_the_two_units_are_kept_apart(client):
    in_chips, under_icm = miss(client), miss(client, ICM)
    assert {unit: total.cost for unit, total in totals(client).items()} == {
        "bb": in_chips.cost,
        "pool": under_icm.cost,
    }


def test_leaks_are_ranked_and_each_drills_its_own_spots(client):
    round = start(client, "stack=3-20&length=50")
    while not round.is_over:
        play(client, round, rightly=round.answered % 3)
    (section,) = client.get("/trainer/progress/").context["sections"]
    for leaks in section["groups"].values():
        costs = [leak.record.cost for leak in leaks]
        assert costs == sorted(costs, reverse=True)
        assert sum(costs) == pytest.approx(section["total"].cost)
    worst = section["leaks"][0]
    attempt = play(client, start(client, worst.link.partition("?")[2]))
    assert f" in the {attempt.position} " in worst.name
    assert worst.name.endswith(f" at {attempt.depth_band}")


def test_the_queries_dont_grow_with_the_history(client, django_assert_num_queries):
    for day in range(1, 7):
        Attempt.objects.filter(pk=miss(client, ICM if day % 2 else "stack=2-20").pk).update(
            day=date(2026, 1, day)
        )
        with django_assert_num_queries(11):
            assert client.get("/trainer/progress/").status_code == 200


def test_export_and_delete_are_ones_own(client):
    stranger = Client()
    miss(stranger)
    attempt = miss(client, ICM)
    *_, row = rows = list(
        csv.DictReader(client.get("/trainer/history.csv").getvalue().decode().splitlines())
    )
    assert (len(rows), row["cards"], float(row["cost"])) == (
        attempt.number,
        attempt.cards,
        attempt.cost,
    )
    assert client.get(row["chart"]).status_code == 200
    client.post("/trainer/history/delete/")
    assert (totals(client), list(totals(stranger)), MissedHand.objects.count()) == ({}, ["bb"], 1)


def test_an_account_takes_in_each_devices_history(client):
    phone = Client()
    miss(client)
    miss(phone, ICM)
    sign_up(client)
    phone.post("/accounts/sign-in/", ACCOUNT)
    assert list(totals(client)) == list(totals(phone)) == ["bb", "pool"]
    assert (Player.objects.count(), MissedHand.objects.count()) == (1, 2)
    phone.post("/accounts/sign-out/")
    assert totals(phone) == {}
    client.post("/accounts/delete/")
    assert not User.objects.exists()
    assert not Attempt.objects.exists()


@pytest.mark.parametrize("path", ["/accounts/sign-in/", "/admin/login/"])
def test_guessing_is_throttled_without_locking_the_owner_out(client, path):
    User.objects.create_superuser(**ACCOUNT)
    for _ in range(5):
        assert "too many" not in client.post(path, {**ACCOUNT, "password": "guess"}).text
    assert "Try again in 15 minutes" in client.post(path, ACCOUNT).text
    assert Client(REMOTE_ADDR="192.0.2.7").post(path, ACCOUNT).status_code == 302


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It reads SQLite's query plans.")
def test_each_of_its_sums_reads_one_index_in_order(client):
    miss(client)
    with CaptureQueriesContext(connection) as queries:
        client.get("/trainer/progress/")
    sums = [each["sql"] for each in queries if '"lost_late"' in each["sql"]]
    for sql, index in zip(sums, ("day", "hand", "leak"), strict=True):
        ((*_, step),) = connection.cursor().execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()
        assert f"COVERING INDEX attempts_by_{index}" in step
