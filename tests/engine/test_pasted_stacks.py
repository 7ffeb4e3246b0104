"""Stacks as lobbies and hand histories lay them out."""

import re

import pytest

from pokermath import InputError
from pokermath.amounts import read_stacks

NAMES, CHIPS = ("Ann Oak", "Bo 7", "Day"), (12500, 8200, 615)


@pytest.mark.parametrize(
    "text",
    [
        "Player\tChips\tTable\tSeat\nAnn Oak\t12500\t2\t5\nBo 7\t8200\t7\t1\nDay\t615\t4\t9",
        "Player Chips Table Seat\nAnn Oak 12500 2 5\nBo 7 8200 7 1\nDay 615 4 9",
        "Rank Player Chips Table\n1 Ann Oak 12,500 12\n2 Bo 7 8,200 3\n3 Day 615 104",
        "Player,Chips,Table\nAnn Oak,12500,112\nBo 7,8200,107\nDay,615,104",
        "Player, Chips, Table\nAnn Oak, 12,500, 112\nBo 7, 8,200, 107\nDay, 615, 104",
        '"Table","Name","Stack"\n"1","Ann Oak","12,500"\n"1","Bo 7","8,200"\n"2","Day","615"',
        "sep=;\nPlatz;Spieler;Chips;BB\n1.;Ann Oak;12.500;12,5\n2.;Bo 7;8.200;8,2\n3.;Day;615;0,6",
        "Stack (BB)\tChip count\tPlayer\n62\t12,500\tAnn Oak\n41\t8,200\tBo 7\n3\t615\tDay",
        "#\tPlayer\tChips\tBounty\n1\tAnn Oak\t12,500 (62 BB)\t$52.50\n2\tBo 7\t8,200 (41 BB)\t\n"
        "3\tDay\t615 (3 BB)\t$7.50\n\tTotal\t21,315\t$60",
        "Sunday Special $109\nPlayers remaining: 3\nBlinds 2,000/4,000\n\nPlayer\tChips\n"
        "Ann Oak\t12,500\nBo 7\t8,200\nTable 2\nPlayer\tChips\nDay\t615\nUpdated at 21:40",
        "| Player | Chips | Country |\n|---|---:|---|\n| Ann Oak | 12,500 | Peru |\n"
        "| Bo 7 | 8,200 | Chile |\n| Day | 615 | Spain |",
        "Rank  Player    Chips   Country\n1     Ann Oak   12 500  Peru\n2     Bo 7      8 200   Chile\n"
        "3     Day       615     Spain",
        "1\tAnn Oak\t12,500\t62 bb\n2\tBo 7\t8,200\t41 bb\n3\tDay\t615\t3 bb",
        "Final table, day 2\n1. Ann Oak 12,500\n2. Bo 7 8,200\n3. Day 615",
        "Seat 1: Ann Oak - 12,500 (62 bb)\nSeat 2: Bo 7 - 8,200 (41 bb)\nSeat 4: Day - 615 (3 bb)",
        "Ann Oak: 12500\nBo 7: 8200\nDay: 615\nTotal: 21315",
    ],
)
def test_a_lobby_is_read_by_its_columns(text):
    found = read_stacks(text)
    assert (found.names, found.values) == (NAMES, CHIPS)


def test_a_title_with_a_buy_in_isnt_a_player():
    found = read_stacks("Sunday Special $109\nAnn 6000\nBo 3500")
    assert (found.values, "Sunday Special" in found.notes[0]) == ((6000, 3500), True)


def test_with_only_big_blinds_they_are_the_stacks():
    found = read_stacks("Player\tBB\tSeat\nAnn\t12.125\t1\nBo\t8\t2")
    assert (found.values, found.unit) == ((12.125, 8), "bb")


@pytest.mark.parametrize(
    "seat",
    [
        "Seat {}: {} ({} in chips)",
        "Seat {}: {} ({:,} in chips, $0.91 bounty) is sitting out",
        "Seat {}: {} ({}, 2.20€ bounty)",
        "Seat {}: {} ( ${:,} )",
        "Seat {}: {} ( {:,} )",
        "Seat {}: {} ({}.00)",
        "Seat {} - {} ({:,} in chips)",
        '<player seat="{}" name="{}" chips="{:,}" dealer="0" win="0"/>',
    ],
)
def test_seat_lines_in_each_rooms_spelling(seat):
    names = "Tamo (12)", "88 keys 88", "Olmo folds 9"
    hand = "\n".join(seat.format(*row) for row in zip((2, 5, 103), names, CHIPS, strict=True))
    later = hand.replace("88 keys", "newcomer").replace("5", "6")
    found = read_stacks(f"Hand #1\nSeat 5 is the button\n{hand}\n</players>\nHand #2\n{later}")
    assert (found.names, found.values, found.is_hand_history) == (names, CHIPS, True)


@pytest.mark.parametrize("amount", ["1 123 698", "1.123.698 $", "1\u00a0123\u00a0698"])
def test_seat_lines_with_other_thousands(amount):
    assert read_stacks(f"Seat 1: A ( {amount} )\nSeat 2: B ( 900 )").values == (1_123_698, 900)


@pytest.mark.parametrize(
    "text",
    [
        "Seat 1: Ann (500 in chips)\nSeat 2: Bo (700 in chips)\nSeat 3: Cy (7",
        "Hand #1\nSeat 1: Ann showed [Ah Kh] and won (500)\nSeat 2: Bo collected (700)",
        "Hand #1\nAnn: posts small blind 50\nBo: posts big blind 100",
    ],
)
def test_a_hand_history_is_never_half_read(text):
    with pytest.raises(InputError, match="hand history"):
        read_stacks(text)


def test_a_name_that_is_also_a_currency_is_a_name():
    assert (
        read_stacks("Bob 500, Ron 300").names
        == read_stacks("Bob 500\nRon 300").names
        == ("Bob", "Ron")
    )


def test_mil_is_pointed_out():
    assert "Where mil means a thousand" in read_stacks("2 mil; 1 mil").notes[0]


@pytest.mark.parametrize("remark", [" (me)", " [hero]", " <- me", " (BTN)", " is sitting out"])
@pytest.mark.parametrize(("gap", "end"), [(" ", "\n"), ("\t", "\n"), (": ", "\n"), (" ", ", ")])
def test_a_remark_on_the_first_line_doesnt_make_it_a_heading(remark, gap, end):
    found = read_stacks(end.join([f"Ann{gap}6000{remark}", f"Bo{gap}3500", f"Cy{gap}2500"]))
    assert (found.names, found.values, found.notes) == (("Ann", "Bo", "Cy"), (6000, 3500, 2500), ())


@pytest.mark.parametrize(
    "first",
    [
        "Winter Open 9",
        "Sunday Million 5000",
        "Aussie Masters 2024",
        "Hot 109",
        "Mystery Madness 500",
        "Mystery Madness 5000\n",
        "Ann 6000 me",
        "Ann 6000 (2 rebuys)",
        "Ann 6000, Di 800",
        "Ann 1.2 mill",
    ],
)
def test_a_first_line_with_an_unexplained_number_is_asked_about(first):
    with pytest.raises(InputError, match=re.escape(f"“{first.strip()}”")):
        read_stacks(f"{first}\nBo 3512\nCy 2500")


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Hot: 109\nBo 3500\nCy 2500", (109, 3500, 2500)),
        ("Ann 500\nBo 3500\nCy 2500", (500, 3500, 2500)),
        ("Ann 2024\nBo 3500", (2024, 3500)),
        ("UTG 12.5\nUTG+1 8\nBB 14", (12.5, 8, 14)),
        ("Hero 6000\nPlayer 1 3500\nPlayer 2 2500", (6000, 3500, 2500)),
        ("Hot 109\n1. Bo 3500\n2. Cy 2500", (3500, 2500)),
        ("Hot 109\nPlayer Chips\nBo 3500\nCy 2500", (3500, 2500)),
        ("Bo 3500\nCy 2500\nMin cash $120\nPot 300", (3500, 2500)),
    ],
)
def test_a_line_that_its_list_explains_is_not_asked_about(text, values):
    assert read_stacks(text).values == values


def test_a_row_above_the_headings_is_not_dropped():
    with pytest.raises(InputError, match="above the headings"):
        read_stacks("Di\t900\nPlayer\tChips\nAnn\t6000\nBo\t3500")
