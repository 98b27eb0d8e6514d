"""WebDataset: tars in which neighbouring members with one key are a sample."""

from collections.abc import Iterator, Sequence

from catgen.conventions.files import suffix_of
from catgen.formats._shared.binary.tar import ends_soundly, enter_piece, is_empty_tar, is_header, open_tar, tar_pieces
from catgen.formats._shared.binary.volumes import is_volume_name, up_to_lost_volume
from catgen.formats._shared.data_files import data_files
from catgen.formats._shared.loaders import Loader, counted_shards, read_so_far, snippet
from catgen.formats.base import (
    Batch,
    Contents,
    Count,
    Folder,
    Format,
    Manual,
    NeedsCatgen,
    Piece,
    Plan,
    Role,
    Select,
    Shard,
    sized_batches,
)
from catgen.formats.webdataset import indexes, samples
from catgen.formats.webdataset.indexes import WebDatasetHints
from catgen.formats.webdataset.offsets import SampleOffsets
from catgen.formats.webdataset.resemblance import is_named_as_shard, resembles_webdataset
from catgen.model.facts import DataFiles, Load, Problem
from catgen.storage.files import File, Source

_ALWAYS_WALKED = 4_000_000


class WebDataset(Format[WebDatasetHints]):
    kind = "webdataset"
    manual = Manual(
        recognised="Tars whose neighbouring members share a key; Energon's `.nv-meta`",
        counted="Members with one key, without Energon's exclusions; "
        "for large shards, Energon's or img2dataset's own count",
        cost="A pass over the headers; a full pass if compressed",
    )
    version = 2
    suffixes = (".tar",)
    side_files = (".idx", ".parquet", ".json")
    markers = (indexes.ENERGON,)
    role = Role.STORE
    unit = "sample"
    schemaless = True

    def claims(self, folder: Folder) -> bool:
        return any(b"shard_counts" in folder.head(f"{indexes.ENERGON}/{name}") for name in indexes.ENERGON_INFO)

    def recognises(self, file: File, head: bytes) -> bool:
        if is_volume_name(file.name) and suffix_of(file.basename) != ".tar":
            return False  # `a.tar.partab` is known only by its name, as an archive's, and `a.tar.partaa` goes with it
        if is_header(head):
            return resembles_webdataset(file, head)
        return is_named_as_shard(file) and (len(head) < 512 or is_empty_tar(head))

    def plan(self, contents: Contents) -> Plan:
        return indexes.plan_shards(self.kind, contents)

    def count(self, shard: Shard[WebDatasetHints], limit: int | None) -> Count:
        declared = shard.declared
        if shard.hints.excluded:
            return samples.count(shard.file, limit, shard.hints.exclusions())
        if declared and not shard.cost and shard.file.size > _ALWAYS_WALKED and ends_soundly(shard.file):
            return declared
        found = samples.count(shard.file, limit)
        if declared is None or found.estimated or found.samples == declared.samples:
            return found
        message = f"holds {found.samples:,} samples where its index says {declared.samples:,}; write the index again"
        stale = Problem(code="stale-index", file=shard.file.name, message=message)
        return Count(found.samples, fields=found.fields, problems=[stale])

    def rows(self, shard: Shard[WebDatasetHints], select: Select) -> Iterator[Batch]:
        return up_to_lost_volume(self._batches(shard, select), shard, select)

    def _batches(self, shard: Shard[WebDatasetHints], select: Select) -> Iterator[Batch]:
        with open_tar(shard.file) as cursor:
            stop, first = enter_piece(cursor, select.piece), 0
            if select.start and not select.piece and cursor.size is not None and (index := SampleOffsets.of(shard)):
                first, offset = index.nearest(select.start)
                cursor.skip_to(offset)
            rows = samples.rows_of(cursor, select, shard.hints.exclusions(), first=first, stop=stop)
            yield from sized_batches(rows, select, first=first)

    def pieces(self, shard: Shard[WebDatasetHints], size: int) -> Sequence[Piece]:
        index = SampleOffsets.of(shard) if shard.file.size > size else None
        return tar_pieces(shard.file, size, (lambda _: index.boundaries(size)) if index else samples.sample_boundaries)

    def load(self, plan: Plan, source: Source) -> Load | None:
        if any(shard.file.name.lower().endswith((".zst", ".zstd", ".tzst", ".lz4")) for shard in counted_shards(plan)):
            raise NeedsCatgen("The webdataset library unpacks neither zstd nor LZ4.")
        if any(field.name.endswith(".gz") for field in read_so_far(plan).fields):
            raise NeedsCatgen("Some of its members are compressed, and webdataset would give them so.")
        if any(shard.hints.excluded for shard in counted_shards(plan)):
            raise NeedsCatgen("webdataset would also give the samples that Energon's split.yaml excludes.")
        note = "Values are bytes. .decode() would also unpickle, so decode only the fields that you need."
        body = "return wds.WebDataset(paths, shardshuffle=False, empty_check=False)"
        return snippet(plan, source, Loader("webdataset", "import webdataset as wds", body, note=note))

    def data_files(self, plan: Plan, source: Source) -> DataFiles | None:
        return data_files(plan, source, "application/x-tar")
