"""A flop solved combo by combo on the flop and the turn, over simplified rivers."""

import numpy as np

from pokermath.kernels.arrays import Floats, aligned
from pokermath.kernels.lanes import LANES
from pokermath.kernels.threads import Spaces
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.solver.endings import Memory
from pokermath.postflop.solver.flat_tree import flatten, streets_of
from pokermath.postflop.solver.flop_means import first_means
from pokermath.postflop.solver.groups import Groups, Run, Share
from pokermath.postflop.solver.layout import IS_SYMMETRIC, REACH_ROW, ROW, Layout
from pokermath.postflop.solver.learning import Walk
from pokermath.postflop.solver.quick_walks import SimpleRivers, walk_turns
from pokermath.postflop.solver.river_buckets import buckets_for, river_buckets
from pokermath.postflop.solver.river_corrections import EXTRA_ROWS, TableScratch
from pokermath.postflop.solver.simple_rivers import RiverLines, Scratch
from pokermath.postflop.solver.strategies import Reaches, Strategies
from pokermath.postflop.solver.sweeps import SUMS_A_HAND
from pokermath.postflop.tree.nodes import RIVER, Node, build_tree

_CORRECT_EVERY = 6  # iterations


class QuickStrategies(Strategies):
    """Its own tree stops where each river is dealt. The rivers' betting is learned apart, on cells."""

    _last_street = RIVER - 1

    def __init__(self, game: PostflopGame, held: dict[str, Floats] | None = None) -> None:
        super().__init__(game, lambda _: True, held)
        # The simplified rivers leave out no card for being like another.
        self.layout.boards[1:, IS_SYMMETRIC] = False
        self._cells = buckets_for(game) * LANES  # the stride of a row of them
        lines, self._cell_rows, slots = self._lay_out_rivers()
        turns = len(self.deck.boards[0].children)
        errors = 4 * len(lines.deal_rows) * self._stride
        self._rivers = SimpleRivers(
            lines,
            river_buckets(self.deck, self._stride),
            aligned(turns * slots, np.uint16).reshape(turns, -1),
            aligned(turns * errors, np.float32).reshape(turns, -1),
            _CORRECT_EVERY,
        )
        self._scratches = Spaces[Scratch]()
        self._means = first_means(self.layout, self._deals)

    def _walks_per_pause(self) -> float:
        return min(super()._walks_per_pause(), 1)  # the rivers' slots aren't counted

    def _tree_of(self, game: PostflopGame) -> Node:
        root = build_tree(game)
        self._river_streets = streets_of(root)[RIVER]
        for deal, (opening, *_) in self._river_streets:
            assert deal
            deal.next_street = Node(opening.betting, RIVER, None)
        return root

    def _lay_out_rivers(self) -> tuple[RiverLines, int, int]:
        """Also return the number of rows, and of slots, that a turn's cells take."""
        deals, game = [deal for deal, _ in self._river_streets if deal], self.deck.game
        padding = -len(deals) % LANES
        unused = [Node(game.opening, RIVER, None) for _ in range(padding)]
        tree = flatten(
            self.payoffs,
            [[], [], self._river_streets],
            deals + unused,
            (self._cells, self._cells),
            {},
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

    def _learning(self, iteration: int, last: int) -> list[Walk]:
        """Looking ahead overstates the values, which are the answer here, so it fades out by the end."""
        assert not self.iterations, "A quick solve is learned in one run."
        walks, left = super()._learning(iteration, last), 1 - iteration / last
        return [walk._replace(look_ahead=walk.look_ahead * left) for walk in walks]

    def first_street(self, played: dict[Node, Floats]) -> tuple[dict[Node, Reaches], list[Floats]]:
        """Give means over the iterations, since no one strategy of the rivers was kept to value."""
        first, second = map(len, self.deck.hands)
        rows = zip(self.root.on_this_street(), *self._means.reaches[::-1], strict=True)
        reaches = {node: [own[:first], other[:second]] for node, own, other in rows}
        return reaches, list(self._means.values)

    def _walk_groups(self, own: Memory, groups: Groups, run: Run, share: Share) -> None:
        with self._scratches.borrow(self._new_scratch) as spare:
            walk_turns(self.layout, own, groups, run, share, self._rivers, spare, self._means)

    def _new_scratch(self) -> Scratch:
        reaches, values = (aligned(self._cell_rows * self._cells, np.float32) for _ in range(2))
        rivers = Memory(*self.memory[:2], True, reaches, values, values, *self.memory[-3:])
        sizes = (
            self._stride,
            self._stride,
            52,
            self._cells,
            len(self._rivers.lines.deal_rows) // LANES * (self._stride + 1),
        )
        by_line = (aligned(size * LANES, np.float32) for size in sizes)
        return Scratch._make((rivers, values, *by_line, self._new_table_scratch()))

    def _new_table_scratch(self) -> TableScratch:
        count = self._rivers.buckets.per_lane
        rows = count + EXTRA_ROWS
        paths = aligned(self._cell_rows * self._cells, np.float32)
        paths[:] = 1
        tables = aligned(len(self._rivers.lines.deal_rows) * rows * self._cells, np.float32)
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
