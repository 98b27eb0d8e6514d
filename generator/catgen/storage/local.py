"""Folders on a mounted file system."""

import errno
import io
import os
import stat
from collections.abc import Iterable, Sequence
from itertools import compress, islice
from operator import attrgetter, itemgetter
from typing import BinaryIO

from catgen.model.paths import below, upwards
from catgen.overlap import overlap
from catgen.storage.base import Entry, Listing, Storage

_LEADS_NOWHERE = (errno.ENOENT, errno.ENOTDIR, errno.ELOOP, errno.ENAMETOOLONG, errno.EACCES)
"""Any other error in following a link, such as a stale handle, fails the listing."""
_ENTRIES_AT_ONCE = 4096
"""Each takes a kilobyte until it is measured."""


class LocalStorage(Storage):
    """A root on disk.

    A link to a file is followed if it ends inside one of `allowed`. A link to a folder there is only
    reported, and a `View` chooses whether to enter it.
    """

    def __init__(self, base: str, allowed: Sequence[str] = ()) -> None:
        self.base = os.path.realpath(base)
        self.allowed = (self.base, *map(os.path.realpath, allowed))

    def locate(self, path: str) -> str:
        return f"{self.base}/{path}" if path else self.base

    def resolve(self, path: str) -> str:
        """The root is resolved already, and on a shared file system each name that is looked up costs a call."""
        is_linked = any(os.path.islink(self.locate(each)) for each in upwards(path) if each)
        return (os.path.realpath if is_linked else os.path.normpath)(self.locate(path))

    def open(self, path: str, size: int) -> BinaryIO:
        return open(self.locate(path), "rb", io.DEFAULT_BUFFER_SIZE)  # or Python asks whether it is a terminal

    def list(self, folder: str) -> Listing:
        try:
            return self._list(folder)
        except OSError as error:
            return Listing(folder, error=error.strerror or str(error))

    def _list(self, folder: str) -> Listing:
        listing = Listing(folder)
        descriptor = os.open(self.locate(folder), os.O_RDONLY | os.O_DIRECTORY)
        try:
            links = []
            with os.scandir(descriptor) as entries:
                while some := list(islice(entries, _ENTRIES_AT_ONCE)):
                    files = [entry for entry in some if entry.is_file(follow_symlinks=False)]
                    for entry in some if len(files) < len(some) else ():
                        if entry.is_symlink():
                            links.append(entry.name)
                        elif entry.is_dir(follow_symlinks=False):
                            listing.folders.append(entry.name)
                    listing.files += _measured(files)
            overlap(lambda name: self._follow(name, listing), links)
        finally:
            os.close(descriptor)
        listing.files.sort(key=itemgetter(0))
        for children in (listing.folders, listing.outside, listing.dangling, listing.aliases):
            children.sort()
        return listing

    def link_target(self, path: str) -> str | None:
        try:
            return os.readlink(self.locate(path))
        except OSError:
            return None

    def _follow(self, name: str, listing: Listing) -> None:
        target = os.path.realpath(os.path.join(self.locate(listing.path), name))
        if all(below(root, target) is None for root in self.allowed):
            listing.outside.append(name)
            return
        try:
            found = os.stat(target)
        except OSError as error:
            if error.errno not in _LEADS_NOWHERE:
                raise
            listing.dangling.append(name)
            return
        if stat.S_ISREG(found.st_mode):
            listing.files.append(_entries([name], [found], are_linked=True)[0])
            listing.targets[name] = target
        elif stat.S_ISDIR(found.st_mode):
            listing.aliases.append((name, target))


def names_in(folder: str) -> tuple[list[str], list[str]]:
    """The sorted names of a folder's files and of its subfolders, with no call for each file. Raises OSError.

    A link counts as a file, since its target may lie outside the roots.
    """
    files: list[str] = []
    folders: list[str] = []
    with os.scandir(folder) as entries:
        for entry in entries:
            (folders if entry.is_dir(follow_symlinks=False) else files).append(entry.name)
    return sorted(files), sorted(folders)


def _measured(files: list[os.DirEntry[str]]) -> list[Entry]:
    """Less those that have vanished since they were listed."""
    try:
        found = overlap(os.DirEntry.stat, files, stride=256)
    except FileNotFoundError:
        files = list(compress(files, overlap(_still_exists, files, stride=256)))
        found = [file.stat() for file in files]  # each has kept its answer
    return _entries(map(attrgetter("name"), files), found)


def _still_exists(file: os.DirEntry[str]) -> bool:
    try:
        file.stat()
    except FileNotFoundError:
        return False
    return True


def _entries(names: Iterable[str], found: Iterable[os.stat_result], *, are_linked: bool = False) -> list[Entry]:
    return [
        (name, each.st_size, each.st_mtime_ns, inode if are_linked or each.st_nlink > 1 else -inode, each.st_ctime_ns)
        for name, each in zip(names, found, strict=True)
        for inode in [each.st_dev << 64 | each.st_ino]
    ]
