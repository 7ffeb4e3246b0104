"""Discounted CFR to a stated exploitability."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import log

import numpy as np

from pokermath.cards.deck import read_board
from pokermath.equity.blockers import unblocked_weight
from pokermath.kernels.arrays import Floats
from pokermath.kernels.lanes import LANES
from pokermath.postflop.boards import Deck
from pokermath.postflop.endings import Memory
from pokermath.postflop.game import PostflopGame, read_sizes
from pokermath.postflop.layout import Singles, lay_out, slots_by_street, widths_of
from pokermath.postflop.solution import FirstStreet, OpeningAction, PostflopSolution
from pokermath.postflop.solved_node import UNMET, SolvedNode
from pokermath.postflop.tree import RIVER, Node, build_tree, size_of_tree
from pokermath.postflop.walking import Walk, ascend, descend, walk_board
from pokermath.progress import Progress, finish
from pokermath.ranges import read_range

MOST_ITERATIONS = 20_000
_FIRST_CHECK = 10
_SECONDS_PER_SLOT = 1.6e-9
# Exploitability falls about as this power of the iterations.
_CONVERGENCE = 1.6


@dataclass(frozen=True)
class Estimate:
    memory: int  # bytes
    seconds: float


def estimate(game: PostflopGame, accuracy: float) -> Estimate:
    """From counts alone. `accuracy` is a fraction of the pot."""
    size, deck = size_of_tree(game), Deck(game)
    widths, nodes = widths_of(deck), sum(size.nodes[:RIVER])
    slots = sum(widths) * sum(size.choices[board.street] for board in deck.boards)
    width = max(widths)
    memory = 8 * slots + width * (12 * (nodes + 1500) + 40 * len(deck.boards))
    # A deep tree takes more iterations, and each is slower once it no longer fits in the caches.
    usual = (min(60 + nodes / 4, 250), 75, 55)[game.first_street]
    iterations = min(usual * (0.005 / accuracy) ** (1 / _CONVERGENCE), MOST_ITERATIONS)
    per_slot = _SECONDS_PER_SLOT * (1.6 if memory > 2**26 else 1)
    per_iteration = 1e-4 + per_slot * (slots + 40 * width * len(deck.boards))
    return Estimate(memory, 0.01 + 1.2 * iterations * per_iteration)


def solve_postflop(
    oop: str,
    ip: str,
    board: str,
    pot: int,
    stack: int,
    bets: str,
    raises: str,
    *,
    add_allin: float = 150,
    force_allin: float = 20,
    accuracy: float = 0.005,
) -> PostflopSolution:
    """From text, with the same bets on every street. `accuracy` is a fraction of the pot.

    >>> round(solve_postflop("AA,33", "QQ", "Ks9d7c4h2s", 100, 100, "100", "none").players[0].ev)
    75
    """
    sizes = read_sizes(bets)[0]
    game = PostflopGame(
        ranges=(read_range(oop).range, read_range(ip).range),
        board=read_board(board),
        pot=pot,
        stack=stack,
        bets=(sizes, sizes, sizes),
        raises=read_sizes(raises, raises=True)[0],
        add_allin=add_allin,
        force_allin=force_allin,
    )
    return finish(solve(game, accuracy))


def solve(game: PostflopGame, accuracy: float = 0.005) -> Iterator[Progress[PostflopSolution]]:
    solver = Solver(game)
    best, check, done = None, _FIRST_CHECK, 0.0
    for iteration in range(1, MOST_ITERATIONS + 1):
        for _ in solver.learn(iteration):
            yield Progress(done, best)
        if iteration < min(check, MOST_ITERATIONS):
            done += (1 - done) / (20 * check)
            continue
        for _ in solver.measure():
            yield Progress(done, best)
        best = solver.solution(iteration)
        if best.exploitability <= accuracy:
            break
        done = max(done, min((accuracy / best.exploitability) ** (1 / _CONVERGENCE), 0.98))
        # A check costs an iteration, so the next is aimed at where the target should be met.
        ahead = (best.exploitability / accuracy) ** (1 / 2)
        check = iteration + max(3, round(iteration * (min(ahead, 1.6) - 1)), iteration // 25)
    yield Progress(1.0, best)


class Solver:
    def __init__(self, game: PostflopGame) -> None:
        self.deck, self.root = Deck(game), build_tree(game)
        self.layout, self.places, rows = lay_out(self.root, self.deck)
        by_street, self.stride = slots_by_street(self.root, self.deck), int(self.layout.widths[2])
        slots = sum(by_street[board.street] for board in self.deck.boards)
        sizes = [slots] * 2 + [rows * self.stride] * 3 + [self.stride * LANES] * 2 + [52 * LANES]
        self.memory = Memory(*map(_aligned_zeros, sizes))
        self.ranges = self.deck.scaled
        self.best_values = [0.0, 0.0]
        self.values: list[Floats] = []

    def learn(self, iteration: int) -> Iterator[None]:
        past = iteration - 1
        discounts = past**1.5 / (past**1.5 + 1), 0.5, (past / iteration) ** 4
        for player in range(2):
            yield from self._walk(Walk(player, True, *discounts))

    def measure(self) -> Iterator[None]:
        """Value both players' average strategies, and their best responses."""
        self.values = []
        rows = [self.places[node][0] for _, node in self.root.paths()]
        for player, hands in enumerate(self.deck.hands):
            yield from self._walk(Walk(player, False, 0.0, 0.0, 0.0))
            own, deals = (
                self.ranges[player],
                self.ranges[player] @ unblocked_weight(self.ranges[1 - player]),
            )
            self.best_values[player] = float(own[hands] @ self.memory.bests[: len(hands)] / deals)
            self.values.append(
                self.memory.values.reshape(-1, self.stride)[rows, : len(hands)].astype(float)
            )

    def solution(self, iterations: int) -> PostflopSolution:
        street = self._first_street()
        start = SolvedNode(self.deck, self.root, street)
        mix = zip(self.root.actions, start.mix(), strict=True)
        return PostflopSolution(
            exploitability=max(sum(self.best_values) / 2, 0.0),
            iterations=iterations,
            players=[figures for player in range(2) if (figures := start.figures(player))],
            actions=[
                OpeningAction(action.kind, int(action.amount), share) for action, share in mix
            ],
            street=street,
        )

    def _walk(self, walk: Walk) -> Iterator[None]:
        layout, memory, other = self.layout, self.memory, self.deck.hands[1 - walk.player]
        for rows in (memory.reaches, memory.values, memory.bests):
            rows[: self.stride] = 0
        memory.reaches[: len(other)] = self.ranges[1 - walk.player, other]
        if self.root.street:
            walk_board(layout, memory, walk, 0)
        else:
            descend(layout, memory, walk, 0, 0)
            for turn in self.deck.boards[0].children:
                walk_board(layout, memory, walk, turn)
                yield
            ascend(layout, memory, walk, 0, 0)
        yield

    def _first_street(self) -> FirstStreet:
        frequencies, evs, reaches = {}, {}, {self.root: self.ranges}
        decimals = max(0, 6 - int(log(self.deck.game.pot, 10)) - 1)
        for index, (path, node) in enumerate(self.root.paths()):
            evs[path] = [
                self._evs(node, player, self.values[player][index], reaches[node][1 - player])
                .round(decimals)
                .tolist()
                for player in range(2)
            ]
            if (player := node.player) is None:
                continue
            played = self._average_strategy(node, player)
            frequencies[path] = played.round(5).tolist()
            for child, share in zip(node.children, played, strict=True):
                reaches[child] = reaches[node].copy()
                reaches[child][player, self.deck.hands[player]] *= share
        return FirstStreet(frequencies, evs)

    def _evs(self, node: Node, player: int, values: Floats, opposing_reach: Floats) -> Floats:
        """By hand. Values count from half the starting pot, and EVs from what is in the middle now."""
        met = unblocked_weight(opposing_reach)[self.deck.hands[player]]
        evs = (values / np.maximum(met, UNMET) + 0.5) * self.deck.game.pot + node.put_in[player]
        return np.where(met > UNMET, evs, 0)

    def _average_strategy(self, node: Node, player: int) -> Floats:
        """[action, hand]. The kernels keep it as [vector of hands, action, lane]."""
        _, slot = self.places[node]
        actions, hands = len(node.children), len(self.deck.hands[player])
        stored = self.memory.averages[slot : slot + actions * self.layout.widths[player]]
        by_action = stored.reshape(-1, actions, LANES).transpose(1, 0, 2).reshape(actions, -1)
        played = by_action[:, :hands].astype(float)
        return np.asarray(played / played.sum(axis=0))


def _aligned_zeros(size: int) -> Singles:
    """On a cache line, so that no vector straddles two."""
    room = np.zeros(size + LANES, np.float32)
    start = -room.ctypes.data % 64 // 4
    return room[start : start + size]
