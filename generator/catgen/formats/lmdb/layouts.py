"""How a database's entries make samples."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Any

from catgen.formats._shared.budget import largest_value, oversized
from catgen.formats._shared.faults import too_large
from catgen.formats._shared.magic import text_of
from catgen.formats._shared.row_ranges import pieces_of_alike_rows
from catgen.formats.base import Piece, Select
from catgen.formats.base.values import PICKLE, RawRow
from catgen.formats.lmdb.caffe import datum_of
from catgen.formats.lmdb.tree import LmdbEntry, LmdbTree
from catgen.regexes import lazy_regex

_TOTALS = (b"num-samples", b"num_samples", b"nSamples", b"length", b"__len__")
_BOOKKEEPING = (*_TOTALS, b"__keys__", b"__order__")
_NUMBERED_KEY = lazy_regex(rb"([A-Za-z][\w-]*?[-_])(\d{5,12})")
_MOST_COLUMNS = 16
_PICKLE_START = lazy_regex(rb"\x80[\x02-\x05]")


class KeyedSamples:
    """Each entry is a sample, but for `__len__` and its like."""

    def __init__(self, tree: LmdbTree) -> None:
        self._tree = tree
        total = next(filter(None, map(tree.get, _TOTALS)), None)
        digits = tree.value(total, 18).strip() if total else b""
        self.declared = int(digits) if digits.isdigit() else None

    def count(self) -> int:
        return self._tree.length - sum(1 for key in _BOOKKEEPING if self._tree.get(key))

    def pieces(self, stored: int, size: int) -> list[Piece]:
        """Runs of the root's branches."""
        return pieces_of_alike_rows(max(self._tree.branches, 1), stored, size)

    def rows(self, select: Select) -> Iterator[RawRow]:
        entries = self._tree.entries(
            branches=slice(select.piece.start, select.piece.stop) if select.piece else slice(None)
        )
        for entry in islice((each for each in entries if each.key not in _BOOKKEEPING), select.start, None):
            row: RawRow = {"key": _text_or_bytes(entry.key)}
            if select.columns is None or set(select.columns) - {"key"}:
                value = self._value(entry, select)
                row |= (isinstance(value, bytes) and datum_of(value)) or {"value": _text_or_bytes(value)}
            yield row

    def _value(self, entry: LmdbEntry, select: Select) -> Any:
        if entry.size > largest_value(select.budget):
            if select.budget:
                return oversized(entry.size)
            raise too_large("a value")
        value = self._tree.value(entry)
        return PICKLE if _PICKLE_START.match(value) and value.endswith(b".") else value


class NumberedSamples(KeyedSamples):
    """A sample has a key in each column, as in text recognition: `image-000000001`, `label-000000001`."""

    def __init__(self, tree: LmdbTree, first_numbers: dict[bytes, bytes]) -> None:
        super().__init__(tree)
        self._prefixes = list(first_numbers)
        self._lead, self._first = next(iter(first_numbers.items()))
        total = self.declared or 0
        self._is_regular = (
            super().count() == total * len(first_numbers)
            and tree.get(self._key(total - 1)) is not None
            and not any(self._leading(self._key(total)))
        )

    def _key(self, position: int) -> bytes:
        return b"%s%0*d" % (self._lead, len(self._first), int(self._first) + position)

    def _leading(self, first: bytes) -> Iterator[LmdbEntry]:
        """The entries of the first column, from this key."""
        return takewhile(lambda entry: entry.key < self._lead + b":", self._tree.entries(first))  # `:` follows `9`

    def count(self) -> int:
        return self.declared or 0 if self._is_regular else sum(1 for _ in self._leading(self._key(0)))

    def pieces(self, stored: int, size: int) -> list[Piece]:
        """Ranges of rows."""
        return pieces_of_alike_rows(self.count(), stored, size)

    def rows(self, select: Select) -> Iterator[RawRow]:
        start = select.start + (select.piece.start if select.piece else 0)
        jump = start if self._is_regular else 0
        stop = max(select.piece.stop - jump, 0) if select.piece else None
        wanted = {name: prefix for prefix in self._prefixes if select.wants(name := prefix[:-1].decode())}
        for entry in islice(self._leading(self._key(jump)), start - jump, stop):
            found = {name: self._tree.get(prefix + entry.key[len(self._lead) :]) for name, prefix in wanted.items()}
            yield {name: _text_or_bytes(self._value(each, select)) if each else None for name, each in found.items()}


def samples_in(tree: LmdbTree) -> KeyedSamples:
    """The columns are found by jumping from each prefix to the next."""
    keyed, first_numbers, key = KeyedSamples(tree), dict[bytes, bytes](), b"\0"
    for _ in range(_MOST_COLUMNS):
        if not (entry := next(tree.entries(key), None)):
            is_table = len(set(map(int, first_numbers.values()))) == 1 and keyed.declared is not None
            # `cat_00001` and `dog_00001` are two samples, if the total says so.
            is_table = is_table and (len(first_numbers) == 1 or keyed.declared != keyed.count())
            return NumberedSamples(tree, first_numbers) if is_table else keyed
        if found := _NUMBERED_KEY.fullmatch(entry.key):
            first_numbers[found[1]] = found[2]
        key = found[1] + b":" if found else entry.key + b"\0"
    return keyed


def _text_or_bytes(value: Any) -> Any:
    text = text_of(value) if isinstance(value, bytes) else None
    return value if text is None else text
