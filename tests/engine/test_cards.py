from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokermath import InputError
from pokermath.cards.deck import cards_text, read_board, read_cards


@pytest.mark.parametrize(
    "text",
    [
        "AhTd2c",
        "ah td 2c",
        "AH,10D,2C",
        "A♥ 10♦ 2♣",
        "\ufeffA♥\ufe0f\u00a0T♢\u200b2♧\n",
        "[Ah Td] [2c]",
    ],
)
def test_cards_as_people_write_them(text):
    assert cards_text(read_cards(text)) == "AhTd2c"


@pytest.mark.parametrize(
    ("text", "said"),
    [("AhTd1c", "“1c”"), ("AhAh2c", "Ah is in"), ("AhTd", "2 cards"), ("AhTd2c3c4c5c", "6 cards")],
)
def test_a_refusal_names_the_fault(text, said):
    with pytest.raises(InputError, match=said):
        read_board(text)


@given(st.text("AKT102shdcx♥ ,[]\n") | st.text())
def test_any_text_is_read_or_refused(text):
    with suppress(InputError):
        cards = read_cards(text)
        assert read_cards(cards_text(cards)) == cards
