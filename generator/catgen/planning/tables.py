"""Sort a dataset's files into tables and splits, and decide which of them are counted."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from catgen.conventions.files import SplitName, natural_key, split_in, words_of
from catgen.conventions.rules.base import remembered
from catgen.conventions.rules.files import ANY_SPLIT_SHARD
from catgen.conventions.rules.parts import (
    EXCERPT,
    GLUED_SPLIT,
    LIST_TABLE,
    MAIN_TABLE,
    NOTE_TABLE,
    OVERLAPPING_SPLIT,
    QUERY_TABLE,
    SEARCHED_TABLE,
    SET_ASIDE,
    SPLIT_ORDER,
    UNION_OR_SAMPLE,
)
from catgen.formats._shared.sides import Side
from catgen.formats.base import Place
from catgen.formats.registry import all_formats
from catgen.planning.configs import CardPlaces
from catgen.planning.families import Family
from catgen.planning.keys import FileKeys
from catgen.planning.part_names import part_name
from catgen.planning.path_info import PathInfo, PathReader, paired_rests
from catgen.planning.reasons import Reason
from catgen.planning.traits import traits
from catgen.storage.files import File

_UNNAMED = "data"
_DOCUMENTS = 20
"""More freely named text or JSON files than this in one folder are documents of one table."""


@dataclass(slots=True, eq=False)
class TableFiles:
    """Files of one format that share a place; or a folder that a manifest claims, and the files in it."""

    kind: str
    folder: str
    files: list[File]
    size: int
    path_info: PathInfo
    title: str = ""
    """See `Family.title`."""
    table: str = ""
    split: str | None = None
    reason: Reason | None = None
    """Why it is not counted."""
    claimed: bool = False
    place: Place = field(default_factory=Place)
    sides: Mapping[str, Sequence[Side]] = field(default_factory=dict)
    """See `Contents.sides`."""
    stands_alone: bool = False
    """It is numbered like a shard, but repeats the rows of others so numbered."""

    @property
    def counted(self) -> bool:
        return self.reason is None

    @property
    def all_files(self) -> list[File]:
        """With the further sides of aligned files."""
        further = (side.file for file in self.files for side in self.sides.get(file.name, ())[1:])
        return [*self.files, *further] if self.sides else self.files

    def leave_out(self, reason: Reason) -> None:
        """The first reason stands."""
        self.reason = self.reason or reason

    def with_files(self, files: list[File]) -> "TableFiles":
        return replace(self, files=files, size=sum(file.size for file in files))


def group_families(families: Sequence[Family], paths: PathReader) -> list[TableFiles]:
    """A group for each family, with the table and split that its path states."""
    groups = [
        TableFiles(
            family.kind or "other", family.folder, family.files, family.size, paths.of(family.folder), _title(family)
        )
        for family in families
    ]
    documents = Counter(group.folder for group in groups if traits().file_may_be_sample(group.kind))
    for group, named in zip(groups, _named_splits(groups), strict=True):
        group.split = group.path_info.split or (named.split if named else None)
        own = named.rest if named else words_of(group.title)
        if traits().file_may_be_sample(group.kind) and documents[group.folder] > _DOCUMENTS and not named:
            own = ""
        words = group.path_info.words
        group.table = "/".join((*words, own) if own and own not in map(words_of, words) else words)
    return groups


def _title(family: Family) -> str:
    """`x.ds.index` is named as `x.ds` is."""
    stem, dot, inner = family.title.rpartition(".")
    own = all_formats()[family.kind].suffixes if family.kind and dot else ()
    return stem if dot + inner in own else family.title


def group_claim(kind: str, folder: str, files: list[File], size: int, paths: PathReader) -> TableFiles:
    path_info = paths.of(folder)
    return TableFiles(
        kind, folder, files, size, path_info, table="/".join(path_info.words), split=path_info.split, claimed=True
    )


def _named_splits(groups: Sequence[TableFiles]) -> list[SplitName | None]:
    """The split in each group's name. `train_stations` has one only if its neighbours have splits too."""
    found = _with_glued_splits(groups, _with_odd_splits(groups, [split_in(group.title) for group in groups]))
    named = [each for each in found if each]
    supported = (
        any(not each.rest for each in named)
        or paired_rests(named)
        or any(group.path_info.split for group in groups)
        or (len(named) == len(found) and (all(each.last for each in named) or len({each.split for each in named}) > 1))
    )
    return found if supported else [None] * len(found)


def _with_glued_splits(groups: Sequence[TableFiles], found: list[SplitName | None]) -> list[SplitName | None]:
    """`wholetrain` and `wholetest` show each other to be splits."""
    if len(groups) < 2 or all(found):
        return found
    matches = (GLUED_SPLIT.match(group.title.lower()) for group in groups)
    glued = [each and SplitName(each["name"], each["rest"], True) for each in matches]
    paired = paired_rests(filter(None, glued))
    return [own or (each if each and each.rest in paired else None) for own, each in zip(found, glued, strict=True)]


def _with_odd_splits(groups: Sequence[TableFiles], found: list[SplitName | None]) -> list[SplitName | None]:
    """Beside `x-train-00000-of-00002`, any other word in that place names a split, as the Hub and TFDS write them."""
    if all(found) or not any(found):
        return found
    shapes = [ANY_SPLIT_SHARD.match(group.title.lower()) for group in groups]
    rests = {
        (group.folder, group.kind, shape["table"]): named.rest
        for group, shape, named in zip(groups, shapes, found, strict=True)
        if shape and named and named.split == shape["split"]
    }
    for index, (group, shape) in enumerate(zip(groups, shapes, strict=True)):
        if shape and not found[index] and (rest := rests.get((group.folder, group.kind, shape["table"]))) is not None:
            word = shape["split"]
            if words_of(word) and not is_copy(word) and word not in NOTE_TABLE:
                found[index] = SplitName(word, rest, True)
    return found


def follow_card(groups: list[TableFiles], declared: CardPlaces) -> list[TableFiles]:
    """Regroup by a card's configs. What they do not name is not counted."""
    regrouped = []
    by_names: dict[str, list[TableFiles]] = {}
    for group in groups:
        by_place: dict[Place | None, list[File]] = {}
        for file in group.files:
            by_place.setdefault(declared.places.get(file.name), []).append(file)
        for place, files in by_place.items():
            new = group.with_files(files)
            new.reason = None if place and place.counted else Reason.CARD
            if place:
                new.table, new.split = place.part or "", place.split or group.split
            regrouped.append(new)
            if place and not place.split:
                by_names.setdefault(new.table, []).append(new)
    for config in by_names.values():
        keep_to_splits(config)
    return regrouped


def follow_keys(groups: list[TableFiles], keys: FileKeys) -> list[TableFiles]:
    """Count the files that a person names, each in the split that they give it."""
    regrouped = []
    for group in groups:
        if group.claimed:
            regrouped.append(replace(group, reason=None) if keys.lists_all else group)
            continue
        by_split: dict[tuple[bool, str | None], list[File]] = {}
        for file in group.files:
            by_split.setdefault((keys.names(file.name), keys.split_of(file.name)), []).append(file)
        for (is_named, split), files in by_split.items():
            new = group.with_files(files)
            new.split, new.reason = split or group.split, None if is_named else group.reason
            new.table = "" if split else group.table
            regrouped.append(new)
    if not keys.lists_all and any(keys.split_of(file.name) for group in regrouped for file in group.files[:1]):
        for group in regrouped:
            if not group.split and not group.claimed:
                group.leave_out(Reason.OUTSIDE_SPLITS)
    return regrouped


def leave_out_extras(groups: Sequence[TableFiles]) -> None:
    """Stop counting what repeats or describes the rest, then what lies outside the splits."""
    tables = {group.table.lower() for group in groups if group.counted}
    notes = {group: Reason.NOTES for group in groups if group.path_info.notes or group.table in NOTE_TABLE}
    _leave_out(groups, notes, outweighed=1)
    has_own = any(map(MAIN_TABLE.match, tables))
    reasons: dict[str, Reason] = {}
    for table in tables:
        if table in LIST_TABLE or (table in QUERY_TABLE and any(map(SEARCHED_TABLE.match, tables))):
            reasons[table] = Reason.NOTES
        elif has_own and SET_ASIDE.match(table):
            reasons[table] = Reason.SET_ASIDE
        elif is_copy(table) or ((whole := EXCERPT.match(table)) and whole["whole"] in tables):
            reasons[table] = Reason.EXCERPT
    if any(group.counted and not group.path_info.words for group in groups):  # a table lies in the dataset's own folder
        aside = (group for group in groups if SET_ASIDE.match("/".join(group.path_info.words)))
        reasons |= {group.table.lower(): Reason.SET_ASIDE for group in aside}
    suspects = {group: reason for group in groups if (reason := reasons.get(group.table.lower()))}
    _leave_out(groups, suspects, outweighed=0.25)
    keep_to_splits(groups)
    _keep_first_fold(groups)


def _keep_first_fold(groups: Sequence[TableFiles]) -> None:
    """Count `fold0/train.csv` and not `fold1/train.csv`: each fold divides the same samples anew."""
    first = min((group.path_info.fold for group in groups if group.path_info.fold and group.split), default=None)
    for group in groups:
        if group.split and group.path_info.fold not in (None, first):
            group.reason, group.table = Reason.FOLD, "/".join(filter(None, (group.path_info.fold, group.table)))


def is_copy(table: str) -> bool:
    """Whether its name says that it gathers or samples the other tables."""
    return table in UNION_OR_SAMPLE


def keep_to_splits(groups: Sequence[TableFiles]) -> None:
    """Where there are splits, count only them, and not one that is made of others, such as `trainval`."""
    if splits := {group.split for group in groups if group.counted and group.split}:
        for group in groups:
            overlap = OVERLAPPING_SPLIT.match(group.split or "")
            if not group.split:
                group.leave_out(Reason.OUTSIDE_SPLITS)
            elif overlap and not splits.isdisjoint(overlap.groups()):
                group.leave_out(Reason.OVERLAPPING_SPLIT)


def _leave_out(groups: Sequence[TableFiles], suspects: Mapping[TableFiles, Reason], outweighed: float) -> None:
    """Leave the suspects out if the rest is at least `outweighed` times as large as the largest of their tables."""
    if not suspects:
        return
    sizes: Counter[str] = Counter()
    for group in suspects:
        sizes[group.table] += group.size * group.counted
    rest = sum(group.size for group in groups if group.counted) - sizes.total()
    for group, reason in suspects.items():
        if rest and rest >= outweighed * sizes[group.table]:
            group.leave_out(reason)


def set_places(groups: list[TableFiles], declared: CardPlaces) -> None:
    """Name the parts, if there are several, and put the groups in reading order."""
    default = declared.default
    counted = {(group.table, group.split) for group in groups if group.counted}
    tables = {table for table, _ in counted}
    if default is None and len(counted) == len({split for _, split in counted}) and len(tables) > 1:
        for group in groups:  # one table whose splits are named unevenly
            group.table = "" if group.counted else group.table
        tables = {""}
    has_parts = len(tables) > 1 or not all(group.counted for group in groups)
    is_spelled = bool(declared.places) or not has_parts
    names = {table: table for table in tables} if is_spelled else _names_of(groups, tables)
    taken = {name or _UNNAMED for name in names.values()}
    places: dict[Place, Place] = {}
    for group in groups:
        if group.counted:
            part = names[group.table] or _UNNAMED
        else:
            part = _name_apart(group, group.table if is_spelled else part_name(group.table, group.files), taken)
        place = Place(group.split, part if has_parts else None, group.path_info.columns, group.counted)
        group.place = places.setdefault(place, place)
    groups.sort(
        key=lambda group: (
            not group.counted,
            group.table != default,
            _split_rank(group.split),
            natural_key(group.files[0].name if group.files and not group.claimed else group.folder),
        )
    )


def _names_of(groups: Sequence[TableFiles], tables: Collection[str]) -> dict[str, str]:
    """The name of each counted table, unless another has that name already."""
    files: dict[str, list[File]] = {table: [] for table in tables}
    for group in groups:
        if group.counted:
            files[group.table] += group.files
    names = {table: part_name(table, own) for table, own in files.items()}
    uses = Counter(names.values())
    return {table: name if uses[name] == 1 else table for table, name in names.items()}


def _name_apart(group: TableFiles, name: str, taken: Collection[str]) -> str:
    """A name for a part that is not counted, which no counted one has."""
    base = "/".join(filter(None, (group.path_info.notes, name))) or _UNNAMED
    if base not in taken:
        return base
    ending = group.files[0].basename.removeprefix(group.title).lstrip(".") if group.files and group.title else ""
    overlaps = OVERLAPPING_SPLIT.match(group.split or "")
    return f"{base} ({group.split if overlaps else ending or group.kind})"


@remembered
def _split_rank(split: str | None) -> tuple[int, str]:
    name = split or ""
    rule = SPLIT_ORDER.find(name)
    return SPLIT_ORDER.rules.index(rule) if rule else len(SPLIT_ORDER.rules), name
