"""The text in uploaded files and zips."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from math import ceil
from typing import IO

from bs4 import UnicodeDammit

from pokermath.errors import InputError
from pokermath.text import quote

MOST_BYTES = 50 * 2**20  # as they are sent, and of any one file in a zip
MOST_UNPACKED, MOST_FILES = 5 * MOST_BYTES, 20_000
# A file that a room is writing may end partway through a character of UTF-8.
_HALF_A_CHARACTER = re.compile(
    rb"(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})\Z"
)

File = tuple[str, IO[bytes]]  # with its name


def unpacked(files: Sequence[File], is_limited: bool = True) -> Iterator[File]:
    """With a zip's files in its place. Past the limits it raises InputError before giving any."""
    zips = {file: _opened(name, file) for name, file in files if zipfile.is_zipfile(file)}
    members = {file: _members(name, zips[file]) for name, file in files if file in zips}
    if is_limited:
        plain = [file.seek(0, io.SEEK_END) for _, file in files if file not in zips]
        _check_sizes(plain, [member.file_size for each in members.values() for member in each])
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


def _check_sizes(plain: list[int], zipped: list[int]) -> None:
    if (count := len(plain) + len(zipped)) > MOST_FILES:
        raise InputError(f"That is {count:,} files. Send at most {MOST_FILES:,} at a time.")
    if sum(plain) > MOST_BYTES:
        raise InputError(too_large(sum(plain)))
    if max(zipped, default=0) > MOST_BYTES:
        raise InputError(too_large(max(zipped), " unpacked, in one file"))
    if sum(zipped) > MOST_UNPACKED:
        raise InputError(too_large(sum(zipped), " unpacked", MOST_UNPACKED))


def too_large(size: int, state: str = "", most: int = MOST_BYTES) -> str:
    """The size is rounded up, so that it never reads as the limit itself."""
    megabytes = ceil(size * 10 / 2**20) / 10
    return f"That is {megabytes:,.1f} MB{state}. Send at most {most // 2**20} MB at a time."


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


def text_of(name: str, file: IO[bytes]) -> str:
    """Decode a file by its byte-order mark, or else as UTF-8, or else as Windows-1252.

    The order is fixed because libraries that guess take UTF-8 with odd screen names for Windows-1252.
    """
    try:
        file.seek(0)
        data = file.read()
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError):
        raise _unreadable(name) from None
    data = data[:-3] + _HALF_A_CHARACTER.sub(b"", data[-3:])
    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""


def _opened(name: str, file: IO[bytes]) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
        raise _unreadable(name) from None


def _unreadable(name: str) -> InputError:
    return InputError(f"{quote(name)} can't be read. It may be damaged, or have a password.")
