"""An MDS shard's columns: their types, and the values of each encoding."""

import struct
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from typing import Any

from catgen.formats._shared.binary.payloads import array_of, byte_strings_of, pixels_of, tokens_a_row
from catgen.formats._shared.faults import malformed
from catgen.formats._shared.indexes.declared import for_counts
from catgen.formats._shared.indexes.parsing import Amount, Entry
from catgen.formats.base import Count
from catgen.formats.base.values import PICKLE
from catgen.formats.json.values import parse
from catgen.frozen import frozen
from catgen.model.facts import Field, FieldType

_DTYPES = {
    bits + offset: f"{kind}{bits}"
    for offset, kind in enumerate(("uint", "int", "float"))
    for bits in (8, 16, 32, 64)
    if (kind, bits) != ("float", 8)
}
_SEPARATORS = {"csv": ",", "tsv": "\t"}


def _number(dtype: str) -> Callable[[bytes], Any]:
    return lambda data: array_of(data, dtype, (1,))[0]


_ENCODINGS: dict[str, tuple[FieldType, Callable[[bytes], Any]]] = {
    **{dtype: ("float" if dtype.startswith("float") else "int", _number(dtype)) for dtype in _DTYPES.values()},
    "int": ("int", lambda data: struct.unpack("<q", data)[0]),
    "float": ("float", float),  # only in text shards
    "str": ("text", bytes.decode),
    "str_int": ("int", int),
    "str_float": ("float", float),
    "str_decimal": ("float", lambda data: Decimal(data.decode())),
    "json": ("mixed", parse),
    "pkl": ("bytes", lambda data: PICKLE),
    "pil": ("image", pixels_of),
    "jpeg": ("image", bytes),
    "png": ("image", bytes),
    "jpeg_array": ("list", byte_strings_of),
    "jpegarray": ("list", byte_strings_of),
    "list[jpeg]": ("list", lambda data: byte_strings_of(data[4:])),
    "list[png]": ("list", lambda data: byte_strings_of(data[4:])),
    "list[pil]": ("list", lambda data: list(map(pixels_of, byte_strings_of(data[4:])))),
}


def decoder_of(encoding: str) -> Callable[[bytes], Any]:
    """A value in an encoding that someone added to the library stays bytes."""
    name, *options = encoding.split(":")
    if name == "ndarray":
        return lambda data: _array(data, *options)
    return _ENCODINGS[name][1] if name in _ENCODINGS else bytes


def _array(data: bytes, dtype: str = "", shape: str = "") -> Any:
    """Whatever the encoding's name leaves out comes before the values."""
    at = 0 if dtype else 1
    dtype = dtype or _DTYPES[data[0]]
    if dtype not in _DTYPES.values():
        raise ValueError("not a dtype of MDS")
    if shape:
        return array_of(data[at:], dtype, [int(size) for size in shape.split(",")])
    layout = struct.Struct(f"<{data[at] >> 2}{'BHIQ'[data[at] & 3]}")
    return array_of(data[at + 1 + layout.size :], dtype, layout.unpack_from(data, at + 1))


@frozen
class MdsColumns:
    format: str
    names: tuple[str, ...]
    encodings: tuple[str, ...]
    sizes: tuple[int | None, ...]
    """None where each sample gives the length."""
    separator: str
    newline: str

    def fields(self) -> list[Field]:
        return [
            Field(name=name, type=_type_of(each), native=each)
            for name, each in zip(self.names, self.encodings, strict=True)
        ]

    def count(self, samples: int) -> Count:
        """Tokens are known where a column holds them in a fixed shape."""
        each = _tokens_a_row(self)
        return Count(samples, None if each is None else each * samples, fields=_counted_fields(self))


@lru_cache(maxsize=64)
def _counted_fields(columns: MdsColumns) -> list[Field]:
    return for_counts(columns.fields())


def _type_of(encoding: str) -> FieldType:
    name = encoding.partition(":")[0]
    return "array" if name == "ndarray" else _ENCODINGS[name][0] if name in _ENCODINGS else "bytes"


@lru_cache(maxsize=64)
def _tokens_a_row(columns: MdsColumns) -> int | None:
    for name, encoding in zip(columns.names, columns.encodings, strict=True):
        match encoding.split(":"):
            case ["ndarray", dtype, shape] if len(shape) < 40 and all(map(str.isdecimal, shape.split(","))):
                if each := tokens_a_row(name, dtype, [int(size) for size in shape.split(",")]):
                    return each
    return None


class MdsHeader(Entry):
    """What the index, and each shard's header, says of the columns."""

    format: str
    column_names: tuple[str, ...] = ()
    column_encodings: tuple[str, ...] = ()
    column_sizes: tuple[Amount | None, ...] = ()
    columns: dict[str, str] = {}  # noqa: RUF012 - pydantic copies it
    separator: str = ","
    newline: str = "\n"

    def layout(self) -> MdsColumns:
        names = self.column_names or tuple(self.columns)
        encodings = self.column_encodings or tuple(self.columns.values())
        sizes = self.column_sizes or (None,) * len(names)
        if not len(set(names)) == len(names) == len(encodings) == len(sizes):
            raise malformed("has column names, encodings and sizes that do not match")
        return MdsColumns(
            self.format, names, encodings, sizes, _SEPARATORS.get(self.format, self.separator), self.newline
        )
