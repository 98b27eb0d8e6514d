"""A bounded look at a table's first rows, for telling whether two tables hold the same samples."""

import statistics
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import filterfalse, islice
from typing import Any

from catgen.formats._shared.media import media_of
from catgen.formats._shared.sides import Side
from catgen.formats.base import Budget, Contents, Damage, Place, Role, Select, Shard
from catgen.formats.base.batch import size_of
from catgen.formats.base.values import RawRow
from catgen.formats.registry import is_usable
from catgen.frozen import frozen
from catgen.planning.traits import traits
from catgen.storage.files import File, Source

_MOST_ROWS = 10_000
_MOST_BYTES = 4_000_000
_MOST_TYPICAL = 100
"""So many rows show the columns, and how long a row is."""
_ROWS_FOR_MEDIA = 200
_NEARLY_ALL = 0.9
_MOST_LEAVES = 24
_MOST_ITEMS = 8
_DISTINCT = 0.7
"""A column tells rows apart if this share of its values differ."""
_PROSE_CHARS = 16
_ALIKE = 0.7


@frozen
class RowLook:
    """Hashes stand for the values, so no text of the data is kept."""

    columns: frozenset[str]
    rows: frozenset[int]
    """The distinct rows that were seen, whatever their columns are called."""
    texts: Sequence[frozenset[int]]
    """The values of each column of prose that tells rows apart, such as the questions."""
    ids: Sequence[frozenset[int]]
    """The same for names and ids. Plain numbers are left out, since all tables count from 1."""
    seen: int
    share: float
    """About how much of the table was seen; 1 for all."""
    row_bytes: float
    recurring: frozenset[int] = frozenset()
    """The values of the other columns of prose, such as a question that has a row for each answer."""

    @property
    def is_numeric(self) -> bool:
        """Whether nothing but numbers tells its rows apart, so that some may equal another table's by chance."""
        return not self.texts and not self.ids and not self.recurring

    @property
    def rough_length(self) -> int:
        """The rows of the whole table. An estimate is coarse, so that variants of one table come out equal."""
        return self.seen if self.share == 1 else max(self.seen, 1 << round(self.seen / self.share).bit_length())

    def is_like(self, other: "RowLook") -> bool:
        """Whether their columns are much the same. A lone column says little, so its values must be as long too."""
        both, either = len(self.columns & other.columns), len(self.columns | other.columns)
        if either == 1:
            return max(self.row_bytes, other.row_bytes) <= 2 * min(self.row_bytes, other.row_bytes)
        return both >= _ALIKE * either


def can_look_at(kind: str) -> bool:
    return traits().has_role(kind, Role.TABLE, Role.TEXT) and traits().formats[kind].streams and is_usable(kind)


def lone_shard(kind: str, file: File, sides: Mapping[str, Sequence[Side]] | None = None) -> Shard | None:
    """The file as its format plans it on its own; None if that fails."""
    if not can_look_at(kind):
        return None
    try:
        contents = Contents(Source(file.home, [file]), [], [file], lambda name: Place(), sides=sides or {})
        return next((shard for shard in traits().formats[kind].plan(contents).shards if not shard.damage), None)
    except (Damage, OSError):  # counting meets it again, and reports it
        return None


def look_at(shards: Iterable[Shard], size: int, allowance: int) -> RowLook | None:
    """The first rows of a table of `size` bytes. About `allowance` bytes of rows are read at most."""
    rows: list[RawRow] = []
    room = min(allowance, _MOST_BYTES)
    covered = 0.0
    for shard in shards:
        budget = Budget(_MOST_ROWS - len(rows), room)
        try:
            batches = traits().formats[shard.kind].rows(shard, Select(stop=budget.rows, budget=budget))
            own = [row for batch in batches for row in batch.rows()]
        except (Damage, OSError):
            return None
        rows += own
        read, stored = sum(map(size_of, own)), max(shard.file.size, shard.cost)
        is_whole = len(own) < budget.rows and (read < room / 2 or read <= stored <= room)
        covered += stored if is_whole else min(_NEARLY_ALL * stored, max(read, 1))
        if not is_whole or (room := room - read) <= 0:
            break
    return _summarised(rows, min(1.0, covered / max(size, 1))) if rows else None


def illustrated_share(kind: str, file: File) -> float:
    """How many of a table's first rows name a picture, sound or video."""
    if not (shard := lone_shard(kind, file)):
        return 0
    budget = Budget(_ROWS_FOR_MEDIA, _MOST_BYTES)
    try:
        batches = traits().formats[kind].rows(shard, Select(stop=budget.rows, budget=budget))
        rows = [row for batch in batches for row in batch.rows()]
    except (Damage, OSError):  # counting meets it again, and reports it
        return 0
    return sum(any(media_of(value) for _, value in _leaves("", row)) for row in rows) / max(len(rows), 1)


def _summarised(rows: list[RawRow], share: float) -> RowLook:
    by_column: dict[str, list[str]] = {}
    hashes = set()
    for row in rows:
        leaves = list(islice(_leaves("", row), _MOST_LEAVES))
        hashes.add(hash(frozenset(_hash_of(value) for _, value in leaves)))
        for column, value in leaves:
            by_column.setdefault(column, []).append(value)
    texts: list[frozenset[int]] = []
    ids: list[frozenset[int]] = []
    recurring: set[int] = set()
    for values in filterfalse(_are_numbers, by_column.values()):
        distinct = set(values)
        if len(distinct) >= _DISTINCT * len(rows):
            (texts if _are_prose(values) else ids).append(frozenset(map(_hash_of, distinct)))
        elif _are_prose(values):
            recurring.update(map(_hash_of, distinct))
    columns = frozenset(name for row in rows[:_MOST_TYPICAL] for name in row)
    row_bytes = statistics.fmean(map(size_of, rows[:_MOST_TYPICAL]))
    is_bare = len(by_column) == 1 and not texts and not ids  # a list of numbers or labels
    distinct_rows = frozenset(() if is_bare else hashes)
    return RowLook(columns, distinct_rows, texts, ids, len(rows), share, row_bytes, frozenset(recurring))


def _hash_of(value: str) -> int:
    """Less case, spaces and the marks of subwords, so that a tokenized text equals its source."""
    return hash(value.lower().replace("@@ ", "").replace("\u2581", "").replace(" ", ""))


def _leaves(path: str, value: Any) -> Iterator[tuple[str, str]]:
    """Plain values as text, so that CSV and JSON compare equal. A list stands for its first items."""
    for key, each in value.items() if isinstance(value, dict) else enumerate(value[:_MOST_ITEMS]):
        if isinstance(each, str):
            yield f"{path}.{key}", each.strip()
        elif isinstance(each, dict | list):
            yield from _leaves(f"{path}.{key}", each)
        elif isinstance(each, int | float):
            yield f"{path}.{key}", str(each)


def _are_numbers(values: list[str]) -> bool:
    """Dates and times too."""
    return all(not value.strip("0123456789+-.:/eTZ ") for value in values[:20])


def _are_prose(values: list[str]) -> bool:
    first = values[:20]
    worded = sum(" " in value or not value.isascii() for value in first)
    return 2 * worded > len(first) and sum(
        len(value.encode(errors="replace")) for value in first
    ) >= _PROSE_CHARS * len(first)
