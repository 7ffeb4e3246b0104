"""A flop solved combo by combo on the flop and the turn, over simplified rivers."""

from collections.abc import Iterator

import numpy as np

from pokermath.kernels.arrays import Floats, aligned
from pokermath.kernels.lanes import LANES
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.solver.endings import Memory
from pokermath.postflop.solver.flat_tree import flatten, streets_of
from pokermath.postflop.solver.layout import IS_SYMMETRIC, REACH_ROW, ROW, Layout
from pokermath.postflop.solver.learning import Walk, learning
from pokermath.postflop.solver.river_buckets import buckets_for, river_buckets
from pokermath.postflop.solver.river_corrections import EXTRA_ROWS, TableScratch
from pokermath.postflop.solver.simple_rivers import RiverLines, Scratch, walk_turns
from pokermath.postflop.solver.strategies import Reaches, Strategies
from pokermath.postflop.solver.sweeps import SUMS_A_HAND
from pokermath.postflop.tree.nodes import RIVER, Node, build_tree

_CORRECT_EVERY = 6  # iterations
_STEADY = 0.001  # a swing in value, in pots, that is too small to count against an iteration


class QuickStrategies(Strategies):
    """Its own tree stops where each river is dealt. The rivers' betting is learned apart, on cells."""

    _last_street = RIVER - 1

    def __init__(self, game: PostflopGame, held: dict[str, Floats] | None = None) -> None:
        super().__init__(game, lambda _: True, held)
        # The simplified rivers leave out no card for being like another.
        self.layout.boards[1:, IS_SYMMETRIC] = False
        self._cells = buckets_for(game) * LANES  # the stride of a row of them
        self._lines, self._cell_rows, slots = self._lay_out_rivers()
        self._buckets = river_buckets(self.deck, self._stride)
        errors = 4 * len(self._lines.deal_rows) * self._stride
        self._regrets = aligned(len(self._next) * slots, np.uint16).reshape(len(self._next), -1)
        self._errors = aligned(len(self._next) * errors, np.float32).reshape(len(self._next), -1)
        self._scratches: list[Scratch] = []
        flop = self.layout.nodes[: len(self._first_rows)]
        self._reach_rows = flop[:, REACH_ROW : REACH_ROW + 2].T
        # Running means over the iterations, as [walker, node of the flop, hand].
        self._mean_values, self._mean_reaches = np.zeros((2, 2, len(flop), self._stride))
        self._weight = 0.0  # of all the iterations in those means
        self._last_values = np.zeros((2, self._stride))
        self._swings = np.ones(2)  # how far each player's hands last moved in value, in pots

    def _group_count(self) -> int:
        return 4  # since a call from Python takes as long as a turn

    def _tree_of(self, game: PostflopGame) -> Node:
        root = build_tree(game)
        self._rivers = streets_of(root)[RIVER]
        for deal, (opening, *_) in self._rivers:
            assert deal
            deal.next_street = Node(opening.betting, RIVER, None)
        return root

    def _lay_out_rivers(self) -> tuple[RiverLines, int, int]:
        """Also return the number of rows, and of slots, that a turn's cells take."""
        deals, game = [deal for deal, _ in self._rivers if deal], self.deck.game
        padding = -len(deals) % LANES
        unused = [Node(game.opening, RIVER, None) for _ in range(padding)]
        tree = flatten(
            self.payoffs, [[], [], self._rivers], deals + unused, (self._cells, self._cells), {}
        )
        slots = max(tree.slots[RIVER], self._cells)
        layout = Layout._make((*tree.arrays, *self.layout[len(tree.arrays) :]))._replace(
            boards=np.array([[0, 0, 0, RIVER, 0, slots]]),
            chances=np.ones(1),
            widths=np.full(3, self._cells),
            ending_reaches=tree.ending_reaches,
        )
        rows = self.layout.nodes[[self._numbers[deal] for deal in deals + deals[:1] * padding]]
        lines = RiverLines(
            layout,
            rows[:, REACH_ROW : REACH_ROW + 2].T.copy() * self._stride,
            rows[:, ROW] * self._stride,
            np.arange(len(rows)) * self._cells,
            tree.ending_lines,
            len(deals),
        )
        return lines, tree.rows, slots

    def learn_until(self, last: int) -> Iterator[None]:
        """Later iterations count for more in the means, and unsteady ones for less.

        Now and then the strategies swing wildly for a few iterations. An exact solve measures that
        and goes on, but this one can't, so it all but leaves those iterations out.
        Looking ahead overstates the values, which are the answer here, so it fades out by the end.
        """
        while self.iterations < last:
            self.iterations += 1
            weight = self.iterations**4 / (self._swings.sum() + _STEADY) ** 2
            self._weight += weight
            for player in range(2):
                walk = learning(player, self.iterations)
                look_ahead = walk.look_ahead * (1 - self.iterations / last)
                walk = walk._replace(look_ahead=look_ahead, step=weight / self._weight)
                yield from self._walk(walk)
                self._record(walk)

    def _record(self, walk: Walk) -> None:
        player, values = walk.player, self._by_row(self.memory.values)[self._first_rows]
        reaches = self._by_row(self.memory.reaches)[self._reach_rows[player]]
        self._mean_values[player] += (values - self._mean_values[player]) * walk.step
        self._mean_reaches[player] += (reaches - self._mean_reaches[player]) * walk.step
        moved = abs(values[0] - self._last_values[player])
        self._swings[player] = self.layout.ranges[player] @ moved / self._deals
        self._last_values[player] = values[0]

    def first_street(self, played: dict[Node, Floats]) -> tuple[dict[Node, Reaches], list[Floats]]:
        """Give means over the iterations, since no one strategy of the rivers was kept to value."""
        first, second = map(len, self.deck.hands)
        rows = zip(self.root.on_this_street(), *self._mean_reaches[::-1], strict=True)
        reaches = {node: [own[:first], other[:second]] for node, own, other in rows}
        return reaches, list(self._mean_values)

    def _walk_boards(self, memory: Memory, walk: Walk, boards: range) -> None:
        try:
            spare = self._scratches.pop()
        except IndexError:
            spare = self._new_scratch()
        is_correcting = (self.iterations + np.array(boards)) % _CORRECT_EVERY == 0
        walk = walk._replace(step=0.0)  # only the flop's average strategy is ever read
        learned = self._regrets, self._errors
        walk_turns(
            self.layout,
            memory,
            walk,
            boards[0],
            is_correcting,
            self._lines,
            self._buckets,
            learned,
            spare,
        )
        self._scratches.append(spare)

    def _new_scratch(self) -> Scratch:
        reaches, values = (aligned(self._cell_rows * self._cells, np.float32) for _ in range(2))
        rivers = Memory(*self.memory[:2], True, reaches, values, values, *self.memory[-3:])
        sizes = (
            self._stride,
            self._stride,
            52,
            self._cells,
            len(self._lines.deal_rows) // LANES * (self._stride + 1),
        )
        by_line = (aligned(size * LANES, np.float32) for size in sizes)
        return Scratch._make((rivers, values, *by_line, self._new_table_scratch()))

    def _new_table_scratch(self) -> TableScratch:
        count, rows = self._buckets.per_lane, self._buckets.per_lane + EXTRA_ROWS
        paths = aligned(self._cell_rows * self._cells, np.float32)
        paths[:] = 1
        tables = aligned(len(self._lines.deal_rows) * rows * self._cells, np.float32)
        sums = SUMS_A_HAND * self._stride + 1
        sizes = (
            rows * self._cells,
            rows * count,
            52 * count,
            52 * count,
            count,
            sums,
            2 * count,
            self._stride,
        )
        return TableScratch(paths, tables, *(aligned(size * LANES, np.float32) for size in sizes))
