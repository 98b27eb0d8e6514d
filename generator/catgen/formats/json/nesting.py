"""Records within records, such as the questions in the paragraphs of SQuAD's articles, as flat rows."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import filterfalse, islice
from typing import Any, NamedTuple

from catgen.conventions.rules.sides import LANGUAGE_WORD, NAME_WORD
from catgen.formats.base.values import RawRow
from catgen.formats.json.outline import at_hand
from catgen.formats.json.values import row_of
from catgen.regexes import lazy_regex

OWN_LISTS = frozenset(("messages", "conversation", "conversations", "turns", "choices", "answers"))
"""Keys whose lists are a part of one record."""

_TALK = lazy_regex(r"dialog|utterance|history|^log$|^chat", re.IGNORECASE)
_QUESTION_KEY = lazy_regex(r"q|query|question(?:_?text)?", re.IGNORECASE)
_QUESTIONS_KEY = lazy_regex(r"questions|qas|qa_?pairs", re.IGNORECASE)
_QUESTION_MARKS = ("?", "？", "؟")
_NO_LANGUAGES = ("id", "no", "is")
_LEVELS = 3
_LOOKED_AT = 20
_SHORTEST_PASSAGE = 60


class Questions(NamedTuple):
    path: tuple[str, ...]
    sure: bool
    """They lie two lists down. One list down, a passage with its questions is as fair a sample."""


def questions_in(records: Iterable[Any]) -> Questions | None:
    """Where these records hold lists of questions, if they do."""
    return _search(_objects(records), (), lists=0)


def _search(records: list[dict[str, Any]], path: tuple[str, ...], lists: int) -> Questions | None:
    if not records or len(path) == _LEVELS:
        return None
    nested = [key for key, value in records[0].items() if type(at_hand(value)) in (list, dict) and key not in OWN_LISTS]
    if not nested or _are_questions(records):
        return None
    for key in filterfalse(_TALK.search, nested[:_LOOKED_AT]):
        values = [at_hand(record.get(key)) for record in records]
        is_list = type(values[0]) is list
        children = _objects(item for value in values for item in (value if type(value) is list else [value]))
        if is_list and children:
            asks = _are_questions(children)
            if asks and lists and any(type(value) is str for value in records[0].values()):
                return Questions((*path, key), sure=True)
            is_named = asks and _QUESTIONS_KEY.fullmatch(key)
            if is_named or ((asks or (lists and _have_spans(children))) and _have_passages(records)):
                return Questions((*path, key), sure=False)
        if found := _search(children, (*path, key), lists + is_list):
            return found
    return None


def pairs_in(records: Iterable[Any]) -> str | None:
    """The key under which these records list sentences with their translations, if they do."""
    for key, value in next(iter(_objects(records)), {}).items():
        items = _objects(at_hand(value)) if type(at_hand(value)) is list else []
        if len(items) > 1 and _is_in_two_languages(items[0]):
            return key
    return None


def _is_in_two_languages(record: dict[str, Any]) -> bool:
    """Whether two texts are named alike but for a language: `en_sentence`, `ja_sentence`. `id` is no Indonesian."""
    fields: Counter[tuple[str, ...]] = Counter()
    for key in [key for key, value in record.items() if type(value) is str]:
        words = NAME_WORD.regex.findall(key)
        rest = tuple(word for word in words if word.lower() in _NO_LANGUAGES or word not in LANGUAGE_WORD)
        fields[rest] += len(rest) < len(words)
    return max(fields.values(), default=0) > 1


def _objects(values: Iterable[Any]) -> list[dict[str, Any]]:
    return [each for each in map(at_hand, islice(values, _LOOKED_AT)) if type(each) is dict]


def _are_questions(records: list[dict[str, Any]]) -> bool:
    """Whether a field is named as a question, or most of its values end as one."""
    for key in [key for key, value in records[0].items() if type(value) is str]:
        asking = sum(str(record.get(key)).rstrip().endswith(_QUESTION_MARKS) for record in records)
        if _QUESTION_KEY.fullmatch(key) or asking > 0.7 * len(records):
            return True
    return False


def _have_passages(records: list[dict[str, Any]]) -> bool:
    return any(type(value) is str and len(value) >= _SHORTEST_PASSAGE for each in records for value in each.values())


def _have_spans(records: list[dict[str, Any]]) -> bool:
    """Whether they list answers, each a text with its offset."""
    lists = (value for record in records for value in record.values() if type(value) is list)
    return any({str, int} <= set(map(type, span.values())) for each in lists for span in _objects(each))


def flat_rows(rows: Iterable[RawRow], path: tuple[str, ...]) -> Iterator[RawRow]:
    """The records under `path`, each with the fields of those around it. An outer `id` becomes `parent_id`."""
    if not path:
        yield from rows
        return
    for row in rows:
        held = row.get(path[0])
        children = held if type(held) is list else [held] if type(held) is dict else []
        outer = {name: value for name, value in row.items() if name != path[0]}
        for inner in flat_rows(map(row_of, children), path[1:]):
            yield {_free_name(name, inner): value for name, value in outer.items()} | inner


def _free_name(name: str, taken: RawRow) -> str:
    while name in taken:
        name = f"parent_{name}"
    return name
