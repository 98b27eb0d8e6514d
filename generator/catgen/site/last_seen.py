"""Put a new `last_seen` into a page's files. Every crawl changes it, and that is far cheaper than writing them anew."""

import os
from datetime import datetime
from functools import lru_cache

from pydantic_core import to_json

from catgen.site.templates import format_time

_PLACES = {"dataset.json": (b'"last_seen":"', b'"'), "index.html": (b"<dt>last seen</dt><dd>", b"<")}
"""What stands before and after the time in each file."""


def restamp(folder: str, moment: datetime | None) -> bool:
    """False if the page has to be written anew, as when its rows have a field called `last_seen`."""
    if moment is None:
        return False
    for (name, (before, after)), spelled in zip(_PLACES.items(), _spellings(moment, moment.utcoffset()), strict=True):
        with open(f"{folder}/{name}", "r+b", buffering=0) as file:
            head, found, rest = file.readall().partition(before)
            if not found or before in rest or rest.find(after) != len(spelled):
                return False
            os.pwrite(file.fileno(), spelled, len(head) + len(before))
    return True


@lru_cache(maxsize=64)
def _spellings(moment: datetime, offset: object) -> tuple[bytes, bytes]:
    """`offset` parts the same moment in two zones, which are equal but spelled differently."""
    return to_json(moment).strip(b'"'), format_time(moment).encode()
