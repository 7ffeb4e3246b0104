"""Solving a table as work for the job system."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from functools import partial

import msgspec
import numpy as np

from apps.jobs.kinds import Json, Kind, Work
from apps.pushfold.strategies import strategy_json
from pokermath.progress import Progress
from pokermath.pushfold.presets import is_shipped, shipped_solution
from pokermath.pushfold.solver import TableSolution, seconds_to_solve, solve_table
from pokermath.pushfold.tree import Tree
from pokermath.ranges import Range, read_range
from pokermath.table.table import Table, positions


def _run(inputs: Json) -> Iterator[Progress[TableSolution]]:
    locks = {name: read_range(text).range for name, text in inputs["locks"].items()}
    return solve_table(msgspec.convert(inputs["table"], Table), locks)


def _reply(solution: TableSolution) -> Json:
    seats = zip(positions(len(solution.values)), solution.before, solution.values, strict=True)
    return {
        "exploitability": solution.exploitability,
        "converged": solution.is_converged,
        "iterations": solution.iterations,
        "seats": [
            {"position": position, "value": value, "before": before}
            for position, before, value in seats
        ],
        "decisions": {
            name: {**strategy_json(strategy), "reached": solution.reached[name]}
            for name, strategy in solution.decisions.items()
        },
    }


TABLE = Kind("table", TableSolution, _run, _reply, "pushfold/estimate.html")


def table_inputs(table: Table, locks: Mapping[str, Range]) -> Json:
    """Canonical: 10 and 10.0 are one stack."""
    numbers = {name: np.array(value, float).tolist() for name, value in asdict(table).items()}
    return {"table": numbers, "locks": {name: held.text for name, held in locks.items()}}


def table_work(table: Table, locks: Mapping[str, Range] | None = None) -> Work[TableSolution]:
    inputs = table_inputs(table, locks or {})
    if is_shipped(table) and not locks:
        return Work(TABLE, inputs, 0.0, lambda: iter([Progress(1.0, shipped_solution(table))]))
    return Work(TABLE, inputs, seconds_to_solve(Tree(table)), partial(solve_table, table, locks))
