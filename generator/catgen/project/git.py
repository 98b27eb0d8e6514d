"""Run git in a folder."""

import os
import re
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from catgen.errors import CatgenError
from catgen.regexes import lazy_regex

_SCP = lazy_regex(r"(?P<login>[^/:\s]+):(?!//)/?(?P<path>\S+)")


class ToolError(CatgenError):
    """Another program is absent, or failed."""


def run_tool(command: Sequence[str], folder: Path, environment: Mapping[str, str], given: str = "") -> str:
    """A program's output, less its last line end."""
    try:
        done = subprocess.run(
            command, cwd=folder, env={**os.environ, **environment}, input=os.fsencode(given), capture_output=True
        )
    except OSError as error:
        raise ToolError(f"{command[0]} cannot be run ({error.strerror}); install it on this machine") from None
    if done.returncode:
        complaint = re.sub(r"://[^/\s]*@", "://", " ".join(done.stderr.decode(errors="replace").split()))
        raise ToolError(f"`{' '.join(command[:2])}` failed in {folder} ({complaint}); mend that, then run again")
    return os.fsdecode(done.stdout).removesuffix("\n")


def as_url(remote: str) -> str:
    """Git's short form `git@host:lab/a.git` as `ssh://git@host/lab/a.git`. Any other address is unchanged."""
    short = _SCP.fullmatch(remote)
    return f"ssh://{short['login']}/{short['path']}" if short else remote


@dataclass(frozen=True)
class Git:
    folder: Path
    environment: Mapping[str, str] = field(default_factory=dict, repr=False)

    def run(self, *arguments: str, given: str = "", **environment: str) -> str:
        return run_tool(["git", *arguments], self.folder, {**self.environment, **environment}, given)

    def ask(self, *arguments: str, given: str = "") -> str | None:
        """Like `run`, but None if git fails or is not installed."""
        try:
            return self.run(*arguments, given=given)
        except ToolError:
            return None

    def top(self) -> Path | None:
        """The folder of the whole checkout."""
        top = self.ask("rev-parse", "--show-toplevel")
        return Path(top).resolve() if top else None
