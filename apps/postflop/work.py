"""A postflop solve as work for the job system."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial

from apps.jobs.kinds import Json, Kind, Work
from pokermath.amounts import amount_text
from pokermath.cards.deck import cards_text, read_board
from pokermath.postflop.game import STREETS, Game, read_sizes, sizes_text
from pokermath.postflop.solution import Solution
from pokermath.postflop.solver import Estimate, solve
from pokermath.progress import Progress
from pokermath.ranges import read_range


def game_fields(game: Game) -> dict[str, str]:
    """For a link, and canonical."""
    bets = {
        f"{street}_bets": sizes_text(sizes)
        for street, sizes in zip(STREETS, game.bets, strict=True)
    }
    # The river's sizes serve any street that has none of its own.
    usual = bets["river_bets"]
    own = {name: text for name, text in list(bets.items())[game.first_street :] if text != usual}
    return {
        "oop": game.ranges[0].text,
        "ip": game.ranges[1].text,
        "b": cards_text(game.board),
        "pot": str(game.pot),
        "stack": str(game.stack),
        "bets": usual,
        **own,
        "raises": sizes_text(game.raises),
        "add_allin": amount_text(game.add_allin),
        "force_allin": amount_text(game.force_allin),
    }


def _run(inputs: Json) -> Iterator[Progress[Solution]]:
    flop, turn, river = (
        read_sizes(inputs.get(f"{street}_bets") or inputs["bets"])[0] for street in STREETS
    )
    game = Game(
        (read_range(inputs["oop"]).range, read_range(inputs["ip"]).range),
        read_board(inputs["b"]),
        int(inputs["pot"]),
        int(inputs["stack"]),
        (flop, turn, river),
        read_sizes(inputs["raises"], raises=True)[0],
        float(inputs["add_allin"]),
        float(inputs["force_allin"]),
    )
    return solve(game, inputs["accuracy"])


def _reply(solution: Solution) -> Json:
    return {
        "exploitability": solution.exploitability,
        "iterations": solution.iterations,
        "players": [asdict(player) for player in solution.players],
        "actions": [asdict(action) for action in solution.actions],
    }


POSTFLOP = Kind("postflop", Solution, _run, _reply, "postflop/estimate.html")


def postflop_work(game: Game, accuracy: float, cost: Estimate) -> Work[Solution]:
    inputs = {**game_fields(game), "accuracy": accuracy}
    return Work(POSTFLOP, inputs, cost.seconds, partial(solve, game, accuracy), cost.memory)
