"""A format whose shards are sequences of records, with or without a manifest."""

import re
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import ClassVar

from catgen.formats._shared.faults import cut
from catgen.formats._shared.indexes.parsing import peek
from catgen.formats._shared.indexes.plan_builder import IndexedPlanBuilder
from catgen.formats._shared.loaders import Loader, groups_of, snippet
from catgen.formats._shared.records import lab_manifests, tfds
from catgen.formats._shared.records.declared_splits import DeclaredSplit, RecordHints, RecordShard, find_shards
from catgen.formats._shared.records.examples import ExampleDecoder
from catgen.formats._shared.records.features import UNDECLARED
from catgen.formats._shared.records.rows import decoded_rows
from catgen.formats._shared.snippets import literal, path_code
from catgen.formats.base import (
    Batch,
    Budget,
    Contents,
    Count,
    Folder,
    Format,
    NeedsCatgen,
    Plan,
    Role,
    Sample,
    Select,
    Shard,
    sample_from,
    sized_batches,
)
from catgen.frozen import frozen
from catgen.model.facts import Load, Problem
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

_LIKELY_MANIFEST = lazy_regex("manifest|meta|info|index", re.IGNORECASE)
_PEEKS = 4
_MOST_MANIFESTS = 200


@frozen
class TfdsLayout:
    """A finding: a `dataset_info.json` lists the shards."""


def _likeliest(names: list[str], most: int) -> list[str]:
    candidates = [name for name in names if name.lower().endswith(".json") and not name.startswith(".")]
    return sorted(candidates, key=lambda name: not _LIKELY_MANIFEST.search(name))[:most]


class RecordFormat(Format[RecordHints | None]):
    file_format: ClassVar[str]
    """The format's name in manifests."""
    markers: ClassVar[tuple[str, ...]] = (tfds.INFO, "*manifest*.json", "*meta*.json", "*.json")
    role = Role.STORE
    unit = "record"
    schemaless = True

    def claims(self, folder: Folder) -> bool:
        beside_shards = any(f".{self.file_format}" in name.lower() for name in folder.files if name[-5:] != ".json")
        if tfds.INFO in folder.files:
            head = folder.head(tfds.INFO)
            stated = lab_manifests.format_in(head)
            if self._is_tfds(head, folder.head(tfds.FEATURES) if tfds.FEATURES in folder.files else b""):
                return stated == self.file_format.encode() if stated else beside_shards or self.kind == "tfrecord"
        return any(
            lab_manifests.is_manifest(folder.head(name), self.file_format, beside_shards=beside_shards)
            for name in _likeliest(list(folder.files), _PEEKS)
        )

    @staticmethod
    def _is_tfds(info: bytes, features: bytes) -> bool:
        return tfds.lists_splits(info) or b"tensorflow_datasets" in features

    def plan(self, contents: Contents) -> Plan:
        builder = IndexedPlanBuilder(self.kind, contents)
        for folder in contents.folders:
            for manifest, is_tfds in self._manifests(contents.source, folder):
                builder.read(manifest, partial(self._read, manifest, is_tfds, builder))
        # A home-made manifest speaks only for its own split.
        listed = {each.place.split for each in builder.plan.shards} | {each.place.split for each in builder.plan.absent}
        strict = builder.plan.finding(TfdsLayout) is not None or None in listed
        for file in builder.unlisted(
            lambda file: not strict and contents.place(file.name).split not in {None, *listed}
        ):
            builder.plan.shards.append(Shard(self.kind, file, contents.place(file.name), cost=self.cost(file)))
        for folder in sorted({file.folder for file in contents.files}):
            if tfds.is_working_folder(contents.source.locate(folder).rstrip("/").rpartition("/")[2]):
                message = "is the working folder of a TFDS build that did not finish; build the dataset again"
                builder.plan.problems.append(Problem(code="unfinished", file=folder or None, message=message))
        return builder.plan

    def _manifests(self, source: Source, folder: str) -> list[tuple[File, bool]]:
        """A folder's TFDS info, or else its home-made manifests, which may be one a split."""
        info = source.get(tfds.INFO, folder)
        if info and self._is_tfds(peek(info), peek(source.get(tfds.FEATURES, folder))):
            return [(info, True)]
        files = {file.name: file for file in source.under(folder)}
        return [
            (files[name], False)
            for name in sorted(_likeliest(list(files), _MOST_MANIFESTS))
            if lab_manifests.is_manifest(peek(files[name]), self.file_format, beside_shards=True)
            and lab_manifests.is_readable_as_manifest(files[name])
        ]

    def _read(self, manifest: File, is_tfds: bool, builder: IndexedPlanBuilder) -> None:
        plan = builder.plan
        if is_tfds:
            splits = tfds.read_info(manifest, self.file_format, builder.contents.source, plan)
            plan.findings.append(TfdsLayout())
        else:
            splits = [lab_manifests.read_manifest(manifest, plan)]
        for declared in splits:
            shards = [replace(shard, cost=self.cost(shard.file)) for shard in find_shards(declared, builder)]
            plan.shards += self.check_shards(shards, declared, plan)

    def check_shards(self, shards: list[RecordShard], declared: DeclaredSplit, plan: Plan) -> list[RecordShard]:
        """A split's shards, with the counts and costs that a cheap look at their sizes allows."""
        return shards

    @abstractmethod
    def records(self, shard: RecordShard, select: Select) -> Iterator[bytes]:
        """The records from `select.start` on, which may go on past `select.stop`. At damage it raises `Damage`."""

    def rows(self, shard: RecordShard, select: Select) -> Iterator[Batch]:
        rows = decoded_rows(partial(self.records, shard), select, _decoder(shard, select))
        return sized_batches(rows, select, first=select.start)

    def sample(self, shard: RecordShard, budget: Budget) -> Sample:
        select = Select(stop=budget.rows, budget=budget)
        decoder = _decoder(shard, select)
        rows = decoded_rows(partial(self.records, shard), select, decoder)
        sample = sample_from(sized_batches(rows, select), shard.file)
        decoder.describe(sample)
        return sample

    def load(self, plan: Plan, source: Source) -> Load | None:
        groups = groups_of(plan)
        folders = {shards[0].file.folder for shards in groups.values()}
        is_described = all(source.get(name, folder) for folder in folders for name in (tfds.INFO, tfds.FEATURES))
        if not plan.finding(TfdsLayout) or not is_described:
            return self.load_bare(plan, source)
        if any(
            len({shard.file.folder for shard in shards}) > 1 or not shards[0].place.split for shards in groups.values()
        ):
            raise NeedsCatgen("Its splits are not those that tensorflow_datasets would find.")
        method = "as_dataset" if self.kind == "tfrecord" else "as_data_source"
        body = f"folder, split = place\nreturn tfds.builder_from_directory(folder).{method}(split=split)"

        def place_code(shards: list[Shard]) -> str:
            return f"({path_code(source.shown(shards[0].file.folder))}, {literal(shards[0].place.split or '')})"

        loader = Loader("tensorflow_datasets", "import tensorflow_datasets as tfds", body, "place")
        return snippet(plan, source, loader, place_code)

    def load_bare(self, plan: Plan, source: Source) -> Load | None:
        """Code that loads the shards without TFDS."""
        return None


def _decoder(shard: RecordShard, select: Select) -> ExampleDecoder:
    return ExampleDecoder(shard.hints.features if shard.hints else UNDECLARED, select)


def checked_count(shard: RecordShard, records: int) -> Count:
    """The count of a shard found to hold so many records. Fewer than its manifest declares is damage."""
    declared = shard.declared
    if declared is None or declared.samples is None:
        return Count(records)
    if records == declared.samples:
        return declared
    if records < declared.samples:
        raise cut(f"after {records:,} of the {declared.samples:,} records that its manifest promises")
    message = f"holds {records:,} records where its manifest says {declared.samples:,}; write the manifest again"
    return Count(records, problems=[Problem(code="malformed", file=shard.file.name, message=message)])
