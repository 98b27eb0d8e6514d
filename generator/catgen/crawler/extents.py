"""Which files belong to each dataset of the catalog, without finding the boundaries again."""

from bisect import bisect_left
from collections import Counter
from dataclasses import replace
from functools import cache
from posixpath import dirname

from catgen.catalog.descriptor import Descriptor, is_live
from catgen.crawler.root_scan import RootScan
from catgen.model.paths import below, bounds_beneath, join, on_disk
from catgen.planning.gather import DatasetExtent, pack_families
from catgen.planning.selection import Selection, in_order

_FEW_SIBLINGS = 16
"""Beyond so many datasets in one folder, it is listed once for all its loose ones."""


class KnownExtents:
    """Those of one root. Paths are below it."""

    def __init__(self, scan: RootScan) -> None:
        self._view, self._stamps = scan.view, scan.last_stamps
        self._datasets = {on_disk(path): each for path, each in scan.descriptors.items() if stands_for_files(each)}
        self._paths = sorted(self._datasets)
        self._siblings = Counter(map(dirname, self._paths))
        self._folders_in = cache(lambda parent: scan.view.storage.list(parent).folder_names)
        self._families_in = cache(lambda folder, without: pack_families(scan.view, folder, without))

    def at(self, path: str) -> DatasetExtent:
        """A dataset leaves out other datasets, and what its crawl set aside. Any other path stands for all it holds."""
        parent, _, name = path.rpartition("/")
        extent = DatasetExtent(path, path if not path or name in self._folders_in(parent) else Selection(path).folder)
        if (descriptor := self._datasets.get(path)) is None:
            return extent
        if extent.is_folder:
            start, end = (bisect_left(self._paths, bound) for bound in bounds_beneath(path))
            stamp = self._stamps.get(descriptor.id)
            set_aside = [join(path, on_disk(inner)) for inner in stamp.without or ()] if stamp else []
            return replace(extent, without=tuple(dict.fromkeys([*self._paths[start:end], *set_aside])))
        # Of loose files, a registered path takes what discovery or a vaguer pattern would have had.
        registered = [each.path for each in in_order(self._view.registered) if below(extent.folder, each.path)]
        if descriptor.people.path:
            return replace(extent, without=tuple(registered[: registered.index(path)]))
        without = tuple(registered)
        is_crowded = self._siblings[parent] > _FEW_SIBLINGS
        packed = self._families_in(parent, without).get(name, b"") if is_crowded else b""
        return replace(extent, without=without, family=True, packed=packed)


def stands_for_files(descriptor: Descriptor) -> bool:
    """Whether a crawl found it, or a person registered it."""
    return is_live(descriptor) or bool(descriptor.people.path)
