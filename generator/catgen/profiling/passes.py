"""Pass over many datasets at once: small ones in batches, and a large one's pieces spread over the workers."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from catgen.crawler.report import Progress
from catgen.errors import CatgenError
from catgen.execution.queue import TaskBatch, TaskQueue, batched
from catgen.execution.workers import Workers
from catgen.model.profile import Profile
from catgen.preview.tokens import require_tokenizer
from catgen.profiling import tasks
from catgen.profiling.analyses.benchmarks import BenchmarkItems
from catgen.profiling.analyses.tokens import TokenCount
from catgen.profiling.dataset_pass import DatasetPass
from catgen.profiling.request import ProfileRequest
from catgen.profiling.target import Target
from catgen.project.project import Project

_PLANS_A_TASK = 16
_PIECES_A_TASK = 200
_BYTES_A_TASK = 16_000_000


class Passes:
    def __init__(
        self,
        project: Project,
        request: ProfileRequest,
        tokens: TokenCount | None,
        benchmarks_digest: str,
        progress: Progress,
        warn: Callable[[str], None],
    ) -> None:
        self._settings, self._request, self._tokens = project.settings.profile, request, tokens
        self._benchmarks_digest, self._progress, self._warn = benchmarks_digest, progress, warn
        self._benchmarks: tuple[BenchmarkItems, ...] = ()
        self._profiles: dict[int, Profile] = {}
        self.bytes_read = 0

    def run(
        self, targets: Sequence[Target], workers: Workers, read_benchmarks: Callable[[], tuple[BenchmarkItems, ...]]
    ) -> dict[int, Profile]:
        """Each target's profile by id, less its overlaps."""
        changed = {each.subject.id: each for each in targets if not self._recall(each)}
        self._progress.to_profile(len(changed), sum(map(self._expected_bytes, changed.values())))
        if changed:
            self._check_tokenizers(list(changed.values()))
            queue = TaskQueue(workers)
            plans = ((each.subject, self._budget(each)) for each in changed.values())
            most = workers.batch_size(len(changed), _PLANS_A_TASK)

            def planned(task: tuple[tasks.DatasetToRead, int | None], plan: tasks.ProfilePlan | None) -> None:
                self._begin(changed[task[0].id], plan, queue, workers)

            queue.start(batches := (TaskBatch(tasks.plan, batch, planned) for batch in batched(plans, most)))
            self._benchmarks = read_benchmarks()
            queue.run(batches)
        return self._profiles

    def _budget(self, target: Target) -> int | None:
        return None if self._request.exact or target.people.exact else self._settings.budget

    def _expected_bytes(self, target: Target) -> int:
        return min(target.block.size or 0, self._budget(target) or target.block.size or 0)

    def _setup(self, target: Target, budget: int | None) -> str:
        return target.setup(self._tokens, self._benchmarks_digest, budget)

    def _recall(self, target: Target) -> bool:
        """Take the last pass's profile if nothing has changed. One without a budget is as good as any with."""
        last = target.remembered
        if self._request.refresh or not last or last.listing != target.files.digest:
            return False
        if not (target.is_withheld or target.hashes()):
            return False
        if last.setup not in (self._setup(target, budget) for budget in (self._budget(target), None)):
            return False
        self._profiles[target.subject.id] = last.profile
        return True

    def _check_tokenizers(self, targets: Sequence[Target]) -> None:
        """Here a tokenizer that cannot be loaded is one message, and not a problem for every piece."""
        if self._tokens:
            require_tokenizer(self._tokens.source)
        for target in targets:
            try:
                if target.decoder:
                    require_tokenizer(target.decoder)
            except CatgenError as error:
                self._warn(f"{error}; token ids are not decoded")
                target.decoder = None

    def _begin(self, target: Target, plan: tasks.ProfilePlan | None, queue: TaskQueue, workers: Workers) -> None:
        path, expected = target.subject.path, self._expected_bytes(target)
        if plan is None or not plan.stretches:
            cause = "planning it crashed a worker" if plan is None else "none of its files can be read as rows"
            self._warn(f"{path}: has no profile, since {cause}; see `catgen show {target.subject.id}`")
            self._progress.profiled(path, expected)
            return
        analyses = target.analyses(self._tokens, self._benchmarks, self._budget(target))
        log = target.piece_log(refresh=self._request.refresh)
        own = DatasetPass(plan, analyses, target.decoder, target.files.digest, log)
        pace = expected / max(1, sum(each.cost for each in plan.stretches if each.weight))
        self._progress.profiled(path, expected - round(pace * sum(each.stretch.cost for each in own.tasks)))

        def analysed(task: tasks.PieceTask, result: tasks.PieceResult | None) -> None:
            own.take(task, result)
            self.bytes_read += task.stretch.cost
            self._progress.profiled(path, round(pace * task.stretch.cost))
            if not own.waiting:
                self._finish(target, own)

        if not own.waiting:
            self._finish(target, own)
        most = workers.batch_size(len(own.tasks), _PIECES_A_TASK)
        largest_first = sorted(own.tasks, key=lambda task: -task.stretch.cost)  # so that the workers end together
        for batch in batched(largest_first, most, lambda task: task.stretch.cost / _BYTES_A_TASK):
            queue.follow_with(TaskBatch(tasks.analyse, batch, analysed))

    def _finish(self, target: Target, own: DatasetPass) -> None:
        result = own.finish()
        if result.profile.tokens is not None:
            result = replace(result, profile=result.profile.model_copy(update={"tokenizer": self._settings.tokenizer}))
        budget = self._budget(target) if result.profile.basis == "estimated" else None
        target.remember(result, self._setup(target, budget) if result.is_final else "")
        self._profiles[target.subject.id] = result.profile
