from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokermath import InputError, Range, ranked_hands, read_range
from pokermath.cards.combos import CLASS_NAMES, COMBO_CLASS, COMBO_NAMES
from pokermath.ranges.starters import STARTER_RANGES


def spelled_out(text):
    """A range of plain classes and combos, made without the reader."""
    weights = dict((*entry.split(":"), 1)[:2] for entry in text.split())
    pairs = zip(COMBO_NAMES, COMBO_CLASS, strict=True)
    return Range([float(weights.get(name, weights.get(CLASS_NAMES[of], 0))) for name, of in pairs])


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("ka", "AKs AKo"),
        ("kh A♥", "AhKh"),
        ("1010, a10s", "TT ATs"),
        ("QQ+", "QQ KK AA"),
        ("AQo+", "AQo AKo"),
        ("22 – 44", "22 33 44"),
        ("A5s-A3s", "A5s A4s A3s"),
        ("JTo-KQo", "KQo QJo JTo"),
        ("KJs:0.5;QJs : 25\nJTs:75%", "KJs:0.5 QJs:0.25 JTs:0.75"),
        ("AKs@1", "AKs:0.01"),
        ("AA,[50]AQo,KQs[/50],22", "AA AQo:0.5 KQs:0.5 22"),
        ("QQ+,KK:0,AsAh:0.5", "QQ AA AsAh:0.5"),
        ("1%", "AA KK QQ"),
        ("AcKd: 0.5,AhKh: 1", "AcKd:0.5 AhKh"),
        ("{ KK+, AKs }", "AA KK AKs"),
        ("4x", "43s 43o 42s 42o"),
        ("0.9%, KK+", "AA KK"),
        ("\ufeffAA,\u200bKK\u00a0QQ\r\n", "AA KK QQ"),
        ("", ""),
    ],
)
def test_each_form(text, meaning):
    assert read_range(text).range == spelled_out(meaning)


@pytest.mark.parametrize(
    ("text", "combos"),
    [("random", 1326), ("Any Two", 1326), ("Ax", 192), ("Tx+", 800), ("20%", 276)],
)
def test_wide_forms(text, combos):
    assert read_range(text).range.combos == combos


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("T9s+", "AKs-T9s"),
        ("AA:0.5,AKs:0,75", "0.75"),
        ("AKs@33,33", "33.33"),
        ("6% 22+", "label"),
        ("AKs,50%", "not as a weight"),
        ("KJs:1", "100%"),
        ("26.7%, AA", "label"),
        ("AA:50,KK:0.5", "0.5%"),
    ],
)
def test_doubtful_text_gets_a_note(text, said):
    assert said in read_range(text).notes[0]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("KK,AAs", "AAs"),
        ("[50]AA", "[50]"),
        ("[50]AA[/60]", "[/60]"),
        ("{AA", "{"),
        ("AA:101", "AA:101"),
        ("AA:-1", "AA:-1"),
        ("AA:nan", "AA:nan"),
        ("KJs:0,5", "KJs:0,5"),
        ("A♥A♥", "A♥A♥"),
        ("AKs-QTs", "AKs-QTs"),
        ("A5s-A2o", "A5s-A2o"),
        ("120%", "120%"),
        ("AKs:66,66%", "AKs:66,66%"),
        ("22,5%", "22,5%"),
        ("QQ,AKs 50%", "AKs 50%"),
    ],
)
def test_a_refusal_quotes_the_entry_as_typed(text, fault):
    with pytest.raises(InputError) as refusal:
        read_range(text)
    assert f"“{fault}”" in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "shortest"),
    [
        ("AA,KK,QQ,AKs,AKo", "QQ+,AK"),
        ("T9s,98s,87s", "T9s-87s"),
        ("AsKs,AhKh,AdKd,AcKc", "AKs"),
        ("100%", "random"),
        ("22+,77:0.5", "22+,77:0.5"),
        ("AA,AsAh:0", "AA,AsAh:0"),
    ],
)
def test_the_shortest_text(text, shortest):
    assert read_range(text).range.text == shortest


@given(st.integers(0, 2**32), st.floats(0, 1), st.integers(0, 60))
def test_any_range_reads_back_from_its_text(seed, width, exceptions):
    chance = np.random.default_rng(seed)
    levels = [1, 1, 1, 0.5, chance.random(), 1e-7]
    weights = (chance.choice(levels, 169) * (chance.random(169) <= width))[COMBO_CLASS]
    weights[chance.integers(0, 1326, exceptions)] = chance.choice([0, *levels], exceptions)
    assert read_range(Range(weights).text).range == Range(weights)
    board = tuple(chance.permutation(52)[:5].tolist())
    left = Range(weights).without(board)
    assert read_range(left.text_on(board)).range.without(board) == left
    assert not read_range(Range(weights).text).notes


@given(
    st.lists(st.sampled_from([*"AKT92sohx+-:@%,;[]/{}. \n015", "any", "[50]", "♥"])).map("".join)
)
def test_any_text_is_read_or_refused(text):
    with suppress(InputError):
        held = read_range(text).range
        assert read_range(held.text).range == held


def test_starters_read_cleanly():
    assert all(read_range(s.text).notes == () and s.range.combos for s in STARTER_RANGES)


def test_the_ranking():
    best, *_, worst = ranked_hands()
    assert (best.hand, best.equity) == ("AA", pytest.approx(0.852037133, abs=1e-9))
    assert (worst.hand, worst.equity) == ("32o", pytest.approx(0.3230322813, abs=1e-9))
    assert worst.cumulative_share == 1


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("{100:QQ+,AKs,50:JJ,AQs}", "QQ+,AKs,JJ:0.5,AQs:0.5"),
        ("{ 100: AA, 55:77, 66, 12.5:55-44, 1:A2s }", "AA,77-66:0.55,55-44:0.125,A2s:0.01"),
        ("{50:22+}", "22+:0.5"),
        ("{75:99-77},AA", "99-77:0.75,AA"),
        ("55:77", "55:0.77"),
        ("AA\n1.0;5200.5\nA2s\n0.25;-310.75\nA2o\n0.0;-900.125\n", "AA,A2s:0.25"),
        ("\ufeffAA\r\n1;5200\r\n22\r\n0,5;-3,75\r\n33\r\n5.0E-4;NaN", "AA,22:0.5,33:0.0005"),
        ("KK\n1.0\nQQ\n0.5", "KK,QQ:0.5"),
    ],
)
def test_equilabs_and_monkers_weights(text, read):
    assert read_range(text).range == read_range(read).range
    assert read_range(text).notes == ()


@pytest.mark.parametrize("text", ["{100:AA,33,5:JJ}", "{150:AA}", "AA\n1.0;5\nKK\n", "AA\n1.5;5"])
def test_such_weights_are_never_half_read(text):
    with pytest.raises(InputError):
        read_range(text)


def test_four_loose_cards_are_told_that_this_is_hold_em():
    assert "this is hold'em" in read_range("As Ks Qh Jh").notes[0]
    assert read_range("AsKs,QhJh").notes == read_range("AsKs QhJh").notes == ()
    for text in ("AsKsQhJh", "[As Ks Qh Jh]", "As, Ks, Qh, Jh"):
        with pytest.raises(InputError, match="this is hold'em"):
            read_range(text)


def test_endless_top_shares_are_refused():
    assert read_range("AA," + "10%," * 200).range == read_range("10%").range
    with pytest.raises(InputError, match="one top share too many"):
        read_range("AA," + "10%," * 201)
