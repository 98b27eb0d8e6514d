"""Whether each NumPy file is one sample (`rec_17.npy`, a recording), or a shard of many rows."""

import re
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto

from catgen.formats._shared.shard_names import is_shard_name
from catgen.formats.base import Shard
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

_MANY_FILES = 100
_FEWEST_VARYING = 20
_FEWEST_LISTED = 3
_LARGEST_SAMPLE = 2_000_000
_ROWS_NAME = lazy_regex(r"(?<![a-z])(?:emb|embeddings?|vectors|tokens|ids|rows|batch)(?![a-z])", re.IGNORECASE)
_TABLE_SUFFIXES = (".csv", ".tsv", ".jsonl", ".txt")
_MOST_TABLES = 8
_LINE_BYTES = 4096
_LARGEST_TABLE = 16_000_000
_ROW_COUNT = lazy_regex(rb"(?<![a-z])(?:rows|(?:n|num)_?(?:samples|examples|vectors)|count|offset)(?![a-z])", re.I)
_CELL = lazy_regex(rb"[^\s,;|\"'/\\]+")


class SampleFileEvidence(Enum):
    """What says that each file is one sample."""

    MANY = auto()
    LISTED = auto()
    UNEVEN = auto()
    """Only their varying lengths, which workers' shards may have too."""


def evidence_of_samples(shards: Sequence[Shard], source: Source) -> SampleFileEvidence | None:
    """Nobody cuts a matrix into very many small shards, and few into uneven ones, without calling them shards."""
    files = [shard.file for shard in shards if shard.place.counted] or [shard.file for shard in shards]
    if len(shards) < _FEWEST_LISTED or any(is_shard_name(shard.file.basename) for shard in shards[:3]):
        return None
    sizes = sorted(file.size for file in files)
    are_small = sizes[len(sizes) // 2] < _LARGEST_SAMPLE
    if are_small and len(shards) >= _MANY_FILES:
        return SampleFileEvidence.MANY
    if len(files) >= _FEWEST_LISTED and _are_listed(files, source):
        return SampleFileEvidence.LISTED
    vary = are_small and len(sizes) >= _FEWEST_VARYING and 3 * len(set(sizes)) > len(sizes)
    may_be_rows = _ROWS_NAME.search(files[0].name) or any(shard.companions for shard in shards)
    return SampleFileEvidence.UNEVEN if vary and files[0].name.endswith(".npy") and not may_be_rows else None


def _are_listed(files: Sequence[File], source: Source) -> bool:
    """Whether tables such as `labels.csv` have one row for each file, which says something of it."""
    largest = min(_LINE_BYTES * len(files), _LARGEST_TABLE)
    tables = [file for file in source.files if file.name.endswith(_TABLE_SUFFIXES) and file.size <= largest]
    if not 0 < len(tables) <= _MOST_TABLES:
        return False
    names = {file.basename.encode(errors="replace"): file.basename for file in files}
    # A bare number in a table is as likely a row's id as a file's name.
    names |= {stem: name for full, name in names.items() if not (stem := full.rpartition(b".")[0]).isdigit()}
    listed: set[str] = set()
    for table in tables:
        with suppress(OSError):
            lines = table.read().strip().splitlines()
            named = [names[cell] for line in lines for cell in _described_cells(line) if cell in names]
            # A list of shards gives the rows of each.
            if named and len(lines) - 1 <= len(set(named)) <= len(lines) and not _ROW_COUNT.search(lines[0]):
                listed.update(named)
    return listed == set(names.values())


def _described_cells(line: bytes) -> list[bytes]:
    """The words of a line, unless it is only a path."""
    return _CELL.findall(line) if re.search(rb"[\s,;|]", line.strip()) else []
