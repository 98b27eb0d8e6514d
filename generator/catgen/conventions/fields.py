"""What the name of a field says of its text."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from catgen.regexes import lazy_regex


class FieldRole(Enum):
    LABEL = auto()
    """An id, an address, a role or a class: no prose, whatever its values."""
    METADATA = auto()
    """Nothing within it is prose."""
    QUESTION = auto()
    """Prose, and in a benchmark the part that is asked."""
    PROSE = auto()
    """Prose, even if its values are short or repeat."""


class FieldName(NamedTuple):
    pattern: str
    """Matches the whole name, in lower case with `_` between its words."""
    role: FieldRole
    example: str


FIELD_NAMES = (
    FieldName(r"(?:.*_)?(?:ids?|uid|uuid|guid|idx|index|key|hash|md5|sha\d*|digest|doi)", FieldRole.LABEL, "taskId"),
    FieldName(r"(?:.*_)?(?:urls?|uri|link|href|path|filepath|filename|file|file_name)", FieldRole.LABEL, "image_url"),
    FieldName(r"(?:.*_)?(?:labels?|cls|class|category|tags?|split|subset|type)", FieldRole.LABEL, "gold_label"),
    FieldName(r"(?:.*_)?(?:date|timestamp|lang|language|licen[sc]e|domain|dump)", FieldRole.LABEL, "crawl_date"),
    FieldName(r"role|from|speaker|author|sender|user_?name|e_?mail", FieldRole.LABEL, "role"),
    FieldName(r"lemmas?|[ux]pos|deprel|deps|feats|ner|intents?", FieldRole.LABEL, "deprel"),
    FieldName(r"meta|metadata|attributes|headers", FieldRole.METADATA, "metadata"),
    FieldName(
        r"(?:question|prompt|problem|query|instruction)(?:_?(?:text|stem|statement|\d))?",
        FieldRole.QUESTION,
        "Question",
    ),
    FieldName(r"text|txt|contents?|body|document|sentence\d?|caption|transcript", FieldRole.PROSE, "sentence1"),
)

_WORD = lazy_regex(r"[A-Z]+(?![a-z])\d*|[A-Z]?[^\W_A-Z]+")


@lru_cache(maxsize=4096)
def role_of_field(name: str) -> FieldRole | None:
    words = "_".join(_WORD.findall(name)).lower()
    return next((each.role for each in FIELD_NAMES if re.fullmatch(each.pattern, words)), None)
