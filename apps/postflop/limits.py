"""Whether a game fits this site's limits, and what to cut if it doesn't."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from django.conf import settings

from apps.core.figures import duration, memory
from pokermath.errors import InputError
from pokermath.postflop.game import Game, Size
from pokermath.postflop.solver import Estimate, estimate
from pokermath.postflop.tree import TooLargeError

_ALL_IN = (Size("allin"),)


def fitting_estimate(game: Game, accuracy: float) -> Estimate | None:
    with suppress(TooLargeError):
        found = estimate(game, accuracy)
        if found.memory <= settings.JOB_MEMORY_MB * 2**20 and found.seconds <= settings.JOB_SECONDS:
            return found
    return None


def smaller_games(game: Game) -> Iterator[tuple[str, Game]]:
    """Each cuts a little more than the last."""
    flop, turn, river = (sizes[len(sizes) // 2 :][:1] for sizes in game.bets)
    first = [flop, turn, river]
    first[game.first_street] = game.bets[game.first_street][:2]
    game = replace(game, bets=(first[0], first[1], first[2]), raises=game.raises[:1])
    yield "at most two bet sizes on this street, one on later streets, and one raise size", game
    game = replace(game, raises=_ALL_IN[: len(game.raises)])
    yield "at most two bet sizes on this street, one on later streets, and raises only all-in", game
    game = replace(game, bets=(flop, turn, river))
    yield "one bet size a street, and raises only all-in", game
    yield "one bet size a street, and no raises", replace(game, raises=(), add_allin=0)


def smaller_game_that_fits(game: Game, accuracy: float) -> tuple[str, Game] | None:
    return next((each for each in smaller_games(game) if fitting_estimate(each[1], accuracy)), None)


def refusal(game: Game, accuracy: float) -> InputError:
    limit = memory(settings.JOB_MEMORY_MB * 2**20)
    try:
        found = estimate(game, accuracy)
    except TooLargeError:
        cause = (
            f"This betting tree has too many branches to solve in this site's {limit} of memory."
        )
    else:
        cause = (
            f"This needs about {memory(found.memory)} of memory and {duration(found.seconds)}. "
            f"This site allows {limit} and {duration(settings.JOB_SECONDS)}."
        )
    smaller = smaller_game_that_fits(game, accuracy)
    cut = f"It fits with {smaller[0]}." if smaller else "Narrow the ranges, or start from the turn."
    return InputError(f"{cause} {cut}", "bets")
