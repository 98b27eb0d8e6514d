"""Run catgen as it was at its first release, as a peer."""

import shlex
import sys
from pathlib import Path

from benchmarks.running import Bench, run

COMMIT = "eb30841"
NAME = f"catgen at `{COMMIT}`"


def environment(bench: Bench) -> dict[str, str]:
    """The variables with which `catgen` runs that commit."""

    def unpack(folder: Path) -> None:
        archive = f"git archive {COMMIT} generator site_templates | tar -x -C {shlex.quote(str(folder))}"
        run(archive, Path(__file__).parents[1])
        run([sys.executable, "-m", "compileall", "-q", folder])

    return {"PYTHONPATH": str(bench.data(f"catgen-{COMMIT}", unpack) / "generator")}
