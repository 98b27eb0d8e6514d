"""A Megatron `.idx` file."""

import struct
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import BinaryIO

from catgen.formats._shared.binary.documents import STRETCH
from catgen.formats._shared.faults import cut, malformed
from catgen.formats._shared.seekable import read_at
from catgen.formats.base import Count
from catgen.frozen import frozen
from catgen.storage.files import File

_MOST_OFFSETS = 131_072
"""Where a stretch of documents has more sequences than this, only the offset of each one's first is read."""
MAGIC = b"MMIDIDX\0\0"
_HEADER = struct.Struct("<9sQBQQ")
_FAIRSEQ_HEADER_BYTES = 26  # the same magic, and no documents
_DTYPES = {
    1: ("uint8", "B"),
    2: ("int8", "b"),
    3: ("int16", "h"),
    4: ("int32", "i"),
    5: ("int64", "q"),
    6: ("float64", "d"),
    7: ("float32", "f"),
    8: ("uint16", "H"),
    9: ("uint32", "I"),
    10: ("uint64", "Q"),
}


@frozen
class MegatronIndex:
    """An `.idx` file: a header, then each sequence's length, each one's offset, and the documents' boundaries."""

    dtype: str
    code: str
    """For `struct`."""
    start: int
    sequences: int
    boundaries: int
    multimodal: bool
    tokens: int = 0

    @property
    def offsets_at(self) -> int:
        return self.start + 4 * self.sequences

    @property
    def width(self) -> int:
        return struct.calcsize(self.code)

    @property
    def documents(self) -> int:
        """Where the writer marked no documents, each sequence is one."""
        return self.boundaries - 1 if self.boundaries > 1 else self.sequences

    @property
    def is_fairseq(self) -> bool:
        return self.start == _FAIRSEQ_HEADER_BYTES

    def count(self) -> Count:
        return Count(self.documents, self.tokens, tallies={"sequences": self.sequences})


def _numbers(stream: BinaryIO, offset: int, layout: str) -> tuple[int, ...]:
    data = read_at(stream, offset, size := struct.calcsize(layout))
    if len(data) < size:
        raise cut()
    return struct.unpack(layout, data)


def read_index(file: File) -> MegatronIndex:
    with file.open() as stream:
        if not MAGIC.startswith(stream.read(len(MAGIC))):
            raise malformed("does not start as a Megatron index does")
        _, version, dtype, sequences, boundaries = _numbers(stream, 0, _HEADER.format)
        if version != 1 or dtype not in _DTYPES:
            raise malformed("has an unknown version or token type")
        start = _HEADER.size
        if file.size == _FAIRSEQ_HEADER_BYTES + 12 * sequences and _starts_as_fairseq(stream, sequences, dtype):
            start, boundaries = _FAIRSEQ_HEADER_BYTES, 0
        modes = file.size - (start + 12 * sequences + 8 * boundaries)
        if modes not in (0, sequences):
            raise cut("before its tables do") if modes < sequences else malformed("goes on after its tables")
        index = MegatronIndex(*_DTYPES[dtype], start, sequences, boundaries, multimodal=modes > 0)
        if not sequences:
            return index
        (length,) = _numbers(stream, index.offsets_at - 4, "<i")
        (offset,) = _numbers(stream, index.offsets_at + 8 * (sequences - 1), "<q")
    if length < 0 or offset < 0 or offset % index.width:
        raise malformed("has an impossible last sequence")
    return replace(index, tokens=offset // index.width + length)


def _starts_as_fairseq(stream: BinaryIO, sequences: int, dtype: int) -> bool:
    """Whether the first two offsets lie where fairseq puts them; otherwise this is a Megatron index, cut short."""
    if sequences < 2:
        return False
    (length,) = _numbers(stream, _FAIRSEQ_HEADER_BYTES, "<i")
    offsets = _numbers(stream, _FAIRSEQ_HEADER_BYTES + 4 * sequences, "<2q")
    return offsets == (0, length * struct.calcsize(_DTYPES[dtype][1]))


def document_starts(stream: BinaryIO, index: MegatronIndex, documents: range) -> Iterator[int]:
    """The token at which each of these documents starts. The one after the last starts where that one ends."""
    for at in range(0, len(documents), STRETCH):
        stretch = documents[at : at + STRETCH]
        firsts: Sequence[int] = stretch
        if index.boundaries > 1:
            firsts = _numbers(stream, index.offsets_at + 8 * (index.sequences + stretch.start), f"<{len(stretch)}q")
        low, high = max(firsts[0], 0), min(firsts[-1] + 1, index.sequences)
        near = (
            _numbers(stream, index.offsets_at + 8 * low, f"<{high - low}q") if 0 < high - low <= _MOST_OFFSETS else ()
        )
        for sequence in firsts:
            if 0 <= sequence - low < len(near):
                yield near[sequence - low] // index.width
            elif sequence == index.sequences:
                yield index.tokens
            elif 0 <= sequence < index.sequences:
                yield _numbers(stream, index.offsets_at + 8 * sequence, "<q")[0] // index.width
            else:
                raise malformed("has a document that lies outside its sequences")
