"""One pass over a dataset's names: media, families of files that may be data, and half-written files."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from catgen.conventions.files import (
    family_of,
    has_side_name,
    is_document,
    is_junk,
    is_unfinished,
    natural_key,
    split_in,
    split_of_file,
    suffix_of,
    title_of,
)
from catgen.conventions.rules.base import remembered
from catgen.conventions.rules.files import HUB_DOWNLOAD, SPLIT_BEFORE_WORDS
from catgen.conventions.rules.folders import FOLDER_IN_DATASET
from catgen.formats._shared.media import media_of
from catgen.formats.base.values import MediaType
from catgen.planning.families import Family, group_by_pattern
from catgen.planning.manifests import is_format_marker
from catgen.planning.traits import traits
from catgen.storage.files import SIZE_OF, File, FileIndex, ending_of, unhidden

_MOST_FAMILIES = 2000
"""With more families of one suffix than this, the files are freely named samples, pooled as one family a folder."""


@dataclass(slots=True)
class SortedFiles:
    """A dataset's files, sorted by what their names say."""

    families: list[Family] = field(default_factory=list)
    media: dict[MediaType, dict[str, list[File]]] = field(default_factory=dict)
    """By type and folder."""
    unfinished: list[str] = field(default_factory=list)
    folders: dict[str, "FileUse"] = field(default_factory=dict)
    """Every folder that has a file beneath it."""
    markers: dict[str, set[str]] = field(default_factory=dict)
    """By folder, the families of the names in it that may be a format's manifest."""


class FileUse(Enum):
    DATA = auto()
    IGNORED = auto()
    UNFINISHED = auto()


class _NameFacts(NamedTuple):
    """What holds for all names of a family."""

    use: FileUse
    suffix: str
    is_marker: bool
    numbered_split: bool
    """Its digits may belong to a split's name (`train_r1`), so they too tell families apart."""


def sort_files(index: FileIndex, is_named: Callable[[str], bool] | None = None) -> SortedFiles:
    """`is_named` tells the files that a person or a card asks for. Those are data even if named like side files."""
    found = SortedFiles(folders={"": FileUse.DATA})
    free = _FreeNames()
    all_media = _folders_of_media(index)
    for folder, siblings in index.by_folder.items():
        use = _enter(folder, found)
        if use is FileUse.DATA and folder in all_media:
            found.media.setdefault(all_media[folder], {})[folder] = list(siblings)
        elif use is FileUse.DATA:
            _sort_out(folder, siblings, found, free)
        elif use is FileUse.UNFINISHED:
            found.unfinished += [file.name for file in siblings if not is_junk(file.basename)]
        else:  # the Hub's client downloads into a hidden folder
            found.unfinished += [file.name for file in siblings if file.name in HUB_DOWNLOAD]
    if is_named:
        _add_named(found, [file for file in index.files if is_named(file.name)])
    for family in found.families:
        family.size = sum(map(SIZE_OF, family.files))
        if family.title and len({len(file.name) for file in family.files}) > 1:
            family.files.sort(key=lambda file: natural_key(file.name))
    return found


def _folders_of_media(index: FileIndex) -> dict[str, MediaType]:
    """Those that hold nothing but media of one ending, and so need no sorting."""
    return {
        folder: type_
        for ending, by_folder in index.by_ending.items()
        if (type_ := media_of(ending))
        for folder, files in by_folder.items()
        if len(files) == len(index.by_folder[folder]) and len(unhidden(files)) == len(files)
    }


def _add_named(found: SortedFiles, named: list[File]) -> None:
    sorted_out = {file for family in found.families for file in family.files}
    for file in named:
        name = file.basename
        if file not in sorted_out and not (media_of(name) or is_junk(name) or is_document(name) or is_unfinished(name)):
            found.families.append(Family(file.folder, family_of(name), title_of(name), suffix_of(name), [file]))


def _enter(folder: str, found: SortedFiles) -> FileUse:
    """Record a folder and those above it."""
    new = []
    while folder not in found.folders:
        new.append(folder)
        folder = folder.rpartition("/")[0]
    use = found.folders[folder]
    for folder in reversed(new):
        parent, _, name = folder.rpartition("/")
        if use is FileUse.DATA:
            if is_format_marker(name):
                found.markers.setdefault(parent, set()).add(name)
            role = FOLDER_IN_DATASET.role_of(name)
            if role == "unfinished":
                use = FileUse.UNFINISHED
            elif role or is_junk(name):
                use = FileUse.IGNORED
        found.folders[folder] = use
    return use


def _sort_out(folder: str, files: list[File], found: SortedFiles, free: "_FreeNames") -> None:
    """Sort one folder's files into media, families and half-written files."""
    start = len(folder) + 1 if folder else 0
    by_pattern: dict[str, list[File]] = {}
    pooled: dict[str, list[File]] = {}
    media: dict[MediaType, list[File]] = defaultdict(list)
    # In steps, so that the naming rules stop running for an ending as soon as its names prove to be free.
    for step in range(0, len(files), _MOST_FAMILIES):
        named, names = [], []
        for file in files[step : step + _MOST_FAMILIES]:
            name = file.name[start:]
            if name[0] != "." and (type_ := media_of(name)):
                media[type_].append(file)
            elif free.endings and free.covers(name):
                pooled.setdefault(ending_of(name), []).append(file)
            else:
                named.append(file)
                names.append(name)
        for pattern, members in group_by_pattern(named, names).items():
            by_pattern.setdefault(pattern, []).extend(members)
            free.meet(pattern, members[0].name[start:])
    for type_, members in media.items():
        found.media.setdefault(type_, {})[folder] = members
    for pattern, members in by_pattern.items():
        name = members[0].name[start:]
        about = free.about[pattern]
        if about.is_marker:
            found.markers.setdefault(folder, set()).add(pattern)
        if about.use is FileUse.UNFINISHED:
            found.unfinished += [file.name for file in members]
        elif about.use is FileUse.DATA and len(members) == 1 and free.endings and free.covers(name):
            pooled.setdefault(ending_of(name), []).extend(members)
        elif about.use is FileUse.DATA:
            for own in _by_split(members) if about.numbered_split else [members]:
                found.families.append(Family(folder, pattern, title_of(own[0].name[start:]), about.suffix, own))
    found.families += (
        Family(folder, f"*{ending}", "", free.endings[ending], sorted(pool, key=lambda file: file.name))
        for ending, pool in pooled.items()
    )


def _by_split(files: list[File]) -> list[list[File]]:
    by_split: dict[str | None, list[File]] = {}
    for file in files:
        by_split.setdefault(split_of_file(file.basename), []).append(file)
    return list(by_split.values())


class _FreeNames:
    """Notices when thousands of files with one ending share no pattern, as `apple.txt`, `pear.txt` and so on do."""

    def __init__(self) -> None:
        self.about: dict[str, _NameFacts] = {}
        """By each pattern met so far."""
        self.endings: dict[str, str] = {}
        """The endings of freely named files, each with its suffix."""
        self._families: Counter[str] = Counter()

    def meet(self, pattern: str, name: str) -> None:
        if pattern not in self.about:
            about = self.about[pattern] = _facts_of(name)
            self._families[ending_of(name)] += about.use is FileUse.DATA
            if self._families[ending_of(name)] > _MOST_FAMILIES:
                self.endings.setdefault(ending_of(name), about.suffix)

    def covers(self, name: str) -> bool:
        if ending_of(name) not in self.endings or name[0] == ".":
            return False
        return name not in SPLIT_BEFORE_WORDS and not has_side_name(name)


@remembered
def _facts_of(name: str) -> _NameFacts:
    if is_junk(name):
        use = FileUse.IGNORED
    elif is_unfinished(name):
        use = FileUse.UNFINISHED
    else:
        use = FileUse.IGNORED if traits().is_side_file(name) else FileUse.DATA
    split = split_in(title_of(name))
    numbered = split is not None and any(map(str.isdigit, split.split))
    return _NameFacts(use, suffix_of(name), is_format_marker(name), numbered)
