"""Exact counts against the quickest tool for each format, and memory on huge files."""

import gzip
import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import zstandard

from benchmarks import data
from benchmarks.running import Bench, Row, Run, agree, at_most, catgen, lean, listed, run

_SHARDS_A_DATASET = 8
LINES = 50_000
WORDS_A_KILOBYTE = 145


def _lines() -> bytes:
    return data.jsonl(0, LINES, WORDS_A_KILOBYTE)


SHARDS: dict[str, tuple[Callable[[], bytes], int]] = {
    ".jsonl": (_lines, 150),
    ".jsonl.gz": (lambda: gzip.compress(_lines()), 20),
    ".jsonl.zst": (lambda: zstandard.compress(_lines()), 30),
    ".csv": (lambda: data.comma_separated(0, 300_000, quoted=True), 25),
    ".tar": (lambda: data.webdataset(5000), 40),
}
"""By suffix: what makes a shard, and the number of datasets."""


def shards(bench: Bench, suffix: str) -> Path:
    """A root of datasets with such shards, which are in the page cache."""
    content, datasets = SHARDS[suffix]
    root = bench.data(
        f"shards{suffix}",
        lambda folder: data.linked_shards(folder, content(), suffix, _SHARDS_A_DATASET, bench.sized(datasets)),
    )
    run(f"cat {data.name(0)}/* > /dev/null", root)
    return root


def _race(bench: Bench, suffix: str, peer: Callable[[Path], Run]) -> tuple[Run, Run, int]:
    """Returns catgen's run, the peer's, and the count that they agree on."""
    root = shards(bench, suffix)
    projects = []

    def ours() -> Run:
        projects.append(bench.project(root))
        return catgen(projects[-1], "crawl", "--exact")

    mine, theirs = bench.medians(ours, lambda: peer(root))
    found = listed(projects[-1]).values()
    samples = sum(each["samples"] for each in found)
    agree(suffix, (samples, {each["samples_basis"] for each in found}), (int(theirs.output.split()[-1]), {"exact"}))
    return mine, theirs, samples


def jsonl(bench: Bench) -> Iterator[Row]:
    ours, theirs, lines = _race(bench, ".jsonl", lambda root: run("wc -l */* | awk 'END {print $1}'", root))
    yield at_most(f"Exact count, {lines / 1e6:.0f} million JSONL lines of 1 kB", ours, "`wc -l`", theirs, 2)


def compressed(bench: Bench) -> Iterator[Row]:
    for codec, suffix, tool, most in (("gzip", ".gz", "zcat", 0.35), ("zstd", ".zst", "zstdcat", 0.7)):
        ours, theirs, lines = _race(bench, f".jsonl{suffix}", lambda root, tool=tool: run(f"{tool} */* | wc -l", root))
        yield at_most(f"The same, {lines / 1e6:.0f} million in {codec} shards", ours, f"`{tool}`", theirs, most)


def csv(bench: Bench) -> Iterator[Row]:
    query = "import duckdb; print(duckdb.sql(\"select count(*) from '*/*.csv'\").fetchall()[0][0])"
    ours, theirs, rows = _race(bench, ".csv", lambda root: run([sys.executable, "-c", query], root))
    yield at_most(
        f"Exact count, {rows / 1e6:.0f} million CSV rows, some with quoted newlines", ours, "DuckDB", theirs, 1
    )


def webdataset(bench: Bench) -> Iterator[Row]:
    command = "for shard in */*; do tar -tf $shard; done | grep -c txt$"
    ours, theirs, samples = _race(bench, ".tar", lambda root: run(command, root))
    yield at_most(f"Exact count, {samples / 1e6:.1f} million WebDataset samples", ours, "`tar -tf`", theirs, 1)


def one_jsonl(bench: Bench) -> tuple[Path, int]:
    """A folder with one huge file, and how many times that repeats its `LINES` lines."""
    repeats = bench.sized(200)

    def make(folder: Path) -> None:
        content = _lines()
        with (folder / "all.jsonl").open("wb") as file:
            file.writelines(content for _ in range(repeats))

    return bench.data("one_jsonl", make), repeats


def huge_files(bench: Bench) -> Iterator[Row]:
    lines, repeats = one_jsonl(bench)
    pictures = bench.sized(6500)

    def one_row_group(folder: Path) -> None:
        content = data.picture(0, 512)
        images = [{"bytes": content + number.to_bytes(4), "path": None} for number in range(pictures)]
        features = {"info": {"features": {"image": {"_type": "Image"}}}}
        table = pa.table({"id": range(pictures), "image": images}, metadata={"huggingface": json.dumps(features)})
        pq.write_table(table, folder / "all.parquet", row_group_size=pictures)

    for what, folder, samples in [
        ("JSONL file", lines, repeats * LINES),
        ("row group of images", bench.data("one_row_group", one_row_group), pictures),
    ]:
        ours = catgen(folder, "inspect", ".", "--json", "--exact")
        found = json.loads(ours.output)
        agree(what, (found["samples"], len(found["sample_rows"])), (samples, 10))
        yield lean(f"One {found['size'] / 1e9:.1f} GB {what}: count and preview", ours)
