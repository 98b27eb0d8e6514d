"""The rows of JSON Lines."""

import io
from collections.abc import Iterator
from itertools import chain, filterfalse

from pydantic_core import from_json

from catgen.formats._shared.decoding import Content
from catgen.formats._shared.error_pages import error_page, starts_page
from catgen.formats._shared.faults import cut_record
from catgen.formats._shared.lines import count_byte, line_blocks, line_ends, skip_blocks
from catgen.formats.base import Batch, Damage, Select, sized_batches
from catgen.formats.base.values import RawRow
from catgen.formats.json.values import parse, record_text, row_of, rows_of


def stream_lines(content: Content, select: Select) -> Iterator[Batch]:
    """Lines before `select.start` are counted and not parsed. A later one that is no JSON is damage."""
    reader = _LineReader(select)
    blocks = line_blocks(content.chunks_of(select.piece))
    first, blocks = skip_blocks(blocks, select.start, reader.pass_over)
    return sized_batches(chain.from_iterable(map(reader.rows, blocks)), select, first=first)


class _LineReader:
    """Reads blocks of whole lines, and knows the number of each line."""

    def __init__(self, select: Select) -> None:
        self._select = select
        self._lines = 0
        self._records = 0

    def pass_over(self, block: bytes) -> int:
        held = _records_in(block)
        if (records := self._records + held) <= self._select.start:
            self._records, self._lines = records, self._lines + count_byte(block)
        return held

    def rows(self, block: bytes) -> Iterator[tuple[RawRow, int]]:
        lines = io.BytesIO(block).readlines()  # three times as fast as `split`
        first, self._lines = self._lines + 1, self._lines + len(lines)
        filled = list(filterfalse(bytes.isspace, lines))
        try:
            rows = rows_of(list(map(from_json, filled)))
        except ValueError:
            return self._one_by_one(lines, first)
        self._records += len(rows)
        return zip(rows, map(len, filled), strict=True)

    def _one_by_one(self, lines: list[bytes], first: int) -> Iterator[tuple[RawRow, int]]:
        for number, line in enumerate(lines, first):
            if text := record_text(line):
                self._records += 1
                try:
                    yield row_of(parse(text)) if self._records > self._select.start else {}, len(text)
                except ValueError:
                    if starts_page(text):
                        raise error_page(whole=False) from None
                    raise self._bad_line(number) if line.endswith(b"\n") else cut_record() from None

    def _bad_line(self, number: int) -> Damage:
        piece = self._select.piece
        origin = f" after byte {piece.start:,}" if piece and piece.start else ""
        return Damage("malformed", f"line {number:,}{origin} is not valid JSON; mend or remove it")


def _records_in(block: bytes) -> int:
    """Only the lines that open with no bracket are looked at."""
    import numpy as np

    starts = np.append(0, line_ends(block) + 1)
    stops = np.append(starts[1:], len(block))
    filled = starts < len(block)
    starts, stops = starts[filled], stops[filled]
    openers = np.frombuffer(block, np.uint8)[starts]
    odd = (openers != ord("{")) & (openers != ord("["))
    others = zip(starts[odd].tolist(), stops[odd].tolist(), strict=True)
    return len(starts) - sum(not record_text(block[start:stop]) for start, stop in others)
