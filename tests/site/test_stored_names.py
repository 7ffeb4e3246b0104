"""What was stored under a name by seats is found by its path after the upgrade."""

import zlib
from importlib import import_module

import msgspec
import pytest
from django.apps import apps
from hypothesis import given

from apps.jobs.models import Job, KeptResult
from apps.jobs.store import lasting_result
from apps.players.models import Player
from apps.preflop.work import PREFLOP, game_of, preflop_work
from apps.saved.models import Saved, SavedSolve
from apps.trainer.models import DrillTable, MissedHand, Round
from pokermath import Table
from pokermath.preflop.seat_names import by_seat_name
from pokermath.storing import key_of, pack
from tests.engine.preflop import solve, tables

migration = import_module("apps.trainer.migrations.0013_decisions_by_path")


@given(tables(most_seats=5))
def test_the_migration_gives_each_name_the_path_that_the_tree_does(table):
    for name, node in by_seat_name(table).items():
        assert "-".join(migration.steps_through(name, vars(table))) == node.path_of(-1)


@pytest.mark.django_db
def test_a_locked_solution_is_found_by_its_new_key():
    table = Table((9, 5, 14), prizes=(50, 30, 20))
    solution = solve(table, {"f-a": "22+", "a-f-c": "QQ+"}, counts_folded_cards=False)
    work = preflop_work(solution.game)
    call, shove = work.inputs["locks"]
    locks = [shove | {"name": "2"}, call | {"name": "3v1"}]
    inputs = work.inputs | {"locks": locks}
    key, old = key_of("preflop", inputs), msgspec.msgpack.decode(zlib.decompress(pack(solution)))
    old["game"]["locks"] = locks
    del old["game"]["table"]["rake"], old["game"]["table"]["rake_cap"]  # they came later
    packed = zlib.compress(msgspec.msgpack.encode(old))
    KeptResult.objects.create(key=key, version=PREFLOP.version, packed=packed)
    Job.objects.create(kind="preflop", inputs=inputs, key=key, result=packed)
    DrillTable.objects.create(key=key, solution_key=key, inputs=inputs)
    saved = Saved.objects.create(player=Player.objects.create(visitor="v"))
    SavedSolve.objects.create(saved=saved, kind="preflop", key=key, version=PREFLOP.version)

    migration.rename_locks(apps, None)

    drilled, job = DrillTable.objects.get(), Job.objects.get()
    assert {drilled.key, drilled.solution_key, job.key, SavedSolve.objects.get().key} == {work.key}
    kept = lasting_result(PREFLOP, work.key, PREFLOP.version)
    assert kept.game == job.best.game == game_of(drilled.inputs) == solution.game
    assert (kept.evs == solution.evs).all()


@pytest.mark.django_db
def test_only_the_decisions_before_the_flop_are_renamed():
    player = Player.objects.create(visitor="v")
    before = DrillTable.objects.create(key="1", inputs={"table": {"stacks": [9, 5, 14]}}).pk
    after = DrillTable.objects.create(key="2", inputs={"oop": "AA"}).pk
    targets = [[before, "3v1v2", 1], [before, "1", 1], [after, "50", 1]]
    for table, name, _ in targets:
        MissedHand.objects.create(player=player, table_id=table, decision=name, hand="AA")
    question = {"table": before, "decision": "3v2"}
    Round.objects.create(player=player, targets=targets, question=question)

    migration.rename_decisions(apps, None)

    round, missed = Round.objects.get(), MissedHand.objects.order_by("pk")
    assert [name for _, name, _ in round.targets] == ["a-c", "start", "50"]
    assert [each.decision for each in missed] == ["a-c", "start", "50"]
    assert round.question["decision"] == "f-a"
