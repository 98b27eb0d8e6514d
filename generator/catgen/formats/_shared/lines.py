"""Lines in chunks of bytes, and a tally of those that are wrong."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any, TypeVar

from catgen.formats._shared.decoding import Content
from catgen.formats._shared.faults import too_long
from catgen.formats.base import Piece
from catgen.model.facts import Problem
from catgen.model.limits import RECORD_BYTES
from catgen.regexes import lazy_regex
from catgen.storage.files import File

Block = TypeVar("Block")

_NUMPY_FROM_BYTES = 262_144
BLANK_LINE = lazy_regex(rb"\n[ \t\r]*\n")
_SEARCHED_BYTES = 65_536


@dataclass(slots=True)
class FaultyLines:
    """Lines that are wrong in one way."""

    count: int = 0
    first: int = 0

    def add(self, line: int) -> None:
        self.count += 1
        self.first = self.first or line

    def problems(self, file: File, code: str, what: str) -> list[Problem]:
        if not self.count:
            return []
        more = f" (and {self.count - 1:,} more)" if self.count > 1 else ""
        return [Problem(code=code, file=file.name, message=f"line {self.first:,}{more} {what}")]


def lines_of(chunks: Iterable[bytes]) -> Iterator[list[bytes]]:
    """Each line in pieces, without its LF, so that a huge one is never copied."""
    pieces: list[bytes] = []
    size = 0
    for chunk in chunks:
        start = 0
        while (end := chunk.find(b"\n", start)) >= 0:
            pieces.append(chunk[start:end])
            yield pieces
            pieces, size, start = [], 0, end + 1
        if start < len(chunk):
            pieces.append(chunk[start:])
            if (size := size + len(chunk) - start) > RECORD_BYTES:
                pieces.clear()  # or the exception would keep them alive
                raise too_long()
    if pieces:
        yield pieces


def sliced(chunks: Iterable[bytes], most: int) -> Iterator[bytes]:
    return (chunk[start : start + most] for chunk in chunks for start in range(0, len(chunk), most))


def line_blocks(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The chunks, cut after their last LF. Only the last block of a sound file may lack one."""
    unfinished: list[bytes | memoryview] = []
    size = 0
    for chunk in chunks:
        if end := chunk.rfind(b"\n") + 1:
            block = b"".join([*unfinished, memoryview(chunk)[:end]])
            unfinished, size = [], 0
            yield block
        unfinished.append(chunk[end:])
        if (size := size + len(chunk) - end) > RECORD_BYTES:
            unfinished.clear()  # or the exception would keep it alive
            raise too_long()
    if size:
        yield b"".join(unfinished)


def skip_blocks(blocks: Iterator[Block], rows: int, rows_in: Callable[[Block], int]) -> tuple[int, Iterator[Block]]:
    """Pass over the blocks that hold only the first `rows`. Returns how many rows that was, and the other blocks."""
    passed = 0
    while passed < rows and (block := next(blocks, None)):
        if passed + (held := rows_in(block)) > rows:
            return passed, chain([block], blocks)
        passed += held
    return passed, blocks


def line_pieces(content: Content, size: int, header_bytes: int = 0) -> list[Piece]:
    """A file with a row a line, cut at line ends below its header if it is plain."""
    starts = [0]
    last = content.last_cut() if content.seekable and size < content.file.size else 0
    while starts[-1] + size <= last and (start := content.line_start(starts[-1] + size - 1)) <= last:
        starts.append(start)
    return pieces_between([start for start in starts if start > header_bytes], content.file)


def paragraph_pieces(content: Content, size: int) -> list[Piece]:
    """A file with a blank line after each row, cut after such lines if it is plain."""
    starts = [0]
    last = content.last_cut() if content.seekable else 0
    for offset in range(size, last, size):
        content.stream.seek(offset)
        blank = BLANK_LINE.search(content.stream.read(_SEARCHED_BYTES))
        if blank and starts[-1] < offset + blank.end() <= last:
            starts.append(offset + blank.end())
    return pieces_between(starts, content.file)


def pieces_between(starts: list[int], file: File) -> list[Piece]:
    bounds = [0, *(start for start in starts if 0 < start < file.size), file.size]
    return [Piece(start, stop, stop - start) for start, stop in pairwise(bounds)]


def count_byte(chunk: bytes, byte: bytes = b"\n") -> int:
    if len(chunk) < _NUMPY_FROM_BYTES:
        return chunk.count(byte)
    import numpy as np

    return int(np.count_nonzero(np.frombuffer(chunk, np.uint8) == byte[0]))


def line_ends(chunk: bytes) -> Any:
    """The positions of all LFs, as an array."""
    import numpy as np

    from catgen.sparse import where_true

    return where_true(np.frombuffer(chunk, np.uint8) == 10)
