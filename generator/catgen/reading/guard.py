"""Calls into a format, such that one bad file costs one problem."""

import os
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from catgen.formats._shared.faults import unreadable
from catgen.formats._shared.tokens import tokens_of_shards
from catgen.formats.base import Budget, Count, Damage, Sample, Shard
from catgen.formats.registry import all_formats
from catgen.model.facts import Problem
from catgen.model.paths import below
from catgen.storage.files import Source

Result = TypeVar("Result")
Outcome = Count | Problem
"""What came of counting a shard."""

_recent: deque[Count] = deque(maxlen=4)


def guarded(action: Callable[[], Result], file: str | None) -> Result | Problem:
    """Run a reader, and give any error as a problem."""
    try:
        return action()
    except Exception as error:  # noqa: BLE001 - one bad file must not end the crawl
        return problem_from(error, file)


def problem_from(error: Exception, file: str | None) -> Problem:
    """Another library's message may quote the data, so only the kind of its error is kept."""
    if isinstance(error, Damage):
        return error.problem(file)
    if isinstance(error, OSError):
        return unreadable(error).problem(file)
    if isinstance(error, MemoryError):
        return Problem(code="too-large", file=file, message="needs more memory to read than there is")
    if os.environ.get("CATGEN_DEBUG"):
        raise error
    message = f"met an unexpected {type(error).__name__} in the reader; set CATGEN_DEBUG=1 to see where"
    return Problem(code="unreadable", file=file, message=message)


def count_shard(shard: Shard, limit: int | None) -> Outcome:
    """A count for which a read failed is void, even if the format caught the error."""
    outcome = guarded(lambda: _interned(_counted(shard, limit)), shard.file.name)
    for file in shard.files if shard.file.home.failures else ():
        if failure := file.failure:
            return problem_from(failure, file.name)
    return outcome


def failures_in(source: Source) -> list[Problem]:
    """A problem for each file that this process has failed to open or read so far."""
    home = source.home
    return [problem_from(error, below(home.folder, path)) for path, error in sorted(home.failures.items())]


def _counted(shard: Shard, limit: int | None) -> Count:
    format_ = all_formats()[shard.kind]
    count = format_.count(shard, limit)
    if limit is None and count.tokens is None and count.samples and not count.estimated:  # a second pass
        tokens = tokens_of_shards(format_, [shard], (field.name for field in count.fields))
        return count if tokens is None else replace(count, tokens=tokens)
    return count


def _interned(count: Count) -> Count:
    """Most shards repeat a recent count, or at least its schema, which takes kilobytes. One object serves them all."""
    for earlier in tuple(_recent):
        if not count.ranges and count == earlier:  # equal ranges may yet be written differently, as 0 and -0.0 are
            return earlier
        if count.fields == earlier.fields:
            count = replace(count, fields=earlier.fields)
            break
    _recent.appendleft(count)
    return count


def interned(outcomes: dict[int, Outcome]) -> dict[int, Outcome]:
    """For outcomes from several workers, which have each their own copy of an equal count."""
    distinct = {id(each): each for each in outcomes.values()}
    shared = {key: _interned(each) if isinstance(each, Count) else each for key, each in distinct.items()}
    return {position: shared[id(each)] for position, each in outcomes.items()}


def sample_shard(shard: Shard, budget: Budget) -> Sample:
    found = guarded(lambda: all_formats()[shard.kind].sample(shard, budget), shard.file.name)
    return Sample(problems=[found]) if isinstance(found, Problem) else found


def crash(file: str | None) -> Problem:
    message = "crashed the process that read it; replace it if it is damaged, or give the crawl more memory"
    return Problem(code="unreadable", file=file, message=message)
