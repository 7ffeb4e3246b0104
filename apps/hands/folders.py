"""Reading the hand histories on this machine's disk, and again as a room adds to them."""

import os
import re
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from pokermath.errors import InputError
from pokermath.histories.files import text_of, unpacked
from pokermath.histories.hand import Skipped
from pokermath.histories.reading import SUMMARY, Piece, hands_in, pieces_of

SUFFIXES = ".txt", ".xml", ".ohh", ".json", ".log", ".zip"  # of the files that are read in a folder
# What a room may be partway through: the next hand's first line, or a summary's figure.
_NEXT_HAND, _LAST_FIGURE = re.compile(r"\n\s*\n.*\Z"), re.compile(r"\n[^\n:]*:.*[\d., ]\Z")
_SETTLED_SECONDS = 5  # after which a file's last figure is taken to be whole


def is_history(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and not path.name.startswith(".")


def files_under(paths: Iterable[Path]) -> list[Path]:
    found: list[Path] = []
    for path in paths:
        inside = (Path(folder, name) for folder, _, names in os.walk(path) for name in names)
        found += sorted(filter(is_history, inside)) if path.is_dir() else [path]
    return [each for each in dict.fromkeys(found) if each.is_file()]


@dataclass
class Reader:
    """It remembers how far it has read in each file."""

    is_watching: bool = False
    unread: list[str] = field(default_factory=list)  # files with no hands
    faults: list[str] = field(default_factory=list)  # why other files couldn't be opened
    unsettled: set[Path] = field(default_factory=set)  # to read again, though they may not change
    _read: dict[Path, tuple[int, str]] = field(
        default_factory=dict
    )  # a place, and its hand's number

    def new_in(self, path: Path) -> Iterator[Piece]:
        """Yield a file's pieces from the last one that was read, which may have grown since."""
        try:
            self.unsettled.discard(path)
            with path.open("rb") as file:
                for name, inner in unpacked([(path.name, file)], is_limited=False):
                    yield from self._new_in(path, path / name, text_of(name, inner))
        except InputError as error:
            self.faults.append(str(error))
        except OSError as error:
            self.faults.append(f"{path} can't be read: {error.strerror}.")

    def _new_in(self, path: Path, file: Path, text: str) -> Iterator[Piece]:
        place, number = self._read.get(file, (0, ""))
        pieces: Iterator[Piece] = islice(pieces_of(text), place, None)
        last = next(pieces, None)
        if place and not (last and last.number == number):  # it is another file by the same name
            place, pieces = 0, pieces_of(text)
            last = next(pieces, None)
        if not last:
            self.unread += [file.name] * (not self.is_watching)
            return
        for piece in pieces:
            yield last
            place, last = place + 1, piece
        if not self.is_watching:
            yield last
            return
        self._read[file] = place, last.number
        if last.room != SUMMARY:
            # A hand that is half written waits for its end, and isn't reported as skipped.
            alone = last._replace(text=_NEXT_HAND.sub("", last.text))
            yield from islice(filter(_is_whole, (alone, last)), 1)
        elif (
            _LAST_FIGURE.search(last.text) and time.time() - path.stat().st_mtime < _SETTLED_SECONDS
        ):
            self.unsettled.add(path)
        else:
            yield last


def _is_whole(piece: Piece) -> bool:
    return not any(isinstance(each, Skipped) for each in hands_in([piece]))
