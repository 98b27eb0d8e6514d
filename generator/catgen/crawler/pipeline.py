"""A crawl from end to end: list, discover, match, read, write."""

import os
from collections.abc import Mapping, Sequence
from contextlib import closing
from datetime import UTC, datetime
from functools import partial

from catgen.catalog.index import DescriptorIndex
from catgen.catalog.store import LoadedCatalog, load_catalog
from catgen.catalog.write import write_root_state
from catgen.crawler import tasks
from catgen.crawler.dispatch import DATASETS_A_TASK, Dispatcher
from catgen.crawler.found import FoundDataset, LostDataset
from catgen.crawler.link_survey import LinkSurvey
from catgen.crawler.matching import excluded_in, mass_losses, match
from catgen.crawler.postponing import postpone
from catgen.crawler.reach import note_reach
from catgen.crawler.recorder import Recorder
from catgen.crawler.report import Progress, Report, Warn, warner
from catgen.crawler.root_scan import RootScan, find_datasets, root_scans
from catgen.crawler.root_states import next_state
from catgen.crawler.scope import CrawlRequest, scope_of
from catgen.crawler.swaps import write_swaps
from catgen.crawler.task_maker import TaskMaker
from catgen.crawler.withheld_survey import WithheldSurvey
from catgen.crawler.withholding import warn_of_dead_rules
from catgen.crawler.workers import crawl_workers
from catgen.execution.cluster import Cluster
from catgen.execution.queue import TaskBatch, TaskQueue, batched
from catgen.execution.workers import Workers
from catgen.model.root_state import Stamp
from catgen.model.units import plural
from catgen.project.lock import sole_crawl
from catgen.project.project import Project
from catgen.project.schemas import write_schemas
from catgen.reading.dataset import reader_versions
from catgen.steps import Steps


def crawl(project: Project, request: CrawlRequest, local: Workers, progress: Progress) -> Report:
    report, now = Report(), datetime.now(UTC).replace(microsecond=0)
    warn = warner(report.warnings, progress)
    with sole_crawl(project):
        catalog = load_catalog(project)
        maker = TaskMaker(catalog, request)
        recorder = Recorder(catalog, maker, report, warn, now)
        with closing(workers_for(project, request, local, progress)) as workers:
            stamps = {} if request.refresh else maker.stamps.by_id
            roots, fingerprints = root_scans(catalog), partial(_fingerprints, maker=maker, workers=workers)
            scans = _scan_roots(catalog, roots, request, stamps, workers, progress, report)
            found, lost = match(scans, catalog, maker.stamps.by_id, fingerprints)
            if not request.allow_missing:
                found, lost = postpone(scans, found, lost, catalog.states, warn)
            lost = lost if request.allow_missing else _surely_lost(lost, warn)
            links = LinkSurvey(catalog, roots, workers)
            links.run(found, lost)
            warn_of_dead_rules(catalog, scans, found, warn)
            WithheldSurvey(catalog, maker.withholdings, roots, workers).run(found, fingerprints)
            write_swaps(project, found, now)
            _read(found, maker, recorder, workers, progress)
        for descriptor, linked in links.elsewhere:
            recorder.record_links(descriptor, linked)
        for each in lost:
            recorder.record_loss(each)
        for scan in scans:
            state = next_state(scan, catalog.states.get(scan.root.name), found, maker.stamps.by_id, now)
            write_root_state(project, scan.root.name, state.model_copy(update={"links": links.stamp_for(scan)}))
            report.unclaimed_size += sum(each.size for each in scan.leftovers.values())
            report.excluded += excluded_in(scan)
            missed = [each.path for each in state.unclaimed if each.looks_like_data]
            shown = {each.path for each in catalog.hidden.scrub_state(state).unclaimed}
            report.unclaimed_data += missed
            report.hidden += [path for path in missed if path not in shown]
        note_reach(catalog, scans, [scan for scan in roots.values() if scan.root.path in report.out_of_reach], now)
        if scans:
            write_schemas(project)
        maker.stamps.close_journal()
        if recorder.stripped:
            DescriptorIndex(project).forget(recorder.stripped)
    for paths in (report.added, report.updated, report.moved, report.unchanged, report.with_problems, report.in_doubt):
        paths.sort()
    report.hidden.sort()
    return report


def catch_up(
    project: Project, paths: Sequence[str], jobs: int | None, scheduler: str | None, progress: Progress
) -> list[str]:
    """Crawl the datasets that another command has found changed. Returns the warnings."""
    request = CrawlRequest(scope_of(project, paths), jobs=jobs, scheduler=scheduler)
    with closing(crawl_workers(jobs)) as local:
        return crawl(project, request, local, progress).warnings


def dry_run(project: Project, request: CrawlRequest, progress: Progress) -> tuple[list[RootScan], Report]:
    """The boundaries that a crawl would find, with nothing read or written."""
    report = Report()
    with (
        closing(crawl_workers(request.jobs)) as local,
        closing(workers_for(project, request, local, progress)) as workers,
    ):
        catalog = load_catalog(project, update_index=False)
        return _scan_roots(catalog, root_scans(catalog), request, {}, workers, progress, report), report


def workers_for(project: Project, request: CrawlRequest, local: Workers, progress: Progress) -> Workers:
    if request.scheduler or (project.settings.slurm and not request.jobs and _has_data(project, request)):
        local.close()
        if not request.scheduler:
            progress.queued()
        return Cluster(project, request.scheduler, reader_versions)
    return local


def _has_data(project: Project, request: CrawlRequest) -> bool:
    """Where no root is mounted, as in CI, no Slurm job is submitted."""
    roots = (root.path for root in project.settings.roots if root.name in request.scope)
    return any("://" in path or os.path.exists(project.absolute(path)) for path in roots)


def _scan_roots(
    catalog: LoadedCatalog,
    scans: Mapping[str, RootScan],
    request: CrawlRequest,
    stamps: Mapping[int, Stamp],
    workers: Workers,
    progress: Progress,
    report: Report,
) -> list[RootScan]:
    """The requested roots, less those out of reach."""
    warn = warner(report.warnings, progress)
    placed = {one.id for scan in scans.values() for one in scan.descriptors.values()}
    for one in catalog.descriptors:
        if one.curated.path and one.id not in placed:
            warn(f"{catalog.project.relative(one.file)}: its `path` lies in no root, so it is not crawled")
    reached = []
    for name, paths in request.scope.items():
        scan = scans[name]
        last = catalog.states.get(name)
        unsure = set(last.provisional if last and last.unread else ())
        find_datasets(scan, paths, {id: stamps[id] for id in stamps.keys() - unsure}, workers, progress)
        if (cause := scan.out_of_reach) and not request.allow_missing:
            report.out_of_reach.append(scan.root.path)
            warn(
                f"{scan.root.path}: this root is out of reach ({cause}), so its descriptors stay as they are; "
                "if the data is gone for good, crawl with --allow-missing"
            )
            continue
        for folder, why in scan.unreachable.items():
            if folder:
                warn(f"{scan.shown(folder)}: cannot be listed ({why}), so what is known of it stays as it is")
        for file, why in scan.unread.items():
            warn(
                f"{scan.shown(file)}: cannot be read ({why}), so new datasets near it may be drawn wrongly until it can"
            )
        if request.allow_missing:
            scan.unreachable.clear()
        reached.append(scan)
    return reached


def _fingerprints(found: Sequence[FoundDataset], maker: TaskMaker, workers: Workers) -> list[str | None]:
    by_path: dict[str, str | None] = {}

    def note(task: tasks.DatasetTask, fingerprint: str | None) -> None:
        by_path[task.options.path] = fingerprint

    batches = batched(map(maker.task, found), DATASETS_A_TASK)
    TaskQueue(workers).run(TaskBatch(tasks.fingerprint, batch, note) for batch in batches)
    return [by_path[each.shown] for each in found]


def _read(
    found: Sequence[FoundDataset], maker: TaskMaker, recorder: Recorder, workers: Workers, progress: Progress
) -> None:
    to_read: dict[int, FoundDataset] = {}
    for each in found:
        if maker.needs_reading(each):
            to_read[each.id] = each
        else:
            recorder.record_skipped(each)

    recount: list[FoundDataset] = []

    def deliver(id: int, result: tasks.DatasetResult, *, in_full: bool) -> Steps[None]:
        each = to_read[id]
        if not in_full and maker.needs_full_count(each, result.reading):
            recount.append(each)
        else:
            yield from recorder.record(each, result)
            progress.read(each.shown)

    def read(group: Sequence[FoundDataset], *, in_full: bool) -> None:
        datasets = (maker.task(each, in_full=in_full) for each in group)
        Dispatcher(workers, partial(deliver, in_full=in_full)).read(datasets, len(group))

    progress.to_read(len(to_read))
    for group in maker.withholdings.rounds(list(to_read.values())):
        read(group, in_full=False)
        read(recount, in_full=True)
        recount.clear()


def _surely_lost(lost: Sequence[LostDataset], warn: Warn) -> list[LostDataset]:
    doubtful: set[LostDataset] = set()
    for folder, group in mass_losses(lost).items():
        doubtful.update(group)
        warn(
            f"{folder}: {plural(len(group), 'dataset')} vanished at once, which looks like a lost mount, so none is "
            "marked missing; if they are gone for good, crawl with --allow-missing"
        )
    return [each for each in lost if each not in doubtful]
