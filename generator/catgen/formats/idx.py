"""MNIST's IDX files. Each is one array, and the images and labels of a split are the columns of one table."""

import math
import re
import struct
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from catgen.conventions.files import split_in, subject_of
from catgen.formats._shared.compression import Stream, open_stream
from catgen.formats._shared.faults import cut, malformed, too_large
from catgen.formats._shared.fields import unique_names
from catgen.formats.base import (
    Batch,
    Contents,
    Count,
    Damage,
    Format,
    Manual,
    NeedsCatgen,
    Piece,
    Place,
    Plan,
    Role,
    Select,
    Shard,
    sized_batches,
)
from catgen.formats.base.values import Pixels, RawRow
from catgen.model.facts import Field, FieldType, Load
from catgen.model.limits import RECORD_BYTES
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

_TYPES = {8: ("uint8", 1), 9: ("int8", 1), 11: ("int16", 2), 12: ("int32", 4), 13: ("float32", 4), 14: ("float64", 8)}
_MOST_DIMENSIONS = 8
_STEP_BYTES = 1_048_576
_ENDING = lazy_regex(r"[-_.]?(?:idx\d(?:[-_.]?(?:u?byte|short|int|float|double))?|ubyte)(?P<packed>\.\w+)?$", re.I)
_COLUMN = lazy_regex(r"(?<![a-z])(image|label)s?(?![a-z])", re.IGNORECASE)


class IdxArray(NamedTuple):
    dtype: str
    shape: tuple[int, ...]
    row_bytes: int

    @property
    def start(self) -> int:
        return 4 + 4 * len(self.shape)

    @property
    def end(self) -> int:
        return self.start + self.shape[0] * self.row_bytes

    @property
    def type(self) -> FieldType:
        if len(self.shape) == 1:
            return "float" if self.dtype.startswith("float") else "int"
        return "image" if self.dtype == "uint8" and self.shape[3:] in ((), (3,)) and len(self.shape) > 2 else "array"

    def value(self, data: bytes) -> Any:
        if self.type == "image":
            return Pixels("RGB" if self.shape[3:] else "L", self.shape[2], self.shape[1], data)
        import numpy as np

        values = np.frombuffer(data, np.dtype(self.dtype).newbyteorder(">")).astype(self.dtype)
        return values.reshape(self.shape[1:]) if self.shape[1:] else values.item()


class Idx(Format[None]):
    kind = "idx"
    manual = Manual(
        "MNIST's header, with a name such as `train-images-idx3-ubyte` or a size that fits it",
        "The first dimension; images and labels are columns; a packed copy counts once",
        "The headers; a full pass over packed files",
    )
    suffixes = (".idx1-ubyte", ".idx3-ubyte")
    role = Role.ARRAY

    def recognises(self, file: File, head: bytes) -> bool:
        array = _array_in(head)
        return array is not None and (array.end == file.size or _ENDING.search(file.basename) is not None)

    def recognises_damaged(self, name: str, head: bytes, siblings: object) -> bool:
        return _ENDING.search(name) is not None

    def plan(self, contents: Contents) -> Plan:
        tables: dict[tuple[str, str], dict[str, list[File]]] = {}
        for file in sorted(contents.files, key=lambda file: (_is_packed(file), file.name)):
            stem = _COLUMN.sub("", _ENDING.sub("", file.basename)).strip("-_.")
            tables.setdefault((file.folder, stem), {}).setdefault(_column_of(file), []).append(file)
        places = {key: _place_of(*key, contents) for key in tables}
        has_parts = len({place.part for place in places.values()}) > 1
        told = contents.source.home.read.model_fields_set & {"files", "skip", "splits"}
        plan = Plan(self.kind)
        for key, columns in tables.items():
            first, *others = files = [columns[name][0] for name in sorted(columns)]
            place = contents.place(first.name) if told else places[key]
            place = place if has_parts else replace(place, part=None)
            cost = sum(file.size for file in files if _is_packed(file))
            plan.shards.append(Shard(self.kind, first, place, tuple(others), cost=cost))
        plan.shards.sort(key=lambda shard: shard.place.split != "train")
        plan.unit = "picture" if all("image" in columns for columns in tables.values()) else None
        return plan

    def rows(self, shard: Shard[None], select: Select) -> Iterator[Batch]:
        with ExitStack() as stack:
            columns = _open(shard, stack)
            length = next(iter(columns.values()))[0].shape[0]
            first, stop = (select.piece.start, select.piece.stop) if select.piece else (0, length)
            wanted = {name: column for name, column in columns.items() if select.wants(name)}
            rows = _rows(wanted or columns, range(first + select.start, stop))
            yield from sized_batches(rows, select, first=select.start, fields=_fields(columns))

    def pieces(self, shard: Shard[None], size: int) -> Sequence[Piece]:
        with ExitStack() as stack:
            columns = _open(shard, stack).values()
            length, row_bytes = next(iter(columns))[0].shape[0], sum(array.row_bytes for array, _ in columns)
            if not length or not all(stream.seekable() for _, stream in columns):
                return [Piece(0, length, shard.file.size)]
        step = max(1, size // row_bytes)
        bounds = pairwise([*range(0, length, step), length])
        return [Piece(start, stop, (stop - start) * row_bytes) for start, stop in bounds]

    def count(self, shard: Shard[None], limit: int | None) -> Count:
        with ExitStack() as stack:
            columns = _open(shard, stack)
            checked = True
            for file, (array, stream) in zip(shard.files, columns.values(), strict=True):
                if not stream.seekable() and limit is not None and limit < file.size:
                    checked = False
                    continue
                rest = iter(partial(stream.read, _STEP_BYTES), b"")
                size = file.size if stream.seekable() else array.start + sum(map(len, rest))
                if size != array.end:
                    raise cut() if size < array.end else malformed("is longer than its header says")
            return Count(array.shape[0], estimated=not checked, fields=_fields(columns))

    def load(self, plan: Plan, source: Source) -> Load | None:
        raise NeedsCatgen("One row a sample, with each image beside its label.")


Columns = dict[str, tuple[IdxArray, Stream]]


def _array_in(head: bytes) -> IdxArray | None:
    if len(head) < 8 or head[:2] != b"\0\0" or head[2] not in _TYPES or not 0 < head[3] <= _MOST_DIMENSIONS:
        return None
    if len(head) < 4 + 4 * head[3]:
        return None
    shape, (dtype, width) = struct.unpack_from(f">{head[3]}I", head, 4), _TYPES[head[2]]
    return IdxArray(dtype, shape, width * math.prod(shape[1:])) if all(shape[1:]) else None


def _is_packed(file: File) -> bool:
    ending = _ENDING.search(file.basename)
    return bool(ending and ending["packed"])


def _column_of(file: File) -> str:
    found = _COLUMN.search(file.basename)
    return found[1].lower() if found else "value"


def _place_of(folder: str, stem: str, contents: Contents) -> Place:
    """`emnist-digits-train` is the split `train` of the part `emnist_digits`. MNIST calls its test split `t10k`."""
    stem = stem.replace("t10k", "test")
    around, named = contents.place(folder), split_in(stem)
    part = "/".join(filter(None, ("" if around.split else folder, subject_of(stem, named) if named else stem)))
    return Place(named.split if named else around.split, part or "data", around.columns)


def _open(shard: Shard[None], stack: ExitStack) -> Columns:
    """Each column's array, and its stream at the first row."""
    files, opened = shard.files, []
    for file in files:
        stream = stack.enter_context(open_stream(file))
        head = stream.read(4)
        head += stream.read(4 * head[3]) if len(head) == 4 else b""
        if (array := _array_in(head)) is None:
            raise cut("inside its header") if stream.consumed == file.size else malformed("has no IDX header")
        if array.row_bytes > RECORD_BYTES:
            raise too_large("a row")
        opened.append((array, stream))
    if len({array.shape[0] for array, _ in opened}) > 1:
        raise Damage("malformed", "has more or fewer rows than its labels; download both again")
    return dict(zip(unique_names(map(_column_of, files)), opened, strict=True))


def _fields(columns: Columns) -> list[Field]:
    return [Field(name=name, type=array.type, native=array.dtype) for name, (array, _) in columns.items()]


def _rows(columns: Columns, positions: range) -> Iterator[tuple[RawRow, int]]:
    for array, stream in columns.values() if positions else ():
        stream.seek(array.start + positions.start * array.row_bytes)
    size = sum(array.row_bytes for array, _ in columns.values())
    for _ in positions:
        row = {}
        for name, (array, stream) in columns.items():
            if len(data := stream.read(array.row_bytes)) < array.row_bytes:
                raise cut()
            row[name] = array.value(data)
        yield row, size
