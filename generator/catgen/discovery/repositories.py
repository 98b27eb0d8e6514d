"""What is data in a repository, and what only comes with it: figures, results, prompts, fixtures."""

import posixpath

from catgen.conventions.files import family_of, parts_of, words_of
from catgen.conventions.folder_roles import CODE, FolderRole
from catgen.conventions.rules.folders import (
    BY_PRODUCT_FOLDER,
    DATA_FOLDER,
    EXAMPLE_FOLDER,
    LIBRARY_FOLDER,
    PAPERWORK_FOLDER,
    PICTURE_FOLDER,
    SOURCE_FOLDER,
)
from catgen.discovery.node import FolderNode, Verdict
from catgen.discovery.summary import LooseSummary, Specimen, Summary
from catgen.planning import file_flags as flags

BULK_BYTES = 50_000_000
"""So much data in a repository is no fixture or by-product."""
TABLE_BYTES = 20_000
"""A smaller table among scripts is one of their resources, unless its name or place says otherwise."""
TEXT_BYTES = 100_000
"""The same for text and JSON, which more often hold prompts, word lists and settings."""
FEW_FILES = 100
MOST_UNNAMED_FIGURES = 9
RESULTS, EXAMPLES = "results", "examples"

_TINY_TABLE_BYTES = 4096
_DWARFED = 100
_ARCHIVE_ALLOWANCE = 10
"""A zipped template or tool is so many times as large as a script's other resources."""


def starts_repository(summary: Summary) -> bool:
    """Whether a folder was published as a whole. A lab's root is not, just for having a README."""
    own = summary.content
    return bool(own & flags.PROJECT or (own & flags.README and (summary.path or own & flags.SCRIPT)))


def has_code(summary: Summary) -> bool:
    """Whether a repository's folder has programs. A lab's root has not, just for holding a script."""
    own = summary.content
    return bool(own & flags.PROJECT or (summary.path and (own & flags.SCRIPT or "src" in summary.folders)))


def by_product(node: FolderNode) -> str | None:
    """Why a folder in a repository is no dataset, by its name: `results`, `model_outputs`, `prompts`."""
    if not node.in_repository or not node.content & flags.DATA:
        return None
    if _holds_libraries(node):
        return CODE
    if node.tally.size >= BULK_BYTES:
        return None
    if node.tally.size < TEXT_BYTES and node.name in EXAMPLE_FOLDER:
        return EXAMPLES
    if node.role is FolderRole.SPLIT and _is_named_for_its_scripts(node):
        return CODE
    return None if node.flat and node.samples >= FEW_FILES else BY_PRODUCT_FOLDER.role_of(node.name)


def _holds_libraries(node: FolderNode) -> bool:
    """Whether `third_party/` has code, and no tables or splits that came with it."""
    if not any(child.reason == CODE for child in node.children) or node.content & (flags.TABULAR | flags.SPLIT):
        return False
    return node.name in LIBRARY_FOLDER


def _is_named_for_its_scripts(node: FolderNode) -> bool:
    """Whether `evaluation/` holds a scorer and its sample input, and not a split."""
    is_large = node.specimen is not None and node.specimen.bulk >= TEXT_BYTES
    return node.samples <= node.summary.scripts and not is_large and not node.content & (flags.SPLIT | flags.BINARY)


def is_set_aside(child: FolderNode) -> bool:
    """Whether code or a by-product holds records, which the dataset around it must not count."""
    if child.verdict is not Verdict.NOTHING or not child.content & flags.RECORDS:
        return False
    is_settings = child.in_repository and PAPERWORK_FOLDER.role_of(child.name) == "settings and scripts"
    return is_settings or child.reason in (CODE, RESULTS, EXAMPLES, by_product(child))


def figures_in(node: FolderNode) -> list[FolderNode]:
    """The children that hold a README's few pictures, beside the data: `img/` next to `tables/`."""
    if not node.summary.content & flags.README or node.summary.content & flags.LABELS:
        return []
    with_data = [child for child in node.children if child.verdict is not Verdict.NOTHING]
    figures = [child for child in with_data if _may_be_figures(child, in_root=not node.path)]
    others = (child for child in with_data if not any(child is each for each in figures))
    return figures if figures and (node.summary.tables > 1 or any(map(_stands_alone, others))) else []


def _may_be_figures(child: FolderNode, *, in_root: bool) -> bool:
    if child.content & flags.DATA != flags.IMAGE or child.described or not child.specimen:
        return False
    role = PICTURE_FOLDER.role_of(child.name)
    if role != EXAMPLES and _is_a_series(child.specimen, child.samples):
        return False
    if role:
        return child.samples < FEW_FILES
    return not in_root and child.role is FolderRole.FREE and child.samples <= MOST_UNNAMED_FIGURES


def _is_a_series(specimen: Specimen, pictures: int) -> bool:
    """Whether pictures are numbered as one, and not a few to each of many subjects: `poem-1.png`, `maths-2.png`."""
    name = posixpath.basename(specimen.path)
    is_worded = bool(words_of(parts_of(name).stem))
    return "*" in family_of(name) and specimen.alike > 1 and (3 * specimen.alike > pictures or not is_worded)


def _stands_alone(child: FolderNode) -> bool:
    """Whether a folder is data that needs no pictures beside it."""
    return not child.flat and child.role not in (FolderRole.NOTES, FolderRole.POSSIBLE_NOTES)


def serves_code(child: FolderNode) -> bool:
    """Whether a folder beside scripts holds only what they use or show: `examples/tiny.csv`, `vocab/words.txt`."""
    specimen = child.specimen
    role = SOURCE_FOLDER.role_of(child.name)
    largest = specimen.size if specimen and not specimen.content & flags.MEDIA else 0
    if specimen and specimen.content & flags.ARCHIVE and not specimen.content & flags.SPLIT:
        largest //= _ARCHIVE_ALLOWANCE
    if role is None:
        return (
            child.role is FolderRole.FREE
            and child.content & flags.DATA in (flags.TEXT, flags.DOCUMENT, flags.TEXT | flags.DOCUMENT)
            and not child.content & (flags.SPLIT | flags.SCRIPT)
            and child.tally.size < TABLE_BYTES
        )
    if role == "code":
        return child.samples < FEW_FILES and largest < TABLE_BYTES and not is_in_data_folder(specimen and specimen.path)
    return child.samples < FEW_FILES and (role == "tests" or largest < TEXT_BYTES)


def has_more_than_resources(child: FolderNode) -> bool:
    """Whether a folder of a package holds what the package's own tables and pictures would not amount to."""
    specimen = child.specimen
    if not specimen or specimen.content & flags.MEDIA:
        return child.samples >= FEW_FILES or bool(specimen and specimen.alike > MOST_UNNAMED_FIGURES)
    return _is_enough(specimen.content, specimen.bulk, is_placed=is_in_data_folder(specimen.path))


def data_among_scripts(node: FolderNode) -> list[LooseSummary]:
    """Those of a code folder's own files that are worth a look, by their names, sizes and place."""
    if not node.summary.content & flags.RECORDS:
        return []
    return [each for each in node.summary.families() or () if _may_be_data(node, each)]


def _may_be_data(node: FolderNode, family: LooseSummary) -> bool:
    content = family.content
    if content & (flags.RESULT | flags.MEDIA | flags.ARCHIVE):
        return False
    stem = parts_of(family.first).stem
    is_placed = is_in_data_folder(f"{node.path}/") or stem.lower() == node.name.lower()
    if not is_placed and BY_PRODUCT_FOLDER.role_of(stem) == RESULTS:  # `outputs.txt` beside `main.py`
        return False
    return _is_enough(content, family.tally.size, is_placed=is_placed)


def _is_enough(content: int, size: int, *, is_placed: bool) -> bool:
    if content & flags.TABULAR:
        return is_placed or bool(content & flags.SPLIT) or size >= TABLE_BYTES
    return size >= (TABLE_BYTES if is_placed or content & flags.SPLIT else TEXT_BYTES)


def is_in_data_folder(path: str | None) -> bool:
    """Whether one of the two folders above a file is named for data: `datasets/nile/nile.csv`."""
    return any(name in DATA_FOLDER for name in (path or "").split("/")[-3:-1])


def only_accompanies(node: FolderNode, family: LooseSummary) -> bool:
    """Whether a loose file in a repository describes the datasets beside it, or reports on them: `ontology.json`."""
    if not (node.in_repository or starts_repository(node.summary)) or node.answered:
        return False
    if family.content & flags.RESULT:
        return family.tally.size < BULK_BYTES
    if not family.content & flags.SPLIT and 0 < family.tally.size < min(_TINY_TABLE_BYTES, node.tally.size / _DWARFED):
        return bool(family.content & (flags.TEXT_TABLE | flags.TEXT | flags.DOCUMENT))
    is_prose_or_settings = family.content & (flags.TEXT | flags.DOCUMENT) and not family.content & flags.SPLIT
    return bool(is_prose_or_settings) and family.tally.size < TABLE_BYTES
