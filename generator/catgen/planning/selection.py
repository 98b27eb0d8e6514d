"""The files that a registered file name or pattern stands for."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from catgen.model.globs import matches
from catgen.model.paths import below, join
from catgen.planning.loose import with_companions
from catgen.regexes import lazy_regex
from catgen.storage.base import Entry

_WILDCARD = lazy_regex(r"[*?[]")


class Selection(NamedTuple):
    path: str
    """Below the root. It is first taken literally, so a name with brackets needs no escape."""

    @property
    def folder(self) -> str:
        """The deepest folder that holds all of its files."""
        return (re.split(r"[*?]", self.path)[0] if self.is_deep else self.path).rpartition("/")[0]

    @property
    def is_deep(self) -> bool:
        """Whether it reaches into subfolders."""
        folder, _, name = self.path.rpartition("/")
        return "*" in folder or "?" in folder or "**" in name

    def reaches(self, folder: str) -> bool:
        return below(self.folder, folder) is not None if self.is_deep else folder == self.folder

    def take(self, folder: str, entries: Sequence[Entry]) -> tuple[list[Entry], Sequence[Entry]]:
        """Divide the files of one folder into its own, companions included, and the rest."""
        if not self.reaches(folder):
            return [], entries
        glob, inside = below(self.folder, self.path) or "", below(self.folder, folder) or ""
        names = {name for name, *_ in entries if join(inside, name) == glob}
        if not names and _WILDCARD.search(glob):
            names = {name for name, *_ in entries if matches(glob, join(inside, name))}
        names = with_companions(names, entries) if names else names
        return [entry for entry in entries if entry[0] in names], [entry for entry in entries if entry[0] not in names]


def in_order(paths: Iterable[str]) -> list[Selection]:
    """Where two select one file, the earlier has it: a file before a pattern, and a longer pattern before a shorter."""
    return [Selection(path) for path in sorted(paths, key=lambda path: ("*" in path, -len(path), path)) if path]
