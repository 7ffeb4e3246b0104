import pytest

from pokermath.table.positions import positions, seats_called, split_positions


def called(text, seats):
    return " ".join(positions(seats)[seat] for seat in seats_called(text, seats))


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
    assert seats_called("UTG", seats) == (0,)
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
