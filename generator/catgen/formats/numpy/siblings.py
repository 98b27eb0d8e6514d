"""Which `.npy` files are columns of the same rows (`images.npy`, `labels.npy`), and which are shards."""

import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from catgen.conventions.folders import SHARD_WORDS, WORKER_WORDS, is_role_folder, is_shard_folder, split_of_folder
from catgen.formats._shared.arrays.tables import UNNAMED, split_key
from catgen.formats._shared.seekable import index_cost
from catgen.formats.base import Contents, Count, Place, Shard
from catgen.regexes import lazy_regex
from catgen.storage.files import File

_MOST_COLUMNS = 32
_ONE = Count(1)
_SUFFIX = lazy_regex(r"\.np[yz](?:\.\w+)?$", re.IGNORECASE)
_NUMBER = lazy_regex(
    rf"(?:(?<![a-z])(?:{SHARD_WORDS}|{WORKER_WORDS})[-_.]?)?"
    r"(?:(?<![a-z0-9])(?=[a-f]*\d)[0-9a-f]{8,}(?:-[0-9a-f]{4,})*(?![a-z0-9])|\d+(?:[-_]of[-_]\d+)?)",
    re.IGNORECASE,
)
_VARIABLE = lazy_regex(r"[a-z]\d", re.IGNORECASE)
_COLUMN_FOLDER = lazy_regex(r"[xy]|features?|feats?|targets?|inputs?|outputs?|embeddings?|\w+_emb", re.IGNORECASE)


class NumPyHints(NamedTuple):
    columns: tuple[str, ...]
    """The column of the shard's file, then that of each companion."""
    is_one_sample: bool = False
    """The whole arrays are one row."""


_hints = lru_cache(maxsize=64)(NumPyHints)
"""A million shards share a few objects."""


class _RowsKey(NamedTuple):
    """What files that hold the same rows have in common."""

    table: tuple[str, ...]
    split: str | None
    numbers: tuple[str, ...]


def shards_of(kind: str, contents: Contents) -> list[Shard[NumPyHints]]:
    groups: dict[_RowsKey, list[tuple[str, File, Place]]] = {}
    shards = []
    for file in contents.files:
        place = contents.place(file.name)
        rows, column = _position(file, place)
        if ".npz" in file.basename.lower():
            shards.append(Shard(kind, file, place, hints=_hints((column,)), cost=index_cost(file)))
        else:
            groups.setdefault(rows, []).append((column, file, place))
    main = _main_columns(groups)
    for rows, group in groups.items():
        if len(group) > _MOST_COLUMNS:  # each named for what it holds, as an utterance's features are
            loose = [Shard(kind, file, place, hints=_hints((UNNAMED,))) for _, file, place in group]
            shards += loose if contents.source.home.read.unit == "row" else map(as_one_sample, loose)
            continue
        columns, files, places = zip(*group, strict=True)
        counted = main[rows.table, rows.split] in columns and any(place.counted for place in places)
        # The folder's layout may have taken the columns for unrelated tables.
        part = places[0].part if rows.table or not counted else None
        place = replace(places[0], split=rows.split, part=part, counted=counted)
        shards.append(Shard(kind, files[0], place, files[1:], _hints(columns), sum(map(index_cost, files))))
    return shards


def as_one_sample(shard: Shard[NumPyHints]) -> Shard[NumPyHints]:
    return replace(shard, hints=_hints(shard.hints.columns, is_one_sample=True), known=_ONE, cost=0)


def _main_columns(
    groups: dict[_RowsKey, list[tuple[str, File, Place]]],
) -> dict[tuple[tuple[str, ...], str | None], str]:
    """The largest column of each table and split. Files without it (the ids of all shards) repeat its rows."""
    sizes: dict[tuple[tuple[str, ...], str | None], Counter[str]] = {}
    for rows, group in groups.items():
        for column, file, _ in group:
            sizes.setdefault((rows.table, rows.split), Counter())[column] += file.size
    return {table: columns.most_common(1)[0][0] for table, columns in sizes.items()}


def _position(file: File, place: Place) -> tuple[_RowsKey, str]:
    split, stem = split_key(_SUFFIX.sub("", file.basename))
    numbers = (
        []
        if _VARIABLE.fullmatch(stem)
        else [re.sub(r"\D*?(?=[0-9a-f]*\d)", "", each, count=1) for each in _NUMBER.findall(stem)]
    )
    words = [re.sub(r"[-_.]{2,}", "_", _NUMBER.sub("", stem) if numbers else stem).strip("-_.")]
    table = []
    for folder in reversed(file.folder.split("/") if file.folder else []):
        if is_shard_folder(folder):
            numbers.append(folder)
        elif is_role_folder(folder) or _COLUMN_FOLDER.fullmatch(folder):
            words.insert(0, "" if folder in words or folder.lower() == "data" else folder)
        elif not split_of_folder(folder):
            table.append(folder)
    return _RowsKey(tuple(table), place.split or split, tuple(numbers)), "_".join(filter(None, words)) or UNNAMED
