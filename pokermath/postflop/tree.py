"""The betting tree. It is the same for every runout, so it has no cards in it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from pokermath.errors import InputError
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.sizes import Sizes
from pokermath.table.actions import Action, ActionKind

RIVER = 2
MOST_NODES = 60_000
MOST_FIRST_STREET_NODES = 1500  # these are what a solution stores

_LETTERS = {ActionKind.CHECK: "x", ActionKind.CALL: "c", ActionKind.FOLD: "f"}


class TooLargeError(InputError):
    pass


@dataclass(eq=False, slots=True)
class Node:
    """After an action. With no `player`, the street is over."""

    action: Action | None  # none as a street opens
    street: int
    put_in: tuple[int, int]  # by each player, since the game began
    player: int | None
    folder: int | None = None
    children: list[Node] = field(default_factory=list)
    next_street: Node | None = None

    @property
    def actions(self) -> tuple[Action, ...]:
        """Those that lead to the children, in their order."""
        return tuple(child.action for child in self.children if child.action)

    def choices_along(self, path: str) -> list[int]:
        """Which child each step of the path takes, or InputError if the tree has no such line."""
        node, choices = self, []
        for step in path.split("-") if path else ():
            steps = [step_of(action) for action in node.actions]
            if step not in steps:
                raise InputError("Those actions aren't in this tree.", "node", code="no_such_line")
            choices.append(steps.index(step))
            node = node.children[choices[-1]]
        return choices

    def on_this_street(self) -> list[Node]:
        """Parents first, and siblings together."""
        nodes = [self]
        for node in nodes:
            nodes += node.children
        return nodes

    def paths(self) -> Iterator[tuple[str, Node]]:
        found = [("", self)]
        for path, node in found:
            for action, child in zip(node.actions, node.children, strict=True):
                found.append((path_after(path, action), child))
            yield path, node


def step_of(action: Action) -> str:
    """An action's name in a path such as `x-18-c`: a letter, or the chips of a bet or raise."""
    return f"{action.amount:.0f}" if action.is_aggressive else _LETTERS[action.kind]


def path_after(path: str, action: Action) -> str:
    return f"{path}-{step_of(action)}" if path else step_of(action)


@dataclass(frozen=True)
class TreeSize:
    """By street."""

    nodes: list[int]
    choices: list[list[int]]  # by player, over all of their decisions


def size_of_tree(game: PostflopGame) -> TreeSize:
    """Counted without building it, or TooLargeError.

    Lines that reach a street with the same chips in go on alike, so they are counted together.
    """
    nodes, choices = [0] * (RIVER + 1), [[0, 0] for _ in range(RIVER + 1)]
    # The number of lines, by the chips that each player has in and whether a bet would be a donk.
    reaching = Counter({(0, game.follows_a_call): 1})
    for street in range(game.first_street, RIVER + 1):
        opening, reaching = reaching, Counter()
        for (before, is_donk), lines in opening.items():
            reaching[before, False] += lines
            if before == game.stack:
                nodes[street] += lines
                continue
            nodes[street] += 3 * lines  # the opening and two checks
            waiting = [(0, before, before), (1, before, before)]
            for player, own, theirs in waiting:
                sizes = _sizes(game, street, player, theirs > own, is_donk)
                totals = _totals(game, sizes, own, theirs, before) if theirs < game.stack else []
                waiting += [(1 - player, theirs, total) for total in totals]
                choices[street][player] += lines * (len(totals) + 1 + (theirs > own))
                if theirs > own:
                    nodes[street] += 3 * lines  # the bet, a fold and a call
                    reaching[theirs, player == 0 and game.donks is not None] += lines
                _check_size(game, nodes)
    _check_size(game, nodes)
    return TreeSize(nodes, choices)


def _check_size(game: PostflopGame, nodes: list[int]) -> None:
    if sum(nodes) > MOST_NODES or nodes[game.first_street] > MOST_FIRST_STREET_NODES:
        raise TooLargeError("This betting tree has too many branches.", "bets")


def build_tree(game: PostflopGame, last_street: int = RIVER) -> Node:
    """A street after the last has only its opening."""
    if last_street == RIVER:
        size_of_tree(game)  # which refuses one that is too large
    root = Node(None, game.first_street, (0, 0), 0)
    # With what each had in as the street opened, and whether the first player has just called.
    waiting = [(root, 0, game.follows_a_call)]
    for node, before, has_called in waiting:
        if node.street > last_street:
            continue
        if node.player is not None:
            node.children = list(_children(game, node, node.player, before, has_called))
            for action, child in zip(node.actions, node.children, strict=True):
                waiting.append((child, before, node.player == 0 and action.kind is ActionKind.CALL))
        elif node.folder is None and node.street < RIVER:
            player = None if node.put_in[0] == game.stack else 0
            node.next_street = Node(None, node.street + 1, node.put_in, player)
            waiting.append((node.next_street, node.put_in[0], has_called))
    return root


def _children(
    game: PostflopGame, node: Node, player: int, before: int, is_donk: bool
) -> Iterator[Node]:
    own, theirs = node.put_in[player], node.put_in[1 - player]

    def after(kind: ActionKind, total: int, next_player: int | None) -> Node:
        put_in = (total, theirs) if player == 0 else (theirs, total)
        folder = player if kind is ActionKind.FOLD else None
        return Node(Action(kind, total - before), node.street, put_in, next_player, folder)

    if theirs > own:
        yield after(ActionKind.FOLD, own, None)
        yield after(ActionKind.CALL, theirs, None)
    else:
        yield after(ActionKind.CHECK, own, None if player else 1)
    if theirs < game.stack:
        kind = ActionKind.RAISE if theirs > own else ActionKind.BET
        sizes = _sizes(game, node.street, player, theirs > own, is_donk)
        for total in _totals(game, sizes, own, theirs, before):
            yield after(ActionKind.ALL_IN if total == game.stack else kind, total, 1 - player)


def _sizes(game: PostflopGame, street: int, player: int, faces_a_bet: bool, is_donk: bool) -> Sizes:
    if faces_a_bet:
        return game.raises_of(player)
    return (
        game.donks
        if is_donk and player == 0 and game.donks is not None
        else game.bets_of(player)[street]
    )


def _totals(game: PostflopGame, sizes: Sizes, own: int, theirs: int, before: int) -> list[int]:
    """What each bet or raise would bring the player's chips in to, smallest first."""
    pot = game.pot + 2 * theirs  # after calling
    totals = set()
    for size in sizes:
        total = game.stack
        if size.kind == "%":
            total = theirs + _rounded(pot, size.value, 100)
        elif size.kind == "e":  # each such bet, once called, multiplies the pot by the same amount
            growth = (1 + 2 * (game.stack - theirs) / pot) ** (1 / size.value)
            total = theirs + int(pot * (growth - 1) / 2 + 0.5)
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
