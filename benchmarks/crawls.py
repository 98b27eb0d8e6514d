"""Crawls of many datasets and many files, on quick and slow file systems and in a bucket."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks import data
from benchmarks.running import OFFLINE, Bench, Row, Run, agree, at_most, catgen, faster, lean, listed, run

_HERE = Path(__file__).parent


def tables(bench: Bench, count: int) -> Path:
    return bench.data(f"tables-{count}", lambda folder: data.small_tables(folder, bench.sized(count)))


def first_crawls(bench: Bench, *roots: Path) -> tuple[list[Run], list[Path]]:
    """Each root crawled into an empty catalog, and the projects that hold the results."""
    projects = {}

    def crawl(root: Path) -> Run:
        projects[root] = bench.project(root)
        return catgen(projects[root], "crawl")

    return bench.medians(*(lambda root=root: crawl(root) for root in roots)), list(projects.values())


def small_datasets(bench: Bench) -> Iterator[Row]:
    root, projects = tables(bench, 1000), []

    def ours() -> Run:
        projects.append(bench.project(root))
        return catgen(projects[-1], "crawl")

    def peer(name: str) -> Run:
        return run([sys.executable, _HERE / "peers/describe.py", name, root])

    mine, duckdb, datasets = bench.medians(ours, lambda: peer("duckdb"), lambda: peer("datasets"))
    answers = {
        name: [each["samples"], [field["name"] for field in each["fields"]], len(each["sample_rows"])]
        for name, each in listed(projects[-1]).items()
    }
    for name, theirs in (("DuckDB", duckdb), ("`datasets`", datasets)):
        agree(name, answers, json.loads(theirs.output))
        yield faster(f"First crawl, {len(answers):,} small Parquet, JSONL and CSV datasets", mine, name, theirs, 5)


def files_in_datasets(bench: Bench, datasets: int) -> Path:
    return bench.data(f"files-{datasets}", lambda folder: data.many_files(folder, datasets, 100 * bench.sized(100)))


def many_files(bench: Bench) -> Iterator[Row]:
    roots = [files_in_datasets(bench, datasets) for datasets in (10, 100)]
    (small, large), (_, project) = first_crawls(bench, *roots)
    total = f"{10_000 * bench.sized(100):,} files"
    find = ["find", roots[1], "-type", "f", "-fprintf", bench.work / "found", r"%s %T@\n"]
    again, found = bench.medians(lambda: catgen(project, "crawl"), lambda: run(find))
    agree(
        "files", sum(each["files"] for each in listed(project).values()), (bench.work / "found").read_text().count("\n")
    )
    agree("changes", again.output.splitlines()[0], "100 datasets: 100 unchanged.")
    yield at_most(f"Crawl with nothing changed, {total}", again, "`find`", found, 3)
    yield at_most(f"First crawl, {total}", large, "a tenth of them", small, 12)
    yield lean(f"First crawl, {total}", large)


def huge_datasets(bench: Bench) -> Iterator[tuple[str, Path, int]]:
    """Roots of one dataset each: what it is made of, the root, and its samples."""
    pictures, shards = 100 * bench.sized(10_000), bench.sized(100_000)
    for what, make, samples in [
        (f"{pictures:,} pictures", lambda folder: data.many_files(folder, 1, pictures), pictures),
        (f"{shards:,} JSONL shards", lambda folder: data.sharded(folder / data.name(0), 0, shards), 5 * shards),
    ]:
        yield what, bench.data(f"one-of-{what.split()[-1]}", make), samples


def one_dataset(bench: Bench) -> Iterator[Row]:
    for what, root, samples in huge_datasets(bench):
        project = bench.project(root)
        ours = catgen(project, "crawl")
        agree(what, [each["samples"] for each in listed(project).values()], [samples])
        yield lean(f"First crawl, one dataset of {what}", ours)


def slow_file_system(bench: Bench) -> Iterator[Row]:
    def make(folder: Path) -> None:
        for number in range(bench.sized(100)):
            data.sharded(folder / data.name(number), number, 60)

    root, library = bench.data("slow", make), bench.work / "slow_calls.so"
    run(["cc", "-shared", "-fPIC", "-O2", "-o", library, _HERE / "slow_calls.c", "-ldl"])
    projects = bench.project(root), bench.project(root)
    slowed = {"LD_PRELOAD": str(library), "SLOW_ROOT": str(root.resolve())}
    parallel, serial = catgen(projects[0], "crawl", **slowed), catgen(projects[1], "crawl", "--jobs", "1", **slowed)
    agree(
        "fingerprints",
        *(
            {name: (each["samples"], each["fingerprint"]) for name, each in listed(project).items()}
            for project in projects
        ),
    )
    job = f"First crawl, {60 * bench.sized(100):,} shards, 2 ms added to each call on the data"
    yield faster(job, parallel, "`--jobs 1`", serial, 10)


def bucket(bench: Bench) -> Iterator[Row]:
    import boto3

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    endpoint, keys = f"http://127.0.0.1:{port}", 100 * bench.sized(30)
    os.environ.update(OFFLINE)
    with tempfile.NamedTemporaryFile("a+") as log:
        server = subprocess.Popen(
            [sys.executable, "-m", "moto.server", "-H", "127.0.0.1", "-p", str(port)], stdout=log, stderr=log
        )
        try:
            while "Running on" not in Path(log.name).read_text() and server.poll() is None:
                time.sleep(0.1)
            client = boto3.client("s3", endpoint_url=endpoint, region_name="us-east-1")
            client.create_bucket(Bucket="lab")
            for key in range(keys):
                client.put_object(
                    Bucket="lab", Key=f"sets/{data.name(key // 100)}/part-{key % 100:05}.jsonl", Body=data.jsonl(key, 2)
                )
            project = bench.project({"path": "s3://lab/sets", "endpoint": endpoint, "region": "us-east-1"})
            for what, target in (("first crawl", "1 listing for each 1,000 keys"), ("nothing changed", "only those")):
                log.truncate(0)
                seconds = catgen(project, "crawl").seconds
                requests = [line for line in Path(log.name).read_text().splitlines() if "HTTP/1" in line]
                listings = sum("list-type" in line for line in requests)
                met = listings == -(-keys // 1000) and (what == "first crawl" or listings == len(requests))
                result = f"{listings} listings, {len(requests) - listings:,} other requests"
                yield Row(f"S3 (moto), {keys:,} keys, {what}", f"{seconds:.1f} s", result, target, met)
            agree("samples", sum(each["samples"] for each in listed(project).values()), 2 * keys)
        finally:
            server.terminate()
            server.wait()


def start_up(bench: Bench) -> Iterator[Row]:
    (ours,) = bench.medians(lambda: catgen(bench.work, "--help"))
    probe = "import sys, catgen.cli; catgen.cli.run(['--help']); print({'pyarrow', 'mkdocs'} & set(sys.modules) or '-')"
    heavy = run([sys.executable, "-c", probe]).output.splitlines()[-1]
    result = "imports neither" if heavy == "-" else f"imports {heavy}"
    yield Row("`catgen --help`", f"{ours.seconds:.2f} s", result, "no pyarrow, no MkDocs", heavy == "-")
