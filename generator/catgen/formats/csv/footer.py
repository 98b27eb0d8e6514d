"""The rows below a table's data: notes, and a row of totals."""

import math
import re
from typing import NamedTuple

from catgen.formats.csv.cells import is_typed, typed_columns
from catgen.formats.csv.rows import Row
from catgen.regexes import lazy_regex

_FOOTER_ROWS = 10
_NOTE = lazy_regex(
    r"\W*(?:sources?|notes?|generated|exported|printed|copyright|end of|total)\b.*|[#©*\x1a].*|```|\(?\d+ rows?\b.*",
    re.IGNORECASE | re.DOTALL,
)
_TOTAL = lazy_regex(r"\s*(?:(?:grand )?totals?|totale|sum|summe|gesamt|合计|合計):?\s*", re.IGNORECASE)


class Footer(NamedTuple):
    start: int
    """The index of its first row."""
    doubt: str | None


def find_footer(rows: list[Row], width: int) -> Footer | None:
    """The footer among a table's last rows."""
    end, doubt = _notes_start(rows, width), None
    if end > 2 and _is_total(total := rows[end - 1].cells, above := [row.cells for row in rows[: end - 1]]):
        end -= 1
        typed = typed_columns(above)
        if 0 not in typed and not any(_adds_up(total, above, index) for index in typed if index < len(total)):
            doubt = "ends in what looks like a row of totals, which was not counted; remove it"
    return Footer(end, doubt) if end < len(rows) else None


def _notes_start(rows: list[Row], width: int) -> int:
    index = end = len(rows)
    if width <= 1:
        return end - (bool(rows) and rows[-1].cells[0] in ("```", "\x1a"))
    while index and len(rows) - index < _FOOTER_ROWS and _is_lone(rows[index - 1], width):
        index -= 1
        apart = index > 0 and rows[index].line > rows[index - 1].end
        spaced_out = index > 1 and rows[index - 1].line > rows[index - 2].end
        if _NOTE.fullmatch(rows[index].cells[0]) or (apart and not spaced_out):
            end = index
    return end


def _is_total(cells: list[str], above: list[list[str]]) -> bool:
    if not _TOTAL.fullmatch(cells[0]) or any(_TOTAL.fullmatch(row[0]) for row in above):
        return False
    return any(cells[1:]) and all(is_typed(cell) or not cell for cell in cells[1:])


def _is_lone(row: Row, width: int) -> bool:
    """Whether a row is one remark, which may have separators in it."""
    return not any(row.cells[1:]) or (len(row.cells) < width and bool(_NOTE.fullmatch(row.cells[0])))


def _adds_up(total: list[str], rows: list[list[str]], index: int) -> bool:
    try:
        *parts, whole = (float("".join(row[index : index + 1]).replace(",", ".") or 0) for row in (*rows, total))
    except ValueError:
        return False
    return math.isclose(sum(parts), whole, rel_tol=1e-6)
