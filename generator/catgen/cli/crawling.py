"""The commands that read data into the catalog."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from catgen import api
from catgen.cli.options import AND_PROFILE, JOBS, SCHEDULER
from catgen.cli.output import harmless, print_table, say, tally
from catgen.cli.profiling import summarise_profile
from catgen.cli.progress import showing_progress
from catgen.cli.publishing import announce_site
from catgen.crawler.report import Report

_CRAWL_OPTIONS = (
    click.argument("roots", nargs=-1, metavar="[ROOT]..."),
    click.option("--exact", is_flag=True, help="Count in full, whatever the scan budget."),
    click.option("--refresh", is_flag=True, help="Read every dataset again, and overwrite edits inside `crawled`."),
    click.option("--strict", is_flag=True, help="Exit with 1 if any dataset has a problem."),
    click.option("--allow-missing", is_flag=True, help="Mark datasets missing even if it looks like a lost mount."),
    JOBS,
    SCHEDULER,
)


def _crawl_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_CRAWL_OPTIONS):
        command = option(command)
    return command


@click.command()
@_crawl_options
@AND_PROFILE
def build(roots: tuple[str, ...], strict: bool, **options: Any) -> None:
    """Crawl, then render the site.

    In a folder without catgen.yml, this first starts a project for the ROOTs.
    """
    with showing_progress() as progress:
        report = api.build(roots, progress=progress, **options)
    _summarise(report)
    if report.profile:
        summarise_profile(report.profile)
    if report.site:
        announce_site(report.site)
    if strict and report.with_problems:
        raise click.exceptions.Exit(1)


@click.command()
@_crawl_options
@click.option("--dry-run", is_flag=True, help="Only print each boundary with its reason.")
def crawl(roots: tuple[str, ...], strict: bool, dry_run: bool, **options: Any) -> None:
    """Update catalog/ from the data.

    A ROOT limits the crawl to it. It may be a folder inside a root, or a new root, which is added to catgen.yml.
    """
    if dry_run:
        report = _print_boundaries(roots, options)
    else:
        with showing_progress() as progress:
            report = api.crawl(roots, progress=progress, **options)
        _summarise(report)
    if report.out_of_reach or (strict and report.with_problems):
        raise click.exceptions.Exit(1)


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
def add(paths: tuple[str, ...]) -> None:
    """Register each PATH as one dataset, and read it.

    On a parent this merges the datasets beneath it; on a child it splits the dataset around it.
    """
    from catgen.crawler.register import register

    ids = register(Path.cwd(), paths)
    with showing_progress() as progress:
        report = api.crawl(paths, progress=progress)
    _summarise(report)
    if len(ids) == 1:
        print(f"Registered; see `catgen show {ids[0]}`.")
    else:
        print(f"Registered {', '.join(map(str, ids))}; see each with `catgen show ID`.")


def _print_boundaries(roots: tuple[str, ...], options: dict[str, Any]) -> Report:
    from catgen.crawler import pipeline, scope
    from catgen.discovery.boundary import Boundary, Leftover
    from catgen.model.units import format_size, plural

    project, paths = scope.open_with_roots(Path.cwd(), roots, write=False)
    with showing_progress() as progress:
        scans, report = pipeline.dry_run(project, scope.CrawlRequest(paths, **options), progress)
    rows = []
    for scan in scans:
        found: list[Boundary | Leftover] = [*scan.boundaries.values(), *scan.leftovers.values()]
        for each in sorted(found, key=lambda each: (isinstance(each, Leftover), each.path)):
            label = "dataset" if isinstance(each, Boundary) else "unclaimed"
            where = f"{scan.shown(each.path)}  ({each.explanation})"
            rows.append((label, plural(each.files, "file"), format_size(each.size), where))
    print_table(rows, "<>><")
    return report


def _summarise(report: Report) -> None:
    from catgen.model.units import format_size, plural

    changes = {
        "added": report.added,
        "updated": report.updated,
        "moved": report.moved,
        "unchanged": report.unchanged,
    }
    told = tally(changes)
    if told or not report.out_of_reach:
        print(f"{plural(report.datasets, 'dataset')}{': ' if told else ''}{told}.")
    hidden = set(report.hidden)
    if gone := set(report.missing) - hidden:
        print(f"{len(gone):,} gone; see `catgen list status:missing`.")
    if report.replaced:
        print(
            f"{len(report.replaced):,} replaced under a new boundary; delete the old descriptors with `catgen prune`."
        )
    if report.excluded:
        print(f"{len(report.excluded):,} excluded, but still in the catalog; delete with `catgen prune --excluded`.")
    if report.out_of_reach:
        print(harmless(f"Out of reach, and left as before: {', '.join(report.out_of_reach)}"))
    if with_problems := set(report.with_problems) - hidden:
        print(f"{len(with_problems):,} with problems; see `catgen list has:problem`.")
    if in_doubt := set(report.in_doubt) - hidden:
        print(f"{len(in_doubt):,} in doubt; settle the counts with `catgen review`.")
    if unclaimed := set(report.unclaimed_data) - hidden:
        print(f"{plural(len(unclaimed), 'unclaimed folder')} may be data; see `catgen review`.")
    notable = {"gone": report.missing, "with problems": report.with_problems, "in doubt": report.in_doubt}
    if told := tally({label: [path for path in paths if path in hidden] for label, paths in notable.items()}):
        print(f"Hidden, and so not listed: {told}; see their descriptors.")
    if report.unclaimed_size:
        print(f"{format_size(report.unclaimed_size)} in no dataset; see `catgen crawl --dry-run`.")
    elif not report.datasets and not report.out_of_reach:
        say("No dataset was found; register one with `catgen add PATH`.")
