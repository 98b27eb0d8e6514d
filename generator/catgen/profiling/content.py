"""One batch as the analyses see it. What several of them need is worked out once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from catgen.formats._shared.magic import media_type_of
from catgen.formats._shared.tokens import TOKEN_ID_COLUMNS, is_whole_number
from catgen.formats.base import Batch
from catgen.formats.base.values import MediaFile, Pixels
from catgen.preview.medium import Medium
from catgen.preview.tokens import require_tokenizer
from catgen.profiling.columns import Column, TextColumn, columns_of
from catgen.profiling.folding import FoldedTexts
from catgen.profiling.prose import ProseFields
from catgen.profiling.texts import EncodedTexts


@dataclass(frozen=True, slots=True)
class TextSource:
    """Where a dataset's text comes from."""

    fields: ProseFields
    decoder: str | None = None
    """The listed tokenizer that made its token ids. Where rows have no prose, it decodes them."""


class BatchContent:
    def __init__(self, batch: Batch, first: int, text_source: TextSource, piece_size: int = 1) -> None:
        self._batch, self._text_source = batch, text_source
        self.size = len(batch)
        self.split = batch.split
        self.first = first
        """The position of its first row in its piece."""
        self.piece_size = max(piece_size, 1)
        """The bytes of that piece."""

    @cached_property
    def columns(self) -> list[Column]:
        return columns_of(self._batch)

    @cached_property
    def prose(self) -> list[TextColumn]:
        fields = self._text_source.fields
        return [column.texts for column in self.columns if column.path in fields and column.texts] or self.decoded

    @cached_property
    def token_ids(self) -> tuple[str, list[Any]] | None:
        """The name of the column of token ids, and each row's as a list or an array."""
        for column in self.columns:
            if column.path in TOKEN_ID_COLUMNS and column.is_top and isinstance(column.rows, range):
                ids = [() if value is None else value for value in column.values]
                if all(map(_are_ids, ids)) and any(map(len, ids)):
                    return column.path, ids
        return None

    @cached_property
    def decoded(self) -> list[TextColumn]:
        """The text of the token ids; none if the tokenizer is not listed, or another one made them."""
        if not self._text_source.decoder or not self.token_ids:
            return []
        (name, ids), tokenizer = self.token_ids, require_tokenizer(self._text_source.decoder)
        arrays = [np.asarray(each, np.int64).ravel() for each in ids]
        if not all(each.min() >= 0 and each.max() < tokenizer.get_vocab_size() for each in arrays if len(each)):
            return []
        texts = [tokenizer.decode(each.tolist(), skip_special_tokens=True) for each in arrays]
        return [TextColumn(name, texts, range(self.size))]

    @cached_property
    def _by_field_and_row(self) -> tuple[EncodedTexts, Any]:
        grouped = [column.by_row() for column in self.prose]
        rows = np.concatenate([np.empty(0, np.int64), *(_as_array(rows) for _, rows in grouped)])
        if len(grouped) == 1:  # its buffer is then joined only once
            return grouped[0][0], rows
        return EncodedTexts(list(chain.from_iterable(texts.each for texts, _ in grouped))), rows

    @property
    def texts(self) -> EncodedTexts:
        """The prose as UTF-8: one text for each field of each row."""
        return self._by_field_and_row[0]

    @property
    def text_rows(self) -> Any:
        """The row of each of `texts`, as an array."""
        return self._by_field_and_row[1]

    @cached_property
    def folded(self) -> FoldedTexts:
        return FoldedTexts(self.texts)

    def media(self) -> Iterator[tuple[int, Medium]]:
        """Each picture, sound and video, with its row."""
        for column in self.columns:
            if not column.types.isdisjoint((bytes, MediaFile, Pixels)):
                for row, value in zip(column.rows, column.values, strict=True):
                    if isinstance(value, MediaFile):
                        yield row, Medium(value.type, value.file)
                    elif isinstance(value, Pixels):
                        yield row, Medium("image", value)
                    elif type(value) is bytes and (media_type := media_type_of(value)):
                        yield row, Medium(media_type, value)


def _as_array(rows: Sequence[int]) -> Any:
    return np.arange(rows.start, rows.stop) if isinstance(rows, range) else np.array(rows, np.int64)


def _are_ids(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return not value or (is_whole_number(value[0]) and None not in value)
    return isinstance(value, np.ndarray) and value.ndim > 0 and value.dtype.kind in "iu"
