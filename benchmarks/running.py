"""Run whole commands, and put their figures into rows."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

MOST_MEGABYTES = 500
OFFLINE = {
    "AWS_ACCESS_KEY_ID": "benchmark",
    "AWS_SECRET_ACCESS_KEY": "benchmark",
    "AWS_EC2_METADATA_DISABLED": "true",
    "NO_GCE_CHECK": "true",
    "HF_HUB_OFFLINE": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_DATASETS_OFFLINE": "1",
    "NO_MKDOCS_2_WARNING": "1",
}
_AS_INSTALLED = {"PYTHONDONTWRITEBYTECODE": ""}
"""Or catgen and its peers might compile their modules anew in every run."""


@dataclass(frozen=True)
class Bench:
    work: Path
    scale: float
    """1 for the published sizes."""
    runs: int

    def sized(self, count: int) -> int:
        return max(2, round(count * self.scale))

    def data(self, name: str, make: Callable[[Path], object]) -> Path:
        """A folder of data, made unless an earlier run left it whole."""
        folder = self.work / f"{name}@{self.scale}"
        if not (done := folder.with_name(folder.name + ".done")).exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            make(folder)
            done.touch()
        return folder

    def project(self, root: Path | dict[str, str]) -> Path:
        """A new project with an empty catalog."""
        folder = Path(tempfile.mkdtemp(dir=self.work, prefix="project-"))
        (folder / "catgen.yml").write_text(json.dumps({"roots": [root]}, default=str))
        return folder

    def medians(self, *commands: Callable[[], "Run"]) -> list["Run"]:
        """Each command's median run, the commands taking turns."""
        rounds = [[command() for command in commands] for _ in range(self.runs)]
        return [
            Run(statistics.median(each.seconds for each in runs), max(each.megabytes for each in runs), runs[-1].output)
            for runs in zip(*rounds, strict=True)
        ]


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    """The peak resident memory of the largest process."""
    output: str


@dataclass(frozen=True)
class Row:
    job: str
    measured: str
    result: str
    target: str
    met: bool


# A child starts with its parent's peak memory, so commands are started from this small process.
_MEASURER = """import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
os.write(int(sys.argv[1]), f"{time.perf_counter() - start} {usage.ru_maxrss}".encode())
sys.exit(status != 0)"""


def run(command: Sequence[object] | str, cwd: Path | None = None, **environment: str) -> Run:
    """A string is run by the shell."""
    words = ["bash", "-o", "pipefail", "-c", command] if isinstance(command, str) else list(map(str, command))
    with tempfile.TemporaryFile() as figures:
        done = subprocess.run(
            [sys.executable, "-S", "-c", _MEASURER, str(figures.fileno()), *words],
            cwd=cwd,
            env=os.environ | OFFLINE | _AS_INSTALLED | environment,
            pass_fds=[figures.fileno()],
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise SystemExit(f"{words} failed:\n{done.stderr[-3000:]}")
        seconds, kilobytes = os.pread(figures.fileno(), 100, 0).split()
    return Run(float(seconds), int(kilobytes) * 1024 / 1e6, done.stdout)


def catgen(project: Path, *arguments: object, **environment: str) -> Run:
    return run([sys.executable, "-m", "catgen", *arguments], project, **environment)


def clean_render(project: Path, **environment: str) -> Run:
    """As in a fresh checkout: with no index, and no pages of an earlier build."""
    for folder in ("site", ".catgen"):
        shutil.rmtree(project / folder, ignore_errors=True)
    return catgen(project, "render", **environment)


def listed(project: Path) -> dict[str, dict[str, Any]]:
    """The catalog's datasets by the last folder of their paths."""
    return {each["path"].rpartition("/")[2]: each for each in json.loads(catgen(project, "list", "--json").output)}


def agree(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise SystemExit(f"{what}: the answers differ: {str(ours)[:300]} and {str(theirs)[:300]}")


def at_most(job: str, ours: Run, peer: str, theirs: Run, most: float) -> Row:
    ratio = ours.seconds / theirs.seconds
    return Row(job, _both(ours, peer, theirs), f"{ratio:.2f}× the time", f"at most {most:g}×", ratio <= most)


def faster(job: str, ours: Run, peer: str, theirs: Run, least: float) -> Row:
    ratio = theirs.seconds / ours.seconds
    return Row(job, _both(ours, peer, theirs), f"{ratio:.1f}× faster", f"at least {least:g}×", ratio >= least)


def lean(job: str, ours: Run, most: int = MOST_MEGABYTES) -> Row:
    return Row(job, f"{ours.seconds:.1f} s", f"{ours.megabytes:.0f} MB", f"under {most} MB", ours.megabytes < most)


def _both(ours: Run, peer: str, theirs: Run) -> str:
    return f"{ours.seconds:.1f} s; {peer} {theirs.seconds:.1f} s"
