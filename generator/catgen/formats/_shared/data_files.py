"""A dataset's files as a Croissant record names them, and whether `mlcroissant` would get their rows right."""

import fnmatch
import glob
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from catgen.formats._shared.loaders import counted_shards, read_so_far
from catgen.formats._shared.snippets import relative_patterns
from catgen.formats.base import Plan
from catgen.model.facts import DataFiles, Field
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

COLUMNS = "columns"

_RECORD = "croissant.json"
_MOST_LISTED = 40
_UNREAD_CODECS = (".zst", ".zstd", ".bz2", ".xz", ".lz4", ".gzip")
_LONG_INTEGER = lazy_regex(r"[-+]?\d{16,400}")
_SCALARS = ("int", "float", "bool", "text")
_NUMBERS = lazy_regex(r"list<(?:u?int\d+|float|double|(?:large_)?string)>(?:\[\d+\])?")


def data_files(plan: Plan, source: Source, media_type: str, records: str | None = None) -> DataFiles | None:
    """`records` is kept only if the counted shards are one table of fields that Croissant has types for."""
    shards = counted_shards(plan)
    includes = _includes([shard.file for shard in shards], source) if shards else None
    if not includes:
        return None
    known = read_so_far(plan)
    names = [field.name for field in known.fields]
    counts = known.counts_of(shards)
    is_table = (
        all(count.samples and [field.name for field in count.fields] == names for count in counts)
        and not any(shard.place.columns or shard.file.name.lower().endswith(_UNREAD_CODECS) for shard in shards)
        and not any(count.encoding for count in counts)
        and bool(names)
        and all(map(_has_type, known.fields))
        and not any(row.get(field.name) is None for field in known.fields if field.fields for row in known.rows)
        and (records != COLUMNS or every_value(plan, _survives_data_frame))
    )
    return DataFiles(includes=includes, media_type=media_type, records=records if is_table else None)


def every_value(plan: Plan, test: Callable[[Field, list[Any]], bool]) -> bool:
    """Whether each field passes a test of its sampled values, less the nulls."""
    known = read_so_far(plan)
    return all(test(field, known.columns.get(field.name, [])) for field in known.fields)


def is_number(text: str) -> bool:
    return are_numbers([text])


def are_numbers(texts: Iterable[str]) -> bool:
    try:
        sum(map(float, texts))
    except ValueError:
        return False
    return True


def _survives_data_frame(field: Field, values: list[Any]) -> bool:
    """pandas takes its own index out of the columns, and rounds long integers if their column has a null anywhere."""
    if field.name.startswith("__index_level_"):
        return False
    if field.type not in ("int", "float"):
        return True
    texts = [str(value) for value in values if type(value) is not float]
    if max(map(len, texts), default=0) < len(str(2**53)):
        return True
    return not any(abs(int(text)) > 2**53 for text in texts if _LONG_INTEGER.fullmatch(text))


def _has_type(field: Field) -> bool:
    if not field.name:
        return False
    native = field.native or ""
    if field.fields:
        return all(member.name and member.type in _SCALARS for member in field.fields) and "list<list" not in native
    if field.type == "list":
        return _NUMBERS.fullmatch(native) is not None
    if field.type == "time":
        return native.startswith("timestamp")
    return field.type in (*_SCALARS, "image") and not native.startswith(("decimal", "arrow."))


def _includes(files: Sequence[File], source: Source) -> list[str] | None:
    """In Croissant's patterns `*` crosses folders, and the record itself lies beside the data."""
    found = relative_patterns(files, source)
    if found and not any("*" in pattern for pattern in found):
        return found
    if found and not source.left_out:
        match = re.compile("|".join(map(fnmatch.translate, found))).match
        if not match(_RECORD) and sum(1 for file in source.files if match(file.name)) == len(files):
            return found
    return [glob.escape(file.name) for file in files] if len(files) <= _MOST_LISTED else None
