"""Read one dataset in three steps: plan, count the shards (anywhere, in any order), then describe."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import Any

from catgen.formats.base import Count, Plan, Sample
from catgen.formats.registry import all_formats
from catgen.frozen import frozen
from catgen.model.facts import Basis, Card, Facts, Problem
from catgen.model.limits import TREE_PATHS
from catgen.model.paths import printable
from catgen.paperwork.reading import read_paperwork
from catgen.preview.preview import make_preview
from catgen.preview.scrub import scrubbed
from catgen.preview.tokens import listed_source
from catgen.reading import health
from catgen.reading.doubts import open_doubts
from catgen.reading.guard import Outcome, crash, failures_in
from catgen.reading.inventory import TimeSpan, hashes_of, modified_of, size_of, unhashed_times
from catgen.reading.loading import load_of
from catgen.reading.measured_rows import measured_rows
from catgen.reading.planned import Options, PlannedDataset, plan_reading
from catgen.reading.promised_rows import broken_promises
from catgen.reading.sampled_files import media_problems, sampled_names
from catgen.reading.sampling import Sampled, take_samples
from catgen.reading.schema import fields_of, ranges_of
from catgen.reading.token_total import token_total
from catgen.reading.totals import parts_of, splits_of, subtotals_of, tallies_of, total, weakest
from catgen.sensitive.masking import mask_facts
from catgen.steps import Steps, run_steps
from catgen.storage.base import UNAVAILABLE
from catgen.storage.files import Source

VERSION = 7
"""Raise it when discovery, planning, reading or previews change their results; every dataset is then read again."""

_MOST_FIELDS = 500
_PAPERS_KEPT = "the datasets beneath keep the licence that was known, and the next crawl tries again"


@frozen
class Reading:
    facts: Facts
    assets: Mapping[str, bytes] = field(default_factory=dict)
    shortfalls: tuple[str, ...] = ()
    """What this machine could not do for the previews, each with its remedy."""
    is_final: bool = True
    """False if another try may do better with nothing changed: after a read error, or without a tokenizer."""
    times: TimeSpan | None = None
    """Given where the dataset is too large to hash."""
    sampled_names: Sequence[str] = ()
    """The files that its rows came from."""
    lacks_papers: bool = False
    """A licence or README of its repository could not be read."""


def reader_version(kind: str) -> int:
    """Rises whenever the code that reads this kind changes its results."""
    known = all_formats().get(kind)
    return VERSION + (known.version if known else 0)


def reader_versions() -> dict[str, int]:
    return {kind: reader_version(kind) for kind in all_formats()}


def read_dataset(source: Source, options: Options) -> Reading:
    """All three steps, here and now."""
    planned = plan_reading(source, options)
    planned.count_here()
    return run_steps(describe(planned))


def describe(planned: PlannedDataset) -> Steps[Reading]:
    """Sample a few shards, and merge that with the counts."""
    source, plan, options = planned.source, planned.plan, planned.options
    outcomes = planned.all_outcomes()
    sampled = take_samples(plan.shards, outcomes) if options.sample else Sampled()
    yield

    outcomes |= _cuts_found_by(sampled, outcomes)
    found = [*health.problems_of(plan, source, outcomes), *(p for s in sampled.samples.values() for p in s.problems)]
    found += [] if options.sample else [crash(None)]

    subtotals = subtotals_of(plan, outcomes)
    in_total = [subtotal for subtotal in subtotals if subtotal.place.counted]
    found += (broken := list(broken_promises(plan, outcomes)))
    gaps = [*health.gaps(plan, source), *(each for each in broken if each.code in health.UNFINISHING)]
    doubts = open_doubts(planned)
    ceiling: Basis = "partial" if gaps else "uncertain" if doubts else "exact"
    samples, samples_basis = total(in_total)
    tokens, tokens_basis = token_total(plan, in_total, sampled.rows)
    parts, more_parts = parts_of(plan, subtotals, outcomes)

    table = take_samples(plan.table, {}) if plan.table and options.sample else sampled
    table_shards, table_outcomes = (plan.table, {}) if plan.table else (plan.shards, outcomes)
    fields = fields_of(plan, table_shards, table_outcomes, table)
    card, license_source, unread_papers = read_paperwork(source, options.repository, _card(plan))
    yield

    preview = make_preview(
        fields[:_MOST_FIELDS],
        shown=table.shown,
        measured=measured_rows(table_shards, table_outcomes, table),
        documents=sampled.documents,
        ranges={} if plan.table or plan.absent else ranges_of(plan.shards, outcomes),
        tokenizer=listed_tokenizer(options, card),
    )
    yield

    found += media_problems(preview.damaged, table_shards, table)
    names = [*sampled_names(plan.shards, sampled), *(sampled_names(plan.table, table) if plan.table else ())]

    plan.details = _details(plan, list(sampled.samples.values())) | tallies_of(plan, outcomes)
    plan.findings += [finding for sample in sampled.samples.values() for finding in sample.findings]
    plan.counts = [outcome for outcome in outcomes.values() if isinstance(outcome, Count)]
    left_out = {"more_parts": more_parts, "more_fields": len(fields) - _MOST_FIELDS}
    losses = [*gaps, *(outcome for outcome in outcomes.values() if isinstance(outcome, Problem))]
    hashes = hashes_of(source.files)
    yield

    load = load_of(planned, outcomes, sampled, fields, found)
    yield

    found += failures_in(source)  # after the last read
    facts = Facts(
        path=printable(options.path),
        kind=plan.kind,
        status=health.status_of(found, losses),
        samples=samples,
        samples_basis=samples_basis and weakest(samples_basis, ceiling),
        unit=None if samples is None else planned.unit,
        tokens=tokens,
        tokens_basis=tokens_basis and weakest(tokens_basis, ceiling),
        size=size_of(source.files),
        declared_size=plan.declared_size,
        files=len(source.files),
        splits=scrubbed(splits_of(in_total)),
        modified=modified_of(source.files),
        fingerprint=hashes.fingerprint,
        content_hash=hashes.content_hash,
        data_hash=hashes.data_hash,
        problems=scrubbed(health.grouped(found, plan.absent)),
        doubts=scrubbed(doubts),
        uncounted=scrubbed(plan.uncounted),
        card=scrubbed(card, limit=None),
        license_source=license_source,
        details=scrubbed(plan.details | {key: count for key, count in left_out.items() if count > 0}),
        parts=scrubbed(parts),
        fields=preview.fields,
        tree=[printable(file.name) for file in source.files[:TREE_PATHS]],
        load=load,
        readme=plan.readme and printable(plan.readme),
        sample_rows=preview.rows,
        sample_origins=scrubbed(table.origins),
        sample_tokens=preview.tokens,
    )
    is_final = not preview.lacked_tokenizer and {"unreadable", *UNAVAILABLE}.isdisjoint(p.code for p in found)
    is_final &= not unread_papers
    shortfalls = (*preview.shortfalls, *(f"{at}: cannot be read ({why}); {_PAPERS_KEPT}" for at, why in unread_papers))
    yield

    facts = mask_facts(facts, personal=options.mask_personal_data)
    return Reading(
        facts, preview.assets, shortfalls, is_final, unhashed_times(source.files), names, bool(unread_papers)
    )


def _cuts_found_by(sampled: Sampled, outcomes: Mapping[int, Outcome]) -> dict[int, Outcome]:
    """A shard that proves cut short or unreadable when sampled loses the count that was taken on trust."""
    return {
        index: problem
        for index, sample in sampled.samples.items()
        for problem in sample.problems
        if problem.code in ("truncated", "lfs-pointer") and not isinstance(outcomes.get(index), Problem)
    }


def _card(plan: Plan) -> Card | None:
    known = all_formats().get(plan.kind)
    if known and known.modality and not (plan.card and plan.card.modality):
        return (plan.card or Card()).model_copy(update={"modality": list(known.modality)})
    return plan.card


def listed_tokenizer(options: Options, card: Card | None) -> str | None:
    return listed_source(options.tokenizer or (card.tokenizer if card else None), options.tokenizers)


def _details(plan: Plan, samples: list[Sample]) -> dict[str, Any]:
    details = dict(plan.details)
    for sample in samples:
        details |= {key: value for key, value in sample.details.items() if key not in details}
    return details
