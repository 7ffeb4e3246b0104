import random
from collections import Counter, defaultdict
from itertools import cycle

import numpy as np
import pytest
from scipy.stats import chisquare

from pokermath import calculate_equity
from pokermath.cards.combos import COMBO_COUNT, COMBO_OF
from pokermath.equity.calculator import read_matchup
from pokermath.equity.exact.pairings import list_pairings
from pokermath.equity.showdown import BATCH, empty_deals
from pokermath.equity.simulated.crowding import measure_crowding, ranges_to_draw_in_turn
from pokermath.equity.simulated.deck import deal_cards, new_deck, take_out_ranges
from pokermath.equity.simulated.simulation import Simulation
from pokermath.kernels.randomness import new_stream
from pokermath.kernels.threads import using_threads
from pokermath.progress import finish

CASES = {
    "blockers": (["AA,KK:0.2", "AK,AQs", "AQ,KK,JTs:0.5"], "9h8c2h"),
    "any two": (["AsKs", "random", "random"], "Qs7s2d"),
    "lopsided": (["AsAh", "Kd7c"], "Ad7h2c9s"),
    "mostly splits": (["AK", "AK"], ""),
    "shared draws": (["QQ+,AK", "QQ+,AK:0.5", "KK+,AQs", "AK,JJ"], ""),
    "crowded": (
        ["AA,KK:0.01,QQ:0.02", "AA,KK:0.01", "AA,AK:0.001,JJ:0.002", "KK,QQ:0.1"],
        "9h8c2h",
    ),
}


def equities(result):
    return np.array([player.equity for player in result.players])


@pytest.mark.parametrize("deals", [2000, 20_000])
@pytest.mark.parametrize(
    "case", ["blockers", "any two", "mostly splits", "shared draws", "crowded"]
)
def test_the_margin_covers_the_exact_value_about_95_percent_of_the_time(case, deals):
    exact = equities(calculate_equity(*CASES[case], method="exact"))
    matchup = read_matchup(*CASES[case])
    covered = []
    for seed in range(200):
        result = finish(Simulation(matchup, seed).run(deals))
        covered += list(abs(equities(result) - exact) <= [p.margin for p in result.players])
    assert result.showdowns == deals
    assert 0.915 <= np.mean(covered) <= 0.985


@pytest.mark.parametrize(
    ("players", "board"),
    [
        (["AA,KK,72o", "QQ+,22", "JJ,AKs"], ""),
        (["AA:0.1,KK,QQ:0.02", "AA,33", "AKo"], ""),
        (
            ["QQ+,AK"] * 5,
            "",
        ),  # these two are weighted, and some hands far more unevenly than others
        (["QQ+,AK"] * 5, "Jd7d2c"),
    ],
)
def test_each_hands_margin_covers_its_exact_value_about_95_percent_of_the_time(players, board):
    exact, covered = calculate_equity(players, board, method="exact").players, defaultdict(list)
    matchup = read_matchup(players, board)
    for seed in range(200):
        for seat, own in enumerate(finish(Simulation(matchup, seed).run(20_000)).players):
            for hand, part in own.by_hand.items():
                true = exact[seat].by_hand[hand].equity
                covered[seat, hand].append(abs(part.equity - true) <= part.margin)
    by_hand = [np.mean(each) for each in covered.values()]
    assert min(by_hand) >= 0.9
    assert np.median(by_hand) <= 0.985


@pytest.mark.parametrize("case", CASES)
def test_it_runs_to_the_target_and_is_unbiased(case):
    exact = calculate_equity(*CASES[case], method="exact")
    result = calculate_equity(*CASES[case], method="simulate")
    assert result.margin <= 0.0005
    assert (result.technique == "weighted simulation") == (case == "crowded")
    for found, true in zip(result.players, exact.players, strict=True):
        assert found.equity == pytest.approx(true.equity, abs=0.001)
        assert (found.win, found.tie) == pytest.approx((true.win, true.tie), abs=0.003)
        for hand, part in found.by_hand.items():
            assert part.equity == pytest.approx(true.by_hand[hand].equity, abs=2.5 * part.margin)


def test_a_seed_gives_the_same_numbers():
    first, again, other = (
        calculate_equity(["20%"] * 4, method="simulate", deals=5000, seed=seed)
        for seed in (7, 7, 8)
    )
    assert first == again
    assert first != other


@pytest.mark.parametrize("players", [["TT+"] * 10, ["Ax,Kx"] * 8, ["AA,KK:0.0001,QQ:0.00001"] * 6])
def test_a_rare_deal_is_answered_fairly(players):
    result = calculate_equity(players, method="simulate", deals=100_000)
    assert result.margin < 0.02
    assert equities(result) == pytest.approx(1 / len(players), abs=2 * result.margin)


@pytest.mark.parametrize(
    "players",
    [
        ["AcKd:0.5,AhAs", "AcKs:0.01,AhAs:0.01", "AsAh:0.5,KhKc:0.01"],
        ["20%", "AcKd:0.5,AhAs", "AcKs:0.01,AhAs:0.01", "AsAh:0.5,KhKc:0.01"],
        ["KhAd,AcAs:0.0001", "KdKs:0.5,AsKc:0.5", "KcKs,KhAd:0.01"],
        ["random:0.000000001,AA,KK:0.0001"] * 3,
    ],
)
def test_players_who_want_the_very_same_combos(players):
    found = calculate_equity(players, "2c7d9h3s5c", method="simulate", deals=100_000)
    exact = calculate_equity(players, "2c7d9h3s5c", method="exact")
    assert found.margin < 0.02
    assert equities(found) == pytest.approx(equities(exact), abs=2 * found.margin)


def test_drawing_in_turn_misses_no_kind_of_deal():
    """Its weights add up to the chance of a clean deal, unless some deals never come up."""
    chance, tried = random.Random(1), 0
    while tried < 150:
        weights = np.zeros((players := chance.randint(3, 6), COMBO_COUNT))
        for row in weights:
            for _ in range(3):
                combo = COMBO_OF[*chance.sample(range(2 * players + 2), 2)]
                row[combo] = chance.choice([1, 0.5, 0.01, 0.0001])
        weights /= weights.sum(axis=1, keepdims=True)
        if clean := sum(block.weights.sum() for block in list_pairings(weights, 1000)):
            tried += 1
            found = measure_crowding(ranges_to_draw_in_turn(list(range(players)), weights))
            error = (1 / found.efficiency / 2048) ** 0.5
            assert found.clean_share == pytest.approx(clean, rel=5 * error)


def test_a_short_sample_never_claims_certainty():
    assert calculate_equity(*CASES["lopsided"], method="simulate", deals=1).margin > 0.2


def test_cards_come_evenly_from_what_each_deal_leaves():
    left, table, stream = [0, 7, 13, 22, 38, 45, 51], empty_deals().table, new_stream(0)
    deck = new_deck([card for card in range(52) if card not in left], [0, 1], [2, 3, 4])
    table[0], table[1], counts = np.tile([22, 0], BATCH // 2), 45, Counter()
    take_out_ranges(deck, table)
    for _ in range(100):
        deal_cards(deck, 0, 3, stream, table)
        counts.update(map(tuple, table[:5].T.tolist()))
    assert all(len(set(cards)) == 5 and set(cards) <= set(left) for cards in counts)
    assert len(counts) == 2 * 5 * 4 * 3
    assert chisquare(list(counts.values())).pvalue > 0.001


@pytest.mark.parametrize("deals", [1, 7, 1001])
def test_shared_draws_still_play_the_deals_asked_for(deals):
    assert (
        calculate_equity(*CASES["shared draws"], method="simulate", deals=deals).showdowns == deals
    )


@pytest.mark.parametrize(
    ("players", "board", "method"),
    [
        (["20%"] * 5, "", "simulate"),
        (["TT+,AK", "AQ+,99", "KQs,88"], "", "exact"),
        (["20%", "random"], "2c3d8h", "exact"),
        (["TT+", "AQ+", "22-66", "KQ"], "9h8c2h", "exact"),
    ],
)
def test_any_number_of_threads_gives_the_same_answer(players, board, method):
    counts = cycle([3, 3, 1, 2])
    with using_threads(lambda: next(counts)):
        threaded = calculate_equity(players, board, method=method)
    assert threaded == calculate_equity(players, board, method=method)
