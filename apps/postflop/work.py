"""A postflop solve as work for the job system, and whether it fits this site's limits."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cache, lru_cache, partial
from math import inf

from django.conf import settings

from apps.jobs.kinds import Json, Kind, Work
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
from pokermath.postflop.solver.iteration import MODEL_VERSION, Estimate, estimate, solve
from pokermath.postflop.solver.smaller_games import Cut, cuts_of
from pokermath.postflop.tree.nodes import TooLargeError
from pokermath.progress import Progress, finish
from pokermath.storing import key_of, pack

_MOST_SECONDS_AGAIN, _FINEST_AGAIN = 8, 0.001


def _run(inputs: Json) -> Iterator[Progress[PostflopSolution]]:
    return solve(game_from_fields(inputs), inputs["accuracy"])


def _reply(solution: PostflopSolution, node: str = "", inputs: Json | None = None) -> Json:
    """With a `node`, the players and the actions are that point's."""
    reply: Json = {"exploitability": solution.exploitability, "iterations": solution.iterations}
    if not (node and inputs):
        players, actions = map(asdict, solution.players), map(asdict, solution.actions)
        return reply | {"players": list(players), "actions": list(actions)}
    opening = Stage.opening(game_from_fields(inputs), solution)
    is_an_estimate = solution.exploitability > inputs["accuracy"] and not solution.next_street
    if is_an_estimate and node not in solution.street.evs:
        return reply
    try:
        point = opening.through(node, solving_to(inputs["accuracy"]))
    except InputError as error:  # the solution never gets there
        return reply | {"reached": 0.0, "players": [], "actions": [], "reason": str(error)}
    here = point.here
    return reply | {
        "reached": here.chance_from_start,
        "players": [asdict(figures) for player in range(2) if (figures := here.figures(player))],
        "actions": [
            {"action": action.kind, "amount": int(action.amount), "frequency": share}
            for action, share in zip(here.node.actions, here.mix(), strict=True)
        ],
    }


def _title(inputs: Json) -> str:
    return f"Postflop on {inputs['b']}, pot {inputs['pot']} with {inputs['stack']} behind"


def study_request(spot: StudySpot) -> PostflopRequest:
    return PostflopRequest(spot.game, spot.accuracy, labels=Labels(spot.names, CHIPS_PER_BLIND))


def _inputs(game: PostflopGame, accuracy: float) -> Json:
    fields = game_fields(game)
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


def postflop_work(game: PostflopGame, accuracy: float) -> Work[PostflopSolution]:
    cost = estimate(game, accuracy)
    return Work(
        POSTFLOP, _inputs(game, accuracy), cost.seconds, partial(solve, game, accuracy), cost.memory
    )


def solving_to(accuracy: float) -> Solving:
    """Return a solver for a street that wasn't kept. It runs while the visitor waits."""
    return lambda game: _solved_again(
        game, USUAL_ACCURACY if len(game.board) < 5 else max(accuracy, _FINEST_AGAIN)
    )


@lru_cache(maxsize=8)
def _solved_again(game: PostflopGame, accuracy: float) -> PostflopSolution:
    if estimate(game, accuracy).seconds > _MOST_SECONDS_AGAIN:
        raise InputError(
            "This street wasn't kept, since the solve didn't end. Run it again.", "node"
        )
    return finish(solve(game, accuracy))


def fits_limits(game: PostflopGame, accuracy: float) -> bool:
    with suppress(TooLargeError):
        return _is_allowed(estimate(game, accuracy))
    return False


def cut_that_fits(game: PostflopGame, accuracy: float, most_bytes: float = inf) -> Cut | None:
    cuts = (cut for cut in cuts_of(game) if fits_limits(cut.game, accuracy))
    return next((cut for cut in cuts if estimate(cut.game, accuracy).memory <= most_bytes), None)


def check_limits(game: PostflopGame, accuracy: float) -> None:
    """Raise an InputError that says what to cut, if the game is too large and doesn't ship solved."""
    limit = memory(settings.JOB_MEMORY_MB * 2**20)
    try:
        cost = estimate(game, accuracy)
    except TooLargeError:
        cause = (
            f"This betting tree has too many branches to solve in this site's {limit} of memory."
        )
    else:
        if _is_allowed(cost) or key_of("postflop", _inputs(game, accuracy)) in _spots_by_key():
            return
        cause = (
            f"This needs about {memory(cost.memory)} of memory and {duration(cost.seconds)}. "
            f"This site allows {limit} and {duration(settings.JOB_SECONDS)}."
        )
    if holds_of(game) and fits_limits(replace(game, holds_earlier_play=False), accuracy):
        raise InputError(f"{cause} It fits if earlier play is solved again.", "earlier")
    if cut := cut_that_fits(game, accuracy):
        raise InputError(f"{cause} It fits with {cut.description}.", "bets")
    raise InputError(f"{cause} Narrow the ranges, or start from the turn.", "bets")


def _is_allowed(cost: Estimate) -> bool:
    return bool(
        cost.memory <= settings.JOB_MEMORY_MB * 2**20 and cost.seconds <= settings.JOB_SECONDS
    )
