"""A TensorFlow Datasets version folder: `dataset_info.json`, `features.json` and class names."""

import re
from collections.abc import Iterator
from typing import Any

from catgen.formats._shared.binary.payloads import tokens_a_row
from catgen.formats._shared.faults import DECODING_ERRORS, malformed
from catgen.formats._shared.indexes.parsing import Amount, Entry, attempt, read_json
from catgen.formats._shared.records.declared_splits import DeclaredSplit
from catgen.formats._shared.records.features import DeclaredFeatures, StoredTensor
from catgen.formats.base import Plan
from catgen.model.facts import Card, Field, FieldType
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

INFO = "dataset_info.json"
FEATURES = "features.json"

_SPLIT_LIST = lazy_regex(rb'"splits"\s*:\s*\[\s*\{.*"(?:shardLengths|numShards|filepathTemplate)"', re.DOTALL)
_WORKING_FOLDER = lazy_regex(r"incomplete\.[A-Z0-9]{6}_\d+\.\d+\.\d+|\d+\.\d+\.\d+\.incomplete[A-Z0-9]{6}")
_TEMPLATE = "{DATASET}-{SPLIT}.{FILEFORMAT}-{SHARD_X_OF_Y}"
_LABEL_BYTES = 2_000_000
_MEDIA: dict[str, FieldType] = {"image": "image", "audio": "audio", "video": "list", "text": "text"}
_SCALARS: dict[str, FieldType] = {"int": "int", "uint": "int", "float": "float", "bool": "bool", "string": "bytes"}


def is_working_folder(name: str) -> bool:
    """TFDS writes into `incomplete.BG70JR_1.0.0` (once `1.0.0.incompleteBG70JR`), and renames it when it is done."""
    return _WORKING_FOLDER.fullmatch(name) is not None


def lists_splits(head: bytes) -> bool:
    """In Hugging Face's file of the same name, `splits` is a map."""
    return _SPLIT_LIST.search(head) is not None


class _Statistics(Entry):
    numExamples: Amount | None = None


class _TfdsSplit(Entry):
    name: str
    shardLengths: tuple[Amount, ...] = ()
    numShards: Amount | None = None
    numBytes: Amount | None = None
    filepathTemplate: str = _TEMPLATE
    statistics: _Statistics | None = None


class _Terms(Entry):
    license: str | None = None


class _Location(Entry):
    urls: tuple[str, ...] = ()


class _TfdsInfo(Entry):
    name: str
    splits: tuple[_TfdsSplit, ...]
    version: str | None = None
    configName: str | None = None
    description: str | None = None
    configDescription: str | None = None
    redistributionInfo: _Terms | None = None
    location: _Location | None = None


def read_info(file: File, file_format: str, source: Source, plan: Plan) -> list[DeclaredSplit]:
    """What it declares for each split. What else the folder says goes into the plan."""
    info = _TfdsInfo.of(read_json(file))
    description = "\n\n".join(text.strip() for text in (info.description, info.configDescription) if text)
    plan.card = plan.card or Card(
        name=f"{info.name}/{info.configName}" if info.configName else info.name,
        description=description or None,
        license=info.redistributionInfo.license if info.redistributionInfo else None,
        links=list(info.location.urls) if info.location else [],
    )
    plan.details |= {"layout": "tfds"} | ({"version": info.version} if info.version else {})
    if promised := sum(split.numBytes or 0 for split in info.splits):
        plan.declared_size = (plan.declared_size or 0) + promised

    features = _FeatureReader(source, file.folder)
    if described := source.get(FEATURES, file.folder):
        attempt(plan, described, lambda: features.read(described))
    plan.fields = plan.fields or features.fields
    return [_declared_split(file, info.name, split, file_format, features) for split in info.splits]


def _declared_split(
    file: File, name: str, split: _TfdsSplit, file_format: str, features: "_FeatureReader"
) -> DeclaredSplit:
    shards = len(split.shardLengths) or split.numShards or 0
    width = max(5, len(str(shards)))
    template = split.filepathTemplate.replace("{SHARD_X_OF_Y}", "{SHARD_INDEX}-of-{NUM_SHARDS}")
    template = re.sub(r"\{(SHARD_INDEX|NUM_SHARDS)\}", rf"{{\1:0{width}d}}", template)
    values: dict[str, str | int] = {
        "dataset": name,
        "split": split.name,
        "fileformat": file_format,
        "numshards": shards,
    }
    samples = split.statistics.numExamples if split.statistics else None
    sizes = split.shardLengths, samples, split.numBytes
    return DeclaredSplit(file, split.name, template, values, shards, *sizes, features.tokens_a_row, features.declared())


class _FeatureReader:
    """Fields named as the Examples name them: nested ones with slashes."""

    def __init__(self, source: Source, folder: str) -> None:
        self._source = source
        self._folder = folder
        self.fields: list[Field] = []
        self.tokens_a_row: int | None = None
        self._tensors: list[StoredTensor] = []

    def declared(self) -> DeclaredFeatures:
        """A packed tensor is one stored value, so it is in a list only if it lies in a sequence."""
        packed = {tensor.name for tensor in self._tensors if tensor.is_packed}
        lists = (
            each.name
            for each in self.fields
            if each.type == "list" or (each.type == "array" and each.name not in packed)
        )
        return DeclaredFeatures(tuple(lists), tuple(self._tensors))

    def read(self, file: File) -> None:
        try:
            self.fields = sorted(self._walk(read_json(file), (), ()), key=lambda field: field.name)
        except (AttributeError, *DECODING_ERRORS):
            raise malformed("does not describe features as TFDS does") from None

    def _walk(self, feature: dict[str, Any], path: tuple[str, ...], outer: tuple[int, ...]) -> Iterator[Field]:
        """`outer` has the lengths of the sequences around it. Kinds that are not known are left to the rows."""
        name = "/".join(path)
        if "featuresDict" in feature or "content" in feature:  # the second is how early versions wrote it
            members = feature.get("featuresDict") or feature["content"]
            if "featuresDict" in feature or str(feature.get("type")).endswith(".FeaturesDict"):
                for key, member in members.get("features", members).items():
                    yield from self._walk(member, (*path, key), outer)
            elif str(feature.get("type")).endswith(".ClassLabel"):
                yield from self._walk({"classLabel": {}}, path, outer)
        elif "sequence" in feature and not outer:  # deeper ones are stored as several ragged features
            yield from self._walk(feature["sequence"]["feature"], path, (int(feature["sequence"].get("length", -1)),))
        elif "classLabel" in feature:
            yield _field(name, "int", "ClassLabel", outer, self._labels(path))
        elif media := next((key for key in _MEDIA if key in feature), None):
            stored_as_file = media != "audio" or feature[media].get("encoding") == "bytes"
            yield _field(name, _MEDIA[media] if stored_as_file else "list", media.title(), outer)
        elif "tensor" in feature:
            dtype = str(feature["tensor"]["dtype"])
            shape = tuple(map(int, feature["tensor"].get("shape", {}).get("dimensions", ())))
            self.tokens_a_row = self.tokens_a_row or tokens_a_row(name, dtype, outer + shape)
            tensor = StoredTensor(name, dtype, shape, str(feature["tensor"].get("encoding")).lower())
            if tensor.needs_restoring and shape.count(-1) < 2:
                self._tensors.append(tensor)
            if not shape:
                yield _field(name, _SCALARS.get(dtype.rstrip("0123456789"), "bytes"), dtype, outer)
            elif shape.count(-1) < 2:
                yield _field(name, "array", f"{dtype}[{', '.join(map(str, shape))}]", outer)

    def _labels(self, path: tuple[str, ...]) -> list[str]:
        file = self._source.get("-".join(key.replace("/", ".") for key in path) + ".labels.txt", self._folder)
        if not file or file.size > _LABEL_BYTES:
            return []
        return [line.strip() for line in file.read().decode(errors="replace").split("\n") if line.strip()]


def _field(name: str, type: FieldType, native: str, outer: tuple[int, ...], labels: list[str] | None = None) -> Field:
    if outer:
        type, native = "list", f"Sequence({native})"
    return Field(name=name, type=type, native=native, labels=labels or [])
