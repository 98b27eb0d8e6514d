"""Choose a dataset's snippet: its format's usual loader where that gives the page's rows, and else `catgen.rows`."""

import glob
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from catgen.formats._shared.loaders import counted_shards
from catgen.formats._shared.snippets import LINE_CHARS, list_code, literal, relative_patterns, shape_comment, value_code
from catgen.formats.base import Count, Format, NeedsCatgen, Plan, Shard
from catgen.formats.base.loading import GroupName, ReadSoFar, levels_of
from catgen.formats.base.results import rows_by_split
from catgen.formats.registry import all_formats
from catgen.model.facts import DataFiles, Field, Load, Problem
from catgen.model.globs import matches
from catgen.model.paths import folders_above, on_disk
from catgen.preview.scrub import scrubbed
from catgen.reading.guard import Outcome, guarded
from catgen.reading.planned import PlannedDataset
from catgen.reading.sampling import Sampled
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

_MOST_STREAMS = 1000
# Libraries expand `$HOME` and `{1..9}`, and take a path for a pattern, a URL or a chain of file systems.
_ODD_NAME = lazy_regex(r"[$*?\[\]{}#\\\x00-\x1f\ud800-\udfff]|::")
_FAULTS = ("missing-shard", "lfs-pointer", "unfinished", "truncated", "malformed", "unreadable", "stale-index")


def load_of(
    planned: PlannedDataset,
    outcomes: Mapping[int, Outcome],
    sampled: Sampled,
    fields: Sequence[Field],
    problems: Sequence[Problem],
) -> Load | None:
    plan, source = planned.plan, planned.source
    format_ = all_formats().get(plan.kind)
    if not format_ or all(shard.damage for shard in plan.shards):
        return None
    known = ReadSoFar(
        fields,
        {plan.shards[index].file.name: count for index, count in outcomes.items() if isinstance(count, Count)},
        {plan.shards[index].file.name: sample for index, sample in sampled.samples.items()},
    )
    plan.findings.append(known)
    load = guarded(lambda: _load(format_, planned, known, problems), None)
    if not isinstance(load, Load):
        return None
    if not (streams := load.streams or format_.mix_sources(plan)):
        return load
    update = {
        "streams": scrubbed(streams[:_MOST_STREAMS], limit=None),
        "more_streams": load.more_streams + max(0, len(streams) - _MOST_STREAMS),
        "is_loose": on_disk(planned.options.path) != source.shown(),
    }
    return load.model_copy(update=update)


def _load(format_: Format, planned: PlannedDataset, known: ReadSoFar, problems: Sequence[Problem]) -> Load | None:
    plan, source = planned.plan, planned.source
    shards = counted_shards(plan)
    kinds = {shard.kind for shard in shards}
    if len(kinds) == 1:  # Dolma is listed as `jsonl`, whose loader would leave out the attributes
        format_ = all_formats()[shards[0].kind]
    obstacle = reason = _obstacle(shards, source, known, problems)
    load = None
    if not obstacle or not format_.streams:
        try:
            load = format_.load(plan, source)
        except NeedsCatgen as refusal:
            reason = str(refusal)
    if load is None and all(all_formats()[kind].streams for kind in kinds):
        load = Load(code=_by_catgen(planned, known, reason or f"One dict a {planned.unit}."))
    if load is None or load.files:
        return load
    return load.model_copy(update={"files": _data_files(format_, plan, source, shards, has_obstacle=bool(obstacle))})


def _data_files(
    format_: Format, plan: Plan, source: Source, shards: Sequence[Shard], *, has_obstacle: bool
) -> DataFiles | None:
    if len({shard.kind for shard in shards}) > 1 or any(type(shard.file) is not File for shard in shards):
        return None
    files = format_.data_files(plan, source)
    if files and not all(pattern.isprintable() for pattern in files.includes):
        return None
    return files.model_copy(update={"records": None}) if files and has_obstacle else files


def _obstacle(shards: Sequence[Shard], source: Source, known: ReadSoFar, problems: Sequence[Problem]) -> str | None:
    """What stands in the way of any format's usual loader."""
    counts = known.counts_of(shards)
    if any(problem.code in _FAULTS for problem in problems):
        return "Some of its data is damaged or absent. This raises an error there, and never skips it."
    if len({shard.kind for shard in shards}) > 1:
        return "Its files are in several formats."
    if any(type(shard.file) is not File for shard in shards):
        return "Its data lies inside an archive, or is cut into several files, which the usual loader does not undo."
    if _read_keys(source).keys() - {"token_type"}:
        return "The catalog says how to read it, in keys that the usual loader does not know."
    if "%" in source.shown() or _ODD_NAME.search(" ".join([source.shown(), *(shard.file.name for shard in shards)])):
        return "Its path has characters that the usual loader would not take as they are."
    if any(count.splits for count in counts):
        return "Its splits lie within its files, where the usual loader does not keep them apart."
    return next((count.obstacle for count in counts if count.obstacle), None)


def _read_keys(source: Source) -> dict[str, Any]:
    read = source.home.read
    return read.model_dump(exclude_defaults=True) if read.model_fields_set else {}


def _by_catgen(planned: PlannedDataset, known: ReadSoFar, reason: str) -> str:
    """The call carries all that the crawl knew beyond the files, so that it needs no project."""
    source = planned.source
    arguments = {
        "as_dataset": "True",
        "kind": planned.options.kind and literal(planned.options.kind),
        "read": value_code(keys) if (keys := _read_keys(source)) else None,
        "only": list_code(map(literal, _own_globs(source))) if source.left_out or source.outside else None,
        "follow_links": "True" if source.targets.keys() - {""} else None,
        "storage": value_code(keys) if (keys := source.home.storage.root_keys()) else None,
    }
    listed = [literal(on_disk(planned.options.path)), *(f"{name}={code}" for name, code in arguments.items() if code)]
    if sum(map(len, listed)) > LINE_CHARS:
        listed = ["".join("\n    " + each.replace("\n", "\n    ") + "," for each in listed) + "\n"]
    groups = {
        GroupName.of(shard.place.part, split): None
        for shard in counted_shards(planned.plan)
        for split in _splits_of(shard, known.counts.get(shard.file.name, Count(None)))
    }
    comments = f"# {' '.join(reason.split())}\n{shape_comment(levels_of(groups))}"
    return f"import catgen\n\n{comments}dataset = catgen.rows({', '.join(listed)})"


def _splits_of(shard: Shard, count: Count) -> Iterable[str | None]:
    return rows_by_split(count.samples or 0, count.splits, shard.place.split)


def _own_globs(source: Source) -> list[str]:
    """Globs for the dataset's files that match nothing else in its folder. They never name what is left out."""
    others = [*source.left_out, *source.outside]
    shared = {"", *(folder for name in others for folder in folders_above(name))}
    whole: dict[str, None] = {}
    loose: dict[str, list[File]] = {}
    for file in source.files:
        top = min((each for each in folders_above(file.name) if each not in shared), key=len, default=None)
        if top:
            whole[f"{glob.escape(top)}/**"] = None
        else:
            loose.setdefault(file.folder, []).append(file)
    return [*whole, *(pattern for files in loose.values() for pattern in _globs_among(files, source, others))]


def _globs_among(files: Sequence[File], source: Source, others: Sequence[str]) -> list[str]:
    """For files of one folder: a glob for each suffix where that matches no other, and else their names."""
    by_suffix: dict[str, list[File]] = {}
    for file in files:
        by_suffix.setdefault(file.basename.rpartition(".")[2], []).append(file)
    found = []
    for alike in by_suffix.values():
        globs = relative_patterns(alike, source)
        is_own = globs and not any(matches(each, other) for each in globs for other in others)
        found += globs if globs and is_own else [glob.escape(file.name) for file in alike]
    return found
