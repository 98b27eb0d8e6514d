"""Media of which each file is a sample: their fixed order, and their rows."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import field, replace
from itertools import islice
from operator import attrgetter

from catgen.formats._shared.listing_hints import ListedFiles
from catgen.formats._shared.media import METADATA_TABLES
from catgen.formats.base import Batch, Damage, Select, batches
from catgen.formats.base.values import MediaFile, MediaType, RawRow
from catgen.formats.mediafolder.captions import Captions
from catgen.formats.mediafolder.tables import TableJoin, table_rows
from catgen.frozen import frozen
from catgen.spread import spread
from catgen.storage.files import ByFolder, File

_SPREAD_FILES = 100
_PREVIEW_TABLE_ROWS = 2000
_NAME = attrgetter("name")


@frozen
class FileRows:
    """The hints of a shard with a row for each file.

    The files that a table describes come first, in its order. Without a table, some from all over the folders do.
    """

    listed: ListedFiles
    folders: ByFolder = field(repr=False)
    labels: dict[str, str] = field(repr=False)
    """By folder."""
    join: TableJoin | None
    first: str
    files: int
    """The first file's name and the number of files tell the shards of a dataset apart in a cache's key."""

    def batches(self, media_type: MediaType, select: Select) -> Iterator[Batch]:
        files: Iterator[tuple[File, RawRow | None]]
        if self.join:
            files = islice(self._in_table_order(self.join, select), select.start, None)
        else:
            files = ((file, None) for file in in_spread_order(self.folders, select.start))
        return batches(self._rows(files, media_type, select), select, first=select.start)

    def _rows(
        self, files: Iterator[tuple[File, RawRow | None]], media_type: MediaType, select: Select
    ) -> Iterator[RawRow]:
        has_labels = not self.join or self.join.table.basename not in METADATA_TABLES
        with closing(Captions(self.listed.source, is_preview=bool(select.budget))) as captions:
            for file, described in files:
                row: RawRow = {media_type: MediaFile(media_type, file)}
                if has_labels and (label := self.labels.get(file.folder)) is not None:
                    row["label"] = label
                if described is not None:
                    row.update(item for item in described.items() if item[0] not in (media_type, "file_name"))
                elif select.wants("text") and (text := captions.of(file)) is not None:
                    row["text"] = text
                yield row

    def _in_table_order(self, join: TableJoin, select: Select) -> Iterator[tuple[File, RawRow | None]]:
        """Each file with the first row that names it, and then the files that none names."""
        pending = _PendingFiles(self.folders)
        columns = None if select.columns is None else tuple(dict.fromkeys((*select.columns, join.column)))
        read = replace(select, columns=columns, start=0, stop=_PREVIEW_TABLE_ROWS if select.budget else None)
        if select.budget:
            read = replace(read, budget=replace(select.budget, rows=_PREVIEW_TABLE_ROWS))
        seen = 0
        try:
            for row in table_rows(join.table, read):
                seen += 1
                if (file := join.file_of(row, self.listed.source)) and pending.take(file):
                    yield file, row
        except Damage:
            if not select.budget:  # the media are sound without the rest of the table
                raise
        if not select.budget or (seen < _PREVIEW_TABLE_ROWS and join.table.size <= select.budget.bytes):
            yield from ((file, None) for file in pending.rest())


def in_spread_order(folders: ByFolder, start: int = 0) -> Iterator[File]:
    """The first file of folders all over the dataset, their second and so on; after 100, the rest folder by folder."""
    chosen = spread(list(folders), _SPREAD_FILES)
    turns = ((name, turn) for turn in range(_SPREAD_FILES) for name in chosen if turn < len(folders[name]))
    early = list(islice(turns, min(_SPREAD_FILES, sum(len(folders[name]) for name in chosen))))
    yield from (folders[name][turn] for name, turn in early[start:])
    taken = Counter(name for name, _ in early)
    skipped = max(0, start - len(early))
    for name, files in folders.items():
        first = taken[name] + skipped
        skipped = max(0, first - len(files))
        yield from map(files.__getitem__, range(first, len(files)))


class _PendingFiles:
    """The files that have had no row yet, at one byte a file."""

    def __init__(self, folders: ByFolder) -> None:
        self._folders = folders
        self._touched: dict[str, tuple[list[File], bytearray]] = {}

    def take(self, file: File) -> bool:
        """Whether it is one of them, which it then ceases to be."""
        if (folder := file.folder) not in self._touched:
            if folder not in self._folders:
                return False
            self._touched[folder] = sorted(self._folders[folder], key=_NAME), bytearray(len(self._folders[folder]))
        files, done = self._touched[folder]
        index = bisect_left(files, file.name, key=_NAME)
        if index == len(files) or files[index].name != file.name or done[index]:
            return False
        done[index] = True
        return True

    def rest(self) -> Iterator[File]:
        for folder, untouched in self._folders.items():
            files, done = self._touched.get(folder) or (untouched, bytearray(len(untouched)))
            yield from (file for file, is_done in zip(files, done, strict=True) if not is_done)
