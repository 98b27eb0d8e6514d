"""Files that hold several named tables: a database, a workbook."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from catgen.conventions.folders import split_of_folder, train_first
from catgen.formats._shared.faults import unreadable
from catgen.formats.base import Damage, Place, Shard
from catgen.model.paths import join
from catgen.regexes import lazy_regex

_NOTES = lazy_regex(
    r"notes?|read ?me|about|info|instructions|legend|contents|codebook|(?:data[ _])?dictionary|summary|meta(?:data)?"
    r"|\w+_metadata|alembic_version|\w*migrations",
    re.IGNORECASE,
)
"""Tables that describe the others."""


def shards_by_table(whole: Shard, tables_in: Callable[[Shard], Mapping[str, Shard]]) -> list[Shard]:
    """A shard for each table that `tables_in` finds in a file. One named `train` is a split, and others are parts."""
    try:
        tables = tables_in(whole) if whole.file.size else {}
    except Damage as damage:
        return [replace(whole, damage=damage.problem(whole.file.name))]
    except OSError as error:
        return [replace(whole, damage=unreadable(error).problem(whole.file.name))]
    if len(tables) < 2:
        return list(tables.values()) or [whole]
    only_notes = all(map(_NOTES.fullmatch, tables))
    shards = [
        replace(shard, place=_place(whole.place, name, only_notes), cost=shard.cost // len(tables))
        for name, shard in tables.items()
    ]
    return sorted(shards, key=lambda shard: (not shard.place.counted, train_first(shard.place.split or "train")))


def _place(of_file: Place, name: str, only_notes: bool) -> Place:
    if not of_file.split and (split := split_of_folder(name)):
        return replace(of_file, split=split)
    counted = of_file.counted and (only_notes or not _NOTES.fullmatch(name))
    return replace(of_file, part=join(of_file.part or "", name), counted=counted)
