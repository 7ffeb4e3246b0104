"""A postflop solve as work for the job system, and whether it fits this site's limits."""

from contextlib import suppress
from dataclasses import asdict, replace
from functools import cache, lru_cache, partial
from math import inf

from django.conf import settings

from apps.jobs.kinds import Json, Kind, Work
from apps.postflop.replies import node_reply
from apps.postflop.requests import (
    USUAL_ACCURACY,
    Labels,
    PostflopRequest,
    game_fields,
    game_from_fields,
)
from apps.web.figures import duration, memory
from pokermath.errors import InputError
from pokermath.postflop.browse.streets import Solving, Stage
from pokermath.postflop.browse.study_spots import CHIPS_PER_BLIND, STUDY_SPOTS, StudySpot
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.solution import PostflopSolution
from pokermath.postflop.solver.earlier_play import holds_of
from pokermath.postflop.solver.iteration import (
    MODEL_VERSION,
    Estimate,
    Steps,
    estimate,
    estimate_quick,
    solve,
    solve_quickly,
)
from pokermath.postflop.solver.smaller_games import Cut, cuts_of
from pokermath.postflop.tree.nodes import TooLargeError
from pokermath.progress import finish
from pokermath.storing import key_of, pack

_MOST_SECONDS_AGAIN, _FINEST_AGAIN = 8, 0.001
_EXACT_AT_ONCE = 5  # seconds


def _run(inputs: Json) -> Steps:
    game = game_from_fields(inputs)
    return solve_quickly(game) if "method" in inputs else solve(game, inputs["accuracy"])


def _reply(solution: PostflopSolution, node: str = "", inputs: Json | None = None) -> Json:
    """With the game's `inputs`, the reply describes its `node` hand by hand."""
    reply: Json = {
        "method": solution.method,
        "exploitability": solution.exploitability,
        "iterations": solution.iterations,
    }
    if not inputs:
        players, actions = map(asdict, solution.players), map(asdict, solution.actions)
        return reply | {"players": list(players), "actions": list(actions)}
    is_an_estimate = (solution.exploitability or 0) > inputs[
        "accuracy"
    ] and not solution.next_street
    if is_an_estimate and node not in solution.street.evs:
        return reply
    stage = Stage.opening(game_from_fields(inputs), solution)
    try:
        here = stage.through(node, solving_to(inputs["accuracy"])).here
    except InputError as error:  # the solution never gets there
        return reply | {"reached": 0.0, "players": [], "actions": [], "reason": str(error)}
    return reply | node_reply(here)


def _title(inputs: Json) -> str:
    behind = inputs.get("stack") or game_from_fields(inputs).stack
    return f"Postflop on {inputs['b']}, pot {inputs['pot']} with {behind} behind"


def study_request(spot: StudySpot) -> PostflopRequest:
    return PostflopRequest(spot.game, spot.accuracy, labels=Labels(spot.names, CHIPS_PER_BLIND))


def _inputs(game: PostflopGame, accuracy: float) -> Json:
    fields = game_fields(game.as_solved)
    if not game.holds_earlier_play:  # which is what a stored key without this field means
        fields.pop("earlier", None)
    return {**fields, "accuracy": accuracy}


@cache
def _spots_by_key() -> dict[str, StudySpot]:
    return {
        key_of("postflop", _inputs(each.game, each.accuracy)): each for each in STUDY_SPOTS.values()
    }


@lru_cache(maxsize=len(STUDY_SPOTS))
def _packed(spot: StudySpot) -> bytes:
    return pack(spot.solution)


def _shipped(key: str) -> bytes | None:
    return _packed(spot) if (spot := _spots_by_key().get(key)) else None


POSTFLOP = Kind(
    "postflop",
    MODEL_VERSION,
    PostflopSolution,
    _run,
    _reply,
    "postflop/estimate.html",
    _shipped,
    _title,
)


def cost_of(asked: PostflopRequest) -> Estimate:
    game = asked.game.as_solved
    return estimate_quick(game) if asked.is_quick else estimate(game, asked.accuracy)


def postflop_work(asked: PostflopRequest) -> Work[PostflopSolution]:
    game, cost, inputs = asked.game, cost_of(asked), _inputs(asked.game, asked.accuracy)
    if asked.is_quick:
        run, inputs = partial(solve_quickly, game), inputs | {"method": "quick"}
    else:
        run = partial(solve, game, asked.accuracy)
    return Work(POSTFLOP, inputs, cost.seconds, run, cost.memory)


def is_worth_solving_quickly(game: PostflopGame) -> bool:
    """Say whether this is a flop that the exact method would keep a player waiting for."""
    with suppress(TooLargeError):
        return not game.first_street and estimate(game, USUAL_ACCURACY).seconds > _EXACT_AT_ONCE
    return not game.first_street


def solving_to(accuracy: float) -> Solving:
    """Return a solver for a street that wasn't kept. It runs while the visitor waits."""
    return lambda game: _solved_again(
        game, USUAL_ACCURACY if len(game.board) < 5 else max(accuracy, _FINEST_AGAIN)
    )


@lru_cache(maxsize=8)
def _solved_again(game: PostflopGame, accuracy: float) -> PostflopSolution:
    if estimate(game, accuracy).seconds > _MOST_SECONDS_AGAIN:
        raise InputError(
            "This street wasn't kept, and is too large to solve while you wait. "
            "Run the exact solve to its end, or use fewer sizes.",
            "node",
        )
    return finish(solve(game, accuracy))


def fits_limits(asked: PostflopRequest) -> bool:
    with suppress(TooLargeError):
        return _is_allowed(cost_of(asked))
    return False


def cut_that_fits(asked: PostflopRequest, most_bytes: float = inf) -> Cut | None:
    for cut in cuts_of(asked.game):
        smaller = replace(asked, game=cut.game)
        if fits_limits(smaller) and cost_of(smaller).memory <= most_bytes:
            return cut
    return None


def check_limits(asked: PostflopRequest) -> None:
    """Raise an InputError that says what to cut. A Study Spot needs no solving, until it is locked."""
    limit, game = memory(settings.JOB_MEMORY_MB * 2**20), asked.game
    try:
        cost = cost_of(asked)
    except TooLargeError:
        cause = (
            f"This betting tree has too many branches to solve in this site's {limit} of memory."
        )
    else:
        if _is_allowed(cost) or postflop_work(asked).key in _spots_by_key():
            return
        cause = (
            f"This needs about {memory(cost.memory)} of memory and {duration(cost.seconds)}. "
            f"This site allows {limit} and {duration(settings.JOB_SECONDS)}."
        )
    if holds_of(game) and fits_limits(replace(asked, game=replace(game, holds_earlier_play=False))):
        raise InputError(f"{cause} It fits if earlier play is solved again.", "earlier")
    if cut := cut_that_fits(asked):
        raise InputError(f"{cause} It fits with {cut.description}.", "bets")
    raise InputError(f"{cause} Narrow the ranges, or start from the turn.", "bets")


def _is_allowed(cost: Estimate) -> bool:
    return bool(
        cost.memory <= settings.JOB_MEMORY_MB * 2**20 and cost.seconds <= settings.JOB_SECONDS
    )
