"""Counts of single shards, kept between crawls so that a grown dataset costs only its new shards.

They hold no rows, and anything wrong with them only means counting again.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from catgen.digests import short_digest
from catgen.execution.cache import ResultCache
from catgen.formats.base import Count, Shard
from catgen.model.facts import Field
from catgen.reading.dataset import reader_version

_Packed = tuple[list[list[Field]], list[tuple[int, Count]], dict[str, int]]
"""The schemas, the counts with the position of their schemas, and the position of each shard's count.

Neighbouring shards share a schema or a count that they agree on.
"""


def cache_in(folder: Path) -> ResultCache:
    """A project's counts, by the id of their dataset."""
    return ResultCache(folder / "counts")


def key_of(shard: Shard, limit: int | None) -> str:
    files = [(file.name, file.size, file.mtime_ns, file.ctime_ns) for file in shard.files]
    keys = shard.file.home.read
    read = {key: getattr(keys, key) for key in sorted(keys.model_fields_set)}
    described = f"{shard.kind} {reader_version(shard.kind)} {limit} {files!a} {shard.hints!a} {read!a}"
    return short_digest(described, 12)


@cache
def _adapter() -> TypeAdapter[_Packed]:
    return TypeAdapter(_Packed)


def pack(counts: Iterable[tuple[str, Count]]) -> bytes:
    schemas: list[Sequence[Field]] = []
    packed: list[tuple[int, Count]] = []
    positions, previous = {}, None
    for key, count in counts:
        if not schemas or count.fields != schemas[-1]:
            schemas.append(count.fields)
        if count.ranges or (count is not previous and count != previous):
            packed.append((len(schemas) - 1, replace(count, fields=())))
        positions[key], previous = len(packed) - 1, count
    if not positions:
        return b""
    try:
        return _adapter().dump_json(([list(schema) for schema in schemas], packed, positions), warnings=False)
    except ValueError:  # a name that is not valid Unicode
        return b""


def unpack(content: bytes) -> dict[str, Count]:
    if not content:
        return {}
    try:
        schemas, packed, positions = _adapter().validate_json(content)
        counts = [replace(count, fields=schemas[position]) for position, count in packed]
        return {key: counts[position] for key, position in positions.items()}
    except (ValueError, IndexError):
        return {}
