"""Turning the solver's plays into a tidy solution, and measuring whether that is good enough."""

from collections.abc import Iterator
from dataclasses import replace

from pokermath.cards.combos import CLASS_COUNT
from pokermath.kernels.arrays import Flags, Floats, Singles
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solution import TARGET, PreflopSolution
from pokermath.preflop.solver.evaluator import PlayEvaluator
from pokermath.preflop.solver.layout import action_rows
from pokermath.preflop.solver.payoffs import worth_before
from pokermath.preflop.solver.tidying import losses_at, repair, tidied, with_traces
from pokermath.preflop.solver.tiers import watched
from pokermath.preflop.solver.tuning import Tuning

_PATIENCE = 300  # iterations, before a chart may be less clean
_REPAIRS, _REPAIRED_TO = 4, 0.85  # the tries, and the share of its target that a loss is cut to
_EV_DECIMALS = 4  # of a big blind, and far finer than the model's error


class Judge:
    """It keeps the `best` solution that it has measured."""

    def __init__(self, game: PreflopGame, evaluator: PlayEvaluator, tuning: Tuning) -> None:
        self._game, self._evaluator, self._tuning = game, evaluator, tuning
        self.best: PreflopSolution | None = None
        self.is_satisfied = False

    @property
    def _watched(self) -> Flags:
        return watched(self._evaluator.layout, self._evaluator.beliefs.reaches)

    def check(self, plays: Singles, done: int) -> Iterator[None]:
        """Measure these plays, yielding to pause. The evaluator must hold EVs for plays like them."""
        evaluator, layout = self._evaluator, self._evaluator.layout
        # Clean ranges are easier to learn, but cleaning a narrow one can cost too much accuracy.
        leftovers = self._tuning.leftovers[: None if done >= _PATIENCE else 1]
        for tidy in [
            tidied(layout, plays, evaluator.evs, evaluator.beliefs.ranges, each)
            for each in leftovers
        ]:
            # With slack, so that a count just due doesn't jolt EVs that the plays haven't seen.
            yield from evaluator.refresh(with_traces(tidy, plays), 1.5 * self._tuning.tolerance)
            latest = self._keep_if_best(self._measure(tidy, done))
            # A few hands at narrow decisions are often all that is wrong, and are quicker to mend.
            for _ in range(_REPAIRS):
                if self.is_satisfied or latest.exploitability > TARGET or _shortfall(latest) <= 1:
                    break
                repair(
                    layout,
                    tidy,
                    evaluator.evs,
                    self._watched,
                    _REPAIRED_TO * latest.worst_hand_target,
                )
                evaluator.follow(with_traces(tidy, plays))
                latest = self._keep_if_best(self._measure(tidy, done))
                yield
            if self.is_satisfied:
                return

    def _keep_if_best(self, latest: PreflopSolution) -> PreflopSolution:
        self.is_satisfied = any(
            latest.iterations >= least
            and latest.exploitability <= gain
            and latest.worst_hand <= loss * latest.worst_hand_target
            for least, gain, loss in self._tuning.good_enough
        )
        best = latest if self.is_satisfied else min(self.best or latest, latest, key=_shortfall)
        self.best = replace(best, iterations=latest.iterations)
        return latest

    def _measure(self, plays: Floats, iterations: int) -> PreflopSolution:
        game, evaluator, layout = self._game, self._evaluator, self._evaluator.layout
        gains = evaluator.find_evs(as_best_response=True) - evaluator.find_evs()
        evs = evaluator.evs[:, :CLASS_COUNT]
        rows = action_rows(layout)
        # A decision's first action comes straight after it.
        gained = (evs[rows] - evs[layout.parents[rows] + 1]).astype(float)
        before = worth_before(game)
        values = before + evaluator.balanced_values() * game.valuation.big_blind_worth
        return PreflopSolution(
            game,
            frequencies=plays[rows],
            evs=gained.round(_EV_DECIMALS) + 0.0,
            reaches=evaluator.beliefs.reaches[layout.widths > 0],
            before=tuple(before.tolist()),
            values=tuple(values.tolist()),
            exploitability=max(float(gains.max()), 0.0),
            worst_hand=float(losses_at(layout, plays, evs, self._watched)[-1].max(initial=0)),
            iterations=iterations,
        )


def _shortfall(solution: PreflopSolution) -> float:
    return max(solution.exploitability / TARGET, solution.worst_hand / solution.worst_hand_target)
