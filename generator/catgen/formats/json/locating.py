"""Where the records of a JSON document are: in an array, a map, columns, splits, or under a wrapper key."""

from dataclasses import replace
from typing import Any

from catgen.conventions.files import split_in
from catgen.conventions.folders import split_of_folder
from catgen.formats.json.nesting import OWN_LISTS
from catgen.formats.json.outline import LargeContainer, at_hand, length_of, shown_value
from catgen.formats.json.tables import (
    EVERY_KEY,
    JsonTable,
    array_table,
    columns_table,
    groups_table,
    is_open,
    joined_tables,
    map_table,
    named_rows_table,
    record_table,
    whole_items,
)
from catgen.regexes import lazy_regex

WRAPPERS = (
    *("data", "records", "rows", "items", "examples", "samples", "instances", "results", "entries", "features"),
    *("questions", "documents", "docs", "hits", "dataset", "database", "response", "result", "value", "annotations"),
)
"""Keys that commonly hold a document's records, the surest first."""
_OWN_NAMES = frozenset(("id", "_id", "uid", "uuid"))
_COLUMN_KEYS = ("columns", "headers", "header", "fields")
_ABOUT = frozenset(("meta", "metadata", "info", "schema", "license", "licenses", "links", "errors", "columns"))
_ID = lazy_regex(r"\d|[/@]|\.\w+$")
_NUMBERED_NAME = lazy_regex(r"[A-Za-z_]+\d\d?")
_INDEX = lazy_regex(r"-?\d+|\d{4}-\d\d-\d\d.*")
_WRAPPER_LEVELS = 3
_MOST_COLUMNS = 200
_LEAST_GROUPED_VALUES = 20


def _is_array_of(value: Any, kind: type) -> bool:
    """Whether it is an array that starts with items of that kind."""
    items = at_hand(value)
    return type(items) is list and bool(items) and all(type(at_hand(item)) is kind for item in items[:5])


def table_of(top: LargeContainer) -> JsonTable:
    """The table in a text's top-level values."""
    if top.length == 1:
        return _table(top.first[0], _WRAPPER_LEVELS)
    if top.length == len(top.first) and top.first and all(_is_array_of(value, dict) for value in top.first):
        return replace(joined_tables("sequence", list(map(array_table, top.first))), source=None)
    return replace(array_table(top), shape="sequence")


def table_under(top: LargeContainer, name: str) -> JsonTable:
    """The table under dotted keys. Those that are left at a list lead into each of its records."""
    value, path = top.first[0] if top.length == 1 else None, []
    while type(members := at_hand(value)) is dict and (keys := [k for k in members if f"{name}.".startswith(f"{k}.")]):
        path.append(key := max(keys, key=len))
        value, name = members[key], name[len(key) + 1 :]
    if name == EVERY_KEY and type(members) is dict and (table := groups_table(members)):
        name = ""
    else:
        table = _table(value, _WRAPPER_LEVELS) if path else table_of(top)
    return replace(table, path=(*path, *table.path), inner=tuple(name.split(".")) if name else ())


def _table(value: Any, levels: int) -> JsonTable:
    members = at_hand(value)
    if type(members) is list:
        return _named_rows(value) or array_table(value)
    if type(members) is dict:
        if not members:
            return JsonTable("map", 0, [])
        found = _pandas_split(members) or _splits(members, levels) or _columns(value) or _map(value)
        if found := found or (groups_table(members) if _are_groups(members) else _wrapped(members, levels)):
            return found
    return record_table(value)


def _named_rows(value: Any) -> JsonTable | None:
    """Arrays of which the first has only names, above a column that has no text."""
    if not _is_array_of(value, list) or len(rows := whole_items(value)[:20]) < 2:
        return None
    if not all(type(row) is list and len(row) == len(rows[0]) for row in rows):
        return None
    names, *others = rows
    typed = any({type(cell) for cell in column} <= {int, float, bool} for column in zip(*others, strict=True))
    return named_rows_table(names, value, skipped=1) if typed and all(type(name) is str for name in names) else None


def _pandas_split(members: dict[str, Any]) -> JsonTable | None:
    names = next((shown_value(members[key]) for key in _COLUMN_KEYS if key in members), None)
    rows = next((members[key] for key in ("data", "rows", "values") if key in members), None)
    if type(names) is not list or not (rows == [] or _is_array_of(rows, list)):
        return None
    return named_rows_table([name.get("name", "") if type(name) is dict else name for name in names], rows)


def _split_of_key(key: str, value: Any) -> str | None:
    """`oos_test` is a split too if it holds records, unlike `num_test` or a list of ids in `ids_test`."""
    if split := split_of_folder(key):
        return split
    return key.lower() if (_is_array_of(value, dict) or _is_array_of(value, list)) and split_in(key) else None


def _splits(members: dict[str, Any], levels: int) -> JsonTable | None:
    if not levels or len(members) > _MOST_COLUMNS:
        return None
    found: dict[str, JsonTable] = {}
    for key, value in members.items():
        if (split := _split_of_key(key, value)) and type(at_hand(value)) in (list, dict) and split not in found:
            if (table := _table(value, levels - 1)).shape == "record":
                return None
            sections = [replace(section, split=split) for section in table.sections]
            found[split] = replace(table, path=(key, *table.path), sections=sections)
        elif _is_array_of(value, dict) and key not in _ABOUT:
            return None
    records = any(_is_array_of(table.source, dict) for table in found.values())
    if not found or (len(found) < min(2, len(members)) and not records) or _OWN_NAMES & members.keys():
        return None
    ordered = {split: found[split] for split in sorted(found, key=lambda split: split != "train")}
    splits = {split: table.length for split, table in found.items()}
    heads = {split: table.rows for split, table in ordered.items()}
    joined = joined_tables("splits", list(ordered.values()))
    return replace(joined, splits=splits, heads=heads, source=list(found.values())[-1].source)


def _are_ids(value: Any) -> bool:
    """Whether an object's keys are data and not names of fields."""
    return length_of(value) > _MOST_COLUMNS or all(map(_ID.search, at_hand(value)))


def _columns(value: Any) -> JsonTable | None:
    """Arrays of one length, or objects with one index as pandas writes them."""
    members = at_hand(value)
    columns = list(members.values())
    kinds = {type(at_hand(column)) for column in columns}
    if kinds not in ({list}, {dict}) or length_of(value) > len(columns):
        return None
    numbered = all(map(_NUMBERED_NAME.fullmatch, members)) and len(columns) < length_of(columns[0])
    if _are_ids(value) and not numbered:
        return None
    if len({length_of(column) for column in columns if not is_open(column)}) > 1:
        return None
    if kinds == {dict}:
        index = list(at_hand(columns[0]))
        if not index or not all(map(_INDEX.fullmatch, index)):
            return None
        if any(next(iter(at_hand(column)), None) != index[0] for column in columns):
            return None
    if all(_is_array_of(column, dict) for column in columns) or (len(columns) == 1 and members.keys() & WRAPPERS):
        return None
    return columns_table(members)


def _map(value: Any) -> JsonTable | None:
    """Records, or values of one type, under their ids."""
    members = at_hand(value)
    inner = [at_hand(member) for member in list(members.values())[:20] if member is not None]
    kinds = {float if type(member) is int else type(member) for member in inner}
    if len(kinds) != 1:
        return None
    alike = kinds == {dict} and len(inner) > 1 and all(member.keys() & inner[0].keys() for member in inner)
    if not alike and not (_are_ids(value) and (len(members) > 2 or kinds == {dict})):
        return None
    return map_table(value)


def _are_groups(members: dict[str, Any]) -> bool:
    """Whether it has like lists under names of its own, as in `{"birds": […], "trees": […]}`."""
    lists = [at_hand(value) for value in members.values()]
    if len(lists) < 2 or not all(type(each) is list and each for each in lists):
        return False
    if any(key.lower() in WRAPPERS or key in OWN_LISTS or key in _ABOUT for key in members):
        return False
    firsts = [at_hand(each[0]) for each in lists]
    if all(type(first) is dict for first in firsts):
        return all(first.keys() == firsts[0].keys() for first in firsts)
    return len(set(map(type, firsts))) == 1 and sum(map(length_of, members.values())) >= _LEAST_GROUPED_VALUES


def _wrapped(members: dict[str, Any], levels: int) -> JsonTable | None:
    if not levels:
        return None
    found: dict[str, JsonTable] = {}
    for key, value in members.items():
        known = key.lower() in WRAPPERS
        if key in _ABOUT or (key in OWN_LISTS and not known) or (not known and _OWN_NAMES & members.keys()):
            continue
        if type(at_hand(value)) is list:
            beside = (other for name, other in members.items() if name != key)
            alone = not any(type(at_hand(other)) is list for other in beside) and not _OWN_NAMES & members.keys()
            if not (_is_array_of(value, dict) or (known and alone)):
                continue
        elif type(at_hand(value)) is not dict:
            continue
        table = _table(value, levels - 1)
        if table.shape != "record" and (known or len(members) == 1 or _is_of_records(table)):
            found[key] = replace(table, path=(key, *table.path), rivals=[(key, *path) for path in table.rivals])
    if not found:
        return None
    named = [key for key in found if key.lower() in WRAPPERS] or list(found)
    key = max(named, key=lambda key: found[key].length)
    if len(named) == 1 and (key.lower() in WRAPPERS[:3] or found[key].length >= max(t.length for t in found.values())):
        return found[key]
    others = sorted((table for name, table in found.items() if name != key), key=lambda table: -table.length)
    return replace(found[key], rivals=[table.path for table in others])


def _is_of_records(table: JsonTable) -> bool:
    return _is_array_of(table.source, dict) or (table.shape == "map" and table.length > _MOST_COLUMNS)
