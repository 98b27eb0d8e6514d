"""Plain text, in which a sample is a line, a paragraph or a whole file."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from itertools import chain

from catgen.conventions.files import split_of_file, suffix_of
from catgen.formats._shared.charsets import decode, encoding_in, encoding_of
from catgen.formats._shared.compression import read_head
from catgen.formats._shared.data_files import data_files
from catgen.formats._shared.decoding import Content, head_text, open_text
from catgen.formats._shared.doubts import unit_doubt
from catgen.formats._shared.error_pages import PageCheck, starts_page
from catgen.formats._shared.hub_loader import load_dataset
from catgen.formats._shared.lines import line_blocks, line_pieces, paragraph_pieces, skip_blocks
from catgen.formats._shared.loaders import counted_shards, read_so_far
from catgen.formats._shared.snippets import literal
from catgen.formats.base import (
    Batch,
    Budget,
    Contents,
    Count,
    Format,
    Manual,
    NeedsCatgen,
    Piece,
    Plan,
    Role,
    Sample,
    Select,
    Shard,
    sample_from,
    sized_batches,
)
from catgen.formats.text import reading
from catgen.formats.text.shapes import has_paragraphs, is_language
from catgen.formats.text.units import FILE, LINE, PARAGRAPH, RECORD_UNITS, class_of, guess_unit
from catgen.frozen import frozen
from catgen.model.facts import DataFiles, Field, Load
from catgen.storage.files import File, Source

_LEAST_PAGES = 3
_SHARD_SUFFIXES = ("", ".src", ".tgt", ".source", ".target", ".tokens", ".raw")
_INNER_CR = "A line holds a carriage return, at which load_dataset would cut it in two."
_BLOCKS = "Blank lines divide the text into blocks, and each block may be one sample."


@frozen
class TextHints:
    unit: str = LINE
    settled: bool = False
    """The unit was stated, or the plan has its own doubt about it."""
    pages: PageCheck = PageCheck.TELLING
    label: str | None = None
    """A document's class folder."""

    @property
    def fields(self) -> list[Field]:
        if length := RECORD_UNITS.get(self.unit):
            return [Field(name=f"line_{number + 1}", type="text") for number in range(length)]
        return [Field(name=name, type="text") for name in ("text", "label")[: 1 + (self.label is not None)]]


@frozen
class TextPreamble:
    """A sampled file starts with comments or a header, which `load_dataset` would take for samples."""


TextShard = Shard[TextHints | None]


class Text(Format[TextHints | None]):
    kind = "text"
    version = 2
    manual = Manual(
        "`.txt`, or shards without a suffix, that hold text; lines of words under any other suffix",
        "Lines; or files, in a folder of documents",
        "A full pass; none for documents",
    )
    suffixes = (".txt", ".text")
    role = Role.TEXT
    unit = LINE
    other_units = (PARAGRAPH, FILE, *RECORD_UNITS)
    plain_text = True
    file_may_be_sample = True
    lenient = True
    allows_empty = True
    modality = ("text",)

    def recognises(self, file: File, head: bytes) -> bool:
        if encoding_of(head) is None:
            return False
        return suffix_of(file.basename) in self.suffixes + _SHARD_SUFFIXES or is_language(
            decode(head_text(head) or b"")
        )

    def plan(self, contents: Contents) -> Plan:
        by_unit: dict[str | None, list[File]] = {}
        for file in contents.files:  # each config of a card may state its own
            by_unit.setdefault(file.home.read.unit, []).append(file)
        plans = [self._plan_by(unit, replace(contents, files=files)) for unit, files in by_unit.items()]
        plan, *others = plans or [Plan(self.kind)]
        for other in others:
            plan.shards += other.shards
            plan.doubts += other.doubts
        return plan

    def _plan_by(self, stated: str | None, contents: Contents) -> Plan:
        plan = super().plan(contents)
        counted = [shard.file for shard in plan.shards if shard.place.counted]
        if not (unit := stated):
            unit, plan.doubts = guess_unit(counted)
        pages = PageCheck.NONE if _are_web_pages(contents.files) else PageCheck.TELLING
        hints = TextHints(unit if unit in self.other_units else LINE, bool(stated or plan.doubts), pages)
        if hints.unit == FILE:
            plan.unit, plan.shards, plan.fields = "document", *_as_documents(plan.shards, hints)
        elif hints != TextHints():
            plan.unit, plan.shards = hints.unit, [replace(shard, hints=hints) for shard in plan.shards]
        return plan

    def rows(self, shard: TextShard, select: Select) -> Iterator[Batch]:
        hints, first = shard.hints or TextHints(), 0
        with _open(shard) as content:
            if hints.unit == FILE:
                rows = reading.document_rows(content, hints.label, whole=select.budget is None)
            elif hints.unit != LINE:
                rows = _block_rows(content, hints.unit, select.piece)
            else:
                blocks = line_blocks(reading.below_preamble(content, select.piece))
                first, blocks = skip_blocks(blocks, select.start, reading.line_count)
                rows = chain.from_iterable(map(reading.line_rows, blocks))
            yield from sized_batches(rows, select, first=first, fields=hints.fields)

    def pieces(self, shard: TextShard, size: int) -> Sequence[Piece]:
        if (unit := (shard.hints or TextHints()).unit) not in (LINE, PARAGRAPH):
            return super().pieces(shard, size)
        with _open(shard) as content:
            if unit == PARAGRAPH:
                return paragraph_pieces(content, size)
            return line_pieces(content, size, 2 * reading.preamble_of(content))  # twice: it may have been transcoded

    def count(self, shard: TextShard, limit: int | None) -> Count:
        hints = shard.hints or TextHints()
        if hints.unit == FILE:
            return Count(1, fields=hints.fields)
        has_inner_cr = False
        with _open(shard, limit) as content:
            if hints.unit == LINE:
                samples, has_inner_cr = reading.count_lines(content)
            elif (samples := sum(1 for _ in _block_rows(content, hints.unit))) and content.stopped:
                samples = round(samples * content.scale())
        doubts = [unit_doubt(_BLOCKS, LINE, PARAGRAPH)] if not hints.settled and has_paragraphs(content.head) else []
        return Count(
            samples,
            estimated=content.stopped,
            fields=hints.fields,
            encoding=content.named_encoding,
            doubts=doubts,
            obstacle=_INNER_CR if has_inner_cr else None,
        )

    def sample(self, shard: TextShard, budget: Budget) -> Sample:
        hints = shard.hints or TextHints()
        with _open(shard) as content:
            content.is_small()
            if hints.unit == FILE:
                rows = reading.document_rows(content, hints.label, whole=False)
            else:
                rows = reading.shortened_line_rows(content) if hints.unit == LINE else _block_rows(content, hints.unit)
            sample = sample_from(sized_batches(rows, Select(stop=budget.rows, budget=budget)), shard.file)
            if hints.unit == LINE and reading.preamble_of(content):
                sample.findings.append(TextPreamble())
            return content.describe(replace(sample, fields=hints.fields))

    def load(self, plan: Plan, source: Source) -> Load | None:
        if units := {shard.hints.unit for shard in counted_shards(plan) if shard.hints} - {LINE}:
            raise NeedsCatgen(f"One row a {' or a '.join(sorted(units))}, as the count has them.")
        if plan.finding(TextPreamble):
            raise NeedsCatgen("One row a line, less the comments or header at the top.")
        encodings = {count.encoding for count in read_so_far(plan).counts_of(counted_shards(plan))}
        encoding = encoding_in(plan)
        if len(encodings) > 1 or (any(encodings) and not encoding):
            raise NeedsCatgen("It is not all in one encoding.")
        return load_dataset("text", plan, source, {"encoding": literal(encoding)} if encoding else {})

    def data_files(self, plan: Plan, source: Source) -> DataFiles | None:
        """No records: `mlcroissant` reads lines as CSV, so it skips blank ones and cuts others at commas."""
        return data_files(plan, source, "text/plain")


def _block_rows(content: Content, unit: str, piece: Piece | None = None) -> reading.SizedRows:
    """Rows of several lines each."""
    if unit == PARAGRAPH:
        return reading.paragraph_rows(content, piece)
    return reading.record_rows(content, RECORD_UNITS[unit])


def _as_documents(shards: Sequence[Shard], hints: TextHints) -> tuple[list[Shard], list[Field]]:
    """Each file as one sample, which needs no reading. Class folders become labels, in place of parts."""
    classes = {folder: class_of(folder) for folder in {shard.file.folder for shard in shards}}
    labels = sorted({classes[shard.file.folder] for shard in shards if shard.place.counted})
    by_folder = {folder: replace(hints, label=name) if len(labels) > 1 else hints for folder, name in classes.items()}
    part = None if all(shard.place.counted for shard in shards) else "documents"
    places = {place: replace(place, part=part) if place.counted else place for place in {s.place for s in shards}}
    one = Count(1)
    documents = [
        Shard(shard.kind, shard.file, places[shard.place], hints=by_folder[shard.file.folder], known=one)
        for shard in shards
    ]
    return documents, replace(hints, label="" if len(labels) > 1 else None).fields


def _open(shard: TextShard, limit: int | None = None) -> AbstractContextManager[Content]:
    """A page is never meant as `train.txt`, but may be as `mail/17.txt`."""
    pages = PageCheck.ANY if split_of_file(shard.file.basename) else (shard.hints or TextHints()).pages
    return open_text(shard.file, limit, pages=pages)


def _are_web_pages(files: Sequence[File]) -> bool:
    """Going by the largest, since an error page is smaller than the data that it stands in for."""
    with suppress(OSError):  # counting meets it again
        return len(files) >= _LEAST_PAGES and starts_page(read_head(max(files, key=lambda file: file.size)))
    return False
