"""Many texts at once with case, white space and punctuation ignored, in any script."""

import unicodedata
from functools import cache, cached_property
from typing import Any

import numpy as np

from catgen.profiling.spans import positions_in
from catgen.profiling.texts import EncodedTexts, is_within
from catgen.sparse import where_true

_SPACE, _PUNCTUATION, _UPPER = 1, 2, 3
_ASCII_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum())
_BLOCK_BYTES = 131_072
"""What is worked out for a block stays in the processor's cache."""


class FoldedTexts:
    def __init__(self, texts: EncodedTexts) -> None:
        buffer, marks = _fold_beyond_ascii(texts.joined)
        data = np.frombuffer(buffer, np.uint8)
        self.words = -len(texts.each)  # each `END` is counted as one
        blocks, mark_positions, length = [], [marks[:0]], 0
        for start in range(0, len(data), _BLOCK_BYTES):
            block = data[start : start + _BLOCK_BYTES + 1]  # the next byte tells whether a word ends
            is_visible = ~(is_within(block, "\t", "\r") | is_within(block, "\x1c", " "))  # as `str.split` has it
            self.words += int(np.count_nonzero(is_visible[:-1] > is_visible[1:]))
            visible_at = is_visible[:_BLOCK_BYTES].nonzero()[0]
            blocks.append(block.take(visible_at, mode="wrap"))  # the quickest mode
            blocks[-1] |= is_within(blocks[-1], "A", "Z").view(np.uint8) * np.uint8(ord("a") - ord("A"))
            if len(own_marks := marks[slice(*marks.searchsorted([start, start + _BLOCK_BYTES]))]):
                mark_positions.append(length + visible_at.searchsorted(own_marks - start))
            length += len(visible_at)
        self.squeezed = b"".join(blocks)
        """In lower case and without white space, each text followed by `END`."""
        self._marks = np.concatenate(mark_positions)
        """The positions there of the bytes of punctuation beyond ASCII."""

    @cached_property
    def letters(self) -> bytes:
        """The same without punctuation."""
        text = self.squeezed
        if len(self._marks):
            marked = np.frombuffer(text, np.uint8).copy()
            marked[self._marks] = ord(".")
            text = marked.tobytes()
        return text.translate(None, _ASCII_PUNCTUATION)


def _fold_beyond_ascii(buffer: bytes) -> tuple[bytes, Any]:
    """The buffer with other scripts' spaces and capitals replaced, and the positions of their punctuation's bytes."""
    data = np.frombuffer(buffer, np.uint8)
    starts = where_true(is_within(data, "\xc2", "\xef"))  # of the characters of two or three bytes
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
        return positions_in(starts[chosen], starts[chosen] + 2 + is_long[chosen])[0]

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
