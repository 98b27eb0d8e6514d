"""The names in a plain local tar, with the headers checked in batches, which is quicker than `tar.members`."""

import os
from collections.abc import Iterator
from typing import Any

from catgen.formats._shared.binary.cursor import Cursor
from catgen.formats._shared.binary.tar import BLOCK, members

_BATCH = 256
_HEAD = 3 * BLOCK
"""A PAX header, its records and the member's own header."""
_WINDOW = 16 * BLOCK
"""One read passes over a sample's small members, such as its label and its caption."""
_PAX, _FILE, _FOLDER = b"x05"
_SHORT_PAX = 64


class UnusualTar(Exception):
    """The tar has something, damage perhaps, that only `tar.members` can judge."""


def name_batches(cursor: Cursor) -> Iterator[list[bytes]]:
    """The names of the files, for tars of plain members that have at most a PAX header with their times."""
    try:
        descriptor, pread = cursor.stream.fileno(), os.pread
    except (AttributeError, OSError):
        raise UnusualTar from None
    at, ended = 0, False
    window, start = b"", 0
    while not ended:
        heads = []
        try:
            for _ in range(_BATCH):
                if at < start or len(head := window[at - start : at - start + _HEAD]) < _HEAD:
                    window, start = pread(descriptor, _WINDOW, at), at
                    head = window[:_HEAD]
                if head[156] == _PAX:
                    at += int(head[1148:1159], 8) + 2047 & -BLOCK
                else:
                    at += int(head[124:135], 8) + 1023 & -BLOCK
                heads.append(head)
        except (ValueError, IndexError, OSError):
            ended = True
        if heads:
            yield _checked_names(b"".join(heads), len(heads))
    cursor.stream.seek(max(at, 0))
    if cursor.stream.read(BLOCK) != bytes(BLOCK):
        raise UnusualTar
    cursor.stream.seek(at)
    yield [name for name, _ in members(cursor)]  # none, but it checks the end marker


def _checked_names(joined: bytes, count: int) -> list[bytes]:
    import numpy as np

    if len(joined) != _HEAD * count:
        raise UnusualTar
    blocks = np.frombuffer(joined, np.uint8).reshape(count, 3, BLOCK)
    paxed = blocks[:, 0, 156] == _PAX
    if paxed.any():
        pax = blocks if paxed.all() else blocks[paxed]
        sizes = _check(pax[:, 0])
        records = pax[:, 1, :_SHORT_PAX].tobytes()
        if sizes.min() == 0 or sizes.max() > _SHORT_PAX or b"path=" in records or b"size=" in records:
            raise UnusualTar
    headers = blocks[np.arange(count), 2 * paxed]
    files, empty = headers[:, 156] == _FILE, _check(headers) == 0
    if not (files | (headers[:, 156] == _FOLDER) & empty).all() or headers[:, 345].any():
        raise UnusualTar
    names: list[bytes] = headers[files, :100].view("S100").ravel().tolist()
    return names


def _check(headers: Any) -> Any:
    """The members' sizes, if every header is in the usual form and passes its checksum."""
    import numpy as np

    digits = headers[:, 124:154] - np.uint8(ord("0"))
    size, stated = digits[:, :11], digits[:, 24:]
    if size.max() > 7 or stated.max() > 7 or (headers[:, 135] & ~np.uint8(ord(" "))).any():
        raise UnusualTar
    powers = 8 ** np.arange(10, -1, -1)
    sums = headers.sum(axis=1, dtype=np.uint16) - headers[:, 148:156].sum(axis=1, dtype=np.uint16) + 8 * ord(" ")
    if (sums != stated @ powers[-6:]).any():
        raise UnusualTar
    return size @ powers
