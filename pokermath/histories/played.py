"""A real hand as one seat played it. It has positions and no names, so it can go in a link."""

import dataclasses
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from pokermath.amounts import amount_text
from pokermath.cards.deck import Cards, cards_text, read_cards
from pokermath.errors import InputError
from pokermath.histories.hand import Hand
from pokermath.table.actions import FOLD, Action, ActionKind
from pokermath.table.betting import Betting
from pokermath.table.preflop_betting import PreflopBetting
from pokermath.table.table import Table
from pokermath.text import quote

STREETS = ("preflop", "flop", "turn", "river")
LETTERS = {ActionKind.FOLD: "f", ActionKind.CHECK: "x", ActionKind.CALL: "c"}


class Step(NamedTuple):
    seat: int
    word: str  # one of LETTERS, or the chips that the seat bets or raises to on this street


@dataclass(frozen=True)
class Moment:
    """One move of a hand, with the betting on either side of it."""

    move: int  # its place among all the hand's moves
    street: int  # its place in STREETS
    players: int  # how many were in as the street began
    seat: int
    action: Action
    before: (
        PreflopBetting  # it stays a `PreflopBetting` on later streets, for the sake of its table
    )
    after: PreflopBetting

    @property
    def is_choice(self) -> bool:
        """A room may print a check by someone who had nobody to bet against, or fold a leaver."""
        return self.before.actor == self.seat

    @property
    def pot(self) -> float:
        """Return the pot that the seat plays for, with the bet faced as far as it can be matched."""
        return self.before.pot_for(self.seat)


@dataclass(frozen=True)
class PlayedHand:
    table: Table
    hero: int
    cards: str  # the hero's, if they are known
    board: str
    streets: tuple[tuple[Step, ...], ...]
    # These are for a hand that started in a way that a `Table` can't, such as with a straddle.
    posts: tuple[float, ...] = ()  # each seat's live blind. In a bomb pot they are all 0
    dead: tuple[float, ...] = ()  # what each seat posted that doesn't count towards a call
    added: float = 0.0  # to the pot, by the room

    @classmethod
    def of(cls, hand: Hand, seat: int | None = None, table: Table | None = None) -> "PlayedHand":
        """The seat is the hero's unless another is given. `table` is `table_of` it, with payouts."""
        table, seat = table or table_of(hand), hand.hero or 0 if seat is None else seat
        streets = tuple(
            tuple(Step(mover, word_of(action)) for mover, action in moves) for moves in hand.streets
        )
        antes = [hand.ante - table.ante] * len(hand.players)
        antes[-1] += hand.bb_ante - table.bb_ante
        dead = tuple(
            min(player.dead_blind + ante, player.stack)
            for player, ante in zip(hand.players, antes, strict=True)
        )
        has_extras = any(player.straddle or player.extra_blind for player in hand.players)
        is_unusual = has_extras or any(dead) or hand.is_bomb_pot
        posts = tuple(map(hand.blind_of, range(len(dead)))) if is_unusual else ()
        cards = cards_text(sorted(read_cards(hand.players[seat].cards), reverse=True))
        whole = cls(table, seat, cards, hand.board, streets, posts, dead * any(dead), hand.added)
        # A room may print posts that its level doesn't explain, so follow the hand while it fits.
        followed: list[list[Step]] = [[]]
        with suppress(InputError):
            for moment in whole._play():
                followed += [[] for _ in range(len(followed), moment.street + 1)]
                followed[-1].append(streets[moment.street][len(followed[-1])])
        return dataclasses.replace(whole, streets=tuple(map(tuple, followed)))

    @cached_property
    def opening(self) -> PreflopBetting:
        """Return the betting once everyone has posted."""
        table, start = self.table, PreflopBetting.start(self.table)
        seats = range(len(table.stacks))
        start = replace(start, dead=start.dead + self.added + sum(self.dead))
        if not self.posts:
            return start
        most_in = tuple(start.most_in[seat] - sum(self.dead[seat : seat + 1]) for seat in seats)
        put_in = tuple(min(table.ante + self.posts[seat], most_in[seat]) for seat in seats)
        # Rooms differ on who acts first after a straddle, so the hand itself says.
        turns = [step.seat for step in self.streets[0] if max(self.posts) > table.big_blind]
        waiting = [seat for seat in seats if put_in[seat] < most_in[seat] and any(self.posts)]
        return replace(
            start,
            most_in=most_in,
            put_in=put_in,
            waiting=tuple(sorted(waiting, key=[*turns, *seats].index)),
            last_raise=max(*self.posts, table.big_blind),
        )

    @cached_property
    def moments(self) -> tuple[Moment, ...]:
        """Play the hand through, or raise InputError for the street on which that can't be done."""
        return tuple(self._play())

    def _play(self) -> Iterator[Moment]:
        betting, moves = self.opening, count()
        for street, steps in enumerate(self.streets):
            if street and steps and betting.actor is not None:
                who = self.table.positions[betting.actor]
                raise InputError(f"{who} has still to act here.", STREETS[street - 1])
            if steps and len(self.board_on(street)) < (0, 3, 4, 5)[street]:
                raise InputError(f"The board has no {STREETS[street]}.", "board")
            betting = betting.next_street() if street else betting
            players = len(betting.live)
            for step in steps:
                action = self._action_of(betting, step, street)
                is_leaving = action is FOLD and step.seat != betting.actor
                after = betting.without(step.seat) if is_leaving else betting.after(action)
                yield Moment(next(moves), street, players, step.seat, action, betting, after)
                betting = after

    @property
    def later_choices(self) -> list[Moment]:
        """Return the hero's decisions after the flop."""
        own = (each for each in self.moments if each.seat == self.hero)
        return [each for each in own if each.street and each.is_choice]

    def depth_at(self, moment: Moment) -> float:
        """Return the seat's effective stack as the hand began, against those still in, in big blinds."""
        stacks = self.table.stacks
        faced = max(stacks[other] for other in moment.before.live if other != moment.seat)
        return min(stacks[moment.seat], faced) / self.table.big_blind

    def board_on(self, street: int) -> Cards:
        return read_cards(self.board)[: street + 2] if street else ()

    def _action_of(self, betting: Betting, step: Step, street: int) -> Action:
        who, field = self.table.positions[step.seat], STREETS[street]
        if len(betting.live) < 2 or step.seat not in betting.live:
            raise InputError(f"{who} is out of the hand by then, or has won it.", field)
        if step.word == "f":
            return FOLD
        if betting.waiting[:1] != (step.seat,):
            raise InputError(f"{who}'s {quote(step.word)} is out of turn.", field)
        if step.word == "x" and betting.actor is not None and betting.call.kind is ActionKind.CALL:
            raise InputError(f"{who} faces a bet, and can't check.", field)
        if step.word in ("x", "c") or not (betting.all_in or betting.is_raising_closed):
            return betting.call
        if float(step.word) <= betting.bet_faced:
            raise InputError(f"{who}'s {quote(step.word)} isn't more than the bet faced.", field)
        return betting.action_to(min(float(step.word), betting.most_in[step.seat] - betting.floor))


def word_of(action: Action) -> str:
    return LETTERS.get(action.kind) or amount_text(action.amount)


def table_of(hand: Hand) -> Table:
    """Return the table for chips. If the antes would put three seats all-in, it has none."""
    stacks = tuple(player.stack for player in hand.players)
    blinds = hand.small_blind * hand.has_small_blind, hand.big_blind
    try:
        return Table(stacks, *blinds, hand.ante, hand.bb_ante)
    except InputError:
        return Table(stacks, *blinds)
