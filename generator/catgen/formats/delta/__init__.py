"""Delta Lake tables.

The log is replayed here. `deltalake` follows a log's absolute paths wherever they lead, and does not tell what a
deletion vector removes without opening it.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from catgen.formats._shared.buckets import object_store_argument
from catgen.formats._shared.columnar.table_column import TableColumn
from catgen.formats._shared.fields import union_fields
from catgen.formats._shared.indexes.listed import find_listed, length_fault
from catgen.formats._shared.loaders import Loader, folder_above, folder_snippet
from catgen.formats.base import (
    Contents,
    Count,
    Damage,
    Folder,
    Manual,
    Place,
    Plan,
    Role,
    Shard,
)
from catgen.formats.delta.deletions import DeletionVector
from catgen.formats.delta.log import LOG, DeltaVersion, replay
from catgen.formats.delta.schema import DeltaSchema, schema_of
from catgen.formats.parquet.table_format import ParquetTable
from catgen.model.facts import Card, Load
from catgen.storage.files import Source


class DeltaHints(NamedTuple):
    schema: DeltaSchema
    vector: DeletionVector | None


class Delta(ParquetTable[DeltaHints]):
    kind = "delta"
    manual = Manual(
        "A `_delta_log` folder", "Footers of the live files, without deleted rows", "The log; one footer a file"
    )
    version = 2
    markers = (LOG,)
    role = Role.STORE

    def claims(self, folder: Folder) -> bool:
        return LOG in folder.folders

    def plan(self, contents: Contents) -> Plan:
        plan = Plan(self.kind, indexed=True)
        for folder in contents.folders:
            _add_table(plan, contents.source, folder, contents.place(folder))
        return plan

    def columns_of(self, hints: DeltaHints) -> Sequence[TableColumn]:
        return hints.schema.stored_columns()

    def deleted_from(self, shard: Shard[DeltaHints]) -> Any:
        return shard.hints.vector.deleted(shard.companions) if shard.hints.vector else None

    def load(self, plan: Plan, source: Source) -> Load | None:
        logs = (f"/{file.name}".partition(f"/{LOG}/") for file in source.files)
        tables = {above.lstrip("/") for above, log, _ in logs if log}
        options = object_store_argument(source)
        body = (
            f'query = QueryBuilder().register("t", DeltaTable(path{options or ""}))\n'
            'return pa.table(query.execute("select * from t").read_all())'
        )
        imports = "import pyarrow as pa\nfrom deltalake import DeltaTable, QueryBuilder"
        loader = Loader("deltalake", imports, body, "path", reads_bucket=options is not None, adds_partitions=True)
        return folder_snippet(plan, source, loader, lambda shard: folder_above(shard, tables))


def _add_table(plan: Plan, source: Source, folder: str, place: Place) -> None:
    snapshot = replay(source, folder)
    if snapshot.fault:
        plan.problems.append(snapshot.fault)
    if snapshot.manifest is None:
        if not snapshot.fault:
            plan.problems.append(Damage("unfinished", "holds no commit").problem(f"{folder}/{LOG}".lstrip("/")))
        return
    try:
        schema = schema_of(snapshot.metadata)
    except Damage as damage:
        plan.problems.append(damage.problem(snapshot.manifest.name))
        return
    plan.fields = union_fields((plan.fields, schema.fields()))
    plan.details["delta_version"] = snapshot.version
    name, description = (snapshot.metadata.get(key) for key in ("name", "description"))
    if plan.card is None and (name or description):
        plan.card = Card(name=str(name) if name else None, description=str(description) if description else None)
    for path in sorted(snapshot.files):
        _add_file(plan, source, folder, snapshot, path, schema, place)
    if not snapshot.files and not snapshot.fault:
        plan.shards.append(Shard(plan.kind, snapshot.manifest, place, known=Count(0)))


def _add_file(
    plan: Plan, source: Source, folder: str, snapshot: DeltaVersion, path: str, schema: DeltaSchema, place: Place
) -> None:
    assert snapshot.manifest
    entry = snapshot.files[path]
    vector = entry.vector
    columns = schema.partition_values(entry.partition)
    split = next((str(value) for name, value in columns if name == "split" and value), place.split)
    place = replace(place, columns=place.columns + columns, split=split)
    declared = None if entry.rows is None else Count(max(0, entry.rows - (vector.rows if vector else 0)))
    files = []
    for name in filter(None, (path, vector and vector.path)):
        name = name.removeprefix("file://").removeprefix("file:").removeprefix(f"{source.locate(folder)}/")
        if not (file := find_listed(plan, source, snapshot.manifest, folder, name, place, declared)):
            return
        files.append(file)
    problem = length_fault(files[0], entry.size)
    if vector and files[1:] and files[1].size < vector.end:
        problem = problem or Damage("truncated", "ends inside a deletion vector").problem(files[1].name)
    hints = DeltaHints(schema, vector)
    plan.shards.append(Shard(plan.kind, files[0], place, tuple(files[1:]), hints, declared=declared, damage=problem))
