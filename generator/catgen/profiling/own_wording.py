"""Tell a benchmark item's own wording from that which many items share, such as an instruction."""

from typing import Any

import numpy as np

from catgen.profiling.sketches import distinct
from catgen.profiling.spans import widened
from catgen.profiling.texts import END, ends_of
from catgen.profiling.windows import WORD, hashes_at_every_byte, is_among, tagged, untagged, words_at_every_byte

SHORTEST_ITEM = 30
"""Bytes of own wording: about six English words, or ten Chinese characters. Less would be found by chance."""

_STOCK_WINDOW = 3
"""In words."""


def own_wording(benchmark: bytes) -> Any:
    """Which bytes are their item's own, of the items' letters, each followed by `END`."""
    items = benchmark.split(END)[:-1]
    numbers = {item: number for number, item in enumerate(items)}  # a repeated item is not many
    item_at = np.repeat(np.array([numbers[item] for item in items], np.int32), [len(item) + 1 for item in items])
    size, bits = _STOCK_WINDOW * WORD, len(items).bit_length()
    hashes = untagged(hashes_at_every_byte(words_at_every_byte(benchmark), _STOCK_WINDOW), bits)
    is_end = np.frombuffer(benchmark, np.uint8) == END[0]
    is_within = ~widened(is_end, size)[size - 1 :]
    pairs = tagged(hashes[is_within], item_at[: len(hashes)][is_within], bits)
    windows = untagged(distinct(pairs), bits)  # each once an item
    many = min(20, max(5, len(numbers) // 50))
    stock = windows[many - 1 :][windows[many - 1 :] == windows[: max(0, len(windows) - many + 1)]]
    opens_stock = np.zeros(len(benchmark), bool)
    opens_stock[: len(hashes)] = is_within & is_among(hashes, stock)
    return ~widened(opens_stock, size) & ~is_end


def own_bytes(letters: bytes, is_own: Any) -> Any:
    """How many each item has."""
    return np.diff(np.cumsum(is_own, dtype=np.int32)[ends_of(letters)], prepend=0)
