"""Folders that are work and not data: environments, code, models and training runs."""

from collections.abc import Sequence

from catgen.conventions import folder_roles
from catgen.conventions.folder_roles import FolderRole
from catgen.conventions.rules.folders import (
    DATA_FOLDER,
    TELLTALE_FOLDER,
    TRAINING_FOLDER,
)
from catgen.discovery import repositories
from catgen.discovery.joining import JOINING
from catgen.discovery.node import FolderNode, Verdict
from catgen.discovery.repositories import BULK_BYTES, FEW_FILES
from catgen.discovery.summary import Summary
from catgen.planning import file_flags as flags

_SHARED_BLOBS = ".huggingface-shared-blobs"
"""Marks the folder in which the repositories of a Hub cache keep their files."""
_NOTE_BYTES = 1000
_MOST_NOTES = 3


def unsearched(summary: Summary, name: str) -> str | None:
    """Why nothing in or beneath a folder is data, if its name or its own files say so."""
    own = summary.content
    if own & flags.ENVIRONMENT or (summary.folders and _marks_environment(summary.folders)):
        return folder_roles.ENVIRONMENT
    if any(entry[0] == _SHARED_BLOBS for entry in summary.entries):
        return folder_roles.CACHE
    return folder_roles.skip_reason(summary.path, name) if summary.path else None


def _marks_environment(folders: Sequence[str]) -> bool:
    return folder_roles.ENVIRONMENT in map(TELLTALE_FOLDER.role_of, filter(TELLTALE_FOLDER.match, folders))


def training_output(summary: Summary) -> str | None:
    """Why a folder's text files are no data, if training left them: `metrics.csv` beside `config.yaml`."""
    own = summary.content
    if not own & (flags.WEIGHTS | flags.TRACKER | flags.RESULT) or own & flags.BINARY or not summary.whole:
        return None
    if not own & (flags.WEIGHTS | flags.TRACKER | flags.LOG | flags.SETTINGS):
        return None
    contents = [flags.flags_of(entry[0]) for entry in summary.entries]
    if any(each & (flags.TEXT_TABLE | flags.SPLIT) and not each & flags.RESULT for each in contents):
        return None
    return folder_roles.CHECKPOINT if own & flags.WEIGHTS else folder_roles.LOGS


def _is_mostly_scripts(summary: Summary) -> bool:
    """Whether it is a folder of scripts, and not data with a few scripts beside it."""
    if summary.scripts < 3 or summary.content & (flags.BINARY | flags.SPLIT):
        return False
    return summary.scripts > 2 * summary.records and summary.media < FEW_FILES


def work_of(node: FolderNode) -> str | None:
    """What the folder is, if its own files make it a checkout, a model or a training run."""
    own = node.summary.content
    if own & flags.PROJECT or _is_mostly_scripts(node.summary):
        return folder_roles.CODE
    if node.in_repository and _is_scripts_with_resources(node):
        return folder_roles.CODE
    if _has_only_notes(node.summary) and any(_is_source_tree(child) for child in node.children):
        return folder_roles.CODE
    if own & (flags.STANDALONE_TABLE | flags.SPLIT) or not (
        own & flags.TRACKER or (own & flags.WEIGHTS and own & flags.SETTINGS)
    ):
        return None
    if any(child.name in TRAINING_FOLDER and child.samples > 1 for child in node.children):
        return None
    return folder_roles.CHECKPOINT if own & flags.WEIGHTS else folder_roles.LOGS


def _is_scripts_with_resources(node: FolderNode) -> bool:
    """Whether it has no more text files than scripts, and no other data: `run.py` with `prompt.txt`."""
    summary = node.summary
    only_text = not node.content & (flags.TABULAR | flags.SPLIT | flags.MEDIA | flags.ARCHIVE)
    return only_text and 0 < node.samples == summary.records <= summary.scripts


def _has_only_notes(summary: Summary) -> bool:
    """Whether its own files are no data, or only short texts such as `constraints.txt`."""
    data, largest = summary.content & flags.DATA, summary.specimen
    is_short = largest is not None and largest.bulk < _NOTE_BYTES and summary.records <= _MOST_NOTES
    return not data or (data == flags.TEXT and is_short and not summary.content & flags.SPLIT)


def _is_source_tree(child: FolderNode) -> bool:
    role = TELLTALE_FOLDER.role_of(child.name)
    return role == "tests" or (role == "source" and child.reason == folder_roles.CODE)


def skip_work(node: FolderNode, work: str) -> None:
    """Skip the children that belong to a checkout or run: `repo/demo` and `run/eval`, but never `repo/data`."""
    annotated = any(child.role is FolderRole.NOTES or child.name in TRAINING_FOLDER for child in node.children)
    has_media = has_annotated_media(node.children)
    for child in node.children:
        if child.tally.size >= BULK_BYTES or child.name in DATA_FOLDER or child.skipped:
            continue
        if work != folder_roles.CODE:
            belongs = child.role is not FolderRole.FREE or not child.content & (
                flags.BINARY | flags.STANDALONE_TABLE | flags.SPLIT
            )
        elif node.summary.content & flags.PROJECT and node.path:
            belongs = not (has_media and child.role in JOINING) and (
                repositories.serves_code(child) or not repositories.has_more_than_resources(child)
            )
        else:
            belongs = not annotated and repositories.serves_code(child)
        if belongs:
            skip(child, work)


def skip(node: FolderNode, reason: str) -> None:
    stack = [node]
    while stack:
        each = stack.pop()
        each.verdict, each.reason, each.skipped, each.pending = Verdict.NOTHING, reason, True, False
        stack += [child for child in each.children if not child.skipped]


def has_annotated_media(folders: Sequence[FolderNode]) -> bool:
    return any(each.role is FolderRole.NOTES for each in folders) and any(
        each.content & flags.MEDIA for each in folders
    )
