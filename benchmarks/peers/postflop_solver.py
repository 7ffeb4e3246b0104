"""Timing b-inary/postflop-solver, through `postflop_solver_driver.rs`.

That solver is an AGPL library with no command of its own, and this project neither holds nor builds
it. The driver reads one game from each line of its input, as the JSON that `_request` writes. It
solves the game without merging any sizes, and writes one line with the JSON of a `Reply`.
"""

import msgspec

from benchmarks.peers.programs import Ask
from benchmarks.timing import Timed
from pokermath.cards.combos import COMBO_NAMES
from pokermath.cards.deck import cards_text
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.tree.nodes import size_of_tree

NAME = "postflop-solver"


class Reply(msgspec.Struct):
    seconds: float  # to build the tree, allocate its memory, solve it and find the EV
    ev: float  # the first player's, in chips
    exploitability: float  # as a fraction of the pot
    choices: int  # the number of actions at all the decisions of the betting tree


def timed_with_ev(seconds: float, ev: float) -> Timed:
    """Show the first player's EV beside a time, so that a reader can see that two solvers agree."""
    return Timed(seconds, f"EV {ev:.2f}")


def solve(ask: Ask, game: PostflopGame, accuracy: float, threads: int) -> Timed:
    reply = msgspec.json.decode(ask(_request(game, accuracy, threads)), type=Reply)
    if reply.choices != (choices := sum(map(sum, size_of_tree(game).choices))):
        raise SystemExit(f"{NAME} solved a tree of {reply.choices} actions, not {choices}.")
    if reply.exploitability > accuracy:
        raise SystemExit(f"{NAME} stopped early, at {reply.exploitability:.2%} of the pot.")
    return timed_with_ev(reply.seconds, reply.ev)


def _request(game: PostflopGame, accuracy: float, threads: int) -> bytes:
    """Describe a game for chips, in which both players have the same sizes and nothing is locked."""
    ranges = (zip(COMBO_NAMES, each.weights.tolist(), strict=True) for each in game.ranges)
    return msgspec.json.encode(
        {
            "ranges": [{combo: weight for combo, weight in each if weight} for each in ranges],
            "board": cards_text(game.board),
            "pot": game.pot,
            "stack": game.stack,
            # A size is a percentage of the pot, such as "33", or else "allin".
            "bets": [[size.text for size in street] for street in game.bets],
            "raises": [size.text for size in game.raises],
            "add_allin": game.add_allin,
            "force_allin": game.force_allin,
            "accuracy": accuracy,
            "threads": threads,
        }
    )
