"""LMDB. Each database is a shard, whose hint is its name, or None for the main one."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from catgen.formats._shared.inner_tables import shards_by_table
from catgen.formats._shared.seekable import IndexedFormat
from catgen.formats.base import (
    Batch,
    Contents,
    Count,
    Folder,
    Manual,
    NeedsCatgen,
    Piece,
    Plan,
    Role,
    Select,
    Shard,
    batches,
)
from catgen.formats.lmdb.layouts import samples_in
from catgen.formats.lmdb.tree import MAGIC, MAGIC_OFFSETS, open_tree
from catgen.model.facts import Load, Problem
from catgen.storage.files import File, Source

_DATA, _LOCK = "data.mdb", "lock.mdb"
_MOST_DATABASES = 1000


class Lmdb(IndexedFormat[bytes | None]):
    kind = "lmdb"
    manual = Manual(
        "LMDB's magic number, in `data.mdb` or a file of its own",
        "Entries, without keys such as `__len__`; in OCR data, `image-N` and `label-N` are one sample",
        "A few pages a file",
    )
    role = Role.STORE
    unit = "record"
    suffixes = (".mdb", ".lmdb")
    vague_suffixes = (".mdb",)  # Microsoft Access
    markers = (_DATA,)
    schemaless = True

    def claims(self, folder: Folder) -> bool:
        return _DATA in folder.files and (_LOCK in folder.files or _is_lmdb(folder.head(_DATA)))

    def recognises(self, file: File, head: bytes) -> bool:
        return _is_lmdb(head)

    def plan(self, contents: Contents) -> Plan:
        files = [each for each in super().plan(contents).shards if each.file.basename != _LOCK]
        return Plan(self.kind, [shard for whole in files for shard in shards_by_table(whole, _databases_in)])

    def count(self, shard: Shard[bytes | None], limit: int | None) -> Count:
        with open_tree(shard.file, shard.hints) as tree:
            if tree.may_be_cut:
                deque(tree.entries(), maxlen=0)
            samples = samples_in(tree)
            found = samples.count()
        if samples.declared in (None, found):
            return Count(found)
        message = f"holds {found:,} samples, and says that it holds {samples.declared:,}"
        return Count(found, problems=[Problem(code="stale-index", file=shard.file.name, message=message)])

    def rows(self, shard: Shard[bytes | None], select: Select) -> Iterator[Batch]:
        with open_tree(shard.file, shard.hints) as tree:
            yield from batches(samples_in(tree).rows(select), select, first=select.start)

    def pieces(self, shard: Shard[bytes | None], size: int) -> Sequence[Piece]:
        with open_tree(shard.file, shard.hints) as tree:
            return samples_in(tree).pieces(shard.file.size, size)

    def load(self, plan: Plan, source: Source) -> Load | None:
        raise NeedsCatgen("The lmdb package gives bare keys and values, and no samples.")


def _is_lmdb(head: bytes) -> bool:
    return head.startswith(bytes(4)) and any(head.startswith(MAGIC, offset) for offset in MAGIC_OFFSETS)


def _databases_in(whole: Shard[bytes | None]) -> dict[str, Shard[bytes | None]]:
    """The named databases, if the main one holds nothing else."""
    with open_tree(whole.file) as tree:
        if tree.length > _MOST_DATABASES or not all(entry.is_tree for entry in tree.entries()):
            return {}
        return {
            entry.key.decode(errors="backslashreplace"): replace(whole, hints=entry.key) for entry in tree.entries()
        }
