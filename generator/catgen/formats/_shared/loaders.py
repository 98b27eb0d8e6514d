"""Snippets for a format's usual loader: one call for each part and split, in the shape that `nested` gives."""

import re
import textwrap
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, NamedTuple

from catgen.formats._shared.buckets import bucket_of
from catgen.formats._shared.snippets import (
    assemble,
    dict_code,
    list_code,
    path_code,
    patterns,
    shape_comment,
)
from catgen.formats.base import NeedsCatgen, Plan, Shard
from catgen.formats.base.loading import GroupName, ReadSoFar, levels_of, nested
from catgen.model.facts import Field, Load
from catgen.model.globs import matches
from catgen.model.paths import below
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

MOST_GROUPS = 40
_LISTED_FILES = 4
_MOST_LISTED = 40
_LIST_ITEMS = 4
_HIDDEN = lazy_regex(r"(?:^|/)(?:\.|__)")


class Loader(NamedTuple):
    """How a library loads the shards of one part and split."""

    name: str
    """The library, as a comment names it."""
    imports: str
    body: str
    """The body of a function of `parameter`. Its last statement returns the rows."""
    parameter: str = "paths"
    note: str = ""
    """What the reader should know, as a comment."""
    setup: str = ""
    """Statements that come before any call."""
    reads_bucket: bool = False
    """It reaches the dataset's bucket, if the dataset is in one."""
    adds_partitions: bool = False


def read_so_far(plan: Plan) -> ReadSoFar:
    return plan.finding(ReadSoFar) or ReadSoFar((), {}, {})


def counted_shards(plan: Plan) -> list[Shard]:
    return [shard for shard in plan.shards if shard.place.counted and shard.file.size]


def groups_of(plan: Plan) -> dict[GroupName, list[Shard]]:
    groups: dict[GroupName, list[Shard]] = {}
    for shard in counted_shards(plan):
        groups.setdefault(GroupName.of(shard.place.part, shard.place.split), []).append(shard)
    if not groups:
        raise NeedsCatgen("It has no rows yet.")
    if len(groups) > MOST_GROUPS:
        raise NeedsCatgen("It has too many parts and splits to name the files of each.")
    return groups


def snippet(plan: Plan, source: Source, loader: Loader, argument: Callable[[list[Shard]], str] | None = None) -> Load:
    """`argument` gives the code of the loader's parameter for some shards; by default, the list of their paths."""
    groups = groups_of(plan)
    if bucket_of(source) and not loader.reads_bucket:
        raise NeedsCatgen(f"To use {loader.name}, copy the data first. This streams it from the bucket.")
    if not loader.adds_partitions and any(shard.place.columns for shards in groups.values() for shard in shards):
        raise NeedsCatgen(f"{loader.name} would leave out the columns that the folders' names give.")
    argument = argument or (lambda shards: paths_code([shard.file for shard in shards], source))
    arguments = {name: argument(shards) for name, shards in groups.items()}
    note = f"# {loader.note}\n" if loader.note else ""
    if len(groups) == 1 and "yield" not in loader.body:
        body = re.sub(r"^return ", "dataset = ", loader.body, flags=re.MULTILINE)
        code = f"{note}{loader.parameter} = {nested(arguments)}\n{body}"
    else:
        function = f"def load({loader.parameter}):\n{textwrap.indent(note + loader.body, '    ')}"
        calls = nested({name: f"load({code})" for name, code in arguments.items()})
        code = f"\n{function}\n\n\n{shape_comment(levels_of(groups))}dataset = {dict_code(calls)}"
    return assemble(loader.imports, f"{loader.setup}\n\n{code}" if loader.setup else code)


def globs_of(files: Sequence[File], source: Source) -> list[str]:
    """Paths and patterns that match these files and no others, not even those that are no part of the dataset."""
    found = patterns(files, source) if len(files) > _LISTED_FILES else None
    # A wildcard passes over `.cache/0.json`.
    if found and not any(_HIDDEN.search(file.name) for file in files) and not may_mismatch(found, source):
        return found
    if len(files) > _MOST_LISTED:
        raise NeedsCatgen("No pattern names just the files that are counted.")
    return [file.shown for file in files]


def may_mismatch(globs: Collection[str], source: Source) -> bool:
    """Whether one of these may match an excluded file or another dataset's, or miss a folder that is a link."""
    has_linked_folders = any(name and not source.get(name) for name in source.targets)
    if has_linked_folders and any("*" in glob.rpartition("/")[0] for glob in globs):
        return True
    others = [source.shown(name) for name in source.left_out]
    return any(matches("/".join(glob.split("/")[: other.count("/") + 1]), other) for glob in globs for other in others)


def paths_code(files: Sequence[File], source: Source) -> str:
    """An expression for the list of these files' paths."""
    found = globs_of(files, source)
    if not any("*" in each for each in found):
        return list_code(map(path_code, found))
    if len(found) == 1:
        return f"sorted(glob({path_code(found[0])}))"
    return f"[path for pattern in {list_code(map(path_code, found))} for path in sorted(glob(pattern))]"


def whole_folders(plan: Plan, folder_of: Callable[[Shard], str]) -> dict[str, GroupName]:
    """The folders for a loader that takes all that a folder's index lists, each with the group of its shards."""
    found: dict[str, GroupName] = {}
    for name, shards in groups_of(plan).items():
        if any(found.setdefault(folder, name) != name for folder in map(folder_of, shards)):
            raise NeedsCatgen("The usual loader would not keep its parts and splits apart.")
    if any(not shard.place.counted and shard.kind == plan.kind and folder_of(shard) in found for shard in plan.shards):
        raise NeedsCatgen("The usual loader would also give the rows that the count leaves out.")
    return found


def folder_above(shard: Shard, folders: Iterable[str]) -> str:
    """The innermost of these folders that holds the shard."""
    above = [folder for folder in folders if below(folder, shard.file.name) is not None]
    if not above:
        raise NeedsCatgen("Some of its files lie outside the table's folder.")
    return max(above, key=len)


def folder_snippet(plan: Plan, source: Source, loader: Loader, folder_of: Callable[[Shard], str]) -> Load:
    """For a loader whose parameter is one folder."""
    folders = whole_folders(plan, folder_of)
    if len(set(folders.values())) < len(folders):
        raise NeedsCatgen(f"Its rows lie in several tables, and {loader.name} opens one.")
    return snippet(plan, source, loader, lambda shards: path_code(source.shown(folder_of(shards[0]))))


def require_python_times(plan: Plan) -> None:
    """For a loader that makes Python's objects of Arrow's times. Those that it cannot are sampled as text."""
    known = read_so_far(plan)
    fields = [field for field in known.fields if field.fields or field.type == "time"]
    if fields and any(_has_time_as_text(fields, row) for row in known.rows):
        raise NeedsCatgen("It has times that Python's datetime cannot hold. Here those are text.")


def _has_time_as_text(fields: Sequence[Field], value: Any) -> bool:
    if not isinstance(value, dict):
        return isinstance(value, list) and any(_has_time_as_text(fields, item) for item in value[:_LIST_ITEMS])
    return any(
        _has_time_as_text(field.fields, value.get(field.name))
        if field.fields
        else type(value.get(field.name)) in (str, int)
        for field in fields
        if field.fields or field.type == "time"
    )


def require_one_schema(plan: Plan, library: str) -> None:
    """For a loader that makes one table of the shards of a part and split."""
    known = read_so_far(plan)
    for shards in groups_of(plan).values():
        schemas = [count.fields for count in known.counts_of(shards) if count.samples]
        if any(fields is not schemas[0] and fields != schemas[0] for fields in schemas):
            raise NeedsCatgen(f"Its files differ in their fields or types, which {library} does not allow.")
