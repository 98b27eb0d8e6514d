"""`catalog/<root>/_root.yaml`: what changes with every crawl, kept apart so that descriptors do not."""

from catgen.model.defaults import empty
from catgen.model.facts import FORMAT_VERSION, Moment, Record


class Stamp(Record):
    """Why a dataset need not be read again."""

    listing: str
    """A digest of its files' names, sizes and times."""
    reader: int
    """The version of the code that read it."""
    setup: str
    """A digest of the settings that shaped the reading, and of its block; empty if it must be tried again."""
    formats: dict[str, int] = empty(dict)
    """The formats of other packages that were installed, each with its version."""
    conventions: str | None = None
    """A digest of the lab's own conventions, if it had any."""
    newest: int | None = None
    place: str | None = None
    """For a dataset too large to hash: its newest modification time, and a digest of where it was mounted."""
    without: list[str] | None = None
    """What lies in its folder and is not part of it, such as `results`; as paths from that folder."""


class Unclaimed(Record):
    """A folder with files that belong to no dataset."""

    path: str
    reason: str
    size: int
    files: int
    looks_like_data: bool = False
    """It may be a dataset that discovery missed, so `catgen review` lists it."""


class OutOfReach(Record):
    since: Moment
    """The first crawl that failed to reach it."""
    cause: str


class RootState(Record):
    version: int = FORMAT_VERSION
    path: str
    last_crawl: Moment
    out_of_reach: OutOfReach | None = None
    """Given while the crawls since `last_crawl` could not reach the root."""
    stamps: dict[int, Stamp] = empty(dict)
    last_seen: dict[int, Moment] = empty(dict)
    """When each dataset was seen that the last crawl did not see. For all others it is `last_crawl`."""
    unclaimed: list[Unclaimed] = empty(list)
    """The largest ones."""
    more_unclaimed: int = 0
    unlisted: dict[str, str] = empty(dict)
    """The first folders that could not be listed, each with the cause."""
    unread: dict[str, str] = empty(dict)
    """The first files that could not be read to find boundaries, each with the cause."""
    provisional: list[int] = empty(list)
    """The datasets first found during those failures, whose boundaries may be wrong."""
    links: str | None = None
    """A digest of all that the `linked` keys rest on. None while the root awaits a crawl that follows folder links."""
