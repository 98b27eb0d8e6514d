"""Manifests that labs write for themselves, in the words of TFDS: known by their keys, under any name."""

from typing import Any

from catgen.formats._shared.faults import malformed
from catgen.formats._shared.indexes.listed import location_in
from catgen.formats._shared.indexes.parsing import Amount, Entry, read_json
from catgen.formats._shared.records.declared_splits import DeclaredSplit
from catgen.formats.base import Damage, Plan
from catgen.model.facts import Card
from catgen.regexes import lazy_regex
from catgen.storage.files import File

_KEYS = ("fileFormat", "numExamples", "numShards", "shardLengths", "filenameTemplate")
_KEY = lazy_regex(rf'"({"|".join(_KEYS)})"\s*:'.encode())
_FORMAT = lazy_regex(rb'"fileFormat"\s*:\s*"(\w+)"')
_TFDS_KEY = lazy_regex(rb'"splits"\s*:')


def format_in(head: bytes) -> bytes | None:
    """The `fileFormat` that a manifest states."""
    found = _FORMAT.search(head)
    return found[1].lower().removesuffix(b"s") if found else None


def is_manifest(head: bytes, file_format: str, *, beside_shards: bool) -> bool:
    """Whether a JSON file starts as a manifest of this format. Beside shards one key will do: it may be cut short."""
    keys = set(_KEY.findall(head))
    stated = format_in(head)
    if not keys or not head.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{") or _TFDS_KEY.search(head):
        return False
    if stated:
        return stated == file_format.encode() and (len(keys) > 1 or beside_shards)
    named = file_format.encode() in head.lower()
    return beside_shards or (named and len(keys) > 1)


def is_readable_as_manifest(file: File) -> bool:
    """Whether the keys are top-level and hold plain values, unlike `{"numExamples": {"train": 2}}`.

    A broken file passes, so that it gets reported.
    """
    try:
        whole = read_json(file)
    except (Damage, OSError):
        return True
    values = [whole[key] for key in _KEYS if key in whole] if isinstance(whole, dict) else []
    return len(values) > 1 and not any(isinstance(value, dict) for value in values)


class _LabManifest(Entry):
    name: str | None = None
    description: str | None = None
    split: str | None = None
    numExamples: Amount | None = None
    numShards: Amount | None = None
    shardLengths: tuple[Amount, ...] = ()
    filenameTemplate: str | None = None
    bucket: Any = None
    location: Any = None


def read_manifest(file: File, plan: Plan) -> DeclaredSplit:
    """The split that a manifest declares. What else it says goes into the plan."""
    manifest = _LabManifest.of(read_json(file))
    lengths = manifest.shardLengths
    if lengths and (manifest.numShards not in (None, len(lengths)) or manifest.numExamples not in (None, sum(lengths))):
        plan.problems.append(malformed("has totals that differ from its `shardLengths`").problem(file.name))
    for key, value in (("bucket", manifest.bucket), ("location", manifest.location)):
        if isinstance(value, str) and value:
            plan.details.setdefault(key, location_in(f"{value.partition('?')[0].rstrip('/')}/") or value)
    if manifest.description and not plan.card:
        plan.card = Card(description=manifest.description)
    shards = len(lengths) or manifest.numShards
    totals = dict.fromkeys(("numshards", "nshards", "total", "totalshards", "shards", "count"), shards)
    values = {"name": manifest.name, "dataset": manifest.name, "split": manifest.split, **totals}
    given = {key: value for key, value in values.items() if value is not None}
    return DeclaredSplit(file, manifest.split, manifest.filenameTemplate, given, shards, lengths, manifest.numExamples)
