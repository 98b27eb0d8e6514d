"""What workers do with one dataset. Arguments and results are picklable, and nothing here writes."""

from catgen.crawler import cached_counts
from catgen.crawler.screening import screened_reading
from catgen.discovery.boundary import Boundary
from catgen.formats.base import Count, Plan
from catgen.frozen import frozen
from catgen.model.facts import Problem
from catgen.model.units import plural
from catgen.planning.gather import gather
from catgen.reading.dataset import Reading
from catgen.reading.guard import crash
from catgen.reading.inventory import fingerprint_of, size_of
from catgen.reading.planned import Options, PlannedDataset, plan_reading
from catgen.steps import Steps, run_steps
from catgen.storage.files import SIZE_OF, Source, ending_of
from catgen.storage.walk import View

TASK_BYTES = 64_000_000
TASK_SHARDS = 200
"""More counting than this is spread over the workers."""
SMALL_BYTES = 1_000_000


@frozen
class DatasetTask:
    id: int
    view: View
    boundary: Boundary
    options: Options
    cached: bytes = b""
    """The last crawl's counts of its shards."""
    plan_only: bool = False
    """Leave the counting to tasks of its own, to find the shard that kills a worker."""


@frozen
class DatasetResult:
    reading: Reading
    cache: bytes
    """The counts of its shards, for the next crawl."""
    is_whole: bool = True
    """See `PlannedDataset`."""


def begin(task: DatasetTask) -> Steps[PlannedDataset | DatasetResult]:
    """Plan a dataset, and finish it too unless there is counting enough to share.

    Only small datasets take turns, since each holds its files and sampled rows meanwhile.
    """
    source = gather(task.view, task.boundary, in_full=task.options.budget is None)
    if task.plan_only or len(source.files) > TASK_SHARDS or size_of(source.files) > SMALL_BYTES:
        return run_steps(_begin(task, source))
    source.hold_contents()  # its content hash takes every byte anyway
    yield ending_of(max(source.files, key=SIZE_OF).basename) if source.files else None

    return (yield from _begin(task, source))


def _begin(task: DatasetTask, source: Source) -> Steps[PlannedDataset | DatasetResult]:
    planned = plan_reading(source, task.options)
    if not source.unlisted and (gone := task.boundary.files - len(source.files)) > 0:
        message = f"lost {plural(gone, 'file')} between being listed and being read; crawl again"
        planned.plan.problems.append(Problem(code="unreadable", message=message))
    if task.boundary.doubt:
        planned.plan.doubts.insert(0, task.boundary.doubt)
    planned.is_whole = _is_whole(source, task.boundary)
    if cached := cached_counts.unpack(task.cached):
        keys = {each.position: cached_counts.key_of(each.shard, each.limit) for each in planned.uncounted()}
        planned.outcomes = {index: cached[key] for index, key in keys.items() if key in cached}
    rest = planned.uncounted()
    if task.plan_only or len(rest) > TASK_SHARDS or (len(rest) > 1 and sum(each.cost for each in rest) > TASK_BYTES):
        return planned
    yield

    planned.count_here()
    yield

    return (yield from _finish(planned))


def finish(planned: PlannedDataset) -> DatasetResult:
    return run_steps(_finish(planned))


def _finish(planned: PlannedDataset) -> Steps[DatasetResult]:
    reading = yield from screened_reading(planned)
    shards = planned.plan.shards
    counts = (
        (cached_counts.key_of(shards[index], limit), outcome)
        for index, limit in planned.limits.items()
        if isinstance(outcome := planned.outcomes[index], Count) and len(shards) > 1
    )
    return DatasetResult(reading, cached_counts.pack(counts), planned.is_whole)


def list_only(task: DatasetTask) -> DatasetResult:
    """What the listing alone says of a dataset whose planning kills the reader."""
    plan = Plan(task.options.kind or "other", problems=[crash(None)])
    return finish(PlannedDataset(gather(task.view, task.boundary), plan, task.options))


def fingerprint(task: DatasetTask) -> str | None:
    source = gather(task.view, task.boundary)
    return fingerprint_of(source.files) if _is_whole(source, task.boundary) else None


def _is_whole(source: Source, boundary: Boundary) -> bool:
    return not source.unlisted and len(source.files) >= boundary.files
