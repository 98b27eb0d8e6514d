"""Turn readings into descriptors. Only this, in the driver, writes to the catalog."""

import shutil
from collections.abc import Callable
from datetime import datetime

from catgen.catalog.descriptor import NO_KEYS, Descriptor
from catgen.catalog.faults import holds_more, outdated_overrides
from catgen.catalog.store import LoadedCatalog
from catgen.catalog.write import withdraw_descriptor, write_descriptor
from catgen.crawler import blocks
from catgen.crawler.assets import AssetStore
from catgen.crawler.events import failures_of
from catgen.crawler.found import FoundDataset, LostDataset
from catgen.crawler.postponing import was_misread
from catgen.crawler.report import Report
from catgen.crawler.rewrites import Rewrites
from catgen.crawler.stamps import stamp_of
from catgen.crawler.task_maker import TaskMaker
from catgen.crawler.tasks import DatasetResult
from catgen.errors import DescriptorError
from catgen.model.cells import assets_in, without_assets
from catgen.model.facts import Crawled, Facts, Withheld, is_rewritten
from catgen.model.limits import CATALOG_ASSET_BYTES
from catgen.model.linked import Linked
from catgen.model.units import format_size
from catgen.reading.dataset import Reading, reader_version
from catgen.reading.health import COULD_NOT_READ
from catgen.steps import Steps


class Recorder:
    def __init__(
        self, catalog: LoadedCatalog, maker: TaskMaker, report: Report, warn: Callable[[str], None], now: datetime
    ) -> None:
        self._catalog, self._project = catalog, catalog.project
        self._report, self._warn, self._now = report, warn, now
        self._options, self._refresh = maker.options, maker.request.refresh
        self._stamps, self._cache, self._withholdings = maker.stamps, maker.cache, maker.withholdings
        self._assets = AssetStore(self._project)
        self._rewrites = Rewrites(self._project)
        self._originals = _originals(catalog)
        self.stripped: set[str] = set()
        """The digests that descriptors had before they were written with something withheld."""

    def record_skipped(self, found: FoundDataset) -> None:
        """Report a known dataset that was not read."""
        if found.old and found.old.edited and not self._refresh:
            self._warn(
                f"{self._project.relative(found.old.file)}: `crawled` was edited, so the dataset is skipped; "
                "move the edit up with `catgen check --fix`, or overwrite it with `catgen crawl --refresh`"
            )
        self._report_as(self._report.unchanged, found, found.old.outline if found.old else None)

    def record(self, found: FoundDataset, result: DatasetResult) -> Steps[None]:
        old = found.old.crawled() if found.old else None
        if old and not result.is_whole:
            self._warn(f"{found.shown}: some of its files were out of reach, so its known facts are kept; crawl again")
            self._stamps.void(found.id)
            self._report_as(self._report.unchanged, found, old)
            return
        for shortfall in result.reading.shortfalls:
            self._warn(shortfall)
        facts = self._best_facts(found, old, result.reading)
        withheld = self._withholdings.of(found, facts.fingerprint)
        self._withholdings.extend_to_copies(facts.fingerprint, withheld)
        root = found.scan.root.name
        copy_of = None if found.linked and found.linked.shares else self._original_of(facts, old)
        if old is None:
            block = blocks.first_block(facts, root, self._now, copy_of)
        else:
            block = blocks.next_block(
                old, facts, root, self._now, moved=found.moved, copy_of=copy_of, seen_better=found.is_only_seen_better
            )
        block = block.model_copy(update={"linked": found.linked})
        same_data = old is not None and blocks.is_same_data(old, facts)
        yield

        written = self._write(
            found.old, found.id, self._withholdings.applied(found, block, withheld), result.reading, same_data=same_data
        )
        if written is None or written.outline is None:
            return
        if withheld or written.outline.withheld_files:
            self._forget(found.id)
        else:
            self._cache.write(found.id, result.cache)
        yield

        self._stamp(found, written, result.reading, same_data=same_data)

        report = self._report
        changed = report.moved if found.moved else report.updated if old else report.added
        is_same = found.old and not found.moved and found.old.checksum == written.checksum
        self._report_as(report.unchanged if is_same else changed, found, written.outline)
        if not written.outline.problems and any(each.code == "unreadable" for each in result.reading.facts.problems):
            report.with_problems.append(found.shown)

    def _stamp(self, found: FoundDataset, written: Descriptor, reading: Reading, *, same_data: bool) -> None:
        last = self._stamps.by_id.get(found.id)
        withheld = written.outline.withheld if written.outline else None
        stamp = stamp_of(found.boundary, written, self._options(found), withheld or Withheld())
        if stamp and last and same_data:
            kept = {"reader": max(stamp.reader, last.reader), "formats": last.formats | stamp.formats}
            stamp = stamp.model_copy(update=kept)
        # After a failed read the last stamp stays, since it describes the files that the kept facts came from.
        if stamp and not (last and same_data and not reading.is_final and failures_of(reading.facts)):
            self._stamps.put(found.id, self._rewrites.stamped(found, stamp, reading.times))
        if not reading.is_final:
            self._stamps.void(found.id)

    def _original_of(self, facts: Facts, old: Crawled | None) -> int | None:
        """The dataset that this one is a copy of, among those that were there before it."""
        for id, original in self._originals.get(facts.fingerprint, ()):
            if not is_rewritten(facts, original) and (old is None or original.first_seen < old.first_seen):
                return id
        return None

    def _best_facts(self, found: FoundDataset, old: Crawled | None, reading: Reading) -> Facts:
        """The new facts, unless the data is the same and the last crawl could read it better than this one."""
        facts = reading.facts
        if facts.kind == "other" and found.old and found.old.people.path:
            facts = facts.model_copy(update={"kind": "manual"})
        if old is None or old.status == "missing":
            return facts
        if reading.lacks_papers:
            facts = facts.model_copy(update={"card": old.card, "license_source": old.license_source})
        last = self._stamps.by_id.get(found.id)
        facts = self._rewrites.mark(found, last, old, facts, reading.times)
        if not blocks.is_same_data(old, facts):
            return facts
        read_by_newer = last is not None and last.reader > reader_version(old.kind) and not self._refresh
        if read_by_newer or blocks.read_less(old, reading):
            for problem in facts.problems:
                if problem.code in COULD_NOT_READ:
                    self._warn(f"{found.shown}: {problem.file or 'it'} {problem.message}; its known facts are kept")
            return old.model_copy(update={"path": facts.path})
        is_trusted = found.is_untouched and blocks.loses_exactness(old, facts)
        return blocks.with_exact_counts(old, facts) if is_trusted else facts

    def record_links(self, old: Descriptor, linked: Linked | None) -> None:
        """For a dataset that the crawl does not cover, but whose files it has found linked, or no longer linked."""
        if not old.edited and (block := old.crawled()):
            block = self._catalog.allowed(old, block.model_copy(update={"linked": linked}))
            self._write(old, old.id, block, Reading(block), same_data=True)

    def record_loss(self, lost: LostDataset) -> None:
        old, successors = lost.old.crawled(), [each.id for each in lost.successors]
        may_go = was_misread(lost, self._catalog.states.get(lost.scan.root.name)) and not (old and old.withheld)
        if may_go and withdraw_descriptor(self._project, lost.old):
            self._report.replaced.append(lost.old.path)
            del lost.scan.descriptors[lost.path]
        elif old is None:
            self._warn(f"{self._project.relative(lost.old.file)}: {lost.old.path} does not exist; correct its `path`")
        elif not lost.old.edited and (old.status != "missing" or (successors and not old.replaced_by)):
            block = self._catalog.allowed(lost.old, blocks.lost_block(old, self._now, successors))
            if self._write(lost.old, lost.old.id, block, Reading(old), same_data=True):
                (self._report.replaced if successors else self._report.missing).append(old.path)
                if lost.old.id in self._catalog.hidden:
                    self._report.hidden.append(old.path)
        elif not lost.old.edited and holds_more(old, block := self._catalog.allowed(lost.old, old)):
            self._write(lost.old, lost.old.id, block, Reading(old), same_data=True)
        self._stamps.put(lost.old.id, None)
        self._forget(lost.old.id)

    def _forget(self, id: int) -> None:
        """Leave nothing of a dataset in the cache."""
        self._cache.write(id, b"")
        shutil.rmtree(self._project.profile_cache(id), ignore_errors=True)

    def _write(
        self, old: Descriptor | None, id: int, block: Crawled, reading: Reading, *, same_data: bool
    ) -> Descriptor | None:
        block = blocks.with_overrides(block, old.people if old else NO_KEYS)
        if not self._assets.make_room(id, {} if block.withheld and block.withheld.rows else reading.assets):
            limit = format_size(CATALOG_ASSET_BYTES)
            self._warn(f"catalog/_assets is at its limit of {limit}; further datasets get no thumbnails or clips")
            block = block.model_copy(update={"sample_rows": without_assets(block.sample_rows)})
        try:
            written = write_descriptor(self._project, old, id, block)
        except DescriptorError as error:
            self._warn(str(error))
            return None
        if old and old.checksum != written.checksum and written.outline_with("withheld", "withheld_files"):
            self.stripped.add(old.digest)
        # The descriptor may hold fewer rows than the block, so it alone says which assets may be published.
        kept = written.crawled() if reading.assets or old else None
        names = set(assets_in(kept.sample_rows)) if kept else set()
        if names or old:
            self._assets.put(id, names, reading.assets, keep=same_data and not self._refresh)
        return written

    def _report_as(self, among: list[str], found: FoundDataset, block: Crawled | None) -> None:
        among.append(found.shown)
        if self._catalog.hidden.will_hide(found.shown, found.old):
            self._report.hidden.append(found.shown)
        if block and block.problems:
            self._report.with_problems.append(found.shown)
        if block and block.doubts and not (found.old and found.old.people.samples is not None):
            self._report.in_doubt.append(found.shown)
        if block and found.old:
            for _, cause in outdated_overrides(found.old.curated, block):
                self._warn(f"{self._project.relative(found.old.file)}: {cause}; update the override or delete it")


def _originals(catalog: LoadedCatalog) -> dict[str | None, list[tuple[int, Crawled]]]:
    """By fingerprint, the datasets that a new copy may be said to be a copy of, the oldest first."""
    stamped = {id for state in catalog.states.values() for id in state.stamps}
    originals: dict[str | None, list[tuple[int, Crawled]]] = {}
    for one in catalog.descriptors:
        is_shown = one.id in stamped and one.id not in catalog.hidden
        if is_shown and one.outline and one.outline.fingerprint and one.outline.status != "missing":
            if one.outline.linked and one.outline.linked.charged_elsewhere:
                continue
            originals.setdefault(one.outline.fingerprint, []).append((one.id, one.outline))
    for alike in originals.values():
        if len(alike) > 1:
            alike.sort(key=lambda each: _age_order(each[1]))
    return originals


def _age_order(block: Crawled) -> tuple[datetime, bool]:
    return block.first_seen, bool(block.history) and block.history[0].event == "copied"
