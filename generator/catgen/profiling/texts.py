"""Many texts as UTF-8 in one buffer, so that a step over all of them is one call."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from catgen.sparse import where_true

END = b"\xff"
"""Follows each text. UTF-8 never has this byte."""

_AFTER_A_TEXT = b"\n" + END + b"\n"


@dataclass
class EncodedTexts:
    each: list[bytes]

    @cached_property
    def sizes(self) -> Any:
        return np.fromiter(map(len, self.each), np.int64, len(self.each))

    @cached_property
    def joined(self) -> bytes:
        """All of them, each followed by a line that holds only `END`."""
        return _AFTER_A_TEXT.join([*self.each, b""])

    @cached_property
    def starts(self) -> Any:
        """Where each begins in `joined`."""
        spaced = self.sizes + len(_AFTER_A_TEXT)
        return np.cumsum(spaced) - spaced


def ends_of(texts: bytes) -> Any:
    """The position of each `END`."""
    return where_true(np.frombuffer(texts, np.uint8) == END[0])


def is_within(data: Any, first: str, last: str) -> Any:
    """For each byte of an array, whether it lies in that range."""
    shifted = data - np.uint8(ord(first))  # lower bytes wrap around
    return np.less_equal(shifted, ord(last) - ord(first), out=shifted.view(bool))
