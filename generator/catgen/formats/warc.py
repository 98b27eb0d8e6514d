"""Web archives, and Common Crawl's extracts of them: WET (text) and WAT (metadata).

Records are framed here, since `warcio` takes a cut record or a bad length for a sound one. It decodes HTTP.
"""

import hashlib
import io
import re
from base64 import b16encode, b32encode, b64encode, urlsafe_b64encode
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from catgen.formats._shared.budget import largest_value, oversized
from catgen.formats._shared.compression import Stream, codec_of, codec_of_file, open_stream, read_head
from catgen.formats._shared.faults import cut_record, malformed, too_large
from catgen.formats._shared.lines import pieces_between
from catgen.formats.base import Batch, Count, Format, Manual, NeedsCatgen, Piece, Plan, Select, Shard, batches
from catgen.formats.base.values import RawRow
from catgen.model.facts import Load
from catgen.model.limits import RECORD_BYTES
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

_VERSION = lazy_regex(rb"WARC/\d\.\d+\r?\n")
_DOCUMENTS = ("response", "resource", "conversion")
_DESCRIBES_DOCUMENT = lazy_regex(rb'"WARC-Type"\s*:\s*"(?:response|resource|conversion)"')
_ALGORITHMS = ("md5", "sha1", "sha256", "sha512")
_HEADER_BYTES = 1 << 20
_FROM_BODY = ("text", "content", "content_type", "status")
_COLUMNS = {
    "url": "warc-target-uri",
    "date": "warc-date",
    "record_id": "warc-record-id",
    "record_type": "warc-type",
    "content_type": "content-type",
    "language": "warc-identified-content-language",
}


class _Record(NamedTuple):
    headers: dict[str, str]
    body: bytes | None
    """None if it was passed over."""
    end: int


class Warc(Format[None]):
    kind = "warc"
    manual = Manual(
        "Starts with `WARC/`; WET and WAT too",
        "Response, resource and conversion records; in WAT, the records that describe those",
        "A pass over the headers; a full pass if compressed",
    )
    unit = "document"
    suffixes = (".warc", ".wet", ".wat")
    vague_suffixes = (".wat",)  # WebAssembly's text
    schemaless = True

    def recognises(self, file: File, head: bytes) -> bool:
        return _VERSION.match(head) is not None

    def count(self, shard: Shard[None], limit: int | None) -> Count:
        documents = 0
        with open_stream(shard.file) as stream:
            for documents, _ in enumerate(_documents(stream, 0), 1):
                if limit is not None and limit < stream.consumed < shard.file.size:
                    return Count(round(documents * shard.file.size / stream.consumed), estimated=True)
        return Count(documents)

    def rows(self, shard: Shard[None], select: Select) -> Iterator[Batch]:
        most = largest_value(select.budget) if any(map(select.wants, _FROM_BODY)) else 0
        with open_stream(shard.file) as stream:
            piece = None if stream.codec else select.piece
            stream.seek(piece.start if piece else 0)
            records = islice(_documents(stream, most, piece.stop if piece else None), select.start, None)
            yield from batches((_row(each, select, most) for each in records), select, first=select.start)

    def pieces(self, shard: Shard[None], size: int) -> Sequence[Piece]:
        """Ranges of bytes between records. A page may itself hold a WARC file, so no boundary is searched for."""
        if shard.file.size <= size or codec_of_file(shard.file):
            return super().pieces(shard, size)
        starts = [0]
        with open_stream(shard.file) as stream:
            for record in _documents(stream, 0):
                if starts[-1] + size <= record.end < shard.file.size:
                    starts.append(record.end)
        return pieces_between(starts, shard.file)

    def check(self, file: File, head: bytes) -> str | None:
        codec = codec_of(head)
        if not _VERSION.match(read_head(file) if codec else head):
            return None
        has_digests = False
        with open_stream(file) as stream:
            while headers := _headers(stream):
                has_digests |= _check_block(stream, headers)
        return "WARC" if has_digests else "gzip" if codec == "gzip" else None

    def load(self, plan: Plan, source: Source) -> Load | None:
        raise NeedsCatgen("A WARC reader would also give the records that are no documents.")


def _documents(stream: Stream, most: int, stop: int | None = None) -> Iterator[_Record]:
    """The records that are documents, with those bodies that take up to `most` bytes."""
    while (stop is None or stream.tell() < stop) and (headers := _headers(stream)):
        length, kind = _length_of(headers), headers.get("warc-type", "").lower()
        end = stream.tell() + length
        is_wat = kind == "metadata" and headers.get("content-type") == "application/json"
        body = _take(stream, length) if length <= (most if kind in _DOCUMENTS else 0) or is_wat else None
        stream.seek(end)
        if not (after := stream.readline(2) + stream.readline(2)).endswith(b"\n") and len(after) < 4:
            raise cut_record()
        if after.strip():
            raise malformed("has a WARC record that is not as long as its header says")
        if kind in _DOCUMENTS or (is_wat and _DESCRIBES_DOCUMENT.search(body or b"")):
            yield _Record(headers, body, stream.tell())


def _length_of(headers: dict[str, str]) -> int:
    if not re.fullmatch("[0-9]{1,13}", headers.get("content-length", "")):
        raise malformed("has a WARC record without a valid length")
    return int(headers["content-length"])


def _check_block(stream: Stream, headers: dict[str, str]) -> bool:
    """Read a record's block. Returns whether it had a digest, which writers spell in base 32, 16 or 64."""
    algorithm, _, stated = headers.get("warc-block-digest", "").partition(":")
    algorithm = algorithm.lower().replace("-", "")
    digest = hashlib.new(algorithm, usedforsecurity=False) if algorithm in _ALGORITHMS else None
    left = _length_of(headers)
    while left:
        if not (part := stream.read(min(left, _HEADER_BYTES))):
            raise cut_record()
        left -= len(part)
        if digest:
            digest.update(part)
    if digest is None:
        return False
    spellings = (encode(digest.digest()) for encode in (b32encode, b16encode, b64encode, urlsafe_b64encode))
    if stated.strip().rstrip("=").upper() not in (each.decode().rstrip("=").upper() for each in spellings):
        raise malformed("has a record that fails its checksum")
    return True


def _take(stream: Stream, length: int) -> bytes:
    """In steps, so that a false length allocates nothing."""
    if length > RECORD_BYTES:
        raise too_large("a record")
    parts = []
    while length and (part := stream.read(min(length, _HEADER_BYTES))):
        parts.append(part)
        length -= len(part)
    return b"".join(parts)


def _headers(stream: Stream) -> dict[str, str] | None:
    """The next record's headers, by their names in lower case; None at the end of the file."""
    while (line := stream.readline(_HEADER_BYTES)) in (b"\r\n", b"\n"):
        pass
    if not line:
        return None
    if not _VERSION.fullmatch(line):
        raise cut_record() if b"WARC/".startswith(line[:5]) else malformed("has other bytes between its WARC records")
    headers, room = {"warc-type": ""}, _HEADER_BYTES
    while (line := stream.readline(room)) not in (b"\r\n", b"\n"):
        room -= len(line)
        if not line.endswith(b"\n"):
            raise cut_record() if room else malformed("has a WARC header that does not end")
        name, _, value = line.decode(errors="replace").partition(":")
        headers[name.lower()] = value.strip()
    return headers


def _row(record: _Record, select: Select, most: int) -> RawRow:
    headers, body = record.headers, record.body
    row: RawRow = {column: headers[name] for column, name in _COLUMNS.items() if name in headers}
    if "url" in row:
        row["url"] = row["url"].strip("<>")  # as wget writes it
    kind, content_type = headers["warc-type"].lower(), headers.get("content-type", "")
    column = "text" if kind == "conversion" and content_type.startswith("text/") else "content"
    if kind == "response" and content_type.startswith("application/http"):
        row["content_type"] = None
        if body and body.startswith(b"HTTP/"):
            row["content_type"], row["status"], body = _response(body, largest_value(select.budget))
    if body is not None:
        row[column] = body.decode(errors="replace") if column == "text" else body
    elif most and select.budget:
        row[column] = oversized(int(headers["content-length"]))
    elif select.wants(column):
        raise too_large("a record")
    return row


def _response(message: bytes, most: int) -> tuple[str | None, int | None, bytes | None]:
    """An HTTP response's type, status and content, less chunks and compression; no content beyond `most` bytes."""
    from warcio.recordloader import ArcWarcRecord
    from warcio.statusandheaders import StatusAndHeadersParser

    stream = io.BytesIO(message)
    headers = StatusAndHeadersParser([], verify=False).parse(stream)
    content = ArcWarcRecord("warc", "response", None, stream, headers, None, None).content_stream().read(most + 1)
    status = headers.get_statuscode()
    number = int(status) if re.fullmatch("[0-9]{3}", status) else None
    return headers.get_header("content-type"), number, content if len(content) <= most else None
