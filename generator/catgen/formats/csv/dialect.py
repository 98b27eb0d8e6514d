"""How a table is written, going by its first lines."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from catgen.formats._shared.fields import unique_names
from catgen.formats.csv.header import COMMENTS, has_units, is_header, top_of
from catgen.formats.csv.rows import Row, RowReader, Syntax, split_lines
from catgen.formats.csv.stdlib import csv
from catgen.frozen import frozen
from catgen.regexes import lazy_regex

_SNIFFED_ROWS = 40
_SNIFFED_LINES = 1_000
_SEPARATORS = "\t;,|"
_BY_SUFFIX = {".tsv": "\t", ".tab": "\t", ".psv": "|"}
_HINT = lazy_regex(r'"?sep=(.)"?[,;\t ]*\r?\n?', re.IGNORECASE)


@frozen
class Dialect:
    syntax: Syntax
    names: tuple[str, ...] = ()
    """Unique, and none empty; without the columns that trailing separators add."""
    header: bool = True
    skipped: int = 0
    """The lines above the header, or above the data if there is none."""
    data_line: int = 0
    """The lines above the data."""
    sure: bool = True
    """The content settles whether there is a header."""
    warning: str | None = None
    regular: bool = False
    """All rows seen have the same two or more columns."""
    is_named: bool = False
    """A person or a card gave the names."""

    def named(self, names: Sequence[str]) -> "Dialect":
        """With these names for its first columns."""
        unique = tuple(unique_names([*names, *self.names[len(names) :]]))
        syntax = replace(self.syntax, width=max(self.syntax.width, len(unique)))
        return replace(self, syntax=syntax, names=unique, is_named=True)

    def could_continue(self, names: tuple[str, ...]) -> bool:
        """Whether the first row may be data of the table that has these names."""
        unlike = {name.lower() for name in names}.isdisjoint(map(str.lower, self.names))
        return len(self.names) == len(names) and (unlike or not self.header)

    def continuing(self, names: tuple[str, ...]) -> "Dialect":
        return replace(self, names=names, header=True, data_line=self.skipped, sure=True, warning=None)


@lru_cache(maxsize=32)
def sniff(text: str, suffix: str, *, whole: bool, header: bool | None = None, separator: str | None = None) -> Dialect:
    """The dialect of a whole text, or of its first lines. `header` and `separator` are what a person or a card says."""
    lines = split_lines(text)
    remarks = next((index for index, line in enumerate(lines) if not line.startswith("#")), 0)
    if remarks > 2:  # the last of them may be the header
        lines[: remarks - 1] = ["\n"] * (remarks - 1)
    whole = whole and len(lines) <= remarks + _SNIFFED_LINES
    del lines[remarks + _SNIFFED_LINES :]
    hint = _HINT.fullmatch(lines[0]) if lines else None
    if hint:
        lines[0] = "\n"
    separator = separator or (hint[1] if hint and hint[1].isascii() and hint[1] != '"' else _separator(lines, suffix))
    syntax = _syntax(lines, separator)
    reader = RowReader(syntax)
    rows = list(islice(reader.rows(lines, final=whole), _SNIFFED_ROWS))
    if reader.strays and separator == "\t" and not reader.spanning and reader.fits(lines[rows[-1].line]):
        syntax = replace(syntax, quoted=False)
        rows = list(islice(RowReader(syntax).rows(lines), _SNIFFED_ROWS))
    syntax = replace(syntax, escaped=reader.escapes > 0)
    top = top_of(rows, syntax.width)
    return _with_names(syntax, rows[top:], header) if rows else Dialect(syntax)


def _widths(lines: list[str], separator: str) -> list[int]:
    filled = (line for line in lines if not line.isspace() and not line.startswith(COMMENTS))
    spaced = csv.reader(filled, delimiter=separator, skipinitialspace=separator != " ")
    widths = list(map(len, islice(spaced, _SNIFFED_ROWS)))
    if len(set(widths)) > 1 or separator == "\t":  # a stray quote may have glued lines together
        raw = [line.count(separator) + 1 for line in lines[:_SNIFFED_ROWS] if not line.isspace()]
        if len(set(raw)) == 1:
            return raw
    return widths


def _later(widths: list[int]) -> list[int]:
    """Where there are enough rows, those that a long title block does not reach."""
    return widths[-_SNIFFED_ROWS // 2 :]


def _usual(widths: list[int]) -> int:
    """The most common width; of two as common, the greater."""
    return max(Counter(_later(widths)).items(), key=lambda each: each[::-1])[0]


def _separator(lines: list[str], suffix: str) -> str:
    usual = _BY_SUFFIX.get(suffix, ",")
    start = "".join(lines[: 2 * _SNIFFED_ROWS])
    present = [separator for separator in _SEPARATORS if separator in start]
    if present in ([], [usual]):
        return usual
    first = next((line for line in lines if not line.isspace() and not line.startswith(COMMENTS)), "")

    def merit(separator: str) -> tuple[float, bool, int]:
        widths = _widths(lines, separator) or [1]
        width = _usual(widths)
        if width == 1 or (widths[0] == 1 and _is_one_name(first, lines) and separator != "\t"):
            return 0, False, 0
        share = _later(widths).count(width) / len(_later(widths)) + 0.25 * (widths[0] > 1) + 0.25 * (widths[0] == width)
        # Commas are also in prose and numbers; bars and semicolons also join lists within a cell.
        decimal = separator == "," and not re.search(r"(?<!\d),|,(?!\d)", start)
        return share - 0.1 * decimal, separator in (usual, "\t"), width

    merits = {separator: merit(separator) for separator in present}
    best = max(merits, key=merits.__getitem__)
    return best if merits[best][0] >= 0.5 else usual


def _is_one_name(first: str, lines: list[str]) -> bool:
    """Whether the first line is one word with data right below: a lone column's name, and no title."""
    after = lines.index(first) + 1
    return len(first.split()) == 1 and after < len(lines) and not lines[after].isspace()


def _syntax(lines: list[str], separator: str) -> Syntax:
    width = _usual(_widths(lines, separator) or [1])
    wide = [line for line in lines[:10] if separator in line and not line.startswith(COMMENTS)]
    bare = re.compile(rf"{re.escape(separator)}(?![ \r\n]|\Z)")
    spaced = bool(wide) and width > 1 and separator != " " and not bare.search(wide[0]) and f"{separator} " in wide[0]
    return Syntax(separator, width, spaced=spaced)


def _with_names(syntax: Syntax, rows: list[Row], told: bool | None) -> Dialect:
    first, below = rows[0], [row.cells for row in rows[1:]]
    header, sure = is_header(first.cells, below) if told is None else (told, True)
    warning = None
    names = [name.strip() for name in first.cells] if header else [""] * len(first.cells)
    widths = set(map(len, below))
    if header and widths == {len(names) + 1} and len(below) > 1 and len(names) > 1 and all(row[-1] for row in below):
        if len({row[0] for row in below}) == len(below):
            names.insert(0, "")  # as R writes row names
    elif header and has_units(rows):
        warning = "has a second row that looks like units or more names, and was counted as data; remove it"
    width = max(widths) if len(widths) == 1 and not any(any(row[len(names) :]) for row in below) else 0
    width = max(width, len(names))
    data = below if header else [first.cells, *below]
    while len(names) > 1 and not names[-1] and not any(any(row[len(names) - 1 :]) for row in data):
        names.pop()
    unique = unique_names(name or f"column_{number}" for number, name in enumerate(names, 1))
    return Dialect(
        replace(syntax, width=width),
        tuple(unique),
        header,
        skipped=first.line,
        data_line=first.end if header else first.line,
        sure=sure,
        warning=warning,
        regular=len(names) > 1 and widths == {len(first.cells)} and first.line == 0,
    )
