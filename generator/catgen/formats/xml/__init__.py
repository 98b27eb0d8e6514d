"""XML, in which a sample is the element that repeats, or else a whole file."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace

from catgen.conventions.files import split_of_file, suffix_of
from catgen.formats._shared.decoding import head_text, open_text
from catgen.formats._shared.doubts import by_records, by_unit
from catgen.formats._shared.faults import no_such_records
from catgen.formats._shared.fields import infer_fields
from catgen.formats.base import Batch, Contents, Count, Format, Manual, NeedsCatgen, Plan, Select, Shard, sized_batches
from catgen.formats.base.values import RawRow
from catgen.formats.xml.parsing import body_start, parse
from catgen.formats.xml.records import RecordReader
from catgen.formats.xml.survey import Survey
from catgen.frozen import frozen
from catgen.model.facts import Choice, Doubt, Load
from catgen.regexes import lazy_regex
from catgen.spread import spread
from catgen.storage.files import File, Source

_SURVEYED_FILES = 12
_SURVEYED_BYTES = 1_000_000
_TYPED_ROWS = 20
_LEAST_DOCUMENTS = 3
_MANY_DOCUMENTS = 20
_LARGEST_DOCUMENT = 1_000_000
_ROOT = lazy_regex(rb"<(?:[\w.-]+:)?([A-Za-z_\x80-\xff][\w.\x80-\xff-]*)")
_NO_DATA = lazy_regex(
    rb"annotation|html|svg|Error|project|module|component|configuration|settings|beans|manifest|resources|plist|"
    rb"package|launch|robot|mujoco|sdf|schema|stylesheet|urlset|testsuites?|coverage|opencv_storage|treebank|\w+Layout"
)
"""The roots of a picture's annotation (Pascal VOC), and of pages, settings, reports and models."""


@frozen
class RecordElement:
    name: str | None
    """None where each file is a sample."""
    guessed: bool = False
    occurs: bool = False
    """Some files have it, so one without it is merely empty of records."""


class Xml(Format[RecordElement | None]):
    kind = "xml"
    manual = Manual(
        "`.xml`, or text with an XML declaration, unless it is a picture's annotation, a page or settings",
        "The outermost element that repeats; one for a file that is a record",
        "A full pass",
    )
    suffixes = (".xml",)
    unit = "record"
    other_units = ("file",)
    plain_text = True
    schemaless = True
    all_text = True
    file_may_be_sample = True

    def recognises(self, file: File, head: bytes) -> bool:
        suffix = suffix_of(file.basename)
        if suffix != ".xml" and not (head.startswith(b"<?xml") and (not suffix or split_of_file(file.basename))):
            return False
        text = head_text(head) or b""
        if root := _ROOT.match(text, start := body_start(text)):
            return not _NO_DATA.fullmatch(root[1])
        return text.startswith(b"<!", start)  # a long DOCTYPE or comment

    def holds_samples(self, file: File) -> bool:
        return bool(Survey([file], _SURVEYED_BYTES // 16).repeated())

    def plan(self, contents: Contents) -> Plan:
        plan, read = super().plan(contents), contents.source.home.read
        files = [shard.file for shard in plan.shards if shard.place.counted] or contents.files
        if read.unit == "file":
            element = RecordElement(None)
        elif read.records:
            element = RecordElement(read.records, occurs=len(files) > 1 and _survey_of(files).has(read.records))
        else:
            element, plan.doubts = _choose(files, may_be_documents=not read.unit)
        plan.shards = [replace(shard, hints=element) for shard in plan.shards]
        if element.name:
            plan.details["records_under"] = [element.name]
        else:
            plan.unit = "file"
        return plan

    def rows(self, shard: Shard[RecordElement | None], select: Select) -> Iterator[Batch]:
        reader = RecordReader(shard.hints.name if shard.hints else None, range(select.start, sys.maxsize))

        def rows() -> Iterator[tuple[RawRow, int]]:
            for _ in parse(content, reader):
                yield from reader.rows
                reader.rows.clear()

        with open_text(shard.file) as content:
            yield from sized_batches(rows(), select, first=select.start)

    def count(self, shard: Shard[RecordElement | None], limit: int | None) -> Count:
        element = shard.hints or RecordElement(None)
        reader = RecordReader(element.name, range(_TYPED_ROWS))
        with open_text(shard.file, limit) as content:
            for _ in parse(content, reader):
                pass
            samples = (round(reader.count * content.scale()) or None) if content.stopped else reader.count
        doubts = []
        if samples == 0 and element.name and element.guessed and (own := _other_records(shard.file)):
            message = "Some files have their records in another element, and add nothing to the count."
            doubts.append(Doubt(message=message, choices=[by_records(element.name), by_records(own)]))
        fields = infer_fields([row for row, _ in reader.rows])
        return Count(
            samples,
            estimated=content.stopped,
            fields=fields,
            problems=[no_such_records(shard.file)] if samples == 0 and not (element.guessed or element.occurs) else [],
            encoding=content.named_encoding,
            doubts=doubts,
        )

    def load(self, plan: Plan, source: Source) -> Load | None:
        raise NeedsCatgen("One dict a record, of its attributes and child elements.")


def _survey_of(files: Sequence[File]) -> Survey:
    looked_at = spread(files, _SURVEYED_FILES)
    return Survey(looked_at, _SURVEYED_BYTES // max(1, len(looked_at)))


def _choose(files: Sequence[File], *, may_be_documents: bool) -> tuple[RecordElement, list[Doubt]]:
    looked_at = list(spread(files, _SURVEYED_FILES))
    survey = _survey_of(looked_at)
    if not (repeated := survey.repeated()):
        return RecordElement(None), []
    record, name = repeated[0], survey.name_of(repeated[0])
    rivals = [*repeated[1:], *survey.siblings_of(record), *survey.repeated_in(record)]
    choices: list[Choice] = list(map(by_records, dict.fromkeys([name, *map(survey.name_of, rivals)])))
    small = [file for file in looked_at if file.size < _LARGEST_DOCUMENT and not split_of_file(file.basename)]
    if may_be_documents and len(files) >= _LEAST_DOCUMENTS and 2 * len(small) > len(looked_at):
        message = "Each file may be one sample, or hold several."
        if survey.is_main(record) and survey.has_members(record):
            choices.insert(1, by_unit("file"))
            return RecordElement(name, guessed=True), [Doubt(message=message, choices=choices)]
        # An article's paragraphs, or its authors, are parts of it.
        doubts = [Doubt(message=message, choices=[by_unit("file"), *choices])]
        return RecordElement(None), doubts if len(files) < _MANY_DOCUMENTS or survey.is_main(record) else []
    doubt = Doubt(message="Several elements repeat, and any of them may be the sample.", choices=choices)
    return RecordElement(name, guessed=True), [doubt] if len(choices) > 1 else []


def _other_records(file: File) -> str | None:
    survey = Survey([file], _SURVEYED_BYTES // 16)
    return next((survey.name_of(path) for path in survey.repeated() if survey.is_main(path)), None)
