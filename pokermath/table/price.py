"""Whether to call an all-in: a hand's chances against a range, set against what each ending pays."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from pokermath.amounts import amount_text
from pokermath.errors import InputError


@dataclass(frozen=True)
class Price:
    """What the caller has after each ending, in chips or in prize money."""

    fold: float
    win: float
    lose: float
    split: float

    def __post_init__(self) -> None:
        if self.lose <= self.split <= self.win:
            return
        win, lose, split = (amount_text(value) for value in (self.win, self.lose, self.split))
        if self.win < self.lose:
            raise InputError(f"Winning ({win}) can't be worth less than losing ({lose}).", "win")
        raise InputError(
            f"A split ({split}) is worth between losing ({lose}) and winning ({win}).", "split"
        )

    @classmethod
    def in_chips(cls, pot: float, call: float) -> Price:
        """Counted from folding. `pot` includes the bet being faced.

        >>> Price.in_chips(pot=150, call=50).needs
        0.25
        """
        if pot <= 0:
            raise InputError("The pot must be more than 0: it includes the bet you face.", "pot")
        return cls(fold=0.0, win=pot, lose=-call, split=(pot - call) / 2)

    @property
    def risk(self) -> float:
        """What a lost call costs, against folding."""
        return self.fold - self.lose

    @property
    def reward(self) -> float:
        """What a won call gains, against folding."""
        return self.win - self.fold

    @property
    def swing(self) -> float:
        """From losing to winning: in chips, the final pot."""
        return self.win - self.lose

    @property
    def needs(self) -> float | None:
        """The equity at which a call with no splits breaks even; None if nothing is at stake."""
        return self.risk / self.swing if self.swing else None


@dataclass(frozen=True)
class Spot:
    price: Price
    win: float
    tie: float

    @property
    def lose(self) -> float:
        return max(1 - self.win - self.tie, 0.0)

    @property
    def equity(self) -> float:
        return self.win + self.tie / 2

    @property
    def value_of_calling(self) -> float:
        return self.price.fold + self.ev

    @cached_property
    def ev(self) -> float:
        """Calling minus folding."""
        price = self.price
        endings = ((self.win, price.win), (self.tie, price.split), (self.lose, price.lose))
        return sum(chance * (value - price.fold) for chance, value in endings)

    @cached_property
    def play(self) -> str:
        """`call`, `fold`, or `either` when they differ by no more than rounding."""
        if abs(self.ev) <= 1e-12 * self.price.swing:
            return "either"
        return "call" if self.ev > 0 else "fold"
