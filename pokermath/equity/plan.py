"""Choosing how to count. Every estimate comes from counts, so one input always gets one method."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from math import prod
from typing import Literal, get_args

import numpy as np

from pokermath.equity.blockers import count_pairings, deal_weights
from pokermath.equity.exact.by_suit import count_by_suit, seconds_by_suit
from pokermath.equity.exact.enumeration import enumerate_deals, seconds_per_pairing
from pokermath.equity.exact.lookup import look_up
from pokermath.equity.exact.runouts import count_runouts
from pokermath.equity.exact.sweep import seats_in_sweep, seconds_per_runout, sweep
from pokermath.equity.matchup import Matchup
from pokermath.equity.result import EquityResult
from pokermath.equity.simulated.crowding import clean_share, estimate_pairings
from pokermath.equity.simulated.simulation import Simulation
from pokermath.errors import InputError
from pokermath.progress import Progress

Method = Literal["auto", "exact", "simulate"]

MOST_DEALS = 10_000_000_000
ALWAYS_EXACT_SHOWDOWNS = 20_000_000
_EXACT_SECONDS, _KNOWN_HANDS_SECONDS = 1.0, 0.002
# Pairings of four or more ranges are estimated, so the promise above is kept with room to spare.
_ESTIMATE_SLACK = 2
# A sweep subtracts sums, and loses its precision when almost all of their weight is blocked.
_LEAST_SWEEP_SHARE = 1e-6
_ESTIMATE_WORTH_SECONDS = 0.2
_ESTIMATE_SECONDS_PER_CHUNK = 0.001


@dataclass(frozen=True)
class Plan:
    is_exact: bool
    seconds: float  # roughly, on one core
    run: Callable[[], Iterator[Progress[EquityResult]]]


def plan_equity(
    matchup: Matchup, method: Method = "auto", deals: int | None = None, seed: int = 0
) -> Plan:
    """`deals` and `seed` apply if the plan is to simulate."""
    if method not in get_args(Method):
        raise InputError(f"The method is auto, exact or simulate, not {method!r}.", "method")
    if deals is not None and not 1 <= deals <= MOST_DEALS:
        raise InputError(f"A simulation takes 1 to 10 billion deals, not {deals:,}.", "deals")
    if method == "simulate":
        return _simulation_plan(matchup, deals, seed)

    players = len(matchup.players)
    if players == 2 and not matchup.board and not matchup.dead:
        return Plan(True, 0.002, partial(look_up, matchup))
    pairings = _pairings(matchup, matchup.range_seats)
    exact = _exact_plan(matchup, pairings)
    if not (
        method == "exact"
        or players == 2
        or (players == 3 and matchup.board)
        or exact.seconds <= _EXACT_SECONDS
        or pairings * matchup.runouts <= ALWAYS_EXACT_SHOWDOWNS * _ESTIMATE_SLACK
    ):
        return _simulation_plan(matchup, deals, seed)
    if exact.seconds < _ESTIMATE_WORTH_SECONDS:
        return exact
    return Plan(True, exact.seconds, partial(_with_running_estimate, exact, matchup))


def _pairings(matchup: Matchup, seats: list[int]) -> float:
    """Count the ways to deal these seats their hands, or with more than three ranges, estimate them."""
    seats = [seat for seat in matchup.range_seats if seat in seats]
    if len(seats) < 2:
        return prod(matchup.combo_counts[seat] for seat in seats)
    return (
        count_pairings(matchup.weights[seats])
        if len(seats) <= 3
        else estimate_pairings(matchup, seats)
    )


def _exact_plan(matchup: Matchup, pairings: float) -> Plan:
    if pairings == 1 and not matchup.board:  # known hands take less time to count than to estimate
        return Plan(True, _KNOWN_HANDS_SECONDS, partial(count_by_suit, matchup, pairings))
    runouts = count_runouts(matchup)
    if matchup.board:
        ranking = 1e-9 * runouts * sum(matchup.combo_counts)
        seconds = ranking + pairings * seconds_per_pairing(matchup, runouts)
        plan = Plan(True, seconds, partial(enumerate_deals, matchup, pairings))
    else:
        seconds = seconds_by_suit(matchup, pairings)
        plan = Plan(True, seconds, partial(count_by_suit, matchup, pairings))
    if pairings > 1:
        fixed = _pairings(matchup, seats_in_sweep(matchup)[3:])
        seconds = fixed * (runouts + 2) * seconds_per_runout(matchup)
        if seconds < plan.seconds and _sweep_is_precise(matchup):
            return Plan(True, seconds, partial(sweep, matchup, fixed))
    return plan


def _sweep_is_precise(matchup: Matchup) -> bool:
    weights = matchup.weights
    if len(weights) > 3:
        return clean_share(weights[matchup.range_seats]) >= _LEAST_SWEEP_SHARE
    clean = deal_weights(weights)[0].sum() / np.prod(weights.sum(axis=1))
    return len(weights) == 2 or bool(clean >= _LEAST_SWEEP_SHARE)


def _simulation_plan(matchup: Matchup, deals: int | None, seed: int) -> Plan:
    seconds = Simulation(matchup, seed).expected_seconds(deals)
    return Plan(False, seconds, lambda: Simulation(matchup, seed).run(deals))


def _with_running_estimate(exact: Plan, matchup: Matchup) -> Iterator[Progress[EquityResult]]:
    """Part of an enumeration is no fair sample, so a small simulation runs beside it."""
    simulation = Simulation(matchup, seed=0)
    for step in exact.run():
        if step.best:
            yield step
        else:
            simulation.play(round(_ESTIMATE_SECONDS_PER_CHUNK / simulation.seconds_per_deal))
            yield Progress(step.fraction, simulation.result() if simulation.deals else None)
