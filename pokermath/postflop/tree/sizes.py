"""Bet sizes, as players write them."""

import re
from dataclasses import dataclass
from functools import lru_cache

from pokermath.amounts import amount_text
from pokermath.errors import InputError
from pokermath.text import TypedText, quote

_MOST_SIZES = 8
_FRACTION = re.compile(r"(?<![0-9.])([1-5])/([2-5])(?![0-9.x%])")
_SIZE = re.compile(r"([0-9]{1,5}(?:\.[0-9]{1,6})?|\.[0-9]{1,6})([%x]?)")


@dataclass(frozen=True, order=True)
class Size:
    kind: str  # "%" of the pot, "x" the bet faced, "e" for streets to all-in, or "allin"
    value: float = 0.0

    @property
    def text(self) -> str:
        return "allin" if self.kind == "allin" else amount_text(self.value) + self.kind.strip("%")


Sizes = tuple[Size, ...]


@lru_cache(maxsize=32)
def read_sizes(text: str, *, raises: bool = False) -> tuple[Sizes, tuple[str, ...]]:
    """The sizes, and notes.

    >>> sizes_text(read_sizes("75%, 33 all-in")[0])
    '33,75,allin'
    """
    plain = TypedText(text).plain.replace("×", "x")
    plain = re.sub(r" +(?=[%x])", "", re.sub(r"all[ -]*in", "allin", plain))
    plain = _FRACTION.sub(lambda part: f"{100 * int(part[1]) / int(part[2]):.4g}%", plain)
    plain = re.sub(r"(?<=[0-9%]) ?(?:of (?:the )?)?pot", "", re.sub("half[ -]pot", "50", plain))
    if not plain.strip(" ,;/"):
        raise InputError(f"{quote(text)} has no size in it. For no bets, write none.")
    sizes, notes = set(), []
    for entry in re.findall(r"[^\s,;/]+", plain) if plain.strip() != "none" else ():
        match = _SIZE.fullmatch(entry)
        if entry in ("allin", "pot"):
            sizes.add(Size("allin") if entry == "allin" else Size("%", 100))
        elif re.fullmatch("[1-3]e", entry):
            sizes.add(Size("e", int(entry[0])))
        elif (
            not match
            or not float(match[1])
            or (match[2] == "x" and not (raises and float(match[1]) > 1))
        ):
            like = "60, 3x, allin or none" if raises else "33,75, 2e, allin or none"
            raise InputError(
                f"{quote(entry)} in {quote(text)} isn't a size. Write them like {like}."
            )
        else:
            sizes.add(Size(match[2] or "%", float(match[1])))
            if match[2] != "x" and float(match[1]) < 10:
                notes.append(f"{quote(entry)} was read as {float(match[1]):g}% of the pot.")
    if re.search("(?<![0-9.])[0-9],[0-9]{1,2}x", plain):
        raise InputError(f"{quote(text)} has a decimal comma. Commas split sizes: write 2.5x.")
    if len(sizes) > _MOST_SIZES:
        raise InputError(f"That is {len(sizes)} sizes, and the most is {_MOST_SIZES}.")
    return tuple(sorted(sizes)), tuple(notes[:3])


def sizes_text(sizes: Sizes) -> str:
    return ",".join(size.text for size in sizes) or "none"
