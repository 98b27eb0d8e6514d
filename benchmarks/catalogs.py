"""Everyday commands on large catalogs: beside the first release, which had no index, and as the catalog grows."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks import data, first_release
from benchmarks.running import Bench, Row, Run, agree, at_most, catgen, clean_render, faster, lean

_QUERY = "set kind:csv samples>25"
_MOST_MEGABYTES = 1000


def _crawled(bench: Bench, count: int, **environment: str) -> Path:
    """A project of tables that are just long enough to fill their previews."""
    root = bench.data(f"tiny-{count}", lambda folder: data.small_tables(folder, bench.sized(count), range(10, 31)))
    project = bench.project(root)
    catgen(project, "crawl", **environment)
    return project


def _commands(project: Path, **environment: str) -> dict[str, Callable[[], Run]]:
    some_id = min(project.glob("catalog/*/[0-9]*.yaml")).name.partition("-")[0]
    arguments = {
        "`show`": ["show", some_id],
        "`list` with a query": ["list", _QUERY],
        "`crawl` with nothing changed": ["crawl"],
        "`render` after that crawl": ["render"],
        "`render` with nothing changed": ["render"],
    }
    return {job: partial(catgen, project, *words, **environment) for job, words in arguments.items()}


def _pages(project: Path) -> list[str]:
    return sorted(page.parent.name for page in project.glob("site/datasets/[0-9]*/index.html"))


def _first_words(done: Run) -> list[str]:
    return sorted(line.split()[0] for line in done.output.splitlines())


def large_catalog(bench: Bench) -> Iterator[Row]:
    peer, count = first_release.environment(bench), bench.sized(10_000)
    projects = _crawled(bench, 10_000), _crawled(bench, 10_000, **peer)
    catgen(projects[0], "render")
    ours, theirs = _commands(projects[0]), _commands(projects[1], **peer)
    runs = bench.medians(*(commands[job] for job in ours for commands in (ours, theirs)))
    shows, lists, crawls = runs[0:2], runs[2:4], runs[4:6]
    agree("the dataset shown", *(next(word for word in each.output.split() if "/tiny-" in word) for each in shows))
    agree("ids listed", *map(_first_words, lists))
    for each in crawls:
        agree("changes", each.output.splitlines()[0], f"{count:,} datasets: {count:,} unchanged.")
    agree("pages", *map(_pages, projects))
    for job, mine, before, least in zip(ours, runs[::2], runs[1::2], (10, 6, 3, 4, 4), strict=True):
        yield faster(f"{job}, {count:,} datasets", mine, first_release.NAME, before, least)


def huge_catalog(bench: Bench) -> Iterator[Row]:
    """Each command is run once on the larger catalog, which takes minutes to crawl and to render."""

    def measure(count: int, runs: int) -> dict[str, Run]:
        project = _crawled(bench, count)
        commands = {"Clean render": partial(clean_render, project), "`check`": partial(catgen, project, "check")}
        commands |= _commands(project)
        found = dict(zip(commands, Bench(bench.work, bench.scale, runs).medians(*commands.values()), strict=True))
        agree("pages", len(_pages(project)), bench.sized(count))
        shutil.rmtree(project)
        return found

    small, large = measure(10_000, bench.runs), measure(100_000, 1)
    for job, ours in large.items():
        yield at_most(f"{job}, {bench.sized(100_000):,} datasets", ours, "a tenth of them", small[job], 12)
        yield lean(f"{job}, {bench.sized(100_000):,} datasets", ours, _MOST_MEGABYTES)
