"""Lhotse: manifests of cuts, supervisions and recordings, and Shar, which keeps each field of the cuts in tars."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from catgen.conventions.files import is_junk
from catgen.formats._shared.binary import tar
from catgen.formats._shared.budget import largest_value
from catgen.formats._shared.compression import read_head
from catgen.formats._shared.faults import malformed, too_large
from catgen.formats._shared.joined_lines import JoinedLines, blaming, count_lines, members_in, records_of
from catgen.formats._shared.utterances import AUDIO, Recordings, count_once, describes_folder, place_of, with_recordings
from catgen.formats.base import Absent, Contents, Count, Folder, Format, Manual, Piece, Plan, Select, Shard
from catgen.formats.base.values import RawRow
from catgen.formats.webdataset.decoding import member_value
from catgen.frozen import frozen
from catgen.model.facts import Problem
from catgen.model.paths import join
from catgen.regexes import lazy_regex
from catgen.storage.files import File

_KEYS = {"cuts": b'"type"', "supervisions": b'"recording_id"', "recordings": b'"sources"'}
"""A key of each type of manifest. Of those that describe the same speech, the first type is counted."""
_MANIFEST = lazy_regex(
    rf"(?P<before>.*[-_.]|)(?P<type>{'|'.join(_KEYS)})(?P<after>[-_.].*?|)(?:\.\d+)?\.jsonl?(?:\.gz)?"
)
_SHAR = lazy_regex(r"(?P<field>\w+)\.(?P<number>\d{6})\.(?:tar|jsonl(?:\.gz)?)")
_ID = lazy_regex(rb'^\{"id": *"([^"]+)"', re.MULTILINE)


@frozen
class SharFields:
    names: tuple[str, ...]
    """One for each companion."""


LhotseShard = Shard[SharFields | None]


class Lhotse(JoinedLines[SharFields | None]):
    kind = "lhotse"
    manual = Manual(
        "Manifests named `cuts`, `supervisions` or `recordings`, with Lhotse's keys; Shar's `cuts.000000.jsonl.gz`",
        "Cuts, or else supervisions, or else recordings; Shar's tars are checked against the cuts",
        "A full pass over the manifests; the end of each tar",
    )
    unit = "utterance"
    modality = ("audio",)
    markers = tuple(f"*{name}*.json*" for name in _KEYS)

    def claims(self, folder: Folder) -> bool:
        named = ((name, found["type"]) for name in folder.files if (found := _MANIFEST.fullmatch(name)))
        heads = ((_unpacked(folder.head(name)), _KEYS[type_]) for name, type_ in islice(named, 4))
        return any(
            all(key in head for key in (b'"id"', b'"duration"', b'"channel', own)) and describes_folder(folder, head)
            for head, own in heads
        )

    def plan(self, contents: Contents) -> Plan:
        plan = Plan(self.kind, indexed=True)
        listed: list[tuple[str, Shard]] = []
        for top in contents.folders:
            by_folder: dict[str, list[File]] = {}
            for file in contents.source.under(top):
                if not is_junk(file.basename):
                    by_folder.setdefault(file.folder, []).append(file)
            for files in by_folder.values():
                if shar := self._shar(plan, contents, files):
                    listed += [("cuts", shard) for shard in shar]
                else:
                    listed += self._manifests(contents, files)
        plan.shards = count_once(_most_complete(listed), _first_ids)
        if not any(shard.hints for shard in plan.shards):
            plan.shards = with_recordings(plan.shards, contents.source)
        if all(type_ == "recordings" for type_, _ in listed):
            plan.unit = "recording"
        return plan

    def _manifests(self, contents: Contents, files: Sequence[File]) -> Iterator[tuple[str, Shard]]:
        for file in files:
            if found := _MANIFEST.fullmatch(file.basename):
                name = re.sub(r"\.\d+$", "", found["before"].rstrip("-_.") + found["after"])
                place = place_of(contents.place(file.folder), name)
                yield found["type"], Shard(self.kind, file, place, cost=file.size)

    def _shar(self, plan: Plan, contents: Contents, files: Sequence[File]) -> list[Shard]:
        """The shards of a folder in which each number has a file of cuts and one for each further field."""
        by_field: dict[str, dict[int, File]] = {}
        for file in files:
            if found := _SHAR.fullmatch(file.basename):
                by_field.setdefault(found["field"], {})[int(found["number"])] = file
        numbers = {number for each in by_field.values() for number in each}
        if not (cuts := by_field.pop("cuts", None)) or not by_field:
            return []
        folder, hints, shards = files[0].folder, SharFields(tuple(by_field)), []
        place = contents.place(folder)
        is_dense = 2 * len(numbers) > max(numbers) - min(numbers)
        for number in range(min(numbers), max(numbers) + 1) if is_dense else sorted(numbers):
            if not (manifest := cuts.get(number)):
                plan.absent.append(Absent(join(folder, f"cuts.{number:06d}.jsonl.gz"), place))
                continue
            fields = tuple(each[number] for each in by_field.values() if number in each)
            shard = Shard(self.kind, manifest, place, fields, hints, cost=manifest.size)
            if lacking := [name for name, each in by_field.items() if number not in each]:
                message = f"lacks the file of its field {lacking[0]}, which other shards have"
                shard = replace(shard, damage=Problem(code="missing-shard", file=manifest.name, message=message))
            shards.append(shard)
        return shards

    def count(self, shard: LhotseShard, limit: int | None) -> Count:
        count = super().count(shard, limit)
        for file in shard.companions if shard.hints and not count.estimated else ():
            if file.name.endswith(".tar"):  # a cut has its data and a description there
                held = None if (members := members_in(file)) is None else members // 2
            else:
                with blaming(file):
                    held = count_lines(file).samples
            if held not in (None, count.samples):
                raise malformed(f"has {count.samples or 0:,} cuts, and {file.name} has {held:,}")
        return count

    def pieces(self, shard: LhotseShard, size: int) -> Sequence[Piece]:
        return Format.pieces(self, shard, size) if shard.hints else super().pieces(shard, size)

    def completed(self, shard: LhotseShard, rows: Iterator[RawRow], select: Select) -> Iterator[RawRow]:
        if not shard.hints:
            recordings = Recordings(shard)
            yield from (row | {AUDIO: recordings.find(_source_of(row))} for row in rows)
            return
        fields = {
            column: (file, _values(file, name, select))
            for name, file in zip(shard.hints.names, shard.companions, strict=False)
            if select.wants(column := AUDIO if name == "recording" else name)
        }
        for row in rows:
            for column, (file, values) in fields.items():
                with blaming(file):
                    cut_id, row[column] = next(values, (None, None))
                    if cut_id != row.get("id"):
                        raise malformed("does not follow the order of the cuts")
            yield row


def _most_complete(listed: Sequence[tuple[str, Shard]]) -> list[Shard]:
    """Count one type of manifest for each place. The others become parts that are named by their type."""
    types = {(shard.place, type_) for type_, shard in listed}
    shards = []
    for type_, shard in listed:
        if type_ != next(each for each in _KEYS if (shard.place, each) in types):
            part = " ".join(filter(None, (shard.place.part, type_)))
            shards.append(replace(shard, place=replace(shard.place, part=part, counted=False)))
        else:
            shards.append(shard)
    return shards


def _unpacked(start: bytes) -> bytes:
    """The start of a manifest, with any gzip undone."""
    try:
        return zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(start, len(start) * 16)
    except zlib.error:
        return start


def _first_ids(file: File) -> list[str]:
    return [found.decode(errors="replace") for found in _ID.findall(read_head(file))]


def _source_of(row: RawRow) -> object:
    """The path of a recording, or of a cut's."""
    match row.get("recording", row):
        case {"sources": [{"type": "file", "source": path}]}:
            return path
    return None


def _values(file: File, field: str, select: Select) -> Iterator[tuple[object, Any]]:
    """Each cut's id and value in one field of a Shar, from `select.start` on."""
    if not file.name.endswith(".tar"):
        yield from ((row.get("cut_id"), row.get(field)) for row in records_of(file, Select(start=select.start)))
        return
    room = largest_value(select.budget)
    with tar.open_tar(file) as cursor:
        for member, size in islice(tar.members(cursor), 2 * select.start, None, 2):
            cut_id, _, ending = member.decode(errors="replace").rpartition(".")
            if size > room and not select.budget:
                raise too_large("a member")
            yield cut_id, None if ending == "nodata" else member_value(ending, cursor, size, room)[0]
