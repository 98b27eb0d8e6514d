"""Arrays arranged as tables. Where it is not clear what a row is, there is no count."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from catgen.conventions.files import natural_key
from catgen.conventions.folders import SPLIT_WORDS, split_of_folder, train_first
from catgen.formats._shared.arrays.array import StoredArray
from catgen.regexes import lazy_regex

UNNAMED = "value"
"""The column of an array that has no name but its split's or its shard's."""

_SPLIT_IN_KEY = lazy_regex(rf"(?:^|[-_. ])({SPLIT_WORDS})(?:[-_]?set)?(?:$|[-_. ])", re.IGNORECASE)
_SPLIT_AFTER_LETTER = lazy_regex(r"(?<=^[xyXY])([tT]rain|[tT]est|[vV]al)$")
_SELECTION = lazy_regex(r"(?:.*/)?(?:masks?|idx|ind|index|indices|indexes)", re.IGNORECASE)
_NUMBERED = lazy_regex(r"(\D*?)[-_. ]?\d+")
_WEIGHTS = lazy_regex(
    r"[./](?:weight|bias|kernel|gamma|running_mean)(?:_[gv]|:0)?$|(?:^|/)vars/\d+$|lora_|^model_weights/"
)
_SPARSE = ({"indptr", "indices"}, {"row", "col", "shape"})
_MINOR_SHARE = 0.1


@dataclass(slots=True)
class ArrayTable:
    """The arrays of one split or episode, by column name."""

    split: str | None = None
    episode: str | None = None
    columns: dict[str, StoredArray] = field(default_factory=dict)
    rows: int | None = None
    """Their shared first dimension."""


def split_key(key: str) -> tuple[str | None, str]:
    """The split that a key such as `x_train` names, and the rest of the key."""
    if split := split_of_folder(key):
        return split, "" if _SPLIT_IN_KEY.fullmatch(key) or not _SPLIT_IN_KEY.search(key) else _less_split(key)
    found = _SPLIT_IN_KEY.search(key) or _SPLIT_AFTER_LETTER.search(key)
    return (split_of_folder(found[1]), _less_split(key)) if found else (None, key)


def _less_split(key: str) -> str:
    return _SPLIT_AFTER_LETTER.sub("", _SPLIT_IN_KEY.sub("_", key, count=1)).strip("_")


def are_weights(arrays: Sequence[StoredArray]) -> bool:
    """Whether these are a model's parameters, going by their names."""
    names = {array.path for array in arrays}
    return names == {"weight", "bias"} or 3 * sum(1 for name in names if _WEIGHTS.search(name)) > len(names)


def arrange(arrays: Iterable[StoredArray]) -> list[ArrayTable]:
    """The tables, those of `train` first."""
    arrays = sorted((array for array in arrays if array.shape), key=lambda array: natural_key(array.path))
    tables = [episode for table in _by_split(arrays) for episode in _by_episode(table)]
    for table in tables:
        table.rows = _shared_length(table.columns)
        if table.rows is not None:
            table.columns = {name: array for name, array in table.columns.items() if array.shape[0] == table.rows}
    return sorted(tables, key=lambda table: train_first(table.split or "train"))


def _size(arrays: Iterable[StoredArray]) -> int:
    return sum(array.size for array in arrays)


def _by_split(arrays: list[StoredArray]) -> list[ArrayTable]:
    tables: dict[str | None, ArrayTable] = {}
    for array in arrays:
        keys = array.path.split("/")
        split = None
        for level, key in enumerate(keys):
            split, keys[level] = split_key(key)
            if split:
                break
        name = "/".join(filter(None, keys)) or UNNAMED
        if _SELECTION.fullmatch(name):  # `train_mask` picks rows from the others
            split, name = None, array.path
        columns = tables.setdefault(split, ArrayTable(split)).columns
        columns[array.path if name in columns else name] = array
    others = tables.pop(None, ArrayTable()).columns
    one_length = bool(others) and len({array.shape[0] for array in arrays}) == 1
    if not one_length and _size(others.values()) < sum(_size(table.columns.values()) for table in tables.values()):
        return list(tables.values())
    return [ArrayTable(columns={array.path: array for array in arrays})] if arrays else []


def _by_episode(table: ArrayTable) -> list[ArrayTable]:
    """Numbered groups (`demo_0`, `demo_1`) hold the steps of one episode each."""
    episodes: dict[str, ArrayTable] = {}
    stems = set()
    for path, array in table.columns.items():
        keys = path.split("/")
        for level, key in enumerate(keys[:-1]):
            if numbered := _NUMBERED.fullmatch(key):
                group = "/".join(keys[: level + 1])
                episodes.setdefault(group, ArrayTable(table.split, group)).columns["/".join(keys[level + 1 :])] = array
                stems.add((*keys[:level], numbered[1]))
                break
    inside = [array for episode in episodes.values() for array in episode.columns.values()]
    beside = _size(table.columns.values()) - _size(inside)
    # Numbered cameras or layers describe the same rows as their siblings.
    views = any(re.search("cam|view|layer|sensor|channel|arm|robot", stem[-1].lower()) for stem in stems)
    if len(episodes) < 2 or len(stems) > 1 or views or beside > _size(inside):
        return [table]
    return list(episodes.values())


def _shared_length(columns: dict[str, StoredArray]) -> int | None:
    leaves = {name.rpartition("/")[2] for name in columns}
    if any(keys <= leaves for keys in _SPARSE) or _are_items(columns):
        return None
    groups: dict[int, list[StoredArray]] = {}
    for array in columns.values():
        groups.setdefault(array.shape[0], []).append(array)
    if len(groups) == 1:
        return next(iter(groups))
    # Small arrays beside the columns, such as class names or a mean, are no reason for doubt.
    main, *others = sorted(groups.values(), key=_size, reverse=True)
    rivals = [array for group in others if len(group) > 1 for array in group]
    clear = len(main) > 1 and 2 * _size(main) > _size(columns.values()) and _size(rivals) <= _MINOR_SHARE * _size(main)
    return main[0].shape[0] if clear else None


def _are_items(columns: dict[str, StoredArray]) -> bool:
    """Whether numbered arrays might each be a sample (`img_0`, `img_1`) or a pyramid's level, and not a column."""
    numbered = (_NUMBERED.fullmatch(name) for name, array in columns.items() if len(array.shape) > 1)
    stems = Counter(found[1] for found in numbered if found)
    unnamed = stems.pop("arr", 0)  # NumPy's names for arrays saved without any
    most = max(stems.values(), default=0)
    return unnamed > 8 or (most > 1 and most == len(columns)) or (most > 3 and 2 * most > len(columns))
