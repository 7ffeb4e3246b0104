"""Cutting one line into amounts. Commas and spaces may split it, or may be part of a number."""

import re
from collections.abc import Iterator
from itertools import pairwise

from pokermath.amounts.entries import REPEAT, Entry, is_amount, places_in
from pokermath.amounts.single import read_amount
from pokermath.amounts.units import UNIT
from pokermath.errors import InputError
from pokermath.text import TypedText

Span = tuple[int, int]

# Strongest first. A piece is cut by the next kind only if it isn't yet one amount.
_SEPARATORS = [
    re.compile(pattern)
    for pattern in (
        r"[;|\t/]|\" ?, ?\""
        r"|(?<=[0-9%])[-:](?=[0-9]+(?![0-9]*(?:st|nd|rd|th)))| (?=[0-9]+(?:st|nd|rd|th)\b)",
        r", ",
        rf"(?:(?<=[€£$%])|(?<=bb)) (?=[0-9][0-9., ]{{0,24}}{UNIT})",
        rf"(?<![x×*$€£ ]) ++(?![x×*]|(?:{UNIT}|k|m)(?![a-z0-9]))",
        r"(?<![0-9]),|,(?![0-9])",
        r",",
    )
]
_BARE_COMMA = _SEPARATORS[-2]
_NOT_THOUSANDS = re.compile("-?(?:[0-9]{4,},[0-9]+|[0-9]+,[0-9]{1,2})")
_COUNT_FIRST = re.compile(r"([0-9]{1,9}) ?[x×*] ?(?=[$€£][0-9.,]+$)")
_LABEL = re.compile(
    r"(?:[0-9]+(?:st|nd|rd|th)(?:-[0-9]+(?:st|nd|rd|th))?"
    r"|[^\W\d][\w.']*(?: [^\W\d][\w.']*){0,3}(?: [0-9]+(?=:))?)(?: ?[:=] ?| )"
)
_MOST_ON_A_LINE = 20_000
_EDGES = " \t,\"'[](){}"


def split_line(typed: TypedText, start: int, end: int) -> tuple[list[Entry], list[str]]:
    """The entries, and notes."""
    line = typed.plain[start:end]
    if len(re.findall("[0-9]+", line)) > _MOST_ON_A_LINE:
        raise InputError(f"A line holds at most {_MOST_ON_A_LINE:,} amounts.")
    # The link form. With repeats in it, a comma is for thousands only if all could be.
    has_split = re.fullmatch("[0-9.,x×*]+", line) and re.search(",(?![0-9]{3}(?![0-9]))", line)
    if has_split or re.fullmatch("[0-9.,]+", line):
        spans = list(_pieces(typed, (start, end), _SEPARATORS[-1]))
    else:
        spans = list(_cut(typed, (start, end), 0))
        _check_commas(typed, spans, line)
    entries = [_entry(typed, span) or Entry(typed.original(*span)) for span in spans]
    return entries, _check_split_thousands(typed, spans)


def _pieces(typed: TypedText, span: Span, separator: re.Pattern[str]) -> Iterator[Span]:
    cuts = [(match.start(), match.end()) for match in separator.finditer(typed.plain, *span)]
    for (_, start), (end, _) in pairwise([(0, span[0]), *cuts, (span[1], 0)]):
        piece = typed.plain[start:end]
        if core := piece.strip(_EDGES):
            start += len(piece) - len(piece.lstrip(_EDGES))
            yield start, start + len(core)


def _cut(typed: TypedText, span: Span, level: int) -> Iterator[Span]:
    pieces = list(_pieces(typed, span, _SEPARATORS[level]))
    for piece in pieces:
        # With nothing stronger in the line, a space splits: `100 200` is two amounts.
        is_whole_line = len(pieces) == 1 and level < 3 and span == _whole(typed)
        # Where bare commas split the list, so does one that can't be for thousands.
        is_link_like = len(pieces) > 1 and _SEPARATORS[level] is _BARE_COMMA
        is_two = is_link_like and _NOT_THOUSANDS.fullmatch(typed.plain, *piece)
        if level + 1 == len(_SEPARATORS) or (
            not (is_whole_line or is_two) and _entry(typed, piece)
        ):
            yield piece
        else:
            yield from _cut(typed, piece, level + 1)


def _whole(typed: TypedText) -> Span:
    text = typed.plain
    return len(text) - len(text.lstrip()), len(text.rstrip())


def _entry(typed: TypedText, span: Span) -> Entry | None:
    start, end = span
    if end - start > 120:
        return None
    if times := _COUNT_FIRST.match(typed.plain, start, end):
        return Entry(typed.original(times.end(), end), count=int(times[1]))
    repeat = REPEAT.search(typed.plain[start:end])
    end -= len(repeat[0]) if repeat else 0
    label = _LABEL.match(typed.plain, start, end)
    for amount_start in [start, *([label.end()] if label else [])]:
        text = typed.plain[amount_start:end]
        if is_amount(text) and not re.search(",[0-9]{4}", text):
            name = typed.original(start, amount_start).strip(" :=")
            place = name if places_in(name) else ""
            return Entry(
                typed.original(amount_start, end), name, int(repeat[1]) if repeat else 1, place
            )
    return None


def _check_commas(typed: TypedText, spans: list[Span], line: str) -> None:
    """Where commas also split the list, one inside a number needs something else to explain it."""
    texts = [typed.plain[start:end] for start, end in spans]
    between = [typed.plain[one[1] : other[0]] for one, other in pairwise(spans)]
    if between and not any("," in gap and '"' not in gap for gap in between):
        return
    if len(texts) > 1 and all(re.search(f"{UNIT}|[km]", text) for text in texts):
        return
    for span, text in zip(spans, texts, strict=True):
        is_thousands = re.search(",[0-9]{3}", text) and "," not in between
        if re.search("[0-9],[0-9]", text) and not is_thousands and is_amount(text):
            if len(texts) == 1 and re.search("[$€£]", line):
                return
            one = read_amount(text, signed=True, decimal_mark=".").value
            raise InputError(
                f"{typed.quote(*span)} could be {one:,.15g} as one amount, or "
                f"{text.replace(',', ' and ')}. Put semicolons between the amounts."
            )


def _check_split_thousands(typed: TypedText, spans: list[Span]) -> list[str]:
    notes = []
    has_long = any(re.match("[0-9]{4}", typed.plain[start:end]) for start, end in spans)
    for one, other in pairwise(spans):
        gap = typed.plain[one[1] : other[0]]
        first, second = typed.plain[slice(*one)], typed.plain[slice(*other)]
        if gap not in (",", " ") or not first[-1].isdigit():
            continue
        both, mark = typed.quote(one[0], other[1]), "comma" if gap == "," else "space"
        if re.match("0[0-9]", second):
            raise InputError(
                f"{both} looks like one amount, with a {mark} for thousands or decimals, but here "
                f"{mark}s split the list. Leave that {mark} out, or put semicolons between the amounts."
            )
        if (
            re.fullmatch("[0-9]{1,2}", first)
            and re.match("[0-9]{3}(?![0-9])", second)
            and not has_long
        ):
            notes.append(
                f"{both} was read as two amounts, since {mark}s split this list. "
                f"For thousands, write {first}{second}."
            )
    return notes[:1]
