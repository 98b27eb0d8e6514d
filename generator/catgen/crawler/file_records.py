"""Take the digests of withheld files. Runs on a worker."""

import heapq

from catgen.digests import short_digest
from catgen.frozen import frozen
from catgen.overlap import overlap
from catgen.planning.gather import DatasetExtent, gather
from catgen.reading.file_digests import data_files, digest_of, is_link
from catgen.reading.inventory import fingerprint_of, size_of
from catgen.storage.walk import View

MOST_FILES = 10_000
"""Of a place with more, the files that have hard links are recorded first, then the largest."""


@frozen
class RecordTask:
    key: str
    """Names the record."""
    place: str
    view: View
    boundary: DatasetExtent
    last_listing: str | None
    """Nothing is read if the listing still has this digest."""


@frozen
class TakenDigests:
    listing: str
    """Empty if something could not be read, so that the next crawl tries again."""
    digests: frozenset[str] = frozenset()
    is_partial: bool = False
    fingerprint: str | None = None
    size: int = 0


def take_digests(task: RecordTask) -> TakenDigests:
    source = gather(task.view, task.boundary)
    files = data_files(source.files)
    chosen = heapq.nlargest(MOST_FILES, files, key=lambda file: (is_link(file), file.size))
    entries = sorted(f"{file.name}\0{file.size}\0{file.mtime_ns}\0" for file in chosen)
    listing = short_digest("".join(entries), 6)
    if listing == task.last_listing:
        return TakenDigests(listing)
    digests = overlap(digest_of, chosen)
    fingerprint = fingerprint_of(source.files)
    is_whole = all(digests) and fingerprint and not source.unlisted
    size = size_of(source.files)
    found = frozenset(filter(None, digests))
    return TakenDigests(listing if is_whole else "", found, len(chosen) < len(files), fingerprint, size)
