"""The links that listing a root comes across."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field, replace
from operator import itemgetter
from typing import NamedTuple

from catgen.discovery.boundary import Boundary, Leftover, Unreachable
from catgen.model.paths import join, upwards
from catgen.storage.base import Listing

Discovered = Boundary | Leftover | Unreachable


class LinksInFolder(NamedTuple):
    followed: list[tuple[str, str]]
    aliases: list[tuple[str, str]]
    """As in `Listing`."""
    has_linked_files: bool
    symbolic_size: int
    """The bytes that its symbolic links to files lead to."""


def links_in(listing: Listing) -> LinksInFolder | None:
    has_linked_files = max(map(itemgetter(3), listing.files), default=0) > 0
    if not (has_linked_files or listing.followed or listing.aliases):
        return None
    size = sum(entry[1] for entry in listing.files if entry[0] in listing.targets) if listing.targets else 0
    return LinksInFolder(listing.followed, listing.aliases, has_linked_files, size)


@dataclass(slots=True)
class SeenLinks:
    """Paths are below the root, as they are on disk; targets are absolute."""

    followed: dict[str, str] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)
    _holders: set[str] = field(default_factory=set)
    _with_files: set[str] = field(default_factory=set)
    """The folders that have links beneath them, and those that have linked files themselves."""
    _sizes: dict[str, int] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self._holders or self.aliases)

    def note(self, folder: str, links: LinksInFolder | None, size: int) -> None:
        """Take in a folder, after those above it. `size` is that of its own files."""
        if self.followed and self.link_above(folder) is not None:
            self._sizes[folder] = size
        elif links:
            self.followed.update((join(folder, name), target) for name, target in links.followed)
            self.aliases.update((join(folder, name), target) for name, target in links.aliases)
            if links.symbolic_size:
                self._sizes[folder] = links.symbolic_size
            if links.has_linked_files:
                self._with_files.add(folder)
            if links.has_linked_files or links.followed:
                self._holders.update(upwards(folder))

    def link_above(self, path: str) -> str | None:
        """The followed link that a path is, or lies beneath."""
        return next((each for each in upwards(path) if each in self.followed), None) if self.followed else None

    def lie_in(self, boundary: Boundary) -> bool:
        """Whether a dataset may have linked files."""
        holders = self._with_files if boundary.is_one_level else self._holders
        return boundary.folder in holders or self.link_above(boundary.folder) is not None

    def without_repeats(self, found: Iterable[Discovered], registered: Container[str]) -> list[Discovered]:
        """What discovery found, less what it found again behind a link, which joined no dataset and is an alias."""
        kept: list[Discovered] = []
        leftovers = []
        for each in list(found):
            link = self.link_above(each.path)
            if link is not None and each.path not in registered and not isinstance(each, Unreachable):
                self.aliases[link] = self.followed[link]
            elif isinstance(each, Leftover):
                leftovers.append(each)
            else:
                kept.append(each)
        return [*kept, *self._less_linked(leftovers, {each.path for each in kept})]

    def _less_linked(self, leftovers: list[Leftover], datasets: set[str]) -> list[Leftover]:
        """The leftovers without the bytes that lie elsewhere. `datasets` are the folders that are boundaries."""
        if not self._sizes:
            return leftovers
        sizes = {each.path: each.size for each in leftovers}
        for folder, size in self._sizes.items():
            nearest = next((each for each in upwards(folder) if each in sizes or each in datasets), None)
            if nearest is not None and nearest not in datasets and self.link_above(folder) not in self.aliases:
                sizes[nearest] -= size
        return [replace(each, size=max(0, min(each.size, sizes[each.path]))) for each in leftovers]
