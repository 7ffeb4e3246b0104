"""A player's run through one tournament or cash session, and what each of its hands was played for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from typing import Self

from pokermath.histories.estimates import USUAL_PROGRESSIVE, with_estimates
from pokermath.histories.facts import KNOCKOUTS, Facts, TournamentKind, estimated, printed
from pokermath.histories.hand import Hand
from pokermath.histories.headers import facts_in
from pokermath.histories.played import table_of
from pokermath.histories.players_left import Milestone, PlayersLeft, mean_stack
from pokermath.histories.rake import Rake
from pokermath.icm.lobby import field_around, scaled_down
from pokermath.table.bounties import BountyPool, usual_field_bounties
from pokermath.table.pots import tidy
from pokermath.table.table import Table
from pokermath.value import Payouts

_ROUND_STACK = 500
_FAR_FROM_THE_TABLE = 20  # times its mean stack, either way


class BountyCounting(StrEnum):
    """How the bounties in a hand are counted."""

    NONE = auto()
    WITH_PRIZES = auto()
    AS_CHIPS = auto()
    OTHER_CURRENCY = auto()  # not at all, since the prizes are in another unit
    UNPRICED = auto()  # not at all, since nothing says what they are worth


@dataclass(frozen=True)
class Run:
    stated: Facts  # by the room's summary or by the player
    milestones: Sequence[Milestone]  # in the order of play
    hand_of: Callable[[str], Hand]

    @classmethod
    def of(cls, hands: Sequence[Hand], stated: Facts) -> Self:
        in_order = sorted(hands, key=lambda hand: hand.played)
        by_number = {hand.number: hand for hand in in_order}
        if hands[0].event.is_cash:
            stated = Facts(rake=Rake.of(hands))
        return cls(stated, list(map(Milestone.of, in_order)), by_number.__getitem__)

    @property
    def first(self) -> Hand:
        return self.hand_of(self.milestones[0].number)

    @property
    def last(self) -> Hand:
        return self.hand_of(self.milestones[-1].number)

    @cached_property
    def facts(self) -> Facts:
        """Return everything that is known or can be estimated."""
        if self.stated.rake:
            return self.stated
        finish = Facts(place=printed(self.last.players[self.last.hero or 0].place))
        known = _start_in(self.first) | facts_in(self.first) | finish | self.stated
        return with_estimates(known, self.first.event.room)

    @cached_property
    def left(self) -> PlayersLeft:
        return PlayersLeft(self.facts, self.milestones, self.hand_of)

    @property
    def is_in_money(self) -> bool:
        return bool(self.facts.prizes and not self.facts.is_for_chips and self.left.is_known)

    @property
    def currency(self) -> str:
        return self.facts.prizes.unit if self.facts.prizes and self.is_in_money else ""

    @property
    def unit(self) -> str:
        """Return the unit of its costs: `bb`, or else the prizes' own."""
        return self.currency if self.is_in_money else "bb"

    def table_at(self, hand: Hand) -> Table:
        """Raise InputError if the facts can't be true of this table."""
        return self.raked(self.payouts_at(hand).for_table(table_of(hand)))

    def raked(self, table: Table) -> Table:
        return self.stated.rake.at(table) if self.stated.rake else table

    def payouts_at(self, hand: Hand) -> Payouts:
        payouts, counted = Payouts(), self.bounties_at(hand)
        if self.is_in_money and self.facts.prizes:
            left, stacks = self.left.at(hand), tuple(each.stack for each in hand.players)
            prizes, seated = scaled_down(self.facts.prizes.value, left)
            payouts = Payouts(prizes, field_around(stacks, seated, self._average(hand, left)))
        if counted not in (BountyCounting.WITH_PRIZES, BountyCounting.AS_CHIPS):
            return payouts
        scale = 1.0 if payouts.prizes else self.chips_per_bounty_unit
        if self.facts.bounties_are_paid_part and self.progressive < 1 and payouts.prizes:
            scale /= 1 - self.progressive
        bounties = tuple(tidy(each * scale) for each in self.bounties_on_seats(hand)[0])
        elsewhere = usual_field_bounties(bounties, len(payouts.field))
        return replace(payouts, bounty_pool=BountyPool(bounties, self.progressive, elsewhere))

    @property
    def progressive(self) -> float:
        return self.facts.progressive.value if self.facts.progressive else USUAL_PROGRESSIVE

    def bounties_on_seats(self, hand: Hand) -> tuple[tuple[float, ...], str]:
        """Return the bounty on each seat and their currency, or no amounts if there are none."""
        facts, seats = self.facts, len(hand.players)
        if facts.bounty:
            return (facts.bounty.value,) * seats, facts.bounty.unit
        if any(player.bounty for player in hand.players):
            return tuple(player.bounty or 0.0 for player in hand.players), hand.event.currency
        # Mystery bounties are drawn only late on, and no history says from when.
        if not facts.starting_bounty or (facts.kind and facts.kind.value == TournamentKind.MYSTERY):
            return (), ""
        # Each knockout leaves its progressive share in play, so the mean bounty grows by this power.
        entrants = facts.entrants.value if facts.entrants and self.left.is_known else 0
        thinned = max(entrants / self.left.at(hand), 1)
        mean = facts.starting_bounty.value * thinned**self.progressive
        return (float(f"{mean:.4g}"),) * seats, facts.starting_bounty.unit

    def bounties_at(self, hand: Hand) -> BountyCounting:
        amounts, currency = self.bounties_on_seats(hand)
        if not amounts:
            kind = self.facts.kind and self.facts.kind.value
            return BountyCounting.UNPRICED if kind in KNOCKOUTS else BountyCounting.NONE
        if self.is_in_money:
            is_alike = self.currency != "%" and len({self.currency, currency} - {""}) < 2
            return BountyCounting.WITH_PRIZES if is_alike else BountyCounting.OTHER_CURRENCY
        start = self.facts.starting_stack
        is_priced = start and _is_near(hand, start.value) and self.chips_per_bounty_unit
        return BountyCounting.AS_CHIPS if is_priced else BountyCounting.UNPRICED

    @property
    def chips_per_bounty_unit(self) -> float:
        """A starting stack is worth the buy-in and the bounty together. Return 0 if that isn't known."""
        facts = self.facts
        if not (facts.starting_stack and (bounty := facts.starting_bounty or facts.bounty)):
            return 0.0
        is_split = facts.buy_in and bounty.unit in ("", facts.buy_in.unit)
        to_prizes = facts.buy_in.value if facts.buy_in and is_split else bounty.value
        return facts.starting_stack.value / (bounty.value + to_prizes)

    def _average(self, hand: Hand, left: int) -> float:
        """Use all the chips in play. If they aren't known, or can't be right, use the table's."""
        mean, seats = mean_stack(hand), len(hand.players)
        average = round(self.left.chips_in_play / left)
        is_enough = average * left - mean * seats > hand.big_blind * (left - seats)
        return average if _is_near(hand, average) and is_enough else round(mean, 2)


def _start_in(first: Hand) -> Facts:
    """Take a round stack in the hero's first hand for the starting one, and so too its bounty."""
    hero = first.players[first.hero or 0]
    if hero.stack % _ROUND_STACK:
        return Facts()
    is_least = hero.bounty == min(player.bounty or 0 for player in first.players)
    bounty = estimated((hero.bounty or 0.0) * is_least, first.event.currency)
    return Facts(starting_stack=estimated(hero.stack), starting_bounty=bounty)


def _is_near(hand: Hand, stack: float) -> bool:
    mean = mean_stack(hand)
    return mean / _FAR_FROM_THE_TABLE < stack < mean * _FAR_FROM_THE_TABLE
