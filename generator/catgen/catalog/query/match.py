"""Which datasets a query finds, and in what order."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC
from functools import cache, cached_property, lru_cache
from typing import Any

from catgen.catalog.query.contents import PathsAndReadme
from catgen.catalog.query.hints import hints
from catgen.catalog.query.relations import RELATIONS
from catgen.catalog.query.spelling import Vocabulary
from catgen.catalog.query.syntax import MEASURES, Clause, fold, parse
from catgen.catalog.query.traits import TRAITS, languages_of, traits_of
from catgen.catalog.query.words import Word
from catgen.catalog.sameness import copies
from catgen.model.dataset import Dataset
from catgen.model.facts import Field
from catgen.model.paths import below

_COMPARE = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}
_ATTRIBUTES = {"tag": "tags", "owner": "owners", "terms": "license_terms"}
_word = lru_cache(maxsize=64)(Word)

ContentsOf = Callable[[Dataset], PathsAndReadme]


@dataclass(frozen=True)
class Result:
    datasets: list[Dataset]
    """The best match first."""
    unknown: int = 0
    """How many datasets were left out only because a number that a filter asks about is unknown."""
    near: dict[str, str] = field(default_factory=dict)
    """Each word that found nothing, with the spelling used in its place."""
    hints: list[str] = field(default_factory=list)
    """Sentences about filters that seem mistaken."""


def _dotted_names(fields: Iterable[Field], prefix: str = "") -> Iterator[str]:
    """The dotted name of each field, nested ones too: `messages`, `messages.role`, `messages.content`."""
    for member in fields:
        yield prefix + member.name
        if member.fields:
            yield from _dotted_names(member.fields, f"{prefix}{member.name}.")


def field_names(dataset: Dataset) -> list[str]:
    """The dotted names of a dataset's fields, and the fields of its other parts."""
    return list(dict.fromkeys([*_dotted_names(dataset.fields), *(n for part in dataset.parts for n in part.fields)]))


def part_names(dataset: Dataset) -> list[str]:
    """The names of a dataset's parts and splits."""
    return list(dict.fromkeys([*(part.name for part in dataset.parts), *dataset.splits]))


def modified_time(dataset: Dataset) -> str | None:
    """`2026-07-21T09:12:00` in UTC: a `modified` filter compares as much of it as the filter gives."""
    moment = dataset.modified
    return (moment.astimezone(UTC) if moment.tzinfo else moment).isoformat()[:19] if moment else None


def _prose(dataset: Dataset) -> list[str]:
    texts = [dataset.name, dataset.path, dataset.kind, dataset.description or ""]
    return [*texts, *dataset.tags, *part_names(dataset), *field_names(dataset)]


def searched_text(dataset: Dataset, file_names: Iterable[str], readme_words: Iterable[str]) -> str:
    """All that words are searched in but the id, folded: the text whose spellings are offered for a typo."""
    return " ".join([fold(" ".join(_prose(dataset))), *file_names, *readme_words])


def search(outlines: Iterable[Dataset], query: str, contents_of: ContentsOf = PathsAndReadme.of) -> Result:
    """Raises UsageError for a malformed filter. Equal matches keep their order, with missing datasets last.

    An outline has neither its files nor its README, so `LoadedCatalog.search` passes `contents_of`.
    """
    entries = [_Entry(outline, contents_of) for outline in outlines]
    clauses = [_as_ids(clause, entries) if clause.key == "copies" else clause for clause in parse(query)]
    result = _forgiving_typos(entries, clauses)
    values_of = cache(lambda key: {value for entry in entries for value in entry.labels(key)})
    return replace(result, hints=list(hints(clauses, values_of, is_empty=not (result.datasets or result.unknown))))


def is_about(outline: Dataset, query: str) -> bool:
    """Whether a match owes none of the query's words to its README, its file names or a piece of its id."""
    entry = _Entry(outline, PathsAndReadme.of)
    return all(entry.score_outside(clause.values[0]) for clause in parse(query) if clause.is_sought)


def _forgiving_typos(entries: Sequence["_Entry"], clauses: Sequence[Clause]) -> Result:
    result = _run(entries, clauses)
    words = [clause.values[0] for clause in clauses if clause.is_sought]
    if result.datasets or result.unknown or not words:
        return result
    vocabulary = Vocabulary()
    for entry in entries:
        contents = entry.contents
        vocabulary.add(searched_text(entry.dataset, contents.file_names(), contents.readme_words()))
    near = {word: spelt for word in words if (spelt := vocabulary.respell(word)) != word}
    if not near:
        return result
    respelt = [
        replace(clause, values=(near.get(clause.values[0], clause.values[0]),)) if clause.is_sought else clause
        for clause in clauses
    ]
    second = _run(entries, respelt)
    return replace(second, near=near) if second.datasets else result


def _as_ids(clause: Clause, entries: Sequence["_Entry"]) -> Clause:
    """A `copies` filter as the ids in the sets of copies that it names."""
    sets = ([str(each.id) for each in group.datasets] for group in copies(entry.dataset for entry in entries))
    return replace(clause, key="id", values=tuple(id for ids in sets if set(ids) & set(clause.values) for id in ids))


def _run(entries: Sequence["_Entry"], clauses: Sequence[Clause]) -> Result:
    found, unknown = [], 0
    cheap_first = sorted(clauses, key=lambda clause: clause.key == "word")
    for entry in entries:
        is_known = True
        for clause in cheap_first:
            if (verdict := entry.meets(clause)) is False:
                break
            is_known &= verdict is not None
        else:
            found += [entry] * is_known
            unknown += not is_known
    words = [clause.values[0] for clause in clauses if clause.is_sought]
    found.sort(key=lambda entry: (entry.dataset.status == "missing", -sum(map(entry.score, words))))
    return Result([entry.dataset for entry in found], unknown)


class _Entry:
    """A dataset with its text folded, as far as a query needs it."""

    def __init__(self, dataset: Dataset, contents_of: ContentsOf) -> None:
        self.dataset = dataset
        self.id = str(dataset.id or "")
        self._contents_of = contents_of
        self._scores: dict[str, int] = {}

    @property
    def contents(self) -> PathsAndReadme:
        """Not kept: the READMEs of a large catalog would fill the memory."""
        return self._contents_of(self.dataset)

    @cached_property
    def fields(self) -> list[str]:
        return list(map(fold, field_names(self.dataset)))

    def labels(self, key: str) -> list[str]:
        if key == "field":
            return self.fields
        if key in TRAITS:
            return traits_of(self.dataset, key)
        if key in RELATIONS:
            return list(map(str, RELATIONS[key](self.dataset)))
        if key == "language":
            return list(map(fold, languages_of(self.dataset)))
        if key == "problem":
            return [fold(problem.code) for problem in self.dataset.problems]
        value = getattr(self.dataset, _ATTRIBUTES.get(key, key))
        return [fold(label) for label in (value if isinstance(value, list) else [value]) if label]

    def measure(self, key: str) -> Any:
        return modified_time(self.dataset) if key == "modified" else getattr(self.dataset, key)

    def meets(self, clause: Clause) -> bool | None:
        """None where the number that the clause asks about is unknown."""
        if clause.key == "id":
            return (self.id in clause.values) != clause.negated
        if clause.key not in MEASURES:
            return any(self._has(clause.key, value) for value in clause.values) != clause.negated
        if (measure := self.measure(clause.key)) is None:
            return None
        if isinstance(clause.bound, str):
            measure = measure[: len(clause.bound)]
        return bool(_COMPARE[clause.operator](measure, clause.bound)) != clause.negated

    def _has(self, key: str, value: str) -> bool:
        match key:
            case "word":
                return self.score(value) > 0
            case "in":
                rest = below(value.rstrip("/") or "/", self.dataset.path)
                return rest is not None and "/" not in rest
            case "under":
                return below(value.rstrip("/") or "/", self.dataset.path) is not None
            case "no":
                return self.measure(value) is None if value in MEASURES else not self.labels(value)
            case "license":
                return value in self.labels("license") or value in self.labels("terms")
            case "field":
                return any(name == value or name.endswith(f".{value}") for name in self.fields)
        return value in self.labels(key)

    def score(self, text: str) -> int:
        """How well a word matches; 0 if it does not."""
        if text not in self._scores:
            self._scores[text] = self.score_outside(text) or self._score_inside(_word(text))
        return self._scores[text]

    def score_outside(self, text: str) -> int:
        word = _word(text)
        return self._score_by_place(word) or self._score_by_prose(word)

    def _score_by_place(self, word: Word) -> int:
        name, path = fold(self.dataset.name), fold(self.dataset.path)
        if word.text == self.id or word.stem == path:
            return 100
        if word.leads_into(path):
            return 90
        if word.stem == name or ("/" in word.stem and path.endswith(f"/{word.stem}")):
            return 80
        if found := word.anywhere.search(name):
            if found.start() == 0:
                return 70 if found.end() == len(name) else 50
            return 40 if word.at_word_start.search(name) else 30
        return 20 if f"/{word.stem}/" in f"/{path}/" or word.leads_above(path) else 0

    def _score_by_prose(self, word: Word) -> int:
        prose = _prose(self.dataset)
        if not word.may_be_in(prose) or not any(word.anywhere.search(fold(text)) for text in prose):
            return 0
        if word.stem in self.labels("tag"):
            return 20
        if self._has("field", word.stem) or word.stem in map(fold, [self.dataset.kind, *part_names(self.dataset)]):
            return 15
        return 10 if word.anywhere.search(fold(self.dataset.path)) else 5

    def _score_inside(self, word: Word) -> int:
        if word.text in self.id:
            return 3
        if word.is_short:
            return 0
        contents = self.contents
        return 2 if contents.has_file(word) else 1 if contents.mentions(word) else 0
