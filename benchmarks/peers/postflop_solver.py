"""Timing b-inary/postflop-solver, through a program that wraps it and that you supply.

That solver is an AGPL library with no command of its own, so this project neither holds nor builds
it. The program reads one game from each line of its input, as the JSON that `_request` writes. It
solves the game without merging any sizes, and writes one line with the JSON of a `Reply`.
"""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from subprocess import PIPE, Popen

import msgspec

from benchmarks.timing import Timed
from pokermath.cards.combos import COMBO_NAMES
from pokermath.cards.deck import cards_text
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.tree.nodes import size_of_tree

NAME = "postflop-solver"

Solve = Callable[[PostflopGame], Timed]


class Reply(msgspec.Struct):
    seconds: float  # to build the tree, allocate its memory, solve it and find the EV
    ev: float  # the first player's, in chips
    exploitability: float  # as a fraction of the pot
    choices: int  # the number of actions at all the decisions of the betting tree


@contextmanager
def running(program: str | None, accuracy: float, threads: int = 1) -> Iterator[Solve | None]:
    """Start the program and give a function that solves with it, or say why it is skipped."""
    if not program or not shutil.which(program):
        why = f"{program} isn't a program" if program else "no --postflop-solver was given"
        print(f"| {NAME} is skipped, because {why} |  |  |  |  |")
        yield None
        return
    # One process solves every game, so that it is as warm as ours is.
    with Popen([program], stdin=PIPE, stdout=PIPE) as process:
        yield partial(_solve, process, accuracy, threads)


def timed_with_ev(seconds: float, ev: float) -> Timed:
    """Show the first player's EV beside a time, so that a reader can see that two solvers agree."""
    return Timed(seconds, f"EV {ev:.2f}")


def _solve(process: Popen[bytes], accuracy: float, threads: int, game: PostflopGame) -> Timed:
    assert process.stdin
    assert process.stdout
    process.stdin.write(_request(game, accuracy, threads) + b"\n")
    process.stdin.flush()
    try:
        reply = msgspec.json.decode(process.stdout.readline(), type=Reply)
    except msgspec.DecodeError as error:
        raise SystemExit(f"{NAME} gave no answer that can be read: {error}") from None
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
