"""A text's lines, its paragraphs, or all of it, as rows."""

from collections.abc import Iterator
from itertools import islice

from catgen.formats._shared.charsets import decode
from catgen.formats._shared.decoding import WHOLE_BYTES, Content
from catgen.formats._shared.faults import too_long
from catgen.formats._shared.lines import count_byte, line_blocks, lines_of
from catgen.formats._shared.text_lines import decoded_lines, lines_in
from catgen.formats.base import Piece
from catgen.formats.base.values import RawRow
from catgen.formats.text.shapes import preamble_bytes
from catgen.model.limits import RECORD_BYTES
from catgen.regexes import lazy_regex

SizedRows = Iterator[tuple[RawRow, int]]

_INNER_CR = lazy_regex(rb"\r[^\n]")


def preamble_of(content: Content) -> int:
    return preamble_bytes(content.head, content.file.home.read.header)


def below_preamble(content: Content, piece: Piece | None = None) -> Iterator[bytes]:
    skipped = 0 if piece and piece.start else preamble_of(content)
    for chunk in content.chunks_of(piece):
        if skipped < len(chunk):
            yield chunk[skipped:]
        skipped = max(0, skipped - len(chunk))


def count_lines(content: Content) -> tuple[int | None, bool]:
    """The count, and whether a line holds a CR that is not at its end."""
    lines = unfinished = 0
    has_inner_cr = False
    content.leave_room_for_windows()
    for chunk in below_preamble(content):
        has_inner_cr = has_inner_cr or (b"\r" in chunk and _INNER_CR.search(chunk) is not None)
        if (last := chunk.rfind(b"\n")) >= 0:
            lines, unfinished = lines + count_byte(chunk), len(chunk) - last - 1
        elif (unfinished := unfinished + len(chunk)) > RECORD_BYTES:
            raise too_long()
    samples = (round(lines * content.scale(lines)) or None) if content.stopped else lines + bool(unfinished)
    return samples, has_inner_cr


def line_count(block: bytes) -> int:
    return count_byte(block) + (not block.endswith(b"\n"))


def line_rows(block: bytes) -> SizedRows:
    return (({"text": line}, len(line)) for line in lines_in(block))


def shortened_line_rows(content: Content) -> SizedRows:
    """Rows for a preview, in which a huge line is cut."""
    for pieces in lines_of(below_preamble(content)):
        line = b"".join(pieces[:3])[:WHOLE_BYTES]
        yield {"text": decode(line.removesuffix(b"\r"))}, sum(map(len, pieces))


def paragraph_rows(content: Content, piece: Piece | None = None) -> SizedRows:
    lines: list[str] = []
    size = 0
    for line, _ in decoded_lines(content, piece):
        if line.strip(" \t\r"):
            lines.append(line)
            if (size := size + len(line) + 1) > RECORD_BYTES:
                raise too_long()
        elif lines:
            yield {"text": "\n".join(lines)}, size
            lines, size = [], 0
    if lines:
        yield {"text": "\n".join(lines)}, size


def record_rows(content: Content, length: int) -> SizedRows:
    """A row for every `length` lines. A last one that stops short has fewer fields."""
    lines = (row["text"] for block in line_blocks(below_preamble(content)) for row, _ in line_rows(block))
    while record := list(islice(lines, length)):
        if len(record) == length or any(map(str.strip, record)):
            yield {f"line_{number}": line for number, line in enumerate(record, 1)}, sum(map(len, record))


def document_rows(content: Content, label: str | None, *, whole: bool) -> SizedRows:
    """The one row of a file. A preview takes only the start of a huge one."""
    data = b"".join(content.chunks(RECORD_BYTES if whole else WHOLE_BYTES))
    if whole and content.stopped:
        raise too_long()
    yield {"text": decode(data)} | ({} if label is None else {"label": label}), len(data)
