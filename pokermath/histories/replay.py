"""Playing a transcript through. Every turn must be in order, and the chips must add up."""

from pokermath.errors import InputError
from pokermath.histories.hand import Hand, SeatInHand
from pokermath.histories.transcript import Line, Transcript, Verb
from pokermath.table.actions import FOLD, Action, Move
from pokermath.table.betting import Betting
from pokermath.table.table import FEWEST_SEATS, MOST_SEATS

_POSTS = (Verb.ANTE, Verb.SMALL_BLIND, Verb.BIG_BLIND)
_TURNS = (Verb.FOLD, Verb.CHECK, Verb.ADD, Verb.RAISE_TO)
_CUT_OFF = "It is cut off before its end."
_DEALT_EARLY = "A street is dealt before the betting is over, so a line may be missing."
_CRUMB = 0.005  # chips have at most two decimals

Posts = dict[Verb, dict[str, float]]  # by the poster's name


def replay(number: str, transcript: Transcript, text: str) -> Hand:
    """Check a transcript and return its hand, or raise InputError with the reason to skip it."""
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

    opener = len(names) - (2 if has_small_blind and len(names) > 2 else 1)
    betting = _after_posts(transcript, names, posts, big, opener)

    seats = {name: seat for seat, name in enumerate(names)}
    streets: list[list[Move]] = [[]]
    won, cards = [0.0] * len(names), [""] * len(names)
    places = {line.name: int(line.chips) for line in lines if line.verb is Verb.FINISH}
    board, board_at_last_turn = "", [0] * len(names)
    for line in lines:
        if line.verb in _TURNS:
            seat = seats[line.name]
            action = _action_of(betting, seat, line, transcript.slack)
            betting = betting.without(seat) if action is FOLD else betting.after(action)
            streets[-1].append(Move(seat, action))
            board_at_last_turn[seat] = len(board) // 2
        elif line.verb is Verb.DEAL:
            if betting.actor is not None:
                raise InputError(_DEALT_EARLY)
            betting = betting.next_street()
            board = line.cards if len(line.cards) > 2 else board + line.cards
            streets += [[] for _ in range(len(streets), len(board) // 2 - 1)]
        elif line.verb is Verb.WIN:
            won[seats[line.name]] += line.chips
        elif line.verb is Verb.SHOW and len(line.cards) == 4:
            cards[seats[line.name]] = cards[seats[line.name]] or line.cards
    _check_cards(board, cards, is_showdown=len(betting.live) > 1)
    invested = [ante + chips for ante, chips in zip(antes, betting.put_in, strict=True)]
    _settle(betting, invested, won, antes[-1] * is_bb_ante, transcript.slack)

    players = tuple(
        SeatInHand(
            name,
            stacks[seat],
            round(invested[seat], 2),
            round(won[seat], 2),
            cards[seat],
            transcript.seats[name].bounty,
            seat not in betting.live,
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
        tuple(map(tuple, streets)),
        board,
        text,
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


def _after_posts(
    transcript: Transcript, names: list[str], posts: Posts, big_blind: float, opener: int
) -> Betting:
    blinds = {**posts[Verb.SMALL_BLIND], **posts[Verb.BIG_BLIND]}
    most_in = [
        round(transcript.seats[each].stack - posts[Verb.ANTE].get(each, 0), 2) for each in names
    ]
    posted = [round(blinds.get(each, 0.0), 2) for each in names]
    if any(blind > most for blind, most in zip(posted, most_in, strict=True)):
        raise InputError("A post is more than its stack.")
    return Betting.after_posts(tuple(most_in), tuple(posted), big_blind, opener)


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
    if not own - _CRUMB < amount < most + slack:
        raise InputError("Someone bets chips that they don't have.")
    if amount + slack < min(max(betting.put_in) - betting.floor, most):
        raise InputError("Someone stays in without matching the bet.")
    return betting.action_to(round(min(max(amount, 0.0), most), 2))


def _settle(
    betting: Betting, invested: list[float], won: list[float], dead: float, slack: float
) -> None:
    """Take unmatched chips out of `invested`, and out of `won` if the room put them in."""
    if betting.actor is not None:
        raise InputError(_CUT_OFF)
    bets = [*invested[:-1], invested[-1] - dead]
    second, most = sorted(bets)[-2:]
    owner, unmatched, missing = bets.index(most), most - second, sum(invested) - sum(won)
    invested[owner] -= unmatched
    if abs(missing) <= slack < abs(missing - unmatched):
        won[owner], missing = won[owner] - unmatched, unmatched
    if abs(missing - unmatched) > slack or won[owner] < -slack:
        raise InputError("Its winnings don't add up to its pot.")
    if any(chips > slack and seat not in betting.live for seat, chips in enumerate(won)):
        raise InputError("A player who folded wins.")
