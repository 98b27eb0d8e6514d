"""Which datasets belong together: copies, links, ancestors, successors and namesakes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from catgen.catalog.history import Histories
from catgen.catalog.query import term
from catgen.catalog.query.syntax import fold
from catgen.catalog.sameness import ContentKeys, copies, holds_its_bytes
from catgen.model.dataset import Dataset

SHOWN = 6
_MOST_IDS = 60
"""In one link. A thousand copies would otherwise each list a thousand ids."""
_LINEAGE_TITLES = ("Derived from", "Superseded by", "Replaced by")
_INVERSE_QUERIES = {
    "Used to make": "derived_from:{id}",
    "Supersedes": "superseded_by:{id} -replaced_by:{id}",
    "Replaces": "replaced_by:{id}",
}
"""The same relations from their other end, in the same order."""


class Relation(NamedTuple):
    title: str
    datasets: list[Dataset]
    more: int = 0
    query: str = ""
    """Finds the `more` that are not listed, unless there is a `whole`."""
    whole: str = ""
    """Where no short query finds only those: what it finds instead, such as `all 900 with this name`."""


def superseded_by(dataset: Dataset) -> list[int]:
    """The successors that people named, apart from those that a new boundary made."""
    if not dataset.replaced_by:
        return dataset.superseded_by
    replacements = set(dataset.replaced_by)
    return [other for other in dataset.superseded_by if other not in replacements]


def _lineage(dataset: Dataset) -> tuple[list[int], list[int], list[int]]:
    """The ids that stand under each of `_LINEAGE_TITLES`."""
    return dataset.derived_from, superseded_by(dataset), dataset.replaced_by


class Related:
    """Look-ups over the outlines. Each costs the same, however many datasets share a name or their content."""

    def __init__(self, outlines: Sequence[Dataset]) -> None:
        self._by_id = {dataset.id: dataset for dataset in outlines}
        self.histories = Histories(outlines)
        self._contents = ContentKeys(outlines)
        self._copies: defaultdict[str | None, dict[str | None, list[Dataset]]] = defaultdict(dict)
        """By content, then by digest."""
        self._set_sizes = {each.id: len(group.datasets) for group in copies(outlines) for each in group.datasets}
        self._namesakes: defaultdict[str, dict[str | int | None, list[Dataset]]] = defaultdict(dict)
        self._name_counts: defaultdict[str, int] = defaultdict(int)
        self._inverse: defaultdict[tuple[str, int | None], list[Dataset]] = defaultdict(list)
        for dataset in outlines:
            if (content := self._contents.of(dataset)) and holds_its_bytes(dataset):
                self._copies[content].setdefault(dataset.digest, []).append(dataset)
            name = fold(dataset.name)
            self._namesakes[name].setdefault(content or dataset.id, []).append(dataset)
            self._name_counts[name] += 1
            if any(lineage := _lineage(dataset)):
                for title, ids in zip(_INVERSE_QUERIES, lineage, strict=True):
                    for other in set(ids):
                        self._inverse[title, other].append(dataset)

    def listed(self, ids: Iterable[int]) -> list[Dataset]:
        """The datasets with these ids, less any that the site does not show."""
        return [self._by_id[each] for each in ids if each in self._by_id]

    def of(self, dataset: Dataset) -> list[Relation]:
        content = self._contents.of(dataset)
        relations = (*self._lineage_of(dataset), *self._links_of(dataset), *self._copies_of(dataset, content))
        return [each for each in (*relations, *self._namesakes_of(dataset, content)) if each.datasets]

    def _lineage_of(self, dataset: Dataset) -> Iterator[Relation]:
        for title, ids in zip(_LINEAGE_TITLES, _lineage(dataset), strict=True):
            if ids:
                yield Relation(title, self.listed(ids))
        for title, query in _INVERSE_QUERIES.items():
            if others := self._inverse.get((title, dataset.id)):
                yield _first(title, others, len(others), query.format(id=dataset.id))

    def _links_of(self, dataset: Dataset) -> Iterator[Relation]:
        for title, ids, query in (
            ("Its links lead to", dataset.links_to, ""),
            ("Linked to from", dataset.linked_from, f"links_to:{dataset.id}"),
            ("Shares hard-linked files with", dataset.hard_linked_with, ""),
        ):
            if ids:
                yield _first(title, self.listed(ids), len(ids), query)

    def _namesakes_of(self, dataset: Dataset, content: str | None) -> Iterator[Relation]:
        """Its copies are left out, since they are listed as such."""
        name, own = fold(dataset.name), content or dataset.id
        groups, named = self._namesakes[name], self._name_counts[name]
        if count := named - len(groups.get(own, ())):
            others = (other for key, group in groups.items() if key != own for other in group)
            yield _first("Same name", others, count, term("name", name), f"all {named:,} with this name")

    def _copies_of(self, dataset: Dataset, content: str | None) -> Iterator[Relation]:
        by_digest = self._copies.get(content, {})
        if sum(map(len, by_digest.values())) < 2 or not holds_its_bytes(dataset):
            return
        verified = [group for digest, group in by_digest.items() if digest and digest == dataset.digest]
        likely = [group for digest, group in by_digest.items() if not digest or digest != dataset.digest]
        for title, groups, holds_it in (
            ("Verified copies", verified, bool(dataset.digest)),
            ("Likely copies", likely, not dataset.digest),
        ):
            others = (other for group in groups for other in group if other.id != dataset.id)
            size = self._set_sizes.get(dataset.id)  # none if deleting it would free too little for Health to list it
            whole = (f"copies:{dataset.id}", f"all {size:,} in the set") if size else ()
            yield _first(title, others, sum(map(len, groups)) - holds_it, *whole)


def _first(title: str, datasets: Iterable[Dataset], count: int, query: str = "", whole: str = "") -> Relation:
    """`query` finds all `count` of them or, given a `whole`, that."""
    others = iter(datasets)
    shown, more = list(islice(others, SHOWN)), count - SHOWN
    if more <= 0:
        return Relation(title, shown)
    if more <= _MOST_IDS or not query:
        return Relation(title, shown, more, ids_query(others))
    return Relation(title, shown, more, query if whole else f"{query} -{ids_query(shown)}", whole)


def ids_query(datasets: Iterable[Dataset]) -> str:
    return term("id", *(str(dataset.id) for dataset in datasets))
