"""The price of calling an all-in, in prize money and in chips."""

from dataclasses import dataclass
from functools import cached_property

from pokermath.cards.combos import CLASS_NAMES
from pokermath.equity.exact.lookup import chances_against
from pokermath.errors import InputError
from pokermath.icm.tournament import Tournament
from pokermath.ranges import Range, ranked_hands
from pokermath.table.price import Price, Spot

# Differences under this share of first prize are rounding error.
_NOTHING = 1e-11


@dataclass(frozen=True)
class Ending:
    name: str
    caller_chips: float
    shover_chips: float
    value: float  # the caller's


@dataclass(frozen=True)
class Call:
    """The smaller stack is at risk. The pot is in nobody's stack, and a fold gives it to the shover."""

    tournament: Tournament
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
    def endings(self) -> tuple[Ending, ...]:
        """Fold, win, lose and split."""
        risk, pot = self.at_risk, self.pot
        return (
            self._ending("Fold", 0, pot),
            self._ending("Win", risk + pot, -risk),
            self._ending("Lose", -risk, risk + pot),
            self._ending("Split", pot / 2, pot / 2),
        )

    @cached_property
    def price(self) -> Price:
        fold, win, lose, split = (ending.value for ending in self.endings)
        if win - lose <= _NOTHING * self.tournament.prizes[0]:
            return Price(fold, fold, fold, fold)
        return Price(min(max(fold, lose), win), win, lose, min(max(split, lose), win))

    @cached_property
    def price_in_chips(self) -> Price:
        return Price.in_chips(self.at_risk + self.pot, self.at_risk)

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

    def _ending(self, name: str, caller_gets: float, shover_gets: float) -> Ending:
        stacks = list(self.tournament.stacks)
        stacks[self.caller] += caller_gets
        stacks[self.shover] += shover_gets
        value = float(self.tournament.values_with(stacks)[self.caller])
        return Ending(name, stacks[self.caller], stacks[self.shover], value)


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
                CLASS_NAMES[at], at, Spot(call.price, *odds), Spot(call.price_in_chips, *odds)
            )
            for at in (hand.index for hand in ranked_hands())
            for odds in [(wins[at], ties[at])]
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
