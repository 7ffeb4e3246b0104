"""The flops that stand for them all, the report's means, and the reports that ship."""

from dataclasses import replace
from itertools import combinations, repeat
from math import comb

import numpy as np
import pytest

from pokermath.cards.combos import unblocked
from pokermath.cards.deck import mask_of, read_board
from pokermath.equity.blockers import deal_weights
from pokermath.equity.exact.sweep import combo_equities
from pokermath.kernels.threads import using_threads
from pokermath.postflop.game import PostflopGame, PostflopLock
from pokermath.postflop.reports.flop_sets import MOST_FLOPS, WeightedFlop, any_flop, flop_set
from pokermath.postflop.reports.report import matched_weights, mean_of
from pokermath.postflop.reports.shipped import shipped_reports
from pokermath.postflop.reports.solving import equity_before_the_flop, solve_flop, solve_report
from pokermath.postflop.reports.textures import CONNECTEDNESS, TEXTURES
from pokermath.postflop.tree.sizes import read_sizes
from pokermath.progress import Progress, finish
from pokermath.ranges import read_range
from pokermath.ranges.starters import BIG_BLIND_CALL, BUTTON_OPEN
from pokermath.tables.flop_reports import called_open

THREE_BET = "TT+,AQs+,A5s,AKo", "JJ-66,AJs+,KQs,T9s"


def game_of(oop, ip):
    ranges = read_range(oop).range, read_range(ip).range
    bets, none = read_sizes("100")[0], read_sizes("none")[0]
    return PostflopGame(ranges, any_flop(ranges), 100, 100, (bets, none, none), none)


def hands_on(game, cards):
    return np.array([each.weights for each in game.ranges]) * unblocked(mask_of(cards))


def equities_on(game, flops):
    hands = [hands_on(game, flop.cards) for flop in flops]
    return np.array(
        [
            np.average(combo_equities(each, flop.cards)[0], weights=deal_weights(each)[0])
            for each, flop in zip(hands, flops, strict=True)
        ]
    )


@pytest.mark.parametrize(
    "ranges", [(BIG_BLIND_CALL.text, BUTTON_OPEN.text), THREE_BET, ("AhKh,QhJh,9h8h,55", "TT+,AK")]
)
def test_the_mean_equity_of_25_flops_is_that_of_all_flops(ranges):
    game = game_of(*ranges)
    flops, of_all = flop_set(game, 25), equity_before_the_flop(game.ranges)
    chances, equities = np.array([flop.chance for flop in flops]), equities_on(game, flops)
    assert chances @ equities == pytest.approx(of_all, abs=0.03)
    weights = matched_weights(chances, equities, of_all)
    assert (weights.sum(), weights @ equities) == pytest.approx((1, of_all), abs=1e-9)
    assert weights / chances == pytest.approx(1, abs=0.5)


def test_every_flop_together_needs_no_adjustment():
    game = game_of("AKs", "QQ")
    flops = flop_set(game, MOST_FLOPS)
    assert len(flops) == MOST_FLOPS - 1  # three queens leave the second player no hand
    mean = equities_on(game, flops) @ [flop.chance for flop in flops]
    assert mean == pytest.approx(equity_before_the_flop(game.ranges), abs=1e-9)


@pytest.mark.parametrize("count", [1, 2, 25, 184, 1754, 1755])
def test_a_set_has_as_many_different_flops_as_were_asked_for(count):
    flops = flop_set(game_of("random", "random"), count)
    assert len({flop.cards for flop in flops}) == count
    assert sum(flop.chance for flop in flops) == pytest.approx(1)


def test_a_set_has_its_share_of_each_texture():
    flops, every = flop_set(game_of("random", "random"), 25), list(combinations(range(52), 3))
    for texture in TEXTURES:
        kinds, size = [texture.kind_of(flop.cards) for flop in flops], len(texture.kinds)
        shares = np.bincount(kinds, [flop.chance for flop in flops], size)
        of_all = np.bincount(list(map(texture.kind_of, every))) / comb(52, 3)
        assert shares == pytest.approx(of_all, abs=0.04)


def test_suits_that_a_range_or_a_lock_tells_apart_are_not_merged():
    hearts = read_range("AhKh").range
    locked = replace(game_of("AKs", "QQ"), locks=(PostflopLock("x", hearts),))
    for game in (game_of("AhKh,22", "QQ"), locked):
        shares = np.zeros(4)
        for flop in flop_set(game, MOST_FLOPS):
            shares[sum(card % 4 == 2 for card in flop.cards)] += flop.chance
        of_all = [comb(13, held) * comb(39, 3 - held) / comb(52, 3) for held in range(4)]
        assert shares == pytest.approx(of_all, abs=0.02)


def test_no_flop_is_chosen_that_the_hands_rule_out():
    game = game_of("AhAs", "KK")
    assert all(deal_weights(hands_on(game, flop.cards)).any() for flop in flop_set(game, 400))


@pytest.mark.parametrize(
    ("flop", "kinds"),
    [
        ("Ah5h2h", ["A-high", "Monotone", "Unpaired", "Straight possible"]),
        ("Kd9d9c", ["K-high", "Two-tone", "Paired", "Disconnected"]),
        ("8s7h2d", ["8-high or lower", "Rainbow", "Unpaired", "Open-ender possible"]),
        ("9s9h9d", ["9-high", "Rainbow", "Trips", "Disconnected"]),
    ],
)
def test_a_flop_is_named_as_players_name_it(flop, kinds):
    assert [texture.name_of(read_board(flop)) for texture in TEXTURES] == kinds


def test_an_ace_makes_no_open_ender():
    assert CONNECTEDNESS.name_of(read_board("AsKh7d")) == "Disconnected"


def test_a_report_fills_in_and_is_the_same_on_any_number_of_threads():
    game = game_of(*THREE_BET)
    steps = list(solve_report(game, 3))
    assert {len(step.best.flops) for step in steps if step.best} == {1, 2, 3}
    with using_threads(lambda: 2):
        assert finish(solve_report(game, 3, most_at_once=2)) == steps[-1].best


def test_a_flop_that_ends_elsewhere_first_is_dropped_here():
    game = game_of(*THREE_BET)
    whole = finish(solve_report(game, 3))
    arrivals = iter([(), whole.flops])
    endless = repeat(Progress(0.5, None))
    assert finish(solve_report(game, 3, lambda _: endless, 1, lambda: next(arrivals))) == whole


def test_a_later_decision_counts_each_flop_by_how_often_it_gets_there():
    report = shipped_reports()[0].report
    opening = mean_of(report.rows())
    checked = mean_of(report.rows("x"))
    assert checked.reached == pytest.approx(opening.actions[0].frequency, abs=1e-4)
    bet = checked.actions[1]
    facing = mean_of(report.rows(f"x-{bet.amount}"))
    assert facing.reached == pytest.approx(checked.reached * bet.frequency, abs=1e-3)


def test_the_shipped_reports_have_the_preflop_ranges_and_match_all_flops():
    assert len(shipped_reports()) == 6
    for each in shipped_reports():
        spot, game = each.spot, each.spot.game
        assert spot == called_open(spot.opener, spot.depth)
        assert [flop.cards for flop in each.report.flops] == [f.cards for f in flop_set(game, 25)]
        mean = mean_of(each.report.rows()).players[0]
        assert mean.equity == pytest.approx(equity_before_the_flop(game.ranges), abs=1e-6)


def test_a_shipped_flop_is_what_the_solver_gives_today():
    shipped = next(each for each in shipped_reports() if each.spot.opener == "UTG")
    kept = min(shipped.report.flops, key=lambda flop: len({card % 4 for card in flop.cards}))
    again = finish(solve_flop(shipped.spot.game, WeightedFlop(kept.cards, kept.chance)))
    # Rounding differs between processors. It moves this flop's EV by up to 0.3% of the pot, and by
    # 0.9% after a check, since close hands may or may not be in the checking range.
    for path, share in (("", 0.005), ("x", 0.015)):
        old, new = kept.decisions[path], again.decisions[path]
        assert new.players[0].ev == pytest.approx(old.players[0].ev, abs=share * old.pots[0])
        assert new.actions[0].frequency == pytest.approx(old.actions[0].frequency, abs=0.05)
