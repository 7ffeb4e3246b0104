"""Both players' strategies for a whole game, as they are learned and measured."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokermath.cards.combos import COMBO_COUNT
from pokermath.cards.suits import RENAMED_COMBOS
from pokermath.equity.blockers import unblocked_weight
from pokermath.kernels.arrays import Floats, Singles, aligned_each
from pokermath.kernels.jit import kernel
from pokermath.kernels.lanes import LANES
from pokermath.kernels.threads import Spaces, in_order, thread_count
from pokermath.postflop.boards import Deck
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.payoffs import payoffs_of
from pokermath.postflop.solver.cfr import best_gain, learn_boards, walk_game
from pokermath.postflop.solver.endings import Memory
from pokermath.postflop.solver.groups import (
    OPEN,
    Groups,
    Run,
    Share,
    groups_of,
    start_run,
    walk_groups,
)
from pokermath.postflop.solver.laying_out import lay_out
from pokermath.postflop.solver.layout import END_NODE, FIRST_SLOT, ROW, SLOT, SLOTS
from pokermath.postflop.solver.learning import Walk, learning, watching
from pokermath.postflop.solver.sweeps import SUMS_A_HAND
from pokermath.postflop.tree.nodes import RIVER, Node, build_tree
from pokermath.postflop.tree.paths import follow

_SLOTS_BETWEEN_PAUSES = 2**24
_SLOTS_TO_SHARE_A_TURN = 2**18

Reaches = list[Floats]  # by player, and then by their hands


class Strategies:
    _last_street = RIVER  # that is walked combo by combo

    def __init__(
        self,
        game: PostflopGame,
        is_narrow: Callable[[int], bool] = lambda _: False,
        held: dict[str, Floats] | None = None,
    ) -> None:
        """`is_narrow` says, from the number of slots, whether each takes 16 bits.

        `held` has the [action, combo] frequencies of decisions that aren't learned, by their paths.
        """
        self.deck, self.root, self.payoffs = Deck(game), self._tree_of(game), payoffs_of(game)
        self.layout, tree = lay_out(
            self.root, self.deck, self.payoffs, held or {}, self._last_street
        )
        self._numbers, self._rows = tree.numbers, tree.rows
        self.slots = int(self.layout.boards[-1, FIRST_SLOT] + self.layout.boards[-1, SLOTS])
        self._stride = int(self.layout.widths[2])
        narrow = is_narrow(self.slots)
        regrets, averages = aligned_each([self.slots * (2 - narrow)] * 2, np.uint16)
        self.memory = Memory(regrets, averages, narrow, *self._scratch())
        self._first_rows = self.layout.nodes[: self.layout.chunks[0, END_NODE], ROW]
        self._deals = float(self.deck.scaled[0] @ unblocked_weight(self.deck.scaled[1]))
        self._memories, self._memory_numbers = Spaces[tuple[int, Memory]](), count()
        self.pauses_an_iteration = 2 + 2 * (self.slots // _SLOTS_BETWEEN_PAUSES)
        street = self.root.street
        is_shared = not street or (street < RIVER and self.slots > _SLOTS_TO_SHARE_A_TURN)
        self._groups = None
        if is_shared and len(self.layout.chunks) > 1:
            self._groups = groups_of(self.layout, self.memory, self._walks_per_pause())
        deals = [] if street else [self._numbers[node] for node in self.turn_deals()]
        self._turn_deal_rows = self.layout.nodes[deals, ROW] * self._stride

        self.iterations = 0
        # These are from the last measuring.
        self.exploitability: float | None = None
        self.values: list[Singles] = []  # by player: [node of the first street, hand]
        shape = 2, len(self.deck.boards[0].children), len(deals), self._stride
        self.turn_values = np.zeros(shape, np.float32)  # [player, turn, deal, hand]

    def _tree_of(self, game: PostflopGame) -> Node:
        return build_tree(game)

    def _walks_per_pause(self) -> float:
        """In a large game, this is only a part of one walk."""
        return _SLOTS_BETWEEN_PAUSES / self.slots

    def learn_until(self, last: int) -> Iterator[None]:
        before = self.iterations
        if self._groups and before < last:
            walks = [
                walk for each in range(before, last) for walk in self._learning(each + 1, last)
            ]
            for done in self._run(self._groups, walks):
                self.iterations = before + done // 2
                yield
        while self.iterations < last:
            first = self.iterations + 1
            self.iterations = min(first + _SLOTS_BETWEEN_PAUSES // self.slots, last)
            learn_boards(self.layout, self.memory, first, self.iterations + 1)
            yield

    def measure(self) -> Iterator[None]:
        """Value both players' average strategies, and their best responses at unlocked choices."""
        self.values, gained = [], 0.0
        for player in range(2):
            if self._groups:
                yield from (None for _ in self._run(self._groups, [watching(player, False)]))
            else:
                walk_game(self.layout, self.memory, watching(player, False))
                yield
            gained += best_gain(self.layout.ranges, player, self.memory.bests, self.memory.values)
            self.values.append(self._by_row(self.memory.values).take(self._first_rows, axis=0))
        self.exploitability = gained / 2 / self._deals

    def first_street(self, played: dict[Node, Floats]) -> tuple[dict[Node, Reaches], list[Any]]:
        """Return the reaches below these decisions, and each player's [node, hand] values."""
        return reaches_below(self.root, self.deck.by_hand(self.deck.scaled), played), self.values

    def averages(self, boards: range, first: int, end: int) -> NDArray[Any]:
        """[board, slot] for some sibling boards, as 16-bit fractions if that is how they are kept."""
        kept = (
            self.memory.averages if self.memory.is_narrow else self.memory.averages.view(np.float32)
        )
        starts = self.layout.boards[boards.start : boards.stop, FIRST_SLOT].tolist()
        return np.array([kept[start + first : start + end] for start in starts])

    def slot_of(self, node: Node) -> int:
        """Return where the node's slots start, among those of one board."""
        return int(self.layout.nodes[self._numbers[node], SLOT])

    def average_at(self, node: Node, board: int = 0) -> Floats:
        """[action, hand] on one of the deck's boards."""
        assert node.player is not None
        first, count = self.slot_of(node), len(node.children)
        end = first + count * self.layout.widths[node.player]
        (kept,) = self.averages(range(board, board + 1), first, end)
        return by_action(kept, count)[:, : len(self.deck.hands[node.player])]

    def frequencies_at(self, path: str) -> Floats:
        """Give the [action, combo] frequencies of the decision that a path leads to, on any street."""
        place = follow(self.deck.game, self.root, path)
        assert place.node.player is not None
        board, renaming = self.deck.board_after(place.dealt)
        by_combo = np.zeros((len(place.node.children), COMBO_COUNT))
        by_combo[:, self.deck.hands[place.node.player]] = self.average_at(place.node, board)
        return np.asarray(by_combo[:, RENAMED_COMBOS[renaming]])

    def turn_deals(self) -> list[Node]:
        """Below a flop: each node at which the turn's betting ends, and a river comes."""
        openings = (node.next_street for node in self.root.on_this_street() if node.next_street)
        return [node for each in openings for node in each.on_this_street() if node.next_street]

    def _learning(self, iteration: int, last: int) -> list[Walk]:
        return [learning(player, iteration) for player in range(2)]

    def _run(self, groups: Groups, walks: list[Walk]) -> Iterator[int]:
        """Make these walks on all the threads. Each pause says how many are done."""
        run = start_run(self.layout, groups, walks)

        def threads() -> Iterator[int]:
            while run.counts[OPEN] < len(walks):
                yield thread_count()

        def take_part(parts: int) -> None:
            with self._memories.borrow(self._new_memory) as (number, own):
                self._walk_groups(own, groups, run, (number % parts, parts))

        for _ in in_order(take_part, threads()):
            yield int(run.counts[OPEN])

    def _walk_groups(self, own: Memory, groups: Groups, run: Run, share: Share) -> None:
        walk_groups(self.layout, own, groups, run, share, self._turn_deal_rows, self.turn_values)

    def _new_memory(self) -> tuple[int, Memory]:
        """Return a number for one more thread, and the same slots with rows of its own."""
        return next(self._memory_numbers), Memory(*self.memory[:3], *self._scratch())

    def _scratch(self) -> list[Singles]:
        sizes = (
            [self._rows * self._stride] * 3
            + [self._stride * LANES] * 2
            + [(SUMS_A_HAND * self._stride + 1) * LANES]
        )
        return aligned_each(sizes, np.float32)

    def _by_row(self, rows: Singles) -> Singles:
        return rows.reshape(-1, self._stride)


def by_action(kept: NDArray[Any], actions: int) -> Floats:
    """[action, hand] of one decision's averages, which are kept as [vector of hands, action, lane]."""
    return _frequencies(kept.astype(float).reshape(-1, actions, LANES))


@kernel
def _frequencies(kept: Floats) -> Floats:
    vectors, actions, _ = kept.shape
    played = np.zeros((actions, vectors * LANES))
    for vector in range(vectors):
        for lane in range(LANES):
            total = 0.0
            for action in range(actions):
                total += kept[vector, action, lane]
            for action in range(actions):
                share = kept[vector, action, lane] / total if total else 1 / actions
                played[action, vector * LANES + lane] = share
    return played


def reaches_below(root: Node, reaching: Reaches, played: dict[Node, Floats]) -> dict[Node, Reaches]:
    """In the order of the street's nodes. `played` is [action, hand] for each of its decisions."""
    reaches = {root: reaching}
    for node, shares in played.items():
        first, second = reaches[node]
        for child, share in zip(node.children, shares, strict=True):
            reaches[child] = [first, second * share] if node.player else [first * share, second]
    return reaches
