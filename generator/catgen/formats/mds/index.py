"""From an MDS index to shards."""

from typing import Any

from catgen.formats._shared.faults import malformed
from catgen.formats._shared.indexes.listed import size_fault
from catgen.formats._shared.indexes.parsing import Amount, Entry, read_json
from catgen.formats._shared.indexes.plan_builder import IndexedPlanBuilder
from catgen.formats.base import Shard
from catgen.formats.mds.columns import MdsColumns, MdsHeader
from catgen.frozen import frozen
from catgen.storage.files import File


@frozen
class MdsHints:
    folder: str
    """The folder of the index that lists the shard."""
    columns: MdsColumns
    compression: str | None
    """Of the shard's file."""
    meta_compression: str | None = None
    """Of the file of offsets beside a text shard."""


@frozen
class CompressedShards:
    """A finding: the index lists compressed files, whether or not they have been unpacked since."""


class _ListedFile(Entry):
    basename: str
    bytes: Amount


class _ListedShard(MdsHeader):
    samples: Amount
    compression: str | None = None
    raw_data: _ListedFile
    zip_data: _ListedFile | None = None
    raw_meta: _ListedFile | None = None
    zip_meta: _ListedFile | None = None


@frozen
class _FoundFile:
    file: File
    listed_size: int
    compression: str | None


class MdsIndexReader:
    """Plans each shard once its entry is parsed: a huge index is never held, and a cut one keeps its first shards."""

    def __init__(self, builder: IndexedPlanBuilder, index: File) -> None:
        self._builder = builder
        self._index = index
        self._hints: dict[MdsHints, MdsHints] = {}

    def read(self) -> None:
        whole = read_json(self._index, self._on_object)
        shards = whole.get("shards") if isinstance(whole, dict) else None
        if not isinstance(shards, list) or any(each is not self for each in shards):
            raise malformed("has no sound list of `shards`")

    def _on_object(self, value: dict[str, Any]) -> Any:
        if not isinstance(value.get("raw_data"), dict):
            return value
        self._add(_ListedShard.of(value))
        return self

    def _add(self, listed: _ListedShard) -> None:
        plan, columns = self._builder.plan, listed.layout()
        declared = columns.count(listed.samples)
        plan.declared_size = (plan.declared_size or 0) + listed.raw_data.bytes
        plan.details.setdefault("shard_format", listed.format)
        if listed.compression and not plan.finding(CompressedShards):
            plan.details["compression"] = listed.compression
            plan.findings.append(CompressedShards())

        wanted = [
            (listed.raw_data, listed.zip_data),
            *([(listed.raw_meta, listed.zip_meta)] if listed.raw_meta else []),
        ]
        found = [self._find(raw, packed, listed.compression) for raw, packed in wanted]
        copies = [copy for copy in found if copy]
        if len(copies) < len(wanted):
            raw, packed = wanted[found.index(None)]
            self._builder.miss(self._index, (packed or raw).basename, declared)
            plan.fields = plan.fields or columns.fields()
            return
        hints = MdsHints(self._index.folder, columns, *(copy.compression for copy in copies))
        damage = next(filter(None, (size_fault(copy.file, copy.listed_size) for copy in copies)), None)
        shard = Shard(
            plan.kind,
            copies[0].file,
            self._builder.contents.place(copies[0].file.name),
            companions=tuple(copy.file for copy in copies[1:]),
            hints=self._hints.setdefault(hints, hints),
            declared=declared,
            known=None if damage else declared,
            damage=damage,
        )
        plan.shards.append(shard)

    def _find(self, raw: _ListedFile, packed: _ListedFile | None, compression: str | None) -> _FoundFile | None:
        """The plain or the compressed file, whichever is there and whole."""
        copies = [
            _FoundFile(file, stored.bytes, codec)
            for stored, codec in ((raw, None), (packed, compression))
            if stored and (file := self._builder.find(self._index, stored.basename))
        ]
        return min(copies, key=lambda copy: copy.file.size != copy.listed_size, default=None)
