"""Solving a table as work for the job system."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import msgspec

from apps.jobs.answers import Answer, page_answer
from apps.jobs.kinds import Json, Kind, Work
from apps.preflop.replies import preflop_json
from apps.preflop.words import describe_table
from apps.web.visits import Visit
from pokermath.preflop.charts import presets
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solution import MODEL_VERSION, SHORT_ALL_INS_SINCE, PreflopSolution
from pokermath.preflop.solver.iteration import (
    has_fast_path,
    seconds_to_solve,
    solve_by_fast_path,
    solve_preflop,
)
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.preflop.tree.rules import SHOVE_OR_FOLD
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
)


def preflop_work(game: PreflopGame) -> Work[PreflopSolution]:
    return Work(
        PREFLOP,
        canonical(game),
        seconds_to_solve(game),
        partial(solve_preflop, game),
        oldest_version=lambda: SHORT_ALL_INS_SINCE if game.tree.has_short_all_in else 1,
    )


def work_showing(game: PreflopGame, shown: PreflopNode | None) -> Work[PreflopSolution]:
    """Its reply has one decision, or every one if none is named."""
    return replace(preflop_work(game), reply_options={"node": shown.path if shown else "all"})


def push_fold_work(game: PreflopGame, shown: PreflopNode | None) -> Work[PreflopSolution]:
    """The push/fold reply has room only for all-ins, so any other tree gets the preflop reply."""
    return preflop_work(game) if game.rules == SHOVE_OR_FOLD else work_showing(game, shown)


def preflop_answer(
    visit: Visit, game: PreflopGame, link: str, eager: bool = False
) -> Answer[PreflopSolution]:
    """Two seats in chips are quicker to solve than to look up."""
    if has_fast_path(game):
        return Answer(0.0, solve_by_fast_path(game))
    return page_answer(visit, preflop_work(game), link, eager=eager)
