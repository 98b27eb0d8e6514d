"""Which encoding a text is in."""

import codecs
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from catgen.formats.base import HEAD_BYTES, Plan
from catgen.regexes import lazy_regex

UTF8 = "utf-8"
WINDOWS = "cp1252"

_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_UNMARKED = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_LEGACY = (
    *("gb18030", "big5hkscs", "cp932", "euc_jis_2004", "cp949"),
    *(WINDOWS, "cp1251", "cp1253", "cp1255", "cp1256", "cp874"),
)
"""Each is the widest of its family: gb18030 reads GBK, cp932 Shift-JIS, and cp949 EUC-KR."""
_ASCII = bytes(range(128))
_PRINTABLE = bytes(range(32, 256)) + b"\t\n\r\f\x1b"
_CONTROL_SHARE = 0.03
_HIGH_OR_NOT = bytes(128) + b"\1" * 128
_KANA_LEADS = b"\x81\x82\x83"
_FOREIGN_WORD = lazy_regex(rb"[\x80-\xff][0-9@-\xff]*")
"""It takes in all bytes that may follow the first of a character."""
_WORDS_LOOKED_AT = 1_000
_SURE_CONFIDENCE = 0.15
"""chardet gives Western text up to 0.1 for another script, and one sentence of that script 0.25 or more."""


class Charset(NamedTuple):
    encoding: str
    sure: bool = True


def encoding_of(head: bytes) -> str | None:
    """The form of Unicode that a file's start shows; None if it is binary. UTF-8 may yet fail `guess_encoding`."""
    head = head[:HEAD_BYTES]
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    if b"\0" in head and (wide := max(_UNMARKED, key=lambda name: _fit(head, name))) and _fit(head, wide):
        return wide
    controls = len(head.translate(None, _PRINTABLE))
    return UTF8 if controls <= _CONTROL_SHARE * len(head) + (len(head) > 8) else None


def _fit(head: bytes, encoding: str) -> int:
    """How many ASCII characters this encoding finds, if it finds text."""
    try:
        text = codecs.getincrementaldecoder(encoding)().decode(head)
    except UnicodeDecodeError:
        return 0
    plain = text.encode("ascii", "ignore")
    if len(plain.translate(None, _PRINTABLE)) > _CONTROL_SHARE * len(plain):
        return 0
    spare_zeros = head.count(0) > len(text) // 2
    return len(plain) if spare_zeros or ("\n" in text and head.count(0) >= head.count(b"\n")) else 0


def guess_encoding(data: bytes) -> Charset:
    """The encoding of text that is not UTF-16 or UTF-32. It may end within a character."""
    if _is_mostly_utf8(data):
        return Charset(UTF8)
    high = data.translate(_HIGH_OR_NOT)
    beyond_ascii = high.count(1)
    kana = len(data) - len(data.translate(None, _KANA_LEADS))
    if 4 * high.count(b"\1\1") < beyond_ascii and 4 * kana < beyond_ascii:  # accents stand alone, as in "Käse"
        return Charset(WINDOWS)
    found = islice(_FOREIGN_WORD.finditer(data), _WORDS_LOOKED_AT)
    encoding, confidence = _detect(b" ".join(dict.fromkeys(word[0] for word in found))[: 2 * HEAD_BYTES])
    if encoding != WINDOWS and confidence >= _SURE_CONFIDENCE:
        return Charset(encoding)
    return Charset(WINDOWS) if 6 * high.count(b"\1\1\1") < beyond_ascii else Charset(encoding, sure=False)


@lru_cache(maxsize=8)
def _detect(words: bytes) -> tuple[str, float]:
    """Only the words beyond ASCII are shown to the detector, since English columns would outvote them."""
    import chardet

    found = chardet.detect(words, include_encodings=_LEGACY, compat_names=False)
    return (found["encoding"], found["confidence"]) if found["encoding"] in _LEGACY else (WINDOWS, 0)


def _is_mostly_utf8(data: bytes) -> bool:
    """Whether over half of the characters beyond ASCII are valid UTF-8."""
    text = codecs.utf_8_decode(data, "replace")[0]
    wrong = text.count("\ufffd") - data.count("\ufffd".encode()) if "\ufffd" in text else 0
    return not wrong or 2 * wrong < len(text) - len(data) + len(data.translate(None, _ASCII))


def decode(data: bytes) -> str:
    """Text as `Content` gives it: UTF-8, or else cp1252."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode(UTF8 if _is_mostly_utf8(data + b"\n") else WINDOWS, "replace")


def encoding_in(plan: Plan) -> str | None:
    """The encoding to name in a snippet, unless it is plain UTF-8."""
    if sampled := plan.finding(Charset):
        return sampled.encoding
    return next((each.encoding for each in plan.counts if each.encoding in _LEGACY), None)
