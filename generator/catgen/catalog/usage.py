"""Where the space goes: to which folders, owners and kinds."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from catgen.catalog.query import term
from catgen.catalog.query.syntax import fold
from catgen.catalog.sameness import Copies as Copies
from catgen.catalog.sameness import copies as copies
from catgen.catalog.sameness import copy_keys as copy_keys
from catgen.catalog.sameness import holds_its_bytes as holds_its_bytes
from catgen.model.dataset import Dataset

Group = tuple[str, str]
"""A label, and the query that finds its datasets."""
Grouping = Callable[[Dataset], list[Group]]


class Usage(NamedTuple):
    label: str
    query: str
    size: int
    datasets: int


class LanguageAmount(NamedTuple):
    language: str
    words: int
    tokens: int | None
    datasets: int


@lru_cache(maxsize=1024)
def labelled(key: str, value: str) -> Group:
    """A filter ignores case, so `cy` and `Cy` have one query."""
    return value, term(key, fold(value))


def by_kind(dataset: Dataset) -> list[Group]:
    return [labelled("kind", dataset.kind)]


def by_root(dataset: Dataset) -> list[Group]:
    return [labelled("root", dataset.root) if dataset.root else ("no root", "no:root")]


def by_owner(dataset: Dataset) -> list[Group]:
    return [labelled("owner", owner) for owner in dataset.owners] or [("no owner", "no:owner")]


def by_license(dataset: Dataset) -> list[Group]:
    return [labelled("license", dataset.license) if dataset.license else ("no licence", "no:license")]


def by_terms(dataset: Dataset) -> list[Group]:
    return [(name, term("terms", name)) for name in dataset.license_terms]


def grouping(key: str, datasets: Sequence[Dataset]) -> Grouping:
    """`folder` groups each root's datasets at the first level where their paths differ."""
    if key != "folder":
        return {"kind": by_kind, "root": by_root, "owner": by_owner, "license": by_license, "terms": by_terms}[key]
    paths: defaultdict[str | None, list[list[str]]] = defaultdict(list)
    for dataset in datasets:
        paths[dataset.root].append(dataset.path.split("/"))
    shared = {root: len(os.path.commonprefix(names)) for root, names in paths.items()}

    def by_folder(dataset: Dataset) -> list[Group]:
        folder = "/".join(dataset.path.split("/")[: shared[dataset.root] + 1])
        return [(folder, term("under", folder))]

    return by_folder


def space_by(datasets: Iterable[Dataset], groups_of: Grouping) -> list[Usage]:
    """The largest group first, as it is most often spelt. Missing datasets take no space, linked files once."""
    members: defaultdict[Group, list[Dataset]] = defaultdict(list)
    for dataset in datasets:
        if dataset.status != "missing":
            own = groups_of(dataset)
            for group in own if len(own) == 1 else {query: (label, query) for label, query in own}.values():
                members[group].append(dataset)
    sizes: Counter[str] = Counter()
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (label, query), spelt_so in members.items():
        sizes[query] += sum([dataset.charged_size for dataset in spelt_so])
        spellings[query][label] = len(spelt_so)
    groups = (Usage(seen.most_common(1)[0][0], query, sizes[query], seen.total()) for query, seen in spellings.items())
    return sorted(groups, key=lambda group: (-group.size, group.label))


def text_by_language(datasets: Iterable[Dataset]) -> list[LanguageAmount]:
    """Estimates: each dataset's words and tokens are divided as its text's bytes are. The most words first."""
    totals: dict[str, LanguageAmount] = {}
    for dataset in datasets:
        if not (profile := dataset.profile):
            continue
        for language, share in profile.languages.items():
            _, words, tokens, count = totals.get(language, LanguageAmount(language, 0, None, 0))
            if dataset.tokens is not None:
                tokens = (tokens or 0) + round(share * dataset.tokens)
            totals[language] = LanguageAmount(language, words + round(share * profile.words), tokens, count + 1)
    return sorted(totals.values(), key=lambda each: (-each.words, each.language))
