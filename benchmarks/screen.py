"""How often the review's screens hide a preflop mistake, against full solves.

    python -m benchmarks.screen [SEED]

The tables and lines are drawn from the seed, and the screens were tuned on seeds 1 to 4. The first run
takes about ten minutes, and keeps each solution's decisions in build/screen.
"""

import pickle
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np

from pokermath.analysis.grading import costs_by_hand
from pokermath.analysis.preflop_pricing import shortcut_clears, shortcut_of
from pokermath.analysis.screening import SMALL_LOSS, chart_for, read_off
from pokermath.cards.combos import CLASS_CHANCES, CLASS_COUNT
from pokermath.decisions import Decision
from pokermath.icm.lobby import field_around, typical_prizes
from pokermath.kernels.arrays import Floats
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solver.iteration import solve_preflop
from pokermath.preflop.tree.lines import START, is_shut_out, play_line, step_of
from pokermath.preflop.tree.rules import TREES
from pokermath.progress import finish
from pokermath.storing import canonical, key_of
from pokermath.table.table import Table

KEPT = Path(__file__).parent.parent / "build" / "screen"
_GAMES = 130
_GUESSING = (
    0.5  # a guess takes an action e times less often for every this many big blinds it loses
)


def _table(chance: Random) -> Table:
    """Deal a cash game, or a tournament that is played for chips, prizes, bounties or seats."""
    kind = chance.choice(["cash", "chips", "chips", "prizes", "prizes", "bounties", "satellite"])
    seats = chance.choice([2, 3, 4, 5, 6, 6, 6, 7, 8, 8, 9])
    usual = 110 if kind == "cash" else chance.choice([10, 15, 20, 28, 40, 60, 100])
    spread = 0.3 if kind == "cash" else 0.55
    stacks = tuple(round(max(usual * chance.lognormvariate(0, spread), 3), 1) for _ in range(seats))
    if kind == "cash":
        return Table(stacks, rake=chance.choice([0, 5, 5]), rake_cap=chance.choice([1.5, 3, 8]))
    ante, bb_ante = chance.choice([(0, 0), (0.1, 0), (0.125, 0), (0.125, 0), (0, 1)])
    table = Table(stacks, ante=ante, bb_ante=bb_ante)
    if kind != "chips":
        left = chance.choice([seats, 2 * seats, 40, 50, 120, 250])
        field = field_around(stacks, left, usual * 1.15) if left > seats else ()
        tickets = (100.0,) * max(1, round(left * chance.choice([0.3, 0.6, 0.85]) - 0.5))
        prizes = tickets if kind == "satellite" else typical_prizes(300, 10)[:left]
        table = replace(table, prizes=prizes, field=field)
    if kind == "bounties":
        bounties = tuple(chance.choice([10.0, 10.0, 15.0, 30.0]) for _ in stacks)
        table = replace(table, bounties=bounties, progressive=0.5, field_bounties=13.0 * len(field))
    return table


def _line(table: Table, chance: Random) -> tuple[str, ...]:
    """Play as a table of amateurs might, up to the last decision of the hand."""
    steps: tuple[str, ...] = ()
    while (betting := play_line(table, steps)).actor is not None and not is_shut_out(betting):
        is_short, has_entered = betting.effective_stack < 14, betting.actor in betting.entered
        size = betting.bet_faced * chance.choice(
            [2.5, 3, 3.5] if betting.raises else [2, 2, 2.5, 3]
        )
        least = betting.least_raise
        bold = "a" if is_short or size > betting.effective_stack / 3 else f"r{max(size, least):.2f}"
        calls = 0.4 if has_entered or betting.actor == len(table.stacks) - 1 else 0.1
        odds = [calls, 0.08] if betting.raises else [0.03 * (len(betting.entered) < 1), 0.3]
        step = chance.choices(["c", bold, "f"], [*odds, 1 - sum(odds)])[0]
        step = "c" if step == "f" and betting.call.kind == "check" else step
        steps = (*steps, step_of(play_line(table, (*steps, step)).history[-1].action, table))
    return steps[:-1]


def games(seed: int) -> Iterator[tuple[PreflopGame, list[tuple[str, ...]], int]]:
    """Yield a game, the lines to the decisions that it stands for, and their weight.

    A decision's game has no later action in it. So of each hand, one run of folds is drawn, and it
    counts for all of that hand's runs.
    """
    chance = Random(seed)
    for _ in range(_GAMES):
        line = _line(table := _table(chance), chance)
        starts = [0, *(at + 1 for at, step in enumerate(line) if step != "f")]
        runs = list(pairwise([*starts, len(line) + 1]))
        start, end = Random(sum(table.stacks)).choice(runs)
        game = PreflopGame(table, replace(TREES["full"], line=line[: end - 1]).simplified())
        yield game, [line[:at] for at in range(start, end)], len(runs)


def solved_in_full(game: PreflopGame, lines: list[tuple[str, ...]]) -> list[Decision]:
    file = KEPT / key_of("screen", [canonical(game), lines[-1]])[:16]
    if not file.exists():
        decisions = finish(solve_preflop(game)).decisions
        KEPT.mkdir(parents=True, exist_ok=True)
        file.write_bytes(pickle.dumps([decisions["-".join(line) or START] for line in lines]))
    return list(pickle.loads(file.read_bytes())[-len(lines) :])


def plays_at(game: PreflopGame, line: tuple[str, ...], true: Decision) -> Floats:
    """Return how often a deal has each [action, class], for a player who is hard on the screens.

    Two times in five they play as the chart does, right or wrong. As often they play the true
    solution, and otherwise they guess.
    """
    guesses = np.exp((true.evs - true.evs.max(axis=0)) / game.valuation.big_blind_worth / _GUESSING)
    by_chart, chart = np.zeros_like(guesses), chart_for(play_line(game.table, line))
    for at, action in enumerate(true.actions):
        if charted := read_off(chart, game, (*line, step_of(action, game.table))):
            by_chart[at] = charted.decision.frequencies[charted.played]
    by_chart += (1 - by_chart.sum(axis=0)).clip(0) * true.frequencies
    dealt = CLASS_CHANCES * (1 if true.held is None else true.held)
    plays = 0.4 * (true.frequencies + by_chart) + 0.2 * guesses / guesses.sum(axis=0)
    return np.asarray(plays * dealt / dealt.sum())


def screened(game: PreflopGame, line: tuple[str, ...], true: Decision) -> Floats:
    """Return [chart or shortcut, action, class]: 1 where that screen is the first to clear the play."""
    cleared, chart = np.zeros((2, *true.evs.shape)), chart_for(play_line(game.table, line))
    own = replace(game, rules=replace(game.rules, line=line).simplified())
    shortcut = shortcut_of(own, (*line, "f"))
    rough = finish(solve_preflop(shortcut)).decisions["-".join(line) or START] if shortcut else None
    for at, action in enumerate(true.actions):
        if charted := read_off(chart, own, (*line, step_of(action, game.table))):
            cleared[0, at] = [charted.clears(hand) for hand in range(CLASS_COUNT)]
        if rough:
            cleared[1, at] = shortcut_clears(rough, at, own)
    cleared[1] *= 1 - cleared[0]
    return cleared


def main(seed: int) -> None:
    decisions, total, mistakes, cleared, hidden = 0, 0.0, 0.0, np.zeros(2), np.zeros(2)
    for game, lines, weight in games(seed):
        for line, true in zip(lines, solved_in_full(game, lines), strict=True):
            plays, screens = weight * plays_at(game, line, true), screened(game, line, true)
            is_wrong = costs_by_hand(true) > SMALL_LOSS * game.valuation.big_blind_worth
            decisions, total = decisions + 1, total + weight
            mistakes += (plays * is_wrong).sum()
            cleared += (screens * plays).sum(axis=(1, 2))
            hidden += (screens * plays * is_wrong).sum(axis=(1, 2))
    print(
        f"{decisions} spots with all 169 hands. {mistakes / total:.1%} of the plays are mistakes."
    )
    for name, share, missed in zip(("chart", "shortcut"), cleared, hidden, strict=True):
        print(
            f"The {name} clears {share / total:.1%}, and hides {1000 * missed / total:.2f} in 1,000."
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)
