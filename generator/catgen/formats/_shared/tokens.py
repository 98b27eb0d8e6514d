"""The tokens in a table's rows. Every format's are counted here, so the same rows give the same total in each."""

import re
from collections.abc import Iterable, Sequence
from math import prod
from numbers import Integral
from typing import Any

from catgen.formats._shared.seekable import may_be_wrapped
from catgen.formats.base import Batch, Damage, Format, Select, Shard
from catgen.formats.base.values import Tensor
from catgen.regexes import lazy_regex

TOKEN_ID_COLUMNS = ("input_ids", "token_ids", "tokens")
"""Columns whose lists of integers are tokens."""
TOKEN_COUNT_COLUMNS = ("token_count", "num_tokens", "n_tokens")
"""Columns whose integers count tokens."""

_AFFORDABLE_BYTES = 2_000_000
"""Counting tokens takes nothing from the scan budget, so a column is read only if it costs no more than this."""
_USUAL_PACKING = 4
_LARGEST_COUNT = 2**40
_SPELT_IDS = lazy_regex(r"\[[-\d,\s]*\]", re.ASCII)


def token_columns(names: Iterable[str]) -> list[str]:
    """Those of a table's columns that may hold or count tokens, the most telling first."""
    present = set(names)
    return [name for name in (*TOKEN_ID_COLUMNS, *TOKEN_COUNT_COLUMNS) if name in present]


def tokens_of_shards(format_: Format, shards: Sequence[Shard], columns: Iterable[str]) -> int | None:
    """The total of the first of these columns that gives one, if streaming it from all the shards is cheap."""
    for column in token_columns(columns) if format_.streams else ():
        if _is_affordable(format_, shards, column):
            read = (batch for shard in shards for batch in format_.rows(shard, Select(columns=(column,))))
            try:
                if (total := tokens_in(read, column)) is not None:
                    return total
            except Damage:  # counting and sampling report it
                return None
    return None


def tokens_in(batches: Iterable[Batch], column: str) -> int | None:
    """A column's total, in which a null is no tokens. None if it holds other things, or no tokens at all."""
    are_ids = column in TOKEN_ID_COLUMNS
    total = 0
    for batch in batches:
        if are_ids and (in_arrow := _ids_in_arrow(batch.arrow, column)) is not None:
            total += in_arrow
            continue
        for value in batch.column(column):
            if (amount := _ids_in(value) if are_ids else _number_in(value)) is None:
                return None
            total += amount
    return total or None


def _is_affordable(format_: Format, shards: Sequence[Shard], column: str) -> bool:
    spent = 0
    for shard in shards:
        cost = format_.column_cost(shard, column)
        spent += _unpacked_size(shard) if cost is None else cost
        if spent > _AFFORDABLE_BYTES:
            return False
    return True


def _unpacked_size(shard: Shard) -> int:
    return sum(file.size * (_USUAL_PACKING if may_be_wrapped(file) else 1) for file in shard.files)


def _number_in(value: Any) -> int | None:
    if value is None or isinstance(value, str):  # a CSV cell is text, and an empty one is its null
        return 0 if not value else int(value) if value.isdecimal() and len(value) < 13 else None
    return int(value) if is_whole_number(value) and 0 <= value < _LARGEST_COUNT else None


def _ids_in(value: Any) -> int | None:
    if value is None or isinstance(value, str):  # pandas writes a list into a CSV cell as `[1, 2]` or `[1 2]`
        return 0 if not value else len(re.findall(r"\d+", value)) if _SPELT_IDS.fullmatch(value) else None
    if isinstance(value, list | tuple):
        if not value or is_whole_number(value[0]):
            return len(value) - value.count(None)
        inner = [None if isinstance(each, str) else _ids_in(each) for each in value]
        return None if None in inner else sum(filter(None, inner))
    shape = value.shape if isinstance(value, Tensor) else getattr(value, "shape", ())
    return int(prod(shape)) if shape and str(value.dtype).startswith(("int", "uint")) else None


def _ids_in_arrow(batch: Any, column: str) -> int | None:
    """Lists of integers are counted where they lie, without becoming Python's."""
    if batch is None or (position := batch.schema.get_field_index(column)) < 0:
        return None
    from catgen.formats._shared.columnar.types import holds_ids, is_list

    array = batch.column(position)
    if not holds_ids(array.type):
        return None
    while is_list(array.type):
        array = array.flatten()
    return int(len(array) - array.null_count)


def is_whole_number(value: Any) -> bool:
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))
