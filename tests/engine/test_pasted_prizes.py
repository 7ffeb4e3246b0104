"""Prizes as lobbies and tournament summaries lay them out."""

import re

import pytest

from pokermath import InputError
from pokermath.amounts import read_amount, read_prizes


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
