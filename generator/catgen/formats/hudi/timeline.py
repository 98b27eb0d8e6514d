"""Which files of a Hudi table are live. Each commit rewrites a file group as a new file, and the old one lingers."""

import re
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from catgen.formats._shared.faults import malformed
from catgen.formats._shared.indexes.parsing import attempt, peek, read_object
from catgen.formats.avro.container import MAGIC
from catgen.formats.avro.records import records_in
from catgen.formats.base import Damage, Plan
from catgen.model.paths import join
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

HOODIE = ".hoodie"
_NEWEST_VERSION = 9
_PROPERTIES_BYTES = 4_000_000
_PROPERTY = lazy_regex(r"^(hoodie\.[\w.]+)\s*=\s*(.*?)\s*$", re.MULTILINE)
_INSTANT = lazy_regex(r"(\d+)(?:_\d+)?\.([a-z.]+)")
_COMMITS = ("commit", "replacecommit", "deltacommit")
_BASE_FILE = lazy_regex(r"([^._][^_]*)_[\d-]+_(\d+)\.(\w+)")
_LOG_FILE = lazy_regex(r"\.([^_]+)_(\d+)\.log\.\d+(?:_[\d-]+)?")

FileGroup = tuple[str, str]
"""A partition's folder and a file id."""


class BaseFile(NamedTuple):
    instant: str
    """The time of the commit that wrote it."""
    path: str
    rows: int | None = None
    size: object = None


def read_properties(file: File) -> dict[str, str]:
    with file.open() as stream:
        text = stream.read(_PROPERTIES_BYTES).decode("latin-1")
    properties = {key: value.replace("\\", "") for key, value in _PROPERTY.findall(text)}
    version = properties.get("hoodie.table.version", "0")
    if "hoodie.table.name" not in properties or not version.isdecimal() or len(version) > 4:
        raise malformed("does not describe a Hudi table")
    if int(version) > _NEWEST_VERSION:
        raise Damage("unreadable", f"is of a Hudi table version above {_NEWEST_VERSION}, which catgen does not read")
    if properties.get("hoodie.bootstrap.base.path"):
        raise Damage("unreadable", "is of a bootstrapped Hudi table, whose columns lie elsewhere and are not read")
    return properties


def live_files(plan: Plan, source: Source, folder: str, properties: dict[str, str]) -> list[BaseFile] | None:
    """None if the timeline cannot be followed; the plan then says why."""
    timeline = join(folder, HOODIE)
    if properties.get("hoodie.timeline.layout.version") == "2":
        timeline = join(timeline, properties.get("hoodie.timeline.path", "timeline"))
    named = ((file, _INSTANT.fullmatch(file.basename)) for file in source.directly_in(timeline))
    instants = [(name[1], name[2], file) for file, name in named if name]
    commits = {instant: file for instant, action, file in instants if action in _COMMITS}
    saved = {instant for instant, action, _ in instants if action == "savepoint"}
    pending = {instant for instant, action, _ in instants if action.endswith(("inflight", "requested"))} - set(commits)
    # Older commits have been archived, apart from saved ones, and only the names of their files tell of them.
    archived_before = min(set(commits) - saved or commits, default="")
    groups, stored = _FileGroups(), False
    for file in source.under(folder):
        path = file.name.removeprefix(f"{folder}/") if folder else file.name
        if not path.startswith(f"{HOODIE}/"):
            groups.add_log(path)
            if (name := _BASE_FILE.fullmatch(file.basename)) and name[2] not in pending:
                stored = True
                if name[2] < archived_before and name[2] not in commits:
                    groups.add_base(BaseFile(name[2], path))
    if stored and not commits:
        raise Damage("malformed", "is of a Hudi table that has data files and no commit; copy its timeline again")
    for _, commit in sorted(commits.items()):
        if not attempt(plan, commit, partial(groups.apply, commit)):
            return None
    return groups.live()


@dataclass
class _FileGroups:
    newest: dict[FileGroup, BaseFile] = field(default_factory=dict)
    logged: dict[FileGroup, str] = field(default_factory=dict)
    """The instant in the name of each group's newest log."""
    replaced: set[FileGroup] = field(default_factory=set)

    def add_base(self, base: BaseFile) -> None:
        partition, _, name = base.path.rpartition("/")
        group = partition, name.partition("_")[0]
        if group not in self.newest or self.newest[group].instant <= base.instant:
            self.newest[group] = base

    def add_log(self, path: str) -> bool:
        """Whether the path is a log's."""
        partition, _, name = path.rpartition("/")
        if log := _LOG_FILE.fullmatch(name):
            self.logged[partition, log[1]] = max(log[2], self.logged.get((partition, log[1]), ""))
        return log is not None

    def apply(self, commit: File) -> None:
        described: Any = next(records_in(commit), None) if peek(commit).startswith(MAGIC) else read_object(commit)
        try:
            for written in (each for own in (described["partitionToWriteStats"] or {}).values() for each in own):
                if (path := written["path"]) and not self.add_log(path):
                    instant = _BASE_FILE.findall(path.rpartition("/")[2])[0][1]
                    rows = rows if type(rows := written.get("numWrites")) is int and rows >= 0 else None
                    self.add_base(BaseFile(instant, path, rows, written.get("fileSizeInBytes")))
            for partition, ids in (described.get("partitionToReplaceFileIds") or {}).items():
                self.replaced.update((partition, each) for each in ids)
        except (AttributeError, LookupError, TypeError):
            raise malformed("is not a valid Hudi commit") from None

    def live(self) -> list[BaseFile]:
        live = {group: base for group, base in sorted(self.newest.items()) if group not in self.replaced}
        for group, instant in self.logged.items():
            if group not in self.replaced and (group not in live or live[group].instant <= instant):
                message = "is of a Hudi table with merge-on-read logs, which catgen does not apply; compact it"
                raise Damage("unreadable", message)
        if not all(base.path.endswith(".parquet") for base in live.values()):
            raise Damage("unreadable", "is of a Hudi table whose files are not Parquet, which catgen does not read")
        return list(live.values())
