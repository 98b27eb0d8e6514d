"""The rows of a table of arrays, read in slices along the first dimension."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from catgen.formats._shared.arrays.array import StoredArray
from catgen.formats._shared.arrays.schema import MOST_FIELDS, fields_of, is_records
from catgen.formats._shared.arrays.tables import ArrayTable, are_weights, arrange
from catgen.formats._shared.arrays.values import values_of
from catgen.formats._shared.budget import largest_value, rows_within
from catgen.formats._shared.faults import too_large
from catgen.formats.base import Batch, Budget, Damage, Select
from catgen.formats.base.batch import BATCH_BYTES, BATCH_ROWS
from catgen.formats.base.values import PICKLE, TOO_LARGE, UNDECODABLE, Omitted, RawRow
from catgen.model.facts import Problem
from catgen.model.limits import RECORD_BYTES

_HELD_BYTES = 128_000_000
"""The most that the slices of all columns take together, where their chunks ask for more than a batch."""
_SLICE_ROWS = 4 * BATCH_ROWS
_PREVIEWED_TABLES = 8


@dataclass(slots=True)
class SliceBatch(Batch):
    """Rows that were read column by column."""

    columns: dict[str, list[Any]]
    length: int

    def __len__(self) -> int:
        return self.length

    def rows(self) -> list[RawRow]:
        if not self.columns:
            return [{} for _ in range(self.length)]
        return [dict(zip(self.columns, row, strict=False)) for row in zip(*self.columns.values(), strict=True)]

    def column(self, name: str) -> list[Any]:
        return self.columns.get(name) or [None] * self.length


def tables_of(arrays: Sequence[StoredArray]) -> list[ArrayTable] | None:
    """The tables in reading order. None where the arrays have no count, and so no rows."""
    tables = [] if are_weights(arrays) else arrange(arrays)
    return tables if tables and all(table.rows is not None for table in tables) else None


def table_batches(table: ArrayTable, wanted: range, select: Select) -> Iterator[Batch]:
    """The rows at these positions, with whole values."""
    arrays = _selected(table, select)
    row_size = max(1, sum(array.row_size for array in arrays.values()))
    if wanted and row_size > RECORD_BYTES:
        raise too_large("a row")
    readers = {name: _SliceReader(array, wanted.stop, row_size) for name, array in arrays.items()}
    fields = [field for field in fields_of(table) if select.wants(field.name)]
    most = max(1, min(BATCH_ROWS, BATCH_BYTES // row_size))
    at = wanted.start
    while at < wanted.stop:
        slices = {name: reader.rows(at, most) for name, reader in readers.items()}
        length = min([most, wanted.stop - at, *map(len, slices.values())])
        columns = {
            name: found[:length] if isinstance(found, list) else values_of(name, arrays[name], found[:length])
            for name, found in slices.items()
        }
        yield SliceBatch(_spread_records(table, columns, select), length, fields=fields, split=table.split)
        at += length
    for reader in readers.values():
        if reader.damage:
            raise reader.damage


class _SliceReader:
    """Reads one array forwards. It holds a slice that ends where a chunk does, so that none is unpacked twice."""

    def __init__(self, array: StoredArray, stop: int, table_row_size: int) -> None:
        self._array, self._stop = array, stop
        usual = min(BATCH_ROWS if array.native or array.dtype.hasobject else _SLICE_ROWS, BATCH_BYTES // table_row_size)
        self._length = max(1, min(max(1, usual // array.step) * array.step, _HELD_BYTES // table_row_size))
        self._start = 0
        self._held: Any = ()
        self.damage: Damage | None = None
        """Met just after the rows that are held."""

    def rows(self, start: int, most: int) -> Any:
        """At least one row from `start`: an array, or a list of `PICKLE`."""
        if start >= self._start + len(self._held):
            if self.damage:
                raise self.damage
            self._held = ()
            stop = start + self._length
            if self._length >= self._array.step:
                stop -= stop % self._array.step
            self._start, self._held = start, self._sound_rows(start, min(stop, self._stop))
        return self._held[start - self._start : start - self._start + most]

    def _sound_rows(self, start: int, stop: int) -> Any:
        """The slice, or as much of its start as comes before damage, found by halving."""
        sound, unsound, found, end = start, stop + 1, None, stop
        while sound + 1 < unsound:
            try:
                found, sound = self._array.read(start, end), end
            except Damage as damage:
                self.damage, unsound = self.damage or damage, end
            end = (sound + unsound) // 2
        if found is None and self.damage:
            raise self.damage
        if found is PICKLE:
            return [PICKLE] * (sound - start)
        if isinstance(found, Omitted):
            cause = Damage("unsupported", f"has an array that is not read ({found.reason}); select its other fields")
            raise too_large("a chunk") if found is TOO_LARGE else cause
        return found


def _selected(table: ArrayTable, select: Select) -> dict[str, StoredArray]:
    if is_records(table):
        (array,) = table.columns.values()
        return table.columns if any(map(select.wants, array.dtype.names)) else {}
    return {name: array for name, array in table.columns.items() if select.wants(name)}


def _spread_records(table: ArrayTable, columns: dict[str, list[Any]], select: Select) -> dict[str, list[Any]]:
    """The members of a lone array of records are the table's columns."""
    if not columns or not is_records(table):
        return columns
    (array,), (records,) = table.columns.values(), columns.values()
    return {
        name: [record[name] if isinstance(record, dict) else record for record in records]
        for name in filter(select.wants, array.dtype.names)
    }


def preview_batch(table: ArrayTable, wanted: range, select: Select, left: Budget, file: str) -> Batch:
    """As many of these rows as are `left` of the budget. A column that is too large or damaged is marked so."""
    chosen = dict(list(_selected(table, select).items())[:MOST_FIELDS])
    light = {name: array for name, array in chosen.items() if array.row_size <= largest_value(select.budget)}
    row_size = sum(array.row_size for array in light.values())
    wanted = wanted[: rows_within(left, len(wanted), row_size * len(wanted))]
    columns: dict[str, list[Any]] = {name: [TOO_LARGE] * len(wanted) for name in chosen}
    problems: list[Problem] = []
    room = 2 * largest_value(select.budget)
    for name, array in sorted(light.items(), key=lambda item: item[1].row_size):
        if (room := room - len(wanted) * array.row_size) < 0:
            break
        stop = wanted.stop if array.preview_rows is None else min(wanted.stop, array.preview_rows)
        try:
            if stop > wanted.start:
                found = array.read(wanted.start, stop)
                values = [found] * len(wanted) if isinstance(found, Omitted) else values_of(name, array, found)
                columns[name][: len(values)] = values
        except Damage as damage:
            columns[name], problems = [UNDECODABLE] * len(wanted), [damage.problem(file)]
    fields = [field for field in fields_of(table) if select.wants(field.name)]
    columns = _spread_records(table, columns, select)
    return SliceBatch(columns, len(wanted), fields=fields, split=table.split, problems=problems)


def previewed_tables(arrays: Sequence[StoredArray]) -> list[ArrayTable]:
    """The tables that a sample reads: the first of each split, or the first few if there are no splits."""
    tables = [] if are_weights(arrays) else [table for table in arrange(arrays) if table.rows]
    firsts: dict[str | None, ArrayTable] = {}
    for table in tables:
        firsts.setdefault(table.split, table)
    return (list(firsts.values()) if len(firsts) > 1 else tables)[:_PREVIEWED_TABLES]


def batches_across(tables: Sequence[ArrayTable], wanted: range, select: Select, file: str) -> Iterator[Batch]:
    """The rows at these positions, counting through one table after the other."""
    first, left = 0, select.budget
    for table in tables:
        own = range(table.rows or 0)[max(0, wanted.start - first) : max(0, wanted.stop - first)]
        first += table.rows or 0
        if own and left is None:
            yield from table_batches(table, own, select)
        elif own and left is not None:
            yield (batch := preview_batch(table, own, select, left, file))
            sizes = (
                array.row_size for array in table.columns.values() if array.row_size <= largest_value(select.budget)
            )
            left = Budget(left.rows - len(batch), left.bytes - len(batch) * sum(sizes))
            if len(batch) < len(own) or min(left.rows, left.bytes) <= 0:
                return
