"""A check of the solver that shares none of its model: real cards, and the rules played out."""

from functools import cache

import numpy as np
import pytest

from pokermath import Table, icm_values, solve_push_fold
from pokermath.cards.combos import COMBO_CLASS, COMBO_OF
from pokermath.cards.deck import CARD_MASKS
from pokermath.cards.evaluator import rank_hands
from tests.engine.test_table import settle_chip_by_chip

DEALS = 600_000


def deal(seats):
    """Each seat's class and showdown strength, and a random number for mixing."""
    chance = np.random.default_rng(0)
    cards = chance.permuted(np.tile(np.arange(52, dtype=np.uint8), (DEALS, 1)), axis=1)
    board = CARD_MASKS[cards[:, :5]].sum(axis=1)
    holes = [cards[:, 5 + 2 * seat : 7 + 2 * seat] for seat in range(seats)]
    classes = [COMBO_CLASS[COMBO_OF[hole[:, 0], hole[:, 1]]] for hole in holes]
    strengths = np.array([rank_hands(board | CARD_MASKS[hole].sum(axis=1)) for hole in holes])
    return classes, strengths, chance.random((seats, DEALS))


@cache
def worth_after(table, code):
    ranks = {seat: rank for seat in range(len(table.stacks)) if (rank := code // 5**seat % 5)}
    after = [float(chips) for chips in settle_chip_by_chip(table, ranks)]
    if not table.prizes:
        return (np.array(after) - table.stacks) / table.big_blind
    # A speck of the starting stack, steeply raised, orders those who bust together.
    specks = [
        chips or 1e-9 * (start / max(table.stacks)) ** 30
        for chips, start in zip(after, table.stacks, strict=True)
    ]
    return np.array(icm_values(specks, table.prizes))


def play(table, frequencies, classes, strengths, draws):
    """[deal, seat]: what each is worth afterwards. Also the decision that each seat met."""
    seats = len(table.stacks)
    all_in, met = np.zeros(DEALS, int), []
    for seat in range(seats):
        met.append(all_in.copy())
        for name, played in frequencies.items():
            actor, *facing = (int(number) - 1 for number in name.split("v"))
            if actor == seat:
                here = met[seat] == sum(1 << other for other in facing)
                all_in[here & (draws[seat] < played[classes[seat]])] |= 1 << seat
    all_in[all_in == 0] = 1 << seats - 1
    live = np.where(all_in >> np.arange(seats)[:, None] & 1, strengths, 0)
    ranks = [(own > 0) * (1 + (own > live).sum(axis=0)) for own in live]
    codes, which = np.unique(
        sum(rank * 5**seat for seat, rank in enumerate(ranks)), return_inverse=True
    )
    return np.array([worth_after(table, int(code)) for code in codes])[which], met


@pytest.mark.parametrize(
    "table", [Table((40, 24, 32), 2, 4, 0, 4), Table((60, 35, 25, 15), 2, 4, 1, 0, (50, 30, 20))]
)
def test_values_and_evs_hold_with_real_cards(table):
    solution, cards = solve_push_fold(table), deal(len(table.stacks))
    frequencies = {name: np.array(each.frequencies) for name, each in solution.decisions.items()}
    values, met = play(table, frequencies, *cards)
    assert values.mean(axis=0) == pytest.approx(solution.values, abs=0.04 * table.blind_worth)

    for name, strategy in solution.decisions.items():
        seat, *facing = (int(number) - 1 for number in name.split("v"))
        always, never = (
            play(table, {**frequencies, name: np.full(169, each)}, *cards)[0][:, seat]
            for each in (1, 0)
        )
        here = met[seat] == sum(1 << other for other in facing)
        gains, hands = (always - never)[here], cards[0][seat][here]
        # The hands that it plays and those that it folds, each against the EVs that it claims.
        for group in (frequencies[name][hands] > 0.5, frequencies[name][hands] <= 0.5):
            if group.sum() > 100:
                allowed = 4 * gains[group].std() / np.sqrt(group.sum()) + 0.1 * table.blind_worth
                claimed = np.array(strategy.evs)[hands[group]].mean()
                assert gains[group].mean() == pytest.approx(claimed, abs=allowed), name
