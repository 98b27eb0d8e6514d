"""A litdata item: leaves in the formats that the config lists, put together as its `data_spec` says."""

import json
import struct
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from catgen.formats._shared.binary.cursor import Cursor
from catgen.formats._shared.binary.documents import width_of
from catgen.formats._shared.binary.packed_rows import PackedRowReader
from catgen.formats._shared.binary.payloads import array_of, byte_strings_of, pixels_of
from catgen.formats._shared.faults import DECODING_ERRORS, malformed
from catgen.formats._shared.indexes.parsing import Entry
from catgen.formats.base import SHOWN_IDS, TOKENS, Select
from catgen.formats.base.values import PICKLE, RawRow, Tensor
from catgen.formats.litdata.nested import load_nested
from catgen.frozen import frozen
from catgen.model.facts import Field, FieldType

_ROOT = "value"
"""The one field of items that are neither maps nor sequences."""
_TORCH = (
    *("float32", "float32", "float64", "float64", "complex64", "complex64", "complex128", "complex128", "float16"),
    *("float16", "bfloat16", "uint8", "int8", "int16", "int16", "int32", "int32", "int64", "int64", "bool", "uint16"),
)
_NUMPY = (
    *("int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64", "float16", "float32", "float64"),
    *("complex64", "complex128", "bool"),
)
_HEADERLESS = {"no_header_tensor": _TORCH, "no_header_numpy": _NUMPY}


def _array(data: bytes, dtypes: tuple[str, ...], order: str) -> Any:
    dtype, rank = struct.unpack_from(f"{order}II", data)
    if dtype >= len(dtypes):
        return data
    return array_of(data[8 + 4 * rank :], dtypes[dtype], struct.unpack_from(f"{order}{rank}I", data, 8))


def _tensor(data: bytes) -> Any:
    """Its header was little-endian in early versions, in which the rank's first byte is not zero."""
    return _array(data, _TORCH, "<" if data[4] else ">")


_FORMATS: dict[str, tuple[FieldType, Callable[[bytes], Any]]] = {
    "str": ("text", bytes.decode),
    "text": ("text", bytes.decode),
    "bool": ("bool", lambda data: data[0] != 0),
    "int": ("int", lambda data: struct.unpack("<q", data)[0] if len(data) == 8 else int(data)),
    "float": ("float", lambda data: struct.unpack("<d", data)[0]),
    "pil": ("image", pixels_of),
    "jpeg": ("image", bytes),
    "image": ("image", bytes),
    "tifffile": ("image", bytes),
    "tiff": ("image", bytes),
    "audio": ("audio", bytes),
    "video": ("video", bytes),
    "jpeg_array": ("list", byte_strings_of),
    "numpy": ("array", lambda data: _array(data, _NUMPY, "<")),
    "tensor": ("array", _tensor),
    "json": ("mixed", load_nested),
    "pickle": ("bytes", lambda data: PICKLE),
}


def dtype_of(data_format: str) -> str | None:
    """The dtype of a flat array, which its format names by number."""
    name, _, number = data_format.partition(":")
    dtypes = _HEADERLESS.get(name, ())
    return dtypes[int(number)] if number in map(str, range(len(dtypes))) else None


def decoder_of(data_format: str) -> Callable[[bytes], Any]:
    """A leaf in a format that someone added to the library stays bytes."""
    if dtype := dtype_of(data_format):
        return lambda data: array_of(data, dtype)
    name = data_format.partition(":")[0]
    return _FORMATS[name][1] if name in _FORMATS else bytes


@frozen
class _Leaf:
    position: int
    format: str

    def field(self, name: str) -> Field:
        if dtype := dtype_of(self.format):
            return Field(name=name, type="array", native=f"{self.format.partition(':')[0]}:{dtype}")
        known = _FORMATS.get(self.format.partition(":")[0])
        return Field(name=name, type=known[0] if known else "bytes", native=self.format)


def _build(node: dict[str, Any], leaves: Iterator[Any]) -> Any:
    if node["type"] is None:
        return next(leaves)
    children = [_build(child, leaves) for child in node["children_spec"]]
    keys = json.loads(node["context"]) if isinstance(node["context"], str) and node["context"][:1] == "[" else None
    if str(node["type"]).endswith("defaultdict") and isinstance(node["context"], dict):
        keys = node["context"]["dict_context"]
    return dict(zip(map(str, keys), children, strict=True)) if keys is not None else children


def _leaves_in(template: Any) -> Iterator[_Leaf]:
    if isinstance(template, _Leaf):
        yield template
    else:
        for member in template.values() if isinstance(template, dict) else template:
            yield from _leaves_in(member)


def _filled(template: Any, values: list[Any]) -> Any:
    if isinstance(template, _Leaf):
        return values[template.position]
    if isinstance(template, dict):
        return {key: _filled(member, values) for key, member in template.items()}
    return [_filled(member, values) for member in template]


def _field(name: str, value: Any) -> Field:
    if isinstance(value, _Leaf):
        return value.field(name)
    if isinstance(value, dict):
        return Field(name=name, type="struct", fields=[_field(key, member) for key, member in value.items()])
    return Field(name=name, type="list")


@frozen
class ItemLayout:
    folder: str
    """The folder of the index that describes the items."""
    formats: tuple[str, ...]
    spec: str | None
    tokens: bool
    """Each item is a document of bare tokens."""
    named_loader: bool
    """The config names its item loader, which early versions did not."""
    compression: str | None
    packed_items: bool
    """Each item is compressed by itself."""
    encrypted: bool
    known_loader: bool

    @property
    def opaque(self) -> bool:
        """Whether the items can be counted but not read."""
        return self.encrypted or not self.known_loader

    def _template(self) -> dict[str, Any]:
        """A row with a `_Leaf` in place of each value."""
        leaves = [_Leaf(*each) for each in enumerate(self.formats)]
        try:
            item = _build(json.loads(self.spec)[1], iter(leaves)) if self.spec else leaves
        except (StopIteration, *DECODING_ERRORS):
            raise malformed("has a `data_spec` that does not fit its `data_format`") from None
        if isinstance(item, list):
            return {str(position): value for position, value in enumerate(item)}
        return item if isinstance(item, dict) else {_ROOT: item}

    def fields(self) -> list[Field]:
        return [] if self.tokens else [_field(name, value) for name, value in self._template().items()]

    def reader(self, select: Select) -> Callable[[Cursor, int], RawRow]:
        """What reads the selected columns of an item, given a cursor at it and its length."""
        if self.tokens:
            return partial(_document, dtype_of(self.formats[0]), select)
        template = {name: value for name, value in self._template().items() if select.wants(name)}
        wanted = {leaf.position for leaf in _leaves_in(template)}
        decoders = [decoder_of(each) if position in wanted else None for position, each in enumerate(self.formats)]
        packed = PackedRowReader([None] * len(decoders), decoders, select.budget)
        return lambda cursor, length: _filled(template, packed.read(cursor, length))


def _document(dtype: Any, select: Select, cursor: Cursor, length: int) -> RawRow:
    if not select.budget:
        return {TOKENS: array_of(cursor.take(length), dtype)}
    width = width_of(dtype)
    first = array_of(cursor.take(min(length, SHOWN_IDS * width)), dtype)
    return {TOKENS: Tensor(dtype, (length // width,), list(map(int, first.tolist())))}


class LitDataConfig(Entry):
    data_format: tuple[str, ...] | None = None
    data_spec: str | None = None
    item_loader: str | None = None
    compression: str | None = None
    compression_level: Any = None
    ipc_compression: str | None = None
    encryption: Any = None

    def layout(self, folder: str, *, has_dims: bool) -> ItemLayout:
        formats = self.data_format or ()
        loader = self.item_loader or ("TokensLoader" if has_dims else "PyTreeLoader")
        tokens = loader == "TokensLoader" and bool(formats and dtype_of(formats[0]))
        return ItemLayout(
            folder,
            formats,
            self.data_spec,
            tokens,
            named_loader=self.item_loader is not None,
            compression=self.compression,
            packed_items=self.compression_level == "sample",
            encrypted=bool(self.encryption),
            known_loader=tokens or loader == "PyTreeLoader",
        )

    def details(self) -> dict[str, Any]:
        tokens = self.item_loader == "TokensLoader" and self.data_format
        found = {
            "item_loader": self.item_loader,
            "compression": self.compression or self.ipc_compression,
            "dtype": dtype_of(self.data_format[0]) if tokens and self.data_format else None,
            "encryption": bool(self.encryption),
        }
        return {key: value for key, value in found.items() if value}
