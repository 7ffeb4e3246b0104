"""A room's summary of a tournament. Only some list the prizes, but all count the entrants."""

import re
from dataclasses import dataclass

from pokermath.histories.printed import NUMBER, read_chips

_MONEY = rf"([$€£₹¥]?) ?({NUMBER}) ?([$€£]?)"
_NUMBER = (
    r"(?:^(?:PokerStars )?Tournament #|Tournament summary : .*\(|Tournament ID: |\"T#)(\d{1,20})"
)
_ENTRANTS = (
    r"^([\d,]{1,7}) players|Registered players : (\d{1,6})|"
    r"(?<!Tournament )finished \d+/(\d{1,6})|\"player_count\": ?(\d{1,6})"
)
_PLACE = r"You finished (?:the tournament )?in (\d{1,6})|(?<!Tournament )finished (\d{1,6})/"
_LISTED = re.compile(rf"^ *(\d{{1,6}}): .*\), {_MONEY}(?: \(|$| [A-Z]{{3}})", re.MULTILINE)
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
    """None if the text isn't one. Of several entries to a tournament, the last is the surest."""
    text = "\n".join(line.rstrip() for line in text.lstrip("\ufeff \r\n").splitlines())
    number, entrants = _last(_NUMBER, text), int(_last(_ENTRANTS, text).replace(",", "") or 0)
    if not number or entrants < 2:
        return None
    entrants = max(entrants, len(re.findall(r"^ *\d+: ", text, re.MULTILINE)))  # with re-entries
    buy_in, currency = 0.0, "$" * ('"USD"' in text)
    if found := re.search(rf"Buy-In ?: {_MONEY}", text, re.IGNORECASE):
        buy_in, currency = read_chips(found[2]), found[1] or found[3]
    elif pool := _last(r'"prize_pool": ?(\d{1,9}(?:\.\d+)?)', text):
        buy_in = round(float(pool) / entrants, 2)
    paid = {
        int(place): read_chips(prize)
        for place, _, prize, _ in _LISTED.findall(text) + _IN_JSON.findall(text)
    }
    prizes = tuple(paid[place] for place in sorted(paid) if paid[place])
    is_whole = all(paid.get(place) for place in range(1, len(prizes) + 1))
    prizes = tuple(sorted(prizes, reverse=True)) if is_whole else ()  # a deal may reorder them
    return Summary(number, entrants, buy_in, currency, prizes, int(_last(_PLACE, text) or 0))


def _last(pattern: str, text: str) -> str:
    found = list(re.finditer(pattern, text, re.IGNORECASE | re.MULTILINE))
    return "".join(found[-1].groups("")) if found else ""
