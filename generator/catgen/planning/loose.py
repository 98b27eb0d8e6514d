"""The datasets among loose files: those that lie directly in a folder which is itself no dataset."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from operator import itemgetter

from catgen.conventions.files import NameParts, family_of, finished_name, parts_of, split_in, suffix_of, title_of
from catgen.conventions.rules.numbers import NAMING_NUMBER, UUID_PART
from catgen.formats._shared.dvc import POINTER
from catgen.formats._shared.media import media_of
from catgen.planning import file_flags as flags
from catgen.planning.entries import DANGLING
from catgen.planning.families import group_by_pattern
from catgen.planning.traits import traits
from catgen.regexes import lazy_regex
from catgen.storage.base import Entry

_LEAST_MEDIA = 10
"""Fewer loose pictures than this are figures or photographs."""
_LEAST_TEXT_BYTES = 4096
_SEPARATOR = lazy_regex(r"[-_.]")


@dataclass(slots=True)
class LooseDataset:
    """A family of shards with its side files. Families that differ only by split are one: `squad-*.jsonl`."""

    pattern: str
    content: int
    """The flags of its shards."""
    shards: list[Entry]
    companions: list[Entry]

    @property
    def entries(self) -> list[Entry]:
        return sorted(self.shards + self.companions, key=itemgetter(0))

    @property
    def name(self) -> str:
        return self.pattern.replace("[", "[[]") if "*" in self.pattern else self.pattern


def loose_datasets(entries: Sequence[Entry]) -> list[LooseDataset]:
    """The datasets among a folder's own files, by name. Files in none of them are no data."""
    return _assemble(group_by_pattern(entries, [entry[0] for entry in entries], _pattern_of))


def few_loose_datasets(entries: Sequence[Entry], most: int) -> list[LooseDataset] | None:
    """As `loose_datasets`, but None if the files are of over `most` families."""
    by_pattern = group_by_pattern(entries, [entry[0] for entry in entries], _pattern_of, most)
    return _assemble(by_pattern) if len(by_pattern) <= most else None


def _assemble(by_pattern: dict[str, list[Entry]]) -> list[LooseDataset]:
    groups = []
    for pattern, shards in by_pattern.items():
        name = shards[-1][0]
        groups.append(LooseDataset(pattern, flags.among(flags.flags_of(name), len(shards), name), shards, []))
    groups = _join_splits(_pair(groups))
    families = [each for each in groups if _is_data(each) or _is_unpulled(each, by_pattern)]
    by_base = {_base(each.pattern): each for each in families if not each.content & flags.MEDIA}
    for each in groups:
        if each.content & (flags.SIDE | flags.UNKNOWN | flags.SETTINGS) and (owner := _owner(each.pattern, by_base)):
            owner.companions += each.entries
    return sorted(families, key=lambda each: each.pattern)


def with_companions(chosen: set[str], entries: Sequence[Entry]) -> set[str]:
    """The chosen names, and those of the files that belong with them."""
    sides = {name + side for name in chosen for side in traits().side_files.get(suffix_of(name), ()) if side[0] != "."}
    names = chosen | sides.intersection(entry[0] for entry in entries)  # `birds.db-wal` for `birds.db`
    for each in loose_datasets(entries):
        stems = {parts_of(name).stem for name, *_ in each.entries if name in chosen}
        if stems and all(name in chosen for name, *_ in each.shards):
            names.update(name for name, *_ in each.companions)
        elif stems:
            names.update(name for name, *_ in each.companions if stems.intersection(_prefixes(name)))
            if any(name in chosen and suffix_of(name) in traits().index_suffixes for name, *_ in each.companions):
                names.update(name for name, *_ in each.shards if parts_of(name).stem in stems or name in stems)
    return names


def _pattern_of(name: str) -> str:
    """As `family_of`, but `chat_v1.jsonl` stays apart from `chat_v2.jsonl`, and all `.jpg` files are one family."""
    if media_of(name) and name[0] != ".":
        return "*" + name[name.rfind(".") :]
    name = finished_name(name)
    if name in UUID_PART:
        return family_of(name)
    kept = iter(NAMING_NUMBER.regex.findall(name))
    return re.sub("\0", lambda _: next(kept), family_of(NAMING_NUMBER.regex.sub("\0", name)))


def _pair(groups: list[LooseDataset]) -> list[LooseDataset]:
    """Put side files with their shards. Even a vague suffix is then data: `web.bin` with `web.idx`."""
    by_parts = {parts_of(each.pattern): each for each in groups}
    taken = set()
    for (stem, suffix), each in by_parts.items():
        for other_suffix in () if each.content & flags.SIDE else traits().side_files.get(suffix, ()):
            for other_stem in {stem, each.pattern}:
                other = by_parts.get(NameParts(other_stem, other_suffix))
                if other:
                    each.companions += other.shards
                    each.content = each.content & ~(flags.UNKNOWN | flags.UNREAD_DATA) | (
                        0 if suffix in traits().by_suffix else flags.BINARY
                    )
                    taken.add(other.pattern)
    return [each for each in groups if each.pattern not in taken]


def _join_splits(groups: list[LooseDataset]) -> list[LooseDataset]:
    """Make one family of those that differ only in their split, wherever it stands: `train_en.csv`, `test_en.csv`."""
    by_pattern: dict[str, list[LooseDataset]] = defaultdict(list)
    for each in groups:
        pattern = each.pattern
        found = split_in(title_of(each.shards[-1][0])) if each.content & flags.RECORDS else None
        split = found.split if found else None
        if split and (start := pattern.lower().rfind(split)) >= 0:
            pattern = re.sub(r"\*+", "*", f"{pattern[:start]}*{pattern[start + len(split) :]}")
        by_pattern[pattern].append(each)
    for pattern, (first, *others) in by_pattern.items():
        for other in others:
            first.pattern = pattern
            first.content = first.content & ~flags.STANDALONE_TABLE | flags.SPLIT
            first.shards += other.shards
            first.companions += other.companions
    return [first for first, *_ in by_pattern.values()]


def _is_data(each: LooseDataset) -> bool:
    if each.content & flags.MEDIA:
        return len(each.shards) >= _LEAST_MEDIA
    if each.content & flags.TEXT and not each.content & flags.SPLIT and len(each.shards) == 1:
        return not 0 <= each.shards[0][1] < _LEAST_TEXT_BYTES
    return bool(each.content & flags.RECORDS)


def _is_unpulled(each: LooseDataset, patterns: Container[str]) -> bool:
    """Whether it is a folder of which there is only DVC's pointer."""
    return each.shards[0][1] == DANGLING and each.pattern + POINTER in patterns


def _base(pattern: str) -> str:
    return parts_of(pattern.rstrip("*-_.")).stem.rstrip("*-_.") or "*"


def _owner(pattern: str, by_base: dict[str, LooseDataset]) -> LooseDataset | None:
    return next((by_base[prefix] for prefix in _prefixes(pattern) if prefix in by_base), None)


def _prefixes(name: str) -> Iterable[str]:
    """What precedes each separator, longest first."""
    return reversed([name[: found.start()] for found in _SEPARATOR.finditer(name)])
