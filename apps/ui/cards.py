"""Cards as pages show them."""

from collections.abc import Iterable

from pokermath.cards.deck import RANKS, SUITS

_SUITS = (("♣", "clubs"), ("♦", "diamonds"), ("♥", "hearts"), ("♠", "spades"))
# Spades first and aces first, as the pickers lay them out.
DECK_ROWS = [[4 * rank + suit for rank in range(12, -1, -1)] for suit in range(3, -1, -1)]


def suit(card: int) -> str:
    return SUITS[card % 4]


def card_label(card: int) -> str:
    rank = RANKS[card // 4]
    name = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}.get(rank, rank)
    return f"{name} of {_SUITS[card % 4][1]}"


def face(card: int) -> str:
    # The selector keeps phones from drawing the suit as an emoji.
    return f"{RANKS[card // 4]}{_SUITS[card % 4][0]}\ufe0e"


def faces(cards: Iterable[int]) -> str:
    return "".join(map(face, cards))
