"""Reading a range in the notation of any common poker tool. docs/ranges.md lists the forms."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import islice

import numpy as np

from pokermath.cards.combos import COMBO_COUNT
from pokermath.cards.deck import CARD_PATTERN
from pokermath.errors import InputError
from pokermath.ranges.hands import PERCENT, EntryError, read_hands
from pokermath.ranges.range import SMALLEST_WEIGHT, Range
from pokermath.ranges.tokens import Token, monker_tokens, tokens
from pokermath.text import TypedText, quote

_MOST_NOTES = 8
_MOST_SHARES = 200  # more than there are classes for them to differ by
_NUMBER = re.compile(r"((?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[+-]?[0-9]{1,3})?)(%?)")
_WEIGHT_SIGN = re.compile("([:@])")
# One hand as a hand history or a card list gives it: [Ah Kh], or Ah, Kh.
_TWO_CARDS = re.compile(rf"[\s\[(\"']*+({CARD_PATTERN})[\s,;/-]*+({CARD_PATTERN})[\s,;\])\"']*+")
_OMAHA_HAND = re.compile(rf"[\s\[(\"']*+(?:{CARD_PATTERN}[\s,;/\])\"']*+){{4}}")
# Equilab puts a percentage before the hands that have it: {100:QQ+,AKs,50:JJ}.
_WEIGHT_FIRST = re.compile(r"([0-9]{1,3}(?:\.[0-9]+)?):(.+)")
_DECIMAL_COMMA = re.compile(r"[:@] *+([0-9]++),([0-9]++)(%?+)(?![a-z+:@.-])")


@dataclass(frozen=True)
class RangeReading:
    range: Range
    notes: tuple[str, ...] = ()  # how doubtful text was read


@lru_cache(maxsize=32)  # each step through a solution sends its ranges again
def read_range(text: str) -> RangeReading:
    """Read a range or a single hand, or raise InputError quoting the entry at fault.

    >>> read_range("AA, KK, QQ, [50]AKs[/50]").range.text
    'QQ+,AKs:0.5'
    """
    typed = TypedText(text)
    if not _OMAHA_HAND.fullmatch(typed.plain):
        return _Reader(typed).read()
    hold_em = f"{quote(text)} looks like an Omaha hand, but this is hold'em, with two cards each."
    try:
        reading = _Reader(typed).read()
    except InputError:
        raise InputError(hold_em, code="omaha") from None
    has_loose_cards = re.search(rf"\b{CARD_PATTERN}\b", typed.plain)
    note = f"{hold_em} It was read as a range of {reading.range.distinct_combos} hands."
    return RangeReading(reading.range, (note,)) if has_loose_cards else reading


@lru_cache(maxsize=2048)
def _read_weight(text: str, percent: bool) -> tuple[Decimal, float]:
    """The number as it was written, and the weight that it stands for."""
    number = _NUMBER.fullmatch(text)
    if not number or (value := Decimal(number[1])) > 100:
        raise EntryError("needs a weight from 0 to 1, or from 0% to 100%.")
    return value, float(value / 100 if percent or number[2] or value > 1 else value)


class _Reader:
    def __init__(self, typed: TypedText) -> None:
        self.typed = typed
        self.weights = np.zeros(COMBO_COUNT)
        self.notes: dict[tuple[str, str], None] = {}  # an entry and what is said of it, once each
        self.group: tuple[Token, float] | None = None  # an open [50]
        self.brace: Token | None = None
        self.running_weight: float | None = None  # from the last 50: before a hand
        self.shares = 0  # entries like 20%, so far
        self.bare_weights: list[tuple[Token, Decimal]] = []

    def read(self) -> RangeReading:
        if hand := _TWO_CARDS.fullmatch(self.typed.plain):
            entries = [Token(hand[1] + hand[2], hand.start(1), hand.end(2))]
        else:
            entries = monker_tokens(self.typed) or list(tokens(self.typed))
        label = entries.pop(0) if len(entries) > 1 and PERCENT.fullmatch(entries[0].plain) else None
        for before, token in zip([None, *entries], entries, strict=False):
            if before and token.plain[-1] == "%" and PERCENT.fullmatch(token.plain):
                self._check_later_share(before, token)
            self._take(token)
        if self.group:
            opening = self.group[0]
            raise self._refusal(
                opening, f"is never closed. End its hands with [/{opening.plain[1:]}."
            )
        if self.brace:
            raise self._refusal(self.brace, "is never closed. End the range with }.")
        if label:
            self._leading_share(label, entries)
        self._note_doubtful_weights()
        notes = [f"{quote(entry)} {said}" for entry, said in islice(self.notes, _MOST_NOTES)]
        if len(self.notes) > _MOST_NOTES:
            notes.append(f"{len(self.notes) - _MOST_NOTES} more notes like these are left out.")
        return RangeReading(Range(self.weights), tuple(notes))

    def _take(self, token: Token) -> None:
        try:
            if token.plain in ("{", "}"):
                self._take_brace(token)
            elif token.plain[0] in "[]":
                self._take_bracket(token)
            else:
                self._take_entry(token)
        except EntryError as error:
            raise self._refusal(token, str(error)) from None

    def _take_brace(self, token: Token) -> None:
        if (token.plain == "{") == bool(self.brace):
            raise EntryError("has no partner. Braces go around a whole range, like { 77+, ATs+ }.")
        self.brace, self.running_weight = None if self.brace else token, None

    def _take_bracket(self, token: Token) -> None:
        inside = token.plain[1:-1].replace(",", ".")
        if not _NUMBER.fullmatch(inside.lstrip("/-")):
            raise EntryError("isn't a weight. Brackets weight a group, like [50]AQo,KQs[/50].")
        weight = self._weight(token, inside.removeprefix("/"), percent=True)
        if not inside.startswith("/"):
            if self.group:
                raise EntryError(f"opens before {self._quote(self.group[0])} is closed.")
            self.group = token, weight
        elif not self.group:
            raise EntryError("closes a group that was never opened.")
        elif weight != self.group[1]:
            raise EntryError(f"doesn't match the {self._quote(self.group[0])} that it closes.")
        else:
            self.group = None

    def _take_entry(self, token: Token) -> None:
        entry = self._after_running_weight(token) if token.plain[0].isdigit() else token.plain
        name, *weighting = _WEIGHT_SIGN.split(entry, maxsplit=1)
        hands = read_hands(name)
        if hands.note:
            self._note(token, hands.note)
        weight = 1.0 if self.running_weight is None else self.running_weight
        weight = self.group[1] if self.group else weight
        if weighting:
            if self.group:
                raise EntryError(f"has a weight of its own inside {self._quote(self.group[0])}.")
            if weighting[1].isdigit():
                self._check_decimal_comma(token, removes=bool(self.weights[hands.combos].any()))
            weight = self._weight(token, weighting[1], percent=weighting[0] == "@")
        self.weights[hands.combos] = weight

    def _after_running_weight(self, token: Token) -> str:
        """Take up any weight that stands before the hands. `55:77` is fives, unless one came earlier."""
        found = _WEIGHT_FIRST.fullmatch(token.plain)
        if not found or self.group or "%" in token.plain:
            return token.plain
        could_be_a_hand = re.fullmatch("(?:10|[2-9]){2}", found[1]) and self.running_weight is None
        if could_be_a_hand and not re.fullmatch("[2-9tjqka]{2}[-+so].*|.*[tjqka].*", found[2]):
            return token.plain
        if len(found[1]) == 1 and re.search(
            "[0-9],$", self.typed.plain[token.start - 2 : token.start]
        ):
            raise EntryError("may follow a decimal comma. Write a dot, or a space after the comma.")
        self.running_weight = self._weight(token, found[1], percent=True)
        return found[2]

    def _weight(self, token: Token, text: str, percent: bool) -> float:
        value, weight = _read_weight(text, percent)
        if not (percent or text[-1] == "%"):
            self.bare_weights.append((token, value))
        if value and weight < SMALLEST_WEIGHT:
            self._note(token, "has a weight under one in a billion, which was read as 0.")
        return weight

    def _check_decimal_comma(self, token: Token, removes: bool) -> None:
        """`KJs:0,5` means a half, but in `QQ:0,55` the 55 may as well be a pair of fives."""
        sign = max(self.typed.plain.rfind(sign, token.start, token.end) for sign in ":@")
        if not (comma := _DECIMAL_COMMA.match(self.typed.plain, sign)):
            return
        whole, rest, percent = comma.groups()
        both = Token("", token.start, comma.end())
        if percent or not re.fullmatch("(?:10|[2-9]){2}", rest):
            message = f"has a decimal comma. Commas split hands: write {whole}.{rest}{percent}."
            raise self._refusal(both, message)
        if whole == "0" and not removes and "." not in self.typed.plain:
            raise self._refusal(
                both,
                f"could be a weight of 0.{rest}, or a weight of 0 and then the hand {rest}. "
                "Write a dot for the first, or put a space after the comma for the second.",
            )
        if whole not in ("1", "100"):
            message = f"was read as a weight of {whole} and then the hand {rest}"
            self._note(both, f"{message}, not as {whole}.{rest}.")

    def _check_later_share(self, before: Token, share: Token) -> None:
        """After a hand, `50%` is more likely its weight than the top half of the ranking."""
        self.shares += 1
        if self.shares > _MOST_SHARES:
            raise self._refusal(share, f"is one top share too many. A range takes {_MOST_SHARES}.")
        between = self.typed.plain[before.end : share.start]
        both = Token("", before.start, share.end)
        if between == "," and before.plain.isdigit():
            message = (
                f"has a decimal comma. Commas split hands: write {before.plain}.{share.plain}."
            )
            raise self._refusal(both, message)
        if not between.strip(" \t") and before.plain[0] not in "[]{}":
            raise self._refusal(
                both,
                f"could give a weight, or add the top {share.plain} of hands. "
                "Put a colon between them for the first, or a comma for the second.",
            )
        if before.plain[0] not in "[{":
            self._note(share, "was read as the top of the ranking, not as a weight.")

    def _leading_share(self, label: Token, entries: list[Token]) -> None:
        """HRC puts a range's size before it. Only without its comma can that be the top hands."""
        stated = Decimal(label.plain[:-1])
        held = self.weights.sum() / COMBO_COUNT * 100
        matches = abs(held - float(stated)) <= 0.51 * 10.0 ** int(stated.as_tuple().exponent)
        if "," in self.typed.plain[label.end : entries[0].start]:
            if not matches:
                self._note(
                    label,
                    f"was read as a label, but the hands after it are {held:.1f}% of all hands. "
                    f"To add the top {label.plain} to them, put it last.",
                )
        elif matches:
            self._note(label, "was read as a label. To add the top hands instead, put it last.")
        else:
            self.weights[:] = 0
            for token in (label, *entries):
                self._take(token)
            self._note(
                label, "was read as the top of the ranking, not as a label for what follows."
            )

    def _note_doubtful_weights(self) -> None:
        """A bare 1 may be all or 1%. Beside percentages, so may any bare weight up to 1."""
        values = [value for _, value in self.bare_weights]
        has_percentages = any(value > 1 for value in values)
        if has_percentages or not any(0 < value < 1 for value in values):
            for token, value in self.bare_weights:
                if 0 < value <= 1:
                    read_as = f"{float(value * 100):g}%"
                    self._note(token, f"was read as {read_as}. For {value:f}%, add the % sign.")
                    return

    def _quote(self, token: Token) -> str:
        return self.typed.quote(token.start, token.end)

    def _note(self, token: Token, text: str) -> None:
        self.notes[self.typed.original(token.start, token.end), text] = None

    def _refusal(self, token: Token, text: str) -> InputError:
        return InputError(f"{self._quote(token)} {text}")
