"""The text in uploaded files and zips, a block at a time."""

import codecs
import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from math import ceil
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
    members = {file: _members(name, zips[file]) for name, file in files if file in zips}
    sizes = [file.seek(0, io.SEEK_END) for _, file in files if file not in zips]
    sizes += [member.file_size for each in members.values() for member in each]
    if len(sizes) > MOST_FILES:
        raise InputError(f"That is {len(sizes):,} files. Send at most {MOST_FILES:,} at a time.")
    if sum(sizes) > MOST_BYTES:
        raise InputError(too_large(sum(sizes), " unpacked" * bool(zips)))
    for name, file in files:
        if file not in zips:
            yield name, file
        for member in members.get(file, ()):
            try:
                inner = zips[file].open(member)
            except (zipfile.BadZipFile, RuntimeError, ValueError, OSError):
                raise _unreadable(name) from None
            with inner:
                yield member.filename, inner


def too_large(size: int, state: str = "") -> str:
    """The size is rounded up, so that it never reads as the limit itself."""
    megabytes = ceil(size * 10 / 2**20) / 10
    return f"That is {megabytes:,.1f} MB{state}. Send at most {MOST_BYTES // 2**20} MB at a time."


def _members(name: str, archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """Leave out folders, and the files that macOS adds."""
    members = [
        member
        for member in archive.infolist()
        if not re.search(r"(?:^|/)(?:__MACOSX/|\.DS_Store$|\._|$)", member.filename)
    ]
    # Python unpacks the other methods without a bound, whatever size the zip declares.
    if any(
        each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in members
    ):
        raise InputError(
            f"{quote(name)} is packed with a method such as bzip2 or LZMA. "
            "Zip it again with the usual method, Deflate, or send the files themselves."
        )
    return members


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
