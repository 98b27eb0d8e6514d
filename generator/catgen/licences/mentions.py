"""The licences that a piece of prose, a link or a badge names."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from catgen.regexes import lazy_regex

_SEPARATORS = lazy_regex(r"(?:%20|[\s_*`/\-\u2010-\u2015])+")
_VERSION = r",? ?\(?(?:version |v\.? ?)?"
_LICENCE = r"(?: public)?(?: licen[sc]es?)?"
_ELEMENTS = {"NC": r"nc|non ?commercial", "ND": r"nd|no ?deriv(?:ative)?s?(?: works)?", "SA": r"sa|share ?alike"}
_ANY_ELEMENTS = rf"((?:,? (?:{'|'.join(_ELEMENTS.values())})\b)*)"
_GNU = {"affero": "AGPL", "lesser": "LGPL", "library": "LGPL", "a": "AGPL", "l": "LGPL", "": "GPL"}
_OR_LATER = r"(\+| only| or later|[^.]{0,50}\bany later version)?"


class Mention(NamedTuple):
    id: str
    """An SPDX id, or the start of one where the text gives no version: `CC-BY-NC`."""
    start: int
    end: int


def plain(text: str) -> str:
    """The form in which names are sought: `CC-BY_4.0` and `CC%20By%204.0` are both `cc by 4.0`."""
    return _SEPARATORS.sub(" ", text.lower()).strip()


def _creative_commons(found: re.Match[str]) -> str:
    elements = [name for name, pattern in _ELEMENTS.items() if re.search(rf"\b(?:{pattern})\b", found[1])]
    return "-".join(["CC-BY", *elements, *([_dotted(found[2])] if found[2] else [])])


def _gnu(found: re.Match[str]) -> str:
    ending = "" if not found[3] else "-only" if found[3] == " only" else "-or-later"
    return f"{_GNU[found[1] or '']}-{_dotted(found[2])}{ending}"


def _dotted(version: str) -> str:
    return version if "." in version else f"{version}.0"


_NAMES: dict[str, str | Callable[[re.Match[str]], str]] = {
    rf"(?:cc ?by|creative ?commons(?:\.org| legal code)?{_LICENCE}:? \(?(?:attribution|(?:cc )?by))\b{_ANY_ELEMENTS}"
    rf"(?:{_LICENCE}{_VERSION}([1-4]\.[05]|[34]\b))?": _creative_commons,
    rf"attribution{_ANY_ELEMENTS} ([1-4]\.[05]) (?=international|unported|generic)": _creative_commons,
    r"(?:cc ?0|cc zero|creative commons zero|publicdomain zero)(?: v?1\.0)?\b": "CC0-1.0",
    r"(?:odbl|(?:open data commons )?open database licen[sc]e)(?: v?1\.0)?\b": "ODbL-1.0",
    r"(?:odc by|open data commons attribution|opendatacommons\.org licenses by)(?: v?1\.0)?\b": "ODC-By-1.0",
    r"(?:pddl(?= licen| v?1\.0|$)|public domain dedication (?:and|&) licen[sc]e)(?: v?1\.0)?": "PDDL-1.0",
    rf"(?:cdla|community data licen[sc]e agreement) (permissive|sharing){_VERSION}([12]\.0)": (
        lambda found: f"CDLA-{found[1].title()}-{found[2]}"
    ),
    r"(?:c uda|computational use of data agreement)(?: v?1\.0)?\b": "C-UDA-1.0",
    r"(?:o uda|open use of data agreement)(?: v?1\.0)?\b": "O-UDA-1.0",
    rf"(?:ogl(?: uk)?|open government licence){_VERSION}([123])(?:\.0)?\b": lambda found: f"OGL-UK-{found[1]}.0",
    rf"apache(?:\.org licenses| software)?{_LICENCE}{_VERSION}2(?:\.0)?\b": "Apache-2.0",
    rf"(?:mpl|mozilla){_LICENCE}{_VERSION}(2\.0|1\.1|2)\b": lambda found: f"MPL-{_dotted(found[1])}",
    rf"(?:gnu )?([al]?)gpl{_LICENCE}{_VERSION}([23](?:\.[01])?)\b{_OR_LATER}": _gnu,
    rf"gnu (?:(affero|lesser|library) )?general public licen[sc]e(?:,? as published by the free software foundation"
    rf"[,;]?(?: either)?)?{_VERSION}([23](?:\.[01])?)\b{_OR_LATER}": _gnu,
    r"bsd ([234]) clause|([234]) clause bsd": lambda found: f"BSD-{found[1] or found[2]}-Clause",
    r"(?:new|modified|revised) bsd": "BSD-3-Clause",
    r"simplified bsd": "BSD-2-Clause",
    r"bsd(?= licen)": "BSD",
    # Alone, MIT is as often the university.
    r"(?:(?<=licen[sc]e )|(?<=licen[sc]e: )|(?<=licenses )|(?<=under )|(?<=under the )|(?<=\bis ))mit\b"
    r"(?! (?:media|lab|csail|press|lincoln))|mit(?=\]?(?:\(\))? ?(?:licen[sc]|许可|协议))": "MIT",
    r"isc(?= licen)": "ISC",
    r"unlicense\b": "Unlicense",
}


def mentions(text: str) -> Iterator[Mention]:
    """The licences that `plain` text names, in order."""
    found = [
        Mention(id if isinstance(id, str) else id(match), *match.span())
        for pattern, id in _NAMES.items()
        for match in re.finditer(rf"(?<![a-z0-9])(?:{pattern})", text)
    ]
    reached = 0
    for mention in sorted(found, key=lambda mention: (mention.start, -mention.end)):
        if mention.start >= reached:
            reached = mention.end
            yield mention
