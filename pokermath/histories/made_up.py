"""Dealing and playing hands of our own, for the sample tournament and for tests."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from pokermath.cards.deck import cards_text, mask_of
from pokermath.cards.evaluator import rank_hands
from pokermath.table.pots import Stakes, settle

Word = Literal["ante", "small", "big", "fold", "check", "call", "bet", "raise"]


@dataclass(frozen=True)
class Deed:
    seat: int
    word: Word
    added: int = 0
    total: int = 0  # on the street
    by: int = 0  # for a raise
    is_all_in: bool = False


@dataclass
class MadeUpHand:
    """Lists are by seat, in order of action, the blinds last."""

    names: list[str]
    stacks: list[int]
    big_blind: int
    ante: int
    cards: list[tuple[int, ...]] = field(default_factory=list)
    board: tuple[int, ...] = ()  # as far as it was dealt
    streets: list[list[Deed]] = field(default_factory=list)  # the posts, and then each round
    put_in: list[int] = field(default_factory=list)
    live: list[int] = field(default_factory=list)
    won: list[float] = field(default_factory=list)  # with any chips that nobody matched

    def behind(self, seat: int) -> int:
        return self.stacks[seat] - self.put_in[seat]

    def cards_text(self, seat: int) -> list[str]:
        return [cards_text([card]) for card in self.cards[seat]]

    @property
    def unmatched(self) -> tuple[int, int]:
        """Whose, and how many."""
        second, most = sorted(self.put_in)[-2:]
        return self.put_in.index(most), most - second


# From the hand, the seat, its bet and the bet to match: the total that it wants in. Less is a fold.
Strategy = Callable[[MadeUpHand, int, int, int], int]


def play(hand: MadeUpHand, strategy: Strategy, chance: random.Random) -> MadeUpHand:
    count = len(hand.names)
    deck = chance.sample(range(52), 2 * count + 5)
    hand.cards = [tuple(deck[5 + 2 * seat :][:2]) for seat in range(count)]
    hand.put_in, hand.live, hand.streets = [0] * count, list(range(count)), [[]]
    bets = [0] * count
    for seat in range(count if hand.ante else 0):
        _put(hand, [0] * count, seat, "ante", hand.ante)
    _put(hand, bets, count - 2, "small", hand.big_blind // 2)
    _put(hand, bets, count - 1, "big", hand.big_blind)
    _bet_round(hand, bets, 0, hand.big_blind, strategy)
    for dealt in (3, 4, 5):
        if len(hand.live) > 1:
            hand.board = tuple(deck[:dealt])
            _bet_round(hand, [0] * count, max(count - 2, 1), 0, strategy)
    masks = np.array([mask_of([*hand.cards[seat], *deck[:5]]) for seat in hand.live], np.int64)
    ranks = dict(zip(hand.live, rank_hands(masks).tolist(), strict=True))
    hand.won = [
        round(chips, 2) for chips in settle(Stakes((0,) * count, tuple(hand.put_in)), ranks).stacks
    ]
    return hand


def _put(hand: MadeUpHand, bets: list[int], seat: int, word: Word, total: int, by: int = 0) -> None:
    added = min(total - bets[seat], hand.behind(seat))
    hand.put_in[seat] += added
    bets[seat] += added
    if added:
        hand.streets[-1].append(Deed(seat, word, added, bets[seat], by, not hand.behind(seat)))


def _bet_round(
    hand: MadeUpHand, bets: list[int], first: int, level: int, strategy: Strategy
) -> None:
    def with_chips(start: int) -> list[int]:
        seats = (seat for seat in hand.live if hand.behind(seat))
        return sorted(seats, key=lambda seat: (seat - start) % len(bets))

    hand.streets.append([])
    waiting, least = with_chips(first), hand.big_blind
    while waiting and len(hand.live) > 1:
        seat, is_alone = waiting.pop(0), len(with_chips(0)) == 1
        owed = max(bets) if is_alone else level
        if is_alone and bets[seat] >= owed:
            return
        wanted, most = strategy(hand, seat, bets[seat], owed), bets[seat] + hand.behind(seat)
        if min(wanted, most) > level and not is_alone:
            total = min(max(wanted, level + least), most)
            _put(hand, bets, seat, "raise" if level else "bet", total, total - level)
            level, least = total, max(least, total - level)
            waiting = [other for other in with_chips(seat) if other != seat]
        elif bets[seat] == owed:
            hand.streets[-1].append(Deed(seat, "check", total=owed))
        elif wanted >= owed:
            _put(hand, bets, seat, "call", owed)
        else:
            hand.streets[-1].append(Deed(seat, "fold"))
            hand.live.remove(seat)
