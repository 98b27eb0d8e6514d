"""Tables of separated values: CSV, TSV and their kin."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from catgen.conventions.files import suffix_of
from catgen.formats._shared.charsets import decode
from catgen.formats._shared.decoding import head_text, open_text
from catgen.formats._shared.faults import ambiguous
from catgen.formats.base import (
    HEAD_BYTES,
    Batch,
    Budget,
    Contents,
    Count,
    Damage,
    Format,
    Manual,
    Piece,
    Plan,
    Sample,
    Select,
    Shard,
    sample_from,
)
from catgen.formats.csv.cells import EDGE_ROWS, fields_of, is_typed
from catgen.formats.csv.continuation import SharedHeader, pass_on_headers
from catgen.formats.csv.loading import CsvLayout, csv_files, csv_snippet, is_named_as_written
from catgen.formats.csv.reading import CsvPass, dialect_of
from catgen.formats.csv.streaming import python_batches, stream_table, table_pieces
from catgen.model.facts import Choice, DataFiles, Doubt, Load
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

CsvShard = Shard[SharedHeader | None]

_NOT_ROWS = "It has a footer, comments or empty rows at its end, which pandas would take for rows."
_STRAY_QUOTES = "Some cells have stray quotes, which pandas would drop, or take for the start of a longer cell."
_OTHER_SUFFIXES = ("", ".txt", ".dat", ".data")
_MARKUP = lazy_regex(rb"\s*<(?:!doctype|html|\?xml)|version https://git-lfs", re.IGNORECASE)
_NAME = lazy_regex(r"[^\s.!?。！？，、]{1,40}(?:[ .][^\s.!?]+){0,2}")


class Csv(Format[SharedHeader | None]):
    kind = "csv"
    version = 2
    manual = Manual(
        "`.csv`, `.tsv`, `.psv` or `.tab` text; other text with regular columns",
        "Rows, without the header, titles, footers and empty rows at the end",
        "A full pass",
    )
    suffixes = (".csv", ".tsv", ".psv", ".tab")
    plain_text = True
    lenient = True
    schemaless = True
    all_text = True
    allows_empty = True

    def recognises(self, file: File, head: bytes) -> bool:
        suffix = suffix_of(file.basename)
        if suffix not in self.suffixes + _OTHER_SUFFIXES or (text := head_text(head)) is None or _MARKUP.match(text):
            return False
        return (
            suffix in self.suffixes or bool(file.home.read.separator) or _is_table(text, whole=len(head) < HEAD_BYTES)
        )

    def plan(self, contents: Contents) -> Plan:
        plan = super().plan(contents)
        if len(plan.shards) > 1 and not any(file.home.read.columns for file in contents.files):
            pass_on_headers(plan)
        return plan

    def rows(self, shard: CsvShard, select: Select) -> Iterator[Batch]:
        with _open(shard, whole_cells=True) as table:
            yield from stream_table(table, select)

    def pieces(self, shard: CsvShard, size: int) -> Sequence[Piece]:
        with _open(shard) as table:
            return table_pieces(table, size)

    def count(self, shard: CsvShard, limit: int | None) -> Count:
        rows = 0
        first: list[list[str]] = []
        last: list[list[str]] = []
        with _open(shard, limit) as table:
            for run in table.runs():
                rows += run.rows
                if isinstance(run.cells, list):
                    first += run.cells[: EDGE_ROWS - len(first)]
                    last = (last + run.cells[-EDGE_ROWS:])[-EDGE_ROWS:]
            content = table.content
            samples: int | None = rows
            if content.stopped:
                samples = round(rows * content.scale(table.lines, b"\n" if b"\n" in content.head else b"\r")) or None
        names = table.dialect.names
        ragged = f"has more or fewer than {len(names)} cells; check its separators and quotes"
        warnings = [ambiguous(shard.file, table.warning)] if table.warning else []
        return Count(
            samples,
            estimated=content.stopped or bool(warnings),
            fields=fields_of(names, first + last),
            problems=table.ragged.problems(shard.file, "malformed", ragged) + warnings,
            doubts=() if table.dialect.sure else [_doubt_of_header(taken=table.dialect.header)],
            encoding=content.named_encoding,
            obstacle=_NOT_ROWS if table.has_other_lines else _STRAY_QUOTES if table.has_mended_quotes else None,
        )

    def sample(self, shard: CsvShard, budget: Budget) -> Sample:
        with _open(shard) as table:
            runs, names = table.first_runs(), table.dialect.names
            sample = sample_from(python_batches(runs, names, Select(stop=budget.rows, budget=budget)), shard.file)
            if table.content.ended and table.content.head.count(b"\n") < 3 * budget.rows:
                with suppress(Damage):  # the end is near, and the page tells of a footer
                    deque(runs, maxlen=0)
        layout = CsvLayout(table.dialect, table.footer, is_named_as_written(table.dialect, table.content.head))
        sample.fields = fields_of(names, [list(row.values()) for row in sample.rows])
        sample.details, sample.findings = layout.details(), [layout]
        return table.content.describe(sample)

    def load(self, plan: Plan, source: Source) -> Load | None:
        return csv_snippet(plan, source)

    def data_files(self, plan: Plan, source: Source) -> DataFiles | None:
        return csv_files(plan, source)


@contextmanager
def _open(shard: CsvShard, limit: int | None = None, *, whole_cells: bool = False) -> Iterator[CsvPass]:
    with open_text(shard.file, limit, unify_cr=False) as content:
        content.leave_room_for_windows()
        yield CsvPass(content, shard.hints.names if shard.hints else None, whole_cells=whole_cells)


def _doubt_of_header(*, taken: bool) -> Doubt:
    choices = [
        Choice(reading=f"the first row is {'names' if header else 'data'}", keys={"read": {"header": header}})
        for header in (taken, not taken)
    ]
    return Doubt(message="The first row may be the names of the columns, or data.", choices=choices)


def _is_table(text: bytes, *, whole: bool) -> bool:
    """Whether a text under no table's name has columns, and not just commas."""
    dialect = dialect_of(text, "", whole=whole)
    separator = dialect.syntax.separator
    if not dialect.regular or dialect.syntax.spaced:
        return False
    if separator == "\t":
        return not text.startswith(b"\t")
    if dialect.header:
        return all(map(_NAME.fullmatch, dialect.names)) and text.count(b"\n") > 1
    typed = any(map(is_typed, decode(text.splitlines()[0]).split(separator)))
    return separator == "|" or (typed and f"{separator} ".encode() not in text)
