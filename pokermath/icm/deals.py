"""Three ways to share out the prizes that are left."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from pokermath.amounts import amount_text
from pokermath.errors import InputError
from pokermath.icm.standings import Standings

MOST_IN_A_DEAL = 2000
_CRUMB = 1e-15  # of the pool, so that players with nothing above the lowest prize share equally


@dataclass(frozen=True)
class Fixed:
    """What one player is to get in every deal."""

    seat: int
    amount: float


@dataclass(frozen=True)
class Deals:
    pool: float  # what is shared out now
    prizes: tuple[float, ...]  # that make up the pool: first prize is less what is kept back
    floor: float  # the lowest prize left, which a chip chop pays everyone first
    icm: list[float]
    chip_chop: list[float]
    even: list[float]
    odd_amount: float  # of the pool, which is less than one step of rounding

    def is_over_first_prize(self, paid: float) -> bool:
        """Whether a share is more than winning would pay. A fixed amount can do that to any deal."""
        return paid > self.prizes[0] * (1 + 1e-12)


def percent_of_pool(tournament: Standings, percent: float, step: float) -> float:
    """An amount that can be paid: it has no more decimals than the prizes or the step have."""
    amounts = (*tournament.prizes, step)
    decimals = max(len(amount_text(amount).partition(".")[2]) for amount in amounts)
    return float(round(sum(_prize_for_each_place(tournament)) * _exact(percent) / 100, decimals))


def check_deal(tournament: Standings, keep: float, step: float, fixed: Fixed | None = None) -> None:
    """Raise InputError unless `make_deals` can keep back this much and round to this step."""
    if tournament.players > MOST_IN_A_DEAL:
        raise InputError(f"A deal is among at most {MOST_IN_A_DEAL:,} players.", "stacks")
    prizes = _prize_for_each_place(tournament)
    if _exact(keep) > prizes[0] - prizes[1]:
        raise InputError(
            f"At most {amount_text(float(prizes[0] - prizes[1]))} can be kept back: "
            "any more would leave first prize below second.",
            "keep",
        )
    pool = sum(prizes) - _exact(keep)
    if not pool:
        raise InputError("That keeps back the whole pool, so there is nothing to share.", "keep")
    if not 0 < _exact(step) <= pool:
        raise InputError("Round to more than 0, and to no more than the pool.", "round")
    most = pool - prizes[-1] * (len(prizes) - 1)
    if fixed and not prizes[-1] <= _exact(fixed.amount) <= most:
        raise InputError(
            f"Everyone has {amount_text(float(prizes[-1]))} locked up, so one player can have from "
            f"that to {amount_text(float(most))}.",
            "fixed",
        )


def make_deals(
    tournament: Standings, keep: float = 0.0, step: float = 0.01, fixed: Fixed | None = None
) -> Deals:
    """`keep` comes out of first prize, and is left to play for. Amounts are rounded to `step`."""
    check_deal(tournament, keep, step, fixed)
    players = len(tournament.stacks)
    prizes = _prize_for_each_place(tournament)
    prizes[0] -= _exact(keep)
    pool, floor = sum(prizes, Fraction(0)), prizes[-1]

    def rounded(amounts: Sequence[float]) -> list[float]:
        if not fixed:
            return _round_to_pool(amounts, pool, _exact(step), tournament.stacks)
        # The others pay, or gain, by what each would have had above the lowest prize.
        others = [seat for seat in range(players) if seat != fixed.seat]
        left = pool - _exact(fixed.amount)
        above = [max(amounts[seat] - float(floor), 0) + _CRUMB * float(pool) for seat in others]
        shares = [
            float(floor) + float(left - floor * len(others)) * each / sum(above) for each in above
        ]
        stacks = [tournament.stacks[seat] for seat in others]
        paid = _round_to_pool(shares, left, _exact(step), stacks) if left else shares
        return [*paid[: fixed.seat], fixed.amount, *paid[fixed.seat :]]

    shared = Standings(tournament.stacks, tuple(map(float, prizes[: len(tournament.prizes)])))
    chop = [float(floor + (pool - floor * players) * Fraction(share)) for share in shared.shares]
    return Deals(
        pool=float(pool),
        prizes=shared.prizes,
        floor=float(floor),
        icm=rounded(shared.values),
        chip_chop=rounded(chop),
        even=rounded([float(pool / players)] * players),
        odd_amount=float((pool - _exact(fixed.amount if fixed else 0)) % _exact(step)),
    )


def _prize_for_each_place(tournament: Standings) -> list[Fraction]:
    """As decimals, so that cents add up exactly."""
    unpaid = len(tournament.stacks) - len(tournament.prizes)
    return [_exact(prize) for prize in tournament.prizes] + [Fraction(0)] * unpaid


def _exact(amount: float) -> Fraction:
    return Fraction(amount_text(amount))


def _round_to_pool(
    amounts: Sequence[float], pool: Fraction, step: Fraction, stacks: Sequence[float]
) -> list[float]:
    """Round all down, then give the steps left to those who lost most, the larger stack first."""
    scale = pool / sum(map(Fraction, amounts))
    exact = [Fraction(amount) * scale for amount in amounts]
    paid = [amount // step * step for amount in exact]
    left = pool - sum(paid)
    lost = [
        round(float((amount - given) / step), 7) for amount, given in zip(exact, paid, strict=True)
    ]
    for seat in sorted(range(len(paid)), key=lambda seat: (-lost[seat], -stacks[seat])):
        extra = min(step, left)
        paid[seat] += extra
        left -= extra
    return [float(amount) for amount in paid]
