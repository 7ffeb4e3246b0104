"""The tables that drills deal from, and their solutions, which are the charts' own."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import msgspec
from django.utils import timezone

from apps.core.links import link
from apps.jobs.kinds import Json, Work
from apps.pushfold.forms import ante_fields
from apps.pushfold.solved import table_fields
from apps.pushfold.work import TABLE, table_inputs, table_work
from apps.trainer.models import Spot
from pokermath.amounts import amount_text
from pokermath.kernels.jit import engine_version
from pokermath.pushfold.heads_up import DEEPEST, SHALLOWEST, HeadsUp, solve_heads_up
from pokermath.pushfold.presets import is_shipped, shipped_solution
from pokermath.pushfold.solver import TableSolution, solve_push_fold
from pokermath.pushfold.strategy import Strategy
from pokermath.ranges import Range, read_range
from pokermath.table.table import Table


@dataclass(frozen=True)
class Setup:
    table: Table
    locks: Mapping[str, Range] = field(default_factory=dict)

    @classmethod
    def of(cls, inputs: Json) -> "Setup":
        locks = {name: read_range(text).range for name, text in inputs["locks"].items()}
        return cls(msgspec.convert(inputs["table"], Table), locks)

    @cached_property
    def inputs(self) -> Json:
        return table_inputs(self.table, self.locks)

    @cached_property
    def key(self) -> str:
        return hashlib.sha256(json.dumps(self.inputs, sort_keys=True).encode()).hexdigest()

    @property
    def heads_up(self) -> HeadsUp | None:
        table = self.table
        stack = table.stacks[0]
        is_plain = (table.stacks, table.small_blind, table.big_blind, table.prizes) == (
            (stack, stack),
            0.5,
            1,
            (),
        )
        if is_plain and not self.locks and SHALLOWEST <= stack <= DEEPEST:
            return HeadsUp(stack, table.ante, table.bb_ante)
        return None

    @property
    def work(self) -> Work[TableSolution] | None:
        """What must be solved before a drill can start, if anything."""
        is_at_hand = self.heads_up or (is_shipped(self.table) and not self.locks)
        return None if is_at_hand else table_work(self.table, self.locks)

    def chart_link(self, decision: str) -> str:
        table = self.table
        antes = ante_fields(table.ante, table.bb_ante)
        if game := self.heads_up:
            return link("pushfold", stack=amount_text(game.stack), **antes)
        return link("solver", **table_fields(table, self.locks), decision=decision)


@dataclass(frozen=True)
class SolvedSpot:
    setup: Setup
    strategies: Mapping[str, Strategy]
    reached: Mapping[str, float]


def is_stored(setup: Setup) -> bool:
    return Spot.objects.filter(key=setup.key, engine=engine_version()).exists()


def store(setup: Setup, solution: TableSolution) -> None:
    solved = {"inputs": setup.inputs, "solution": TABLE.store(solution), "engine": engine_version()}
    Spot.objects.update_or_create(key=setup.key, defaults=solved)


def spot_ids(setups: list[Setup]) -> list[int]:
    Spot.objects.bulk_create(
        [Spot(key=each.key, inputs=each.inputs) for each in setups], ignore_conflicts=True
    )
    Spot.objects.filter(key__in=[each.key for each in setups]).update(started=timezone.now())
    found = dict(
        Spot.objects.filter(key__in=[each.key for each in setups]).values_list("key", "pk")
    )
    return [found[each.key] for each in setups]


def solved_spot(spot_id: int) -> SolvedSpot:
    return _solved(*Spot.objects.values_list("key", "engine").get(pk=spot_id))


@lru_cache(maxsize=24)
def _solved(key: str, engine: str) -> SolvedSpot:
    """`engine` is here so that a spot solved again by a new one is read again."""
    spot = Spot.objects.get(key=key)
    setup = Setup.of(spot.inputs)
    if game := setup.heads_up:
        pair = solve_heads_up(game)
        return SolvedSpot(
            setup, {"1": pair.shove, "2v1": pair.call}, {"1": 1, "2v1": pair.shove.share}
        )
    solution = TABLE.load(spot.solution) if setup.work else shipped_solution(setup.table)
    if not solution:  # it was shipped when it was drilled, and no longer is
        solution = solve_push_fold(setup.table, setup.locks)
    return SolvedSpot(setup, solution.decisions, solution.reached)
