"""Which folders name classes."""

import re
from collections import Counter
from collections.abc import Mapping

from catgen.conventions.folders import is_role_folder, is_shard_folder, split_of_folder
from catgen.regexes import lazy_regex

_SOURCE = lazy_regex(r"(?:id|p|spk|speaker|subject|session|seq|sequence|scene|video|clip|episode)[-_]?\d+", re.I)
"""A folder that tells where its files came from. Nothing beneath it is a class."""
_SMALL_NUMBER = lazy_regex(r"[1-9]?\d")


def labels_of(splits: Mapping[str, str | None]) -> dict[str, str]:
    """The class of each folder that has one. `splits` has every folder of media, with its split."""
    trails = {folder: _below_split(folder, split) for folder, split in splits.items()}
    steps = {(trail[:depth], name) for trail in trails.values() for depth, name in enumerate(trail)}
    free = Counter(above for above, name in steps if _is_free_name(name))
    recurring = Counter(trail for trail, _ in {(trails[folder], split) for folder, split in splits.items()})
    labels = {}
    for folder, trail in trails.items():
        if any(map(_SOURCE.fullmatch, trail)):
            continue
        # Among classes, `train`, `frames` and `a4` are classes too.
        named = [
            name
            for depth, name in enumerate(trail)
            if _is_free_name(name) or _is_among_classes(name, free[trail[:depth]])
        ]
        numbers = [name for name in trail if name.isdecimal()]
        if named:
            labels[folder] = named[-1]
        elif len(numbers) == 1 and (_SMALL_NUMBER.fullmatch(numbers[0]) or recurring[trail] > 1):
            labels[folder] = numbers[0]
    return labels if len(set(labels.values())) > 1 else {}


def _below_split(folder: str, split: str | None) -> tuple[str, ...]:
    names = folder.split("/") if folder else []
    start = next((depth + 1 for depth, name in enumerate(names) if split and split in name.lower()), 0)
    return tuple(names[start:])


def _is_free_name(name: str) -> bool:
    if len(name) == 2 and not name.isdecimal() and not name.islower():  # `A4` is a note, and `a4` a hash's start
        return True
    return not (is_role_folder(name) or is_shard_folder(name) or split_of_folder(name))


def _is_among_classes(name: str, free_siblings: int) -> bool:
    return free_siblings > (0 if split_of_folder(name) else 1) and "=" not in name
