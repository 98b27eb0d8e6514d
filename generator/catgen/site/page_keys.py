"""Digests of what a page is made from. A value of an unknown type is an error, so no input goes unnoticed."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from datetime import date
from enum import Enum
from pathlib import PurePath
from typing import Any

from pydantic import BaseModel
from xxhash import xxh3_128_digest

from catgen.model.dataset import Dataset

_SCALARS = (str, int, float, bytes, date, PurePath, Enum, type(None))
_COMMONEST = frozenset({str, int, bytes, type(None)})


def digest_of_values(*values: object) -> bytes:
    return xxh3_128_digest(ascii(values).encode())


class PageKeys:
    """`ignored` are the keys of a dataset that the digests leave out."""

    def __init__(self, ignored: set[str]) -> None:
        self._ignored = ignored or None
        self._known: dict[int, tuple[Dataset, bytes]] = {}
        """By identity, which no other object can take while the dataset is held here."""

    def of(self, *inputs: object) -> bytes:
        return digest_of_values(self._plain(inputs))

    def _of_dataset(self, dataset: Dataset) -> bytes:
        if id(dataset) not in self._known:
            text = Dataset.__pydantic_serializer__.to_json(dataset, exclude=self._ignored)
            self._known[id(dataset)] = dataset, xxh3_128_digest(text)
        return self._known[id(dataset)][1]

    def _plain(self, value: Any) -> object:
        if isinstance(value, (list, tuple)):
            return value and [item if type(item) in _COMMONEST else self._plain(item) for item in value]
        if isinstance(value, dict):
            return [*value], self._plain([*value.values()])
        if type(value) is Dataset:
            return self._of_dataset(value)
        if isinstance(value, BaseModel):
            return value.model_dump_json()
        if isinstance(value, _SCALARS):
            return value
        if isinstance(value, set | frozenset):
            return sorted(ascii(self._plain(item)) for item in value)
        if is_dataclass(value):
            return [self._plain(getattr(value, field.name)) for field in fields(value)]
        raise TypeError(f"a page is given a {type(value).__name__}, which has no digest; give it plain data")


def settings_in(value: Any) -> object:
    """The plain values in MkDocs' configuration. Any other object, such as a plugin, stands by its type's name."""
    if isinstance(value, Mapping):
        return {str(key): settings_in(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(settings_in, value))
    return value if isinstance(value, _SCALARS) else type(value).__name__
