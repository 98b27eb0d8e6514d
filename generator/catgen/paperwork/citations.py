"""How a dataset asks to be cited, as BibTeX."""

import re
import textwrap
from collections.abc import Iterator
from itertools import islice
from typing import Any

from catgen.errors import DescriptorError
from catgen.regexes import lazy_regex

_CITATION_CHARS = 4000
_MOST_ENTRIES = 50
_MOST_AUTHORS = 50
_ENTRY = lazy_regex(
    r"@(?:article|book|booklet|conference|data|dataset|in(?:book|collection|proceedings)|manual|misc|online"
    r"|(?:masters|phd)?thesis|proceedings|software|techreport|unpublished)\s*\{",
    re.IGNORECASE,
)
_BRACE = lazy_regex(r"\\.|[{}]")
_REQUEST = lazy_regex(r"\bcit(?:e|ed|ation|ing)\b|bibtex|引用", re.IGNORECASE)
_CFF_TYPES = {"article": "article", "conference-paper": "inproceedings", "book": "book", "report": "techreport"}
_CFF_FIELDS = {"journal": "journal", "collection-title": "booktitle", "volume": "volume", "version": "version"}


def bibtex_in(text: str) -> str | None:
    """The first entry after a request to cite. Without a request, only a lone entry is taken for the dataset's own."""
    entries = list(_entries(text)) if "@" in text else []
    if entries and (request := _REQUEST.search(text)):
        entries = [entry for entry in entries if entry[0] > request.start()][:1] or entries
    return entries[0][1] if len(entries) == 1 else None


def first_entry(text: str) -> str | None:
    return next((entry for _, entry in _entries(text)), None)


def _entries(text: str) -> Iterator[tuple[int, str]]:
    for opening in islice(_ENTRY.finditer(text), _MOST_ENTRIES):
        depth, start = 0, opening.start()
        for brace in _BRACE.finditer(text, start, start + _CITATION_CHARS):
            depth += (brace[0] == "{") - (brace[0] == "}")
            if not depth:
                margin = text[text.rfind("\n", 0, start) + 1 : start]
                entry = text[start : brace.end()].replace("\r\n", "\n")
                yield start, textwrap.dedent(margin + entry if margin.isspace() else entry).strip()
                break


def bibtex_of_cff(text: str) -> str | None:
    """A CITATION.cff's preferred citation, or else the work that it describes."""
    from catgen.model.document import parse

    try:
        values = parse("CITATION.cff", text).values
    except DescriptorError:
        return None
    preferred = values.get("preferred-citation")
    work = preferred if isinstance(preferred, dict) else values
    if not (title := _text(work, "title")):
        return None
    listed = work.get("authors")
    authors = [name for each in (listed if isinstance(listed, list) else []) if (name := _author(each))]
    year = _text(work, "year") or _text(work, "date-released")[:4]
    fields = {
        "title": title,
        "author": " and ".join(authors[:_MOST_AUTHORS] + ["others"] * (len(authors) > _MOST_AUTHORS)),
        **{name: _text(work, key) for key, name in _CFF_FIELDS.items()},
        "year": year,
        "doi": _text(work, "doi"),
        "url": _text(work, "url") or _text(work, "repository-code"),
    }
    key = re.sub("[^a-z0-9]", "", f"{(authors or [title])[0].split(',')[0][:30]}{year}".lower()) or "dataset"
    lines = [f"  {name} = {{{value}}}" for name, value in fields.items() if value]
    return ",\n".join([f"@{_CFF_TYPES.get(_text(work, 'type'), 'misc')}{{{key}", *lines]) + "\n}"


def _author(author: Any) -> str:
    if not isinstance(author, dict):
        return ""
    if name := _text(author, "name"):
        return f"{{{name}}}"  # an institution, which BibTeX must not divide into names
    family = f"{_text(author, 'name-particle')} {_text(author, 'family-names')}".strip()
    return ", ".join(filter(None, (family, _text(author, "given-names"))))


def _text(values: dict[str, Any], key: str) -> str:
    value = values.get(key)
    text = "" if value is None or isinstance(value, list | dict) else " ".join(str(value)[:300].split())
    text = re.sub(r"[{}\\]", "", text)
    return text if key in ("doi", "url", "repository-code") else re.sub("[&%#]", r"\\\g<0>", text)
