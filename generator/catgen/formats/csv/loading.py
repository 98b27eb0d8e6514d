"""Snippets that load CSV, and what Croissant can read of it."""

from typing import Any

from catgen.formats._shared.charsets import encoding_in
from catgen.formats._shared.data_files import COLUMNS, are_numbers, data_files, every_value, is_number
from catgen.formats._shared.hub_loader import load_dataset
from catgen.formats._shared.loaders import counted_shards, read_so_far
from catgen.formats._shared.snippets import literal, value_code
from catgen.formats.base import NeedsCatgen, Plan
from catgen.formats.csv.cells import MISSING
from catgen.formats.csv.continuation import SharedHeader
from catgen.formats.csv.dialect import Dialect
from catgen.frozen import frozen
from catgen.model.facts import DataFiles, Field, Load
from catgen.storage.files import Source

_MEDIA_TYPES = {",": "text/csv", "\t": "text/tab-separated-values"}
_NOTE = "Cells stay text, as they are written: 01000 keeps its zero, and NA is no null."


@frozen
class CsvLayout:
    """How a sampled file is written."""

    dialect: Dialect
    footer_lines: int = 0
    is_named_as_written: bool = True
    """No name in its header had to be trimmed, made up or made unique."""

    def details(self) -> dict[str, Any]:
        dialect, syntax = self.dialect, self.dialect.syntax
        details = {
            "separator": syntax.separator,
            "title_lines": dialect.skipped,
            "footer_lines": self.footer_lines,
            "unnamed_columns": 0 if dialect.header or dialect.is_named else syntax.width,
            "quoting": "backslash" if syntax.escaped else None if syntax.quoted else "none",
            "space_after_separator": syntax.spaced,
        }
        return {name: value for name, value in details.items() if value}


def is_named_as_written(dialect: Dialect, head: bytes) -> bool:
    start = head[:65536].split(b"\n", dialect.data_line)[: dialect.data_line]
    line = b"".join(b"\n".join(start).splitlines()[dialect.skipped : dialect.data_line])
    return line.replace(b'"', b"") == dialect.syntax.separator.join(dialect.names).encode(errors="replace")


def csv_snippet(plan: Plan, source: Source) -> Load:
    """With every cell as text, a type that changes late in a file does no harm."""
    options = _options(plan)
    options["converters"] = f"dict.fromkeys(range({max(each.syntax.width for each in _dialects(plan))}), str)"
    return load_dataset("csv", plan, source, options | {"na_filter": "False"}, note=_NOTE)


def csv_files(plan: Plan, source: Source) -> DataFiles | None:
    separator = next((each.syntax.separator for each in _dialects(plan)), ",")
    try:
        is_plain = separator in _MEDIA_TYPES and _options(plan).keys() <= {"sep"}
    except NeedsCatgen:
        is_plain = False
    records = COLUMNS if is_plain and every_value(plan, _is_kept_by_pandas) else None
    return data_files(plan, source, _MEDIA_TYPES.get(separator, "text/csv"), records)


def _dialects(plan: Plan) -> list[Dialect]:
    return [each.dialect for each in plan.findings_of(CsvLayout)]


def _options(plan: Plan) -> dict[str, str]:
    """The arguments with which pandas reads every file as catgen does."""
    known = read_so_far(plan)
    if plan.finding(SharedHeader):
        raise NeedsCatgen("Only the first of its files has the header.")
    counts = known.counts_of(counted_shards(plan))
    each_file = [_options_of(each) for each in plan.findings_of(CsvLayout)]
    if not each_file or any(each != each_file[0] for each in each_file) or len({c.encoding for c in counts}) > 1:
        raise NeedsCatgen("Its files are not all written in one way.")
    encoding = encoding_in(plan)
    if not encoding and any(count.encoding for count in counts):
        raise NeedsCatgen("It is not all in one encoding.")
    return each_file[0] | ({"encoding": literal(encoding)} if encoding else {})


def _options_of(layout: CsvLayout) -> dict[str, str]:
    dialect, syntax, options = layout.dialect, layout.dialect.syntax, {}
    has_header = dialect.data_line > dialect.skipped
    if syntax.width != len(dialect.names):
        raise NeedsCatgen("Its rows have more cells than it has columns, which would shift them in pandas.")
    if syntax.escaped:
        raise NeedsCatgen("It escapes quotes with backslashes, and pandas would drop the other backslashes too.")
    if syntax.separator != ",":
        options["sep"] = literal(syntax.separator)
    if dialect.skipped:
        options["skiprows"] = str(dialect.skipped)
    if not dialect.header and not dialect.is_named and syntax.width >= 8:
        options["names"] = f'[f"column_{{n}}" for n in range(1, {syntax.width + 1})]'
    elif not has_header or not layout.is_named_as_written:
        options["names"] = value_code(dialect.names)
        options |= {"header": "0"} if has_header else {}
    if not syntax.quoted:
        options["quoting"] = "3"
    if syntax.spaced:
        options["skipinitialspace"] = "True"
    return options


def _is_kept_by_pandas(field: Field, cells: list[Any]) -> bool:
    """`mlcroissant` lets pandas guess types and nulls, and then casts each value to the field's type."""
    filled = set(filter(None, cells))
    if not MISSING.isdisjoint(filled):
        return False
    if field.type in ("int", "float"):
        return are_numbers(filled)
    words = [cell for cell in filled if " " not in cell.strip()]
    return field.type == "bool" or not any(is_number(word) or word.lower() in ("true", "false") for word in words)
