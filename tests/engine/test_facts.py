"""A tournament's facts: what summaries print, what is estimated, and the table that they give."""

from dataclasses import replace

import numpy as np
import pytest

from pokermath.histories.estimates import with_estimates
from pokermath.histories.facts import Fact, Facts, Source, TournamentKind, printed, typed
from pokermath.histories.reading import pieces_of, read_hands, summaries_in
from pokermath.histories.run import BountyCounting, Run
from pokermath.histories.summaries import after_summary
from pokermath.icm import lobby
from pokermath.table.pots import Outcome
from pokermath.table.table import Table
from pokermath.value import valuation_of
from tests.engine.hands import RAISE_THEN_FOLD, bust_hand, stars_hand, stars_summary

QUALIFIED, TARGET = (
    "(qualified for the target tournament)",
    "Target Tournament #9 Buy-In: $20.00/2.00 USD",
)


def winamax(name, rest):
    return f"Winamax Poker - Tournament summary : {name}(43)\n{rest}".replace("|", "\n")


def ggpoker(name, rest):
    return f"Tournament #42, {name}, Hold'em No Limit\n{rest}".replace("|", "\n")


# Each has its kind, entrants and pool, and its prizes' source, number, first and sum.
SUMMARIES = [
    (
        stars_summary(entrants=3, prizes=["$1,017.55 (65%)", "$9.45 (35%)", "", ""]),
        ("regular", 4, None, "printed", 2, 1017.55, 1027),
    ),
    (
        stars_summary(entrants=9, prizes=["still playing"] * 2 + ["$18.00 (20%)"]),
        (None, 9, 90, None),
    ),
    (
        stars_summary(
            entrants=7,
            more=f"Total Prize Pool: $70.00 USD\n{TARGET}",
            prizes=[QUALIFIED] * 3 + ["$4.00 (5%)"],
        ),
        ("satellite", 7, 70, "printed", 4, 22, 70),
    ),
    (
        stars_summary(
            entrants=7, more=f"Total Prize Pool: $70.00 USD\n{TARGET}", prizes=["still playing"]
        ),
        ("satellite", 7, 70, "estimated", 4, 22, 70),
    ),
    (
        stars_summary(more="Super Satellite\nTotal Prize Pool: 3600 FPP"),
        ("satellite", 180, 1800, None),
    ),
    (
        stars_summary(entrants=6, prizes=["$20.00 (33%)"] * 3),
        ("double-or-nothing", 6, None, "printed", 3, 20, 60),
    ),
    (
        stars_summary(entrants=96_192, more="Total Prize Pool: $5000000.00 USD"),
        ("regular", 96_192, 5e6, "estimated", 14_429, None, 5e6),
    ),
    (
        stars_summary(entrants=500, more="Total Prize Pool: $4000.00 USD"),
        ("knockout", 500, 4000, "estimated", 75, None, 4000),
    ),
    (
        stars_summary(more="Total Prize Pool: $1800.00 USD", prizes=["$500.00 (28%)"]),
        ("regular", 180, 1800, "estimated", 27, None, 1800),  # its list is cut short
    ),
    (
        ggpoker("Bounty Hunters $10", "Buy-in: $4+$1+$5|1,200 Players|Total Prize Pool: $10,800"),
        ("progressive", 1200, 10_800, "estimated", 180, None, 4800),
    ),
    (
        ggpoker("Bounty Hunters $5.40", "Buy-in: $5+$0.4|640 Players|Total Prize Pool: $3,200"),
        ("progressive", 640, 3200, "estimated", 96, None, 1600),
    ),
    (
        ggpoker(
            "Daily $5",
            "Buy-in: $4.6+$0.4|100 Players|Total Prize Pool: $1,000|19th : Hero, $9.5|You finished in 19th place.",
        ),
        ("regular", 100, 1000, "estimated", 19, None, 1000),
    ),
    (
        ggpoker("Satellite to Sunday, 5 Seats", "Buy-in: $9+$1|90 Players"),
        ("satellite", 90, 810, None),
    ),
    (ggpoker("Big One [Day 1]", "Buy-in: $9+$1|90 Players"), (None, 90, 810, None)),
    (
        ggpoker("Mystery Bounty $10", "Buy-in: $4+$1+$5|20 Players"),
        ("mystery", 20, 80, "estimated", 3, None, 80),
    ),
    (ggpoker("Spin&Gold #3", "Buy-in: $1|3 Players|Total Prize Pool: $25"), ("spin", 3, 25, None)),
    (
        winamax("Expresso", "Buy-In : 23.25€ + 1.75€|Registered players : 3|Prizepool : 50€"),
        ("spin", 3, 50, "estimated", 1, 50, 50),
    ),
    (
        winamax(
            "Quitte ou Double", "Buy-In : 0,46€ + 0,04€|Registered players : 10|Prizepool : 4.60€"
        ),
        ("double-or-nothing", 10, 4.6, "estimated", 5, 0.92, 4.6),
    ),
    (
        winamax(
            "ÉTÉ",
            "Buy-In : 9€ + 1€|Registered players : 12 040|Total rebuys : 9|Prizepool : 139348€",
        ),
        ("regular", 12_040, 139_348, "estimated", 1806, None, 139_348),
    ),
    ("Tournament ID: 47\nBuy-In: $3 + $0.30\nElm finished 1,007/1,254", (None, 1254, 3762, None)),
    (
        '{"tournament_number":"T#45","currency":"USD","prize_pool":20,"player_count":3,'
        '"tournament_finishes_and_winnings":[{"finish_position":1,"prize":20},{"finish_position":2}]}',
        (None, 3, 20, "printed", 1, 20, 20),
    ),
    ('{"tournament_number":"T#45","prize_pool":78,"player_count":26}', (None, 26, 78, None)),
]


def facts_of(text):
    (facts,) = summaries_in(pieces_of(text)).values()
    return facts


def run_of(text, facts=Facts()):  # noqa: B008
    return Run.of(list(read_hands(text)), facts)


@pytest.mark.parametrize(("text", "expected"), SUMMARIES)
def test_a_summary_gives_its_kind_and_pool_and_only_a_known_kind_gets_a_shape(text, expected):
    facts = with_estimates(facts_of(text), "")
    found = [fact and fact.value for fact in (facts.kind, facts.entrants, facts.prize_pool)]
    found.append(facts.prizes and facts.prizes.source)
    if prizes := facts.prizes and facts.prizes.value:
        found += [len(prizes), expected[5] and prizes[0], round(sum(prizes), 2)]
        assert list(prizes) == sorted(prizes, reverse=True)
    assert tuple(found) == expected


def test_typed_facts_come_before_printed_ones_and_those_before_estimates():
    estimate, room, player = (Facts(entrants=Fact(9, source)) for source in Source)
    assert (player | room | estimate, estimate | room, Facts() | estimate) == (
        player,
        room,
        estimate,
    )


def test_the_latest_of_several_summaries_counts_in_any_order():
    early, late = (facts_of(stars_summary(entrants=count, place=count - 9)) for count in (70, 80))
    for facts in (after_summary(early, late), after_summary(late, early)):
        assert (facts.entrants.value, facts.place.value, facts.re_entries) == (80, 71, 1)


def test_players_left_fall_by_the_same_share_between_known_points():
    text = "".join(stars_hand(number, minute=number) for number in range(1, 6))
    run = run_of(text, Facts(entrants=typed(400), left=(("3", 100), ("4", 90))))
    assert [run.left.at(run.hand_of(str(at))) for at in range(1, 6)] == [400, 200, 100, 90, 90]


@pytest.mark.parametrize(
    ("first", "starting_stack", "left"),
    [
        (RAISE_THEN_FOLD, 0, 222),  # uneven stacks of 1,800 on average
        (stars_hand(), 200, 400),  # even ones, but five times the start's
        (stars_hand(), 1000, 1000),
    ],
)
def test_the_entrants_are_all_left_only_in_a_hand_that_looks_like_the_start(
    first, starting_stack, left
):
    later = stars_hand(2, minute=1).replace("(1000 in", "(4000 in").replace(" and is all-in", "")
    facts = Facts(entrants=typed(1000), left=(("2", 100),), starting_stack=typed(starting_stack))
    run = run_of(first + later, facts)
    assert run.left.at(run.first) == left


@pytest.mark.parametrize(
    ("text", "re_entries", "known"),
    [
        (stars_hand(), 0, {}),
        (stars_hand() + bust_hand(), 0, {"9": 31}),
        (bust_hand() + stars_hand(minute=40), 0, {}),
        (stars_hand() + bust_hand(), 1, {}),
        (bust_hand(8, minute=20) + bust_hand(), 1, {"9": 31}),
        (
            bust_hand() + "Hero finished the tournament in 90th place\n" + stars_hand(minute=40),
            1,
            {"9": 90},
        ),
    ],
)
def test_a_place_counts_only_in_the_hand_in_which_it_was_taken(text, re_entries, known):
    run = run_of(text, Facts(place=printed(31), re_entries=re_entries))
    assert {number: left.value for number, left in run.left.known.items()} == known


def test_the_players_left_are_never_estimated_past_a_satellites_bubble():
    later = stars_hand(2, minute=1).replace("(1000 in", "(4000 in").replace(" and is all-in", "")
    run = run_of(stars_hand() + later, Facts(prizes=typed((22.0,) * 10), left=(("1", 20),)))
    assert run.left.at(run.last) == 11


@pytest.mark.parametrize(("pool", "average"), [(1000, 5000), (2500, 12_000)])
def test_the_average_stack_comes_from_the_table_if_rebuys_may_have_added_chips(pool, average):
    hand = stars_hand().replace("(1000 in", "(12000 in").replace(" and is all-in", "")
    facts = Facts(entrants=printed(100), prize_pool=printed(pool), prizes=printed((6.0, 4.0)))
    run = run_of(hand, replace(facts, starting_stack=typed(1000), left=(("1", 20),)))
    table = run.table_at(run.first)
    assert sum(table.stacks + table.field) == pytest.approx(20 * average)


def test_a_table_whose_chips_change_is_not_everyone_left():
    later = stars_hand(2, minute=1).replace("Hero (1000", "Hero (4000")
    prizes = Facts(prizes=typed((65.0, 35.0)))
    assert [run_of(stars_hand() + each, prizes).unit for each in (bust_hand(), later)] == ["", "bb"]


def test_a_hand_with_all_the_final_tables_chips_has_everyone_left():
    text = stars_hand().replace("Hero (1000", "Hero (500") + stars_hand(2, minute=1) + bust_hand()
    run = run_of(text, Facts(entrants=printed(45), place=printed(2), prizes=printed((6.0, 4.0))))
    assert [len(run.table_at(run.hand_of(at)).field) > 0 for at in "129"] == [True, False, False]


def test_a_fixed_bounty_comes_from_the_buy_in_and_is_worth_its_share_of_a_stack():
    run = run_of(stars_hand().replace("$10+$1", "$2+$0.50+$0.20"))
    assert (run.facts.kind.value, run.facts.starting_bounty) == (
        "knockout",
        Fact(0.5, Source.ESTIMATED, "$"),
    )
    assert (run.table_at(run.first).bounties, run.progressive) == ((200, 200), 0)
    paid = replace(run, stated=Facts(prizes=printed((4.0,), "$")))
    assert paid.table_at(run.first).bounties == (0.5, 0.5)


def ggpoker_hand(name):
    header = f"Poker Hand #TM1: Tournament #42, {name} Hold'em No Limit - Level4(50/100) - 2026/03/20 13:00:00"
    return f"{header}\n" + stars_hand().partition("\n")[2]


def test_ggpokers_bounties_are_half_paid_and_grow_as_the_field_shrinks():
    facts = facts_of(ggpoker("Bounty Hunters $10", "Buy-in: $4+$1+$5|400 Players"))
    run = run_of(ggpoker_hand("Bounty Hunters $10"), facts | Facts(left=(("TM1", 100),)))
    assert (run.table_at(run.first).bounties, run.progressive) == ((10, 10), 0.5)
    assert run_of(ggpoker_hand("Daily"), Facts(bounty=typed(5.0))).progressive == 0.5
    named = run_of(ggpoker_hand("$10 Bounty Hunters, $50K GTD"))
    assert (named.facts.starting_bounty.value, named.table_at(named.first).bounties) == (
        4.6,
        (500, 500),
    )
    mystery = run_of(ggpoker_hand("Mystery Bounty $10"))
    assert mystery.bounties_at(mystery.first) == BountyCounting.UNPRICED


def test_a_field_past_the_limit_of_icm_is_seated_whole_in_scale():
    facts = Facts(typed(TournamentKind.REGULAR), typed(96_192), typed(50.0), left=(("1", 90_000),))
    run = run_of(stars_hand(), facts)
    table = run.table_at(run.first)
    assert (len(table.field) + 2, len(table.prizes)) == (18_000, 2886)
    assert 5 * sum(table.prizes) == pytest.approx(96_192 * 50)


@pytest.mark.parametrize("left", [12_000, 3500, 2500])
def test_scaling_a_field_down_hardly_moves_the_price_of_a_call(monkeypatch, left):
    def needs(prizes, players):
        table = Table((30, 30), prizes=prizes, field=lobby.field_around((30, 30), players, 25))
        worth = valuation_of(table).worth
        lose, fold, win = (worth(Outcome((own, 60 - own)))[0] for own in (0, 30, 60))
        return np.array([(fold - lose) / (win - lose), fold / 100])

    prizes = lobby.typical_prizes(20_000, 10)
    whole = needs(prizes[:left], left)
    monkeypatch.setattr(lobby, "MOST_PLAYERS", left // 5)
    assert needs(*lobby.scaled_down(prizes, left)) == pytest.approx(whole, abs=0.005)


def test_half_of_a_finishing_place_is_no_re_entry():
    text = "Tournament #42, Daily, Hold'em No Limit\n900 Players\nYou finished the tournament in 123rd place."
    (early,), (whole,) = (summaries_in(pieces_of(each)).values() for each in (text[:-10], text))
    assert (after_summary(early, whole).re_entries, whole.place.value) == (0, 123)
