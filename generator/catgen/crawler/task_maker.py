"""Which datasets a crawl must read, and the task that a worker gets for each."""

from dataclasses import replace

from catgen.catalog.descriptor import NO_KEYS, Descriptor
from catgen.catalog.resolve import effective
from catgen.catalog.store import LoadedCatalog
from catgen.catalog.withheld_files import barred_count
from catgen.crawler import blocks
from catgen.crawler.cached_counts import cache_in
from catgen.crawler.found import FoundDataset
from catgen.crawler.root_scan import RootScan
from catgen.crawler.scope import CrawlRequest
from catgen.crawler.stamps import Stamps, is_by_current_reader, stamp_of
from catgen.crawler.tasks import DatasetTask
from catgen.crawler.withholding import Withholdings
from catgen.paperwork.papers import Repositories
from catgen.reading.dataset import Reading
from catgen.reading.planned import Options


class TaskMaker:
    def __init__(self, catalog: LoadedCatalog, request: CrawlRequest) -> None:
        self._project, self.request = catalog.project, request
        self.stamps = Stamps(catalog)
        self.withholdings = Withholdings(catalog)
        self.cache = cache_in(self._project.cache_dir)
        self._repositories: dict[str, Repositories] = {}
        self._tokenizers = self._project.tokenizer_sources()

    def needs_reading(self, found: FoundDataset) -> bool:
        """A known dataset is passed over if it is unchanged, was edited by hand, or cannot be listed in full."""
        old = found.old
        if old and old.edited and not self.request.refresh:
            return False
        return not old or not old.outline or (found.boundary.complete and not self._is_current(found, old))

    def _is_current(self, found: FoundDataset, old: Descriptor) -> bool:
        last = self.stamps.by_id.get(found.id)
        stamp = stamp_of(found.boundary, old, self.options(found), self.withholdings.of(found))
        if self.request.refresh or not (stamp and last and old.outline):
            return False
        if found.linked != old.outline.linked or barred_count(old.outline, self.withholdings.bars(found)):
            return False
        if self.request.exact and blocks.is_budgeted(old.outline):
            return False
        is_same = (stamp.listing, stamp.setup) == (last.listing, last.setup)
        return is_same and is_by_current_reader(last, old.outline.kind)

    def needs_full_count(self, found: FoundDataset, reading: Reading) -> bool:
        """Whether an exact count, which this reading could only estimate, must be earned again.

        It is kept on trust only for untouched files in which nothing new is wrong: a sampled fingerprint would
        not show a shard that was overwritten.
        """
        old = found.old.outline if found.old else None
        if not old or self.options(found).budget is None or not blocks.loses_exactness(old, reading.facts):
            return False
        codes = {problem.code for problem in reading.facts.problems} - {"too-large"}
        return not found.is_untouched or not codes <= {problem.code for problem in old.problems}

    def task(self, found: FoundDataset, *, in_full: bool = False) -> DatasetTask:
        options = replace(self.options(found), budget=None) if in_full else self.options(found)
        cached = b"" if self.request.refresh or not found.old else self.cache.read(found.id)
        view, boundary = found.scan.view, found.boundary
        view = replace(
            view, storage=view.storage.narrowed(boundary.folder, deep=not boundary.is_one_level), unlisted={}, unread={}
        )
        return DatasetTask(found.id, view, boundary, options, cached)

    def options(self, found: FoundDataset) -> Options:
        settings = self._project.settings
        people = effective(settings, found.shown, found.old.curated if found.old else NO_KEYS)
        budget = None if self.request.exact or people.exact else settings.scan_budget
        return Options(
            found.shown,
            people.kind,
            budget,
            people.tokenizer,
            self._tokenizers,
            mask_personal_data=settings.mask_personal_data,
            screening=self.withholdings.screening(found),
            read=people.read,
            repository=self._repositories_of(found.scan).around(found.boundary),
        )

    def _repositories_of(self, scan: RootScan) -> Repositories:
        if scan.root.name not in self._repositories:
            self._repositories[scan.root.name] = Repositories(scan.view, scan.boundaries.values())
        return self._repositories[scan.root.name]
