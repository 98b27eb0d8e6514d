"""Rows on their way out of a format: which are asked for, and the batches that they come in."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from catgen.formats.base.results import Budget
from catgen.formats.base.values import Pixels, RawRow
from catgen.model.facts import Field, Problem

BATCH_ROWS = 4096
BATCH_BYTES = 4_000_000
"""A batch ends at about this size, so that memory does not depend on how large the rows are."""
TOKENS = "tokens"
"""The column in which a token store gives each document's ids."""

_SMALL_VALUE_BYTES = 8


@dataclass(frozen=True, slots=True)
class Piece:
    """A stretch of a shard that can be read alone. A shard's pieces, read in order, give its rows."""

    start: int
    stop: int
    """Both in the format's own measure, such as bytes or row groups."""
    size: int
    """The bytes of the file that it covers."""


@dataclass(frozen=True, slots=True)
class Select:
    """Which rows of a shard to read."""

    columns: tuple[str, ...] | None = None
    """None for all. A name that the shard lacks is passed over, and with no names the rows are empty."""
    start: int = 0
    stop: int | None = None
    """Positions as in a slice, from the first row of the piece, or else of the shard."""
    piece: Piece | None = None
    """One that `Format.pieces` gave. None stands for the whole shard."""
    budget: Budget | None = None
    """Set for a preview, which ends once the budget is spent and may omit huge values. Otherwise values are whole."""

    def wants(self, column: str) -> bool:
        return self.columns is None or column in self.columns


@dataclass(kw_only=True, slots=True)
class Batch(ABC):
    """Neighbouring rows of one shard; never none."""

    fields: Sequence[Field] = ()
    """The schema, where the format states one. Otherwise it is inferred from the rows."""
    split: str | None = None
    """The split of all these rows, where a shard holds several."""
    problems: Sequence[Problem] = ()
    """Faults that a preview has read past."""

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def rows(self) -> list[RawRow]:
        """The rows as dicts of raw values."""

    @abstractmethod
    def column(self, name: str) -> list[Any]:
        """One raw value for each row; None where a row lacks the column."""

    @property
    def arrow(self) -> Any:
        """The rows as a `pyarrow.RecordBatch` if they were read as one, and otherwise None."""
        return None


@dataclass(slots=True)
class RowBatch(Batch):
    """Rows that were read one by one."""

    held: list[RawRow]

    def __len__(self) -> int:
        return len(self.held)

    def rows(self) -> list[RawRow]:
        return self.held

    def column(self, name: str) -> list[Any]:
        return [row.get(name) for row in self.held]


def batches(
    rows: Iterable[RawRow], select: Select, *, first: int = 0, fields: Sequence[Field] = (), split: str | None = None
) -> Iterator[Batch]:
    """The selected rows and columns, in batches. If `rows` raises, the rows before that are still yielded.

    `first` is the position of the first of `rows`, for a format that has jumped ahead.
    """
    return sized_batches(((row, size_of(row)) for row in rows), select, first=first, fields=fields, split=split)


def sized_batches(
    rows: Iterable[tuple[RawRow, int]],
    select: Select,
    *,
    first: int = 0,
    fields: Sequence[Field] = (),
    split: str | None = None,
) -> Iterator[Batch]:
    """`batches`, for a format that knows each row's size in bytes."""
    if select.stop is not None and select.stop <= max(first, select.start):
        return
    columns, start, stop = select.columns, select.start, select.stop
    room = select.budget.bytes if select.budget else float("inf")
    fields = fields if columns is None else [each for each in fields if each.name in columns]
    held: list[RawRow] = []
    held_bytes = 0
    try:
        for position, (row, size) in enumerate(rows, first):
            if position < start:
                continue
            held.append(row if columns is None else {name: row[name] for name in columns if name in row})
            held_bytes += size
            if position + 1 == stop or held_bytes > room:
                break
            if len(held) == BATCH_ROWS or held_bytes > BATCH_BYTES:
                yield RowBatch(held, fields=fields, split=split)
                held, held_bytes, room = [], 0, room - held_bytes
    except Exception:
        if held:
            yield RowBatch(held, fields=fields, split=split)
        raise
    if held:
        yield RowBatch(held, fields=fields, split=split)


def size_of(value: Any) -> int:
    """About how many bytes a raw value holds. A list of numbers is judged by its first."""
    if isinstance(value, str | bytes):
        return len(value)
    if isinstance(value, dict):
        return sum(map(size_of, value.values()))
    if isinstance(value, list | tuple):
        return _SMALL_VALUE_BYTES * len(value) if value and type(value[0]) in (int, float) else sum(map(size_of, value))
    return len(value.data) if isinstance(value, Pixels) else int(getattr(value, "nbytes", _SMALL_VALUE_BYTES))
