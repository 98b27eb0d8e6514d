"""The files that speak of a dataset: its own, and those between it and the top of its repository."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from catgen.conventions.rules.files import UNREAD_SUFFIX
from catgen.conventions.rules.folders import DATA_FOLDER
from catgen.model.paths import join
from catgen.overlap import overlap
from catgen.planning.gather import DatasetExtent
from catgen.regexes import lazy_regex
from catgen.storage.base import Entry
from catgen.storage.walk import VERSION_CONTROL, View

_PROSE = r"(?:\.(?:md|markdown|txt|rst))?"
_LICENCE = r"(?:licen[sc]e|copying)"
PAPER = lazy_regex(
    rf"(?:(?P<readme>readme)|(?P<citation>citation(?:\.cff|\.bib)?)"
    rf"|(?P<data_licence>data(?:set)?s?[-_. ]?{_LICENCE}|{_LICENCE}[-_. ]data(?:set)?s?)"
    rf"|(?P<code_licence>code[-_. ]?{_LICENCE}|{_LICENCE}[-_. ]code)"
    rf"|(?P<licence>(?:mit-|un)?{_LICENCE}(?:[-_.](?:mit|apache|bsd|cc|[al]?gpl|lesser)[-\w.]*)?)){_PROSE}",
    re.IGNORECASE,
)
"""The name of the group that matches is the file's role."""
DATA_FOLDERS = ("data", "dataset")

_PROJECT_FILES = frozenset(
    {".gitignore", ".gitattributes", ".gitmodules", "pyproject.toml", "setup.py", "setup.cfg", "requirements.txt"}
    | {"package.json", "Cargo.toml", "go.mod", "pom.xml", "CMakeLists.txt", "CITATION.cff"}
)
_FILES_OF_ANY_FOLDER = frozenset({".gitignore", "requirements.txt"})
_HOME_FILES = frozenset({".bashrc", ".bash_profile", ".bash_history", ".zshrc", ".profile"})


class PaperFolder(NamedTuple):
    """A folder above a dataset."""

    path: str
    """Below the root."""
    shown: str
    papers: tuple[Entry, ...] = ()
    """Without identities, which differ from mount to mount."""
    is_repository: bool = False
    is_home: bool = False
    error: str | None = None
    """Why it could not be listed."""
    may_be_part: bool = False
    """Only a file that any folder of a repository may have, such as `requirements.txt`, makes it one."""
    has_scripts: bool = False


def role_of(name: str) -> str | None:
    found = PAPER.fullmatch(name)
    return found.lastgroup if found else None


def is_repository(names: Iterable[str]) -> bool:
    """Whether a folder with these files and folders is a checkout, a project, or a download of one."""
    names = set(names)
    roles = set(map(role_of, names))
    has_licence = not roles.isdisjoint(("licence", "data_licence"))
    return not names.isdisjoint(VERSION_CONTROL | _PROJECT_FILES) or ("readme" in roles and has_licence)


class Repositories:
    """The repositories around some datasets of one root. Each folder above them is listed once, and the root never."""

    def __init__(self, view: View, datasets: Iterable[DatasetExtent]) -> None:
        self._view = view
        paths = sorted({path for parent in set(map(_parent, datasets)) for path in _upwards(parent)})
        self._folders = dict(zip(paths, overlap(self._look, paths), strict=True))

    def around(self, dataset: DatasetExtent) -> tuple[PaperFolder, ...]:
        """The folders that have papers, from the dataset up to the nearest repository; none if it lies in none."""
        passed: list[PaperFolder] = []
        in_part = 0
        for path in _upwards(_parent(dataset)):
            folder = self._folders.get(path) or self._folders.setdefault(path, self._look(path))
            if folder.is_home:
                break
            passed += [folder] if folder.papers or folder.error else []
            if folder.may_be_part:
                in_part = in_part or len(passed)
            elif folder.is_repository or folder.error:
                return tuple(passed)
        reached = next((at + 1 for at, folder in enumerate(passed) if _introduces(folder, dataset)), 0)
        return tuple(passed[: in_part or reached])

    def _look(self, path: str) -> PaperFolder:
        listing = self._view.storage.list(path)
        names = [entry[0] for entry in listing.files]
        papers = tuple(
            (name, size, modified, 0, changed)
            for name, size, modified, _, changed in listing.files
            if role_of(name) and not self._view.excludes(join(path, name))
        )
        marks = [*names, *VERSION_CONTROL.intersection(listing.folders)]
        is_home = not _HOME_FILES.isdisjoint(names)
        is_top = is_repository(marks)
        may_be_part = is_top and not is_repository(set(marks) - _FILES_OF_ANY_FOLDER)
        has_scripts = any(UNREAD_SUFFIX.role_of(posixpath.splitext(name)[1]) == "script" for name in names)
        shown = join(self._view.shown, path)
        return PaperFolder(path, shown, papers, is_top, is_home, listing.error, may_be_part, has_scripts)


def _parent(dataset: DatasetExtent) -> str:
    return posixpath.dirname(dataset.path) if dataset.is_folder else dataset.folder


def _upwards(path: str) -> Sequence[str]:
    names = path.split("/") if path else []
    return ["/".join(names[:end]) for end in range(len(names), 0, -1)]


def _introduces(folder: PaperFolder, dataset: DatasetExtent) -> bool:
    """`birds/README.md` is about `birds/data`, and beside a script about `birds/songs`; never `birds/data/mnist`."""
    parent, name = posixpath.split(dataset.folder)
    return parent == folder.path and (name in DATA_FOLDER or folder.has_scripts)
