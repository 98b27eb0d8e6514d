"""The files of one dataset. A reader opens only what is listed here, so it cannot leave the roots."""

import errno
import io
import os
import posixpath
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import BinaryIO

from catgen.frozen import frozen
from catgen.model.paths import join
from catgen.model.people import Read
from catgen.storage.base import Storage
from catgen.storage.failures import Failures, remember, watched

NAME_OF = attrgetter("name")
SIZE_OF = attrgetter("size")
"""With `map`, these go through a million files several times faster than a loop."""


@frozen
class DatasetFolder:
    """The folder that a dataset's file names are relative to."""

    storage: Storage
    folder: str
    """Below the root."""
    shown: str
    """The same folder as people know it: the root as configured, then `folder`."""
    in_full: bool = False
    """A person asked for an exact count, so files are unpacked however large they grow."""
    read: Read = field(default_factory=Read, compare=False)
    """How people say that these files are to be read."""
    failures: Failures = field(default_factory=dict, compare=False, repr=False)
    """Filled by every failed open or read of its files in this process, whether or not the caller catches it."""
    held: dict[str, bytes | None] = field(default_factory=dict, compare=False, repr=False)
    """By name, the files that are kept in memory once read. See `Source.hold_contents`."""


@dataclass(slots=True, unsafe_hash=True)
class File:
    home: DatasetFolder
    name: str
    """Relative to the dataset's folder, with forward slashes."""
    size: int
    mtime_ns: int = 0
    identity: int = 0
    ctime_ns: int = 0
    """See `Entry` for these two."""

    def __reduce__(self) -> tuple[object, ...]:
        """Millions travel between processes, and the default way takes twice the time and memory."""
        return File, (self.home, self.name, self.size, self.mtime_ns, self.identity, self.ctime_ns)

    @property
    def basename(self) -> str:
        return self.name.rpartition("/")[2]

    @property
    def folder(self) -> str:
        return self.name.rpartition("/")[0]

    @property
    def shown(self) -> str:
        """The path to put in a load snippet."""
        return join(self.home.shown, self.name)

    @property
    def failure(self) -> OSError | None:
        """Why opening or reading it has failed, if it has."""
        return self.home.failures.get(join(self.home.folder, self.name)) if self.home.failures else None

    def open(self) -> BinaryIO:
        content = self._held()
        if content is None and self.size < io.DEFAULT_BUFFER_SIZE:  # the first read would take all of it anyway
            content = self._whole()
        return self._open_stored() if content is None else io.BufferedReader(_HeldFile(content))

    def _open_stored(self) -> BinaryIO:
        path = join(self.home.folder, self.name)
        try:
            return watched(self.home.storage.open(path, self.size), self.home.failures, path)
        except OSError as error:
            remember(self.home.failures, path, error)
            raise

    def read(self, offset: int = 0, length: int | None = None) -> bytes:
        """Up to `length` bytes from `offset`; never more than the file holds, whatever is asked."""
        available = self.size - offset
        if offset < 0 or available <= 0:
            return b""
        length = available if length is None else max(0, min(length, available))
        content = self._held()
        return self._read_stored(offset, length) if content is None else content[offset : offset + length]

    def _read_stored(self, offset: int, length: int) -> bytes:
        path = join(self.home.folder, self.name)
        try:
            with self.home.storage.open(path, self.size) as stream:
                if offset:
                    stream.seek(offset)
                return stream.read(length)
        except OSError as error:
            remember(self.home.failures, path, error)
            raise

    def _held(self) -> bytes | None:
        """None unless the file is to be held, and still has the size that was listed."""
        held = self.home.held
        if held.get(self.name, b"") is None:
            held[self.name] = self._whole()
        return held.get(self.name)

    def _whole(self) -> bytes | None:
        """None if the file no longer has the size that was listed."""
        content = self._read_stored(0, self.size + 1)
        return content if len(content) == self.size else None


class _HeldFile(io.BytesIO):
    def seek(self, offset: int, whence: int = io.SEEK_SET, /) -> int:
        """As a real file does, it refuses a position before its start."""
        if offset < 0 and offset + (0, self.tell(), len(self.getvalue()))[whence] < 0:
            raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))
        return super().seek(offset, whence)


ByFolder = dict[str, list[File]]


def by_ending(files: list[File]) -> dict[str, list[File]]:
    """The files of one folder by `ending_of` their names."""
    ending = ending_of(files[0].basename)
    if ending and "\0".join([*map(NAME_OF, files), ""]).count(ending + "\0") == len(files):
        return {ending: files}
    found: dict[str, list[File]] = {}
    for file in files:
        found.setdefault(ending_of(file.basename), []).append(file)
    return found


def unhidden(files: list[File]) -> list[File]:
    """Those whose own names do not start with a dot."""
    may_hide = "/." in "/".join(["", *map(NAME_OF, files)])
    return [file for file in files if file.basename[0] != "."] if may_hide else files


def ending_of(name: str) -> str:
    """A file's own name from its last dot on; empty if it has none."""
    return name[name.rfind(".") :] if "." in name else ""


class FileIndex:
    """Files in groups, so that a question about names is asked once a folder or an ending. Never change its lists."""

    def __init__(self, files: list[File]) -> None:
        self.files = files

    def __reduce__(self) -> tuple[object, ...]:
        return FileIndex, (self.files,)

    @cached_property
    def by_folder(self) -> ByFolder:
        found: ByFolder = {}
        for file in self.files:
            folder = file.name.rpartition("/")[0]
            if (siblings := found.get(folder)) is None:
                siblings = found[folder] = []
            siblings.append(file)
        return found

    @cached_property
    def by_ending(self) -> dict[str, ByFolder]:
        found: dict[str, ByFolder] = {}
        for folder, files in self.by_folder.items():
            for ending, alike in by_ending(files).items():
                found.setdefault(ending, {})[folder] = alike
        return found


class Source:
    """All files of one dataset, sorted by name."""

    def __init__(self, home: DatasetFolder, files: Iterable[File]) -> None:
        self.home = home
        self.files = sorted(files, key=NAME_OF)
        self._index = FileIndex(self.files)
        self.outside: list[str] = []
        """Links that lead out of the roots."""
        self.dangling: list[str] = []
        """Links that lead nowhere."""
        self.borrowed: list[str] = []
        """Links to folders elsewhere in the roots that seem a piece of it, but were not followed."""
        self.targets: dict[str, str] = {}
        """The absolute real path of each symbolic link to a file, and of each folder that is reached through a link."""
        self.left_out: list[str] = []
        """Files and folders that its path takes in, but that are excluded, other datasets, or links not followed."""
        self.unlisted: list[tuple[str, str]] = []
        """Folders that could not be listed, each with the cause."""
        self.is_excerpt = False
        """A person asked for this one file, so the other shards of its series are not missing."""

    @property
    def index(self) -> FileIndex:
        if self._index.files is not self.files:
            self._index = FileIndex(self.files)
        return self._index

    def ending_with(self, tails: tuple[str, ...]) -> list[File]:
        """The files whose names end with one of these texts, each of which has a dot."""
        groups = (self.index.by_ending.get(ending, {}).values() for ending in set(map(ending_of, tails)))
        alike = chain.from_iterable(chain.from_iterable(groups))
        return sorted((file for file in alike if file.name.endswith(tails)), key=NAME_OF)

    def read_as(self, read: Read) -> "Source":
        """The same files, to be read as these keys say."""
        if read == self.home.read:
            return self
        other = copy(self)
        other.home = replace(self.home, read=read)
        other.files = [replace(file, home=other.home) for file in self.files]
        return other

    def hold_contents(self) -> None:
        """For a small dataset: read each file whole at its first use, and serve all later uses from memory."""
        self.home.held.update((file.name, None) for file in self.files)

    def get(self, name: str, folder: str = "") -> File | None:
        """The file of that name relative to `folder`. A name that leaves the dataset finds nothing."""
        name = posixpath.normpath(posixpath.join(folder, name))
        index = bisect_left(self.files, name, key=NAME_OF)
        return self.files[index] if index < len(self.files) and self.files[index].name == name else None

    def target_of(self, file: File) -> str | None:
        """The absolute path of the real file, if a symbolic link leads to this one or to a folder above it."""
        if file.name in self.targets:
            return self.targets[file.name]
        return join(self.targets[file.folder], file.basename) if file.folder in self.targets else None

    def under(self, folder: str) -> Iterator[File]:
        """The files in `folder` and beneath it."""
        if not folder:
            return iter(self.files)
        start, end = (bisect_left(self.files, folder + after, key=NAME_OF) for after in "/0")
        return iter(self.files[start:end])

    def directly_in(self, folder: str) -> list[File]:
        """The files in `folder`, and not those beneath it."""
        return list(self.index.by_folder.get(folder, ()))

    def shown(self, name: str = "") -> str:
        """The path of a file or folder to put in a load snippet."""
        return join(self.home.shown, name)

    def locate(self, name: str = "") -> str:
        """The absolute path or URL of a file or folder, for a library that opens it by itself."""
        return self.home.storage.locate(join(self.home.folder, name))
