"""The types that a table's cells spell. The cells themselves stay as written."""

from collections.abc import Sequence
from itertools import zip_longest

from catgen.formats._shared.fields import UNTYPED
from catgen.model.facts import Field, FieldType, leaf_field
from catgen.regexes import lazy_regex

EDGE_ROWS = 50
"""Types come from this many rows at each end of a file."""
MISSING = frozenset(
    (
        "",
        "NA",
        "N/A",
        "n/a",
        "NaN",
        "nan",
        "NULL",
        "null",
        "None",
        "\\N",
        "-",
        "?",
        "#N/A",
        "#DIV/0!",
        "#VALUE!",
        "#REF!",
    )
)
_WHOLE = r"(?:0|[1-9][0-9]*)"
_GROUPED = r"[1-9][0-9]{0,2}(?:(?:,[0-9]{3})+(?:\.[0-9]+)?|(?:[.\xa0\u202f'][0-9]{3})+,[0-9]+)"
_PLAIN = rf"(?:{_WHOLE}(?:\.[0-9]*|,[0-9]+)?|\.[0-9]+)(?:[eE][+-]?[0-9]{{1,3}})?"
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}"
_DAY = (
    r"\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d"
    rf"|\d\d?[ -]{_MONTH}[ -](?:\d\d){{1,2}}|{_MONTH} \d\d?, \d{{4}}"
)
_CLOCK = r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[AP]M)?(?: ?(?:Z|UTC|[+-]\d\d(?::?\d\d)?))?"
_SPELLINGS: dict[FieldType, str] = {
    "int": rf"[+-]?{_WHOLE}",
    "float": rf"[+-]?(?:{_PLAIN}|{_GROUPED}|[iI]nf(?:inity)?)",
    "bool": "(?i:true|false)",
    "time": rf"(?:{_DAY})(?:[T ]{_CLOCK})?|{_CLOCK}",
}
_COLUMNS = {name: lazy_regex(rf"(?: *+(?:{spelling}) *+\0)++") for name, spelling in _SPELLINGS.items()}
_TYPED = lazy_regex(rf" *(?:[0-9]+|{'|'.join(_SPELLINGS.values())}) *")


def is_typed(cell: str) -> bool:
    """Whether a cell is a number, a truth value or a time."""
    return _TYPED.fullmatch(cell) is not None


def is_time(cell: str) -> bool:
    return _COLUMNS["time"].fullmatch(cell + "\0") is not None


def typed_columns(rows: Sequence[Sequence[str]]) -> list[int]:
    """The columns whose cells are all typed or missing, and not all missing."""
    columns = (set(column) - MISSING for column in zip_longest(*rows, fillvalue=""))
    return [index for index, cells in enumerate(columns) if cells and all(map(_TYPED.fullmatch, cells))]


def fields_of(names: Sequence[str], rows: Sequence[Sequence[str]]) -> list[Field]:
    columns = zip_longest(*rows, fillvalue="")
    return [_field(name, set(next(columns, ()))) for name in names]


def _field(name: str, cells: set[str]) -> Field:
    if not (values := cells - MISSING):
        return leaf_field(name, "text", None if any(cells) else UNTYPED)
    joined = "\0".join(values) + "\0"
    found = next((found for found, pattern in _COLUMNS.items() if pattern.fullmatch(joined)), None)
    return leaf_field(name, found or "text", None)
