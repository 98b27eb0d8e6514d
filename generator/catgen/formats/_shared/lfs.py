"""Pointers: what a clone leaves in place of each large file until Git LFS or git-annex has fetched it."""

from collections.abc import Iterable
from enum import Enum

from catgen.formats.base import Damage
from catgen.model.facts import Problem
from catgen.regexes import lazy_regex
from catgen.spread import spread
from catgen.storage.files import File

_POINTER_SIZES = range(40, 200)
_LFS_START = (b"version https://git-lfs.github.com/spec/", b"version https://hawser.github.com/spec/")
_ANNEX = lazy_regex(rb"(?:(?:\.\./)*\.git)?/annex/objects/(?:\w+/\w+/)?[A-Z][A-Z0-9_]+-[^\n]*\n?")
"""An unlocked file, or a link that was checked out as text."""
_PROBES = 64


class Fetcher(Enum):
    """A tool that leaves pointers, and its command that fetches their data."""

    LFS = "Git LFS", "git lfs pull"
    ANNEX = "git-annex", "git annex get"

    def __init__(self, title: str, command: str) -> None:
        self.title, self.command = title, command

    def damage(self, what: str = "data") -> Damage:
        return Damage("lfs-pointer", f"is a {self.title} pointer and not the {what}; run `{self.command}`")

    def problem(self, name: str, message: str | None = None) -> Problem:
        remedy = f"Run '{self.command}' in the dataset's repository."
        return Problem(code="lfs-pointer", file=name, message=message or self.damage().message, remedy=remedy)


def fetcher_of(head: bytes) -> Fetcher | None:
    """None if a file that starts so is no pointer."""
    return Fetcher.LFS if head.startswith(_LFS_START) else Fetcher.ANNEX if _ANNEX.fullmatch(head) else None


def is_pointer(head: bytes) -> bool:
    return fetcher_of(head) is not None


def pointers(files: Iterable[File]) -> dict[str, Fetcher]:
    """The pointers by name. Of very many files of a pointer's size, all are opened only if a few disagree."""
    by_suffix: dict[str, list[File]] = {}
    for file in files:
        if file.size in _POINTER_SIZES:
            by_suffix.setdefault(file.basename.partition(".")[2].rpartition(".")[2], []).append(file)
    found: dict[str, Fetcher] = {}
    for alike in by_suffix.values():
        probed = spread(alike, _PROBES)
        hits = _opened(probed)
        if hits and len(probed) < len(alike):
            names = (file.name for file in alike)
            hits = dict.fromkeys(names, hits[probed[0].name]) if len(hits) == len(probed) else _opened(alike)
        found |= hits
    return found


def _opened(files: Iterable[File]) -> dict[str, Fetcher]:
    found = {}
    for file in files:
        try:
            if fetcher := fetcher_of(file.read()):
                found[file.name] = fetcher
        except OSError:  # counting meets it again
            continue
    return found
