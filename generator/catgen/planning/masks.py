"""Among pictures and recordings, those that only describe others: masks, depth maps, second encodings."""

from collections import Counter

from catgen.conventions.folders import is_mask_folder, is_role_folder, split_of_folder
from catgen.conventions.rules.media import (
    MASK_AFTER,
    MASK_BEFORE,
    MASK_HINT,
    NEGATED_CLASS,
    PICTURE_WORD,
    PICTURES_FOLDER,
    VIEW_FOLDER,
    WORDS_AFTER_NUMBER,
)
from catgen.formats._shared.media import LOSSLESS_SUFFIXES
from catgen.spread import spread
from catgen.storage.files import ByFolder, File

_MANY_CLASSES = 5
_PROBES = 8


def less_masks(by_folder: ByFolder) -> ByFolder:
    """The media that are samples, by folder. Masks that are all there is are the samples."""
    masks = _mask_folders(by_folder) | _derived_folders(by_folder) | _further_views(by_folder)
    kept = {folder: files for folder, files in by_folder.items() if folder not in masks} or by_folder
    return {
        folder: _less_twins(_less_named_masks(files)) if len(files) > 1 else files for folder, files in kept.items()
    }


def _mask_folders(by_folder: ByFolder) -> set[str]:
    suspects: dict[tuple[str, str], list[str]] = {}
    for folder in by_folder:
        names = folder.split("/")
        if (depth := next((depth for depth, name in enumerate(names) if is_mask_folder(name)), None)) is not None:
            suspects.setdefault(("/".join(names[:depth]), names[depth]), []).append(folder)
    if not suspects:
        return set()
    parents = {parent for parent, _ in suspects}
    children: dict[str, set[str]] = {parent: set() for parent in parents}
    for folder in by_folder:
        while folder:
            folder, _, name = folder.rpartition("/")
            if folder in parents:
                children[folder].add(name)
    return {
        folder
        for (parent, name), folders in suspects.items()
        if not _is_class(name, children[parent], parent in by_folder)
        for folder in folders
    }


def _derived_folders(by_folder: ByFolder) -> set[str]:
    """Folders of any name that have one file for each of those in `images` beside them: edges, sketches, tracings."""
    originals = {
        parent: files
        for folder, files in by_folder.items()
        for parent, _, name in [folder.rpartition("/")]
        if name in PICTURES_FOLDER
    }
    return {
        folder
        for folder, files in (by_folder.items() if originals else ())
        if folder and (own := originals.get(folder.rpartition("/")[0], files)) is not files and len(own) == len(files)
        if not split_of_folder(folder.rpartition("/")[2]) and _keys(own) == _keys(files)
    }


def _further_views(by_folder: ByFolder) -> set[str]:
    """`image_3` beside `image_2`, with the same file names."""
    first: dict[str, list[File]] = {}
    views = set()
    for folder, files in by_folder.items():
        parent, _, name = folder.rpartition("/")
        own = first.setdefault(parent, files) if name in VIEW_FOLDER else files
        if own is not files and list(map(_stem, own)) == list(map(_stem, files)):
            views.add(folder)
    return views


def _keys(files: list[File]) -> list[str]:
    """A few names, less the words that follow their numbers."""
    return [WORDS_AFTER_NUMBER.regex.sub("", _stem(file)) for file in spread(files, _PROBES)]


def _is_class(name: str, siblings: set[str], beside_pictures: bool) -> bool:
    """Whether a folder like `mask` is one class among others: `mask`, `no_mask`; `goldfish`, `mask`, `maze`…"""
    if any(map(NEGATED_CLASS.match, siblings)):
        return True
    others = [sibling for sibling in siblings if not is_mask_folder(sibling)]
    if beside_pictures or any(is_role_folder(other) or split_of_folder(other) for other in others):
        return False
    return len(others) >= _MANY_CLASSES and len(siblings) - len(others) <= len(others) // _MANY_CLASSES


def _stem(file: File) -> str:
    return file.name[file.name.rfind("/") + 1 : file.name.rfind(".")].lower()


def _less_named_masks(files: list[File]) -> list[File]:
    """Less `7_mask.png` beside `7.jpg`, and `depth_7.png` beside `rgb_7.png`."""
    probes = (*files[:_PROBES], *spread(files, 4 * _PROBES))
    if "/".join([file.name.rpartition("/")[2] for file in probes]).lower() not in MASK_HINT:
        return files
    stems = list(map(_stem, files))
    subjects = {*stems, *(PICTURE_WORD.regex.sub("", stem) for stem in stems)}

    def is_mask(stem: str) -> bool:
        found = MASK_AFTER.match(stem) or MASK_BEFORE.match(stem)
        return found is not None and found["subject"] in subjects

    return [file for file, stem in zip(files, stems, strict=True) if not is_mask(stem)]


def _less_twins(files: list[File]) -> list[File]:
    """Where nearly every file has a namesake with another suffix, one of each. A lossless one is the mask."""
    first = files[:_PROBES]
    if len(set(map(_stem, first))) == len(first):
        return files
    suffixes = Counter(file.name.rpartition(".")[2].lower() for file in files)

    def rank(file: File) -> tuple[bool, int]:
        suffix = file.name.rpartition(".")[2].lower()
        return f".{suffix}" in LOSSLESS_SUFFIXES, -suffixes[suffix]

    kept: dict[str, File] = {}
    for file in files:
        stem = file.name.rpartition(".")[0]
        kept[stem] = min(kept.get(stem, file), file, key=rank)
    return list(kept.values()) if len(kept) <= 0.55 * len(files) else files
