"""Data that DVC or git-annex keeps elsewhere, and that is not here."""

import posixpath
from collections.abc import Callable, Iterator
from functools import cache, partial

from catgen.conventions.files import is_junk
from catgen.formats._shared.dvc import LOCK, POINTER, DvcOutput, outputs_in
from catgen.formats._shared.indexes.listed import leaves
from catgen.formats._shared.indexes.parsing import peek
from catgen.formats._shared.lfs import Fetcher
from catgen.formats.base import Plan
from catgen.model.facts import Problem
from catgen.model.paths import join
from catgen.planning.keys import FileKeys
from catgen.planning.traits import traits
from catgen.storage.files import File, Source

_MOST_READ = 200
"""Further pointers are taken to stand for the file that they are named after."""
_PULL = "Run 'dvc pull' in the dataset's repository."
_ANNEX = "annex/objects/"


def report_unfetched(plan: Plan, source: Source, keys: FileKeys) -> None:
    """What is absent for a known reason gets that reason's problem, in place of a plain `missing-shard`."""
    problems = [each for each in (*_of_dvc(source), *_of_annex(source)) if keys.allows(each.file or "")]
    plan.problems += problems
    named = {problem.file for problem in problems}
    plan.absent = [each for each in plan.absent if each.name not in named and not source.get(each.name + POINTER)]


def _of_annex(source: Source) -> Iterator[Problem]:
    for link in source.dangling:
        if not traits().is_side_file(posixpath.basename(link)):
            target = source.home.storage.link_target(join(source.home.folder, link))
            if target and _ANNEX in target:
                yield Fetcher.ANNEX.problem(link)


def _of_dvc(source: Source) -> Iterator[Problem]:
    pointers = [file for file in source.ending_with((POINTER, LOCK)) if not is_junk(file.basename)]
    if not pointers:
        return
    names_in = cache(partial(_names_in, source))
    for position, pointer in enumerate(pointers):
        for output in outputs_in(pointer.basename, peek(pointer) if position < _MOST_READ else b""):
            if not leaves(output.path, pointer.folder) and (problem := _fault(source, pointer, output, names_in)):
                yield problem


def _fault(source: Source, pointer: File, output: DvcOutput, names_in: Callable[[str], set[str]]) -> Problem | None:
    name = posixpath.normpath(join(pointer.folder, output.path))
    if file := source.get(name):
        if output.size in (None, file.size):
            return None
        message = f"has {file.size:,} bytes where {pointer.basename} says {output.size:,}"
        remedy = "Run 'dvc checkout' to restore it, or 'dvc commit' to keep the change."
        return Problem(code="stale-index", file=name, message=message, remedy=remedy)
    held = sum(1 for _ in source.under(name))
    if held >= (1 if output.files is None else output.files):
        return None
    if not held and posixpath.basename(name) in names_in(posixpath.dirname(name)):
        return None
    message = f"has {held:,} of the {output.files:,} files that DVC tracks" if held else "has not been pulled from DVC"
    return Problem(code="missing-shard", file=name, message=message, remedy=_PULL)


def _names_in(source: Source, folder: str) -> set[str]:
    """All that a folder of the dataset holds, with other datasets, excluded files and links."""
    listing = source.home.storage.list(join(source.home.folder, folder).rstrip("/"))
    return {*listing.folder_names, *listing.outside, *(entry[0] for entry in listing.files)}
