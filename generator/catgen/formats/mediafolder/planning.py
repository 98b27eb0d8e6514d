"""The shards of a folder of media: one for each split or part, and for each metadata table in it."""

from collections.abc import Iterator

from catgen.formats._shared import lfs
from catgen.formats._shared.listing_hints import ListedFiles
from catgen.formats.base import Contents, Count, Damage, Place, Plan, Shard
from catgen.formats.base.values import MediaType
from catgen.formats.mediafolder.files import FileRows
from catgen.formats.mediafolder.labels import labels_of
from catgen.formats.mediafolder.loading import SplitGlobs, split_globs
from catgen.formats.mediafolder.metadata import (
    MetadataRows,
    MetadataTable,
    RowTally,
    media_column,
    metadata_above,
    read_metadata,
)
from catgen.formats.mediafolder.tables import JoinFinder
from catgen.model.facts import Field, Problem
from catgen.storage.files import SIZE_OF, ByFolder, File, FileIndex

MediaHints = FileRows | MetadataRows | None
"""None where a shard only stands for files that are absent, empty or pointers."""


class MediaPlanner:
    def __init__(self, kind: str, media_type: MediaType, unit: str, contents: Contents) -> None:
        self._plan, self._media_type, self._unit = Plan(kind), media_type, unit
        whole = contents.files == contents.source.files
        by_folder = contents.source.index.by_folder if whole else FileIndex(list(contents.files)).by_folder
        self._by_place: dict[Place, ByFolder] = {}
        for folder, files in by_folder.items():
            if folder in contents.divided:
                for file in files:
                    self._by_place.setdefault(contents.place(file.name), {}).setdefault(folder, []).append(file)
            else:
                self._by_place.setdefault(contents.place(folder), {})[folder] = files
        self._divided = contents.divided
        splits = {folder: place.split for place, folders in self._by_place.items() for folder in folders}
        self._labels = labels_of(splits)
        self._pointers = lfs.pointers(contents.files)
        self._listed = ListedFiles(contents.source)
        self._joins = JoinFinder(contents.source)
        self._table_of = metadata_above(by_folder, contents.source)
        self._tables = dict(self._read_tables())

    def plan(self) -> Plan:
        plan = self._plan
        for group, (place, folders) in enumerate(self._by_place.items()):
            plan.shards += self._shards(group, place, folders)
        for table, tally in self._tables.values():
            self._report_lost(table, tally)
        only_named = [each.hints.table.columns for each in plan.shards if isinstance(each.hints, MetadataRows)]
        has_files = not only_named or any(isinstance(each.hints, FileRows) for each in plan.shards)
        if has_files or any(media_column(name, self._media_type) == self._media_type for name in only_named[0]):
            plan.fields = [Field(name=self._media_type, type=self._media_type)]
        counted = (folder for place, folders in self._by_place.items() if place.counted for folder in folders)
        if classes := set(map(self._labels.get, counted)) - {None}:
            plan.details["classes"] = len(classes)
        return plan

    def _read_tables(self) -> Iterator[tuple[str, tuple[MetadataTable, RowTally]]]:
        groups: dict[File, dict[str, int]] = {}
        files: dict[File, int] = {}
        for group, folders in enumerate(self._by_place.values() if self._table_of else ()):
            for folder in folders:
                if table := self._table_of.get(folder):
                    names = [file.name for file in folders[folder]] if folder in self._divided else [folder]
                    groups.setdefault(table, {}).update(dict.fromkeys(names, group))
                    files[table] = files.get(table, 0) + sum(1 for file in folders[folder] if file.size)
        for table, own in groups.items():
            try:
                if found := read_metadata(table, self._listed, self._media_type, own, self._pointers, files[table]):
                    yield table.name, found
            except Damage as damage:  # the files are then counted
                self._plan.problems.append(damage.problem(table.name))

    def _report_lost(self, table: MetadataTable, tally: RowTally) -> None:
        if not tally.lost:
            return
        message = f"names files that are absent (in {tally.lost:,} of its {tally.total:,} rows)"
        problem = Problem(code="missing-shard", file=table.name, message=message)
        if tally.by_group:
            place = list(self._by_place)[min(tally.by_group)]
            lost = Shard(self._plan.kind, table.file, place, declared=Count(tally.lost), damage=problem, extent=(0, 0))
            self._plan.shards.append(lost)
        else:
            self._plan.problems.append(problem)

    def _shards(self, group: int, place: Place, folders: ByFolder) -> Iterator[Shard[MediaHints]]:
        pointers = self._pointers
        suspects = (files for files in folders.values() if pointers or not all(map(SIZE_OF, files)))
        without_data = [file for files in suspects for file in files if not file.size or file.name in pointers]
        total = sum(map(len, folders.values()))
        if without_data:
            sound = ((name, [f for f in files if f.size and f.name not in pointers]) for name, files in folders.items())
            folders = {name: files for name, files in sound if files}
        by_table = self._by_table(group, folders)
        for table, own in by_table.items():
            yield self._metadata_shard(table, group, place, own) if table else self._files_shard(place, own)
        if any(folder in self._divided for folder in folders):
            self._plan.findings.append(SplitGlobs(place, [], [], labelled_by_parent=False))
        elif folders:
            tables = [self._tables[name][0].file for name in by_table if self._is_only_of(group, name)]
            tables = tables if len(tables) == len(by_table) else []
            self._plan.findings.append(split_globs(place, folders, self._labels, tables))
        unfetched = [file for file in without_data if file.size]
        empty = [file for file in without_data if not file.size]
        for files in filter(None, (unfetched, empty)):
            name, among = files[0].name, f"is among {len(files):,} of {total:,} {self._unit}s that are"
            if fetcher := pointers.get(name):
                problem = fetcher.problem(name, f"{among} {fetcher.title} pointers; run `{fetcher.command}`")
            else:
                problem = Problem(
                    code="empty-file", file=name, message=f"{among} empty; copy them again or delete them"
                )
            yield Shard(self._plan.kind, files[0], place, damage=problem)

    def _is_only_of(self, group: int, name: str) -> bool:
        """`load_dataset` gives a split all rows of its metadata table, also those that name another split's files."""
        return name in self._tables and self._tables[name][1].by_group[group] == self._tables[name][1].total

    def _by_table(self, group: int, folders: ByFolder) -> dict[str, ByFolder]:
        """The folders by the name of the metadata table that gives their rows, which is empty where none does."""
        if not self._tables:
            return {"": folders} if folders else {}
        found: dict[str, ByFolder] = {}
        for folder, files in folders.items():
            name = table.name if (table := self._table_of.get(folder)) else ""
            has_rows = name in self._tables and group in self._tables[name][1].by_group
            found.setdefault(name if has_rows else "", {})[folder] = files
        return found

    def _files_shard(self, place: Place, folders: ByFolder) -> Shard[MediaHints]:
        first = next(iter(folders.values()))[0]
        join = self._joins.find(first, folders, place.split, labelled=first.folder in self._labels)
        files = sum(map(len, folders.values()))
        return self._shard(
            place, folders, FileRows(self._listed, folders, self._labels, join, first.name, files), files
        )

    def _metadata_shard(self, name: str, group: int, place: Place, folders: ByFolder) -> Shard[MediaHints]:
        table, tally = self._tables[name]
        rows = tally.by_group[group]
        if (
            place.counted
            and (unnamed := sum(map(len, folders.values())) - rows) > 0
            and table.columns == ("file_name",)
        ):
            self._plan.details["files_without_metadata"] = self._plan.details.get("files_without_metadata", 0) + unnamed
        return self._shard(place, folders, MetadataRows(table, None if rows == tally.total else group), rows)

    def _shard(self, place: Place, folders: ByFolder, hints: MediaHints, rows: int) -> Shard[MediaHints]:
        extent = sum(map(len, folders.values())), sum(sum(map(SIZE_OF, files)) for files in folders.values())
        first = next(iter(folders.values()))[0]
        return Shard(self._plan.kind, first, place, hints=hints, known=Count(rows), extent=extent)
