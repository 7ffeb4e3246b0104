import random

import numpy as np
import pytest

from pokermath import Range, calculate_equity
from pokermath.cards.combos import CLASS_NAMES
from pokermath.data.three_way import TRIPLES, sample_triple
from pokermath.equity.tables.three_way import (
    LANES,
    STANDARD_ERROR,
    TABLE_PATH,
    add_opponents,
    three_way_table,
)
from pokermath.table.orders import ORDERS

FIRSTS_SHARE = np.array([(ranks[0] == max(ranks)) / ranks.count(max(ranks)) for ranks in ORDERS[3]])


def weights(**by_class):
    return np.array([by_class.get(name, 0.0) for name in CLASS_NAMES])


def finishes(*pairs_of_ranges):
    """After moving through each pair of opposing ranges in turn."""
    sums, old = np.zeros((13, LANES)), np.zeros((2, 169))
    for new in map(np.array, pairs_of_ranges):
        add_opponents(three_way_table(), old, new, sums)
        old = new
    return sums


def test_a_sample_of_the_table_is_recomputed():
    with np.load(TABLE_PATH) as table:
        stored = table["parts"]
    for index in random.Random(0).sample(range(len(TRIPLES)), 300):
        assert stored[:, index].tolist() == sample_triple(index).tolist()
    assert TABLE_PATH.stat().st_size < 10_000_000


@pytest.mark.parametrize("hand", ["AA", "KJo", "76s"])
def test_it_gives_the_exact_equity_within_its_error(hand):
    first, second = weights(AA=200, AKo=1000, JTs=500), weights(QQ=1000, AKs=1000, KJo=100)
    found = finishes((first, second))[:, CLASS_NAMES.index(hand)]
    others = [Range.of_classes(each / 1000) for each in (first, second)]
    exact = calculate_equity([hand, *others], method="exact").players[0].equity
    assert FIRSTS_SHARE @ found / found.sum() == pytest.approx(exact, abs=2 * STANDARD_ERROR)


def test_updating_is_exactly_summing_afresh():
    wide, narrow = (
        np.random.default_rng(0).integers(0, 1001, (2, 169)) * 1.0,
        (weights(AA=1), weights(KK=3)),
    )
    assert (finishes(wide, narrow) == finishes(narrow)).all()
