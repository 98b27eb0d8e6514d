"""Which of a document's tables is counted: as people say, or by its shape and its neighbours, with any doubt."""

import re
from dataclasses import replace
from enum import Enum, auto
from typing import Any

from catgen.conventions.fields import role_of_field
from catgen.conventions.rules.sides import SIDE_WORD
from catgen.formats._shared.doubts import by_records, by_unit, unit_doubt
from catgen.formats.json.locating import WRAPPERS, table_of, table_under
from catgen.formats.json.nesting import pairs_in, questions_in
from catgen.formats.json.outline import LargeContainer, at_hand, length_of
from catgen.formats.json.tables import EVERY_KEY, JsonTable, record_table
from catgen.model.facts import Doubt
from catgen.model.people import Read
from catgen.regexes import lazy_regex

_ABOUT_THE_FILE = lazy_regex("version|split|subset|type|name|desc|licen|source|date|created|status|next|cursor", re.I)
_NOTABLE_ITEMS = 20
_MOST_ITEMS_OF_RECORD = 200
_FILE_OR_ROWS = "Each file may be one sample, or a table of several."


class Siblings(Enum):
    """Set where a folder holds enough JSON files for each to be one record, as in `articles/17.json`."""

    FILES = auto()
    SPLIT = auto()
    """The folder is a split, as in `train/17.json`."""
    MANY = auto()


def chosen_table(top: LargeContainer, read: Read, siblings: Siblings | None, *, whole: bool = False) -> JsonTable:
    """`top` holds a text's top-level values. Only one that was parsed `whole` is small enough to be a record."""
    value = top.first[0] if top.length == 1 else top
    if read.unit == "file":
        return replace(record_table(value), unit="file")
    if read.records:
        return table_under(top, read.records)
    table = table_of(top)
    if read.unit == "row":
        return table
    if questions := questions_in(_records_of(table)):
        table = replace(table, inner=questions.path, unit="question")
        if questions.sure or table.rivals:
            return _with_rivals(table)
        message = "Each record holds several questions; a sample may be either."
        return replace(table, doubt=Doubt(message=message, choices=[by_records(table.name), by_unit("row")]))
    if key := pairs_in(_records_of(table)):
        table = replace(table, inner=(key,), unit="pair")
        message = "Each record holds several translated sentences; a sample may be either."
        return replace(table, doubt=Doubt(message=message, choices=[by_records(table.name), by_unit("row")]))
    if table.shape == "columns" and not siblings and _may_be_classes(table):
        return _classes_or_columns(top, table)
    if siblings and whole and not read.unit:
        return _among_siblings(value, table, siblings)
    return _lone_record(value, table) if table.shape == "record" and not siblings else _with_rivals(table)


def _records_of(table: JsonTable) -> Any:
    """With those that were too large to be read whole."""
    items = at_hand(table.source) if table.shape in ("records", "map") else None
    return items.values() if type(items) is dict else items or table.rows


def _may_be_classes(table: JsonTable) -> bool:
    """Whether equally long lists hold only text, under keys that name no field: `{"greet": […], "book": […]}`."""
    names = list(table.rows[0]) if table.rows else []
    if len(names) < 2 or table.length * len(names) < _NOTABLE_ITEMS:
        return False
    are_fields = any(role_of_field(name) or name in SIDE_WORD for name in names)
    return not are_fields and all(type(cell) is str for row in table.rows[:_NOTABLE_ITEMS] for cell in row.values())


def _classes_or_columns(top: LargeContainer, columns: JsonTable) -> JsonTable:
    """Three or more lists of phrases are taken for classes."""
    name = ".".join((*columns.path, EVERY_KEY))
    choices = [by_records(name), by_unit("row")]
    message = "Equally long lists may each hold the samples of a class, or be the columns of one table."
    rows = columns.rows[:_NOTABLE_ITEMS]
    if len(rows[0]) > 2 and all(any(" " in row[key] for row in rows) for key in rows[0]):
        return replace(table_under(top, name), doubt=Doubt(message=message, choices=choices))
    return replace(columns, doubt=Doubt(message=message, choices=choices[::-1]))


def _with_rivals(table: JsonTable) -> JsonTable:
    if not table.rivals:
        return table
    choices = [by_records(name) for name in (table.name, *map(".".join, table.rivals))]
    if table.path[-1:] == (EVERY_KEY,):
        return replace(table, doubt=Doubt(message="The lists under several keys were added up.", choices=choices))
    return replace(table, doubt=Doubt(message="Several keys hold records, and one was counted.", choices=choices))


def _lone_record(value: Any, table: JsonTable) -> JsonTable:
    """One object is seldom a whole dataset, if something in it is long."""
    members = at_hand(value) if type(at_hand(value)) is dict else {}
    lengths = {key: length_of(each) for key, each in members.items() if type(at_hand(each)) in (list, dict)}
    if not lengths or lengths[longest := max(lengths, key=lengths.__getitem__)] < _NOTABLE_ITEMS:
        return table
    message = "The file was read as one record, but it holds a long list."
    return replace(table, doubt=Doubt(message=message, choices=[by_unit("file"), by_records(longest)]))


def _among_siblings(value: Any, table: JsonTable, siblings: Siblings) -> JsonTable:
    """One of several files may be a record that has lists in it, and no table."""
    record = replace(record_table(value), unit="file")
    if table.shape == "record" or (table.shape == "splits" and siblings is not Siblings.FILES):
        return record  # a file of one split holds no splits
    if type(value) is not dict or len(value) == 1 or (table.path and table.path[0].lower() in WRAPPERS):
        return _with_rivals(table)
    if table.path and any(type(each) is str and not _ABOUT_THE_FILE.search(key) for key, each in value.items()):
        return record
    is_id_map = table.shape == "map" and table.length >= _NOTABLE_ITEMS and siblings is Siblings.FILES
    if table.length > _MOST_ITEMS_OF_RECORD or table.shape == "rows" or is_id_map:
        return _with_rivals(table)
    if siblings is Siblings.MANY:
        return replace(record, doubt=unit_doubt(_FILE_OR_ROWS, "file", "row"))
    return replace(table, doubt=unit_doubt(_FILE_OR_ROWS, "row", "file"))
