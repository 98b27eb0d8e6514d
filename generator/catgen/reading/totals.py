"""Add up shards, and say how far the sum can be trusted."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from catgen.conventions.folders import train_first
from catgen.formats.base import Count, Place, Plan, Shard
from catgen.formats.base.results import rows_by_split
from catgen.frozen import frozen
from catgen.model.facts import Basis, Part
from catgen.reading.guard import Outcome
from catgen.reading.scan_budget import ShardGroup, group_of, stand_ins

_WEAKEST_LAST: tuple[Basis, ...] = ("exact", "declared", "uncertain", "partial", "estimated")
_MOST_PARTS = 300
_MOST_PART_FIELDS = 30


@frozen
class Subtotal:
    """One shard's contribution to a total."""

    place: Place
    samples: float | None
    tokens: float | None
    basis: Basis
    splits: Mapping[str, int] | None = None


def weakest(*bases: Basis) -> Basis:
    return max(bases, key=_WEAKEST_LAST.index)


def subtotals_of(plan: Plan, outcomes: Mapping[int, Outcome]) -> list[Subtotal]:
    """A subtotal for each shard, present or absent. `outcomes` lacks the shards that the budget passed over."""
    index_holds = all(
        isinstance(outcome, Count) and _agrees(declared, outcome)
        for index, outcome in outcomes.items()
        if (declared := plan.shards[index].declared)
    )
    scaled = _scaled(plan.shards, outcomes)

    def subtotal(index: int, shard: Shard) -> Subtotal:
        outcome = outcomes.get(index)
        if isinstance(outcome, Count) and outcome.samples is not None and not (outcome.estimated and shard.declared):
            basis: Basis = "estimated" if outcome.estimated else "exact"
            return Subtotal(shard.place, outcome.samples, outcome.tokens, basis, outcome.splits)
        if isinstance(outcome, Count) and outcome.samples is None and outcome.tokens is not None and not shard.declared:
            return Subtotal(shard.place, None, outcome.tokens, "estimated" if outcome.estimated else "exact")
        passed_over = outcome is None or (isinstance(outcome, Count) and outcome.estimated)
        if passed_over and not shard.declared and index in scaled:
            return scaled[index]
        return _declared(shard.place, shard.declared, "exact" if passed_over and index_holds else "declared")

    present = [subtotal(index, shard) for index, shard in enumerate(plan.shards)]
    return present + [_declared(absent.place, absent.declared, "declared") for absent in plan.absent]


def _agrees(declared: Count, found: Count) -> bool:
    return found.estimated or declared.samples == found.samples


def _scaled(shards: Sequence[Shard], outcomes: Mapping[int, Outcome]) -> dict[int, Subtotal]:
    """For each shard without a count, an estimate from the samples and tokens a byte of the shard most like it."""
    counts = {
        index: outcome
        for index, outcome in outcomes.items()
        if isinstance(outcome, Count) and outcome.samples is not None and shards[index].cost
    }
    if len(counts) in (0, len(shards)):
        return {}
    groups: defaultdict[ShardGroup, list[int]] = defaultdict(list)
    for index, shard in enumerate(shards):
        groups[group_of(shard)].append(index)
    scaled = {}
    for group in groups.values():
        for index, like in stand_ins(shards, group, counts).items():
            ratio, count = shards[index].cost / shards[like].cost, counts[like]
            samples, tokens = (None if each is None else each * ratio for each in (count.samples, count.tokens))
            scaled[index] = Subtotal(shards[index].place, samples, tokens, "estimated")
    return scaled


def _declared(place: Place, declared: Count | None, basis: Basis) -> Subtotal:
    if declared is None or declared.samples is None:
        return Subtotal(place, None, None, "partial")
    return Subtotal(place, declared.samples, declared.tokens, basis, declared.splits)


def total(
    subtotals: Iterable[Subtotal], of: Literal["samples", "tokens"] = "samples"
) -> tuple[int | None, Basis | None]:
    """The sum and its basis; unknown where no subtotal is known, or where only empty shards are."""
    amount, known = 0.0, False
    whole = 0
    bases: set[Basis] = set()
    for subtotal in subtotals:
        bases.add(subtotal.basis)
        value = getattr(subtotal, of)
        if value is not None:
            known = True
            if isinstance(value, int):
                whole += value
            else:
                amount += value
        elif subtotal.samples:
            return None, None
        elif of == "samples":  # a flat run of tokens marks no documents
            bases.add("partial")
    summed = whole + round(amount)
    if not known or (not summed and "partial" in bases):
        return None, None
    return summed, weakest(*bases)


def splits_of(subtotals: Iterable[Subtotal]) -> dict[str, int | None]:
    """Samples by split, train first."""
    grouped: defaultdict[str, list[Subtotal]] = defaultdict(list)
    for subtotal in subtotals:
        if subtotal.splits:
            shares = rows_by_split(round(subtotal.samples or 0), subtotal.splits, subtotal.place.split)
            for name in filter(None, shares):
                grouped[name].append(Subtotal(subtotal.place, shares[name], None, subtotal.basis))
        elif subtotal.place.split is not None:
            grouped[subtotal.place.split].append(subtotal)
    ordered = sorted(grouped, key=train_first)
    return {name: total(grouped[name])[0] for name in ordered}


def parts_of(plan: Plan, subtotals: Sequence[Subtotal], outcomes: Mapping[int, Outcome]) -> tuple[list[Part], int]:
    """The parts to list, and how many more there are."""
    positions: defaultdict[str, list[int]] = defaultdict(list)
    for index, subtotal in enumerate(subtotals):
        if subtotal.place.part is not None:
            positions[subtotal.place.part].append(index)
    parts = []
    for name, indexes in list(positions.items())[:_MOST_PARTS]:
        counted = [index for index in indexes if subtotals[index].place.counted]
        own = [subtotals[index] for index in counted or indexes]
        shards = [plan.shards[index] for index in counted or indexes if index < len(plan.shards)]
        counts = (outcome for index in indexes if isinstance(outcome := outcomes.get(index), Count))
        names = next(([field.name for field in count.fields] for count in counts if count.fields), [])
        samples, basis = total(own)
        parts.append(
            Part(
                name=name,
                kind=shards[0].kind if shards and shards[0].kind != plan.kind else None,
                samples=samples,
                samples_basis=basis,
                counted=bool(counted),
                splits=splits_of(own),
                files=sum(shard.extent[0] if shard.extent else 1 for shard in shards),
                size=sum(shard.extent[1] if shard.extent else shard.file.size for shard in shards),
                fields=names[:_MOST_PART_FIELDS],
            )
        )
    return parts, len(positions) - len(parts)


def tallies_of(plan: Plan, outcomes: Mapping[int, Outcome]) -> dict[str, int]:
    """A format's further counts, where every counted shard gave its own in full."""
    summed: Counter[str] = Counter()
    for index, shard in enumerate(plan.shards):
        if shard.place.counted:
            outcome = outcomes.get(index)
            if not isinstance(outcome, Count) or outcome.estimated:
                return {}
            summed.update(outcome.tallies)
    return {} if plan.absent else dict(summed)
