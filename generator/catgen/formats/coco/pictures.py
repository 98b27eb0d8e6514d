"""Find the files that a COCO annotation file lists."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import field
from typing import Self

from catgen.conventions.folders import is_mask_folder
from catgen.formats._shared import lfs
from catgen.formats._shared.listing_hints import ListedFiles
from catgen.formats._shared.media import media_of
from catgen.formats.base import Contents
from catgen.frozen import frozen
from catgen.model.facts import Problem
from catgen.storage.files import File

_FOLDERS_TRIED = 32
_PROBE_COST = 8


@frozen
class PictureFolders:
    """Where a dataset's pictures lie."""

    listed: ListedFiles
    by_folder: dict[str, list[File]] = field(repr=False)
    splits: dict[str, str | None] = field(repr=False)
    """The split of each folder that holds no masks."""

    @classmethod
    def of(cls, contents: Contents) -> Self:
        by_folder: dict[str, list[File]] = {}
        for file in contents.source.files:
            if _is_picture(file):
                by_folder.setdefault(file.folder, []).append(file)
        plain = (folder for folder in by_folder if not any(map(is_mask_folder, folder.split("/"))))
        return cls(ListedFiles(contents.source), by_folder, {folder: contents.place(folder).split for folder in plain})


def _is_picture(file: File) -> bool:
    return media_of(file.name) == "image" and "/." not in f"/{file.name}" and "__MACOSX" not in file.name


class PictureFinder:
    def __init__(self, folders: PictureFolders) -> None:
        self._source, self._by_folder, self._splits = folders.listed.source, folders.by_folder, folders.splits
        self._probes = 0
        self._bases: dict[str, str] = {}
        """By annotation file, the folder that its last name was relative to."""
        self._by_name: dict[str, list[File]] | None = None
        self._used: set[str] = set()

    def find(self, name: str, listing: File, split: str | None) -> File | None:
        """The picture that a `file_name` means. Writers make it relative to all sorts of folders, or absolute."""
        name = name.replace("\\", "/")
        base = self._bases.get(listing.name, listing.folder)
        file = self._source.get(name, base) or self._by_ending(name, listing, split)
        if file:
            self._used.add(file.folder)
            if file.name.endswith(name):
                self._bases[listing.name] = file.name.removesuffix(name).rstrip("/")
        return file

    def _namesakes(self, basename: str) -> list[File]:
        """Each folder is asked until that has cost as much as an index of all names would."""
        if self._by_name is None:
            self._probes += len(self._by_folder)
            if self._probes * _PROBE_COST < len(self._source.files):
                found = (self._source.get(basename, folder) for folder in self._by_folder)
                return [file for file in found if file and _is_picture(file)]
            self._by_name = {}
            for files in self._by_folder.values():
                for file in files:
                    self._by_name.setdefault(file.basename, []).append(file)
        return self._by_name.get(basename, [])

    def _by_ending(self, name: str, listing: File, split: str | None) -> File | None:
        namesakes = self._namesakes(name.rpartition("/")[2])
        if len(namesakes) > _FOLDERS_TRIED:  # frames of many videos, which only their folders tell apart
            return next((file for file in namesakes if f"/{file.name}".endswith(f"/{name}")), None)
        return max(
            namesakes,
            key=lambda file: (
                file.folder in self._splits,
                self._splits.get(file.folder) == split,
                f"/{file.name}".endswith(f"/{name}"),
                file.name.startswith(listing.folder),
            ),
            default=None,
        )

    def unlisted_splits(self, listed: Collection[str | None], allows: Callable[[str], bool]) -> dict[str, list[File]]:
        """The pictures of splits that no annotation file covers, as is usual for a test set."""
        found: dict[str, list[File]] = {}
        for folder, split in self._splits.items():
            if listed and split and split not in listed and folder not in self._used:
                found.setdefault(split, []).extend(file for file in self._by_folder[folder] if allows(file.name))
        return {split: files for split, files in found.items() if files}

    def fault(self, first: Sequence[File], lost: Counter[str], listed: int) -> Problem | None:
        """What is wrong with a split's pictures. Annotations that were fetched without any pictures are whole."""
        if not self._splits:
            return None
        if lost.total():
            message = f"lists images that are absent or empty ({lost.total():,} of {listed:,}); copy them again"
            return Problem(code="missing-shard", file=lost.most_common(1)[0][0], message=message)
        if pointers := lfs.pointers(first):
            name = min(pointers)
            return pointers[name].problem(name, pointers[name].damage("picture").message)
        return None
