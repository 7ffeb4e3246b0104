"""A postflop solve as work for the job system, and whether it fits this site's limits."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from functools import partial

from django.conf import settings

from apps.core.figures import duration, memory
from apps.jobs.kinds import Json, Kind, Work
from apps.postflop.requests import PostflopRequest, game_fields, game_from_fields
from pokermath.errors import InputError
from pokermath.postflop.cuts import Cut, cuts_of
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.solution import PostflopSolution
from pokermath.postflop.solver import Estimate, estimate, solve
from pokermath.postflop.tree import TooLargeError
from pokermath.progress import Progress


def _run(inputs: Json) -> Iterator[Progress[PostflopSolution]]:
    return solve(game_from_fields(inputs), inputs["accuracy"])


def _reply(solution: PostflopSolution) -> Json:
    return {
        "exploitability": solution.exploitability,
        "iterations": solution.iterations,
        "players": [asdict(player) for player in solution.players],
        "actions": [asdict(action) for action in solution.actions],
    }


def _title(inputs: Json) -> str:
    return f"Postflop on {inputs['b']}, pot {inputs['pot']} with {inputs['stack']} behind"


POSTFLOP = Kind(
    "postflop", 1, PostflopSolution, _run, _reply, "postflop/estimate.html", title=_title
)


def postflop_work(asked: PostflopRequest) -> Work[PostflopSolution]:
    inputs = {**game_fields(asked.game), "accuracy": asked.accuracy}
    run = partial(solve, asked.game, asked.accuracy)
    return Work(POSTFLOP, inputs, asked.estimate.seconds, run, asked.estimate.memory)


def fits_limits(game: PostflopGame, accuracy: float) -> bool:
    with suppress(TooLargeError):
        return _is_allowed(estimate(game, accuracy))
    return False


def cut_that_fits(game: PostflopGame, accuracy: float) -> Cut | None:
    return next((cut for cut in cuts_of(game) if fits_limits(cut.game, accuracy)), None)


def estimate_within_limits(game: PostflopGame, accuracy: float) -> Estimate:
    """Or raise InputError, which says what to cut."""
    limit = memory(settings.JOB_MEMORY_MB * 2**20)
    try:
        cost = estimate(game, accuracy)
    except TooLargeError:
        cause = (
            f"This betting tree has too many branches to solve in this site's {limit} of memory."
        )
    else:
        if _is_allowed(cost):
            return cost
        cause = (
            f"This needs about {memory(cost.memory)} of memory and {duration(cost.seconds)}. "
            f"This site allows {limit} and {duration(settings.JOB_SECONDS)}."
        )
    if cut := cut_that_fits(game, accuracy):
        raise InputError(f"{cause} It fits with {cut.description}.", "bets")
    raise InputError(f"{cause} Narrow the ranges, or start from the turn.", "bets")


def _is_allowed(cost: Estimate) -> bool:
    return bool(
        cost.memory <= settings.JOB_MEMORY_MB * 2**20 and cost.seconds <= settings.JOB_SECONDS
    )
