"""A heads-up street of a real hand, as a game for the postflop solver."""

from dataclasses import dataclass, replace
from functools import cached_property

from pokermath.histories.played import LETTERS, Moment, PlayedHand
from pokermath.icm.lobby import field_around
from pokermath.kernels.arrays import Floats
from pokermath.postflop.game import CHIPS_ALONE, MOST_CHIPS, PostflopGame, with_the_pot
from pokermath.postflop.tree.sizes import Size, Sizes
from pokermath.ranges import Range
from pokermath.table.actions import ActionKind
from pokermath.table.pots import tidy
from pokermath.value import Payouts

# In percent of the pot. On the street that is graded, the hero has a small and a large bet.
_HERO_BETS = {1: (33, 75), 2: (50, 100), 3: (50, 100)}
_OTHER_BETS, _RAISES = 66, 50
_FEWEST_CHIPS = 10  # in a big blind, so that sizes aren't too coarse


def _sizes(*percents: float) -> Sizes:
    return tuple(Size("%", each) for each in percents)


@dataclass(frozen=True)
class RealStreet:
    played: PlayedHand
    street: int  # as in `Moment`

    @cached_property
    def moments(self) -> list[Moment]:
        return [
            each for each in self.played.moments if each.street == self.street and each.is_choice
        ]

    @property
    def seats(self) -> tuple[int, ...]:
        """Return the two seats, with the one that is out of position first."""
        return self.moments[0].before.waiting

    @cached_property
    def scale(self) -> float:
        """Return the solver's chips for each real one. It bets whole chips, so money is in cents."""
        table = self.played.table
        amounts = [*table.stacks, table.small_blind, table.big_blind, table.ante]
        amounts += [each.action.amount for each in self.played.moments]
        scale = 1.0 if all(each % 1 == 0 for each in amounts) else 100.0
        while table.big_blind * scale < _FEWEST_CHIPS:
            scale *= 10
        while sum(table.stacks) * scale > MOST_CHIPS:
            scale /= 10
        return scale

    @property
    def big_blind(self) -> float:
        return tidy(self.played.table.big_blind * self.scale)

    @cached_property
    def line(self) -> tuple[str, ...]:
        """Return the steps that were taken. A bet that covers the opponent is cut to their stack."""
        steps, faced = [], 0
        for moment in self.moments:
            if step := LETTERS.get(moment.action.kind):
                steps.append(step)
            else:
                chips = max(self._chips(moment.action.amount), faced + 1)
                faced = min(chips, *self._stacks[:2])
                steps.append(str(faced))
        return tuple(steps)

    def path_to(self, moment: Moment) -> str:
        return "-".join(self.line[: self.moments.index(moment)])

    def game(self, ranges: Floats, given: int) -> PostflopGame:
        """`ranges[player, combo]` are those that the two have after the first `given` steps."""
        table, stacks = self.played.table, self._stacks
        pot, stack = self._chips(self.moments[0].before.pot), min(stacks[:2])
        (bets, raises), (ip_bets, ip_raises) = map(self._sizes_of, self.seats)
        later, payouts = _sizes(_OTHER_BETS), self._payouts(with_the_pot(stacks, pot))
        flop, turn, river = (bets if each == self.street else later for each in (1, 2, 3))
        ip_flop, ip_turn, ip_river = (
            ip_bets if each == self.street else later for each in (1, 2, 3)
        )
        other_chips = stacks[0] - stack, stacks[1] - stack, *stacks[2:]
        return PostflopGame(
            ranges=(Range(ranges[0]), Range(ranges[1])),
            board=self.played.board_on(self.street),
            pot=pot,
            stack=stack,
            bets=(flop, turn, river),
            raises=raises,
            ip_bets=(ip_flop, ip_turn, ip_river),
            ip_raises=ip_raises,
            rake=table.rake,
            rake_cap=None if table.rake_cap is None else tidy(table.rake_cap * self.scale),
            payouts=payouts,
            other_chips=(0.0, 0.0) if payouts == CHIPS_ALONE else other_chips,
            donks=() if self.street == 1 else None,
            later_raises=() if self.street < 3 else None,
            line=self.line,
            given=given,
        )

    def _sizes_of(self, seat: int) -> tuple[Sizes, Sizes]:
        """Return a seat's bets and raises on this street.

        An opponent has only the size that they really used. Beside several others, the solver might
        never choose it, and then it would have no range.
        """
        # A caller seldom leads the flop, and each size for that would add a third to the solve.
        is_leading = (
            self.street == 1 and seat == self.seats[0] and self._was_raised_by(self.seats[1])
        )
        if seat == self.played.hero:
            return _sizes(*_HERO_BETS[self.street][: 1 if is_leading else None]), _sizes(_RAISES)
        sizes = [() if is_leading else _sizes(_OTHER_BETS), _sizes(_RAISES)]
        for moment in reversed(self.moments):
            if moment.seat == seat and moment.action.is_aggressive:
                called = moment.before.after(moment.before.call)
                percent = 100 * (moment.action.amount - moment.before.bet_faced) / called.pot
                is_all_in = moment.action.kind is ActionKind.ALL_IN
                used = Size("allin") if is_all_in else Size("%", min(max(round(percent), 1), 9999))
                sizes[bool(moment.before.bet_faced)] = (used,)
        return sizes[0], sizes[1]

    def _was_raised_by(self, seat: int) -> bool:
        """Say whether this seat made the last raise before the flop."""
        preflop = (each for each in self.played.moments if not each.street)
        return [each.seat for each in preflop if each.action.is_aggressive][-1:] == [seat]

    @cached_property
    def _order(self) -> tuple[int, ...]:
        others = (seat for seat in range(len(self.played.table.stacks)) if seat not in self.seats)
        return *self.seats, *others

    @cached_property
    def _stacks(self) -> tuple[int, ...]:
        return tuple(self._chips(self.moments[0].before.behind(seat)) for seat in self._order)

    def _payouts(self, seated: tuple[float, ...]) -> Payouts:
        table = self.played.table
        payouts = Payouts.at(table).reseated(self._order, self.scale)
        if self.scale == 1 or not table.field:
            return payouts
        left = len(seated) + len(table.field)
        average = round((sum(seated) + self.scale * sum(table.field)) / left, 2)
        return replace(payouts, field=field_around(seated, left, average))

    def _chips(self, real: float) -> int:
        return max(round(real * self.scale), 1)
