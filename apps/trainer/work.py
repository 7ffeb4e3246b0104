"""The tables that drills deal from, and their solutions, which are the charts' own.

Nothing here runs the table solver. A table with no solution at hand raises `UnsolvedError`, and the
view then has a job solve it.
"""

from collections.abc import Iterable
from functools import lru_cache

from django.utils import timezone

from apps.jobs.store import lasting_result, lasting_version
from apps.pushfold.work import PREFLOP, game_of, preflop_work
from apps.trainer.models import DrillTable
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.solver import has_fast_path, solve_by_fast_path


class UnsolvedError(Exception):
    def __init__(self, game: PreflopGame) -> None:
        self.game = game


def needs_solving(game: PreflopGame) -> bool:
    """For a new round, which should have this release's answer."""
    if has_fast_path(game):
        return False
    return lasting_version(PREFLOP, preflop_work(game).key) < PREFLOP.version


def table_ids(games: Iterable[PreflopGame]) -> list[int]:
    """Their rows, made if need be, and marked as just used."""
    tables = [DrillTable(key=work.key, inputs=work.inputs) for work in map(preflop_work, games)]
    DrillTable.objects.bulk_create(tables, ignore_conflicts=True)
    rows = DrillTable.objects.filter(key__in=[table.key for table in tables])
    rows.update(started=timezone.now())
    found = dict(rows.values_list("key", "pk"))
    return [found[table.key] for table in tables]


def game_at(table_id: int) -> PreflopGame:
    return _game_and_key(_table_key(table_id))[0]


def solution_at(table_id: int) -> PreflopSolution:
    """The latest there is. An earlier model's serves until the table is solved again."""
    game, key = _game_and_key(_table_key(table_id))
    if has_fast_path(game):
        return _solved_at_once(game)
    if not (version := lasting_version(PREFLOP, key)):
        raise UnsolvedError(game)
    return _unpacked(key, version)


def is_outdated(table_id: int) -> bool:
    game, key = _game_and_key(_table_key(table_id))
    return not has_fast_path(game) and lasting_version(PREFLOP, key) < PREFLOP.version


def forget_table_ids(**_: object) -> None:
    """As each request starts, since restoring a backup can give an ID to another table."""
    _table_key.cache_clear()


@lru_cache(maxsize=64)
def _table_key(table_id: int) -> str:
    return DrillTable.objects.values_list("key", flat=True).get(pk=table_id)


@lru_cache(maxsize=64)
def _game_and_key(table_key: str) -> tuple[PreflopGame, str]:
    game = game_of(DrillTable.objects.get(key=table_key).inputs)
    return game, preflop_work(game).key


@lru_cache(maxsize=64)
def _solved_at_once(game: PreflopGame) -> PreflopSolution:
    return solve_by_fast_path(game)


@lru_cache(maxsize=24)
def _unpacked(key: str, version: int) -> PreflopSolution:
    return lasting_result(PREFLOP, key, version)
