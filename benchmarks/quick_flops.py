"""How far quick flop solves are from exact ones.

    python -m benchmarks.quick_flops

The flops are drawn from a seed, and the quick solve was tuned on others. An exact solution takes
up to three minutes, so the first run keeps each one in build/exact-flops.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from pokermath import read_range
from pokermath.cards.deck import cards_text
from pokermath.postflop.browse.streets import Stage
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.solution import PostflopSolution
from pokermath.postflop.solver import iteration
from pokermath.postflop.tree.sizes import read_sizes
from pokermath.progress import finish
from pokermath.storing import pack, unpack

KEPT = Path(__file__).parent.parent / "build" / "exact-flops"
EXACT_ACCURACY = 0.002
FREE, DEAR = 0.005, 0.03  # an action's cost, in starting pots

DEFENCE = "JJ-22,AQs-A2s,K5s+,Q7s+,J7s+,T7s+,97s+,86s+,75s+,65s,54s,AJo-A7o,KTo+,QTo+,JTo"
EARLY_OPEN = "44+,A2s+,K9s+,QTs+,JTs,T9s,AJo+,KQo"
LIMP = "66-22,A7s-A2s,K8s-K2s,Q5s+,J6s+,T7s+,97s+,86s+,76s,65s,A8o-A5o,K9o,Q9o+,J9o+,T9o"
CHECK_BACK = "K7s-K2s,Q8s-Q2s,J8s-J3s,T8s-T5s,95s+,85s+,74s+,64s+,53s+,K9o-K7o,Q9o,J9o,T8o+,98o"
THREE_BET = "88+,A9s+,A5s-A3s,KTs+,QJs,JTs,87s,AJo+,KQo"
THREE_BET_CALL = "JJ-33,AQs-A8s,A5s,K9s+,QTs+,J9s+,T9s,98s,87s,76s,65s,AQo,KQo"
# The ranges, the pot and the stack behind, at ten chips to the big blind.
POTS = {
    "single-raised, 25 bb": (DEFENCE, EARLY_OPEN, 55, 230),
    "limped, 15 bb": (LIMP, CHECK_BACK, 30, 140),
    "3-bet, 100 bb": (THREE_BET, THREE_BET_CALL, 205, 905),
    "single-raised, 40 bb": (DEFENCE, EARLY_OPEN, 57, 378),
    "3-bet, 40 bb": (THREE_BET, THREE_BET_CALL, 160, 330),
    "single-raised, 100 bb": (DEFENCE, EARLY_OPEN, 55, 975),
}
# A deal seldom gives these, so they are always among the flops: paired, monotone and connected.
TEXTURES: tuple[Callable[[set[int], set[int]], bool], ...] = (
    lambda ranks, suits: len(ranks) == 2,
    lambda ranks, suits: len(suits) == 1,
    lambda ranks, suits: len(ranks) == 3 and max(ranks) - min(ranks) <= 3,
    *[lambda ranks, suits: True] * 2,
)


def games() -> Iterator[tuple[str, PostflopGame]]:
    chance = Random(1326)
    small, large, raises = (
        read_sizes("33")[0],
        read_sizes("70")[0],
        read_sizes("55", raises=True)[0],
    )
    for has_texture in TEXTURES:
        for name, (oop, ip, pot, stack) in POTS.items():
            while True:
                flop = tuple(sorted(chance.sample(range(52), 3), reverse=True))
                if has_texture({card // 4 for card in flop}, {card % 4 for card in flop}):
                    break
            ranges = read_range(oop).range, read_range(ip).range
            yield name, PostflopGame(ranges, flop, pot, stack, (small, large, large), raises, 0)


def exact_solution(game: PostflopGame) -> PostflopSolution:
    file = KEPT / f"{cards_text(game.board)}-{game.pot}-{game.stack}"
    if not file.exists():
        KEPT.mkdir(parents=True, exist_ok=True)
        solution = finish(iteration.solve(game, EXACT_ACCURACY))
        file.write_bytes(pack(replace(solution, next_street=None)))
    return unpack(file.read_bytes(), PostflopSolution)


def errors(game: PostflopGame, exact: PostflopSolution, found: PostflopSolution) -> np.ndarray:
    """Return [opening or facing a bet, (error, wrong, weight)], summed over the flop's decisions.

    A hand counts by how often it gets to the decision in the exact solution. A choice is wrong if
    it is free in one solution and dear in the other.
    """
    stages, sums = [Stage.opening(game, each) for each in (exact, found)], np.zeros((2, 3))
    for path in exact.street.frequencies:
        points = [stage.at(path).here for stage in stages]
        evs = [point.decision.evs / game.pot for point in points if point.decision]
        true, seen = (each.max(axis=0) - each for each in evs)
        weights = points[0].weights[points[0].node.player]
        is_wrong = (np.minimum(true, seen) < FREE) & (np.maximum(true, seen) > DEAR)
        by_hand = abs(true - seen).mean(axis=0), is_wrong.mean(axis=0), np.ones(len(weights))
        sums[int(path not in ("", "x"))] += np.array(by_hand) @ weights
    return np.asarray(sums / sums[0, 2])


def summary(sums: np.ndarray) -> str:
    parts = zip(("all", "opening", "facing a bet"), (sums.sum(axis=0), *sums), strict=True)
    return "; ".join(
        f"{name} {error / weight:.3%}, wrong {wrong / weight:.2%}"
        for name, (error, wrong, weight) in parts
    )


def main() -> None:
    total = np.zeros((2, 3))
    for name, game in games():
        exact, start = exact_solution(game), time.process_time()
        quick = finish(iteration.solve_quickly(game))
        seconds, sums = time.process_time() - start, errors(game, exact, quick)
        total += sums
        print(f"{name:21} {cards_text(game.board)} {seconds:5.2f} s  {summary(sums)}", flush=True)
    print("Mean error in an action's cost, as a share of the pot:", summary(total))


if __name__ == "__main__":
    main()
