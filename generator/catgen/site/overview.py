"""What the overview shows: totals, where the storage goes, the largest and the newest."""

import heapq
import math
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from catgen.catalog.usage import by_kind, by_owner, by_root
from catgen.model.dataset import Dataset
from catgen.model.facts import Basis
from catgen.site.bars import folder_bars, storage_bars
from catgen.site.text_totals import text_charts

BARS = 8
LISTED = 8


class Total(NamedTuple):
    value: int | None
    inexact: int
    """How much of the value is not an exact count."""
    uncertain: int
    """How much of that is in doubt."""
    unknown: int
    """How many datasets have no count."""
    basis: Basis | None
    """`estimated` if any part of it is."""


def overview_context(outlines: Sequence[Dataset], root_paths: Mapping[str, str]) -> dict[str, Any]:
    present = [dataset for dataset in outlines if dataset.status != "missing"]

    return {
        "present": len(present),
        "missing": len(outlines) - len(present),
        "broken": sum(dataset.status in ("damaged", "incomplete") for dataset in present),
        "in_doubt": sum(bool(dataset.doubts) for dataset in present),
        "samples": _total([(dataset.samples, dataset.samples_basis) for dataset in present]),
        "tokens": _total([(dataset.tokens, dataset.tokens_basis) for dataset in present]),
        "size": sum(dataset.charged_size for dataset in present),
        "files": sum(dataset.files or 0 for dataset in present),
        "charts": {
            "folder": folder_bars(present, root_paths, BARS),
            "kind": storage_bars(present, by_kind, BARS),
            "root": storage_bars(present, by_root, BARS),
            "owner": storage_bars(present, by_owner, BARS),
        },
        "text_charts": text_charts(present, BARS),
        "contaminated": sum(bool(dataset.profile and dataset.profile.benchmarks) for dataset in present),
        "has_owners": any(dataset.owners for dataset in present),
        "shared_owners": any(len(dataset.owners) > 1 for dataset in present),
        "largest": heapq.nlargest(LISTED, present, key=lambda dataset: dataset.charged_size),
        "newest": heapq.nlargest(LISTED, present, key=_newness),
    }


def _newness(dataset: Dataset) -> tuple[float, float]:
    """A first crawl sees everything at once, so the files' own time breaks the tie."""
    return _minute(dataset.first_seen), _minute(dataset.modified)


def _minute(moment: datetime | None) -> float:
    return moment.timestamp() // 60 if moment else -math.inf


def _total(counts: Sequence[tuple[int | None, Basis | None]]) -> Total:
    known = [(count, basis) for count, basis in counts if count is not None]
    return Total(
        value=sum(count for count, _ in known) if known else None,
        inexact=sum(count for count, basis in known if basis not in ("exact", None)),
        uncertain=sum(count for count, basis in known if basis == "uncertain"),
        unknown=len(counts) - len(known),
        basis="estimated" if any(basis == "estimated" for _, basis in known) else None,
    )
