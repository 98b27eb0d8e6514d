"""Make text from the data fit to publish: cut to length, and valid Unicode."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from pydantic import BaseModel

from catgen.model.cells import CUT
from catgen.model.limits import STRING_CHARS
from catgen.model.paths import printable
from catgen.regexes import lazy_regex
from catgen.sensitive.search import masked, occurrences

Value = TypeVar("Value")

_AROUND_THE_CUT = 150
_NEAR_THE_CUT = 20
_UNLIKE_PROSE = lazy_regex(r"[0-9@=:]|--|[!-~]{20}")
"""A sensitive value that the cut would halve has one of these near it."""


def shortened(text: str) -> str:
    """Text for a cell. The cut never halves a sensitive value, whose start `mask_facts` would not recognise."""
    if len(text) <= STRING_CHARS and text.isascii():
        return text
    text = printable(text[: STRING_CHARS + _AROUND_THE_CUT])
    if len(text) <= STRING_CHARS:
        return text
    end, start = STRING_CHARS - 1, STRING_CHARS - _AROUND_THE_CUT
    if not _UNLIKE_PROSE.search(text, end - _NEAR_THE_CUT, end + _NEAR_THE_CUT):
        return text[:end] + CUT
    halved = (start + each.start for each in occurrences(text[start:]) if each.start < end - start < each.end)
    return text[: next(halved, end)] + CUT


def scrubbed(value: Value, limit: int | None = STRING_CHARS) -> Value:
    """For what `mask_facts` does not look into, such as details: every string cut, and its credentials masked."""

    def scrub(text: str) -> str:
        text = printable(text) if limit is None else shortened(text)
        return masked(text, occurrences(text, personal=False))

    return each_text(value, scrub)


def each_text(value: Value, change: Callable[[str], str]) -> Value:
    """The value with every string in it changed, through lists, maps and models."""
    return cast(Value, _each_text(value, change))


def _each_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, str):
        return change(value)
    if isinstance(value, list | tuple):
        return [_each_text(item, change) for item in value]
    if isinstance(value, dict):
        return {_each_text(key, change): _each_text(item, change) for key, item in value.items()}
    if isinstance(value, BaseModel):
        held = vars(value)
        changed = {key: new for key, old in held.items() if old and (new := _each_text(old, change)) != old}
        return value.model_copy(update=changed) if changed else value
    return value
