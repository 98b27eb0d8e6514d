"""Folders of a repository that hold data files and are still no datasets: examples, studies, scorers, models."""

import posixpath

from catgen.conventions.folder_roles import CHECKPOINT, CODE, FolderRole
from catgen.conventions.rules.files import EXAMPLE_FILE, MODEL_NAMED_FILE
from catgen.conventions.rules.folders import BY_PRODUCT_FOLDER, DATA_FOLDER, MODEL_FOLDER, PICTURE_FOLDER, STUDY_FOLDER
from catgen.conventions.rules.media import FIGURE
from catgen.discovery.node import FolderNode, Verdict
from catgen.discovery.repositories import (
    BULK_BYTES,
    EXAMPLES,
    MOST_UNNAMED_FIGURES,
    RESULTS,
    TEXT_BYTES,
    has_code,
    starts_repository,
)
from catgen.planning import file_flags as flags

_RESULT_BYTES = 5_000_000
_NOTE_BYTES = 1000
_LEAST_MODELS = 3


def extras_in(node: FolderNode) -> list[tuple[FolderNode, str]]:
    """The children of a repository's folder that only the data beside them shows to be none, each with the reason."""
    if not node.children or not (node.in_repository or starts_repository(node.summary)):
        return []
    with_data = [child for child in node.children if child.verdict is not Verdict.NOTHING]
    has_data_folder = any(child.name in DATA_FOLDER and child.name not in STUDY_FOLDER for child in with_data)
    is_code_and_data = len(with_data) > 1 and has_code(node.summary)
    extras = [(child, RESULTS) for child in with_data if is_code_and_data and _is_a_tree_of_results(child)]
    if not has_data_folder and not node.summary.content & (flags.STANDALONE_TABLE | flags.SPLIT):
        return extras
    for child in with_data:
        if child.content & flags.DATA == flags.BINARY and child.name in MODEL_FOLDER:
            extras.append((child, CHECKPOINT))
        if child.content & (flags.MEDIA | flags.BINARY):
            continue
        is_small = child.tally.size < BULK_BYTES
        if is_small and PICTURE_FOLDER.role_of(child.name) == EXAMPLES:
            extras.append((child, EXAMPLES))
        elif has_data_folder and is_small and _is_a_scorer(child):
            extras.append((child, CODE))
        elif (is_small and _is_a_study(child)) or (has_data_folder and _are_many_small_results(child)):
            extras.append((child, RESULTS))
    return extras


def _is_a_scorer(child: FolderNode) -> bool:
    """Whether `evaluation/` holds scripts and the tools that they call, and no data folder of its own."""
    is_code = child.role is FolderRole.SPLIT and child.summary.scripts > 2 and not child.summary.records
    return is_code and not any(name in DATA_FOLDER for name in child.summary.folders)


def _is_a_study(child: FolderNode) -> bool:
    """Whether it is named for experiments, or its files for the models that wrote them."""
    name = posixpath.basename(child.specimen.path) if child.specimen else ""
    by_models = child.samples >= _LEAST_MODELS and name in MODEL_NAMED_FILE and child.name not in DATA_FOLDER
    return by_models or child.name in STUDY_FOLDER


def _are_many_small_results(child: FolderNode) -> bool:
    """A score for each row, model and file adds up to any size."""
    return BY_PRODUCT_FOLDER.role_of(child.name) == RESULTS and child.tally.size < child.samples * _RESULT_BYTES


def _is_a_tree_of_results(child: FolderNode) -> bool:
    """Whether `out/` falls into many small tables and plots, with no split or store to show a prepared dataset."""
    is_assorted = child.verdict is Verdict.CONTAINER and not child.content & (flags.SPLIT | flags.BINARY)
    return is_assorted and bool(child.content & flags.RECORDS) and _are_many_small_results(child)


def is_only_a_remark(node: FolderNode) -> bool:
    """Whether a folder in a repository has nothing but a note or one example: `download.txt`, `sample_book.xml`."""
    specimen = node.specimen
    if not node.in_repository or node.role is not FolderRole.FREE or node.samples != 1 or not specimen:
        return False
    if specimen.content & (flags.SPLIT | flags.TABULAR | flags.MEDIA) or specimen.size < 0:
        return False
    if specimen.content & flags.TEXT and specimen.size < _NOTE_BYTES:
        return True
    return specimen.size < TEXT_BYTES and posixpath.basename(specimen.path) in EXAMPLE_FILE


def has_only_figures(node: FolderNode) -> bool:
    """Whether a README comes with nothing but a few pictures that are named as its figures."""
    summary = node.summary
    if not node.path or not summary.content & flags.README or node.content & flags.DATA != flags.IMAGE:
        return False
    pictures = [name for name, *_ in summary.entries if flags.flags_of(name) & flags.IMAGE]
    return len(pictures) == node.samples <= MOST_UNNAMED_FIGURES and all(map(FIGURE.match, pictures))
