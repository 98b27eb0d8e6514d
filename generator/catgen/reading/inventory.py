"""Facts that come from the listing, and the digests that tell copies, moves and rewrites."""

import hashlib
import os
import posixpath
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import cache
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from catgen.conventions.files import is_side_file
from catgen.conventions.rules.files import PAPERWORK_FILE
from catgen.overlap import overlap
from catgen.spread import middles
from catgen.storage.files import SIZE_OF, File

_WINDOW = 16_384
_SPREAD_FILES = 3
_MOST_SUFFIXES = 4
_HASHED_FILES = 256
_HASHED_BYTES = 16_000_000
_LAST_SECOND = 253_402_300_799
_NAMES_AT_ONCE = 4096
_IDENTITY_OF, _TIME_OF = attrgetter("identity"), attrgetter("mtime_ns")


def size_of(files: Sequence[File]) -> int:
    """Bytes on disk, counting a file with several names once."""
    if max(map(_IDENTITY_OF, files), default=0) <= 0:
        return sum(map(SIZE_OF, files))
    linked = {file.identity for file in files if file.identity > 0}
    shared = {abs(file.identity): file.size for file in files if abs(file.identity) in linked}
    return sum(shared.values()) + sum(file.size for file in files if abs(file.identity) not in linked)


def modified_of(files: Sequence[File]) -> datetime | None:
    newest = max(map(_TIME_OF, files), default=0) // 10**9
    return datetime.fromtimestamp(newest, UTC) if 0 < newest <= _LAST_SECOND else None


class TimeSpan(NamedTuple):
    """The modification times of a dataset's files, in nanoseconds."""

    oldest: int
    newest: int


class Hashes(NamedTuple):
    """The keys of `Facts` by which copies are known."""

    fingerprint: str | None
    content_hash: str | None
    data_hash: str | None


def hashes_of(files: Sequence[File]) -> Hashes:
    """What is read for the first two is not read again for the third."""
    is_paperwork = PAPERWORK_FILE.match
    data = [file for file in files if not (is_paperwork(name := file.name.rpartition("/")[2]) and is_side_file(name))]
    read = cache(_read) if len(data) < len(files) else _read
    fingerprint, content_hash = fingerprint_of(files, read), content_hash_of(files, read)
    of_data = fingerprint and len(data) < len(files) and fingerprint_of(data, read)
    return Hashes(fingerprint, content_hash, of_data + (content_hash_of(data, read) or "") if of_data else None)


def _read(file: File, offset: int | None) -> bytes:
    """The window at this offset, or else the whole file."""
    return file.read() if offset is None else file.read(offset, _WINDOW)


WindowReader = Callable[[File, int | None], bytes]


def fingerprint_of(files: Sequence[File], read: WindowReader = _read) -> str | None:
    """A digest of names, sizes and sampled content, or None if that content cannot be read now.

    A lone file's name is left out, since renaming it is how such a dataset moves.
    """
    picked = _picked(files)
    if not picked:
        return None
    digest = hashlib.sha256()
    for start in range(0, len(files), _NAMES_AT_ONCE):
        listed = "".join([f"{file.name}\0{file.size}\0" for file in files[start : start + _NAMES_AT_ONCE]])
        digest.update(os.fsencode(listed if len(files) > 1 else listed.removeprefix(files[0].name)))
    try:
        for content in overlap(lambda file: _windows(file, read, everywhere=file is picked[0]), picked):
            digest.update(content)
    except OSError:
        return None
    return digest.hexdigest()[:16]


def _picked(files: Sequence[File]) -> list[File]:
    """The files that the fingerprint looks into, the largest first."""
    filled = list(filter(SIZE_OF, files))
    if len(filled) < 2:
        return filled
    largest = max(filled, key=SIZE_OF)
    by_suffix = {posixpath.splitext(file.name)[1]: file for file in middles(filled, 1000)}
    return list(dict.fromkeys([largest, *middles(filled, _SPREAD_FILES), *islice(by_suffix.values(), _MOST_SUFFIXES)]))


def _windows(file: File, read: WindowReader, *, everywhere: bool) -> bytes:
    if file.size <= 3 * _WINDOW:
        return read(file, None)
    offsets = (0, file.size // 2, file.size - _WINDOW) if everywhere else (0,)
    return b"".join(read(file, offset) for offset in offsets)


def content_hash_of(files: Sequence[File], read: WindowReader = _read) -> str | None:
    """A digest of the files that the fingerprint does not read whole, if there are some, small enough and readable."""
    if _is_too_large_to_hash(files):
        return None
    read_whole = {file for file in _picked(files) if file.size <= 3 * _WINDOW}
    try:
        unread = [file for file in files if file.size and file not in read_whole]
        digests = overlap(lambda file: hashlib.sha256(read(file, None)).digest(), unread)
    except OSError:
        return None
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16] if digests else None


def unhashed_times(files: Sequence[File]) -> TimeSpan | None:
    """Of a dataset too large for `content_hash_of`, in which only these can show a rewrite."""
    if not _is_too_large_to_hash(files):
        return None
    times = list(map(_TIME_OF, files))
    return TimeSpan(min(times), max(times))


def _is_too_large_to_hash(files: Sequence[File]) -> bool:
    return len(files) > _HASHED_FILES or sum(map(SIZE_OF, files)) > _HASHED_BYTES
