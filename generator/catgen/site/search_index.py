"""The index that the explorer and the header search box load, as `search/entries.js` reads it.

`index.js` holds what a list of results needs. The long texts follow in supplements, each for a stretch of datasets, so
that a large catalog shows results before they arrive. A small catalog has its supplements inside `index.js`.
"""

import json
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count, pairwise
from typing import Any

from catgen.catalog.findings import FINDING_NAMES
from catgen.catalog.query import TRAITS, field_names, languages_of, modified_time, traits_of
from catgen.catalog.query.match import ContentsOf, part_names, searched_text
from catgen.catalog.query.relations import ID_KEYS, relations_of
from catgen.catalog.query.spelling import Vocabulary
from catgen.catalog.usage import copies
from catgen.model.dataset import Dataset
from catgen.model.units import unit_name
from catgen.site.languages import language_name
from catgen.site.markdown import to_text

DATA_FOLDER = "assets/catgen/data"
SUPPLEMENTS_FOLDER = f"{DATA_FOLDER}/supplements"
SUPPLEMENT_DATASETS = 5000
PAGE_CHARS = 50_000
"""How much of an ordinary page's text can be searched."""

OwnPage = tuple[str, str, str]
"""The title, URL and text of one of the site's ordinary pages."""
Labels = Callable[[Dataset], str | Iterable[str] | None]


def _unformatted(dataset: Dataset) -> str | None:
    """The description without its Markdown, if it has any."""
    text = to_text(dataset.description or "")
    return None if text.split() == (dataset.description or "").split() else text or "…"


_LABELS: dict[str, Labels] = {
    "root": lambda dataset: dataset.root,
    "kind": lambda dataset: dataset.kind,
    "status": lambda dataset: dataset.status,
    "samplesBasis": lambda dataset: dataset.samples_basis,
    "tokensBasis": lambda dataset: dataset.tokens_basis,
    "license": lambda dataset: dataset.license,
    "terms": lambda dataset: dataset.license_terms,
    "tokenizer": lambda dataset: dataset.tokenizer,
    "tag": lambda dataset: dataset.tags,
    "owner": lambda dataset: dataset.owners,
    "modality": lambda dataset: dataset.modality,
    "problem": lambda dataset: dict.fromkeys(problem.code for problem in dataset.problems),
    "unit": lambda dataset: dataset.unit,
    "unitName": lambda dataset: dataset.unit and unit_name(dataset.unit, dataset.samples),
    "has": lambda dataset: traits_of(dataset, "has"),
    "is": lambda dataset: traits_of(dataset, "is"),
    "language": languages_of,
    "related": relations_of,
}
_LONG_LABELS: dict[str, Labels] = {
    "description": lambda dataset: dataset.description,
    "unformatted": _unformatted,
    "field": field_names,
    "part": part_names,
}


def index_files(
    outlines: Sequence[Dataset], pages: Sequence[OwnPage], contents_of: ContentsOf
) -> Iterator[tuple[str, str]]:
    """The path in the site and the text of each file."""
    index: dict[str, Any] = _index(outlines) | {"supplements": [], "digests": []}
    if len(outlines) <= SUPPLEMENT_DATASETS:
        index["supplements"] += _supplements(outlines, pages, contents_of)
    else:
        # A cache may hold files of two builds. The digest tells whether a supplement belongs to this list of datasets.
        seed = zlib.crc32(_json(index["ids"]).encode())
        for number, supplement in enumerate(_supplements(outlines, pages, contents_of)):
            text = _json(supplement)
            index["digests"].append(digest := zlib.crc32(text.encode(), seed))
            yield f"{SUPPLEMENTS_FOLDER}/{number}.js", f"catgen.entries.receive({digest}, {_parsed(text)});\n"
    yield f"{DATA_FOLDER}/index.js", data_script("index", index)


def data_script(name: str, value: Any) -> str:
    """A script that sets `catgen.NAME`, because a page opened from disk may not fetch."""
    return f"(window.catgen ??= {{}}).{name} = {_parsed(_json(value))};\n"


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def _parsed(text: str) -> str:
    """JSON.parse is quicker than a literal."""
    return "JSON.parse('{}')".format(text.replace("\\", "\\\\").replace("'", "\\'"))


def _index(outlines: Sequence[Dataset]) -> dict[str, Any]:
    """One list for each fact, in the catalog's order."""
    places = [dataset.path.rpartition("/") for dataset in outlines]
    return {
        "ids": [str(dataset.id) for dataset in outlines],
        "folders": _shared(folder + slash for folder, slash, _ in places),
        "lastNames": [last for _, _, last in places],
        "ownNames": {at: dataset.name for at, dataset in enumerate(outlines) if dataset.name != places[at][2]},
        **{key: [getattr(dataset, key) for dataset in outlines] for key in ("samples", "tokens", "size", "files")},
        "modified": list(map(modified_time, outlines)),
        "chargedElsewhere": {at: each.charged_elsewhere for at, each in enumerate(outlines) if each.charged_elsewhere},
        "columns": _columns(outlines, _LABELS),
        "longColumns": list(_LONG_LABELS),
        "traits": {key: list(table) for key, table in TRAITS.items()},
        "idKeys": ID_KEYS,
        "copies": [[str(each.id) for each in group.datasets] for group in copies(outlines)],
        "names": {
            "has": FINDING_NAMES,
            "is": {"tokenized": "Tokenized"},
            "language": {code: language_name(code) for dataset in outlines for code in languages_of(dataset)},
        },
    }


def _supplements(
    outlines: Sequence[Dataset], pages: Sequence[OwnPage], contents_of: ContentsOf
) -> Iterator[dict[str, Any]]:
    """The texts of each stretch of datasets; and last, the spellings in all of them and the site's pages."""
    vocabulary = Vocabulary()
    for start in range(0, len(outlines), SUPPLEMENT_DATASETS):
        stretch = outlines[start : start + SUPPLEMENT_DATASETS]
        files, readmes = _Postings(), _Postings()
        for at, dataset in enumerate(stretch, start):
            contents = contents_of(dataset)
            files.add(at, names := contents.file_names())
            readmes.add(at, words := contents.readme_words())
            vocabulary.add(searched_text(dataset, names, words))
        columns = _columns(stretch, _LONG_LABELS)
        yield {"start": start, "columns": columns, "files": files.packed(), "readmes": readmes.packed()}
    yield {
        "spellings": {"runs": " ".join(vocabulary.counts), "counts": list(vocabulary.counts.values())},
        "pages": [(title, url, " ".join(text.split())[:PAGE_CHARS]) for title, url, text in pages],
    }


def _columns(outlines: Sequence[Dataset], table: dict[str, Labels]) -> dict[str, Any]:
    return {key: _column(map(_lines, map(labels, outlines))) for key, labels in table.items()}


def _column(texts: Iterable[str]) -> dict[str, Any]:
    """Where all datasets have one text, their number stands for the references."""
    column = _shared(texts)
    return column | {"references": len(column["references"])} if len(column["values"]) == 1 else column


def _lines(labels: str | Iterable[str] | None) -> str:
    if not labels:
        return ""
    return _tidy_lines((labels,) if isinstance(labels, str) else tuple(labels))


@lru_cache(maxsize=1024)
def _tidy_lines(labels: tuple[str, ...]) -> str:
    """A line for each label that is not blank. Most columns repeat a few values."""
    return "\n".join(filter(None, [" ".join(label.split()) for label in labels]))


def _shared(texts: Iterable[str]) -> dict[str, Any]:
    """Each distinct text once, and each dataset's position among them."""
    positions: dict[str, int] = defaultdict(count().__next__)
    references = list(map(positions.__getitem__, texts))
    return {"values": list(positions), "references": references}


class _Postings:
    """For each word, the positions of the datasets that have it."""

    def __init__(self) -> None:
        self._holders: dict[str, list[int]] = defaultdict(list)

    def add(self, position: int, words: Iterable[str]) -> None:
        for word in words:
            self._holders[word].append(position)

    def packed(self) -> dict[str, str]:
        """A line for each word in both texts. A position is written as its distance from the one before."""
        gaps = (" ".join([str(b - a) for a, b in pairwise([0, *holders])]) for holders in self._holders.values())
        return {"words": "\n".join(self._holders), "gaps": "\n".join(gaps)}
