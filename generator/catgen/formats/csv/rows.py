"""Lines to rows, with a stray quote costing no more than its own line."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from catgen.formats.csv.stdlib import csv
from catgen.frozen import frozen

_LINES_OF_PROOF = 50
_REMEMBERED_CHARS = 16_000
_LONGEST_OPEN_LINES = 1_000


@frozen
class Syntax:
    separator: str
    width: int
    """The cells in a sound row."""
    quoted: bool = True
    escaped: bool = False
    """Quotes within a cell have a backslash, as Spark and MySQL write them."""
    spaced: bool = False
    """A space follows each separator."""

    def reader(self, lines: Any, *, strict: bool = True, escaped: bool = False) -> Any:
        return csv.reader(
            lines,
            delimiter=self.separator,
            quoting=csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
            escapechar="\\" if escaped or self.escaped else None,
            skipinitialspace=self.spaced,
            strict=strict,
        )


@dataclass(slots=True)
class Row:
    cells: list[str]
    line: int
    """The index of its first line."""
    end: int
    """The index of the line after it."""


def split_lines(text: str) -> list[str]:
    """Lines with their ends, which are only LF, CRLF and CR."""
    return io.StringIO(text, newline="").readlines()


def _from(lines: list[str], start: int) -> Iterator[str]:
    return map(lines.__getitem__, range(start, len(lines)))


def _split(lines: list[str], separator: str) -> Iterator[Row]:
    """Without quotes each line is a row, and splitting takes a fraction of what parsing does."""
    for index, line in enumerate(lines):
        cells = line.rstrip("\r\n").split(separator)
        if cells[0].strip() or "".join(cells).strip():
            yield Row(cells, index, index + 1)


@lru_cache(maxsize=32)
def _remembered_rows(text: str, separator: str) -> tuple[Row, ...]:
    return tuple(_split(split_lines(text), separator))


class RowReader:
    def __init__(self, syntax: Syntax) -> None:
        self.syntax = syntax
        self.strays = 0
        self.escapes = 0
        self.open_at: int | None = None
        """The line that starts a row whose quote is still open at the end."""
        self.spanning = False
        """A cell was seen to span lines."""

    def rows(self, lines: list[str], *, final: bool = True) -> Iterator[Row]:
        """The rows that hold anything. Unless `final`, more lines are to come."""
        self.open_at = None
        return (
            self._parsed(lines, final) if self._needs_parsing("".join(lines)) else _split(lines, self.syntax.separator)
        )

    def all_rows(self, lines: list[str]) -> list[Row]:
        """`rows` as a list. Those of a small table are split once, for both its count and its preview."""
        if len(text := "".join(lines)) > _REMEMBERED_CHARS or self._needs_parsing(text):
            return list(self.rows(lines))
        self.open_at = None
        return list(_remembered_rows(text, self.syntax.separator))

    def _needs_parsing(self, text: str) -> bool:
        return self.syntax.spaced or '"' in text or (self.syntax.escaped and "\\" in text)

    def _parsed(self, lines: list[str], final: bool) -> Iterator[Row]:
        width, line = self.syntax.width, 0
        while line < len(lines):
            start, reader = line, self.syntax.reader(_from(lines, line))
            try:
                for cells in reader:
                    end = start + reader.line_num
                    if end > line + 1:
                        if self._is_glued(cells, lines[line:end]):
                            break
                        self.spanning = True
                    if len(cells) != width and '\\"' in lines[line] and self._escaped(lines, line):
                        break
                    if "".join(cells).strip() or (width == 1 and '"' in lines[line]):
                        yield Row(cells, line, end)
                    line = end
                else:
                    return
            except csv.Error as error:
                if "end of data" in str(error) and not self._is_stray(lines, line, final):
                    self.open_at = line
                    return
            row = self._mend(lines, line)
            yield row
            line = row.end

    def fits(self, line: str) -> bool:
        return line.count(self.syntax.separator) == self.syntax.width - 1

    def _is_glued(self, cells: list[str], lines: list[str]) -> bool:
        """Whether two stray quotes made one row of lines that are each a row."""
        width = self.syntax.width
        suspect = self.syntax.separator == "\t" or len(cells) != width or len(lines) > _LINES_OF_PROOF
        return width > 1 and suspect and all(map(self.fits, lines))

    def _is_stray(self, lines: list[str], line: int, final: bool) -> bool:
        """Whether a quote that nothing closes is part of its cell, and no sign of a cut."""
        if '\\"' in lines[line] and self._escaped(lines, line):
            return True
        after = [each for each in lines[line + 1 : line + _LINES_OF_PROOF] if not each.isspace()]
        if not final and len(lines) - line < _LONGEST_OPEN_LINES:
            return False
        if self.syntax.width == 1:
            return final and not self.spanning and len(after) > 10
        if not after:
            return self.syntax.separator == "\t" and not self.spanning and lines[line].endswith(("\n", "\r"))
        return all(map(self.fits, after[:-1] or after)) and (len(after) > 2 or not self.spanning)

    def _escaped(self, lines: list[str], line: int) -> Row | None:
        reader = self.syntax.reader(_from(lines, line), escaped=True)
        try:
            cells = next(reader)
        except csv.Error:
            return None
        return Row(cells, line, line + reader.line_num) if len(cells) == self.syntax.width else None

    def _mend(self, lines: list[str], line: int) -> Row:
        """The row on a line that breaks the rules of quoting."""
        if '\\"' in lines[line] and (row := self._escaped(lines, line)):
            self.escapes += 1
            return row
        self.strays += 1
        text = lines[line].rstrip("\r\n")
        if self.fits(text):
            return Row(text.split(self.syntax.separator), line, line + 1)
        return Row(next(self.syntax.reader([text], strict=False)), line, line + 1)
