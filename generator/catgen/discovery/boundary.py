"""What discovery is told, and what it finds."""

from collections.abc import Mapping
from dataclasses import field

from catgen.conventions.explain import rule_that_joins, rule_that_leaves_out
from catgen.frozen import frozen
from catgen.model.facts import Doubt
from catgen.model.paths import below, printable
from catgen.planning.gather import DatasetExtent

NO_DATA = "no data files"
LOOSE_FILES = "loose files that are no data"


@frozen
class Known:
    """A dataset as the last crawl left it."""

    listing: str
    kind: str


@frozen
class Guidance:
    """What people and earlier crawls say about one root. Paths are below the root."""

    registered: frozenset[str] = frozenset()
    """Folders, files or shard patterns that people have made datasets."""
    known: Mapping[str, Known] = field(default_factory=dict)

    def is_unchanged(self, path: str, digest: bytes) -> bool:
        """Whether the last crawl found a dataset here, with the same files."""
        return path in self.known and self.known[path].listing == digest.hex()

    def has_dataset_in(self, folder: str, digest: bytes) -> bool:
        """Whether the folder is an unchanged dataset, or holds one that people have registered."""
        return self.is_unchanged(folder, digest) or any(below(folder, path) is not None for path in self.registered)


@frozen
class Boundary(DatasetExtent):
    """A dataset that discovery found: where it begins and ends, and why."""

    reason: str
    listing: str
    """A digest of its files' names, sizes and times."""
    size: int
    """The sum of its files' sizes, with links not yet told apart."""
    files: int
    complete: bool = True
    """False if a folder in it could not be listed."""
    witness: str = ""
    """The name of a folder that joined it."""
    doubt: Doubt | None = None

    @property
    def explanation(self) -> str:
        """The reason, with the naming rule behind it."""
        rule = rule_that_joins(self.witness) if self.witness else None
        by_rule = f'; {printable(self.witness)}/ by the rule "{rule}"' if rule else ""
        return f"{self.reason}{by_rule}{'; in doubt' if self.doubt else ''}"


@frozen
class Leftover:
    """Files that no dataset claims: a whole folder, or the loose files of one."""

    path: str
    reason: str
    size: int
    files: int
    looks_like_data: bool = False

    @property
    def explanation(self) -> str:
        rule = rule_that_leaves_out(self.path.rpartition("/")[2])
        by_rule = f'; by the rule "{rule}"' if rule and self.reason not in (NO_DATA, LOOSE_FILES) else ""
        return f"{self.reason}{by_rule}{'; may be data' if self.looks_like_data else ''}"


@frozen
class Unreachable:
    """A folder that could not be listed."""

    path: str
    cause: str
