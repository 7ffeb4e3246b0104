"""The betting before the flop: whose turn it is, what they may do, and what is in front of whom."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from pokermath.table.actions import Action, ActionKind
from pokermath.table.pots import ROUNDING, Stakes
from pokermath.table.table import Table

FOLD = Action(ActionKind.FOLD)


@dataclass(frozen=True)
class Betting:
    table: Table
    put_in: tuple[float, ...]  # by seat, with its own ante
    live: tuple[int, ...]  # the seats that haven't folded
    waiting: tuple[int, ...]  # those still to act, in order
    last_raise: float  # the largest so far, which the next must at least match
    history: tuple[tuple[int, Action], ...] = ()  # each seat that acted, and how

    @classmethod
    def start(cls, table: Table) -> Betting:
        seats = tuple(range(len(table.stacks)))
        waiting = tuple(seat for seat in seats if seat not in table.all_in_from_posting)
        return cls(table, table.posts, seats, waiting, table.big_blind)

    @cached_property
    def actor(self) -> int | None:
        """None once the betting is over. A seat with nothing to call and nobody to raise has no turn."""
        if len(self.live) < 2 or not self.waiting:
            return None
        return self.waiting[0] if self._owes or self.all_in else None

    @cached_property
    def entered(self) -> tuple[int, ...]:
        """The seats that chose to stay in, whatever they did later."""
        return tuple(dict.fromkeys(seat for seat, action in self.history if action != FOLD))

    @property
    def opponents_in(self) -> tuple[int, ...]:
        """Those who have entered and are still in, but for the actor."""
        return tuple(seat for seat in self.entered if seat in self.live and seat != self.waiting[0])

    @property
    def raises(self) -> int:
        return sum(action.is_aggressive for _, action in self.history)

    @property
    def faces_all_in(self) -> bool:
        """A seat that was all-in from posting doesn't count: it has bet nothing."""
        return any(map(self.is_all_in, self.entered))

    @property
    def call(self) -> Action:
        """Or a check, with nothing to call."""
        seat = self.waiting[0]
        kind = ActionKind.CALL if self._owes else ActionKind.CHECK
        return Action(kind, min(self._level, self.table.most_in[seat]) - self.table.ante)

    @cached_property
    def all_in(self) -> Action | None:
        """None if the actor may not raise, hasn't the chips, or nobody has the chips to answer."""
        if not self._has_chips_to_raise or self.is_raising_closed:
            return None
        return Action(ActionKind.ALL_IN, self.table.most_in[self.waiting[0]] - self.table.ante)

    @property
    def is_raising_closed(self) -> bool:
        """A player who has acted may raise again only once the bet has grown by a full raise.

        So one all-in of less than that doesn't reopen the betting, though several together may.
        """
        seat = self.waiting[0]
        if seat not in self.entered or not self._has_chips_to_raise:
            return False
        since = takewhile(lambda turn: turn[0] != seat, reversed(self.history))
        if any(action.kind == ActionKind.RAISE for _, action in since):
            return False
        return self._level - self.put_in[seat] < self.last_raise - self._level * ROUNDING

    @property
    def bet_faced(self) -> float:
        return self._level - self.table.ante

    @property
    def least_raise(self) -> float:
        """The smallest amount to raise to, short of all-in."""
        return self.bet_faced + self.last_raise

    @property
    def effective_stack(self) -> float:
        """The actor's stack, or the largest still in against it if that is less, before posting."""
        seat, stacks = self.waiting[0], self.table.stacks
        return min(stacks[seat], max(stacks[other] for other in self.live if other != seat))

    @property
    def stack_at_risk(self) -> float:
        """As `effective_stack`, but once anyone has entered, against them alone."""
        faced = [self.table.stacks[seat] for seat in self.opponents_in]
        return min(self.effective_stack, max(faced, default=self.effective_stack))

    @property
    def spent(self) -> float:
        """What the actor has put in so far, antes and all. A fold loses that much."""
        seat = self.waiting[0]
        return self.put_in[seat] + (self.table.dead_ante if seat == len(self.put_in) - 1 else 0)

    @property
    def stakes(self) -> Stakes:
        behind = (most - put for most, put in zip(self.table.most_in, self.put_in, strict=True))
        return Stakes(tuple(behind), self.put_in, self.table.dead_ante)

    @property
    def playing_on(self) -> tuple[int, ...]:
        """Once this betting is over, the seats that go on betting, from the first to act on the flop."""
        count = len(self.put_in)
        first = 1 if count == 2 else count - 2  # heads-up, the small blind has the button
        seats = [seat for seat in self.live if not self.is_all_in(seat)]
        return tuple(sorted(seats, key=lambda seat: (seat - first) % count)) if seats[1:] else ()

    @property
    def pot(self) -> float:
        """With the bets in front of the seats."""
        return sum(self.put_in) + self.table.dead_ante

    def behind(self, seat: int) -> float:
        return self.table.most_in[seat] - self.put_in[seat]

    def is_all_in(self, seat: int) -> bool:
        return self.put_in[seat] == self.table.most_in[seat]

    def after(self, action: Action) -> Betting:
        seat, waiting = self.waiting[0], self.waiting[1:]
        put_in, live, last_raise = list(self.put_in), self.live, self.last_raise
        if action == FOLD:
            live = tuple(other for other in live if other != seat)
        else:
            most, total = self.table.most_in[seat], self.table.ante + action.amount
            put_in[seat] = most if total >= most * (1 - ROUNDING) else total
        if action.is_aggressive:
            last_raise = max(last_raise, action.amount - self.bet_faced)
            others = (other for other in live if other != seat and not self.is_all_in(other))
            waiting = tuple(sorted(others, key=lambda other: (other - seat) % len(put_in)))
        history = (*self.history, (seat, action))
        return Betting(self.table, tuple(put_in), live, waiting, last_raise, history)

    @cached_property
    def _has_chips_to_raise(self) -> bool:
        own = self.table.most_in[self.waiting[0]]
        return min(own, self._deepest_opponent) > self._level * (1 + ROUNDING)

    @cached_property
    def _deepest_opponent(self) -> float:
        return max(self.table.most_in[other] for other in self.live if other != self.waiting[0])

    @cached_property
    def _level(self) -> float:
        """What the actor must have in to stay. A short big blind doesn't lower it."""
        full_blind = self.table.ante + self.table.big_blind
        return max(*self.put_in, min(full_blind, self._deepest_opponent))

    @property
    def _owes(self) -> bool:
        return self.put_in[self.waiting[0]] < self._level * (1 - ROUNDING)
