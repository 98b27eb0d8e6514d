"""The public functions. `catgen` exports them; every other module is private.

Each imports what it needs when it is called, so that importing `catgen` is quick.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from catgen.crawler.report import ProfileReport, Progress, Report
from catgen.errors import DescriptorError, UsageError
from catgen.imports import without_collecting
from catgen.profiling.request import ProfileRequest
from catgen.verifying.request import VerifyReport, VerifyRequest

if TYPE_CHECKING:
    from catgen.catalog import store
    from catgen.model.dataset import Dataset
    from catgen.model.mix import Mix

PathLike = str | os.PathLike[str]
Roots = PathLike | Sequence[PathLike]


class Catalog:
    """A project's datasets, less the hidden ones. Get one from `load_catalog`."""

    def __init__(self, loaded: "store.LoadedCatalog") -> None:
        self._loaded = loaded

    def __len__(self) -> int:
        return len(self._loaded.outlines())

    def __iter__(self) -> Iterator["Dataset"]:
        """Every dataset, sorted by path."""
        return self._loaded.datasets()

    def find(self, id_or_path: int | PathLike) -> "Dataset":
        """One dataset. Raises `UsageError` if there is none."""
        return self._loaded.find(id_or_path if isinstance(id_or_path, int) else os.fspath(id_or_path))

    def search(self, query: str) -> list["Dataset"]:
        """The datasets that match a query of the site's language, the best first."""
        return list(self._loaded.in_full(self._loaded.search(query).datasets))

    def mixes(self) -> list["Mix"]:
        """Every saved mix, by name. Raises `DescriptorError` if one cannot be understood."""
        from catgen.catalog.mixes.record import reports_of

        reports, faults = reports_of(self._loaded)
        if faults:
            raise DescriptorError(sorted(faults))
        return [report.mix for report in reports]

    def mix(self, name: str) -> "Mix":
        """One saved mix. Raises `UsageError` if there is none."""
        from catgen.catalog.mixes.record import open_mix

        return open_mix(self._loaded, name).mix

    def mix_text(self, name: str, format: str) -> str:
        """What `catgen mix NAME --format FORMAT` prints."""
        from catgen import mixing
        from catgen.catalog.mixes.record import open_mix

        return mixing.mix_text(self._loaded, open_mix(self._loaded, name), format).text

    def pin_mix(self, name: str) -> "Mix":
        """Write a mix's pin into its file, as `catgen mix NAME --pin` does."""
        from catgen import mixing
        from catgen.catalog.mixes.record import open_mix

        return mixing.pin(self._loaded, open_mix(self._loaded, name))[0].mix

    def verify_mix(self, name: str) -> list[str]:
        """A sentence for each way in which a mix differs from its pin; none if it matches."""
        from catgen import mixing
        from catgen.catalog.mixes.record import open_mix

        return list(map(str, mixing.verify(self._loaded, open_mix(self._loaded, name)).changed))


def inspect(path: PathLike, *, kind: str | None = None, exact: bool = False) -> "Dataset":
    """Read a file or folder as one dataset. Needs no project and writes nothing."""
    from catgen.catalog.resolve import dataset_of
    from catgen.reading.inspection import inspect_path

    return dataset_of(inspect_path(os.fspath(path), kind=kind, exact=exact))


def rows(
    dataset: int | PathLike,
    *,
    at: int = 0,
    limit: int | None = None,
    random: int | None = None,
    seed: int | None = None,
    split: str | None = None,
    part: str | None = None,
    fields: str | Sequence[str] | None = None,
    project: PathLike = ".",
    as_dataset: bool = False,
    kind: str | None = None,
    read: Mapping[str, Any] | None = None,
    only: Sequence[str] | None = None,
    follow_links: bool = False,
    storage: Mapping[str, str] | None = None,
) -> Any:
    """Stream a dataset's rows with whole values, as `catgen rows` does; all of them unless `limit` is given.

    It returns an iterator of dicts. With `as_dataset` the rows can be gone through again and again, and come in a
    dict by part and then by split where there are several. The arguments after that stand in for a project.
    """
    from catgen.streaming.grouping import grouped_rows
    from catgen.streaming.opening import PathSettings, open_dataset
    from catgen.streaming.output import as_python
    from catgen.streaming.traversal import RowQuery, rows_of

    names = None if fields is None else (fields,) if isinstance(fields, str) else tuple(fields)
    query = RowQuery(at, limit, random, seed, split, part, names)
    if as_dataset and query != RowQuery():
        raise UsageError(
            "`as_dataset` gives all rows of all parts and splits; leave out the arguments that choose some"
        )
    settings = PathSettings(kind, read, only, follow_links, storage)
    opened = open_dataset(dataset if isinstance(dataset, int) else os.fspath(dataset), Path(project), settings)
    return grouped_rows(opened) if as_dataset else (as_python(row.values) for row in rows_of(opened, query))


def load_catalog(project: PathLike = ".") -> Catalog:
    """Read a project's descriptors. Needs no data."""
    from catgen.catalog import store
    from catgen.project.project import open_project

    return Catalog(store.load_catalog(open_project(Path(project))))


def crawl(
    roots: Roots = (),
    *,
    project: PathLike = ".",
    exact: bool = False,
    refresh: bool = False,
    allow_missing: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Report:
    """Update `catalog/`, as `catgen crawl` does. Relative roots are relative to the project."""
    from catgen.crawler.workers import crawl_workers

    with closing(crawl_workers(jobs)) as local:  # first, so that their imports run beside these
        with without_collecting():
            from catgen.crawler import pipeline, scope

        opened, paths = scope.open_with_roots(Path(project), _listed(roots))
        request = scope.CrawlRequest(paths, exact, refresh, allow_missing, jobs, scheduler)
        return pipeline.crawl(opened, request, local, progress or Progress())


def profile(
    query: str = "",
    *,
    project: PathLike = ".",
    exact: bool = False,
    refresh: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> ProfileReport:
    """Read the rows of the matching datasets and write their profiles, as `catgen profile` does."""
    return _profile(ProfileRequest(query, exact, refresh, jobs, scheduler), project, progress)


def _profile(request: ProfileRequest, project: PathLike, progress: Progress | None) -> ProfileReport:
    from catgen.profiling.workers import profile_workers

    with closing(profile_workers(request.jobs)) as local:  # first, so that their imports run beside these
        with without_collecting():
            from catgen.profiling import pipeline
            from catgen.project.project import open_project

        return pipeline.profile(open_project(Path(project)), request, local, progress or Progress())


def verify(
    query: str = "",
    *,
    project: PathLike = ".",
    accept: bool = False,
    refresh: bool = False,
    sums: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> VerifyReport:
    """Read every byte of the matching datasets and record their digests, as `catgen verify` does."""
    from catgen.verifying.workers import verify_workers

    with closing(verify_workers(jobs)) as local:  # first, so that their imports run beside these
        with without_collecting():
            from catgen.project.project import open_project
            from catgen.verifying import pipeline

        request = VerifyRequest(query, accept, refresh, sums, jobs, scheduler)
        return pipeline.verify(open_project(Path(project)), request, local, progress or Progress())


def render(project: PathLike = ".", *, progress: Progress | None = None) -> Path:
    """Build the site from `catalog/` alone, and return its folder."""
    from catgen.project.project import open_project
    from catgen.site import build

    progress = progress or Progress()
    progress.rendering()
    return build.render(open_project(Path(project)), progress.warn)


def build(
    roots: Roots = (),
    *,
    project: PathLike = ".",
    exact: bool = False,
    refresh: bool = False,
    allow_missing: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    profile: bool = False,
) -> Report:
    """`crawl`, then `render`. A folder without `catgen.yml` is made a project first."""
    from catgen.project.init import ensure_site

    report = crawl(
        roots,
        project=project,
        exact=exact,
        refresh=refresh,
        allow_missing=allow_missing,
        jobs=jobs,
        scheduler=scheduler,
        progress=progress,
    )
    if profile and (seen := frozenset([*report.added, *report.updated, *report.moved, *report.unchanged])):
        report.profile = _profile(ProfileRequest("", exact, refresh, jobs, scheduler, seen), project, progress)
    ensure_site(Path(project))
    report.site = render(project, progress=progress)
    return report


def _listed(roots: Roots) -> list[str]:
    return [os.fspath(root) for root in ([roots] if isinstance(roots, str | os.PathLike) else roots)]
