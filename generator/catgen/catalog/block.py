"""A `crawled` block as the plain values that are written: ordered, and with no empty keys."""

import math
from datetime import datetime
from functools import cache
from typing import Any

from pydantic import BaseModel

from catgen.model.cells import TAG, float_cell
from catgen.model.document import MAX_DIGITS, timestamp
from catgen.model.facts import Crawled
from catgen.model.limits import NESTING_LEVELS
from catgen.model.paths import printable
from catgen.model.yaml_text import Unquoted

Values = dict[str, Any]

_FIRST = (
    *("version", "root", "path", "kind", "status", "samples", "samples_basis", "tokens", "tokens_basis"),
    *("size", "declared_size", "files", "splits", "first_seen", "registered", "modified", "fingerprint"),
    *(
        "content_hash",
        "data_hash",
        "digest",
        "verification",
        "withheld",
        "replaced_by",
        "linked",
        "overridden",
        "problems",
        "history",
    ),
)
_ALWAYS = ("version", "status", "samples")
_HUGE = 10**MAX_DIGITS
_DEEPEST = NESTING_LEVELS - 3  # the file's own map, a tagged map, and one to spare


def values_of(crawled: Crawled) -> Values:
    values = {key: getattr(crawled, key) for key in _ALWAYS} | plain_record(crawled)
    values.pop("checksum", None)
    return {key: values[key] for key in _FIRST if key in values} | values


@cache
def _defaults(model: type[BaseModel]) -> Values:
    return {name: field.get_default(call_default_factory=True) for name, field in model.model_fields.items()}


def plain_record(record: BaseModel, depth: int = 1) -> Values:
    values = {}
    held, extra = vars(record), record.model_extra
    for key, default in _defaults(type(record)).items():
        value = held[key]
        if value is None or value == default or (type(value) is float and not math.isfinite(value)):
            continue
        if type(value) is str and value.isascii():
            values[key] = value
        elif key == "fields" and depth + 3 > _DEEPEST - 3:
            continue
        elif (plain := _plain(value, depth + 1)) != {}:
            values[key] = plain
    return values | _plain(extra, depth) if extra else values


def _plain(value: Any, depth: int) -> Any:
    """A value that JSON and both versions of YAML hold, and that reading accepts."""
    kind = type(value)
    if (kind is str and value.isascii()) or (kind is int and value.bit_length() < 64):
        return value
    if value is None or kind is bool or (kind is float and math.isfinite(value)):
        return value
    if kind is list and depth <= _DEEPEST:
        return [item if type(item) is int and item.bit_length() < 64 else _plain(item, depth + 1) for item in value]
    if isinstance(value, dict) and depth <= _DEEPEST:
        return {
            key if type(key) is str and key.isascii() else printable(str(key)): _plain(item, depth + 1)
            for key, item in value.items()
        }
    if isinstance(value, BaseModel):
        return plain_record(value, depth)
    if isinstance(value, int):
        return int(value) if -_HUGE < value < _HUGE else {TAG: "omitted", "reason": "an integer too long to write"}
    if isinstance(value, float):
        return float_cell(float(value))
    if isinstance(value, datetime):
        return Unquoted(timestamp(value))
    if not isinstance(value, dict | list | tuple):
        return printable(str(value))
    if depth > _DEEPEST:
        return {TAG: "omitted", "reason": f"nested deeper than {NESTING_LEVELS} levels"}
    return [_plain(item, depth + 1) for item in value]
