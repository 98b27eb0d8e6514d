"""Weka's ARFF, and the time series format modelled on it: `@` lines, then `@data`, then a row a line."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import ClassVar

from catgen.conventions.files import suffix_of
from catgen.formats._shared.compression import read_head
from catgen.formats._shared.decoding import WHOLE_BYTES, Content, head_text, open_text
from catgen.formats._shared.faults import cut, cut_record, malformed, too_large
from catgen.formats._shared.lines import FaultyLines, line_pieces
from catgen.formats._shared.text_lines import decoded_lines
from catgen.formats.arff.attributes import ArffHeader
from catgen.formats.arff.series import SeriesHeader
from catgen.formats.base import (
    HEAD_BYTES,
    Batch,
    Count,
    Damage,
    Format,
    Manual,
    NeedsCatgen,
    Piece,
    Plan,
    Select,
    Shard,
    sized_batches,
)
from catgen.formats.base.values import RawRow
from catgen.model.facts import Load
from catgen.model.limits import RECORD_BYTES
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

Header = ArffHeader | SeriesHeader
Line = tuple[int, str, bool]
"""Its number, its text, and whether a line end follows."""

_COMMENTS = lazy_regex(rb"(?:\s++|[%#][^\r\n]*+)*+")
_DATA_LINE = lazy_regex(rb"^[ \t]*@data\b", re.IGNORECASE | re.MULTILINE)
_LONG_HEAD_BYTES = 65_536
_BAD_ROW = "does not fit the header; mend or remove it"


class Arff(Format[None]):
    kind = "arff"
    manual = Manual("Text that starts with `@relation`", "The lines after `@data`, without comments", "A full pass")
    suffixes: ClassVar[tuple[str, ...]] = (".arff",)
    plain_text = True
    _opening = lazy_regex(rb"@relation\s", re.IGNORECASE)
    _header_class: ClassVar[type[Header]] = ArffHeader
    _comments: ClassVar[tuple[str, ...]] = ("%",)

    def recognises(self, file: File, head: bytes) -> bool:
        return suffix_of(file.basename) != ".tsf" and self._opens(file, head)

    def _opens(self, file: File, head: bytes) -> bool:
        if head.lstrip(b"\xef\xbb\xbf \t\r\n")[:1] not in (b"@", b"%", b"#"):
            return False
        body = _below_comments(head)
        if len(body) < 20 and len(head) == HEAD_BYTES and suffix_of(file.basename) in self.suffixes:
            body = _below_comments(read_head(file, _LONG_HEAD_BYTES))
        return self._opening.match(body) is not None

    def rows(self, shard: Shard[None], select: Select) -> Iterator[Batch]:
        with open_text(shard.file) as content:
            later = select.piece is not None and select.piece.start > 0
            header = self._header(lines := self._lines(content, None if later else select.piece))
            wanted = islice(self._lines(content, select.piece) if later else lines, select.start, None)
            rows = ((_row(header, line), len(line[1])) for line in wanted)
            yield from sized_batches(rows, select, first=select.start, fields=header.fields)

    def pieces(self, shard: Shard[None], size: int) -> Sequence[Piece]:
        with open_text(shard.file) as content:
            data = _DATA_LINE.search(content.head) if content.verbatim else None
            return line_pieces(content, size, data.end() + content.mark_bytes if data else shard.file.size)

    def count(self, shard: Shard[None], limit: int | None) -> Count:
        """Rows are parsed for the first `WHOLE_BYTES`, and so is a last one without a line end."""
        rows, room, faulty = 0, WHOLE_BYTES, FaultyLines()
        with open_text(shard.file, limit) as content:
            lines = self._lines(content, None)
            try:
                header = self._header(lines)
            except Damage:
                if content.stopped:
                    return Count(None, estimated=True)
                raise
            for number, text, ended in lines:
                rows += 1
                if (room := room - len(text)) > 0 or not ended:
                    try:
                        header.row(text)
                    except ValueError:
                        if not ended:
                            raise cut_record() from None
                        faulty.add(number)
            return Count(
                round(rows * content.scale()) if content.stopped else rows,
                estimated=content.stopped,
                fields=header.fields,
                problems=faulty.problems(shard.file, "malformed", _BAD_ROW),
                encoding=content.named_encoding,
            )

    def load(self, plan: Plan, source: Source) -> Load | None:
        raise NeedsCatgen(f"One dict a {self.unit}, with None for a missing value.")

    def _lines(self, content: Content, piece: Piece | None) -> Iterator[Line]:
        for number, (line, ended) in enumerate(decoded_lines(content, piece), 1):
            if (text := line.strip()) and not text.startswith(self._comments):
                yield number, text, ended

    def _header(self, lines: Iterator[Line]) -> Header:
        """Takes the lines up to `@data`."""
        declared: list[str] = []
        size = 0
        for _, text, _ in lines:
            if text[:5].lower() == "@data":
                try:
                    return self._header_class(declared)
                except ValueError:
                    raise malformed("has a header that cannot be read") from None
            if (size := size + len(text) + 64) > RECORD_BYTES:  # 64: about what Python adds to each line
                raise too_large("a header")
            if declared and not text.startswith(("@", "#")):  # a long list of labels goes on
                declared[-1] += text if len(declared[-1]) < _LONG_HEAD_BYTES else ""
            else:
                declared.append(text)
        raise cut("before its @data line")


class TimeSeries(Arff):
    kind = "ts"
    manual = Manual(
        "Text that starts with `@problemName`, as sktime and aeon write it; Monash's `.tsf`",
        "The series after `@data`",
        "A full pass",
    )
    suffixes = (".ts", ".tsf")
    vague_suffixes = (".ts",)
    unit = "series"
    _opening = lazy_regex(rb"@(?:problemname|timestamps|univariate|relation|attribute)\s", re.IGNORECASE)
    _header_class = SeriesHeader
    _comments = ("#", "%")

    def recognises(self, file: File, head: bytes) -> bool:
        return self._opens(file, head)


def _below_comments(head: bytes) -> bytes:
    comments = _COMMENTS.match(text := head_text(head) or b"")
    return text[comments.end() if comments else 0 :]


def _row(header: Header, line: Line) -> RawRow:
    try:
        return header.row(line[1])
    except ValueError:
        raise Damage("malformed", f"has a row that {_BAD_ROW}") if line[2] else cut_record() from None
