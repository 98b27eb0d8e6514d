"""Choose what is counted in a dataset, and place every file of it."""

from collections import Counter
from dataclasses import dataclass, field, replace

from catgen.formats._shared.sides import ALIGNED, PAIR
from catgen.formats.base import Format, Role
from catgen.model.facts import Doubt
from catgen.planning.alignment import Alignment, align
from catgen.planning.card import CardConfig
from catgen.planning.claims import claimant, find_claims
from catgen.planning.configs import CardPlaces, match_configs
from catgen.planning.copies import leave_out_copies
from catgen.planning.evidence import weigh
from catgen.planning.families import Family
from catgen.planning.guesses import Guesses
from catgen.planning.keys import FileKeys
from catgen.planning.kinds import Chosen, choose_kinds, of_given_kind
from catgen.planning.numbering import divide_by_naming_numbers
from catgen.planning.path_info import PathReader
from catgen.planning.reasons import Reason
from catgen.planning.sorting import SortedFiles, sort_files
from catgen.planning.split_lists import follow_split_lists
from catgen.planning.strays import leave_out_figures, note_passed_over
from catgen.planning.tables import (
    TableFiles,
    follow_card,
    follow_keys,
    group_claim,
    group_families,
    is_copy,
    leave_out_extras,
    set_places,
)
from catgen.planning.traits import traits
from catgen.storage.files import SIZE_OF, ByFolder, File, FileIndex, Source


@dataclass(slots=True)
class Arrangement:
    """The files of a dataset that are read, in reading order."""

    kind: str
    groups: list[TableFiles]
    paths: PathReader
    found: SortedFiles
    keys: FileKeys
    declared: CardPlaces = field(default_factory=CardPlaces)
    table: list[Family] = field(default_factory=list)
    """The table that lies among a token store's shards."""
    doubts: list[Doubt] = field(default_factory=list)


def arrange(source: Source, found: SortedFiles, top: str, configs: list[CardConfig], kind: str | None) -> Arrangement:
    """`top` is the folder that paths are read from, and `kind` a person's choice."""
    claims, all_families = find_claims(source, found), found.families
    if keys := FileKeys(source.home.read):
        source = keys.narrow(source, claims)
        found = sort_files(source.index, keys.names)
        claims = find_claims(source, found)
    declared = (
        match_configs(configs, [file.name for file in source.files], top) if configs and not claims else CardPlaces()
    )
    alignment = _align(source, found, kind) if not claims and not declared.places else Alignment()
    if aligned := alignment.names:
        rest = FileIndex([file for file in source.files if file.name not in aligned])
        found = sort_files(rest, keys.names if keys else None)
        found.families += alignment.families
    chosen = of_given_kind(kind, found, claims, keys) if kind else choose_kinds(source, found, claims, declared, keys)
    inside: list[Family] = []
    loose: list[Family] = []
    for family in chosen.families:
        (loose if claimant(family.folder, chosen.claims) is None else inside).append(family)
    media_folders = [folder for by_folder in chosen.media.values() for folder in by_folder]
    paths = PathReader([*(family.folder for family in chosen.families), *chosen.claims, *media_folders], top)
    groups = [*_claim_groups(source, chosen.claims, inside, paths), *group_families(loose, paths)]
    groups += (group for kind, by_folder in chosen.media.items() for group in _media_groups(kind, by_folder, paths))
    for group in groups:
        group.sides = alignment.sides if group.kind == ALIGNED else group.sides

    guesses = Guesses()
    if declared.places and any(file.name in declared.places for family in loose for file in family.files):
        groups = leave_out_copies(follow_card(groups, declared))
    elif chosen.media and _declares_folders(declared, groups):
        groups = follow_card(groups, declared)
    else:
        declared = CardPlaces()
        for group in groups:
            group.reason = None if group.kind in chosen.counted else Reason.OTHER_FORMAT
        if not keys.lists_all and not traits().has_role(chosen.counted[0], Role.ANNOTATIONS):
            groups = _leave_out(groups, chosen, found, paths, guesses)
        if chosen.media:
            groups = follow_split_lists(groups, all_families, Guesses() if keys.lists_all else guesses)
    groups = follow_keys(groups, keys) if keys else groups
    if not declared.places and not chosen.media and not source.home.read.splits:
        groups = divide_by_naming_numbers(groups, Guesses() if keys.lists_all else guesses)
    set_places(groups, declared)
    doubts = alignment.doubts + guesses.doubts(groups, source)
    return Arrangement(_main_kind(groups, chosen.counted), groups, paths, found, keys, declared, chosen.table, doubts)


def _align(source: Source, found: SortedFiles, kind: str | None) -> Alignment:
    unit = source.home.read.unit
    if kind not in (None, ALIGNED) or unit not in (None, PAIR, Format.unit):
        return Alignment()
    return align(source, found, asked=bool(kind) or unit == PAIR)


def _leave_out(
    groups: list[TableFiles], chosen: Chosen, found: SortedFiles, paths: PathReader, guesses: Guesses
) -> list[TableFiles]:
    """Names first, since they cost nothing; then the content, which may overrule them."""
    leave_out_extras(groups)
    if chosen.media:
        return leave_out_figures(groups, guesses)
    groups = weigh(leave_out_copies(groups), guesses)
    if traits().has_role(chosen.counted[0], Role.TABLE, Role.TEXT):
        note_passed_over(groups, found.families, paths, guesses)
    return groups


def _declares_folders(declared: CardPlaces, groups: list[TableFiles]) -> bool:
    """Whether a card names media, and gives all of a folder to one split, which is how media are read."""
    if not declared.places:
        return False
    places = [{declared.places.get(file.name) for file in group.files} for group in groups]
    return all(len(each) == 1 for each in places) and any(None not in each for each in places)


def _claim_groups(source: Source, claims: dict[str, str], inside: list[Family], paths: PathReader) -> list[TableFiles]:
    files: dict[str | None, list[File]] = {}
    for family in inside:
        files.setdefault(claimant(family.folder, claims), []).extend(family.files)
    return [
        group_claim(kind, folder, files.get(folder, []), sum(file.size for file in source.under(folder)), paths)
        for folder, kind in claims.items()
    ]


def _media_groups(kind: str, by_folder: ByFolder, paths: PathReader) -> list[TableFiles]:
    """One group a folder. Folders are classes, except above a split (`day/train`) or as `sample` beside `images`."""
    found = {folder: paths.of(folder) for folder in by_folder}
    has_splits = any(path_info.split for path_info in found.values())
    has_own = any(folder and not path_info.words for folder, path_info in found.items())
    groups = []
    for folder, files in by_folder.items():
        path_info = found[folder]
        is_apart = has_splits or (has_own and path_info.words and is_copy(path_info.words[0]))
        words = path_info.words[: path_info.words_above_split if path_info.split else bool(is_apart)]
        size = sum(map(SIZE_OF, files))
        path_info = (
            replace(path_info, notes=None) if path_info.notes else path_info
        )  # masks are gone by now, so this is a class
        groups.append(TableFiles(kind, folder, files, size, path_info, table="/".join(words), split=path_info.split))
    return groups


def _main_kind(groups: list[TableFiles], counted: tuple[str, ...]) -> str:
    sizes: Counter[str] = Counter()
    for group in groups:
        if group.counted:
            sizes[group.kind] += group.size
    return max(sizes, key=sizes.__getitem__, default=counted[0])
