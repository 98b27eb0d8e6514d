"""The split, partition columns and subject that a folder's path states."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from catgen.conventions.files import SplitName, split_in
from catgen.conventions.folders import is_note_folder, is_role_folder, is_shard_folder, split_of_folder
from catgen.conventions.rules.folders import BESIDE_LONE_SPLIT, FOLD_FOLDER, RAW_FOLDER
from catgen.conventions.rules.words import EVERYDAY_WORD
from catgen.formats.base import Role
from catgen.frozen import frozen
from catgen.model.paths import join
from catgen.planning.traits import traits
from catgen.regexes import lazy_regex

_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"
_INTEGER = lazy_regex(r"0|-?[1-9][0-9]{0,17}")


@frozen
class PathInfo:
    """What a folder's path says of everything in it."""

    split: str | None = None
    words: tuple[str, ...] = ()
    """The names on the way that tell one table from another."""
    words_above_split: int = 0
    """How many of `words` come before the split: one in `en/train/news`."""
    columns: tuple[tuple[str, Any], ...] = ()
    notes: str | None = None
    """The folder on the way, such as `labels`, whose files would only describe others."""
    fold: str | None = None
    """The cross-validation fold that its split belongs to."""


class PathReader:
    """Reads the paths of a dataset's folders. Siblings matter: `train` beside `bus` and `car` is no split."""

    def __init__(self, folders: Iterable[str], top: str) -> None:
        self._known = {"": PathInfo(), top: PathInfo()}
        self._children: dict[str, set[str]] = {}
        self._splits: dict[str, dict[str, SplitName]] = {}
        self._textual: set[str] = set()
        for folder in folders:
            while folder and folder != top:
                folder, _, name = folder.rpartition("/")
                siblings = self._children.setdefault(folder, set())
                if name in siblings:
                    break
                siblings.add(name)
                key, equals, value = name.partition("=")
                if equals and value != _NULL_PARTITION and not _INTEGER.fullmatch(value):
                    self._textual.add(key)

    def of(self, folder: str) -> PathInfo:
        new = []
        while folder not in self._known:
            new.append(folder)
            folder = folder.rpartition("/")[0]
        path_info = self._known[folder]
        for folder in reversed(new):
            path_info = self._known[folder] = self._descend(path_info, folder)
        return path_info

    def _descend(self, path_info: PathInfo, folder: str) -> PathInfo:
        parent, _, name = folder.rpartition("/")
        key, equals, value = name.partition("=")
        if equals and key:
            split = path_info.split or (split_of_folder(name) if key.lower() == "split" else None)
            return replace(
                path_info, split=split, columns=(*path_info.columns, (unquote(key), self._value(key, value)))
            )
        if found := self._split_of(parent, name):
            if path_info.split:
                return path_info
            words = (*path_info.words, found.rest) if found.rest else path_info.words
            return replace(path_info, split=found.split, words=words, words_above_split=len(words))
        if name in FOLD_FOLDER and not path_info.split:
            return replace(path_info, fold=name)
        if is_note_folder(name):
            return replace(path_info, notes=name)
        if (is_role_folder(name) and name not in RAW_FOLDER) or is_shard_folder(name) or names_format(name):
            return path_info
        return replace(path_info, words=(*path_info.words, name))

    def _split_of(self, parent: str, name: str) -> SplitName | None:
        siblings = self._children.get(parent, set())
        if name not in siblings:  # a folder that only a manifest names
            return _splits_among({name}, set()).get(name)
        if parent not in self._splits:
            leaves = {each for each in siblings if join(parent, each) not in self._children}
            self._splits[parent] = _splits_among(siblings, leaves)
        return self._splits[parent].get(name)

    def _value(self, key: str, value: str) -> str | int | None:
        if value == _NULL_PARTITION:
            return None
        return int(value) if key not in self._textual and _INTEGER.fullmatch(value) else unquote(value)


def names_format(name: str) -> bool:
    """Whether a folder is named for the format of its tables, as `csv/` beside `parquet/` is."""
    suffix = f".{name.lower()}"
    # Of a store's suffixes only the usual one, since `records/` may hold anything.
    return any(
        each.role is Role.TABLE or (each.role in (Role.STORE, Role.TEXT) and suffix.startswith(each.suffixes[0]))
        for each in traits().by_suffix.get(suffix, ())
    )


def _splits_among(siblings: set[str], leaves: set[str]) -> dict[str, SplitName]:
    """The sibling folders that are splits. `leaves` are those without folders of their own."""
    plain: dict[str, SplitName] = {}
    worded: dict[str, SplitName] = {}
    for name in siblings:
        if split := split_of_folder(name):
            plain[name] = SplitName(split, "", True)
        elif found := split_in(name):
            worded[name] = found
    if len({each.split for each in plain.values()}) > 1:
        return plain | worded
    if len(siblings) > 1:
        paired = paired_rests(worded.values())
        worded = {name: each for name, each in worded.items() if each.rest in paired}
    elif not all(each.last for each in worded.values()):
        worded = {}
    if len(plain) == 1 and not worded and (lone := next(iter(plain))) in EVERYDAY_WORD:
        peers = (name for name in siblings - {lone} if (name in leaves) == (lone in leaves))
        if any(not (is_role_folder(name) or is_shard_folder(name) or name in BESIDE_LONE_SPLIT) for name in peers):
            return {}
    return plain | worded


def paired_rests(found: Iterable[SplitName]) -> set[str]:
    """What stands beside two different splits' words: `cars` for `cars_train` and `cars_test`."""
    first: dict[str, str] = {}
    return {each.rest for each in found if first.setdefault(each.rest, each.split) != each.split}
