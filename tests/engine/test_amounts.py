from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokermath import InputError
from pokermath.amounts import amount_text, read_amount


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        *((text, 6500, "") for text in ("6500", "6,500", "6 500", "6\u202f500", "6'500", "6.5K")),
        ("\ufeff６５００ ", 6500, ""),
        ("12.125", 12.125, ""),
        ("0,125", 0.125, ""),
        (".5", 0.5, ""),
        ("1.250.000", 1_250_000, ""),
        ("12,50,000", 1_250_000, ""),
        ("1.63m", 1_630_000, ""),
        ("1e6", 1_000_000, ""),
        ("7,5 BB", 7.5, "bb"),
        ("10 big blinds", 10, "bb"),
        ("$1,250.50", 1250.5, "$"),
        ("1.250,50 €", 1250.5, "€"),
        ("50 kr", 50, "kr"),
        ("12,5%", 12.5, "%"),
    ],
)
def test_amounts_as_people_write_them(text, value, unit):
    amount = read_amount(text)
    assert (amount.value, amount.unit, amount.note) == (value, unit, "")


@pytest.mark.parametrize(("text", "value"), [("6.500", 6.5), ("6.500 €", 6500)])
def test_a_doubtful_dot_gets_a_note(text, value):
    amount = read_amount(text)
    assert amount.value == value
    assert "6500" in amount.note


@pytest.mark.parametrize(
    "text",
    ["ten", "nan", "inf", "1e999", "1e-99", "−5", "1,2,3", "10 20", "1,250k", "$5 bb", "5..5"],
)
def test_a_refusal_quotes_the_text(text):
    with pytest.raises(InputError) as refusal:
        read_amount(text)
    assert text in str(refusal.value)


@given(st.floats(1e-9, 1e15))
def test_the_text_for_a_link_reads_back(value):
    assert read_amount(amount_text(value)).value == value


@given(st.text("0123456789.,' -+ekmb$€%"))
def test_any_text_is_read_or_refused(text):
    with suppress(InputError):
        assert 0 <= read_amount(text).value <= 1e15
