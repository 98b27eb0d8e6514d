"""Snippets that load JSON and JSON Lines, and what Croissant can read of them."""

import re
from collections.abc import Iterator
from typing import Any

from catgen.formats._shared.charsets import encoding_in
from catgen.formats._shared.compression import OPENERS, codec_of_file
from catgen.formats._shared.data_files import COLUMNS, data_files, every_value, is_number
from catgen.formats._shared.hub_loader import every_field, load_dataset
from catgen.formats._shared.loaders import Loader, counted_shards, read_so_far, snippet
from catgen.formats._shared.snippets import literal
from catgen.formats.base import NeedsCatgen, Plan, Sample
from catgen.formats.base.values import columns_of
from catgen.frozen import frozen
from catgen.model.facts import DataFiles, Field, Load
from catgen.regexes import lazy_regex
from catgen.storage.files import Source

_TIME = lazy_regex(r"\d{4}-\d\d-\d\d(?:[T ]\d\d[-\d:+Z]*)?")
"""What Arrow's JSON reader turns into a timestamp."""
_TIME_COLUMN = lazy_regex(r".*_at|.*_time|timestamp.*|modified|date|datetime", re.IGNORECASE)
"""What pandas turns into times."""
_TRACE_FIELDS = ({"type", "message"}, {"type", "payload"}, {"system_prompt", "model", "messages"}, {"type", "cwd"})
"""`load_dataset` takes files with such fields for an agent's log, and makes one row of each."""
_ROWS = {
    "nested": "One flat row a record, with the fields around it.",
    "groups": "One flat row a record, with the fields around it.",
    "record": "One row a file.",
    "map": "The records are the values of a map. Each becomes a row, with its key.",
    "columns": "The document has a list for each column. This makes rows of them.",
}


@frozen
class JsonLayout:
    """Where a sampled file has its records. See `JsonTable`."""

    shape: str = "records"
    path: tuple[str, ...] = ()
    has_lines: bool = False

    def describe(self, sample: Sample) -> Sample:
        if self.shape != "records":
            sample.details["json_shape"] = self.shape
        if self.path:
            sample.details["records_under"] = list(self.path)
        sample.findings.append(self)
        return sample


def json_snippet(plan: Plan, source: Source) -> Load:
    """`load_dataset` for lines. For a document it needs as much memory as `json`, and changes values."""
    layout = _layout_of(plan)
    if layout.has_lines:
        _require_steady_types(plan)
        return load_dataset("json", plan, source, {})
    shards = counted_shards(plan)
    codecs = {codec_of_file(shard.file) for shard in shards}
    if len(codecs) > 1:
        raise NeedsCatgen("Its files are compressed in different ways.")
    module = OPENERS.get(codecs.pop() or "")
    opener = f"{module}.open" if module else "open"
    body = (
        "rows = []\n"
        "for path in paths:\n"
        f'    with {opener}(path, "rt", encoding={literal(encoding_in(plan) or "utf-8")}) as file:\n'
        f"        rows += json.load(file){''.join(f'[{literal(key)}]' for key in layout.path)}\n"
        "return rows"
    )
    imports = "\n".join(f"import {name}" for name in sorted(filter(None, ["json", module])))
    return snippet(plan, source, Loader("json.load", imports, body))


def json_files(plan: Plan, source: Source, *, has_lines: bool) -> DataFiles | None:
    media_type = "application/jsonlines" if has_lines else "application/json"
    try:
        layout = _layout_of(plan)
    except NeedsCatgen:
        return data_files(plan, source, media_type)
    are_bare_values = [field.name for field in read_so_far(plan).fields] == ["value"]  # as in `["a", "b"]`
    if layout.has_lines != has_lines or are_bare_values:
        records = None
    elif has_lines:
        records = COLUMNS if every_value(plan, _is_kept_by_pandas) else None
    else:
        is_plain = all(key.isascii() and key.isidentifier() and key != "where" for key in layout.path)
        records = "$" + "".join(f".{key}" for key in layout.path) + "[*]" if is_plain else None
    return data_files(plan, source, media_type, records)


def _layout_of(plan: Plan) -> JsonLayout:
    """The one way in which all files hold a list of records."""
    known, shards = read_so_far(plan), counted_shards(plan)
    layouts = {each for sample in known.samples.values() for each in sample.findings if isinstance(each, JsonLayout)}
    if len(layouts) != 1:
        raise NeedsCatgen("Its files hold their records in different ways.")
    layout = layouts.pop()
    if layout.shape != "records":
        raise NeedsCatgen(_ROWS.get(layout.shape, "It is no list of objects, which the usual loaders expect."))
    if not layout.has_lines and any(shard.file.name not in known.samples for shard in shards):
        raise NeedsCatgen("Each of its documents may keep its records under another key.")
    if len({count.encoding for count in known.counts_of(shards)}) > 1:
        raise NeedsCatgen("Its files are in different encodings.")
    return layout


def _require_steady_types(plan: Plan) -> None:
    """`load_dataset` takes the fields and their types from the first rows, and holds all others to them."""
    known = read_so_far(plan)
    if encoding_in(plan) or any(count.encoding for count in known.counts.values()):
        raise NeedsCatgen("It is not in plain UTF-8, which load_dataset expects of JSON.")
    if any(names <= {field.name for field in known.fields} for names in _TRACE_FIELDS):
        raise NeedsCatgen("load_dataset may take these lines for an agent's log, and join them into one row.")
    if any(field.type == "mixed" for field in every_field(known.fields)):
        raise NeedsCatgen("A field has values of several types, or none at first; load_dataset needs one type.")
    are_alike = True
    for column, types in _columns(known.rows):
        if str in types and any(map(_TIME.fullmatch, _of_type(str, column))):
            raise NeedsCatgen("load_dataset would turn the dates in it from text into timestamps.")
        if int in types and _largest_integer(column) >= 2**63:
            raise NeedsCatgen("load_dataset would round its longest integers.")
        kinds: set[object] = {float if each is int else each for each in types - {dict, type(None)}}
        kinds.update(map(frozenset, _of_type(dict, column) if dict in types else ()))
        are_alike &= len(kinds) <= 1 and frozenset() not in kinds
    if not are_alike:
        raise NeedsCatgen("Its rows differ in their fields or types; load_dataset needs them all alike.")


def _columns(values: list[Any]) -> Iterator[tuple[list[Any], set[type]]]:
    """The values with their types, and then those at each path within them, of a list only the first few."""
    types = set(map(type, values))
    yield values, types
    if dict in types:
        for column in columns_of(_of_type(dict, values)).values():
            yield from _columns(column)
    if list in types:
        yield from _columns([item for items in _of_type(list, values) for item in items[:4]])


def _of_type(kind: type, values: list[Any]) -> list[Any]:
    return [value for value in values if type(value) is kind]


def _largest_integer(values: list[Any]) -> int:
    """Whatever its sign; 0 if there is none."""
    return max(map(abs, _of_type(int, values)), default=0)


def _is_kept_by_pandas(field: Field, values: list[Any]) -> bool:
    """`mlcroissant` reads lines with pandas, which makes numbers of text, and times of some columns."""
    if _TIME_COLUMN.fullmatch(field.name):
        return False
    return field.type != "text" or not all(type(value) is str and is_number(value) for value in values)
