"""Heads-up push/fold for chips, solved by CFR+ on the exact table of classes."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from pokermath.cards.combos import CLASS_COUNT, CLASS_SIZES, COMBO_COUNT
from pokermath.equity.tables.two_way import class_table
from pokermath.errors import InputError
from pokermath.kernels.arrays import Floats, frozen
from pokermath.kernels.jit import helper, kernel
from pokermath.pushfold.strategy import Strategy, tidied
from pokermath.table.price import Price

SHALLOWEST, DEEPEST = 1, 100
MOST_EXPLOITABILITY = 1e-5
# That bound alone would leave a close hand on the wrong side, so each hand is held to this too,
# for as long as that is quick.
_MOST_HAND_LOSS = 1e-6  # of the stack
_SETTLING_ITERATIONS = 25_000
_FIRST_ITERATIONS = 500
_MOST_ITERATIONS = 200_000
_CLASS_CHANCES = CLASS_SIZES / COMBO_COUNT


@dataclass(frozen=True)
class HeadsUp:
    """Blinds of 0.5 and 1, and both stacks as they are before posting. All in big blinds.

    Antes are posted before the blinds and a big-blind ante after, each as far as the stack goes.
    """

    stack: float
    ante: float = 0.0
    bb_ante: float = 0.0

    def __post_init__(self) -> None:
        if not SHALLOWEST <= self.stack <= DEEPEST:
            message = f"A stack is from {SHALLOWEST} to {DEEPEST} big blinds, not {self.stack:,g}."
            raise InputError(message, "stack")
        for name, ante in (("ante", self.ante), ("bb_ante", self.bb_ante)):
            if not ante >= 0:
                raise InputError(f"An ante is 0 or more, not {ante:g}.", name)

    @property
    def small_blind_posts(self) -> float:
        return min(self.ante + 0.5, self.stack)

    @property
    def big_blind_posts(self) -> float:
        return min(self.ante + 1 + self.bb_ante, self.stack)

    @property
    def dead_ante(self) -> float:
        """As much of the big-blind ante as there are chips for."""
        return min(self.bb_ante, max(self.stack - self.ante - 1, 0))

    @property
    def shover_risks(self) -> float:
        """Dead chips can't call, so the small blind gets that much of a shove back."""
        return self.stack - self.dead_ante

    @property
    def pot(self) -> float:
        """At a showdown."""
        return self.stack + self.shover_risks

    @property
    def price_of_calling(self) -> Price:
        to_call = self.stack - self.big_blind_posts
        return Price.in_chips(self.pot - to_call, to_call)


@dataclass(frozen=True)
class HeadsUpSolution:
    game: HeadsUp
    shove: Strategy
    call: Strategy
    value: float  # the small blind's big blinds a hand
    exploitability: float  # the most that either player gains a hand by a best response
    iterations: int


@cache
def _opposing_chances() -> Floats:
    """[own class, other class]: the chance of the other's class, given one's own two cards."""
    unblocked = class_table().unblocked
    chances: Floats = unblocked / unblocked.sum(axis=1, keepdims=True)
    return frozen(chances)


def against(strategy: Strategy) -> tuple[Floats, Floats]:
    """For each class: how often the other player plays, and its equity when they do."""
    meetings = _opposing_chances() * strategy.frequencies
    played = meetings.sum(axis=1)
    return played, (meetings * class_table().equity).sum(axis=1) / played


@lru_cache(maxsize=512)
def solve_heads_up(game: HeadsUp) -> HeadsUpSolution:
    """The Nash equilibrium. Every figure is measured on the frequencies as they are returned.

    >>> round(solve_heads_up(HeadsUp(stack=10)).call.share, 3)
    0.374
    """
    # Row i is what each of the other player's classes gains by playing, if class i always plays.
    chances, winnings = _opposing_chances(), class_table().equity * game.pot
    effects = np.stack(
        [
            (chances * (winnings - game.stack + game.big_blind_posts)).T,
            (chances * (winnings - game.shover_risks - game.big_blind_posts)).T,
        ]
    ).copy()
    steal = game.small_blind_posts + game.big_blind_posts
    state = np.zeros((5, 2, CLASS_COUNT))
    state[_GAINS, _SHOVER] = steal

    def measure(played: Floats) -> tuple[Floats, Floats]:
        """What each hand gains by playing, and what it gives up against its best response."""
        gains = np.stack([steal + played[1] @ effects[1], played[0] @ effects[0]])
        return gains, np.maximum(gains, 0) - played * gains

    iterations = 0
    while True:
        more = max(_FIRST_ITERATIONS, iterations // 4)
        _iterate(effects, state, iterations, more)
        iterations += more
        raw_gains, raw_losses = measure(state[_AVERAGE])
        played = tidied(state[_AVERAGE], raw_gains)
        gains, losses = measure(played)
        exploitability = float((losses @ _CLASS_CHANCES).max())
        is_settled = raw_losses.max() <= _MOST_HAND_LOSS * game.stack
        is_done = is_settled or iterations > _SETTLING_ITERATIONS
        if (is_done and exploitability <= MOST_EXPLOITABILITY) or iterations > _MOST_ITERATIONS:
            break

    return HeadsUpSolution(
        game,
        shove=Strategy.of(played[0], gains[0]),
        call=Strategy.of(
            played[1], gains[1] / (chances @ played[0])
        ),  # given that there is a shove
        value=float(played[0] * gains[0] @ _CLASS_CHANCES) - game.small_blind_posts,
        exploitability=exploitability,
        iterations=iterations,
    )


_SHOVER = 0
_PLAY_REGRET, _FOLD_REGRET, _CURRENT, _AVERAGE, _GAINS = range(5)


@kernel
def _iterate(effects: Floats, state: Floats, done: int, more: int) -> None:
    """CFR+ with alternating updates, and an average that favours later iterations."""
    for iteration in range(done + 1, done + more + 1):
        for player in range(2):
            _update(player, effects[player], state, 3 / (iteration + 2))


@helper
def _update(player: int, effects: Floats, state: Floats, weight: float) -> None:
    play, fold = state[_PLAY_REGRET, player], state[_FOLD_REGRET, player]
    current, average = state[_CURRENT, player], state[_AVERAGE, player]
    gains, other_gains = state[_GAINS, player], state[_GAINS, 1 - player]
    for hand in range(CLASS_COUNT):
        play[hand] = max(play[hand] + gains[hand] * (1 - current[hand]), 0.0)
        fold[hand] = max(fold[hand] - gains[hand] * current[hand], 0.0)
    for hand in range(CLASS_COUNT):
        if play[hand] * (1 - current[hand]) + fold[hand] * current[hand] > 0:
            # Only the few close hands ever move, so the other's gains are patched, not rebuilt.
            change = play[hand] / (play[hand] + fold[hand]) - current[hand]
            current[hand] = play[hand] / (play[hand] + fold[hand])
            for other in range(CLASS_COUNT):
                other_gains[other] += change * effects[hand, other]
    for hand in range(CLASS_COUNT):
        average[hand] += weight * (current[hand] - average[hand])
