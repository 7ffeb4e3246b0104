"""iPoker's XML. A hand is one `game`, read with the start of the `session` or `root` around it."""

import html
import re
from dataclasses import replace
from xml.etree import ElementTree

from pokermath.errors import InputError
from pokermath.histories.printed import (
    CURRENCIES,
    NUMBER,
    TIME,
    Room,
    begin,
    currency_of,
    read_cards,
    read_chips,
    read_time,
)
from pokermath.histories.transcript import Line, PrintedSeat, Transcript, Verb, deal

SESSION = r"<session\b|<root\b"
_FOLD, _CALL = "0", "3"
_VERBS = {  # by an action's type
    _FOLD: Verb.FOLD,
    "1": Verb.SMALL_BLIND,
    "2": Verb.BIG_BLIND,
    "4": Verb.CHECK,
    **dict.fromkeys((_CALL, "5", "6", "7"), Verb.ADD),
    "15": Verb.ANTE,
    "23": Verb.RAISE_TO,
}
_DAY_FIRST = r"(?P<day>\d\d)-(?P<month>\w{2,3})-(?P<year>20\d\d) (?P<clock>\d\d:\d\d:\d\d)"


def read(text: str) -> Transcript:
    session, start, rest = text.partition("<game ")
    game_type, hero = _said("gametype", session), _said("nickname", session)
    if not game_type:
        raise InputError("The start of its file, which names the game, is missing.")
    name = _said("tournamentname", session)
    transcript = begin("ipoker", _tournament_number(session), name, game_type, "/" in game_type)
    try:
        game = ElementTree.fromstring(start + "".join(rest.partition("</game>")[:2]))
    except ElementTree.ParseError:
        raise InputError("It is cut off, or isn't whole XML.") from None
    started = game.findtext("general/startdate", "")
    transcript.played = read_time(TIME, started) or read_time(_DAY_FIRST, started)
    # The session's own blinds are those of its first level, so only a hand's count.
    transcript.small_blind, transcript.big_blind, transcript.ante = (
        _amount(game.findtext(f"general/{tag}", "")) for tag in ("smallblind", "bigblind", "ante")
    )
    transcript.wins_include_uncalled = not _returns_uncalled_bets(session)
    transcript.hero, wins = hero, []
    for player in game.iter("player"):
        name, number_at_table = player.get("name", ""), int(_number(player, "seat"))
        transcript.seats[name] = PrintedSeat(number_at_table, _number(player, "chips"))
        transcript.button = number_at_table if player.get("dealer") == "1" else transcript.button
        wins += [Line(name, Verb.WIN, won)] if (won := _number(player, "win")) else []
    for street in _in_order(game, "round"):
        lines, number_of_street = _lines_of(street, transcript), _number(street, "no")
        if number_of_street == 0:
            lines = _with_short_posts_named(lines, transcript)
        elif number_of_street == 1 and not transcript.big_blind:
            transcript.big_blind = _first_limp(street, transcript)
        transcript.lines += lines
    transcript.lines += wins
    if transcript.event.is_cash:
        _read_stakes(transcript, game_type)
    return transcript


def _read_stakes(transcript: Transcript, game_type: str) -> None:
    """Read the stakes and their currency from the name of the game."""
    if stakes := re.search(rf"({NUMBER})[^\d/]{{0,4}}/\D{{0,4}}({NUMBER})", game_type):
        transcript.small_blind, transcript.big_blind = map(read_chips, stakes.groups())
    if unit := re.search(rf"[{CURRENCIES}]|(?<=/)[A-Z]{{3}}", game_type):
        transcript.event = replace(transcript.event, currency=currency_of(unit[0]) or unit[0])


def _returns_uncalled_bets(session: str) -> bool:
    """The room's software does from version 20 on, and before that if the file says so."""
    is_recent = re.match(r"[2-9]\d\.", _said("client_version", session))
    return bool(is_recent) or _said("uncalled_bet_enabled", session) == "true"


def _tournament_number(session: str) -> re.Match[str] | None:
    code, name, buy_in, table = (
        _said(tag, session) for tag in ("tournamentcode", "tournamentname", "buyin", "tablename")
    )
    if not (code or name or buy_in):
        return None
    return (
        re.fullmatch(r"(\d+)", code)
        or re.search(r"\(#(\d+)\)", f"{table} {name}")
        or re.search(r", (\d{6,}) ", table)
        or re.search(r"(\d+)$", table)
    )


def _lines_of(street: ElementTree.Element, transcript: Transcript) -> list[Line]:
    lines = []
    for dealt in street.iter("cards"):
        cards = read_cards(
            "".join(card[1:] + card[0].lower() for card in (dealt.text or "").split())
        )
        if dealt.get("type") != "Pocket":
            lines.append(deal(dealt.get("type", ""), cards))
        elif cards and (name := dealt.get("player", "")) in transcript.seats:
            lines.append(Line(name, Verb.SHOW, 0, cards))
    for action in _in_order(street, "action"):
        verb, name = _VERBS.get(action.get("type", "")), action.get("player", "")
        if verb and name in transcript.seats:
            lines.append(Line(name, verb, _number(action, "sum")))
    return lines


def _with_short_posts_named(posts: list[Line], transcript: Transcript) -> list[Line]:
    """Before the cards, an all-in is an ante if the player owes one, and else their blind."""
    antes = {post.name: post.chips for post in posts if post.verb is Verb.ANTE}
    for at, post in enumerate(posts):
        if post.verb is Verb.ADD and antes and post.name not in antes:
            posts[at], antes[post.name] = post._replace(verb=Verb.ANTE), post.chips
    names = transcript.after(transcript.button)
    small, big = (names[::-1] if len(names) == 2 else [*names, "", ""])[:2]
    blinds = [post for post in posts if post.verb is not Verb.ANTE]

    def blind_of(post: Line) -> Verb:
        if len(blinds) > 1:
            is_small = post == blinds[0]
        else:  # either the small blind is dead, or the ante took the big blind's stack
            is_small = post.name == small and big in antes
            is_small = is_small and antes[big] == transcript.seats[big].stack
        return Verb.SMALL_BLIND if is_small else Verb.BIG_BLIND

    return [post._replace(verb=blind_of(post)) if post.verb is Verb.ADD else post for post in posts]


def _first_limp(street: ElementTree.Element, transcript: Transcript) -> float:
    """Where the level isn't printed, a limp that leaves chips behind shows a short big blind's."""
    first = next((each for each in _in_order(street, "action") if each.get("type") != _FOLD), None)
    if first is None or first.get("type") != _CALL:
        return 0.0
    name, chips = first.get("player", ""), _number(first, "sum")
    own = [post for post in transcript.lines if post.name == name]
    is_whole = (
        name in transcript.seats
        and all(post.verb is Verb.ANTE for post in own)
        and chips + sum(post.chips for post in own) < transcript.seats[name].stack
    )
    is_over_the_posts = all(chips > post.chips for post in transcript.lines)
    return chips if is_whole and is_over_the_posts else 0.0


def _in_order(parent: ElementTree.Element, tag: str) -> list[ElementTree.Element]:
    """Sort rounds or actions by their numbers, since a file may list them in any order."""
    return sorted(parent.iter(tag), key=lambda each: _number(each, "no"))


def _said(tag: str, session: str) -> str:
    found = re.search(f"<{tag}>([^<]*)", session)
    return html.unescape(found[1]).strip() if found else ""


def _number(element: ElementTree.Element, name: str) -> float:
    return _amount(element.get(name, ""))


def _amount(text: str) -> float:
    return read_chips(re.sub("^[A-Z]{3}|[A-Z]{3}$", "", text).strip(f"{CURRENCIES} ") or "0")


ROOM = Room("ipoker", "iPoker", r"<game gamecode=\"(\d+)\"", read)
