"""Ways to cut down a betting tree that is too large to solve."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pokermath.postflop.game import PostflopGame, Size, Sizes


@dataclass(frozen=True)
class Cut:
    description: str  # what is left, in words that follow "with"
    game: PostflopGame


def cuts_of(game: PostflopGame) -> Iterator[Cut]:
    """Each cuts a little more than the last."""
    flop, turn, river = (_middle(sizes) for sizes in game.bets)
    bets = [flop, turn, river]
    bets[game.first_street] = game.bets[game.first_street][:2]
    game = replace(game, bets=(bets[0], bets[1], bets[2]), raises=game.raises[:1])
    few_bets = "at most two bet sizes on this street, one on later streets"
    yield Cut(f"{few_bets}, and one raise size", game)

    game = replace(game, raises=(Size("allin"),) if game.raises else ())
    yield Cut(f"{few_bets}, and raises only all-in", game)

    game = replace(game, bets=(flop, turn, river))
    yield Cut("one bet size a street, and raises only all-in", game)

    yield Cut("one bet size a street, and no raises", replace(game, raises=(), add_allin=0))


def _middle(sizes: Sizes) -> Sizes:
    return (sizes[len(sizes) // 2],) if sizes else ()
