"""A sentence's lines as one row, with a list for each column."""

from catgen.formats.base.values import RawRow
from catgen.formats.conll.columns import WordColumns
from catgen.regexes import lazy_regex

_UNIVERSAL = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
_METADATA = lazy_regex(r"#\s*([^=]{1,60}?)\s*= ?(.*)")


def row_of(columns: WordColumns, comments: list[str], lines: list[str]) -> RawRow:
    """Comments such as `# sent_id = 7` become fields too."""
    words = [_fitted(columns, line) for line in lines]
    row = _universal_row(words) if columns.universal else _by_column(_names(columns), words)
    said = {found[1]: found[2] for found in map(_METADATA.fullmatch, comments) if found and found[1] not in row}
    return said | row


def _names(columns: WordColumns) -> tuple[str, ...]:
    names = [f"column_{number}" for number in range(1, columns.width + 1)]
    names[-1] = "tags"
    names[: 1 + columns.numbered] = ["id", "words"] if columns.numbered else ["words"]
    return tuple(names)


def _fitted(columns: WordColumns, line: str) -> list[str]:
    """A line's cells, as many as there are columns. The word may hold spaces, or be one."""
    cells = columns.cells(line)
    if (spare := len(cells) - columns.width) > 0 and not columns.tabbed and not columns.numbered:
        return [" ".join(cells[: spare + 1]), *cells[spare + 1 :]]
    if spare > 0:
        return [*cells[: columns.width - 1], "\t".join(cells[columns.width - 1 :])]
    return [" ", *cells] if spare == -1 and line.startswith(" ") else cells + [""] * -spare


def _by_column(names: tuple[str, ...], words: list[list[str]]) -> RawRow:
    return {name: [word[index] for word in words] for index, name in enumerate(names)}


def _universal_row(nodes: list[list[str]]) -> RawRow:
    """The lists hold the words that `head` refers to. Multiword tokens (`1-2`) and empty nodes (`8.1`) lie apart."""
    row = _by_column(_UNIVERSAL, [node for node in nodes if "-" not in node[0] and "." not in node[0]])
    for name in ("id", "head"):
        row[name] = [int(cell) if cell.isdecimal() and len(cell) < 10 else None for cell in row[name]]
    for name, mark in (("multiword_tokens", "-"), ("empty_nodes", ".")):
        row[name] = [dict(zip(_UNIVERSAL, node, strict=True)) for node in nodes if mark in node[0]]
    return row
