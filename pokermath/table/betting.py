"""The rules of no-limit betting, on every street. Both solvers and the hand readers play by them."""

from bisect import bisect_left
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from pokermath.table.actions import Action, ActionKind, Move
from pokermath.table.pots import ROUNDING, Stakes


class Betting(Struct, frozen=True, kw_only=True):
    """One point in a hand. Seats count from 0 in their order of action before the flop.

    >>> flop = Betting.after_the_flop(stacks=(100, 40), pot=10, big_blind=1)
    >>> faced = flop.after(flop.action_to(5))
    >>> faced.actor, faced.call.amount, faced.least_raise, faced.all_in.amount
    (1, 5, 10, 40)
    """

    most_in: tuple[float, ...]  # what each seat has put in once it is all-in
    put_in: tuple[float, ...]  # by each seat so far in the hand, with its own ante
    dead: float  # the chips in the pot that count as nobody's bet, such as a big-blind ante
    big_blind: float
    live: tuple[int, ...]  # the seats that haven't folded
    waiting: tuple[int, ...]  # the seats still to act, in order
    opener: int  # the seat from which the action starts on the flop, the turn and the river
    last_raise: float  # the largest on this street, which the next raise must at least match
    floor: float = 0  # what a seat had put in as this street began
    is_preflop: bool = True
    history: tuple[Move, ...] = ()  # of this street

    @staticmethod
    def after_posts(
        most_in: tuple[float, ...], blinds: tuple[float, ...], big_blind: float, opener: int
    ) -> "Betting":
        """Start a real hand from the blinds that were posted. Its antes are no part of `most_in`."""
        seats = tuple(range(len(most_in)))
        return Betting(
            most_in=most_in,
            put_in=blinds,
            dead=0,
            big_blind=big_blind,
            live=seats,
            waiting=tuple(seat for seat in seats if blinds[seat] < most_in[seat]),
            opener=opener,
            last_raise=big_blind,
        )

    @staticmethod
    def after_the_flop(stacks: tuple[float, ...], pot: float, big_blind: float) -> "Betting":
        """Start a flop, a turn or a river, with seat 0 first to act."""
        start = Betting.after_posts(stacks, (0,) * len(stacks), big_blind, opener=0)
        return replace(start, dead=pot, is_preflop=False)

    @property
    def actor(self) -> int | None:
        """Return None once the street is over. With nothing to call or raise, a seat has no turn."""
        if len(self.live) < 2 or not self.waiting:
            return None
        return self.waiting[0] if self._owes or self._may_raise else None

    @property
    def call(self) -> Action:
        """Return the actor's call, or their check if there is nothing to call."""
        kind = ActionKind.CALL if self._owes else ActionKind.CHECK
        return Action(kind, min(self._level, self.most_in[self.waiting[0]]) - self.floor)

    @property
    def all_in(self) -> Action | None:
        """Return None if the actor may not raise, hasn't the chips, or has nobody to raise."""
        if not self._may_raise:
            return None
        return Action(ActionKind.ALL_IN, self.most_in[self.waiting[0]] - self.floor)

    @property
    def is_raising_closed(self) -> bool:
        """Whether all that stops a raise is an all-in that didn't reopen the betting."""
        return self._is_closed_to_the_actor and self._has_chips_to_raise

    @property
    def bet_faced(self) -> float:
        return self._level - self.floor

    @property
    def least_raise(self) -> float:
        """Return the smallest amount that the actor may bet or raise to, short of all-in."""
        return self.bet_faced + self.last_raise

    def action_to(self, amount: float) -> Action:
        """Name the action that leaves the actor with this much in on the street."""
        seat, total = self.waiting[0], self.floor + amount
        if total <= max(*self.put_in, self._opening_bet) * (1 + ROUNDING):
            has_added = total > self.put_in[seat] * (1 + ROUNDING)
            return Action(ActionKind.CALL if has_added else ActionKind.CHECK, amount)
        if total >= self.most_in[seat] * (1 - ROUNDING):
            return Action(ActionKind.ALL_IN, amount)
        is_first = not self.is_preflop and max(self.put_in) <= self.floor
        return Action(ActionKind.BET if is_first else ActionKind.RAISE, amount)

    def after(self, action: Action) -> Self:
        seat, waiting = self.waiting[0], self.waiting[1:]
        history = (*self.history, Move(seat, action))
        if action.kind is ActionKind.FOLD:
            return replace(self.without(seat), history=history)
        most, total, put_in = self.most_in[seat], self.floor + action.amount, list(self.put_in)
        put_in[seat], last_raise = (
            most if total >= most * (1 - ROUNDING) else total,
            self.last_raise,
        )
        if action.is_aggressive:
            last_raise = max(last_raise, action.amount - self.bet_faced)
            waiting = tuple([other for other in self._with_chips(seat) if other != seat])
        return replace(
            self, put_in=tuple(put_in), waiting=waiting, last_raise=last_raise, history=history
        )

    def without(self, seat: int) -> Self:
        """Take a seat out of the hand, whether or not it is that seat's turn."""
        live = tuple([other for other in self.live if other != seat])
        waiting = tuple([other for other in self.waiting if other != seat])
        return replace(self, live=live, waiting=waiting)

    def next_street(self) -> Self:
        """Deal on, once this street's betting is over."""
        return replace(
            self,
            waiting=self._with_chips(self.opener),
            last_raise=self.big_blind,
            floor=max(self.put_in),
            is_preflop=False,
            history=(),
        )

    @property
    def playing_on(self) -> tuple[int, ...]:
        """Once this street is over, return the seats that bet on the next, from the first to act."""
        seats = self._with_chips(self.opener)
        return seats if seats[1:] else ()

    @property
    def stakes(self) -> Stakes:
        return Stakes(tuple(map(self.behind, range(len(self.put_in)))), self.put_in, self.dead)

    @property
    def pot(self) -> float:
        """Return the pot, with the bets that are still in front of the seats."""
        return sum(self.put_in) + self.dead

    def pot_for(self, seat: int) -> float:
        """Return the pot without any chips that this seat could never match."""
        return sum(min(chips, self.most_in[seat]) for chips in self.put_in) + self.dead

    def behind(self, seat: int) -> float:
        return self.most_in[seat] - self.put_in[seat]

    def is_all_in(self, seat: int) -> bool:
        return self.put_in[seat] == self.most_in[seat]

    def _with_chips(self, first: int) -> tuple[int, ...]:
        seats = [seat for seat in self.live if self.put_in[seat] != self.most_in[seat]]
        before = bisect_left(seats, first)
        return (*seats[before:], *seats[:before])

    @property
    def _is_closed_to_the_actor(self) -> bool:
        """A player who has acted may raise again only once the bet has grown by a full raise.

        So one all-in of less than that doesn't reopen the betting, though several together may.
        """
        seat = self.waiting[0]
        for mover, action in reversed(self.history):
            if action.kind in _FULL_RAISES and mover != seat:
                break
            if mover == seat:
                return self._level - self.put_in[seat] < self.last_raise - self._level * ROUNDING
        return False

    @property
    def _may_raise(self) -> bool:
        return self._has_chips_to_raise and not self._is_closed_to_the_actor

    @property
    def _has_chips_to_raise(self) -> bool:
        seat, level = self.waiting[0], self._level * (1 + ROUNDING)
        if self.most_in[seat] > level:
            for other in self.live:
                if other != seat and self.most_in[other] > level:
                    return True
        return False

    @property
    def _deepest_opponent(self) -> float:
        return max([self.most_in[other] for other in self.live if other != self.waiting[0]])

    @property
    def _opening_bet(self) -> float:
        """Return what it costs to play before anyone has bet or raised."""
        return self.floor + self.big_blind if self.is_preflop else self.floor

    @property
    def _level(self) -> float:
        """Return what the actor must have in to stay. A short big blind doesn't lower it."""
        highest = max(self.put_in)
        if not self.is_preflop or highest >= self._opening_bet:
            return highest
        return max(highest, min(self._opening_bet, self._deepest_opponent))

    @property
    def _owes(self) -> bool:
        return self.put_in[self.waiting[0]] < self._level * (1 - ROUNDING)


_FULL_RAISES = ActionKind.BET, ActionKind.RAISE
