"""JSON text to Python values, and values to rows and fields."""

import codecs
import json
import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from pydantic_core import from_json

from catgen.formats._shared.charsets import decode
from catgen.formats._shared.faults import too_deep
from catgen.formats._shared.fields import infer_fields
from catgen.formats.base.values import RawRow
from catgen.model.facts import Field
from catgen.model.limits import NESTING_LEVELS
from catgen.regexes import lazy_regex

SUFFIXES = (".json", ".geojson")
LINE_SUFFIXES = (".jsonl", ".ndjson", ".jsonlines", ".ldjson", ".jl")
EDGE_ROWS = 20
"""Fields come from this many rows at each end of a file."""
COMMENTS = (b"//", b"#", b"```")
GAP = lazy_regex(r"(?:[ \t\r\n]++|(?://|#|```)[^\n]*+|/\*.*?\*/)*+", re.DOTALL)
"""What may stand between values: white space and comments."""

_LONGEST_INTEGER = 100_000
_BRACKETS = bytes.maketrans(b"{}", b"[]")
_NO_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


def _integer(digits: str) -> int | Decimal:
    """`int` refuses over 4,300 digits, as its time grows with their square."""
    if len(digits) < 600:
        return int(digits)
    return int(Decimal(digits)) if len(digits) < _LONGEST_INTEGER else Decimal(digits)


DECODER = json.JSONDecoder(parse_int=_integer, strict=False)


def parse(data: bytes, levels: int = NESTING_LEVELS, on_lenient: Callable[[], None] | None = None) -> Any:
    """One JSON value, as Python writes them. Raises ValueError, or `Damage` if it is nested too deep.

    `on_lenient` is called if a strict parser would refuse it.
    """
    try:
        value = from_json(data, allow_inf_nan=on_lenient is None)
    except ValueError:  # also for lone surrogates, raw control characters, huge integers and cp1252
        try:
            value = DECODER.decode(decode(data))
        except RecursionError:
            raise too_deep() from None
        if on_lenient:
            on_lenient()
    return _no_deeper(value, data, levels)


def parse_strictly(data: bytes, levels: int) -> Any:
    """The same, but what a strict parser refuses is a ValueError."""
    return _no_deeper(from_json(data, allow_inf_nan=False), data, levels)


def _no_deeper(value: Any, data: bytes, levels: int) -> Any:
    if _may_be_deep(data, levels) and _is_deeper(value, levels):
        raise too_deep()
    return value


def _may_be_deep(data: bytes, levels: int) -> bool:
    brackets = data.translate(_BRACKETS, _NO_BRACKETS)
    if len(brackets) <= levels:
        return False
    for _ in range(levels // 2):
        if b"[]" not in brackets:
            return False
        brackets = brackets.replace(b"[]", b"")
    return True


def _is_deeper(value: Any, levels: int) -> bool:
    layer = [value]
    for _ in range(levels):
        containers = (each.values() if type(each) is dict else each for each in layer if type(each) in (dict, list))
        layer = [child for container in containers for child in container]
    return any(type(each) in (dict, list) for each in layer)


def record_text(line: bytes) -> bytes:
    """A line of JSON Lines without the space around it; empty if it is blank or a comment."""
    line = line.removeprefix(codecs.BOM_UTF8).strip()  # files joined by `cat` keep their marks
    return b"" if line.startswith(COMMENTS) else line


def row_of(value: Any) -> RawRow:
    return value if type(value) is dict else {"value": value}


def rows_of(values: list[Any]) -> list[RawRow]:
    return values if set(map(type, values)) == {dict} else list(map(row_of, values))


def fields_of(rows: Sequence[RawRow]) -> list[Field]:
    """The fields of the rows at both ends, and of one row for each key that only those between have."""
    if len(rows) <= 2 * EDGE_ROWS:
        return infer_fields(rows)
    chosen = [*rows[:EDGE_ROWS], *rows[-EDGE_ROWS:]]
    if unseen := set().union(*rows).difference(*chosen):
        for row in rows:
            if not unseen.isdisjoint(row):
                chosen.append(row)
                unseen.difference_update(row)
    return infer_fields(chosen)
