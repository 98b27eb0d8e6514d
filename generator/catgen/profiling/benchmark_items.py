"""Read the items of a dataset that people have marked as a benchmark."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from catgen.conventions.fields import FieldRole, role_of_field
from catgen.errors import CatgenError, UsageError
from catgen.formats.base import Batch
from catgen.model.people import Benchmark
from catgen.model.profile import BenchmarkSearch
from catgen.profiling.analyses.benchmarks import BenchmarkItems
from catgen.profiling.content import BatchContent, TextSource
from catgen.profiling.folding import FoldedTexts
from catgen.profiling.own_wording import SHORTEST_ITEM, own_bytes, own_wording
from catgen.profiling.prose import ProseFields
from catgen.profiling.tasks import DatasetToRead, prose_of
from catgen.profiling.texts import END, EncodedTexts
from catgen.streaming.choosing import choose_shards, splits_of
from catgen.streaming.opening import OpenedDataset
from catgen.streaming.shard_reader import ShardReader

MOST_BYTES = 20_000_000
"""Of one benchmark's questions. The index takes about 30 times as much memory."""

_HELD_OUT = (("test",), ("val", "dev", "eval"))
"""How the names of splits start, the first choice first."""


def read_items(task: tuple[DatasetToRead, Benchmark | bool | None]) -> BenchmarkItems | str:
    """The items, or why they cannot be looked for."""
    subject, benchmark = task[0], task[1] if isinstance(task[1], Benchmark) else Benchmark()
    try:
        readers = _item_shards(subject.open(), benchmark.splits)
        fields = ProseFields(chosen=tuple(benchmark.fields or _questions(readers, subject.text_fields)))
        letters = bytearray()
        for batch in _batches(readers):
            letters += _letters_of(BatchContent(batch, 0, TextSource(fields)))
            if len(letters) > MOST_BYTES:
                raise UsageError(f"{subject.path}: has over {MOST_BYTES // 10**6} MB of items; name fewer `splits`")
    except CatgenError as error:
        return str(error)
    if not letters.replace(END, b""):
        return f"{subject.path}: has no text in {', '.join(fields.chosen) or 'any field'}; name its `benchmark.fields`"
    return _described(subject.id, bytes(letters))


def _described(id: int, letters: bytes) -> BenchmarkItems:
    is_own = own_wording(letters)
    own = own_bytes(letters, is_own)
    search = BenchmarkSearch(id=id, items=len(own), too_short=int((own < SHORTEST_ITEM).sum()))
    digest = hashlib.blake2b(b"%d " % id + letters, digest_size=12).hexdigest()
    return BenchmarkItems(search, letters, np.packbits(is_own), digest)


def _item_shards(dataset: OpenedDataset, splits: Sequence[str]) -> list[ShardReader]:
    readers = choose_shards(dataset, None, None)
    if not splits:
        names = splits_of(readers)
        splits = next(filter(None, ([name for name in names if name.startswith(starts)] for starts in _HELD_OUT)), [])
    return [reader for split in splits for reader in choose_shards(dataset, split, None)] or readers


def _batches(readers: Sequence[ShardReader]) -> Iterator[Batch]:
    return (batch for reader in readers for batch in reader.all_batches())


def _questions(readers: Sequence[ShardReader], text_fields: Sequence[str]) -> list[str]:
    """The field named like a question; failing that, the one with the most prose."""
    source, sizes = TextSource(prose_of(readers, text_fields)), Counter[str]()
    for batch in islice(_batches(readers), 8):
        for column in BatchContent(batch, 0, source).prose:
            sizes[column.path] += int(column.encoded.sizes.sum())
    ranked = [path for path, _ in sizes.most_common()]
    asked = [path for path in ranked if any(role_of_field(name) is FieldRole.QUESTION for name in path.split("."))]
    return (asked or ranked)[:1]


def _letters_of(content: BatchContent) -> bytes:
    """One item a row, even where it has no text, so that items are numbered as rows are."""
    parts: list[list[bytes]] = [[] for _ in range(content.size)]
    for row, text in zip(content.text_rows.tolist(), content.texts.each, strict=True):
        parts[row].append(text)
    return FoldedTexts(EncodedTexts([b" ".join(own) for own in parts])).letters
