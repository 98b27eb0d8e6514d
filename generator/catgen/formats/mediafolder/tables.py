"""Tables beside media, whose rows name the files."""

from collections.abc import Container, Iterator
from functools import cached_property

from catgen.conventions.folders import is_note_folder
from catgen.formats._shared.compression import read_head
from catgen.formats._shared.media import METADATA_TABLES
from catgen.formats.base import Budget, Damage, Format, Select, Shard
from catgen.formats.base.values import RawRow
from catgen.formats.registry import all_formats
from catgen.frozen import frozen
from catgen.storage.files import File, Source

_KINDS = {"jsonl": "jsonl", "csv": "csv", "tsv": "csv", "parquet": "parquet", "json": "json"}
_TABLE_SUFFIXES = tuple(f".{suffix}" for suffix in _KINDS)
_FIRST_ROWS = Budget(rows=500, bytes=2_000_000)
_TABLES_A_FOLDER = 8
_TRIES = 3
_MOST_READ = 12


def reader_of(table: File) -> tuple[Format, Shard]:
    kind = _KINDS[table.name.rpartition(".")[2]]
    if kind == "json" and all_formats()["jsonl"].recognises(table, read_head(table)):
        kind = "jsonl"
    return all_formats()[kind], Shard(kind, table)


def table_rows(table: File, select: Select) -> Iterator[RawRow]:
    format_, shard = reader_of(table)
    try:
        for batch in format_.rows(shard, select):
            yield from batch.rows()
    except Damage as damage:
        raise Damage(damage.code, f"is described by {table.name}, which {damage.message}") from damage


def first_rows(table: File) -> list[RawRow]:
    """No rows if it cannot be read: the media are sound without it."""
    try:
        format_, shard = reader_of(table)
        return format_.sample(shard, _FIRST_ROWS).rows
    except (Damage, OSError):
        return []


def file_named(value: object, base: str, source: Source, suffix: str = "") -> File | None:
    """The listed file that a cell names, relative to the folder `base`."""
    return source.get(f"{value}{suffix}".replace("\\", "/"), base) if type(value) in (str, int) else None


def folders_upwards(folder: str) -> Iterator[str]:
    """`a/b`, `a` and the dataset's own folder for `a/b`."""
    yield folder
    while folder:
        folder = folder.rpartition("/")[0]
        yield folder


@frozen
class TableJoin:
    """How a table names media: `train.csv` may give `images/17.png` as the id 17."""

    table: File
    column: str
    base: str
    """The folder that the names are relative to."""
    suffix: str
    """What the names lack."""

    def __repr__(self) -> str:
        return f"TableJoin{self.table.name, self.column, self.base, self.suffix}"

    def file_of(self, row: RawRow, source: Source) -> File | None:
        return file_named(row.get(self.column), self.base, source, self.suffix)


class JoinFinder:
    """Finds the table that describes some media, from the first rows of those near them."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._rows: dict[str, list[RawRow]] = {}

    def find(self, first: File, folders: Container[str], split: str | None, *, labelled: bool) -> TableJoin | None:
        """Files that have a label from their folder are joined only to a table that is called `metadata`."""
        above = list(folders_upwards(first.folder))
        near = [table for folder in above for table in self._by_folder.get(folder, ())]
        near.sort(key=lambda table: _rank(table.basename, split))
        for table in near[:_TRIES]:
            if table.basename in METADATA_TABLES or not labelled:
                join = self._join(table, [table.folder, *above], first.name[first.name.rfind(".") :])
                if join and any(file.size and file.folder in folders for file in self._named(join)):
                    return join
        return None

    @cached_property
    def _by_folder(self) -> dict[str, list[File]]:
        """A folder's tables include those of its `meta/` or `annotations/`."""
        found: dict[str, list[File]] = {}
        for file in self._source.ending_with(_TABLE_SUFFIXES):
            if file.size and not file.basename.startswith("."):
                parent, _, name = file.folder.rpartition("/")
                tables = found.setdefault(parent if is_note_folder(name) else file.folder, [])
                if len(tables) < _TABLES_A_FOLDER or file.basename in METADATA_TABLES:
                    tables.append(file)
        return found

    def _join(self, table: File, bases: list[str], suffix: str) -> TableJoin | None:
        if table.name not in self._rows and len(self._rows) < _MOST_READ:
            self._rows[table.name] = first_rows(table)
        rows = self._rows.get(table.name, [])
        columns = rows[0] if rows else ()
        for join in (TableJoin(table, name, base, end) for name in columns for base in bases for end in ("", suffix)):
            # A header that names a file is a row: the table has no header.
            if self._named(join, 3) and not self._source.get(join.column + join.suffix, join.base):
                return join if rows[0][join.column] != "" and len(self._named(join)) > len(rows) // 10 else None
        return None

    def _named(self, join: TableJoin, rows: int | None = None) -> list[File]:
        return [file for row in self._rows[join.table.name][:rows] if (file := join.file_of(row, self._source))]


def _rank(name: str, split: str | None) -> tuple[bool, bool, bool, int]:
    return name not in METADATA_TABLES, (split or "train") not in name, name != "validated.tsv", len(name)
