"""A profile from end to end: list, read the benchmarks, pass over what has changed, find overlaps, write."""

import hashlib
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from catgen.catalog.loaded import LoadedCatalog
from catgen.catalog.store import load_catalog
from catgen.crawler import pipeline as crawling
from catgen.crawler.extents import stands_for_files
from catgen.crawler.report import ProfileReport, Progress, Warn, warner
from catgen.crawler.scope import CrawlRequest, scope_of
from catgen.digests import short_digest
from catgen.errors import UsageError
from catgen.execution.queue import TaskBatch, TaskQueue, batched
from catgen.execution.workers import Workers
from catgen.profiling import tasks
from catgen.profiling.analyses.benchmarks import BenchmarkItems
from catgen.profiling.analyses.tokens import TokenCount
from catgen.profiling.benchmark_items import read_items
from catgen.profiling.passes import Passes
from catgen.profiling.recording import record
from catgen.profiling.request import ProfileRequest
from catgen.profiling.target import Target, targets_of
from catgen.profiling.workers import profile_workers
from catgen.project.lock import sole_crawl
from catgen.project.project import Project

_LOOKS_A_TASK = 64


def profile(project: Project, request: ProfileRequest, local: Workers, progress: Progress) -> ProfileReport:
    """A dataset that has changed since its last crawl is crawled first, so that its facts and its profile agree."""
    report = ProfileReport()
    if outdated := _profile(project, request, local, progress, report, after_crawl=False):
        report.warnings += crawling.catch_up(project, outdated, request.jobs, request.scheduler, progress)
        with closing(profile_workers(request.jobs)) as local:
            _profile(project, request, local, progress, report, after_crawl=True)
    return report


def _profile(
    project: Project,
    request: ProfileRequest,
    local: Workers,
    progress: Progress,
    report: ProfileReport,
    *,
    after_crawl: bool,
) -> list[str]:
    """Returns the paths that need a crawl first, having then done nothing."""
    warn = warner(report.warnings, progress)
    crawl = CrawlRequest(scope_of(project, []), jobs=request.jobs, scheduler=request.scheduler)
    with sole_crawl(project):
        catalog = load_catalog(project)
        matches = _matches(catalog, request)
        marked = {each.id for each in catalog.outlines() if each.benchmark and each.id}
        targets = list(targets_of(catalog, matches.keys() | marked))
        with closing(crawling.workers_for(project, crawl, local, progress)) as workers:
            _look_at(targets, workers)
            if not after_crawl and (outdated := [each.subject.path for each in targets if _needs_crawl(each)]):
                return outdated
            for each in targets:
                if not each.files.digest:
                    warn(f"{each.subject.path}: its data is out of reach, so its profile stays as it is")
            wanted = [each for each in targets if each.subject.id in matches and each.files.digest]
            benchmarks = [each for each in targets if each.subject.id in marked and each.files.digest]
            passes = Passes(project, request, _tokens(project), _digest_of(benchmarks), progress, warn)
            profiles = passes.run(wanted, workers, partial(_items_of, benchmarks, workers, warn))
        report.bytes_read = passes.bytes_read
        record(catalog, profiles, report, warn)
    report.skipped = sorted(path for id, path in matches.items() if id not in profiles)
    return []


def _matches(catalog: LoadedCatalog, request: ProfileRequest) -> dict[int, str]:
    """The paths of the datasets to profile, by id."""
    chosen = catalog.chosen_by(request.query)
    chosen = chosen if request.paths is None else [one for one in chosen if one.path in request.paths]
    return {one.id: one.path for one in chosen if one.id not in catalog.hidden and stands_for_files(one)}


def _look_at(targets: Sequence[Target], workers: Workers) -> None:
    by_id = {each.subject.id: each for each in targets}

    def note(task: tuple[tasks.DatasetToRead, object, str], files: tasks.FileState | None) -> None:
        target = by_id[task[0].id]
        target.files = files or tasks.FileState()
        target.is_withheld |= target.files.has_withheld

    looks = ((each.subject, each.screening, each.remembered.listing if each.remembered else "") for each in targets)
    most = workers.batch_size(len(targets), _LOOKS_A_TASK)
    TaskQueue(workers).run(TaskBatch(tasks.look, batch, note) for batch in batched(looks, most))


def _needs_crawl(target: Target) -> bool:
    return target.files.fingerprint not in (None, target.block.fingerprint)


def _tokens(project: Project) -> TokenCount | None:
    if not (name := project.settings.profile.tokenizer):
        return None
    source = project.tokenizer_sources()[name]
    try:
        content = Path(source).read_bytes() if Path(source).is_absolute() else source.encode()
    except OSError as error:
        raise UsageError(f"{source}: cannot be read ({error.strerror}); mend `tokenizers` in catgen.yml") from None
    return TokenCount(source, hashlib.blake2b(content, digest_size=12).hexdigest())


def _digest_of(benchmarks: Sequence[Target]) -> str:
    """Changes when their items may have, and is known without reading them."""
    described = [(each.subject.id, each.files.digest, each.people.benchmark, each.reading) for each in benchmarks]
    return short_digest(ascii(described), 12)


def _items_of(benchmarks: Sequence[Target], workers: Workers, warn: Warn) -> tuple[BenchmarkItems, ...]:
    found: dict[int, BenchmarkItems] = {}

    def note(task: tuple[tasks.DatasetToRead, object], items: BenchmarkItems | str | None) -> None:
        if isinstance(items, BenchmarkItems):
            found[task[0].id] = items
        else:
            warn(f"{items or f'{task[0].path}: crashed the process that read it'}; its items are not looked for")

    TaskQueue(workers).run(TaskBatch(read_items, [(each.subject, each.people.benchmark)], note) for each in benchmarks)
    return tuple(items for _, items in sorted(found.items()))
