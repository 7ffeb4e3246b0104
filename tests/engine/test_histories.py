"""Finding the hands in texts, files and zips. Every hand here is our own."""

import io
import json
import zipfile
from itertools import pairwise

import pytest

from pokermath import InputError
from pokermath.histories import files
from pokermath.histories.hand import Hand
from pokermath.histories.reading import pieces_of, read_hands, summaries_in
from pokermath.histories.sample import sample_text
from tests.engine.hands import read_one, stars_hand, zipped
from tests.engine.rooms import LAYOUTS, printed
from tests.engine.test_facts import SUMMARIES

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
    assert [each.number for each in pieces_of(text)] == ["1", "2"]


def test_a_hand_that_starts_where_another_was_cut_off_is_read():
    cut, whole = read_hands(stars_hand()[:-95] + stars_hand(2))
    assert ("cut off" in cut.reason, whole) == (True, read_one(stars_hand(2)))


def test_open_hand_histories_may_be_indented_and_in_a_list():
    texts = [printed("open_hand_history", seed)[1] for seed in range(3)]
    listed = json.dumps([json.loads(each) for each in texts], indent=4)
    assert list(read_hands(listed)) == list(map(read_one, texts))


def test_rooms_may_mix_and_each_hand_keeps_the_text_that_reads_as_it():
    text = "".join(printed(layout, seed)[1] for seed, layout in enumerate(LAYOUTS))
    hands = list(read_hands(text))
    assert len(hands) == len(LAYOUTS)
    assert [each.number for each in pieces_of(text)] == [hand.number for hand in hands]
    assert [read_one(hand.text) for hand in hands] == hands


@pytest.mark.parametrize(
    ("sizes", "refusal"),
    [
        ([11], "unpacked, in one file. Send at most 50 MB"),
        ([9, 9, 9], "unpacked. Send at most 0 MB"),
    ],
)
def test_a_zip_is_refused_by_its_unpacked_size_before_any_of_it_is_read(
    sizes, refusal, monkeypatch
):
    monkeypatch.setattr(files, "MOST_BYTES", 10)
    monkeypatch.setattr(files, "MOST_UNPACKED", 20)
    bomb = zipped(first="x", **{f"more{at}": bytes(size) for at, size in enumerate(sizes)})
    with pytest.raises(InputError, match=refusal):
        next(files.unpacked([("hands.zip", bomb)]))


def test_a_file_that_ends_partway_through_a_character_is_still_utf_8():
    assert files.text_of("", io.BytesIO("Zoë paid 5€".encode()[:-1])) == "Zoë paid 5"
    assert files.text_of("", io.BytesIO("Zoë paid 5€".encode())) == "Zoë paid 5€"


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_whose_size_cant_be_bounded_is_refused_by_name(method):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        archive.writestr("hands.txt", stars_hand())
    with pytest.raises(InputError, match="bzip2 or LZMA"):
        next(files.unpacked([("hands.zip", file)]))


def test_folders_and_what_macos_adds_dont_count_as_files(monkeypatch):
    monkeypatch.setattr(files, "MOST_FILES", 20)
    own = {f"hands/{number}.txt": "x" for number in range(files.MOST_FILES)}
    added = {f"__MACOSX/{name}": "x" for name in own} | {"hands/": "", "hands/.DS_Store": "x"}
    assert [name for name, _ in files.unpacked([("a.zip", zipped(**own, **added))])] == [*own]


def test_a_damaged_zip_says_so():
    data = bytearray(zipped(hands=sample_text()).getvalue())
    data[200:260] = bytes(60)
    with pytest.raises(InputError, match="can't be read"):
        [list(files.text_of(*each)) for each in files.unpacked([("a.zip", io.BytesIO(data))])]


@pytest.mark.parametrize("hand", ["", stars_hand()])
def test_summaries_and_hands_in_one_file_stay_apart(hand):
    texts = [text for text, _ in SUMMARIES]
    text = "".join(f"{each}\n{hand}" for each in texts)
    apart = [summaries_in([each]) for each in pieces_of(text) if each.number != "1"]
    assert apart == [summaries_in(pieces_of(each)) for each in texts]
    assert list(read_hands(text)) == list(read_hands(hand)) * len(SUMMARIES)


def test_a_long_summary_is_read_whole_and_spares_the_hand_before_it():
    places = "".join(f"  {place:,}: Elm (Peru), $2.00 (0.01%)\n" for place in range(1, 9001))
    text = f"{stars_hand()}PokerStars Tournament #7, x\nBuy-In: $2/$1\n9,000 players\n{places}"
    (summary,) = summaries_in(pieces_of(files.text_of("", io.BytesIO(text.encode())))).values()
    assert (summary.prizes.value, read_one(text)) == ((2,) * 9000, read_one(stars_hand()))


def test_the_sample_is_a_whole_tournament_whose_stacks_carry_on():
    hands = list(read_hands(sample_text()))
    assert len(hands) > 30
    for hand, following in pairwise(hands):
        stack = hand.players[hand.hero].stack + hand.net(hand.hero)
        assert following.players[following.hero].stack == int(stack)
