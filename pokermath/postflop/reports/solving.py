"""Solving a game on each flop of a set, and keeping a summary of each."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from pokermath.equity.blockers import unblocked_weight
from pokermath.equity.tables.two_way import BOARDS_PER_MATCHUP, combo_wins, wins_and_losses
from pokermath.kernels.threads import in_order, thread_count
from pokermath.postflop.boards import Deck
from pokermath.postflop.browse.solved_node import SolvedNode
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.reports.flop_sets import WeightedFlop, flop_set
from pokermath.postflop.reports.report import DecisionSummary, FlopReport, FlopSummary
from pokermath.postflop.reports.textures import SUITS
from pokermath.postflop.solution import OpeningAction, PostflopSolution
from pokermath.postflop.solver.iteration import Estimate, Steps, solve_quickly
from pokermath.postflop.tree.nodes import Node, build_tree
from pokermath.progress import Progress
from pokermath.ranges import Range

Solver = Callable[[PostflopGame], Steps]

# Flops that are solved side by side all pause this often, so that the report can be stopped.
_TURN_SECONDS = 0.08


def reported_decisions(game: PostflopGame) -> dict[str, Node]:
    """Return the flop's decisions by path, up to each answer to a first bet."""
    return _before_a_raise(build_tree(game, 0))


def _before_a_raise(root: Node) -> dict[str, Node]:
    return {path: node for path, node in root.paths() if node.actions and not all(node.put_in)}


def estimate_report(
    game: PostflopGame, count: int, estimate: Callable[[PostflopGame], Estimate]
) -> Estimate:
    """Return the time of all the flops, and the memory of one. A flop's cost follows its suits."""
    flops = [flop.cards for flop in flop_set(game, count)]
    examples = {SUITS.kind_of(cards): cards for cards in flops}
    costs = {kind: estimate(replace(game, board=cards)) for kind, cards in examples.items()}
    counts = Counter(map(SUITS.kind_of, flops))
    seconds = sum(cost.seconds * counts[kind] for kind, cost in costs.items())
    return Estimate(max(cost.memory for cost in costs.values()), seconds)


def solve_report(
    game: PostflopGame,
    count: int,
    solver: Solver = solve_quickly,
    most_at_once: int = 1,
    elsewhere: Callable[[], Iterable[FlopSummary]] = tuple,
) -> Iterator[Progress[FlopReport]]:
    """Solve the game on `count` flops, in place of its own board. The report grows as they end.

    Each idle thread takes a flop of its own, up to `most_at_once`, which limits the memory.
    This same report's flops from `elsewhere` are taken up as they come, even one that is under way here.
    """
    flops, equity = flop_set(game, count), equity_before_the_flop(game.ranges)
    solved = {each.cards: each for each in elsewhere()}
    left = (flop for flop in flops if flop.cards not in solved)
    waiting = (_Solve(flop, solve_flop(game, flop, solver)) for flop in left)
    running: list[_Solve] = []

    def so_far() -> FlopReport:
        in_set_order = [solved[flop.cards] for flop in flops if flop.cards in solved]
        return FlopReport(in_set_order, len(flops), equity)

    report = so_far() if solved else None
    yield Progress(len(solved) / len(flops), report)
    while len(solved) < len(flops):
        running += islice(waiting, max(min(thread_count(), most_at_once) - len(running), 0))
        # A lone flop stays on this thread, where it can share out its own work.
        turns = (in_order if len(running) > 1 else map)(_Solve.take_a_turn, running)
        here = [each.summary for each in turns if each.summary]
        if ended := {each.cards: each for each in (*here, *elsewhere())}:
            solved |= ended
            running = [each for each in running if each.flop.cards not in solved]
            report = so_far()
        yield Progress((len(solved) + sum(each.done for each in running)) / len(flops), report)


@dataclass
class _Solve:
    """One flop's solve, which is run a little at a time."""

    flop: WeightedFlop
    steps: Iterator[Progress[FlopSummary]]
    done: float = 0.0
    summary: FlopSummary | None = None

    def take_a_turn(self) -> "_Solve":
        until = time.monotonic() + _TURN_SECONDS
        for step in self.steps:
            self.done, self.summary = step.fraction, step.best
            if time.monotonic() > until:
                break
        return self


def solve_flop(
    game: PostflopGame, flop: WeightedFlop, solver: Solver = solve_quickly
) -> Iterator[Progress[FlopSummary]]:
    """Solve the game on one flop. Only the last step has the summary."""
    game = replace(game, board=flop.cards)
    solution: PostflopSolution | None = None
    for step in solver(game):
        solution = step.best
        yield Progress(0.99 * step.fraction, None)
    assert solution
    deck, root, decisions = Deck(game), build_tree(game, 0), {}
    for path in _before_a_raise(root):
        if (here := SolvedNode(deck, root, solution.street, path)).is_reached:
            decisions[path] = _summary_of(here)
        yield Progress(0.99, None)
    yield Progress(1.0, FlopSummary(flop.cards, flop.chance, decisions, solution.exploitability))


def _summary_of(here: SolvedNode) -> DecisionSummary:
    mix = zip(here.node.actions, here.mix(), strict=True)
    return DecisionSummary(
        reached=here.chance,
        players=[figures for player in range(2) if (figures := here.figures(player))],
        actions=[OpeningAction(action.kind, int(action.amount), share) for action, share in mix],
        pots=[here.pot_worth(player) for player in range(2)],
    )


def equity_before_the_flop(ranges: tuple[Range, Range]) -> float:
    """Return the first range's equity, which is also its mean equity over all flops."""
    weights = np.array([each.weights for each in ranges])
    won, lost = wins_and_losses(combo_wins(), weights)
    showdowns = BOARDS_PER_MATCHUP * (weights[0] @ unblocked_weight(weights[1]))
    return float(0.5 + (won[0] - lost[0]).sum() / showdowns / 2)
