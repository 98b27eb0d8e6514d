"""litdata: an `index.json` with `chunks` and a `config`, beside `chunk-R-N.bin` files."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from catgen.formats._shared.buckets import bucket_of
from catgen.formats._shared.faults import malformed
from catgen.formats._shared.indexes.declared import for_counts, with_declared_fields
from catgen.formats._shared.indexes.listed import size_fault
from catgen.formats._shared.indexes.parsing import Amount, Entry, read_json
from catgen.formats._shared.indexes.plan_builder import IndexedPlanBuilder
from catgen.formats._shared.indexes.streams import indexes_snippet
from catgen.formats._shared.loaders import Loader, counted_shards
from catgen.formats._shared.snippets import literal
from catgen.formats.base import (
    Batch,
    Budget,
    Contents,
    Count,
    Folder,
    Format,
    Manual,
    NeedsCatgen,
    Piece,
    Plan,
    Role,
    Sample,
    Select,
    Shard,
    sample_from,
)
from catgen.formats.litdata import chunks
from catgen.formats.litdata.chunks import ChunkShard
from catgen.formats.litdata.items import ItemLayout, LitDataConfig
from catgen.formats.litdata.rows import read_batches
from catgen.model.facts import Load
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

_INDEX = lazy_regex(rb'"chunks"\s*:\s*\[\s*\{(?=[^}]*"chunk_size")[^}]*"filename"\s*:\s*"[^"]*(?<!\.parquet)"')
_CHUNK_NAME = lazy_regex(r"chunk-\d+-\d+(?:\.[\w:]+)?\.bin")
_PLAIN_NAME = lazy_regex(r"chunk-\d+-\d+\.bin")


class _ListedChunk(Entry):
    filename: str
    chunk_size: Amount
    chunk_bytes: Amount
    dim: Amount | None = None


class LitData(Format[ItemLayout | None]):
    kind = "litdata"
    manual = Manual(
        recognised="`index.json` with `chunks`; or a chunk's name and header",
        counted="The index, checked against each chunk's size",
        cost="The index; a full pass over chunks that are compressed whole",
    )
    suffixes = (".bin",)
    vague_suffixes = (".bin",)
    markers = ("index.json",)
    role = Role.STORE

    def claims(self, folder: Folder) -> bool:
        if "index.json" not in folder.files:
            return False
        return bool(_INDEX.search(folder.head("index.json"))) or any(map(_CHUNK_NAME.fullmatch, folder.files))

    def recognises(self, file: File, head: bytes) -> bool:
        return _CHUNK_NAME.fullmatch(file.basename) is not None and chunks.starts_as_chunk(head)

    def plan(self, contents: Contents) -> Plan:
        builder = IndexedPlanBuilder(self.kind, contents)
        for folder in contents.folders:
            if index := contents.source.get("index.json", folder):
                builder.read(index, partial(self._read_index, index, builder))
        for file in builder.unlisted():
            cost = 0 if _PLAIN_NAME.fullmatch(file.basename) else file.size
            builder.plan.shards.append(Shard(self.kind, file, contents.place(file.name), cost=cost))
            builder.lacks_index(file)
        return builder.plan

    def _read_index(self, index: File, builder: IndexedPlanBuilder) -> None:
        def compact(value: dict[str, Any]) -> Any:
            return _ListedChunk.of(value) if "filename" in value and isinstance(value.get("chunk_size"), int) else value

        whole = read_json(index, compact)
        listed = whole.get("chunks") if isinstance(whole, dict) else None
        if not isinstance(listed, list) or not all(isinstance(chunk, _ListedChunk) for chunk in listed):
            raise malformed("has no sound list of `chunks`")
        config = LitDataConfig.of(whole.get("config") or {})
        layout = config.layout(index.folder, has_dims=any(chunk.dim for chunk in listed))
        plan, fields = builder.plan, layout.fields()
        counted_fields = for_counts(fields)
        plan.details |= config.details()
        plan.declared_size = (plan.declared_size or 0) + sum(chunk.chunk_bytes for chunk in listed)
        for chunk in listed:
            declared = Count(chunk.chunk_size, chunk.dim if layout.tokens else None, fields=counted_fields)
            if shard := self._shard(chunk, declared, layout, index, builder):
                plan.shards.append(shard)
            else:
                builder.miss(index, chunk.filename, declared)
        plan.fields = [] if plan.shards else fields  # otherwise their counts and rows give them

    def _shard(
        self, chunk: _ListedChunk, declared: Count, layout: ItemLayout, index: File, builder: IndexedPlanBuilder
    ) -> ChunkShard | None:
        name = chunk.filename
        wrapped = bool(layout.compression) and name.endswith(f".{layout.compression}.bin")
        file = builder.find(index, name)
        # The reader unpacks a chunk beside its compressed file, and may then delete that.
        unpacked = builder.find(index, name.replace(f".{layout.compression}.bin", ".bin")) if wrapped else None
        if unpacked and (not file or unpacked.size == chunk.chunk_bytes):
            file, wrapped = unpacked, False
        if not file:
            return None
        place = builder.contents.place(file.name)
        if wrapped:
            return Shard(self.kind, file, place, hints=layout, cost=file.size, declared=declared)
        # Early versions left the table of offsets out of `chunk_bytes`.
        early = not layout.named_loader and file.size == chunk.chunk_bytes + 4 * (chunk.chunk_size + 2)
        damage = None if early else size_fault(file, chunk.chunk_bytes)
        known = None if damage else declared
        return Shard(self.kind, file, place, hints=layout, declared=declared, known=known, damage=damage)

    def rows(self, shard: ChunkShard, select: Select) -> Iterator[Batch]:
        return read_batches(shard, select)

    def pieces(self, shard: ChunkShard, size: int) -> list[Piece]:
        return chunks.pieces(shard, size)

    def count(self, shard: ChunkShard, limit: int | None) -> Count:
        return shard.known or chunks.count(shard, limit)

    def sample(self, shard: ChunkShard, budget: Budget) -> Sample:
        layout = shard.hints
        sample = Sample()
        if not (layout and layout.opaque):
            first = self.rows(shard, Select(stop=budget.rows, budget=budget))
            sample = sample_from(first, shard.file, token_store=bool(layout and layout.tokens))
        return with_declared_fields(sample, layout.fields() if layout else [])

    def load(self, plan: Plan, source: Source) -> Load | None:
        layouts = [shard.hints for shard in counted_shards(plan) if shard.hints]
        if any(each.encrypted for each in layouts):
            raise NeedsCatgen("Its chunks are encrypted, so this fails too: give litdata.StreamingDataset the key.")
        if any(each.tokens for each in layouts):
            raise NeedsCatgen("One row a document. For blocks of one length, use litdata's TokensLoader(block_size).")
        has_pickles = any("pickle" in each.formats for each in layouts)
        bucket = bucket_of(source)
        endpoint = bucket and bucket.endpoint
        option = f', storage_options={{"endpoint_url": {literal(endpoint)}}}' if endpoint else ""
        loader = Loader(
            "litdata",
            "import litdata as ld",
            f"streams = [ld.StreamingDataset(folder{option}) for folder in folders]\n"
            "return streams[0] if len(streams) == 1 else ld.CombinedStreamingDataset(streams)",
            "folders",
            "It holds pickles, which run code when they are read: load it only if you trust it." * has_pickles,
            reads_bucket=bucket is not None and bucket.is_usual and not (endpoint or "").startswith("http://"),
        )
        return indexes_snippet(plan, source, loader, lambda layout: layout.folder)
