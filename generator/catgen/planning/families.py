"""Group a folder's files into families: those whose names differ only by numbers, dates or hashes.

`part-000.parquet` and `part-001.parquet` are the family `part-*.parquet`.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from catgen.conventions.files import family_of, shape_of
from catgen.regexes import lazy_regex
from catgen.storage.files import File

Item = TypeVar("Item")

_UUID = lazy_regex(rb"[0a-f]{8}-[0a-f]{4}-[0a-f]{4}-[0a-f]{4}-[0a-f]{12}")
_ZERO_UUID = b"00000000-0000-0000-0000-000000000000"


@dataclass(slots=True, eq=False)
class Family:
    """One family of a dataset's files."""

    folder: str
    pattern: str
    title: str
    """The first file's name less its suffix; empty where thousands of freely named files are taken as one family."""
    suffix: str
    files: list[File]
    size: int = 0
    kind: str | None = None
    is_note: bool = False
    """Its files are small and hold no records, like a `params.json`."""


def group_by_pattern(
    files: Sequence[Item],
    names: Sequence[str],
    pattern_of: Callable[[str], str] = family_of,
    most: int = sys.maxsize,
) -> dict[str, list[Item]]:
    """Files by the pattern of their `names`. It stops once there are over `most` patterns."""
    by_pattern: dict[str, list[Item]] = defaultdict(list)
    for file, name, shape in zip(files, names, shapes_of(names), strict=False):
        by_pattern[_pattern_of_shape(shape, pattern_of) or pattern_of(name)].append(file)
        if len(by_pattern) > most:
            break
    return by_pattern


def shapes_of(names: Sequence[str]) -> list[bytes]:
    """Names with every digit and UUID as zeros. Rules then run once a shape, and not once a file."""
    joined = shape_of("/".join(names))
    if names and names[-1].count("-") >= 4:
        joined = _UUID.sub(_ZERO_UUID, joined)
    return joined.split(b"/")


@lru_cache(maxsize=4096)
def _pattern_of_shape(shape: bytes, pattern_of: Callable[[str], str]) -> str | None:
    """The pattern of every name of this shape; None if it keeps a digit, as `*.h5` does."""
    pattern = pattern_of(shape.decode("utf-8", "surrogatepass"))
    return None if "0" in pattern else pattern
