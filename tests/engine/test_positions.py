import pytest

from pokermath import Table
from pokermath.preflop.tree.lines import play_line
from pokermath.preflop.tree.rules import TREES
from pokermath.table.positions import positions, seats_called, split_positions


def called(text, seats):
    return " ".join(positions(seats)[seat] for seat in seats_called(text, positions(seats)))


@pytest.mark.parametrize(
    ("label", "spellings"),
    [
        ("BTN", ["button", "BU", "btn", "D", "Dealer", "on the button", " B T N "]),
        ("CO", ["cutoff", "Cut-off", "the cut off"]),
        ("HJ", ["hijack", "hi-jack", "MP3"]),
        ("LJ", ["lojack", "low jack", "MP2", "MP+1", "UTG+3"]),
        ("SB", ["small blind", "sb", "S.B."]),
        ("BB", ["Big Blind", "bb"]),
        ("UTG", ["under the gun", "utg", "EP1"]),
        ("UTG+1", ["UTG1", "utg + 1", "UTG 1", "under the gun +1", "EP2"]),
        ("UTG+2", ["MP1"]),
    ],
)
def test_a_position_is_read_however_it_is_spelled(label, spellings):
    assert [called(text, 9) for text in spellings] == [label] * len(spellings)


@pytest.mark.parametrize("seats", range(2, 11))
def test_every_table_has_its_own_labels_a_first_to_act_and_a_button(seats):
    assert [called(label, seats) for label in positions(seats)] == list(positions(seats))
    assert seats_called("UTG", positions(seats)) == (0,)
    assert called("button", seats) == ("SB" if seats == 2 else "BTN")


@pytest.mark.parametrize(
    ("text", "seats", "meant"),
    [
        ("EP", 6, "LJ"),
        ("MP", 6, "HJ"),
        ("UTG+1", 6, "HJ"),
        ("early", 9, "UTG UTG+1"),
        ("middle position", 9, "UTG+2 LJ HJ"),
        ("late", 9, "CO BTN"),
        ("the blinds", 9, "SB BB"),
        ("MP", 4, ""),
        ("CO", 3, ""),
        ("UTG+2", 4, ""),
        ("MP1", 6, ""),
        ("BTN2", 9, ""),
        ("2", 9, ""),
        ("Ann", 9, ""),
    ],
)
def test_a_loose_name_depends_on_the_table(text, seats, meant):
    assert called(text, seats) == meant


def test_spaces_part_a_list_without_breaking_its_names():
    items = split_positions("UTG + 1 the cut off;small blind big blind")
    assert [called(item, 9) for item in items] == ["UTG+1", "CO", "SB", "BB"]


def test_with_no_small_blind_the_button_sits_next_to_the_big_blind():
    table = Table((100,) * 5, small_blind=0)
    assert table.positions == ("LJ", "HJ", "CO", "BTN", "BB")
    called = [seats_called(name, table.positions) for name in ("button", "sb", "blinds", "LP")]
    assert called == [(3,), (3,), (4,), (2, 3)]
    assert Table((100, 100), small_blind=0).positions == ("SB", "BB")


def test_with_no_small_blind_the_button_opens_as_a_button_and_has_position():
    first_in = play_line(Table((100,) * 5, small_blind=0), ("f",) * 3)
    assert [action.amount for action in TREES["full"].actions(first_in)] == [0, 2.5, 100]
    assert play_line(first_in.table, ("f", "f", "f", "r2.5", "c")).playing_on == (4, 3)
