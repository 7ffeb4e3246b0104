"""Who was dealt in, in what order, and what each of them posted before the cards."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from pokermath.errors import InputError
from pokermath.histories.transcript import CRUMB, TURNS, Transcript, Verb
from pokermath.table.betting import Betting
from pokermath.table.table import FEWEST_SEATS, MOST_SEATS

_POSTS = Verb.ANTE, Verb.SMALL_BLIND, Verb.BIG_BLIND, Verb.STRADDLE, Verb.EXTRA_BLIND, Verb.DEAD
_ODD_SMALL_BLIND = 0.4  # of a big blind that can't be halved, as in $0.10/$0.25

_Printed = dict[Verb, dict[str, float]]  # by the poster's name


class Post(NamedTuple):
    """What one seat put in before the cards."""

    ante: float
    blind: float
    extra_blind: float  # posted out of turn, to be dealt in at once
    dead_blind: float  # a missed small blind, which doesn't count towards a call
    straddle: float

    @property
    def bet(self) -> float:
        return max(self.blind, self.extra_blind, self.straddle)


_NO_POST = Post(0.0, 0.0, 0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Posts:
    """The seats in order of action, with the big blind last, and the level that they played at."""

    names: list[str]
    by_seat: list[Post]
    small_blind: float
    big_blind: float
    ante: float
    is_bb_ante: bool
    has_small_blind: bool
    is_bomb_pot: bool  # everyone antes, and the betting starts on the flop

    def first_betting(self, transcript: Transcript) -> Betting:
        """Return the betting as it stands once everyone has posted."""
        most_in = tuple(
            round(transcript.seats[name].stack - post.ante - post.dead_blind, 2)
            for name, post in zip(self.names, self.by_seat, strict=True)
        )
        bets = tuple(round(post.bet, 2) for post in self.by_seat)
        if any(bet > most for bet, most in zip(bets, most_in, strict=True)):
            raise InputError("A post is more than its stack.")
        opener = len(bets) - (2 if self.has_small_blind and len(bets) > 2 else 1)
        betting = Betting.after_posts(most_in, bets, self.big_blind, opener)
        if self.is_bomb_pot:
            return replace(betting, waiting=())
        if any(post.straddle for post in self.by_seat):
            # Rooms differ on who acts first after a straddle, so the hand itself says.
            turns = [line.name for line in transcript.lines if line.verb in TURNS] + self.names
            waiting = sorted(betting.waiting, key=lambda seat: turns.index(self.names[seat]))
            return replace(betting, waiting=tuple(waiting), last_raise=max(bets))
        return betting


def read_posts(transcript: Transcript) -> Posts:
    """Check a transcript's posts, and drop from it the seats that weren't dealt in."""
    _keep_those_dealt_in(transcript)
    printed: _Printed = {verb: defaultdict(float) for verb in _POSTS}
    is_cash = transcript.event.is_cash
    for line in transcript.lines:
        if line.verb in _POSTS:
            is_added_up = is_cash and line.verb is not Verb.STRADDLE
            printed[line.verb][line.name] = line.chips + is_added_up * printed[line.verb][line.name]
    antes, smalls, bigs = printed[Verb.ANTE], printed[Verb.SMALL_BLIND], printed[Verb.BIG_BLIND]
    is_bomb_pot = is_cash and not (smalls or bigs) and len(antes) == len(transcript.seats)
    if is_bomb_pot:  # the order ends with the seat that would have had the big blind
        near = transcript.after(transcript.button)
        names = transcript.after(transcript.seats[near[len(near) > 2]].number)
    else:
        if is_cash:
            _set_extra_blinds_aside(transcript, printed)
        names = _in_order_of_action(transcript, printed)
    small, big, ante = _blinds_and_ante(transcript, printed)
    posters = {name for posts in printed.values() for name in posts}
    by_seat = [
        _post_of(name, printed, big, is_cash) if name in posters else _NO_POST for name in names
    ]
    has_small_blind = bool(smalls) or _is_all_in_for_the_small(transcript, names, antes)
    return Posts(
        names=names,
        by_seat=by_seat,
        small_blind=small,
        big_blind=big,
        ante=ante,
        is_bb_ante=[*antes] == names[-1:],
        has_small_blind=has_small_blind or is_bomb_pot,
        is_bomb_pot=is_bomb_pot,
    )


def _keep_those_dealt_in(transcript: Transcript) -> None:
    """Someone who neither posts nor acts wasn't dealt in."""
    active = {line.name for line in transcript.lines if line.verb not in (Verb.FINISH, Verb.DEAL)}
    transcript.seats = seats = {name: s for name, s in transcript.seats.items() if name in active}
    if not FEWEST_SEATS <= len(seats) <= MOST_SEATS or not all(s.stack for s in seats.values()):
        raise InputError("Its seats can't be read.")


def _set_extra_blinds_aside(transcript: Transcript, printed: _Printed) -> None:
    """Most rooms print a newcomer's post as one more blind. The real ones follow the button."""
    smalls, bigs = printed[Verb.SMALL_BLIND], printed[Verb.BIG_BLIND]
    names = transcript.after(transcript.button)
    pairs = [(names[at - 1], name) for at, name in enumerate(names) if name in bigs]
    if not pairs:
        return
    # A newcomer who posts both blinds may sit just before another who posts.
    small, big = next((pair for pair in pairs if pair[0] in smalls.keys() - bigs), pairs[0])
    for name in bigs.keys() - {big}:
        printed[Verb.EXTRA_BLIND][name] += bigs.pop(name)
    for name in smalls.keys() - {small}:
        printed[Verb.DEAD][name] += smalls.pop(name)


def _in_order_of_action(transcript: Transcript, printed: _Printed) -> list[str]:
    seats = transcript.seats
    if len(printed[Verb.BIG_BLIND]) > 1 or len(printed[Verb.SMALL_BLIND]) > 1:
        raise InputError("More than two blinds were posted.")
    small, big = (next(iter(printed[verb]), "") for verb in (Verb.SMALL_BLIND, Verb.BIG_BLIND))
    if not big:  # all-in for the ante
        near = transcript.after(seats[small].number if small else transcript.button)
        candidates = near[:1] if small or len(near) == 2 else near[1::-1]
        spent = printed[Verb.ANTE]
        big = next((name for name in candidates if spent.get(name) == seats[name].stack), "")
    if not big:
        raise InputError("Nobody posts the big blind.")
    names = transcript.after(seats[big].number)
    if small not in ("", names[-2]):
        raise InputError("The blinds aren't next to each other.")
    return names


def _is_all_in_for_the_small(
    transcript: Transcript, names: list[str], antes: dict[str, float]
) -> bool:
    """Whether the seat before the big blind would have posted, but for the ante."""
    seat = transcript.seats[names[-2]]
    is_all_in = antes.get(names[-2]) == seat.stack
    return is_all_in and (seat.number != transcript.button or len(names) == 2)


def _blinds_and_ante(transcript: Transcript, printed: _Printed) -> tuple[float, float, float]:
    """In a tournament, a post that leaves chips behind is surer than the header, which can lag."""
    seats, antes, is_cash = transcript.seats, printed[Verb.ANTE], transcript.event.is_cash

    def in_full(verb: Verb) -> float:
        for name, chips in printed[verb].items():
            if chips + antes.get(name, 0) * (verb is not Verb.ANTE) < seats[name].stack - CRUMB:
                return chips
        return 0.0

    small, big = in_full(Verb.SMALL_BLIND), in_full(Verb.BIG_BLIND)
    stated_small = transcript.small_blind or small
    is_agreed = big in (0, transcript.big_blind) and small in (0, stated_small)
    if transcript.big_blind and (is_agreed or is_cash):
        small, big = stated_small, transcript.big_blind
    if not (small or big):
        raise InputError("No blind is posted in full, and its level isn't printed.")
    big = big or max([2 * small, *printed[Verb.BIG_BLIND].values()])
    is_odd = is_cash and round(big * 100) % 10 == 5
    small = small or (round(_ODD_SMALL_BLIND * big, 2) if is_odd else big / 2)
    if not 0 < small <= big:
        raise InputError("Its blinds can't be read.")
    return small, big, in_full(Verb.ANTE) or max([transcript.ante, *antes.values()])


def _post_of(name: str, printed: _Printed, big_blind: float, is_cash: bool) -> Post:
    """Rooms may print a live and a dead blind as one amount. At most a big blind of it is live."""
    ante, small, big, straddle, extra, dead = [printed[verb].get(name, 0.0) for verb in _POSTS]
    if not is_cash:
        return Post(ante, big or small, extra, dead, straddle)
    total, blind = round(small + big + extra + dead, 2), min(big or small, big_blind)
    live = min(total, big_blind) if extra or total > big_blind else blind
    return Post(ante, blind, live * (live > blind), round(total - live, 2), straddle)
