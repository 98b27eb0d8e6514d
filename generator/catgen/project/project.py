"""A project: a folder with a `catgen.yml`."""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, count
from pathlib import Path

from catgen.atomic import write_atomically
from catgen.errors import CatgenError, DescriptorError, Fault, UsageError
from catgen.model import paths, yaml_text
from catgen.model.document import YamlDocument, decode, parse
from catgen.model.lenient import listed
from catgen.model.limits import DESCRIPTOR_READ_BYTES
from catgen.model.settings import Root, Settings, default_root_name, tidy_path
from catgen.model.validation import validate

SETTINGS_FILE = "catgen.yml"
CATALOG_FOLDER = "catalog"
SCHEMA_FOLDER = "_schema"

_FEWEST_TO_CACHE = 20


class SettingsError(UsageError):
    """A `catgen.yml` that cannot be understood; `faults` holds all its mistakes."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        self.faults = tuple(sorted(faults))
        super().__init__("\n".join(map(str, self.faults)))


@dataclass(frozen=True)
class Project:
    folder: Path
    settings: Settings

    @cached_property
    def catalog_dir(self) -> Path:
        return self.folder / CATALOG_FOLDER

    @property
    def cache_dir(self) -> Path:
        return self.folder / ".catgen"

    def try_to_cache(self, name: str, content: bytes, datasets: int) -> None:
        """Write a file into the cache, unless that is read-only.

        The folder is not made for a few datasets, nor in another user's project, whose crawls could then not use it.
        """
        with suppress(OSError, CatgenError):
            if self.cache_dir.exists() or (datasets >= _FEWEST_TO_CACHE and self.folder.stat().st_uid == os.geteuid()):
                ignore_in_git(self.cache_dir)
                write_atomically(self.cache_dir / name, content)

    def profile_cache(self, id: int) -> Path:
        """What profiling keeps of one dataset."""
        return self.cache_dir / "profiles" / str(id)

    def tokenizer_sources(self) -> dict[str, str]:
        """The only tokenizers that may be loaded: a Hub name or an absolute file for each name."""
        listed = self.settings.tokenizers.items()
        return {name: self.absolute(source) if source.endswith(".json") else source for name, source in listed}

    def absolute(self, path: str) -> str:
        """Where a path of the settings or of a descriptor is on this machine. Links are not followed."""
        if "://" in (path := tidy_path(path)):
            return path
        return os.path.abspath(os.path.join(self.folder, os.path.expanduser(path)))

    @cached_property
    def _absolute_roots(self) -> list[tuple[Root, str]]:
        return [(root, self.absolute(root.path)) for root in self.settings.roots]

    def locate(self, path: str) -> tuple[Root, str] | None:
        """The root that a path lies in, however either is spelled, and the path below it."""
        absolute = self.absolute(path)
        for root, base in self._absolute_roots:
            if (rest := paths.below(base, absolute)) is not None:
                return root, rest
        return None

    def spell(self, path: str) -> str:
        """A path as descriptors hold it: the root as configured, then the rest."""
        found = self.locate(path)
        return paths.join(found[0].path, found[1]) if found else tidy_path(path)

    def relative(self, file: Path | str) -> str:
        """A file of the project as messages and records name it."""
        return paths.printable(str(file).removeprefix(self._prefix))

    @cached_property
    def _prefix(self) -> str:
        return self.folder.as_posix().removesuffix("/") + "/"


def ignore_in_git(cache: Path) -> None:
    if not (ignore := cache / ".gitignore").exists():
        write_atomically(ignore, b"*\n")


def read_bounded(file: Path | str, name: str, limit: int = DESCRIPTOR_READ_BYTES) -> bytes:
    """A file's bytes, to one past the limit. Raises `DescriptorError`, in which the file is called `name`."""
    try:
        status = os.stat(file)
        if not stat.S_ISREG(status.st_mode):
            raise DescriptorError([Fault(name, 1, "this is not an ordinary file", "delete it")])
        handle = os.open(file, os.O_RDONLY)  # a file object would cost as much as the reading
        try:
            content = os.read(handle, min(status.st_size, limit) + 1)
            while len(content) != status.st_size and (more := os.read(handle, limit + 1 - len(content))):
                content += more
            return content
        finally:
            os.close(handle)
    except OSError as error:
        fault = Fault(name, 1, f"the file cannot be read ({error.strerror})", "restore it or mend its permissions")
        raise DescriptorError([fault]) from None


def settings_document(folder: Path) -> YamlDocument:
    file = folder / SETTINGS_FILE
    if not os.path.lexists(file):
        if os.path.exists(folder / "catgen.yaml"):
            raise UsageError(f"{folder} has a catgen.yaml but no {SETTINGS_FILE}; rename it")
        if above := next((each for each in folder.absolute().parents if os.path.isfile(each / SETTINGS_FILE)), None):
            raise UsageError(f"{folder} has no {SETTINGS_FILE}, but {above} has; run catgen there, or name it with -C")
        raise UsageError(
            f"{folder} has no {SETTINGS_FILE}; start a project with `catgen init ROOT` or `catgen build ROOT`, "
            "or name the project's folder with -C"
        )
    try:
        return parse(SETTINGS_FILE, decode(SETTINGS_FILE, read_bounded(file, SETTINGS_FILE)))
    except DescriptorError as error:
        raise SettingsError(error.faults) from None


def open_project(folder: Path) -> Project:
    """Raises `UsageError` if `catgen.yml` is absent, and its subclass `SettingsError` if it is wrong."""
    folder = Path(os.path.abspath(folder))
    return project_of(folder, settings_document(folder))


def project_of(folder: Path, document: YamlDocument) -> Project:
    """The project that these settings would make of a folder."""
    faults = [*document.faults, *_clashes(Project(folder, Settings()), document)]
    try:
        settings = validate(Settings, document.values, document)
    except DescriptorError as error:
        raise SettingsError([*faults, *error.faults]) from None
    if faults:
        raise SettingsError(faults)
    return Project(folder, settings)


def _sound_roots(document: YamlDocument) -> Iterator[tuple[int, Root]]:
    for index, written in enumerate(listed(document.values.get("roots"))):
        try:
            yield index, validate(Root, written, document)
        except DescriptorError:
            continue  # validating the settings reports it


def _clashes(project: Project, document: YamlDocument) -> Iterator[Fault]:
    roots = [(index, root, project.absolute(root.path)) for index, root in _sound_roots(document)]
    real = {path: path if "://" in path or len(roots) == 1 else os.path.realpath(path) for _, _, path in roots}
    for (_, first, one), (index, second, other) in combinations(roots, 2):
        pairs = [(one, other), (other, one), (real[one], real[other]), (real[other], real[one])]
        both = f"the roots {first.path} and {second.path}"
        if any(paths.below(outer, inner) is not None for outer, inner in pairs):
            yield document.fault(("roots", index), f"{both} overlap", "keep the outer one only")
        elif first.name.casefold() == second.name.casefold():
            remedy = f"name one otherwise, as in {yaml_text.flow({'path': second.path, 'name': 'other'})}"
            yield document.fault(("roots", index), f"{both} are both named {second.name!r}", remedy)


def with_roots(text: str, roots: Sequence[str]) -> str:
    """The text of a `catgen.yml` with more roots, and all its other bytes. A root that it has is not added again."""
    for path in roots:
        if paths.printable(path) != path:
            raise UsageError(f"{paths.printable(path)}: the name is not UTF-8; use its parent folder as the root")
        try:
            document = parse(SETTINGS_FILE, text)
            new = validate(Root, {"path": path}, document, ("roots",))
        except DescriptorError as error:
            raise SettingsError(error.faults) from None
        known = [root for _, root in _sound_roots(document)]
        if all(root.path != new.path for root in known):
            name = _free_name(new, {root.name.casefold() for root in known})
            text = _with_root(document, new.path if name == new.name else {"path": new.path, "name": name})
    return text


def _free_name(root: Root, taken: set[str]) -> str:
    parent = root.path.rpartition("/")[0]
    preferred = [root.name, f"{default_root_name(parent)}-{root.name}"] if parent else [root.name]
    numbered = (f"{root.name}-{number}" for number in count(2))
    return next(name for names in (preferred, numbered) for name in names if name.casefold() not in taken)


def _with_root(document: YamlDocument, root: str | dict[str, str]) -> str:
    text, item, written = document.text, yaml_text.flow(root), document.values.get("roots")
    place = document.positions.get(("roots",))
    if place is None or (isinstance(written, dict) and not place.flow):
        return yaml_text.with_key(document, "roots", [*listed(written), root])
    start, end = document.offset(place.start), document.offset(place.end)
    if not isinstance(written, list):
        items = [*map(yaml_text.flow, listed(written)), item]
        return f"{text[:start]}{' ' * (start == end)}[{', '.join(items)}]{text[end:]}"
    if not written:
        return f"{text[: end - 1]}{item}{text[end - 1 :]}"
    last = document.positions.get(("roots", len(written) - 1))
    if last is None:  # an alias of another list
        return yaml_text.with_key(document, "roots", [*written, root])
    if place.flow:
        return f"{text[: document.offset(last.end)]}, {item}{text[document.offset(last.end) :]}"
    line = text[document.line_start(document.positions["roots", 0].start.line) :]
    indent = len(line) - len(line.lstrip(" ")) if line.lstrip(" ").startswith("-") else place.start.column
    after = document.after(last.end)
    return yaml_text.splice(document, after, after, [f"{' ' * indent}- {item}"])
