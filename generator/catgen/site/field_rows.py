"""The rows of a dataset's table of fields."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from catgen.catalog.findings import coverage
from catgen.model.dataset import Dataset
from catgen.model.facts import Field, Stats
from catgen.model.units import format_share, plural
from catgen.site import charts

_TOP_SHOWN = 4
_MEASURES = {"length": "length ", "width": "width ", "seconds": "seconds "}


class FieldRow(NamedTuple):
    field: Field
    depth: int
    note: str | None
    redacted: bool
    chart: Markup | None
    top: list[tuple[str, str]]
    """The most frequent values, each with its share of the sampled rows."""
    summary: str


def field_rows(dataset: Dataset) -> list[FieldRow]:
    """Each field, followed by its members."""
    redacted = set(dataset.withheld.fields) if dataset.withheld else set()
    is_profiled = any(field.stats.profiled for field in dataset.fields if field.stats)
    rows = []
    for field, path, depth in _flattened(dataset.fields):
        stats = field.stats
        top = _top(field, stats) if stats else []
        chart = charts.histogram(stats.histogram) if stats and len(stats.histogram) > 1 and not top else None
        summary = _summary(field, stats) if stats else ""
        if stats and is_profiled and not stats.profiled and stats.sampled != dataset.samples:
            summary = " · ".join(filter(None, [summary, f"of {plural(stats.sampled, 'sampled row')}"]))
        rows.append(FieldRow(field, depth, dataset.field_notes.get(path), path in redacted, chart, top, summary))
    return rows


def _flattened(fields: Sequence[Field], prefix: str = "", depth: int = 0) -> Iterator[tuple[Field, str, int]]:
    """Each with its dotted name and its depth."""
    for field in fields:
        yield field, prefix + field.name, depth
        if field.fields:
            yield from _flattened(field.fields, f"{prefix}{field.name}.", depth + 1)


def statistics_scope(dataset: Dataset) -> str | None:
    """Which rows the statistics describe: `all 12,970 rows`, `the first 100 rows`."""
    measured = [field.stats for field in dataset.fields if field.stats]
    profiled = [stats for stats in measured if stats.profiled]
    if not (count := max((stats.sampled for stats in profiled or measured), default=0)):
        return None
    rows = plural(count, "row")
    if profiled and dataset.profile:
        return f"all {rows}" if dataset.profile.basis == "exact" else f"the {rows} in {coverage(dataset.profile)}"
    if count == dataset.samples and dataset.samples_basis == "exact":
        return f"all {rows}"
    if any(stats.drawn == "spread" for stats in measured):
        return f"{rows} drawn from all over it"
    if (len(dataset.sampled_files) or dataset.files) == 1:
        return f"the first {rows}"
    is_a_file_a_row = (dataset.files or 0) >= (dataset.samples or count)
    return plural(count, "sampled row") if is_a_file_a_row else f"{rows}, the first of each file sampled"


def _value(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:,.0f}" if 1000 <= abs(value) < 1e15 else f"{value:.4g}"
    return f"{value:,}" if isinstance(value, int) and abs(value) >= 10_000 else str(value)


def _share(count: int, stats: Stats) -> str:
    return format_share(count / max(stats.sampled, count, 1))


def _top(field: Field, stats: Stats) -> list[tuple[str, str]]:
    def name(value: Any) -> str:
        return field.labels[value] if type(value) is int and 0 <= value < len(field.labels) else _value(value)

    return [(name(value) or '""', _share(count, stats)) for value, count in stats.top[:_TOP_SHOWN]]


def _summary(field: Field, stats: Stats) -> str:
    """`length 12 to 480 · mean 96 · 3% null`."""
    facts = []
    about = "~" if stats.distinct_estimated else ""
    if stats.min is not None and stats.max is not None and not field.labels:
        span = _value(stats.min) if stats.min == stats.max else f"{_value(stats.min)} to {_value(stats.max)}"
        facts.append(f"{_MEASURES.get(stats.measure, '')}{span}{' in all rows' if stats.whole else ''}")
        if stats.mean is not None and stats.min != stats.max:
            facts.append(f"mean {_value(stats.mean)}")
        if len(stats.quantiles) == 5:
            low, _, median, _, high = (about + _value(each) for each in stats.quantiles)
            facts += [f"median {median}", f"middle 90%: {low} to {high}"]
        if stats.whole and len(stats.span) == 2 and stats.span != [stats.min, stats.max] and not stats.top:
            facts.append(f"sampled {_value(stats.span[0])} to {_value(stats.span[1])}")
    if stats.distinct is not None and stats.distinct > len(stats.top[:_TOP_SHOWN]):
        facts.append(f"{about}{stats.distinct:,} distinct")
    if stats.nulls:
        facts.append(f"{_share(stats.nulls, stats)} null")
    return " · ".join(facts)
