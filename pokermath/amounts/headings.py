"""What a column holds, going by its heading."""

import re
from enum import Enum


class Holds(Enum):
    """Each is the words that say so. Where a heading has several kinds, the first here counts."""

    OTHER = (
        "bount(?:y|ies)|kos?|knockouts?|table|tisch|mesa|seat|country|status|re-?buys?|re-?entries"
        "|entries|add-?ons?|buy-?in|average|avg|starting|change|hands|level|time|id"
    )
    BLINDS = "bbs?|big blinds?|blinds"
    SHARE = "%|percent(?:age)?|share|pct"
    CHIPS = "(?:chip ?)?(?:counts?|stacks?)|chips?|fichas|jetons|tapis|стек|фишки"
    MONEY = (
        "prizes?(?: money)?|payouts?|winnings|won|amount|cash|money|reward|award|preis(?:geld)?|gewinn"
        "|gains?|prix|pr[eê]mio|приз|[$€£]|usd|eur|per (?:player|place)|each"
    )
    FIRST_PLACE = "from|von|de"
    LAST_PLACE = "to|bis|à"
    PLACE = r"#|no\.?|ranks?|pos(?:itions?)?\.?|places?|finish(?:ers?)?|platz|rang|puesto|место"
    NAME = "(?:player|screen|user|nick)? ?name|players?|nick|spieler|joueur|pseudo|jugador|игрок"


_PATTERNS = {
    holds: re.compile(rf"(?<!\w)(?:{holds.value})(?!\w)", re.IGNORECASE) for holds in Holds
}
_ANY = re.compile(
    "|".join(f"(?:{pattern.pattern})" for pattern in _PATTERNS.values()), re.IGNORECASE
)


def holds_of(heading: str) -> Holds | None:
    words = heading.replace("_", " ")
    return next((holds for holds, pattern in _PATTERNS.items() if pattern.search(words)), None)


def headings_in(line: str) -> list[str]:
    """Those of a line that is nothing but known headings, with spaces between."""
    return [] if _ANY.sub("", line).strip(" \t,") else [each.strip() for each in _ANY.findall(line)]
