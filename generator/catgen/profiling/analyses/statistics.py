"""Each field's statistics over all rows: nulls, distinct and frequent values, quantiles and lengths."""

import base64
import json
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from catgen.model.facts import FieldType, Stats
from catgen.preview.cells import scalar
from catgen.preview.statistics import BINS, CATEGORY_CHARS, LARGEST, TOP_VALUES, length_of
from catgen.profiling.analysis import Findings, Origin
from catgen.profiling.columns import Column
from catgen.profiling.content import BatchContent
from catgen.profiling.hashing import text_hashes
from catgen.profiling.sketches import DistinctCount, Distribution, hashes_of_numbers
from catgen.sensitive.search import detector_for, occurrences

QUANTILES = (0.05, 0.25, 0.5, 0.75, 0.95)
MEASURED_TYPES = ("int", "float", "bool", "time", "text", "bytes", "list", "array", "struct", "mixed")

_MOST_CATEGORIES = 1000
_ROWS = ""
"""Stands for the rows themselves, so that a field that a batch lacks is null in it."""
_WHOLE_IN_A_FLOAT = 2**53


@dataclass(slots=True)
class FieldTally:
    seen: int = 0
    present: int = 0
    frequencies: Counter[Any] | None = field(default_factory=Counter)
    """None once the values are too many or too long for categories."""
    distinct: DistinctCount = field(default_factory=DistinctCount)
    measures: Distribution = field(default_factory=Distribution)
    times: list[str] = field(default_factory=list)
    """The earliest and the latest."""

    def count_values(self, values: Any) -> None:
        if self.frequencies is not None:
            self.frequencies.update(values)
            if len(self.frequencies) > _MOST_CATEGORIES:
                self.frequencies = None

    def note_times(self, times: list[str]) -> None:
        self.times = [min(self.times + times), max(self.times + times)] if times else self.times


Tallies = dict[str, FieldTally]


class Statistics:
    name = "statistics"
    version = 1

    def __init__(self, types: Mapping[str, FieldType]) -> None:
        """Only the fields that the descriptor lists are measured: the keys of a map may be data."""
        self._types = dict(types)
        self.settings = ascii(self._types)

    def start(self) -> Tallies:
        return {}

    def add(self, state: Tallies, content: BatchContent) -> None:
        state.setdefault(_ROWS, FieldTally()).seen += content.size
        for column in content.columns:
            if column.path in self._types and column.path != _ROWS and not column.is_item:
                _add(state.setdefault(column.path, FieldTally()), column, self._types[column.path])

    def pack(self, state: Tallies) -> bytes:
        return json.dumps({path: _packed(tally) for path, tally in state.items()}).encode()

    def unpack(self, packed: bytes, origin: Origin) -> Tallies:
        return {path: _unpacked(*values) for path, values in json.loads(packed).items()}

    def merge(self, a: Tallies, b: Tallies) -> Tallies:
        for path, other in b.items():
            if (tally := a.setdefault(path, other)) is not other:
                tally.seen, tally.present = tally.seen + other.seen, tally.present + other.present
                tally.frequencies = None if other.frequencies is None else tally.frequencies
                tally.count_values(other.frequencies)
                tally.distinct.add(other.distinct.smallest)
                tally.measures.absorb(other.measures)
                tally.note_times(other.times)
        return a

    def finish(self, state: Tallies) -> Findings:
        rows = state.get(_ROWS, FieldTally()).seen
        fields = {}
        for path, type_ in self._types.items():
            if path != _ROWS and (tally := state.get(path)):
                is_nested = path.rpartition(".")[0] in self._types
                fields[path] = _stats(tally, type_, tally.seen if is_nested else max(rows, tally.seen))
        return {"fields": fields}


def _add(tally: FieldTally, column: Column, type_: FieldType) -> None:
    values = [value for value in column.values if value is not None] if type(None) in column.types else column.values
    if type_ in ("int", "float", "bool", "time") and str in column.types:  # an empty cell is a CSV's null
        values = [value for value in values if type(value) is not str or value]
    tally.seen, tally.present = tally.seen + len(column.values), tally.present + len(values)
    if not values or detector_for(column.name):
        return
    if type_ in ("int", "float"):
        numbers = _numbers(values)
        tally.measures.add(numbers)
        tally.distinct.add(hashes_of_numbers(numbers))
        if type_ == "int" and tally.frequencies is not None:
            tally.count_values(numbers.tolist())
    elif type_ == "text" and (texts := column.texts):
        lengths = np.fromiter(map(len, texts.values), np.int64, len(texts.values)).astype(np.float64)
        tally.measures.add(lengths)
        tally.distinct.add(text_hashes(texts.encoded.each))
        tally.frequencies = None if lengths.max() > CATEGORY_CHARS else tally.frequencies
        tally.count_values(texts.values)
    elif type_ == "bool":
        tally.count_values(str(value).lower() == "true" for value in values)
    elif type_ == "time":
        tally.note_times(values if column.types == {str} else [str(scalar(value)) for value in values])
    elif type_ in ("bytes", "list", "array"):
        tally.measures.add(np.array([each for each in map(length_of, values) if each is not None], np.float64))


def _numbers(values: list[Any]) -> Any:
    """Less those that are no numbers, or too large to add up."""
    try:
        numbers = np.fromiter(map(float, values), np.float64)
    except (TypeError, ValueError, OverflowError):
        sound = []
        for value in values:
            with suppress(TypeError, ValueError, OverflowError):
                sound.append(float(value))
        numbers = np.array(sound, np.float64)
    return numbers[np.abs(numbers) < LARGEST / 1e15]


def _stats(tally: FieldTally, type_: FieldType, seen: int) -> Stats:
    found: dict[str, Any] = {"sampled": seen, "nulls": seen - tally.present, "profiled": True}
    points = tally.measures.points
    is_rounded = type_ == "int" and len(points) and max(-points[0], points[-1]) >= _WHOLE_IN_A_FLOAT
    if is_rounded:  # a float holds neither such ids' own values nor their differences
        return Stats(**found)
    if distinct := min(tally.distinct.count, tally.present) or len(tally.frequencies or ()):
        found |= {"distinct": distinct, "distinct_estimated": tally.distinct.is_estimate}
    if tally.frequencies and (type_ == "bool" or 2 * len(tally.frequencies) <= tally.present):
        ranked = sorted(tally.frequencies.items(), key=lambda entry: (-entry[1], entry[0]))[:TOP_VALUES]
        found["top"] = [(int(value) if type_ == "int" else value, count) for value, count in ranked]
    if tally.times:
        found |= {"min": tally.times[0][:CATEGORY_CHARS], "max": tally.times[1][:CATEGORY_CHARS]}
    if len(points) and not (type_ == "text" and "top" in found):
        is_value = type_ in ("int", "float")
        found |= {"measure": "value" if is_value else "length"} | _distribution(tally.measures, type_ != "float")
    return Stats(**found)


def _distribution(measures: Distribution, is_whole: bool) -> dict[str, Any]:
    number = int if is_whole and not (measures.points % 1).any() else float
    low, high = number(measures.points[0]), number(measures.points[-1])
    if low == high:
        return {"min": low, "max": high}
    return {
        "min": low,
        "max": high,
        "mean": float(f"{measures.total / measures.weights.sum():.6g}"),
        "span": [low, high],
        "histogram": measures.histogram(int(min(BINS, high - low + 1)) if number is int else BINS),
        "quantiles": [number(measures.quantile(share)) for share in QUANTILES],
    }


def _packed(tally: FieldTally) -> list[Any]:
    """A field with personal data or a credential among its values keeps none of them."""
    tally.measures.settle()
    frequencies = tally.frequencies
    if frequencies and occurrences("\n".join(value for value in frequencies if isinstance(value, str))):
        frequencies = None
    arrays = tally.distinct.smallest, tally.measures.points, tally.measures.weights
    encoded = [base64.b64encode(array.tobytes()).decode() for array in arrays]
    pairs = None if frequencies is None else list(frequencies.items())
    return [tally.seen, tally.present, pairs, tally.times, tally.measures.total, *encoded]


def _unpacked(seen: int, present: int, pairs: Any, times: list[str], total: float, *arrays: str) -> FieldTally:
    smallest, points, weights = map(base64.b64decode, arrays)
    measures = Distribution(np.frombuffer(points), np.frombuffer(weights), total)
    frequencies = None if pairs is None else Counter(dict(pairs))
    return FieldTally(seen, present, frequencies, DistinctCount(np.frombuffer(smallest, np.uint64)), measures, times)
