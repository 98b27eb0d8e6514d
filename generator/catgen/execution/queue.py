"""The scheduler: it keeps the workers fed, and finds the one item of a batch that kills its worker."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import replace
from typing import Any

from catgen.execution.workers import Item, WorkerDied, Workers
from catgen.frozen import frozen
from catgen.steps import Steps, take_turns


@frozen
class TaskBatch:
    """Items that travel to one worker together."""

    function: Callable[[Any], Any]
    """Runs on a worker, once for each item."""
    items: Sequence[Any]
    then: Callable[[Any, Any], Steps[None] | None] | None = None
    """Runs in the driver, with each item and its result; the result is None if the item killed its worker.

    If it is written in steps, the items take turns.
    """
    second_try: bool = False


class TaskQueue:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._follow_ups: deque[TaskBatch] = deque()
        self._running: dict[Future[list[Any]], TaskBatch] = {}

    @property
    def is_idle(self) -> bool:
        return not self._running

    def follow_with(self, batch: TaskBatch) -> None:
        """Add work that a result calls for. It goes before new work, so that little is ever half done."""
        self._follow_ups.append(batch)

    def start(self, batches: Iterator[TaskBatch]) -> None:
        """Send off the first few without waiting. Their results are delivered by a later `run`."""
        self._fill(lambda: next(batches, None))

    def run(self, batches: Iterable[TaskBatch]) -> None:
        """Do these batches, taking each only when a worker is about to be free, and all that follows from them."""
        upcoming = iter(batches)
        while self.advance(lambda: next(upcoming, None)):
            pass

    def advance(self, next_batch: Callable[[], TaskBatch | None]) -> bool:
        """One step of `run`, for a caller that works between results. Returns False if there was nothing to do.

        `next_batch` returns None when it has no work to offer just now.
        """
        self._fill(next_batch)
        if self.is_idle:
            return False
        for future in self._workers.wait_for_any(self._running):
            self._deliver(self._running.pop(future), future)
        self._fill(next_batch)
        return True

    def _fill(self, next_batch: Callable[[], TaskBatch | None]) -> None:
        while len(self._running) < 2 * self._workers.slots and not any(future.done() for future in self._running):
            batch = self._follow_ups.popleft() if self._follow_ups else next_batch()
            if batch is None:
                return
            self._running[self._workers.submit(batch.function, batch.items)] = batch

    def _deliver(self, batch: TaskBatch, future: Future[list[Any]]) -> None:
        try:
            results = future.result()
        except WorkerDied:
            if not batch.second_try:
                self._follow_ups.extend(replace(batch, items=[item], second_try=True) for item in batch.items)
                return
            results = [None]
        if batch.then:
            called = [batch.then(item, result) for item, result in zip(batch.items, results, strict=True)]
            take_turns([steps for steps in called if isinstance(steps, Generator)])


def batched(
    items: Iterable[Item], most: int, weight: Callable[[Item], float] = lambda _: 0
) -> Iterator[Sequence[Item]]:
    """Runs of at most `most` items, each ending early once its weights add up to 1."""
    batch: list[Item] = []
    load = 0.0
    for item in items:
        batch.append(item)
        load += weight(item)
        if len(batch) >= most or load >= 1:
            yield batch
            batch, load = [], 0.0
    if batch:
        yield batch
