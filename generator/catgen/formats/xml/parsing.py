"""One pass over an XML text. The parser never sees the DOCTYPE, so no entity is expanded and nothing is fetched."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Protocol

from catgen.formats._shared.charsets import decode
from catgen.formats._shared.decoding import Content
from catgen.formats._shared.faults import cut, too_deep, too_long
from catgen.formats._shared.lines import sliced
from catgen.formats.base import Damage
from catgen.model.limits import NESTING_LEVELS, RECORD_BYTES
from catgen.regexes import lazy_regex

_STEP_BYTES = 65_536
_BEYOND_ASCII = bytes(range(128, 256))
_QUOTED = rb""""[^"]*+"|'[^']*+'"""
_PROLOG = lazy_regex(
    rb"""(?:\s++|<\?.*?\?>|<!--.*?-->|<!DOCTYPE(?:%b|\[(?:<!--.*?-->|%b|[^\]"'])*+\]|[^>\["'])*+>)*+"""
    % (_QUOTED, _QUOTED),
    re.DOTALL | re.IGNORECASE,
)
_OPENING = '<!DOCTYPE file SYSTEM "unread"><file>'
"""With a DTD that is not read, an unknown entity is no error. With a root of ours, a file may have several."""


class Listener(Protocol):
    def start(self, name: str, attributes: dict[str, str]) -> None: ...
    def end(self) -> None: ...
    def text(self, text: str) -> None: ...


def body_start(head: bytes) -> int:
    """Where the first element should start."""
    prolog = _PROLOG.match(head)
    return prolog.end() if prolog else 0


def parse(content: Content, listener: Listener, most: int | None = None) -> Iterator[None]:
    """Tell the listener of each element, by its name less any prefix. It pauses after each stretch of the text."""
    from xml.parsers import expat

    depth, elements = -1, 0

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth, elements
        if (depth := depth + 1) > NESTING_LEVELS:
            raise too_deep()
        if depth:
            elements += 1
            listener.start(name.rpartition(":")[2], attributes)

    def end(name: str) -> None:
        nonlocal depth
        if (depth := depth - 1) >= 0:
            listener.end()

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, listener.text
    parser.SkippedEntityHandler = lambda name, _: listener.text(f"&{name};")
    fed = 0
    try:
        for text in chain([_OPENING], _texts(content, most)):
            parser.Parse(text)
            if (fed := fed + len(text)) - parser.CurrentByteIndex > RECORD_BYTES:
                raise too_long()
            yield
    except expat.ExpatError as error:
        yield
        raise Damage("malformed", f"is not well-formed XML at line {error.lineno:,}; mend it there") from None
    if not content.stopped:
        try:
            parser.Parse("</file>", True)
        except expat.ExpatError:
            elements = 0
        yield
        if not elements:
            raise cut("inside an element")


def _texts(content: Content, most: int | None) -> Iterator[str]:
    """The text from the first element on, with the line ends before it."""
    content.extend(_STEP_BYTES)
    skipped = body_start(content.head)
    if content.head.startswith(b"<!", skipped):
        raise cut("inside its DOCTYPE") if content.ended else Damage("too-large", "has too long a DOCTYPE; remove it")
    yield "\n" * content.head.count(b"\n", 0, skipped)
    held, size = b"", 0
    for chunk in sliced(content.chunks(), _STEP_BYTES):
        if most is not None and size > most:
            content.stopped = True
            return
        data, skipped = held + chunk[skipped:], max(0, skipped - len(chunk))
        whole = data.rstrip(_BEYOND_ASCII)  # the last character may go on in the next chunk
        if len(held := data[len(whole) :]) > RECORD_BYTES // 100:
            raise too_long()
        size += len(whole)
        yield decode(whole)
    yield "" if content.stopped else decode(held)
