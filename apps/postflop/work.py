"""A postflop solve as work for the job system, and whether it fits this site's limits."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cache, lru_cache, partial
from math import inf
from operator import attrgetter
from typing import Any

from django.conf import settings

from apps.jobs.kinds import Json, Kind, Work
from apps.jobs.store import recall, recall_or_run
from apps.postflop.replies import node_reply
from apps.postflop.requests import (
    USUAL_ACCURACY,
    Labels,
    PostflopRequest,
    game_fields,
    game_from_fields,
)
from apps.web.figures import duration, memory
from pokermath.cards.deck import CARD_NAMES
from pokermath.errors import InputError
from pokermath.postflop.browse.streets import Solving, Stage
from pokermath.postflop.browse.study_spots import CHIPS_PER_BLIND, STUDY_SPOTS, StudySpot
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.solution import PostflopSolution
from pokermath.postflop.solver.earlier_play import holds_of
from pokermath.postflop.solver.iteration import (
    A_HUGE_BET,
    MODEL_VERSION,
    NOT_QUICK,
    Estimate,
    Steps,
    estimate,
    estimate_quick,
    has_a_huge_bet,
    solve,
    solve_quickly,
)
from pokermath.postflop.solver.smaller_games import Cut, cuts_of
from pokermath.postflop.tree.nodes import TooLargeError
from pokermath.postflop.tree.paths import steps_of
from pokermath.progress import Progress, as_part, finish
from pokermath.storing import key_of, pack

_FINEST_AGAIN = 0.001
# In seconds. A later street that takes longer than the first gets a job. A drill has no job to show,
# so it waits for up to the second.
_SOLVED_IN_PASSING, _LONGEST_WAIT = 2, 8
_EXACT_AT_ONCE = 5  # seconds
_SMALLER_BETS = "Use smaller sizes, or a shorter stack."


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
    return reply | _node_reply(stage, node, solving_to(inputs["accuracy"]))


def _node_reply(opening: Stage, node: str, solving: Solving) -> Json:
    try:
        return node_reply(opening.through(node, solving).here)
    except InputError as error:  # the solution never gets there
        return {"reached": 0.0, "players": [], "actions": [], "reason": str(error)}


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
    if game.first_street:
        return False
    with suppress(TooLargeError):
        return not has_a_huge_bet(game) and estimate(game, USUAL_ACCURACY).seconds > _EXACT_AT_ONCE
    return True


class UnsolvedStreetError(InputError):
    """A later street is too large to solve in a request, so its `work` needs a job."""

    def __init__(self, work: Work[PostflopSolution]) -> None:
        super().__init__("This street is too large to solve while you wait.", "node")
        self.work = work


def solving_to(accuracy: float, can_start_a_job: bool = False) -> Solving:
    """Return a solver for a street that wasn't kept. It may raise UnsolvedStreetError."""
    most_seconds = _SOLVED_IN_PASSING if can_start_a_job else _LONGEST_WAIT
    return lambda game: _solved_again(_later_request(game, accuracy), most_seconds)


def _later_request(game: PostflopGame, accuracy: float) -> PostflopRequest:
    is_a_river = len(game.board) == 5
    return PostflopRequest(game, max(accuracy, _FINEST_AGAIN) if is_a_river else USUAL_ACCURACY)


@lru_cache(maxsize=8)
def _solved_again(asked: PostflopRequest, most_seconds: float) -> PostflopSolution:
    if (seconds := cost_of(asked).seconds) > _SOLVED_IN_PASSING:
        check_limits(asked)
        if solution := recall(work := postflop_work(asked)):
            return solution
        if seconds > most_seconds:
            raise UnsolvedStreetError(work)
    return finish(solve(asked.game, asked.accuracy))


@dataclass(frozen=True)
class LaterNode:
    reply: Json


def _solve_to_the_node(inputs: Json) -> Iterator[Progress[LaterNode]]:
    """Solve a quick flop, and then each street on the way to the node."""
    asked = PostflopRequest(game_from_fields(inputs), inputs["accuracy"], is_quick=True)
    flop = yield from as_part(recall_or_run(postflop_work(asked)), 0, 0.5)
    opening = Stage.opening(asked.game, flop)
    solved: dict[PostflopGame, PostflopSolution] = {}
    while True:
        try:
            reply = _reply(flop) | _node_reply(opening, inputs["node"], solved.__getitem__)
        except KeyError as missing:
            check_limits(later := _later_request(missing.args[0], asked.accuracy))
            solved[later.game] = yield from as_part(recall_or_run(postflop_work(later)), 0.5, 1)
        else:
            yield Progress(1.0, LaterNode(reply))
            return


LATER_NODE = Kind(
    "postflop-node", MODEL_VERSION, LaterNode, _solve_to_the_node, attrgetter("reply"), ""
)


def node_work(asked: PostflopRequest) -> Work[Any]:
    """Return the work behind the API's reply, which describes one node."""
    work, node = postflop_work(asked), asked.shown.path
    inputs = {**game_fields(asked.game), "accuracy": asked.accuracy}
    if asked.is_quick and set(steps_of(node)) & set(CARD_NAMES):
        inputs |= {"node": node}
        run = partial(_solve_to_the_node, inputs)
        return Work(LATER_NODE, inputs, 2 * work.seconds, run, work.memory)
    return replace(work, reply_options={"node": node, "inputs": inputs})


def fits_limits(asked: PostflopRequest) -> bool:
    with suppress(TooLargeError):
        return _is_allowed(cost_of(asked)) and not (asked.is_quick and has_a_huge_bet(asked.game))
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
        if has_a_huge_bet(game) and asked.is_quick:
            raise InputError(f"{NOT_QUICK} {_SMALLER_BETS}", "method")
        if _is_allowed(cost) or postflop_work(asked).key in _spots_by_key():
            return
        cause = (
            f"This needs about {memory(cost.memory)} of memory and {duration(cost.seconds)}. "
            f"This site allows {limit} and {duration(settings.JOB_SECONDS)}."
        )
        if has_a_huge_bet(game) and cost.seconds > settings.JOB_SECONDS:
            raise InputError(f"{cause} {A_HUGE_BET} makes it slow. {_SMALLER_BETS}", "bets")
    if holds_of(game) and fits_limits(replace(asked, game=replace(game, holds_earlier_play=False))):
        raise InputError(f"{cause} It fits if earlier play is solved again.", "earlier")
    if cut := cut_that_fits(asked):
        raise InputError(f"{cause} It fits with {cut.description}.", "bets")
    raise InputError(f"{cause} Narrow the ranges, or start from the turn.", "bets")


def _is_allowed(cost: Estimate) -> bool:
    return bool(
        cost.memory <= settings.JOB_MEMORY_MB * 2**20 and cost.seconds <= settings.JOB_SECONDS
    )
