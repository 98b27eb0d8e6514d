"""What the start of a text shows: comments, paragraphs, prose or a list."""

import re
from enum import Enum, auto
from statistics import median_low

from catgen.regexes import lazy_regex

_COMMENTS = lazy_regex(rb"(?:(#|;|%|//)(?:\1|[ \t\r]|(?=\n))[^\n]*\n(?:[ \t\r]*\n)*+)++")
_BLANK_LINES = lazy_regex(r"\n\s*\n")
_CODE = lazy_regex(r"[{};>]\s*$|^\s*(?:[<>@{}]|#include|import |def |//|/\*)| = |\w\(\)|\\\w+\{", re.MULTILINE)
_SENTENCE_END = lazy_regex(r"""[.!?。！？:]["'”’)\s]*$""")
_SENTENCE_BREAK = lazy_regex(r"""\w\w[.!?]["”]? +["“]?[A-Z]|[。！？].""")
_NUMBERS = lazy_regex(rb"(?:\s*+[-+]?[\d.]++(?:[eE][-+]?\d++)?)++\s*")
_HEADED_LINES = 5
_LOOKED_AT = 4096
_WIDEST_WRAP = 100
_SHORTEST_SENTENCE = 24
_LEAST_REGULAR_BLOCKS = 3
_LEAST_PARAGRAPHS = 4
_LEAST_RECORDS = 8
RECORD_LENGTHS = range(2, 7)


class TextShape(Enum):
    DOCUMENT = auto()
    """Lines that are no samples: wrapped ones, paragraphs, or just one."""
    SENTENCES = auto()
    """A sentence a line, of one document or of many."""
    LIST = auto()
    """Words, numbers or cells."""


def preamble_bytes(head: bytes, header: bool | None) -> int:
    """The length of the comments and the header above the data. `header` is what a person says."""
    start = _comment_bytes(head)
    first, *below = head[start : start + _LOOKED_AT].split(b"\n", _HEADED_LINES + 1)
    if _is_header(first.split(), below[:-1]) if header is None else header:
        return head.find(b"\n", start) + 1 or len(head)
    return start


def _is_header(first: list[bytes], below: list[bytes]) -> bool:
    """Whether a line has the names of the numbers below it, or only the count of a table's rows."""
    if len(below) < _HEADED_LINES or not first:
        return False
    if len(first) == 1 and first[0].isdigit():
        widths = {len(line.split()) for line in below}
        return len(widths) == 1 and widths.pop() > 1
    numeric = all(_NUMBERS.fullmatch(line) and len(line.split()) == len(first) for line in below)
    return numeric and all(name[:1].isalpha() for name in first)


def _comment_bytes(head: bytes) -> int:
    """The length of the comments above the data. One `# line` above prose is a heading; so are those that recur."""
    if not (found := _COMMENTS.match(head)):
        return 0
    rest = head[found.end() : found.end() + _LOOKED_AT]
    if not rest or b"\n" + found[1] in rest:
        return 0
    several = len(found[0].strip().splitlines()) > 1
    return found.end() if several or shape_of(rest.decode(errors="replace")) is TextShape.LIST else 0


def shape_of(text: str) -> TextShape:
    lines = [line.rstrip() for line in text.split("\n") if line.strip()]
    if len(lines) < 2:
        return TextShape.DOCUMENT
    widths = sorted(len(line.encode(errors="replace")) for line in lines)
    if 2 * sum("\t" in line.strip() for line in lines) > len(lines) or not _is_wordy(text):
        return TextShape.LIST
    longest = widths[len(widths) * 9 // 10]  # the few widest lines are left out
    if longest < _SHORTEST_SENTENCE:
        return TextShape.LIST
    if len(_BLANK_LINES.findall(text.strip())) > 1:
        return TextShape.DOCUMENT
    goes_on = sum(not _SENTENCE_END.search(line[-8:]) for line in lines)
    wrapped = (
        longest <= _WIDEST_WRAP and median_low(widths) > 0.85 * longest and len(lines) > 2 * (len(lines) - goes_on)
    )
    runs_on = len(_SENTENCE_BREAK.findall(text))
    return TextShape.DOCUMENT if (wrapped and runs_on) or runs_on > 2 * len(lines) else TextShape.SENTENCES


def has_paragraphs(head: bytes) -> bool:
    """Whether blank lines divide it into blocks, as they do dialogues or stanzas."""
    if b"\n\n" not in head and b"\n\r\n" not in head:
        return False
    blocks = _BLANK_LINES.split(head[: 4 * _LOOKED_AT].decode(errors="replace").strip())
    return len(blocks) >= _LEAST_PARAGRAPHS


def has_regular_blocks(text: str) -> bool:
    """Whether blank lines divide it into records that all have the same few lines."""
    blocks = _BLANK_LINES.split(text.strip())[:-1]
    lengths = {block.strip().count("\n") for block in blocks}
    return len(blocks) >= _LEAST_REGULAR_BLOCKS and len(lengths) == 1 and lengths != {0}


def lines_a_record(text: str) -> int:
    """How many lines make a record, where every so many is a label and another a sentence; otherwise 1."""
    lines = [line.strip() for line in text.strip().split("\n")[:-1]]
    for length in RECORD_LENGTHS if all(lines) else ():
        places = [lines[start::length] for start in range(length)]
        if len(places[-1]) < _LEAST_RECORDS:
            break
        if any(map(_are_labels, places)) and any(map(_are_sentences, places)):
            return length
    return 1


def _are_labels(lines: list[str]) -> bool:
    return 2 * len(set(lines)) <= len(lines) and all(len(line) < _SHORTEST_SENTENCE for line in lines)


def _are_sentences(lines: list[str]) -> bool:
    widths = [len(line.encode(errors="replace")) for line in lines]
    return 2 * len(set(lines)) > len(lines) and median_low(widths) >= _SHORTEST_SENTENCE and min(widths) > 2


def is_language(text: str) -> bool:
    """Whether a text under an unknown suffix is lines of words, and no code, markup or sequence of bases."""
    lines = [line for line in text.split("\n") if line.strip()]
    unbroken = sum(len(line) > 40 and line.isascii() and len(line.split()) == 1 for line in lines)
    return len(lines) > 1 and _is_wordy(text) and 8 * (len(_CODE.findall(text)) + unbroken) < len(lines)


def _is_wordy(text: str) -> bool:
    marks = "".join(text[:1024].split())
    return sum(mark.isalpha() or not mark.isascii() for mark in marks) > 0.6 * len(marks)
