"""Make the data, run catgen and its peers, check that they agree, and print the table: `python -m benchmarks`."""

import shutil
import tempfile
from pathlib import Path

import click

from benchmarks import catalogs, counts, crawls, profiles, regressions, rows, sites, verifying
from benchmarks.running import Bench

JOBS = {
    job.__name__: job
    for job in (
        crawls.small_datasets,
        crawls.many_files,
        crawls.one_dataset,
        counts.jsonl,
        counts.compressed,
        counts.csv,
        counts.webdataset,
        sites.rendering,
        sites.growth,
        catalogs.large_catalog,
        catalogs.huge_catalog,
        counts.huge_files,
        rows.last_row,
        rows.all_rows,
        profiles.profile,
        profiles.profile_growth,
        verifying.verify,
        crawls.slow_file_system,
        crawls.bucket,
        sites.browser,
        crawls.start_up,
        regressions.small_datasets_since_release,
        regressions.many_files_since_release,
        regressions.counts_since_release,
    )
}


@click.command()
@click.argument("jobs", nargs=-1, type=click.Choice(list(JOBS)))
@click.option("--work", type=click.Path(file_okay=False, path_type=Path), help="Keep the data here between runs.")
@click.option("--scale", default=1.0, help="Shrink the data, for a quick look.")
@click.option("--runs", default=3, help="Report the median of this many runs.")
def main(jobs: tuple[str, ...], work: Path | None, scale: float, runs: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench((work or Path(scratch)).resolve(), scale, runs)
        bench.work.mkdir(parents=True, exist_ok=True)
        print("| Job | catgen; peer | Result | Target | Met |\n|---|---|---|---|---|")
        for name in jobs or JOBS:
            for row in JOBS[name](bench):
                cells = row.job, row.measured, row.result, row.target, "yes" if row.met else "**no**"
                print(f"| {' | '.join(cells)} |", flush=True)
            for project in bench.work.glob("project-*"):
                shutil.rmtree(project)


main()
