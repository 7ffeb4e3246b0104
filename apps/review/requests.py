"""What a review is asked, and what a player says about a tournament."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from statistics import mode

import numpy as np

from apps.pushfold.real_hands import NO_AMOUNTS, USUAL_PROGRESSIVE, Conditions, are_bounties_in
from pokermath.amounts import Amount, AmountList
from pokermath.histories.hand import Hand, Skipped
from pokermath.preflop.game import PreflopGame
from pokermath.table.table import MOST_PLAYERS, MOST_SEATS

_ROUND_STACK = 500
_NEAR_THE_START = 0.1  # of the starting stack
_FAR_FROM_THE_TABLE = 20  # times its mean stack, either way


@dataclass(frozen=True)
class Setup:
    """What the histories leave out. It is stored, so a new field needs a default."""

    prizes: tuple[float, ...] = ()
    currency: str = ""
    are_typical: bool = False  # made from the entrants and the buy-in
    buy_in: float = 0.0  # that they were made from, if it was given
    entrants: int = 0
    has_several_tables: bool = False  # even if nothing else here shows it
    left: tuple[tuple[str, int], ...] = ()  # players, at the hands with these numbers
    starting_stack: float = 0.0
    starting_bounty: float = 0.0
    bounty: float = 0.0  # on every head, where the room prints none
    progressive: float | None = None
    bounties_are: str = "whole"
    source: str = ""  # where it came from, if not from the player

    @property
    def is_one_table(self) -> bool:
        fits = self.entrants <= MOST_SEATS and len(self.prizes) < MOST_SEATS
        return fits and not (self.left or self.has_several_tables)

    @property
    def is_in_money(self) -> bool:
        return bool(self.prizes and (self.left or self.is_one_table))

    @property
    def are_percentages(self) -> bool:
        adds_up = not (self.currency or self.are_typical) and round(sum(self.prizes), 6) == 100
        return adds_up or self.currency == "%"

    def paying(self, prizes: tuple[float, ...], currency: str) -> "Setup":
        """With real prizes, in place of any typical ones."""
        return replace(self, prizes=prizes, currency=currency, are_typical=False, buy_in=0.0)

    def starting_at(self, first: Hand) -> "Setup":
        """With the start filled in, if the hero's first hand here looks like it."""
        assert first.hero is not None
        hero = first.players[first.hero]
        if self.starting_stack or hero.stack % _ROUND_STACK:
            return self
        is_least = hero.bounty == min(player.bounty or 0 for player in first.players)
        bounty = self.starting_bounty or (hero.bounty or 0.0) * is_least
        return replace(self, starting_stack=hero.stack, starting_bounty=bounty)

    def players_left(self, numbers: Sequence[str], hand_of: Callable[[str], Hand]) -> list[int]:
        """At each hand. Between two that are known, the same share goes out in every hand."""
        places = {number: at for at, number in enumerate(numbers)}
        known = {places[number]: left for number, left in self.left if number in places}
        if not known:
            return [0] * len(numbers)
        if earliest := min(known):
            first, later = hand_of(numbers[0]), hand_of(numbers[earliest])
            known[0] = self._left_at_first(first, later, known[earliest])
        at, left = zip(*sorted(known.items()), strict=True)
        return [round(each) for each in np.exp(np.interp(range(len(numbers)), at, np.log(left)))]

    def _left_at_first(self, first: Hand, later: Hand, left_later: int) -> int:
        """The entrants, if it is the start. Otherwise the same chips were in more, smaller stacks."""
        if self.entrants and self._looks_like_the_start(first):
            return self.entrants
        left = round(left_later * _mean_stack(later) / _mean_stack(first))
        return min(max(left, left_later), self.entrants or MOST_PLAYERS)

    def _looks_like_the_start(self, hand: Hand) -> bool:
        stacks = [player.stack for player in hand.players]
        usual = mode(stacks)
        is_near = abs(usual - self.starting_stack) <= _NEAR_THE_START * self.starting_stack
        return 2 * stacks.count(usual) > len(stacks) and (is_near or not self.starting_stack)

    def bounties_at(self, hand: Hand) -> str:
        """They count as `prizes` or `chips`, or are `foreign`, or `not` priced. Empty with none."""
        if not (self.bounty or any(player.bounty for player in hand.players)):
            return ""
        if self.is_in_money:
            return "prizes" if self.bounty or are_bounties_in(self.currency, hand) else "foreign"
        has_start = self.starting_bounty or self.bounty
        return "chips" if has_start and self._is_near(hand, self.starting_stack) else "not"

    def conditions_at(self, hand: Hand, left: int) -> Conditions:
        has_bounties = any(player.bounty for player in hand.players)
        share = USUAL_PROGRESSIVE * has_bounties if self.progressive is None else self.progressive
        read: dict[str, object] = {"prizes": NO_AMOUNTS, "bounties_are": self.bounties_are}
        read["progressive"] = Amount(share)
        if self.bounty:
            read["bounties"] = AmountList((self.bounty,), ("",), self.currency or "$")
        if self.is_in_money:
            read["prizes"] = AmountList(self.prizes, (), self.currency)
            if self.bounty:
                read["bounties"] = AmountList((self.bounty,), ("",), self.currency)
            if left > len(hand.players):
                read |= {"left": left, "average": Amount(self._average(hand, left))}
        elif self.bounties_at(hand) == "chips":
            read["starting_stack"] = Amount(self.starting_stack)
            read["starting_bounty"] = Amount(self.starting_bounty or self.bounty)
        return Conditions(read)

    def _average(self, hand: Hand, left: int) -> float:
        """From all the chips in play. If they aren't known, or can't be right, it is the table's."""
        chips, seats = sum(player.stack for player in hand.players), len(hand.players)
        average = round(self.entrants * self.starting_stack / left)
        is_sensible = self._is_near(hand, average) and average * left - chips > hand.big_blind * (
            left - seats
        )
        return average if is_sensible else round(chips / seats, 2)

    @staticmethod
    def _is_near(hand: Hand, stack: float) -> bool:
        mean = _mean_stack(hand)
        return mean / _FAR_FROM_THE_TABLE < stack < mean * _FAR_FROM_THE_TABLE


def _mean_stack(hand: Hand) -> float:
    return sum(player.stack for player in hand.players) / len(hand.players)


@dataclass(frozen=True)
class HistoriesRequest:
    hands: tuple[Hand, ...]
    skipped: tuple[Skipped, ...]


@dataclass(frozen=True)
class Question:
    """One decision for the API to grade. Without a game, it has a reason."""

    number: str
    depth: float
    reason: str = ""
    game: PreflopGame | None = None
    line: tuple[str, ...] = ()
    cards: str = ""
    link: str = ""


@dataclass(frozen=True)
class ReviewRequest:
    questions: tuple[Question, ...]
