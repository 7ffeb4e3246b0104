"""iPoker's XML. A hand is one `game`, read with the start of the `session` that it is in."""

import html
import re
from xml.etree import ElementTree

from pokermath.errors import InputError
from pokermath.histories.printed import TIME, Room, begin, read_cards, read_chips, read_time
from pokermath.histories.transcript import Line, Seat, Transcript, Verb

SESSION = r"<session\b"
_VERBS = {
    **{"0": Verb.FOLD, "1": Verb.SMALL_BLIND, "2": Verb.BIG_BLIND, "4": Verb.CHECK},
    **{"3": Verb.ADD, "5": Verb.ADD, "7": Verb.ADD, "15": Verb.ANTE, "23": Verb.RAISE_TO},
}
_DAY_FIRST = r"(?P<day>\d\d)-(?P<month>\w{2,3})-(?P<year>20\d\d) (?P<clock>\d\d:\d\d:\d\d)"


def read(text: str) -> Transcript:
    session, start, rest = text.partition("<game ")
    game_type, table, hero = (_said(tag, session) for tag in ("gametype", "tablename", "nickname"))
    if not game_type:
        raise InputError("The start of its file, which names the game, is missing.")
    number = (
        re.search(r"(\d+)$", table) if re.search("<(?:tournamentname|buyin)>", session) else None
    )
    transcript = begin("ipoker", number, _said("tournamentname", session), game_type)
    try:
        game = ElementTree.fromstring(start + "".join(rest.partition("</game>")[:2]))
    except ElementTree.ParseError:
        raise InputError("It is cut off, or isn't whole XML.") from None
    started = game.findtext("general/startdate", "")
    transcript.played = read_time(TIME, started) or read_time(_DAY_FIRST, started)
    transcript.hero, wins = hero, []
    for player in game.iter("player"):
        name, number_at_table = player.get("name", ""), int(_chips(player, "seat"))
        transcript.seats[name] = Seat(number_at_table, _chips(player, "chips"))
        transcript.button = number_at_table if player.get("dealer") == "1" else transcript.button
        wins += [Line(name, Verb.WIN, won)] if (won := _chips(player, "win")) else []
    for street in sorted(game.iter("round"), key=lambda each: _chips(each, "no")):
        transcript.lines += _lines_of(street, transcript)
    transcript.lines += wins
    return transcript


def _lines_of(street: ElementTree.Element, transcript: Transcript) -> list[Line]:
    lines = []
    for dealt in street.iter("cards"):
        cards = read_cards(
            "".join(card[1:] + card[0].lower() for card in (dealt.text or "").split())
        )
        if dealt.get("type") != "Pocket":
            lines.append(Line("", Verb.DEAL, 0, cards))
        elif cards and (name := dealt.get("player", "")) in transcript.seats:
            lines.append(Line(name, Verb.SHOW, 0, cards))
    for action in sorted(street.iter("action"), key=lambda each: _chips(each, "no")):
        verb, name = _VERBS.get(action.get("type", "")), action.get("player", "")
        if verb and name in transcript.seats:
            lines.append(Line(name, verb, _chips(action, "sum")))
    return lines


def _said(tag: str, session: str) -> str:
    found = re.search(f"<{tag}>([^<]*)", session)
    return html.unescape(found[1]).strip() if found else ""


def _chips(element: ElementTree.Element, name: str) -> float:
    return read_chips(element.get(name, "").strip("$€£ ") or "0")


ROOM = Room("ipoker", "iPoker", r"<game gamecode=\"(\d+)\"", read)
