"""A file's content with gzip, zlib, zstd, bz2, xz or LZ4 undone, in bounded memory and with every cut noticed."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, BinaryIO

from catgen.formats._shared.faults import cut, malformed
from catgen.formats.base import HEAD_BYTES, Damage
from catgen.model.limits import UNPACKED_BYTES, UNPACKED_RATIO
from catgen.regexes import lazy_regex
from catgen.storage.files import File

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

_MAGIC = lazy_regex(
    rb"(?P<gzip>\x1f\x8b\x08)|(?P<zstd>\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18)"
    rb"|(?P<bz2>BZh[1-9](?:1AY&SY|\x17rE8P\x90))|(?P<xz>\xfd7zXZ\x00)|(?P<lz4>\x04\x22\x4d\x18)"
)
_MAGIC_BYTES = 10
_INPUT_BYTES = 32_768
"""Little, since an estimate goes by how much of the file its content has taken."""
_EXACT_INPUT_BYTES = 131_072
_OUTPUT_BYTES = 524_288
_WINDOW_BYTES = 2**31
_ZSTD_FRAME = b"\x28\xb5\x2f\xfd"
_ZSTD_RUN_BLOCK = 1

# glibc hands freed chunks back to the kernel, and takes a page fault for every 4 kB of the next, until it has seen
# one larger block freed (M_MMAP_THRESHOLD in mallopt(3)). Without this untouched block a scan takes twice as long.
bytes(16_000_000)

OPENERS = {"gzip": "gzip", "bz2": "bz2", "xz": "lzma", "zstd": "zstandard", "lz4": "lz4.frame"}
"""For snippets: the module whose `open` reads each codec."""


def codec_of(head: bytes) -> str | None:
    """The compression of a file that starts with these bytes."""
    found = _MAGIC.match(head)
    return found.lastgroup if found else None


def codec_of_file(file: File) -> str | None:
    return codec_of(file.read(0, _MAGIC_BYTES))


class Stream(io.BufferedIOBase):
    """A file's content. This class passes a plain file through."""

    codec: str | None = None

    def __init__(self, raw: BinaryIO) -> None:
        self._raw: Any = raw

    @property
    def consumed(self) -> int:
        """How many bytes of the file the content so far has taken."""
        return int(self._raw.tell())

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self.codec is None

    def seek(self, offset: int, whence: int = io.SEEK_SET, /) -> int:
        return int(self._raw.seek(offset, whence))

    def tell(self) -> int:
        return self.consumed

    def read(self, size: int | None = -1, /) -> bytes:
        return bytes(self._raw.read(size))

    def read1(self, size: int = -1, /) -> bytes:
        return self.read(_OUTPUT_BYTES if size < 0 else size)

    def readinto(self, buffer: "WriteableBuffer", /) -> int:
        return int(self._raw.readinto(buffer))

    def readline(self, size: int | None = -1, /) -> bytes:
        return bytes(self._raw.readline(-1 if size is None else size))


class _Decompressed(Stream):
    """A read that meets damage returns the sound bytes before it, and the next one raises."""

    def __init__(self, raw: BinaryIO, codec: str, *, in_full: bool) -> None:
        super().__init__(raw)
        self._in_full = in_full
        self.codec = codec
        step = _EXACT_INPUT_BYTES if in_full else _INPUT_BYTES
        self._pieces = _zstd_pieces(raw) if codec == "zstd" else _member_pieces(raw, codec, step)
        self._piece = b""
        self._at = 0
        self._passed = 0
        self._span = (0, 0)
        self._damage: Damage | None = None

    @property
    def consumed(self) -> int:
        start, end = self._span
        return start + (end - start) * self._at // len(self._piece) if self._piece else end

    def tell(self) -> int:
        return self._passed + self._at

    def seek(self, offset: int, whence: int = io.SEEK_SET, /) -> int:
        """Skip forward, at most to the end."""
        ahead = offset if whence == io.SEEK_CUR else offset - self.tell()
        if ahead < 0 or whence == io.SEEK_END:
            raise io.UnsupportedOperation("a compressed stream only seeks forward")
        while ahead and self._fill():
            step = min(ahead, len(self._piece) - self._at)
            self._at += step
            ahead -= step
        return self.tell()

    def _fill(self) -> bool:
        while self._at == len(self._piece):
            if self._damage:
                raise self._damage
            try:
                piece = next(self._pieces, None)
            except Damage as damage:
                self._damage = damage
                raise
            self._passed += self._at
            self._piece, self._at, self._span = piece or b"", 0, (self._span[1], self._raw.tell())
            if piece is None:
                return False
            if self._passed > max(UNPACKED_BYTES, UNPACKED_RATIO * self._span[1]) and not self._in_full:
                self._piece = b""
                cause = f"unpacks to over {UNPACKED_RATIO} times its size; count it with --exact if that is meant"
                self._damage = Damage("too-large", cause)
        return True

    def read1(self, size: int = -1, /) -> bytes:
        if not size or not self._fill():
            return b""
        data = self._piece[self._at : None if size < 0 else self._at + size]
        self._at += len(data)
        return data

    def read(self, size: int | None = -1, /) -> bytes:
        if size is None or size < 0:
            return b"".join(iter(self.read1, b""))
        if (end := self._at + size) <= len(self._piece):
            data, self._at = self._piece[self._at : end], end
            return data
        return self._gather(size, line=False)

    def readline(self, size: int | None = -1, /) -> bytes:
        return self._gather(-1 if size is None else size, line=True)

    def readinto(self, buffer: "WriteableBuffer", /) -> int:
        view = memoryview(buffer).cast("B")
        data = self.read(len(view))
        view[: len(data)] = data
        return len(data)

    def _gather(self, size: int, *, line: bool) -> bytes:
        parts: list[bytes] = []
        try:
            while size and self._fill():
                end = (line and self._piece.find(b"\n", self._at) + 1) or len(self._piece)
                parts.append(self.read1(end - self._at if size < 0 else min(size, end - self._at)))
                size -= len(parts[-1])
                if line and parts[-1].endswith(b"\n"):
                    break
        except Damage:
            if not parts:
                raise
        return b"".join(parts)


@contextmanager
def open_stream(file: File, codec: str | None = None) -> Iterator[Stream]:
    """Open a file's content. The codec is told from the first bytes unless given; `zlib` has to be given.

    Only a read that returns nothing proves a sound end: a short one may be followed by `Damage`.
    """
    with file.open() as raw:
        if codec is None:
            codec = codec_of(raw.read(_MAGIC_BYTES))
            raw.seek(0)
        yield _Decompressed(raw, codec, in_full=file.home.in_full) if codec else Stream(raw)


def read_head(file: File, size: int = HEAD_BYTES) -> bytes:
    """The start of a file's content, or as much of it as is sound."""
    with suppress(Damage), open_stream(file) as stream:
        return stream.read(size)
    return b""


def _cut(codec: str) -> Damage:
    return cut(f"inside its {codec} stream")


def _corrupt(codec: str) -> Damage:
    return malformed(f"has a corrupt {codec} stream")


def _member_decoder(codec: str) -> tuple[Callable[[], Any], Any]:
    """What makes a decompressor for one member, and the error that it raises."""
    if codec == "bz2":
        import bz2

        return bz2.BZ2Decompressor, OSError
    if codec == "xz":
        import lzma

        return partial(lzma.LZMADecompressor, lzma.FORMAT_XZ, _WINDOW_BYTES), lzma.LZMAError
    if codec == "lz4":
        from lz4 import frame

        return frame.LZ4FrameDecompressor, RuntimeError
    from isal import igzip_lib

    flag = {"gzip": igzip_lib.DECOMP_GZIP, "zlib": igzip_lib.DECOMP_ZLIB}[codec]
    return partial(igzip_lib.IgzipDecompressor, flag), igzip_lib.IsalError


def _member_pieces(raw: BinaryIO, codec: str, step: int) -> Iterator[bytes]:
    """The content of members that follow each other, with the zeros that may pad them left out."""
    new_decoder, error = _member_decoder(codec)
    most = HEAD_BYTES  # so that a look at the head is cheap, and outlives corruption further on
    data = raw.read(_INPUT_BYTES)
    while True:
        decoder, filled = new_decoder(), False
        while not decoder.eof:
            if decoder.needs_input and not filled and not data and not (data := raw.read(step)):
                raise _cut(codec)
            try:
                piece = decoder.decompress(data, most)
            except error:
                raise _corrupt(codec) from None
            filled = len(piece) == most  # LZ4 then asks for input though it has more to give
            data, most = b"", _OUTPUT_BYTES
            if piece:
                yield piece
        data = decoder.unused_data or b""
        while not (data := data.lstrip(b"\0")):
            if not (data := raw.read(_INPUT_BYTES)):
                return
        if len(data) < HEAD_BYTES:  # ISA-L needs a gzip header in one piece
            data += raw.read(_INPUT_BYTES)


def _zstd_pieces(raw: BinaryIO) -> Iterator[bytes]:
    """The content block by block: the library's readers either miss a cut or unpack without bound."""
    import zstandard

    def take(size: int) -> bytes:
        if len(data := raw.read(size)) < size:
            raise _cut("zstd")
        return data

    context = zstandard.ZstdDecompressor(max_window_size=_WINDOW_BYTES)
    try:
        while magic := raw.read(1):
            magic += take(3)
            if magic != _ZSTD_FRAME:
                if codec_of(magic) != "zstd":
                    raise _corrupt("zstd")
                skipped = int.from_bytes(take(4), "little")
                for start in range(0, skipped, _OUTPUT_BYTES):
                    take(min(_OUTPUT_BYTES, skipped - start))
                continue
            header = magic + take(1)
            header += take(zstandard.frame_header_size(header) - len(header))
            frame = context.decompressobj()
            frame.decompress(header)
            last = 0
            while not last:
                block = take(3)
                flags = int.from_bytes(block, "little")
                last, size = flags & 1, 1 if flags >> 1 & 3 == _ZSTD_RUN_BLOCK else flags >> 3
                body = raw.read(size)
                if piece := frame.decompress(block + body):
                    yield piece
                if len(body) < size:
                    raise _cut("zstd")
            if not frame.eof:
                frame.decompress(take(4))  # the checksum
    except zstandard.ZstdError as error:
        if "memory" in str(error):
            raise Damage("too-large", "needs a larger zstd window than fits; compress it without --long") from None
        raise _corrupt("zstd") from None
