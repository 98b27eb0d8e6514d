"""What a server sends in place of a file: a web page, or an error in XML, JSON or plain words."""

import json
import re
from contextlib import suppress
from enum import Enum, auto
from typing import Any

from catgen.formats.base import Damage
from catgen.regexes import lazy_regex

PAGE_BYTES = 262_144
"""A page is looked for in this much of a file's end."""

_BODY_BYTES = 2_048
_PAGE_START = lazy_regex(
    rb"(?:<\?xml[^<>]*>\s*)?(?:<!doctype\s+html[^<>]*>(?:\s*(?:<!--.{0,200}?-->\s*)*+<html\b)?|<html\b|(?-i:<Error>))",
    re.IGNORECASE | re.DOTALL,
)
_PAGE_END = lazy_regex(rb"(?:</html>|</body>|(?-i:</Error>))(?:\s|<!--[^<>]*-->)*+\Z", re.IGNORECASE)
_REFUSAL = (
    rb"(?:(?:entry|page|file|repository|revision) )?not found|forbidden|unauthori[sz]ed|(?:access|permission) denied"
    rb"|bad (?:request|gateway|credentials)|internal server error|service (?:temporarily )?unavailable"
    rb"|gateway time-?out|too many requests|(?:quota|rate limit) exceeded|invalid (?:username or password|credentials)"
    rb"|virus scan warning|just a moment|moved (?:permanently|temporarily)|sign[- ]in|log ?in|not authenticated"
)
_IS_REFUSAL = lazy_regex(rb"\W*(?:error\W*)?(?:[345]\d\d\W*)?(?:%b)\W*" % _REFUSAL, re.IGNORECASE)
_TELLING = lazy_regex(
    rb"<Error>\s*<Code>|<(?:title|h1)[^<>]*>(?:[^<>]{0,40}[-|:] )?\s*(?:error\W*)?"
    rb"(?:[345]\d\d\b|(?:error|%b)\W*?(?:<|[-|:\x80-\xff]))" % _REFUSAL,
    re.IGNORECASE,
)
_ERROR_KEYS = (
    *("error", "errors", "error_description", "error_summary", "message", "detail", "details", "code", "status"),
    *("statuscode", "status_code", "success", "documentation_url", "requestid", "request_id"),
)
_JSON_START = lazy_regex(rb'\{\s*"(?i:%b)"\s*:' % "|".join(_ERROR_KEYS).encode())


class PageCheck(Enum):
    """Which pages in a file are damage."""

    ANY = auto()
    """One page among rows."""
    TELLING = auto()
    """One whose title tells of an error, since prose may well end in HTML: an e-mail, a tutorial."""
    NONE = auto()
    """The dataset is one of web pages."""


def error_page(*, whole: bool) -> Damage:
    place = "in place of its data" if whole else "after some of its data"
    return Damage("malformed", f"holds a web page or a server's error message {place}; download it again")


def starts_page(text: bytes) -> bool:
    return _PAGE_START.match(text[:_BODY_BYTES].lstrip()) is not None


def has_several_pages(text: bytes) -> bool:
    """Whether HTML is what the text is made of, and no accident."""
    first = _PAGE_START.search(text)
    return bool(first and _PAGE_START.search(text, first.end()))


def find_error_page(end: bytes, head: bytes, check: PageCheck) -> int | None:
    """Where a page starts that takes up the rest of a file's `end`. `head` is empty if that is the whole file."""
    if check is PageCheck.NONE:
        return None
    if not head and len(end) < 100 and _IS_REFUSAL.fullmatch(end):
        return 0
    last = max(0, len(end) - _BODY_BYTES)
    if end.find(b"</", last) < 0 or not _PAGE_END.search(end, last):
        return _find_json_error(end, last, head)
    start = _PAGE_START.search(end)
    if not start or _PAGE_START.search(head) or has_several_pages(end):
        return None
    page = end[start.start() :]
    is_cell = end[: start.start()].endswith((b",", b";", b"\t", b"|")) and b"\n" not in page.rstrip()
    return start.start() if _TELLING.search(page) or (check is PageCheck.ANY and not is_cell) else None


def _find_json_error(end: bytes, last: int, head: bytes) -> int | None:
    """A last object such as `{"error": "Repository not found"}`, with a key that no earlier row has."""
    if not end[last:].rstrip().endswith(b"}"):
        return None
    for start in _JSON_START.finditer(end, last):
        with suppress(ValueError, RecursionError):
            body = json.loads(end[start.start() :])
            earlier = head + end[: start.start()]
            if _is_error(body) and any(json.dumps(key).encode() not in earlier for key in body):
                return start.start()
    return None


def _is_error(body: dict[str, Any]) -> bool:
    body = {key.lower(): value for key, value in body.items()}
    if not body.keys() <= set(_ERROR_KEYS):
        return False
    said = (value.encode(errors="replace") for value in body.values() if type(value) is str)
    has_error = isinstance(body.get("error") or body.get("errors"), str | dict | list)
    return has_error or any(map(_IS_REFUSAL.fullmatch, said))
