"""Clearing a plain preflop decision from the nearest shipped chart, with no solving.

The chart is of another table, so each EV gets a margin that grows with the differences between the
two. A play is cleared only if it would still lose less than `SMALL_LOSS` with the margins against it.
`python -m benchmarks.screen` measures how often that hides a mistake.
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import log
from statistics import fmean
from typing import NamedTuple

import numpy as np
from msgspec import structs

from pokermath.analysis.grading import grade
from pokermath.decisions import Decision
from pokermath.kernels.arrays import Floats
from pokermath.preflop.charts import presets
from pokermath.preflop.flop_model.pressure import REWARD, RISK, pressure_on
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solution import COMMON, TOO_CLOSE, PreflopSolution
from pokermath.preflop.tree.lines import play_line
from pokermath.preflop.tree.rules import TREES
from pokermath.storing import unpack
from pokermath.table.actions import Action, ActionKind, with_action
from pokermath.table.preflop_betting import PreflopBetting
from pokermath.table.table import Table
from pokermath.value import Valuation

SMALL_LOSS = 0.1  # big blinds
_LEAST_REACH = COMMON / 5  # a chart's rarer decisions aren't kept
_FLAT_PRIZES = 0.9  # second prize, as a share of the first
_LEAST_ANTES, _LEAST_CASH_DEPTH = 0.3, 60  # big blinds


class Gaps(NamedTuple):
    """How far a real decision is from a chart's. The last four favour playing, or else folding."""

    always: float
    depth: float  # the logarithm of the ratio of the stacks at risk
    others: float  # its mean over every opponent who is still in
    sizes: float  # the same for the bet faced
    left_out: float  # how many real actions the chart lacks, and takes for folds
    better_price: float  # the pot odds, as logarithms
    worse_price: float
    reward: float  # from prizes and bounties. See `Pressure`
    risk: float


# Each gap's part of the margin, for every big blind in the geometric mean of the pot and the bet.
_BOLDER = np.array(Gaps(0.033, 0.04, 0.033, 0.02, 0.02, 0.2, 0, 0.35, 0.03))
_TAMER = np.array(Gaps(0.1, 0.2, 0.3, 0.3, 3, 0, 6, 0, 0.7))


@dataclass(frozen=True, eq=False)
class ChartDecision:
    """A chart's decision, with the real table's actions and units."""

    decision: Decision
    played: int
    real: PreflopBetting
    charted: PreflopBetting  # the same point at the chart's table
    valuation: Valuation  # of the real table
    left_out: int  # as in `Gaps`
    raised_to: float  # the chart's size for the raise that was made, in big blinds, or else 0

    @cached_property
    def gaps(self) -> Gaps:
        gaps = _gaps(self.real, self.charted, self.valuation)._replace(left_out=self.left_out)
        if not self.raised_to:
            return gaps
        in_blinds = self.decision.actions[self.played].amount / self.real.big_blind
        return gaps._replace(sizes=gaps.sizes + abs(log(in_blinds / self.raised_to)))

    @property
    def stakes(self) -> Floats:
        """Return the big blinds that each action's margin grows with."""
        real = self.real
        bets = np.minimum([action.amount for action in self.decision.actions], real.stack_at_risk)
        return np.asarray(np.sqrt(bets * real.pot) / real.big_blind)

    def clears(self, hand: int) -> bool:
        decision, played, stakes = self.decision, self.played, self.stakes
        if grade(decision, hand, played).cost:
            return False
        is_bolder = np.arange(len(stakes)) > played
        margins = np.where(is_bolder, _BOLDER @ self.gaps, _TAMER @ self.gaps)
        margins *= np.maximum(stakes, stakes[played])
        margins[played] = 0
        evs = decision.evs[:, hand] / self.valuation.big_blind_worth
        return bool((evs + margins).max() - evs[played] < SMALL_LOSS)


def can_be_screened(table: Table) -> bool:
    """With prizes as flat as a satellite's, a small change to the game can turn any decision."""
    first, second, *_ = *table.prizes, 0, 0
    return not second > _FLAT_PRIZES * first


def chart_for(betting: PreflopBetting) -> Table:
    """Choose the shipped table that is most like this one, for the seat to act."""
    table = betting.table
    seats, depth = len(table.stacks), betting.stack_at_risk / table.big_blind
    has_antes = table.ante * seats + table.bb_ante > _LEAST_ANTES * table.big_blind
    if not has_antes and seats in (4, 5, 6) and depth > _LEAST_CASH_DEPTH:
        return presets.RAKED_CASH if table.rake else presets.CASH
    nearest = min(presets.RAISING_DEPTHS, key=lambda each: abs(log(each / depth)))
    if seats == 2 or (seats == 3 and not has_antes):
        return Table((nearest,) * seats)
    seated = next((each for each in presets.LIBRARY_SEATS if each >= seats), 9)
    return Table((nearest,) * seated, bb_ante=1)


def read_off(chart: Table, game: PreflopGame, line: tuple[str, ...]) -> ChartDecision | None:
    """Find the chart's decision for the last action of a real line, if it has one."""
    real, taken = play_line(game.table, line[:-1]), play_line(game.table, line).history[-1].action
    is_for_a_stack = any(map(real.after(taken).is_all_in, real.live))
    if game.table.prizes and is_for_a_stack and taken.kind is not ActionKind.FOLD:
        return None  # a chart is for chips, and near the money even aces may be a fold
    if not (game.table.has_small_blind and can_be_screened(game.table)):
        return None
    decisions, betting = _decisions_of(chart), PreflopBetting.start(chart)
    extra = len(chart.stacks) - len(game.table.stacks)
    earlier = [Action(ActionKind.FOLD)] * extra + [action for _, action in real.history]
    if extra < 0 and (not earlier or earlier.pop(0).kind is not ActionKind.FOLD):
        return None
    left_out = 0
    for action in earlier:
        if not (known := decisions.get(betting.history)):
            return None
        after = None if (at := _like(action, known)) is None else betting.after(known.actions[at])
        if not (after and after.history in decisions):  # such as an early limp, or a cold 4-bet
            after, left_out = betting.after(known.actions[0]), left_out + 1
        betting = after
    if not (known := decisions.get(betting.history)) or known.seat != real.waiting[0] + extra:
        return None
    offered = with_action(TREES["full"].actions(real, is_real=True), taken)
    # Where two real actions are like one of the chart's, it stands for the one that was taken.
    by_row = {_like(action, known): action for action in (*offered, taken)}
    rows = {action: row for row, action in by_row.items() if row is not None}
    actions = tuple(action for action in offered if action in rows)
    if taken not in rows or offered[0] not in rows or len(rows) < 2:
        return None
    own, blind = [rows[action] for action in actions], game.valuation.big_blind_worth
    decision = replace(
        known,
        seat=real.waiting[0],
        actions=actions,
        frequencies=known.frequencies[own],
        evs=known.evs[own] * blind,
        tolerance=known.tolerance * blind,
    )
    raised_to = known.actions[rows[taken]].amount * (taken.kind is ActionKind.RAISE)
    return ChartDecision(
        decision, actions.index(taken), real, betting, game.valuation, left_out, raised_to
    )


def _like(real: Action, known: Decision) -> int | None:
    """Return the place of the chart's action that stands for a real one.

    Calling an all-in may take all of a stack at one table, and not at the other.
    """
    kinds = [action.kind for action in known.actions]
    if real.kind in kinds:
        return kinds.index(real.kind)
    is_only_way_in = len(kinds) == 2 and kinds[1] is ActionKind.CALL
    return 1 if is_only_way_in and real.kind is ActionKind.ALL_IN else None


def _gaps(real: PreflopBetting, chart: PreflopBetting, valuation: Valuation) -> Gaps:
    seat, stacks, depth = real.waiting[0], real.table.stacks, chart.table.stacks[0] * real.big_blind
    opponents = [other for other in real.live if other != seat]
    price = log(_pot_odds(real) / _pot_odds(chart))
    rival = max(real.opponents_in or opponents[-1:], key=real.put_in.__getitem__)
    reward, risk = _pressure(real, rival, valuation)
    return Gaps(
        always=1.0,
        depth=abs(log(real.stack_at_risk / depth)),
        others=fmean(abs(log(min(stacks[seat], stacks[other]) / depth)) for other in opponents),
        sizes=abs(log(min(real.bet_faced, stacks[seat]) / real.big_blind / chart.bet_faced)),
        left_out=0,
        better_price=max(price, 0),
        worse_price=max(-price, 0),
        reward=reward,
        risk=risk,
    )


def _pot_odds(betting: PreflopBetting) -> float:
    seat = betting.waiting[0]
    owed = betting.call.amount + betting.floor - betting.put_in[seat]
    return betting.pot_for(seat) / max(owed, betting.big_blind / 2)


def _pressure(real: PreflopBetting, rival: int, valuation: Valuation) -> tuple[float, float]:
    """Return how much the payouts or the rake favour playing against this seat, and how much not."""
    table, seat = real.table, real.waiting[0]
    if not (table.prizes or table.bounties):
        return 0.0, table.rake / 100
    # Both are taken to limp, since a seat with nothing in the pot has nothing to compare a risk with.
    start, pair = PreflopBetting.start(table), (seat, rival)
    limp = start.floor + table.big_blind
    if min(start.most_in[seat], start.most_in[rival]) <= limp:
        return 1.0, 1.0
    put_in = tuple(limp if at in pair else chips for at, chips in enumerate(start.put_in))
    own, theirs = pressure_on(structs.replace(start, put_in=put_in), pair, valuation).figures
    premium, their_premium = own[RISK] - own[REWARD], theirs[RISK] - theirs[REWARD]
    return max(-premium, their_premium - premium, 0), max(premium, premium - their_premium, 0)


@lru_cache(maxsize=24)
def _decisions_of(chart: Table) -> dict[object, Decision]:
    """Map the moves so far to each of a chart's common decisions. The rest would fill the memory."""
    game = PreflopGame(chart, TREES["full"])
    solution = unpack(presets.shipped(presets.key_for(game)) or b"", PreflopSolution)
    return {
        node.betting.history: Decision(
            node.seat,
            node.actions,
            solution.frequencies[solution.rows_of(node)].copy(),
            solution.evs[solution.rows_of(node)].copy(),
            reached,
            TOO_CLOSE,
            held=solution.range_at(node, node.seat) if node.seat in node.betting.entered else None,
        )
        for node, reached in zip(
            game.tree.decisions.values(), solution.reaches.tolist(), strict=True
        )
        if reached >= _LEAST_REACH
    }
