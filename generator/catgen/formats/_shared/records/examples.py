"""Records as rows: `tf.train.Example`, `SequenceExample`, or bytes that are neither."""

from collections.abc import Container
from typing import Any, NamedTuple

from catgen.formats._shared.binary.payloads import array_of
from catgen.formats._shared.binary.protobuf import fields_in, packed_integers, signed
from catgen.formats._shared.budget import largest_value, oversized
from catgen.formats._shared.faults import DECODING_ERRORS
from catgen.formats._shared.fields import infer_fields
from catgen.formats._shared.records.features import DeclaredFeatures
from catgen.formats.base import Sample, Select
from catgen.formats.base.values import Omitted, RawRow
from catgen.frozen import frozen

_RAW_FIELD = "record"
"""The one field of records that are not Examples."""
_NATIVE = {1: "bytes_list", 2: "float_list", 3: "int64_list"}
_SEQUENCE = "feature_list of "

_BYTES, _FLOATS = 1, 2


class _Feature(NamedTuple):
    native: str | None
    steps: list[Any]
    """One list of values, or one for each step of a feature list."""
    sequence: bool = False


Features = dict[str, _Feature]


@frozen
class RecordType:
    """A finding: what the sampled records are."""

    name: str
    """`Example`, `SequenceExample` or `raw`."""


def _only(message: memoryview) -> list[Any]:
    """The values of a message that has nothing but its repeated field 1."""
    fields = fields_in(message)
    if len(values := [value for number, value in fields if number == 1]) < len(fields):
        raise ValueError("not an Example")
    return values


def _feature(message: memoryview, most: int) -> tuple[str | None, Any]:
    if not (kinds := fields_in(message)):
        return None, []
    kind, body = kinds[-1]
    native = _NATIVE[kind]
    if len(body) > most:
        return native, oversized(len(body))
    parts = _only(body)
    if kind == _BYTES:
        return native, [memoryview(part).tobytes() for part in parts]
    if kind == _FLOATS:
        return native, array_of(b"".join(parts), "<f4")
    runs = [[signed(part)] if isinstance(part, int) else packed_integers(part) for part in parts]
    return native, runs[0] if len(runs) == 1 else [int(value) for run in runs for value in run]


def _example(record: bytes, wanted: Container[str] | None, most: int) -> Features:
    """The features by name, those of a SequenceExample's context first."""
    found: dict[int, dict[str, _Feature]] = {1: {}, 2: {}}
    for section, entries in fields_in(memoryview(record)):
        features = found[section]
        for entry in _only(entries):
            pair = dict(fields_in(entry))
            name, value = str(pair.pop(1), "utf-8"), pair.pop(2, memoryview(b""))
            if pair:
                raise ValueError("not an Example")
            if wanted is not None and name not in wanted:
                continue
            if section == 1:
                native, values = _feature(value, most)
                features[name] = _Feature(native, [values])
            elif len(value) > most:
                features[name] = _Feature(None, [oversized(len(value))])
            else:
                steps = [_feature(step, most) for step in _only(value)]
                native = next((_SEQUENCE + each for each, _ in steps if each), None)
                features[name] = _Feature(native, [values for _, values in steps], sequence=True)
    return {name: features[name] for features in found.values() for name in sorted(features)}


class ExampleDecoder:
    """Turns one shard's records into rows.

    Every feature is stored as a list. It is given as a single value unless it is declared a list, has several values
    in a record that was shown to `learn`, or has several in the record at hand.
    """

    def __init__(self, declared: DeclaredFeatures, select: Select) -> None:
        self._most = largest_value(select.budget)
        self._wanted = None if select.wants(_RAW_FIELD) else frozenset(select.columns or ())
        self._tensors = {tensor.name: tensor for tensor in declared.tensors}
        self._lists = set(declared.lists)
        self._natives: dict[str, str] = {}

    def parse(self, record: bytes) -> Features:
        try:
            return _example(record, self._wanted, self._most)
        except DECODING_ERRORS:
            return {_RAW_FIELD: _Feature("raw", [[record] if len(record) <= self._most else oversized(len(record))])}

    def learn(self, features: Features) -> None:
        """Note which of a record's features are lists."""
        for name, feature in features.items():
            if any(not isinstance(values, Omitted) and len(values) > 1 for values in feature.steps):
                self._lists.add(name)

    def row(self, features: Features) -> RawRow:
        row: RawRow = {}
        for name, (native, steps, is_sequence) in features.items():
            if native:
                self._natives.setdefault(name, native)
            row[name] = [self._value(name, step) for step in steps] if is_sequence else self._value(name, steps[0])
        return row

    def _value(self, name: str, values: Any) -> Any:
        if isinstance(values, Omitted):
            return values
        if tensor := self._tensors.get(name):
            values = tensor.restored(values, self._most)
        return values if name in self._lists or len(values) > 1 else values[0] if len(values) else None

    def describe(self, sample: Sample) -> None:
        """Give a sample of the rows that were decoded here its fields, and say what its records are."""
        fields = []
        for field in infer_fields(sample.rows):
            is_list = field.name in self._lists and field.type in ("array", "mixed")
            native = self._natives.get(field.name, field.native)
            fields.append(field.model_copy(update={"native": native, "type": "list" if is_list else field.type}))
        sample.fields = fields
        if self._natives:
            sequences = any(native.startswith(_SEQUENCE) for native in self._natives.values())
            raw = self._natives.get(_RAW_FIELD) == "raw"
            sample.details["records"] = name = "raw" if raw else "SequenceExample" if sequences else "Example"
            sample.findings.append(RecordType(name))
