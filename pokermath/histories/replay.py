"""Playing a transcript through. Every turn must be in order, and the chips must add up."""

from dataclasses import replace

from pokermath.errors import InputError
from pokermath.histories.boards import Boards
from pokermath.histories.hand import Event, Hand, SeatInHand
from pokermath.histories.posts import Posts, read_posts
from pokermath.histories.transcript import CRUMB, TURNS, Line, Transcript, Verb
from pokermath.histories.winnings import read_winnings
from pokermath.table.actions import FOLD, Action, Move
from pokermath.table.betting import Betting

_CUT_OFF = "It is cut off before its end."
_DEALT_EARLY = "A street is dealt before the betting is over, so a line may be missing."


def replay(number: str, transcript: Transcript, text: str) -> Hand:
    """Check a transcript and return its hand, or raise InputError with the reason to skip it."""
    lines = transcript.lines
    if not any(line.verb in (Verb.WIN, Verb.CASH_OUT) for line in lines):
        raise InputError(_CUT_OFF)
    posts = read_posts(transcript)
    seats = {name: seat for seat, name in enumerate(posts.names)}
    play, cards = _Play(transcript, posts), [""] * len(seats)
    for line in lines:
        if line.verb in TURNS:
            play.take_turn(seats[line.name], line)
        elif line.verb is Verb.DEAL:
            play.deal(line)
        elif line.verb is Verb.SHOW and len(line.cards) == 4:
            cards[seats[line.name]] = cards[seats[line.name]] or line.cards
    betting, boards = play.finish(), play.boards
    boards.check(cards, is_showdown=len(betting.live) > 1)
    if betting.actor is not None:
        raise InputError(_CUT_OFF)
    winnings = read_winnings(transcript, posts, betting, cards, boards.runs)

    places = {line.name: int(line.chips) for line in lines if line.verb is Verb.FINISH}
    players = tuple(
        SeatInHand(
            name,
            transcript.seats[name].stack,
            winnings.invested[seat],
            winnings.won[seat],
            cards[seat],
            transcript.seats[name].bounty,
            seat not in betting.live,
            play.board_at_last_turn[seat],
            places.get(name, 0),
            post.straddle,
            post.extra_blind,
            post.dead_blind,
            winnings.cashed_out[seat],
        )
        for seat, (name, post) in enumerate(zip(posts.names, posts.by_seat, strict=True))
    )
    event = _session_of(transcript, posts) if transcript.event.is_cash else transcript.event
    return Hand(
        *(event, number, transcript.played, posts.small_blind, posts.big_blind),
        *((0.0, posts.ante) if posts.is_bb_ante else (posts.ante, 0.0)),
        posts.has_small_blind,
        players,
        seats.get(transcript.hero),
        tuple(map(tuple, play.streets)),
        boards.first,
        text,
        other_boards=tuple(boards.runs[1:]),
        rake=winnings.rake,
        added=transcript.added,
        is_bomb_pot=posts.is_bomb_pot,
    )


def _session_of(transcript: Transcript, posts: Posts) -> Event:
    """Name a cash hand's session by its stakes, and number it by its day and stakes."""
    currency = transcript.event.currency
    blinds = (f"{blind:,.2f}".removesuffix(".00") for blind in (posts.small_blind, posts.big_blind))
    if currency.isalpha():
        stakes = f"{'/'.join(blinds)} {currency}"
    else:
        stakes = "/".join(currency + blind for blind in blinds)
    number = f"{transcript.played[:10]} {stakes}".strip()
    return replace(transcript.event, number=number, name=stakes)


class _Play:
    """A hand's betting and its boards, as far as they have been read."""

    def __init__(self, transcript: Transcript, posts: Posts) -> None:
        self.streets: list[list[Move]] = [[]]
        self.boards = Boards()
        self.board_at_last_turn = [0] * len(posts.names)
        self._betting = posts.first_betting(transcript)
        self._transcript, self._posts = transcript, posts
        self._leaving: list[int] = []  # seats that have folded ahead of their turn

    def take_turn(self, seat: int, line: Line) -> None:
        """In a cash game a player may fold early, to leave or to move on. It counts in its turn."""
        betting = self._betting
        if self._posts.is_bomb_pot and line.verb is Verb.CHECK and not self.boards.first:
            return
        is_early = seat != betting.actor and seat in betting.live and seat not in self._leaving
        if line.verb is Verb.FOLD and is_early and self._transcript.event.is_cash:
            self._leaving.append(seat)
        else:
            self._move(seat, _action_of(betting, seat, line, self._transcript.slack))
            self._fold_those_leaving()

    def deal(self, line: Line) -> None:
        if self.boards.deal(line):
            if self._betting.actor is not None:
                raise InputError(_DEALT_EARLY)
            self._betting = self._betting.next_street()
            self.streets += [[] for _ in range(len(self.streets), len(self.boards.first) // 2 - 1)]
            self._fold_those_leaving()

    def finish(self) -> Betting:
        """A player who leaves once the pot is theirs has not folded."""
        for seat in self._leaving:
            if self._betting.actor is not None:
                self._move(seat, FOLD)
        return self._betting

    def _fold_those_leaving(self) -> None:
        while self._leaving and (seat := self._betting.actor) is not None and seat in self._leaving:
            self._leaving.remove(seat)
            self._move(seat, FOLD)

    def _move(self, seat: int, action: Action) -> None:
        betting = self._betting
        self._betting = betting.without(seat) if action is FOLD else betting.after(action)
        self.streets[-1].append(Move(seat, action))
        self.board_at_last_turn[seat] = len(self.boards.first) // 2


def _action_of(betting: Betting, seat: int, line: Line, slack: float) -> Action:
    """A raise that breaks the rules is still read, since the room allowed it."""
    is_in_turn = betting.waiting[:1] == (seat,) and len(betting.live) > 1
    # A room may fold an all-in player who is absent.
    if line.verb is Verb.FOLD and (
        is_in_turn or (seat in betting.live and betting.is_all_in(seat))
    ):
        return FOLD
    if not is_in_turn:
        raise InputError("Someone acts out of turn, so a line may be missing.")
    own, most = betting.put_in[seat] - betting.floor, betting.most_in[seat] - betting.floor
    amount = line.chips if line.verb is Verb.RAISE_TO else own + line.chips
    if not own - CRUMB < amount < most + slack:
        raise InputError("Someone bets chips that they don't have.")
    if amount + slack < min(max(betting.put_in) - betting.floor, most):
        raise InputError("Someone stays in without matching the bet.")
    return betting.action_to(round(min(max(amount, 0.0), most), 2))
