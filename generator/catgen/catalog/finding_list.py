"""A dataset's findings as one flat list, for `check`, `diff`, `show` and the exports."""

from collections.abc import Iterator

from catgen.catalog.findings import FindingIndex, caveats, leak_command, leak_phrase, personal_data_phrase
from catgen.model.dataset import Dataset
from catgen.model.finding import Finding
from catgen.model.profile import SplitLeak


def leak_subject(leak: SplitLeak) -> str:
    return f"{leak.split} in {leak.found_in}"


def findings_of(dataset: Dataset, index: FindingIndex) -> Iterator[Finding]:
    """The gravest first. `index` holds the datasets that its profile names."""
    if not (profile := dataset.profile):
        return
    of_hashes = list(caveats(profile))
    of_rows = list(caveats(profile.model_copy(update={"share_hashed": 1})))
    for check in index.checks_of(dataset):
        if check.finding:
            other, short = check.benchmark, check.search.too_short if check.search else 0
            unsought = f" ({short:,} too short to look for)" if short else ""
            yield Finding(
                kind="benchmark",
                subject=str(other.id),
                count=check.finding.items,
                caveats=of_rows,
                message=f"holds {check.phrase} of {other.name} (#{other.id}){unsought}",
                command=check.command,
            )
    for leak in profile.split_leaks:
        yield Finding(
            kind="leak",
            subject=leak_subject(leak),
            count=leak.rows,
            caveats=of_hashes,
            message=leak_phrase(profile, leak),
            command=leak_command(dataset, leak),
        )
    for type_, rows in profile.personal_data.items():
        message = personal_data_phrase(profile.model_copy(update={"personal_data": {type_: rows}}))
        yield Finding(kind="personal-data", subject=type_, count=rows, caveats=of_rows, message=message)
    for shared in index.overlaps_of(dataset):
        yield Finding(
            kind="overlap",
            subject=str(shared.other.id),
            count=shared.overlap.rows,
            caveats=list(dict.fromkeys(of_hashes + ["estimated"] * shared.overlap.estimated)),
            message=shared.phrase,
            command=f"catgen compare {dataset.id} {shared.other.id}",
        )
