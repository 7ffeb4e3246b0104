"""Lists of stacks and prizes: cut into entries, then read with one meaning for dots and commas."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from pokermath.amounts.entries import Entry, places_in
from pokermath.amounts.lines import split_lines
from pokermath.amounts.one_line import split_line
from pokermath.amounts.single import read_amount
from pokermath.errors import InputError
from pokermath.text import TypedText, listed, quote

MOST_STACKS = 2000
MOST_PRIZES = 300
_LONGEST_NAME = 60
_MOST_NOTES = 4

# `Ann: 1,5` or `1-4 $109`, which on one line would otherwise be cut up.
_ONE_LABELLED_ENTRY = re.compile(
    r"[^,;:]+: [^:; ]+(?: [^0-9]+)?|#?1(?:st)? ?- ?#?[0-9]+[a-z]* [^;/ ]+(?: [^0-9]+)?"
)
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


def read_stacks(text: str, most: int = MOST_STACKS) -> AmountList:
    """
    >>> read_stacks("6,000 3.5k 1500x2").values
    (6000.0, 3500.0, 1500.0, 1500.0)
    """
    entries, notes = _split(text, are_prizes=False)
    return _read(text, entries, notes, most, "stacks")


def read_prizes(text: str) -> AmountList:
    """From first place down. Rising prizes are refused."""
    entries, notes = _split(text, are_prizes=True)
    prizes = _read(text, _in_places(entries), notes, MOST_PRIZES, "paid places")
    for place, (higher, lower) in enumerate(pairwise(prizes.values), 1):
        if lower > higher:
            raise InputError(
                f"Prizes can't rise, but place {place + 1} pays {lower:,.15g} and place {place} only "
                f"{higher:,.15g}. List them from first place down. {' '.join(prizes.notes)}".strip()
            )
    return replace(prizes, names=("",) * len(prizes.values))


def _split(text: str, are_prizes: bool) -> tuple[list[Entry], list[str]]:
    typed = TypedText(text)
    core = typed.plain.strip()
    if "\n" in core or _ONE_LABELLED_ENTRY.fullmatch(core[:200]):
        return split_lines(typed, are_prizes)
    start = typed.plain.index(core)
    return split_line(typed, start, start + len(core))


def _in_places(entries: list[Entry]) -> list[Entry]:
    """A label like `10-12` is three prizes, and labels give the order."""
    found = [(places_in(TypedText(entry.label).plain), entry) for entry in entries]
    if all(places for places, _ in found):
        found.sort(key=lambda pair: pair[0].start if pair[0] else 0)
    placed, place = [], 1
    for places, entry in found:
        if places is not None and (places.start != place or not places):
            raise InputError(
                f"{quote(entry.label)} stands where place {place} should. "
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
        amount = read_amount(entry.amount, decimal_mark=mark)
        repeated = quote(f"{entry.amount}x{entry.count}")
        if not entry.count:
            raise InputError(f"{repeated} is repeated no times.")
        if 1 < amount.value < entry.count and not (amount.unit or entry.label):
            notes.append(f"{repeated} was read as {entry.count} {what} of {entry.amount}.")
        if amount.unit:
            units.setdefault(amount.unit, entry.amount)
        notes += [amount.note] if amount.note else []
        values += [amount.value] * entry.count
        names += [entry.label[:_LONGEST_NAME]] * entry.count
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
