"""Pair what was found with the descriptors that exist: the same, moved, new, replaced or gone."""

import posixpath
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from catgen.catalog.descriptor import Descriptor, is_live
from catgen.catalog.store import LoadedCatalog
from catgen.crawler.found import FoundDataset, LostDataset
from catgen.crawler.moves import Fingerprints, follow_moves
from catgen.crawler.root_scan import RootScan
from catgen.model.paths import bounds_beneath, derive_id, holds, meet, on_disk, upwards
from catgen.model.root_state import Stamp

_MASS_LOSS = 5


def match(
    scans: Iterable[RootScan], catalog: LoadedCatalog, stamps: Mapping[int, Stamp], fingerprints: Fingerprints
) -> tuple[list[FoundDataset], list[LostDataset]]:
    """Descriptors that are out of reach or excluded are not lost."""
    found: list[FoundDataset] = []
    lost: list[LostDataset] = []
    for scan in scans:
        here = sorted(scan.boundaries.items())
        found += [FoundDataset(scan, path, boundary, scan.descriptors.get(path)) for path, boundary in here]
        lost += [
            LostDataset(scan, path, old)
            for path, old in sorted(scan.descriptors.items())
            if path not in scan.boundaries and _would_have_seen(scan, path)
        ]
    _note_untouched(found, stamps)
    lost = follow_moves(found, lost, fingerprints)
    _note_untouched((each for each in found if each.moved), stamps)
    ids = {one.id for one in catalog.descriptors}
    for each in found:
        each.id = each.old.id if each.old else derive_id(each.scan.root.name, each.path, ids)
        ids.add(each.id)
    _relate(found, lost)
    _relate_namesakes(found, lost, catalog)
    return found, lost


def excluded_in(scan: RootScan) -> list[str]:
    """The paths of the descriptors that no crawl will meet again."""
    if not scan.view.exclude:
        return []
    unmet = sorted(scan.descriptors.keys() - scan.boundaries.keys())
    return [scan.descriptors[path].path for path in unmet if scan.view.hides(on_disk(path))]


def _note_untouched(found: Iterable[FoundDataset], stamps: Mapping[int, Stamp]) -> None:
    for each in found:
        stamp = stamps.get(each.old.id) if each.old else None
        each.is_untouched = stamp is not None and stamp.listing == each.boundary.listing


def _would_have_seen(scan: RootScan, path: str) -> bool:
    reachable = not any(folder and holds(folder, path) for folder in scan.unreachable)
    return reachable and scan.covers(path) and not scan.view.hides(on_disk(path))


def _relate(found: list[FoundDataset], lost: list[LostDataset]) -> None:
    """Find each lost descriptor's successors, and all descriptors whose withholding a dataset must inherit."""
    by_place = {(each.scan.root.name, each.path): each for each in found}
    places = sorted(by_place)
    loose: defaultdict[tuple[str, str], list[FoundDataset]] = defaultdict(list)
    patterns: defaultdict[tuple[str, str], list[FoundDataset]] = defaultdict(list)
    for each in found:
        if not each.boundary.is_folder:
            loose[each.scan.root.name, posixpath.dirname(each.path)].append(each)
            if "*" in each.path:
                patterns[each.scan.root.name, posixpath.dirname(each.path)].append(each)
        if each.old is None or each.old.outline is None:
            around = (each.scan.descriptors.get(folder) for folder in _folders_above(each.path))
            each.related += filter(None, around)

    for gone in lost:
        root = gone.scan.root.name
        start, end = (bisect_left(places, (root, bound)) for bound in bounds_beneath(gone.path))
        above = [by_place[root, folder] for folder in _folders_above(gone.path) if (root, folder) in by_place]
        # Only a pattern overlaps the loose files beside it.
        beside = (loose if "*" in gone.path else patterns).get((root, posixpath.dirname(gone.path)), [])
        overlapping = [
            *above[:1],
            *(by_place[place] for place in places[start:end]),
            *(each for each in beside if meet(each.path, gone.path)),
        ]
        if overlapping and gone.scan.still_has(gone.path):
            gone.successors = list(dict.fromkeys(overlapping))
        for each in overlapping:
            each.related.append(gone.old)


def _relate_namesakes(found: list[FoundDataset], lost: list[LostDataset], catalog: LoadedCatalog) -> None:
    """A new `b/notes` may be the lost `a/notes`, moved and changed at once, so it inherits what that withheld."""
    namesakes: defaultdict[str, dict[str, Descriptor]] = defaultdict(dict)
    for gone in lost:
        if withheld := catalog.withheld(gone.old.id):
            namesakes[posixpath.basename(gone.path)].setdefault(repr(withheld), gone.old)
    for each in found:
        if each.old is None or each.old.outline is None:
            each.related += namesakes[posixpath.basename(each.path)].values()


def _folders_above(path: str) -> Iterator[str]:
    """The nearest first, up to the root."""
    return islice(upwards(path), 1, None)


def mass_losses(lost: Sequence[LostDataset]) -> dict[str, list[LostDataset]]:
    """Folders that lost five or more datasets, being over half of theirs: more likely a mount than a deletion."""
    result: dict[str, list[LostDataset]] = {}
    for scan in {each.scan.root.name: each.scan for each in lost}.values():
        live = (path for path, descriptor in scan.descriptors.items() if is_live(descriptor))
        had = Counter(folder for path in live for folder in _folders_above(path))
        gone = [each for each in lost if each.scan is scan and is_live(each.old) and not each.successors]
        lacks = Counter(folder for each in gone for folder in _folders_above(each.path))
        for each in gone:
            for folder in _folders_above(each.path):
                if lacks[folder] >= _MASS_LOSS and 2 * lacks[folder] > had[folder]:
                    result.setdefault(scan.shown(folder), []).append(each)
                    break
    return result
