"""The names of an Iceberg table's metadata files."""

import re

from catgen.formats.base import Folder
from catgen.regexes import lazy_regex

METADATA = "metadata"
ENDINGS = (".metadata.json", ".metadata.json.gz")
_NAME = lazy_regex(r"(?:v(\d{1,18})|(\d{5,18})-[0-9a-fA-F-]{36})(?:\.gz)?\.metadata\.json(?:\.gz)?", re.ASCII)
_LOOKS = 3


def version_of(name: str) -> int | None:
    """3 for `v3.metadata.json` and for `00003-<uuid>.metadata.json`."""
    return int(found[1] or found[2]) if (found := _NAME.fullmatch(name)) else None


def has_metadata(folder: Folder) -> bool:
    names = [name for name in folder.files_in(METADATA) if name.endswith(ENDINGS)]
    numbered = any(version_of(name) is not None for name in names)
    return numbered or any(b'"format-version"' in folder.head(f"{METADATA}/{name}") for name in names[:_LOOKS])
