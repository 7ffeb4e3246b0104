"""Which decisions are held as solved, so that a locked player can't steer around their own lock.

Someone who folds too often to a river bet doesn't know it, and so doesn't play the turn to avoid
that bet. Their decisions on the way to a lock keep the strategy that they had before it was made.
"""

from dataclasses import dataclass

from pokermath.cards.deck import CARD_NAMES
from pokermath.postflop.game import PostflopGame, PostflopLock
from pokermath.postflop.tree.paths import joined, steps_of


@dataclass(frozen=True)
class Hold:
    """These decisions keep the strategy that they get in a solve with only these locks."""

    paths: tuple[str, ...]
    locks: tuple[PostflopLock, ...]


def holds_of(game: PostflopGame) -> list[Hold]:
    """List the solves that come before the game's own, in order. Each keeps the holds before it.

    A lock that lies below another was made on that one's solution, so it is held to that solution.
    """
    game = game.as_solved
    if not game.holds_earlier_play or not game.locks:
        return []
    locked = {lock.decision for lock in game.locks}
    locks_above = {
        lock: sum(path in locked for path, _ in _decisions_along(lock.path)[:-1])
        for lock in game.locks
    }
    holds: list[Hold] = []
    held: set[str] = set()
    for level in sorted(set(locks_above.values())):
        here = (lock for lock in game.locks if locks_above[lock] == level)
        if paths := {path for lock in here for path in earlier_decisions(lock)} - held:
            above = tuple(lock for lock in game.locks if locks_above[lock] < level)
            holds.append(Hold(tuple(sorted(paths)), above))
            held |= paths
    return holds


def earlier_decisions(lock: PostflopLock) -> list[str]:
    """List the paths at which the locked player acts on the way to the lock."""
    *earlier, (_, locked_player) = _decisions_along(lock.path)
    return [path for path, player in earlier if player == locked_player]


def _decisions_along(path: str) -> list[tuple[str, int]]:
    """For each action of the path, give the path to its decision and the player who takes it."""
    steps, player, decisions = steps_of(path), 0, []
    for place, step in enumerate(steps):
        if step in CARD_NAMES:
            player = 0
        else:
            decisions.append((joined(*steps[:place]), player))
            player = 1 - player
    return decisions
