"""The pots that the model is fitted to. Their ranges come from solving tables with the model so far."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np

from pokermath.kernels.arrays import Floats
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solver.iteration import solve_preflop
from pokermath.preflop.tree.lines import play_line
from pokermath.preflop.tree.rules import TREES
from pokermath.progress import finish
from pokermath.storing import canonical, key_of
from pokermath.table.preflop_betting import PreflopBetting
from pokermath.table.table import Table

_FINAL_TABLE, _FLAT = (30, 20, 14, 10.5, 8, 6, 4.8), (22, 20, 17, 15, 13.5, 12.5)
_LEAST_REACH = 1e-4
_VARIETY = 0.3  # a pot is chosen by this power of how often it comes, so rare ones come too


def _even(seats: int, depth: int, **rest: float) -> Table:
    return Table((depth,) * seats, **rest)  # type: ignore[arg-type]


def _knockout(stacks: tuple[float, ...], prizes: tuple[float, ...], *bounties: float) -> Table:
    return Table(stacks, bb_ante=1, prizes=prizes, bounties=bounties, progressive=0.5)


# Each round has its tables, with the number of pots to take from each.
ROUNDS: tuple[dict[Table, int], ...] = (
    {
        _even(7, 14, bb_ante=1): 3,
        _even(7, 24, bb_ante=1): 4,
        _even(6, 45, bb_ante=1): 5,
        _even(5, 90): 5,
        _even(5, 110, rake=5, rake_cap=3): 4,
        _even(2, 30): 2,
        Table((45, 20, 30, 9, 25), bb_ante=1, prizes=_FINAL_TABLE[:5]): 4,
        Table((28, 50, 7, 35, 24), bb_ante=1, prizes=(40, 35, 25, 20)): 5,
        _knockout((40, 22, 55, 18), (30, 25, 17, 12), 12, 20, 6, 9): 4,
    },
    {
        _even(8, 11, bb_ante=1): 3,
        _even(8, 16, bb_ante=1): 6,
        _even(8, 22, bb_ante=1): 7,
        _even(7, 32, bb_ante=1): 8,
        _even(8, 55, bb_ante=1): 8,
        _even(6, 80, bb_ante=1): 7,
        _even(6, 105): 10,
        _even(5, 150): 6,
        _even(6, 95, rake=5, rake_cap=4): 6,
        _even(4, 50, rake=8, rake_cap=8): 4,
        _even(2, 18): 3,
        _even(2, 60): 3,
        Table((18, 70, 33, 26, 6, 41, 21), bb_ante=1, prizes=_FINAL_TABLE): 8,
        Table((65, 24, 10, 45, 5, 32), bb_ante=1, prizes=_FLAT): 7,
        Table((36, 8, 22, 48), bb_ante=1, prizes=(50, 30, 20)): 6,
        Table((30, 11, 44, 26, 38), bb_ante=1, prizes=(25, 25, 25, 25)): 4,
        _knockout((52, 16, 27, 38, 24), (28, 26, 18, 13, 9), 10, 5, 14, 4, 8): 6,
        Table((35, 60, 20, 42), bb_ante=1, bounties=(16, 16, 16, 16)): 4,
    },
    {
        _even(9, 18, bb_ante=1): 5,
        _even(8, 28, bb_ante=1): 6,
        _even(7, 42, ante=0.125): 6,
        _even(6, 70): 6,
        _even(6, 120, rake=4, rake_cap=2): 5,
        Table((31, 14, 55, 23, 40, 8), bb_ante=1, prizes=_FLAT): 6,
        _knockout((26, 48, 13, 34, 61, 20), _FINAL_TABLE[:6], 7, 3, 12, 9, 15, 5): 6,
    },
)


@dataclass(frozen=True, eq=False)
class FlopPot:
    """Two players as the flop is dealt."""

    table: Table
    line: tuple[str, ...]
    ranges: Floats  # [out of position or in, class]

    @cached_property
    def betting(self) -> PreflopBetting:
        return play_line(self.table, self.line)

    @cached_property
    def name(self) -> str:
        return key_of("pot", [canonical(self.table), self.line, self.ranges.tolist()])[:12]

    @property
    def spr(self) -> float:
        return min(map(self.betting.behind, self.betting.playing_on)) / self.betting.pot


def pots_at(table: Table, count: int) -> list[FlopPot]:
    """Solve the table, and draw this many of its heads-up pots that have betting left."""
    solution = finish(solve_preflop(PreflopGame(table, TREES["full"])))
    chance, drawn = Random(key_of("table", canonical(table))), []
    for path, node in solution.game.tree.decisions.items():
        decision = solution.decisions[path]
        for choice, child in zip(decision.choices, node.children, strict=True):
            is_called = (
                not child.actions and len(child.betting.live) == len(child.betting.playing_on) == 2
            )
            if is_called and (reach := decision.reached * choice.share) > _LEAST_REACH:
                drawn.append((chance.expovariate(reach**_VARIETY), child))
    pots = []
    for _, ending in sorted(drawn, key=lambda each: each[0])[:count]:
        held = np.array([solution.range_at(ending, seat) for seat in ending.betting.playing_on])
        pots.append(FlopPot(table, ending.steps, (held / held.max(axis=1, keepdims=True)).round(2)))
    return pots
