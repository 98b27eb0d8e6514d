"""ArrayRecord: Riegeli chunks of records, then a footer that counts them and a postscript that finds the footer."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice, takewhile

from catgen.formats._shared.faults import malformed
from catgen.formats._shared.loaders import Loader, snippet
from catgen.formats._shared.records.declared_splits import RecordShard
from catgen.formats._shared.records.examples import RecordType
from catgen.formats._shared.records.format import RecordFormat, checked_count
from catgen.formats._shared.row_ranges import (
    pieces_of_alike_rows,
    reads_to_the_end,
    selected_rows,
    whole_piece,
)
from catgen.formats.arrayrecord.footer import is_footer, read_footer
from catgen.formats.arrayrecord.riegeli import FIRST_CHUNK, RECORDS, TRANSPOSED, RiegeliChunk, RiegeliReader
from catgen.formats.base import Budget, Count, Damage, Manual, NeedsCatgen, Piece, Plan, Sample, Select
from catgen.model.facts import Load
from catgen.storage.files import File, Source

_MAGIC = bytes.fromhex("83af70d10d884a3f")


@contextmanager
def _open(file: File) -> Iterator[RiegeliReader]:
    with file.open() as stream:
        yield RiegeliReader(stream, file.size)


def _chunks(reader: RiegeliReader, start: int, end: int) -> Iterator[RiegeliChunk]:
    """The chunks between two offsets that hold records."""
    while start < end:
        chunk = reader.chunk_at(start)
        if chunk.type in (RECORDS, TRANSPOSED):
            yield chunk
        start = chunk.end


def _records(reader: RiegeliReader, chunks: Iterator[RiegeliChunk], passed: int, wanted: range) -> Iterator[bytes]:
    """The wanted records. `passed` records lie before the first chunk."""
    for chunk in chunks:
        if chunk.type == TRANSPOSED:  # Riegeli's specification leaves their encoding undocumented
            cause = "has transposed chunks, which can only be counted; write it again without the option `transpose`"
            raise Damage("unsupported", cause)
        if passed + chunk.records > wanted.start:
            first = max(passed, wanted.start)
            yield from islice(reader.records_in(chunk, first - passed), wanted.stop - first)
        if (passed := passed + chunk.records) >= wanted.stop:
            return
    raise malformed("holds fewer records than its footer says")


def _salvaged(reader: RiegeliReader, select: Select) -> Iterator[bytes]:
    """The records of a file without a sound footer, as far as they go."""
    chunks = takewhile(lambda chunk: not is_footer(reader, chunk), _chunks(reader, FIRST_CHUNK, reader.size))
    with suppress(Damage):
        yield from _records(reader, chunks, 0, selected_rows(select, reader.size))


class ArrayRecord(RecordFormat):
    kind = "arrayrecord"
    file_format = "array_record"
    manual = Manual(
        recognised="Riegeli's signature; a TFDS or home-made manifest",
        counted="Each shard's footer, checked against the manifest",
        cost="Two small reads a shard",
    )
    version = 2
    suffixes = (".array_record", ".arrayrecord", ".arecord")

    def recognises(self, file: File, head: bytes) -> bool:
        return head.startswith(_MAGIC) or ("array_record" in file.basename and _MAGIC.startswith(head))

    def cost(self, file: File) -> int:
        return 0

    def count(self, shard: RecordShard, limit: int | None) -> Count:
        with _open(shard.file) as reader:
            return checked_count(shard, read_footer(reader).records)

    def records(self, shard: RecordShard, select: Select) -> Iterator[bytes]:
        with _open(shard.file) as reader:
            try:
                footer = read_footer(reader)
            except Damage:
                yield from _salvaged(reader, select)
                raise
            if wanted := selected_rows(select, footer.records):
                start, passed = footer.locate(reader, wanted.start)
                yield from _records(reader, _chunks(reader, start, footer.chunk.start), passed, wanted)
        if reads_to_the_end(select, footer.records):
            checked_count(shard, footer.records)

    def pieces(self, shard: RecordShard, size: int) -> list[Piece]:
        with _open(shard.file) as reader, suppress(Damage):  # reading the one piece reports it
            footer = read_footer(reader)
            if group := footer.group_size(reader):
                return pieces_of_alike_rows(footer.records, footer.chunk.start, size, group)
        return whole_piece(shard.file.size)

    def sample(self, shard: RecordShard, budget: Budget) -> Sample:
        codec = None
        with _open(shard.file) as reader, suppress(Damage):  # reading the rows reports it
            if first := next(_chunks(reader, FIRST_CHUNK, reader.size), None):
                if first.type == TRANSPOSED:
                    return Sample(details={"preview": "transposed chunks are not decoded"})
                codec = reader.codec_of(first)
        sample = super().sample(shard, budget)
        if codec:
            sample.details["compression"] = codec
        return sample

    def load_bare(self, plan: Plan, source: Source) -> Load | None:
        if (message := plan.finding(RecordType)) and message.name != "raw":
            raise NeedsCatgen("ArrayRecordDataSource would give each record as bytes. Here they are decoded.")
        imports = "from array_record.python.array_record_data_source import ArrayRecordDataSource"
        return snippet(plan, source, Loader("array_record", imports, "return ArrayRecordDataSource(paths)"))
