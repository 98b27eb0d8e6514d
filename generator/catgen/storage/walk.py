"""Walk a root, leaving out what is never crawled."""

from collections.abc import Callable, Iterator
from dataclasses import field

from catgen.frozen import frozen
from catgen.model.globs import matches
from catgen.model.paths import join
from catgen.overlap import overlap
from catgen.storage.base import Listing, Storage
from catgen.storage.failures import Failures
from catgen.storage.files import DatasetFolder

VERSION_CONTROL = frozenset({".git", ".hg", ".svn"})
_FOLDERS_AT_ONCE = 64


@frozen
class View:
    """A root as a crawl sees it: less `exclude`, the project's own outputs and version control's folders."""

    storage: Storage
    shown: str
    """The root as configured."""
    exclude: tuple[str, ...] = ()
    """Globs, matched against `shown` followed by the path."""
    outputs: frozenset[str] = frozenset()
    """Paths below the root."""
    registered: frozenset[str] = frozenset()
    """Paths below the root that people have registered; they win over `exclude`."""
    folder_links: Callable[["View", Listing], None] | None = field(default=None, kw_only=True)
    """Chooses the links to folders that are followed. Without it none is."""
    conventions: tuple[tuple[str, str], ...] = field(default=(), kw_only=True)
    """The lab's own names for things, for whichever process meets the root's files."""
    unlisted: dict[str, str] = field(default_factory=dict, compare=False, kw_only=True)
    """The folders whose listing has failed in this process, each with the cause."""
    unread: Failures = field(default_factory=dict, compare=False, kw_only=True)
    """The files that could not be read through `peek_into`."""

    def peek_into(self, folder: str) -> DatasetFolder:
        """The home of files that are opened to find boundaries."""
        return DatasetFolder(self.storage, folder, join(self.shown, folder), failures=self.unread)

    def list(self, folder: str) -> Listing:
        listing = self.storage.list(folder)
        if listing.aliases:
            listing = self._with_links_followed(listing)
        if listing.error:
            self.unlisted[folder] = listing.error
        listing.left_out = [name for name in listing.folders if not self._enters(join(folder, name))]
        passed = {*VERSION_CONTROL, *listing.left_out}
        listing.folders = [name for name in listing.folders if name not in passed]
        # `a/**` leaves out whole folders, so in a folder that it spares no file needs the test.
        has_outputs = any(output.rpartition("/")[0] == folder for output in self.outputs)
        if has_outputs or self.excludes(folder) or not all(glob.endswith("/**") for glob in self.exclude):
            excluded = {name: None for name, *_ in listing.files if self.excludes(join(folder, name))}
            listing.files = [entry for entry in listing.files if entry[0] not in excluded]
            listing.left_out += excluded
        return listing

    def _with_links_followed(self, listing: Listing) -> Listing:
        listing.aliases = [
            link
            for link in listing.aliases
            if link[0] not in VERSION_CONTROL and self._enters(join(listing.path, link[0]))
        ]
        try:
            if self.folder_links:
                self.folder_links(self, listing)
        except OSError as error:
            return Listing(listing.path, error=error.strerror or str(error))
        return listing

    def excludes(self, path: str) -> bool:
        """Whether this very path is left out. See `hides` for one that may lie in a folder that is."""
        if path in self.outputs:
            return True
        if not self.exclude:
            return False
        globs = [glob for glob in self.exclude if matches(glob, join(self.shown, path))]
        return any(not self._registered_despite(glob, path) for glob in globs)

    def hides(self, path: str) -> bool:
        """Whether a walk from the root would pass this path by."""
        parts = path.split("/")
        return self.excludes(path) or not all(self._enters("/".join(parts[:end])) for end in range(1, len(parts)))

    def _registered_despite(self, glob: str, path: str) -> bool:
        return any(
            (path == own or path.startswith(own + "/")) and matches(glob, join(self.shown, own))
            for own in self.registered
        )

    def _enters(self, folder: str) -> bool:
        return not self.excludes(folder) or any(
            own == folder or own.startswith(folder + "/") for own in self.registered
        )


def walk(view: View, top: str) -> Iterator[Listing]:
    """Every folder from `top` down, parents before their children, with slow listings overlapped."""
    pending = [top]
    while pending:
        batch, pending[-_FOLDERS_AT_ONCE:] = pending[-_FOLDERS_AT_ONCE:], []
        for listing in overlap(view.list, batch):
            pending.extend(join(listing.path, name) for name in listing.folders)
            yield listing
