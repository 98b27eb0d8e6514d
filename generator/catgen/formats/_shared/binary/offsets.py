"""The table that MDS shards and litdata chunks open with: n, then n + 1 file offsets, all u32."""

import struct
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from itertools import chain, pairwise

from catgen.formats._shared.binary.cursor import Cursor
from catgen.formats._shared.faults import cut, malformed
from catgen.formats._shared.row_ranges import even_pieces, whole_piece
from catgen.formats._shared.seekable import read_at
from catgen.formats.base import Damage, Piece
from catgen.frozen import frozen
from catgen.storage.files import File

_LOOKED_AT = 64
_STRETCH = 16_384
"""So many offsets are held at a time."""


@frozen
class OffsetTable:
    samples: int
    start: int
    """Where the first sample starts."""
    end: int
    """Where the last one ends."""


def gap_after_offsets(head: bytes) -> int | None:
    """The bytes between the table and the first sample; None if this is not the start of such a table."""
    words = struct.unpack_from(f"<{min(len(head) // 4, _LOOKED_AT)}I", head)
    if len(words) < 3 or not words[0]:
        return None
    offsets = list(words[1 : words[0] + 2])
    gap = offsets[0] - 4 * (words[0] + 2)
    return gap if gap >= 0 and offsets == sorted(offsets) else None


def pass_offsets(cursor: Cursor, samples: int) -> OffsetTable:
    """Move from the first offset to behind the last."""
    start = end = cursor.number()
    if samples:
        cursor.skip(4 * (samples - 1))
        end = cursor.number()
    if end < start:
        raise malformed("has offsets that run backwards")
    return OffsetTable(samples, start, end)


def read_spans(
    cursor: Cursor, rows: range, reopen: Callable[[], AbstractContextManager[Cursor]]
) -> Iterator[tuple[int, int]]:
    """Where each of these samples starts and ends, given a cursor at the first offset.

    That cursor is free to move on as soon as this returns: `reopen` gives another if the table is long.
    """
    if not rows:
        return iter(())
    cursor.skip(4 * rows.start)
    first = _stretch(cursor, len(rows) + 1)
    return pairwise(chain(first, _later_offsets(reopen, cursor.position, len(rows) + 1 - len(first))))


def _stretch(cursor: Cursor, most: int) -> tuple[int, ...]:
    data = cursor.read_sound(4 * min(most, _STRETCH))
    if len(data) < 4:
        raise cut()
    return struct.unpack_from(f"<{len(data) // 4}I", data)


def _later_offsets(reopen: Callable[[], AbstractContextManager[Cursor]], at: int, left: int) -> Iterator[int]:
    if left:
        with reopen() as cursor:
            cursor.skip_to(at)
            while left:
                offsets = _stretch(cursor, left)
                left -= len(offsets)
                yield from offsets


def pieces_by_offsets(table: File, data: File, size: int) -> list[Piece]:
    """Divide `data`, whose table opens the file `table`. Neither is compressed."""
    with table.open() as stream:

        def word(number: int) -> int:
            if len(found := read_at(stream, 4 * number, 4)) < 4:
                raise cut()
            return int.from_bytes(found, "little")

        try:
            samples = word(0)
            if word(samples + 1) <= data.size:
                return even_pieces(samples, lambda row: word(row + 1), size)
        except Damage:  # reading the rows meets it again, and reports it
            pass
    return whole_piece(data.size)
