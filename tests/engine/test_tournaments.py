"""Bounties, large fields, later hands and a fixed share of a deal."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pokermath import InputError, Table, icm_values
from pokermath.icm.deals import Fixed, make_deals
from pokermath.icm.lobby import field_around, paid_places, typical_prizes
from pokermath.icm.standings import Standings
from pokermath.icm.subsets import places_by_subsets
from pokermath.kernels.threads import using_threads
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solver.iteration import solve_preflop
from pokermath.preflop.solver.later_hands import LATER_HAND_ERROR, LaterHands, next_table
from pokermath.preflop.solver.payoffs import outcomes_at
from pokermath.preflop.tree.nodes import Tree
from pokermath.progress import finish
from pokermath.table.bounties import BountyPool
from pokermath.table.orders import ORDERS
from pokermath.table.pots import Outcome, Stakes, settle
from pokermath.value import Prizes, valuation_of
from tests.engine.preflop import RAISES, solve, tables


def every_outcome(table):
    for ending in Tree(table, RAISES).endings:
        live = ending.betting.live
        for ranks in ORDERS[len(live)]:
            yield settle(ending.betting.stakes, dict(zip(live, ranks, strict=True)))


@settings(max_examples=25)
@given(
    tables(4, 40),
    st.lists(st.integers(0, 50), min_size=4, max_size=4),
    st.sampled_from([0, 0.5, 1]),
    st.sampled_from([(), (30.0,), (7.0, 22.0) * 8]),
)
def test_money_is_conserved_in_every_ending(table, bounties, progressive, field):
    seats, prizes = len(table.stacks), (50.0, 30.0, 20.0)[: len(table.stacks) + len(field)]
    table = replace(table, prizes=prizes, field=field, bounties=tuple(bounties[:seats]))
    table = replace(table, progressive=progressive, field_bounties=9.0 * len(field))
    valuation, chips = valuation_of(table), sum(table.stacks) + sum(field)
    for outcome in set(every_outcome(table)):
        cash = sum(table.bounties[out.seat] * (1 - progressive) for out in outcome.knockouts)
        in_play = table.bounty_pool.total - cash
        others = sum(icm_values(outcome.stacks + field, prizes)[seats:])
        total = valuation.worth(outcome).sum() + others + in_play * sum(field) / chips
        assert total == pytest.approx(table.money, rel=1e-9)


def test_a_knockout_goes_to_the_winners_of_the_last_pot_that_the_player_was_in():
    bounty_pool, stakes = BountyPool((8, 20, 50), 0.25), Stakes((0, 0, 5), (2, 10, 10))
    short_stack_wins = settle(stakes, {0: 2, 1: 0, 2: 1})
    assert bounty_pool.cash(short_stack_wins).tolist() == [0, 0, 15]
    the_others_split = settle(stakes, {0: 0, 1: 1, 2: 1})
    assert bounty_pool.cash(the_others_split).tolist() == [0, 3, 3]


def test_a_bounty_of_5_bb_takes_a_call_of_10_bb_from_37_to_82_percent():
    found = [solve(Table((10, 10), bounties=bounties)) for bounties in ((), (5, 5))]
    shares = [each.decisions["a"].choices[-1].share for each in found]
    assert shares == pytest.approx([0.37, 0.82], abs=0.01)


@pytest.mark.parametrize("stacks", [(5.0, 90.0, 14.0), (0.0, 95.0, 14.0), (1e-3, 1.0, 108.0)])
def test_a_table_in_a_field_is_valued_as_by_every_subset(stacks):
    field = tuple(np.random.default_rng(1).lognormal(3, 1, 13).round(1))
    prizes = tuple(100 / np.arange(1.0, 9))
    everyone = np.array(stacks + field)
    expected = np.zeros(len(everyone))
    expected[everyone > 0] = places_by_subsets(everyone[everyone > 0], 8) @ prizes
    found = Prizes((5.0, 90.0, 14.0), prizes, field).worth(Outcome(stacks))
    assert found == pytest.approx(expected[:3], abs=1e-9)


def test_the_largest_field_shares_out_its_pool_and_agrees_with_one_tables_view():
    table, prizes = (3.0, 40.0, 200.0), typical_prizes(20_000, 10)
    field = field_around(table, 20_000, 50)
    values = icm_values(table + field, prizes)
    assert (len(prizes), sum(values)) == (3000, pytest.approx(200_000, rel=1e-10))
    assert Prizes(table, prizes, field).worth(Outcome(table)) == pytest.approx(values[:3])


@given(st.integers(4, 3000), st.floats(15, 1e6))
def test_a_lobbys_field_has_the_right_count_and_total(left, average):
    field = field_around((9.0, 12.0, 20.0), left, average)
    assert (len(field), sum(field) + 41) == (left - 3, pytest.approx(left * average))
    assert min(field) > 0
    assert left < 10 or np.median(field) < np.mean(field)


@given(st.integers(2, 20_000), st.sampled_from([0.25, 5, 215]))
def test_typical_prizes_fall_and_add_up_to_the_buy_ins(entrants, buy_in):
    prizes = typical_prizes(entrants, buy_in)
    assert (len(prizes), sum(prizes)) == (paid_places(entrants), pytest.approx(entrants * buy_in))
    assert list(prizes) == sorted(prizes, reverse=True)
    assert prizes[-1] > buy_in


def test_the_big_blind_moves_to_the_next_survivor_and_bounties_carry_over():
    table = Table((4, 12, 9, 6), prizes=(5, 3, 2), bounties=(8, 1, 2, 3), progressive=0.5)
    outcome = settle(Stakes((0, 8, 8.5, 5), (4, 4, 0.5, 1)), {0: 0, 1: 1})
    following, seats = next_table(table, outcome)
    assert (seats, following.stacks, following.bounties) == ([2, 3, 1], (8.5, 5, 17.5), (2, 3, 5))


@pytest.mark.parametrize("prizes", [(), (50, 30, 20)])
def test_an_ending_is_worth_the_next_hand_solved_in_full(prizes):
    table = Table((4, 12, 9, 6), bb_ante=1, prizes=prizes, bounties=(3, 1, 2, 1), progressive=0.5)
    game, errors = PreflopGame(table, future=1), []
    list((later := LaterHands()).solve_after(game))
    worth = later.worth_in(game)
    outcomes = (each for ending in game.tree.endings for each in outcomes_at(ending))
    for outcome in list(dict.fromkeys(outcomes))[::6]:
        following, seats = next_table(table, outcome)
        solved, expected = solve(following), game.valuation.worth(outcome)
        expected[seats] += np.subtract(solved.values, solved.before)
        errors += list((worth(outcome) - expected) / game.valuation.big_blind_worth)
    assert 0 < np.std(errors) < 2 * LATER_HAND_ERROR


def test_later_hands_give_the_same_answer_on_any_number_of_threads():
    game = PreflopGame(Table((4, 12, 9), prizes=(65, 35)), future=1)
    with using_threads(lambda: 3):
        threaded = finish(solve_preflop(game))
    assert np.array_equal(threaded.evs, finish(solve_preflop(game)).evs)


@pytest.mark.parametrize(
    ("stacks", "ante", "future"),
    [((6, 4, 2), 0, 2), ((3, 2, 1), 0, 2), ((10, 1.5, 1), 0, 2), ((0.4, 1, 9, 0.7), 0.1, 1)],
)
def test_later_hands_may_have_the_same_decisions_with_fewer_seats(stacks, ante, future):
    solved = solve(Table(stacks, ante=ante, prizes=(50, 30, 20)), future=future)
    assert sum(solved.values) == pytest.approx(100)


def test_a_short_stack_shoves_wider_before_its_big_blind():
    table = Table((4, 12, 9, 6), bb_ante=1, prizes=(50, 30, 20))
    plain, looking_ahead = solve(table), solve(table, future=1)
    shares = [each.decisions["start"].choices[-1].share for each in (plain, looking_ahead)]
    assert shares[1] > shares[0] + 0.1
    assert sum(looking_ahead.values) == pytest.approx(100)


@given(st.integers(0, 3), st.integers(100, 800), st.sampled_from([0.01, 5, 7]))
def test_a_deal_with_one_amount_fixed_still_adds_up(seat, amount, step):
    tournament = Standings((6000.0, 3500.0, 2500.0, 1500.0), (500.0, 300.0, 200.0, 100.0))
    deals = make_deals(tournament, step=step, fixed=Fixed(seat, amount))
    for paid in (deals.icm, deals.chip_chop, deals.even):
        assert (paid[seat], sum(paid)) == (amount, pytest.approx(1100))
        assert min(paid) > 100 - step


def test_a_fixed_amount_must_leave_everyone_the_lowest_prize():
    with pytest.raises(InputError, match="from that to 60"):
        make_deals(Standings((3.0, 2.0, 1.0), (50.0, 30.0, 20.0)), fixed=Fixed(0, 61))
