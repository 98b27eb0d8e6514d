"""Kaldi's data directories: several tables of `key value` lines that describe the same utterances."""

from collections.abc import Iterator
from contextlib import suppress

from catgen.formats._shared.compression import read_head
from catgen.formats._shared.faults import malformed
from catgen.formats._shared.joined_lines import blaming
from catgen.formats._shared.text_lines import text_lines
from catgen.formats._shared.utterances import AUDIO, Recordings, count_once, place_of, with_recordings
from catgen.formats.base import (
    Batch,
    Contents,
    Count,
    Folder,
    Format,
    Manual,
    NeedsCatgen,
    Plan,
    Role,
    Select,
    Shard,
    batches,
)
from catgen.formats.base.values import RawRow
from catgen.model.facts import Load, Problem
from catgen.storage.files import File, Source

_SEGMENTS, _WAV = "segments", "wav.scp"
_COLUMNS = {
    _SEGMENTS: "recording",
    _WAV: "wav",
    "feats.scp": "features",
    "utt2spk": "speaker",
    "text": "text",
    "utt2dur": "duration",
    "utt2lang": "language",
    "utt2num_frames": "frames",
}
"""Each table's column. The first table that a folder has lists its utterances."""
_NUMBERS = {"duration": float, "frames": int}


class Kaldi(Format[None]):
    kind = "kaldi"
    manual = Manual(
        "`wav.scp` or `feats.scp`, beside `text`, `utt2spk` or `segments`",
        "Utterances, checked against each table; a command in `wav.scp` stays text and is never run",
        "A full pass over the tables",
    )
    role = Role.STORE
    unit = "utterance"
    modality = ("audio",)
    markers = (_WAV, "feats.scp", "utt2spk", _SEGMENTS)
    schemaless = True

    def claims(self, folder: Folder) -> bool:
        names = set(folder.files)
        return bool(names & {_WAV, "feats.scp"} and names & {"text", "utt2spk", _SEGMENTS})

    def plan(self, contents: Contents) -> Plan:
        shards = []
        for folder in contents.folders:
            first, *others = tables = [file for name in _COLUMNS if (file := contents.source.get(name, folder))]
            place = contents.place(folder)
            if folder and not place.part:  # `train_sp` and `train_5k` are told apart from `train`
                place = place_of(place, folder.rpartition("/")[2])
            shards.append(Shard(self.kind, first, place, tuple(others), cost=sum(file.size for file in tables)))
        return Plan(self.kind, with_recordings(count_once(shards, _first_lines), contents.source), indexed=True)

    def count(self, shard: Shard[None], limit: int | None) -> Count:
        if limit is not None:
            return super().count(shard, limit)
        utterances, problems = sum(1 for _ in _entries(shard.file)), []
        for file in _tables(shard):
            if file.basename != _WAV:  # beside segments, it lists recordings
                with blaming(file):
                    held = sum(1 for _ in _entries(file))
                if held > utterances:
                    raise malformed(f"lists {utterances:,} utterances, and {file.name} lists {held:,}")
                if held < utterances:
                    message = f"lists {held:,} of the {utterances:,} utterances; run Kaldi's utils/fix_data_dir.sh"
                    problems.append(Problem(code="malformed", file=file.name, message=message))
        return Count(utterances, problems=problems)

    def rows(self, shard: Shard[None], select: Select) -> Iterator[Batch]:
        return batches(_utterances(shard, select), select, first=select.start)

    def load(self, plan: Plan, source: Source) -> Load | None:
        raise NeedsCatgen("Each utterance is one row, joined from the tables. No command is run.")


class _KeyedTable:
    """Looks values up by reading on. Kaldi sorts its tables alike, so little is ever held."""

    def __init__(self, file: File) -> None:
        self._file, self._entries = file, _entries(file)
        self._held: dict[str, str] = {}
        self._is_shared = file.basename == _WAV  # several segments have one recording

    def get(self, key: str) -> str | None:
        with blaming(self._file):
            while key not in self._held and (entry := next(self._entries, None)):
                self._held[entry[0]] = entry[1]
        return self._held.get(key) if self._is_shared else self._held.pop(key, None)


def _tables(shard: Shard[None]) -> list[File]:
    return [file for file in shard.companions[: len(_COLUMNS)] if file.basename in _COLUMNS]


def _entries(file: File) -> Iterator[tuple[str, str]]:
    for line in text_lines(file):
        if words := line.split(maxsplit=1):
            yield words[0], "".join(words[1:]).rstrip()


def _first_lines(file: File) -> list[str]:
    """Whole lines, since unrelated folders may number their utterances alike."""
    return read_head(file).decode(errors="replace").splitlines()


def _utterances(shard: Shard[None], select: Select) -> Iterator[RawRow]:
    recordings = Recordings(shard)
    tables = {
        column: _KeyedTable(file)
        for file in _tables(shard)
        if select.wants(column := _COLUMNS[file.basename]) or (file.basename == _WAV and select.wants(AUDIO))
    }
    for position, (key, value) in enumerate(_entries(shard.file)):
        row: RawRow = {"id": key}
        row |= _segment(value) if shard.file.basename == _SEGMENTS else {_COLUMNS[shard.file.basename]: value}
        for column, table in tables.items():
            row[column] = found = table.get(row["recording"] if column == "wav" else key)
            if found and column in _NUMBERS:
                with suppress(ValueError):
                    row[column] = _NUMBERS[column](found)
        if position >= select.start:
            if recordings:
                row[AUDIO] = recordings.find(row.get("wav"))
            yield row


def _segment(value: str) -> RawRow:
    try:
        recording, start, end = value.split()[:3]
        return {"recording": recording, "start": float(start), "end": float(end)}
    except ValueError:
        raise malformed("has a line without a recording, a start and an end") from None
