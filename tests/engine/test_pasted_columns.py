"""Finding the column of amounts in a pasted table of stacks or prizes."""

import csv
from contextlib import suppress
from io import StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pokermath import InputError
from pokermath.amounts import read_prizes, read_stacks, stacks_text
from pokermath.amounts.columns import ColumnError


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("Ann\t12500\t2\t5\nBo\t8200\t7\t1", "2"),
        ("Ann,12500,112\nBo,8200,107", "2"),
        ("Ann 12500 $5\nBo 8200 $10", "2"),
        ("Player\tFirst\tLatest\nAnn\t5\t12500\nBo\t7\t8200", "latest"),
        ("Player;Chips day 1;Chips day 2\nAnn;5;12500\nBo;7;8200", "3"),
        ("Player\tCountry\tChips\tBounty\nAnn\t12500\t5\nBo\t8200\t7", "2"),  # no flags came along
    ],
)
def test_where_no_heading_decides_the_columns_are_named_and_one_can_be_chosen(text, choice):
    with pytest.raises(ColumnError, match="12500, 8200") as refusal:
        read_stacks(text)
    assert sum(column.has_amounts for column in refusal.value.columns) > 1
    assert read_stacks(text, choice).values == (12500, 8200)
    with pytest.raises(ColumnError, match="“1” isn't a column of amounts"):
        read_stacks(text, "1")


def test_a_choice_overrules_a_heading():
    assert read_stacks("Player\tChips\tBB\nAnn\t500\t5\nBo\t700\t7", "BB").values == (5, 7)


@pytest.mark.parametrize(
    "text",
    [
        "Player,Chips\nAnn,500\nBo,700\nCy,1,200",
        "Player\tChips\nAnn\t500\nBo\t\nCy\t700",
        "Player\tChips\nAnn\t500\nBo\tout\nCy\t700",
        "Ann 500 $5\nBo 700\nCy 300 $5",
    ],
)
def test_a_row_that_doesnt_fit_the_columns_is_refused(text):
    with pytest.raises(InputError):
        read_stacks(text, "2")


WORDS = st.sampled_from(
    ["Day", "Total", "Seat 1:", "1.", "44", "Chips", "Zoë", '"', ",", ";", "|", "(5)"]
)
PLAYERS = st.lists(
    st.tuples(st.lists(WORDS, max_size=3).map(" ".join), st.integers(1, 10**7)), min_size=2
)


@given(PLAYERS)
def test_whatever_is_typed_into_a_row_is_that_player(players):
    names, chips = zip(*players, strict=True)
    found = read_stacks(stacks_text(chips, names))
    assert (found.names, found.values) == (names, chips)


@settings(max_examples=200)
@given(
    PLAYERS,
    st.permutations(["Rank", "Player", "Chips", "BB", "Table", "Bounty"]),
    st.sampled_from("\t;,"),
    st.sampled_from([",", ".", " ", ""]),
)
def test_any_order_of_columns_in_any_dialect(players, headings, delimiter, thousands):
    text = StringIO()
    table = csv.DictWriter(text, headings, delimiter=delimiter)
    table.writeheader()
    for rank, (name, chips) in enumerate(players, 1):
        typed = f"{chips * 100:,}".replace(",", thousands)
        row = {
            "Rank": rank,
            "Player": f"x{name}",
            "Chips": typed,
            "BB": chips,
            "Table": 7,
            "Bounty": "$5",
        }
        table.writerow(row)
    assert read_stacks(text.getvalue()).values == tuple(chips * 100 for _, chips in players)


@settings(max_examples=600)
@given(
    st.lists(
        st.sampled_from(
            [*'12 \t\n\n,;|:-"($%', "500", "Player", "Chips", "From", "To", "Seat 1: ", "Total"]
        )
    ).map("".join),
    st.sampled_from(["", "1", "2", "chips"]),
)
def test_any_table_is_read_or_refused(text, column):
    for read in (read_stacks, read_prizes):
        with suppress(InputError):
            found = read(text, column)
            assert len(found.names) == len(found.values) > 0


ALIGNED = """\
Seat  Player   Country  Chip Count  Big Blinds
1     Al Berg  USA      12,500,000  62
2     Bo Chen            8,000,000  40
3     Cy Diaz  Spain     4,000,000
"""
THREE = "Ann: 5,000\nBo: 3,000\nCy: 2,000"


@pytest.mark.parametrize(
    ("read", "text", "values"),
    [
        (read_stacks, "Player\tStack\tM\nAl\t20 BB\t8.1\nBo\t10 BB\t4.4", (20, 10)),
        (read_stacks, "Player\tChips (BB)\nAl\t120,000 (60)\nBo\t800 (0.4)", (120_000, 800)),
        (read_stacks, "Player\tChips (BB)\nAl\t60\nBo\t4", (60, 4)),
        (read_prizes, "Place;% (Prize)\n1;60 (600)\n2;40 (400)", (600, 400)),
        (read_stacks, ALIGNED, (12_500_000, 8_000_000, 4_000_000)),
        (read_stacks, "12500 (62bb), 8k (40 BB)", (12500, 8000)),
        (read_stacks, '"Al": 12,500 (62 BB)\n"": 800', (12500, 800)),
        (read_stacks, f"Chip counts after Day 2\n{THREE}\nPage 1 of 3", (5000, 3000, 2000)),
        (read_stacks, f"Main Event 2024\n{THREE}", (5000, 3000, 2000)),
        (read_stacks, f"{THREE}\nNext payout: $120", (5000, 3000, 2000)),
        (read_stacks, "Player Chips\nAl 50\nBo 30\nPlayers remaining 2 of 180", (50, 30)),
        (read_stacks, "Player\tChips\nTotal90\t50\nSum41\t30\nCy\t1", (50, 30, 1)),
        (read_stacks, "Day2Dreamer 50\nLevel7 30\nJimmy Page 10", (50, 30, 10)),
        (read_prizes, "Place\tPrize\tPoints\n1\t60%\t100\n2\t40%\t80", (60, 40)),
        (read_prizes, "Place\t%\tAuszahlung\n1\t60\t6 €\n2\t40\t4 €", (6, 4)),
        (read_prizes, "Prize\tPositions\n500\t1\n100\t2-4", (500, 100, 100, 100)),
        (read_prizes, "Prize\tPaid\n500\t1\n100\t2-4", (500, 100, 100, 100)),
        (read_stacks, "Seat 1 - 74 100\nSeat 2 - 41,700", (74_100, 41_700)),
        (read_stacks, "200 USD\n400 USD", (200, 400)),
        (read_prizes, "1 - 63 200 €\n2 - 9 100 €\n3 - 400 €", (63_200, 9100, 400)),
        (read_prizes, "1st - 5,500\n2nd-3rd 1,200", (5500, 1200, 1200)),
        (read_prizes, "First $500\nSecond-Fourth $100", (500, 100, 100, 100)),
        (read_prizes, "$450 (60%), $300 (40%)", (450, 300)),
        (read_prizes, "$109 Sunday Special\n1st $500\n2nd $300", (500, 300)),
    ],
)
def test_what_stands_beside_the_amounts_is_not_read_as_them(read, text, values):
    assert read(text).values == values


@pytest.mark.parametrize(
    ("read", "text", "said"),
    [
        (read_stacks, "Player\tBB\tVPIP\nAl\t20\t31\nBo\t10\t24", "Choose from"),
        (
            read_stacks,
            "Player  Land  Chips  BB\nAl  US  1200  6\nBo Chen  800  4\nC  D  2  1",
            "fewer",
        ),
        (read_stacks, "Player Chips BB\nAl 12 500 125\nBo 8 000 80", "no gap in thousands"),
        (read_stacks, "Seat #1 is the button\nSeat 1: Al - 50\nSeat 2: Bo - 30", "hand history"),
        (read_prizes, "Place\tPer player\tTotal payout\n1\t9\t9\n2-3\t4\t8", "Choose from"),
        (read_prizes, "Place\tTotal payout\n1\t9\n2-3\t8", "or their sum"),
        (read_prizes, "$1,000 + trophy\n$600\n$300", "What is .*trophy"),
    ],
)
def test_a_table_with_two_readings_is_refused(read, text, said):
    with pytest.raises(InputError, match=said):
        read(text)
