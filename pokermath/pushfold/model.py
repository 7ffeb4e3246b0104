"""A table's game as arrays, with one set of strategies in it to measure or improve."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import permutations

import numpy as np

from pokermath.cards.combos import CLASS_COUNT
from pokermath.equity.tables.three_way import LANES, add_opponents, three_way_table
from pokermath.equity.tables.two_way import class_table
from pokermath.kernels.arrays import Floats
from pokermath.pushfold.evaluation import (
    CLASS_CHANCES,
    OTHERS,
    PLAYS,
    SPLITS,
    TREMBLE,
    WINS,
    Game,
    Play,
    evaluate_seat,
    price_three_way,
    set_range,
    update_two_way_chances,
)
from pokermath.pushfold.tree import Decision, Ending, Tree
from pokermath.table.orders import ORDER_COUNT, ORDERS

_PAIRS_PER_PAUSE = 12


@cache
def _meetings() -> Floats:
    table = class_table()
    chances = table.unblocked / table.unblocked.sum(axis=1, keepdims=True)
    return np.stack([chances, chances * table.win, chances * table.tie]).transpose(2, 0, 1).copy()


class Model:
    def __init__(self, tree: Tree, payoffs: Floats, locks: Mapping[str, Floats]) -> None:
        """`payoffs` is by [ending, seat, order], in big blinds. Unlocked decisions start at folding."""
        self.tree = tree
        self.game = game = _game(tree, payoffs, locks)
        decisions, endings = len(tree.decisions), len(tree.endings)
        self.play = play = Play(
            frequencies=np.zeros((decisions + 1, CLASS_COUNT)),
            against=np.tile(TREMBLE * game.meetings[0], (decisions + 1, 1, 1)),
            chances=np.tile(np.eye(ORDER_COUNT)[0], (endings, 1)),
            three_way=np.zeros((endings, 3, CLASS_COUNT)),
            values=np.zeros((decisions + endings, CLASS_COUNT)),
            gains=np.zeros((decisions, CLASS_COUNT)),
        )
        set_range(game, play, decisions, np.ones(CLASS_COUNT))
        self.set_frequencies(
            np.array([locks.get(each.name, np.zeros(CLASS_COUNT)) for each in tree.decisions])
        )

        self._three_way = np.flatnonzero(game.seats[:, 2] >= 0)
        opponents = game.ranges[self._three_way][:, OTHERS].reshape(-1, 2)
        self._pairs, pair_of = np.unique(opponents, axis=0, return_inverse=True)
        self._pair_of = pair_of.reshape(-1, 3).astype(np.int64)
        self._finishes = np.zeros((len(self._pairs), ORDER_COUNT, LANES))
        self.three_way_work = 0  # pairs of classes summed so far
        self._summed = np.zeros_like(play.frequencies)

    @property
    def frequencies(self) -> Floats:
        return self.play.frequencies[:-1]

    def set_frequencies(self, frequencies: Floats) -> None:
        for index, row in enumerate(frequencies):
            set_range(self.game, self.play, index, row)

    def refresh_three_way(self, steps: int = 1000) -> Iterator[None]:
        """Bring the three-way all-ins up to date with the strategies. It pauses now and then.

        Frequencies count to one part in `steps`. Fewer steps change less often, and so cost less.
        """
        if not len(self._three_way):
            return
        weights = self.play.frequencies + TREMBLE * (np.arange(CLASS_COUNT) == 0)
        weights = np.round(steps * weights / weights.max(axis=1, keepdims=True)) * (1000 // steps)
        old, new, table = self._summed[self._pairs], weights[self._pairs], three_way_table()
        for done, index in enumerate(np.flatnonzero((old != new).any(axis=(1, 2))), 1):
            self.three_way_work += add_opponents(
                table, old[index], new[index], self._finishes[index]
            )
            if done % _PAIRS_PER_PAUSE == 0:
                yield
        self._summed = weights
        self._price_three_way(self._finishes)

    def guess_three_way(self) -> None:
        """A rough stand-in from heads-up equities, only for finding somewhere to start."""
        against = self.play.against
        equity = (against[:, WINS] + against[:, SPLITS] / 2) / against[:, PLAYS]
        odds = ((1 - equity) / equity)[self._pairs]
        strengths = np.ones_like(odds[:, 0]), odds[:, 0], odds[:, 1]
        total, finishes = sum(strengths), np.zeros((len(odds), ORDER_COUNT, CLASS_COUNT))
        for ranks in permutations(range(3)):
            first, second = strengths[ranks.index(2)], strengths[ranks.index(1)]
            finishes[:, ORDERS[3].index(ranks)] = first / total * second / (total - first)
        self._price_three_way(finishes)

    def _price_three_way(self, finishes: Floats) -> None:
        price_three_way(self.game, self.play, self._three_way, self._pair_of, finishes)

    def evaluate(self) -> Floats:
        """[decision, class]: playing minus folding, in big blinds."""
        update_two_way_chances(self.game, self.play)
        for seat in range(len(self.tree.table.stacks)):
            evaluate_seat(self.game, self.play, seat)
        return self.play.gains.copy()

    def reaches(self) -> Floats:
        """[node, class]: how often the action comes this way, for one who holds that class.

        Until someone chooses to play, the holder could be anyone. From then on it is that player, so
        the endings' chances are one set that sums to 1, and the seats' values balance.
        """
        decisions = self.tree.decisions
        reach = np.ones((len(decisions) + len(self.tree.endings), CLASS_COUNT))
        for node, decision in enumerate(decisions):
            folded, played = self.game.children[node]
            if decision.facing:
                plays = np.minimum(self.play.against[node, PLAYS], 1)
                reach[folded], reach[played] = reach[node] * (1 - plays), reach[node] * plays
            else:
                reach[played] = reach[node] * self.frequencies[node]
                reach[folded] = reach[node] * (1 - self.frequencies[node] @ CLASS_CHANCES)
        return reach

    def own_reaches(self) -> Floats:
        """[decision, class]: how often the decision comes, for the seat that makes it."""
        reach = np.ones((len(self.play.values), CLASS_COUNT))
        for node, (folded, played) in enumerate(self.game.children):
            plays = np.minimum(self.play.against[node, PLAYS], 1)
            reach[folded], reach[played] = reach[node] * (1 - plays), reach[node] * plays
        return reach[: len(self.tree.decisions)]

    def seat_values(self) -> Floats:
        """In big blinds, as the payoffs are. `evaluate` must have been called."""
        chances = self.reaches()[len(self.tree.decisions) :] @ CLASS_CHANCES
        return np.asarray(np.einsum("e,eo,eso->s", chances, self.play.chances, self.game.payoffs))


def _game(tree: Tree, payoffs: Floats, locks: Mapping[str, Floats]) -> Game:
    nodes: list[Decision | Ending] = [*tree.decisions, *tree.endings]
    index = {node: at for at, node in enumerate(nodes)}
    seats = np.full((len(tree.endings), 3), -1, np.int64)
    ranges = np.full_like(seats, len(tree.decisions))
    for at, ending in enumerate(tree.endings):
        seats[at, : len(ending.seats)] = ending.seats
        for place, seat in enumerate(ending.chose):
            ranges[at, place] = index[Decision(seat, ending.chose[:place])]
    children = [[index[child] for child in tree.children[each]] for each in tree.decisions]
    return Game(
        actors=np.array([each.seat for each in tree.decisions], np.int64),
        children=np.array(children, np.int64).reshape(-1, 2),
        is_locked=np.array([each.name in locks for each in tree.decisions], bool),
        seats=seats,
        ranges=ranges,
        payoffs=payoffs,
        meetings=_meetings(),
    )
