from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokermath import InputError, calculate_equity, icm_values, read_range
from pokermath.icm.clocks import values_by_clocks
from pokermath.icm.deals import make_deals
from pokermath.icm.standings import Standings
from pokermath.icm.subsets import places_by_subsets
from pokermath.value.call import Call, CallingHands
from pokermath.value.seating import seat_players

STACKS = st.lists(st.floats(1, 1e5) | st.sampled_from([1e-6, 1e12]), min_size=2, max_size=6)
PRIZES = st.lists(st.integers(1, 10**5), min_size=1, max_size=6).map(lambda p: sorted(p)[::-1])
BUBBLE = Standings((6000.0, 3500.0, 2500.0, 1500.0), (50.0, 30.0, 20.0))


def by_every_order(stacks, prizes):
    values = [0.0] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance = np.prod(
            [stacks[p] / sum(stacks[q] for q in order[at:]) for at, p in enumerate(order)]
        )
        for player, prize in zip(order, prizes, strict=False):
            values[player] += chance * prize
    return values


@given(STACKS, PRIZES)
def test_both_methods_match_every_finishing_order(stacks, prizes):
    prizes = prizes[: len(stacks)]
    expected = pytest.approx(by_every_order(stacks, prizes), abs=1e-12 * prizes[0])
    assert icm_values(stacks, prizes) == expected
    assert values_by_clocks(np.array(stacks), np.array(prizes, float)).tolist() == expected


@pytest.mark.parametrize("paid", [1, 5, 17, 18])
def test_the_integral_matches_subsets_place_by_place(paid):
    stacks = np.random.default_rng(paid).lognormal(9, 1.5, 18)
    places = Standings(tuple(stacks), (1.0,) * paid).places
    assert places == pytest.approx(places_by_subsets(stacks, paid), abs=1e-13)


@pytest.mark.parametrize(("players", "paid"), [(2000, 300), (300, 300), (301, 300), (1000, 1)])
def test_a_field_shares_out_the_whole_pool(players, paid):
    stacks = np.sort(np.random.default_rng(0).lognormal(10, 2, players))
    for prizes in (1 / np.arange(1, paid + 1), np.ones(paid)):
        values = np.array(icm_values(stacks, prizes))
        assert values.sum() == pytest.approx(prizes.sum(), rel=1e-12)
        assert np.diff(values).min() > -1e-12


def test_empty_stacks_share_the_last_places_and_a_bust_goes_above_them():
    assert icm_values([0, 9, 0], [50, 30, 20]) == [25, 50, 25]
    assert Call(Standings((5.0, 3.0, 0.0), (50.0, 30.0, 20.0)), 0, 1).price.lose == 30


def test_the_price_of_a_call_on_the_bubble():
    call = Call(BUBBLE, shover=0, caller=1, pot=300)
    found = call.price.needs, call.price_in_chips.needs, call.bubble_factor, call.price.split
    assert found == pytest.approx((0.7156014493, 0.4794520548, 2.7318659482, 27.8147006446))
    assert round(call.cost, 2) == 9


@pytest.mark.parametrize("players", [3, 40])
def test_a_locked_up_seat_has_nothing_at_stake(players):
    call = Call(Standings(tuple(np.arange(1.0, players + 1)), (7.0,) * players), 0, 1, 1)
    assert (call.price.needs, call.bubble_factor, call.risk_premium, call.cost) == (
        None,
        None,
        None,
        0,
    )


def test_a_huge_stack_does_not_swallow_the_price_in_chips():
    call = Call(Standings((1e-12, 1e15, 5.0), (50.0, 30.0, 20.0)), shover=0, caller=1)
    assert call.price_in_chips.needs == 0.5


def test_a_call_is_seated_in_equal_blinds_with_the_pot_given_back():
    seating = seat_players(BUBBLE, Call(BUBBLE, shover=2, caller=0, pot=300))
    assert (seating.stacks, seating.blind) == ((3500, 1500, 2650, 6150), 150)
    assert seating.players == (1, 3, 2, 0)


def test_a_large_field_seats_nine_and_leaves_out_empty_stacks():
    seating = seat_players(Standings((0.0,) + (500.0,) * 12, (1.0,)))
    assert (len(seating.stacks), len(seating.field), seating.blind) == (9, 3, 0)


def test_a_split_is_not_half_a_win():
    hands = CallingHands.against(read_range("AJ+").range, call := Call(BUBBLE, 0, 1, 300))
    assert {hand.hand for hand in hands.under_icm} == {"AA", "AKs", "AKo"}
    assert hands.under_icm[-1].under_icm.equity < call.price.needs


def test_calling_hands_have_the_calculators_chances():
    shoves = read_range("QQ+:0.4,AhKh,7s6s:0.1").range
    for hand in CallingHands.against(shoves, Call(BUBBLE, 0, 1)).hands[::12]:
        expected = calculate_equity([hand.hand, shoves]).players[0]
        assert (hand.in_chips.win, hand.in_chips.tie) == pytest.approx((expected.win, expected.tie))


def test_the_routes_to_second_place_sum_to_its_chance():
    assert sum(route.chance for route in BUBBLE.routes_to_second(1)) == pytest.approx(
        BUBBLE.places[1][1]
    )


@given(STACKS, PRIZES, st.sampled_from([0.01, 0.05, 0.3, 1]))
def test_every_deal_adds_up_to_the_pool_exactly(stacks, prizes, step):
    tournament = Standings(tuple(stacks), tuple(prize + 0.07 for prize in prizes[: len(stacks)]))
    deals = make_deals(tournament, step=step)
    pool = sum(Fraction(repr(prize)) for prize in tournament.prizes)
    for amounts in (deals.icm, deals.chip_chop, deals.even):
        assert float(sum(Fraction(repr(amount)) for amount in amounts)) == pytest.approx(
            pool, abs=1e-9
        )
    assert deals.icm == pytest.approx(tournament.values, abs=step * 1.001)


def test_a_chip_chop_can_pay_more_than_first_prize():
    tournament = Standings((90.0, 5.0, 5.0), (50.0, 30.0, 20.0))
    deals = make_deals(tournament, keep=10)
    assert deals.chip_chop == [47, 21.5, 21.5]
    assert [*map(deals.is_over_first_prize, (47, 40))] == [True, False]
    with pytest.raises(InputError, match="At most 20"):
        make_deals(tournament, keep=21)
