"""NeMo's manifests of utterances, with the audio in files of its own or in tars."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from catgen.conventions.files import is_junk, natural_key, suffix_of, title_of
from catgen.formats._shared.binary import tar
from catgen.formats._shared.budget import largest_value, oversized
from catgen.formats._shared.compression import read_head
from catgen.formats._shared.faults import malformed, too_large
from catgen.formats._shared.joined_lines import JoinedLines, blaming, members_in, records_of
from catgen.formats._shared.utterances import AUDIO, Recordings, count_once, describes_folder, place_of, with_recordings
from catgen.formats.base import Absent, Contents, Count, Damage, Folder, Manual, Plan, Role, Select, Shard
from catgen.formats.base.values import Omitted, RawRow
from catgen.frozen import frozen
from catgen.model.facts import Problem
from catgen.model.paths import join
from catgen.regexes import lazy_regex
from catgen.storage.files import File

_PATH = "audio_filepath"
_WHOLE, _SHARDED = "tarred_audio_manifest.json", "sharded_manifests"
_SUFFIXES = (".json", ".jsonl")
_TAR = lazy_regex(r"audio_(\d{1,6})\.tar")
_SHARD = lazy_regex(r"manifest_(\d{1,6})\.json")
_OWN_WORDS = lazy_regex(r"[-_.]?manifests?|[-_.]\d+$")
_FIRST_LINE = lazy_regex(rb'\s*\{(?=[^\n]*"audio_filepath")[^\n]*"duration"')
_LINE = lazy_regex(rb"[^\n]+\n")
_EXCERPT = lazy_regex(r"-sub\d+(?=\.\w+$|$)")
"""Marks further utterances of a recording that the tar holds once: `talk-sub1.wav`."""


@frozen
class TarNumbers:
    numbers: tuple[int, ...]
    """The `shard_id` of each companion."""


NemoShard = Shard[TarNumbers | None]


class Nemo(JoinedLines[TarNumbers | None]):
    kind = "nemo"
    manual = Manual(
        "JSON Lines with `audio_filepath` and `duration`, plain or beside `audio_0.tar`",
        "The manifests' lines, checked against any tars",
        "A full pass over the manifests; the end of each tar",
    )
    role = Role.ANNOTATIONS
    unit = "utterance"
    modality = ("audio",)
    markers = ("*manifest*.json", "*manifest*.jsonl", _SHARDED)

    def claims(self, folder: Folder) -> bool:
        if _SHARDED in folder.folders:
            return True
        named = (name for name in folder.files if "manifest" in name and name.endswith(_SUFFIXES))
        return any(
            _FIRST_LINE.match(head) and describes_folder(folder, head) for head in map(folder.head, islice(named, 4))
        )

    def recognises(self, file: File, head: bytes) -> bool:
        return _FIRST_LINE.match(head) is not None and suffix_of(file.basename) in _SUFFIXES

    def plan(self, contents: Contents) -> Plan:
        plan, source = Plan(self.kind, indexed=bool(contents.folders)), contents.source
        files = {*contents.files, *(file for folder in contents.folders for file in source.under(folder))}
        tars: dict[str, dict[int, File]] = {}
        for file in files:
            if found := _TAR.fullmatch(file.basename):
                tars.setdefault(file.folder, {})[int(found[1])] = file
        homes = tars.keys() | {file.folder for file in files if file.basename == _WHOLE}
        homes |= {file.folder.rpartition("/")[0] for file in files if file.folder.rpartition("/")[2] == _SHARDED}
        tarred = [shard for home in sorted(homes) for shard in self._tarred(plan, contents, home, tars.get(home, {}))]
        taken = homes | {join(home, _SHARDED) for home in homes}
        plain = [
            Shard(self.kind, file, place_of(contents.place(file.folder), _subject(file)), cost=file.size)
            for file in sorted(files, key=lambda file: natural_key(file.name))
            if file.folder not in taken and self._is_manifest(file)
        ]
        if tarred:  # the manifests that the tars were made from
            splits = {shard.place.split for shard in tarred}
            plain = [
                replace(each, place=replace(each.place, part="untarred", counted=False))
                if each.place.split in splits or (None in splits and (each.place.split or "").startswith("train"))
                else each
                for each in plain
            ]
        plan.shards = count_once([*tarred, *with_recordings(plain, source)], _first_lines)
        return plan

    def _is_manifest(self, file: File) -> bool:
        if suffix_of(file.basename) not in _SUFFIXES or is_junk(file.basename):
            return False
        with suppress(OSError):  # counting meets it again
            if self.recognises(file, head := read_head(file)):
                return True
            if b"}" in head:  # other JSON, and neither a pointer nor a stump
                return False
        return "manifest" in file.basename

    def _tarred(self, plan: Plan, contents: Contents, folder: str, tars: dict[int, File]) -> Iterator[Shard]:
        """A shard for each tar if it has a manifest of its own, and otherwise one for them all."""
        source, place = contents.source, contents.place(folder)
        listed = source.under(join(folder, _SHARDED))
        own = {int(found[1]): file for file in listed if (found := _SHARD.fullmatch(file.basename))}
        whole = source.get(_WHOLE, folder)
        if whole and (not own or own.keys() != tars.keys() or len(own) != max(own) + 1 or _is_larger(whole, own)):
            hints = TarNumbers(tuple(sorted(tars)))
            yield Shard(self.kind, whole, place, tuple(tars[number] for number in hints.numbers), hints, whole.size)
            return
        for number in range(max([*own, *tars], default=-1) + 1):
            if not (manifest := own.get(number)):
                plan.absent.append(Absent(join(folder, f"{_SHARDED}/manifest_{number}.json"), place))
            elif number in tars:
                yield Shard(self.kind, manifest, place, (tars[number],), TarNumbers((number,)), manifest.size)
            else:
                plan.absent.append(Absent(join(folder, f"audio_{number}.tar"), place))

    def count(self, shard: NemoShard, limit: int | None) -> Count:
        count = super().count(shard, limit)
        if not shard.hints or count.estimated:
            return count
        named: dict[object, set[str]] = {}
        for row in records_of(shard.file, Select(columns=(_PATH, "shard_id"))):
            named.setdefault(_tar_number(row, shard.hints), set()).add(_EXCERPT.sub("", str(row.get(_PATH))))
        if lacking := named.keys() - set(shard.hints.numbers):
            raise Damage("missing-shard", f"names {len(named):,} tars, of which {len(lacking):,} cannot be found")
        problems = list(count.problems)
        for number, file in zip(shard.hints.numbers, shard.companions, strict=True):
            held, promised = members_in(file), len(named.get(number, ()))
            if held is not None and held < promised:
                raise malformed(f"names {promised:,} sounds in {file.name}, which has {held:,}")
            if held and held > promised:  # NeMo passes over these, so a manifest may be filtered
                message = f"has {held - promised:,} sounds that {shard.file.name} does not name"
                problems.append(Problem(code="unindexed", file=file.name, message=message))
        return replace(count, problems=problems)

    def completed(self, shard: NemoShard, rows: Iterator[RawRow], select: Select) -> Iterator[RawRow]:
        if not select.wants(AUDIO):
            yield from rows
        elif not shard.hints:
            recordings = Recordings(shard)
            yield from (row | {AUDIO: recordings.find(row.get(_PATH))} for row in rows)
        else:
            tars: dict[object, File] = dict(zip(shard.hints.numbers, shard.companions, strict=True))
            extents = lru_cache(maxsize=4)(_extents)
            for row in rows:
                if not (file := tars.get(_tar_number(row, shard.hints))):
                    raise Damage("missing-shard", "names a tar that cannot be found")
                with blaming(file):
                    row[AUDIO] = _sound(file, *extents(file), str(row.get(_PATH)), select)
                yield row


def _subject(file: File) -> str:
    return _OWN_WORDS.sub("", title_of(file.basename))


def _is_larger(whole: File, own: dict[int, File]) -> bool:
    """Whether the whole manifest lists more than the sharded ones, as when the last tars are lost with theirs."""
    return whole.size > sum(file.size for file in own.values())


def _first_lines(file: File) -> list[str]:
    return [line.decode(errors="replace") for line in _LINE.findall(read_head(file))]


def _tar_number(row: RawRow, hints: TarNumbers) -> int | None:
    number = row.get("shard_id")
    return number if isinstance(number, int) else hints.numbers[0] if len(hints.numbers) == 1 else None


def _extents(file: File) -> tuple[dict[str, tuple[int, int]], Damage | None]:
    """The offset and size of each member, up to any damage."""
    found = {}
    try:
        with tar.open_tar(file) as cursor:
            if cursor.size is None:
                raise Damage("unsupported", "is compressed; unpack it to a plain tar")
            for name, size in tar.members(cursor):
                found[name.decode(errors="replace")] = cursor.position, size
    except Damage as damage:
        return found, damage
    return found, None


def _sound(
    file: File, extents: dict[str, tuple[int, int]], damage: Damage | None, name: str, select: Select
) -> bytes | Omitted:
    if not (extent := extents.get(name) or extents.get(_EXCERPT.sub("", name))):
        raise damage or malformed("lacks a sound that the manifest names")
    if extent[1] <= largest_value(select.budget):
        return file.read(*extent)
    if select.budget:
        return oversized(extent[1])
    raise too_large("a sound")
