"""JSON documents, and what they share with JSON Lines."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from catgen.conventions.files import split_of_file, suffix_of
from catgen.formats._shared.decoding import WHOLE_BYTES, Content, head_text, open_text
from catgen.formats._shared.indexes.parsing import peek
from catgen.formats._shared.lines import line_pieces
from catgen.formats._shared.shard_names import is_shard_name
from catgen.formats.base import (
    Batch,
    Budget,
    Contents,
    Count,
    Format,
    Manual,
    Piece,
    Plan,
    Sample,
    Select,
    Shard,
    batches,
)
from catgen.formats.json.choosing import Siblings
from catgen.formats.json.document import count_document, count_inner, sample_document
from catgen.formats.json.framing import body_of, is_json, is_lines, is_lines_by_name
from catgen.formats.json.loading import JsonLayout, json_files, json_snippet
from catgen.formats.json.nesting import flat_rows
from catgen.formats.json.records import count_lines, sample_lines
from catgen.formats.json.settings import holds_records, shows_records
from catgen.formats.json.streaming_documents import document_pieces, stream_document
from catgen.formats.json.streaming_lines import stream_lines
from catgen.formats.json.values import SUFFIXES
from catgen.model.facts import DataFiles, Load
from catgen.storage.files import File, Source

_LEAST_DOCUMENTS = 3
_MANY_DOCUMENTS = 20


def holds_lines(content: Content, most: int = WHOLE_BYTES) -> bool:
    """Whether JSON content has a record a line. Up to `most` bytes are read to find the second line."""
    name = content.file.basename
    while (found := is_lines(body := body_of(content.head), name, whole=content.ended)) is None:
        size = len(content.head)
        if size > most or (not content.extend(4 * size) and len(content.head) == size):
            return is_lines_by_name(body, suffix_of(name))
    return found


def _inner_keys(shard: Shard[Siblings | None]) -> tuple[str, ...]:
    """The keys that lead from a line's record to the samples in it."""
    records = shard.file.home.read.records
    return tuple(records.split(".")) if records else ()


class Json(Format[Siblings | None]):
    """Either framing is read here, so a shard counts right even if its siblings set the dataset's kind."""

    kind = "json"
    version = 2
    manual = Manual(
        "JSON that is not JSON Lines",
        "The records in it, or one for a file that is a record",
        "A full pass",
    )
    suffixes: ClassVar[tuple[str, ...]] = SUFFIXES
    other_units: ClassVar[tuple[str, ...]] = ("file",)
    schemaless = True
    plain_text = True
    file_may_be_sample = True
    holds_splits = True
    lenient = True

    def recognises(self, file: File, head: bytes) -> bool:
        text = head_text(head)
        return text is not None and is_json(body_of(text), suffix_of(file.basename))

    def holds_samples(self, file: File) -> bool:
        return holds_records(peek(file))

    def is_note(self, head: bytes) -> bool:
        return not shows_records(head)

    def plan(self, contents: Contents) -> Plan:
        if self.kind != Json.kind or len(contents.files) < _LEAST_DOCUMENTS:
            return super().plan(contents)
        per_folder = Counter(file.folder for file in contents.files)
        plan = Plan(self.kind)
        for file in contents.files:
            place, siblings = contents.place(file.name), None
            if per_folder[file.folder] >= _LEAST_DOCUMENTS and not split_of_file(file.basename):
                siblings = Siblings.SPLIT if place.split else Siblings.FILES
                if per_folder[file.folder] >= _MANY_DOCUMENTS and not is_shard_name(file.basename):
                    siblings = Siblings.MANY
            plan.shards.append(Shard(self.kind, file, place, hints=siblings, cost=self.cost(file)))
        return plan

    def rows(self, shard: Shard[Siblings | None], select: Select) -> Iterator[Batch]:
        with open_text(shard.file) as content:
            if not holds_lines(content):
                yield from stream_document(content, select, shard.hints)
            elif inner := _inner_keys(shard):
                outer = (row for batch in stream_lines(content, Select(piece=select.piece)) for row in batch.rows())
                yield from batches(flat_rows(outer, inner), select)
            else:
                yield from stream_lines(content, select)

    def pieces(self, shard: Shard[Siblings | None], size: int) -> Sequence[Piece]:
        with open_text(shard.file) as content:
            return line_pieces(content, size) if holds_lines(content) else document_pieces(content, size)

    def count(self, shard: Shard[Siblings | None], limit: int | None) -> Count:
        with open_text(shard.file, limit) as content:
            if not holds_lines(content):
                count, table = count_document(content, shard.hints)
                inner = table.inner
            elif (inner := _inner_keys(shard)) and content.limit:
                count = super().count(shard, limit)
            else:
                count = count_lines(content)
        if inner and not count.estimated:
            count = count_inner(count, self.rows(shard, Select()), content)
        return replace(count, encoding=content.named_encoding) if content.named_encoding else count

    def sample(self, shard: Shard[Siblings | None], budget: Budget) -> Sample:
        with open_text(shard.file) as content:
            content.is_small()
            if not holds_lines(content):
                sample = sample_document(content, budget, shard.hints)
                layout = next((each for each in sample.findings if isinstance(each, JsonLayout)), JsonLayout())
                if layout.shape == "nested" and not content.is_small():  # the outline may have left out outer rows
                    sample = layout.describe(super().sample(shard, budget))
            elif inner := _inner_keys(shard):
                sample = JsonLayout("nested", inner).describe(super().sample(shard, budget))
            else:
                sample = sample_lines(content, budget)
            return content.describe(sample)

    def load(self, plan: Plan, source: Source) -> Load | None:
        return json_snippet(plan, source)

    def data_files(self, plan: Plan, source: Source) -> DataFiles | None:
        return json_files(plan, source, has_lines=self.kind != Json.kind)
