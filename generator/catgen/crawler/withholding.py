"""What a crawl must keep out of each descriptor: by its own keys and rules, its predecessors', and its copies'."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from catgen.catalog.descriptor import NO_KEYS
from catgen.catalog.store import LoadedCatalog
from catgen.catalog.withheld_files import DEAD_RULE_REMEDY, FileRecord, without_barred
from catgen.catalog.withholding import withhold, withholding_for
from catgen.crawler.found import FoundDataset
from catgen.crawler.moves import Fingerprints
from catgen.crawler.root_scan import RootScan
from catgen.model.bars import Bars, Screening
from catgen.model.facts import Crawled, Withheld
from catgen.model.globs import matches
from catgen.model.people import People
from catgen.project.project import Project

_NO_BARS = Bars()


class Withholdings:
    def __init__(self, catalog: LoadedCatalog) -> None:
        self._catalog = catalog
        self._by_fingerprint: defaultdict[str | None, list[Withheld]] = defaultdict(list)
        for one in catalog.descriptors:
            self.extend_to_copies(one.fingerprint, catalog.withheld(one.id))
        self._fingerprints: dict[FoundDataset, str] = {}
        """Those that were taken ahead of the reading."""
        self._roots = real_roots(catalog.project)

    def of(self, found: FoundDataset, fingerprint: str | None = None) -> Withheld:
        """What is withheld of this dataset. Its copies count once its fingerprint is known."""
        if fingerprint is None:
            block = found.old.outline if found.old and found.is_untouched else None
            fingerprint = block.fingerprint if block else self._fingerprints.get(found)
        inherited = [self._catalog.withheld(one.id) for one in (found.old, *found.related) if one]
        copies = self._by_fingerprint.get(fingerprint, [])
        settings = self._catalog.project.settings
        return withholding_for(settings, found.shown, _people(found), filter(None, [*inherited, *copies]))

    def bars(self, found: FoundDataset) -> Bars:
        files = self._catalog.withheld_files
        return files.bars_for(self.of(found), _people(found)) if files else _NO_BARS

    def screening(self, found: FoundDataset) -> Screening:
        return Screening(self.bars(found), self._roots, found.scan.rule_matches.lie_within(found.boundary.path))

    def applied(self, found: FoundDataset, block: Crawled, withheld: Withheld) -> Crawled:
        """The block to write. Its facts may be an earlier crawl's, from before some of its files were barred."""
        return withhold(without_barred(block, self.bars(found)), withheld)

    def new_copies(
        self, found: Sequence[FoundDataset], records: Mapping[str, FileRecord], fingerprints: Fingerprints
    ) -> list[FoundDataset]:
        """The datasets that prove to be whole copies of what is or was withheld. They inherit that from here on."""
        before = {each: self.of(each) for each in found}
        sizes = {size for record in records.values() for size in record.fingerprints.values()}
        for record in records.values():
            for fingerprint in record.fingerprints:
                self.extend_to_copies(fingerprint, record.withheld)
        alike = [each for each in found if each.boundary.size in sizes and not (each.is_untouched or before[each].rows)]
        self._fingerprints = {each: new for each, new in zip(alike, fingerprints(alike), strict=True) if new}
        return [each for each in found if self.of(each) != before[each]]

    def extend_to_copies(self, fingerprint: str | None, withheld: Withheld) -> None:
        if withheld and fingerprint and withheld not in self._by_fingerprint[fingerprint]:
            self._by_fingerprint[fingerprint].append(withheld)

    def rounds(self, found: Sequence[FoundDataset]) -> tuple[list[FoundDataset], list[FoundDataset]]:
        """Withheld datasets are read first, so that no copy is written before its original's withholding is known."""
        first = {each for each in found if self.of(each)}
        return [each for each in found if each in first], [each for each in found if each not in first]


def real_roots(project: Project) -> tuple[tuple[str, str], ...]:
    """Each root on disk: where it really is, and how the settings spell it."""
    on_disk = (root.path for root in project.settings.roots if "://" not in root.path)
    return tuple((os.path.realpath(project.absolute(path)), path) for path in on_disk)


def _people(found: FoundDataset) -> People:
    return found.old.curated if found.old else NO_KEYS


def warn_of_dead_rules(
    catalog: LoadedCatalog, scans: Iterable[RootScan], found: Sequence[FoundDataset], warn: Callable[[str], None]
) -> None:
    """A withholding rule that matches nothing is most likely mistyped."""
    matched = {glob for scan in scans for glob, paths in scan.rule_matches.by_glob.items() if paths}
    for glob in catalog.withheld_files.rules if found else ():
        if not (glob in matched or any(matches(glob, each.shown) for each in found) or catalog.is_matched(glob)):
            warn(f"catgen.yml: the rule for {glob!r} matches nothing, so it withholds nothing; {DEAD_RULE_REMEDY}")
