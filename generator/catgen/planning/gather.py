"""List the files of one dataset."""

import marshal
import posixpath
import zlib
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import KW_ONLY, field
from operator import itemgetter

from catgen.conventions.own import use_conventions
from catgen.frozen import frozen
from catgen.model.globs import matches
from catgen.model.paths import below, join
from catgen.planning.entries import DANGLING, OUTSIDE, entries_of
from catgen.planning.loose import loose_datasets
from catgen.planning.selection import Selection, in_order
from catgen.storage.base import Entry, Listing
from catgen.storage.files import DatasetFolder, File, Source
from catgen.storage.walk import View, walk


@frozen
class DatasetExtent:
    """Which files of a root belong to one dataset."""

    path: str
    """Below the root: a folder (empty for the root itself), a file, or a pattern for a family of loose shards."""
    folder: str
    """The folder that its file names are relative to: `path` itself, or the folder of the loose files."""
    _: KW_ONLY
    without: tuple[str, ...] = ()
    """The folders, files and patterns inside it that belong to other datasets."""
    family: bool = False
    """`path` names a family that discovery found, so it leaves out other files that the pattern happens to match."""
    packed: bytes = field(default=b"", compare=False, repr=False)
    """The family's files, where its folder holds so many families that it must not be listed for each."""

    @property
    def is_folder(self) -> bool:
        return self.path == self.folder

    @property
    def is_one_level(self) -> bool:
        """Whether it is made of loose files that lie directly in its folder."""
        return not self.is_folder and self.folder == posixpath.dirname(self.path)


def boundary_at(view: View, path: str) -> DatasetExtent:
    """A folder, a file with its companions, or a pattern as one dataset."""
    parent, _, name = path.rpartition("/")
    is_folder = not path or name in view.storage.list(parent).folder_names
    return DatasetExtent(path, path if is_folder else Selection(path).folder)


def gather(view: View, boundary: DatasetExtent, *, in_full: bool = False) -> Source:
    use_conventions(view.conventions)
    home = DatasetFolder(view.storage, boundary.folder, join(view.shown, boundary.folder), in_full)
    files: list[File] = []
    outside: list[str] = []
    dangling: list[str] = []
    unlisted: list[tuple[str, str]] = []
    borrowed: list[str] = []
    left_out: list[str] = []
    location = view.storage.locate(boundary.folder)
    targets: dict[str, str] = {}
    if (real := view.storage.resolve(boundary.folder)) != location:
        targets[""] = location = real
    others = in_order(boundary.without)
    if boundary.is_folder or Selection(boundary.path).is_deep:
        listings = walk(_ViewWithout.around(view, boundary.without), boundary.folder)
    elif boundary.packed:
        entries, linked, alike = marshal.loads(zlib.decompress(boundary.packed))
        listings = iter([Listing(boundary.folder, files=entries, targets=linked, left_out=alike)])
    else:
        listings = iter([view.list(boundary.folder)])
    for listing in listings:
        inside = below(boundary.folder, listing.path) or ""
        prefix = inside and inside + "/"
        if boundary.is_folder:
            borrowed += [prefix + name for name, target in listing.refused if _lies_apart(target, location)]
        if is_behind_link := inside in targets:
            targets.update((prefix + name, join(targets[inside], name)) for name in listing.folders)
        targets.update((prefix + name, target) for name, target in (*listing.followed, *listing.targets.items()))
        if listing.error:
            unlisted.append((inside, listing.error))
        own = _own_entries(boundary, listing, others)
        left_out += [prefix + name for name in _left_out(boundary, listing, own)]
        files += [
            File(home, prefix + name, size, modified, abs(identity) if is_behind_link else identity, changed)
            for name, size, modified, identity, changed in own
            if size >= 0
        ]
        if min(map(itemgetter(1), own), default=0) < 0:
            outside += [prefix + entry[0] for entry in own if entry[1] == OUTSIDE]
            dangling += [prefix + entry[0] for entry in own if entry[1] == DANGLING]
    source = Source(home, files)
    source.outside, source.dangling, source.unlisted = sorted(outside), sorted(dangling), sorted(unlisted)
    source.borrowed, source.targets, source.left_out = sorted(borrowed), targets, sorted(left_out)
    return source


def _left_out(boundary: DatasetExtent, listing: Listing, own: Sequence[Entry]) -> list[str]:
    """What a glob or a plain listing of the dataset's path would find in this folder beside its own files."""
    if not boundary.is_folder and "*" not in boundary.path:
        return []
    names = [*listing.left_out, *(name for name, _ in listing.aliases)]
    if boundary.without or not boundary.is_folder:
        names += {name for name, *_ in listing.files}.difference(name for name, *_ in own)
    if boundary.is_folder or Selection(boundary.path).is_deep:
        return names
    return [name for name in names if matches(posixpath.basename(boundary.path), name)]


def _lies_apart(one: str, other: str) -> bool:
    return below(one, other) is None and below(other, one) is None


def pack_families(view: View, folder: str, without: Sequence[str]) -> dict[str, bytes]:
    """The files of each family in a folder by its name, from one listing."""
    listing = view.list(folder)

    names = sorted([*listing.left_out, *(name for name, *_ in listing.files)])

    def packed(pattern: str, entries: Sequence[Entry]) -> bytes:
        start, star, _ = pattern.partition("*")
        near = names[bisect_left(names, start) : bisect_left(names, start + "\U0010ffff")] if star else []
        alike = [name for name in set(near).difference(name for name, *_ in entries) if matches(pattern, name)]
        targets = {name: listing.targets[name] for name, *_ in entries if name in listing.targets}
        return zlib.compress(marshal.dumps((list(entries), targets, sorted(alike))), 1)

    families = loose_datasets(_entries_less(listing, in_order(without)))
    return {each.name: packed(each.name, each.entries) for each in families}


def _entries_less(listing: Listing, others: Sequence[Selection]) -> Sequence[Entry]:
    entries: Sequence[Entry] = entries_of(listing)
    for other in others:
        entries = other.take(listing.path, entries)[1]
    return entries


def _own_entries(boundary: DatasetExtent, listing: Listing, others: Sequence[Selection]) -> Sequence[Entry]:
    entries = _entries_less(listing, others)
    if boundary.is_folder or boundary.packed:
        return entries
    if not boundary.family:
        return Selection(boundary.path).take(listing.path, entries)[0]
    return next(
        (each.entries for each in loose_datasets(entries) if join(listing.path, each.name) == boundary.path), []
    )


@frozen
class _ViewWithout(View):
    """A view that does not enter the folders of other datasets."""

    left_out: frozenset[str] = frozenset()

    @classmethod
    def around(cls, view: View, paths: Sequence[str]) -> View:
        if not paths:
            return view
        same = view.storage, view.shown, view.exclude, view.outputs, view.registered
        return cls(*same, frozenset(paths), folder_links=view.folder_links)

    def list(self, folder: str) -> Listing:
        listing = View.list(self, folder)
        listing.left_out += [name for name in listing.folders if join(folder, name) in self.left_out]
        listing.folders = [name for name in listing.folders if join(folder, name) not in self.left_out]
        return listing
