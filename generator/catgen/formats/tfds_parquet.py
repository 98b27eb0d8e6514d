"""TensorFlow Datasets in Parquet files, whose one column holds serialised Examples."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from catgen.formats._shared.faults import malformed
from catgen.formats._shared.records import tfds
from catgen.formats._shared.records.declared_splits import RecordShard
from catgen.formats._shared.records.format import RecordFormat, checked_count
from catgen.formats._shared.records.lab_manifests import format_in
from catgen.formats.base import Count, Folder, Manual, Piece, Select, Shard
from catgen.formats.parquet import Parquet
from catgen.storage.files import File

_COLUMN = "data"
_PARQUET = Parquet()


def _as_table(shard: RecordShard) -> Shard:
    return Shard(_PARQUET.kind, shard.file)


class TfdsParquet(RecordFormat):
    kind = "tfdsparquet"
    file_format = "parquet"
    manual = Manual(
        recognised="A TFDS manifest whose `fileFormat` is `parquet`",
        counted="Each shard's footer, checked against the manifest",
        cost="One footer a shard",
    )
    markers = (tfds.INFO,)

    def claims(self, folder: Folder) -> bool:
        head = folder.head(tfds.INFO)
        return format_in(head) == self.file_format.encode() and tfds.lists_splits(head)

    def cost(self, file: File) -> int:
        return 0

    def count(self, shard: RecordShard, limit: int | None) -> Count:
        return checked_count(shard, _PARQUET.count(_as_table(shard), limit).samples or 0)

    def records(self, shard: RecordShard, select: Select) -> Iterator[bytes]:
        for batch in _PARQUET.rows(_as_table(shard), replace(select, columns=(_COLUMN,), budget=None)):
            for record in batch.column(_COLUMN):
                if not isinstance(record, bytes):
                    raise malformed(f"has no serialised Example in its column `{_COLUMN}`")
                yield record
        if not select.budget and select.stop is None:
            self.count(shard, None)

    def pieces(self, shard: RecordShard, size: int) -> Sequence[Piece]:
        return _PARQUET.pieces(_as_table(shard), size)
