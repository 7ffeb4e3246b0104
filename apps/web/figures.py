"""Numbers as a player reads them. Each public function here is also a template filter."""

from functools import lru_cache
from math import ceil, floor, log10

from pokermath.amounts.units import is_currency_code

_MINUS = "−"
_SYMBOLS_BEFORE = tuple("$£€¥₹₩₱₦")


def percent(fraction: float, decimals: int = 2) -> str:
    return f"{fraction:z.{decimals}%}".replace("-", _MINUS)


def margin(fraction: float) -> str:
    """In points, rounded up so that it never claims too much."""
    decimals = max(2, -floor(log10(fraction * 100))) if fraction > 0 else 2
    return f"±{ceil(round(fraction * 10 ** (decimals + 2), 6)) / 10**decimals:.{decimals}f}"


def at_most(bound: float) -> str:
    """A small error, rounded up to one figure."""
    if bound <= 0:
        return "0"
    decimals = min(max(-floor(log10(bound)), 0), 9)
    return f"{ceil(round(bound * 10**decimals, 9)) / 10**decimals:.{decimals}f}"


def fixed(value: float, decimals: int = 2) -> str:
    return f"{value:z,.{decimals}f}".replace("-", _MINUS)


def amount(value: float, decimals: int = 2) -> str:
    """Without needless zeros, and with more decimals where a small amount needs them."""
    if 1e-12 <= abs(value) < 1:
        decimals = max(decimals, 1 - floor(log10(abs(value))))
    text = fixed(value, decimals)
    return text.rstrip("0").rstrip(".") if "." in text else text


def cash(value: float) -> str:
    """With both digits of any cents."""
    figure = amount(value)
    return figure + "0" * (figure[-2:-1] == ".")


def points(fraction: float) -> str:
    return fixed(fraction * 100)


def short(value: float) -> str:
    """To three figures, like 1.63m."""
    rounded = float(f"{value:.3g}")
    for suffix, size in (("bn", 1e9), ("m", 1e6), ("k", 1e3)):
        if abs(rounded) >= size:
            return amount(rounded / size) + suffix
    return amount(rounded)


def signed(text: str) -> str:
    """A formatted number, with a plus if it is above zero."""
    return text if text.startswith(_MINUS) or not text.strip("0.,%") else f"+{text}"


def in_a_cell(value: float) -> str:
    """In four characters and a sign, to fit a grid on a phone: .42, 4.2, 420, 4.8k, 48k."""
    size, sign = abs(value), "-" * (value <= -0.005)
    for suffix, unit in (("t", 1e12), ("bn", 1e9), ("m", 1e6), ("k", 1e3), ("", 1)):
        if size >= 0.9995 * unit or (unit == 1 and size >= 0.995):
            return f"{sign}{size / unit:.{1 if size / unit < 9.95 else 0}f}{suffix}"
    return sign + f"{size:.2f}".removeprefix("0")


def with_unit(text: str, unit: str) -> str:
    """`−$5`, `5 SEK`, `5%`. The unit is as the reader of amounts names it."""
    before, after = _around(unit)
    if before and text.startswith(("+", _MINUS)):
        return text[0] + before + text[1:]
    return before + text + after


@lru_cache(maxsize=64)
def _around(unit: str) -> tuple[str, str]:
    if unit.endswith(_SYMBOLS_BEFORE):
        return unit.upper(), ""
    return "", unit if unit in ("", "%") else f" {unit.upper() if is_currency_code(unit) else unit}"


def term(text: str) -> str:
    """A formatted number for the middle of a sum, where a negative one needs brackets."""
    return f"({text})" if text.startswith(_MINUS) else text


def count(number: int) -> str:
    return f"{number:,}"


def memory(size: int) -> str:
    return f"{size / 2**30:,.1f} GB" if size >= 2**30 else f"{ceil(size / 2**20)} MB"


def duration(seconds: float) -> str:
    """Roughly, as befits an estimate."""
    for unit, size in (("year", 31_557_600), ("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * size:
            return f"{float(f'{seconds / size:.2g}'):,.0f} {unit}s"
    return f"{float(f'{seconds:.2g}'):.0f} seconds" if seconds >= 1.5 else "a second"
