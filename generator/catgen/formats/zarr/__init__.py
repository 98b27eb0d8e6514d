"""Zarr, versions 2 and 3, in a folder or a zip."""

import re
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

from catgen.formats._shared.arrays.format import ArrayFormat, OpenArrays
from catgen.formats._shared.arrays.loading import ArrayLibrary, OnlyArray, array_snippet
from catgen.formats._shared.loaders import counted_shards
from catgen.formats._shared.magic import ZIP_MEMBER, first_zip_member
from catgen.formats.base import Contents, Folder, Manual, NeedsCatgen, Plan, Role, Shard
from catgen.model.facts import Load
from catgen.model.paths import below
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

if TYPE_CHECKING:
    from catgen.formats.zarr.hierarchy import Hierarchy

METADATA = ("zarr.json", ".zgroup", ".zarray")

_FIRST_MEMBER = lazy_regex(rb"[^/]*\.zarr/.*|(?:.*/)?(?:zarr\.json|\.z(?:group|array|attrs|metadata))", re.DOTALL)


class Zarr(ArrayFormat["Hierarchy | None"]):
    """A store in a zip has no hints."""

    kind = "zarr"
    manual = Manual(
        "`zarr.json`, `.zgroup` or `.zarray`, in a folder or a zip",
        "The shared first dimension, over splits and episodes",
        "One file an array",
    )
    version = 2
    markers = METADATA
    role = Role.STORE
    needs = ("zarr",)

    def claims(self, folder: Folder) -> bool:
        heads = (folder.head(name) for name in METADATA if name in folder.files)
        # Attributes, which may be long, come first in version 3.
        return any(b'"zarr_format"' in head or b'"attributes"' in head for head in heads)

    def recognises(self, file: File, head: bytes) -> bool:
        if not head.startswith(ZIP_MEMBER):
            return False
        return file.name.lower().endswith(".zarr.zip") or _FIRST_MEMBER.fullmatch(first_zip_member(head)) is not None

    def plan(self, contents: Contents) -> Plan:
        from catgen.formats.zarr.hierarchy import folder_shard

        zips = [file for file in contents.files if all(below(top, file.name) is None for top in contents.folders)]
        plan = Plan(self.kind, indexed=not zips)
        for folder in contents.folders:
            if top := next(filter(None, (contents.source.get(name, folder) for name in METADATA)), None):
                plan.shards.append(folder_shard(Shard(self.kind, top, contents.place(folder)), contents.source))
        plan.shards += (Shard(self.kind, file, contents.place(file.name)) for file in zips)
        return plan

    def open(self, shard: "Shard[Hierarchy | None]") -> AbstractContextManager[OpenArrays]:
        from catgen.formats.zarr.hierarchy import open_zipped

        return nullcontext(shard.hints.opened()) if shard.hints else open_zipped(shard.file)

    def stored_size(self, shard: "Shard[Hierarchy | None]") -> int:
        return sum(file.size for file in shard.hints.files.source.files) if shard.hints else shard.file.size

    def load(self, plan: Plan, source: Source) -> Load | None:
        shards = counted_shards(plan)
        if not all(shard.hints for shard in shards):
            raise NeedsCatgen("Its store lies in a zip, perhaps in a folder there that zarr would have to be told.")
        is_group = not (plan.finding(OnlyArray) and _is_array(shards[0].file))
        library = ArrayLibrary("zarr", "import zarr", 'zarr.open(path, mode="r")', is_keyed=is_group)
        return array_snippet(plan, source, library, folders=True)


def _is_array(metadata: File) -> bool:
    return metadata.basename == ".zarray" or b'"chunk_grid"' in metadata.read()
