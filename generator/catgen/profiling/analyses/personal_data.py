"""How many rows hold personal data or credentials, by type. The detectors are those that mask sample rows."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain

import numpy as np

from catgen.profiling.analysis import Findings, SummingAnalysis
from catgen.profiling.columns import Column, TextColumn
from catgen.profiling.content import BatchContent
from catgen.profiling.cues import cue_ends
from catgen.profiling.texts import EncodedTexts
from catgen.sensitive.masking import is_announced_value, is_id
from catgen.sensitive.search import DETECTORS, detector_for, occurrences

_LEAD_BYTES = 60
"""A detector looks this far back, for words such as `Phone:`."""


class PersonalData(SummingAnalysis):
    name = "personal data"
    version = 2
    scales_up = False

    def measure(self, content: BatchContent) -> Mapping[str, float]:
        rows: defaultdict[str, set[int]] = defaultdict(set)
        for column in content.columns:
            for row, type_ in chain(_announced(column), _in_text(column.texts) if column.texts else ()):
                rows[type_].add(row)
        return {type_: len(own) for type_, own in rows.items()}

    def report(self, sums: Mapping[str, float]) -> Findings:
        types = (detector.type for detector in DETECTORS)
        return {
            "personal_data": dict(Counter({each: round(sums[each]) for each in types if each in sums}).most_common())
        }


def _announced(column: Column) -> Iterator[tuple[int, str]]:
    """The rows in which a field such as `phone` or `api_key` holds what its name says."""
    if detector := detector_for(column.name):
        for row, value in zip(column.rows, column.values, strict=True):
            if type(value) in (str, int, float) and is_announced_value(value, detector):
                yield row, detector.type


def _in_text(column: TextColumn) -> Iterator[tuple[int, str]]:
    name = column.path.rpartition(".")[2]
    for index, line in _lines_with_cues(column.encoded):
        text = line.decode(errors="ignore")
        for found in occurrences(text, personal=not is_id(text, name)):
            yield column.rows[index], found.type


def _lines_with_cues(texts: EncodedTexts) -> Iterator[tuple[int, bytes]]:
    """The few lines that are worth the detectors' time, each with its text's index and what leads up to it."""
    if not (ends := sorted(cue_ends(texts.joined))):
        return
    seen_until = 0
    for end, index in zip(ends, (np.searchsorted(texts.starts, ends) - 1).tolist(), strict=True):
        if end > seen_until:
            text, start = texts.each[index], int(texts.starts[index])
            line_start = text.rfind(b"\n", 0, end - start) + 1
            line_end = found if (found := text.find(b"\n", end - start)) >= 0 else len(text)
            seen_until = start + line_end
            yield index, text[max(0, line_start - _LEAD_BYTES) : line_end]
