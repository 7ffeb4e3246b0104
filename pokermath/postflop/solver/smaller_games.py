"""Ways to cut down a betting tree that is too large to solve."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from pokermath.postflop.game import Bets, PostflopGame
from pokermath.postflop.tree.sizes import Size, Sizes


@dataclass(frozen=True)
class Cut:
    description: str  # what is left, in words that follow "with"
    game: PostflopGame


def cuts_of(game: PostflopGame) -> Iterator[Cut]:
    """Each cuts a little more than the last."""
    game = _cut(
        game,
        lambda street, sizes: sizes[:2] if street == game.first_street else _middle(sizes),
        lambda sizes: sizes[:1],
    )
    few_bets = "at most two bet sizes on this street, one on later streets"
    yield Cut(f"{few_bets}, and one raise size", game)

    game = _cut(game, lambda _, sizes: sizes, lambda sizes: (Size("allin"),) * bool(sizes))
    yield Cut(f"{few_bets}, and raises only all-in", game)

    game = _cut(game, lambda _, sizes: _middle(sizes), lambda sizes: sizes)
    yield Cut("one bet size a street, and raises only all-in", game)

    yield Cut(
        "one bet size a street, and no raises",
        replace(game, raises=(), ip_raises=None, later_raises=None, add_allin=0),
    )


def _cut(
    game: PostflopGame, bets: Callable[[int, Sizes], Sizes], raises: Callable[[Sizes], Sizes]
) -> PostflopGame:
    def by_street(own: Bets) -> Bets:
        return bets(0, own[0]), bets(1, own[1]), bets(2, own[2])

    return replace(
        game,
        bets=by_street(game.bets),
        ip_bets=game.ip_bets and by_street(game.ip_bets),
        donks=game.donks and _middle(game.donks),
        raises=raises(game.raises),
        ip_raises=game.ip_raises and raises(game.ip_raises),
        later_raises=game.later_raises and raises(game.later_raises),
        locks=(),
    )


def _middle(sizes: Sizes) -> Sizes:
    return (sizes[len(sizes) // 2],) if sizes else ()
