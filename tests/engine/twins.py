"""Slow, obvious twins of the kernels. They share no code with them."""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations, product
from math import prod

PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(1, 9)
SHAPES = {
    (2, 1, 1, 1): PAIR,
    (2, 2, 1): TWO_PAIR,
    (3, 1, 1): TRIPS,
    (3, 2): FULL_HOUSE,
    (4, 1): QUADS,
}


def card(name):
    return 4 * "23456789TJQKA".index(name[0]) + "cdhs".index(name[1])


@cache
def rank_five(cards):
    groups = sorted(((n, rank) for rank, n in Counter(c // 4 for c in cards).items()), reverse=True)
    shape, ranks = zip(*groups, strict=True)
    if shape in SHAPES:
        return SHAPES[shape], ranks
    if ranks == (12, 3, 2, 1, 0):
        ranks = (3, 2, 1, 0, -1)
    is_straight, is_flush = ranks[0] - ranks[4] == 4, len({c % 4 for c in cards}) == 1
    if is_straight:
        return STRAIGHT_FLUSH if is_flush else STRAIGHT, ranks
    return FLUSH if is_flush else 0, ranks


@cache
def best_five(cards):
    return max(map(rank_five, combinations(sorted(cards), 5)))


def deals(ranges, known=()):
    """Every way to deal the ranges, with its weight."""
    for picks in product(*(held.named_weights().items() for held in ranges)):
        hands = [(card(name[:2]), card(name[2:])) for name, _ in picks]
        cards = [*known, *(c for hand in hands for c in hand)]
        if len(set(cards)) == len(cards):
            yield hands, prod(weight for _, weight in picks)


def class_name(hand):
    high, low = ("23456789TJQKA"[c // 4] for c in hand)
    return high + low + ("" if high == low else "s" if hand[0] % 4 == hand[1] % 4 else "o")


def brute_force(matchup):
    """The showdowns, and each player's mean of every figure by name, class or next card."""
    sums = [defaultdict(lambda: [0.0, 0.0]) for _ in matchup.players]
    showdowns = 0
    for hands, weight in deals(matchup.players, matchup.board + matchup.dead):
        stub = set(range(52)).difference(matchup.board, matchup.dead, *hands)
        for runout in combinations(sorted(stub), 5 - len(matchup.board)):
            showdowns += 1
            ranks = [best_five(frozenset(hand + matchup.board + runout)) for hand in hands]
            winners = ranks.count(max(ranks))
            for hand, rank, own in zip(hands, ranks, sums, strict=True):
                share = (rank == max(ranks)) / winners
                figures = dict.fromkeys(("equity", class_name(hand), *runout), share)
                for name, value in {**figures, "win": share == 1, "tie": 0 < share < 1}.items():
                    own[name][0] += weight * value
                    own[name][1] += weight
    return showdowns, [{name: won / all for name, (won, all) in own.items()} for own in sums]
