from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pokermath import InputError
from pokermath.amounts import amounts_text, read_prizes, read_stacks


@pytest.mark.parametrize(
    "text",
    [
        "6000,3500,2500,800",
        "6000, 3500,2500, 800,",
        "[6000, 3500, 2500, 800]",
        "6,000 3,500 2,500 800",
        "6,000, 3,500, 2,500, 800",
        '"6,000","3,500","2,500","800"',
        "6.000;3.500;2.500;800",
        "6 000; 3 500; 2 500; 800",
        "6 000 € 3 500 € 2 500 € 800 €",
        "$6,000,$3,500,$2,500,$800",
        "6k,3.5k,2500,800",
        "6 k  3,5k\u00a02.5K 800",
        "6000\t3500\t2500\t800\r\n",
        "6000 / 3500 / 2500 / 800",
        "Ann 6000, Bo 3,500, Cy: 2500, Di=800",
        "\ufeff6 000\r\n3\u202f500\r\n\r\n2 500\r\n800\r\n",
        "Seat 1: 6,000\nPlayer2 3,500\nZoë 2500\nbig stack 99: 800",
        "Seat 1 6000\nSeat 2 3500\nSeat 3 2500\nSeat 4 800",
        "1 6 000\n2 3 500\n3 2 500\n4 800",
        "Name,Chips\nAnn,6000\nBo,3500\nCy,2500\nDi,800\n,\n",
        '"Ann","6,000"\n"Bo","3,500"\n"Cy","2,500"\n"Di","800"',
        "1\tAnn\t6.000\n2\tBo\t3.500\n3\tCy 7\t2.500\n4\t44\t800\nTotal\t12.800",
        "1,6000\n2,3500\n3,2500\n4,800",
        "Ann - 6000\nBo – 3500\nCy-2500\nSeat 4: Di (800 in chips)",
        "Level 12\nTable 1\nAverage Joe 6000\nBo 3500\nTable 2\nCy 2500\nDi 800\nPlayers: 4",
        "Seat 1: A (6,000 in chips) is sitting out\nSeat 3: B (3500 in chips, $5 bounty)\n"
        "Seat 4: C (2500, 2.25€ bounty)\nSeat 7: D (800)\nA: posts small blind 50\nSeat 3: B won (200)",
        "Max 6000\nRex 3500\nAlex 2500\nFox 800",
    ],
)
def test_stacks_as_people_bring_them(text):
    assert read_stacks(text).values == (6000, 3500, 2500, 800)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("12.125,8.375", (12.125, 8.375)),
        ("12.125 7.5", (12.125, 7.5)),
        ("7,5 bb 12,25 bb", (7.5, 12.25)),
        ("100 200", (100, 200)),
        ("50,25x2", (50, 25, 25)),
        ("30,000x2", (30_000, 30_000)),
        ("100x2,500x1", (100, 100, 500)),
        ("1.63m; 900 x 2", (1_630_000, 900, 900)),
        ("Ann 5000\nOthers 300x2", (5000, 300, 300)),
        ("Bo 97 100,589\nCy 5\nDi 6", (100_589, 5, 6)),
        ("Seat 1 500\nSeat 3 300", (500, 300)),
        ("Ann 1 500\nBo 7 000", (1500, 7000)),
    ],
)
def test_other_stacks(text, values):
    found = read_stacks(text)
    assert (found.values, found.notes) == (values, ())


@pytest.mark.parametrize(
    "text",
    [
        "500/300/100/100",
        "500-300-100-100",
        "1st $500 2nd $300 3rd-4th $100",
        "$500; $300; 2x$100",
        "1. Platz 500,- €\n2. Platz 300 €\n3.-4. Platz 100 €",
        "#1 Bob99 500 Kč\n#2 300 Kč\n3rd & 4th 100 Kč each",
        "1\t50%\t$500\n2\t30%\t$300\n3-4\t10%\t$100",
        "$500, $300, $100x2",
        "500,00 €; 300,00 €; 100,00 €; 100,00 €",
        "500%,300%,100%,100%",
        "1st $500\n2nd $300\n3rd–4th $100",
        "1st: 500, 2nd: 300, 3rd-4th: 100",
        "1 500\n2 300\n3-4 100",
        "1. 500\n2. 300\n3 - 4 100",
        "Place;Prize\n3 to 4;100\n2;300\n1;500",
        "1,500\n2,300\n3,100\n4,100",
    ],
)
def test_prizes_as_people_bring_them(text):
    assert read_prizes(text).values == (500, 300, 100, 100)


def test_names_are_kept_as_typed():
    assert read_stacks("Zoë B.: 5\nbig stack 99 1500\n7").names == ("Zoë B.", "big stack 99", "")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1,500,2,500", "1500"),
        ("1 500 2 500", "1500"),
        ("Chips\n5\n6", "heading"),
        ("6.000;800", "thousands"),
        ("Ann 500 112\nBo 820 107", "read as one amount"),
        ("3x500", "500 stacks of 3"),
    ],
)
def test_a_doubtful_list_gets_a_note(text, said):
    assert said in read_stacks(text).notes[0]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("6,000,3,500", "thousands"),
        ("6 000 3 500", "thousands"),
        ("5,-2,3", "“-2” is negative"),
        ("Ann -200\nBo 300", "negative"),
        ("Ann 5\nBo 1987 6\nCy 7", "What is “1987”"),
        ("1234,567;5", "“1234,567” isn't one amount"),
        ("1. Ann 6000 2. Bo 3500", "What is “6000”"),
        ("5,nan,3", "“nan”"),
        ("5000 abc 3000", "“abc”"),
        ("50,30, 20", "50.3 as one amount, or 50 and 30"),
        ("6k,500,250", "500 and 250"),
        ("12.125 950", "12.125 or 12125"),
        ("1 500\n2 300", "could be one amount"),
        ("6000 3500\n2500 1500", "Choose from"),
        ("6000,3500\n2500,1500", "Choose from"),
        ("Ann 5\nBo\nCy 6", "“Bo”"),
        ("$5 6bb", "different units"),
        ("100x1000000", "20,000"),
        ("Ann: ?\nBo: 5", "Ann"),
        ("A\tB\tC\n6000\t3500\t2500", "Choose from"),
        (";", "no amounts"),
        ("(\n[", "no amounts"),
    ],
)
def test_refused_stacks(text, said):
    with pytest.raises(InputError, match=said):
        read_stacks(text)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("20,30", "place 2 pays 30"),
        ("1st 50\n3rd 20", "place 2"),
        ("1 5\n2-999999 1", "100,000"),
        ("65,35%", "65 and 35"),
    ],
)
def test_refused_prizes(text, said):
    with pytest.raises(InputError, match=said):
        read_prizes(text)


@given(
    st.lists(
        st.tuples(st.sampled_from([0, 12.125, 1, 500]) | st.floats(1e-6, 1e12), st.integers(1, 6)),
        min_size=1,
    )
)
def test_a_links_list_reads_back(runs):
    values = tuple(value for value, count in runs for _ in range(count))
    assert read_stacks(amounts_text(values)).values == values


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*'015.,; \t\n-x$%k:/"', "000", "500", "st", "Bo"])).map("".join))
def test_any_text_is_read_or_refused(text):
    for read in (read_stacks, read_prizes):
        with suppress(InputError):
            found = read(text)
            assert len(found.names) == len(found.values) > 0
            assert min(found.values) >= 0


def test_one_line_of_places():
    assert read_prizes("1-4 $109").values == read_prizes("1st-4th: $109").values == (109,) * 4
    assert read_prizes("Place 1: 100,50").values == (100.5,)
