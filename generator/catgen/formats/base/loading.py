"""What a format knows when it writes a snippet, and the shape in which every snippet leaves the data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from catgen.conventions.folders import train_first
from catgen.formats.base.plan import Shard
from catgen.formats.base.results import Count, Sample
from catgen.formats.base.values import RawRow, columns_of
from catgen.model.facts import Field


class NeedsCatgen(Exception):
    """The format's usual loader would fail, or give other rows than the page's. The snippet then uses `catgen.rows`.

    The message is one sentence that says why. It becomes a comment, so it holds nothing from the data.
    """


@dataclass(frozen=True)
class ReadSoFar:
    """A finding that every plan has when `Format.load` is called."""

    fields: Sequence[Field]
    counts: Mapping[str, Count]
    """By the name of the shard's file. Shards beyond the scan budget have none."""
    samples: Mapping[str, Sample]
    """Likewise, of the few shards that were sampled."""

    def counts_of(self, shards: Sequence[Shard]) -> list[Count]:
        return [self.counts[shard.file.name] for shard in shards if shard.file.name in self.counts]

    @property
    def rows(self) -> list[RawRow]:
        return [row for sample in self.samples.values() for row in sample.rows]

    @cached_property
    def columns(self) -> dict[str, list[Any]]:
        """The sampled values that are not null, by the name of their field. A name may be absent."""
        columns = columns_of(self.rows).items()
        return {name: [value for value in column if value is not None] for name, column in columns}


class GroupName(NamedTuple):
    """The keys under which a snippet leaves some rows."""

    part: str
    split: str

    @classmethod
    def of(cls, part: str | None, split: str | None) -> "GroupName":
        return cls(part or "default", split or "unsplit")


def levels_of(groups: Mapping[GroupName, Any]) -> list[str]:
    """Those of `part` and `split` of which there are several."""
    return [level for level in GroupName._fields if len({getattr(name, level) for name in groups}) > 1]


def nested(groups: Mapping[GroupName, Any]) -> Any:
    """A dict by part and then by split, less each level that has only one name. With neither, the value itself."""
    if not (levels := levels_of(groups)):
        return next(iter(groups.values()))
    shape: dict[str, Any] = {}
    parts = {part: rank for rank, part in enumerate(dict.fromkeys(name.part for name in groups))}
    for name in sorted(groups, key=lambda name: (parts[name.part], train_first(name.split))):
        inner = shape.setdefault(name.part, {}) if len(levels) > 1 else shape
        inner[getattr(name, levels[-1])] = groups[name]
    return shape
