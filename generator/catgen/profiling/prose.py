"""Which fields hold a row's prose, and which only ids, addresses, roles and labels."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from catgen.conventions.fields import FieldRole, role_of_field
from catgen.profiling.columns import Column, TextColumn

_NO_PROSE = re.compile(
    r"[-+]?[\d.,:/TZ+eE -]+|true|false|null|none|nan|n/a|\[[-\d.,eE\s]*\]"  # numbers, times and truth values
    r"|[a-z][a-z0-9+]*://\S+|\S+@\S+\.\w+|<\S+>"  # addresses
    r"|(?=[!-~]*[\d/_=])[!-~]+"  # one ASCII word with a digit, a slash or an underscore: an id or a path
    r"|[!-~]",
    re.IGNORECASE,
)
_PHRASE = re.compile(rb"\S\s+\S|[\xe0-\xef]")
"""Two words, or a character of the scripts that put no spaces between them."""
_MOSTLY = 0.9
_FEWEST_FOR_LABELS = 10
_LABEL_WORDS = 3
_LABEL_CHARS = 40
_MOST_LABELS = 30
_WORDS_COMPARED = 2000
_MOSTLY_REPEATED = 0.85
"""A treebank spells out contractions, as `de` and `le` for `du`."""


@dataclass(frozen=True, slots=True)
class ProseFields:
    chosen: tuple[str, ...] = ()
    """People's `text_fields`. Each takes in its members."""
    refused: tuple[str, ...] = ()
    """Otherwise: the fields whose names allow prose, and whose sampled values are none or repeat another field's."""
    needs_name: bool = False
    """No sampled field holds a phrase, as in a graph's triples, so only a field that is named like prose is prose."""

    def __contains__(self, path: str) -> bool:
        if self.chosen:
            return any(path == name or path.startswith(f"{name}.") for name in self.chosen)
        return path not in self.refused and _may_be_prose(path) and (_is_named_prose(path) or not self.needs_name)


@lru_cache(maxsize=4096)
def _may_be_prose(path: str) -> bool:
    *outer, name = path.split(".")
    return role_of_field(name) is not FieldRole.LABEL and FieldRole.METADATA not in map(role_of_field, (*outer, name))


def _is_named_prose(path: str) -> bool:
    return role_of_field(path.rpartition(".")[2]) in (FieldRole.PROSE, FieldRole.QUESTION)


def choose_prose(sampled: Iterable[Sequence[Column]], chosen: Sequence[str]) -> ProseFields:
    """`sampled` has the columns of each batch. A field that the sample lacks is judged by its name alone."""
    if chosen:
        return ProseFields(chosen=tuple(chosen))
    values: dict[str, list[str]] = {}
    phrased, original, is_sampled = set[str](), set[str](), False
    for columns in sampled:
        is_sampled = is_sampled or bool(columns)
        texts = [column.texts for column in columns if column.texts and _may_be_prose(column.path)]
        phrases = [text for text in texts if any(map(_PHRASE.search, text.by_row()[0].each))]
        phrased.update(text.path for text in phrases)
        for text in texts:
            values.setdefault(text.path, []).extend(filter(None, map(str.strip, text.values)))
            if not (_is_word_list(text) and any(_repeats(text, other) for other in phrases)):
                original.add(text.path)
    refused = sorted(path for path, own in values.items() if path not in original or not _is_prose(path, own))
    return ProseFields(refused=tuple(refused), needs_name=is_sampled and phrased.issubset(refused))


def _is_word_list(text: TextColumn) -> bool:
    return len(set(text.rows)) < len(text.rows) and sum(" " in value for value in text.values) < len(text.values) / 10


def _repeats(words: TextColumn, other: TextColumn) -> bool:
    """Whether the words are another field's text once more, cut up: `tokens` beside `text`."""
    if len(set(other.rows)) < len(other.rows) or not _is_prose(other.path, other.values):
        return False
    if sum(map(len, other.values)) > 2 * sum(map(len, words.values)):
        return False
    wholes = {row: value.casefold() for row, value in zip(other.rows, other.values, strict=True)}
    first = list(islice(zip(words.rows, words.values, strict=True), _WORDS_COMPARED))
    return sum(word.casefold() in wholes.get(row, "") for row, word in first) >= _MOSTLY_REPEATED * len(first)


def _is_prose(path: str, values: list[str]) -> bool:
    role = role_of_field(path.rpartition(".")[2])
    if not values or role is FieldRole.PROSE:
        return True
    other = sum(len(value) < 500 and bool(_NO_PROSE.fullmatch(value)) for value in values)
    if other >= _MOSTLY * len(values) and role is not FieldRole.QUESTION:
        return False
    distinct = set(values)
    are_few = len(values) >= _FEWEST_FOR_LABELS and len(distinct) <= min(_MOST_LABELS, len(values) // 3)
    return not (are_few and all(map(_is_like_a_label, distinct)))


def _is_like_a_label(value: str) -> bool:
    return len(value.encode(errors="replace")) <= _LABEL_CHARS and len(value.split()) <= _LABEL_WORDS
