"""An archive that is cut into several files: by bytes (`a.tar.gz.partaa`, `a.zip.001`), or by `zip -s` (`a.z01`)."""

import io
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from string import ascii_lowercase
from typing import Any, BinaryIO, NamedTuple, cast

from catgen.formats._shared.compression import codec_of
from catgen.formats._shared.magic import ZIP_MEMBER, has_tar_magic
from catgen.formats.base import Batch, Damage, Select, Shard
from catgen.model.facts import Problem
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

_ARCHIVE = r".+\.(?:zip|tgz|tbz2|txz|tar(?:\.(?:gz|bz2|xz|zstd?))?+)"
_CUT_BY_BYTES = lazy_regex(rf"({_ARCHIVE}[-_.](?:part[-_.]?)?)(\d{{1,5}}|[a-z]{{2,3}})", re.DOTALL | re.ASCII)
_SPANNED = lazy_regex(r"(.+\.z)(\d{2,5}|ip)", re.DOTALL | re.ASCII)
_EARLY_LETTERS = lazy_regex(r"(?!b[rz]$)[a-f][a-z]|a[a-f][a-z]")
"""What `split` counts with, and no usual suffix: `a.tar.ab` is a piece, and `a.tar.idx` is not."""
_NO_VOLUMES = (".zip", ".z64", ".z80")
"""The last volume is named like any zip, and the others are games' ROMs."""
_TAR_END = bytes(1024)


class DerivedFile(File):
    """Content that is made from listed files by `open`, and lies nowhere in the storage."""

    __slots__ = ()

    def read(self, offset: int = 0, length: int | None = None) -> bytes:
        if not 0 <= offset < self.size:
            return b""
        with self.open() as stream:
            stream.seek(offset)
            return stream.read(self.size - offset if length is None else max(0, min(length, self.size - offset)))


class JoinedFile(DerivedFile):
    """Several files read as one, under the name of the first."""

    __slots__ = ("starts", "volumes")

    def __init__(self, volumes: Sequence[File]) -> None:
        self.volumes = volumes
        *self.starts, size = accumulate((file.size for file in volumes), initial=0)
        super().__init__(volumes[0].home, volumes[0].name, size, volumes[0].mtime_ns, ctime_ns=volumes[0].ctime_ns)

    def __reduce__(self) -> tuple[object, ...]:
        return JoinedFile, (self.volumes,)

    def open(self) -> BinaryIO:
        return cast(BinaryIO, io.BufferedReader(_JoinedReader(self)))


class PositionedReader(io.RawIOBase):
    """A seekable stream of a known size, whose subclass reads at `position`."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self.position = max(0, offset + (0, self.position, self.size)[whence])
        return self.position


class _JoinedReader(PositionedReader):
    def __init__(self, file: JoinedFile) -> None:
        super().__init__(file.size)
        self._file = file
        self._number = -1
        self._stream: BinaryIO = io.BytesIO()

    def readinto(self, buffer: Any) -> int:
        number = bisect_right(self._file.starts, self.position) - 1
        if number != self._number:
            self._stream.close()
            self._stream, self._number = self._file.volumes[number].open(), number
        self._stream.seek(offset := self.position - self._file.starts[number])
        data = self._stream.read(max(0, min(len(buffer), self._file.volumes[number].size - offset)))
        buffer[: len(data)] = data
        self.position += len(data)
        return len(data)

    def close(self) -> None:
        self._stream.close()
        super().close()


class _Series(NamedTuple):
    volumes: list[File]
    """All that are there, in order."""
    lost: str | None
    """The name of the first that is not."""
    sound: int
    """How many come before that one."""


def is_volume_name(name: str) -> bool:
    if found := _CUT_BY_BYTES.fullmatch(name):
        return found[2].isdigit() or "part" in found[1][-5:] or _EARLY_LETTERS.fullmatch(found[2]) is not None
    return _SPANNED.fullmatch(name) is not None and not name.endswith(_NO_VOLUMES)


def join_volumes(shards: Sequence[Shard], source: Source) -> Iterator[Shard]:
    """The shards, with one in the place of all the volumes of an archive."""
    taken: set[str] = set()
    apart: set[str] = set()
    counted = {shard.file.name: shard.place for shard in shards if shard.place.counted}
    for shard in shards:
        if shard.file.name in taken:
            continue
        if not (series := _spanned(shard.file, source) or _cut_by_bytes(shard.file, source, apart)):
            yield shard
            continue
        taken.update(file.name for file in series.volumes)
        file = JoinedFile(series.volumes[: series.sound or 1])
        message = "is an absent piece of an archive, which cannot be read without it; copy it again"
        yield replace(
            shard,
            file=file,
            # Planning may have taken one volume for a copy of another.
            place=next((counted[each.name] for each in series.volumes if each.name in counted), shard.place),
            companions=tuple(series.volumes[1:]),
            cost=shard.cost and file.size,
            extent=(len(series.volumes), sum(each.size for each in series.volumes)),
            damage=Problem(code="missing-shard", file=series.lost, message=message) if series.lost else None,
        )


def up_to_lost_volume(rows: Iterator[Batch], shard: Shard, select: Select) -> Iterator[Batch]:
    """The rows of a shard. If it lacks a volume, that damage ends them, whatever the reader makes of it."""
    if not shard.damage or not isinstance(shard.file, JoinedFile):
        yield from rows
        return
    with suppress(Damage):
        yield from rows
        if select.stop is not None:
            return
    raise Damage(shard.damage.code, f"lacks {shard.damage.file}, a piece of the archive; copy it again")


def _spanned(file: File, source: Source) -> _Series | None:
    """`a.z01`, `a.z02` and last `a.zip`, whose directory tells how many there should be."""
    if not (found := _SPANNED.fullmatch(file.name)):
        return None
    numbered = {int(end): each for end, each in _endings(found[1], source) if end.isdecimal() and len(end) > 1}
    if not numbered:
        return None
    last = source.get(f"{found[1]}ip")
    sound = next(number for number in range(len(numbered) + 1) if number + 1 not in numbered)
    volumes = [numbered[number] for number in sorted(numbered)] + ([last] if last else [])
    if sound < len(numbered):
        return _Series(volumes, f"{found[1]}{sound + 1:02}", sound)
    return _Series(volumes, None if last else f"{found[1]}ip", len(volumes))


def _cut_by_bytes(file: File, source: Source, apart: set[str]) -> _Series | None:
    """`apart` remembers the stems of numbered files that proved to be whole archives."""
    if not is_volume_name(file.name) or not (found := _CUT_BY_BYTES.fullmatch(file.name)) or found[1] in apart:
        return None
    stem, width, in_digits = found[1], len(found[2]), found[2].isdigit()
    numbered: dict[int, File] = {}
    for end, each in _endings(stem, source):
        if in_digits and end.isdecimal():
            numbered[int(end)] = each
        elif not in_digits and len(end) == width and set(end) <= set(ascii_lowercase):
            number = sum(ascii_lowercase.index(letter) * 26**place for place, letter in enumerate(reversed(end)))
            if is_volume_name(each.name) or number - 1 in numbered:
                numbered[number] = each
    volumes = [numbered[number] for number in sorted(numbered)]
    if _are_whole_archives(volumes):
        apart.add(stem)
        return None
    first = int(in_digits and min(numbered) > 0 and (min(numbered) > 1 or _starts_an_archive(volumes[0])))
    sound = next(number for number in range(len(volumes) + 1) if first + number not in numbered)
    if sound == len(volumes):
        return _Series(volumes, None, sound)
    letters = "".join(ascii_lowercase[sound // 26**place % 26] for place in reversed(range(width)))
    return _Series(volumes, stem + (f"{first + sound:0{width}}" if in_digits else letters), sound)


def _endings(stem: str, source: Source) -> Iterator[tuple[str, File]]:
    """The files whose names start so, each with the rest of its name."""
    start = bisect_right(source.files, stem, key=lambda file: file.name)
    stop = bisect_right(source.files, f"{stem}~", key=lambda file: file.name)
    return ((file.name[len(stem) :], file) for file in source.files[start:stop])


def _starts_an_archive(file: File) -> bool:
    head = file.read(0, 512)
    return head.startswith(ZIP_MEMBER) or codec_of(head) is not None or has_tar_magic(head)


def _are_whole_archives(files: Sequence[File]) -> bool:
    """Whether `a.tar.0` and `a.tar.1` are two archives. A cut may fall on a tar's header, so its end must show too."""
    if not all(map(_starts_an_archive, files[:3])):
        return False
    is_plain_tar = has_tar_magic(files[0].read(0, 512))
    return len(files) == 1 or not is_plain_tar or files[0].read(files[0].size - len(_TAR_END)) == _TAR_END
