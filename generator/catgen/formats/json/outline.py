"""A JSON text of any size in bounded memory: its large containers keep their first items and count the rest."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from catgen.formats._shared.faults import cut_record, too_deep
from catgen.formats.base import Damage
from catgen.formats.base.values import TOO_LARGE
from catgen.formats.json.skipping import Skipper, blank_escapes
from catgen.formats.json.values import GAP, parse
from catgen.model.limits import NESTING_LEVELS
from catgen.regexes import lazy_regex

_SMALL_BYTES = 131_072
"""A value up to this size is parsed in one go."""
_TINY_BYTES = 2_000
"""The same, once `_KEPT_BYTES` are spent."""
_KEPT_BYTES = 4_000_000
_KEPT_ITEMS = 200
_KEPT_MEMBERS = 1_000
_CUT_SCALAR = lazy_regex(r"[-+.\w]*[\s\0]*")
_FINDER = json.JSONDecoder(parse_int=len, strict=False)


@dataclass(slots=True)
class LargeContainer:
    """An array or object that was not read in one go."""

    first: Any
    """Its first items as a list, or its first members as a dict."""
    length: int = 0
    last: list[Any] = field(default_factory=list)
    """Some of an array's last items, if `first` does not reach them."""
    closed: bool = False
    """False where reading stopped within it; `length` is then what was seen."""
    start: int = 0
    """Its offset in the content."""


def at_hand(value: Any) -> Any:
    """A value, or as much of a `LargeContainer` as was kept."""
    return value.first if isinstance(value, LargeContainer) else value


def length_of(value: Any) -> int:
    return value.length if isinstance(value, LargeContainer) else len(value)


def shown_value(value: Any) -> Any:
    """A value for a row: what was read only in part is `TOO_LARGE`."""
    if not isinstance(value, LargeContainer):
        return value
    if value.length > len(value.first) or not value.closed:
        return TOO_LARGE
    if type(value.first) is list:
        return list(map(shown_value, value.first))
    return {key: shown_value(member) for key, member in value.first.items()}


class Outline:
    """Reads the values of a text. Comments and commas after the last item are put up with."""

    def __init__(self, chunks: Iterator[bytes], *, skip: bool = True) -> None:
        self._chunks = chunks
        self._skip = skip
        self._text = ""  # as Latin-1, so that a character is a byte
        self._at = 0
        self._passed = 0
        self._lines = 0
        self._kept = 0
        self.damage: Damage | None = None
        self._ahead: Damage | None = None

    @property
    def offset(self) -> int:
        return self._passed + self._at

    def read(self) -> LargeContainer:
        """The top-level values. A fault ends the reading, and is left in `damage`.

        Without `skip`, reading also ends once enough items of a top-level array are kept.
        """
        top = LargeContainer([])
        try:
            self._fill(top, "", 0)
        except Damage as damage:
            self.damage = self._ahead if self._ahead and damage.code == "truncated" else damage
        else:
            self.damage = self._ahead if top.closed else None
        return top

    def _pull(self) -> bytes:
        try:
            return next(self._chunks, b"")
        except Damage as damage:
            self._ahead = damage
            return b""

    def _restart(self, rest: str, passed: int, lines: int) -> None:
        self._text, self._at = rest, 0
        self._passed += passed
        self._lines += lines

    def _peek(self) -> str:
        """The next character that matters, with `_SMALL_BYTES` at hand from there; empty at the end."""
        while True:
            gap = GAP.match(self._text, self._at)
            end = gap.end() if gap else self._at
            if len(self._text) - end >= _SMALL_BYTES or not (chunk := self._pull()):
                self._at = end
                return self._text[end : end + 1]
            if end - self._at > _SMALL_BYTES:
                self._at = end
            rest = self._text[self._at :] + chunk.decode("latin-1")
            self._restart(rest, self._at, self._text.count("\n", 0, self._at))

    def _fault(self) -> Damage:
        if len(self._text) - self._at < _SMALL_BYTES and _CUT_SCALAR.fullmatch(self._text, self._at):
            return cut_record()
        line = self._lines + self._text.count("\n", 0, self._at) + 1
        return Damage("malformed", f"is not valid JSON at line {line:,}; mend it there")

    def _fill(self, large: LargeContainer, closer: str, depth: int) -> None:
        if depth > NESTING_LEVELS:
            raise too_deep()
        keyed = closer == "}"
        while (char := self._peek()) != closer:
            enough = _KEPT_MEMBERS if keyed else _KEPT_ITEMS
            spent = self._kept > _KEPT_BYTES * (2 if keyed else 1)
            if char and large.length and (large.length >= enough or spent):
                if self._skip or depth > 1:
                    self._skip_rest(large, closer, depth)
                return
            key = self._key() if keyed else None
            value = self._start_value(depth)
            if keyed:
                large.first[key] = value
            else:
                large.first.append(value)
            large.length += 1
            if isinstance(value, LargeContainer):
                self._fill(value, "]" if type(value.first) is list else "}", depth + 1)
                if not value.closed:
                    return
            if (char := self._peek()) == ",":
                self._at += 1
            elif closer and char != closer:
                raise self._fault()
        self._at += len(closer)
        large.closed = True

    def _key(self) -> str:
        if self._peek() != '"':
            raise self._fault()
        key = self._start_value(0)
        if self._peek() != ":":
            raise self._fault()
        self._at += 1
        return str(key)

    def _start_value(self, depth: int) -> Any:
        """The next value, or an empty `LargeContainer` after its opening bracket."""
        char = self._peek()
        most = _SMALL_BYTES if self._kept < _KEPT_BYTES else _TINY_BYTES
        for size in (_TINY_BYTES, most):
            with suppress(ValueError, RecursionError):
                window = self._text[self._at : self._at + size]
                if (end := _FINDER.raw_decode(window)[1]) < size - 2:  # a number may go on after "1e+"
                    value = parse(window[:end].encode("latin-1"), NESTING_LEVELS - depth)
                    self._at += end
                    self._kept += end
                    return value
        if char == '"':
            return self._long_string(most)
        if char not in ("[", "{"):
            raise self._fault()
        self._at += 1
        return LargeContainer([] if char == "[" else {}, start=self.offset)

    def _rest(self) -> Iterator[bytes]:
        rest = self._text[self._at :].encode("latin-1")
        self._restart("", self._at, self._text.count("\n", 0, self._at))
        return chain([rest], iter(self._pull, b""))

    def _long_string(self, most: int) -> Any:
        start = self._text[self._at : self._at + most].encode("latin-1")
        fault = self._fault()
        self._at += 1
        for chunk, blanked in blank_escapes(self._rest()):
            end = blanked.find(b'"') + 1
            self._restart(chunk[end:].decode("latin-1") if end else "", end or len(chunk), 0)
            if end:
                break
        else:
            raise cut_record()
        self._kept += most
        for cut in range(8):  # the start may end within an escape
            with suppress(ValueError):
                return parse(start[: len(start) - cut] + b'"')
        raise fault

    def _skip_rest(self, large: LargeContainer, closer: str, depth: int) -> None:
        skipper = Skipper(closer, depth)
        try:
            rest = skipper.skip(self._rest())
        finally:
            large.length += skipper.items
            self._passed += skipper.size
            self._lines += skipper.lines
        self._text = rest.decode("latin-1")
        large.closed = True
        if closer != "}":
            large.last = skipper.last_items()
