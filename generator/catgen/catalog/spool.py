"""Bytes that are put aside until a command ends: in memory while they are few, then in a file that has no name."""

import os
import tempfile
import weakref
from contextlib import suppress
from typing import IO

_MEMORY_BYTES = 32_000_000
_SIZE_LIMIT = 1 << 32

Spooled = bytes | int
"""The bytes themselves, or their start in the file and their size in one number, which takes least memory."""


class Spool:
    def __init__(self) -> None:
        self._room = _MEMORY_BYTES
        self._file: IO[bytes] | None = None
        self._end = 0

    def put(self, content: bytes) -> Spooled:
        self._room -= len(content)
        if self._room < 0:
            with suppress(OSError):  # without a temporary folder, or room in it, they stay in memory
                if self._file is None:
                    self._file = tempfile.TemporaryFile()  # noqa: SIM115
                    weakref.finalize(self, self._file.close)
                if os.pwrite(self._file.fileno(), content, start := self._end) == len(content):
                    self._end += len(content)
                    return start * _SIZE_LIMIT + len(content)
        return content

    def get(self, place: Spooled) -> bytes:
        """Forks may call this at once, since it moves no file position."""
        if isinstance(place, bytes):
            return place
        assert self._file
        start, size = divmod(place, _SIZE_LIMIT)
        return os.pread(self._file.fileno(), size, start)
