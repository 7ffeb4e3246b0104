"""A room's summary of a tournament. Only some list the prizes, but all count the entrants."""

import re
from dataclasses import dataclass

from pokermath.histories.printed import NUMBER, read_chips

_MONEY = rf"([$€£₹¥]?) ?({NUMBER}) ?([$€£]?)"
_COUNT = r"(\d{1,3}[,. ]\d{3}(?!\d)|\d{1,6})"
# Where one starts. GGPoker's words are also in the middle of a hand's first line.
OPENING = (
    r"PokerStars Tournament #|^ {0,20}Tournament #\d{1,20},|Winamax Poker - Tournament summary|"
    r'Tournament ID: |\{\s{0,20}"(?:spec_version|tournament_number)"'
)
_NUMBER = (
    r"(?:^(?:PokerStars )?Tournament #|Tournament summary : .*\(|Tournament ID: |\"T#)(\d{1,20})"
)
_ENTRANTS = (
    rf"^{_COUNT} players|Registered players : {_COUNT}|"
    rf"(?<!Tournament )finished [\d,. ]{{1,7}}/{_COUNT}|\"player_count\": ?(\d{{1,6}})"
)
_PLACE = rf"You finished (?:the tournament )?in {_COUNT}|(?<!Tournament )finished {_COUNT}/"
_LISTED = re.compile(rf"^{_COUNT}: .*\), {_MONEY}(?: \(|$| [A-Z]{{3}})", re.MULTILINE)
_IN_JSON = re.compile(r'"finish_position": ?(\d{1,6}), ?"prize": ?()(\d{1,9}(?:\.\d{1,2})?)()')


@dataclass(frozen=True)
class Summary:
    tournament: str
    entrants: int
    buy_in: float  # the part that goes to the prizes; 0 if it isn't known
    currency: str
    prizes: tuple[float, ...]  # none unless it lists them all
    place: int  # the player's; 0 if it doesn't say


def read_summary(text: str) -> Summary | None:
    """From its opening to the next. None if it says too little."""
    text = "\n".join(line.strip() for line in text.splitlines())
    number, entrants = _first(_NUMBER, text), _count(_first(_ENTRANTS, text))
    if not number or entrants < 2:
        return None
    entrants = max(
        entrants, len(re.findall(rf"^{_COUNT}: ", text, re.MULTILINE))
    )  # with re-entries
    buy_in, currency = 0.0, "$" * ('"USD"' in text)
    if found := re.search(rf"Buy-In ?: {_MONEY}", text, re.IGNORECASE):
        buy_in, currency = read_chips(found[2]), found[1] or found[3]
    elif pool := _first(r'"prize_pool": ?(\d{1,9}(?:\.\d+)?)', text):
        buy_in = round(float(pool) / entrants, 2)
    paid = {
        _count(place): read_chips(prize)
        for place, _, prize, _ in _LISTED.findall(text) + _IN_JSON.findall(text)
    }
    prizes = tuple(paid[place] for place in sorted(paid) if paid[place])
    is_whole = all(paid.get(place) for place in range(1, len(prizes) + 1))
    prizes = tuple(sorted(prizes, reverse=True)) if is_whole else ()  # a deal may reorder them
    return Summary(number, entrants, buy_in, currency, prizes, _count(_first(_PLACE, text)))


def _first(pattern: str, text: str) -> str:
    found = re.search(pattern, text, re.IGNORECASE | re.MULTILINE)
    return "".join(found.groups("")) if found else ""


def _count(text: str) -> int:
    return int(read_chips(text)) if text and text.isascii() else 0
