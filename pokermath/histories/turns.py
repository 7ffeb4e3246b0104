"""A player's turns before the flop, as the solver would pose them."""

from dataclasses import dataclass
from functools import lru_cache

from pokermath.errors import InputError
from pokermath.histories.played import PlayedHand
from pokermath.preflop.tree.lines import START, action_of, is_shut_out, step_of
from pokermath.table.actions import Action, ActionKind
from pokermath.table.preflop_betting import PreflopBetting
from pokermath.table.table import MOST_IN

NO_CARDS = "The cards weren't shown"


@dataclass(frozen=True)
class Turn:
    move: int  # its place among the hand's moves
    depth: float  # the effective stack, in big blinds
    line: tuple[str, ...] = ()  # up to and with the seat's own step. Empty if it can't be posed
    reason: str = ""  # why it can't be graded, if it can't

    @property
    def path(self) -> str:
        """Return the name of the decision that the seat faced."""
        return "-".join(self.line[:-1]) or START


def turns_of(played: PlayedHand) -> list[Turn]:
    """Return the hero's turns."""
    turns, hero = [], played.hero
    own = [each for each in played.moments if each.seat == hero and not each.street]
    lines = lines_through(played) if own else []
    for moment in own:
        if (line := lines[moment.move]) is None:
            continue
        depth = played.depth_at(moment)
        if isinstance(line, str):
            turns.append(Turn(moment.move, depth, (), line))
        else:
            turns.append(Turn(moment.move, depth, line, "" if played.cards else NO_CARDS))
    return turns


@lru_cache(maxsize=4)
def lines_through(played: PlayedHand) -> list[tuple[str, ...] | str | None]:
    """For each move: the line with it; why there is none; or None, if the move was no choice."""
    table, moves = played.table, [each for each in played.moments if not each.street]
    if reason := _unusual_posts(played):
        return [reason] * len(moves)
    betting = PreflopBetting.start(table)
    steps: tuple[str, ...] = ()
    lines: list[tuple[str, ...] | str | None] = []
    for move in moves:
        if move.seat != betting.actor:
            if betting.is_all_in(move.seat) and move.action.kind == ActionKind.FOLD:
                break  # the room took the pot from an absent player, which no tree does
            lines.append(None)
            continue
        is_forced = is_shut_out(betting)
        try:
            betting = betting.after(action_of(betting, _step(betting, move.action)))
        except InputError as error:
            is_crowded = error.code == "fourth_in"
            reason = "Four or more were in" if is_crowded else "The solver has no such line"
            return lines + [reason] * (len(moves) - len(lines))
        steps = (*steps, step_of(betting.history[-1][1], table))
        lines.append("Three were in already" if is_forced else steps)
    return lines + [
        None if betting.is_all_in(move.seat) else "An all-in player was folded"
        for move in moves[len(lines) :]
    ]


def _unusual_posts(played: PlayedHand) -> str:
    """Say what the pot started with that the solver's table can't have, if anything."""
    if not played.posts:
        return "The room added money to the pot" if played.added else ""
    if max(played.posts) > played.table.big_blind:
        return "There was a straddle"
    if sum(map(played.opening.is_all_in, played.opening.live)) >= MOST_IN:
        return "Three were all-in from posting"
    return "A player posted an extra blind"


def _step(betting: PreflopBetting, action: Action) -> str:
    """A raise that nobody could answer is written as all-in, which `play_line` takes as a call."""
    return "a" if action.is_aggressive and not betting.all_in else step_of(action, betting.table)
