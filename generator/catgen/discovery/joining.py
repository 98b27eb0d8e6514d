"""Which of a folder's children are parts of it, and which are datasets of their own."""

import posixpath
from collections.abc import Collection, Sequence
from typing import NamedTuple

from catgen.conventions.files import family_of, split_in
from catgen.conventions.folder_roles import (
    FolderRole,
    are_counted_in_letters,
    holds_one_collection,
    is_numbered,
    role_of_name,
)
from catgen.conventions.folders import is_mask_folder
from catgen.conventions.rules.folders import ORIGINALS_FOLDER, SERIAL_FOLDER
from catgen.discovery.classes import CLASS_FOLDERS, classes_among
from catgen.discovery.node import FolderNode, Question, Verdict
from catgen.planning import file_flags as flags
from catgen.planning.path_info import names_format

JOINING = {
    FolderRole.SPLIT: "split folders",
    FolderRole.SHARD: "numbered or partition folders",
    FolderRole.CONTENT: "folders named for their roles",
    FolderRole.NOTES: "folders named for their roles",
}
"""The roles that join a folder to its parent, each with the reason that is then given."""
_STRAY_BYTES = 1_000_000


class DividedChildren(NamedTuple):
    joined: list[FolderNode]
    free: list[FolderNode]
    reason: str
    is_sure: bool = True
    """False where the joined ones may as well be a dataset each."""


def divide(parent: FolderNode, with_data: Sequence[FolderNode]) -> DividedChildren:
    """Divide the children that hold data into those that join the parent and those that stay free."""
    if _are_classes(parent, with_data):
        return DividedChildren(list(with_data), [], CLASS_FOLDERS)
    if parent.answered and parent.question and parent.question is not Question.TABLES:
        return DividedChildren(list(with_data), [], parent.question.value, parent.question is Question.LANGUAGES)
    roles = _roles(parent, with_data)
    joined: list[FolderNode] = []
    free: list[FolderNode] = []
    for child in with_data:
        if parent.has_many_numbered and is_numbered(child.name):
            roles[child.name] = FolderRole.SHARD
            joined.append(child)
        else:
            (joined if child.verdict is Verdict.DATASET and roles[child.name] in JOINING else free).append(child)
    present = {roles[child.name] for child in joined}
    reason = next((reason for role, reason in JOINING.items() if role in present), "")
    if not free:
        return DividedChildren(joined, [], reason)
    if parent.path and holds_one_collection(parent.name) and _is_one_tree(parent, free):
        return DividedChildren(list(with_data), [], "one tree of samples")
    if not _less_stray(parent) & (flags.STANDALONE_TABLE | flags.SPLIT) and (found := classes_among(parent, with_data)):
        return DividedChildren(list(with_data), [], *found)
    if _share_labels(parent, with_data):
        return DividedChildren(list(with_data), [], "groups with one list of labels")
    if joined and all(_mirrors(child, joined) for child in free):
        return DividedChildren(list(with_data), [], "files with their annotations")
    if parent.summary.content & flags.SPLIT and len(free) == 1 and free[0].name in ORIGINALS_FOLDER:
        return DividedChildren(list(with_data), [], "split files with their originals")
    if parent.role is FolderRole.SPLIT and len(free) == 1 and parent.summary.content & free[0].content & flags.SPLIT:
        return DividedChildren(list(with_data), [], "the files of one split")
    if parent.content & flags.MEDIA and (taken := _beside_media(parent, joined, free)):
        names = {child.name for child in taken}
        return DividedChildren(
            joined + taken, [child for child in free if child.name not in names], "media with annotations"
        )
    return DividedChildren(joined, free, reason)


def _roles(parent: FolderNode, with_data: Sequence[FolderNode]) -> dict[str, FolderRole]:
    """The role of each subfolder, given its siblings. `2024` is a shard beside `00017`, but not beside `2023`."""
    roles, renditions = {}, set()
    for child in with_data:  # in one pass, since only so many names' roles are remembered
        roles[child.name] = _role_in(parent.name, child)
        if role_of_name(child.name) is FolderRole.RENDITION:
            renditions.add(child.name)
    present = set(roles.values())
    if len(renditions) > 1:  # `data_256` and `data_512` hold the same pictures, which must not add up
        roles |= dict.fromkeys(renditions, FolderRole.FREE)
    if _are_formats(roles):
        return dict.fromkeys(roles, FolderRole.CONTENT)
    if are_counted_in_letters(roles):
        return dict.fromkeys(roles, FolderRole.SHARD)
    named = [name for name, role in roles.items() if role not in JOINING]
    for names in (named, [name for name in named if roles[name] is not FolderRole.POSSIBLE_NOTES]):
        if _are_splits_of_one(names):
            return roles | dict.fromkeys(names, FolderRole.SPLIT)
    if list(roles.values()).count(FolderRole.SPLIT) > 1:  # `auxiliary_train` beside `dev` and `test`
        roles |= {name: FolderRole.SPLIT for name in named if (found := split_in(name)) and found.last}
    if present.isdisjoint((FolderRole.YEAR, FolderRole.HASH, FolderRole.SUBJECT)):
        return roles
    numbers = any(role is FolderRole.SHARD and name.isdigit() for name, role in roles.items())
    subjects = sum(role is FolderRole.SUBJECT for role in roles.values())
    # Two hex digits may as well be a language or a dataset (`de`, `c4`); a hash below a version is a cached build.
    fanned = present <= {FolderRole.HASH, FolderRole.SHARD} and len(roles) > 2 and not all(map(str.isalpha, roles))
    hashed = parent.role is not FolderRole.VERSION
    for child in with_data:
        role = roles[child.name]
        if (
            (role is FolderRole.YEAR and (numbers or child.dated))
            or (role is FolderRole.SUBJECT and subjects > 1)
            or (role is FolderRole.HASH and hashed and (fanned or len(child.name) > 2))
        ):
            roles[child.name] = FolderRole.SHARD
    return roles


def _role_in(parent: str, child: FolderNode) -> FolderRole:
    """A name may repeat its parent's before its split or role, as in `flickr30k/flickr30k-images`."""
    name, role = child.name, child.role
    if child.content & flags.DATA == flags.UNREAD_DATA and name in SERIAL_FOLDER:
        return FolderRole.SHARD
    if role not in JOINING and parent and name[: len(parent)] == parent and name[len(parent) :][:1] in ("-", "_", "."):
        own = role_of_name(name[len(parent) + 1 :])
        return own if own in (FolderRole.SPLIT, FolderRole.CONTENT, FolderRole.NOTES) else role
    return role


def _share_labels(parent: FolderNode, with_data: Sequence[FolderNode]) -> bool:
    """Whether one list names the classes of like folders of splits: `stance/mapping.txt` for `stance/*/train.txt`."""
    own = parent.summary.content
    if len(with_data) < 2 or not parent.path or not own & flags.LABELS or own & flags.DATA:
        return False
    name, *others = {child.specimen and posixpath.basename(child.specimen.path) for child in with_data}
    if others or not name or not split_in(name):
        return False
    return all(
        child.verdict is Verdict.DATASET and child.role is FolderRole.FREE and not child.content & flags.README
        for child in with_data
    )


def _are_formats(names: Collection[str]) -> bool:
    """Whether folders hold one dataset in a format each: `csv/` and `json/`."""
    return len(names) > 1 and all(map(names_format, names))


def _mirrors(child: FolderNode, joined: Sequence[FolderNode]) -> bool:
    """Whether notes are named file for file like the data: `attributes/pii/web-0.jsonl` for `documents/web-0.jsonl`."""
    if child.role is not FolderRole.NOTES:
        return False
    own, *others = (each.specimen and family_of(posixpath.basename(each.specimen.path)) for each in (child, *joined))
    return own is not None and own in others


def _are_splits_of_one(names: Sequence[str]) -> bool:
    """Whether names differ only in their split, as `cars_train` and `cars_test` do."""
    if not 1 < len(names) < 10:
        return False
    found = [each for each in map(split_in, names) if each]
    return len({each.split for each in found}) == len(names) and len({each.rest for each in found}) == 1


def _are_classes(parent: FolderNode, with_data: Sequence[FolderNode]) -> bool:
    """Whether the children are classes of one kind of media: `pets/cats/*.jpg` beside `pets/dogs/*.jpg`."""
    flat = [child for child in with_data if child.flat]
    if len(flat) < 2 or sum(child.described for child in flat) * 10 > len(flat):
        return False
    own = _less_stray(parent)
    if own & flags.STANDALONE_TABLE and (own & flags.BINARY or parent.summary.records > 2):
        return False
    shared = flags.MEDIA
    for child in flat:
        shared &= child.content
    return (
        bool(shared)
        and not all(child.role in (FolderRole.YEAR, FolderRole.VERSION) for child in flat)
        and any(child.role not in JOINING for child in flat)
        and all(child.flat or _annotates(child) or _is_media_split(child) for child in with_data)
    )


def _less_stray(parent: FolderNode) -> int:
    """The flags of a folder's own files, less a stray table's, unless that outweighs the folders beside it."""
    summary = parent.summary
    is_small = summary.tally.size <= max(_STRAY_BYTES, parent.tally.size // 2)
    return summary.content & ~summary.stray if is_small else summary.content


def _is_media_split(child: FolderNode) -> bool:
    return child.role is FolderRole.SPLIT and bool(child.content & flags.MEDIA)


def _is_one_tree(parent: FolderNode, free: Sequence[FolderNode]) -> bool:
    """Whether freely named folders only arrange one collection's samples: `train/aachen/*.png`, `train/ulm/*.png`."""
    if parent.content & flags.MEDIA:
        return all(
            child.content & flags.MEDIA or not child.content & flags.TABULAR or _annotates(child) for child in free
        )
    return all(map(_holds_documents, free))


def _holds_documents(child: FolderNode) -> bool:
    """Whether a folder would be a class of documents, one to a file: `train/pos/17.txt`."""
    results = child.content & flags.DOCUMENT and (child.content & flags.RESULT or child.samples < 2)
    return bool(child.content & flags.NUMBERED) and not child.content & (flags.TABULAR | flags.SPLIT) and not results


def _annotates(child: FolderNode) -> bool:
    """Whether a folder beside media would hold their masks or labels: `annotations/`, `calib/`."""
    role = child.role
    if role is FolderRole.NOTES:
        return child.verdict is Verdict.DATASET or not child.content & flags.TABULAR
    if role is FolderRole.POSSIBLE_NOTES:
        return not child.content & flags.TABULAR and (not child.content & flags.MEDIA or is_mask_folder(child.name))
    return child.content & flags.DATA == flags.ANNOTATION


def _beside_media(parent: FolderNode, joined: Sequence[FolderNode], free: Sequence[FolderNode]) -> list[FolderNode]:
    """The free children that belong with a dataset of media: its annotations, and its one folder of media."""
    notes = [child for child in free if _annotates(child)]
    if parent.summary.media > 1 or any(child.content & flags.MEDIA and not _annotates(child) for child in joined):
        return notes
    if len(free) - len(notes) != 1 or not all(
        _annotates(child) or not child.content & flags.TABULAR for child in joined
    ):
        return []
    media = next(child for child in free if not _annotates(child))
    role = media.role
    if (
        not media.content & flags.MEDIA
        or role in (FolderRole.VERSION, FolderRole.YEAR)
        or _less_stray(parent) & flags.STANDALONE_TABLE
    ):
        return []
    signs = len(notes) + len(joined)
    if media.verdict is Verdict.DATASET:
        return list(free) if signs or parent.summary.content & flags.LABELS else []
    # `Data/CLS-LOC/train` beside `Annotations/CLS-LOC/train`
    inner = sum(child.verdict is not Verdict.NOTHING for child in media.children)
    return list(free) if role is FolderRole.CONTENT and signs >= min(inner, 2) else []
