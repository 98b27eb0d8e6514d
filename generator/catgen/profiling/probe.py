"""Find a benchmark's items in other text, in any script and with no notion of words.

Items and text are folded to their letters. Every window of every item is indexed; the text is probed only at every
eighth byte, as 64-bit words. A row with a hit is then measured against that item.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from catgen.profiling.cover import Items, covered
from catgen.profiling.own_wording import SHORTEST_ITEM
from catgen.profiling.spans import positions_in
from catgen.profiling.windows import FACTOR, WORD, hashes_at_every_byte, hashes_of, tagged, tags_of, top_bits, untagged
from catgen.sparse import where_true

_SHORT_WINDOW, _LONG_WINDOW = 2, 4
"""In words. They share no bit."""


class ItemIndex:
    def __init__(self, items: Items) -> None:
        self._items, self._windows = items, []
        self._pair_marks = np.zeros(1 << _bits_for(2 * len(items.words)), np.uint8)
        """A Bloom filter, which spares nearly all of the text the search. Each two words that follow each other in a
        window mark their slot with its length."""
        pairs = self._slots_of_pairs(items.words[:-WORD], items.words[WORD:])
        item_at = np.repeat(np.arange(len(items.own), dtype=np.int32), items.sizes + 1)
        own_before = np.concatenate([[0], np.cumsum(items.is_own)], dtype=np.int32)
        for length, takes in ((_SHORT_WINDOW, items.is_short), (_LONG_WINDOW, ~items.is_short)):
            size = length * WORD
            hashes = hashes_at_every_byte(items.words, length)
            first, last = item_at[: len(hashes)], item_at[size - 1 :]
            is_mostly_own = own_before[size:] - own_before[: len(hashes)] > size // 2
            is_kept = (first == last) & (takes & (items.own >= SHORTEST_ITEM))[first] & is_mostly_own
            if is_kept.any():
                self._windows.append(_Windows(length, hashes[is_kept], first[is_kept]))
            is_marked = np.zeros(len(pairs), bool)
            for offset in range(0, size - WORD, WORD):
                is_marked[offset : offset + len(is_kept)] |= is_kept
            self._pair_marks[pairs[is_marked]] |= np.uint8(length)

    def find(self, letters: bytes, rows: Any) -> Iterator[tuple[int, int]]:
        """Each row that holds an item, with that item. `rows` has the row of each text in `letters`."""
        words = np.frombuffer(letters, np.uint64, len(letters) // WORD)
        pair_marks = self._pair_marks.take(self._slots_of_pairs(words[:-1], words[1:]), mode="wrap")
        hits = [windows.hits(words, pair_marks) for windows in self._windows]
        if any(len(offsets) for offsets, _ in hits):
            yield from covered(self._items, letters, rows, *map(np.concatenate, zip(*hits, strict=True)))

    def _slots_of_pairs(self, firsts: Any, seconds: Any) -> Any:
        """This runs over all text, so it mixes less well than `hashes_of`, and in place."""
        slots = firsts * FACTOR
        slots += seconds
        slots *= FACTOR
        slots >>= np.uint64(65 - len(self._pair_marks).bit_length())
        return slots.view(np.int64)


class _Windows:
    """The hashes of some windows of one length, each with its item."""

    def __init__(self, length: int, hashes: Any, items: Any) -> None:
        self._length, self._item_bits = length, int(items.max()).bit_length()
        self._keys = tagged(hashes, items, self._item_bits)
        self._bucket_bits = _bits_for(len(hashes))
        sizes = np.bincount(top_bits(self._keys, self._bucket_bits), minlength=1 << self._bucket_bits)
        self._bucket_starts = np.concatenate([[0], np.cumsum(sizes)], dtype=np.int32)
        """Where the keys with each value of the highest bits begin."""

    def hits(self, words: Any, pair_marks: Any) -> tuple[Any, Any]:
        """The byte offset of each window that is in the text, once for each item that has it; and those items."""
        count = max(0, len(words) - self._length + 1)
        marks = pair_marks[:count] & np.uint8(self._length)
        for position in range(1, self._length - 1):
            marks &= pair_marks[position : position + count]
        likely = where_true(marks > 0)
        hashes = hashes_of([words[position:].take(likely) for position in range(self._length)])
        buckets = top_bits(hashes, self._bucket_bits)
        positions, window = positions_in(self._bucket_starts.take(buckets), self._bucket_starts[1:].take(buckets))
        keys = self._keys.take(positions)
        same = np.flatnonzero(untagged(keys ^ hashes.take(window), self._item_bits) == 0)
        return likely[window[same]] * WORD, tags_of(keys[same], self._item_bits)


def _bits_for(entries: int) -> int:
    """Of a table with more slots than that, within limits."""
    return min(27, max(8, entries.bit_length()))
