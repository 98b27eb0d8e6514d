"""A batch's values by field, with lists and structs opened: `messages.content` holds every message's text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

from catgen.formats._shared.magic import media_type_of, text_of
from catgen.formats.base import Batch
from catgen.formats.base.values import Pairs, even_columns
from catgen.profiling.texts import EncodedTexts

_NUMBERS = (int, float, bool)


@dataclass
class Column:
    path: str
    """Dotted."""
    values: list[Any]
    rows: Sequence[int]
    """The row of each value. Below a list, a row may have several or none."""
    is_top: bool = False
    is_item: bool = False
    """Its values are the items of the lists in the column of the same path."""

    @property
    def name(self) -> str:
        return self.path.rpartition(".")[2]

    @cached_property
    def types(self) -> set[type]:
        return set(map(type, self.values))

    @cached_property
    def texts(self) -> "TextColumn | None":
        """Its text, also where that is stored as bytes; None if it has none."""
        if self.types == {str}:
            return TextColumn(self.path, self.values, self.rows)
        if self.types.isdisjoint((str, bytes)):
            return None
        pairs = zip(map(_as_text, self.values), self.rows, strict=True)
        found = [(text, row) for text, row in pairs if text is not None]
        return TextColumn(self.path, [text for text, _ in found], [row for _, row in found]) if found else None


@dataclass
class TextColumn:
    path: str
    values: list[str]
    rows: Sequence[int]

    @cached_property
    def encoded(self) -> EncodedTexts:
        try:
            return EncodedTexts(list(map(str.encode, self.values)))
        except UnicodeEncodeError:  # half of a surrogate pair
            return EncodedTexts([value.encode(errors="replace") for value in self.values])

    @property
    def valid_values(self) -> list[str]:
        """The values, for a library that takes only valid Unicode."""
        return [
            value if value.isascii() else encoded.decode()
            for value, encoded in zip(self.values, self.encoded.each, strict=True)
        ]

    def by_row(self) -> tuple[EncodedTexts, Sequence[int]]:
        """Each row's values as one text, and those rows."""
        if isinstance(self.rows, range):
            return self.encoded, self.rows
        grouped: defaultdict[int, list[bytes]] = defaultdict(list)
        for row, value in zip(self.rows, self.encoded.each, strict=True):
            grouped[row].append(value)
        return EncodedTexts([b"\n".join(values) for values in grouped.values()]), list(grouped)


def _as_text(value: Any) -> str | None:
    if type(value) is bytes:
        return None if media_type_of(value) else text_of(value)
    return value if isinstance(value, str) else None


def columns_of(batch: Batch) -> list[Column]:
    """Every field at every depth, each before its members."""
    rows = range(len(batch))
    if batch.arrow is not None:
        tops = [Column(name, batch.column(name), rows) for name in batch.arrow.schema.names]
    else:
        tops = list(_members("", batch.rows(), rows))
    for top in tops:
        top.is_top = True
    return [column for top in tops for column in _with_members(top)]


def _with_members(column: Column) -> Iterator[Column]:
    yield column
    if not column.types.isdisjoint((list, tuple, Pairs)):
        items: list[Any] = []
        rows: list[int] = []
        for value, row in zip(column.values, column.rows, strict=True):
            if type(value) is Pairs:
                value = [item for _, item in value.entries]
            if isinstance(value, list | tuple) and value and type(value[0]) not in _NUMBERS:
                items += value
                rows += [row] * len(value)
        if items:
            yield from _with_members(Column(column.path, items, rows, is_item=True))
    if dict in column.types:
        structs, within = column.values, column.rows
        if column.types != {dict}:
            kept = [(value, row) for value, row in zip(structs, within, strict=True) if type(value) is dict]
            structs, within = [value for value, _ in kept], [row for _, row in kept]
        for member in _members(f"{column.path}.", structs, within):
            yield from _with_members(member)


def _members(prefix: str, structs: Sequence[dict[str, Any]], rows: Sequence[int]) -> Iterator[Column]:
    if (common := even_columns(structs)) is not None:
        yield from (Column(f"{prefix}{name}", values, rows) for name, values in common.items())
        return
    names = dict.fromkeys(chain.from_iterable(structs))
    if len(names) * len(structs) <= 4 * sum(map(len, structs)):
        yield from (Column(f"{prefix}{name}", [struct.get(name) for struct in structs], rows) for name in names)
        return
    sparse: dict[str, tuple[list[Any], list[int]]] = {name: ([], []) for name in names}  # a map keyed by data
    for struct, row in zip(structs, rows, strict=True):
        for name, value in struct.items():
            sparse[name][0].append(value)
            sparse[name][1].append(row)
    yield from (Column(f"{prefix}{name}", values, own) for name, (values, own) in sparse.items())
