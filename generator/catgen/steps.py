"""Work written as a generator, in which each `yield` ends a step, so that several jobs can take turns.

Reading a small dataset runs much code once, and the processor spends much of the time fetching that code. It stays
in the caches when one step is done for many datasets before the next, and for those of one format in a row.
"""

from collections.abc import Callable, Generator, Sequence
from typing import Any, TypeVar, cast

Result = TypeVar("Result")
Steps = Generator[Any, None, Result]
"""A job may yield a text as its label. Jobs with the same label then take their turns together."""


def take_turns(jobs: Sequence[Steps[Result]], stop: Callable[[], bool] = lambda: False) -> dict[int, Result]:
    """Do a step of each job in turn, until all have ended or `stop` says so. Returns the results by position."""
    results: dict[int, Result] = {}
    labels = dict.fromkeys(range(len(jobs)), "")
    while labels:
        for position in sorted(labels, key=labels.__getitem__):
            if stop():
                return results
            try:
                labels[position] = next(jobs[position]) or labels[position]
            except StopIteration as end:
                results[position] = end.value
                del labels[position]
    return results


def run_steps(steps: Steps[Result]) -> Result:
    """Do all the remaining steps without a pause."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return cast(Result, end.value)
