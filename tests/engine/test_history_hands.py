"""Reading one hand in any room's layout, or skipping it. Every hand here is our own."""

import random

import pytest

from pokermath.cards.deck import cards_text
from pokermath.histories.hand import Hand, Skipped
from pokermath.histories.played import PlayedHand
from pokermath.histories.reading import read_hands
from pokermath.histories.turns import turns_of
from tests.engine.hands import CHECKED_DOWN, read_one, stars_hand
from tests.engine.rooms import LAYOUTS, printed


@pytest.mark.parametrize("layout", LAYOUTS)
def test_random_hands_are_read_back_as_they_were_played(layout):
    for seed in range(250):
        printer, text = printed(layout, seed)
        made, hand = printer.hand, read_one(text)
        assert isinstance(hand, Hand), (hand, text)
        owner, unmatched = made.unmatched
        for seat, player in enumerate(hand.players):
            back = unmatched * (seat == owner)
            expected = made.stacks[seat], made.put_in[seat] - back, made.won[seat] - back
            assert (player.stack, player.invested, player.won) == pytest.approx(expected), text
        assert [player.name for player in hand.players] == made.names or layout == "ignition"
        assert (hand.hero, hand.players[hand.hero].cards) == (
            printer.hero,
            printer.cards(printer.hero, ""),
        )
        assert (hand.small_blind, hand.big_blind, hand.board) == (100, 200, cards_text(made.board))
        assert hand.played.startswith("2026-01-0")
        moves = [[(seat, action.amount) for seat, action in street] for street in hand.streets]
        assert moves == [[(deed.seat, deed.total) for deed in each] for each in made.streets[1:]], (
            text
        )
        for street, deeds in zip(hand.streets, made.streets[1:], strict=True):
            words = [
                "allin" if d.is_all_in and d.word in ("bet", "raise") else d.word for d in deeds
            ]
            assert [action.kind for _, action in street] == words, text


@pytest.mark.parametrize("layout", LAYOUTS)
def test_damaged_text_is_read_or_skipped_and_spares_the_next_hand(layout):
    chance, (_, whole) = random.Random(layout), printed(layout, 999)
    junk = ["", "9" * 30, "-", "[", "(", "0", ".", "\n", "\0", "Seat 1: ", "k", "Ah", " " * 50, "١"]
    for seed in range(300):
        text = printed(layout, seed)[1]
        for _ in range(chance.randint(1, 3)):
            at, lines = chance.randrange(len(text)), text.split("\n")
            chance.shuffle(lines) if seed % 20 == 0 else lines.insert(
                chance.randrange(len(lines)), lines.pop(chance.randrange(len(lines)))
            )
            cut = text[:at] + chance.choice(junk) + text[at + chance.choice([0, 1, 5, 200]) :]
            text = chance.choice([cut, cut, "\n".join(lines)]) + "\n"
        *damaged, last = read_hands(f"{text}\n{whole}")
        assert last == read_one(whole)
        for hand in damaged:
            if isinstance(hand, Hand):
                assert sum(map(hand.net, range(len(hand.players)))) == pytest.approx(0, abs=0.1)
                for seat in range(len(hand.players)):
                    assert all(
                        turn.reason or turn.line for turn in turns_of(PlayedHand.of(hand, seat))
                    )


@pytest.mark.parametrize("layout", sorted(set(LAYOUTS) - {"ipoker", "open_hand_history"}))
def test_a_hand_with_an_action_missing_is_never_half_read(layout):
    for seed in range(60):
        text = printed(layout, seed)[1]
        lines, whole = text.split("\n"), read_one(text)
        for at, line in enumerate(lines):
            if any(word in line.lower() for word in (" calls ", " raises ", " bets ", ": call ")):
                hand = read_one("\n".join(lines[:at] + lines[at + 1 :]))
                assert isinstance(hand, Skipped) or hand.players == whole.players, (line, text)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Hold'em No Limit", "Omaha Pot Limit", "Omaha"),
        ("Hold'em No Limit", "Hold'em Limit", "isn't no-limit"),
        ("Hold'em No Limit", "6+ Hold'em No Limit", "isn't no-limit"),
        ("Hold'em No Limit", "Split Hold'em No Limit", "isn't no-limit"),
        ("Tournament #7,", "Torneo n.º 7,", "layout is unknown"),
        ("Hold'em No Limit", "Холдем без лимита", "layout is unknown"),
        (" in chips)", " en fichas)", "layout is unknown"),
        ("[Ah Jd]", "[A♥ J♦]", "cards in it can't be read"),
        ("collected 200", "collected 210", "don't add up"),
        ("Elm collected 200 from pot", "", "cut off"),
        ("raises 900 to 1000", "raises 1900 to 2000", "chips that they don't have"),
        ("[Ah Jd]", "[Ah Ah]", "a card twice"),
    ],
)
def test_a_hand_is_skipped_with_its_reason(old, new, reason):
    text = stars_hand()
    assert old in text
    assert reason in read_one(text.replace(old, new)).reason


def test_a_header_that_is_a_level_ahead_gives_way_to_the_posts():
    hand = read_one(stars_hand().replace("(50/100)", "(75/150)"))
    assert (hand.small_blind, hand.big_blind) == (50, 100)


def test_one_ante_from_the_big_blind_is_dead_money():
    text = stars_hand().replace("Elm: posts", "Hero: posts the ante 100\nElm: posts")
    hand = read_one(text.replace("collected 200", "collected 300"))
    assert (hand.ante, hand.bb_ante, hand.net(1)) == (0, 100, -200)


def test_cards_that_are_mucked_at_the_showdown_are_kept():
    text = (
        CHECKED_DOWN.replace("Elm: shows [Qh Qs]\n", "")
        + "Seat 3: Elm (big blind) mucked [Qh Qs]\n"
    )
    assert read_one(text) == read_one(CHECKED_DOWN)
