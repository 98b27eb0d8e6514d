"""A Delta log, replayed from its newest sound checkpoint."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import unquote

from catgen.formats._shared.indexes.parsing import read_object, required_text
from catgen.formats.base import Damage
from catgen.formats.delta.deletions import DeletionVector, vector_of
from catgen.model.facts import Problem
from catgen.model.limits import RECORD_BYTES
from catgen.model.paths import join
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

LOG = "_delta_log"
_COMMIT = lazy_regex(r"(\d{20})\.json")
_CHECKPOINT = lazy_regex(r"(\d{20})\.checkpoint(?:\.\d{10}\.(\d{10})|\.([0-9a-f-]{36}))?\.(?:parquet|json)")
_CHECKPOINT_COLUMNS = [
    *(
        f"add.{key}"
        for key in ("path", "size", "partitionValues", "stats", "stats_parsed.numRecords", "deletionVector")
    ),
    *("metaData", "protocol", "sidecar.path"),
]
_FEATURES = {"columnMapping", "deletionVectors", "timestampNtz", "typeWidening", "v2Checkpoint", "vacuumProtocolCheck"}
_FEATURES |= {"variantType", "variantShredding", "geospatial"}
_RECORDS = lazy_regex(r'\s*\{\s*"numRecords"\s*:\s*(\d{1,19})\s*[,}]')


class AddedFile(NamedTuple):
    size: Any
    rows: int | None
    """Before deletions."""
    partition: dict[str, Any]
    vector: DeletionVector | None


@dataclass
class DeltaVersion:
    version: int = -1
    manifest: File | None = None
    """The last log file that was applied."""
    files: dict[str, AddedFile] = field(default_factory=dict)
    """The live ones, by path."""
    metadata: dict[str, Any] = field(default_factory=dict)
    fault: Problem | None = None
    """Why the replay stopped before the newest version."""

    def apply(self, version: int, file: File, actions: Iterable[dict[str, Any]]) -> None:
        """Apply all actions, or none if one is unsound."""
        added, removed, metadata = {}, [], self.metadata
        try:
            for action in actions:
                if add := action.get("add"):
                    added[_path(add)] = _data_file(add)
                elif remove := action.get("remove"):
                    removed.append(_path(remove))
                elif described := action.get("metaData"):
                    metadata = dict(described)
                elif protocol := action.get("protocol"):
                    _check(protocol)
        except (AttributeError, LookupError, TypeError, ValueError, RecursionError):
            raise Damage("malformed", "holds an action that is not valid") from None
        for path in removed:  # first, because a file with a new deletion vector is both removed and added
            self.files.pop(path, None)
        self.files |= added
        self.version, self.manifest, self.metadata = version, file, metadata


def _path(action: dict[str, Any]) -> str:
    return unquote(required_text(action["path"]))


def _check(protocol: dict[str, Any]) -> None:
    features = {name.removesuffix("-preview") for name in protocol.get("readerFeatures") or ()}
    if protocol["minReaderVersion"] > 3 or features - _FEATURES:
        raise Damage("unreadable", "needs a Delta reader feature that catgen lacks")


def _data_file(add: dict[str, Any]) -> AddedFile:
    stats = add.get("stats") or "{}"
    quick = _RECORDS.match(stats)
    rows = int(quick[1]) if quick else (add.get("stats_parsed") or json.loads(stats)).get("numRecords")
    vector = vector_of(add["deletionVector"]) if add.get("deletionVector") else None
    return AddedFile(
        add.get("size"), rows if type(rows) is int else None, dict(add.get("partitionValues") or {}), vector
    )


def replay(source: Source, folder: str) -> DeltaVersion:
    log = join(folder, LOG)
    files = source.directly_in(log)
    commits = {int(found[1]): file for file in files if (found := _COMMIT.fullmatch(file.basename))}
    checkpoints = _checkpoints(files)
    snapshot, unsound = DeltaVersion(), None
    for version, parts in sorted(checkpoints.items(), reverse=True):
        try:
            snapshot.apply(version, parts[0], (action for part in parts for action in _checkpoint(source, part)))
            break
        except Damage as damage:
            unsound = unsound or damage.problem(parts[0].name)
    newest = dict(commits) | {version: parts[0] for version, parts in checkpoints.items()}
    if pointer := source.get("_last_checkpoint", log):
        with suppress(Damage):  # only a hint
            if type(version := read_object(pointer).get("version", -1)) is int:
                newest.setdefault(version, pointer)
    for version in range(snapshot.version + 1, max(newest, default=-1) + 1):
        stale = f"; version {snapshot.version} is described" if snapshot.manifest else ""
        if version not in commits:
            gap = Damage("malformed", f"follows a gap in the Delta log, which lacks version {version}{stale}")
            snapshot.fault = unsound or gap.problem(newest[min(each for each in newest if each >= version)].name)
            break
        try:
            snapshot.apply(version, commits[version], _lines(commits[version]))
        except Damage as damage:
            snapshot.fault = Damage(damage.code, damage.message + stale).problem(commits[version].name)
            break
    return snapshot


def _checkpoints(files: list[File]) -> dict[int, list[File]]:
    """The parts of one complete checkpoint for each version that has any."""
    found: dict[tuple[int, int, str | None], list[File]] = {}
    for file in files:
        if name := _CHECKPOINT.fullmatch(file.basename):
            found.setdefault((int(name[1]), int(name[2] or 1), name[3]), []).append(file)
    return {version: parts for (version, expected, _), parts in found.items() if len(parts) == expected}


def _lines(file: File) -> Iterator[dict[str, Any]]:
    if not file.size:
        raise Damage("truncated", "is an empty commit")
    with file.open() as stream:
        while line := stream.readline(RECORD_BYTES):
            try:
                if line.strip():
                    yield json.loads(line)
            except ValueError:
                if line.endswith(b"\n"):
                    raise
                raise Damage("truncated", "ends inside an action") from None


def _checkpoint(source: Source, file: File) -> Iterator[dict[str, Any]]:
    for action in _lines(file) if file.name.endswith(".json") else _rows(file):
        if not action.get("sidecar"):
            yield action
        elif sidecar := source.get(_path(action["sidecar"]).rpartition("/")[2], f"{file.folder}/_sidecars"):
            yield from _rows(sidecar)
        else:
            raise Damage("malformed", "names a sidecar file that is absent")


def _rows(file: File) -> Iterator[dict[str, Any]]:
    from catgen.formats._shared.columnar.rows import values_of
    from catgen.formats.parquet.footer import open_parquet

    with open_parquet(file) as reader:
        for batch in reader.parquet.iter_batches(4096, columns=_CHECKPOINT_COLUMNS, use_threads=False):
            for name, column in zip(batch.schema.names, batch.columns, strict=True):
                if column.null_count < len(column):
                    yield from ({name: action} for action in values_of(column) if action is not None)
