"""An entry of a list as it was typed, and the shapes of its amount and its place."""

import re
from dataclasses import dataclass

from pokermath.amounts.units import MULTIPLIERS, UNIT, UNIT_BEFORE

NUMBER = r"[0-9](?:[0-9.,']*[0-9])?|\.[0-9]+"
SPACED_NUMBER = r"[0-9]{1,3}(?: [0-9]{3})+(?![0-9])(?:[.,][0-9]{1,2})?"
ANY_NUMBER = f"{SPACED_NUMBER}|{NUMBER}"
# Words after an amount that leave it as it is, such as `(me)`. `(shared)` would change it.
REMARK = (
    r"(?: ?[(\[](?![^()]{0,30}(?:total|shared|split|thousand|mill))[^()\[\]0-9]{2,30}[)\]]"
    r"| in chips| each| per player| (?:is )?sitting out| ?<-+ ?[a-z]+)"
)
ASIDE = rf"(?:{REMARK}| ?\([0-9., ]{{1,15}}(?:bbs?|%) ?\))"

_ORDINALS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth"
_WORD = r"(?:places?|ranks?|pos(?:itions?|\.)?|platz|plätze|lugar|puesto|posto|место)"
_PLACE = rf"#?(?:[0-9]{{1,3}}[.,'][0-9]{{3}}|[0-9]{{1,6}}|{_ORDINALS})"
_ENDING = rf"(?:st|nd|rd|th|er|ère|ème|e|\.?[º°ª]|\.0?)?(?: {_WORD})?"
_UP_TO = r" ?(?:-|\.\.+|…|[~/&]|to|and|through|thru|bis|à|al?) ?"
# Spaces are for thousands only in a run that starts high, since `10-12 500` is a prize of 500.
_SPACED_RUN = rf"(?:[0-9]{{1,2}} )?[0-9]{{3}}{_ENDING}{_UP_TO}[0-9]{{1,2}} [0-9]{{3}}{_ENDING}"
# A place or a run of them: 3rd, #3, 10.-12. Platz, Rank 1,000 to 1,249, 4-6 (3 players).
PLACES = (
    rf"(?:{_WORD}:? ?)?(?:{_SPACED_RUN}|{_PLACE}{_ENDING}(?:{_UP_TO}{_PLACE}{_ENDING})?)"
    r"(?: ?\((?:[0-9,.]{1,7} (?:players?|places?|prizes?|winners?)|x[0-9]{1,6}|[0-9]{1,6}x)\))?"
)
_FIGURE = re.compile(rf"[0-9]+(?:[.,' ][0-9]{{3}})?(?:\.0\b)?|{_ORDINALS}")


def amount_pattern(number: str) -> str:
    """The shape of an amount, with any unit and repeat. Only `read_amount` says if it is one."""
    after = rf"(?:,-(?![0-9])|\.)?(?:e[-+]?[0-9]+)?(?: ?(?:{'|'.join(MULTIPLIERS)}))?"
    return rf"[-+]?(?:{UNIT_BEFORE} ?)?-?(?:{number}){after}(?: ?{UNIT}\.?)?(?: ?[x×*] ?[0-9]+)?"


LOOKS_LIKE_AMOUNT = re.compile(amount_pattern(ANY_NUMBER), re.IGNORECASE).fullmatch


@dataclass(frozen=True)
class Entry:
    amount: str
    name: str = ""
    count: int = 1
    place: str = ""  # a rank, or a run of paid places
    line: str = ""


def without_aside(amount: str) -> str:
    """`6,000 (60 bb)` and `6,000 (me)` are 6,000, and `$450 (50%)` is $450."""
    return re.sub(f"(?i)(?<=.){ASIDE}{{1,3}}$", "", amount)


def entry_of(text: str, name: str = "", place: str = "", line: str = "", unit: str = "") -> Entry:
    """`500x3` is three amounts of 500. `unit` is the column's, for an amount that has none."""
    amount, *repeat = re.split("(?i) ?[x×*] ?(?=[0-9]{1,9}$)", without_aside(text))
    count = int(repeat[0]) if repeat else 1
    return Entry(amount + unit * amount[-1:].isdigit(), name, count, place, line)


def places_in(text: str) -> range | None:
    """The places that the whole text names. None if a count in brackets disagrees with them."""
    if not re.fullmatch(f"{PLACES}[:)]?", text := text.lower()):
        return None
    ends, counts = (list(map(_number, _FIGURE.findall(part))) for part in text.partition("(")[::2])
    places = range(ends[0], ends[-1] + 1)
    return places if counts in ([], [len(places)]) else None


def _number(figure: str) -> int:
    words = _ORDINALS.split("|")
    return words.index(figure) + 1 if figure in words else int(re.sub(r"\.0$|\D", "", figure))
