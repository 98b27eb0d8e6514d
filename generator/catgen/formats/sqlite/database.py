"""An open database. Only stored values are read: no view, trigger, virtual table or computed column is run."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property
from typing import Any

import apsw

from catgen.formats._shared.budget import largest_value
from catgen.formats._shared.faults import cut, malformed, refused_as, too_large
from catgen.formats._shared.fields import infer_fields
from catgen.formats._shared.seekable import open_seekable, read_at
from catgen.formats.base import Damage, Select, Shard
from catgen.formats.base.values import TOO_LARGE, RawRow
from catgen.formats.sqlite.files import DATABASE, ReadOnlyFiles
from catgen.model.facts import Field, FieldType
from catgen.model.limits import RECORD_BYTES
from catgen.regexes import lazy_regex

_HEADER_BYTES = 100
_HOT_JOURNAL = bytes.fromhex("d9d505f920a163d7")
_COMPUTED = 2
_LEFT_OUT = b"\0a value that is too large for a preview\0"
_SHADOW = lazy_regex(r"(.+)_(?:content|data|idx|docsize|config|segments|segdir|stat|node|parent|rowid)")
"""The tables in which a full-text or spatial index is kept."""
_AFFINITIES: dict[str, FieldType] = {"INT": "int", "CHAR": "text", "CLOB": "text", "TEXT": "text"}
_AFFINITIES |= {"REAL": "float", "FLOA": "float", "DOUB": "float"}


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


@contextmanager
def open_database(shard: Shard) -> Iterator["SqliteDatabase"]:
    """What SQLite refuses, here or in the caller's block, is `Damage`."""
    with ExitStack() as stack:
        stream, size = stack.enter_context(open_seekable(shard.file))
        streams = {DATABASE: stream}
        for file in shard.companions:
            if file.name.endswith("-wal"):
                streams[f"{DATABASE}-wal"] = stack.enter_context(file.open())
            elif file.read(0, len(_HOT_JOURNAL)) == _HOT_JOURNAL:
                raise Damage(
                    "unfinished", "is in the middle of a transaction; let it end, or open it once with sqlite3"
                )
        if len(streams) == 1:
            _check_size(read_at(stream, 0, _HEADER_BYTES), size)
        files = ReadOnlyFiles(streams)
        stack.callback(files.unregister)
        stack.enter_context(refused_as(malformed("is refused by SQLite"), (apsw.Error, UnicodeDecodeError)))
        connection = stack.enter_context(closing(apsw.Connection(DATABASE, apsw.SQLITE_OPEN_READONLY, files.name)))
        connection.drop_modules(None)
        connection.config(apsw.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1)
        connection.config(apsw.SQLITE_DBCONFIG_ENABLE_VIEW, 0)
        connection.config(apsw.SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0)
        connection.limit(apsw.SQLITE_LIMIT_ATTACHED, 0)
        connection.limit(apsw.SQLITE_LIMIT_LENGTH, RECORD_BYTES)
        # A sole reader keeps the log's index in memory, and needs no `-shm` file.
        connection.execute("PRAGMA locking_mode=EXCLUSIVE; PRAGMA cell_size_check=ON").fetchall()
        try:
            yield SqliteDatabase(connection)
        except apsw.TooBigError:
            raise too_large("a value") from None


def _check_size(header: bytes, size: int) -> None:
    page, pages = int.from_bytes(header[16:18]), int.from_bytes(header[28:32])
    is_current = header[24:28] == header[92:96]  # old writers leave the number of pages stale
    promised = pages * (page if page > 1 else 65_536) if is_current and header.startswith(b"SQLite") else 0
    if size < max(_HEADER_BYTES, promised):
        raise cut("before its last page")


class SqliteDatabase:
    def __init__(self, connection: Any) -> None:
        self._connection = connection

    def table_names(self) -> list[str]:
        """The ordinary tables. Empty ones are left out where others have rows."""
        query = "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND substr(name, 1, 7) != 'sqlite_'"
        tables = {str(name): str(sql) for name, sql in self._connection.execute(query)}
        virtual = {name for name, sql in tables.items() if not re.match(r"CREATE\s+TABLE\b", sql, re.IGNORECASE)}
        shadows = {name for name in tables if (found := _SHADOW.fullmatch(name)) and found[1] in virtual}
        names = [name for name in tables if name not in virtual | shadows]
        if virtual and not names:
            raise Damage("unsupported", "holds only virtual tables, which are not run; copy them to ordinary ones")
        has_rows = "SELECT 1 FROM {} NOT INDEXED LIMIT 1".format
        return [name for name in names if self._connection.execute(has_rows(quoted(name))).fetchall()] or names[:1]

    def table(self, name: str) -> "SqliteTable":
        return SqliteTable(self._connection, name)


class SqliteTable:
    def __init__(self, connection: Any, name: str) -> None:
        self._execute, self._from = connection.execute, f"FROM {quoted(name)} NOT INDEXED"
        columns = self._execute(f"PRAGMA table_xinfo({quoted(name)})").fetchall()
        self._declared = {column[1]: column[2] for column in columns if column[-1] != _COMPUTED}
        taken = {column[1].lower() for column in columns}
        self._row_id = next((each for each in ("rowid", "_rowid_", "oid") if each not in taken), None)
        if self._execute(f"PRAGMA index_info({quoted(name)})").fetchall():  # a table WITHOUT ROWID is an index
            self._row_id = None

    @cached_property
    def fields(self) -> list[Field]:
        """A declared type is only a wish, so where it names no storage class, the first values tell."""
        fields = []
        for name, declared in self._declared.items():
            type_ = next((each for word, each in _AFFINITIES.items() if word in declared.upper()), None)
            if type_ is None:
                column = quoted(name)
                start = f"iif(typeof({column}) IN ('blob', 'text'), substr({column}, 1, 256), {column})"
                values = self._execute(f"SELECT {start} {self._from} LIMIT 10")
                type_ = infer_fields([{name: None}, *({name: value} for (value,) in values)])[0].type
            fields.append(Field(name=name, type=type_, native=declared or None))
        return fields

    def count(self) -> int:
        return int(self._execute(f"SELECT count(*) {self._from}").get)

    def row_ids(self) -> range | None:
        """From the lowest to the highest; deleted rows leave gaps."""
        if not self._row_id:
            return None
        low, high = (self._execute(f"SELECT {end}({self._row_id}) {self._from}").get for end in ("min", "max"))
        return None if low is None else range(low, high + 1)

    def rows(self, select: Select) -> Iterator[RawRow]:
        names = list(filter(select.wants, self._declared))
        columns = list(map(quoted, names))
        if select.budget:  # the length of a blob is known without reading it
            most = largest_value(select.budget)
            columns = [f"iif(length({each}) > {most}, x'{_LEFT_OUT.hex()}', {each})" for each in columns]
        piece, within = select.piece, ""
        if piece and piece.start < piece.stop:
            within = f"WHERE {self._row_id} BETWEEN {piece.start} AND {piece.stop - 1}"
        query = f"SELECT {', '.join(columns) or 1} {self._from} {within} LIMIT -1 OFFSET {select.start}"
        for values in self._execute(query):
            shown = [TOO_LARGE if each == _LEFT_OUT else each for each in values] if select.budget else values
            yield dict(zip(names, shown, strict=False))
