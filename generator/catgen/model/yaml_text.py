"""JSON values to YAML text that means the same under YAML 1.1 and 1.2, and edits that keep every other byte."""

import re
from functools import lru_cache
from json.encoder import encode_basestring
from typing import Any

from catgen.model.document import BOM, YamlDocument
from catgen.regexes import lazy_regex

_PLAIN = lazy_regex(r"(?:[_$]*[^\W\d_]|/)[\w./+=()<>-]*+(?: [\w./+=()<>-]++)*+")
_RESERVED = frozenset({"y", "n", "yes", "no", "on", "off", "true", "false", "null", "nan", "inf", "infinity"})
# What YAML forbids or takes for a line break, and what would reorder the text on a reviewer's screen.
_UNSAFE = "\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff"
_ESCAPED = lazy_regex(f"[{_UNSAFE}]")
_NOT_LITERAL = lazy_regex(rf"[\x00-\x09\x0b-\x1f{_UNSAFE}]|\A\s|[^\S\n]$|\n\n\Z", re.MULTILINE)
_SIMPLE_KEY_CHARS = 250  # YAML looks 1,024 characters ahead for a key's colon; some parsers count bytes
_SHORT_LIST_CHARS = 80
_ONLY_INTEGERS = {int}


class Unquoted(str):
    """Text to write as it is: a time."""


def _quote(text: str) -> str:
    if _PLAIN.fullmatch(text) and (len(text) > 8 or text.lower() not in _RESERVED):
        return text
    return _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", encode_basestring(text))


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    quoted = _quote(name)
    return f"{quoted}:" if len(quoted) <= _SIMPLE_KEY_CHARS else f"? {quoted} :"


def flow(value: Any) -> str:
    """A value on one line."""
    kind = type(value)
    if kind is str:
        return _quote(value)
    if kind is int:
        return str(value)
    if kind is dict:
        entries = [f"{_key(name)} {item if type(item) is int else flow(item)}" for name, item in value.items()]
        return f"{{{', '.join(entries)}}}"
    if kind is list:
        if set(map(type, value)) == _ONLY_INTEGERS:
            return repr(value)
        return "[" + ", ".join(map(flow, value)) + "]"
    if kind is float:
        return text if "." in (text := repr(value)) else text.replace("e", ".0e")
    if kind is bool:
        return "true" if value else "false"
    return "null" if value is None else str(value)


def lines(values: dict[str, Any], indent: str = "") -> list[str]:
    """A map with a line for each key, each key of a map in it, and each item of a long list."""
    found = []
    for name, value in values.items():
        found += _entry(_key(name), value, indent, unfold=True)
    return found


def _entry(key: str, value: Any, indent: str, *, unfold: bool) -> list[str]:
    head, inner = indent + key, indent + "  "
    if key.startswith("?"):
        return [head.removesuffix(" :"), f"{indent}: {flow(value)}"]
    if unfold and value and type(value) is dict:
        return [head, *(line for name, item in value.items() for line in _entry(_key(name), item, inner, unfold=False))]
    if value and type(value) is list:
        items = list(map(flow, value))
        if type(value[0]) is dict or sum(map(len, items)) > _SHORT_LIST_CHARS:
            return [head, *[f"{inner}- {item}" for item in items]]
        return [f"{head} [{', '.join(items)}]"]
    if type(value) is str and "\n" in value and not _NOT_LITERAL.search(value):
        body = value.removesuffix("\n").split("\n")
        return [f"{head} {'|' if value.endswith(chr(10)) else '|-'}", *(line and inner + line for line in body)]
    return [f"{head} {flow(value)}"]


def splice(document: YamlDocument, start: int, end: int, new: list[str]) -> str:
    """The text with whole lines in place of `start:end`, in the line ends that it uses."""
    before, newline = document.text[:start], document.newline
    if before.removeprefix(BOM) and not before.endswith(("\n", "\r")):
        before += newline
    return before + "".join(line + newline for line in new) + document.text[end:]


def with_key(document: YamlDocument, name: str, value: Any, *, before: str | None = None, trailer: str = "") -> str:
    """The text with one top-level key set: in its place, else above the key `before`, else last.

    `trailer` is a comment line to follow the value.
    """
    text, top, place = document.text, document.positions.get(()), document.positions.get((name,))
    if top and top.flow:
        opening = text.index("{", document.offset(top.start)) + 1
        start, end = (document.offset(place.key), document.offset(place.end)) if place else (opening, opening)
        return f"{text[:start]}{_key(name)} {flow(value)}{'' if place else ', '}{text[end:]}"
    if place and document.values[name] is None and not isinstance(value, dict | list):
        start, end = document.offset(place.start), document.offset(place.end)
        return f"{text[:start]}{' ' * (start == end)}{flow(value)}{text[end:]}"
    indent = " " * next((found.key.column for key, found in document.positions.items() if len(key) == 1), 0)
    if isinstance(value, dict) and value:
        new = [indent + _key(name), *lines(value, indent + "  ")]
    else:
        new = lines({name: value}, indent)
    if place:
        start, end = document.line_start(place.key.line), document.after(place.end)
    elif before and (before,) in document.positions:
        start = end = document.line_start(document.positions[before,].key.line)
    else:
        start = end = _end_of_keys(document)
    return splice(document, start, end, [*new, trailer] if trailer else new)


def _end_of_keys(document: YamlDocument) -> int:
    """Where a last key goes: after any closing comments, but before the end of the YAML document."""
    top = document.positions.get(())
    last = document.after(top.end) if top and document.values else None
    ending = re.compile(r"^(?:\.\.\.|---)(?=\s|\Z)", re.MULTILINE)
    found = None if last is None else ending.search(document.text, last)
    return found.start() if found else len(document.text)
