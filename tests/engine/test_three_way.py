import random
from itertools import product

import numpy as np
import pytest

from pokermath import Range, calculate_equity
from pokermath.cards.combos import CLASS_LANES, CLASS_NAMES
from pokermath.equity.tables.three_way import (
    STANDARD_ERROR,
    TABLE_PATH,
    count_finishes,
    three_way_table,
)
from pokermath.preflop.solver.layout import padded
from pokermath.table.orders import ORDERS
from pokermath.tables.three_way import TRIPLES, sample_triple

FIRSTS_SHARE = np.array([(ranks[0] == max(ranks)) / ranks.count(max(ranks)) for ranks in ORDERS[3]])


def weights(**by_class):
    return np.array([by_class.get(name, 0.0) for name in CLASS_NAMES])


def finishes(first, second):
    counts = np.empty((13, CLASS_LANES), np.float32)
    count_finishes(three_way_table(), padded(first), padded(second), counts)
    return counts


def test_a_sample_of_the_table_is_recomputed():
    with np.load(TABLE_PATH) as table:
        stored = table["parts"]
    for index in random.Random(0).sample(range(len(TRIPLES)), 300):
        assert stored[:, index].tolist() == sample_triple(index).tolist()
    assert TABLE_PATH.stat().st_size < 10_000_000


@pytest.mark.parametrize("hand", ["AA", "KJo", "76s"])
def test_it_gives_the_exact_equity_within_its_error(hand):
    first, second = weights(AA=200, AKo=1000, JTs=500), weights(QQ=1000, AKs=1000, KJo=100)
    found = finishes(first, second)[:, CLASS_NAMES.index(hand)]
    others = [Range.of_classes(each / 1000) for each in (first, second)]
    exact = calculate_equity([hand, *others], method="exact").players[0].equity
    assert FIRSTS_SHARE @ found / found.sum() == pytest.approx(exact, abs=2 * STANDARD_ERROR)


def test_counting_is_the_plain_sum_over_pairs_of_classes():
    chance, table = np.random.default_rng(0), three_way_table()
    first, second = chance.random((2, 169)) * (chance.random((2, 169)) < 0.3)
    swapped = [ORDERS[3].index((own, other, one)) for own, one, other in ORDERS[3]]
    expected = np.zeros((13, CLASS_LANES))
    for one, other in product(first.nonzero()[0], second.nonzero()[0]):
        pair = max(one, other) * (max(one, other) + 1) // 2 + min(one, other)
        parts = table.parts[pair] if one <= other else table.parts[pair, swapped]
        expected += first[one] * second[other] * table.deals[pair] * parts
    assert finishes(first, second) == pytest.approx(expected, rel=1e-4)
