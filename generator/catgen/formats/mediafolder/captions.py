"""A media file's text: a caption beside it, or its line in a list of transcripts."""

import io
import re
from array import array
from bisect import bisect_left
from typing import BinaryIO
from zlib import crc32

from catgen.formats._shared.budget import oversized
from catgen.formats._shared.faults import too_large
from catgen.formats.base.values import Omitted
from catgen.model.limits import RECORD_BYTES
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

_TRANSCRIPT_LISTS = ("metadata.csv", "transcripts.txt", "transcript.txt", "captions.txt")
_PREVIEW_CAPTION_BYTES = 262_144
_PREVIEW_LIST_BYTES = 4_000_000
_HELD_LIST_BYTES = 4_000_000
_OPEN_LISTS = 8
_OFFSET_BITS = 36
_BOM = b"\xef\xbb\xbf"
_GAPS = b" |\t,"
_FIRST_CELL = lazy_regex(rb"[^|\t,]*")
_BOX = lazy_regex(r"\d+(?:[ \t]+[-\d.e]+){4,}\s*$", re.MULTILINE)
"""A line of a YOLO label file, which is no caption."""


class Captions:
    """A preview reads less, and takes a file that cannot be read for an absent one."""

    def __init__(self, source: Source, *, is_preview: bool) -> None:
        self._source, self._is_preview = source, is_preview
        self._lists: dict[str, _TranscriptList] = {}

    def close(self) -> None:
        for each in self._lists.values():
            each.stream.close()

    def of(self, media: File) -> str | Omitted | None:
        if not (file := _text_file_of(media, self._source)):
            return None
        stem = media.basename.rpartition(".")[0]
        try:
            if file.basename.startswith(f"{stem}."):
                return self._caption(file)
            return next((text for name in (stem, media.basename) if (text := self._list(file).find(name))), None)
        except OSError:
            if self._is_preview:
                return None
            raise

    def _caption(self, file: File) -> str | Omitted | None:
        if self._is_preview and file.size > _PREVIEW_CAPTION_BYTES:
            return oversized(file.size)
        if file.size > RECORD_BYTES:
            raise too_large("a caption")
        caption = file.read().decode("utf-8-sig", errors="replace").strip()
        return None if _BOX.match(caption) else caption

    def _list(self, file: File) -> "_TranscriptList":
        if file.name not in self._lists:
            if len(self._lists) == _OPEN_LISTS:
                self._lists.pop(next(iter(self._lists))).stream.close()
            is_held = self._is_preview or file.size <= _HELD_LIST_BYTES
            stream = (
                io.BytesIO(file.read(0, _PREVIEW_LIST_BYTES if self._is_preview else None)) if is_held else file.open()
            )
            self._lists[file.name] = _TranscriptList(stream)
        return self._lists[file.name]


def _text_file_of(media: File, source: Source) -> File | None:
    """`x.txt` beside `x.jpg`, LibriSpeech's list for a chapter, or a list like LJSpeech's."""
    stem = media.name.rpartition(".")[0]
    names = (f"{stem}.txt", f"{stem}.caption", f"{stem}.normalized.txt", f"{stem.rpartition('-')[0]}.trans.txt")
    own = next(filter(None, map(source.get, names)), None)
    parent = media.folder.rpartition("/")[0]
    return own or next(filter(None, (source.get(name, parent) for name in _TRANSCRIPT_LISTS)), None)


class _TranscriptList:
    """Lines that start with a file's name: `LJ001-0001|text`. Only a hash and an offset are kept of each."""

    def __init__(self, stream: BinaryIO) -> None:
        self.stream = stream
        entries = array("Q")
        at = stream.seek(len(_BOM) if stream.read(len(_BOM)) == _BOM else 0)
        while line := stream.readline(RECORD_BYTES):
            cell = line[: found.end()] if (found := _FIRST_CELL.match(line)) else line
            entries.extend(_hash(name) | at for name in {cell, cell.partition(b" ")[0]})
            at += len(line)
        self._entries = array("Q", sorted(entries))

    def find(self, name: str) -> str | None:
        """The rest of the first line that starts with this name; of several cells parted by `|`, the last."""
        wanted = name.encode(errors="surrogateescape")
        key = _hash(wanted)
        for index in range(*(bisect_left(self._entries, end) for end in (key, key + (1 << _OFFSET_BITS)))):
            self.stream.seek(self._entries[index] - key)
            line = self.stream.readline(RECORD_BYTES)
            if line.startswith(wanted) and (gap := line[len(wanted) : len(wanted) + 1]) and gap in _GAPS:
                text = line[len(wanted) + 1 :].decode(errors="replace").strip()
                return text.rpartition("|")[2] if gap == b"|" else text
        return None


def _hash(name: bytes) -> int:
    """In the high bits of 64, which leaves the others for an offset."""
    return crc32(name) >> (_OFFSET_BITS - 32) << _OFFSET_BITS
