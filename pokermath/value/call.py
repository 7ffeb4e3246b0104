"""The price of calling an all-in, in prize money and in chips."""

from dataclasses import dataclass, replace
from functools import cached_property

from pokermath.cards.combos import CLASS_NAMES
from pokermath.equity.exact.lookup import chances_against
from pokermath.errors import InputError
from pokermath.icm.standings import Standings
from pokermath.ranges import Range, ranked_hands
from pokermath.table.bounties import BountyPool
from pokermath.table.pots import Outcome, Stakes, settle
from pokermath.table.price import Price, Spot
from pokermath.table.table import MOST_SEATS
from pokermath.value.chips import Chips
from pokermath.value.payouts import Payouts
from pokermath.value.valuation import Valuation

# Differences under this share of first prize are rounding error.
_NOTHING = 1e-11


@dataclass(frozen=True)
class CallOutcome:
    name: str
    caller_chips: float
    shover_chips: float
    value: float  # the caller's


@dataclass(frozen=True)
class Call:
    """The smaller stack is at risk. The pot is in nobody's stack, and a fold gives it to the shover."""

    tournament: Standings
    shover: int
    caller: int
    pot: float = 0.0

    def __post_init__(self) -> None:
        if self.shover == self.caller:
            raise InputError(f"Seat {self.caller + 1} can't call their own shove.", "caller")
        for name, seat in (("shover", self.shover), ("caller", self.caller)):
            if not self.tournament.stacks[seat]:
                raise InputError(f"Seat {seat + 1} has no chips, so can't be the {name}.", name)

    @property
    def at_risk(self) -> float:
        return min(self.tournament.stacks[self.shover], self.tournament.stacks[self.caller])

    @cached_property
    def outcomes(self) -> tuple[CallOutcome, ...]:
        """Fold, win, lose and split."""
        tournament = self.tournament
        # Among many stacks, the others are a field, whose part is worked out once.
        seats = range(len(tournament.stacks))
        seated = seats if len(seats) <= MOST_SEATS else sorted((self.shover, self.caller))
        valuation, stacks = _valuation_of(tournament, tuple(seated))
        shover, caller = seated.index(self.shover), seated.index(self.caller)
        return tuple(
            CallOutcome(
                name,
                caller_chips=outcome.stacks[caller],
                shover_chips=outcome.stacks[shover],
                value=float(valuation.worth(outcome)[caller]),
            )
            for name, outcome in _settle_each_way(stacks, shover, caller, self.pot).items()
        )

    @cached_property
    def without_bounties(self) -> "Call":
        return replace(self, tournament=replace(self.tournament, bounty_pool=None))

    @cached_property
    def price(self) -> Price:
        fold, win, lose, split = (outcome.value for outcome in self.outcomes)
        if win - lose <= _NOTHING * self.tournament.prizes[0]:
            return Price(fold, fold, fold, fold)
        return Price(min(max(fold, lose), win), win, lose, min(max(split, lose), win))

    @cached_property
    def price_in_chips(self) -> Price:
        # Only the chips at risk are settled: a far larger stack would swallow them in rounding.
        stacks = self.at_risk, self.at_risk
        chips = Chips(stacks)
        outcomes = _settle_each_way(stacks, shover=0, caller=1, pot=self.pot)
        return Price(*(float(chips.worth(outcome)[1]) for outcome in outcomes.values()))

    @property
    def risk_premium(self) -> float | None:
        needs, in_chips = self.price.needs, self.price_in_chips.needs
        return None if needs is None or in_chips is None else needs - in_chips

    @property
    def bubble_factor(self) -> float | None:
        """The value lost for each chip lost, over the value won for each chip won."""
        price, chips = self.price, self.price_in_chips
        if price.reward <= _NOTHING * self.tournament.prizes[0]:
            return None
        return (price.risk / chips.risk) / (price.reward / chips.reward)

    @property
    def cost(self) -> float:
        """What a call that breaks even in chips loses in prize money."""
        return 0.0 - Spot(self.price, win=self.price_in_chips.needs or 0.0, tie=0.0).ev

    @property
    def gain(self) -> float:
        """A bounty can make the cost negative."""
        return -self.cost


def _valuation_of(
    tournament: Standings, seated: tuple[int, ...]
) -> tuple[Valuation, tuple[float, ...]]:
    """Return the valuation of a hand between those seated, and their stacks."""
    stacks = tuple(tournament.stacks[seat] for seat in seated)
    others = (stack for seat, stack in enumerate(tournament.stacks) if stack and seat not in seated)
    if bounty_pool := tournament.bounty_pool:
        own = tuple(bounty_pool.bounties[seat] for seat in seated)
        bounty_pool = BountyPool(own, bounty_pool.progressive, bounty_pool.total - sum(own))
    payouts = Payouts(tournament.prizes, (*others, *tournament.field), bounty_pool)
    return payouts.valuation(stacks, big_blind=1.0), stacks


def _settle_each_way(
    stacks: tuple[float, ...], shover: int, caller: int, pot: float
) -> dict[str, Outcome]:
    at_risk = min(stacks[shover], stacks[caller])
    put_in = tuple(at_risk if seat in (shover, caller) else 0.0 for seat in range(len(stacks)))
    behind = tuple(stack - chips for stack, chips in zip(stacks, put_in, strict=True))
    called = Stakes(behind, put_in, dead=pot)
    uncalled = Stakes(stacks, (0.0,) * len(stacks), dead=pot)
    return {
        "Fold": settle(uncalled, {shover: 0}),
        "Win": settle(called, {shover: 0, caller: 1}),
        "Lose": settle(called, {shover: 1, caller: 0}),
        "Split": settle(called, {shover: 0, caller: 0}),
    }


@dataclass(frozen=True)
class CallingHand:
    hand: str
    index: int  # its place in the grid
    under_icm: Spot
    in_chips: Spot


@dataclass(frozen=True)
class CallingHands:
    """Every class against one shoving range, best first."""

    hands: tuple[CallingHand, ...]

    @classmethod
    def against(cls, shoves: Range, call: Call) -> "CallingHands":
        wins, ties = (chances.tolist() for chances in chances_against(shoves))
        hands = [
            CallingHand(
                hand.hand,
                hand.index,
                under_icm=Spot(call.price, wins[hand.index], ties[hand.index]),
                in_chips=Spot(call.price_in_chips, wins[hand.index], ties[hand.index]),
            )
            for hand in ranked_hands()
        ]
        return cls(tuple(sorted(hands, key=lambda hand: -hand.in_chips.equity)))

    @cached_property
    def under_icm(self) -> list[CallingHand]:
        return [hand for hand in self.hands if hand.under_icm.play == "call"]

    @cached_property
    def in_chips(self) -> list[CallingHand]:
        return [hand for hand in self.hands if hand.in_chips.play == "call"]

    @cached_property
    def only_in_chips(self) -> list[CallingHand]:
        return [hand for hand in self.in_chips if hand.under_icm.play != "call"]

    @cached_property
    def never(self) -> list[CallingHand]:
        return [
            hand for hand in self.hands if "call" not in (hand.under_icm.play, hand.in_chips.play)
        ]


def range_of(hands: list[CallingHand]) -> Range:
    held = {hand.index for hand in hands}
    return Range.of_classes([index in held for index in range(len(CLASS_NAMES))])
