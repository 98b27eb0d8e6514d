"""A README's paragraphs, in Markdown, reStructuredText or plain text, and the one that describes the dataset.

A Markdown parser would take longer than reading a small dataset does, and know only one of the three.
"""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from catgen.model.limits import STRING_CHARS
from catgen.regexes import lazy_regex

_FENCE = lazy_regex(r"\s*(```+|~~~+)[^`]*$")
_HEADING = lazy_regex(r" {0,3}(#{1,6})(?!#)(.*)|\s*<h([1-6])\b[^>]*>(.*)</h\3>\s*$")
_RULE = lazy_regex(r"\s*([-=~*_^+])(?: ?\1)+\s*$")
_NOT_PROSE = lazy_regex(r"\s*(?:[-*+•]\s|\d+[.)]\s|[|<$@]|\.\. |:\w+:|\[[^\]]+\]:\s+\S+$|>>>)|.*\|.*\|.*\|")
_NO_PARAGRAPH = lazy_regex(r" {4}|\t|\s*>\s*\[!|\s*<(?:p|div|table|details|center|h[1-6])\b")
"""Code, an alert or HTML. So is a paragraph whose further lines are indented: it is a list without marks."""
_LIST_ITEM = lazy_regex(r"\s*(?:[-*+•]|\d+[.)])\s")
_IMAGE = lazy_regex(r"!\[[^\]]*\](?:\([^)]*\)|\[[^\]]*\])")
_LINK = lazy_regex(r"\[((?:[^\[\]]|\[[^\[\]]*\])*)\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])|`([^`<]+?) <[^>]+>`_+")
_MARKUP = lazy_regex(r"</?[a-zA-Z][^<>]*>|\*{2,}|\B\*(?=\S)|(?<=\S)\*\B|`+|(?<!\w)_{1,3}(?=\w)|(?<=\w)_{1,3}(?!\w)")
_ADDRESS = lazy_regex(r"\(?https?://\S+")
_UNSPACED = lazy_regex("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")
_SENTENCE_END = lazy_regex(r"[.!?](?=\s+[^a-z\d])|[。！？]")
_OTHER_SECTION = lazy_regex(
    r"\W*(?:\d+\W+)?(?:install|set ?up|getting |get started|quick ?start|usage|how to|running|require|prerequisite"
    r"|download|licen[sc]|cit(?:e|ation|ing)\b|references?\b|(?:table of )?contents|news\W*$|change ?log|todo)",
    re.IGNORECASE,
)
_INTRODUCTION = lazy_regex(
    r"\b(?:summary|tl;?dr|intro|about|overview|description|abstract|background|motivation|what is|dataset details)"
    r"|^\W*(?:the )?(?:data ?set|corpus)\W*$|简介|介绍|概述|概要",
    re.IGNORECASE,
)
_ASIDE = lazy_regex(
    r"\W*(?:(?:news?|updated?s?|status|note|n\.?b\.?|warning|important|todo|source|authors?|contact|licen[sc]e|attribution)\b"
    r"[^:.]{0,25}:|last (?:updated|modified)|copyright\b|see (?:also|the)\b|please\b|if you\b|make sure|thanks"
    r"|to (?:install|download|run|use|get started)\b|(?:install|clone|download|run) |available (?:as|at|from)\b"
    r"|distributed (?:with|under)\b|this readme\b|this dataset card\b|more information needed|table of contents)"
    r"|.*\b(?:(?:pip3?|conda|npm|apt|apt-get) install|git clone)\b"
    r"|[^.]{0,60}\b(?:licen[sc]ed|released|distributed) under\b",
    re.IGNORECASE,
)
_PARAGRAPH_CHARS = 4000
_MOST_PARAGRAPHS = 40
"""A paragraph further down is about some detail."""


class Paragraph(NamedTuple):
    headings: tuple[str, ...]
    """Of its section and those around that, the outermost first."""
    text: str


def paragraphs(text: str) -> Iterator[Paragraph]:
    """All but headings, comments and fenced code."""
    headings: dict[int, str] = {}
    lines: list[str] = []
    for line in (*_outside_code(text), ""):
        heading, rule = _HEADING.match(line), _RULE.match(line)
        if line.strip() and not heading and not rule:
            lines.append(line)
            continue
        level, title = 0, ""
        if heading:
            level, title = (len(heading[1]), heading[2]) if heading[1] else (int(heading[3]), heading[4])
        elif rule and len(lines) == 1 and not lines[0].rstrip().endswith("."):
            level, title = 1 if rule[1] == "=" else 2, lines.pop()
        if lines:
            yield Paragraph(tuple(headings.values()), "\n".join(lines))
            lines = []
        if level:
            headings = {above: name for above, name in headings.items() if above < level} | {level: title.strip()}


def _outside_code(text: str) -> Iterator[str]:
    closing = ""
    for line in text.splitlines():
        line = line[:_PARAGRAPH_CHARS]
        if closing:
            closing = "" if closing in line else closing
        elif fence := _FENCE.match(line):
            closing = fence[1]
            yield ""
        elif line.lstrip().startswith("<!--"):
            closing = "" if "-->" in line else "-->"
        else:
            yield line


def description_of(found: Iterable[Paragraph]) -> str | None:
    """The first paragraph of real prose, as plain text."""
    title: tuple[str, ...] = ()
    for headings, text in islice(found, _MOST_PARAGRAPHS):
        title = title or headings[:1]
        if _is_introduction(headings, title) and (prose := _prose(text[:_PARAGRAPH_CHARS])):
            return _shortened(prose)
    return None


def _is_introduction(headings: tuple[str, ...], title: tuple[str, ...]) -> bool:
    """Whether a paragraph stands above or straight below the title, or in a section such as "Overview"."""
    if headings == title:
        return not title or len(title[0].split()) > 3 or not _OTHER_SECTION.match(title[0])
    return bool(_INTRODUCTION.search(headings[-1])) and not any(map(_OTHER_SECTION.match, headings[1:]))


def _prose(paragraph: str) -> str | None:
    if _NO_PARAGRAPH.match(paragraph) or paragraph.count("\n ") * 2 > paragraph.count("\n") > 3:
        return None
    lines: list[str] = []
    for line in paragraph.splitlines():
        if not _NOT_PROSE.match(line := line.lstrip("> ")):
            lines.append(line)
        elif lines or _LIST_ITEM.match(line):
            break
    marked = _IMAGE.sub("", " ".join(lines))
    text = " ".join(html.unescape(_MARKUP.sub("", _LINK.sub(lambda link: link[1] or link[2] or "", marked))).split())
    unlinked = _ADDRESS.sub("", _MARKUP.sub("", _LINK.sub("", marked)))
    return text if _is_sentence(unlinked) and not _ASIDE.match(text) else None


def _is_sentence(text: str) -> bool:
    """A title or a list of authors has few words that begin in lower case."""
    words = [word for word in text.split() if word[0].isalpha()]
    lower = sum(not word[0].isupper() for word in words)
    least = 2 if text.rstrip().endswith(".") else 3
    return len(_UNSPACED.findall(text)) >= 12 or (lower >= least and lower >= 0.4 * len(words))


def _shortened(text: str) -> str:
    """Whole sentences, as many as fit, less a last one that leads in to a list."""
    if len(text) <= STRING_CHARS and not text.endswith((":", "：")):
        return text
    ends = [found.end() for found in _SENTENCE_END.finditer(text, 0, STRING_CHARS)]
    return text[: ends[-1]] if ends else text[: STRING_CHARS - 1].rstrip(":： ") + "…"
