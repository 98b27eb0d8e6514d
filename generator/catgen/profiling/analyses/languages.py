"""The languages of the text, with source code told from prose, from snippets drawn by bytes."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping
from random import Random

import numpy as np

from catgen.profiling.analysis import Findings, SummingAnalysis
from catgen.profiling.content import BatchContent

CODE, UNKNOWN = "code", "unknown"

_SNIPPET_BYTES = 600
_SNIPPETS_A_PIECE = 250
_FEWEST_SNIPPETS = 32
"""Of a batch. Captions are so small a share of their piece's bytes that it would grant them only a few."""
_SMALLEST_SHARE = 0.005
_ISO_639 = {"iw": "he", "jw": "jv", "zh-Hant": "zh", "un": UNKNOWN}
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ufdd0-\ufdef\ufffe\uffff\U0001fffe-\U0001ffff\U000e0000-\U0010ffff]"
)
_KANA = re.compile("[\u3040-\u30ff]")
_CODE_LINE = re.compile(
    r"""[ \t]*+(?:
        (?:def|class|elif|else|except|finally|try|with|while|for|if|async\ def)\b.*:[ \t]*(?:\#.*)?$
      | (?:import\ [\w.]+|from\ [\w.]+\ import\b|\#[ \t]*(?:include|define|ifn?def|endif|pragma)\b|@[\w.]+(?:\(|$))
      | (?:(?:const|let|var|val|local|export|static|auto|int)\ )*[\w.$\[\]"']++
        (?::\ [\w\[\], |.]+)?\ ?[-+*/|:]?=(?!=)
      | (?:await\ |return\ |raise\ |new\ )?[\w.$:>-]++\(.*[(),;]$
      | .*+(?:(?<=[{}(\[])|(?<=[)\]}"'][;,]|=>))
      | [)\]}]+[;,:]?$ | </?[a-zA-Z].*>$
      | (?<=[ \t])(?:return|raise|yield|assert|break|continue|pass|end|fi|done)\b
      | (?<=[ \t]).*+(?<=\w;) | (?<=[ \t])[\w"'.:\ =-]{1,60}+,$ | //[ /] | /\* | \*/ | >>>[ ]
    )""",
    re.VERBOSE,
)
"""Matches the start of a line that has no white space at its end."""
_CODE_SHARE = 0.3
"""Of a snippet's lines. The others may be comments."""
_DENSE_CODE = re.compile(r"[\w)\]][({=]|[;}]\S")


class Languages(SummingAnalysis):
    name = "languages"
    version = 2

    def measure(self, content: BatchContent) -> Mapping[str, float]:
        texts, ends = content.texts.each, np.cumsum(content.texts.sizes)
        if not (total := int(ends[-1]) if texts else 0):
            return {}
        count = max(_FEWEST_SNIPPETS, math.ceil(_SNIPPETS_A_PIECE * min(1, total / content.piece_size)))
        weights: defaultdict[tuple[int, int], float] = defaultdict(float)
        if len(texts) + total // _SNIPPET_BYTES <= count:
            for index, text in enumerate(texts):
                for start in range(0, len(text), _SNIPPET_BYTES):
                    weights[index, start] = min(_SNIPPET_BYTES, len(text) - start)
        else:
            # At even steps the points would fall in step with rows that alternate, so each is shifted in its step.
            chance = Random(total)
            points = [min(total - 1, int((step + chance.random()) * total / count)) for step in range(count)]
            for point, index in zip(points, np.searchsorted(ends, points, "right").tolist(), strict=True):
                offset = point - int(ends[index]) + len(texts[index])
                weights[index, offset - offset % _SNIPPET_BYTES] += total / count
        sizes: defaultdict[str, float] = defaultdict(float)
        for (index, start), weight in weights.items():
            start = max(0, min(start, len(texts[index]) - _SNIPPET_BYTES))
            sizes[language_of(texts[index][start : start + _SNIPPET_BYTES].decode(errors="ignore"))] += weight
        return sizes

    def report(self, sums: Mapping[str, float]) -> Findings:
        total = sum(sums.values())
        ranked = sorted(sums.items(), key=lambda entry: (-entry[1], entry[0]))
        return {"languages": {name: round(size / total, 3) for name, size in ranked if size >= _SMALLEST_SHARE * total}}


def language_of(text: str) -> str:
    import pycld2

    if is_code(text):
        return CODE
    try:
        found = pycld2.detect(_UNPRINTABLE.sub(" ", text), isPlainText=True, bestEffort=True)[2][0][1]
    except pycld2.error:  # a character that Unicode leaves unassigned
        return UNKNOWN
    if found == "ja" and not _KANA.search(text):  # a few Chinese characters are often taken for Japanese
        return "zh"
    return UNKNOWN if found.startswith("xx") else _ISO_639.get(found, str(found))


def is_code(text: str) -> bool:
    """Whether enough lines look like statements, or one long line is dense with calls and braces."""
    lines = list(filter(None, map(str.rstrip, text.splitlines())))
    if len(lines) > 1:
        return len(list(filter(_CODE_LINE.match, lines))) >= max(2, _CODE_SHARE * len(lines))
    return ("{" in text or ";" in text) and len(_DENSE_CODE.findall(text)) * 25 > len(text) > 20
