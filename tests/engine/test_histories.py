"""Reading hand histories. Every hand here is our own."""

import io
import random
import tracemalloc
import zipfile
from itertools import combinations, pairwise

import numpy as np
import pytest

from pokermath import InputError
from pokermath.cards.deck import cards_text, mask_of
from pokermath.cards.evaluator import rank_hands
from pokermath.histories import files
from pokermath.histories.hand import Hand, Skipped
from pokermath.histories.luck import expected_winnings
from pokermath.histories.reading import count_hands, read_hands
from pokermath.histories.sample import sample_text
from pokermath.histories.summaries import Summary, read_summary
from pokermath.histories.turns import turns_of
from pokermath.table.pots import Stakes, settle
from tests.engine.hands import stars_hand
from tests.engine.rooms import LAYOUTS, printed


def read_one(text):
    (hand,) = read_hands([text])
    return hand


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
        moves = [(move.seat, move.kind.value, move.amount) for move in hand.preflop]
        assert moves == [(deed.seat, deed.word, deed.total) for deed in made.streets[1]], text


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
        *damaged, last = read_hands([text, "\n", whole])
        assert last == read_one(whole)
        for hand in damaged:
            if isinstance(hand, Hand):
                assert sum(map(hand.net, range(len(hand.players)))) == pytest.approx(0, abs=0.1)
                for seat in range(len(hand.players)):
                    assert all(turn.reason or turn.line for turn in turns_of(hand, seat))


@pytest.mark.parametrize("layout", sorted(set(LAYOUTS) - {"ipoker"}))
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
        ("Tournament #7, $10+$1 USD", "", "cash game"),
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_encoding_and_line_end_gives_the_same_hands(encoding):
    text = "".join(printed("winamax", seed)[1] for seed in range(4)).replace("Лиственница", "Larch")
    saved = io.BytesIO(text.replace("\n", " \r\n").encode(encoding))
    assert list(read_hands(files.blocks_of("", saved))) == list(read_hands([text]))


def test_blocks_may_end_anywhere_and_rooms_may_mix():
    text = "".join(printed(layout, seed)[1] for seed, layout in enumerate(LAYOUTS))
    hands = list(read_hands([text]))
    assert (len(hands), count_hands([text], 99), count_hands([text], 3)) == (8, 8, 3)
    for size in (7, 100, 3001):
        assert list(read_hands(text[at : at + size] for at in range(0, len(text), size))) == hands


def test_memory_doesnt_grow_with_the_file():
    block = "".join(printed("pokerstars", seed)[1] for seed in range(50))

    def peak(blocks):
        tracemalloc.start()
        count = sum(1 for _ in read_hands([block] * blocks))
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert count == 50 * blocks
        return most

    assert peak(16) < 1.5 * peak(4)


def zipped(**members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file


def test_a_zip_is_refused_by_its_unpacked_size_before_any_of_it_is_read():
    bomb = zipped(first="x", second=bytes(files.MOST_BYTES))
    with pytest.raises(InputError, match="at most 2,000 files and 50 MB"):
        next(files.unpacked([("hands.zip", bomb)]))


def test_a_damaged_zip_says_so():
    data = bytearray(zipped(hands=sample_text()).getvalue())
    data[200:260] = bytes(60)
    with pytest.raises(InputError, match="can't be read"):
        [list(files.blocks_of(*each)) for each in files.unpacked([("a.zip", io.BytesIO(data))])]


def test_expected_winnings_are_the_mean_over_every_runout():
    checked = 0
    for seed in range(400):
        made, hand = printed("ignition", seed)[0].hand, read_one(printed("ignition", seed)[1])
        if hand.board_at_last_bet not in (3, 4) or len(made.live) < 3 or checked == 5:
            continue
        board, count = made.board[: hand.board_at_last_bet], len(made.names)
        deck = set(range(52)) - {*board, *(card for seat in made.live for card in made.cards[seat])}
        stakes, wins = Stakes((0,) * count, tuple(player.invested for player in hand.players)), []
        for runout in combinations(deck, 5 - len(board)):
            masks = [mask_of([*made.cards[seat], *board, *runout]) for seat in made.live]
            ranks = dict(zip(made.live, rank_hands(np.array(masks)).tolist(), strict=True))
            wins.append(settle(stakes, ranks).stacks)
        found = [expected_winnings(hand, seat) for seat in made.live]
        assert found == pytest.approx(np.mean(wins, axis=0)[made.live])
        checked += 1
    assert checked == 5


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        (
            "PokerStars Tournament #41, No Limit Hold'em\nBuy-In: $9/$1 USD\n3 players\n"
            "Tournament finished 2026/01/02 3:04:05 ET\n  1: Elm (UK) (Peru), $1,017.55 (65%)\n"
            "  2: Oak [2] (Chad), $9.45 (35%)\n  3: Oak (Chad),\n  4: Ash (Mali),\nYou finished in 2nd place.",
            Summary("41", 4, 9, "$", (1017.55, 9.45), 2),
        ),
        (
            "PokerStars Tournament #41, No Limit Hold'em\nBuy-In: $9/$1 USD\n3 players\n"
            "  1: Elm (Peru), still playing\n  2: Oak (Chad), still playing\n  3: Ash (Mali), $5.40 (20%)",
            Summary("41", 3, 9, "$", (), 0),
        ),
        (
            "Tournament #42, Daily $5, Hold'em No Limit\nBuy-in: $4.6+$0.4\n1,200 Players\n"
            "You finished the tournament in 31st place.",
            Summary("42", 1200, 4.6, "$", (), 31),
        ),
        (
            "Winamax Poker - Tournament summary : ÉTÉ(43)\nBuy-In : 2.25€ + 0.25€\n"
            "Registered players : 90\nYou finished in 12th place",
            Summary("43", 90, 2.25, "€", (), 12),
        ),
        (
            "***** 888poker Tournament Summary *****\nTournament ID: 44\nBuy-In: $3 + $0.30\nElm finished 5/60",
            Summary("44", 60, 3, "$", (), 5),
        ),
        (
            '{"tournament_number":"T#45","currency":"USD","prize_pool":20,"player_count":2,"x":['
            '{"finish_position":1,"prize":20},{"finish_position":2,"prize":0}]}',
            Summary("45", 2, 10, "$", (20,), 0),
        ),
        ("Elm 6000\nOak 3500", None),
    ],
)
def test_summaries(text, summary):
    assert read_summary(text) == summary


def test_the_sample_is_a_whole_tournament_whose_stacks_carry_on():
    hands = list(read_hands([sample_text()]))
    assert len(hands) > 30
    for hand, following in pairwise(hands):
        stack = hand.players[hand.hero].stack + hand.net(hand.hero)
        assert following.players[following.hero].stack == int(stack)
