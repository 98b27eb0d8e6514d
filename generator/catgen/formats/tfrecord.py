"""TFRecord: frames of a length, its checksum, a record and the record's checksum; plain, gzip or zlib."""

import struct
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import google_crc32c

from catgen.conventions.files import suffix_of
from catgen.formats._shared.binary.cursor import Cursor, open_cursor, scaled
from catgen.formats._shared.compression import codec_of, read_head
from catgen.formats._shared.faults import cut_record, malformed
from catgen.formats._shared.lines import pieces_between
from catgen.formats._shared.loaders import Loader, read_so_far, snippet
from catgen.formats._shared.records.declared_splits import DeclaredSplit, RecordShard
from catgen.formats._shared.records.examples import RecordType
from catgen.formats._shared.records.format import RecordFormat, checked_count
from catgen.formats._shared.snippets import dict_code, literal
from catgen.formats.base import Budget, Count, Damage, Manual, NeedsCatgen, Piece, Plan, Sample, Select
from catgen.frozen import frozen
from catgen.model.facts import Load, Problem
from catgen.overlap import overlap
from catgen.storage.files import File, Source

_HEADER, _FOOTER = 12, 4
_FRAMING = _HEADER + _FOOTER
_SMALL_SPLIT = 16_000_000
_SMALLEST_TAIL, _LARGEST_TAIL = 65_536, 4_000_000
_IMPORT = "import tensorflow as tf"
_DTYPES = {"bytes_list": "tf.string", "float_list": "tf.float32", "int64_list": "tf.int64"}
_MOST_FEATURES = 50


@frozen
class _Compression:
    """A finding: the codec of a sampled shard."""

    codec: str


def masked_crc(data: bytes) -> bytes:
    """CRC32C, masked and stored as TensorFlow does it."""
    crc = google_crc32c.value(data)
    return struct.pack("<I", ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF)


@lru_cache(maxsize=32_768)
def _length_in(header: bytes) -> int | None:
    """The record's length, if these are the twelve bytes of a sound header."""
    return int.from_bytes(header[:8], "little") if masked_crc(header[:8]) == header[8:] else None


def _bad_header(header: bytes) -> Exception:
    return cut_record() if len(header) < _HEADER else malformed("has a record whose length fails its checksum")


def _is_zlib(head: bytes) -> bool:
    return len(head) > 1 and head[0] & 0x8F == 8 and int.from_bytes(head[:2]) % 31 == 0


def _codec(file: File) -> str | None:
    """The checksum comes first, since a length may look like any magic number."""
    head = file.read(0, _HEADER)
    if _length_in(head) is not None:
        return None
    return codec_of(head) or ("zlib" if _is_zlib(head) and head[4:8] != bytes(4) else None)


def _lengths(cursor: Cursor) -> Iterator[int]:
    """Each record's length, with the cursor at its payload. The caller moves it on to the next header."""
    while header := cursor.read(_HEADER):
        if (length := _length_in(header)) is None:
            raise _bad_header(header)
        yield length


def _checked_record(cursor: Cursor, length: int) -> bytes:
    if masked_crc(record := cursor.take(length)) != cursor.take(_FOOTER):
        raise malformed("has a record that fails its checksum")
    return record


def _may_be_cut(shard: RecordShard) -> bool:
    """Whether a plain shard has no sound header, near its end, of a record that ends with the file."""
    import numpy as np

    size, records = shard.file.size, shard.declared.samples if shard.declared else None
    window = min(size, max(_SMALLEST_TAIL, 8 * size // (records or 1)), _LARGEST_TAIL)
    with suppress(OSError):
        if _codec(shard.file):
            return False
        tail = shard.file.read(size - window)
        if len(tail) >= _FRAMING:
            words = np.ndarray((len(tail) - _FRAMING + 1,), "<u4", tail, strides=(1,))
            starts = np.flatnonzero(words == np.arange(len(words) - 1, -1, -1, dtype=np.uint32))
            return all(_length_in(tail[start : start + _HEADER]) is None for start in starts[:100])
    return True


class TFRecord(RecordFormat):
    kind = "tfrecord"
    file_format = "tfrecord"
    manual = Manual(
        recognised="The first length's checksum, plain or in gzip or zlib; a TFDS or home-made manifest",
        counted="TFDS's manifest if the sizes agree with it; otherwise each record's header",
        cost="The manifest, or a pass over the headers; a full pass if compressed",
    )
    version = 2
    suffixes = (".tfrecord", ".tfrecords", ".tfrec", ".tfr", ".record", ".records")
    side_files = (".idx", ".index")
    allows_empty = True

    def recognises(self, file: File, head: bytes) -> bool:
        if ".tfevents." in file.basename:  # TensorBoard's logs have the same frames
            return False
        if _length_in(head[:_HEADER]) is not None:
            return True
        if _is_zlib(head):
            with suppress(zlib.error):
                if _length_in(zlib.decompressobj().decompress(head, _HEADER)) is not None:
                    return True
        # Otherwise only a name can tell, where too little of the file is left.
        return suffix_of(file.basename) in self.suffixes and (
            len(head) < _HEADER or (file.size < 256 and _is_zlib(head))
        )

    def check_shards(self, shards: list[RecordShard], declared: DeclaredSplit, plan: Plan) -> list[RecordShard]:
        """Beyond the scan budget the manifest is believed, so a shard that looks cut is counted whatever it costs."""
        size = sum(shard.file.size for shard in shards)
        short = False
        if declared.payload_bytes and len(shards) == len(declared.lengths):
            promised = declared.payload_bytes + _FRAMING * sum(declared.lengths)
            if size == promised and all(
                shard.file.size or not (shard.declared and shard.declared.samples) for shard in shards
            ):
                return [replace(shard, known=shard.declared) for shard in shards]
            short = size < promised and size != declared.payload_bytes  # some tools give the files' size
        if size <= _SMALL_SPLIT:
            return [replace(shard, cost=0) for shard in shards] if short else shards
        suspect = overlap(lambda shard: shard.declared is not None and _may_be_cut(shard), shards)
        if short and not any(suspect) and not _codec(shards[0].file):
            message = "promises more bytes than the shards of a split hold; copy or write them again"
            plan.problems.append(Problem(code="truncated", file=declared.manifest.name, message=message))
        return [replace(shard, cost=0) if doubt else shard for shard, doubt in zip(shards, suspect, strict=True)]

    def count(self, shard: RecordShard, limit: int | None) -> Count:
        records = 0
        with open_cursor(shard.file, _codec(shard.file)) as cursor:
            for length in _lengths(cursor):
                cursor.skip(length + _FOOTER)
                records += 1
                if limit is not None and cursor.has_spent(limit, records) and cursor.consumed < shard.file.size:
                    return Count(scaled(records, cursor, shard.file), estimated=True)
        return checked_count(shard, records)

    def records(self, shard: RecordShard, select: Select) -> Iterator[bytes]:
        """Nothing says where a record lies, so those before the first that is wanted are hopped over."""
        codec = _codec(shard.file)
        start, stop = (select.piece.start, select.piece.stop) if select.piece else (0, shard.file.size)
        is_last = stop >= shard.file.size
        with open_cursor(shard.file, codec) as cursor:
            cursor.skip_to(start)
            passed = 0
            for passed, length in enumerate(_lengths(cursor), 1):
                if passed <= select.start:
                    cursor.skip(length + _FOOTER)
                else:
                    yield _checked_record(cursor, length)
                if not is_last and cursor.position >= stop:
                    return
        if not start and not select.budget:
            checked_count(shard, passed)

    def check(self, file: File, head: bytes) -> str | None:
        if _length_in(head[:_HEADER]) is None and not (codec_of(head) or _is_zlib(head)):
            return None
        if not self.recognises(file, read_head(file) if codec_of(head) and _codec(file) else head):
            return None
        with open_cursor(file, _codec(file)) as cursor:
            for length in _lengths(cursor):
                _checked_record(cursor, length)
        return "TFRecord"

    def pieces(self, shard: RecordShard, size: int) -> Sequence[Piece]:
        """In bytes, found by a hop over all headers: a search would be misled by a record that holds records."""
        file, bounds, records = shard.file, [0], 0
        if file.size > size and not _codec(file):
            with open_cursor(file, None) as cursor, suppress(Damage):  # reading the one piece reports it
                for length in _lengths(cursor):
                    cursor.skip(length + _FOOTER)
                    records += 1
                    if bounds[-1] + size <= cursor.position < file.size:
                        bounds.append(cursor.position)
                checked_count(shard, records)
                return pieces_between(bounds, file)
        return super().pieces(shard, size)

    def sample(self, shard: RecordShard, budget: Budget) -> Sample:
        sample = super().sample(shard, budget)
        if codec := _codec(shard.file):
            sample.details["compression"] = codec
            sample.findings.append(_Compression(codec))
        return sample

    def load_bare(self, plan: Plan, source: Source) -> Load | None:
        known, message = read_so_far(plan), plan.finding(RecordType)
        codecs = {
            next((each.codec for each in sample.findings if isinstance(each, _Compression)), None)
            for sample in known.samples.values()
        }
        if len(codecs) != 1 or (codec := codecs.pop()) not in (None, "gzip", "zlib"):
            raise NeedsCatgen("TensorFlow unpacks only gzip or zlib, and all files in one way.")
        option = f", compression_type={literal(codec.upper())}" if codec else ""
        records = f"tf.data.TFRecordDataset(paths{option})"
        if message and message.name == "raw":
            return snippet(plan, source, Loader("TensorFlow", _IMPORT, f"return {records}"))
        if not 0 < len(known.fields) <= _MOST_FEATURES or any(each.native not in _DTYPES for each in known.fields):
            raise NeedsCatgen("TensorFlow has to be told each feature's name and type. Here they are found.")
        features = {each.name: f"tf.io.RaggedFeature({_DTYPES[each.native or '']})" for each in known.fields}
        body = f"return {records}.map(lambda record: tf.io.parse_single_example(record, features))"
        return snippet(plan, source, Loader("TensorFlow", _IMPORT, body, setup=f"features = {dict_code(features)}"))
