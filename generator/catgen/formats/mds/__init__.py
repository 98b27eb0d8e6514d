"""MosaicML Streaming: an `index.json` that lists binary, JSON or CSV shards."""

import re
from collections.abc import Iterator

from catgen.formats._shared.binary.offsets import gap_after_offsets
from catgen.formats._shared.buckets import bucket_of
from catgen.formats._shared.indexes.declared import for_batches, with_declared_fields
from catgen.formats._shared.indexes.plan_builder import IndexedPlanBuilder
from catgen.formats._shared.indexes.streams import indexes_snippet, shards_by_index, stream_of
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
    StatedChecksum,
    sized_batches,
)
from catgen.formats.mds.checksums import hashes_in
from catgen.formats.mds.index import CompressedShards, MdsHints, MdsIndexReader
from catgen.formats.mds.shards import MdsShard, codec_by_name, columns_of, count_alone, pieces_of, read_rows
from catgen.model.facts import Load, MixSource
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

_INDEX = lazy_regex(
    rb'"shards"\s*:\s*\[\s*(?:\{.*"(?:column_encodings|raw_data|zip_data)"\s*:|\]\s*,\s*"version"\s*:\s*2\b)', re.DOTALL
)
_SHARD_NAME = lazy_regex(r"shard\.\d+\.(?:mds|(?:json|[ctx]sv)\.meta)(?:\.\w+)?|.*\.mds(?:\.\w+)?", re.I | re.DOTALL)
_LARGEST_CONFIG = 1 << 20


class Mds(Format[MdsHints | None]):
    kind = "mds"
    manual = Manual(
        recognised="`index.json` with `shards`; or a shard's own header",
        counted="The index, checked against each shard's size",
        cost="The index",
    )
    suffixes = (".mds",)
    markers = ("index.json",)
    role = Role.STORE

    def claims(self, folder: Folder) -> bool:
        if "index.json" not in folder.files:
            return False
        return bool(_INDEX.search(folder.head("index.json"))) or any(map(_SHARD_NAME.fullmatch, folder.files))

    def recognises(self, file: File, head: bytes) -> bool:
        named = ".mds" in file.basename.lower()
        if named and codec_by_name(file):
            return True
        if not (gap := gap_after_offsets(head)) or gap > _LARGEST_CONFIG:
            return named and len(head) < 12
        config = 4 * (int.from_bytes(head[:4], "little") + 2)
        return named or head.startswith(b'{"column_encodings"', config)

    def plan(self, contents: Contents) -> Plan:
        builder = IndexedPlanBuilder(self.kind, contents)
        for folder in contents.folders:
            if index := contents.source.get("index.json", folder):
                builder.read(index, MdsIndexReader(builder, index).read)
        unlisted = builder.unlisted()
        names = {file.name for file in unlisted}
        for file in unlisted:
            if file.name.rpartition(".")[0] not in names:  # the reader unpacks a shard beside its compressed file
                cost = 0 if file.name.lower().endswith(".mds") else file.size
                builder.plan.shards.append(Shard(self.kind, file, contents.place(file.name), cost=cost))
                builder.lacks_index(file)
        if builder.plan.shards:  # their counts and rows give the fields
            builder.plan.fields = []
        return builder.plan

    def rows(self, shard: MdsShard, select: Select) -> Iterator[Batch]:
        columns = columns_of(shard)
        rows = read_rows(shard, columns, select)
        yield from sized_batches(rows, select, first=select.start, fields=for_batches(columns.fields()))

    def pieces(self, shard: MdsShard, size: int) -> list[Piece]:
        return pieces_of(shard, size)

    def count(self, shard: MdsShard, limit: int | None) -> Count:
        return shard.known or count_alone(shard, limit)

    def sample(self, shard: MdsShard, budget: Budget) -> Sample:
        return with_declared_fields(super().sample(shard, budget), columns_of(shard).fields())

    def stated_checksums(self, source: Source) -> Iterator[StatedChecksum]:
        for index in (file for file in source.files if file.basename == "index.json"):
            yield from hashes_in(index)

    def load(self, plan: Plan, source: Source) -> Load | None:
        if any(shard.hints and "pkl" in shard.hints.columns.encodings for shard in counted_shards(plan)):
            raise NeedsCatgen("It holds pickles, which mosaicml-streaming would run as code. Here they are left out.")
        bucket = bucket_of(source)
        # With only `local`, the library unpacks compressed shards into the dataset's own folder.
        is_copied = plan.finding(CompressedShards) is not None or bucket is not None
        where = "remote=folder, local=tempfile.mkdtemp()" if is_copied else "local=folder"
        endpoint = bucket and bucket.endpoint
        standard = "import os\n" * bool(endpoint) + "import tempfile\n" * is_copied
        loader = Loader(
            "mosaicml-streaming",
            f"{standard}from streaming import Stream, StreamingDataset",
            f"return StreamingDataset(streams=[Stream({where}) for folder in folders], batch_size=1)",
            "folders",
            setup=f'os.environ["S3_ENDPOINT_URL"] = {literal(endpoint)}' if endpoint else "",
            reads_bucket=bucket is not None and bucket.is_usual,
        )
        return indexes_snippet(plan, source, loader, lambda hints: hints.folder)

    def mix_sources(self, plan: Plan) -> list[MixSource]:
        groups = shards_by_index(self.own_shards(plan), lambda hints: hints.folder)
        return [stream_of(folder, shards) for folder, shards in groups.items()]
