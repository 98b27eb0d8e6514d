"""A verification from end to end: choose the datasets, crawl those that have changed, read, compare, write."""

from collections.abc import Callable
from contextlib import closing
from functools import partial

from catgen.catalog.descriptor import Descriptor, is_live
from catgen.catalog.loaded import LoadedCatalog
from catgen.catalog.store import load_catalog
from catgen.crawler import pipeline as crawling
from catgen.crawler.report import Progress, warner
from catgen.crawler.scope import CrawlRequest, scope_of
from catgen.errors import UsageError
from catgen.execution.workers import Workers
from catgen.model.units import plural
from catgen.project.lock import sole_crawl
from catgen.project.project import Project
from catgen.verifying.request import VerifyReport, VerifyRequest
from catgen.verifying.run import VerifyRun, journal_of
from catgen.verifying.workers import verify_workers


def verify(project: Project, request: VerifyRequest, local: Workers, progress: Progress) -> VerifyReport:
    """A dataset that has changed since its last crawl is crawled first, so that its facts and its digest agree."""
    report, done = VerifyReport(), set[int]()

    def run(choose: Callable[[LoadedCatalog], list[Descriptor]], local: Workers, after_crawl: bool) -> list[Descriptor]:
        everywhere = CrawlRequest(scope_of(project, []), jobs=request.jobs, scheduler=request.scheduler)
        with sole_crawl(project):
            catalog = load_catalog(project)
            chosen = _readable(catalog, choose(catalog), request, report, progress)
            done.update(one.id for one in chosen)
            with closing(crawling.workers_for(project, everywhere, local, progress)) as workers:
                return VerifyRun(catalog, request, workers, progress, report).run(chosen, after_crawl=after_crawl)

    if outdated := run(partial(_matches, request.query), local, after_crawl=False):
        paths = [one.path for one in outdated]
        report.warnings += crawling.catch_up(project, paths, request.jobs, request.scheduler, progress)
        with closing(verify_workers(request.jobs)) as local:
            run(partial(_as_crawled, {one.id for one in outdated}), local, after_crawl=True)
    for id in done:
        journal_of(project, id).delete()
    for paths in (report.new, report.changed, report.unchanged, report.altered, report.accepted):
        paths.sort()
    return report


def _matches(query: str, catalog: LoadedCatalog) -> list[Descriptor]:
    if not (live := list(filter(is_live, catalog.chosen_by(query)))):
        raise UsageError(f"no crawl has found the data of {query or 'any dataset'}; run `catgen crawl` first")
    return live


def _as_crawled(ids: set[int], catalog: LoadedCatalog) -> list[Descriptor]:
    """These datasets, or the ones that the crawl has put in their place."""
    before = [one for one in catalog.descriptors if one.id in ids and one.outline]
    successors = {id for one in before if one.outline for id in one.outline.replaced_by}
    return [one for one in catalog.descriptors if one.id in ids or one.id in successors]


def _readable(
    catalog: LoadedCatalog, chosen: list[Descriptor], request: VerifyRequest, report: VerifyReport, progress: Progress
) -> list[Descriptor]:
    """Less the hidden ones, which are counted and never named, and those whose block cannot be written."""
    shown = [one for one in chosen if one.id not in catalog.hidden]
    if hidden := len(chosen) - len(shown):
        warner(report.warnings, progress)(f"{plural(hidden, 'hidden dataset')} not verified")
    for one in shown:
        if one.edited:
            report.unread[one.path] = "has an edit inside `crawled`; move it up with `catgen check --fix`"
        elif not is_live(one) and not (one.outline and one.outline.replaced_by):
            report.unread[one.path] = "is missing"
    readable = [one for one in shown if is_live(one) and not one.edited]
    if request.sums and len(readable) > 1:
        raise UsageError(f"--sums lists one dataset, and {len(readable):,} match; give the id or path of one")
    return readable
