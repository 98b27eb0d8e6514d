"""The table in a JSON document, and how containers of each shape become its rows."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from catgen.formats._shared.faults import too_long
from catgen.formats._shared.fields import unique_names
from catgen.formats.base.batch import size_of
from catgen.formats.base.values import RawRow
from catgen.formats.json.outline import LargeContainer, at_hand, length_of, shown_value
from catgen.formats.json.values import row_of, rows_of
from catgen.frozen import frozen
from catgen.model.facts import Doubt
from catgen.model.limits import RECORD_BYTES

EVERY_KEY = "*"
"""In a path, all the lists of an object."""

Members = Callable[[Any], Iterable[tuple[Any, Any]]]
"""Gives the keys and values of a container: those at hand, or all of them from the file."""
RowMaker = Callable[[Members], Iterator[RawRow]]


@frozen
class RowSection:
    """The rows of one container, or of one set of columns."""

    rows: RowMaker
    length: int
    split: str | None = None


@dataclass(slots=True)
class JsonTable:
    shape: str
    """`records`, `map`, `columns`, `rows` (arrays under a row of names), `splits`, `groups`, `sequence`, `record`."""
    length: int
    rows: list[RawRow]
    """All rows, or those of the start."""
    last: list[RawRow] = field(default_factory=list)
    """Rows of the end, if `rows` does not reach it."""
    path: tuple[str, ...] = ()
    """The keys that lead to it."""
    splits: dict[str, int] = field(default_factory=dict)
    heads: dict[str, list[RawRow]] = field(default_factory=dict)
    """`rows` by split."""
    inner: tuple[str, ...] = ()
    """The keys that lead from each row to the samples in it. `length` and `rows` are of the outer rows."""
    rivals: list[tuple[str, ...]] = field(default_factory=list)
    """The paths of other tables that may be the one meant."""
    doubt: Doubt | None = None
    unit: str | None = None
    source: Any = None
    """The container whose items are the rows."""
    sections: list[RowSection] = field(default_factory=list)

    @property
    def name(self) -> str:
        """As `read.records` takes it."""
        return ".".join(self.path + self.inner)


def is_open(value: Any) -> bool:
    """Whether reading stopped inside this container."""
    return isinstance(value, LargeContainer) and not value.closed


def whole_items(value: Any) -> list[Any]:
    """The whole items or members that are at hand."""
    if not isinstance(value, LargeContainer):
        return value if type(value) is list else list(value.values())
    items = value.first if type(value.first) is list else value.first.values()
    return [shown_value(item) for item in items if not is_open(item)]


def members_of(value: Any) -> Iterable[tuple[Any, Any]]:
    """The whole items that are at hand, each with its key or index."""
    members = at_hand(value)
    return zip(members if type(members) is dict else range(len(members)), whole_items(value), strict=False)


def _table_of_rows(shape: str, length: int, rows: RowMaker, source: Any = None) -> JsonTable:
    return JsonTable(shape, length, list(rows(members_of)), source=source, sections=[RowSection(rows, length)])


def record_table(value: Any) -> JsonTable:
    """A value that is one row."""

    def rows(members: Members) -> Iterator[RawRow]:
        row: dict[Any, Any] = {}
        size = 0
        for key, member in members(value) if type(at_hand(value)) in (dict, list) else row_of(value).items():
            row[key if type(key) is str else len(row)] = member
            if (size := size + size_of(member)) > RECORD_BYTES:
                raise too_long()
        yield row_of(list(row.values())) if type(at_hand(value)) is list else row

    return JsonTable(
        "record", 1, [] if is_open(value) else [row_of(shown_value(value))], sections=[RowSection(rows, 1)]
    )


def array_table(value: Any) -> JsonTable:
    last = rows_of(value.last) if isinstance(value, LargeContainer) else []
    section = RowSection(lambda members: (row_of(item) for _, item in members(value)), length_of(value))
    return JsonTable("records", length_of(value), rows_of(whole_items(value)), last, source=value, sections=[section])


def joined_tables(shape: str, tables: list[JsonTable]) -> JsonTable:
    return JsonTable(
        shape,
        sum(table.length for table in tables),
        rows=[row for table in tables for row in table.rows],
        last=[row for table in tables for row in table.last],
        source=tables[-1].source,
        sections=[section for table in tables for section in table.sections],
    )


def named_rows_table(names: list[Any], value: Any, skipped: int = 0) -> JsonTable:
    """An array of arrays, less the first `skipped`, whose cells get these names."""
    unique = unique_names(map(str, names))

    def rows(members: Members) -> Iterator[RawRow]:
        for _, row in islice(members(value), skipped, None):
            yield dict(zip(unique, row, strict=False)) if type(row) is list else row_of(row)

    return _table_of_rows("rows", length_of(value) - skipped, rows, value)


def columns_table(members: dict[str, Any]) -> JsonTable:
    """An object with a container for each column."""
    columns = list(members.values())

    def rows(cells: Members) -> Iterator[RawRow]:
        for row in zip(*map(cells, columns), strict=False):
            yield {name: cell for name, (_, cell) in zip(members, row, strict=True)}

    return _table_of_rows("columns", length_of(columns[0]), rows)


def map_table(value: Any) -> JsonTable:
    """The values of an object, each with its key."""

    def rows(items: Members) -> Iterator[RawRow]:
        return (_keyed(key, item) for key, item in items(value))

    return _table_of_rows("map", length_of(value), rows, value)


def groups_table(members: dict[str, Any]) -> JsonTable | None:
    """The items of all the lists, each with its list's key."""

    def group(key: str, value: Any) -> JsonTable:
        def rows(items: Members) -> Iterator[RawRow]:
            return (_keyed(key, item) for _, item in items(value))

        return _table_of_rows("records", length_of(value), rows, value)

    if not (lists := {key: value for key, value in members.items() if type(at_hand(value)) is list}):
        return None
    joined = joined_tables("groups", [group(key, value) for key, value in lists.items()])
    return replace(joined, path=(EVERY_KEY,), rivals=[(max(lists, key=lambda key: length_of(lists[key])),)])


def _keyed(key: str, item: Any) -> RawRow:
    row = row_of(item)
    return {"_key" if "key" in row else "key": key, **row}
