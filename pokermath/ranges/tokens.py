"""Cutting a range's text into entries and the brackets around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pokermath.cards.deck import CARD_PATTERN
from pokermath.text import TypedText

_SPACE = r"[ \t]"
_LETTER = r"[^\s,;\[\]{}\"'@:-]"
_TOKEN = re.compile(
    rf"""
      \[ [^\[\]]{{0,40}} \]                   # a weight for the entries that follow, or its end
    | [\[\]{{}}]
    | (?: {CARD_PATTERN} {_SPACE}++ (?= {CARD_PATTERN} (?!{_LETTER}) )   # Ah Kh is one hand
        | any (?: [ \t-]++ (?:two|2) (?: {_SPACE}++ cards )? (?!{_LETTER}) )
      )?
      (?: {_LETTER}++
        | {_SPACE}*+ [@:-] {_SPACE}*+         # spaces beside these don't split an entry
        | (?<=[^\s,;]) {_SPACE}++ (?=[%+])
      )*+
    """,
    re.VERBOSE,
)
_GAP = re.compile(r"[\s,;\"']*+")


@dataclass(frozen=True)
class Token:
    plain: str  # with no spaces
    start: int
    end: int


def tokens(typed: TypedText) -> Iterator[Token]:
    position = 0
    while (gap := _GAP.match(typed.plain, position)) and gap.end() < len(typed.plain):
        match = _TOKEN.match(typed.plain, gap.end())
        assert match, "every character is part of a token or a gap"
        plain = "".join(match[0].split())
        yield Token(plain.replace("-", "") if plain.startswith("any-") else plain, *match.span())
        position = match.end()
