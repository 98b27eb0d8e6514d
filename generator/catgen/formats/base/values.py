"""Raw values that plain Python types cannot express.

A raw row is a dict whose values are None, bool, int, float, str, bytes, Decimal, dates and times, lists, dicts,
NumPy arrays and scalars, or one of these classes. Bytes that hold a picture, a sound or printable text need no
wrapper: previews recognise them.
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, Literal

from catgen.frozen import frozen
from catgen.storage.files import File

RawRow = dict[str, Any]
MediaType = Literal["image", "audio", "video"]


@dataclass(frozen=True, slots=True)
class MediaFile:
    """A picture, sound or video in a file of its own, opened only if it is shown or measured."""

    type: MediaType
    file: File

    @property
    def path(self) -> str:
        return self.file.shown

    def read(self) -> bytes:
        return self.file.read()


@dataclass(frozen=True, slots=True)
class Pixels:
    """An unencoded picture, as Pillow's `frombytes` takes it."""

    mode: str
    width: int
    height: int
    data: bytes


@dataclass(frozen=True, slots=True)
class Tensor:
    """An array of which only the first values were read."""

    dtype: str
    shape: tuple[int, ...]
    first: list[Any]


@frozen
class Pairs:
    """A map whose keys may repeat or be other than text."""

    entries: list[tuple[Any, Any]]


@dataclass(frozen=True, slots=True)
class Omitted:
    """A value that was not read: a pickle, or one beyond the preview's budget."""

    reason: str


TOO_LARGE = Omitted("too large for a preview")
UNDECODABLE = Omitted("could not be decoded")
PICKLE = Omitted("a pickle, which is never loaded")


def columns_of(rows: Sequence[RawRow]) -> dict[str, list[Any]]:
    """The values under each key, in order of first appearance. A row that lacks a key adds nothing to its column."""
    if (even := even_columns(rows)) is not None:
        return even
    columns = defaultdict(list)
    for row in rows:
        for name, value in row.items():
            columns[name].append(value)
    return dict(columns)


def even_columns(rows: Sequence[RawRow]) -> dict[str, list[Any]] | None:
    """The same, quickly, in the usual case that all rows have the same keys."""
    if len(set(map(len, rows))) == 1:
        with suppress(KeyError):
            return {name: list(map(itemgetter(name), rows)) for name in rows[0]}
    return None
