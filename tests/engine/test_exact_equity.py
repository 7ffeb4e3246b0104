import random
from itertools import combinations

import numpy as np
import pytest

from pokermath import InputError, Range, calculate_equity
from pokermath.cards.combos import COMBO_CARDS, COMBO_MASKS
from pokermath.cards.deck import CARD_MASKS, CARD_NAMES, mask_of
from pokermath.cards.evaluator import rank_hands
from pokermath.equity.calculator import read_matchup
from pokermath.equity.exact import by_suit
from pokermath.equity.exact.by_suit import count_by_suit
from pokermath.equity.exact.enumeration import enumerate_deals
from pokermath.equity.exact.pairings import list_pairings
from pokermath.equity.exact.sweep import sweep
from pokermath.equity.feasibility import clashing_seats
from pokermath.equity.matchup import Matchup
from pokermath.equity.plan import plan_equity
from pokermath.equity.tables.two_way import combo_wins
from pokermath.progress import finish
from pokermath.tables.preflop import count_wins
from tests.engine.twins import brute_force, deals


def random_range(chance, deck, combos):
    """From a few cards only, so that blockers and ties are everywhere."""
    weights = np.zeros(1326)
    offered = np.flatnonzero(np.isin(COMBO_CARDS, deck).all(axis=1)).tolist()
    for combo in chance.sample(offered, combos):
        weights[combo] = chance.choice([1, 1, 0.5, chance.random()])
    return Range(weights)


def random_matchup(seed, players, board):
    chance = random.Random(seed)
    while True:
        deck = chance.sample(range(24, 52), 6 + 3 * players)
        ranges = [random_range(chance, deck, chance.choice([1, 3, 6])) for _ in range(players)]
        cards = chance.sample(range(16, 52), board + 2) + chance.sample(range(16), 14)
        try:
            dead = cards[board:] if board == 3 else cards[board : board + seed % 3]
            return Matchup(tuple(ranges), tuple(cards[:board]), tuple(dead))
        except InputError:
            continue


def figures(result):
    return [
        {"equity": player.equity, "win": player.win, "tie": player.tie}
        | {hand: part.equity for hand, part in player.by_hand.items()}
        | {CARD_NAMES.index(card): part.equity for card, part in player.by_next_card.items()}
        for player in result.players
    ]


def assert_same(result, showdowns, expected):
    assert result.showdowns == showdowns
    assert figures(result) == [pytest.approx(player, abs=1e-9) for player in expected]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("board", [3, 4, 5])
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_enumeration_and_sweep_match_brute_force(players, board, seed):
    matchup = random_matchup(seed, players, board)
    expected = brute_force(matchup)
    assert_same(finish(enumerate_deals(matchup, 1)), *expected)
    assert_same(finish(sweep(matchup)), *expected)


@pytest.mark.parametrize(
    "players", [["AA", "KQs"], ["AKs", "QQ:0.5,JJ", "AA"], ["AKs", "QQ,JJ", "AA", "KQs:0.5"]]
)
@pytest.mark.parametrize("board", ["9h8h2h", "9h8h2h2s", ""])
def test_merging_suits_changes_nothing(players, board):
    dead = "".join(rank + suit for rank in ("3456" if board else "23456789") for suit in "cdhs")
    matchup = read_matchup(players, board, dead)
    # A weight that differs by a hair breaks the symmetry, and so turns merging off.
    nudged = Range(matchup.players[0].weights * (1 - 1e-13 * np.arange(1326) / 10))
    unmerged = finish(sweep(Matchup((nudged, *matchup.players[1:]), matchup.board, matchup.dead)))
    for steps in (sweep(matchup), (enumerate_deals if board else count_by_suit)(matchup, 1)):
        assert_same(finish(steps), unmerged.showdowns, figures(unmerged))


@pytest.mark.parametrize("seed", range(6))
def test_known_hands_preflop_match_playing_every_board(seed):
    cards = random.Random(seed).sample(range(52), 24)
    hands = [cards[2 * seat : 2 * seat + 2] for seat in range(2 + seed)]
    boards = CARD_MASKS[list(combinations(sorted(set(range(52)) - set(cards)), 5))].sum(axis=1)
    strengths = np.array([rank_hands(boards | mask_of(hand)) for hand in hands])
    best = strengths == strengths.max(axis=0)
    texts = [CARD_NAMES[first] + CARD_NAMES[second] for first, second in hands]
    result = calculate_equity(texts, dead="".join(CARD_NAMES[c] for c in cards[2 * len(hands) :]))
    assert [p.equity for p in result.players] == pytest.approx((best / best.sum(0)).mean(1), 1e-12)


@pytest.mark.parametrize("seed", range(4))
def test_counting_by_suit_matches_the_sweep_of_every_board(seed):
    ranges = random_matchup(seed, 3, 0).players
    dead = random.Random(seed).sample(range(24), 15 + seed)
    matchup = Matchup(ranges, dead=tuple(dead))
    swept = finish(sweep(matchup))
    assert_same(finish(count_by_suit(matchup, 1)), swept.showdowns, figures(swept))


def test_a_sample_of_the_preflop_table_is_recomputed():
    chance = random.Random(0)
    for first, second in (chance.sample(range(1326), 2) for _ in range(60)):
        stored = [combo_wins()[first, second], combo_wins()[second, first]]
        clash = COMBO_MASKS[first] & COMBO_MASKS[second]
        assert stored == ([0, 0] if clash else count_wins(first, second))


def test_the_table_matches_enumeration_on_weighted_ranges():
    matchup = read_matchup(["AKs:0.3,QQ", "AA:0.1,AQs,7h6h"])
    looked_up, counted = finish(plan_equity(matchup).run()), finish(count_by_suit(matchup, 1))
    assert looked_up.technique == "table"
    assert_same(looked_up, counted.showdowns, figures(counted))


@pytest.mark.parametrize(
    ("players", "board", "dead", "is_exact"),
    [
        (["random", "random"], "", "2c", True),
        (["random"] * 3, "Ah7d2c", "", True),
        (["random"] * 3, "", "", False),
        (["AsKs", "QdQh", "7c6c", "JhTh", "2d2s", "Ac5d"], "", "", True),
        (["TT+", "AK,AQ", "22-66", "KQ,JT"], "9h8c2h7d", "", True),
        (["random"] * 4, "9h8c2h7d3s", "", True),
        (["random"] * 5, "9h8c2h7d3s", "", False),
    ],
)
def test_auto_chooses(players, board, dead, is_exact):
    assert plan_equity(read_matchup(players, board, dead)).is_exact == is_exact


def test_an_unfinished_enumeration_is_never_called_exact():
    steps = plan_equity(read_matchup(["20%", "30%", "40%"]), "exact").run()
    step = next(steps)
    assert 0 < step.fraction < 1
    assert step.best.method == "simulated"
    assert step.best.margin > 0


@pytest.mark.parametrize(
    ("players", "board", "said"),
    [
        (["AhKh", "AhQd"], "", "Ah can't be both"),
        (["AhKh", "QQ"], "Ah7d2c", "on the board"),
        (["KK", "AA"], "AhAdAc", "Player 2 has no hands left"),
        (["AA", "AA", "AA"], "", "No deal is possible"),
        (["Ax,Kx"] * 9, "", "No deal is possible"),
        (["AA"], "", "2 to 10"),
    ],
)
def test_an_impossible_deal_is_refused(players, board, said):
    with pytest.raises(InputError, match=said):
        read_matchup(players, board)


def test_feasibility_matches_a_search():
    chance, verdicts = random.Random(0), []
    for _ in range(150):
        ranges = [random_range(chance, range(9), 3) for _ in range(4)]
        clash = clashing_seats(np.stack([held.weights for held in ranges]), [0, 1, 2, 3])
        verdicts.append(bool(clash))
        assert bool(clash) != any(deals(ranges))
        assert not clash or not any(deals([ranges[seat] for seat in clash]))
    assert 20 < sum(verdicts) < 130


@pytest.mark.parametrize(
    ("players", "dead"), [(["QQ+,AKs"] * 4, "2c7d"), (["AKs,AQs,KQs,JJ"] * 6, "")]
)
def test_the_estimate_by_suit_follows_the_views_that_are_counted(players, dead, monkeypatch):
    matchup, views = read_matchup(players, "", dead), []
    monkeypatch.setattr(by_suit, "_SECONDS_PER_HAND", 1 / (len(players) + 1))
    monkeypatch.setattr(by_suit, "_SECONDS_PER_PAIRING", 0)
    blocks = list(list_pairings(matchup.weights, 4096))
    for block in blocks:
        views += by_suit._views_of(block, matchup.dead)[0]
    estimate = by_suit.seconds_by_suit(matchup, sum(len(block.weights) for block in blocks))
    assert 0.5 < estimate / len(set(views)) < 2.5


def test_four_ranges_on_a_turn_are_swept_in_many_chunks_as_in_one(monkeypatch):
    matchup = read_matchup(["TT+,AQs+", "99+,AJs+", "55+,T9s:0.5", "JTs,AKs"], "9h8c2hKd")
    enumerated = finish(enumerate_deals(matchup, 1))
    assert calculate_equity(matchup.players, "9h8c2hKd").technique == "sweep"
    monkeypatch.setattr("pokermath.equity.exact.sweep._CHUNK_SECONDS", 1e-4)
    assert_same(finish(sweep(matchup)), enumerated.showdowns, figures(enumerated))
