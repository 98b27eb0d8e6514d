"""Many texts at once with case, white space and punctuation ignored, in any script."""

import string
import unicodedata
from functools import cache, cached_property
from typing import Any

import numpy as np

from catgen.profiling.texts import EncodedTexts
from catgen.sparse import where_true

_NO_LETTERS = bytes([*range(33), 127]) + string.punctuation.encode()
_SPACE, _PUNCTUATION, _UPPER = 1, 2, 3


class FoldedTexts:
    def __init__(self, texts: EncodedTexts) -> None:
        self.count = len(texts.each)
        self._buffer, self._marks = _fold_beyond_ascii(texts.joined)
        """With the positions of the bytes of punctuation beyond ASCII."""

    @cached_property
    def _is_visible(self) -> Any:
        """For each byte, whether it is no white space as `str.split` knows it."""
        data = np.frombuffer(self._buffer, np.uint8)
        return ((data - np.uint8(9)) >= 5) & ((data - np.uint8(28)) >= 5)

    @property
    def words(self) -> int:
        return int(np.count_nonzero(self._is_visible[:-1] > self._is_visible[1:])) - self.count

    @cached_property
    def _visible_at(self) -> Any:
        return np.flatnonzero(self._is_visible)

    @cached_property
    def squeezed(self) -> bytes:
        """In lower case and without white space, each text followed by `END`."""
        return _lowered(np.frombuffer(self._buffer, np.uint8).take(self._visible_at, mode="clip"))

    @cached_property
    def letters(self) -> bytes:
        """The same without punctuation."""
        squeezed = self.squeezed
        if len(self._marks):
            squeezed = bytearray(squeezed)
            np.frombuffer(squeezed, np.uint8)[np.searchsorted(self._visible_at, self._marks)] = ord(".")
        return bytes(squeezed.translate(None, _NO_LETTERS))


def _lowered(data: Any) -> bytes:
    """With ASCII's capitals in lower case. The array is changed."""
    data |= ((data - np.uint8(ord("A"))) < 26).view(np.uint8) * np.uint8(32)
    return bytes(data.data)


def _fold_beyond_ascii(buffer: bytes) -> tuple[bytes, Any]:
    """The buffer with other scripts' spaces and capitals replaced, and the positions of their punctuation's bytes."""
    data = np.frombuffer(buffer, np.uint8)
    starts = where_true((data - np.uint8(0xC2)) < 0xF0 - 0xC2)  # of the characters of two or three bytes
    if not len(starts):
        return buffer, starts
    first, second, third = (data[starts + step].astype(np.uint16) for step in range(3))
    is_long = first >= 0xE0
    pair = ((first & 0x1F) << 6) | (second & 0x3F)
    codes = np.where(is_long, (pair << 6) | (third & 0x3F), pair)
    classes, lowered = _character_tables()
    own = classes[codes]
    special = np.flatnonzero(own)
    starts, is_long, codes, own = starts[special], is_long[special], codes[special], own[special]

    def bytes_of(class_: int) -> Any:
        chosen = own == class_
        return np.concatenate([starts[chosen], starts[chosen] + 1, starts[chosen & is_long] + 2])

    if (own != _PUNCTUATION).any():
        data = data.copy()
        data[bytes_of(_SPACE)] = ord(" ")
        for step, chosen in enumerate((own == _UPPER, own == _UPPER, (own == _UPPER) & is_long)):
            data[starts[chosen] + step] = lowered[codes[chosen], step]
        buffer = data.tobytes()
    return buffer, bytes_of(_PUNCTUATION)


@cache
def _character_tables() -> tuple[Any, Any]:
    """The class of each character below U+10000, and each capital's lower case where that is as long in UTF-8."""
    classes, lowered = np.zeros(0x10000, np.uint8), np.zeros((0x10000, 3), np.uint8)
    ideographs_and_syllables = range(0x3400, 0xF900)
    for code in (*range(0x80, ideographs_and_syllables.start), *range(ideographs_and_syllables.stop, 0x10000)):
        character = chr(code)
        if character.isspace():
            classes[code] = _SPACE
        elif (category := unicodedata.category(character))[0] in "PS" or category == "Cf":
            classes[code] = _PUNCTUATION
        else:
            own, lower = character.encode(), character.lower().replace("ς", "σ").encode()
            if lower != own and len(lower) == len(own):
                classes[code], lowered[code, : len(lower)] = _UPPER, list(lower)
    return classes, lowered
