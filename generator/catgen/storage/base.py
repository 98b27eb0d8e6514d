"""The interface that every kind of root offers."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import BinaryIO

Entry = tuple[str, int, int, int, int]
"""A file's name, size, modification time, identity and change time; times are in nanoseconds.

Identity is the same non-zero number for hard and symbolic links to one file, made of its device and inode. It is
positive for a file that has hard links or is reached by a symbolic link, and negative (the same number negated)
otherwise. Devices are numbered anew by each machine and mount, so an identity is never stored.

The change time (`st_ctime`) cannot be set back, so it tells a file that was replaced under its old size and
modification time. Both it and the identity are 0 in a bucket.

A plain tuple, because a listing makes millions.
"""


UNAVAILABLE = frozenset({"cold-storage", "gzip-encoded", "irregular-key"})
"""The problem codes of `Unavailable`. They say nothing against the data, and every crawl tries such a file again."""


class Unavailable(OSError):
    """A listed file that its storage will not hand out until a person acts, such as an object in Glacier."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code, self.message = code, message

    def __reduce__(self) -> tuple[object, ...]:
        return Unavailable, (self.code, self.message)


@dataclass(slots=True)
class Listing:
    """One folder's direct children, each list sorted by name."""

    path: str
    """Below the root; empty for the root itself."""
    files: list[Entry] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)
    outside: list[str] = field(default_factory=list)
    """Links that lead out of the roots, and were not followed."""
    dangling: list[str] = field(default_factory=list)
    """Links that lead nowhere."""
    aliases: list[tuple[str, str]] = field(default_factory=list)
    """Links to folders inside the roots that are not followed, each with the absolute path of its real target."""
    followed: list[tuple[str, str]] = field(default_factory=list)
    """Likewise those that a `View` follows. They are among `folders` too."""
    refused: list[tuple[str, str]] = field(default_factory=list)
    """Those of `aliases` that seem a piece of the dataset around them, which then lacks their files."""
    targets: dict[str, str] = field(default_factory=dict)
    """For each of `files` that is a symbolic link, the absolute path of the real file."""
    left_out: list[str] = field(default_factory=list)
    """The files and folders that a `View` has taken out: those that are excluded, or are other datasets."""
    error: str | None = None
    """Why the folder could not be listed. It is then out of reach, which is not the same as empty."""

    @property
    def folder_names(self) -> frozenset[str]:
        """Of its folders, and of its links to folders inside the roots."""
        return frozenset([*self.folders, *(name for name, _ in self.aliases)])


class Storage(ABC):
    """One root. Paths are relative to it, with forward slashes. Instances are picklable and thread-safe."""

    @abstractmethod
    def list(self, folder: str) -> Listing:
        """List one folder. A failure is reported in the listing, not raised."""

    @abstractmethod
    def open(self, path: str, size: int) -> BinaryIO:
        """Open a listed file, buffered and seekable. Raises OSError."""

    @abstractmethod
    def locate(self, path: str) -> str:
        """The absolute path or URL, for a library that opens files by itself."""

    def resolve(self, path: str) -> str:
        """`locate`, with every symbolic link on the way followed."""
        return self.locate(path)

    def link_target(self, path: str) -> str | None:
        """What a symbolic link says, which is not followed; None if it is none."""
        return None

    def narrowed(self, folder: str, *, deep: bool) -> "Storage":
        """The same storage, to send to a worker that lists only this folder, or with `deep` all beneath it too."""
        return self

    def root_keys(self) -> dict[str, str]:
        """The keys of a root, other than its path, that lead to this store."""
        return {}

    def library_options(self) -> dict[str, str]:
        """The `storage_options` (endpoint, region) that such a library needs."""
        return {}
