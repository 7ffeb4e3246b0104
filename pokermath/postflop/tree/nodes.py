"""The betting tree. It is the same for every runout, so it has no cards in it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import count

from pokermath.errors import InputError
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.tree.sizes import Sizes
from pokermath.table.actions import Action, ActionKind, with_action
from pokermath.table.betting import Betting
from pokermath.text import quote

RIVER = 2
MOST_NODES = 60_000
MOST_FIRST_STREET_NODES = 1500  # these are what a solution stores

_LETTERS = {ActionKind.CHECK: "x", ActionKind.CALL: "c", ActionKind.FOLD: "f"}


class TooLargeError(InputError):
    pass


@dataclass(eq=False, slots=True)
class Node:
    """A point in the betting. With no `player`, the street is over."""

    betting: Betting
    street: int
    player: int | None
    action: Action | None = None  # none as a street opens
    children: list[Node] = field(default_factory=list)
    next_street: Node | None = None

    @property
    def put_in(self) -> tuple[int, int]:
        """Return each player's chips in since the game began."""
        first, second = self.betting.put_in
        return int(first), int(second)

    @property
    def folder(self) -> int | None:
        live = self.betting.live
        return 1 - live[0] if len(live) == 1 else None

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
    """The size of a betting tree. Each list has one entry for the flop, the turn and the river."""

    nodes: list[int]
    choices: list[list[int]]  # for each player, the actions of all of their decisions
    largest_bet: float  # or raise, on any street, as a multiple of the pot


def size_of_tree(game: PostflopGame) -> TreeSize:
    """Count a tree without building it, or raise TooLargeError."""
    if not (size := _counted(game)):
        raise TooLargeError("This betting tree has too many branches.", "bets")
    return size


@lru_cache(maxsize=8)  # choosing a method, checking the limits and solving each ask
def _counted(game: PostflopGame) -> TreeSize | None:
    """Lines that reach a street with the same chips in go on alike, so only one of them is followed."""
    nodes, choices = [0] * (RIVER + 1), [[0, 0] for _ in range(RIVER + 1)]
    largest_bet = 0.0
    # The number of lines, by the betting as the street opens and whether a bet would be a donk.
    reaching = Counter({(game.opening, game.follows_a_call): 1})
    for street in range(game.first_street, RIVER + 1):
        opening, reaching = reaching, Counter()
        for (start, is_donk), lines in opening.items():
            nodes[street] += lines
            waiting = [start]
            for betting in waiting:
                if (player := betting.actor) is None:
                    reaching[betting.next_street(), _leaves_a_donk(game, betting)] += lines
                    continue
                actions = _actions(game, betting, street, is_donk)
                nodes[street] += lines * len(actions)
                choices[street][player] += lines * len(actions)
                pots = (actions[-1].amount - betting.bet_faced) / _pot_once_called(game, betting)
                largest_bet = max(largest_bet, pots)
                endings = (ActionKind.FOLD, ActionKind.CALL)[: 1 + (street == RIVER)]
                waiting += [betting.after(each) for each in actions if each.kind not in endings]
                if sum(nodes) > MOST_NODES or nodes[game.first_street] > MOST_FIRST_STREET_NODES:
                    return None
    return TreeSize(nodes, choices, largest_bet)


def build_tree(game: PostflopGame, last_street: int = RIVER) -> Node:
    """Grow the betting up to the end of `last_street`. The street after it has only its opening."""
    root = Node(game.opening, game.first_street, 0)
    openings, grown = [(root, game.follows_a_call)], count()
    for opening, is_donk in openings:
        for node in _grow(game, opening, is_donk) if opening.street <= last_street else ():
            if next(grown) == MOST_FIRST_STREET_NODES and last_street == RIVER:
                size_of_tree(game)  # which refuses one that is too large
            if node.street < RIVER and node.player is None and node.folder is None:
                betting = node.betting.next_street()
                node.next_street = Node(betting, node.street + 1, betting.actor)
                openings.append((node.next_street, _leaves_a_donk(game, node.betting)))
    return root


def _leaves_a_donk(game: PostflopGame, end: Betting) -> bool:
    """Whether the first player has just called, in a game that has sizes for leading out next."""
    last = end.history[-1:]
    has_called = any(seat == 0 and action.kind is ActionKind.CALL for seat, action in last)
    return has_called and game.donks is not None


def _grow(game: PostflopGame, opening: Node, is_donk: bool) -> Iterator[Node]:
    """Give one street's nodes their children, and yield each as it is done."""
    nodes = [opening]
    for node in nodes:
        if node.player is not None:
            for action in _actions(game, node.betting, node.street, is_donk):
                after = node.betting.after(action)
                node.children.append(Node(after, node.street, after.actor, action))
            nodes += node.children
        yield node


def _actions(game: PostflopGame, betting: Betting, street: int, is_donk: bool) -> list[Action]:
    player = betting.waiting[0]
    actions, sizes = [betting.call], game.bets_of(player)[street]
    if betting.bet_faced:
        actions.insert(0, _fold(betting))
        sizes = game.raises_of(player, street)
    elif is_donk and player == 0 and game.donks is not None:
        sizes = game.donks
    if all_in := betting.all_in:
        actions += map(betting.action_to, _amounts(game, betting, sizes, int(all_in.amount)))
    if not game.line or street != game.first_street:
        return actions
    real, taken = real_actions(game), [action for _, action in betting.history]
    if taken != real[: len(taken)] or taken == real:
        return actions
    following = real[len(taken)]
    return [following] if len(taken) < game.given else [*with_action(tuple(actions), following)]


def real_actions(game: PostflopGame) -> list[Action]:
    """Return the actions of the game's line, or raise InputError if they can't be played."""
    betting, actions = game.opening, []
    for number, step in enumerate(game.line, 1):
        try:
            actions.append(_action_named(betting, step))
        except InputError as error:
            raise InputError(f"Action {number}, {quote(step)}: {error}", "line") from None
        betting = betting.after(actions[-1])
    return actions


def _action_named(betting: Betting, step: str) -> Action:
    if betting.actor is None:
        raise InputError("the street is over by then, and a line has only the first street.")
    passive = [_fold(betting), betting.call] if betting.bet_faced else [betting.call]
    if named := [action for action in passive if step_of(action) == step]:
        return named[0]
    choices = [*map(step_of, passive)]
    if all_in := betting.all_in:
        least, most = int(betting.bet_faced) + 1, int(all_in.amount)
        if re.fullmatch("[0-9]{1,10}", step) and least <= int(step) <= most:
            return betting.action_to(int(step))
        choices.append(f"a number of chips from {least} to {most}")
    raise InputError(f"write {' or '.join(choices)} here.")


def _fold(betting: Betting) -> Action:
    return Action(ActionKind.FOLD, betting.put_in[betting.waiting[0]] - betting.floor)


def _pot_once_called(game: PostflopGame, betting: Betting) -> int:
    return game.pot + 2 * int(betting.floor + betting.bet_faced)


def _amounts(game: PostflopGame, betting: Betting, sizes: Sizes, all_in: int) -> list[int]:
    """Return what each size would bet or raise to on this street, from the smallest."""
    faced, least = int(betting.bet_faced), int(betting.least_raise)
    pot, amounts = _pot_once_called(game, betting), set()
    for size in sizes:
        amount = all_in
        if size.kind == "%":
            amount = faced + _rounded(pot, size.value, 100)
        elif size.kind == "e":  # each such bet, once called, multiplies the pot by the same amount
            growth = (1 + 2 * (all_in - faced) / pot) ** (1 / size.value)
            amount = faced + int(pot * (growth - 1) / 2 + 0.5)
        elif size.kind == "x":
            amount = _rounded(faced, size.value, 1)
        amount = min(max(amount, least), all_in)
        is_forced = all_in - amount <= _rounded(pot + 2 * (amount - faced), game.force_allin, 100)
        amounts.add(all_in if is_forced else amount)
    if all_in - faced <= _rounded(pot, game.add_allin, 100):
        amounts.add(all_in)
    return sorted(amounts)


@lru_cache(maxsize=64)
def _ratio(value: float) -> tuple[int, int]:
    return Fraction(repr(float(value))).as_integer_ratio()


def _rounded(chips: int, value: float, per: int) -> int:
    """Half up, in whole numbers: 50 x 0.33 is 16.5 exactly, which floats can't promise."""
    top, bottom = _ratio(value)
    return (2 * chips * top + bottom * per) // (2 * bottom * per)
