"""What prose says of licences, and of what: "The code is MIT licensed, and the data is under CC BY 4.0"."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from catgen.licences.ids import spdx
from catgen.licences.mentions import mentions, plain
from catgen.regexes import lazy_regex

RESTRICTION = lazy_regex(
    r"non ?commercial (?:use|research|purpose)|(?:research|academic|educational) (?:use|purposes?) only"
    r"|only for (?:research|academic)|not (?:be used )?for commercial|commons clause"
)
"""Terms that are written out in words, in `plain` text."""

_CUE = lazy_regex(r"licen[sc]|\bcc[-_ ]?(?:by|0)|creative ?commons|\bunder\b|commercial|\bonly\b|许可|协议")
_LICENCE_HEADING = lazy_regex(r"licen[sc]|copyright|terms|许可|协议")
_SENTENCE_END = lazy_regex(r"(?<=[.!?])\s+(?=[A-Z*\[\"])|[。；]|\n(?=\s*(?:[-*+|]\s|\d+\.\s|\[?!\[|[\w ]{3,30}:\s))")
_OTHER_ADDRESS = lazy_regex(
    r"(?:https?://|(?<=\]\())(?![^\s)\"]{0,80}(?:commons\.org|opensource\.org|apache\.org|/badge/))[^\s)\"]*"
)
_DATA = r"data(?: ?(?:set|base))?s?|corpus|corpora|annotations?|benchmark|treebank"
_CODE = r"code(?:base)?|software|scripts?|library|toolkit|package|implementation"
_OTHER = r"models?|weights?|checkpoints?|paper|documentation|website|logo|fonts?"
_SUBJECT = lazy_regex(
    rf"(?P<DATA>\b(?:{_DATA})\b|数据)|(?P<CODE>\b(?:{_CODE})\b|代码)|(?P<OTHER>\b(?:{_OTHER})\b|模型)"
)
_DATA_AMONG_OTHERS = lazy_regex(rf"(?:{_CODE}|{_OTHER})(?:,? and|,| &|,? as well as) (?:the |our )?(?:{_DATA})\b")
_FOR = lazy_regex(r"(?: licen[sc]e)?\W{0,4}(?:for|covers|applies to) (?:the |all |our )?(?:source )?(\w+)")
_BORROWED = lazy_regex(
    r"\b(?:(?:derived|adapted|taken|borrowed|built|sourced|comes?) from|based on|built (?:up)?on|third party"
    r"|original(?:ly)?|upstream|we used?|which (?:is|are|was|were))\b"
)
_DENIED = lazy_regex(r"\b(?:not|no longer|previously|formerly)\b(?: \w+){0,4} ?$")
_SENTENCE_CHARS = 2000


class Subject(Enum):
    DATA = auto()
    CODE = auto()
    OTHER = auto()
    """A model, a paper, or someone else's work."""
    UNSAID = auto()


class Statement(NamedTuple):
    id: str | None
    """None for terms that are written out: "for research purposes only"."""
    subject: Subject


def statements(paragraphs: Iterable[tuple[str, str]]) -> Iterator[Statement]:
    """`paragraphs` each come with their heading, which stands in for a subject that a sentence leaves out."""
    for heading, paragraph in paragraphs:
        is_about_licences = bool(_LICENCE_HEADING.search(heading.lower()))
        if not is_about_licences and not _CUE.search(paragraph.lower()):
            continue
        default = (_subject(plain(heading)) if is_about_licences else None) or Subject.UNSAID
        for sentence in _SENTENCE_END.split(paragraph):
            if is_about_licences and (id := spdx(sentence.strip(" \n.*`-"))):
                yield Statement(id, default)
            elif is_about_licences or _CUE.search(sentence.lower()):
                yield from _in_sentence(plain(_OTHER_ADDRESS.sub("", sentence[:_SENTENCE_CHARS])), default)


def _in_sentence(words: str, default: Subject) -> Iterator[Statement]:
    """A licence is of what is named after it with "for", else of what is named since the licence before it."""
    subject, reached = default, 0
    for mention in mentions(words):
        before, after = words[reached : mention.start], _FOR.match(words, mention.end)
        following = after and _subject(after[1])
        subject = Subject.OTHER if _BORROWED.search(before) else following or _subject(before) or subject
        reached = after.end() if after and following else mention.end
        if not _DENIED.search(before):
            yield Statement(mention.id, subject)
    if not reached and RESTRICTION.search(words) and (_subject(words) or default) is Subject.DATA:
        yield Statement(None, Subject.DATA)


def _subject(words: str) -> Subject | None:
    """The first thing named: in "the code that loads the data", the code."""
    if _DATA_AMONG_OTHERS.search(words):
        return Subject.DATA
    found = _SUBJECT.search(words)
    return Subject[found.lastgroup] if found and found.lastgroup else None
