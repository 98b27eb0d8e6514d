"""Measure how much of a benchmark's item a row holds, for all the rows and items that the probe has paired."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from catgen.profiling.own_wording import own_bytes
from catgen.profiling.sketches import is_new
from catgen.profiling.spans import joined, positions_in, widened
from catgen.profiling.texts import END, ends_of
from catgen.profiling.windows import WORD, hashes_of, is_among, words_at_every_byte

COVER = 0.8
"""The share of an item's own wording that one row must hold."""

_RUN, _SHORT_RUN = 16, 6
"""Cover is measured in runs of this many bytes. A short item has shorter ones, which must lie near a hit."""
_SHORT_ITEM = 100
"""In a shorter item, one changed word may leave no run long enough for the probe's long window."""
_LONG_ROW = 8192
"""In a longer row, too, only the text near a hit counts."""
_BYTES_AT_ONCE = 250_000


class Items:
    """The items of all benchmarks, numbered from 0."""

    def __init__(self, letters: bytes, is_own: Any) -> None:
        """`letters` has each item's, followed by `END`, and `is_own` says which of those bytes are its own wording."""
        self.words, self.is_own = words_at_every_byte(letters).copy(), is_own
        ends = ends_of(letters)
        self.sizes = np.diff(ends, prepend=-1) - 1
        self.starts = ends - self.sizes
        self.own = own_bytes(letters, is_own)
        self.is_short = self.own < _SHORT_ITEM


def covered(items: Items, letters: bytes, rows: Any, offsets: Any, hit_items: Any) -> Iterator[tuple[int, int]]:
    """Each row that holds an item, with that item. A hit is an offset in `letters`, and an item that has that window.

    `rows` has the row of each text in `letters`.
    """
    text, hits = _by_row(letters, rows, offsets, hit_items)
    words = words_at_every_byte(text)
    for some in _portions(hits, items):
        for is_short in (True, False):
            if len((own := some.only(items.is_short[some.item] == is_short)).item):
                yield from _covered(items, words, own, _SHORT_RUN if is_short else _RUN)


class _Hits(NamedTuple):
    """Arrays, in order of row, item and offset. Offsets are in a text that has each row's fields together."""

    row: Any
    item: Any
    offset: Any
    row_start: Any
    row_end: Any

    def only(self, chosen: Any) -> "_Hits":
        return _Hits(*(each[chosen] for each in self))

    @property
    def opens_pair(self) -> Any:
        """Whether each is the first of its row and item."""
        return is_new(self.row) | is_new(self.item)


def _by_row(letters: bytes, rows: Any, offsets: Any, items: Any) -> tuple[bytes, _Hits]:
    """The text of the rows that have a hit, where a run may go on from one field into the next, and the hits in it."""
    ends = ends_of(letters)
    starts = np.concatenate([[0], ends[:-1] + 1])
    hit_texts = np.searchsorted(ends, offsets)
    hit_rows = rows[hit_texts]
    has_hit = np.zeros(rows.max() + 1, bool)
    has_hit[hit_rows] = True
    kept = np.flatnonzero(has_hit[rows])
    kept = kept[np.argsort(rows[kept], kind="stable")]
    new_starts = np.concatenate([[0], np.cumsum(ends[kept] - starts[kept])])
    moves = np.zeros(len(rows), np.int64)
    moves[kept] = new_starts[:-1] - starts[kept]
    offsets = offsets + moves[hit_texts]
    edges = (new_starts[np.searchsorted(rows[kept], hit_rows, side)] for side in ("left", "right"))
    hits = _Hits(hit_rows, items, offsets, *edges).only(np.lexsort((offsets, items, hit_rows)))
    return joined(letters, starts[kept], ends[kept]), hits


def _portions(hits: _Hits, items: Items) -> Iterator[_Hits]:
    """So that memory stays small however many hits there are. A row's hits of one item stay together."""
    firsts = np.flatnonzero(hits.opens_pair)
    cuts = firsts[is_new(np.cumsum(items.sizes[hits.item[firsts]]) // _BYTES_AT_ONCE)].tolist()
    return (hits.only(slice(start, stop)) for start, stop in zip(cuts, [*cuts[1:], None], strict=True))


def _covered(items: Items, words: Any, hits: _Hits, run: int) -> Iterator[tuple[int, int]]:
    # Most hits are a stock phrase, which a glance at the item's words rules out.
    pairs = _Pairs(items, words, hits)
    word_numbers, pair = positions_in(np.zeros_like(pairs.sizes), pairs.sizes // WORD)
    is_shared = pairs.share(pairs.starts[pair] + WORD * word_numbers, pair, WORD)
    seen = WORD * np.bincount(pair[is_shared], minlength=len(pairs.own)) + pairs.sizes % WORD
    if not (is_likely := seen >= pairs.own / 2).any():
        return
    pairs = _Pairs(items, words, hits.only(is_likely[pairs.of_hit]))
    positions, pair = positions_in(pairs.starts, pairs.starts + pairs.sizes)
    opens_run = positions + run <= (pairs.starts + pairs.sizes)[pair]
    opens_run[opens_run] = pairs.share(positions[opens_run], pair[opens_run], run)
    is_held = widened(opens_run, run) & items.is_own[positions]
    is_covered = np.bincount(pair[is_held], minlength=len(pairs.own)) >= COVER * pairs.own
    yield from zip(pairs.row[is_covered].tolist(), pairs.item[is_covered].tolist(), strict=True)


class _Pairs:
    """The distinct pairs of a row and an item among some hits, each with the text that counts for it."""

    def __init__(self, items: Items, words: Any, hits: _Hits) -> None:
        self._item_words, self._words = items.words, words
        opens = hits.opens_pair
        self.of_hit = np.cumsum(opens) - 1
        self.row, self.item = hits.row[opens], hits.item[opens]
        self.starts, self.sizes, self.own = items.starts[self.item], items.sizes[self.item], items.own[self.item]

        # The items that are measured against a whole row share its text, which is then hashed once.
        is_whole = ~items.is_short[hits.item] & (hits.row_end - hits.row_start <= _LONG_ROW)
        self._text_of_hit = np.where(is_whole, -1 - hits.row, self.of_hit)
        self._text_of_pair = self._text_of_hit[opens]
        reach = np.where(is_whole, _LONG_ROW, items.sizes[hits.item] + len(END))
        starts, ends = np.maximum(hits.offset - reach, hits.row_start), np.minimum(hits.offset + reach, hits.row_end)
        self._starts = np.where(is_new(self._text_of_hit), starts, np.maximum(starts, np.roll(ends, 1)))
        self._ends, self._row_ends = ends, hits.row_end

    def share(self, positions: Any, pair: Any, run: int) -> Any:
        """Whether the run at each of these positions among the items is in its pair's text too."""
        in_text, hit = positions_in(self._starts, np.minimum(self._ends, self._row_ends - run + 1))
        return is_among(
            _run_hashes(self._item_words, positions, run, self._text_of_pair[pair]),
            _run_hashes(self._words, in_text, run, self._text_of_hit[hit]),
        )


def _run_hashes(words: Any, positions: Any, run: int, texts: Any) -> Any:
    """Equal runs have equal hashes only if their texts' numbers are equal too."""
    columns = [words[offset:][positions] for offset in range(0, run, WORD)]
    if unused := -run % WORD:
        columns[-1] &= np.frombuffer(b"\xff" * (WORD - unused) + bytes(unused), np.uint64)
    return hashes_of([*columns, texts.view(np.uint64)])
