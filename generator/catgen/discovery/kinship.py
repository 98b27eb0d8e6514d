"""Questions that only schemas answer: are these tables one dataset, and are these folders?

Names raise a question, and only where it is worth a read. Content that cannot be read leaves the names' verdict.
"""

import posixpath
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from catgen.conventions.files import split_in, title_of, words_of
from catgen.conventions.folder_roles import FolderRole
from catgen.conventions.rules.files import DESCRIBING_TABLE
from catgen.conventions.rules.folders import DATA_FOLDER, LANGUAGE_FOLDER
from catgen.conventions.rules.parts import OWN_CORPUS
from catgen.discovery.boundary import Guidance
from catgen.discovery.content import Schema, schema_of
from catgen.discovery.node import FolderNode, Question, Verdict
from catgen.discovery.peek import head_of
from catgen.discovery.repositories import starts_repository
from catgen.discovery.scores import holds_scores, may_hold_scores
from catgen.discovery.summary import LooseSummary
from catgen.discovery.verdicts import is_surely_records
from catgen.model.paths import join
from catgen.overlap import overlap
from catgen.planning import file_flags as flags
from catgen.spread import spread
from catgen.storage.walk import View

_MOST_TABLES = 12
_MOST_FOLDERS = 6
_LEAST_GROUPS = 3
_TEXT_RECORDS = flags.TEXT_TABLE | flags.DOCUMENT


def question_of(node: FolderNode) -> Question | None:
    return _question_of_kin(node) or (Question.SCORES if may_hold_scores(node) else None)


def _question_of_kin(node: FolderNode) -> Question | None:
    if node.verdict in (Verdict.DATASET, Verdict.OUTER_DATASET) and node.summary.tables > 1:
        tables = _tables(node) if may_fall_apart(node) else []
        are_splits = any(split_in(title_of(each.first)) for each in tables)
        return Question.TABLES if len(tables) > 1 and not are_splits and not _share_a_stem(tables) else None
    if node.verdict is Verdict.CONTAINER and (folders := _datasets_in(node)):
        if _may_be_languages(folders):
            return Question.LANGUAGES
        if all(map(_repeats_own_name, folders)):
            return Question.LABELS
        if _may_be_groups(node, folders):
            return Question.GROUPS
    return None


def may_fall_apart(node: FolderNode) -> bool:
    """Whether nothing but a shared folder holds a dataset together: no split, shard, annotation or media."""
    summary, ties = node.summary, flags.SPLIT | flags.MEDIA
    parts = (child for child in node.children if child.verdict is Verdict.DATASET and not child.apart)
    return (
        node.role not in (FolderRole.SPLIT, FolderRole.SHARD, FolderRole.NOTES)
        and not summary.content & flags.SPLIT
        and summary.media <= summary.records
        and all(child.role is FolderRole.CONTENT and not child.content & ties for child in parts)
    )


def answer(view: View, node: FolderNode, guidance: Guidance) -> None:
    """Set `node.answered` if content overturns the names' verdict. No unchanged dataset is opened."""
    if may_hold_scores(node) and _are_all_scores(view, node, guidance):
        node.question, node.answered = Question.SCORES, True
    elif node.question is Question.TABLES:
        tables = _tables(node)
        was_apart = any(guidance.is_unchanged(join(node.path, each.name), each.tally.digest) for each in tables)
        are_apart = was_apart or _are_named_as_corpora(tables)
        node.answered = are_apart or _share_nothing(view, node.path, spread(tables, _MOST_TABLES))
    elif node.question is not Question.SCORES and not any(
        guidance.has_dataset_in(child.path, child.tally.digest) for child in _datasets_in(node)
    ):
        node.answered = _have_one_schema(view, spread(_datasets_in(node), _MOST_FOLDERS), node.question)


def _are_all_scores(view: View, node: FolderNode, guidance: Guidance) -> bool:
    """It stops at the first table that is data, so a dataset costs one read."""
    tables = [each for each in node.summary.families() or () if each.content & _TEXT_RECORDS]
    if not tables or any(guidance.is_unchanged(join(node.path, each.name), each.tally.digest) for each in tables):
        return False
    largest = sorted(tables, key=lambda each: -each.tally.size)[:_MOST_TABLES]
    return all(holds_scores(head_of(view, join(node.path, each.first), each.first_size)) for each in largest)


def _tables(node: FolderNode) -> list[LooseSummary]:
    """Its own tables, less those that only describe others: `labels.csv`, `codebook.csv`, a small JSON file."""
    return [
        each
        for each in node.summary.families() or ()
        if not each.content & (flags.LABELS | flags.RESULT)
        and each.first not in DESCRIBING_TABLE
        and (each.content & flags.TABULAR or (each.content & flags.DOCUMENT and is_surely_records(*each.shard)))
    ]


def _are_named_as_corpora(tables: Sequence[LooseSummary]) -> bool:
    """Whether each calls itself a corpus of another subject: `ForumCorpus.json`, `ChatCorpus.json`."""
    return all(title_of(each.first) in OWN_CORPUS and each.tally.files == 1 for each in tables)


def _share_nothing(view: View, folder: str, tables: Sequence[LooseSummary]) -> bool:
    """Whether no majority of the tables hangs together by schemas, keys or stems."""
    readable = [each for each in tables if each.content & _TEXT_RECORDS]
    if 2 * len(readable) <= len(tables):
        return False
    heads = list(overlap(lambda each: head_of(view, join(folder, each.first), each.first_size), readable))
    schemas = {each.first: schema for each, head in zip(readable, heads, strict=True) if (schema := schema_of(head))}
    known = [each for each in tables if each.first in schemas]
    return all(heads) and 2 * len(known) > len(tables) and not _hang_together(known, schemas)


def _share_a_stem(tables: Sequence[LooseSummary]) -> bool:
    return 2 * max(Counter(_stem(each.first) for each in tables).values()) > len(tables)


def _hang_together(tables: Sequence[LooseSummary], schemas: dict[str, Schema]) -> bool:
    groups = {each.first: {each.first} for each in tables}
    for one, other in combinations(list(groups), 2):
        if _stem(one) == _stem(other) or _are_related(one, other, schemas):
            joined = groups[one] | groups[other]
            groups |= dict.fromkeys(joined, joined)
    return 2 * max(map(len, groups.values())) > len(tables)


def _are_related(one: str, other: str, schemas: dict[str, Schema]) -> bool:
    return schemas[one].relates_to(schemas[other]) or _refers_to(schemas[one], other) or _refers_to(schemas[other], one)


def _refers_to(schema: Schema, table: str) -> bool:
    """Whether a column is a key into a table, as `customer_id` is into `customers.csv`."""
    stem = _stem(table).removesuffix("s")
    return any(name.lower() in (f"{stem}_id", f"{stem}id") for name in schema.names)


def _stem(name: str) -> str:
    return words_of(title_of(name).lower()).partition("_")[0]


def _datasets_in(node: FolderNode) -> list[FolderNode]:
    """Its children with data, if they are several datasets of text records, none with a README of its own."""
    folders = [child for child in node.children if child.verdict is not Verdict.NOTHING]
    if len(folders) < 2 or (node.summary.content & (flags.STANDALONE_TABLE | flags.SPLIT) and not _has_own_union(node)):
        return []
    alike = all(
        child.verdict is Verdict.DATASET
        and child.specimen
        and child.specimen.content & _TEXT_RECORDS
        and not child.content & (flags.MEDIA | flags.README)
        for child in folders
    )
    return folders if alike else []


def _has_own_union(node: FolderNode) -> bool:
    """Whether a folder's only table is named for it, and so is about all its children: `stress/stress-all.tsv`."""
    own = node.summary.specimen
    return node.summary.tables == 1 and bool(own and node.name and posixpath.basename(own.path).startswith(node.name))


def _may_be_languages(folders: Sequence[FolderNode]) -> bool:
    """No list has every language, so `ngaju/` is one beside `english/` and `indonesian/` if all are laid out alike."""
    known = sum(child.name in LANGUAGE_FOLDER for child in folders)
    if known == len(folders):
        return True
    layouts = {(child.samples, _own_file_name(child)) for child in folders}
    return known > 1 and len(layouts) == 1 and all(child.role is not FolderRole.VERSION for child in folders)


def _own_file_name(child: FolderNode) -> str:
    """Its specimen's name less the folder's: `_train.csv` for `ngaju/ngaju_train.csv`."""
    return posixpath.basename(child.specimen.path).replace(child.name, "") if child.specimen else ""


def _may_be_groups(node: FolderNode, folders: Sequence[FolderNode]) -> bool:
    """Whether folders in a repository hold numbered runs (`pump/1.csv`), or divide a task (`data/stance/climate`)."""
    if not node.in_repository or any(child.role is not FolderRole.FREE for child in folders):
        return False
    names = [posixpath.basename(child.specimen.path) for child in folders if child.specimen]
    if 2 * sum(title_of(name).isdigit() for name in names) > len(names):
        return True
    if len(folders) >= _LEAST_GROUPS and all(map(_is_a_series_of_tables, folders)):
        return True
    is_task = node.role is FolderRole.FREE and node.name not in DATA_FOLDER and not starts_repository(node.summary)
    is_placed = posixpath.basename(posixpath.dirname(node.path)) in DATA_FOLDER
    is_placed = is_placed or bool(set.intersection(*(set(words_of(child.name).split("_")) for child in folders)) - {""})
    return is_task and is_placed and len(folders) >= _LEAST_GROUPS and len({child.samples for child in folders}) == 1


def _is_a_series_of_tables(child: FolderNode) -> bool:
    """Whether a folder has several tables and no splits, as one of `data/{traffic,servers,tweets}` has."""
    return child.samples >= _LEAST_GROUPS and not child.content & flags.SPLIT and bool(child.content & flags.TEXT_TABLE)


def _repeats_own_name(child: FolderNode) -> bool:
    """Whether a split's file is named for its folder, which may then be a label: `RateBook/train_RateBook.json`."""
    if not child.specimen or not child.specimen.content & flags.DOCUMENT:
        return False
    name = posixpath.basename(child.specimen.path)
    return child.name in name and split_in(title_of(name)) is not None


def _have_one_schema(view: View, folders: Sequence[FolderNode], question: Question | None) -> bool:
    specimens = [child.specimen for child in folders if child.specimen]
    heads = list(overlap(lambda each: head_of(view, each.path, each.size), specimens))
    if question is Question.LABELS and not all(
        f'"{child.name}"'.encode("utf-8", "replace") in head for child, head in zip(folders, heads, strict=True)
    ):
        return False
    first, *others = map(schema_of, heads)
    return first is not None and all(other is not None and first.equals(other) for other in others)
