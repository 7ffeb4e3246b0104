"""Reviewing a whole hand: pricing each of the hero's decisions, as the ranges narrow move by move.

Each decision is priced against the best play from there on, with the cards that the hero really held.
So a mistake is charged once, and what follows it is judged as it stood.
"""

from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NoReturn

import numpy as np

from pokermath.analysis.grading import grade
from pokermath.analysis.narrowing import Narrowing, SeatRanges
from pokermath.analysis.odds import equity_against, equity_needed
from pokermath.analysis.preflop_pricing import PreflopSolver, PricedLine, price_line
from pokermath.analysis.range_errors import LEAN, with_cost_span
from pokermath.analysis.real_streets import RealStreet
from pokermath.analysis.reviewed import HandReview, HandToReview, Method, Priced, ReviewedMove
from pokermath.analysis.verdicts import decisions_in
from pokermath.cards.combos import (
    COMBO_CLASS,
    class_of_cards,
    combo_of,
)
from pokermath.cards.deck import read_cards
from pokermath.errors import InputError
from pokermath.histories.played import Moment
from pokermath.histories.turns import NO_CARDS, lines_through, turns_of
from pokermath.kernels.arrays import Floats
from pokermath.postflop.browse.solved_node import (
    EVERY_COMBO,
    SolvedNode,
    class_weights_on,
    with_alone,
)
from pokermath.postflop.browse.streets import Stage
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.solution import PostflopSolution
from pokermath.postflop.solver.iteration import solve, solve_quickly
from pokermath.postflop.tree.nodes import step_of
from pokermath.preflop.solver.assumed_ranges import RARE
from pokermath.preflop.solver.iteration import solve_preflop
from pokermath.progress import Progress, as_part, finish
from pokermath.ranges import Range, read_range
from pokermath.table.actions import ActionKind

MULTIWAY = "Three or more were in"
_FLOP, _TURN, _RIVER = 1, 2, 3
# The least share of the hero's range that their own class has. With less, the opponent would play as
# if it could never be held, and it would earn far more than it should.
_TRACE = 0.005
# The exploitability to reach on a turn and a river, in pots: first to screen, and then to confirm.
_SCREENING, _CONFIRMING = {_TURN: 0.0025, _RIVER: 0.001}, {_TURN: 0.0007, _RIVER: 0.0002}
# A point that less of a street's hands come to is solved again from there, to get it right.
_SELDOM = 0.05
# For the progress: as each street starts, and then as the ranges' error is measured.
_SHARES_OF_THE_WORK = 0, 0.3, 0.75, 0.86, 0.88, 1

_Steps = Generator[Progress[Any], None, None]


def solve_street(game: PostflopGame, accuracy: float) -> Iterator[Progress[PostflopSolution]]:
    """A flop is solved quickly, and so has no accuracy to reach."""
    return solve(game, accuracy, keeps_next=False) if game.first_street else solve_quickly(game)


@dataclass(frozen=True)
class Solvers:
    """The site gives its own, which look in its store first."""

    preflop: PreflopSolver = solve_preflop
    postflop: Callable[[PostflopGame, float], Iterator[Progress[PostflopSolution]]] = solve_street


def review_hand(
    asked: HandToReview, solvers: Solvers = Solvers()
) -> Iterator[Progress[HandReview]]:
    reviewer = _Reviewer(asked, solvers)
    for steps, (start, end) in zip(reviewer.parts(), pairwise(_SHARES_OF_THE_WORK), strict=True):
        for step in steps:
            yield Progress(0.99 * (start + (end - start) * step.fraction), None)
    yield Progress(1.0, reviewer.review)


def review_without_solving(asked: HandToReview) -> HandReview | None:
    """Return the review if the charts alone settle it, as they do for most folds."""
    with suppress(_NeedsSolvingError):
        return finish(review_hand(asked, Solvers(_refuse, _refuse)))
    return None


class _NeedsSolvingError(Exception):
    pass


def _refuse(*_: object) -> NoReturn:
    raise _NeedsSolvingError


def seconds_to_review(asked: HandToReview) -> float:
    """Estimate the time from counts alone, for the usual tree. Most hands take far less."""
    played = asked.played
    solved = {each.street for each in played.later_choices if each.players == 2}
    before = 0.003 * len(played.table.stacks) ** 2.5 * len(turns_of(played))
    return float(before + sum(1.5 if street == 1 else 0.2 for street in solved))


class _Reviewer:
    def __init__(self, asked: HandToReview, solvers: Solvers) -> None:
        self.review = HandReview()
        self._asked, self._played, self._solvers = asked, asked.played, solvers
        self._turns, self._cards = turns_of(asked.played), read_cards(asked.played.cards)
        own = [each.move for each in decisions_in(asked.played)]
        self._moments = asked.played.moments[: max(own, default=-1) + 1]
        self._own = set(own)
        self._given = {each.move: read_range(each.text).range.weights for each in asked.ranges}
        self._ranges = SeatRanges(asked.played)
        self._lean = 0.0  # only a twin has any, and a twin confirms nothing

    def parts(self) -> Iterator[_Steps]:
        """Each part must be finished before the next is asked for."""
        yield self._review_preflop()
        yield self._review_street(_FLOP)
        twins = self._twin(LEAN), self._twin(-LEAN)
        yield self._review_street(_TURN)
        yield self._review_street(_RIVER)
        yield self._measure_range_errors(twins)

    def _twin(self, lean: float) -> "_Reviewer":
        """Return a reviewer that goes on from here by itself, with ranges that lean."""
        twin = copy(self)
        twin.review = HandReview(dict(self.review.moves))
        twin._ranges, twin._lean = self._ranges.copy(), lean
        return twin

    def _measure_range_errors(self, twins: tuple["_Reviewer", ...]) -> _Steps:
        moves = self.review.moves
        late = (each for each in self._moments if each.street >= _TURN and each.move in moves)
        mistakes = [each.move for each in late if self._is_a_mistake(each, moves[each.move].priced)]
        if not mistakes:
            return
        for twin in twins:
            twin._moments = self._moments[: mistakes[-1] + 1]
            yield from twin._review_street(_TURN)
            yield from twin._review_street(_RIVER)
        for move in mistakes:
            others = (twin.review.moves[move] for twin in twins)
            moves[move] = with_cost_span(moves[move], others, class_of_cards(self._cards))

    def _review_preflop(self) -> _Steps:
        lines = lines_through(self._played)
        posed = [turn for turn in self._turns if not turn.reason]
        whole = max((line for line in lines if isinstance(line, tuple)), key=len, default=())
        sees_a_solve = any(each.players == 2 for each in self._played.later_choices)
        last, own = PricedLine({}), {}
        for turn in posed:
            hand = class_of_cards(self._cards)
            onward = whole if sees_a_solve and turn is posed[-1] else ()
            game = self._asked.game_at(turn)
            last = yield from price_line(game, turn.line, hand, self._solvers.preflop, onward)
            own[turn.move] = last.steps[len(turn.line) - 1]
        reasons = {turn.move: turn.reason for turn in self._turns}
        for moment, line in zip(self._moments, lines, strict=False):
            step = len(line) - 1 if isinstance(line, tuple) else -1
            priced, narrowing = last.steps.get(step), None
            is_assumed = step in last.assumed
            if priced and (is_assumed or priced.shares[priced.played] >= RARE):
                held = self._ranges.now[moment.seat]
                narrowing = Narrowing.before_the_flop(priced.decision, priced.played, held)
            priced, reason = own.get(moment.move, priced), reasons.get(moment.move, "")
            self._record(moment, priced, narrowing, reason, is_assumed)

    def _review_street(self, number: int) -> _Steps:
        moments = [each for each in self._moments if each.street == number and each.is_choice]
        if not moments:
            return
        self._carry_ranges_on()
        reason = NO_CARDS
        if self._cards and moments[0].players > 2:
            reason = MULTIWAY
        elif self._cards:
            try:
                yield from self._solve_along(RealStreet(self._played, number), moments)
            except InputError as error:
                reason = str(error)
        for moment in moments:
            if moment.move not in self.review.moves:
                self._record(moment, None, None, reason * (moment.move in self._own))

    def _carry_ranges_on(self) -> None:
        self._ranges.next_street()
        moves = self.review.moves
        made = (self._moments[move] for move in moves if moves[move].range_after is not None)
        for moment in {each.seat: each for each in made}.values():
            moves[moment.move] = replace(moves[moment.move], range_carried=self._by_class(moment))

    def _solve_along(self, street: RealStreet, moments: list[Moment]) -> _Steps:
        """One solve serves the street until a move leaves its path. The rest is then solved afresh."""
        stage, accuracy = None, 0.0
        if self._lean:
            self._ranges.lean(street.seats, street.street, self._lean)
        for at, moment in enumerate(moments):
            path = street.path_to(moment)
            if not stage or stage.at(path).here.chance < _SELDOM:
                accuracy = _SCREENING.get(street.street, 0.0)
                stage = yield from self._solve_from(street, at, accuracy)
            priced = self._priced(street, moment, stage.at(path).here, accuracy)
            # The action that beats the hero's is often a rare one, whose EV settles last.
            can_confirm = not self._lean and accuracy > _CONFIRMING.get(street.street, 0.0)
            if can_confirm and self._is_a_mistake(moment, priced):
                accuracy = _CONFIRMING[street.street]
                # From the same start, since a solve from here alone overstates a rare action's cost.
                stage = yield from self._solve(stage.at(path).here.game, accuracy)
                if stage.at(path).here.chance < _SELDOM:
                    stage = yield from self._solve_from(street, at, accuracy)
                priced = self._priced(street, moment, stage.at(path).here, accuracy)
            # To the hero, an action is no likelier than the hands that their own cards leave make it.
            seen = () if moment.seat == self._played.hero else self._cards
            narrowing = Narrowing.after_the_flop(stage.at(path).here, priced.played, seen)
            self._record(moment, priced, narrowing)
            if self.review.moves[moment.move].assumed:
                stage = None

    def _solve_from(
        self, street: RealStreet, given: int, accuracy: float
    ) -> Generator[Progress[Any], None, Stage]:
        self._ranges.round()
        self.review.ranges.append(np.array([self._for_solving(seat) for seat in street.seats]))
        return (yield from self._solve(street.game(self.review.ranges[-1], given), accuracy))

    def _solve(self, game: PostflopGame, accuracy: float) -> Generator[Progress[Any], None, Stage]:
        solution = yield from as_part(self._solvers.postflop(game, accuracy), 0, 1)
        return Stage.opening(game, solution)

    def _is_a_mistake(self, moment: Moment, priced: Priced | None) -> bool:
        if not priced or moment.seat != self._played.hero:
            return False
        return grade(priced.decision, class_of_cards(self._cards), priced.played).cost > 0

    def _priced(
        self, street: RealStreet, moment: Moment, here: SolvedNode, accuracy: float
    ) -> Priced:
        game, is_own = here.game, moment.seat == self._played.hero
        combos = with_alone(EVERY_COMBO, combo_of(self._cards)) if is_own else EVERY_COMBO
        decision = here.decision_by_class(combos, 1.0 if game.payouts.prizes else street.big_blind)
        if is_own:  # the class's cell is drawn as full as the hero's combo is likely
            assert decision.held is not None
            own = combo_of(self._cards)
            decision.held[COMBO_CLASS[own]] = here.reaches[decision.seat, own]
        is_assumed = any(
            each.assumed and self._moments[move].seat in street.seats
            for move, each in self.review.moves.items()
        )
        return Priced(
            Method.EXACT if game.first_street else Method.QUICK,
            replace(decision, rests_on_assumption=is_assumed),
            played=[*map(step_of, decision.actions)].index(street.line[len(here.line)]),
            mix=tuple(here.mix()),
            ranges=len(self.review.ranges) - 1,
            given=game.given,
            accuracy=accuracy,
        )

    def _for_solving(self, seat: int) -> Floats:
        weights: Floats = self._ranges.now[seat]
        if seat != self._played.hero:
            return weights
        is_own_class = np.equal(COMBO_CLASS, class_of_cards(self._cards))
        least = min(max(round(_TRACE * weights.sum() / is_own_class.sum(), 2), 0.01), 1)
        return np.asarray(np.maximum(weights, least * is_own_class))

    def _record(
        self,
        moment: Moment,
        priced: Priced | None,
        narrowing: Narrowing | None,
        reason: str = "",
        is_assumed: bool = False,
    ) -> None:
        """With no `narrowing` from a solution, a range is assumed."""
        move = ReviewedMove(priced, reason)
        if moment.move in self._own and self._cards:
            board = self._played.board_on(moment.street)
            equity = equity_against(moment, self._cards, self._ranges.now, board)
            move = replace(move, equity=equity, needs=equity_needed(moment, self._played.table))
        if moment.is_choice and moment.action.kind is not ActionKind.FOLD:
            if moment.move in self._given:
                self._ranges.give(moment, self._given[moment.move])
                is_assumed = True
            elif narrowing and narrowing.trust == 1:
                self._ranges.follow(moment, narrowing)
            else:
                self._ranges.assume(moment, narrowing)
                is_assumed = True
            assumed = Range(self._ranges.now[moment.seat].round(2)).text if is_assumed else ""
            move = replace(move, range_after=self._by_class(moment), assumed=assumed)
        self.review.moves[moment.move] = move

    def _by_class(self, moment: Moment) -> Floats:
        weights = self._ranges.now[moment.seat].round(2)
        return class_weights_on(self._played.board_on(moment.street), weights).round(2)
