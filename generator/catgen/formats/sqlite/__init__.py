"""SQLite databases. Each ordinary table is a shard, whose hint is the table's name."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from catgen.formats._shared.buckets import bucket_of
from catgen.formats._shared.inner_tables import shards_by_table
from catgen.formats._shared.seekable import may_be_wrapped
from catgen.formats._shared.snippets import assemble, literal, path_code
from catgen.formats.base import Batch, Contents, Count, Format, Manual, NeedsCatgen, Piece, Plan, Select, Shard, batches
from catgen.model.facts import Load
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

_MAGIC = b"SQLite format 3\0"
_JOURNALS = ("-wal", "-journal")
_TOOLS_TABLE = lazy_regex(
    rb'CREATE TABLE ["`]?(?:alembic_version|experiments|studies|coverage_schema|django_migrations|moz_\w+|sample_parts'
    rb"|sessions|migrations|Settings|Cache)\b"
)
"""MLflow, Optuna, coverage.py, Jupyter and their like keep their state in SQLite."""
_SCHEMA_BYTES = 65_536


class Sqlite(Format[str | None]):
    kind = "sqlite"
    manual = Manual(
        "Starts with `SQLite format 3`",
        "Rows of each ordinary table, with those committed to its `-wal`; tables are parts or splits",
        "A pass over each table's pages",
    )
    needs = ("apsw",)
    suffixes = (".sqlite", ".sqlite3", ".db", ".db3")
    vague_suffixes = (".db",)
    side_files = (*_JOURNALS, "-shm")

    def recognises(self, file: File, head: bytes) -> bool:
        return head.startswith(_MAGIC)

    def holds_samples(self, file: File) -> bool:
        return not _TOOLS_TABLE.search(file.read(0, _SCHEMA_BYTES))

    def plan(self, contents: Contents) -> Plan:
        plan = Plan(self.kind)
        for whole in super().plan(contents).shards:
            journals = (contents.source.get(whole.file.name + ending) for ending in _JOURNALS)
            whole = replace(whole, companions=tuple(file for file in journals if file and file.size))
            plan.shards += shards_by_table(whole, _tables_in)
        return plan

    def count(self, shard: Shard[str | None], limit: int | None) -> Count:
        from catgen.formats.sqlite.database import open_database

        with open_database(shard) as database:
            if shard.hints is None:
                return Count(0)
            table = database.table(shard.hints)
            if limit is not None and limit < shard.cost and (ids := table.row_ids()):
                return Count(ids.stop - ids.start, estimated=True, fields=table.fields)
            return Count(table.count(), fields=table.fields)

    def rows(self, shard: Shard[str | None], select: Select) -> Iterator[Batch]:
        from catgen.formats.sqlite.database import open_database

        with open_database(shard) as database:
            if shard.hints is not None:
                table = database.table(shard.hints)
                yield from batches(table.rows(select), select, first=select.start, fields=table.fields)

    def pieces(self, shard: Shard[str | None], size: int) -> Sequence[Piece]:
        """Ranges of row ids."""
        from catgen.formats.sqlite.database import open_database

        with open_database(shard) as database:
            ids = None if shard.hints is None else database.table(shard.hints).row_ids()
        if not ids:
            return [Piece(0, 0, shard.cost)]
        number = max(1, min(shard.cost // size, ids.stop - ids.start))
        step = -((ids.start - ids.stop) // number)
        return [Piece(start, min(start + step, ids.stop), shard.cost // number) for start in ids[::step]]

    def load(self, plan: Plan, source: Source) -> Load | None:
        from catgen.formats.sqlite.database import quoted

        counted = [each for each in plan.shards if each.place.counted]
        if not counted or (shard := counted[0]).hints is None:
            return None
        if len(counted) > 1 or shard.place.columns:
            raise NeedsCatgen("One query would give only one table's own rows.")
        if shard.companions or may_be_wrapped(shard.file) or bucket_of(source):
            raise NeedsCatgen("sqlite3 takes only a plain local file, and writes beside a live one.")
        query = literal(f"SELECT * FROM {quoted(shard.hints)}")
        lines = [
            f"address = Path({path_code(shard.file.shown)}).absolute().as_uri()",
            'database = sqlite3.connect(f"{address}?immutable=1", uri=True)',
            "database.row_factory = sqlite3.Row",
            f"dataset = map(dict, database.execute({query}))  # run this again for another pass",
        ]
        return assemble("import sqlite3\nfrom pathlib import Path", "\n".join(lines))


def _tables_in(whole: Shard[str | None]) -> dict[str, Shard[str | None]]:
    from catgen.formats.sqlite.database import open_database

    with open_database(whole) as database:
        return {name: replace(whole, hints=name) for name in database.table_names()}
