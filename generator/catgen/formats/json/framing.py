"""Whether a text is JSON Lines or a JSON document, going by its start."""

import re
from collections.abc import Iterator
from itertools import islice

from catgen.conventions.files import suffix_of
from catgen.formats._shared.decoding import ends_lines_with_cr
from catgen.formats.base import Damage
from catgen.formats.json.locating import WRAPPERS
from catgen.formats.json.values import COMMENTS, LINE_SUFFIXES, SUFFIXES, parse
from catgen.regexes import lazy_regex

_PREAMBLE = lazy_regex(rb"(?:\s++|(?://|#|```)[^\r\n]*+|/\*.*?\*/)*+", re.DOTALL)
_RECORDS = lazy_regex(rb'(?:\[\s*)?\{\s*"(?:[^"\\\n]|\\.)*+"\s*:')
_LINE = lazy_regex(rb"[^\n]+")
_WRAPPED = lazy_regex(rb'\{[^\[]{0,1000}?"(?:%s)"\s*:\s*\[\s*\{' % "|".join(WRAPPERS[:3]).encode())
_LINES_LOOKED_AT = 6


def body_of(head: bytes) -> bytes:
    """A text from where its first value should start."""
    preamble = _PREAMBLE.match(head)
    body = head[preamble.end() if preamble else 0 :]
    return body.replace(b"\r", b"\n") if ends_lines_with_cr(body) else body


def is_json(body: bytes, suffix: str) -> bool:
    """Under another name it takes a record to tell JSON from a text that opens with a bracket."""
    if suffix not in SUFFIXES + LINE_SUFFIXES:
        return bool(_RECORDS.match(body))
    return body.startswith((b"{", b"[")) or any(map(_is_value, _first_lines(body)))


def is_lines(body: bytes, name: str, *, whole: bool) -> bool | None:
    """Whether a JSON text has one record a line. None if its first line does not end within `body`."""
    if not body.startswith((b"{", b"[")):
        return bool(body) or suffix_of(name) not in SUFFIXES
    lines = _first_lines(body)
    first, second = next(lines), next(lines, None)
    if second and _is_value(first):
        return not second.startswith(b",") and second.strip() not in (b"{", b"[")
    if second:  # a broken first record, or a document over many lines
        others = [second, *lines]
        records = sum(line.startswith(b"{") and _is_value(line) for line in others)
        opens = first.startswith(b"[") or first.rstrip().endswith((b"[", b"{", b":", b"},"))
        return not opens and 2 * records > len(others) - (not whole)
    if not whole:
        return None
    return is_lines_by_name(body, suffix_of(name))


def is_lines_by_name(body: bytes, suffix: str) -> bool:
    """The choice where there is no second line to go by."""
    if body.startswith(b"[") and (suffix not in LINE_SUFFIXES or _RECORDS.match(body)):
        return False
    return suffix not in SUFFIXES and not _WRAPPED.match(body)


def _first_lines(body: bytes) -> Iterator[bytes]:
    lines = (found[0] for found in _LINE.finditer(body))
    return islice((line for line in lines if line.strip() and not line.startswith(COMMENTS)), _LINES_LOOKED_AT)


def _is_value(line: bytes) -> bool:
    if len(line) > 1_000_000:
        return line[:1] + line[-100:].rstrip()[-1:] in (b"{}", b"[]")
    try:
        parse(line)
    except ValueError:
        return False
    except Damage:
        return True
    return True
