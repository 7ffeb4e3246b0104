from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from pokermath import InputError, Table
from pokermath.pushfold.payoffs import worth
from pokermath.pushfold.tree import Tree
from pokermath.table.orders import ORDERS


@st.composite
def tables(draw, most_seats=6):
    """Small whole stacks, so that short blinds, short antes and equal stacks are common."""
    stacks = draw(st.lists(st.integers(1, 14), min_size=2, max_size=most_seats))
    small, ante, bb_ante = (draw(st.integers(0, most)) for most in (4, 2, 4))
    try:
        return Table(
            tuple(stacks), small, 4, ante, bb_ante, draw(st.sampled_from([(), (5, 3, 2), (1, 1)]))
        )
    except InputError:
        assume(False)


def settle_chip_by_chip(table, ranks):
    left, put_in = list(table.stacks), [0] * len(table.stacks)

    def take(seat, chips):
        chips = min(chips, left[seat])
        left[seat] -= chips
        return chips

    for seat in range(len(left)):
        put_in[seat] += take(seat, table.ante)
    put_in[-2] += take(-2, table.small_blind)
    put_in[-1] += take(-1, table.big_blind)
    dead = take(-1, table.bb_ante)
    for seat in ranks:
        put_in[seat] += take(seat, left[seat])
    for layer in range(max(put_in)):
        paid = [seat for seat, chips in enumerate(put_in) if chips > layer]
        best = max((ranks[seat] for seat in paid if seat in ranks), default=None)
        winners = [seat for seat in paid if ranks.get(seat) == best]  # or all, if nobody can win it
        for seat in winners:
            left[seat] += Fraction(len(paid) + dead * (layer == 0), len(winners))
    return left


@settings(max_examples=150)
@given(tables())
def test_every_ending_conserves_chips_and_prizes(table):
    for ending in Tree(table).endings:
        assert set(table.all_in_from_posting) <= set(ending.seats)
        for order in ORDERS[len(ending.seats)]:
            ranks = dict(zip(ending.seats, order, strict=True))
            after = table.settle(ranks)
            assert after == pytest.approx(settle_chip_by_chip(table, ranks))
            assert sum(after) == pytest.approx(sum(table.stacks))
            assert worth(table, after).sum() == pytest.approx(table.pool, abs=1e-9)


@given(tables())
def test_a_seat_has_a_decision_only_with_something_to_decide(table):
    for decision in Tree(table).decisions:
        all_in = decision.facing + table.all_in_from_posting
        assert decision.seat not in all_in
        assert len(all_in) < 3
        if decision.seat == len(table.stacks) - 1:
            assert max(table.most_in[seat] for seat in all_in) > table.posts[-1]


@given(st.lists(st.integers(5, 8), min_size=2, max_size=2))
def test_of_two_who_bust_the_larger_places_higher_and_equals_share(short):
    table = Table((20, *short), prizes=(50, 30, 20))
    values = worth(table, table.settle({0: 2, 1: 1, 2: 0}))[1:].tolist()
    assert values == (
        [25, 25] if short[0] == short[1] else [30, 20] if short[0] > short[1] else [20, 30]
    )


@pytest.mark.parametrize(
    ("stacks", "names"),
    [
        ((10, 10, 0.4), "1 2v1"),
        ((0.8, 10, 10), "1 2 2v1 3v1v2 3v2"),
        ((10, 0.4), ""),
        ((10, 0.8), "1"),
        ((9, 0.3, 0.4), "1"),
    ],
)
def test_the_decisions_around_short_stacks(stacks, names):
    assert sorted(decision.name for decision in Tree(Table(stacks)).decisions) == names.split()


def test_three_all_in_from_posting_are_refused():
    with pytest.raises(InputError, match="Seats 1, 3 and 4"):
        Table((0.1, 10, 0.3, 1), ante=0.1)
