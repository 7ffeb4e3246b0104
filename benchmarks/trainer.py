import random
from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial

from django.test import Client

from benchmarks.site import browser, open_page
from benchmarks.timing import Case
from pokermath.cards.combos import CLASS_NAMES
from pokermath.table.positions import positions

ATTEMPTS = 100_000


def cases() -> Iterator[Case]:
    client = browser()
    drill = {"drill": "players=9&stack=5-15&bb_ante=1&length=endless"}
    url = client.post("/trainer/start/", drill)["Location"]
    numbers = iter(range(1, 10**6))
    answer = partial(_answer, client, url, numbers)
    answer()
    _fill_history()
    yield Case("An answer and the next hand", answer, seconds=0.03, rounds=50)
    page = partial(open_page, client, "/trainer/progress/")
    yield Case(f"The progress page, with {ATTEMPTS:,} attempts", page, seconds=0.3)


def _answer(client: Client, url: str, numbers: Iterator[int]) -> None:
    live = {"HX-Request": "true"}
    reply = client.post(url, {"choice": "0", "number": next(numbers)}, headers=live)
    assert b"answered already" not in reply.content
    if b'value="next"' in reply.content:
        client.post(url, {"choice": "next"}, headers=live)


def _fill_history() -> None:
    from apps.trainer.models import DEPTH_BANDS, Attempt, Round  # only once Django is set up

    first, chance = Attempt.objects.values().get(), random.Random(0)
    round = Round.objects.create(player_id=first["player_id"], targets=[])
    attempts = []
    for number in range(ATTEMPTS):
        mistake = chance.choice(["tight", "loose", *[""] * 10])
        varied = {
            **{"id": None, "round_id": round.pk, "number": number, "mistake": mistake},
            "day": date(2026, 1, 1) + timedelta(days=number // 300),
            "cost": chance.random() * bool(mistake),
            "unit": chance.choice(["bb", "pool"]),
            "hand": chance.choice(CLASS_NAMES),
            "position": chance.choice(positions(9)),
            "action": chance.choice(["shove", "call"]),
            "depth_band": chance.choice(list(DEPTH_BANDS)),
        }
        attempts.append(Attempt(**{**first, **varied}))
    Attempt.objects.bulk_create(attempts)
