"""Hashes of a few bytes at a time, read as 64-bit words, and tables to look them up in."""

from collections.abc import Sequence
from typing import Any

import numpy as np

WORD = 8
"""Bytes."""
FACTOR = np.uint64(0x9E3779B97F4A7C15)
_MOST_STARTING_BITS = 22


def words_at_every_byte(data: bytes) -> Any:
    """Those that begin near the end are filled with zeros."""
    return np.ndarray((len(data),), np.uint64, data + bytes(WORD), strides=(1,))


def hashes_of(columns: Sequence[Any]) -> Any:
    """Of windows that are given as their first words, their second words and so on."""
    hashes = columns[0] * FACTOR
    for words in columns[1:]:
        hashes ^= hashes >> np.uint64(29)
        hashes += words
        hashes *= FACTOR
    return hashes


def hashes_at_every_byte(words: Any, length: int) -> Any:
    """Of each window of `length` words, given the words at every byte."""
    count = max(0, len(words) - length * WORD + 1)
    return hashes_of([words[offset : offset + count] for offset in range(0, length * WORD, WORD)])


def tagged(hashes: Any, numbers: Any, bits: int) -> Any:
    """The hashes in order, each with a number in its lowest bits. Sorting so is several times faster than `argsort`."""
    keys = untagged(hashes, bits) | numbers.astype(np.uint64)
    keys.sort()
    return keys


def untagged(keys: Any, bits: int) -> Any:
    return keys & ~np.uint64((1 << bits) - 1)


def tags_of(keys: Any, bits: int) -> Any:
    return (keys & np.uint64((1 << bits) - 1)).view(np.int64)


def top_bits(hashes: Any, bits: int) -> Any:
    """Their places in a table of `2**bits` slots."""
    return (hashes >> np.uint64(64 - bits)).view(np.int64)


def is_among(hashes: Any, others: Any) -> Any:
    """As `np.isin`, which is many times slower. The lowest bits of each hash are not compared."""
    found, bits = np.zeros(len(hashes), bool), len(hashes).bit_length()
    if len(others) > len(hashes):
        positions, others = np.arange(len(hashes)), others[_starting_as_any(others, hashes)]
    else:
        positions = _starting_as_any(hashes, others)
    if len(others):
        keys, others = tagged(hashes[positions], positions, bits), np.sort(untagged(others, bits))
        wanted = untagged(keys, bits)
        found[tags_of(keys, bits)] = others.take(np.searchsorted(others, wanted), mode="clip") == wanted
    return found


def _starting_as_any(many: Any, few: Any) -> Any:
    """The positions of those of many hashes that start as one of a few does. The rest need not be sorted."""
    bits = min(len(few).bit_length() + 5, _MOST_STARTING_BITS)
    is_start = np.zeros(1 << bits, bool)
    is_start[top_bits(few, bits)] = True
    return is_start.take(top_bits(many, bits)).nonzero()[0]
