"""The whole catalog as one JSON, CSV or Croissant file."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, BinaryIO, Literal

from catgen.catalog.usage import copies, copy_keys
from catgen.errors import UsageError
from catgen.export.croissant import croissant
from catgen.export.jsonld import timestamp
from catgen.model.dataset import Dataset
from catgen.model.finding import FindingKind

if TYPE_CHECKING:
    from catgen.catalog.store import LoadedCatalog

ColumnType = Literal["int", "share", "text", "time", "flag", "list"]

_PROFILE_COLUMNS: dict[str, ColumnType] = {
    "profile_basis": "text",
    "profile_stale": "flag",
    "profile_share_read": "share",
    "profile_share_hashed": "share",
    "profile_tokenizer": "text",
    "words": "int",
    "languages": "list",
    "repeated_rows": "int",
    "benchmarks_found": "list",
    "benchmarks_looked_for": "list",
    "split_leaks": "list",
    "personal_data": "list",
    "overlaps": "list",
}

COLUMNS: dict[str, ColumnType] = {
    "id": "int",
    "name": "text",
    "path": "text",
    "root": "text",
    "kind": "text",
    "status": "text",
    "samples": "int",
    "samples_basis": "text",
    "tokens": "int",
    "tokens_basis": "text",
    "size": "int",
    "declared_size": "int",
    "files": "int",
    "modified": "time",
    "first_seen": "time",
    "last_seen": "time",
    "registered": "time",
    "owners": "list",
    "license": "text",
    "tags": "list",
    "modality": "list",
    "tokenizer": "text",
    "splits": "list",
    "fields": "list",
    "problems": "list",
    "fingerprint": "text",
    "description": "text",
    "descriptor": "text",
    "unit": "text",
    "doubts": "list",
    "uncounted": "list",
    "license_terms": "list",
    "license_source": "text",
    "license_for_code": "flag",
    "citation": "text",
    "charged_size": "int",
    "links_to": "list",
    "linked_from": "list",
    "hard_linked_with": "list",
    "aliases": "list",
    "benchmark": "flag",
    "findings": "list",
    **_PROFILE_COLUMNS,
    "digest": "text",
    "copy_set": "int",
    "copy_basis": "text",
}
"""The flat table's columns. A `list` holds text; any other column may be None."""

_PROFILE_LISTS = [column for column, type_ in _PROFILE_COLUMNS.items() if type_ == "list"]
_SPELLED_OUT = ("findings", "links_to", "linked_from", "hard_linked_with")
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def export(catalog: "LoadedCatalog", format: str, stream: BinaryIO) -> None:
    """Write every dataset that is not hidden, one at a time."""
    if format == "json":
        pieces = json_array(dataset.model_dump_json() for dataset in catalog.datasets())
    elif format == "csv":
        pieces = csv_lines(catalog.outlines())
    elif format == "croissant":
        pieces = json_array(json.dumps(croissant(dataset, None)) for dataset in catalog.datasets())
    else:
        raise UsageError(f"cannot export as {format!r}; choose json, csv or croissant")
    for piece in pieces:
        stream.write(piece.encode(errors="backslashreplace"))


def table_rows(outlines: Iterable[Dataset]) -> list[dict[str, Any]]:
    """One row of `COLUMNS` a dataset."""
    return list(_rows(list(outlines)))


def _rows(outlines: list[Dataset]) -> Iterator[dict[str, Any]]:
    of_copies = copy_keys(copies(outlines))
    return (_row(dataset) | of_copies.get(dataset.id, {}) for dataset in outlines)


def _row(dataset: Dataset) -> dict[str, Any]:
    """Most columns are keys of the dataset as they stand."""
    row: dict[str, Any] = dict(zip(COLUMNS, map(vars(dataset).get, COLUMNS), strict=True))
    row |= _profile_cells(dataset)
    row |= {column: list(map(str, row[column])) for column in _SPELLED_OUT if row[column]}
    return row | {
        "charged_size": dataset.charged_size,
        "splits": list(dataset.splits),
        "fields": [field.name for field in dataset.fields],
        "problems": list(dict.fromkeys([problem.code for problem in dataset.problems])),
        "doubts": [doubt.message for doubt in dataset.doubts],
        "uncounted": [group.path for group in dataset.uncounted],
    }


def _profile_cells(dataset: Dataset) -> dict[str, Any]:
    """Lists hold `subject=count`, as in `email=254`."""
    if not (profile := dataset.profile):
        return {column: [] for column in _PROFILE_LISTS}

    def counts(kind: FindingKind) -> list[str]:
        return [f"{finding.subject}={finding.count}" for finding in dataset.findings if finding.kind == kind]

    return {
        "profile_basis": profile.basis,
        "profile_stale": profile.stale,
        "profile_share_read": profile.share_read,
        "profile_share_hashed": profile.share_hashed,
        "profile_tokenizer": profile.tokenizer,
        "words": profile.words,
        "languages": [f"{code}={share}" for code, share in profile.languages.items()],
        "repeated_rows": profile.repeated_rows,
        "benchmarks_found": counts("benchmark"),
        "benchmarks_looked_for": [str(search.id) for search in profile.looked_for],
        "split_leaks": counts("leak"),
        "personal_data": counts("personal-data"),
        "overlaps": counts("overlap"),
    }


def json_array(items: Iterable[str]) -> Iterator[str]:
    """An array of JSON texts, one a line."""
    yield "["
    for position, item in enumerate(items):
        yield f"{',' if position else ''}\n{item}"
    yield "\n]\n"


def csv_lines(outlines: Iterable[Dataset]) -> Iterator[str]:
    writer = csv.writer(_Echo())
    yield writer.writerow(COLUMNS)
    spellings = [_SPELLINGS.get(type_, str) for type_ in COLUMNS.values()]
    for row in _rows(list(outlines)):
        cells = zip(row.values(), spellings, strict=True)
        yield writer.writerow(["" if value is None or value == [] else spell(value) for value, spell in cells])


class _Echo:
    """Makes a CSV writer return each line."""

    def write(self, line: str) -> str:
        return line


def _inert(text: str) -> str:
    """Text that no spreadsheet takes for a formula."""
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) or text.startswith(("\t", "\r")) else text


_SPELLINGS: dict[ColumnType, Callable[[Any], str | None]] = {
    "text": _inert,
    "list": lambda texts: _inert("|".join(texts)),
    "time": timestamp,
    "flag": lambda flag: "true" if flag else "false",
}
