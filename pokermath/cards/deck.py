"""Cards. A card is `4 * rank + suit`, from 0 (2c) to 51 (As).

A set of cards is a 64-bit mask with 16 bits a suit, the deuce in each suit's lowest bit.
"""

import re
from collections.abc import Iterable

import numpy as np

from pokermath.errors import InputError
from pokermath.kernels.arrays import frozen
from pokermath.text import TypedText, quote

RANKS = "23456789TJQKA"
SUITS = "cdhs"
ACE = 12
BOARD_SIZE = 5

Cards = tuple[int, ...]

CARD_NAMES = tuple(rank + suit for rank in RANKS for suit in SUITS)
CARD_MASKS = frozen(np.array([1 << (card % 4 * 16 + card // 4) for card in range(52)], np.int64))
DECK_MASK = int(CARD_MASKS.sum())
SUIT_MASK = 0x1FFF

# The card at each bit of a mask.
CARD_AT = np.zeros(64, np.uint8)
CARD_AT[[card % 4 * 16 + card // 4 for card in range(52)]] = range(52)
frozen(CARD_AT)

RANK_PATTERN = "(?:10|[2-9tjqka])"
CARD_PATTERN = f"{RANK_PATTERN}[cdhs]"

# Hand histories put brackets and bars between streets; spreadsheets add quotation marks.
_SEPARATORS = r"\s,;/|\[\]()\"'-"
_CARD_OR_FAULT = re.compile(rf"({RANK_PATTERN}) ?([cdhs])|[^{_SEPARATORS}]+")


def rank_from_plain(text: str) -> int:
    return RANKS.index("T" if text == "10" else text.upper())


def card_from_plain(text: str) -> int:
    return 4 * rank_from_plain(text[:-1]) + SUITS.index(text[-1])


def read_cards(text: str) -> Cards:
    """Read cards in any letter case, with suit letters or symbols and any separators.

    >>> cards_text(read_cards("j♥ 10♥, 2C"))
    'JhTh2c'
    """
    typed = TypedText(text)
    cards: list[int] = []
    for match in _CARD_OR_FAULT.finditer(typed.plain):
        if not match[1]:
            fault = typed.quote(*match.span())
            where = "" if fault == quote(text) else f" in {quote(text)}"
            raise InputError(
                f"{fault}{where} isn't a card. Write a rank and a suit (s, h, d or c), "
                "like As or Td."
            )
        card = card_from_plain(match[1] + match[2])
        if card in cards:
            raise InputError(f"{CARD_NAMES[card]} is in {quote(text)} twice.")
        cards.append(card)
    return tuple(cards)


def read_board(text: str) -> Cards:
    """Read no cards, a flop, a turn or a river."""
    board = read_cards(text)
    check_board_size(board, text)
    return board


def check_board_size(board: Cards, typed: str = "") -> None:
    if len(board) not in (0, 3, 4, 5):
        count = "1 card" if len(board) == 1 else f"{len(board)} cards"
        shown = quote(typed or cards_text(board))
        raise InputError(f"A board has 3, 4 or 5 cards, or none; {shown} is {count}.", "board")


def cards_text(cards: Iterable[int]) -> str:
    return "".join(CARD_NAMES[card] for card in cards)


def mask_of(cards: Iterable[int]) -> int:
    return sum(map(CARD_MASKS.item, set(cards)))
