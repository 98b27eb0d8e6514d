"""The log of a Spark streaming job. A batch that was retried leaves files behind, and only the listed ones count."""

import json
import re
from collections.abc import Iterator
from functools import partial
from urllib.parse import unquote

from catgen.formats._shared.faults import cut, malformed
from catgen.formats._shared.indexes.listed import basename_in
from catgen.formats._shared.indexes.parsing import attempt, required_text
from catgen.formats._shared.indexes.relocated import find_relocated
from catgen.formats.base import Absent, Contents, Count, Damage, Plan, Shard
from catgen.model.limits import RECORD_BYTES
from catgen.model.paths import join
from catgen.regexes import lazy_regex
from catgen.storage.files import File

SPARK_LOG = "_spark_metadata"
_BATCH = lazy_regex(r"(\d{1,18})(\.compact)?", re.ASCII)


def read_log(plan: Plan, contents: Contents, folder: str) -> dict[File, object]:
    """The files that the log in `folder` lists, each with its stated size. `plan` gets what is amiss."""
    log, source = join(folder, SPARK_LOG), contents.source
    named = ((file, _BATCH.fullmatch(file.basename)) for file in source.directly_in(log))
    batches = {int(name[1]): file for file, name in named if name}
    # A compact file lists all that came before it.
    first = max((number for number, file in batches.items() if file.name.endswith(".compact")), default=0)
    sizes: dict[str, object] = {}
    problems = len(plan.problems)
    for expected, number in enumerate(sorted(each for each in batches if each >= first), first):
        if number != expected:
            gap = Damage("malformed", f"follows a gap in Spark's log, which lacks batch {expected}")
            plan.problems.append(gap.problem(batches[number].name))
            break
        if not attempt(plan, batches[number], partial(_apply, batches[number], sizes)):
            break
    if not batches:
        plan.problems.append(Damage("unfinished", "holds no batch").problem(log))
    elif not sizes and len(plan.problems) == problems:
        plan.shards.append(Shard(plan.kind, batches[max(batches)], contents.place(folder), known=Count(0)))
    found = {}
    for path, size in sizes.items():
        if file := find_relocated(source, folder, unquote(path)):
            found[file] = size
        else:
            plan.absent.append(Absent(join(folder, basename_in(path)), contents.place(folder)))
    return found


def _apply(batch: File, sizes: dict[str, object]) -> None:
    for path, size, is_added in list(_entries(batch)):
        if is_added:
            sizes[path] = size
        else:
            sizes.pop(path, None)


def _entries(batch: File) -> Iterator[tuple[str, object, bool]]:
    with batch.open() as stream:
        if (version := stream.readline(16).strip()) != b"v1":
            raise cut() if b"v1".startswith(version) else malformed("is not version 1 of Spark's log")
        while line := stream.readline(RECORD_BYTES):
            try:
                entry = json.loads(line)
                yield required_text(entry["path"]), entry.get("size"), entry.get("action") != "delete"
            except (ValueError, LookupError, TypeError, RecursionError):
                whole = line.rstrip().endswith(b"}")
                raise malformed("holds an entry that is not valid") if whole else cut("inside an entry") from None
