"""The items of a JSON container of any size, each parsed whole."""

import json
from collections.abc import Iterator
from typing import Any

from catgen.formats._shared.charsets import decode
from catgen.formats._shared.faults import cut_record, too_deep, too_long
from catgen.formats.base import Damage
from catgen.formats.json.values import DECODER, GAP
from catgen.model.limits import NESTING_LEVELS, RECORD_BYTES
from catgen.regexes import lazy_regex

_QUICK_DECODER = json.JSONDecoder(strict=False)
_BEYOND_ASCII = bytes(range(128, 256))
_PLAIN_GAP = lazy_regex(r"[ \t\r\n]*+(?=[^/#`])")
_LONGEST_TOKEN = 12
"""An error this near the end of the text at hand may only be a cut in `-Infinity` or in an escape."""


class JsonCursor:
    """Moves forward through a JSON text. Comments and a comma after the last item are put up with."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._undecoded = b""
        self._text = ""
        self._at = 0
        self._damage: Damage | None = None

    def items(self, closer: str, depth: int = 0) -> Iterator[tuple[Any, Any]]:
        """Keys and values, from after an opening bracket. An array's keys are None; the top level has no closer."""
        if depth > NESTING_LEVELS:
            raise too_deep()
        while self.peek() != closer:
            key = None
            if closer == "}":
                key = self._value(depth) if self.peek() == '"' else None
                if key is None or not self.take(":"):
                    raise self._fault()
            yield key, self._value(depth)
            if not self.take(",") and closer and self.peek() != closer:
                raise self._fault()
        self._at += len(closer)

    def take(self, char: str) -> bool:
        """Pass this character if it comes next."""
        found = self._text.startswith(char, self._at) or self.peek() == char
        self._at += found
        return found

    def peek(self) -> str:
        """The next character that matters; empty at the sound end."""
        if gap := _PLAIN_GAP.match(self._text, self._at):
            self._at = gap.end()
            return self._text[self._at]
        while True:
            gap = GAP.match(self._text, self._at)
            end = gap.end() if gap else self._at
            unsure = end + _LONGEST_TOKEN > len(self._text) or self._text.startswith("/*", end)
            if not unsure or not self._read_more():
                break
        self._at = end
        if end == len(self._text) and self._damage:
            raise self._damage
        return self._text[end : end + 1]

    def _read_more(self) -> bool:
        """At least double the unread text, so that a long value is not parsed too often."""
        if (unread := len(self._text) - self._at) > RECORD_BYTES:
            raise too_long()
        parts, size = [self._undecoded], 0
        try:
            while size <= min(unread, RECORD_BYTES - unread) and (chunk := next(self._chunks, b"")):
                parts.append(chunk)
                size += len(chunk)
        except Damage as damage:
            self._damage = damage
        if not (data := b"".join(parts)):
            return False
        whole = data.rstrip(_BEYOND_ASCII) if size else data  # the last character may go on in the next chunk
        self._text, self._at, self._undecoded = self._text[self._at :] + decode(whole), 0, data[len(whole) :]
        return True

    def _value(self, depth: int) -> Any:
        opener = self.peek()
        while True:
            try:
                value, end = _decode_at(self._text, self._at)
            except json.JSONDecodeError as error:
                unfinished = error.pos + _LONGEST_TOKEN > len(self._text) or error.msg.startswith("Unterminated")
                if not unfinished or not self._read_more():
                    break
            else:
                may_go_on = type(value) in (int, float) and end + 2 >= len(self._text)  # as after "1e+"
                if not may_go_on or not self._read_more():
                    self._at = end
                    if may_go_on and not self.peek():
                        raise cut_record()
                    return value
        if opener not in ("[", "{"):
            raise self._fault(unfinished=unfinished)
        self._at += 1
        if opener == "{":
            return dict(self.items("}", depth + 1))
        return [value for _, value in self.items("]", depth + 1)]

    def _fault(self, *, unfinished: bool = False) -> Damage:
        if unfinished or not self.peek():
            return self._damage or cut_record()
        return Damage("malformed", "has a record that is not valid JSON; check it with a JSON validator")


def _decode_at(text: str, start: int) -> tuple[Any, int]:
    try:
        return _QUICK_DECODER.raw_decode(text, start)
    except RecursionError:
        raise too_deep() from None
    except json.JSONDecodeError:
        raise
    except ValueError:  # an integer of thousands of digits
        return DECODER.raw_decode(text, start)
