"""Lance datasets, through `pylance`."""

from collections.abc import Iterator, Sequence

from catgen.formats._shared.buckets import object_store_argument
from catgen.formats._shared.loaders import Loader, counted_shards, folder_snippet
from catgen.formats._shared.tokens import tokens_of_shards
from catgen.formats.base import (
    Batch,
    Budget,
    Contents,
    Count,
    Damage,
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
)
from catgen.formats.lance.hints import LanceFragment
from catgen.formats.lance.library import check_data_files
from catgen.formats.lance.manifest import VERSIONS, add_version, manifests_in
from catgen.model.facts import Load
from catgen.model.paths import join
from catgen.storage.files import Source

LanceShard = Shard[LanceFragment | None]
"""One without hints stands for a dataset that has no fragments."""


class Lance(Format[LanceFragment | None]):
    kind = "lance"
    manual = Manual(
        "A `_versions` folder of manifests", "The newest manifest, without deleted rows", "One footer a file"
    )
    markers = (VERSIONS,)
    role = Role.STORE
    version = 2
    needs = ("lance",)

    def claims(self, folder: Folder) -> bool:
        beside = {"data", "_transactions", "_deletions"}.intersection(folder.folders)
        return VERSIONS in folder.folders and (bool(beside) or folder.name.lower().endswith(".lance"))

    def plan(self, contents: Contents) -> Plan:
        plan = Plan(self.kind, indexed=True)
        for folder in contents.folders:
            place = contents.place(folder)
            if not (manifests := manifests_in(contents.source, folder)):
                plan.problems.append(Damage("unfinished", "holds no manifest").problem(join(folder, VERSIONS)))
                continue
            version = max(manifests)
            try:
                add_version(plan, contents.source, folder, version, manifests[version], place)
            except Damage as damage:
                plan.problems.append(damage.problem(manifests[version].name))
        return plan

    def count(self, shard: LanceShard, limit: int | None) -> Count:
        if (fragment := shard.hints) is None:
            return Count(0)
        check_data_files(shard.files)
        tokens = tokens_of_shards(self, [shard], fragment.token_columns) if fragment.rows else None
        return Count(fragment.rows, tokens, tallies={"deleted_rows": fragment.deleted} if fragment.deleted else {})

    def rows(self, shard: LanceShard, select: Select) -> Iterator[Batch]:
        from catgen.formats.lance.fragment import FragmentReader

        if shard.hints and shard.hints.rows:
            yield from FragmentReader(shard.files, shard.hints).rows(select)

    def pieces(self, shard: LanceShard, size: int) -> Sequence[Piece]:
        """Ranges of rows."""
        if not shard.hints or not (rows := shard.hints.rows):
            return super().pieces(shard, size)
        whole = _size_of(shard)
        step = rows * size // max(whole, 1) + 1
        ranges = (range(rows)[start : start + step] for start in range(0, rows, step))
        return [Piece(each.start, each.stop, whole * len(each) // rows) for each in ranges]

    def column_cost(self, shard: LanceShard, column: str) -> int | None:
        """Runs of one value take next to no bytes on disk, so each row is taken to cost one at least."""
        return max(_size_of(shard), shard.hints.rows) if shard.hints else 0

    def sample(self, shard: LanceShard, budget: Budget) -> Sample:
        from catgen.formats.lance.fragment import FragmentReader

        if not shard.hints or not shard.hints.rows:
            return Sample()
        return FragmentReader(shard.files, shard.hints).preview(budget)

    def load(self, plan: Plan, source: Source) -> Load | None:
        options = object_store_argument(source)
        body = f"return lance.dataset(path{options or ''})"
        note = "Read it with .to_table(), .to_batches() or .take()."
        loader = Loader("lance", "import lance", body, "path", note, reads_bucket=options is not None)
        if not all(shard.hints for shard in counted_shards(plan)):
            raise NeedsCatgen("One of its tables has no rows yet.")
        return folder_snippet(plan, source, loader, lambda shard: shard.hints.folder)


def _size_of(shard: LanceShard) -> int:
    return sum(file.size for file in shard.files)
