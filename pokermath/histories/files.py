"""The text in uploaded files and zips, a block at a time."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from functools import partial
from typing import IO

import charset_normalizer

from pokermath.errors import InputError
from pokermath.text import quote

MOST_BYTES, MOST_HANDS, MOST_FILES = 50 * 2**20, 20_000, 2000
_SAMPLE, _BLOCK = 2**20, 2**17
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]

File = tuple[str, IO[bytes]]  # with its name


def unpacked(files: Sequence[File]) -> Iterator[File]:
    """With a zip's files in its place. Past the limits it raises InputError before giving any."""
    zips = {file: _opened(name, file) for name, file in files if zipfile.is_zipfile(file)}
    sizes = [file.seek(0, io.SEEK_END) for _, file in files if file not in zips]
    sizes += [member.file_size for each in zips.values() for member in each.infolist()]
    if sum(sizes) > MOST_BYTES or len(sizes) > MOST_FILES:
        raise InputError(
            f"That is {len(sizes):,} files and {sum(sizes) / 2**20:,.1f} MB unpacked. "
            f"Send at most {MOST_FILES:,} files and {MOST_BYTES // 2**20} MB at a time."
        )
    for name, file in files:
        if file not in zips:
            yield name, file
            continue
        for member in zips[file].infolist():
            if not (member.is_dir() or member.filename.startswith("__MACOSX")):
                try:
                    inner = zips[file].open(member)
                except (zipfile.BadZipFile, RuntimeError, ValueError, OSError):
                    raise _unreadable(name) from None
                with inner:
                    yield member.filename, inner


def blocks_of(name: str, file: IO[bytes]) -> Iterator[str]:
    """None, if it isn't text."""
    try:
        file.seek(0)
        sample = file.read(_SAMPLE)
        whole_lines = sample if len(sample) < _SAMPLE else sample.rpartition(b"\n")[0]
        possible = charset_normalizer.from_bytes(whole_lines, cp_isolation=_ENCODINGS)
        # Its own `best` takes a euro sign in UTF-8 for three letters of Windows-1252.
        if found := min(possible, key=lambda each: _ENCODINGS.index(each.encoding), default=None):
            file.seek(0)
            text = io.TextIOWrapper(file, found.encoding, errors="replace")
            yield from iter(partial(text.read, _BLOCK), "")
            text.detach()
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, UnicodeError):
        raise _unreadable(name) from None


def _opened(name: str, file: IO[bytes]) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
        raise _unreadable(name) from None


def _unreadable(name: str) -> InputError:
    return InputError(f"{quote(name)} can't be read. It may be damaged, or have a password.")
