"""The betting tree. It is the same for every runout, so it has no cards in it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from pokermath.errors import InputError
from pokermath.postflop.game import Game

RIVER = 2
MOST_NODES = 60_000
MOST_FIRST_STREET_NODES = 1500  # these are what a solution stores


class TooLargeError(InputError):
    pass


@dataclass(eq=False, slots=True)
class Node:
    """After an action. With no `player`, the street is over."""

    action: str  # check, bet, raise, allin, call or fold; or none, as a street opens
    amount: int  # what the one who acted now has in on this street
    street: int
    put_in: tuple[int, int]  # by each player, since the game began
    player: int | None
    folder: int | None = None
    children: list[Node] = field(default_factory=list)
    next_street: Node | None = None

    @property
    def step(self) -> str:
        """Its name among its siblings, in a path such as `x-18-c`."""
        return {"check": "x", "call": "c", "fold": "f"}.get(self.action, str(self.amount))

    def on_this_street(self) -> list[Node]:
        """Parents first, and siblings together."""
        nodes = [self]
        for node in nodes:
            nodes += node.children
        return nodes

    def paths(self) -> Iterator[tuple[str, Node]]:
        found = [("", self)]
        for path, node in found:
            found += [(f"{path}-{child.step}".lstrip("-"), child) for child in node.children]
            yield path, node


def build_tree(game: Game) -> Node:
    root = Node("", 0, game.first_street, (0, 0), 0)
    waiting, first_street = [(root, 0)], 0
    for node, before in waiting:  # `before` is what each had in as the street opened
        first_street += node.street == game.first_street
        if len(waiting) > MOST_NODES or first_street > MOST_FIRST_STREET_NODES:
            raise TooLargeError("This betting tree has too many branches.", "bets")
        if node.player is not None:
            node.children = list(_actions(game, node, node.player, before))
            waiting += [(child, before) for child in node.children]
        elif node.folder is None and node.street < RIVER:
            player = None if node.put_in[0] == game.stack else 0
            node.next_street = Node("", 0, node.street + 1, node.put_in, player)
            waiting.append((node.next_street, node.put_in[0]))
    return root


def _actions(game: Game, node: Node, player: int, before: int) -> Iterator[Node]:
    own, theirs = node.put_in[player], node.put_in[1 - player]

    def after(action: str, total: int, next_player: int | None, folder: int | None = None) -> Node:
        put_in = (total, theirs) if player == 0 else (theirs, total)
        return Node(action, total - before, node.street, put_in, next_player, folder)

    if theirs > own:
        yield after("fold", own, None, player)
        yield after("call", theirs, None)
    else:
        yield after("check", own, None if player else 1)
    for total in _totals(game, node.street, own, theirs, before) if theirs < game.stack else ():
        yield after(
            "allin" if total == game.stack else "raise" if theirs > own else "bet",
            total,
            1 - player,
        )


def _totals(game: Game, street: int, own: int, theirs: int, before: int) -> list[int]:
    """What each bet or raise would bring the player's chips in to, smallest first."""
    pot = game.pot + 2 * theirs  # after calling
    totals = set()
    for size in game.raises if theirs > own else game.bets[street]:
        total = game.stack
        if size.kind == "%":
            total = theirs + _rounded(pot, size.value, 100)
        elif size.kind == "x":
            total = before + _rounded(theirs - before, size.value, 1)
        total = min(max(total, theirs + max(theirs - own, 1)), game.stack)
        is_forced = game.stack - total <= _rounded(game.pot + 2 * total, game.force_allin, 100)
        totals.add(game.stack if is_forced else total)
    if game.stack - theirs <= _rounded(pot, game.add_allin, 100):
        totals.add(game.stack)
    return sorted(totals)


@lru_cache(maxsize=64)
def _ratio(value: float) -> tuple[int, int]:
    return Fraction(repr(float(value))).as_integer_ratio()


def _rounded(chips: int, value: float, per: int) -> int:
    """Half up, in whole numbers: 50 x 0.33 is 16.5 exactly, which floats can't promise."""
    top, bottom = _ratio(value)
    return (2 * chips * top + bottom * per) // (2 * bottom * per)
