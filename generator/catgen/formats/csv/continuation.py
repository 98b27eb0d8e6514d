"""A table that was cut into files, so that only the first has the header."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice

from catgen.conventions.files import family_of
from catgen.formats._shared.decoding import open_text
from catgen.formats.base import HEAD_BYTES, Damage, Plan
from catgen.formats.csv.cells import EDGE_ROWS, typed_columns
from catgen.formats.csv.reading import CsvPass
from catgen.frozen import frozen
from catgen.storage.files import File


@frozen
class SharedHeader:
    """The names in the first file of a series, for the files that go on without them."""

    names: tuple[str, ...]


def pass_on_headers(plan: Plan) -> None:
    """Give later shards the first one's names as hints. It ends at the first family that has no need of them."""
    families: dict[tuple[str, str], list[int]] = {}
    for index, shard in enumerate(plan.shards):
        families.setdefault((shard.file.folder, family_of(shard.file.basename)), []).append(index)
    for first, *others in families.values():
        if others:
            if not (names := _names_for(plan.shards[first].file, plan.shards[others[0]].file)):
                return
            plan.details["header_in_first_shard"] = True
            plan.findings.append(header := SharedHeader(names))
            for index in others:
                plan.shards[index] = replace(plan.shards[index], hints=header)


def _names_for(first: File, second: File) -> tuple[str, ...]:
    """The first file's names, if the second goes on without any."""
    with suppress(Damage, OSError):
        with open_text(first, HEAD_BYTES, unify_cr=False) as content:
            dialect = CsvPass(content).dialect
        with open_text(second, HEAD_BYTES, unify_cr=False) as content:
            table = CsvPass(content)
            if not dialect.header or not table.dialect.could_continue(dialect.names):
                return ()
            rows = list(islice((cells for run in table.first_runs() for cells in run.cells), EDGE_ROWS))
        # Words above numbers are a header of its own.
        return () if table.dialect.header and typed_columns(rows) else dialect.names
    return ()
