"""The betting, the trees made of it, and settling and valuing their endings."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pokermath import InputError, Table
from pokermath.preflop.seat_names import by_seat_name
from pokermath.preflop.tree.lines import step_of
from pokermath.preflop.tree.nodes import tree_of
from pokermath.preflop.tree.rules import SHOVE_OR_FOLD
from pokermath.table.actions import ActionKind
from pokermath.table.orders import ORDERS
from pokermath.table.pots import Knockout, Stakes, settle
from pokermath.value import valuation_of
from tests.engine.preflop import EVERYTHING, RAISES, tables


def settle_chip_by_chip(table, history, ranks):
    """The stacks after the hand, and who took each seat's last chip."""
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
    for seat, action in history:
        if action.kind != ActionKind.FOLD:
            put_in[seat] += take(seat, round(table.ante + action.amount) - put_in[seat])
    took_last_chip = {}
    for layer in range(max(put_in)):
        paid = [seat for seat, chips in enumerate(put_in) if chips > layer]
        best = max((ranks[seat] for seat in paid if seat in ranks), default=None)
        winners = [seat for seat in paid if ranks.get(seat) == best]  # or all, if nobody can win it
        for seat in winners:
            left[seat] += Fraction(len(paid) + dead * (layer == 0), len(winners))
        took_last_chip |= dict.fromkeys(paid, tuple(winners))
    return left, [Knockout(seat, took_last_chip[seat]) for seat in sorted(ranks) if not left[seat]]


@settings(max_examples=150)
@given(
    st.tuples(tables(), st.just(SHOVE_OR_FOLD))
    | st.tuples(tables(most_seats=4, most_chips=90), st.just(RAISES))
)
def test_every_ending_conserves_chips_and_prizes(table_and_rules):
    table, rules = table_and_rules
    for ending in tree_of(table, rules).endings:
        betting = ending.betting
        assert set(table.all_in_from_posting) <= set(betting.live)
        for order in ORDERS[len(betting.live)]:
            ranks = dict(zip(betting.live, order, strict=True))
            outcome = settle(betting.stakes, ranks)
            stacks, knockouts = settle_chip_by_chip(table, betting.history, ranks)
            assert outcome.stacks == pytest.approx(stacks)
            assert list(outcome.knockouts) == knockouts
            assert sum(outcome.stacks) == pytest.approx(sum(table.stacks))
            assert valuation_of(table).worth(outcome).sum() == pytest.approx(table.pool, abs=1e-9)


def test_a_knockout_goes_to_whoever_wins_the_last_pot_that_the_seat_could():
    stakes = Stakes(behind=(0, 0, 5), put_in=(2, 10, 10))
    assert settle(stakes, {0: 2, 1: 0, 2: 1}).knockouts == (Knockout(1, (2,)),)
    assert settle(stakes, {0: 0, 1: 1, 2: 1}).knockouts == (Knockout(0, (1, 2)),)


def test_rounding_leaves_nobody_alive_on_a_crumb():
    table = Table((0.7, 0.8), 0.05, 0.1, bb_ante=0.1)
    assert table.most_in[0] != table.most_in[1]
    stakes = Stakes((0, 0), table.most_in, table.dead_ante)
    assert settle(stakes, {0: 1, 1: 0}).knockouts == (Knockout(1, (0,)),)


@given(tables())
def test_a_seat_has_a_decision_only_with_something_to_decide(table):
    for node in tree_of(table).decisions.values():
        all_in = node.betting.entered + table.all_in_from_posting
        assert node.seat not in all_in
        assert (len(all_in) < 3, len(node.actions)) == (True, 2)
        if node.seat == len(table.stacks) - 1:
            assert max(table.most_in[seat] for seat in all_in) > table.posts[-1]


@given(tables(most_seats=5, most_chips=90))
def test_every_action_is_legal_and_every_ending_is_matched(table):
    tree = tree_of(table, EVERYTHING)
    for node in tree.decisions.values():
        amounts = [action.amount for action in node.actions if action.kind != ActionKind.FOLD]
        assert amounts == sorted(set(amounts))
        assert max(amounts) + table.ante <= table.most_in[node.seat]
        for action in node.actions:
            assert action.kind != ActionKind.RAISE or action.amount >= 2 * table.big_blind
    for ending in tree.endings:
        betting = ending.betting
        assert len(betting.live) <= 3
        with_chips = {betting.put_in[seat] for seat in betting.live if not betting.is_all_in(seat)}
        assert with_chips <= {max(betting.put_in[seat] for seat in betting.live)}


@given(st.lists(st.integers(5, 8), min_size=2, max_size=2))
def test_of_two_who_bust_the_larger_places_higher_and_equals_share(short):
    table = Table((20, *short), prizes=(50, 30, 20))
    outcome = settle(Stakes((0, 0, 0), table.stacks), {0: 2, 1: 1, 2: 0})
    values = valuation_of(table).worth(outcome)[1:].tolist()
    assert values == (
        [25, 25] if short[0] == short[1] else [30, 20] if short[0] > short[1] else [20, 30]
    )


@pytest.mark.parametrize(
    ("table", "names"),
    [
        (Table((10, 10, 0.4)), "1 2v1"),
        (Table((0.8, 10, 10)), "1 2 2v1 3v1v2 3v2"),
        (Table((0.8, 10, 10), small_blind=1), "1 2 2v1 3v1v2 3v2"),
        (Table((10, 0.4)), ""),
        (Table((10, 0.8)), "1"),
        (Table((9, 0.3, 0.4)), "1"),
    ],
)
def test_the_decisions_around_short_stacks(table, names):
    assert sorted(by_seat_name(table)) == names.split()


@pytest.mark.parametrize(
    ("stacks", "rules", "name", "steps"),
    [
        ((15, 15), RAISES, "start", "f c r3 a"),
        ((15, 15), RAISES, "c", "c r3 a"),
        ((15, 15), RAISES, "r3", "f c a"),  # nine is too much of fifteen
        ((30, 30), RAISES, "r3", "f c r9 a"),
        ((90, 90), RAISES, "r3-r9", "f c a"),  # one re-raise in a hand
        ((20, 20, 20), RAISES, "r2", "f r6 a"),  # a call wouldn't close the betting
        ((20, 10, 20), RAISES, "r2-a", "f a"),
        ((20, 10, 20), EVERYTHING, "r2-a", "f c a"),
        ((20,) * 4, EVERYTHING, "c-c", "f r3 a"),  # a third limp would let four see the flop
        ((20, 20, 0.4), RAISES, "start", "f r2 a"),
    ],
)
def test_the_actions_offered(stacks, rules, name, steps):
    tree = tree_of(Table(stacks), rules)
    assert " ".join(step_of(each, tree.table) for each in tree.decisions[name].actions) == steps


def test_three_all_in_from_posting_are_refused():
    with pytest.raises(InputError, match="Seats 1, 3 and 4"):
        Table((0.1, 10, 0.3, 1), ante=0.1)
