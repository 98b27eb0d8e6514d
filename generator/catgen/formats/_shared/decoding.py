"""A text file as chunks in which ASCII is ASCII, whatever its encoding and compression."""

import codecs
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain

from catgen.formats._shared.charsets import UTF8, WINDOWS, Charset, encoding_of, guess_encoding
from catgen.formats._shared.compression import Stream, open_stream
from catgen.formats._shared.error_pages import (
    PAGE_BYTES,
    PageCheck,
    error_page,
    find_error_page,
    has_several_pages,
    starts_page,
)
from catgen.formats._shared.faults import ambiguous, cut, malformed
from catgen.formats.base import Damage, Piece, Sample
from catgen.storage.files import File

WHOLE_BYTES = 2_000_000
"""Content up to this size is parsed in full; beyond it only the structure is followed."""
CHUNK_BYTES = 1_048_576

_FIRST_BYTES = 65_536
_WINDOWS_READ = 32
_HOLE = bytes(64)
"""So many NULs in a row are a part of the file that was never written. Fewer occur in scraped text."""


def head_text(head: bytes) -> bytes | None:
    """A file's first bytes as `Content` would give them; None if they are binary."""
    if (encoding := encoding_of(head)) is None:
        return None
    if encoding == UTF8 and not head.isascii():
        encoding = guess_encoding(head).encoding
    decoder = _transcoder(encoding)
    return decoder.decode(head).encode() if decoder else head.removeprefix(codecs.BOM_UTF8)


def _transcoder(encoding: str) -> codecs.IncrementalDecoder | None:
    """UTF-8 and cp1252 are passed on as they are, since one file often mixes them."""
    return None if encoding.startswith((UTF8, WINDOWS)) else codecs.getincrementaldecoder(encoding)("replace")


def _as_told(name: str, head: bytes) -> str:
    """The encoding that a person named, by Python's name for it. UTF-16 needs a byte order where no mark gives one."""
    encoding, shown = codecs.lookup(name).name, encoding_of(head) or ""
    if encoding in (UTF8, "utf-16", "utf-32") and shown.startswith(encoding):
        return shown
    return f"{encoding}-le" if encoding in ("utf-16", "utf-32") else encoding


def _shown_encoding(head: bytes) -> str | None:
    """A hole would make text look binary, so what precedes it is tried too."""
    return encoding_of(head) or encoding_of(head.partition(_HOLE)[0] or head)


def _is_ascii_without_nul(data: bytes) -> bool:
    """NumPy tells both in a third of the time, but is not worth importing for it."""
    if len(data) > _FIRST_BYTES and "numpy" in sys.modules:
        import numpy as np

        return bool(np.frombuffer(data, np.int8).min() > 0)
    return data.isascii() and b"\0" not in data


def ends_lines_with_cr(head: bytes) -> bool:
    return b"\r" in head and head.count(b"\r") > 2 * head.count(b"\n") + head.endswith(b"\n")


class Content:
    """One pass over a text file, as UTF-8 or cp1252 without a byte-order mark. It ends at a hole or an error page."""

    def __init__(self, file: File, stream: Stream, limit: int | None, *, unify_cr: bool, pages: PageCheck) -> None:
        self.file = file
        self.stream = stream
        self.limit = limit if limit is not None and max(limit, _FIRST_BYTES) < file.size else None
        self.chunk_bytes = CHUNK_BYTES
        self.stopped = False
        """The limit was reached."""
        self._pages = pages
        self._cr = False
        self._plain = stream.seekable()
        self._read_up_to(file.size)
        first = stream.read(_FIRST_BYTES)
        told = file.home.read.encoding
        encoding = _as_told(told, first) if told else _shown_encoding(first)
        if encoding is None:
            raise malformed("holds binary data, not text")
        self.encoding = encoding
        self._only_ascii = encoding == UTF8 and not told
        self._encoding_is_sure = True
        self._decoder = self._new_decoder()
        self.mark_bytes = len(codecs.BOM_UTF8) if first.startswith(codecs.BOM_UTF8) else 0
        """The length of the byte-order mark that is left out of UTF-8."""
        text = self._convert(first[self.mark_bytes :])
        if pages is PageCheck.ANY and starts_page(text) and not has_several_pages(text):
            raise error_page(whole=True)
        self._cr = unify_cr and ends_lines_with_cr(text)
        self._held = self._unify(text)
        self.head = b""
        """The start of the content; `extend` lengthens it."""
        self.head = self._next()

    def _new_decoder(self) -> codecs.IncrementalDecoder | None:
        if self.file.home.read.encoding and self.encoding == WINDOWS:  # even where the bytes would pass for UTF-8
            return codecs.getincrementaldecoder(WINDOWS)("replace")
        return _transcoder(self.encoding)

    def _read_up_to(self, stop: int) -> None:
        self.ended = False
        """The sound end was reached."""
        self._stop = stop
        self._damage: Damage | None = None
        self._held = b""
        self._nuls = 0
        """How many NULs the last chunk ended with."""

    @property
    def seekable(self) -> bool:
        """Whether reading can start after any line end in the file's bytes."""
        return self._plain and not self.encoding.startswith(("utf-16", "utf-32"))

    @property
    def verbatim(self) -> bool:
        """Whether an offset in the content read so far, plus `mark_bytes`, is one in the file."""
        return self._plain and not self._decoder

    def _unify(self, data: bytes) -> bytes:
        return data.replace(b"\r", b"\n") if self._cr else data

    def _convert(self, data: bytes) -> bytes:
        """The next bytes as content. The first that are beyond ASCII decide the encoding."""
        if self._only_ascii and _is_ascii_without_nul(data):
            self._nuls = 0
            return self._unify(data)
        if self._only_ascii and not data.isascii():
            self._only_ascii = False
            self.encoding, self._encoding_is_sure = guess_encoding(data)
            self._decoder = _transcoder(self.encoding)
        if self._decoder:
            data = self._decoder.decode(data).encode()
        if b"\0" not in data:
            self._nuls = 0
        elif (hole := (bytes(self._nuls) + data).find(_HOLE)) >= 0:
            self._damage = malformed("has a run of NUL bytes where text should be, as a crashed write leaves it")
            data = data[: max(0, hole - self._nuls)]
        else:
            self._nuls = len(data) - len(data.rstrip(b"\0"))
        return self._unify(data)

    def _read(self) -> bytes:
        while not (self.ended or self.stopped or self._damage):
            room = self.chunk_bytes if self.limit is None else self.limit - self.stream.consumed
            left = self._stop - self.stream.consumed
            if room <= 0 < left:
                self.stopped = True
                break
            try:
                data = self.stream.read1(max(0, min(room, left, self.chunk_bytes)) if self._plain else -1)
            except Damage as damage:
                self._damage = damage
                break
            if not data and self._decoder and self._decoder.getstate()[0]:
                self._damage = cut("inside a character")
            elif not data:
                self.ended = True
            elif data := self._convert(data):
                return data
        return b""

    def _next(self) -> bytes:
        """The next chunk. The file's last `PAGE_BYTES` come in one, so that an error page is never passed on."""
        data, self._held = self._held, b""
        while not data or self.stream.consumed + PAGE_BYTES >= self.file.size:
            if len(data) > 2 * PAGE_BYTES:
                data, self._held = data[:-PAGE_BYTES], data[-PAGE_BYTES:]
                break
            if not (part := self._read()):
                return self._before_error_page(data) if data and self.ended and self._stop == self.file.size else data
            data += part
        return data

    def _before_error_page(self, end: bytes) -> bytes:
        if (start := find_error_page(end, self.head[:_FIRST_BYTES], self._pages)) is None:
            return end
        self.ended, self._damage = False, error_page(whole=not self.head and not end[:start].strip())
        if not start and not self.head:
            raise self._damage
        return end[:start]

    def extend(self, most: int) -> bool:
        """Lengthen `head` until it passes `most` bytes, and tell whether it is now all the content."""
        parts, size = [self.head], len(self.head)
        while size <= most and (part := self._next()):
            parts.append(part)
            size += len(part)
        self.head = b"".join(parts)
        return self.ended

    def is_small(self) -> bool:
        """Whether the content is small enough to parse in full. It is then all in `head`."""
        return self.file.size <= WHOLE_BYTES and self.extend(WHOLE_BYTES)

    def chunks(self, most: int | None = None) -> Iterator[bytes]:
        """The content from its start to its end, the limit or `most` bytes. Damage comes after the sound part."""
        return self._chunks_after(self.head, most)

    def chunks_of(self, piece: Piece | None) -> Iterator[bytes]:
        """The content of a range of a seekable file's bytes, or all of it."""
        if piece is None or piece.size == self.file.size:
            return self.chunks()
        self.stream.seek(max(piece.start, self.mark_bytes))
        self._read_up_to(piece.stop)
        self._decoder = self._new_decoder()
        if piece.stop == self.file.size:  # its end is compared with what came before it
            self.head = self.head[: piece.start]
        return self._chunks_after(self._next(), None)

    def _chunks_after(self, first: bytes, most: int | None) -> Iterator[bytes]:
        size = 0
        for chunk in chain([first] if first else [], iter(self._next, b"")):
            if most is not None and size > most:
                self.stopped = True
                return
            size += len(chunk)
            yield chunk
        if self._damage:
            raise self._damage

    def line_start(self, offset: int) -> int:
        """Where in a seekable file the first line after `offset` starts; the file's size if none does."""
        self.stream.seek(offset)
        while data := self.stream.read(_FIRST_BYTES):
            if (end := self._unify(data).find(b"\n")) >= 0:
                return offset + end + 1
            offset += len(data)
        return self.file.size

    def last_cut(self) -> int:
        """The offset beyond which no piece of a seekable file may start, or it would part an error page."""
        self.stream.seek(start := max(0, self.file.size - PAGE_BYTES))
        page = find_error_page(self.stream.read(PAGE_BYTES), b"", self._pages)
        return self.file.size - 1 if page is None else start + page

    def leave_room_for_windows(self) -> None:
        """Keep most of the limit for `scale`, if it can look at other parts of the file."""
        if self.limit is not None and self.seekable:
            self.limit //= 4

    def scale(self, line_ends: int = 0, end: bytes = b"\n") -> float:
        """How many times the whole file exceeds the part that was read.

        That goes by bytes; or, given the `line_ends` in that part, by the lines in windows all over the rest.
        """
        start, size = self.stream.consumed, self.file.size
        if not (self.seekable and line_ends and self.limit):
            return size / start
        stride = (size - start) / _WINDOWS_READ
        length = max(1, min(max(3 * self.limit, _FIRST_BYTES) // _WINDOWS_READ, CHUNK_BYTES, int(stride)))
        found = 0
        for window in range(_WINDOWS_READ):
            self.stream.seek(start + int((window + 0.5) * stride) - length // 2)
            found += self._unify(self.stream.read(length)).count(end)
        if found < 20 * _WINDOWS_READ:  # lines about as long as a window: too few to go by
            return size / start
        return 1 + found / (length * _WINDOWS_READ) * (size - start) / line_ends

    def last_lines(self) -> list[bytes]:
        """The whole lines at the end of a seekable file, and then what follows its last line end."""
        self.stream.seek(max(0, self.file.size - _FIRST_BYTES))
        lines = self._unify(self.stream.read(_FIRST_BYTES)).split(b"\n")[1:]
        return [line.decode(self.encoding, "replace").encode() for line in lines] if self._decoder else lines

    @property
    def named_encoding(self) -> str | None:
        """The encoding that the content read so far shows, unless it is plain UTF-8."""
        return None if self.encoding == UTF8 else self.encoding

    def describe(self, sample: Sample) -> Sample:
        """Add the encoding to a sample of this content."""
        if self.named_encoding:
            sample.details["encoding"] = self.encoding
            sample.findings.append(Charset(self.encoding))
        if not self._encoding_is_sure:
            doubt = f"is in an unknown encoding and was read as {self.encoding}; name the right one in read.encoding"
            sample.problems.append(ambiguous(self.file, doubt))
        return sample


@contextmanager
def open_text(
    file: File, limit: int | None = None, *, unify_cr: bool = True, pages: PageCheck = PageCheck.ANY
) -> Iterator[Content]:
    """Open a text file to read about `limit` of its bytes. `unify_cr` makes LF of old Mac line ends."""
    with open_stream(file) as stream:
        yield Content(file, stream, limit, unify_cr=unify_cr, pages=pages)
