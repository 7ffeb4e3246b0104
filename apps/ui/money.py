"""EVs and prizes in the unit that a player thinks in: big blinds, or the currency that was typed."""

from dataclasses import dataclass
from math import floor, log10

from apps.web.figures import fixed, signed, with_unit
from pokermath.table.table import Table
from pokermath.value import valuation_of

_MOST_DECIMALS = 9


def decimals_to_show(smallest: float) -> int:
    """Return enough decimals to show this amount, and always either cents or none."""
    needed = 2 - floor(log10(smallest * 200))
    return min(max(needed, 2), _MOST_DECIMALS) if needed > 0 else 0


def prize_unit(total: float, currency: str) -> str:
    """Prizes that add up to 100 are percentages, unless they were typed in a currency."""
    if currency in ("", "%") and round(total, 6) == 100:
        return "%"
    return "" if currency in ("%", "bb", "chips") else currency


@dataclass(frozen=True)
class Money:
    unit: str = "bb"  # or a currency, or % of the prizes, or none for prizes typed as bare numbers
    decimals: int = 2
    big_blind: float = 1.0  # what one is worth in that unit, before the flop

    @classmethod
    def at(cls, table: Table, currency: str = "") -> "Money":
        if not table.prizes:
            return cls()
        big_blind = valuation_of(table).big_blind_worth
        return cls(prize_unit(table.money, currency), decimals_to_show(big_blind / 100), big_blind)

    @property
    def name(self) -> str:
        """The unit's name, for a heading over figures that don't carry it."""
        names = {"bb": "big blinds", "%": "% of the prizes", "": "prize money"}
        return names.get(self.unit) or with_unit("", self.unit).strip()

    def figure(self, value: float) -> str:
        """Write an amount for a table, such as `$2.81`."""
        return with_unit(fixed(value, self.decimals), self.unit)

    def change(self, value: float) -> str:
        """Write an amount with its sign, such as `+$2.81`."""
        return with_unit(signed(fixed(value, self.decimals)), self.unit)

    def phrase(self, value: float) -> str:
        """Write an amount for a sentence, where a bare number would be a riddle."""
        return self.figure(value) + {"%": " of the prizes", "": " in prizes"}.get(self.unit, "")
