"""A solved preflop game, and the decisions that are read from its arrays."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from pokermath.cards.combos import CLASS_COUNT, CLASS_SIZES
from pokermath.decisions import Decision
from pokermath.kernels.arrays import Floats
from pokermath.preflop.flop_model.model import flop_model
from pokermath.preflop.game import PreflopGame, PreflopLock
from pokermath.preflop.tree.nodes import PreflopNode

# Raise this by hand when a change gives any game another answer. Stored solutions are then renewed.
MODEL_VERSION = 5
# Before this version, an all-in of less than a full raise reopened the betting.
SHORT_ALL_INS_SINCE = 3
TARGET = 0.001  # exploitability, in big blinds a hand
# The most that one hand may give up at a common decision, in big blinds, at these effective stacks.
# The first leaves room for the error in the EVs themselves.
WORST_HAND_TARGETS = {24: 0.06, 40: 0.1, 100: 0.1, 300: 0.3}
# At nine seats of 10 bb, in big blinds, as dealing real cards finds them. A test holds them to that.
EV_ERROR, EV_ERROR_IGNORING_FOLDS = 0.02, 0.2
TOO_CLOSE = 0.01  # a smaller loss is no mistake, in big blinds
COMMON = 0.001  # a decision that comes less often than this may be left rougher
_NEGLIGIBLE = 1e-3  # an action that less of a range takes adds nothing to the chance of a flop
_EVERY_HAND: Floats = CLASS_SIZES.astype(float)  # in combos


@dataclass(frozen=True, eq=False)
class PreflopSolution:
    """Its arrays have a row for each action of each decision, in the order of the game's tree."""

    game: PreflopGame
    frequencies: Floats  # [action, class]
    evs: Floats  # [action, class], in big blinds from its decision's first action
    reaches: Floats  # [decision]
    before: tuple[float, ...]  # each seat's worth: 0, or under ICM its prize money
    values: tuple[float, ...]  # and on average after the hand, in big blinds won or prize money
    exploitability: float  # the most that a seat gains by a best response, in big blinds a hand
    worst_hand: float  # the most that one hand gives up at a common decision, in big blinds
    iterations: int
    # These are the ranges given to real actions that the solution would hardly ever take.
    assumed: tuple[PreflopLock, ...] = ()

    @property
    def is_converged(self) -> bool:
        return self.exploitability <= TARGET

    @property
    def worst_hand_target(self) -> float:
        table = self.game.table
        deepest = sorted(table.stacks)[-2] / table.big_blind
        return float(np.interp(deepest, [*WORST_HAND_TARGETS], [*WORST_HAND_TARGETS.values()]))

    def is_locked(self, node: PreflopNode) -> bool:
        """Whether any of a decision's actions has a range that was given or assumed."""
        assumed = (self.game.tree.lockable[lock.name] for lock in self.assumed)
        return self.game.is_locked(node) or any(each in node.children for each in assumed)

    @cached_property
    def decisions(self) -> Mapping[str, Decision]:
        """Map each path to its decision. Their EVs are in the unit of `values`."""
        return _Decisions(self)

    def range_at(self, node: PreflopNode, seat: int) -> Floats:
        """Return how often each class plays this seat's line, skipping actions that none takes."""
        weights = np.ones(CLASS_COUNT)
        for earlier, action in self.game.tree.line_to(node):
            if earlier.seat == seat:
                weights = _narrowed(weights, self.frequencies[self.rows_of(earlier)][action])
        return weights

    def rows_of(self, node: PreflopNode) -> slice:
        """Return where a decision's actions are in `frequencies` and `evs`."""
        first = self._first_rows[node.path]
        return slice(first, first + len(node.actions))

    @cached_property
    def _first_rows(self) -> dict[str, int]:
        nodes = self.game.tree.decisions
        rows = accumulate((len(node.actions) for node in nodes.values()), initial=0)
        return dict(zip(nodes, rows, strict=False))


def _narrowed(weights: Floats, frequencies: Floats) -> Floats:
    narrowed = weights * frequencies
    return narrowed if narrowed.any() else weights


class _Decisions(Mapping[str, Decision]):
    """Each is made when it is first wanted, since a page shows a few of many hundreds."""

    def __init__(self, solution: PreflopSolution) -> None:
        self._solution, self._nodes = solution, solution.game.tree.decisions
        self._places = {path: place for place, path in enumerate(self._nodes)}
        self._made: dict[str, Decision] = {}
        self._known_flop_chances: dict[str, float] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self._nodes)

    def __len__(self) -> int:
        return len(self._nodes)

    def __getitem__(self, path: str) -> Decision:
        if path not in self._made:
            solution, node = self._solution, self._nodes[path]
            rows, blind = solution.rows_of(node), solution.game.valuation.big_blind_worth
            reached, flop_chances = solution.reaches[self._places[path]], self._flop_chances(node)
            has_acted = node.seat in node.betting.entered
            self._made[path] = Decision(
                node.seat,
                node.actions,
                solution.frequencies[rows],
                solution.evs[rows] * blind,
                float(reached),
                tolerance=TOO_CLOSE * blind,
                held=solution.range_at(node, node.seat) if has_acted else None,
                is_locked=solution.is_locked(node),
                is_rough=not solution.is_converged or bool(reached < COMMON),
                rests_on_assumption=bool(solution.assumed),
                flop_chances=flop_chances,
                flop_error=0.0 if flop_chances is None else self._flop_error(node) * blind,
            )
        return self._made[path]

    def _flop_error(self, node: PreflopNode) -> float:
        """Return the model's error, in big blinds, in the pot that a call here would make."""
        betting, table = node.betting, node.betting.table
        pot = betting.after(betting.call).pot / table.big_blind
        return flop_model().error_in(pot, betting.raises > 1, bool(table.prizes or table.bounties))

    def _flop_chances(self, node: PreflopNode) -> Floats | None:
        solution = self._solution
        if not solution.game.models_flops:
            return None
        ranges = {
            seat: CLASS_SIZES * solution.range_at(node, seat) for seat in node.betting.entered
        }
        return np.array(
            [self._flop_chance(node, action, ranges) for action in range(len(node.actions))]
        )

    def _flop_chance(self, node: PreflopNode, action: int, ranges: dict[int, Floats]) -> float:
        """Return how often an action leads to a flop with chips behind, over whole ranges.

        `ranges` has the combos of each class that seats hold before the action. A seat that isn't in
        it has every hand.
        """
        child = node.children[action]
        if not child.actions:
            return float(bool(child.betting.playing_on))
        if child.path not in self._known_flop_chances:
            frequencies, rows_of = self._solution.frequencies, self._solution.rows_of
            if node.seat in child.betting.entered:
                own = ranges.get(node.seat, _EVERY_HAND)
                ranges = ranges | {node.seat: _narrowed(own, frequencies[rows_of(node)][action])}
            held = ranges.get(child.seat, _EVERY_HAND)
            shares = (frequencies[rows_of(child)] @ held / held.sum()).tolist()
            self._known_flop_chances[child.path] = sum(
                share * self._flop_chance(child, following, ranges)
                for following, share in enumerate(shares)
                if share > _NEGLIGIBLE
            )
        return self._known_flop_chances[child.path]
