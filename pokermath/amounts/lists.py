"""Lists of stacks and prizes: cut into entries, then read with one meaning for dots and commas."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from pokermath.amounts.columns import Column, entries_of
from pokermath.amounts.entries import Entry, entry_of, places_in
from pokermath.amounts.one_line import bare_amounts, labelled_lines
from pokermath.amounts.seat_lines import seat_entries
from pokermath.amounts.sheet import cut_table
from pokermath.amounts.single import amounts_text, read_amount, unmistakable_text
from pokermath.amounts.spaced import NO_HEADINGS
from pokermath.amounts.titles import check_first_and_last
from pokermath.errors import InputError
from pokermath.text import TypedText, listed, quote

MOST_STACKS = 20_000
MOST_PRIZES = 3000  # still to be won
_MOST_PLACES = 100_000  # in a payout table, of which most may have been paid already
_MOST_LINES, _LONGEST_LINE = MOST_STACKS, 1000
_LONGEST_NAME = 60
_MOST_NOTES = 4

# As the page's rows and links write stacks.
_NAMED_ROW = re.compile(r'"(.*)": ([^"]+)')
_LIST_NAME = re.compile(r"^(?:stacks|chips|prizes|payouts?):? ", re.IGNORECASE)
_DOUBTFUL = re.compile(r"(?<![0-9.,' ])[1-9][0-9]{0,2}([.,])[0-9]{3}(?![0-9.,]| ?[km])")
_SHOWS_DECIMAL = {
    ",": re.compile(r"[0-9],[0-9]{1,2}(?![0-9,])|\.[0-9]{3}[.,][0-9]|(?<![0-9])0,[0-9]"),
    ".": re.compile(
        r"\.(?:[0-9]{1,2}|[0-9]{4,})(?![0-9.,]| ?[km])|,[0-9]{3}[.,][0-9]|(?<![0-9])0\.[0-9]"
    ),
}


@dataclass(frozen=True)
class AmountList:
    values: tuple[float, ...]
    names: tuple[str, ...]  # one for each value, empty where none was given
    unit: str = ""
    notes: tuple[str, ...] = ()
    columns: tuple[Column, ...] = ()  # of a table in which several have amounts
    is_hand_history: bool = False  # whose seats aren't in the order of action


def read_stacks(text: str, column: str = "") -> AmountList:
    """`column` chooses a table's amounts, by number or by heading.

    >>> read_stacks("6,000 3.5k 1500x2").values
    (6000.0, 3500.0, 1500.0, 1500.0)
    """
    lines = _lines(text)
    if lines and all(rows := [_NAMED_ROW.fullmatch(line.strip()) for line in lines]):
        entries = [entry_of(row[2], row[1], line=row[0]) for row in rows if row]
        return _read(text, entries, [], MOST_STACKS, "stacks")
    if seats := seat_entries(lines):
        note = "This was read as a hand history: only its first seats and their chips were used."
        return replace(_read(text, seats, [note], MOST_STACKS, "stacks"), is_hand_history=True)
    entries, notes, columns = _entries(text, lines, column, are_prizes=False)
    return replace(_read(text, entries, notes, MOST_STACKS, "stacks"), columns=columns)


def read_prizes(text: str, column: str = "") -> AmountList:
    """From first place down. Rising prizes are refused."""
    entries, notes, columns = _entries(text, _lines(text), column, are_prizes=True)
    prizes = _read(text, _in_places(entries), notes, _MOST_PLACES, "paid places")
    for place, (higher, lower) in enumerate(pairwise(prizes.values), 1):
        if lower > higher:
            raise InputError(
                f"Prizes can't rise, but place {place + 1} pays {lower:,.15g} and place {place} only "
                f"{higher:,.15g}. List them from first place down. {' '.join(prizes.notes)}".strip()
            )
    return replace(prizes, names=("",) * len(prizes.values), columns=columns)


def stacks_text(stacks: Sequence[float], names: Sequence[str]) -> str:
    """For a link. Quoted, a name is a name whatever it says."""
    if not any(names):
        return amounts_text(stacks)
    rows = zip(names, map(unmistakable_text, stacks), strict=True)
    return "\n".join(f'"{name}": {chips}' for name, chips in rows)


def _lines(text: str) -> list[str]:
    """Without those that are empty, or only rule off a table."""
    return [line for line in TypedText(text).tidy.split("\n") if line.strip(" \t,;|\"'-=_:+")]


def _entries(
    text: str, lines: list[str], column: str, are_prizes: bool
) -> tuple[list[Entry], list[str], tuple[Column, ...]]:
    notes: list[str] = []
    if len(lines) < 2:
        line = _LIST_NAME.sub("", "".join(lines).strip())
        if not (lines := labelled_lines(line)):
            return bare_amounts(line, notes), notes, ()
    if len(lines) > _MOST_LINES:
        raise InputError(f"That is {len(lines):,} lines, and the most is {_MOST_LINES:,}.")
    if len(longest := max(lines, key=len)) > _LONGEST_LINE:
        raise InputError(
            f"{quote(longest)} is too long for a line of a table. Put one entry on each."
        )
    table, lines = cut_table(lines, are_prizes, notes)
    entries, columns = entries_of(table, lines, are_prizes, column.strip())
    if entries and table[0] == NO_HEADINGS and not (are_prizes and entries[-1].place):
        check_first_and_last([line.strip() for line in lines], text)
    while are_prizes and entries[1:] and _is_unpaid(entries[-1]):
        notes.append(f"{quote(entries.pop().line)} has no prize, so it was left out.")
    return entries, notes, columns


def _is_unpaid(entry: Entry) -> bool:
    return bool(places_in(entry.place)) and not entry.amount.strip("-")


def _in_places(entries: list[Entry]) -> list[Entry]:
    """A place like `10-12` is three prizes, and places give the order."""
    found = [(places_in(entry.place), entry) for entry in entries]
    if all(places for places, _ in found):
        found.sort(key=lambda pair: pair[0].start if pair[0] else 0)
    placed, place = list[Entry](), 1
    for places, entry in found:
        has_two_counts = places and len(places) > 1 and entry.count not in (1, len(places))
        if has_two_counts or (not places and (entry.place or (placed and placed[-1].place))):
            raise InputError(f"Which places does {quote(entry.line)} pay? Write them like 4-9.")
        if places and places.start != place:
            raise InputError(
                f"{quote(entry.place)} stands where place {place:,} should. "
                "List every place once, from first down."
            )
        placed.append(replace(entry, count=len(places)) if places and len(places) > 1 else entry)
        place += placed[-1].count
    return placed


def _read(text: str, entries: list[Entry], notes: list[str], most: int, what: str) -> AmountList:
    if (count := sum(entry.count for entry in entries)) > most:
        hint = " In a repeat the amount comes first, like 5000x3." if count > len(entries) else ""
        raise InputError(f"That is {count:,} {what}, and the most is {most:,}.{hint}")
    if not entries:
        raise InputError(f"{quote(text)} has no amounts in it.")
    mark = _decimal_mark(text, entries, notes)
    values: list[float] = []
    names: list[str] = []
    units: dict[str, str] = {}
    for entry in entries:
        if not entry.amount:
            raise InputError(f"The line {quote(entry.line)} has no amount.")
        amount = read_amount(entry.amount, decimal_mark=mark)
        repeated = quote(f"{entry.amount}x{entry.count}")
        if not entry.count:
            raise InputError(f"{repeated} is repeated no times.")
        if 1 < amount.value < entry.count and not (amount.unit or entry.name or entry.place):
            notes.append(f"{repeated} was read as {entry.count} {what} of {entry.amount}.")
        if amount.unit:
            units.setdefault(amount.unit, entry.amount)
        notes += [amount.note] if amount.note else []
        values += [amount.value] * entry.count
        names += [entry.name[:_LONGEST_NAME]] * entry.count
    if len(units) > 1:
        raise InputError(
            f"{listed([*map(quote, units.values())])} are in different units. Use one."
        )
    return AmountList(
        tuple(values), tuple(names), next(iter(units), ""), tuple(notes[:_MOST_NOTES])
    )


def _decimal_mark(text: str, entries: list[Entry], notes: list[str]) -> str:
    """`1.500` and `1,500` mean what the rest of the list shows their marks to mean."""
    plain = [re.sub("^[^0-9]*", "", TypedText(entry.amount).plain) for entry in entries]
    doubtful = [
        (match, entry)
        for each, entry in zip(plain, entries, strict=True)
        if (match := _DOUBTFUL.match(each))
    ]
    if not doubtful or re.fullmatch("[0-9.,]+", TypedText(text).plain.strip()):
        return ""
    match, entry = doubtful[0]
    small, large = f"{float(match[0].replace(',', '.')):g}", re.sub("[.,]", "", match[0])
    shown = [mark for mark, shows in _SHOWS_DECIMAL.items() if any(map(shows.search, plain))]
    if shown == [","] and match[1] == ",":
        notes.append(f"{quote(entry.amount)} was read as {small}, like the other decimal commas.")
    if len(shown) == 1:
        return shown[0]
    if any(found[1] == "," for found, _ in doubtful):
        return ""
    unit = read_amount(entry.amount, signed=True).unit
    if unit in ("bb", "%"):
        return "."
    if not shown and (unit or any(found[0].endswith("0") for found, _ in doubtful)):
        notes.append(f"Dots were read as thousands, so {quote(entry.amount)} is {large}.")
        return ","
    if len(doubtful) == len(entries):  # either way, they are in the same proportions
        notes.append(f"Dots were read as decimals, so {quote(entry.amount)} is {small}.")
        return "."
    raise InputError(
        f"{quote(entry.amount)} could be {small} or {large}. Write thousands with no dot, "
        "or decimals with only commas between the amounts."
    )
