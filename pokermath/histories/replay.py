"""Playing a transcript through. Every turn must be in order, and the chips must add up."""

from pokermath.errors import InputError
from pokermath.histories.hand import Hand, Move, Player
from pokermath.histories.transcript import Line, Transcript, Verb
from pokermath.table.actions import ActionKind
from pokermath.table.table import FEWEST_SEATS, MOST_SEATS

_POSTS = (Verb.ANTE, Verb.SMALL_BLIND, Verb.BIG_BLIND)
_TURNS = (Verb.FOLD, Verb.CHECK, Verb.ADD, Verb.RAISE_TO)
_CUT_OFF = "It is cut off before its end."
_CRUMB = 0.005  # chips have at most two decimals

Posts = dict[Verb, dict[str, float]]  # by the poster's name


def replay(number: str, transcript: Transcript) -> Hand:
    """Or raise InputError, with the reason to skip it."""
    lines = transcript.lines
    if not any(line.verb is Verb.WIN for line in lines):
        raise InputError(_CUT_OFF)
    posts: Posts = {verb: {} for verb in _POSTS}
    for line in lines:
        if line.verb in _POSTS:
            posts[line.verb][line.name] = line.chips
    names = _in_order_of_action(transcript, posts)
    stacks = [transcript.seats[name].stack for name in names]
    small, big, ante = _level(transcript, posts)
    antes = [posts[Verb.ANTE].get(name, 0.0) for name in names]
    is_bb_ante = [*posts[Verb.ANTE]] == names[-1:]
    has_small_blind = bool(posts[Verb.SMALL_BLIND]) or _is_all_in_for_the_small(
        transcript, names, antes
    )

    blinds = {**posts[Verb.SMALL_BLIND], **posts[Verb.BIG_BLIND]}
    first_after_the_flop = len(names) - (2 if has_small_blind and len(names) > 2 else 1)
    chips = _Chips(stacks, antes, [blinds.get(name, 0.0) for name in names], big, transcript.slack)
    seats = {name: seat for seat, name in enumerate(names)}
    preflop, won, cards = [], [0.0] * len(names), [""] * len(names)
    places = {line.name: int(line.chips) for line in lines if line.verb is Verb.FINISH}
    board, board_at_last_turn = "", [0] * len(names)
    for line in lines:
        if line.verb in _TURNS:
            move = chips.take(seats[line.name], line)
            board_at_last_turn[move.seat] = len(board) // 2
            if not board:
                preflop.append(move)
        elif line.verb is Verb.DEAL:
            chips.next_street(first_after_the_flop)
            board = line.cards if len(line.cards) > 2 else board + line.cards
        elif line.verb is Verb.WIN:
            won[seats[line.name]] += line.chips
        elif line.verb is Verb.SHOW and len(line.cards) == 4:
            cards[seats[line.name]] = cards[seats[line.name]] or line.cards
    _check_cards(board, cards, is_showdown=len(chips.live) > 1)
    invested = chips.settle(won, dead=antes[-1] if is_bb_ante else 0.0)
    players = tuple(
        Player(
            name,
            stacks[seat],
            round(invested[seat], 2),
            round(won[seat], 2),
            cards[seat],
            transcript.seats[name].bounty,
            seat not in chips.live,
            board_at_last_turn[seat],
            places.get(name, 0),
        )
        for seat, name in enumerate(names)
    )
    return Hand(
        *(transcript.event, number, transcript.played, small, big),
        *((0.0, ante) if is_bb_ante else (ante, 0.0)),
        has_small_blind,
        players,
        seats.get(transcript.hero),
        tuple(preflop),
        board,
    )


def _in_order_of_action(transcript: Transcript, posts: Posts) -> list[str]:
    """Those who were dealt in. Someone who neither posts nor acts wasn't."""
    active = {line.name for line in transcript.lines if line.verb is not Verb.FINISH}
    transcript.seats = seats = {name: s for name, s in transcript.seats.items() if name in active}
    if not FEWEST_SEATS <= len(seats) <= MOST_SEATS or not all(s.stack for s in seats.values()):
        raise InputError("Its seats can't be read.")
    if len(posts[Verb.BIG_BLIND]) > 1 or len(posts[Verb.SMALL_BLIND]) > 1:
        raise InputError("More than two blinds were posted.")
    small, big = (next(iter(posts[verb]), "") for verb in (Verb.SMALL_BLIND, Verb.BIG_BLIND))
    if not big:  # all-in for the ante
        near = transcript.after(seats[small].number if small else transcript.button)
        candidates = near[:1] if small or len(near) == 2 else near[1::-1]
        spent = posts[Verb.ANTE]
        big = next((name for name in candidates if spent.get(name) == seats[name].stack), "")
    if not big:
        raise InputError("Nobody posts the big blind.")
    names = transcript.after(seats[big].number)
    if small not in ("", names[-2]):
        raise InputError("The blinds aren't next to each other.")
    return names


def _is_all_in_for_the_small(transcript: Transcript, names: list[str], antes: list[float]) -> bool:
    """Whether the seat before the big blind would have posted, but for the ante."""
    seat = transcript.seats[names[-2]]
    return antes[-2] == seat.stack and (seat.number != transcript.button or len(names) == 2)


def _level(transcript: Transcript, posts: Posts) -> tuple[float, float, float]:
    """A post that leaves chips behind is surer than the header, which can be a level out."""
    seats, antes = transcript.seats, posts[Verb.ANTE]

    def in_full(verb: Verb) -> float:
        for name, chips in posts[verb].items():
            if chips + antes.get(name, 0) * (verb is not Verb.ANTE) < seats[name].stack - _CRUMB:
                return chips
        return 0.0

    small, big = in_full(Verb.SMALL_BLIND), in_full(Verb.BIG_BLIND)
    stated_small = transcript.small_blind or small
    if transcript.big_blind and big in (0, transcript.big_blind) and small in (0, stated_small):
        small, big = stated_small, transcript.big_blind
    if not (small or big):
        raise InputError("No blind is posted in full, and its level isn't printed.")
    big = big or max([2 * small, *posts[Verb.BIG_BLIND].values()])
    small = small or big / 2
    if not 0 < small <= big:
        raise InputError("Its blinds can't be read.")
    return small, big, in_full(Verb.ANTE) or max([transcript.ante, *antes.values()])


def _check_cards(board: str, cards: list[str], is_showdown: bool) -> None:
    if len(board) not in ((10,) if is_showdown else (0, 6, 8, 10)):
        raise InputError("Its board is incomplete.")
    known = board + "".join(cards)
    if len({known[at : at + 2] for at in range(0, len(known), 2)}) * 2 < len(known):
        raise InputError("It deals a card twice.")


class _Chips:
    """The betting, on every street. Lists are by seat."""

    def __init__(
        self, stacks: list[float], antes: list[float], blinds: list[float], big: float, slack: float
    ) -> None:
        self._stacks, self._slack = stacks, slack
        self._street, self._level = blinds, big  # a short big blind doesn't lower the price
        self._behind = [s - a - b for s, a, b in zip(stacks, antes, blinds, strict=True)]
        if min(self._behind) < -_CRUMB:
            raise InputError("A post is more than its stack.")
        self.live = list(range(len(stacks)))
        self._waiting = self._with_chips(0)

    def take(self, seat: int, line: Line) -> Move:
        verb, street = line.verb, self._street
        is_all_in = self._behind[seat] < _CRUMB and seat in self.live
        if self._waiting[:1] == [seat] and len(self.live) > 1:
            del self._waiting[0]
        elif not (verb is Verb.FOLD and is_all_in):  # a room may fold an absent all-in player
            raise InputError("Someone acts out of turn, so a line may be missing.")
        if verb is Verb.FOLD:
            self.live.remove(seat)
            return Move(seat, ActionKind.FOLD, 0.0)
        added = line.chips - street[seat] if verb is Verb.RAISE_TO else line.chips
        if not -_CRUMB < added < self._behind[seat] + self._slack:
            raise InputError("Someone bets chips that they don't have.")
        added = min(added, self._behind[seat])
        self._behind[seat] -= added
        street[seat] = total = round(street[seat] + added, 2)
        if total > self._level:
            self._level = total
            self._waiting = [other for other in self._with_chips(seat) if other != seat]
            return Move(seat, ActionKind.RAISE, total)
        if total < max(street) - self._slack and self._behind[seat] > self._slack:
            raise InputError("Someone stays in without matching the bet.")
        return Move(seat, ActionKind.CALL if added else ActionKind.CHECK, total)

    def next_street(self, first: int) -> None:
        if not self._is_closed():
            raise InputError(
                "A street is dealt before the betting is over, so a line may be missing."
            )
        self._street, self._level = [0.0] * len(self._street), 0.0
        self._waiting = self._with_chips(first)

    def settle(self, won: list[float], dead: float) -> list[float]:
        """What each invested. If `won` includes the chips that nobody matched, they are taken out."""
        if not self._is_closed():
            raise InputError(_CUT_OFF)
        invested = [stack - left for stack, left in zip(self._stacks, self._behind, strict=True)]
        bets = [*invested[:-1], invested[-1] - dead]
        second, most = sorted(bets)[-2:]
        owner, unmatched, missing = bets.index(most), most - second, sum(invested) - sum(won)
        invested[owner] -= unmatched
        if abs(missing) <= self._slack < abs(missing - unmatched):
            won[owner], missing = won[owner] - unmatched, unmatched
        if abs(missing - unmatched) > self._slack or won[owner] < -self._slack:
            raise InputError("Its winnings don't add up to its pot.")
        if any(chips > self._slack and seat not in self.live for seat, chips in enumerate(won)):
            raise InputError("A player who folded wins.")
        return invested

    def _with_chips(self, first: int) -> list[int]:
        seats = [seat for seat in self.live if self._behind[seat] > _CRUMB]
        return [seat for seat in seats if seat >= first] + [seat for seat in seats if seat < first]

    def _is_closed(self) -> bool:
        """The only player with chips needn't act, unless they are behind."""
        if len(self.live) < 2 or not self._waiting:
            return True
        is_alone = len(self._with_chips(0)) == 1
        return is_alone and self._street[self._waiting[0]] >= max(
            self._street[s] for s in self.live
        )
