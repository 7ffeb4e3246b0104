"""Judging a preflop solution by dealing real cards. It shares only the tree.

Every deal gives each seat two cards and a board. Each seat in turn then tries all of its actions,
while the others draw theirs from the solution. So card removal is whatever the deck makes it.
Every pot goes to a showdown, so a game with flops must have them checked down.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numba import njit

from pokermath.cards.combos import CLASS_COUNT, COMBO_CLASS, COMBO_OF
from pokermath.cards.deck import CARD_MASKS
from pokermath.cards.evaluator import rank_hands
from pokermath.kernels.arrays import Floats, Integers
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.table.pots import settle

_BATCH = 100_000
# From a decision and its actions' values by [action, class], how often each action is taken.
Policy = Callable[[PreflopNode, Floats], Floats]


@dataclass(frozen=True)
class Verdict:
    """In big blinds. A gain is a seat's a hand, by a best response, for the seat that gains most."""

    gain: float  # chosen on half of the deals and scored on the rest, so luck only lowers it
    gain_with_hindsight: float  # chosen and scored on the same deals, so luck only raises it
    ev_error: float  # root mean square, over hands and decisions as often as they come
    value_error: float  # the largest of any seat's


class _Arrays(NamedTuple):
    """By node, in the tree's order."""

    seats: Integers  # whose turn it is, or -1 at an ending
    turns: Integers  # how many times that seat has acted before
    children: Integers  # [node, action], filled out with -1
    thresholds: Floats  # [node, class, action]: running totals of the frequencies
    live: Integers  # [node, place], filled out with -1
    payoffs: Floats  # [node, each place's count of players beaten, in base 3, seat]
    # For each pair who play on after the flop, by [node, pair]. The first of a pair is out of position.


class _Tally(NamedTuple):
    """By [node, seat, class], over the deals in which the other seats let that seat get there."""

    visits: Floats
    earned: Floats


def judge(solution: PreflopSolution, deals: int, seed: int = 0) -> Verdict:
    arrays, chance = _arrays_of(solution), np.random.default_rng(seed)
    halves = [_deal(arrays, deals // 2, chance) for _ in range(2)]
    both = _Tally(*((one + other) / 2 for one, other in zip(*halves, strict=True)))

    def as_solved(node: PreflopNode, _: Floats) -> Floats:
        return solution.decisions[node.path].frequencies

    def earnings(tally: _Tally, policy: Policy) -> Floats:
        return np.asarray(_values(solution, tally, policy)[solution.game.tree.root].sum(axis=1))

    played = earnings(both, as_solved)
    held_out = [earnings(halves[1 - at], _best_response(solution, halves[at])) for at in (0, 1)]
    claimed = (
        np.subtract(solution.values, solution.before) / solution.game.valuation.big_blind_worth
    )
    return Verdict(
        gain=float((np.mean(held_out, axis=0) - played).max()),
        gain_with_hindsight=float((earnings(both, _best_response(solution, both)) - played).max()),
        ev_error=_ev_error(
            solution, halves, [_values(solution, each, as_solved) for each in halves]
        ),
        value_error=float(np.abs(played - claimed).max()),
    )


def _values(solution: PreflopSolution, tally: _Tally, policy: Policy) -> dict[PreflopNode, Floats]:
    """[seat, class] at each node, weighted by how often the class is dealt and is let get there."""
    values: dict[PreflopNode, Floats] = {}
    for at, node in reversed(list(enumerate(solution.game.tree.nodes))):
        values[node] = tally.earned[at]
        if node.actions:
            below = np.array([values[child] for child in node.children])
            values[node] = below.sum(axis=0)
            own = below[:, node.seat]
            values[node][node.seat] = (policy(node, own) * own).sum(axis=0)
    return values


def _best_response(solution: PreflopSolution, tally: _Tally) -> Policy:
    """The best action for each class at every decision, given the best at its later ones."""
    chosen = {}

    def choose(node: PreflopNode, own: Floats) -> Floats:
        best = np.eye(len(own))[own.argmax(axis=0)].T
        is_seen = np.ptp(own, axis=0) > 0
        chosen[node] = np.where(is_seen, best, solution.decisions[node.path].frequencies)
        return chosen[node]

    _values(solution, tally, choose)
    return lambda node, _: chosen[node]


def _ev_error(
    solution: PreflopSolution, halves: list[_Tally], values: list[dict[PreflopNode, Floats]]
) -> float:
    """The two halves' luck is independent, so the product of their errors has none of it on average."""
    tree, squares, weights = solution.game.tree, 0.0, 0.0
    for at, node in enumerate(tree.nodes):
        if not node.actions:
            continue
        own_reach = np.ones(CLASS_COUNT)
        for earlier, action in tree.line_to(node):
            if earlier.seat == node.seat:
                own_reach = own_reach * solution.decisions[earlier.path].frequencies[action]
        claimed = solution.decisions[node.path].evs / solution.game.valuation.big_blind_worth
        visits, errors = [half.visits[at, node.seat] for half in halves], []
        for seen, found in zip(visits, values, strict=True):
            earned = np.array([found[child][node.seat] for child in node.children])
            errors.append((earned - earned[0] - claimed * seen)[1:])
        mean_visits = np.mean(visits, axis=0)
        products = (errors[0] * errors[1]).mean(axis=0)
        squares += (own_reach * products / np.maximum(mean_visits, 1e-12)).sum()
        weights += own_reach @ mean_visits
    return float(np.sqrt(max(squares, 0) / weights))


def _arrays_of(solution: PreflopSolution) -> _Arrays:
    game, nodes = solution.game, solution.game.tree.nodes
    count, widest = len(nodes), max(len(node.actions) for node in nodes)
    arrays = _Arrays(
        seats=np.full(count, -1),
        turns=np.zeros(count, int),
        children=np.full((count, widest), -1),
        thresholds=np.zeros((count, CLASS_COUNT, widest)),
        live=np.full((count, 3), -1),
        payoffs=np.zeros((count, 27, len(game.table.stacks))),
    )
    index = {node: at for at, node in enumerate(nodes)}
    for at, node in enumerate(nodes):
        if width := len(node.actions):
            arrays.seats[at] = node.seat
            arrays.turns[at] = sum(seat == node.seat for seat, _ in node.betting.history)
            arrays.children[at, :width] = [index[child] for child in node.children]
            arrays.thresholds[at, :, :width] = solution.decisions[node.path].frequencies.cumsum(0).T
            arrays.thresholds[at, :, width - 1] = 1
            continue
        live = node.betting.live
        arrays.live[at, : len(live)] = live
        for code in range(3 ** len(live)):
            ranks = {seat: code // 3**place % 3 for place, seat in enumerate(live)}
            worth = game.valuation.worth(settle(node.betting.stakes, ranks))
            arrays.payoffs[at, code] = (worth - solution.before) / game.valuation.big_blind_worth
    return arrays


def _deal(arrays: _Arrays, deals: int, chance: np.random.Generator) -> _Tally:
    seats, batches = arrays.payoffs.shape[2], max(deals // _BATCH, 1)
    tally = _Tally(*np.zeros((2, len(arrays.seats), seats, CLASS_COUNT)))
    for _ in range(batches):
        cards = _shuffle(chance.random((_BATCH, 5 + 2 * seats), np.float32))
        first, second = cards[:, 5::2], cards[:, 6::2]
        hands = (
            CARD_MASKS[cards[:, :5]].sum(axis=1)[:, None] | CARD_MASKS[first] | CARD_MASKS[second]
        )
        strengths = rank_hands(hands.ravel()).reshape(hands.shape)
        draws = chance.random((_BATCH, seats, arrays.turns.max() + 1), np.float32)
        _play(
            arrays,
            COMBO_CLASS[COMBO_OF[first, second]],
            strengths,
            draws,
            tally,
        )
    return _Tally(*(total / (batches * _BATCH) for total in tally))


def _compiled(function: Any) -> Any:
    """Not an engine kernel, so that the site's warm-up needn't know of it."""
    return njit(nogil=True)(function)


@_compiled
def _shuffle(draws: Floats) -> Integers:
    """[deal, card], from a random fraction for each."""
    deck, cards = np.arange(52), np.empty(draws.shape, np.uint8)
    for deal in range(len(draws)):
        for top in range(draws.shape[1]):
            other = top + int(draws[deal, top] * (52 - top))
            deck[top], deck[other] = deck[other], deck[top]
            cards[deal, top] = deck[top]
    return cards


@_compiled
def _play(
    arrays: _Arrays,
    classes: Integers,
    strengths: Integers,
    draws: Floats,
    tally: _Tally,
) -> None:
    """`classes` and `strengths` are by [deal, seat], and `draws` has a fraction for each turn too."""
    seats, turns, children, thresholds, live, payoffs = arrays
    visits, earned = tally
    waiting = np.zeros(len(seats), np.int64)
    for deal in range(len(classes)):
        for hero in range(classes.shape[1]):
            waiting[0], count, hand = 0, 1, classes[deal, hero]
            while count:
                count -= 1
                node = waiting[count]
                while seats[node] >= 0 and seats[node] != hero:
                    seat, action = seats[node], 0
                    while (
                        draws[deal, seat, turns[node]]
                        >= thresholds[node, classes[deal, seat], action]
                    ):
                        action += 1
                    node = children[node, action]
                if seats[node] == hero:
                    visits[node, hero, hand] += 1
                    for action in range(children.shape[1]):
                        waiting[count] = children[node, action]
                        count += children[node, action] >= 0
                    continue
                code = 0
                for place in range(2, -1, -1):
                    code *= 3
                    for other in range(3):
                        one, another = live[node, place], live[node, other]
                        if one >= 0 and another >= 0:
                            code += strengths[deal, one] > strengths[deal, another]
                earned[node, hero, hand] += payoffs[node, code, hero]
