"""Reading hand histories. Every hand here is our own."""

import io
import json
import random
import re
import zipfile
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest

from pokermath import InputError
from pokermath.analysis.luck import expected_winnings
from pokermath.cards.deck import cards_text, mask_of
from pokermath.cards.evaluator import rank_hands
from pokermath.equity.calculator import calculate_equity
from pokermath.histories import files
from pokermath.histories.hand import Hand, Skipped
from pokermath.histories.reading import read_hands, skim
from pokermath.histories.sample import sample_text
from pokermath.histories.turns import turns_of
from pokermath.table.pots import Stakes, settle
from tests.engine.hands import CHECKED_DOWN, stars_hand
from tests.engine.rooms import LAYOUTS, printed
from tests.engine.test_facts import SUMMARIES


def read_one(text):
    (hand,) = read_hands(text)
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
                    assert all(turn.reason or turn.line for turn in turns_of(hand, seat))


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


ENCODINGS = ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be", "cp1252"]
IN_EUROS = [printed("winamax", seed)[1].replace("Лиственница", "Larch") for seed in range(4)]


def saved(text, encoding):
    return ("\ufeff" * encoding.startswith("utf-16") + text).encode(encoding)


def hands_in(data):
    found = read_hands(files.text_of("", io.BytesIO(data)))
    return [hand for hand in found if isinstance(hand, Hand)]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_any_encoding_and_line_end_gives_the_same_hands_however_far_into_the_file(encoding):
    text = "-\n" * 2**19 + "".join(IN_EUROS).replace("\n", " \r\n")
    assert hands_in(saved(text, encoding)) == list(map(read_one, IN_EUROS))


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_file_that_is_cut_off_loses_only_its_last_hand(encoding):
    text = IN_EUROS[0] + IN_EUROS[1] + IN_EUROS[2][:200]
    assert hands_in(saved(text, encoding)) == list(map(read_one, IN_EUROS[:2]))


@pytest.mark.parametrize("quoted", LAYOUTS)
def test_an_opening_in_the_chat_doesnt_split_the_hand(quoted):
    lines = printed(quoted, 1)[1].split("\n")
    opening = lines[{"eight_eight_eight": 1, "ipoker": 2}.get(quoted, 0)].partition("<general")[0][
        :150
    ]
    chat = f'Elm said, "see {opening} and PokerStars Tournament #3"\nHero: folds'
    text = stars_hand().replace("Hero: folds", chat) + stars_hand(2)
    assert list(read_hands(text)) == [read_one(stars_hand()), read_one(stars_hand(2))]
    assert list(skim(text)) == ["1", "2"]


def test_a_hand_that_starts_where_another_was_cut_off_is_read():
    cut, whole = read_hands(stars_hand()[:-95] + stars_hand(2))
    assert ("cut off" in cut.reason, whole) == (True, read_one(stars_hand(2)))


@pytest.mark.parametrize(
    ("layout", "old", "new"),
    [
        ("partypoker", "Table Turbo", "Table Omaha Beach"),
        ("eight_eight_eight", "$4 + $1", "Omaha Beach"),
        ("winamax", "ÉTÉ", "Omaha Beach"),
        ("wpn", "- Tournament", "- Omaha Beach Tournament"),
        ("ipoker", "Turbo", "Omaha Beach"),
        ("pokerstars", "'1 1'", "'Omaha Beach'"),
    ],
)
def test_a_name_doesnt_say_what_the_game_is(layout, old, new):
    text = printed(layout, 1)[1]
    assert old in text
    assert read_one(text.replace(old, new)).players == read_one(text).players


@pytest.mark.parametrize("blind", ["small", "big"])
def test_partypoker_with_only_one_blind_printed(blind):
    for seed in range(100):
        printer, text = printed("partypoker", seed)
        posts = [deed for deed in printer.hand.streets[0] if deed.word == blind]
        said = "".join(f"{printer.bracketed(deed, str)}.\n" for deed in posts)
        assert read_one(text.replace("** Dealing down", said + "** Dealing down")) == read_one(text)


def test_ignition_may_put_an_aside_after_any_amount():
    for seed in range(30):
        text = printed("ignition", seed)[1]
        timed_out = re.sub(r"(: (?:Raises|Call|Bets|All-in).*)", r"\1 (timeout)", text)
        assert read_one(timed_out) == read_one(text)


def test_ipoker_may_give_a_short_post_as_an_all_in():
    changed = 0
    for seed in range(250):
        printer, text = printed("ipoker", seed)
        lines = text.split("\n")
        last = lines.index("</round>")
        for order, deed in enumerate(printer.hand.streets[0], 1):
            if deed.is_all_in:
                lines[last - order] = re.sub(r'type="\d+"', 'type="7"', lines[last - order])
        changed += lines != text.split("\n")
        assert read_one("\n".join(lines)) == read_one(text), text
    assert changed > 50


@pytest.mark.parametrize(("kind", "big_blind"), [(3, 200), (23, None)])
def test_ipokers_level_with_no_full_blind_is_a_limps_or_else_unknown(kind, big_blind):
    hand = read_one(f"""<session><general><gametype>Holdem NL</gametype><buyin>$1</buyin>
<tablename>Turbo, 5</tablename></general><game gamecode="1"><general><players>
<player seat="1" name="Ash" chips="2000" win="270"/><player seat="2" name="Elm" chips="900" dealer="1"/>
<player seat="4" name="Oak" chips="70"/></players></general>
<round no="0"><action no="1" player="Oak" type="2" sum="70"/></round>
<round no="1"><action no="2" player="Ash" type="{kind}" sum="200"/>
<action no="3" player="Elm" type="0"/></round><round no="2"><cards type="Flop">H2 D7 S9</cards></round>
<round no="3"><cards type="Turn">HQ</cards></round><round no="4"><cards type="River">C3</cards></round>
</game>""")
    if big_blind:
        assert (hand.big_blind, hand.preflop[0].action.kind) == (big_blind, "call")
    else:
        assert "level isn't printed" in hand.reason


@pytest.mark.parametrize(
    ("honours", "suits"),
    [
        ("T J Q K A", "p o c e"),
        ("D J Q K A", "t d c p"),
        ("10 J Q K A", "Kreuz Karo Herz Pik"),
        ("T B V H A", "c d h s"),
        ("T Kn D K E", "c d h s"),
        ("T В Д К Т", "c d h s"),
    ],
)
def test_888s_translated_cards_are_read_right_or_not_at_all(honours, suits):
    words = dict(zip("TJQKAcdhs", f"{honours} {suits}".split(), strict=True))
    exact = 0
    for seed in range(100):
        text = printed("eight_eight_eight", seed)[1]
        translated = re.sub(
            r"\b([2-9TJQKA])([cdhs])(?=,| \])", lambda c: words.get(c[1], c[1]) + words[c[2]], text
        )
        hand, english = read_one(translated), read_one(text)
        exact += hand == english
        if isinstance(hand, Hand):  # with few cards, two languages may differ in suits alone
            ours, theirs = (each.board + each.players[each.hero].cards for each in (hand, english))
            assert ours[::2] == theirs[::2]
            assert len(set(zip(ours[1::2], theirs[1::2], strict=True))) == len(set(theirs[1::2]))
    assert exact > 85


def test_888_may_name_a_runout_and_leave_a_name_empty():
    for seed in range(40):
        printer, text = printed("eight_eight_eight", seed)
        name, whole = printer.names[seed % 2], read_one(text)
        if not any(name in other for other in printer.names if other != name):
            text = text.replace(name, "")
        hand = read_one(
            re.sub(r"(?m)^(?=.* collected)", "First runout ", text).replace("runout  ", "runout ")
        )
        assert [replace(each, name="") for each in hand.players] == [
            replace(each, name="") for each in whole.players
        ]
        assert (hand.hero, hand.preflop) == (whole.hero, whole.preflop)


@pytest.mark.parametrize(
    "said",
    [
        "<tablename>Turbo, 5123</tablename><buyin>$1</buyin>",
        "<tablename>Turbo 2</tablename><tournamentcode>5123</tournamentcode>",
        "<tablename>Turbo (500 Chips) (#5123)</tablename><buyin>$1</buyin>",
    ],
)
def test_ipoker_may_have_a_root_a_printed_level_and_its_number_anywhere(said):
    hand = read_one(f"""<root><general><gametype>Holdem NL</gametype>{said}<bigblind>20</bigblind>
</general><game gamecode="1"><general><smallblind>80</smallblind><bigblind>200</bigblind><players>
<player seat="1" name="Ash" chips="2000"/><player seat="2" name="Elm" chips="900" dealer="1"/>
<player seat="4" name="Oak" chips="70" win="70"/></players></general>
<round no="0"><action no="1" player="Oak" type="2" sum="70"/></round>
<round no="1"><action no="2" player="Ash" type="0"/><action no="3" player="Elm" type="0"/></round></game>""")
    assert (hand.event.number, hand.small_blind, hand.big_blind) == ("5123", 80, 200)


def test_ignitions_tournament_number_may_start_with_a_letter():
    text = re.sub(r"Tournament #\d+", "Tournament #M-2021", printed("ignition", 1)[1])
    assert read_one(text).event.number == "M-2021"


def test_open_hand_histories_may_be_indented_and_in_a_list():
    texts = [printed("open_hand_history", seed)[1] for seed in range(3)]
    listed = json.dumps([json.loads(each) for each in texts], indent=4)
    assert list(read_hands(listed)) == list(map(read_one, texts))


def test_rooms_may_mix_and_each_hand_keeps_the_text_that_reads_as_it():
    text = "".join(printed(layout, seed)[1] for seed, layout in enumerate(LAYOUTS))
    hands = list(read_hands(text))
    assert (len(hands), list(skim(text))) == (len(LAYOUTS), [hand.number for hand in hands])
    assert [read_one(hand.text) for hand in hands] == hands


def test_cards_that_are_mucked_at_the_showdown_are_kept():
    text = (
        CHECKED_DOWN.replace("Elm: shows [Qh Qs]\n", "")
        + "Seat 3: Elm (big blind) mucked [Qh Qs]\n"
    )
    assert read_one(text) == read_one(CHECKED_DOWN)


def zipped(**members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file


def test_a_zip_is_refused_by_its_unpacked_size_before_any_of_it_is_read():
    bomb = zipped(first="x", second=bytes(files.MOST_BYTES))
    with pytest.raises(InputError, match=r"50\.1 MB unpacked\. Send at most 50 MB"):
        next(files.unpacked([("hands.zip", bomb)]))


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_whose_size_cant_be_bounded_is_refused_by_name(method):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        archive.writestr("hands.txt", stars_hand())
    with pytest.raises(InputError, match="bzip2 or LZMA"):
        next(files.unpacked([("hands.zip", file)]))


def test_folders_and_what_macos_adds_dont_count_as_files():
    own = {f"hands/{number}.txt": "x" for number in range(files.MOST_FILES)}
    added = {f"__MACOSX/{name}": "x" for name in own} | {"hands/": "", "hands/.DS_Store": "x"}
    assert [name for name, _ in files.unpacked([("a.zip", zipped(**own, **added))])] == [*own]


def test_a_damaged_zip_says_so():
    data = bytearray(zipped(hands=sample_text()).getvalue())
    data[200:260] = bytes(60)
    with pytest.raises(InputError, match="can't be read"):
        [list(files.text_of(*each)) for each in files.unpacked([("a.zip", io.BytesIO(data))])]


def test_expected_winnings_are_the_mean_over_every_runout():
    checked = 0
    for seed in range(400):
        made, hand = printed("ignition", seed)[0].hand, read_one(printed("ignition", seed)[1])
        dealt = max(player.board_at_last_turn for player in hand.players)
        last_in = [seat for seat in made.live if hand.players[seat].board_at_last_turn == dealt]
        if dealt not in (3, 4) or len(made.live) < 3 or checked == 5:
            continue
        board, count = made.board[:dealt], len(made.names)
        deck = set(range(52)) - {*board, *(card for seat in made.live for card in made.cards[seat])}
        stakes, wins = Stakes((0,) * count, tuple(player.invested for player in hand.players)), []
        for runout in combinations(deck, 5 - len(board)):
            masks = [mask_of([*made.cards[seat], *board, *runout]) for seat in made.live]
            ranks = dict(zip(made.live, rank_hands(np.array(masks)).tolist(), strict=True))
            wins.append(settle(stakes, ranks).stacks)
        found = [expected_winnings(hand, seat) for seat in last_in]
        assert found == pytest.approx(np.mean(wins, axis=0)[last_in])
        checked += 1
    assert checked == 5


def test_an_all_in_is_valued_when_its_chips_went_in_though_others_play_on():
    hand = read_one(CHECKED_DOWN)
    aces = calculate_equity(["AhAd", "KhKs", "QhQs"]).players[0].equity
    assert expected_winnings(hand, 0) == pytest.approx(3000 * aces)
    assert expected_winnings(hand, 1) is None  # it could still have folded on the river


@pytest.mark.parametrize("hand", ["", stars_hand()])
def test_summaries_and_hands_in_one_file_stay_apart(hand):
    texts = [text for text, _ in SUMMARIES]
    text = "".join(f"{each}\n{hand}" for each in texts)
    assert [each for each in skim(text) if each != "1"] == [next(skim(each)) for each in texts]
    assert list(read_hands(text)) == list(read_hands(hand)) * len(SUMMARIES)


def test_a_long_summary_is_read_whole_and_spares_the_hand_before_it():
    places = "".join(f"  {place:,}: Elm (Peru), $2.00 (0.01%)\n" for place in range(1, 9001))
    text = f"{stars_hand()}PokerStars Tournament #7, x\nBuy-In: $2/$1\n9,000 players\n{places}"
    _, summary = skim(files.text_of("", io.BytesIO(text.encode())))
    assert (summary.facts.prizes.value, read_one(text)) == ((2,) * 9000, read_one(stars_hand()))


def test_the_sample_is_a_whole_tournament_whose_stacks_carry_on():
    hands = list(read_hands(sample_text()))
    assert len(hands) > 30
    for hand, following in pairwise(hands):
        stack = hand.players[hand.hero].stack + hand.net(hand.hero)
        assert following.players[following.hero].stack == int(stack)
