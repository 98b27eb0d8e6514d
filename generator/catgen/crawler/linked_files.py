"""List the files of a dataset that have other names too. Runs on a worker."""

import os
from collections import Counter
from dataclasses import field, replace
from typing import NamedTuple

from catgen.frozen import frozen
from catgen.model.paths import below
from catgen.overlap import overlap
from catgen.planning.gather import DatasetExtent, gather
from catgen.reading.inventory import fingerprint_of, size_of
from catgen.storage.walk import View


class LinkedFile(NamedTuple):
    size: int
    target: str | None
    """The absolute path of the real file, if the dataset has only symbolic links to it."""
    names: int = 0
    all_names: int = 0
    """How many hard links it has in the dataset, and on the whole file system."""


@frozen
class LinkTask:
    id: int
    view: View
    extent: DatasetExtent
    wants_fingerprint: bool = False


@frozen
class LinkedFiles:
    size: int
    """Of the whole dataset."""
    by_identity: dict[int, LinkedFile] = field(default_factory=dict)
    fingerprint: str | None = None
    """Of the files that are found without following a link to a folder."""


def linked_files(task: LinkTask) -> LinkedFiles | None:
    """None if the dataset cannot be listed in full now."""
    source = gather(task.view, task.extent)
    if source.unlisted or not (source.files or source.dangling or source.outside):
        return None
    linked = [file for file in source.files if file.identity > 0 and file.size]
    targets = {file.name: source.target_of(file) for file in linked}
    real = [file for file in linked if targets[file.name] is None]
    names = Counter(file.identity for file in real)
    shared = list({file.identity: file for file in real}.values())
    try:
        counts = overlap(lambda file: os.stat(source.locate(file.name)).st_nlink, shared, stride=256)
    except OSError:
        return None
    found = {
        file.identity: LinkedFile(file.size, None, names[file.identity], count)
        for file, count in zip(shared, counts, strict=True)
        if count > names[file.identity]
    }
    own = {-file.identity for file in source.files if file.identity < 0}.union(names)
    for file in linked:
        if file.identity not in own and (target := targets[file.name]) and not _is_in_own_store(task, target):
            found.setdefault(file.identity, LinkedFile(file.size, target))
    fingerprint = None
    if task.wants_fingerprint:
        fingerprint = fingerprint_of(gather(replace(task.view, folder_links=None), task.extent).files)
    return LinkedFiles(size_of(source.files), found, fingerprint)


def _is_in_own_store(task: LinkTask, target: str) -> bool:
    """Whether a target lies where the crawl does not look, but goes with the dataset: `.git/annex/objects/`."""
    path = below(task.view.storage.locate(""), target)
    if path is None or not task.extent.is_folder or below(task.extent.folder, path) is None:
        return False
    return all(below(other, path) is None for other in task.extent.without)
