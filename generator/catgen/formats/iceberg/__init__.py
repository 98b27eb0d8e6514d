"""Apache Iceberg tables.

The metadata is followed here. `pyiceberg` opens its absolute paths wherever they lead, so it can neither be kept
inside the roots nor read a table that was copied.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from catgen.formats._shared.columnar.table_column import TableColumn
from catgen.formats._shared.loaders import Loader, groups_of, snippet
from catgen.formats._shared.snippets import path_code
from catgen.formats.base import Contents, Count, Folder, Manual, NeedsCatgen, Plan, Role, Shard
from catgen.formats.iceberg.hints import IcebergHints, IcebergTable
from catgen.formats.iceberg.names import ENDINGS, METADATA, has_metadata
from catgen.formats.parquet.table_format import ParquetTable
from catgen.model.facts import Load
from catgen.storage.files import Source


class Iceberg(ParquetTable[IcebergHints]):
    kind = "iceberg"
    manual = Manual(
        "A `metadata` folder with `.metadata.json` files",
        "Footers of the current snapshot's files, without deleted rows",
        "The manifests; one footer a file; a pass over the keys of equality deletes",
    )
    markers = (METADATA, *(f"*{ending}" for ending in ENDINGS))
    role = Role.STORE

    def claims(self, folder: Folder) -> bool:
        return METADATA in folder.folders and has_metadata(folder)

    def plan(self, contents: Contents) -> Plan:
        from catgen.formats.iceberg.snapshot import add_table

        plan = Plan(self.kind, indexed=True)
        for folder in contents.folders:
            add_table(plan, contents.source, folder, contents.place(folder))
        return plan

    def count(self, shard: Shard[IcebergHints | None], limit: int | None) -> Count:
        return replace(super().count(shard, limit), estimated=bool(shard.hints and shard.hints.guessed))

    def columns_of(self, hints: IcebergHints) -> Sequence[TableColumn]:
        return hints.columns()

    def deleted_from(self, shard: Shard[IcebergHints]) -> Any:
        from catgen.formats.iceberg.deletes import deleted_from

        return deleted_from(shard) if shard.hints.deletes else None

    def load(self, plan: Plan, source: Source) -> Load | None:
        tables = plan.findings_of(IcebergTable)
        if len(tables) != 1 or len(groups_of(plan)) > 1:
            raise NeedsCatgen("Without a catalog, pyiceberg is set up for one table.")
        if tables[0].obstacle:
            raise NeedsCatgen(tables[0].obstacle)
        body = "return StaticTable.from_metadata(path).scan().to_arrow()"
        loader = Loader("pyiceberg", "from pyiceberg.table import StaticTable", body, "path", adds_partitions=True)
        return snippet(plan, source, loader, lambda _: path_code(source.shown(tables[0].metadata)))
