"""Put a new `last_seen` into a page's files. Every crawl changes it, and that is far cheaper than writing them anew."""

import os
from datetime import datetime
from functools import lru_cache

from pydantic_core import to_json

from catgen.installation import FileStamp, file_stamp
from catgen.site.templates import format_time

_PLACES = {"dataset.json": (b'"last_seen":"', b'"'), "index.html": (b"<dt>last seen</dt><dd>", b"<")}
"""What stands before and after the time in each file."""


def restamp(folder: str, stamps: list[FileStamp], moment: datetime) -> list[FileStamp] | None:
    """The stamps of the folder's files afterwards.

    None if the page has to be written anew, as when its rows have a field called `last_seen`.
    """
    spellings, after = _spellings(moment, moment.utcoffset()), []
    for stamp in stamps:
        name, size, _, _ = stamp
        if name not in _PLACES:
            after.append(stamp)
        elif status := _replace(f"{folder}/{name}", size, *_PLACES[name], spellings[name]):
            after.append(file_stamp(name, status))
        else:
            return None
    return after


def _replace(path: str, size: int, before: bytes, after: bytes, new: bytes) -> os.stat_result | None:
    """Overwrite what stands between two marks, if they are found once and it is as long. Gives the file's status."""
    file = os.open(path, os.O_RDWR)
    try:
        content = os.read(file, size)
        start = content.find(before) + len(before)
        if start < len(before) or content.find(before, start) >= 0 or content.find(after, start) != start + len(new):
            return None
        os.pwrite(file, new, start)
        return os.fstat(file)
    finally:
        os.close(file)


@lru_cache(maxsize=64)
def _spellings(moment: datetime, offset: object) -> dict[str, bytes]:
    """`offset` parts the same moment in two zones, which are equal but spelled differently."""
    return {"dataset.json": to_json(moment).strip(b'"'), "index.html": format_time(moment).encode()}
