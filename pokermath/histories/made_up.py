"""Dealing and playing hands of our own, for the sample tournament and for tests."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from pokermath.cards.deck import cards_text, mask_of
from pokermath.cards.evaluator import rank_hands
from pokermath.table.actions import FOLD
from pokermath.table.betting import Betting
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
    for seat in range(count if hand.ante else 0):
        _put(hand, seat, "ante", hand.ante)
    most_in, blinds = tuple(map(hand.behind, range(count))), [0] * count
    blinds[-2] = _put(hand, count - 2, "small", hand.big_blind // 2)
    blinds[-1] = _put(hand, count - 1, "big", hand.big_blind)
    betting = Betting.after_posts(most_in, tuple(blinds), hand.big_blind, max(count - 2, 1))
    betting = _bet_round(hand, betting, strategy)
    for dealt in (3, 4, 5):
        if len(hand.live) > 1:
            hand.board = tuple(deck[:dealt])
            betting = _bet_round(hand, betting.next_street(), strategy)
    masks = np.array([mask_of([*hand.cards[seat], *deck[:5]]) for seat in hand.live], np.int64)
    ranks = dict(zip(hand.live, rank_hands(masks).tolist(), strict=True))
    hand.won = [
        round(chips, 2) for chips in settle(Stakes((0,) * count, tuple(hand.put_in)), ranks).stacks
    ]
    return hand


def _put(hand: MadeUpHand, seat: int, word: Word, total: int, bet: int = 0, by: int = 0) -> int:
    """Bring a seat from `bet` up to `total`, as far as its chips go. Return the chips added."""
    added = min(total - bet, hand.behind(seat))
    hand.put_in[seat] += added
    if added:
        hand.streets[-1].append(Deed(seat, word, added, bet + added, by, not hand.behind(seat)))
    return added


def _bet_round(hand: MadeUpHand, betting: Betting, strategy: Strategy) -> Betting:
    hand.streets.append([])
    while (seat := betting.actor) is not None:
        bet, faced = int(betting.put_in[seat] - betting.floor), int(betting.bet_faced)
        wanted, action = strategy(hand, seat, bet, faced), betting.call
        if wanted > faced and (all_in := betting.all_in):
            action = betting.action_to(min(max(wanted, betting.least_raise), all_in.amount))
            total = int(action.amount)
            _put(hand, seat, "raise" if faced else "bet", total, bet, total - faced)
        elif bet == faced:
            hand.streets[-1].append(Deed(seat, "check", total=faced))
        elif wanted >= faced:
            _put(hand, seat, "call", faced, bet)
        else:
            action = FOLD
            hand.streets[-1].append(Deed(seat, "fold"))
            hand.live.remove(seat)
        betting = betting.after(action)
    return betting
