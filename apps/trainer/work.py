"""The tables that drills deal from, and their solutions, which are the solvers' own.

Nothing here runs a long solve. A table with no solution at hand raises `UnsolvedError`, and the
view then has a job solve it.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django.utils import timezone

from apps.jobs.kinds import Work
from apps.jobs.store import lasting_result, lasting_version
from apps.postflop.requests import PostflopRequest, request_from_fields, stored_fields
from apps.postflop.work import POSTFLOP, postflop_work, solving_to
from apps.preflop.work import PREFLOP, game_of, preflop_work
from apps.trainer.models import DrillTable
from pokermath.postflop.browse.streets import Point, Stage
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.solver.iteration import has_fast_path, solve_by_fast_path
from pokermath.storing import key_of

Drilled = PreflopGame | PostflopRequest


class UnsolvedError(Exception):
    def __init__(self, work: Work[Any]) -> None:
        self.work = work


def work_for(game: Drilled) -> Work[Any]:
    if isinstance(game, PreflopGame):
        return preflop_work(game)
    return postflop_work(game)


def needs_solving(game: Drilled, work: Work[Any] | None = None) -> bool:
    """Say whether this release's solution is missing. `work` saves making the game's again."""
    if isinstance(game, PreflopGame) and has_fast_path(game):
        return False
    work = work or work_for(game)
    return lasting_version(work) < work.kind.version


def _row_for(game: Drilled) -> DrillTable:
    work = work_for(game)
    if isinstance(game, PreflopGame):
        return DrillTable(key=work.key, inputs=work.inputs, solution_key=work.key)
    fields = stored_fields(game)
    return DrillTable(key=key_of("drill", fields), inputs=fields, solution_key=work.key)


def table_ids(games: Iterable[Drilled]) -> list[int]:
    """Return the IDs of these games' rows, which are made if need be and marked as just used."""
    tables = list(map(_row_for, games))
    DrillTable.objects.bulk_create(tables, ignore_conflicts=True)
    rows = DrillTable.objects.filter(key__in=[table.key for table in tables])
    rows.update(started=timezone.now())
    found = dict(rows.values_list("key", "pk"))
    return [found[table.key] for table in tables]


def is_postflop(table_id: int) -> bool:
    return isinstance(_game_and_work(_table_key(table_id))[0], PostflopRequest)


def game_at(table_id: int) -> PreflopGame:
    game = _game_and_work(_table_key(table_id))[0]
    assert isinstance(game, PreflopGame)
    return game


def request_at(table_id: int) -> PostflopRequest:
    asked = _game_and_work(_table_key(table_id))[0]
    assert isinstance(asked, PostflopRequest)
    return asked


def solution_at(table_id: int) -> PreflopSolution:
    if has_fast_path(game := game_at(table_id)):
        return _solved_at_once(game)
    return _unpacked(_table_key(table_id), _version_at(table_id))


def point_at(table_id: int, path: str) -> Point:
    opening = _opening(_table_key(table_id), _version_at(table_id))
    return opening.through(path, solving_to(request_at(table_id).accuracy))


def _version_at(table_id: int) -> int:
    """Return the latest model version that was kept. It serves until the table is solved again."""
    work = _game_and_work(_table_key(table_id))[1]
    if not (version := lasting_version(work)):
        raise UnsolvedError(work)
    return version


def is_outdated(table_id: int) -> bool:
    return needs_solving(*_game_and_work(_table_key(table_id)))


def forget_table_ids(**_: object) -> None:
    """This runs as each request starts, since restoring a backup can give an ID to another table."""
    _table_key.cache_clear()


@lru_cache(maxsize=64)
def _table_key(table_id: int) -> str:
    return DrillTable.objects.values_list("key", flat=True).get(pk=table_id)


@lru_cache(maxsize=64)
def _game_and_work(table_key: str) -> tuple[Drilled, Work[Any]]:
    inputs = DrillTable.objects.get(key=table_key).inputs
    game = request_from_fields(inputs) if "oop" in inputs else game_of(inputs)
    return game, work_for(game)


@lru_cache(maxsize=64)
def _solved_at_once(game: PreflopGame) -> PreflopSolution:
    return solve_by_fast_path(game)


@lru_cache(maxsize=24)
def _unpacked(table_key: str, version: int) -> PreflopSolution:
    return lasting_result(PREFLOP, _game_and_work(table_key)[1].key, version)


@lru_cache(maxsize=3)  # a flop's can be tens of megabytes
def _opening(table_key: str, version: int) -> Stage:
    asked, work = _game_and_work(table_key)
    assert isinstance(asked, PostflopRequest)
    return Stage.opening(asked.game, lasting_result(POSTFLOP, work.key, version))
