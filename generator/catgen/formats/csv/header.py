"""Where a table starts, and whether its first row holds names."""

import re
from itertools import pairwise
from typing import NamedTuple

from catgen.formats.csv.cells import MISSING, is_time, is_typed, typed_columns
from catgen.formats.csv.rows import Row
from catgen.regexes import lazy_regex

COMMENTS = ("#", "//", "```")

_YEAR = lazy_regex(r"(?:19|20)\d\d")
_LIKE_DATA = lazy_regex(r"\w+://.*|\S+\.(?:jpe?g|png|wav|flac|mp[34]|npy|txt)|\S+@\S+\.\w+", re.IGNORECASE)
_SENTENCE = lazy_regex(r"(?:\S+ ){3,}\S*[.!]|(?:\S+ ){6,}\S*[^?:)]|.{80,}[^?]|.*。", re.DOTALL)
_STOPS = tuple(".!?。！？")
_USUAL_NAME = lazy_regex(
    r"(?:^|[\W_])(?:id|index|name|text|label|class|category|type|title|sentence|question|answer|word|source|target|src|"
    r"tgt|input|output|prompt|response|head|relation|tail|subject|object|query|content|description|path|file|url|tag|"
    r"value|key|code|language|premise|hypothesis|review|sentiment|tweet|comment|summary|intent)s?(?:$|[\W_\d])",
    re.IGNORECASE,
)
_CHARACTER_CLASSES = tuple(map(lazy_regex, (r"^[A-Z]", r"[a-z]", r"\d", r" ", r"[^\w ]", r"[^\0-~]")))
_ENOUGH_ROWS = 3


class HeaderGuess(NamedTuple):
    header: bool
    """The row holds names."""
    sure: bool = True


def _filled_cells(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def top_of(rows: list[Row], width: int) -> int:
    """The index of the first row that is no comment, title or note."""
    fullest = max(map(_filled_cells, rows), default=0)
    top = 0
    for index, row in enumerate(rows[:-1]):
        if row.cells[0].startswith(COMMENTS):
            if _is_commented_header(rows[index:], width):
                break
        elif _filled_cells(row) >= fullest:
            break
        elif _filled_cells(row) == 1 and row.cells[0]:
            if not _is_title(rows[index:]):
                break
        elif _filled_cells(rows[index + 1]) <= _filled_cells(row) or not _opens_table(rows[index:]):
            continue  # a note only if a header follows further down
        top = index + 1
    return top


def _is_commented_header(rows: list[Row], width: int) -> bool:
    first = rows[0].cells[0]
    remark = first.startswith("```") or (width == 1 and first.startswith("# "))
    last = not rows[1].cells[0].startswith(COMMENTS)
    return len(rows[0].cells) == width and last and not remark and not _starts_with_header(rows[1:])


def _is_title(rows: list[Row]) -> bool:
    """A lone cell is a title, unless it is one word right above data: the name of a lone column."""
    return len(rows[0].cells[0].split()) > 1 or _opens_table(rows) or _filled_cells(rows[1]) == 1 < len(rows[0].cells)


def _opens_table(rows: list[Row]) -> bool:
    """Whether a header follows the first row."""
    apart = [above.end < below.line for above, below in pairwise(rows[:3])]
    return (apart[0] and apart[1:] != [True] and not any(map(is_typed, rows[1].cells))) or _starts_with_header(rows[1:])


def _starts_with_header(rows: list[Row]) -> bool:
    """Whether the first of these rows has a name above each column of numbers or dates, and there is one."""
    names = rows[0].cells
    typed = [index for index in typed_columns([row.cells for row in rows[1:]]) if index < len(names)]
    return any(names[index] not in MISSING for index in typed) and not any(is_typed(names[index]) for index in typed)


def has_units(rows: list[Row]) -> bool:
    """Whether the row below the header is more header, such as `,cm,g`, or `,-,-` for numbers without a unit."""
    if len(rows) <= 3 or any(map(is_typed, cells := rows[1].cells)) or cells == rows[0].cells:
        return False
    dashes = {"", "-"}
    only_dashes = "-" in cells and dashes >= set(cells) and not any(dashes >= set(row.cells) for row in rows[2:])
    return (only_dashes and len(cells) > 1) or _starts_with_header(rows[1:])


def is_header(first: list[str], below: list[list[str]]) -> HeaderGuess:
    typed = [index for index in typed_columns(below) if index < len(first)]
    if any(first[index] not in MISSING and not is_typed(first[index]) for index in typed):
        return HeaderGuess(header=True)
    columns = [[row[index] for row in below if index < len(row) and row != first] for index in range(len(first))]
    if any(map(is_typed, first)):
        return _by_numbers(first, columns, typed)
    return _by_words(first, columns)


def _by_numbers(first: list[str], columns: list[list[str]], typed: list[int]) -> HeaderGuess:
    """Numbers are data, unless they are years, days or a count of the columns."""
    numbers = {index: cell for index, cell in enumerate(first) if is_typed(cell)}
    cells = list(numbers.values())
    beneath = [cell for index in numbers for cell in columns[index][:3]]
    for is_label in (_YEAR.fullmatch, is_time):
        if beneath and all(map(is_label, cells)) and not all(map(is_label, set(beneath) - MISSING)):
            return HeaderGuess(header=True)
    if first == ["", "0"] and all(columns[0]):  # as pandas writes a series without a name
        return HeaderGuess(header=True)
    are_adjacent = max(numbers) - min(numbers) < len(numbers)
    if not are_adjacent or any(map(_SENTENCE.fullmatch, first)):  # an id, a text and a label may be `0`, …, `1`
        cells = []
    if len(cells) > 1 and cells == list(map(str, range(len(cells)))):
        return HeaderGuess(header=True, sure=first[0] in ("", "0"))
    if 2 < len(cells) < len(first) and cells == list(map(str, range(1, len(cells) + 1))):
        return HeaderGuess(header=True, sure=False)
    if not beneath or any(index in typed for index in numbers):
        return HeaderGuess(header=False)
    return HeaderGuess(header=False, sure=False) if any(map(is_typed, beneath)) else HeaderGuess(header=True)


def _by_words(first: list[str], columns: list[list[str]]) -> HeaderGuess:
    """Words are names, unless they are like what lies below them."""
    for cell, column in zip(first, columns, strict=True):
        repeated = cell and len(first) > 1 and column.count(cell) > 1
        stopped = cell.endswith(_STOPS) and 2 * sum(each.endswith(_STOPS) for each in column) > len(column) > 1
        if repeated or stopped or _LIKE_DATA.fullmatch(cell):
            return HeaderGuess(header=False)
    if any(map(_SENTENCE.fullmatch, first)):
        return HeaderGuess(header=False, sure=False)
    if len(columns[0]) < _ENOUGH_ROWS or any(cell.count(" ") < 2 and _USUAL_NAME.search(cell[:100]) for cell in first):
        return HeaderGuess(header=True)
    if any(map(_is_phrase_among_phrases, first, columns)):
        return HeaderGuess(header=False, sure=False)
    if any(map(_stands_out, first, columns)):
        return HeaderGuess(header=True)
    recurs = any(cell in column for cell in first for column in columns)
    spelled_as_data = any(re.search(r"^\W|[/:]|\d{3}", cell) for cell in first)
    return HeaderGuess(header=not (recurs or spelled_as_data), sure=recurs and len(first) > 1)


def _is_phrase_among_phrases(cell: str, column: list[str]) -> bool:
    return cell.count(" ") > 1 and 2 * sum(each.count(" ") > 1 for each in column) > len(column)


def _stands_out(cell: str, column: list[str]) -> bool:
    """Whether it is written unlike all the cells below it, or is far shorter, or lies above a few recurring labels."""
    if not cell or not column or cell in column:
        return not cell
    if 2 * len(cell) < min(map(len, column)) or 5 * len(set(column)) <= len(column):
        return True
    return any(
        all(bool(kind.search(each)) != bool(kind.search(cell)) for each in column) for kind in _CHARACTER_CLASSES
    )
