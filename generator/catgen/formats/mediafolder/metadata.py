"""Hugging Face's `metadata.jsonl`, `.csv` or `.parquet`. As in `datasets`, each of its rows is a sample.

A row names its files in `file_name`, `before_file_name` or `file_names`, relative to the table.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import field, replace
from functools import lru_cache
from typing import Any, NamedTuple

from catgen.formats._shared.listing_hints import ListedFiles
from catgen.formats._shared.media import METADATA_TABLES, media_of
from catgen.formats.base import Batch, Damage, Select, batches
from catgen.formats.base.values import MediaFile, MediaType, RawRow
from catgen.formats.mediafolder.tables import file_named, first_rows, folders_upwards, reader_of, table_rows
from catgen.frozen import frozen
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

_NAMING_COLUMN = lazy_regex(r"(?:(.+)_)?file_name(s?)", re.DOTALL)


@lru_cache(maxsize=256)
def media_column(column: str, media_type: MediaType) -> str | None:
    """The column of media that a column of names becomes: `before` for `before_file_name`."""
    found = _NAMING_COLUMN.fullmatch(column)
    return (found[1] or media_type + found[2]) if found else None


def metadata_above(folders: Collection[str], source: Source) -> dict[str, File]:
    """The nearest metadata table of each folder that has one."""
    tables = {
        file.folder: file
        for file in source.ending_with(METADATA_TABLES)
        if file.basename in METADATA_TABLES and file.size
    }
    nearest = ((folder, next(filter(None, map(tables.get, folders_upwards(folder))), None)) for folder in folders)
    return {folder: table for folder, table in nearest if table} if tables else {}


class RowTally(NamedTuple):
    """What a table's rows come to."""

    by_group: Mapping[int, int]
    """The rows whose files are all there."""
    lost: int
    """The rows that name an absent file."""
    total: int


@frozen
class MetadataTable:
    listed: ListedFiles
    name: str
    media_type: MediaType
    columns: tuple[str, ...]
    """Those that name files."""
    groups: Mapping[str, int] = field(repr=False)
    """The folders that it describes, or the files of a divided folder, each with a number for its split or part."""
    pointers: Collection[str] = field(repr=False)

    @property
    def file(self) -> File:
        file = self.listed.source.get(self.name)
        assert file  # it was found in that listing
        return file

    def tally(self, first: list[RawRow], files: int) -> RowTally:
        """Only a table that does not plainly match its `files` has every name looked up."""
        groups = set(self.groups.values())
        if len(groups) == 1 and not self.pointers and all(self.group_of(row) in groups for row in first):
            format_, shard = reader_of(self.file)
            count = format_.count(shard, None)
            if count.samples and not count.problems and count.samples * len(self.columns) == files:
                return RowTally({groups.pop(): count.samples}, 0, count.samples)
        by_group: Counter[int] = Counter()
        lost = total = 0
        for row in table_rows(self.file, Select(columns=self.columns)):
            total += 1
            if (group := self.group_of(row)) is not None:
                by_group[group] += 1
            else:
                lost += None in self._files(row)
        return RowTally(by_group, lost, total)

    def group_of(self, row: RawRow) -> int | None:
        """The group of a row's first counted file. None if any of its files is absent, empty or a pointer."""
        files = self._files(row)
        sound = [file for file in files if file and file.size and file.name not in self.pointers]
        media = (file for file in sound if media_of(file.name) == self.media_type)
        own = (self.groups.get(file.folder, self.groups.get(file.name)) for file in media)
        return next((group for group in own if group is not None), None) if len(sound) == len(files) else None

    def _files(self, row: RawRow) -> list[File | None]:
        cells = (row.get(column) for column in self.columns)
        names = (name for cell in cells for name in (cell if isinstance(cell, list) else [cell]))
        return [self._file(name) for name in names if name not in (None, "")]

    def _file(self, name: object) -> File | None:
        return file_named(name, self.name.rpartition("/")[0], self.listed.source)

    def with_media(self, row: RawRow) -> RawRow:
        """The row with its files in the place of their names, and first."""
        media = {
            media_column(name, self.media_type) or name: self._media(row[name]) for name in self.columns if name in row
        }
        return media | {name: value for name, value in row.items() if name not in media and name not in self.columns}

    def _media(self, cell: Any) -> Any:
        if isinstance(cell, list):
            return list(map(self._media, cell))
        if cell in (None, ""):
            return None
        if not (file := self._file(cell)):
            raise Damage("missing-shard", f"is described by {self.name}, which names a file that is absent")
        media_type = media_of(file.name)
        return MediaFile(media_type, file) if media_type else cell


def read_metadata(
    table: File,
    listed: ListedFiles,
    media_type: MediaType,
    groups: Mapping[str, int],
    pointers: Collection[str],
    files: int,
) -> tuple[MetadataTable, RowTally] | None:
    """None if the table has no column of file names. Raises `Damage` if it has, and is unsound further on."""
    first = first_rows(table)
    names = dict.fromkeys(name for row in first for name in row)
    if not (columns := tuple(name for name in names if media_column(name, media_type))):
        return None
    found = MetadataTable(listed, table.name, media_type, columns, groups, pointers)
    return found, found.tally(first, files)


@frozen
class MetadataRows:
    """The hints of a shard whose rows are those of a metadata table."""

    table: MetadataTable
    group: int | None
    """Set where it has only some of the table's rows."""

    def batches(self, media_type: MediaType, select: Select) -> Iterator[Batch]:
        table = self.table
        read = replace(select, columns=select.columns and tuple(dict.fromkeys((*select.columns, *table.columns))))
        if self.group is None:
            return batches(map(table.with_media, table_rows(table.file, read)), select, first=select.start)
        rows = table_rows(table.file, Select(columns=None if read.columns is None else read.columns or table.columns))
        own = (row for row in rows if table.group_of(row) == self.group)
        return batches(map(table.with_media, own), select)
