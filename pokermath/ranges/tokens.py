"""Cutting a range's text into entries and the brackets around them."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from pokermath.cards.deck import CARD_PATTERN
from pokermath.text import TypedText

_SPACE = r"[ \t]"
_LETTER = r"[^\s,;\[\]{}\"'@:-]"
_TOKEN = re.compile(
    rf"""
    [\s,;"']*+ (?=.) (
      \[ [^\[\]]{{0,40}} \]                   # a weight for the entries that follow, or its end
    | [\[\]{{}}]
    | (?: {CARD_PATTERN} {_SPACE}++ (?= {CARD_PATTERN} (?!{_LETTER}) )   # Ah Kh is one hand
        | any (?: [ \t-]++ (?:two|2) (?: {_SPACE}++ cards )? (?!{_LETTER}) )
      )?
      (?: {_LETTER}++
        | {_SPACE}*+ [@:-] {_SPACE}*+         # spaces beside these don't split an entry
        | (?<=[^\s,;]) {_SPACE}++ (?=[%+])
      )*+
    )
    """,
    re.VERBOSE,
)
# MonkerSolver's .rng files have a hand on one line, and its weight and EV on the next.
_MONKER = re.compile(
    r'\s*+"?([2-9tjqka]{2}[so]?)"?[ \t;,]*+\n\s*+"?([0-9](?:[.,][0-9]++)?(?:e-[0-9]{1,2})?)'
    r'(?:[;\t] *+[-+0-9.,enaifty]*+)?"?[ \t]*+(?:\n|$)'
)


class Token(NamedTuple):
    plain: str  # with no spaces
    start: int
    end: int


def monker_tokens(typed: TypedText) -> list[Token]:
    """Each hand with its weight in percent; or none, unless the whole text is such a file."""
    found: list[Token] = []
    position = 0
    while entry := _MONKER.match(typed.plain, position):
        percent = Decimal(entry[2].replace(",", ".")) * 100
        found.append(Token(f"{entry[1]}@{percent:f}", entry.start(1), entry.end(2)))
        position = entry.end()
    return [] if typed.plain[position:].strip() else found


def tokens(typed: TypedText) -> Iterator[Token]:
    """Every character is part of a token, or of the gap before one."""
    position = 0
    while match := _TOKEN.match(typed.plain, position):
        position = match.end()
        plain = "".join(match[1].split())
        yield Token(plain.replace("-", "") if plain.startswith("any-") else plain, *match.span(1))
