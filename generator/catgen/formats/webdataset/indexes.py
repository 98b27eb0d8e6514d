"""What Energon's `.nv-meta` and img2dataset's `*_stats.json` say of WebDataset shards."""

import re
from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import field, replace
from functools import partial

from catgen.conventions.folders import train_first
from catgen.formats._shared.binary.volumes import join_volumes
from catgen.formats._shared.indexes.parsing import Amount, Entry, attempt, read_json, read_yaml
from catgen.formats._shared.indexes.plan_builder import IndexedPlanBuilder
from catgen.formats.base import Absent, Contents, Count, Damage, Place, Plan, Shard
from catgen.frozen import frozen
from catgen.model.facts import Problem
from catgen.model.paths import join
from catgen.overlap import overlap
from catgen.regexes import lazy_regex
from catgen.storage.files import File

ENERGON = ".nv-meta"
ENERGON_INFO = (".info.json", ".info.yaml")

_STATS = "_stats.json"
_LARGEST_STATS = 10_000_000
_BRACES = lazy_regex(r"\{(?:(\d{1,18})\.\.(\d{1,18})|([^{}]*,[^{}]*))\}")


class _EnergonInfo(Entry):
    shard_counts: dict[str, Amount]


class _EnergonSplits(Entry):
    split_parts: dict[str, tuple[str, ...]]
    exclude: tuple[str, ...] = ()


class _DownloadStats(Entry):
    count: Amount
    successes: Amount


@frozen
class WebDatasetHints:
    declared_samples: int | None = None
    excluded: tuple[str, ...] = ()
    """The keys, perhaps with braces, that Energon leaves out."""
    offsets: File | None = field(default=None, repr=False)
    """Energon's `.tar.idx`. It makes reading quicker, and changes no result."""

    def exclusions(self) -> Container[str]:
        return _BracedNames(self.excluded) if self.excluded else ()


def plan_shards(kind: str, contents: Contents) -> Plan:
    builder = IndexedPlanBuilder(kind, contents)
    plan = builder.plan
    for folder in contents.folders:
        found = (contents.source.get(f"{ENERGON}/{name}", folder) for name in ENERGON_INFO)
        if info := next(filter(None, found), None):
            # Its paths start at the dataset's folder, and so does what it speaks for.
            as_if_in_folder = replace(info, name=join(folder, ENERGON))
            builder.read(as_if_in_folder, partial(_read_energon, info, as_if_in_folder, builder))
    files = builder.unlisted()
    stats = overlap(lambda file: _stats(contents.source.get(file.name.removesuffix(".tar") + _STATS)), files)
    counts = (each.successes if each else None for each in stats)
    loose = [_shard(kind, file, contents.place(file.name), count) for file, count in zip(files, counts, strict=True)]
    plan.shards += join_volumes(loose, contents.source)
    if any(stats):
        _note_img2dataset(plan, contents, [each for each in stats if each])
    return plan


def _shard(kind: str, file: File, place: Place, samples: int | None) -> Shard[WebDatasetHints]:
    """A plain tar with a known count is proved by its end, which costs next to nothing."""
    declared = None if samples is None else Count(samples)
    cost = 0 if declared and file.name.lower().endswith(".tar") else file.size
    return Shard(kind, file, place, hints=WebDatasetHints(samples), cost=cost, declared=declared)


def _stats(file: File | None) -> _DownloadStats | None:
    if file and file.size < _LARGEST_STATS:
        with suppress(Damage, OSError):  # the tar is then walked
            return _DownloadStats.of(read_json(file))
    return None


def _note_img2dataset(plan: Plan, contents: Contents, stats: list[_DownloadStats]) -> None:
    plan.details |= {"layout": "img2dataset", "failed_downloads": sum(max(0, s.count - s.successes) for s in stats)}
    for file in contents.source.files:
        name = file.name.removesuffix(_STATS) + ".tar"
        if file.name.endswith(_STATS) and not contents.source.get(name) and (each := _stats(file)):
            plan.absent.append(Absent(name, contents.place(name), Count(each.successes)))


def _read_energon(info: File, index: File, builder: IndexedPlanBuilder) -> None:
    plan, contents = builder.plan, builder.contents
    counts = _EnergonInfo.of(read_json(info) if info.name.endswith(".json") else read_yaml(info)).shard_counts
    plan.details["layout"] = "energon"
    read: list[_EnergonSplits] = []
    if file := contents.source.get("split.yaml", info.folder):
        attempt(plan, file, lambda: read.append(_EnergonSplits.of(read_yaml(file))))
    splits = {split: _BracedNames(patterns) for each in read for split, patterns in each.split_parts.items()}
    has_splits = any(patterns for each in read for patterns in each.split_parts.values())
    excluded = _BracedNames(read[0].exclude if read else ())
    single = _excluded_samples(read[0].exclude if read else ())

    for name, samples in counts.items():
        place = contents.place(join(index.folder, name))
        own = sorted((split for split, names in splits.items() if name in names), key=train_first)
        if name in excluded:
            place = replace(place, split=None, part="excluded", counted=False)
        elif own:
            place = replace(place, split=own[0])
        elif has_splits:  # Energon loads a split, so it never reads a shard that is in none
            place = replace(place, split=None, part="in no split", counted=False)
        if len(own) > 1 and place.counted:
            message = f"is in {len(own)} splits of split.yaml, and is counted only in the first; give it to one"
            plan.problems.append(Problem(code="ambiguous", file=join(index.folder, name), message=message))
        if found := builder.find(index, name):
            shard = _shard(plan.kind, found, place, samples)
            if keys := single(name):  # only a walk tells which of them the shard has
                shard = replace(shard, hints=WebDatasetHints(excluded=keys), cost=found.size, declared=None)
            elif offsets := contents.source.get(f"{found.name}.idx"):
                shard = replace(shard, hints=WebDatasetHints(samples, offsets=offsets))
            plan.shards.append(shard)
        else:
            builder.miss(index, name, Count(samples), place)


def _excluded_samples(patterns: tuple[str, ...]) -> Callable[[str], tuple[str, ...]]:
    """What gives the keys, perhaps with braces, that entries such as `shard-0.tar/key` exclude from a shard."""
    by_shard: dict[str, list[str]] = {}
    for shard, found, key in (pattern.partition(".tar/") for pattern in patterns):
        if found:
            by_shard.setdefault(f"{shard}.tar", []).append(key)
    ranged = [(_BracedNames((shard,)), keys) for shard, keys in by_shard.items() if "{" in shard]
    return lambda name: (*by_shard.get(name, ()), *(key for shards, keys in ranged if name in shards for key in keys))


class _BracedNames:
    """Names given with braces, such as `shard-{0000..0002}.tar`. They are matched, never expanded."""

    def __init__(self, patterns: tuple[str, ...]) -> None:
        self._plain = {pattern for pattern in patterns if "{" not in pattern}
        self._ranged: dict[str, list[list[tuple[int, int]]]] = {}
        for pattern in set(patterns) - self._plain:
            expression, ranges, at = "", [], 0
            for found in _BRACES.finditer(pattern):
                expression += re.escape(pattern[at : found.start()])
                at = found.end()
                if found[3]:
                    expression += f"(?:{'|'.join(map(re.escape, found[3].split(',')))})"
                else:
                    widths = sorted((len(found[1]), len(found[2])))
                    expression += rf"(\d{{{widths[0]},{widths[1]}}})"
                    ranges.append((int(found[1]), int(found[2])))
            self._ranged.setdefault(expression + re.escape(pattern[at:]), []).append(ranges)

    def __contains__(self, name: object) -> bool:
        return name in self._plain or any(
            all(min(ends) <= int(digits) <= max(ends) for digits, ends in zip(found.groups(), ranges, strict=True))
            for expression, alternatives in self._ranged.items()
            if (found := re.fullmatch(expression, str(name)))
            for ranges in alternatives
        )
