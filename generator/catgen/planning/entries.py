"""A folder's files together with its broken links, which are named like data and make a dataset too."""

from operator import itemgetter

from catgen.formats._shared.dvc import POINTER, is_data
from catgen.storage.base import Entry, Listing

OUTSIDE = -1
"""Stands for the size of a link that leads outside the roots."""
DANGLING = -2
"""Stands for the size of a link that leads nowhere."""


def entries_of(listing: Listing) -> list[Entry]:
    dangling = [*listing.dangling, *_unpulled(listing)]
    if not listing.outside and not dangling:
        return listing.files
    outside = [(name, OUTSIDE, 0, 0, 0) for name in listing.outside]
    return sorted([*listing.files, *outside, *((name, DANGLING, 0, 0, 0) for name in dangling)])


def _unpulled(listing: Listing) -> list[str]:
    """A DVC pointer leads nowhere too: `train.csv` for a lone `train.csv.dvc`."""
    if POINTER not in "/".join(map(itemgetter(0), listing.files)):
        return []
    named = [entry[0].removesuffix(POINTER) for entry in listing.files if entry[0].endswith(POINTER)]
    entries = (entry[0] for entry in (*listing.files, *listing.aliases))
    present = {*entries, *listing.folders, *listing.outside, *listing.dangling}
    return [name for name in named if name not in present and is_data(name)]
