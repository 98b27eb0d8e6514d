"""Which benchmarks' items a dataset holds, and in which rows."""

import json
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from typing import Any

import numpy as np

from catgen.model.profile import BenchmarkFinding, BenchmarkSearch
from catgen.profiling.analysis import Findings, Origin
from catgen.profiling.content import BatchContent
from catgen.profiling.cover import Items
from catgen.profiling.probe import ItemIndex

_ROWS_NAMED = 20


@dataclass(frozen=True, slots=True)
class BenchmarkItems:
    search: BenchmarkSearch = field(compare=False)
    letters: bytes = field(compare=False, repr=False)
    """Of each item, followed by `END`."""
    own_bits: Any = field(compare=False, repr=False)
    """Which of those bytes are an item's own wording, as `np.packbits` gives them."""
    digest: str
    """Of the id and the letters."""


@dataclass(slots=True)
class Sightings:
    """Of one benchmark."""

    items: set[tuple[str | None, int]] = field(default_factory=set)
    """Each with the split that it was seen in."""
    rows: list[int] = field(default_factory=list)

    def note_rows(self, rows: Sequence[int]) -> None:
        self.rows = sorted({*self.rows, *rows})[:_ROWS_NAMED]


Seen = dict[int, Sightings]
"""By the benchmark's id."""


@lru_cache(maxsize=1)
def _index_of(benchmarks: tuple[BenchmarkItems, ...]) -> ItemIndex:
    is_own = np.concatenate([np.unpackbits(each.own_bits, count=len(each.letters)) for each in benchmarks])
    return ItemIndex(Items(b"".join(each.letters for each in benchmarks), is_own.view(bool)))


class Benchmarks:
    name = "benchmarks"
    version = 2

    def __init__(self, benchmarks: tuple[BenchmarkItems, ...], own_id: int) -> None:
        """A benchmark is not looked for in itself: there, its test rows in its training split are a leak."""
        self._benchmarks, self._own_id = benchmarks, own_id
        self._first_items = [0, *accumulate(each.search.items for each in benchmarks)]
        self.settings = " ".join(each.digest for each in benchmarks)

    def start(self) -> Seen:
        return {}

    def add(self, state: Seen, content: BatchContent) -> None:
        for row, item in _index_of(self._benchmarks).find(content.folded.letters, content.text_rows):
            position = bisect_right(self._first_items, item) - 1
            seen = state.setdefault(self._benchmarks[position].search.id, Sightings())
            seen.items.add((content.split, item - self._first_items[position]))
            seen.note_rows([content.first + row])

    def pack(self, state: Seen) -> bytes:
        return json.dumps([(id, sorted(seen.items, key=str), seen.rows) for id, seen in state.items()]).encode()

    def unpack(self, packed: bytes, origin: Origin) -> Seen:
        first = origin.first_row
        return {
            id: Sightings(
                {(split or origin.split, item) for split, item in items},
                [] if first is None else [first + row for row in rows],
            )
            for id, items, rows in json.loads(packed)
        }

    def merge(self, a: Seen, b: Seen) -> Seen:
        for id, other in b.items():
            seen = a.setdefault(id, Sightings())
            seen.items |= other.items
            seen.note_rows(other.rows)
        return a

    def finish(self, state: Seen) -> Findings:
        searches = [each.search for each in self._benchmarks if each.search.id != self._own_id]
        found = [
            BenchmarkFinding(
                id=search.id,
                items=len({item for _, item in seen.items}),
                of=search.items,
                splits=dict(Counter(sorted(split for split, _ in seen.items if split))),
                at=seen.rows,
            )
            for search in searches
            if (seen := state.get(search.id))
        ]
        return {"benchmarks": sorted(found, key=lambda each: (-each.items, each.id)), "looked_for": searches}
