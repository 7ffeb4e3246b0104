"""The betting before the flop at a `Table`, with the questions that a preflop tree asks of it."""

from typing import Self

from msgspec.structs import replace

from pokermath.table.actions import Action, ActionKind
from pokermath.table.betting import Betting
from pokermath.table.table import Table


class PreflopBetting(Betting, frozen=True, kw_only=True):
    table: Table
    entered: tuple[int, ...] = ()  # the seats that chose to stay in, whatever they did later
    raises: int = 0

    @staticmethod
    def start(table: Table) -> "PreflopBetting":
        seats = tuple(range(len(table.stacks)))
        return PreflopBetting(
            table=table,
            most_in=table.most_in,
            put_in=table.posts,
            dead=table.dead_ante,
            big_blind=table.big_blind,
            live=seats,
            waiting=tuple(seat for seat in seats if seat not in table.all_in_from_posting),
            # The first to act after the flop. Heads-up, that is the big blind.
            opener=max(len(seats) - 1 - table.has_small_blind, 1),
            last_raise=table.big_blind,
            floor=table.ante,
        )

    def after(self, action: Action) -> Self:
        seat, after = self.waiting[0], super().after(action)
        if action.kind is ActionKind.FOLD:
            return after
        entered = self.entered if seat in self.entered else (*self.entered, seat)
        return replace(after, entered=entered, raises=self.raises + action.is_aggressive)

    @property
    def opponents_in(self) -> tuple[int, ...]:
        """Return the actor's opponents who have entered and are still in."""
        return tuple(seat for seat in self.entered if seat in self.live and seat != self.waiting[0])

    @property
    def faces_all_in(self) -> bool:
        """A seat that was all-in from posting doesn't count, because it has bet nothing."""
        return any(map(self.is_all_in, self.entered))

    @property
    def effective_stack(self) -> float:
        """Return the actor's stack before posting, or the largest still in if that is less."""
        seat, stacks = self.waiting[0], self.table.stacks
        return min(stacks[seat], max(stacks[other] for other in self.live if other != seat))

    @property
    def stack_at_risk(self) -> float:
        """Return the effective stack against those who have entered, if anyone has."""
        faced = [self.table.stacks[seat] for seat in self.opponents_in]
        return min(self.effective_stack, max(faced, default=self.effective_stack))

    @property
    def spent(self) -> float:
        """Return what the actor has put in so far, with any ante. A fold loses that much."""
        seat = self.waiting[0]
        return self.put_in[seat] + (self.dead if seat == len(self.put_in) - 1 else 0)
