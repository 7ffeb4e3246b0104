"""Solving a table as work for the job system."""

from collections.abc import Iterator
from functools import partial

import msgspec

from apps.jobs.kinds import Json, Kind, Work
from apps.preflop.replies import preflop_json
from apps.preflop.words import describe_table
from pokermath.preflop.charts import presets
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solution import MODEL_VERSION, SHORT_ALL_INS_SINCE, PreflopSolution
from pokermath.preflop.solver.iteration import seconds_to_solve, solve_preflop
from pokermath.progress import Progress
from pokermath.storing import canonical
from pokermath.table.table import Table


def game_of(inputs: Json) -> PreflopGame:
    return msgspec.convert(inputs, PreflopGame, strict=False)  # stored numbers are all floats


def _run(inputs: Json) -> Iterator[Progress[PreflopSolution]]:
    return solve_preflop(game_of(inputs))


def _title(inputs: Json) -> str:
    table = msgspec.convert(inputs["table"], Table)
    return f"{'Preflop' if 'rules' in inputs else 'Push/fold'} for {describe_table(table)}"


PREFLOP = Kind(
    presets.KIND,
    MODEL_VERSION,
    PreflopSolution,
    _run,
    preflop_json,
    "preflop/estimate.html",
    presets.shipped,
    _title,
    is_browsed_widely=True,
)


def preflop_work(game: PreflopGame) -> Work[PreflopSolution]:
    return Work(
        PREFLOP,
        canonical(game),
        seconds_to_solve(game),
        partial(solve_preflop, game),
        oldest_version=lambda: SHORT_ALL_INS_SINCE if game.tree.has_short_all_in else 1,
    )
