"""The datasets' folders of the last build, set aside while MkDocs empties the site, and what they were made from.

`.catgen/pages` has a line for each folder: a digest of its inputs and of its files' stamps, and its `last_seen`. It
names no dataset. A folder that anything has touched since has other stamps, and is written anew.
"""

import os
import shutil
from collections.abc import Collection, Container
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from catgen.installation import FileStamp, file_stamps
from catgen.project.project import Project
from catgen.site.last_seen import restamp
from catgen.site.page_keys import digest_of_values

_ASIDE = ".catgen-earlier"
"""MkDocs leaves names with a leading dot alone."""


class PageRecord(NamedTuple):
    """What is noted of one dataset's folder."""

    seal: str
    """A digest of its key and of its files' stamps."""
    last_seen: str
    size: int

    @classmethod
    def of(cls, stamps: list[FileStamp], key: bytes, last_seen: datetime | None) -> "PageRecord":
        return cls(digest_of_values(key, stamps).hex(), str(last_seen), sum([size for _, size, _, _ in stamps]))


class EarlierPages:
    def __init__(self, project: Project, site: Path) -> None:
        self._project, self._aside = project, site / _ASIDE
        self.folder = site / "datasets"
        # `serve` builds into a temporary folder, and must not cost `render` its record.
        self._record = "served-pages" if site.name.startswith("mkdocs_") else "pages"
        self._last_seen: dict[str, str] = {}
        """By seal."""

    def set_aside(self) -> None:
        """Also under `--dirty`, which would keep the rows of a dataset that was taken down."""
        self.discard()
        if self.folder.is_symlink():
            self.folder.unlink()
        elif self.folder.is_dir():
            self.folder.rename(self._aside)
            with suppress(OSError):
                if (file := self._project.cache_dir / self._record).is_file():
                    lines = file.read_text("ascii", errors="replace").splitlines()
                    self._last_seen = {line[:32]: line[33:] for line in lines}

    def names(self) -> set[str]:
        """The folders that may be kept. A link is none, since `renewed` would write through it."""
        if not self._last_seen:
            return set()
        return {entry.name for entry in os.scandir(self._aside) if entry.is_dir(follow_symlinks=False)}

    def renewed(self, name: str, key: bytes, last_seen: datetime | None) -> PageRecord | None:
        """Give a folder this `last_seen`, if it was made from these inputs. None if it has to be written anew."""
        stamps = file_stamps(folder := f"{self._aside}/{name}")
        record = PageRecord.of(stamps, key, last_seen)
        if (then := self._last_seen.get(record.seal)) == record.last_seen:
            return record
        if then and last_seen and (restamped := restamp(folder, stamps, last_seen)):
            return PageRecord.of(restamped, key, last_seen)
        return None

    def put_back(self, names: Container[str]) -> None:
        """Keep these folders, and delete the rest. The few pages that MkDocs wrote move in with the many."""
        if not self._aside.exists():
            return
        for name in os.listdir(self._aside):
            if name not in names:
                _delete(self._aside / name)
        for name in os.listdir(self.folder):
            os.rename(self.folder / name, self._aside / name)
        self.folder.rmdir()
        self._aside.rename(self.folder)

    def save(self, records: Collection[PageRecord]) -> None:
        lines = "".join([f"{record.seal} {record.last_seen}\n" for record in records])
        self._project.try_to_cache(self._record, lines.encode(), len(records))

    def discard(self) -> None:
        """Delete all that was set aside."""
        _delete(self._aside)


def _delete(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
