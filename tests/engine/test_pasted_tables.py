"""Tables as lobbies, spreadsheets and tournament summaries lay them out."""

import csv
import re
from contextlib import suppress
from io import StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pokermath import InputError
from pokermath.amounts import read_amount, read_prizes, read_stacks, stacks_text
from pokermath.amounts.columns import ColumnError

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
    "text",
    [
        "From\tTo\tPrize\n1\t1\t$5,000\n2\t\t$3,200\n3\t5\t$900",
        "From To Prize\n1 1 5000\n2 2 3200\n3 5 900",
        "1\t1\t5000\n2\t2\t3200\n3\t5\t900",
        "1 1 $5000\n2 2 $3200\n3 5 $900",
        "Place,Prize %,Prize\n1,45.9,5000\n2,29.4,3200\n3-5,8.3,900",
        "Place\tPayout\tPayout\n1st\t45.9%\t5,000 SEK\n2nd\t29.4%\t3,200 SEK\n3rd to 5th\t8.3%\t900 SEK",
        "Place\tPlayers\tPrize\tTotal\n1\t1\t5000\t5000\n2\t1\t3200\t3200\n3–5\t3\t900\t2700",
        "1. Platz: 5.000 Euro\n2. Platz: 3.200 Euro\n3. bis 5. Platz: 900 Euro",
        "1st place 5,000 dollars\n2nd place 3,200 dollars\n3rd through 5th place 900 dollars",
        "Place 1: PLN 5000\nPlace 2: PLN 3200\nPlaces 3-5: PLN 900",
        "1er 5 000 ₽\n2e 3 200 ₽\n3e à 5e 900 ₽",
        "Tournament #12, No Limit\nBuy-In: $10/$1 USD\n56 players\nTotal Prize Pool: $10900 USD\n"
        "  1: Ann [3] (Chile), $5,000.00 (45.871%)\n  2: Bo 47 (Peru), $3,200.00 (29.357%)\n"
        "  3: Cy (Peru), $900.00 (8.256%)\n  4: Di (Peru), $900.00 (8.256%)\n"
        "  5: Ed (Peru), $900.00 (8.256%)\n  6: Flo (Peru), \n  7: Gus (Peru), \n"
        "You finished in 7th place.\nYou received a total of $10.50",
        "From,To,Prize\n1.0,1.0,5000\n2.0,2.0,3200\n3.0,5.0,900",
        "1\t5000\n2\t3200\n3..5\t900\n6\t",
    ],
)
def test_a_payout_table_is_read_to_its_last_place(text):
    assert read_prizes(text).values == (5000, 3200, 900, 900, 900)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Place\tPrize\n1\t500\n2\t300\n05-Mar\t100", "Which places does “05-Mar"),
        ("Place\tPrize\n1\t500\n2\t300\n3+\t100", "Which places does “3\\+"),
        ("1\t500\n2\t\n3\t100", "has no amount"),
        ("Tournament ID: 3096\nBuy-In: $5\nAnn finished 7/254 and won $50.80", "What is “Ann"),
        ("1st 500\n2nd 300\n3rd until 9th 100", "3rd until 9th"),
    ],
)
def test_places_that_cant_be_read_are_refused(text, said):
    with pytest.raises(InputError, match=said):
        read_prizes(text)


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


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("500 SEK", "sek"),
        ("KZT 500", "kzt"),
        ("500 Euro", "€"),
        ("₦500", "₦"),
        ("500 MXN", "mxn"),
        ("500 руб.", "руб"),
    ],
)
def test_any_currency(text, unit):
    assert (read_amount(text).value, read_amount(text).unit) == (500, unit)


def test_a_name_that_is_also_a_currency_is_a_name():
    assert (
        read_stacks("Bob 500, Ron 300").names
        == read_stacks("Bob 500\nRon 300").names
        == ("Bob", "Ron")
    )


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


def test_mil_is_pointed_out():
    assert "Where mil means a thousand" in read_stacks("2 mil; 1 mil").notes[0]


def test_a_superscript_is_no_place():
    assert read_prizes("1\t²\t500\n2\t²\t300").values == (500, 300)


@pytest.mark.parametrize("gap", [" ", "\t", ": ", " - ", ";"])
@pytest.mark.parametrize(
    "places",
    [
        ("1", "2-999", "1,000-1,249", "1,250-1,500"),
        ("1.", "2.-999.", "1.000-1.249", "1.250 - 1.500"),
        ("1", "2 - 999", "1 000 - 1 249", "1 250 - 1 500"),
        ("1st", "2nd-999th", "1,000th to 1,249th", "1,250th-1,500th"),
        ("Rank 1", "Rank 2-999", "Rank 1000-1249", "Ranks 1,250-1,500"),
        ("1 (1 player)", "2-999 (998 players)", "1,000-1,249 (250 players)", "1250-1500 (x251)"),
    ],
)
def test_a_large_field_is_paid_to_its_last_place(places, gap):
    rows = zip(places, ("$5,000", "$100", "$50", "$20"), strict=True)
    found = read_prizes("\n".join(map(gap.join, rows)))
    assert found.values == (5000, *[100] * 998, *[50] * 250, *[20] * 251)


@pytest.mark.parametrize(
    "last",
    [
        "3-5 (4 players) $100",
        "3 (3 players) $100",
        "3-5 $100x2",
        "3-5 $300 (shared)",
        "3 x $100",
        "Next 3 $100",
        "Tier 3-5 $100",
        "Third until ninth $100",
        "3rd $100 + ticket",
        "The rest $100",
    ],
)
def test_a_prize_whose_places_are_in_doubt_is_asked_about(last):
    with pytest.raises(InputError, match=re.escape(last)):
        read_prizes(f"1st $500\n2nd $300\n{last}")


@pytest.mark.parametrize(
    "text",
    [
        "Tier 1\t$500\nTier 2-4\t$100",
        "Prize\tQty\n500\t1\n300\t1\n100\t3",
        "Place\tPlayers\tPrize\n1\t1\t500\n2\t3\t100",
        "Place   Prize\n1       $500\n2-9     $300\n10-12 $100",
    ],
)
def test_a_table_is_never_read_as_one_prize_a_line_in_spite_of_its_numbers(text):
    with pytest.raises(InputError, match=r"What is|stands where|fewer cells"):
        read_prizes(text)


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
