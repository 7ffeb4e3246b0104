"""Reading cash hands, the rake that they show, and their all-in luck."""

import random
from math import floor

import pytest

from pokermath.analysis.luck import expected_winnings
from pokermath.equity.calculator import calculate_equity
from pokermath.histories.hand import Hand, Skipped
from pokermath.histories.played import PlayedHand
from pokermath.histories.rake import Rake
from pokermath.histories.reading import read_hands
from pokermath.histories.turns import turns_of
from tests.engine.cash_hands import (
    BLINDS,
    COIN,
    GG,
    IN_EACH_ROOM,
    RUN_OUT,
    SHOVED,
    STARS,
    all_in,
    cash_hand,
    straddled,
)

RAKED = "\nTotal pot $2.05 | Rake $0.10"
WON = "Hero collected $1.95 from pot"


def adds_up(hand):
    """Say whether the wins and the rake come to all that was put in, to the cent."""
    seats = sum(round(100 * each.won) - round(100 * each.invested) for each in hand.players)
    return seats + round(100 * hand.rake) == round(100 * hand.added)


def read(text):
    (hand,) = read_hands(text)
    assert isinstance(hand, Hand), hand
    assert adds_up(hand)
    return hand


def reasons(hand):
    return [turn.reason for turn in turns_of(PlayedHand.of(hand, hand.hero))]


@pytest.mark.parametrize("room", IN_EACH_ROOM)
def test_every_room_tells_the_same_hand(room):
    hand = read(IN_EACH_ROOM[room])
    assert hand.event.is_cash
    assert hand.event.number == "2026-03-20 {0}0.10/{0}0.25".format(hand.event.currency or "?")
    assert [(each.stack, each.invested, each.won) for each in hand.players] == [
        (1025.1, 1.1, 0),
        (25, 1, 2.33),
        (30.5, 0.1, 0),
        (9.87, 0.25, 0),
    ]
    assert (hand.players[0].extra_blind, hand.players[0].dead_blind) == (0.25, 0.1)
    assert (hand.hero, hand.players[1].cards, hand.rake, hand.pot) == (1, "AhJd", 0.12, 2.45)
    assert [action.kind for _, action in hand.preflop] == ["check", "raise", "fold", "fold", "call"]
    assert [turn.reason for turn in turns_of(PlayedHand.of(hand, 3))] == [
        "A player posted an extra blind"
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_the_rooms_may_share_a_file(line_end):
    hands = list(read_hands("\n".join(IN_EACH_ROOM.values()).replace("\n", line_end)))
    assert hands == [read(text) for text in IN_EACH_ROOM.values()]


@pytest.mark.parametrize("room", IN_EACH_ROOM)
def test_a_damaged_hand_is_skipped_or_still_adds_up(room):
    chance, whole = random.Random(room), IN_EACH_ROOM[room]
    for _ in range(150):
        at, lines = chance.randrange(len(whole)), whole.split("\n")
        lines.insert(chance.randrange(len(lines)), chance.choice(lines))
        del lines[chance.randrange(len(lines))]
        cut = whole[:at] + chance.choice(["", "9", "0", ".", "\n", "$"]) + whole[at + 1 :]
        for hand in read_hands(chance.choice([cut, "\n".join(lines)])):
            if isinstance(hand, Hand):
                assert adds_up(hand), hand.text
                assert all(turn.reason or turn.line for turn in turns_of(PlayedHand.of(hand, 0)))


def test_wins_that_dont_leave_the_printed_rake_are_refused():
    (hand,) = read_hands(all_in().replace("collected $1.95", "collected $1.94"))
    assert hand == Skipped("1", "Its winnings don't add up to its pot.")


def test_a_straddler_acts_last_and_is_not_graded():
    hand = read(straddled())
    assert [seat for seat, _ in hand.preflop] == [1, 2, 0]
    assert (hand.players[0].straddle, hand.net(0), hand.big_blind) == (0.2, -0.2, 0.1)
    assert reasons(hand) == ["There was a straddle"]


def test_a_session_keeps_its_stakes_when_no_small_blind_is_posted():
    lines = IN_EACH_ROOM["ignition"].replace("$2.33", "$2.23").split("\n")
    hand = read("\n".join(line for line in lines if "Small Blind" not in line))
    assert (hand.event.name, hand.has_small_blind) == ("$0.10/$0.25", False)


@pytest.mark.parametrize(
    ("streets", "others"),
    [
        (
            "FIRST FLOP *** [3c 8d Jc]|FIRST TURN *** [3c 8d Jc] [4s]|FIRST RIVER *** [3c 8d Jc 4s] "
            "[2h]|SECOND FLOP *** [Kd 5c 6c]|SECOND TURN *** [Kd 5c 6c] [7c]|SECOND RIVER *** [9h]",
            ("Kd5c6c7c9h",),
        ),
        (
            "FLOP *** [3c 8d Jc]|TURN 1 *** [4s]|RIVER 1 *** [2h]|TURN 2 *** [Kd]|RIVER 2 *** [9h]",
            ("3c8dJcKd9h",),
        ),
        (
            "FLOP *** [3c 8d Jc]|TURN *** [4s]|FIRST RIVER *** [2h]|SECOND RIVER *** [Kd]|"
            "THIRD RIVER *** [9h]",
            ("3c8dJc4sKd", "3c8dJc4s9h"),
        ),
    ],
)
def test_later_run_outs_share_the_cards_before_them(streets, others):
    dealt = "".join(f"*** {street}\n" for street in streets.split("|"))
    wins = "Hero collected $0.98 from pot\nElm collected $0.97 from pot"
    text = cash_hand(SHOVED + dealt + wins + RAKED)
    hand = read(text)
    assert (hand.board, hand.other_boards, len(hand.streets)) == ("3c8dJc4s2h", others, 4)
    assert expected_winnings(hand, 0) == expected_winnings(read(all_in()), 0)
    assert next(read_hands(text.replace("[9h]", "[Ah]"))).reason == "It deals a card twice."


def test_888_may_run_it_twice():
    start = IN_EACH_ROOM["888"].partition("Hero bets")[0]
    hand = read(f"""{start}Hero bets [$24]\nAsh calls [$24]\n** First runout **
** Dealing turn ** [ 4s ]\n** Dealing river ** [ 2h ]\n** Second runout **
** Dealing turn ** [ Kd ]\n** Dealing river ** [ 9h ]\n** Summary **
First runout Hero collected [ $24.23 ]\nSecond runout Ash collected [ $24.22 ]""")
    assert (hand.other_boards, hand.rake) == (("3c8dJcKd9h",), 2)


@pytest.mark.parametrize(
    ("room", "ending", "hero", "rival"),
    [
        (STARS, "Hero cashed out the hand for $1.56 | Cash Out Fee $0.02", 1.56, None),
        (STARS, f"{WON}\nElm cashed out the hand for $0.36", None, 0.36),
        (
            STARS,
            "Elm cashed out the hand for $0.36\nHero cashed out the hand for $1.56",
            1.56,
            0.36,
        ),
        (COIN, "Hero cashed out the hand for $1.56 | Cash Out Fee $0.02\n" * 2, 1.56, None),
        (GG, f"Hero: Pays Cashout Risk ($0.39)\nElm: Receives Cashout ($0.36)\n{WON}", 1.56, 0.36),
    ],
)
def test_a_cash_out_changes_the_result_and_not_the_pot(room, ending, hero, rival):
    hand = read(cash_hand(SHOVED + RUN_OUT + ending + RAKED, room))
    seats = [(each.won, each.cashed_out) for each in hand.players]
    assert (seats, hand.rake) == ([(1.95, hero), (0, None), (0, rival)], 0.1)
    assert hand.net(0) == (0.56 if hero else 0.95)
    aces = calculate_equity(["AhAd", "KhKs"]).players[0].equity
    assert expected_winnings(hand, 0) == pytest.approx(1.95 * aces)


@pytest.mark.parametrize(
    ("room", "added", "printed"),
    [(GG, "Cash Drop to Pot : total $0.5", 2.45), (COIN, "MEGA SPLASH dropped $0.50", 1.95)],
)
def test_money_that_the_room_adds_goes_to_the_winner(room, added, printed):
    play = f"{SHOVED}{RUN_OUT}Hero collected ${printed} from pot{RAKED}"
    hand = read(cash_hand(play, room, f"{added}\n{BLINDS}"))
    assert (hand.added, hand.players[0].won, hand.rake) == (0.5, 2.45, 0.1)
    assert reasons(hand) == ["The room added money to the pot"]
    assert expected_winnings(hand, 0) / 2.45 == pytest.approx(
        expected_winnings(read(all_in()), 0) / 1.95
    )


def test_a_bomb_pot_starts_on_the_flop_and_may_have_two_boards():
    antes = "\n".join(f"{name}: posts the ante $0.20" for name in ("Hero", "Oak", "Elm"))
    play = """*** FIRST FLOP *** [3c 8d Jc]\n*** SECOND FLOP *** [Kd 5c 6c]
Oak: checks\nElm: ALLIN $0.80\nHero: ALLIN $0.80\nOak: folds
*** FIRST TURN *** [3c 8d Jc] [4s]\n*** SECOND TURN *** [Kd 5c 6c] [7d]
*** FIRST RIVER *** [3c 8d Jc 4s] [2h]\n*** SECOND RIVER *** [Kd 5c 6c 7d] [9h]
Elm: shows [Kh Ks]\nHero collected $1.05 from pot\nElm collected $1.05 from pot
Total pot $2.20 | Rake $0.10"""
    hand = read(cash_hand(play, COIN.replace("NLH", "NLH BombPot"), antes))
    assert (hand.is_bomb_pot, hand.preflop, hand.hero, hand.event.name) == (
        True,
        (),
        0,
        "$0.05/$0.10",
    )
    first, second = (
        calculate_equity(["AhAd", "KhKs"], *boards).players[0].equity
        for boards in (("3c8dJc", "Kd5c6c"), ("Kd5c6c", "3c8dJc"))
    )
    assert expected_winnings(hand, 0) == pytest.approx(2.1 * (first + second) / 2)


def test_a_fold_ahead_of_its_turn_counts_in_its_turn():
    play = "Oak: folds\nHero: raises $0.10 to $0.20\nElm: folds\nHero collected $0.25 from pot"
    assert [seat for seat, _ in read(cash_hand(play)).preflop] == [0, 1, 2]


def test_only_the_cap_of_a_stack_is_in_play():
    text = all_in(stakes="$0.05/$0.10 - $1 Cap - ").replace("($1 in", "($5 in")
    hand = read(text.replace("is all-in", "has reached the $1 cap"))
    assert hand == read(all_in())


def test_a_named_hero_counts_only_where_the_hand_names_none_or_shows_every_hand():
    dealt = "Dealt to Hero [Ah Ad]\n"
    watched = read(all_in().replace(dealt, ""))
    face_up = read(all_in().replace(dealt, f"Dealt to Oak [7s 2s]\n{dealt}"))
    assert (watched.hero, face_up.hero) == (None, None)
    assert (watched.played_by("elm").hero, watched.played_by("Yew").hero) == (2, None)
    assert face_up.played_by("Oak").players[1].cards == "7s2s"
    assert read(all_in()).played_by("Elm").hero == 0


def pots_raked(percent, cap, big_blind, count, seed=0):
    """Return pots of usual sizes, each with its rake rounded down to the cent."""
    chance = random.Random(seed)
    pots = [round(big_blind * min(2 + chance.lognormvariate(2, 1.3), 400), 2) for _ in range(count)]
    return [(pot, min(floor(pot * percent) / 100, round(cap * big_blind, 2))) for pot in pots]


@pytest.mark.parametrize(
    ("percent", "cap", "big_blind"), [(5, 3, 0.05), (4.5, 0.3, 10), (5.75, 4, 1), (3.5, 6, 0.25)]
)
def test_the_rake_is_found_despite_rounding_and_a_few_odd_pots(percent, cap, big_blind):
    odd = [(40 * big_blind, 0.0), (150 * big_blind, 20 * big_blind)]
    assert Rake.fitted(pots_raked(percent, cap, big_blind, 300) + odd, big_blind) == Rake(
        percent, cap
    )


def test_no_rake_is_found_where_none_is_taken():
    assert Rake.fitted([], 1) == Rake.fitted([(10, 0), (200, 0)], 1) == Rake()
    assert Rake.fitted([(10, 0)] * 50 + [(10, 0.5)], 1) == Rake()


def test_a_sessions_rake_seldom_changes_as_its_hands_come_in():
    pots, fits = pots_raked(5, 3, 0.1, 200, seed=3), [None]
    for count in range(2, 201, 2):
        fits.append(Rake.fitted(pots[:count], 0.1))
    assert len(set(fits[1:])) <= 3
    assert (fits[-1].percent, fits[-1].cap) == (5, 3)
