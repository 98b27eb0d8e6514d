"""Decide what the files of one dataset are: its format, its shards and their places, and what is amiss."""

from collections import Counter
from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from itertools import chain

from catgen.conventions.files import family_of, is_junk, split_of_file, suffix_of
from catgen.formats._shared.faults import unreadable
from catgen.formats._shared.media import media_of
from catgen.formats.base import Absent, Contents, Damage, Place, Plan, Role, Shard
from catgen.formats.registry import all_formats, is_usable
from catgen.installation import install_command
from catgen.model.facts import Card, Problem
from catgen.planning import listing_damage
from catgen.planning.arrange import Arrangement, arrange
from catgen.planning.card import read_readme
from catgen.planning.claims import claimant
from catgen.planning.copies import drop_links
from catgen.planning.gaps import find_gaps
from catgen.planning.hub import add_undownloaded, current_snapshot
from catgen.planning.keys import FileKeys, unit_problems
from catgen.planning.promises import implied_configs, named_by, note_promised_rows, with_options
from catgen.planning.reasons import Reason
from catgen.planning.sorting import FileUse, sort_files
from catgen.planning.tables import TableFiles
from catgen.planning.traits import traits
from catgen.planning.uncounted import ByReason, sort_uncounted, summarise
from catgen.planning.unfetched import report_unfetched
from catgen.storage.files import Source


def plan_dataset(source: Source, kind: str | None = None) -> Plan:
    """`kind` is a person's choice of reader; one that names no format leaves the dataset unread."""
    traits()  # notices a change of formats, before cached answers are used
    snapshot = current_snapshot(source)
    listed, keys = source, FileKeys(source.home.read)
    top, source = (snapshot.folder, snapshot.source) if snapshot else ("", source)
    readme = read_readme(source, top)
    configs = readme.configs or implied_configs(source, top)
    source = with_options(configs, source, top)
    found = sort_files(source.index, named_by(configs, source, top))
    if kind and kind not in all_formats():
        plan = Plan(kind)
    else:
        arrangement = arrange(source, found, top, configs, kind)
        gaps, ambiguities = find_gaps(arrangement.groups, source.dangling)
        if not snapshot:  # there, equal files share a blob and are still different files
            drop_links(arrangement.groups)
        plan = _plan_formats(source, arrangement)
        if not plan.indexed and not source.is_excerpt:
            _add_absent(plan, [*gaps, *arrangement.declared.absent])
            plan.problems += ambiguities
            if source.dangling:
                _add_dangling(plan, source, arrangement, found.folders)
        if snapshot:
            add_undownloaded(plan, snapshot, configs)
        if not source.is_excerpt:
            report_unfetched(plan, source, keys)
            if not source.home.read.model_fields_set:
                note_promised_rows(plan, readme, source, top)
        if keys:
            keys.apply(plan)
            plan.shards += _unread_splits(plan, arrangement)
            plan.problems += keys.unmatched(source)
        plan.doubts += arrangement.doubts
        plan.problems += unit_problems(source.home.read.unit, plan)
        listing_damage.mark_empty_or_pointer_shards(plan)
        uncounted = sort_uncounted(source, arrangement.found, arrangement.groups, plan)
        if snapshot:
            uncounted |= _outside_snapshot(listed, source)
        plan.uncounted += summarise(uncounted)
    plan.problems += listing_damage.unfinished_problems(found.unfinished)
    readme.apply(plan)
    if snapshot and snapshot.repository:
        plan.card = (plan.card or Card()).model_copy(update={"name": snapshot.repository})
    return plan


def _unread_splits(plan: Plan, arrangement: Arrangement) -> list[Shard]:
    """A split that a person asks for and that no format reads leaves the count partial."""
    if not plan.shards or plan.indexed or not traits().has_role(plan.kind, Role.TABLE, Role.TEXT):
        return []
    message = "is named under read, but is in no format that catgen reads"
    read = {file for shard in plan.shards for file in shard.files}
    return [
        Shard(plan.kind, file, Place(split), damage=Problem(code="unsupported", file=file.name, message=message))
        for family in arrangement.found.families
        for file in (() if family.kind or family.suffix in traits().index_suffixes else family.files)
        if file not in read and arrangement.keys.names(file.name)
        if (
            split := arrangement.keys.split_of(file.name)
            or split_of_file(file.basename)
            or arrangement.paths.of(file.folder).split
        )
    ]


def _outside_snapshot(listed: Source, snapshot: Source) -> ByReason:
    """The files of a Hub cache that are neither the snapshot's nor the blobs that those are links to."""
    linked = {abs(file.identity) for file in snapshot.files} - {0}
    others = [file for file in listed.files if not snapshot.get(file.name) and abs(file.identity) not in linked]
    return {Reason.OLD_SNAPSHOT: others} if others else {}


def _plan_formats(source: Source, arrangement: Arrangement) -> Plan:
    by_kind: dict[str, list[TableFiles]] = {arrangement.kind: []}
    for group in arrangement.groups:
        by_kind.setdefault(group.kind, []).append(group)
    plan, *others = (_plan_format(kind, source, groups, arrangement) for kind, groups in by_kind.items())
    for other in others:
        plan.shards += other.shards
        plan.absent += other.absent
        plan.problems += other.problems
    if others:
        order = {group.place: rank for rank, group in reversed(list(enumerate(arrangement.groups)))}
        plan.shards.sort(key=lambda shard: (not shard.place.counted, order.get(shard.place, 0)))
    if not plan.table:
        table = [Shard(each.kind, file) for each in arrangement.table if each.kind for file in each.files]
        indexes = {file.name for shard in plan.shards for file in shard.companions} if table else ()
        plan.table = [shard for shard in table if shard.file.name not in indexes]
    return plan


def _lacking(kind: str, arrangement: Arrangement) -> str | None:
    """A file of an unreadable format that belongs in the total, if files of other formats are counted without it."""
    first = {each.kind: each.files[0].name for each in reversed(arrangement.groups) if each.counted and each.files}
    return first.get(kind) if len(first) > 1 else None


def _plan_format(kind: str, source: Source, groups: Sequence[TableFiles], arrangement: Arrangement) -> Plan:
    files = list(chain.from_iterable(group.files for group in groups))
    if kind not in all_formats():
        return Plan(kind, problems=listing_damage.pointer_problems(files))
    if not is_usable(kind):
        message = f"reading {kind} needs the formats extra; run: {install_command('formats')}"
        return Plan(kind, problems=[Problem(code="needs-extra", file=_lacking(kind, arrangement), message=message)])
    divided = _divided_folders(groups, source)
    sides = groups[0].sides if groups else {}
    place = _placer(groups, arrangement, divided)
    claimed = [group.folder for group in groups if group.claimed]
    contents = Contents(source, claimed, files, place, divided, arrangement.keys.allows, sides)
    try:
        return all_formats()[kind].plan(contents)
    except Damage as damage:
        return Plan(kind, problems=[damage.problem(None)])
    except OSError as error:
        return Plan(kind, problems=[unreadable(error).problem(None)])


def _divided_folders(groups: Sequence[TableFiles], source: Source) -> set[str]:
    """The folders of media that are not counted whole in one place."""
    folders = Counter(group.folder for group in groups if group.kind in traits().media_kinds.values())
    read = source.home.read
    return {folder for folder, places in folders.items() if places > 1 or read.files or read.skip}


def _placer(groups: Sequence[TableFiles], arrangement: Arrangement, divided: Container[str]) -> Callable[[str], Place]:
    """The place of any name: a file of these groups, a folder, or a shard that a manifest lists."""
    claims = {group.folder: group.place for group in groups if group.claimed}
    keys = arrangement.keys
    known: dict[str, Place] = {}
    for group in groups:
        is_media = group.kind in traits().media_kinds.values()
        if is_media and group.folder not in divided:
            known[group.folder] = group.place
        elif not group.claimed:
            known.update(dict.fromkeys((file.name for file in group.files), group.place))

    def place(name: str) -> Place:
        if found := known.get(name):
            return found
        folder, _, basename = (name, "", "") if name in arrangement.found.folders else name.rpartition("/")
        claimed = claimant(folder, claims)
        base = Place() if claimed is None else claims[claimed]
        path_info = arrangement.paths.of(folder)
        split = (
            keys.split_of(name) or base.split or path_info.split or (_split_of_shard(basename) if basename else None)
        )
        return (
            base
            if (split, path_info.columns) == (base.split, base.columns)
            else replace(base, split=split, columns=path_info.columns)
        )

    return place


def _split_of_shard(name: str) -> str | None:
    """`train.jsonl` is a split, but `train.jpg` is a picture of a train."""
    return None if media_of(name) else split_of_file(name)


def _add_absent(plan: Plan, absent: Sequence[Absent]) -> None:
    reported = {each.name for each in plan.absent}
    plan.absent += [each for each in absent if each.name not in reported]


def _add_dangling(plan: Plan, source: Source, arrangement: Arrangement, folders: dict[str, FileUse]) -> None:
    """Links to shards that lead nowhere. Where nothing else is left, their names tell the dataset's kind."""
    places = {(group.folder, group.kind): group.place for group in reversed(arrangement.groups)}
    patterns = {family_of(group.files[0].basename): group.kind for group in arrangement.groups if group.files}
    absent = []
    for link in sorted(source.dangling):
        folder, _, name = link.rpartition("/")
        if is_junk(name) or traits().is_side_file(name) or folders.get(folder, FileUse.DATA) is not FileUse.DATA:
            continue
        media = media_of(name)
        kind = (
            traits().media_kinds[media]
            if media
            else patterns.get(family_of(name)) or traits().kind_of_suffix(suffix_of(name))
        )
        if kind and not arrangement.groups and plan.kind == "other":
            plan.kind = kind
        if kind and (kind == plan.kind or (folder, kind) in places):
            split = arrangement.paths.of(folder).split or _split_of_shard(name)
            absent.append(Absent(link, replace(places.get((folder, kind), Place()), split=split)))
    _add_absent(plan, absent)
