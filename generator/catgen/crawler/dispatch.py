"""Read many datasets at once: small ones in batches, and a large one's shards spread over the workers.

A step that kills its worker is tried again with less to do, so that the dataset still gets a descriptor.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from catgen.crawler import tasks
from catgen.crawler.tasks import DatasetResult, DatasetTask
from catgen.errors import CatgenError
from catgen.execution.queue import TaskBatch, TaskQueue, batched
from catgen.execution.workers import Workers
from catgen.reading.guard import Outcome, crash, interned
from catgen.reading.planned import PlannedDataset, ShardTask
from catgen.steps import Steps

DATASETS_A_TASK = 16
_TINY_DATASETS_A_TASK = 64
"""More take turns if they are tiny, since memory then allows it. See `catgen.steps`."""
_FEWEST_A_TASK = 8
_FILES_A_TASK = 2000


def _weight(task: DatasetTask) -> float:
    """Its share of the most that one task takes on."""
    size, files = task.boundary.size, task.boundary.files
    return max(size / tasks.TASK_BYTES, files / _FILES_A_TASK, min(size / tasks.SMALL_BYTES, 1) / DATASETS_A_TASK)


class Dispatcher:
    """Calls `deliver` in the driver with each dataset's id and result, in the order that they finish."""

    def __init__(self, workers: Workers, deliver: Callable[[int, DatasetResult], Steps[None]]) -> None:
        self._workers = workers
        self._queue = TaskQueue(workers)
        self._deliver = deliver

    def read(self, datasets: Iterable[DatasetTask], count: int) -> None:
        self._queue.run(TaskBatch(tasks.begin, batch, self._after_begin) for batch in self._batches(datasets, count))

    def _batches(self, datasets: Iterable[DatasetTask], count: int) -> Iterator[Sequence[DatasetTask]]:
        """They shrink towards the end, so that the workers finish together."""
        upcoming, fewest = iter(datasets), self._workers.batch_size(count, _FEWEST_A_TASK)
        while count:
            most = max(fewest, self._workers.batch_size(count // 2, _TINY_DATASETS_A_TASK))
            yield (batch := next(batched(upcoming, most, _weight)))
            count -= len(batch)

    def _after_begin(self, task: DatasetTask, result: PlannedDataset | DatasetResult | None) -> Steps[None]:
        if isinstance(result, DatasetResult):
            yield from self._deliver(task.id, result)
        elif isinstance(result, PlannedDataset):
            self._count(task.id, result)
        elif task.plan_only:
            self._queue.follow_with(TaskBatch(tasks.list_only, [task], partial(self._deliver_or_fail, task.id)))
        else:
            again = [replace(task, plan_only=True)]
            self._queue.follow_with(TaskBatch(tasks.begin, again, self._after_begin, second_try=True))

    def _count(self, id: int, planned: PlannedDataset) -> None:
        def counted(task: ShardTask, outcome: Outcome | None) -> None:
            planned.outcomes[task.position] = outcome or crash(task.shard.file.name)
            finish_if_counted()

        def finish_if_counted() -> None:
            if len(planned.outcomes) == len(planned.limits):
                planned.outcomes = interned(planned.outcomes)
                self._finish(id, planned)

        finish_if_counted()
        rest = planned.uncounted()
        most = self._workers.batch_size(len(rest), tasks.TASK_SHARDS)
        for batch in batched(rest, most, lambda task: task.cost / tasks.TASK_BYTES):
            self._queue.follow_with(TaskBatch(ShardTask.run, batch, counted))

    def _finish(self, id: int, planned: PlannedDataset) -> None:
        self._queue.follow_with(TaskBatch(tasks.finish, [planned], partial(self._after_finish, id)))

    def _after_finish(self, id: int, planned: PlannedDataset, result: DatasetResult | None) -> Steps[None]:
        if result or not planned.options.sample:
            yield from self._deliver_or_fail(id, planned, result)
        else:
            self._finish(id, replace(planned, options=replace(planned.options, sample=False)))

    def _deliver_or_fail(
        self, id: int, task: DatasetTask | PlannedDataset, result: DatasetResult | None
    ) -> Steps[None]:
        if result is None:
            raise CatgenError(f"{task.options.path}: workers die just listing it; give them more memory, or exclude it")
        yield from self._deliver(id, result)
