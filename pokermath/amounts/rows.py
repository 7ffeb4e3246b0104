"""Which of a sheet's rows are players or prizes, and which are titles, totals and the like."""

import re

from pokermath.amounts.entries import LOOKS_LIKE_AMOUNT, places_in, without_aside
from pokermath.amounts.sheet import Row, Sheet
from pokermath.errors import InputError
from pokermath.text import quote

_IS_SUM = re.compile(
    r"(?:grand )?(?:totals?|sum|summe|average|avg)(?: chips| stack| prizes?)?|(?:total )?prize ?pool"
).fullmatch
_IS_ABOUT_THE_GAME = re.compile(
    r"level|table|day|round|blinds|ante|buy-?in|entries|entrants|players(?: left| remaining)?"
    r"|tournament(?: id)?"
).fullmatch
_IS_CAPTION = re.compile(
    r"\b(?:chip ?counts|standings|main event|final table|(?:after|end of) (?:day|level)"
    r"|next (?:payout|prize|pay ?jump|level|break))\b|\b[0-9]+ of [0-9,]+$",
    re.IGNORECASE,
).search


def entry_rows(sheet: Sheet, are_prizes: bool) -> tuple[list[Row], list[str]]:
    """With notes on what was left out."""
    first, notes = _first_entry(sheet), list(sheet.notes)
    if titles := sheet.titles + [row.line for row in sheet.rows[:first]]:
        others = f"and {len(titles) - 1} more were" if titles[1:] else "was"
        notes.append(f"{quote(titles[0])} {others} left out as a heading.")
    rows, kept = sheet.rows[first:], []
    if are_prizes and first and re.match("[$€£]?[0-9]", titles[-1]) and not _is_placed(rows[0]):
        raise InputError(f"{quote(titles[-1])} isn't one amount. If it is a heading, take it out.")
    is_typed = not are_prizes and all(re.fullmatch(r"[^:\t]+: \S+", row.line) for row in rows)
    for row in rows:
        label = re.split(r"\b[0-9]|[$€£]", " ".join(row.cells), maxsplit=1)[0].strip(" :.").lower()
        # Under headings, a player called Day has a whole row.
        is_loose = not sheet.headings or sum(map(bool, row.cells)) == 1
        is_footer = (row is rows[-1] and len(row.cells) == 1) or (
            are_prizes and _is_remark(row, sheet)
        )
        is_caption = (is_loose or sheet.is_spaced) and _IS_CAPTION(row.line)
        is_remark = is_caption or is_footer or (is_loose and _IS_ABOUT_THE_GAME(label))
        if not (is_remark or _IS_SUM(label)):
            kept.append(row)
        elif is_typed and not (is_caption or _is_the_total(row, rows)):
            kept.append(row)
            notes.append(f"{quote(row.line)} was counted as a player.")
        else:
            notes.append(f"{quote(row.line)} isn't a player or a prize, so it was left out.")
    if len(kept) > 2 and not sheet.headings and (odd := _odd_one_out(kept)):
        notes.append(f"{quote(odd.line)} was counted. If it is a heading or a footer, take it out.")
    return kept, notes


def _odd_one_out(rows: list[Row]) -> Row | None:
    """A first or last line that alone has a name, a year or a sum of money, or alone has no colon."""
    for trait in (r"^[^\W\d]", r"^[^:]*$", r"\D 20[12][0-9]$", r"[^\W\d]:? [$€£]"):
        having = [row for row in rows if re.search(trait, row.line)]
        if having in (rows[:1], rows[-1:]):
            return having[0]
    return None


def _is_placed(row: Row) -> bool:
    return len(row.cells) > 1 and bool(places_in(row.cells[0]))


def _first_entry(sheet: Sheet) -> int:
    rows = sheet.rows
    entries = [
        at
        for at, row in enumerate(rows)
        if _has_amount(row, sheet.is_spaced) or re.search(r": \?$", row.line)
    ]
    if sheet.headings or not entries:
        return 0
    # Above a list that is numbered from 1, even a line with an amount is a title.
    places = [(at, places_in(rows[at].cells[0])) for at in entries]
    numbered = [(at, place) for at, place in places if place]
    if len(numbered) > 1 and numbered[0][1].start == 1:
        return numbered[0][0]
    # And so is one such as `Sunday Special $109`, above chips.
    in_money = [at for at in entries if re.search(r"[^\W\d] .*[$€£]", rows[at].line)]
    has_buy_in = len(entries) > 2 and in_money == entries[:1] and "$" not in rows[entries[1]].line
    return entries[has_buy_in]


def _has_amount(row: Row, is_spaced: bool) -> bool:
    cells = row.cells[2:] if is_spaced else row.cells if len(row.cells) > 1 else []
    return any(LOOKS_LIKE_AMOUNT(without_aside(cell)) for cell in cells)


def _is_remark(row: Row, sheet: Sheet) -> bool:
    """A sentence among prizes, such as `You finished 7th and won $50`."""
    return sheet.is_spaced and not row.cells[0] and len(row.cells[1].split()) > 3


def _is_the_total(row: Row, rows: list[Row]) -> bool:
    if row is not rows[-1] or len(rows) < 3:
        return False
    *others, own = (int(re.sub("[^0-9]", "", each.cells[-1])[:18] or 0) for each in rows)
    return own == sum(others)
