"""The snippet that loads a folder of media with `datasets`."""

import glob
import re
from collections.abc import Collection, Mapping
from itertools import chain
from typing import NamedTuple

from catgen.formats._shared.hub_loader import IMPORT, call_code, storage_options
from catgen.formats._shared.loaders import MOST_GROUPS, counted_shards, may_mismatch, read_so_far
from catgen.formats._shared.media import media_of
from catgen.formats._shared.snippets import assemble, dict_code, list_code, path_code, shape_comment
from catgen.formats.base import NeedsCatgen, Place, Plan
from catgen.formats.base.loading import GroupName, levels_of
from catgen.model.facts import Load
from catgen.model.globs import compile_glob
from catgen.regexes import lazy_regex
from catgen.storage.files import ByFolder, File, Source, by_ending, unhidden

_MOST_GLOBS = 12
_LONGEST_SUFFIX = 6
_SPLIT = lazy_regex(r"\w+(?:\.\w+)*")


class SplitGlobs(NamedTuple):
    """What a snippet must know of one split or part."""

    place: Place
    globs: list[str]
    """They match its files, relative to the dataset. There are none if it has only some files of a folder."""
    tables: list[str]
    """The metadata tables, if such describe all its folders and no others."""
    labelled_by_parent: bool


def split_globs(place: Place, folders: ByFolder, labels: dict[str, str], tables: list[File]) -> SplitGlobs:
    by_parent = all(labels.get(folder) == folder.rpartition("/")[2] for folder in folders)
    return SplitGlobs(place, _globs(folders), [glob.escape(table.name) for table in tables], by_parent)


def load_media(kind: str, media_type: str, plan: Plan, source: Source) -> Load:
    """One call for all splits of a part, so that a class has the same number in each."""
    counted = [each for each in plan.findings_of(SplitGlobs) if each.place.counted]
    if not counted or not all(each.globs for each in counted):
        raise NeedsCatgen("Its folders are not counted whole, so no glob names its files.")
    described = all(each.tables for each in counted)
    labelled = all(each.labelled_by_parent for each in counted)
    loaded = {media_type, *["label"] * labelled}
    if not described and any(field.name not in loaded for field in read_so_far(plan).fields):
        raise NeedsCatgen("load_dataset would not match its files with their captions or labels.")
    if (reach := storage_options(source)) is None:
        raise NeedsCatgen("To use load_dataset, copy the data first. This streams it from the bucket.")
    groups: dict[GroupName, dict[str, None]] = {}
    for each in counted:
        globs = [source.shown(pattern) for pattern in [*each.globs, *(each.tables if described else [])]]
        groups.setdefault(GroupName.of(each.place.part, each.place.split), {}).update(dict.fromkeys(globs))
    _require_exact(groups, plan, source)
    options = reach if described else {"drop_labels": str(not labelled), **reach}
    calls = {}
    for part in dict.fromkeys(name.part for name in groups):
        files = {name.split: list_code(map(path_code, globs)) for name, globs in groups.items() if name.part == part}
        if "split" in levels_of(groups):
            calls[part] = call_code(kind, {"data_files": dict_code(files), **options})
        else:
            calls[part] = call_code(kind, {"data_files": files.popitem()[1], "split": '"train"', **options})
    shape = calls if len(calls) > 1 else calls.popitem()[1]
    return assemble(IMPORT, f"{shape_comment(levels_of(groups))}dataset = {dict_code(shape)}")


def _require_exact(groups: Mapping[GroupName, Collection[str]], plan: Plan, source: Source) -> None:
    """The globs must match the files that were counted, and the library must take them as they are."""
    if len(groups) > MOST_GROUPS or any(len(globs) > _MOST_GLOBS for globs in groups.values()):
        raise NeedsCatgen("It would take too many patterns to name its files.")
    if not all(_SPLIT.fullmatch(name.split) and name.split != "all" for name in groups):
        raise NeedsCatgen("load_dataset does not allow the names of its splits.")
    if any(shard.place.columns for shard in plan.shards):
        raise NeedsCatgen("load_dataset would leave out the columns that the folders' names give.")
    globs = [pattern for own in groups.values() for pattern in own]
    skip = len(source.shown("x")) - 1
    match = re.compile("|".join(compile_glob(pattern[skip:]).pattern for pattern in globs)).fullmatch
    media = (folders.values() for ending, folders in source.index.by_ending.items() if media_of(ending))
    # A glob tells media apart only by their folders and endings.
    matched = sum(len(unhidden(alike)) for alike in chain.from_iterable(media) if match(alike[0].name))
    rows = sum(shard.known.samples or 0 for shard in counted_shards(plan) if shard.known)
    if matched != rows or may_mismatch(globs, source):
        raise NeedsCatgen("No pattern names just the files that are counted.")


def _globs(folders: ByFolder) -> list[str]:
    """One for each depth and suffix, with the names that all its folders share spelled out."""
    shapes: dict[tuple[int, str], list[str]] = {}
    for folder, files in folders.items():
        names = folder.split("/") if folder else []
        for suffix in {ending if len(ending) <= _LONGEST_SUFFIX else "" for ending in by_ending(files)}:
            shared = shapes.setdefault((len(names), suffix), names)
            shapes[len(names), suffix] = [old if old == new else "" for old, new in zip(shared, names, strict=True)]
    return [
        "/".join([*(glob.escape(name) or "*" for name in names), f"*{glob.escape(suffix)}"])
        for (_, suffix), names in sorted(shapes.items())
    ]
