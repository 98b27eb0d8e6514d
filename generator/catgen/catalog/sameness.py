"""Which datasets hold the same bytes. Digests decide where they are known, and sampled content where they are not."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from catgen.model.dataset import Dataset
from catgen.model.facts import REWRITTEN

CopyBasis = Literal["verified", "likely"]


class ContentKeys:
    """Datasets with one key are copies. One without a digest joins the largest verified set that it looks like.

    A digest covers READMEs too, so it cannot part two datasets that differ in those: they stay likely copies.
    """

    def __init__(self, datasets: Iterable[Dataset]) -> None:
        self._digests: defaultdict[str, Counter[str]] = defaultdict(Counter)
        data_hashes = {}
        for dataset in datasets:
            if not (dataset.digest or dataset.data_hash) or not (sampled := _sampled_content(dataset)):
                continue
            if dataset.digest:
                self._digests[sampled][dataset.digest] += 1
            if dataset.data_hash and REWRITTEN not in sampled:
                data_hashes[sampled] = dataset.data_hash
        self._undocumented = {self._usual_key(sampled): self._usual_key(data) for sampled, data in data_hashes.items()}

    def of(self, dataset: Dataset) -> str | None:
        """None for a dataset that is missing or empty."""
        if (sampled := _sampled_content(dataset)) is None:
            return None
        key = dataset.digest or self._usual_key(sampled)
        return self._undocumented.get(key, key)

    def _usual_key(self, sampled: str) -> str:
        alike = self._digests.get(sampled)
        return alike.most_common(1)[0][0] if alike else sampled


def _sampled_content(dataset: Dataset) -> str | None:
    if dataset.status == "missing" or not dataset.size or not dataset.fingerprint:
        return None
    return dataset.fingerprint + (dataset.content_hash or "")


def copy_bases(copies: Sequence[Dataset]) -> list[CopyBasis]:
    """For each of a set of copies, `verified` if it shares the set's first digest with another."""
    digests = [each.digest for each in copies if each.digest]
    shared = digests[0] if digests and digests[0] in digests[1:] else ""
    return ["verified" if each.digest == shared else "likely" for each in copies]


class Copies(NamedTuple):
    datasets: list[Dataset]
    """The one to keep, then those that could go."""
    reclaim: int

    @property
    def bases(self) -> list[CopyBasis]:
        """One for each of `datasets`."""
        return copy_bases(self.datasets)


def copies(datasets: Iterable[Dataset]) -> list[Copies]:
    """The sets of duplicates, that with the most to reclaim first. Links free nothing, so none is offered."""
    same: defaultdict[str, list[Dataset]] = defaultdict(list)
    contents = ContentKeys(datasets := list(datasets))
    for dataset in datasets:
        if content := contents.of(dataset):
            same[content].append(dataset)
    sets = []
    for group in (group for group in same.values() if len(group) > 1):
        kept, *others = sorted(group, key=_reason_to_keep)
        if spare := [each for each in others if not _is_mostly_links(each)]:
            sets.append(Copies([kept, *spare], sum(map(_freed_by, spare))))
    return sorted(sets, key=lambda group: -group.reclaim)


def copy_keys(sets: Iterable[Copies]) -> dict[int | None, dict[str, Any]]:
    """By id, what exports say of each copy: the id of the one to keep, and whether it is `verified` or `likely`."""
    return {
        each.id: {"copy_set": group.datasets[0].id, "copy_basis": basis}
        for group in sets
        for each, basis in zip(group.datasets, group.bases, strict=True)
    }


def holds_its_bytes(dataset: Dataset) -> bool:
    """Whether most of its size is charged to it. One that is not is no copy of anything."""
    return 2 * dataset.charged_size > (dataset.size or 0)


def _reason_to_keep(dataset: Dataset) -> tuple[int, ...]:
    """Sorts real files before links, then what others depend on, is documented, verified or the original."""
    links = dataset.symbolic_size, not dataset.hard_linked_size, not dataset.is_linked_to, dataset.charged_elsewhere
    is_copy = bool(dataset.history) and dataset.history[0].event == "copied"
    return *links, not dataset.data_hash, not dataset.digest, is_copy


def _freed_by(dataset: Dataset) -> int:
    return (dataset.size or 0) - dataset.symbolic_size - dataset.hard_linked_size


def _is_mostly_links(dataset: Dataset) -> bool:
    return 2 * _freed_by(dataset) <= (dataset.size or 0)
