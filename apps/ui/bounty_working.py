"""What each bounty is worth, and who can win it."""

from dataclasses import dataclass

from pokermath.table.bounties import BountyPool
from pokermath.text import listed


@dataclass(frozen=True)
class BountyRow:
    name: str
    whole: float
    paid_now: float
    in_chips: float  # what winning it is worth
    covered_by: str


def bounty_rows(
    bounty_pool: BountyPool, names: list[str], stacks: tuple[float, ...], chips_per_unit: float
) -> list[BountyRow]:
    rows = []
    for seat, (name, stack) in enumerate(zip(names, stacks, strict=True)):
        covering = [
            names[other] for other, chips in enumerate(stacks) if other != seat and chips >= stack
        ]
        is_by_all = len(covering) == len(stacks) - 1 > 1
        paid = bounty_pool.paid_now(seat)
        covered_by = "Everyone" if is_by_all else listed(covering) or "Nobody"
        rows.append(
            BountyRow(name, bounty_pool.bounties[seat], paid, paid * chips_per_unit, covered_by)
        )
    return rows
