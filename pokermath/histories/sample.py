"""A made-up tournament, printed as PokerStars would, for a newcomer to try."""

import random
from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache

import numpy as np

from pokermath.cards.combos import class_of_cards
from pokermath.cards.deck import ACE, cards_text, mask_of
from pokermath.cards.evaluator import category_of, rank_hands
from pokermath.histories.hand import Event
from pokermath.histories.made_up import Deed, MadeUpHand, play
from pokermath.ranges import ranked_hands

HERO = "Hero"
EVENT = Event("pokerstars", "2", "Sample 6-max")  # as it is read
_NAMES = ["Player 1", "Player 2", HERO, "Player 4", "Player 5", "Player 6"]
_BIG_BLINDS, _HANDS_A_LEVEL = (60, 80, 100, 150, 200, 300, 400), 7
_SEED = 19
_POSTS = {"ante": "the ante", "small": "small blind", "big": "big blind"}


@cache
def sample_text(seed: int = _SEED) -> str:
    chance, stacks, names = random.Random(seed), dict.fromkeys(_NAMES, 3000), list(_NAMES)
    texts: list[str] = []
    while HERO in names and len(names) > 1 and len(texts) < _HANDS_A_LEVEL * len(_BIG_BLINDS):
        big = _BIG_BLINDS[len(texts) // _HANDS_A_LEVEL]
        hand = MadeUpHand(names, [stacks[name] for name in names], big, big // 10)
        play(hand, by_feel, chance)
        stacks |= {name: hand.behind(seat) + int(hand.won[seat]) for seat, name in enumerate(names)}
        numbers = [_NAMES.index(name) + 1 for name in names]
        texts.append("\n".join(pokerstars_lines(hand, len(texts) + 1, numbers, HERO)))
        names = [name for name in names[1:] + names[:1] if stacks[name]]
    return "\n\n\n".join(texts) + "\n"


def by_feel(hand: MadeUpHand, seat: int, bet: int, level: int) -> int:
    """A cautious player who goes by a ranking of hands, and so makes real mistakes."""
    big, everything = hand.big_blind, bet + hand.behind(seat)
    if hand.board:
        return _after_the_flop(hand, seat, level)
    index = class_of_cards(hand.cards[seat])
    top = next(each.cumulative_share for each in ranked_hands() if each.index == index)
    if level > big:
        shoves = max(0.07, 1.5 * big / min(level, everything) * (level > 3 * big))
        calls = 0.5 if seat == len(hand.names) - 1 else 0.14
        return everything if top < shoves else level if top < calls and level < 3 * big else 0
    if top > max(0.5 / max(len(hand.names) - 1 - seat, 1) ** 0.7, 1.5 * big / everything):
        return 0
    return everything if everything < 10 * big else 2 * big


def _after_the_flop(hand: MadeUpHand, seat: int, level: int) -> int:
    """Bet a pair, raise with more, and call with any pair or a flush draw. An ace bets the flop too."""
    cards, half_pot = [*hand.cards[seat], *hand.board], sum(hand.put_in) // 2
    masks = np.array([mask_of(cards), mask_of(hand.board)], np.int64)
    own, on_the_board = map(category_of, rank_hands(masks).tolist())
    is_drawing = len(hand.board) < 5 and max(Counter(card % 4 for card in cards).values()) == 4
    has_an_ace = len(hand.board) == 3 and max(hand.cards[seat]) // 4 == ACE
    if level:
        return 3 * level if own > on_the_board + 1 else level * (own > on_the_board or is_drawing)
    is_last = seat == max(hand.live, key=lambda each: (each + 2) % len(hand.names))
    is_strong = own > on_the_board + 1 or (own > on_the_board and (is_last or len(hand.board) > 3))
    return half_pot * (is_strong or (is_last and (is_drawing or has_an_ace)))


def pokerstars_lines(hand: MadeUpHand, number: int, seats: list[int], hero: str) -> Iterator[str]:
    """`seats` has each player's number at the table."""
    names, big = hand.names, hand.big_blind
    time = datetime(2026, 1, 1, 20) + timedelta(minutes=number)
    yield (
        f"PokerStars Hand #{number}: Tournament #2, Sample Hold'em No Limit - "
        f"Level I ({big // 2}/{big}) - {time:%Y/%m/%d %H:%M:%S} ET"
    )
    yield f"Table '2 1' {max(6, *seats)}-max Seat #{seats[max(len(seats) - 3, 0)]} is the button"
    for at, name, stack in sorted(zip(seats, names, hand.stacks, strict=True)):
        yield f"Seat {at}: {name} ({stack} in chips)"
    board = [cards_text([card]) for card in hand.board]
    headings = [
        [],
        ["*** HOLE CARDS ***", f"Dealt to {hero} [{' '.join(hand.cards_text(names.index(hero)))}]"],
        [f"*** FLOP *** [{' '.join(board[:3])}]"],
        [f"*** TURN *** [{' '.join(board[:3])}] [{''.join(board[3:4])}]"],
        [f"*** RIVER *** [{' '.join(board[:4])}] [{''.join(board[4:])}]"],
    ]
    for heading, deeds in zip(headings, hand.streets, strict=False):
        yield from heading
        yield from (f"{names[deed.seat]}: {_said(deed)}" for deed in deeds)
    owner, unmatched = hand.unmatched
    if unmatched:
        yield f"Uncalled bet ({unmatched}) returned to {names[owner]}"
    for seat in hand.live if hand.live[1:] else ():
        yield f"{names[seat]}: shows [{' '.join(hand.cards_text(seat))}]"
    for seat, won in enumerate(hand.won):
        if chips := round(won - unmatched * (seat == owner), 2):
            yield f"{names[seat]} collected {chips:.10g} from pot"
    yield "*** SUMMARY ***"


def _said(deed: Deed) -> str:
    if deed.word in _POSTS:
        said = f"posts {_POSTS[deed.word]} {deed.added}"
    elif deed.word == "raise":
        said = f"raises {deed.by} to {deed.total}"
    else:
        said = f"{deed.word}s {deed.added or ''}".strip()
    return said + " and is all-in" * deed.is_all_in
