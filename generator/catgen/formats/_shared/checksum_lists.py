"""Files that give the checksums of others, whatever their format: `SHA256SUMS`, `a.tar.md5`, a BagIt manifest."""

import re
from collections.abc import Iterator
from os import fsdecode

from catgen.formats.base import StatedChecksum
from catgen.model.limits import RECORD_BYTES
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

_ALGORITHMS = {32: "md5", 40: "sha1", 56: "sha224", 64: "sha256", 96: "sha384", 128: "sha512"}
_ALGORITHM = "(?:md5|sha(?:1|224|256|384|512))"
_LIST = lazy_regex(
    rf"(?:{_ALGORITHM}(?:sums?)?|checksums?|(?:tag)?manifest-{_ALGORITHM})(?:\.txt)?|(?P<stem>.+)\.{_ALGORITHM}(?:sums?)?",
    re.IGNORECASE | re.DOTALL,
)
_LINE = lazy_regex(rb"(?P<escaped>\\)?(?P<value>[0-9a-fA-F]{32,128})(?:[ \t]+\*?(?P<name>.+))?")
_TAGGED_LINE = lazy_regex(rb"(?P<escaped>\\)?(?:MD5|SHA\d+) ?\((?P<name>.+)\) ?= (?P<value>[0-9a-fA-F]{32,128})")
_ESCAPE = lazy_regex(r"\\([\\nr])")
_ESCAPED = {"\\": "\\", "n": "\n", "r": "\r"}


def listed_checksums(source: Source) -> Iterator[StatedChecksum]:
    for file in source.files:
        if (named := _LIST.fullmatch(file.basename)) and file.size <= RECORD_BYTES:
            yield from _checksums_in(file, named["stem"], source)


def _checksums_in(file: File, stem: str | None, source: Source) -> Iterator[StatedChecksum]:
    """The length of a value tells its algorithm. In `a.tar.md5`, a value without a name is that of `a.tar`."""
    for line in file.read().splitlines():
        found = _LINE.fullmatch(line.strip()) or _TAGGED_LINE.fullmatch(line)
        if not found or (algorithm := _ALGORITHMS.get(len(found["value"]))) is None:
            continue
        name = fsdecode(found["name"] or b"-")
        if found["escaped"]:
            name = _ESCAPE.sub(lambda each: _ESCAPED[each[1]], name)
        if stem and (name == "-" or (name.rpartition("/")[2] == stem and not source.get(name, file.folder))):
            name = stem
        if checksum := StatedChecksum.beside(file, name, algorithm, found["value"].decode(), "a checksum list"):
            yield checksum
