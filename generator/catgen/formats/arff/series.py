"""The header and rows of sktime's and aeon's `.ts` files, and of the Monash archive's `.tsf`."""

from catgen.formats.base.values import RawRow
from catgen.model.facts import Field
from catgen.regexes import lazy_regex

_STAMPED = lazy_regex(r"\(([^()]*),([^(),]*)\)")
_DIMENSION_END = lazy_regex(r":(?![^()]*\))")


class SeriesHeader:
    """Raises ValueError for a header or a row that breaks the rules."""

    def __init__(self, lines: list[str]) -> None:
        declared = [line.split() for line in lines]
        said = {words[0].lower(): words[1].lower() for words in declared if len(words) > 1}
        self._attributes = [words[1] for words in declared if words[0].lower() == "@attribute" and len(words) > 1]
        self._stamped = said.get("@timestamps") == "true"
        self._label = next((name for name in ("class", "target") if said.get(f"@{name}label") == "true"), None)
        self._univariate = bool(self._attributes) or said.get("@univariate") == "true"
        self._dimensions = 1 if self._univariate else int(said.get("@dimensions", 0))
        self.fields = [Field(name=name, type="text") for name in self._attributes]
        self.fields.append(Field(name="series", type="list"))
        if self._stamped:
            self.fields.append(Field(name="times", type="list"))
        if self._label:
            self.fields.append(Field(name="label", type="text" if self._label == "class" else "float"))

    def row(self, line: str) -> RawRow:
        """`series` is a list of values, or a list of such lists where there are several dimensions."""
        parts = _DIMENSION_END.split(line) if self._stamped else line.split(":")
        label = parts.pop().strip() if self._label else None
        row: RawRow = dict(zip(self._attributes, parts, strict=False))
        dimensions = parts[len(self._attributes) :]
        if not dimensions or label == "" or self._dimensions not in (0, len(dimensions)):
            raise ValueError("other dimensions than declared")
        if self._stamped:
            pairs = list(map(_STAMPED.findall, dimensions))
            row["series"] = [[_number(value) for _, value in each] for each in pairs]
            row["times"] = [[time.strip() for time, _ in each] for each in pairs]
        else:
            row["series"] = [list(map(_number, each.split(","))) if each.strip() else [] for each in dimensions]
        if self._univariate:
            row |= {name: row[name][0] for name in ("series", "times") if name in row}
        if label:
            row["label"] = label if self._label == "class" else _number(label)
        return row


def _number(cell: str) -> float | None:
    return None if cell.strip() == "?" else float(cell)
