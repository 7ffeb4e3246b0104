"""A regular's year: importing it beside pokerkit's parser, and then every page of statistics.

    python -m benchmarks.year [--hands 500000] [--postgres]

The hands are made up, at six seats. Grading them would take days, so each of the hero's decisions
gets a grade drawn at random. It takes about ten minutes, and 3 GB of disk.
"""

import argparse
import os
import random
import re
import resource
import tempfile
import time
import warnings
from collections.abc import Iterator
from datetime import date, timedelta
from io import StringIO
from pathlib import Path
from statistics import median

import django
from django.core.management import call_command

from pokermath.analysis.chances import chances_in
from pokermath.histories.made_up import MadeUpHand, play
from pokermath.histories.sample import by_feel, pokerstars_lines
from tests.programs import new_postgres

_NAMES = [f"Player{seat}" for seat in range(1, 7)]
_IN_A_TOURNAMENT, _DIFFERENT = 200, 50_000  # hands. Past the second, they repeat under new numbers
_PAGES = "", "frequencies/", "pool/", "leaks/", "leaks/open/often/", "hands/", "hands/?sort=won"
_FILTERS = (
    "",
    "since=2026-02-01",
    "position=btn&least_depth=20",
    "cards=40%25",
    "room=pokerstars&stakes=$11&game=tournament",
    "pot=raised&reached=flop&suits=two-tone",
    "mistake=blunder&starred=yes",
)


def tournaments(hands: int) -> Iterator[str]:
    chance, made, count = random.Random(1), list[str](), hands // _IN_A_TOURNAMENT
    for number in range(count):
        if len(made) < _DIFFERENT // _IN_A_TOURNAMENT:
            made.append("".join(_hand(chance, each) for each in range(_IN_A_TOURNAMENT)))
        day = date(2026, 1, 1) + timedelta(days=365 * number // count)
        text = made[number % len(made)].replace("2026/01/01", f"{day:%Y/%m/%d}")
        text = re.sub(r"Hand #(\d+)", rf"Hand #{number + 1}000\1", text)
        yield text.replace("#2, Sample", f"#{number + 1}, $10+$1 USD")


def _hand(chance: random.Random, number: int) -> str:
    stacks = [chance.randrange(2000, 20_000) for _ in _NAMES]
    hand = play(MadeUpHand(_NAMES, stacks, 200, 0), by_feel, chance)
    lines = pokerstars_lines(hand, number, list(range(1, 7)), _NAMES[number % 6])
    return "\n".join(lines) + "\n\n\n\n"


def time_import(folder: Path, hands: int) -> None:
    from django.contrib.auth.models import User

    for number, text in enumerate(tournaments(hands)):
        (folder / f"{number:05}.txt").write_text(text)
    call_command("migrate", verbosity=0)
    User.objects.create(username="regular")
    started = time.perf_counter()
    call_command("import", folder, user="regular", stdout=(said := StringIO()))
    rate = hands / (time.perf_counter() - started)
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{said.getvalue().splitlines()[0]} {rate:,.0f} hands a second, in {memory} MB.")


def time_pokerkit(folder: Path) -> None:
    from pokerkit import HandHistory

    text = "".join(file.read_text() for file in sorted(folder.iterdir())[:5])
    warnings.simplefilter("ignore")  # it warns of the time zone
    started = time.perf_counter()
    read = sum(1 for _ in HandHistory.from_pokerstars(text))
    print(f"pokerkit parses {read / (time.perf_counter() - started):,.0f} a second ({read} hands).")


def draw_grades() -> None:
    from django.db import transaction

    from apps.hands.counting import insert
    from apps.hands.models import Tournament
    from apps.review.counting import count_grades
    from apps.review.models import RealDecision

    chance = random.Random(2)
    for tournament in Tournament.objects.all():
        rows, hands = [], list(tournament.hands.defer("original"))
        for stored in hands:
            for move, each in enumerate(chances_in(stored.hand)):
                if each.seat == stored.hand.hero:
                    cost, calls = (chance.random() < 0.06) * chance.random(), chance.random() / 4
                    row = RealDecision(hand_id=stored.pk, move=move, depth=0, is_a_fold=False)
                    row.best_response = chance.randrange(3) if cost else int(each.response)
                    row.cost, row.cost_in_blinds, row.calls, row.raises = cost, cost, calls, calls
                    row.range_calls = row.range_raises = calls
                    row.is_stale, row.severity = True, "blunder" * (cost > 0.8)
                    rows.append(vars(row))
        with transaction.atomic():
            insert(RealDecision, rows, tournament=tournament.pk, marks=[])
            count_grades([each.pk for each in hands])


def time_pages() -> None:
    from django.contrib.auth.models import User
    from django.test import Client

    client = Client(headers={"Host": "localhost"})
    client.force_login(User.objects.get())

    def milliseconds(link: str) -> float:
        started = time.perf_counter()
        assert client.get(link).status_code == 200
        return 1000 * (time.perf_counter() - started)

    print("Milliseconds, as the median of three, with no filter and then with each of six.")
    for page in _PAGES:
        links = (f"/stats/{page}{'&' if '?' in page else '?'}{each}" for each in _FILTERS)
        times = (median(milliseconds(link) for _ in range(3)) for link in links)
        print(f"/stats/{page:18}", *(f"{each:5.0f}" for each in times), flush=True)
    print(f"{'/review/':25} {median(milliseconds('/review/') for _ in range(3)):5.0f}")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--hands", type=int, default=500_000)
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data, tempfile.TemporaryDirectory() as folder:
        database = new_postgres() if options.postgres else ""
        os.environ.update(POKERWEB_DATA_DIR=data, DATABASE_URL=database)
        os.environ["DJANGO_SETTINGS_MODULE"] = "pokerweb.settings"
        django.setup()
        time_import(Path(folder), options.hands)
        time_pokerkit(Path(folder))
        draw_grades()
        time_pages()


if __name__ == "__main__":
    main()
