"""A tracker's statistics, against a slow count by the rules of betting, and leaks."""

import random

import pytest

from benchmarks.review import nine_seats
from pokermath.analysis.chances import tallies_of
from pokermath.analysis.leaks import Alike, Comparison, leaks_in, trend
from pokermath.analysis.statistics import NAMED, Frequency, Response, Winnings, frequencies
from pokermath.histories.played import PlayedHand
from pokermath.histories.reading import read_hands
from tests.engine.hands import CHECKED_DOWN, RAISE_THEN_FOLD, read_one
from tests.engine.rooms import printed


def slowly(hand, seat):
    """Map each statistic that the seat had a chance for to whether it was taken."""
    played, found = PlayedHand.of(hand, seat), {}
    place, moments = played.table.positions[seat], played.moments

    def raisers(street, before=None):
        return [m.seat for m in moments[:before] if m.street == street and m.action.is_aggressive]

    for now in (each for each in moments if each.seat == seat):
        street, so_far, kind = now.street, raisers(now.street, now.move), now.action.kind
        raises, folds, calls = now.action.is_aggressive, kind == "fold", kind == "call"
        earlier = [m for m in moments[: now.move] if m.street == street and m.action.kind != "fold"]
        can_raise, before = bool(now.before.all_in), not street
        is_first_in = before and not earlier and place != "BB"
        led = raisers(0)[-1:] == [seat] and all(raisers(s) == [seat] for s in range(1, street))
        faces_one, faces_two = (len(so_far) == count for count in (1, 2))
        checked = any(each.seat == seat for each in earlier)
        chances = {
            "open": (is_first_in, raises),
            "limp": (is_first_in, calls),
            "steal": (is_first_in and place in ("CO", "BTN", "SB"), raises),
            "call_open": (before and faces_one and place not in ("SB", "BB"), calls),
            "defend_small_blind": (before and faces_one and place == "SB", not folds),
            "defend_big_blind": (before and faces_one and place == "BB", not folds),
            "three_bet": (before and faces_one and can_raise, raises),
            "fold_to_three_bet": (before and faces_two and so_far[0] == seat, folds),
            "four_bet": (before and faces_two and can_raise, raises),
            "cbet": (street == 1 and led and not so_far, raises),
            "turn_barrel": (street == 2 and led and not so_far, raises),
            "river_barrel": (street == 3 and led and not so_far, raises),
            "fold_to_cbet": (street == 1 and faces_one and so_far == raisers(0)[-1:], folds),
            "fold_to_turn_bet": (street == 2 and faces_one, folds),
            "fold_to_river_bet": (street == 3 and faces_one, folds),
            "check_raise": (street and faces_one and checked and can_raise, raises),
        }
        found = {name: taken for name, (had, taken) in chances.items() if had} | found
        if before:
            found["vpip"] = found.get("vpip", False) or calls or raises
            found["pfr"] = found.get("pfr", False) or raises
    last = [each for each in moments if not each.street][-1:]
    if hand.board and (not last or seat in last[0].after.live):
        left = [at for at, player in enumerate(hand.players) if not player.has_folded]
        found["showdown"] = seat in left and len(left) > 1
        if found["showdown"]:
            found["won_at_showdown"] = hand.players[seat].won > 0
    return found


def counted(tally):
    return {name: (each.taken, each.chances) for name, each in frequencies([(tally, 1)]).items()}


def test_every_seats_statistics_agree_with_a_slow_count():
    seen = set()
    wild = [read_one(printed("pokerstars", seed)[1]) for seed in range(400)]
    for hand in (*wild, *read_hands(nine_seats(200))):
        seats = [slowly(hand, seat) for seat in range(len(hand.players))]
        own = seats.pop(hand.hero)
        for tally, group in zip(tallies_of(hand), ([own], seats), strict=True):
            assert counted(tally) == {
                name: (
                    sum(each.get(name, 0) for each in group),
                    sum(name in each for each in group),
                )
                for name in NAMED
            }, hand.text
        seen |= {name for each in seats for name in each}
    assert seen == set(NAMED)


@pytest.mark.parametrize(
    ("text", "taken", "passed"),
    [
        (RAISE_THEN_FOLD, "vpip pfr open steal fold_to_three_bet", "limp"),
        (CHECKED_DOWN, "vpip pfr open steal showdown", "limp won_at_showdown"),
    ],
)
def test_a_known_hand(text, taken, passed):
    own = {name: each for name, each in counted(tallies_of(read_one(text))[0]).items() if each[1]}
    assert own == dict.fromkeys(taken.split(), (1, 1)) | dict.fromkeys(passed.split(), (0, 1))


def test_the_intervals_hold_about_95_times_in_100():
    chance, shares, rates = random.Random(1), 0, 0
    for _ in range(400):
        low, high = Frequency(sum(chance.random() < 0.1 for _ in range(60)), 60).interval
        results = [chance.gauss(0.05, 9) for _ in range(150)]
        won = Winnings(150, sum(results), sum(each * each for each in results))
        shares, rates = shares + (low <= 0.1 <= high), rates + (abs(won.per_100 - 5) <= won.margin)
    assert (shares, rates) == pytest.approx((380, 380), abs=12)
    assert Winnings(20, 5, 90).margin is None


DEFENDS, OPENS = NAMED["defend_big_blind"], NAMED["open"]


def folds(count, statistic=DEFENDS, best=Response.CALL):
    """Folds of hands that the solver always plays, at a big blind each."""
    calls = count * (best == Response.CALL)
    return Alike(statistic.bit, Response.PASS, best, count, calls, count - calls, count)


def test_a_leak_needs_a_sample_and_is_ranked_by_its_cost():
    right = Alike(DEFENDS.bit, Response.CALL, Response.CALL, 20, 20, 0, 0)
    assert not leaks_in([("BB", right), ("BB", folds(6))])
    tight = ("CO", folds(30, OPENS, Response.RAISE))
    worst, leak = leaks_in([("BB", right), ("BB", folds(10)), tight])
    assert (worst.comparison.statistic, leak.is_too_often, leak.side.cost) == (OPENS, False, 10)
    assert (leak.comparison.share, leak.comparison.solvers_share) == pytest.approx((2 / 3, 1))


def test_a_leak_at_one_position_names_it():
    right = Alike(OPENS.bit, Response.RAISE, Response.RAISE, 50, 0, 50, 0)
    (leak,) = leaks_in([("CO", right), ("BTN", folds(12, OPENS, Response.RAISE))])
    assert leak.position == "BTN"


def test_mixing_as_the_solver_does_is_no_leak_even_if_it_always_falls_one_way():
    assert not leaks_in([("BB", Alike(DEFENDS.bit, Response.PASS, Response.PASS, 500, 250, 0, 0))])


def test_a_trend_needs_a_clear_change():
    def month(wrong):
        right = Alike(DEFENDS.bit, Response.CALL, Response.CALL, 100, 100, 0, 0)
        return Comparison.of(DEFENDS, [right, folds(wrong)])

    assert [trend(month(30), month(later)) for later in (3, 25, 120)] == [1, 0, -1]


def test_a_few_easy_chances_are_no_trend():
    easy = Alike(DEFENDS.bit, Response.PASS, Response.PASS, 3, 0, 0, 0)
    assert trend(Comparison.of(DEFENDS, [folds(10), easy]), Comparison.of(DEFENDS, [easy])) == 0
