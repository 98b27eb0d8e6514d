"""What a crawl or a profile tells its caller, along the way and at the end."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

Warn = Callable[[str], None]


@dataclass(slots=True)
class ProfileReport:
    """What `catgen.profile` did. Datasets are named by their paths."""

    profiled: list[str] = field(default_factory=list)
    """Those whose profile is new or has changed."""
    unchanged: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """Those that have no rows to read, or whose data is out of reach."""
    findings: dict[str, list[str]] = field(default_factory=dict)
    """Those of the profiled and unchanged ones that have a `benchmark`, a `leak`, an `overlap` or `personal-data`."""
    bytes_read: int = 0
    warnings: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Report:
    """What a crawl or a build did. Datasets and roots are named by their paths."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    moved: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    """Newly marked as gone."""
    replaced: list[str] = field(default_factory=list)
    """Newly merged into, or split into, other datasets."""
    excluded: list[str] = field(default_factory=list, kw_only=True)
    """Still in the catalog, though `exclude` now covers them."""
    unchanged: list[str] = field(default_factory=list)
    with_problems: list[str] = field(default_factory=list)
    in_doubt: list[str] = field(default_factory=list, kw_only=True)
    """Their counts rest on a guess."""
    out_of_reach: list[str] = field(default_factory=list)
    """Roots that were absent, empty or unreadable."""
    unclaimed_size: int = 0
    """Bytes in files that belong to no dataset."""
    unclaimed_data: list[str] = field(default_factory=list, kw_only=True)
    """The folders of such files that look like data."""
    hidden: list[str] = field(default_factory=list, kw_only=True)
    """The paths in these lists that are hidden, so that `catgen list` and `catgen review` leave them out."""
    warnings: list[str] = field(default_factory=list)
    profile: ProfileReport | None = field(default=None, kw_only=True)
    """After a build with `profile`."""
    site: Path | None = None
    """The site's folder, after a build."""

    @property
    def datasets(self) -> int:
        """How many datasets the crawl saw."""
        return len(self.added) + len(self.updated) + len(self.moved) + len(self.unchanged)


class Progress:
    """Hears how a crawl is going. This one says nothing."""

    def queued(self) -> None:
        """Slurm jobs are being submitted, and may wait in the queue."""

    def listed(self, root: str, files: int) -> None:
        """So many files of a root have been listed."""

    def to_read(self, datasets: int) -> None:
        """Listing is over, and so many datasets are new or changed."""

    def read(self, path: str) -> None:
        """One of them is done."""

    def to_profile(self, datasets: int, size: int) -> None:
        """So many datasets need a new profile, which is about so many bytes to read."""

    def profiled(self, path: str, size: int) -> None:
        """So many more of those bytes are done, in this dataset."""

    def to_verify(self, datasets: int, size: int) -> None:
        """So many datasets are to be verified, which is about so many bytes to read."""

    def verified(self, path: str, size: int) -> None:
        """So many more of those bytes are done, in this dataset."""

    def rendering(self) -> None:
        """The site is being built."""

    def warn(self, message: str) -> None:
        """Something needs a person's attention, but does not stop the job."""


def warner(warnings: list[str], progress: Progress) -> Warn:
    """A function that tells each warning once, and adds it to `warnings`."""
    said = set(warnings)

    def warn(message: str) -> None:
        if message not in said:
            said.add(message)
            warnings.append(message)
            progress.warn(message)

    return warn
