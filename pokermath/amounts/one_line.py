"""Cutting one line into amounts. Commas and spaces may split it, or may be part of a number."""

import re

from pokermath.amounts.entries import ASIDE, SPACED_NUMBER, Entry, amount_pattern, entry_of
from pokermath.amounts.single import read_amount
from pokermath.amounts.units import UNIT, UNIT_BEFORE
from pokermath.errors import InputError
from pokermath.text import quote

_MOST_ON_A_LINE = 20_000
_NO_COMMAS = r"[0-9.]{0,40}[0-9]"
_NO_SPACES = (
    r"[0-9]{1,3}(?:,[0-9]{2}){0,3}(?:,[0-9]{3})+(?![0-9])(?:\.[0-9]+)?"
    r"|(?:[0-9.][0-9.']{0,40})?[0-9](?:,[0-9]{1,2}(?![0-9]))?"
)
_GAP = r"""(?:[\s,;|/"'\[\](){}]+|[-:](?=[0-9$€£])|$)"""
_STRONG_GAP = re.compile(r"[;|\t/]|[0-9%][-:][0-9]").search
_USE_SEMICOLONS = "Put semicolons between the amounts."
# A line that starts with a name or a place, such as `Ann 6000, Bo 3500` or `1st $50 2nd $30`.
_IS_LABELLED = re.compile(
    rf"(?!{UNIT_BEFORE} ?[0-9])[^\W\d][^,;]*?[ :=]|#[0-9]|[0-9]+(?:st|nd|rd|th|er)\b"
    r"|1(?: ?- ?[0-9]+[a-z]*:?|[.:)]) (?!-)|1 [$€£]",
    re.IGNORECASE,
).match
_BETWEEN_LABELLED = re.compile(
    r"[;|/]|(?<=[0-9k€A-Z])\t(?=[^\W\d])"
    r"|(?<=[^\W_]|[%€)\]]),(?: |(?=[^\W\d]))|(?<=[0-9%€kA-Z])\s(?=[0-9]+(?:st|nd|rd|th)\b)"
)


def labelled_lines(line: str) -> list[str]:
    """A line of names or places, cut into the lines of a table. Bare amounts give none."""
    pieces = _BETWEEN_LABELLED.split(line) if _IS_LABELLED(line[:200]) else []
    return [piece.strip() for piece in pieces if piece.strip()]


def bare_amounts(line: str, notes: list[str]) -> list[Entry]:
    """The entries of a line that must be nothing but amounts and the gaps between them."""
    if len(re.findall("[0-9]+", line)) > _MOST_ON_A_LINE:
        raise InputError(f"A line holds at most {_MOST_ON_A_LINE:,} amounts.")
    line = re.sub(r"\b([0-9]{1,9}) ?[x×*] ?([$€£][0-9.,]*[0-9])", r"\2x\1", line)  # 2x$100
    line = line.lstrip(" \t,;|\"'[({").rstrip(" \t;|/")
    item = re.compile(f"(?i)({amount_pattern(_number_pattern(line))}){ASIDE}{{0,3}}({_GAP})")
    found: list[re.Match[str]] = []
    while (at := found[-1].end() if found else 0) < len(line):
        if not (match := item.match(line, at)):
            word = re.split(r"[\s;|]|,(?![0-9]{3})", line[at:])[0]
            raise InputError(f"{quote(word)} isn't an amount. Write a number, like 3500 or 7.5.")
        found.append(match)
    texts, gaps = [each[1] for each in found], [each[2] for each in found[:-1]]
    _check_commas(texts, gaps)
    notes += _check_gaps(texts, gaps, bool(_STRONG_GAP(line)))
    return list(map(entry_of, texts))


def _number_pattern(line: str) -> str:
    """What splits the line is settled once, and can't then be inside a number."""
    # The link form. With repeats in it, a comma is for thousands only if all could be.
    has_split = re.fullmatch("(?:[0-9.,x×*]|,-)+", line) and re.search(
        ",(?![0-9]{3}(?![0-9]))", line
    )
    if has_split or re.fullmatch("[0-9.,]+", line):
        return _NO_COMMAS
    if _STRONG_GAP(line) or re.search(r'(?i)[,"] ?"|, [^ ]|(?:[€£$%]|bb) [0-9 ]+[€£$%b]', line):
        return f"{SPACED_NUMBER}|{_NO_SPACES}"
    return _NO_SPACES


def _check_commas(texts: list[str], gaps: list[str]) -> None:
    """Where commas also split the list, one inside a number needs something else to explain it."""
    if gaps and not any("," in gap and '"' not in gap for gap in gaps):
        return
    if all(re.search(f"{UNIT}|[km]" if gaps else "[$€£]", text.lower()) for text in texts):
        return
    for text in texts:
        is_thousands = re.search(",[0-9]{3}", text) and "," not in gaps
        if re.search("[0-9],[0-9]", text) and not is_thousands:
            one = read_amount(entry_of(text).amount, signed=True, decimal_mark=".").value
            raise InputError(
                f"{quote(text)} could be {one:,.15g} as one amount, or "
                f"{text.replace(',', ' and ')}. {_USE_SEMICOLONS}"
            )


def _check_gaps(texts: list[str], gaps: list[str], has_strong_gaps: bool) -> list[str]:
    """A comma or a space between two amounts might have been meant as part of one."""
    notes = []
    has_long = any(re.match("[0-9]{4}", text) for text in texts)
    for first, gap, second in zip(texts, gaps, texts[1:], strict=False):
        if gap not in (",", " ") or not first[-1].isdigit():
            continue
        both, mark = quote(first + gap + second), "comma" if gap == "," else "space"
        if has_strong_gaps:
            raise InputError(f"{both} isn't one amount. {_USE_SEMICOLONS}")
        if re.match("0[0-9]", second):
            raise InputError(
                f"{both} looks like one amount, with a {mark} for thousands or decimals, but here "
                f"{mark}s split the list. Leave that {mark} out, or put semicolons between the amounts."
            )
        if re.match(r"[0-9]{1,2} [0-9]{3}(?![0-9])", f"{first} {second}") and not has_long:
            notes.append(
                f"{both} was read as two amounts, since {mark}s split this list. "
                f"For thousands, write {first}{second}."
            )
    return notes[:1]
