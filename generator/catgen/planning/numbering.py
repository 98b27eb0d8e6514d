"""Files whose numbers name them and count no shards: `sst2.tsv` and `sst5.tsv`."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from catgen.conventions.files import spelled_words, split_in, title_of, without_split
from catgen.conventions.rules.numbers import SHORT_NUMBER
from catgen.conventions.rules.parts import NUMBERED_SHARD
from catgen.planning.guesses import Guesses
from catgen.planning.looks import can_look_at
from catgen.planning.tables import TableFiles
from catgen.storage.files import File

_MOST_FILES = 24
_MOST_NAMES = 5
"""More numbers than this are the ids of like things, such as stations or patients."""
_DOUBT = "Counted: {}, whose numbers are no sequence, so they may be different datasets and not shards."


def divide_by_naming_numbers(groups: list[TableFiles], guesses: Guesses) -> list[TableFiles]:
    """Make a part of each such number. If the dataset has no other parts, that they add up is a doubt."""
    if all(len(group.files) < 2 and not group.stands_alone for group in groups):
        return groups
    tables: dict[str, list[TableFiles]] = {}
    for group in groups:
        if group.counted:
            tables.setdefault(group.table, []).append(group)
    divided: dict[TableFiles, list[TableFiles]] = {}
    for table, own in tables.items():
        if parts := _parts_of(own):
            divided |= {group: _divide(group, table, parts) for group in own}
            if len(tables) == 1:
                guesses.note_alternatives(_DOUBT, parts)
    return [each for group in groups for each in divided.get(group, [group])]


def _parts_of(groups: Sequence[TableFiles]) -> dict[str, list[File]]:
    """One table's files by the names that their numbers give them; empty if they are shards."""
    if not 1 < sum(len(group.files) for group in groups) <= _MOST_FILES or not all(map(_may_be_named, groups)):
        return {}
    subjects = {file: _subject_of(file) for group in groups for file in group.files}
    numbers = {file: SHORT_NUMBER.regex.findall(subject) for file, subject in subjects.items()}
    for place, column in enumerate(zip(*numbers.values(), strict=False)):
        if len(distinct := set(map(int, column))) <= _MOST_NAMES and not _is_a_sequence(distinct):
            names: dict[str, str] = {}
            parts: dict[str, list[File]] = {}
            for file, subject in subjects.items():
                name = names.setdefault(numbers[file][place], _name_up_to(subject, place))
                parts.setdefault(name, []).append(file)
            are_rivals = any(_shares_a_split(groups, files) for files in parts.values())
            return parts if are_rivals and len(parts) > 1 else {}
    return {}


def _may_be_named(group: TableFiles) -> bool:
    is_plain = not (group.claimed or group.sides or group.path_info.columns) and any(map(str.isalpha, group.title))
    return is_plain and group.title not in NUMBERED_SHARD and can_look_at(group.kind)


def _subject_of(file: File) -> str:
    """`sst2` for `sst2_train.tsv`."""
    title = title_of(file.basename)
    found = split_in(title)
    return "_".join(spelled_words(without_split(title, found) if found else title))


def _name_up_to(subject: str, place: int) -> str:
    """Less any shard's number after the naming one: `sst2` for `sst2_0`."""
    later = list(SHORT_NUMBER.regex.finditer(subject))[place + 1 :]
    return subject[: later[0].start()].rstrip("_.") if later else subject


def _is_a_sequence(numbers: Collection[int]) -> bool:
    """Whether they count from 0, rise in even steps, or follow each other with few gaps."""
    steps = {high - low for low, high in pairwise(sorted(numbers))}
    is_dense = 3 * len(numbers) > 2 * (max(numbers) - min(numbers) + 1)
    return min(numbers) == 0 or is_dense or (len(numbers) > 2 and len(steps) == 1)


def _shares_a_split(groups: Sequence[TableFiles], files: Collection[File]) -> bool:
    """Whether other files add to a split of these. `train_800.csv` and `test_200.csv` only state their sizes."""
    splits = {group.split for group in groups if any(file in files for file in group.files)}
    return any(group.split in splits and file not in files for group in groups for file in group.files)


def _divide(group: TableFiles, table: str, parts: dict[str, list[File]]) -> list[TableFiles]:
    folders = [word for word in group.path_info.words if word in table.split("/")]
    divided = []
    for name, files in parts.items():
        if own := [file for file in group.files if file in files]:
            divided.append(group.with_files(own))
            divided[-1].table = "/".join((*folders, name))
    return divided
