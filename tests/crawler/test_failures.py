"""Kills, full disks, rival crawls and dying workers."""

import errno
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from catgen import atomic
from tests.lab import Lab, jsonl

KILLER = """
import os, signal, sys, catgen
from catgen.catalog.check import check
from catgen.crawler import pipeline, preloaded
from catgen.reading import dataset

# Forking for each point saves starting Python for each.
for line in sys.stdin:
    folder, point = line.rsplit(" ", 1)
    if not (child := os.fork()):
        steps, replace = iter(range(1000)), os.replace

        def doomed(*arguments):
            for action in (lambda: replace(*arguments), lambda: None):
                if next(steps) == int(point):
                    os.kill(os.getpid(), signal.SIGKILL)
                action()

        os.replace = doomed
        catgen.crawl(project=folder, jobs=1)
        os._exit(0)
    print(os.waitpid(child, 0)[1], flush=True)
"""


def timeless(lab):
    masked = rb"\d{4}-\d\d-\d\dT[\d:]+Z|checksum: .*"
    return {name: re.sub(masked, b"", content) for name, content in lab.descriptors().items()}


def copy_of(lab, folder):
    shutil.copytree(lab.folder, folder)
    other = Lab(folder)
    shutil.copy(lab.folder / "catgen.yml", folder)
    return other


@pytest.fixture
def changed(lab):
    """A catalog whose data has since grown, moved, been copied, been split and gone."""
    for name in ("grows", "moves", "goes", "copied", "splits/train", "splits/test"):
        lab.dataset(name)
    lab.crawl()
    lab.edit("splits", "preview: false")
    lab.write("grows/part-1.jsonl", jsonl(2))
    (lab.data / "moves").rename(lab.data / "moved")
    shutil.rmtree(lab.data / "goes")
    shutil.copytree(lab.data / "copied", lab.data / "copy")
    (lab.folder / "catalog/test.yaml").write_text("path: data/splits/test\n")
    lab.dataset("new")
    shutil.copytree(lab.data / "new", lab.data / "twin")
    return lab


def test_a_crawl_killed_at_any_write_leaves_a_sound_catalog_and_the_next_completes_it(changed, tmp_path):
    calm = copy_of(changed, tmp_path / "calm")
    calm.crawl()
    with subprocess.Popen(
        [sys.executable, "-c", KILLER], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as killer:
        for point in range(100):
            lab = copy_of(changed, tmp_path / f"killed-{point}")
            print(lab.folder, point, file=killer.stdin, flush=True)
            if int(killer.stdout.readline()) != signal.SIGKILL:
                break
            assert lab.run("check").code == 0, point
            lab.crawl()
            assert timeless(lab) == timeless(calm), point
    assert 20 <= point < 99


def test_a_stopped_crawl_is_not_read_again(changed, opened, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("catgen.crawler.pipeline.write_root_state", interrupt)
        assert changed.run("crawl", "--jobs", "1").code == 130
    opened.clear()
    changed.crawl()
    assert opened == []


@pytest.mark.parametrize("writes", [0, 1, 4, 9])
def test_a_full_disk(changed, tmp_path, monkeypatch, writes):
    calm = copy_of(changed, tmp_path / "calm")
    calm.crawl()
    allowed, write_bytes = iter(range(writes)), atomic._write

    def filling(file, content):
        if next(allowed, None) is None:
            write_bytes(file, content[:50])
            raise OSError(errno.ENOSPC, "No space left on device")
        write_bytes(file, content)

    with monkeypatch.context() as patch:
        patch.setattr(atomic, "_write", filling)
        failed = changed.run("crawl", "--jobs", "1")
    assert (failed.code, "No space left on device" in failed.err) == (1, True)
    assert changed.run("check").code == 0
    changed.crawl()
    assert timeless(changed) == timeless(calm)


@pytest.fixture
def with_traps(tmp_path):
    """The environment of a machine on which another package has added a format."""
    package = tmp_path / "package"
    (package / "traps-1.dist-info").mkdir(parents=True)
    (package / "traps-1.dist-info/METADATA").write_text("Metadata-Version: 2.1\nName: traps\nVersion: 1\n")
    (package / "traps-1.dist-info/entry_points.txt").write_text("[catgen.formats]\ntrap = trap_format:Trap\n")
    shutil.copy(Path(__file__).with_name("trap_format.py"), package)
    return {"PYTHONPATH": str(package)}


@contextmanager
def running(command, environment, **options):
    process = subprocess.Popen(
        command, env=os.environ | environment, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, **options
    )
    try:
        yield process
    finally:
        process.kill()
        process.stderr.close()
        process.wait()


def eventually(probe):
    deadline = time.monotonic() + 90
    while not (found := probe()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def waiting_worker(folder):
    return int(eventually(lambda: next(folder.glob("waiting-*"), None)).name.partition("-")[2])


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_one_crawl_at_a_time_and_none_leaves_a_worker_or_a_lock_behind(lab, tmp_path, with_traps, stop, code):
    lab.write("slow/a.trap", f"TRAP wait {tmp_path}")
    lab.dataset("fish")
    with running(lab.command("crawl", "--jobs", "2"), with_traps, start_new_session=True) as first:
        waiting_worker(tmp_path)
        children = psutil.Process(first.pid).children(recursive=True)
        rival = lab.run("crawl")
        assert (rival.code, "another crawl is running" in rival.err) == (1, True)
        (os.killpg if stop == signal.SIGINT else os.kill)(first.pid, stop)
        assert first.wait(30) == code
        eventually(lambda: all(map(has_ended, children)))
        assert b"Traceback" not in first.stderr.read()
    (tmp_path / "go").touch()
    assert lab.run("check").code == lab.spawn("crawl", "--jobs", "1", **with_traps).code == 0
    assert (lab.get("slow").samples, lab.get("fish").samples) == (1, 3)


def test_a_file_that_kills_its_worker_costs_one_problem(lab, with_traps):
    for step in ("plan", "count", "sample"):
        lab.write(f"dies-in-{step}/part-0.trap", "TRAP fine")
        lab.write(f"dies-in-{step}/part-1.trap", f"TRAP die-in-{step}")
    lab.dataset("fish")
    ran = lab.spawn("crawl", "--jobs", "2", **with_traps)
    assert (ran.code, "Traceback" in ran.err) == (0, False)
    found = {step: lab.get(f"dies-in-{step}") for step in ("plan", "count", "sample")}
    assert {step: (each.samples, each.samples_basis, each.problems[0].file) for step, each in found.items()} == {
        "plan": (None, None, None),
        "count": (1, "partial", "part-1.trap"),
        "sample": (2, "exact", None),
    }
    assert {(each.status, len(each.problems)) for each in found.values()} == {("damaged", 1)}
    assert lab.get("fish").samples == 3


@pytest.fixture
def many(lab):
    shutil.copytree(Path(__file__).parents[2] / "examples", lab.data, dirs_exist_ok=True)
    for shard in range(250):
        lab.write(f"sharded/part-{shard}.jsonl", jsonl(3, shard))
    for folder in range(1100):
        lab.write(f"nested/{folder // 50:03}/{folder:05}/part-0.jsonl", jsonl(1, folder))
    return lab


def test_the_catalog_is_the_same_whatever_the_jobs(many, tmp_path):
    parallel = copy_of(many, tmp_path / "parallel")
    many.crawl(jobs=1)
    parallel.crawl(jobs=3)
    assert (many.get("sharded").samples, many.get("nested").samples) == (750, 1100)
    assert timeless(parallel) == timeless(many)


def test_a_dask_cluster_gives_the_same_catalog_though_a_worker_is_killed(many, tmp_path, with_traps):
    pytest.importorskip("distributed")
    many.write("slow/a.trap", f"TRAP wait {tmp_path}")
    calm = copy_of(many, tmp_path / "calm")
    file = tmp_path / "scheduler.json"
    common = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        str(file),
    ]
    quiet = with_traps | {"DASK_LOGGING__DISTRIBUTED": "critical", "DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
    worker = [sys.executable, "-m", "distributed.cli.dask_worker", "--nthreads", "1", "--no-nanny", *common]
    with (
        running([sys.executable, "-m", "distributed.cli.dask_scheduler", "--port", "0", *common], quiet),
        running(worker, quiet) as one,
        running(worker, quiet) as other,
    ):
        address = json.loads(eventually(lambda: file.exists() and file.read_text().endswith("}") and file.read_text()))[
            "address"
        ]
        with running(many.command("crawl", "--scheduler", address), with_traps) as crawl:
            {one.pid: one, other.pid: other}[waiting_worker(tmp_path)].kill()
            (tmp_path / "go").touch()
            assert crawl.wait(120) == 0, crawl.stderr.read()
    assert calm.spawn("crawl", "--jobs", "1", **with_traps).code == 0
    assert timeless(many) == timeless(calm)


def test_installing_a_format_reads_again_what_it_could_change(lab, with_traps):
    for name in ("new/a.trap", "new/b.trap"):
        lab.write(name, "TRAP fine")
    for name in ("shelf/cats/data.trap", "shelf/dogs/data.trap"):
        lab.write(name, "TRAP fine")
    (lab.folder / "catalog").mkdir(exist_ok=True)
    (lab.folder / "catalog/own.yaml").write_text("path: data/new\n")
    lab.crawl()
    assert lab.get("new").kind != "trap"
    assert lab.spawn("crawl", "--jobs", "1", **with_traps).code == 0
    assert (lab.get("new").kind, lab.get("new").samples) == ("trap", 2)
    assert [lab.get(f"shelf/{name}").kind for name in ("cats", "dogs")] == ["trap", "trap"]
    before = lab.descriptors()
    lab.crawl()  # on a machine without the format
    assert lab.descriptors() == before
