"""The solver's fast path for two seats who shove or fold for chips: CFR+ on the exact table of classes.

It is far more exact than fictitious play, which matters here: the Nash table turns on hands that are
all but indifferent.
"""

from dataclasses import astuple, dataclass
from functools import cache, lru_cache

import numpy as np

from pokermath.cards.combos import CLASS_CHANCES, CLASS_COUNT
from pokermath.equity.tables.two_way import class_table
from pokermath.kernels.arrays import Floats, Integers, frozen
from pokermath.kernels.jit import bare_helper, bare_kernel
from pokermath.shipped import DATA_FOLDER
from pokermath.storing import unpack
from pokermath.table.pots import Stakes, settle
from pokermath.table.table import Table
from pokermath.value import Chips

TABLE_PATH = DATA_FOLDER / "heads_up.bin"
DEEPEST_FAST_PATH = 100  # big blinds
MOST_EXPLOITABILITY = 1e-5
# That bound alone would leave a close hand on the wrong side, so each hand is held to this too,
# for as long as that is quick.
_MOST_HAND_LOSS = 1e-6  # of the stack
_SETTLING_ITERATIONS = 25_000
_FIRST_ITERATIONS, _OPEN_ITERATIONS = 500, 1000
_CLOSE = 0.002  # of the stack
_MOST_ITERATIONS = 200_000
_LEFTOVER = 0.01  # less of a worse action than this is left from early guesses

SHOVER, CALLER = range(2)
_PLAY_REGRET, _FOLD_REGRET, _CURRENT, _AVERAGE, _GAINS = range(5)


@dataclass(frozen=True)
class ShoverPayoffs:
    """The small blind's big blinds won at each ending."""

    fold: float
    steal: float
    win: float
    lose: float

    @classmethod
    def at(cls, table: Table) -> "ShoverPayoffs":
        def won(put_in: tuple[float, ...], ranks: dict[int, int]) -> float:
            behind = tuple(np.subtract(table.most_in, put_in).tolist())
            outcome = settle(Stakes(behind, put_in, table.dead_ante), ranks)
            # Rounded, so that one game in any unit of chips gets one solution.
            return round(float(Chips(table.stacks, table.big_blind).worth(outcome)[SHOVER]), 12)

        return cls(
            fold=won(table.posts, {CALLER: 0}),
            steal=won((table.most_in[SHOVER], table.posts[CALLER]), {SHOVER: 0}),
            win=won(table.most_in, {SHOVER: 1, CALLER: 0}),
            lose=won(table.most_in, {SHOVER: 0, CALLER: 1}),
        )


@dataclass(frozen=True, eq=False)
class Equilibrium:
    frequencies: Floats  # [SHOVER or CALLER, class]: of going all-in
    evs: Floats  # the same, in big blinds from folding; a call's is given that there is a shove
    value: float  # the small blind's big blinds a hand
    exploitability: float  # the most that either player gains a hand by a best response
    worst_hand: float  # the most that one hand gives up
    iterations: int


@cache
def opposing_chances() -> Floats:
    """[own class, other class]: the chance of the other's class, given one's own two cards."""
    unblocked = class_table().unblocked
    chances: Floats = unblocked / unblocked.sum(axis=1, keepdims=True)
    return frozen(chances)


@lru_cache(maxsize=512)
def solve_two_seats(payoffs: ShoverPayoffs) -> Equilibrium:
    return shipped_equilibria().get(payoffs) or find_equilibrium(payoffs)


@cache
def shipped_equilibria() -> dict[ShoverPayoffs, Equilibrium]:
    """Those of the Nash tables for the usual antes, which would take seconds at every start."""
    return dict(unpack(TABLE_PATH.read_bytes(), list[tuple[ShoverPayoffs, Equilibrium]]))


def find_equilibrium(payoffs: ShoverPayoffs) -> Equilibrium:
    """Every figure is measured on the frequencies as they are returned."""
    fold, steal, win, lose = astuple(payoffs)
    chances, winnings = opposing_chances(), class_table().equity * (win - lose)
    # [player, their class, the other's class]: what the other gains by playing, if that class does.
    effects = np.stack(
        [(chances * (winnings - win + steal)).T, (chances * (winnings + lose - steal)).T]
    ).copy()
    state = np.zeros((5, 2, CLASS_COUNT))
    state[_GAINS, SHOVER] = steal - fold

    def gains_against(played: Floats) -> Floats:
        shoving = steal - fold + played[CALLER] @ effects[CALLER]
        return np.stack([shoving, played[SHOVER] @ effects[SHOVER]])

    iterations = 0
    while True:
        more = max(_FIRST_ITERATIONS, iterations // 4)
        # Once play has nearly settled, a hand that is far from indifferent never moves again.
        is_close = (abs(state[_GAINS]) < _CLOSE * win).any(axis=0) | (iterations < _OPEN_ITERATIONS)
        is_close |= _losses(state[_CURRENT], state[_GAINS]).any(axis=0)
        _iterate_among(np.flatnonzero(is_close), effects, state, iterations, more)
        state[_GAINS] = gains_against(state[_CURRENT])
        iterations += more
        average_gains = gains_against(state[_AVERAGE])
        played = _tidied(state[_AVERAGE], average_gains)
        gains = gains_against(played)
        exploitability = float((_losses(played, gains) @ CLASS_CHANCES).max())
        is_settled = _losses(state[_AVERAGE], average_gains).max() <= _MOST_HAND_LOSS * win
        is_done = is_settled or iterations > _SETTLING_ITERATIONS
        if (is_done and exploitability <= MOST_EXPLOITABILITY) or iterations > _MOST_ITERATIONS:
            break

    evs = np.stack([gains[SHOVER], gains[CALLER] / (chances @ played[SHOVER])])
    return Equilibrium(
        frozen(played),
        frozen(evs),
        value=float(played[SHOVER] * gains[SHOVER] @ CLASS_CHANCES) + fold,
        exploitability=exploitability,
        worst_hand=float(_losses(played, evs).max()),
        iterations=iterations,
    )


def _losses(played: Floats, gains: Floats) -> Floats:
    """What each hand gives up against its best response."""
    return np.maximum(gains, 0) - played * gains


def _tidied(played: Floats, gains: Floats) -> Floats:
    is_leftover = np.where(gains > 0, 1 - played, played) < _LEFTOVER
    return np.where(is_leftover, np.round(played), np.round(played, 3))


def _iterate_among(hands: Integers, effects: Floats, state: Floats, done: int, more: int) -> None:
    """Let only these hands change their play. The averages of the rest close in on theirs."""
    own, later = state[:, :, hands].copy(), np.arange(done, done + more)
    _iterate(effects[:, hands][:, :, hands].copy(), own, done, more)
    state[_AVERAGE] += (state[_CURRENT] - state[_AVERAGE]) * (1 - np.prod(later / (later + 3)))
    state[:, :, hands] = own


@bare_kernel
def _iterate(effects: Floats, state: Floats, done: int, more: int) -> None:
    """CFR+ with alternating updates, and an average that favours later iterations."""
    for iteration in range(done + 1, done + more + 1):
        for player in range(2):
            _update(player, effects[player], state, 3 / (iteration + 2))


@bare_helper
def _update(player: int, effects: Floats, state: Floats, weight: float) -> None:
    play, fold = state[_PLAY_REGRET, player], state[_FOLD_REGRET, player]
    current, average = state[_CURRENT, player], state[_AVERAGE, player]
    gains, other_gains = state[_GAINS, player], state[_GAINS, 1 - player]
    for hand in range(len(gains)):
        play[hand] = max(play[hand] + gains[hand] * (1 - current[hand]), 0.0)
        fold[hand] = max(fold[hand] - gains[hand] * current[hand], 0.0)
    for hand in range(len(gains)):
        if play[hand] * (1 - current[hand]) + fold[hand] * current[hand] > 0:
            # Only the few close hands ever move, so the other's gains are patched, not rebuilt.
            change = play[hand] / (play[hand] + fold[hand]) - current[hand]
            current[hand] = play[hand] / (play[hand] + fold[hand])
            for other in range(len(gains)):
                other_gains[other] += change * effects[hand, other]
    for hand in range(len(gains)):
        average[hand] += weight * (current[hand] - average[hand])
