"""One amount of chips or money, as people write it: `6,500`, `1.250,50 €`, `1.63m`, `7,5 bb`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby

from pokermath.amounts.units import MULTIPLIERS, UNIT, UNIT_BEFORE, unit_named
from pokermath.errors import InputError
from pokermath.text import TypedText, quote

LARGEST_AMOUNT = 10**15
SMALLEST_AMOUNT = Decimal("1e-12")

_AMOUNT = re.compile(
    rf"""(?P<sign>[-+]?) \ ?(?P<before>{UNIT_BEFORE})? \ ?(?P<late_sign>-?)
    (?P<digits>[.,]?[0-9](?:[0-9.,'\ ]{{0,40}}[0-9])?) [.,]?
    (?:e(?P<exponent>[-+]?[0-9]{{1,3}}))?
    \ ?(?P<multiplier>{"|".join(MULTIPLIERS)})?? \ ?(?P<after>{UNIT.replace(" ", "[ ]")})?\.?""",
    re.VERBOSE,
)
# Thousands in threes, or in the Indian twos and then three; then decimals after another mark.
_GROUPED = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<mark>[.,' ])(?:(?:[0-9]{3}(?P=mark))*|(?:[0-9]{2},)+)[0-9]{3})"
    r"(?:(?!(?P=mark))[.,](?P<decimals>[0-9]+))?"
)
_UNGROUPED = re.compile(r"[0-9]*(?:[.,][0-9]+)?")


@dataclass(frozen=True)
class Amount:
    value: float
    unit: str = ""  # "%", "bb", "chips", a currency, or none
    note: str = ""  # how doubtful text was read


def read_amount(
    text: str, *, signed: bool = False, decimal_mark: str = "", like: str = "3500 or 7.5"
) -> Amount:
    """Read one amount, or raise InputError quoting the text.

    `decimal_mark` settles `1,500`, and `like` is what a refusal gives as examples.

    >>> read_amount("1.250,50 €")
    Amount(value=1250.5, unit='€', note='')
    """
    plain = " ".join(TypedText(text).plain.split()).strip("\"' ;")
    match = _AMOUNT.fullmatch(re.sub(",-(?= |$)", "", plain))  # 500,- has no cents
    if not match:
        message = f"{quote(text)} isn't an amount. Write a number, like {like}."
        raise InputError(message, code="not_an_amount")
    units = {unit_named(unit) for unit in (match["before"], match["after"]) if unit}
    if len(units) > 1:
        raise InputError(f"{quote(text)} has two units. Keep one.")
    unit = units.pop() if units else ""
    number, note = _number(
        match["digits"], unit, bool(match["multiplier"]), decimal_mark, quote(text), like
    )
    if match["multiplier"] == "mil":
        note = f"{quote(text)} was read as millions. Where mil means a thousand, write k."
    value = number.scaleb(int(match["exponent"] or 0)) * MULTIPLIERS.get(match["multiplier"], 1)
    if value > LARGEST_AMOUNT:
        raise InputError(f"{quote(text)} is too large. The most is {LARGEST_AMOUNT:,}.")
    if 0 < value < SMALLEST_AMOUNT:
        raise InputError(f"{quote(text)} is too small. The least is {SMALLEST_AMOUNT:f}, or 0.")
    if value and "-" in match["sign"] + match["late_sign"]:
        if not signed:
            raise InputError(f"{quote(text)} is negative. Write an amount of 0 or more.")
        value = -value
    return Amount(float(value), unit, note)


def _number(
    digits: str, unit: str, multiplied: bool, decimal_mark: str, quoted: str, like: str
) -> tuple[Decimal, str]:
    """The number, and a note if its one dot might have been meant the other way."""
    grouped = _GROUPED.fullmatch(digits)
    as_decimal = Decimal(digits.replace(",", ".")) if _UNGROUPED.fullmatch(digits) else None
    if not grouped:
        if as_decimal is None:
            message = f"{quoted} isn't one amount. Write one number, like {like}."
            raise InputError(message, code="not_an_amount")
        return as_decimal, ""
    as_thousands = Decimal(f"{re.sub('[^0-9]', '', grouped['whole'])}.{grouped['decimals'] or 0}")
    if as_decimal is None:
        return as_thousands, ""

    # One mark before three digits: thousands in one country, decimals in the next.
    if decimal_mark:
        return as_decimal if grouped["mark"] == decimal_mark else as_thousands, ""
    small, large = f"{as_decimal.normalize():f}", f"{as_thousands:.0f}"
    if grouped["mark"] == ",":
        if multiplied or unit == "%":
            raise InputError(f"{quoted} could mean {small} or {large}. Write one of those.")
        return as_thousands, ""
    if unit not in ("", "%", "bb") and not multiplied:
        return as_thousands, f"{quoted} was read as {large}, not {small}."
    if digits.endswith("0") and not (unit or multiplied):
        return as_decimal, f"{quoted} was read as {small}. For {large}, leave out the dot."
    return as_decimal, ""


def amount_text(value: float) -> str:
    """The plainest text that reads back as this value, for links."""
    return f"{Decimal(repr(float(value))).normalize():f}"


def amounts_text(values: Iterable[float]) -> str:
    """A list for a link, with long runs as repeats."""
    counted = runs(values)
    if all(count < 5 for _, count in counted):
        return ",".join(amount_text(value) for value, count in counted for _ in range(count))
    return ";".join(
        unmistakable_text(value) + f"x{count}" * (count > 1) for value, count in counted
    )


def runs(values: Iterable[float]) -> list[tuple[float, int]]:
    """Each value, and how many times it comes in a row."""
    return [(value, len(list(run))) for value, run in groupby(values)]


def unmistakable_text(value: float) -> str:
    """With a fourth decimal if it has three, so that `12.125` can't be taken for thousands."""
    return re.sub(r"\.[0-9]{3}$", r"\g<0>0", amount_text(value))
