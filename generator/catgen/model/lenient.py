"""Types that accept what people plainly mean, each with the JSON Schema of its spellings.

A refusal is a `ValueError` that reads "cause; remedy".
"""

import re
from collections.abc import Collection, Iterable
from decimal import Decimal
from difflib import get_close_matches
from typing import Annotated, Any, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, WithJsonSchema, model_validator

from catgen.model.facts import Status
from catgen.regexes import lazy_regex

_NUMBER = lazy_regex(
    r"~?\s*(?P<digits>\d{1,3}(?:[,_' \xa0\u202f]\d{3}){1,9}|\d{1,30})"
    r"(?P<rest>(?:\.\d{1,30})?(?:e\+?\d{1,2})?)\s*(?P<unit>[a-z]*)"
)
_COUNT_UNITS = {"": 1} | {
    name: 1000**power
    for power, names in enumerate(("k thousand", "m million", "b g bn billion", "t trillion"), 1)
    for name in names.split()
}
_SIZE_UNITS = {"": 1, "b": 1, "bytes": 1} | {
    prefix + ending: base**power
    for power, prefix in enumerate("kmgtp", 1)
    for ending, base in (("", 1000), ("b", 1000), ("i", 1024), ("ib", 1024))
}
_FLAGS = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(("false", "no", "n", "off", "0"), False)
_SCALAR = {"type": ["string", "number", "boolean", "null"]}


def suggest(word: str, choices: Collection[str], otherwise: str) -> str:
    """A remedy for a word that is not among the choices."""
    close = get_close_matches(word[:80].lower(), choices, 1) or get_close_matches(word[:80], choices, 1)
    return f"did you mean {close[0]!r}?" if close else otherwise


def _text(value: Any) -> str:
    if isinstance(value, dict):
        raise ValueError("text is expected, not a map; put it in double quotes if it holds `: ` or starts with `{`")
    if isinstance(value, list):
        raise ValueError("text is expected, not a list; write one value, in double quotes if it starts with `[`")
    return "" if value is None else str(value)


def _amount(value: Any, units: dict[str, int], noun: str, examples: str) -> int:
    text = _text(value).strip()
    found = _NUMBER.fullmatch(text.lower())
    if found and found["unit"] in units:
        if not found["unit"] and re.fullmatch(r"\.\d{3}", found["rest"]):
            raise ValueError(f"{text!r} may mean thousands or a fraction; write it without the dot")
        amount = Decimal(re.sub(r"\D", "", found["digits"]) + found["rest"]) * units[found["unit"]]
        if amount >= 2**63:
            raise ValueError(f"{text!r} is too large; write it like {examples}")
        if found["unit"] or amount == int(amount):
            return int(amount)
    raise ValueError(f"{text[:80]!r} is not a {noun}; write it like {examples}")


def _id(value: Any) -> int:
    text = _text(value).strip()
    if not re.fullmatch(r"#?[0-9]{1,100}", text) or not (number := int(text.lstrip("#"))):
        raise ValueError(f"{text[:80]!r} is not an id; write a positive number, as `catgen list` shows it")
    return number


def flag_of(value: Any) -> bool:
    text = _text(value).strip().lower()
    if text not in _FLAGS:
        raise ValueError(f"{text[:80]!r} is neither true nor false; write one of the two")
    return _FLAGS[text]


def _word(value: Any) -> str:
    return _text(value).strip().lower()


def _status(value: Any) -> str:
    known = get_args(Status)
    if (word := _word(value)) not in known:
        raise ValueError(f"{word[:80]!r} is not a status; {suggest(word, known, 'use one of ' + ', '.join(known))}")
    return word


def listed(value: Any) -> list[Any]:
    """One value stands for a list of one, and empty items for nothing."""
    return [item for item in (value if isinstance(value, list | tuple) else [value]) if item not in (None, "")]


def _separated(value: Any) -> list[Any]:
    return listed([word.strip() for word in value.split(",")] if isinstance(value, str) else value)


def _links(value: Any) -> list[Any]:
    """Addresses, also from `{paper: URL}` and `{title: …, url: URL}`."""
    return [
        link
        for item in listed(value)
        for link in (listed(item.get("url", [*item.values()])) if isinstance(item, dict) else [item])
    ]


def _one_or_many(item: dict[str, Any]) -> WithJsonSchema:
    return WithJsonSchema({"anyOf": [item, {"type": "array", "items": item}]})


def _any_case(words: Iterable[str]) -> list[str]:
    return [spelling for word in words for spelling in dict.fromkeys((word, word.capitalize(), word.upper()))]


_AMOUNT = WithJsonSchema({"type": ["number", "string"], "minimum": 0, "pattern": r"^~?\s*[0-9]"})
_ID = {"type": ["integer", "string"], "minimum": 1, "pattern": r"^#?[0-9]+$"}

Text = Annotated[str, BeforeValidator(_text), WithJsonSchema(_SCALAR)]
Line = Annotated[str, BeforeValidator(lambda value: _text(value).strip()), WithJsonSchema(_SCALAR)]
Word = Annotated[str, BeforeValidator(_word)]
Flag = Annotated[bool, BeforeValidator(flag_of), WithJsonSchema({"enum": [True, False, 0, 1, *_any_case(_FLAGS)]})]
AnyStatus = Annotated[Status, BeforeValidator(_status), WithJsonSchema({"enum": _any_case(get_args(Status))})]
Count = Annotated[int, BeforeValidator(lambda value: _amount(value, _COUNT_UNITS, "count", "1200 or 1.2M")), _AMOUNT]
Size = Annotated[int, BeforeValidator(lambda value: _amount(value, _SIZE_UNITS, "size", "500 MB or 2 GiB")), _AMOUNT]
Id = Annotated[int, BeforeValidator(_id), WithJsonSchema(_ID)]
Ids = Annotated[list[Id], BeforeValidator(_separated), _one_or_many(_ID | {"pattern": r"^[#0-9, ]+$"})]
Words = Annotated[list[Line], BeforeValidator(_separated), _one_or_many(_SCALAR)]
Lines = Annotated[list[Line], BeforeValidator(listed), _one_or_many(_SCALAR)]
Links = Annotated[list[Line], BeforeValidator(_links), _one_or_many({"type": ["string", "object", "null"]})]


class Typed(BaseModel):
    """Keys that people type. An unknown key is a mistake, and a key with no value counts as not written."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_empty(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        return {key: value for key, value in values.items() if value not in (None, "") or key not in cls.model_fields}
