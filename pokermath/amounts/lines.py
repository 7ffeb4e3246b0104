"""Text of several lines, as from a lobby or a spreadsheet: each line's last amount, after a label."""

import re
from dataclasses import dataclass
from itertools import pairwise

from pokermath.amounts.entries import REPEAT, Entry, is_amount, places_in
from pokermath.errors import InputError
from pokermath.text import TypedText

_AFTER_AMOUNT = " \t,;|\"')]"
_AROUND_LABEL = " \t,;|\"':=([-–—"
_LONGEST_AMOUNT = 40
# Labels of figures that a lobby prints among its players.
_NOT_A_PLAYER = re.compile(
    r"\W*(?:(?:total|sum|summe|average|avg)(?: chips| stack| prizes?| prize ?pool)?|prize ?pool"
    r"|level|table|day|round|entries|players(?: left)?)\W*"
)
_SEAT = re.compile(r"\W*(?:seat|player) ")
_HISTORY_SEAT = re.compile(
    r"^ *seat ([0-9]+): ([^\n]{1,60}?) \(([$€£]?[0-9](?:[0-9.,]*[0-9])?[$€£km]?)(?: in chips)?[,)]",
    re.M,
)
# An amount starts after a gap, and never inside a name, a decimal or a run of places.
_BOUNDARY = re.compile(
    r"(?:^|(?<=[ \t,;|\"':=(\[])|(?<=[^\d ]-)|(?<=[0-9][.)] )|(?=[$€£]))(?!- )\S"
)


@dataclass(frozen=True)
class _Line:
    start: int
    end: int  # of the amount
    starts: tuple[int, ...]  # where the amount could start, longest first
    count: int


def split_lines(typed: TypedText, are_prizes: bool) -> tuple[list[Entry], list[str]]:
    """The entries, and notes."""
    if not are_prizes and len(seats := list(_HISTORY_SEAT.finditer(typed.plain))) > 1:
        return _hand_history(typed, seats)
    lines: list[_Line] = []
    notes = []
    for match in re.finditer("[^\n]+", typed.plain):
        text = match[0].strip(_AFTER_AMOUNT + "-=_")
        if not text:
            continue
        line, quoted = _line(typed, *match.span()), typed.quote(*match.span())
        if line.starts and _NOT_A_PLAYER.fullmatch(typed.plain[line.start : line.starts[0]]):
            notes.append(f"{quoted} isn't a player or a prize, so it was left out.")
        elif line.starts:
            lines.append(line)
        elif lines or len(notes) > 3 or text[0].isdigit() or re.search(r": \S+$", text):
            raise InputError(f"The line {quoted} doesn't end in an amount.")
        else:
            notes.append(f"{quoted} has no amount, so it was left out as a heading.")

    starts = _numbered_starts(typed, lines, are_prizes) or [_start(typed, line) for line in lines]
    entries = [_entry(typed, line, start) for line, start in zip(lines, starts, strict=True)]
    return entries, notes + _doubts(typed, lines, entries)


def _hand_history(typed: TypedText, seats: list[re.Match[str]]) -> tuple[list[Entry], list[str]]:
    entries: dict[str, Entry] = {}
    for seat in seats:  # the summary at the end names the seats again
        entries.setdefault(
            seat[1], Entry(typed.original(*seat.span(3)), typed.original(*seat.span(2)))
        )
    note = "This was read as a hand history: only its seats and their chips were used, in order."
    return list(entries.values()), [note]


def _start(typed: TypedText, line: _Line) -> int:
    """The longest amount, unless that would take the number from `Seat 3`."""
    takes_the_seat = _SEAT.fullmatch(typed.plain[line.start : line.starts[0]])
    if takes_the_seat and line.starts[1:] and typed.plain[line.starts[1]] != "0":
        return line.starts[1]
    return line.starts[0]


def _doubts(typed: TypedText, lines: list[_Line], entries: list[Entry]) -> list[str]:
    if len(entries) < 2:
        return []
    first = typed.quote(lines[0].start, lines[0].end)
    if len(entries) > 2 and entries[0].label and not any(entry.label for entry in entries[1:]):
        return [f"{first} was counted. If it is a heading, take it out."]
    last_words = [entry.label.split()[-1] for entry in entries if " " in entry.label]
    if sum(is_amount(word) and len(word) > 2 for word in last_words) > len(entries) / 2:
        return [
            f"These lines have several amounts, and the last was used: {entries[0].amount} in {first}."
        ]
    return []


def _line(typed: TypedText, start: int, end: int) -> _Line:
    text = (
        typed.plain[start:end].rstrip(_AFTER_AMOUNT).removesuffix(" in chips").removesuffix(" each")
    )
    repeat = REPEAT.search(text[-_LONGEST_AMOUNT:])
    if repeat and (starts := _amount_starts(counted := text.removesuffix(repeat[0]), start)):
        return _Line(start, start + len(counted), starts, int(repeat[1]))
    return _Line(start, start + len(text), _amount_starts(text, start), 1)


def _amount_starts(text: str, offset: int) -> tuple[int, ...]:
    earliest = max(len(text) - _LONGEST_AMOUNT, text.rfind("\t") + 1)
    places = [match.start() for match in _BOUNDARY.finditer(text, earliest)]
    return tuple(
        offset + at
        for at in places
        if text[at] not in _AFTER_AMOUNT
        and not re.search(",[0-9]{4}| {2}", text[at:])
        and not (re.search("[0-9] ?- ?$", text[:at]) and re.match("[0-9]+ [0-9]", text[at:]))
        and is_amount(text[at:])
    )


def _numbered_starts(typed: TypedText, lines: list[_Line], are_prizes: bool) -> list[int] | None:
    """In `Seat 2 500`, the 2 is a seat and not thousands if the lines count up."""

    def reading(line: _Line) -> tuple[int, range] | None:
        for start in line.starts[:2]:
            is_torn = re.match("0[0-9]", typed.plain[start : line.end])
            if not is_torn and (places := places_in(typed.plain[line.start : start])):
                return start, places
        return None

    readings = [found for line in lines if (found := reading(line))]
    if len(readings) < max(len(lines), 2):
        return None
    if any(one[1].stop != other[1].start for one, other in pairwise(readings)):
        return None
    starts = [start for start, _ in readings]
    is_plain = any(start == line.starts[0] for start, line in zip(starts, lines, strict=True))
    # Read as thousands, numbered prizes would rise.
    if is_plain or are_prizes or re.search("seat|player", typed.plain[lines[0].start : starts[0]]):
        return starts
    first = lines[0]
    raise InputError(
        f"{typed.quote(first.starts[0], first.end)} could be one amount, or number "
        f"{readings[0][1].start} with {typed.quote(starts[0], first.end)}, and so could every line. "
        "Write thousands with no gap, or put a colon after each line's number."
    )


def _entry(typed: TypedText, line: _Line, start: int) -> Entry:
    label = " ".join(typed.original(line.start, start).split()).strip(_AROUND_LABEL)
    plain = typed.plain[line.start : start].strip(_AROUND_LABEL)
    is_place = re.fullmatch("[0-9]{1,3}[.)]?|1[0-9]{3}[.)]?", plain)
    is_marked = re.search(r":|^\W*[0-9]{1,3}\W*\t", typed.plain[line.start : start])
    if (
        not (is_place or is_marked)
        and re.fullmatch("[0-9.,; \t$€£%k]+", plain)
        and "%" not in plain
    ):
        raise InputError(
            f"The line {typed.quote(line.start, line.end)} has several amounts. "
            "Put one on each line, or all on one line."
        )
    return Entry(typed.original(start, line.end), label, line.count)
