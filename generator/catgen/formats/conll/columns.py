"""Whether a text has a word a line and a blank line after each sentence, and how its columns are written."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from catgen.frozen import frozen
from catgen.regexes import lazy_regex

_NODE_ID = lazy_regex(r"\d+(?:[-.]\d+)?")
_REMARK = lazy_regex(r"#\s*[\w.]+(?: \w+)? = |# ?(?:id|newdoc|newpar|begin document|end document)\s")
_SPAN_TAG = lazy_regex(r"[BIESLUM][-_]\S+")
_NUMBER = lazy_regex(r"[-+]?[\d.]+(?:e[-+]?\d+)?", re.IGNORECASE)
_SPACES = lazy_regex(r"[ \t]+")
_UNIVERSAL_WIDTH = 10
_REGULAR_SHARE = 0.9
_LEAST_UNTAGGED_SENTENCES = 4


@frozen
class WordColumns:
    tabbed: bool
    width: int
    numbered: bool = False
    """The first column counts the words of each sentence."""

    @property
    def universal(self) -> bool:
        """Whether these are the ten columns of CoNLL-U, or of CoNLL-X before it."""
        return self.numbered and self.width == _UNIVERSAL_WIDTH

    def cells(self, line: str) -> list[str]:
        return line.rstrip("\t ").split("\t") if self.tabbed else _SPACES.split(line.strip("\t "))

    def is_comment(self, line: str) -> bool:
        """`#` is also a word, and so is `#hashtag`; these have all the columns."""
        if not line.startswith("#"):
            return False
        return self.numbered or _REMARK.match(line) is not None or len(self.cells(line)) != self.width

    def sentences(self, lines: Iterable[str]) -> Iterator[tuple[list[str], list[str]]]:
        """The comments and the word lines of each sentence."""
        comments: list[str] = []
        words: list[str] = []
        for line in lines:
            if not line.strip("\t \r") or line.startswith("-DOCSTART-"):
                if words:
                    yield comments, words
                comments, words = [], []
            else:
                (comments if self.is_comment(line) else words).append(line)
        if words:
            yield comments, words


def columns_of(lines: list[str]) -> WordColumns:
    words = [line for line in lines if line.strip() and not line.startswith(("#", "-DOCSTART-"))]
    if not words:  # only comments are at hand, and CoNLL-U has the longest
        return WordColumns(tabbed=True, width=_UNIVERSAL_WIDTH, numbered=True)
    tabbed = 2 * sum("\t" in line.strip() for line in words) > len(words)
    rows = list(map(WordColumns(tabbed, 0).cells, words))
    width = Counter(map(len, rows)).most_common(1)[0][0]
    ids = [row[0] for row in rows]
    numbered = width > 1 and _mostly(map(_NODE_ID.fullmatch, ids)) and not {"0", "1"}.isdisjoint(ids[:2])
    return WordColumns(tabbed, width, numbered)


def holds_sentences(lines: list[str]) -> bool:
    """Whether the content alone says so. A table with a stray blank line does not, nor does verse."""
    columns = columns_of(lines)
    sentences = [list(map(columns.cells, words)) for _, words in columns.sentences(lines)]
    rows = [row for sentence in sentences for row in sentence]
    if columns.width < 2 or len(sentences) < 2 or 2 * len(rows) < 3 * len(sentences):
        return False
    if not columns.tabbed and columns.width > 2 * _UNIVERSAL_WIDTH:
        return False
    regular = [row for row in rows if len(row) == columns.width]
    words = [row[columns.numbered] for row in regular]
    if len(regular) < _REGULAR_SHARE * len(rows) or all(_NUMBER.fullmatch(cell) for row in regular for cell in row):
        return False
    if not _mostly(" " not in word.strip() for word in words) and not columns.universal:
        return False
    if columns.numbered:
        return _mostly(sentence[0][0].partition("-")[0] in ("0", "1") for sentence in sentences)
    others = list(zip(*regular, strict=True))
    if any(_mostly(tag == "O" or _SPAN_TAG.fullmatch(tag) for tag in column) for column in others):
        return True
    are_tags = any(2 * len(set(column)) <= len(column) for column in others[1:])
    uneven = len(set(map(len, sentences[:-1]))) > 1
    return are_tags and uneven and len(sentences) >= _LEAST_UNTAGGED_SENTENCES


def may_be_one_long_sentence(lines: list[str]) -> bool:
    """Whether these lines end in tags such as `B-PER`, or are CoNLL-U's, so that it pays to look further."""
    if len(lines) > 1 and lines[0].startswith(("# sent_id", "# newdoc", "# global.columns", "#begin document")):
        return True
    ends = [line.rsplit(None, 1)[-1] for line in lines[:40] if line.strip()]
    return bool(ends) and _mostly(end == "O" or _SPAN_TAG.fullmatch(end) for end in ends)


def _mostly(answers: Iterable[object]) -> bool:
    found = list(map(bool, answers))
    return sum(found) >= _REGULAR_SHARE * len(found)
