"""YAML text to values, with the position of each, within the stated limits.

Values are built straight from libyaml's events. That is several times quicker than PyYAML's constructor, and a hostile
file is refused at the first event past a limit. What people type stays text for the models to interpret, so `no` and
`1.10` survive; under `TYPED_KEYS` a scalar is a number, a boolean or a time where YAML 1.1 and 1.2 agree that it is.
"""

import codecs
import math
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import yaml
from yaml.cyaml import CParser  # type: ignore[attr-defined]

from catgen.errors import DescriptorError, Fault
from catgen.model.limits import DESCRIPTOR_READ_BYTES, NESTING_LEVELS
from catgen.model.units import format_size
from catgen.regexes import lazy_regex

Key = tuple[str | int, ...]

BLOCK_KEY = "crawled"
TYPED_KEYS = frozenset({BLOCK_KEY, "extra", "options"})
BOM = "\ufeff"
MAX_DIGITS = 4000

_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_WORDS = dict.fromkeys(_NULLS) | {
    spelling: value for value in (True, False) for spelling in (str(value), str(value).lower(), str(value).upper())
}
_TYPED = lazy_regex(
    rf"(?P<int>[-+]?(?:0|[1-9][0-9]{{0,{MAX_DIGITS}}}))"
    r"|(?P<float>[-+]?[0-9]+\.[0-9]*(?:[eE][-+][0-9]+)?)"
    r"|(?P<time>[0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9:.]+(?:Z|[-+][0-9:]+))"
)
_PLAIN_TAGS = {"!"} | {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "map", "seq")}
_BREAK = lazy_regex("\r\n|[\r\n\x85\u2028\u2029]")
_CONFLICT = lazy_regex(r"^<{7}(?: |\r?$)|^>{7}(?: |\r?$)|^={7}\r?$", re.MULTILINE)
_TOO_DEEP = (f"values nest deeper than {NESTING_LEVELS} levels", "flatten them")
_QUOTE = "put a value in double quotes if it holds `: ` or starts with one of @ ` % * & ! # [ {"


class Position(NamedTuple):
    """Where a value is written, as libyaml's marks."""

    key: Any
    """The start of its key, or of the value itself in a list."""
    start: Any
    end: Any
    """Just after its last character; comments that follow are outside."""
    flow: bool
    """Whether it is a collection in brackets."""


@dataclass(frozen=True)
class YamlDocument:
    file: str
    text: str
    values: dict[str, Any]
    positions: dict[Key, Position]
    """Inside `crawled`, only its own keys have a position."""
    faults: list[Fault]
    """Mistakes that did not stop the parsing."""

    def line(self, *key: str | int) -> int:
        """The line of a value, or of the nearest one around it that has a position."""
        while key and key not in self.positions:
            key = key[:-1]
        return int(self.positions[key].key.line) + 1 if key else 1

    def fault(self, key: Key, cause: str, remedy: str) -> Fault:
        return Fault(self.file, self.line(*key), cause, remedy)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [int(self.text.startswith(BOM)), *(found.end() for found in _BREAK.finditer(self.text))]

    def line_start(self, line: int) -> int:
        """The offset in `text` of a line, counted from 0; the text's end if there is no such line."""
        return self._line_starts[line] if line < len(self._line_starts) else len(self.text)

    def offset(self, mark: Any) -> int:
        return self.line_start(mark.line) + int(mark.column)

    def after(self, mark: Any) -> int:
        """The offset of the first line that starts at or after a mark."""
        return self.line_start(mark.line + (mark.column > 0))

    @property
    def newline(self) -> str:
        found = re.search("\r\n|\r|\n", self.text)
        return found[0] if found else "\n"


def timestamp(moment: datetime) -> str:
    """The one spelling of a time: `2026-07-22T13:57:00Z`."""
    utc = moment.astimezone(UTC) if moment.tzinfo else moment
    return utc.replace(tzinfo=None).isoformat() + "Z"


def encoding_of(content: bytes) -> str:
    """A codec that gives the same bytes back, byte order mark included."""
    return {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}.get(content[:2], "utf-8")


def decode(file: str, content: bytes, limit: int = DESCRIPTOR_READ_BYTES) -> str:
    if len(content) > limit:
        raise _refusal(file, 0, f"the file is larger than {format_size(limit)}", "move long text elsewhere and link it")
    try:
        return content.decode(encoding_of(content))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start)
        raise _refusal(file, line, "the file is not UTF-8 text", "save it as UTF-8") from None


def parse(file: str, text: str, *, typed: bool = False) -> YamlDocument:
    """Read a map of keys. Raises `DescriptorError` if the text cannot be read to its end."""
    if any(marker * 7 in text for marker in "<=>") and (found := _CONFLICT.search(text)):
        line = text.count("\n", 0, found.start())
        raise _refusal(file, line, "a merge conflict is unresolved", "keep one side and delete the marker lines")
    builder = _Builder(file, text.removeprefix(BOM))
    try:
        return YamlDocument(file, text, builder.document(typed), builder.positions, builder.faults)
    except yaml.MarkedYAMLError as error:
        fault = _syntax_fault(file, text, error)
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        fault = Fault(file, line, f"broken YAML: {error.reason}", "delete the character")
    raise DescriptorError([*builder.faults, fault])


def _refusal(file: str, line_from_0: int, cause: str, remedy: str) -> DescriptorError:
    return DescriptorError([Fault(file, line_from_0 + 1, cause, remedy)])


def _syntax_fault(file: str, text: str, error: yaml.MarkedYAMLError) -> Fault:
    context = error.context or ""
    unclosed = any(word in context for word in ("quoted scalar", "flow", "simple key"))
    mark = error.context_mark if unclosed else error.problem_mark
    line = mark.line if mark else 0
    lines = _BREAK.split(text, line + 1)
    if "nesting depth" in (error.problem or ""):  # libyaml looks ahead, and may meet its own limit first
        return Fault(file, line + 1, *_TOO_DEEP)
    written = lines[min(line, len(lines) - 1)]
    if re.match(r" *\t", written):
        remedy = "indent with spaces, not tabs"
    elif re.search("^ *\xa0|[:-]\xa0", written):
        remedy = "this line has a no-break space, as text from a web page often does: type a plain one"
    elif "escape" in (error.problem or "") or "hexdecimal" in (error.problem or ""):
        remedy = "put text with backslashes in single quotes"
    elif "simple key" in context:
        remedy = "write `key: value` with a space after the colon, and indent the further lines of a value"
    else:
        remedy = f"{'close the quote or bracket' if unclosed else 'check the indentation'}, and {_QUOTE}"
    return Fault(file, line + 1, f"broken YAML: {error.problem} {context}".rstrip(), remedy)


@lru_cache(maxsize=4096)
def _resolve(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    if text[0] > "9" or not (found := _TYPED.fullmatch(text)):
        return text
    if found.lastgroup == "int":
        return int(text)
    if found.lastgroup == "float":
        return number if math.isfinite(number := float(text)) else text
    try:
        return timestamp(datetime.fromisoformat(text))
    except (ValueError, OverflowError):
        return text


def _depth(value: Any) -> int:
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)


class _Builder:
    def __init__(self, file: str, text: str) -> None:
        self.file = file
        self.next = CParser(text).get_event
        self.positions: dict[Key, Position] = {}
        self.faults: list[Fault] = []
        self.anchors: dict[str, tuple[Any, int, int]] = {}
        self.size = len(text)
        self.last: Any = None  # the latest event that stands for characters in the text

    def fault(self, event: Any, cause: str, remedy: str) -> Fault:
        return Fault(self.file, event.start_mark.line + 1, cause, remedy)

    def refuse(self, event: Any, cause: str, remedy: str) -> DescriptorError:
        return DescriptorError([*self.faults, self.fault(event, cause, remedy)])

    def document(self, typed: bool) -> dict[str, Any]:
        self.next()
        if type(self.next()) is yaml.StreamEndEvent:
            return {}
        first = self.next()
        values = self.node(first, (), 0, typed)
        self.note_position((), first, first)
        if not isinstance(values, dict | None):
            raise self.refuse(first, "the file is not a map of keys", "write one `key: value` a line")
        while type(event := self.next()) is not yaml.StreamEndEvent:
            if isinstance(event, yaml.NodeEvent) and getattr(event, "value", None) != "":
                raise self.refuse(event, "a second YAML document starts here", "delete the `---` above it")
        return values or {}

    def note_position(self, key: Key, named: Any, first: Any) -> None:
        flow = bool(getattr(first, "flow_style", False))
        self.positions[key] = Position(named.start_mark, first.start_mark, self.last.end_mark, flow)

    def node(self, event: Any, key: Key | None, depth: int, typed: bool) -> Any:
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self.alias(event, depth)
        if event.tag is not None and event.tag not in _PLAIN_TAGS:
            raise self.refuse(event, "YAML tags are not read", "quote a value that starts with `!`, or delete the tag")
        size = self.size
        if kind is yaml.ScalarEvent:
            self.last = event
            value = event.value
            if event.implicit[0]:
                value = _resolve(value) if typed else None if value in _NULLS else value
        else:
            self.nest(event, depth + 1)
            value = (self.mapping if kind is yaml.MappingStartEvent else self.sequence)(event, key, depth + 1, typed)
        if event.anchor is not None:
            expanded = self.last.end_mark.index - event.start_mark.index + self.size - size
            self.anchors[event.anchor] = (value, expanded, _depth(value))
        return value

    def nest(self, event: Any, depth: int) -> None:
        if depth > NESTING_LEVELS:
            raise self.refuse(event, *_TOO_DEEP)

    def alias(self, event: Any, depth: int) -> Any:
        if event.anchor not in self.anchors:
            raise self.refuse(event, "an alias has no anchor before it", "quote a value that starts with `*`")
        value, size, levels = self.anchors[event.anchor]
        self.last = event
        self.size += size
        self.nest(event, depth + levels)
        if self.size > DESCRIPTOR_READ_BYTES:
            cause = f"the file is larger than {format_size(DESCRIPTOR_READ_BYTES)} with its aliases expanded"
            raise self.refuse(event, cause, "use fewer aliases")
        return value

    def sequence(self, start: Any, key: Key | None, depth: int, typed: bool) -> list[Any]:
        items: list[Any] = []
        while type(event := self.next()) is not yaml.SequenceEndEvent:
            inner = None if key is None else (*key, len(items))
            items.append(self.node(event, inner, depth, typed))
            if inner:
                self.note_position(inner, event, event)
        if start.flow_style:
            self.last = event
        return items

    def mapping(self, start: Any, key: Key | None, depth: int, typed: bool) -> dict[str, Any]:
        values: dict[str, Any] = {}
        merged: list[Any] = []
        while type(named := self.next()) is not yaml.MappingEndEvent:
            if type(named) is not yaml.ScalarEvent:
                raise self.refuse(named, "a key is not text", _QUOTE)
            name, event = named.value, self.next()
            if name in values:
                self.faults.append(self.fault(named, f"the key {name[:80]!r} is repeated", "join the two into one"))
            if name == "<<" and named.implicit[0]:
                sources = self.node(event, None, depth, typed)
                merged += sources if isinstance(sources, list) else [sources]
            elif key is None:
                values[name] = self.node(event, None, depth, typed)
            else:
                values[name] = self.placed(named, event, (*key, name), depth, typed or name in TYPED_KEYS)
        if start.flow_style:
            self.last = named
        for source in merged:
            if not isinstance(source, dict):
                raise self.refuse(start, "`<<` merges something that is not a map", "point it at a map")
            values.update({name: value for name, value in source.items() if name not in values})
        return values

    def placed(self, named: Any, event: Any, key: Key, depth: int, typed: bool) -> Any:
        anchors = dict(self.anchors) if key == (BLOCK_KEY,) else self.anchors
        value = self.node(event, None if key[:-1] == (BLOCK_KEY,) else key, depth, typed)
        self.anchors = anchors  # a crawl rewrites the block, so nothing outside may lean on its anchors
        self.note_position(key, named, event)
        return value
