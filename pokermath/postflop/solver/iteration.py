"""Running a solve: an exact one to a stated exploitability, or a quick one of a flop."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace
from functools import partial
from math import inf

from pokermath.cards.deck import read_board
from pokermath.errors import InputError
from pokermath.kernels.arrays import Floats
from pokermath.kernels.lanes import LANES
from pokermath.postflop.boards import Deck
from pokermath.postflop.browse.solved_node import SolvedNode
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.solution import FirstStreet, OpeningAction, PostflopSolution
from pokermath.postflop.solver.earlier_play import holds_of
from pokermath.postflop.solver.layout import widths_of
from pokermath.postflop.solver.packing import first_street_of, next_street_of
from pokermath.postflop.solver.quick import QuickStrategies
from pokermath.postflop.solver.river_buckets import buckets_for, is_deep
from pokermath.postflop.solver.strategies import Strategies
from pokermath.postflop.tree.nodes import RIVER, size_of_tree
from pokermath.postflop.tree.sizes import read_sizes
from pokermath.progress import Progress, finish
from pokermath.ranges import read_range

# Raise this by hand when a change moves any answer by more than its stated accuracy.
MODEL_VERSION = 2
MOST_ITERATIONS = 20_000
_QUICK_ITERATIONS, _DEEP_QUICK_ITERATIONS = 60, 84
_LARGEST_USUAL_BET = 8  # in pots. A larger one adds iterations in proportion to its size
_LARGEST_QUICK_BET = 50  # in pots. With a larger one, a solve would no longer be quick
A_HUGE_BET = f"A bet of over {_LARGEST_QUICK_BET} times the pot"
NOT_QUICK = f"{A_HUGE_BET} is too large for a quick solve."
_FIRST_CHECK, _ROUGH = 20, 0.01  # iterations; and an accuracy that is often met in half as many
_SECONDS_PER_SLOT, _QUICK_SECONDS_PER_SLOT = 1.7e-9, 0.45e-9
# Exploitability falls about as this power of the iterations.
_CONVERGENCE = 1.6
_HOPED_CONVERGENCE = 2.1  # a check that comes too early wastes less than one that comes too late
# Past this many slots, regrets and averages take 16 bits; unless the accuracy needs more.
_NARROW_FROM, _FINEST_NARROW = 2**22, 0.001
# Until this many slots have been learned, over all iterations, nobody has waited for an estimate.
_WATCHED_FROM = 2**27

Steps = Iterator[Progress[PostflopSolution]]


@dataclass(frozen=True)
class Estimate:
    memory: int  # bytes
    seconds: float


def estimate(game: PostflopGame, accuracy: float) -> Estimate:
    """From counts alone. `accuracy` is a fraction of the pot."""
    own = _estimate_alone(game, accuracy)
    before = (_estimate_alone(replace(game, locks=hold.locks), accuracy) for hold in holds_of(game))
    return Estimate(own.memory, own.seconds + sum(each.seconds for each in before))


def _estimate_alone(game: PostflopGame, accuracy: float) -> Estimate:
    size, deck = size_of_tree(game), Deck(game)
    widths, nodes = widths_of(deck), sum(size.nodes[:RIVER])
    by_street = [first * widths[0] + second * widths[1] for first, second in size.choices]
    slots, width = sum(by_street[board.street] for board in deck.boards), max(widths)
    kept = sum(
        by_street[board.street] for board in deck.boards if board.street == game.first_street + 1
    )
    memory = (4 if _is_narrow(slots, accuracy) else 8) * slots + 8 * kept
    memory += width * (12 * (nodes + 1500) + 60 * len(deck.boards))
    # A deep tree takes more iterations.
    usual = (min(40 + nodes / 6, 170), 50, 38)[game.first_street]
    usual *= _slowed_by_large_bets(game)
    iterations = min(usual * (0.005 / accuracy) ** (1 / _CONVERGENCE), MOST_ITERATIONS)
    per_iteration = 1e-4 + _SECONDS_PER_SLOT * (slots + 40 * width * len(deck.boards))
    return Estimate(memory, 0.01 + 1.2 * iterations * per_iteration)


def estimate_quick(game: PostflopGame) -> Estimate:
    """Estimate a quick solve of a flop, from counts alone."""
    size, deck = size_of_tree(game), Deck(game)
    widths, turns = widths_of(deck), len(deck.boards[0].children)
    by_turn = size.choices[1][0] * widths[0] + size.choices[1][1] * widths[1]
    by_river = sum(size.choices[RIVER]) * buckets_for(game) * LANES
    hands = max(widths)
    memory = turns * (16 * by_turn + 2 * by_river + 200 * hands) + 60 * hands * len(deck.boards)
    per_iteration = _QUICK_SECONDS_PER_SLOT * turns * (9 * by_turn + 5 * by_river + 600 * hands)
    solves = 1 + len(holds_of(replace(game, later_locks_wait=True)))
    return Estimate(memory, solves * (0.05 + quick_iterations(game) * per_iteration))


def has_a_huge_bet(game: PostflopGame) -> bool:
    """Say whether the tree has a bet that is too large for a quick solve."""
    return size_of_tree(game).largest_bet > _LARGEST_QUICK_BET


def quick_iterations(game: PostflopGame) -> int:
    usual = _DEEP_QUICK_ITERATIONS if is_deep(game) else _QUICK_ITERATIONS
    return round(usual * _slowed_by_large_bets(game))


def _slowed_by_large_bets(game: PostflopGame) -> float:
    return max(size_of_tree(game).largest_bet / _LARGEST_USUAL_BET, 1)


def _is_narrow(slots: int, accuracy: float) -> bool:
    return slots > _NARROW_FROM and accuracy >= _FINEST_NARROW


def solve_postflop(
    oop: str,
    ip: str,
    board: str,
    pot: int,
    stack: int,
    bets: str,
    raises: str,
    *,
    add_allin: float = 150,
    force_allin: float = 20,
    accuracy: float = 0.005,
) -> PostflopSolution:
    """From text, with the same bets on every street. `accuracy` is a fraction of the pot.

    >>> round(solve_postflop("AA,33", "QQ", "Ks9d7c4h2s", 100, 100, "100", "none").players[0].ev)
    75
    """
    sizes = read_sizes(bets)[0]
    game = PostflopGame(
        ranges=(read_range(oop).range, read_range(ip).range),
        board=read_board(board),
        pot=pot,
        stack=stack,
        bets=(sizes, sizes, sizes),
        raises=read_sizes(raises, raises=True)[0],
        add_allin=add_allin,
        force_allin=force_allin,
    )
    return finish(solve(game, accuracy, is_browsed=False))


def solve(
    game: PostflopGame, accuracy: float = 0.005, is_browsed: bool = True, keeps_next: bool = True
) -> Steps:
    """Unless it `is_browsed`, no street is kept. An estimate has at most the first one."""
    is_narrow = partial(_is_narrow, accuracy=accuracy)
    strategies = yield from _after_holds(
        game,
        lambda each, held: Strategies(each, is_narrow, held),
        lambda each, is_last: _converge(each, accuracy, is_browsed and is_last),
    )
    solution = solution_of(strategies, is_browsed)
    if is_browsed and keeps_next:
        solution = replace(solution, next_street=next_street_of(strategies))
    yield Progress(1.0, solution)


def solve_quickly(game: PostflopGame, is_browsed: bool = True) -> Steps:
    """Solve a flop over simplified rivers, and keep the flop alone. Later locks are left out."""
    if game.first_street:
        raise InputError("Only a flop is solved quickly. A turn or river is exact.", "method")
    if has_a_huge_bet(game):
        raise InputError(NOT_QUICK, "method")
    game = replace(game, later_locks_wait=True)
    strategies = yield from _after_holds(game, QuickStrategies, _learn_quickly)
    yield Progress(1.0, solution_of(strategies, is_browsed))


def _after_holds(
    game: PostflopGame,
    start: Callable[[PostflopGame, dict[str, Floats]], Strategies],
    learn: Callable[[Strategies, bool], Steps],
) -> Generator[Progress[PostflopSolution], None, Strategies]:
    """Learn the game, after each solve that finds play to hold. `learn` is told which is the last."""
    game = game.as_solved
    holds, held = holds_of(game), dict[str, Floats]()
    for done, hold in enumerate(holds):
        strategies = start(replace(game, locks=hold.locks), held)
        for step in learn(strategies, False):
            yield Progress((done + step.fraction) / (len(holds) + 1), None)  # it lacks some locks
        held |= {path: strategies.frequencies_at(path) for path in hold.paths}
        del strategies  # so that two solves are never in memory at once
    strategies = start(game, held)
    for step in learn(strategies, True):
        yield Progress((len(holds) + step.fraction) / (len(holds) + 1), step.best)
    return strategies


def _learn_quickly(strategies: Strategies, _: bool) -> Steps:
    last = quick_iterations(strategies.deck.game)
    for _pause in strategies.learn_until(last):
        yield Progress(min(strategies.iterations, last - 1) / last, None)


def _converge(strategies: Strategies, accuracy: float, is_browsed: bool) -> Steps:
    """Learn until the strategies are measured to be within the accuracy, or the iterations run out."""
    best, least, done = None, inf, 0.0
    check = _FIRST_CHECK if accuracy < _ROUGH else _FIRST_CHECK // 2
    # With only a few hands, exploitability swings too much to say how far off the target is.
    most_growth = 3 if min(map(len, strategies.deck.hands)) > LANES else 1.6
    while True:
        for _ in strategies.learn_until(check):
            done += (1 - done) / (20 * check * strategies.pauses_an_iteration)
            yield Progress(done, best)
        for _ in strategies.measure():
            yield Progress(done, best)
        found = strategies.exploitability
        assert found is not None
        if found <= accuracy or check == MOST_ITERATIONS:
            break
        if found < least and (strategies.slots * check > _WATCHED_FROM or check > 1000):
            best, least = solution_of(strategies, is_browsed), found
        done = max(done, min((accuracy / found) ** (1 / _CONVERGENCE), 0.98))
        # A check costs an iteration, so the next is aimed at where the target should be met.
        ahead = min((found / accuracy) ** (1 / _HOPED_CONVERGENCE), most_growth) - 1
        check = min(check + max(2, round(check * ahead), check // 25), MOST_ITERATIONS)


def solution_of(strategies: Strategies, is_browsed: bool = True) -> PostflopSolution:
    """As they were last measured."""
    street = first_street_of(strategies, is_browsed, isinstance(strategies, QuickStrategies))
    start = SolvedNode(strategies.deck, strategies.root, street)
    mix = zip(strategies.root.actions, start.mix(), strict=True)
    return PostflopSolution(
        exploitability=strategies.exploitability,
        iterations=strategies.iterations,
        players=[figures for player in range(2) if (figures := start.figures(player))],
        actions=[OpeningAction(action.kind, int(action.amount), share) for action, share in mix],
        street=street.as_kept() if is_browsed else FirstStreet({}, {}, street.is_quick),
    )
