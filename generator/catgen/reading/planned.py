"""The first two steps of reading a dataset: plan its shards, then count them, anywhere and in any order."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from catgen.formats.base import Count, Plan, Shard
from catgen.formats.registry import all_formats
from catgen.frozen import frozen
from catgen.model.bars import Screening
from catgen.model.facts import Problem
from catgen.model.people import Read
from catgen.overlap import overlap
from catgen.paperwork.papers import PaperFolder
from catgen.planning.plan import plan_dataset
from catgen.reading.guard import Outcome, count_shard, failures_in, guarded
from catgen.reading.scan_budget import share_budget
from catgen.storage.files import Source


@frozen
class Options:
    """All that shapes a reading, apart from the files."""

    path: str
    kind: str | None = None
    budget: int | None = None
    """None lifts the scan budget."""
    tokenizer: str | None = None
    tokenizers: Mapping[str, str] = field(default_factory=dict)
    """The only tokenizers that may be loaded: a Hub name or a file for each name."""
    sample: bool = True
    """False once sampling has killed a worker: the counts are then given without rows."""
    mask_personal_data: bool = True
    screening: Screening = field(default_factory=Screening)
    read: Read = field(default_factory=Read)
    repository: tuple[PaperFolder, ...] = ()
    """The folders above the dataset whose licence, description and citation it inherits."""


class ShardTask(NamedTuple):
    position: int
    """Of the shard in the plan."""
    shard: Shard
    limit: int | None
    """The most bytes to read of it; None for all."""

    @property
    def cost(self) -> int:
        return self.limit or self.shard.cost

    def run(self) -> Outcome:
        return count_shard(self.shard, self.limit)


@dataclass(slots=True)
class PlannedDataset:
    """A dataset whose shards are known, and perhaps partly counted."""

    source: Source
    plan: Plan
    options: Options
    limits: dict[int, int | None] = field(default_factory=dict)
    """The shards that the scan budget pays for, as `share_budget` gives them."""
    outcomes: dict[int, Outcome] = field(default_factory=dict)
    is_whole: bool = True
    """False if a folder could not be listed, or files that discovery saw are no longer there."""

    def uncounted(self) -> list[ShardTask]:
        return [
            ShardTask(index, self.plan.shards[index], limit)
            for index, limit in self.limits.items()
            if index not in self.outcomes
        ]

    def all_outcomes(self) -> dict[int, Outcome]:
        """With those that planning already knew. Shards that the budget passed over have none."""
        return {
            index: outcome
            for index, shard in enumerate(self.plan.shards)
            if (outcome := shard.damage or shard.known or self.outcomes.get(index))
        }

    def counts(self) -> Iterator[tuple[Shard, Count]]:
        outcomes = self.all_outcomes().items()
        return ((self.plan.shards[index], outcome) for index, outcome in outcomes if isinstance(outcome, Count))

    @property
    def unit(self) -> str | None:
        """What one sample is: as the plan says, else as most counted shards say, else the format's usual unit."""
        if self.plan.unit or (format_ := all_formats().get(self.plan.kind)) is None:
            return self.plan.unit
        units: Counter[str] = Counter()
        for shard, count in self.counts():
            if shard.place.counted:
                units[count.unit or all_formats()[shard.kind].unit] += count.samples or 0
        return max(units, key=units.__getitem__, default=format_.unit)

    def count_here(self) -> None:
        """Count the remaining shards in this process."""
        rest = self.uncounted()
        self.outcomes.update(zip([each.position for each in rest], overlap(ShardTask.run, rest), strict=True))


def plan_reading(source: Source, options: Options) -> PlannedDataset:
    source = source.read_as(options.read)
    plan = make_plan(source, options.kind)
    return PlannedDataset(source, plan, options, share_budget(plan.shards, options.budget))


def make_plan(source: Source, kind: str | None) -> Plan:
    plan = guarded(lambda: plan_dataset(source, kind), None)
    if isinstance(plan, Problem):
        plan = Plan(kind or "other", problems=[plan])
    # With a manifest or card unread, these may not be the right shards. A shard's own count meets its failure.
    shards = {shard.file.name for shard in plan.shards if not shard.known} if source.home.failures else ()
    plan.problems += [problem for problem in failures_in(source) if problem.file not in shards]
    return plan
