"""What the start of a text file shows: whether it holds records, and what their fields are called."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from catgen.conventions.rules.files import KEY_COLUMN
from catgen.regexes import lazy_regex

_KEY = lazy_regex(r'[{,]\s*"([^"\\]{1,80})"\s*:')
_NUMBER = lazy_regex(r"\s*[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?\s*", re.IGNORECASE)
_SOURCE_LINE = lazy_regex(r"\s{2}|\s*(?:[#%<\\@]|/[/*]|[-+]{3}|(?:import|from|def|RUN|export)\s)|.*(?:[{};]|\S\))\s*$")
_ROWS = 12
_LONGEST_NAME = 64


class Schema(NamedTuple):
    names: tuple[str, ...]
    """Less that of an unnamed index; empty for a table without a header."""
    width: int = 0
    """The number of columns; 0 for records with keys."""
    surely_named: bool = True
    """False where the names may be a first row of words."""

    def equals(self, other: "Schema") -> bool:
        """Whether the rows could lie in one table. A few optional keys may differ."""
        if self.width and self.width == other.width and not (self.surely_named and other.surely_named):
            return True
        ours, theirs = set(self.names), set(other.names)
        return bool(ours) and 3 * len(ours & theirs) >= 2 * len(ours | theirs)

    def relates_to(self, other: "Schema") -> bool:
        """Whether the tables are alike, or could be joined: both have `movie_id`, or start with `country`."""
        shared = set(self.names) & set(other.names)
        return (
            self.equals(other)
            or any(name in KEY_COLUMN for name in shared)
            or 2 * len(shared) > min(len(self.names), len(other.names))
            or bool(shared and self.width and self.names[0] == other.names[0])
        )


def schema_of(head: bytes) -> Schema | None:
    """None unless it is text with keys or regular columns."""
    text = _text_of(head).lstrip("\r\n ")
    if text[:1] in ("{", "["):
        keys = Counter(_KEY.findall(text))
        names = tuple(key for key, count in keys.items() if count > 1) or tuple(keys)
        return Schema(names) if names else None
    lines = _lines_of(text)
    tables = [rows for separator in "\t,;|" if (rows := _regular_rows(lines, separator))]
    if not tables:
        return None
    first, *rest = tables[0]
    if any(_NUMBER.fullmatch(cell) or len(cell) > _LONGEST_NAME for cell in first):
        return Schema((), len(first), surely_named=False)
    has_numbers = any(all(map(_NUMBER.fullmatch, column)) for column in zip(*rest, strict=True))
    return Schema(tuple(filter(None, map(str.strip, first))), len(first), has_numbers)


def are_lines_of_data(head: bytes) -> bool:
    """Whether it is several lines of text that are neither source code nor markup."""
    lines = [line for line in _lines_of(_text_of(head)) if line.strip()]
    return len(lines) > 2 and 4 * sum(_SOURCE_LINE.match(line) is not None for line in lines) < len(lines)


def _text_of(head: bytes) -> str:
    return "" if b"\0" in head else head.decode("utf-8-sig", "replace")


def _lines_of(text: str) -> list[str]:
    """Less the last, if it may be cut."""
    lines = text.splitlines()
    return lines if text.endswith("\n") else lines[:-1]


def _regular_rows(lines: Sequence[str], separator: str) -> list[list[str]]:
    reader = csv.reader(lines, delimiter=separator, quoting=csv.QUOTE_NONE if separator == "\t" else csv.QUOTE_MINIMAL)
    try:
        rows = [row for row in reader if row]
    except csv.Error:
        return []
    rows = rows[:_ROWS] if len(rows) < 3 else rows[:-1][:_ROWS]  # the last may end inside quotes
    return rows if len(rows) > 1 and len(rows[0]) > 1 and len(set(map(len, rows))) == 1 else []
