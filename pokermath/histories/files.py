"""The text in uploaded files and zips, a block at a time."""

import codecs
import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from typing import IO

from pokermath.errors import InputError
from pokermath.text import quote

MOST_BYTES, MOST_HANDS, MOST_FILES = 50 * 2**20, 20_000, 2000
_BLOCK = 2**17
_WIDE_MARKS = codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE
# How `surrogateescape` keeps a byte that isn't UTF-8, and what that byte is in Windows-1252.
_STRAY = re.compile("[\udc80-\udcff]")
_WINDOWS_1252 = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)
}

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
    """No encoding is guessed for the whole file, so a bad byte spoils only itself."""
    try:
        file.seek(0)
        is_wide = file.read(2) in _WIDE_MARKS
        encoding, errors = ("utf-16", "replace") if is_wide else ("utf-8", "surrogateescape")
        file.seek(0)
        text = io.TextIOWrapper(file, encoding, errors)
        while block := text.read(_BLOCK):
            yield block.translate(_WINDOWS_1252) if _STRAY.search(block) else block
        text.detach()
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError):
        raise _unreadable(name) from None


def _opened(name: str, file: IO[bytes]) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
        raise _unreadable(name) from None


def _unreadable(name: str) -> InputError:
    return InputError(f"{quote(name)} can't be read. It may be damaged, or have a password.")
