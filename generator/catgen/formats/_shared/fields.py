"""Fields inferred from raw rows, and the union of several schemas."""

import datetime
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain
from typing import Any

from catgen.formats._shared.magic import media_type_of, text_of
from catgen.formats.base.values import MediaFile, Omitted, Pairs, Pixels, RawRow, Tensor, columns_of
from catgen.model.facts import Field, FieldType, leaf_field

UNTYPED = "null"
"""The `native` of a field in which no value was seen. Any other type replaces it in a union."""

_NESTED_LEVELS = 5
_MEMBERS = 64
_LIST_ITEMS = 16
_BYTES_LOOKED_AT = 16
_SCALARS: dict[type, FieldType] = {bool: "bool", int: "int", float: "float", Decimal: "float", str: "text"}
_PLAIN: dict[type, FieldType] = {
    **_SCALARS,
    list: "list",
    tuple: "list",
    dict: "struct",
    Pairs: "struct",
    Pixels: "image",
    Tensor: "array",
    datetime.datetime: "time",
    datetime.date: "time",
    datetime.time: "time",
    datetime.timedelta: "time",
}
_NUMPY: dict[str, FieldType] = {"b": "bool", "i": "int", "u": "int", "f": "float", "U": "text", "M": "time"}


def type_of(value: Any) -> FieldType:
    """The field type of one raw value that is not null."""
    if plain := _PLAIN.get(type(value)):
        return plain
    if isinstance(value, bytes):
        return media_type_of(value) or ("bytes" if text_of(value) is None else "text")
    if isinstance(value, MediaFile):
        return value.type
    if hasattr(value, "dtype"):
        return "array" if value.ndim else _NUMPY.get(value.dtype.kind, "bytes")
    return "bytes"


def common_type(types: Iterable[FieldType]) -> FieldType:
    distinct = set(types)
    if len(distinct) == 1:
        return distinct.pop()
    if distinct == {"int", "float"}:
        return "float"
    return "bytes" if "bytes" in distinct and distinct <= {"bytes", "text", "image", "audio", "video"} else "mixed"


def infer_fields(rows: Sequence[RawRow], levels: int = _NESTED_LEVELS) -> list[Field]:
    """The fields of rows, in order of first appearance."""
    return [_infer(name, values, levels) for name, values in columns_of(rows).items()]


def _infer(name: str, values: list[Any], levels: int) -> Field:
    if len(types := set(map(type, values))) == 1 and (scalar := _SCALARS.get(types.pop())):
        return leaf_field(str(name), scalar, None)
    examples = dict(zip(map(type, values), values, strict=True))
    examples.pop(type(None), None)
    omitted = examples.pop(Omitted, None)
    if not examples:
        return leaf_field(str(name), "bytes", None) if omitted else leaf_field(str(name), "mixed", UNTYPED)
    varied = [value for value in values if type(value) is bytes][:_BYTES_LOOKED_AT] if bytes in examples else []
    found = common_type(map(type_of, chain(examples.values(), varied)))
    members: list[Field] = []
    if levels and (dict in examples or list in examples):
        items = chain.from_iterable(value[:_LIST_ITEMS] if type(value) is list else (value,) for value in values)
        members = infer_fields([item for item in items if type(item) is dict], levels - 1)
    if not 0 < len(members) <= _MEMBERS:  # so many members are a map keyed by data, not a schema
        return leaf_field(str(name), found, None)
    return Field(name=str(name), type=found, fields=members)


def union_fields(schemas: Iterable[Sequence[Field]]) -> list[Field]:
    """Fields in order of first appearance; one whose type differs between schemas is `mixed`."""
    merged: dict[str, Field] = {}
    previous: Sequence[Field] = ()
    for schema in schemas:
        if schema is not previous:
            for new in schema:
                old = merged.get(new.name)
                merged[new.name] = new if old is None else _merge(old, new)
        previous = schema
    return list(merged.values())


def _merge(old: Field, new: Field) -> Field:
    if new.native == UNTYPED or old is new:
        return old
    if old.native == UNTYPED:
        return new
    if (old.type, old.native) == (new.type, new.native) and not old.fields and not new.fields:
        return old
    natives = dict.fromkeys(chain.from_iterable(each.native.split(" | ") for each in (old, new) if each.native))
    return Field(
        name=old.name,
        type=common_type((old.type, new.type)),
        native=" | ".join(natives) or None,
        labels=old.labels or new.labels,
        fields=union_fields((old.fields, new.fields)),
    )


def unique_names(names: Iterable[str]) -> list[str]:
    """Column names with a suffix on each repeat: `id`, `id_2`. No name that is already in use is taken."""
    given = list(names)
    reserved = set(given)
    repeats: dict[str, int] = {}
    unique = []
    for name in given:
        candidate = name
        if name in repeats:
            while candidate in reserved:
                repeats[name] += 1
                candidate = f"{name}_{repeats[name]}"
            reserved.add(candidate)
        repeats.setdefault(name, 1)
        unique.append(candidate)
    return unique
