"""One pass over a table, which finds the rows for counting and streaming alike."""

import re
from collections.abc import Generator, Iterable, Iterator
from itertools import islice, repeat
from typing import NamedTuple

from catgen.conventions.files import suffix_of
from catgen.formats._shared.charsets import decode
from catgen.formats._shared.decoding import WHOLE_BYTES, Content
from catgen.formats._shared.error_pages import error_page, has_several_pages, starts_page
from catgen.formats._shared.faults import cut_record, too_long
from catgen.formats._shared.lines import FaultyLines, sliced
from catgen.formats.base import Damage, Piece
from catgen.formats.csv.dialect import Dialect, sniff
from catgen.formats.csv.footer import find_footer
from catgen.formats.csv.rows import Row, RowReader, Syntax, split_lines
from catgen.formats.csv.scanning import scan
from catgen.model.limits import RECORD_BYTES
from catgen.model.people import Read
from catgen.regexes import lazy_regex

_PARSED_BYTES = 12_000
"""Below this, parsing costs less than scanning."""
_END_BYTES = 4_096
_OPEN_ROW_BYTES = 8_000_000
_KEPT_CELL_BYTES = 4_096
_LINE_END = lazy_regex(rb"\r\n?|\n")


class RowRun(NamedTuple):
    """Neighbouring rows."""

    rows: int
    cells: Iterable[list[str]]
    """A list if the rows had to be parsed to be counted. Otherwise they are parsed only when asked for."""
    regular: bytes = b""
    """Their text, if a scan has shown that any CSV parser reads it rightly."""


def whole_lines(data: bytes) -> int:
    """The length of the lines that have surely ended."""
    end = data.rfind(b"\n") + 1
    return max(end, data.rfind(b"\r", end, len(data) - 1) + 1)


def dialect_of(head: bytes, suffix: str, *, whole: bool, read: Read | None = None) -> Dialect:
    size = 2_048
    while size < len(head) and head.count(b"\n", 0, size) - head.count(b"\n#", 0, size) < 40:
        size *= 2
    whole = whole and size >= len(head)
    text = decode(head if whole else head[: whole_lines(head[:size]) or size])
    if read is None:
        return sniff(text, suffix, whole=whole)
    header = bool(read.header) if read.columns else read.header
    dialect = sniff(text, suffix, whole=whole, header=header, separator=read.separator)
    return dialect.named(read.columns) if read.columns else dialect


class CsvPass:
    """Call `runs` or `first_runs`, once. `names` are those of an earlier file, which this one may go on from."""

    def __init__(self, content: Content, names: tuple[str, ...] | None = None, *, whole_cells: bool = False) -> None:
        self.content = content
        if not content.is_small() and content.head.count(b"\n") < 10:
            content.extend(WHOLE_BYTES)
        if len(content.head) > WHOLE_BYTES and not whole_lines(content.head):
            raise Damage("too-large", f"has a first line of over {WHOLE_BYTES // 10**6} MB; check its line ends")
        suffix, read = suffix_of(content.file.basename), content.file.home.read
        self.dialect = dialect_of(content.head, suffix, whole=content.ended, read=read)
        if names and self.dialect.could_continue(names):
            self.dialect = self.dialect.continuing(names)
        self.lines = self.dialect.data_line
        self.offset = 0
        """Where in the content the latest regular run ends."""
        self.ragged = FaultyLines()
        self.footer = 0
        """The lines below the data."""
        self.warning = self.dialect.warning
        self._whole_cells = whole_cells
        self._reader = RowReader(self.dialect.syntax)
        self._read = 0
        self._started = False
        self._dropped = 0
        self._short = False
        self._empty = 0
        """Rows of empty cells since the last row with data. They count only if another follows."""
        self._has_comments = False

    @property
    def has_other_lines(self) -> bool:
        """After a pass: whether lines below the header that are not blank were left out."""
        return bool(self.footer or self._empty or self._has_comments)

    @property
    def has_mended_quotes(self) -> bool:
        """After a pass: whether some rows broke the rules of quoting."""
        return bool(self._reader.strays or self._reader.escapes)

    def runs(self, piece: Piece | None = None, step: int = WHOLE_BYTES) -> Iterator[RowRun]:
        """All rows, from about `step` bytes at a time. Only those at both ends, and irregular ones, are parsed."""
        return self._runs(piece, step, scanning=True)

    def first_runs(self) -> Iterator[RowRun]:
        """The same in small steps, for a reader that will soon have enough."""
        return self._runs(None, _END_BYTES, scanning=False)

    def _runs(self, piece: Piece | None, step: int, *, scanning: bool) -> Iterator[RowRun]:
        least = _PARSED_BYTES if scanning else 2 * _END_BYTES
        pending, enough = b"", least
        chunks = sliced(self._below_header(piece), step)
        while True:
            try:
                chunk = next(chunks, b"")
            except Damage:
                yield from self._parse(pending)
                raise
            if not chunk:
                break
            self._read += len(chunk)
            if len(pending := pending + chunk) >= enough:
                pending = yield from self._advance(pending, scanning)
                enough = max(least, min(2 * len(pending), RECORD_BYTES))  # a long row is not parsed too often
        if self.content.stopped:
            yield from self._parse(pending)
        else:
            yield from self._finish(pending, last=piece is None or piece.stop == self.content.file.size)

    def _below_header(self, piece: Piece | None) -> Iterator[bytes]:
        chunks = self.content.chunks_of(piece)
        if piece is None or not piece.start:
            head = next(chunks, b"")
            above = list(islice(_LINE_END.finditer(head), self.dialect.data_line))
            if len(above) == self.dialect.data_line:
                self._read = above[-1].end() if above else 0
                yield head[self._read :]
        yield from chunks

    def _advance(self, data: bytes, scanning: bool) -> Generator[RowRun, None, bytes]:
        """Yield rows, and return the rest, which always takes in the last few: they may be a footer."""
        if not self._started:
            data = (yield from self._parse(data[:_END_BYTES])) + data[_END_BYTES:]
        body, syntax = data[:-_END_BYTES], self.dialect.syntax
        if not (scanning and self._started and (scanned := scan(body, syntax))):
            return (yield from self._parse(body)) + data[-_END_BYTES:]
        yield from self._empty_rows()
        self.lines += scanned.lines
        self.offset = self._read - len(data) + scanned.size
        self._dropped = 0
        regular = body[: scanned.size]
        yield RowRun(scanned.rows, _regular_cells(regular, syntax), regular)
        return data[scanned.size :]

    def _parse(self, data: bytes) -> Generator[RowRun, None, bytes]:
        """Yield the whole rows, and return the rest."""
        size = whole_lines(data)
        lines = _lines_in(data[:size])
        rows = list(self._reader.rows(lines, final=False))
        taken = len(lines) if self._reader.open_at is None else self._reader.open_at
        yield from self._take(rows, lines[:taken])
        self.lines += taken
        if taken:
            self._dropped = 0
        if taken < len(lines):
            size = sum(map(len, data.splitlines(keepends=True)[:taken]))
        rest = data[size:]
        if len(rest) > RECORD_BYTES - _END_BYTES:
            raise too_long()
        return rest if len(rest) < WHOLE_BYTES or self._whole_cells else self._shorten(rest)

    def _shorten(self, row: bytes) -> bytes:
        """An unfinished row without the middle of its huge cells."""
        syntax = self.dialect.syntax
        bare = rb"[^%b\r\n]++" % re.escape(syntax.separator.encode())
        quoted = rb'"(?:[^"\\]++|""|\\.?)*+("?)' if syntax.escaped else rb'"(?:[^"]++|"")*+("?)'

        def cut(cell: re.Match[bytes]) -> bytes:
            if cell.end() - cell.start() <= _KEPT_CELL_BYTES:
                return cell[0]
            start = row[cell.start() : cell.start() + _KEPT_CELL_BYTES]
            return start[:1] + start[1:].rstrip(b'"\\') + (cell[1] or b"")

        short = re.sub(rb"(?s)%b|%b" % (quoted if syntax.quoted else rb"(?!)()", bare), cut, row)
        self._dropped += len(row) - len(short)
        if self._dropped > RECORD_BYTES or len(short) > _OPEN_ROW_BYTES:
            raise too_long()
        return short

    def _empty_rows(self) -> Iterator[RowRun]:
        if count := self._empty:
            self._empty = 0
            yield RowRun(count, repeat([""] * len(self.dialect.names), count))

    def _take(self, rows: list[Row], lines: list[str]) -> Iterator[RowRun]:
        """Parsed rows, and between them the rows of empty cells, which the reader leaves out."""
        first = line = 0
        if self.dialect.syntax.width > 1 and (len(rows) < len(lines) or self._empty):
            for index, row in enumerate(rows):
                if row.line > line:
                    self._empty += sum(map(self._reader.fits, lines[line : row.line]))
                if self._empty:
                    yield from self._checked(rows[first:index])
                    yield from self._empty_rows()
                    first = index
                line = row.end
            self._empty += sum(map(self._reader.fits, lines[line:]))
        yield from self._checked(rows[first:])

    def _checked(self, rows: list[Row]) -> Iterator[RowRun]:
        """The rows less comments, up to a page that a server has put among them. Ragged ones are noted."""
        named, width = len(self.dialect.names), self.dialect.syntax.width
        comments, page = set(), None
        for row in [row for row in rows if len(row.cells) != named]:
            if starts_page(row.cells[0].encode()) and not has_several_pages(self.content.head):
                page = row
                break
            if len(row.cells) < named and row.cells[0].startswith("#"):
                comments.add(row.line)
                self._has_comments = True
            elif len(row.cells) < named or any(row.cells[width:]):
                self.ragged.add(self.lines + row.line + 1)
                self._short |= len(row.cells) < named
        if cells := [row.cells for row in (rows[: rows.index(page)] if page else rows) if row.line not in comments]:
            self._started = True
            yield RowRun(len(cells), cells)
        if page:
            raise error_page(whole=False)

    def _finish(self, data: bytes, *, last: bool) -> Iterator[RowRun]:
        """The rows at the end of a piece. Only the `last` piece may have a footer."""
        lines = _lines_in(data)
        rows = self._reader.all_rows(lines)
        if self._reader.open_at is not None:
            yield from self._take(rows, lines[: self._reader.open_at])
            raise cut_record()
        if last and (footer := find_footer(rows, len(self.dialect.names))):
            del rows[footer.start :]
            self.footer, self.warning = len(lines) - (rows[-1].end if rows else 0), footer.doubt or self.warning
        unended = bool(rows) and rows[-1].end == len(lines) and not lines[-1].endswith(("\n", "\r"))
        if unended and len(rows[-1].cells) < len(self.dialect.names):
            yield from self._take(rows[:-1], lines[: rows[-1].line])
            if not self._short:
                raise cut_record()
            yield from self._empty_rows()
            yield from self._checked(rows[-1:])
        else:
            yield from self._take(rows, lines)
        if not last:
            yield from self._empty_rows()


def _lines_in(data: bytes) -> list[str]:
    try:
        return split_lines(data.decode())
    except UnicodeDecodeError:  # line by line, so that a value never depends on its neighbours
        return list(map(decode, data.splitlines(keepends=True)))


def _regular_cells(data: bytes, syntax: Syntax) -> Iterator[list[str]]:
    yield from filter(None, syntax.reader(_lines_in(data), strict=False))
