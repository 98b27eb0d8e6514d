"""The crawls and the render that the first release could do too, beside it: what has been added must cost no time."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks import counts, crawls, first_release
from benchmarks.running import Bench, Row, Run, agree, at_most, catgen, clean_render, listed


class _Pair:
    """Today's catgen and the first release, each with a project of its own over one root."""

    def __init__(self, bench: Bench, root: Path) -> None:
        self._bench = bench
        self._sides = [(bench.project(root), variables) for variables in ({}, first_release.environment(bench))]

    def race(self, job: str, command: Callable[..., Run]) -> Row:
        ours, theirs = self._bench.medians(*(partial(command, project, **each) for project, each in self._sides))
        agree(job, *(_samples(project) for project, _ in self._sides))
        return at_most(job, ours, first_release.NAME, theirs, 1)


def _samples(project: Path) -> dict[str, int]:
    return {name: each["samples"] for name, each in listed(project).items()}


def _first_crawl(project: Path, *flags: str, **variables: str) -> Run:
    for folder in ("catalog", ".catgen"):
        shutil.rmtree(project / folder, ignore_errors=True)
    return catgen(project, "crawl", *flags, **variables)


def small_datasets_since_release(bench: Bench) -> Iterator[Row]:
    for count in (1000, 10_000):
        pair, many = _Pair(bench, crawls.tables(bench, count)), f"{bench.sized(count):,} small datasets"
        yield pair.race(f"First crawl, {many}", _first_crawl)
        yield pair.race(f"Clean render, {many}", clean_render)


def many_files_since_release(bench: Bench) -> Iterator[Row]:
    pair, many = _Pair(bench, crawls.files_in_datasets(bench, 100)), f"{10_000 * bench.sized(100):,} files"
    yield pair.race(f"First crawl, {many}", _first_crawl)
    yield pair.race(f"Crawl with nothing changed, {many}", lambda project, **each: catgen(project, "crawl", **each))
    for what, root, _ in crawls.huge_datasets(bench):
        yield _Pair(bench, root).race(f"First crawl, one dataset of {what}", _first_crawl)


def counts_since_release(bench: Bench) -> Iterator[Row]:
    for suffix in counts.SHARDS:
        pair = _Pair(bench, counts.shards(bench, suffix))
        yield pair.race(f"Exact count, `{suffix}`", lambda project, **each: _first_crawl(project, "--exact", **each))
