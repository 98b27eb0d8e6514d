"""Tell JSON that holds records from JSON that holds settings or notes."""

import json
from typing import Any

from catgen.regexes import lazy_regex

_LEAST_ROWS = 3
_DIGIT = lazy_regex(r"\d")
_RECORDS = lazy_regex(rb"\[\s*[{\[]|\}\s*\n\s*\{")


def shows_records(head: bytes) -> bool:
    """Whether a list of objects or lists starts here, or one object follows another."""
    return _RECORDS.search(head) is not None


def holds_records(text: bytes) -> bool:
    try:
        return _is_table(json.loads(text), depth=2)
    except (ValueError, RecursionError):
        # JSON Lines, or damage that should be seen; but not settings with comments.
        return b"\n  //" not in text and not text.startswith(b"//")


def _is_table(value: Any, depth: int) -> bool:
    if isinstance(value, list):
        return bool(value) and (isinstance(value[0], dict | list) or (depth == 2 and len(value) >= _LEAST_ROWS))
    if not isinstance(value, dict) or not value or not depth:
        return False
    members = list(value.values())
    if all(isinstance(each, dict) and each.keys() == members[0].keys() for each in members):
        # Records under their ids, or columns under an index as pandas writes them.
        numbered = any(keys and all(map(_DIGIT.search, keys)) for keys in (value, members[0]))
        if len(members) >= _LEAST_ROWS or (numbered and depth == 2):
            return True
    lengths = {len(each) if isinstance(each, list) else 0 for each in members}
    columns = len(members) > 1 and len(lengths) == 1 and min(lengths) >= _LEAST_ROWS
    return columns or any(_is_table(each, depth - 1) for each in members)
