"""How many players were left at each hand of a tournament."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import mode
from typing import NamedTuple

import numpy as np

from pokermath.histories.estimates import prize_money
from pokermath.histories.facts import Fact, Facts, Source
from pokermath.histories.hand import Hand
from pokermath.table.table import MOST_SEATS

_NEAR_THE_START = 0.1  # of the starting stack
_FEW_REBUYS = 0.1  # for each entrant
_ODD_CHIPS = 0.002  # of a table's chips, which rounding may add or lose


class Milestone(NamedTuple):
    """The little that is needed of every hand. Only a few hands are read in full."""

    number: str
    left: int  # the players left as it began, if the room printed a place in it
    is_bust: bool  # the hero lost every chip

    @classmethod
    def of(cls, hand: Hand) -> "Milestone":
        left = max((player.place for player in hand.players if player.is_bust), default=0)
        return cls(hand.number, left, hand.hero is not None and hand.players[hand.hero].is_bust)


@dataclass(frozen=True)
class PlayersLeft:
    facts: Facts
    milestones: Sequence[Milestone]  # in the order of play
    hand_of: Callable[[str], Hand]

    @cached_property
    def known(self) -> dict[str, Fact[int]]:
        """Return the counts that were printed or typed, by the hand's number, in order."""
        counts = {
            each.number: Fact(each.left, Source.PRINTED) for each in self.milestones if each.left
        }
        if (place := self.facts.place) and (left := self._left_at_the_finish(place.value)):
            counts.setdefault(self.milestones[-1].number, Fact(left, place.source))
        counts |= {number: Fact(left, Source.TYPED) for number, left in self.facts.left}
        return {
            each.number: counts[each.number] for each in self.milestones if each.number in counts
        }

    @cached_property
    def is_one_table(self) -> bool:
        """Take the table to be everyone left, unless something shows that there were others."""
        facts, first, last = self.facts, self._hand_at(0), self._hand_at(-1)
        fits = not (facts.entrants and facts.entrants.value > MOST_SEATS)
        pays_few = not (facts.prizes and len(facts.prizes.value) >= MOST_SEATS)
        is_closed = abs(_chips(first) - _chips(last)) <= _ODD_CHIPS * _chips(first)
        has_others = any(
            left.value > len(self.hand_of(at).players) for at, left in self.known.items()
        )
        return fits and pays_few and is_closed and not (has_others or facts.has_several_tables)

    @property
    def is_known(self) -> bool:
        return self.is_one_table or bool(self.known)

    def at(self, hand: Hand) -> int:
        seats = len(hand.players)
        if self.is_one_table or not self.known:
            return seats
        if hand.number in self.known or not self._chips_at_the_final_table:
            return max(self._estimates[hand.number], seats)
        is_final = _chips(hand) >= (1 - _ODD_CHIPS) * self._chips_at_the_final_table
        return seats if is_final else max(self._estimates[hand.number], seats + 2)

    @property
    def chips_in_play(self) -> float:
        """Return 0 if it isn't known."""
        return self._chips_at_the_final_table or self._chips_bought()

    def _chips_bought(self) -> float:
        """A pool well above the entries may hold rebuys, whose chips no summary counts."""
        facts = self.facts
        if not (facts.entrants and facts.starting_stack):
            return 0.0
        entries = prize_money(facts) / facts.buy_in.value if facts.buy_in else 0.0
        may_have_rebuys = entries > (1 + _FEW_REBUYS) * facts.entrants.value
        return 0.0 if may_have_rebuys else facts.entrants.value * facts.starting_stack.value

    def _left_at_the_finish(self, place: int) -> int:
        """Return 0 unless the last hand here is the one in which the hero's tournament ended."""
        last = self._hand_at(-1)
        hero = last.players[last.hero or 0]
        others_out = [each for each in last.players if each.is_bust and each is not hero]
        if place == 1:
            return len(last.players) * (len(others_out) == len(last.players) - 1)
        busts = sum(each.is_bust for each in self.milestones)
        if not hero.is_bust or busts <= self.facts.re_entries:
            return 0
        return place + sum(each.stack < hero.stack for each in others_out)

    @cached_property
    def _chips_at_the_final_table(self) -> float:
        hands = (self.hand_of(at) for at, left in self.known.items() if left.value <= MOST_SEATS)
        final = (hand for hand in hands if self.known[hand.number].value <= len(hand.players))
        return next(map(_chips, final), 0.0)

    @cached_property
    def _estimates(self) -> dict[str, int]:
        """Between two hands with known counts, the same share goes out in every hand."""
        numbers = [each.number for each in self.milestones]
        points = {
            at: self.known[each].value for at, each in enumerate(numbers) if each in self.known
        }
        earliest, latest = min(points), max(points)
        entrants, place = (
            each.value if each else 0 for each in (self.facts.entrants, self.facts.place)
        )
        at_first = max(self._scaled(points[earliest], earliest, 0), points[earliest])
        if entrants:
            at_first = entrants if self._starts_at_the_start() else min(at_first, entrants)
        # Play ends when everyone left wins the top prize, as in a satellite.
        prizes = self.facts.prizes.value if self.facts.prizes else (0.0,)
        fewest = max(place, prizes.count(prizes[0]) + 1)
        at_last = min(max(self._scaled(points[latest], latest, -1), fewest), points[latest])
        at, left = zip(
            *sorted(({0: at_first, len(numbers) - 1: at_last} | points).items()), strict=True
        )
        counts = np.exp(np.interp(range(len(numbers)), at, np.log(left)))
        return dict(zip(numbers, map(round, counts.tolist()), strict=True))

    def _scaled(self, left: int, known_at: int, wanted_at: int) -> int:
        """The same chips are in more stacks when the table's average stack is smaller."""
        return round(
            left * mean_stack(self._hand_at(known_at)) / mean_stack(self._hand_at(wanted_at))
        )

    def _starts_at_the_start(self) -> bool:
        stacks = [player.stack for player in self._hand_at(0).players]
        usual, start = mode(stacks), self.facts.starting_stack
        is_near = not start or abs(usual - start.value) <= _NEAR_THE_START * start.value
        return 2 * stacks.count(usual) > len(stacks) and is_near

    def _hand_at(self, place: int) -> Hand:
        return self.hand_of(self.milestones[place].number)


def _chips(hand: Hand) -> float:
    return sum(player.stack for player in hand.players)


def mean_stack(hand: Hand) -> float:
    return _chips(hand) / len(hand.players)
