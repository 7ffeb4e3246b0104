"""A player's turns before the flop, as the solver would pose them."""

from dataclasses import dataclass

from pokermath.errors import InputError
from pokermath.histories.hand import Hand
from pokermath.preflop.tree.lines import START, is_shut_out, play_line, step_of
from pokermath.preflop.tree.rules import DEEPEST_STACK
from pokermath.table.actions import Action, ActionKind
from pokermath.table.preflop_betting import PreflopBetting
from pokermath.table.table import Table


@dataclass(frozen=True)
class Turn:
    move: int  # its place in `Hand.preflop`
    depth: float  # the effective stack, in big blinds
    line: tuple[str, ...] = ()  # up to and with the seat's own step. Empty if it can't be posed
    reason: str = ""  # why it can't be graded, if it can't

    @property
    def path(self) -> str:
        """Return the name of the decision that the seat faced."""
        return "-".join(self.line[:-1]) or START


def table_of(hand: Hand) -> Table:
    """For chips. It raises InputError if the solver can't seat it."""
    stacks = tuple(player.stack for player in hand.players)
    small = hand.small_blind * hand.has_small_blind
    return Table(stacks, small, hand.big_blind, hand.ante, hand.bb_ante)


def turns_of(hand: Hand, seat: int) -> list[Turn]:
    turns, live = [], set(range(len(hand.players)))
    lines = _lines_through(hand) if any(move.seat == seat for move in hand.preflop) else []
    for at, (move, line) in enumerate(zip(hand.preflop, lines, strict=False)):
        if move.seat == seat and line is not None:
            faced = max(hand.players[other].stack for other in live - {seat})
            depth = min(hand.players[seat].stack, faced) / hand.big_blind
            reason = line if isinstance(line, str) else ""
            if not reason and depth > DEEPEST_STACK:
                reason = f"Deeper than {DEEPEST_STACK} bb"
            if not (reason or hand.players[seat].cards):
                reason = "The cards weren't shown"
            turns.append(Turn(at, depth, () if isinstance(line, str) else line, reason))
        if move.action.kind == ActionKind.FOLD:
            live.remove(move.seat)
    return turns


def _lines_through(hand: Hand) -> list[tuple[str, ...] | str | None]:
    """For each move: the line with it; why there is none; or None, if the move was no choice."""
    if reason := _unusual_posts(hand):
        return [reason] * len(hand.preflop)
    try:
        table = table_of(hand)
    except InputError:
        return ["Three were all-in from posting"] * len(hand.preflop)
    betting = PreflopBetting.start(table)
    steps: tuple[str, ...] = ()
    lines: list[tuple[str, ...] | str | None] = []
    for move in hand.preflop:
        if move.seat != betting.actor:
            if betting.is_all_in(move.seat) and move.action.kind == ActionKind.FOLD:
                break  # the room took the pot from an absent player, which no tree does
            lines.append(None)
            continue
        is_forced = is_shut_out(betting)
        try:
            betting = play_line(table, (*steps, _step(betting, move.action)))
        except InputError as error:
            is_crowded = error.code == "fourth_in"
            reason = "Four or more were in" if is_crowded else "The solver has no such line"
            return lines + [reason] * (len(hand.preflop) - len(lines))
        steps = (*steps, step_of(betting.history[-1][1], table))
        lines.append("Three were in already" if is_forced else steps)
    rest = hand.preflop[len(lines) :]
    return lines + [
        None if betting.is_all_in(move.seat) else "An all-in player was folded" for move in rest
    ]


def _unusual_posts(hand: Hand) -> str:
    """Say what a cash hand's pot started with that the solver's table can't have, if anything."""
    if any(player.straddle for player in hand.players):
        return "There was a straddle"
    if any(player.extra_blind or player.dead_blind for player in hand.players):
        return "A player posted an extra blind"
    return "The room added money to the pot" if hand.added else ""


def _step(betting: PreflopBetting, action: Action) -> str:
    """A raise that nobody could answer is written as all-in, which `play_line` takes as a call."""
    return "a" if action.is_aggressive and not betting.all_in else step_of(action, betting.table)
