"""What lists of utterances share: their audio, and which of several lists count."""

import os
import posixpath
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from catgen.conventions.files import is_junk, split_in, subject_of
from catgen.conventions.folders import is_role_folder, is_shard_folder, split_of_folder
from catgen.conventions.rules.parts import OVERLAPPING_SPLIT
from catgen.formats._shared.media import media_of
from catgen.formats.base import Folder, Place, Shard
from catgen.formats.base.values import MediaFile
from catgen.storage.files import File, Source

AUDIO = "audio"
_MOST_LINKS = 5_000_000
"""Each list carries the recordings that it may name. Beyond this many in all, rows give only their paths."""
_UNIONS = frozenset({"all", "full", "combined", "merged"})


def with_recordings(shards: Sequence[Shard], source: Source) -> list[Shard]:
    """The shards, with the dataset's sound files as companions of those that have none."""
    sounds = tuple(file for file in source.files if media_of(file.name) == "audio" and not is_junk(file.basename))
    if len(sounds) * len(shards) > _MOST_LINKS:
        return list(shards)
    return [replace(shard, companions=(*shard.companions, *sounds)) for shard in shards]


class Recordings:
    """Finds a sound by its path in a list, which may be from when the dataset lay somewhere else."""

    def __init__(self, shard: Shard) -> None:
        self._folder = shard.file.folder
        self._files = {file.name: file for file in shard.companions if media_of(file.name) == "audio"}

    def __bool__(self) -> bool:
        return bool(self._files)

    def find(self, path: object) -> MediaFile | None:
        if not isinstance(path, str):
            return None
        parts = path.split("/")
        for ending in ("/".join(parts[start:]) for start in range(len(parts))):
            for name in (posixpath.normpath(posixpath.join(self._folder, ending)), ending):
                if file := self._files.get(name):
                    return MediaFile("audio", file)
        return None


def describes_folder(folder: Folder, manifest: bytes) -> bool:
    """Whether a manifest describes the folders beside it, and does not merely lie among other datasets."""
    names = [name for name in folder.folders if name[0] != "." and not is_junk(name)]
    return not names or any(
        is_role_folder(name) or split_of_folder(name) or is_shard_folder(name) or os.fsencode(f"{name}/") in manifest
        for name in names
    )


def place_of(place: Place, name: str) -> Place:
    """The place of a list in a folder at `place`, given its name less the format's words: `librispeech_dev-clean`."""
    found = split_in(name)
    subject = (subject_of(name, found) if found else name).strip("-_.")
    return replace(place, split=place.split or (found.split if found else None), part=subject or place.part)


def count_once(shards: Sequence[Shard], first_ids: Callable[[File], Iterable[str]]) -> list[Shard]:
    """Stop counting lists that repeat others, and name parts only if there are several.

    A list repeats if it is named as their union (`train-all-shuf`), or starts with utterances of a larger one.
    """
    lists: dict[Place, list[Shard]] = {}
    for shard in shards:
        lists.setdefault(shard.place, []).append(shard)
    counted = [place for place in lists if place.counted]
    kept = [place for place in counted if not _is_union(place, counted)] or counted
    seen: dict[str | None, set[str]] = {}
    for place in sorted(kept, key=lambda each: -sum(shard.file.size for shard in lists[each])) if kept[1:] else ():
        with suppress(OSError):  # counting meets it again
            ids, earlier = set(first_ids(lists[place][0].file)), seen.setdefault(_family(place), set())
            if 2 * len(ids & earlier) > len(ids):
                kept.remove(place)
            earlier |= ids
    has_parts = len(kept) < len(lists) or len({place.part for place in kept}) > 1
    result = []
    for place in sorted(lists, key=lambda each: (each not in kept, _family(each) != "train")):
        part = place.part or "utterances"
        if place in counted and place not in kept:
            part = f"{part} ({place.split or 'again'})"
        final = replace(place, part=part if has_parts else None, counted=place in kept)
        result += [replace(shard, place=final) for shard in lists[place]]
    return result


def _family(place: Place) -> str | None:
    """`train` for `train-clean-100` too."""
    return "train" if (place.split or "").startswith("train") else place.split


def _is_union(place: Place, places: Sequence[Place]) -> bool:
    others = [other for other in places if other != place]
    if not place.split and any(other.split and other.part == place.part for other in others):
        return True
    if (overlap := OVERLAPPING_SPLIT.match(place.split or "")) and any(o.split in overlap.groups() for o in others):
        return True
    words = f"{place.split}_{place.part}".replace("-", "_").split("_")
    return not _UNIONS.isdisjoint(words) and any(not place.split or _family(o) == _family(place) for o in others)
