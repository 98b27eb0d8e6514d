"""Counting and sampling JSON Lines."""

from contextlib import suppress
from typing import Any

from catgen.formats._shared.decoding import WHOLE_BYTES, Content
from catgen.formats._shared.doubts import by_records, by_unit
from catgen.formats._shared.error_pages import error_page, starts_page
from catgen.formats._shared.faults import cut_record, too_deep, too_long
from catgen.formats._shared.lines import FaultyLines, line_ends, lines_of
from catgen.formats.base import Budget, Count, Damage, Sample
from catgen.formats.json.loading import JsonLayout
from catgen.formats.json.nesting import questions_in
from catgen.formats.json.outline import Outline, shown_value
from catgen.formats.json.values import EDGE_ROWS, fields_of, parse, parse_strictly, record_text, rows_of
from catgen.model.facts import Doubt, Field, Problem
from catgen.model.limits import NESTING_LEVELS, RECORD_BYTES

_LONG_LINE = "A line is megabytes long, which may be too much for load_dataset's parser."
_CLOSERS = {b"{": b"}", b"[": b"]", b'"': b'"'}


class _LineTally:
    """What the lines of a file have shown so far."""

    def __init__(self) -> None:
        self.seen = 0
        self.samples = 0
        self.malformed = FaultyLines()
        self.deep = FaultyLines()
        self.obstacle: str | None = None

    def note_lenience(self) -> None:
        self.obstacle = "Some lines hold comments, NaN or odd characters, which load_dataset's parser refuses."

    def read(self, line: bytes, number: int) -> list[Any]:
        """A line's value in a list, which is empty for a blank or faulty line."""
        bare, line = line.strip(), record_text(line)
        if line != bare:
            self.note_lenience()
        if not line:
            return []
        self.samples += 1
        try:
            return [parse(line, on_lenient=self.note_lenience)]
        except ValueError:
            if starts_page(line):
                raise error_page(whole=False) from None
            self.malformed.add(number)
        except Damage:
            self.deep.add(number)
        return []

    def read_text(self, text: bytes) -> list[Any]:
        """`read_all` for the lines of a text. Most have a sound value on every line, and need not be split."""
        listed = text.replace(b"\n", b",\n")
        lines = len(listed) - len(text) + 1
        with suppress(ValueError, Damage):
            if len(values := parse_strictly(b"[%b]" % listed, NESTING_LEVELS + 1)) == lines:
                self.seen += lines
                self.samples += lines
                return list(values)
        return self.read_all(text.split(b"\n"))

    def read_all(self, lines: list[bytes]) -> list[Any]:
        filled = list(filter(bytes.strip, lines))
        with suppress(ValueError, Damage):
            values = parse(b"[%b]" % b",\n".join(filled), NESTING_LEVELS + 1, self.note_lenience)
            if len(values) == len(filled):
                self.seen += len(lines)
                self.samples += len(filled)
                return list(values)
        first, self.seen = self.seen + 1, self.seen + len(lines)
        return [value for number, line in enumerate(lines, first) for value in self.read(line, number)]

    def read_last(self, line: bytes) -> list[Any]:
        """The line that no line end follows."""
        faults = self.malformed.count
        values = self.read(line, self.seen + 1)
        if self.malformed.count > faults:
            raise cut_record()
        return values

    def count_line(self, line: bytes, number: int) -> None:
        """Count a line, and parse it only if its ends are not those of one value."""
        bare = line.strip()
        if _CLOSERS.get(bare[:1]) == bare[-1:]:
            self.samples += 1
        elif bare:
            self.read(bare, number)

    def count_lines_between(self, chunk: bytes, ends: Any) -> None:
        """The same for the lines between these LFs."""
        import numpy as np

        data = np.frombuffer(chunk, np.uint8)
        starts = ends[:-1] + 1
        opener, closer = b"[]" if chunk[starts[0]] == ord("[") else b"{}"
        back = 2 if chunk[ends[1] - 1] == ord("\r") else 1
        odd = ((data[starts] != opener) | (data[ends[1:] - back] != closer)).nonzero()[0]
        self.samples += len(starts) - len(odd)
        if len(odd):
            odd = odd[ends[odd + 1] > starts[odd]]
            for index, start, end in zip(odd.tolist(), starts[odd].tolist(), ends[odd + 1].tolist(), strict=True):
                self.count_line(chunk[start:end], self.seen + index + 1)
        self.seen += len(starts)

    def problems(self, content: Content) -> list[Problem]:
        deep = too_deep()
        return [
            *self.malformed.problems(content.file, "malformed", "is not valid JSON; mend or remove it"),
            *self.deep.problems(content.file, deep.code, deep.message),
        ]


def count_lines(content: Content) -> Count:
    found = _LineTally()
    if not content.is_small():
        return _count_large(content, found)
    text, line_end, last = content.head.rpartition(b"\n")
    rows = rows_of((found.read_text(text) if line_end else []) + found.read_last(last))
    fields = fields_of(rows)
    return Count(
        found.samples,
        fields=fields,
        problems=found.problems(content),
        doubts=_doubts(rows, fields),
        obstacle=found.obstacle,
    )


def _doubts(rows: list[Any], fields: list[Field]) -> list[Doubt]:
    if not any(field.fields for field in fields) or not (questions := questions_in(rows)):
        return []
    choices = [by_unit("row"), by_records(".".join(questions.path))]
    return [Doubt(message="Each line holds several questions; a sample may be either.", choices=choices)]


def _count_large(content: Content, found: _LineTally) -> Count:
    content.leave_room_for_windows()
    pending: list[bytes] = []  # the unfinished line
    size = 0
    first: list[bytes] = []
    last: tuple[bytes, bytes, Any] | None = None
    for chunk in content.chunks():
        if b"\n" not in chunk:
            pending.append(chunk)
            if (size := size + len(chunk)) > RECORD_BYTES:
                pending.clear()  # or the exception would keep it alive
                raise too_long()
            continue
        ends = line_ends(chunk)
        if long := size > WHOLE_BYTES:
            found.obstacle = _LONG_LINE
        line = b"".join([*(pending[:2] + pending[-1:] if long else pending), chunk[: ends[0]]])
        found.seen += 1
        found.count_line(line, found.seen)
        if len(ends) > 1:
            found.count_lines_between(chunk, ends)
        last = b"" if long else line, chunk, ends
        if len(first) < EDGE_ROWS and sum(map(len, first)) < WHOLE_BYTES:
            first += _between(*last[:2], ends[:EDGE_ROWS])
        pending = [chunk[ends[-1] + 1 :]]
        size = len(pending[0])

    samples: int | None
    edge = _LineTally()
    values = edge.read_all(first)
    if content.stopped:
        samples = round(found.samples * content.scale(found.seen)) or None
        if content.seekable and (lines := content.last_lines()):
            values += edge.read_all(lines[:-1][-EDGE_ROWS:]) + edge.read_last(lines[-1])
    else:
        if last:
            values += edge.read_all(_between(*last[:2], last[2][-EDGE_ROWS:]))
        if size <= WHOLE_BYTES:
            values += found.read_last(b"".join(pending))
        elif _read_long(pending):
            found.samples += 1
            found.obstacle = _LONG_LINE
        else:
            raise cut_record()
        samples = found.samples
    fields = fields_of(rows := rows_of(values))
    problems, doubts = found.problems(content), _doubts(rows, fields)
    obstacle = found.obstacle or edge.obstacle
    return Count(samples, estimated=content.stopped, fields=fields, problems=problems, doubts=doubts, obstacle=obstacle)


def _between(line: bytes, chunk: bytes, ends: Any) -> list[bytes]:
    return [line, *chunk[ends[0] + 1 : ends[-1]].split(b"\n")]


def sample_lines(content: Content, budget: Budget) -> Sample:
    found = _LineTally()
    *lines, rest = content.head.split(b"\n", budget.rows)
    if (len(lines) == budget.rows or (content.ended and not rest)) and sum(map(len, lines)) <= budget.bytes:
        with suppress(Damage):
            if len(values := found.read_all(lines)) == len(lines):
                return _sample(values, [])
    values, problems, room = [], [], budget.bytes
    try:
        for number, pieces in enumerate(lines_of(content.chunks()), 1):
            size = sum(map(len, pieces))
            values += found.read(b"".join(pieces), number) if size <= WHOLE_BYTES else _read_long(pieces)
            if len(values) >= budget.rows or (room := room - size - 1) < 0:
                break
    except Damage as damage:
        problems.append(damage.problem(content.file.name))
    return _sample(values, problems)


def _sample(values: list[Any], problems: list[Problem]) -> Sample:
    layout = JsonLayout("sequence" if values and type(values[0]) is not dict else "records", has_lines=True)
    return layout.describe(Sample(rows_of(values), problems=problems))


def _read_long(pieces: list[bytes]) -> list[Any]:
    outline = Outline(filter(None, pieces))
    top = outline.read()
    return [] if outline.damage or top.length != 1 else [shown_value(top.first[0])]
