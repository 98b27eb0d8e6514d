"""ARFF's attributes, and the dense, sparse and relational rows that they describe."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from catgen.formats._shared.fields import unique_names
from catgen.formats.base.values import RawRow
from catgen.frozen import frozen
from catgen.model.facts import Field, FieldType
from catgen.model.limits import NESTING_LEVELS
from catgen.regexes import lazy_regex

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = lazy_regex(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_CELL = lazy_regex(rf"\s*+((?:\d++\s++)?(?:{_QUOTED})|[^,]*+)\s*+(,|\Z)")
_COMMENTED = lazy_regex(rf"""((?:{_QUOTED}|[^%'"])*+)%.*""")
_WEIGHT = lazy_regex(r",\s*\{[^{},]*\}\Z")
_ESCAPE = lazy_regex(r"\\(.)")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t"}
_TYPES: dict[str, FieldType] = {"numeric": "float", "real": "float", "integer": "int", "relational": "list"}


@frozen
class Attribute:
    name: str
    native: str
    labels: tuple[str, ...] = ()
    members: tuple["Attribute", ...] = ()
    """Those of a relational attribute, whose value is a table."""

    @property
    def field(self) -> Field:
        members = [member.field for member in self.members]
        return Field(name=self.name, type=_TYPES.get(self.native, "text"), native=self.native, fields=members)

    @property
    def zero(self) -> Any:
        """Its value where a sparse row leaves it out."""
        return self.labels[0] if self.labels else {"float": 0.0, "int": 0}.get(_TYPES.get(self.native, ""))

    def value(self, cell: str) -> Any:
        if cell in ("?", ""):
            return None
        text = _unquoted(cell)
        if self.members:
            return [_row(self.members, line) for line in text.split("\n") if line.strip()]
        if self.native not in _TYPES:
            return text
        number = float(text)
        if self.native == "integer" and number.is_integer():
            return int(text) if text.lstrip("-").isdecimal() else int(number)
        return number


class ArffHeader:
    """Raises ValueError for a header or a row that breaks the rules."""

    def __init__(self, lines: list[str]) -> None:
        self._attributes = _attributes(iter(lines), NESTING_LEVELS // 10)
        self.fields = [attribute.field for attribute in self._attributes]

    def row(self, line: str) -> RawRow:
        if "%" in line and (commented := _COMMENTED.fullmatch(line)):
            line = commented[1].rstrip()
        return _row(self._attributes, _WEIGHT.sub("", line) if line.endswith("}") else line)


def _attributes(lines: Iterator[str], levels: int) -> tuple[Attribute, ...]:
    found = []
    for line in lines:
        if line.lower().startswith("@end"):
            break
        if declared := _ATTRIBUTE.fullmatch(line):
            name, type_ = _unquoted(declared[1]), declared[2]
            if type_.startswith("{"):
                found.append(Attribute(name, "nominal", tuple(map(_unquoted, _cells(type_[1 : type_.rfind("}")])))))
            else:
                native = re.split(r"\W", type_.lower(), maxsplit=1)[0]
                members = _attributes(lines, levels - 1) if native == "relational" and levels else ()
                found.append(Attribute(name, native, members=members))
    if not found:
        raise ValueError("no attributes")
    names = unique_names(each.name for each in found)
    return tuple(replace(each, name=name) for each, name in zip(found, names, strict=True))


def _row(attributes: tuple[Attribute, ...], line: str) -> RawRow:
    if line.startswith("{"):
        return _sparse_row(attributes, line)
    cells = _cells(line)
    if len(cells) == 1 < len(attributes):  # Weka also takes tabs and spaces
        cells = re.findall(rf"{_QUOTED}|\S+", line)
    elif len(cells) == len(attributes) + 1 and not cells[-1]:
        cells.pop()
    return {attribute.name: attribute.value(cell) for attribute, cell in zip(attributes, cells, strict=True)}


def _sparse_row(attributes: tuple[Attribute, ...], line: str) -> RawRow:
    if not line.endswith("}"):
        raise ValueError("an open brace")
    row = {attribute.name: attribute.zero for attribute in attributes}
    for cell in filter(None, _cells(line[1:-1])):
        index, value = cell.split(None, 1)
        if not 0 <= int(index) < len(attributes):
            raise ValueError("no such attribute")
        row[attributes[int(index)].name] = attributes[int(index)].value(value)
    return row


def _cells(text: str) -> list[str]:
    if "'" not in text and '"' not in text:
        return [cell.strip() for cell in text.split(",")]
    cells, at = [], 0
    while found := _CELL.match(text, at):
        cells.append(found[1].strip())
        if not found[2]:
            break
        at = found.end()
    return cells


def _unquoted(cell: str) -> str:
    if not cell.startswith(("'", '"')):
        return cell
    if len(cell) < 2 or cell[-1] != cell[0]:
        raise ValueError("an open quote")
    return _ESCAPE.sub(lambda found: _ESCAPED.get(found[1], found[1]), cell[1:-1])
