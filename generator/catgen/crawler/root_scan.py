"""One root in a crawl: the descriptors that belong to it, and what listing it finds."""

import fnmatch
import glob
import os
import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from catgen.catalog.descriptor import Descriptor, is_live
from catgen.catalog.store import LoadedCatalog
from catgen.conventions.own import conventions_stamp, use_conventions
from catgen.crawler.kept_boundaries import KeptBoundaries, is_written_about, referred_to, with_last_doubt
from catgen.crawler.listing import Summarized, summaries_of
from catgen.crawler.report import Progress
from catgen.crawler.rule_matches import RuleMatches
from catgen.crawler.seen_links import Discovered, SeenLinks
from catgen.crawler.stamps import is_by_current_reader
from catgen.discovery.boundary import Boundary, Guidance, Known, Leftover, Unreachable
from catgen.discovery.discover import discover
from catgen.discovery.registered import ancestors_of
from catgen.discovery.summary import Summary
from catgen.execution.workers import Workers
from catgen.imports import without_collecting
from catgen.model.globs import matches
from catgen.model.paths import below, holds, join, on_disk, printable
from catgen.model.root_state import Stamp
from catgen.model.settings import Root
from catgen.planning.folder_links import FolderLinks
from catgen.project.mkdocs_config import CONFIG_NAMES, config_file_in
from catgen.project.project import Project
from catgen.regexes import lazy_regex
from catgen.storage.roots import open_root
from catgen.storage.walk import View, walk

_OUTPUTS = ("catalog", "site", "docs", ".catgen", "catgen.yml", *CONFIG_NAMES, ".github", ".gitlab-ci.yml")
_SITE_SETTING = lazy_regex(r"^(?:site|docs)_dir:\s*[\"']?([^\"'#\r\n]+?)[\"']?\s*(?:#.*)?$", re.MULTILINE)


@dataclass(slots=True)
class RootScan:
    """Paths here are below the root, and printable."""

    root: Root
    view: View
    descriptors: dict[str, Descriptor]
    rule_matches: RuleMatches
    kept: KeptBoundaries
    last_stamps: Mapping[int, Stamp]
    focus: list[str] = field(default_factory=list)
    """The paths that this crawl covers."""
    boundaries: dict[str, Boundary] = field(default_factory=dict)
    leftovers: dict[str, Leftover] = field(default_factory=dict)
    unreachable: dict[str, str] = field(default_factory=dict)
    """Folders that could not be listed, with the cause."""
    unread: dict[str, str] = field(default_factory=dict)
    """What else discovery failed to read, such as a manifest or a card, with the cause."""
    files: int = 0
    links: SeenLinks = field(default_factory=SeenLinks)
    _names: dict[str, dict[str, bool] | None] = field(default_factory=dict)
    """What each folder holds, and whether that is a folder too."""

    @property
    def registered(self) -> set[str]:
        return {printable(path) for path in self.view.registered}

    def shown(self, path: str) -> str:
        return join(self.root.path, printable(path))

    def covers(self, path: str) -> bool:
        return any(holds(each, path) for each in self.focus)

    @property
    def out_of_reach(self) -> str | None:
        """The cause, if the whole root seems to be unmounted or unreadable."""
        if "" in self.unreachable:
            return self.unreachable[""]
        return "it holds no files" if self.focus == [""] and not self.files else None

    def still_has(self, path: str) -> bool:
        """Whether a folder or file of this name, or one that fits this pattern, is there or may be."""
        folder, name = posixpath.split(on_disk(path))
        if folder not in self._names:  # once, however many datasets were merged in it
            listing = self.view.list(folder)
            is_unknown = listing.error and folder and self.still_has(printable(folder))
            held = dict.fromkeys(listing.folders, True) | {entry[0]: False for entry in listing.files}
            self._names[folder] = None if is_unknown else held
        names = self._names[folder]
        return names is None or not name or name in names or bool(fnmatch.filter(names, name))

    def has_files_at(self, path: str) -> bool:
        """The same for a path as on disk, but an emptied folder does not count."""
        if not self.still_has(printable(path)):
            return False
        folder, name = posixpath.split(path)
        is_folder = (self._names[folder] or {}).get(name)
        return not is_folder or any(listing.files or listing.error for listing in walk(self.view, path))


def root_scans(catalog: LoadedCatalog) -> dict[str, RootScan]:
    """Every configured root by name. A descriptor belongs to one by its path, or by the root's name if that moved."""
    project = catalog.project
    roots = project.settings.roots
    use_conventions(project.settings.conventions.pairs)
    owned: dict[str, dict[str, Descriptor]] = {root.name: {} for root in roots}
    with without_collecting():
        outlines = [descriptor.outline for descriptor in catalog.descriptors]
    bases = [(root.name, root.path) for root in roots]
    earlier = [(name, state.path) for name, state in catalog.states.items() if name in owned]
    # By a root's name: that root first if it is where it was, and its earlier place last.
    bases_after = {old[0]: [*sorted(bases, key=old.__ne__), old] for old in earlier}
    for descriptor, outline in zip(catalog.descriptors, outlines, strict=True):
        for name, base in bases_after.get(outline.root, bases) if outline and not descriptor.curated.path else bases:
            if (path := below(base, descriptor.path)) is not None and ".." not in path.split("/"):
                owned[name].setdefault(path, descriptor)
                break
    views = {root: _view(project, root, owned[root.name]) for root in roots}
    on_disks = (replace(view, registered=frozenset()) for root, view in views.items() if "://" not in root.path)
    folder_links = FolderLinks(tuple(on_disks))
    views = {root: replace(view, folder_links=folder_links) for root, view in views.items()}
    globs = catalog.withheld_files.rules
    referred = referred_to(catalog.descriptors)
    scans = {}
    for root, view in views.items():
        state = catalog.states.get(root.name)
        stamps = state.stamps if state else {}
        kept = _kept_boundaries(view, owned[root.name], stamps, referred)
        scans[root.name] = RootScan(root, view, owned[root.name], RuleMatches(view, globs), kept, stamps)
    return scans


def _kept_boundaries(
    view: View, descriptors: Mapping[str, Descriptor], stamps: Mapping[int, Stamp], referred: set[int]
) -> KeptBoundaries:
    live = {on_disk(path): each for path, each in descriptors.items() if is_live(each)}
    kept = KeptBoundaries(view.shown, live.keys(), view.registered)
    for path, each in live.items():
        stamp, is_written = stamps.get(each.id), is_written_about(each, referred)
        has_same_conventions = stamp and stamp.conventions == conventions_stamp()  # a lab's own may drop a dataset
        if each.outline and (is_written or has_same_conventions) and not view.hides(path):
            by_other_rules = not (stamp and is_by_current_reader(stamp, each.outline.kind))
            kept.protect(path, each, by_other_rules=by_other_rules, is_written_about=is_written)
    return kept


def _view(project: Project, root: Root, descriptors: Mapping[str, Descriptor]) -> View:
    storage = open_root(root, project.folder, project.settings.roots)
    outputs = (below(storage.locate(""), os.path.realpath(project.folder / name)) for name in _outputs_of(project))
    registered = frozenset(on_disk(path) for path, descriptor in descriptors.items() if descriptor.curated.path)
    exclude, conventions = _excluding(project.settings.exclude, root, registered), project.settings.conventions.pairs
    return View(storage, root.path, exclude, frozenset(filter(None, outputs)), registered, conventions=conventions)


def _excluding(globs: Sequence[str], root: Root, registered: frozenset[str]) -> tuple[str, ...]:
    """An excluded folder is entered to reach a registered path, so all else in it needs a glob too."""
    bare = [each for each in globs if not each.endswith("/**")]
    above = sorted(join(root.path, folder) for folder in ancestors_of(registered) if folder) if bare else []
    entered = [folder for folder in above if any(matches(each, folder) for each in bare)]
    return (*globs, *(f"{glob.escape(folder)}/**" for folder in entered))


def _outputs_of(project: Project) -> list[str]:
    """The project's own files and folders, which are no data even where they lie in a root."""
    with suppress(OSError):
        if config := config_file_in(project.folder):
            return [*_OUTPUTS, *_SITE_SETTING.findall(config.read_text("utf-8", errors="replace"))]
    return list(_OUTPUTS)


def find_datasets(
    scan: RootScan, paths: Sequence[str], stamps: Mapping[int, Stamp], workers: Workers, progress: Progress
) -> None:
    """List these paths of a root and find their datasets. A path inside a dataset stands for all of that dataset."""
    known = {
        on_disk(path): Known(_trusted_listing(stamps.get(each.id), each.outline.kind), each.outline.kind)
        for path, each in scan.descriptors.items()
        if each.outline and is_live(each)
    }

    def counted(summaries: Iterator[Summarized]) -> Iterator[Summary]:
        for summary, links in summaries:
            scan.links.note(summary.path, links, summary.tally.size)
            scan.files += summary.files
            scan.rule_matches.note(summary.path, summary.entries if summary.whole else None)
            progress.listed(scan.root.path, scan.files)
            yield summary

    def discovered(top: str) -> list[Discovered]:
        guidance = Guidance(scan.kept.fixed, known)
        summaries = summaries_of(scan.view, top, scan.root.list_depth, workers)
        return scan.links.without_repeats(discover(scan.view, counted(summaries), guidance), guidance.registered)

    for typed in paths:
        around = [path for path, each in scan.descriptors.items() if is_live(each) and holds(path, typed)]
        focus = min([printable(typed), *around], key=len)
        if scan.covers(focus):
            continue
        top = on_disk(focus)
        if top and posixpath.basename(top) not in scan.view.list(posixpath.dirname(top)).folders:
            top = posixpath.dirname(top)
        scan.view.unlisted.clear()
        while True:
            listed_before, found = scan.files, discovered(top)
            if scan.kept.keep_moved(found, top, scan.has_files_at):
                scan.files = listed_before
                found = discovered(top)
            holders = [each for each in found if isinstance(each, Boundary) and holds(printable(each.path), focus)]
            wider = [each.folder for each in holders if len(each.folder) < len(top)]
            if not wider:
                break
            top = min(wider, key=len)
        focus = min([focus, *(printable(each.path) for each in holders)], key=len)
        scan.focus = [each for each in scan.focus if not holds(focus, each)] + [focus]
        for each in found:
            path = printable(each.path)
            if isinstance(each, Unreachable):
                scan.unreachable[path] = each.cause
            elif isinstance(each, Boundary) and (holds(focus, path) or each in holders):
                scan.boundaries[path] = scan.kept.marked(with_last_doubt(each, scan.descriptors.get(path), known))
            elif isinstance(each, Leftover) and holds(focus, path):
                scan.leftovers[f"{path}\0{each.reason}"] = each
        unlisted = {printable(at): cause for at, cause in scan.view.unlisted.items()}
        scan.unread |= {at: cause for at, cause in unlisted.items() if at not in scan.unreachable}
        scan.unread |= {printable(at): error.strerror or str(error) for at, error in scan.view.unread.items()}


def _trusted_listing(stamp: Stamp | None, kind: str) -> str:
    """Empty where the boundary must be found again, however unchanged the files are."""
    return stamp.listing if stamp and is_by_current_reader(stamp, kind) else ""
