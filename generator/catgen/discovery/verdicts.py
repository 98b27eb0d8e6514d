"""Judge one folder, from its own files and the verdicts on its children."""

import posixpath
from collections.abc import Sequence

from catgen.conventions import folder_roles
from catgen.conventions.files import split_in, split_of_file, suffix_of, title_of
from catgen.conventions.folder_roles import FolderRole
from catgen.conventions.rules.folders import (
    PAPERWORK_FOLDER,
    TELLTALE_FOLDER,
)
from catgen.discovery import extras, repositories
from catgen.discovery.boundary import NO_DATA
from catgen.discovery.joining import DividedChildren, divide
from catgen.discovery.node import FolderNode, Question, Verdict
from catgen.discovery.repositories import BULK_BYTES, FEW_FILES
from catgen.discovery.summary import LooseSummary, Summary, best_of
from catgen.discovery.work import has_annotated_media, skip, skip_work, training_output, work_of
from catgen.planning import file_flags as flags
from catgen.planning.traits import traits

PAPERWORK = "documents and settings"
SMALL_DOCUMENT_BYTES = 64_000
"""A smaller JSON file may hold settings or notes; a peek tells."""

_MOST_PEEKS = 3
_TOOLS = (folder_roles.ENVIRONMENT, folder_roles.CHECKPOINT)
_NO_CHILDREN = DividedChildren([], [], "")


def describe(node: FolderNode) -> None:
    """Note what names alone say of a folder, once its children are described."""
    summary = node.summary
    own = _own_content(summary)
    node.content, node.samples = own, summary.media + summary.records
    with_data = [child for child in node.children if child.content & flags.DATA and not child.skipped]
    for child in with_data:
        node.content |= child.content
        node.samples += child.samples
    node.specimen = summary.specimen
    if with_data:
        node.specimen = best_of([each for each in (node.specimen, *(child.specimen for child in with_data)) if each])
        node.flat = not own & flags.DATA and all(_is_clip(child, node) for child in with_data)
        node.content &= ~flags.FRAME
        node.dated = node.role is FolderRole.YEAR and all(child.role is FolderRole.SHARD for child in with_data)
    elif own & flags.MEDIA:
        node.flat = True
        node.described = (
            bool(own & (flags.README | flags.TABULAR))
            or 0 < 2 * (summary.records - bool(summary.stray)) < summary.media
        )


def judge(node: FolderNode) -> None:
    """Set the verdict and its reason. It is called again if a peek confirms the folder or changes a child."""
    if node.path and _is_small(node) and node.content & flags.DATA and node.name in PAPERWORK_FOLDER:
        skip(node, PAPERWORK)
        return
    if reason := repositories.by_product(node) or (extras.is_only_a_remark(node) and PAPERWORK):
        skip(node, reason)
        return
    if extras.has_only_figures(node):
        _judge_illustrated(node)
        return
    if node.answered and node.question is Question.SCORES:
        skip(node, repositories.RESULTS)
        return
    work = work_of(node)
    if work:
        skip_work(node, work)
    for child in repositories.figures_in(node):
        skip(child, "figures")
    for child, why in extras.extras_in(node):
        skip(child, why)
    if node.answered and node.question is Question.TABLES:
        node.verdict, node.reason = Verdict.CONTAINER, NO_DATA
        return
    with_data = [child for child in node.children if child.verdict is not Verdict.NOTHING]
    parts = divide(node, with_data) if with_data else _NO_CHILDREN
    free = [child for child in parts.free if not is_lone_media_file(child)]
    if not parts.joined and not free:
        _judge_leaf(node, work)
    elif not parts.joined and _is_its_splits(node, work):
        node.verdict, node.reason = Verdict.DATASET, "split files"
    elif _is_container(node, parts, free, work):
        node.verdict, node.reason = Verdict.CONTAINER, work or NO_DATA
    else:
        node.verdict, node.reason, node.witness = Verdict.DATASET, parts.reason, parts.joined[0].name
        node.confirmed |= not free and any(child.confirmed for child in parts.joined)
        node.rivals = _rivals(parts)
    if node.verdict is Verdict.DATASET and node.children:
        apart = {child.name for child in free}
        for child in node.children:
            child.apart = child.name in apart or repositories.is_set_aside(child)
            if child.apart:
                node.verdict = Verdict.OUTER_DATASET


def _judge_illustrated(node: FolderNode) -> None:
    """By names it has only a README's figures, but a peek may find data beneath it: `data/graph.edges`."""
    if any(child.verdict is not Verdict.NOTHING for child in node.children):
        node.verdict, node.reason = Verdict.CONTAINER, NO_DATA
    elif any(child.pending for child in node.children):
        node.verdict, node.reason = Verdict.NOTHING, "figures"
    else:
        skip(node, "figures")


def _rivals(parts: DividedChildren) -> Sequence[str]:
    """The folders that may as well be a dataset each. Those of `data/` remain so when it joins its parent."""
    if not parts.is_sure:
        return [child.path for child in parts.joined]
    first, *others = parts.joined
    return first.rivals if first.role is FolderRole.CONTENT and not others else ()


def _is_its_splits(node: FolderNode, work: str | None) -> bool:
    """Whether a folder's own files make it a dataset, whatever lies beneath: `train.tsv` and `dev.tsv` by `extra/`."""
    if work not in (None, folder_roles.CODE) or not node.path or not node.summary.content & flags.SPLIT:
        return False
    families = repositories.data_among_scripts(node) if work else node.summary.families() or ()
    splits = [each for each in families if each.content & flags.SPLIT and each.tally.files > 1]
    subjects = {found.rest for each in splits if (found := split_in(title_of(each.first)))}
    if not splits and _are_one_of_each_split(families):
        subjects = {node.name}
    if len(subjects) != 1 or any(each.content & flags.STANDALONE_TABLE for each in families):
        return False
    return subjects == {""} or node.in_repository or repositories.starts_repository(node.summary)


def _are_one_of_each_split(families: Sequence[LooseSummary]) -> bool:
    """Whether files are a dataset's splits though their stems differ: `task17_train.csv`, `emerging_test.csv`."""
    splits = [split_of_file(each.first) for each in families if each.content & flags.SPLIT]
    return len(set(splits)) == len(splits) > 1 and len({suffix_of(each.first) for each in families}) == 1


def is_lone_media_file(node: FolderNode) -> bool:
    """Whether it holds one picture, sound or video. That is enough for a class, but not for a dataset."""
    lone = node.samples == 1 and not node.content & flags.RECORDS
    return lone and node.verdict is Verdict.DATASET and not node.confirmed


def doubtful_files(node: FolderNode) -> list[tuple[str, int]]:
    """The names and sizes of a folder's files that only their content can show to be data, largest first."""
    summary = node.summary
    if node.verdict is not Verdict.NOTHING or not summary.specimen or training_output(summary):
        return []
    work = work_of(node)
    if work not in (None, folder_roles.CODE):
        return []
    files = [entry[:2] for entry in summary.entries]
    if not summary.whole:
        files = [(posixpath.basename(summary.specimen.path), summary.specimen.size)]
    if work:  # a suffix such as `.ts` may be a script's or a format's
        files = [each for each in files if flags.flags_of(each[0]) & flags.SCRIPT]
    wanted = flags.DOCUMENT | flags.UNKNOWN | (0 if summary.whole else flags.WEIGHTS)
    files = [each for each in files if flags.flags_of(each[0]) & wanted]
    files += [each.shard for each in repositories.data_among_scripts(node)] if work else []
    return sorted((each for each in files if each[1] >= 0), key=lambda each: -each[1])[:_MOST_PEEKS]


def may_be_lines(node: FolderNode, size: int) -> bool:
    """Whether plain text under any name would be data here: it is long, one of many, or lies in a split."""
    return size >= repositories.TABLE_BYTES or not node.summary.whole or node.role is FolderRole.SPLIT


def _own_content(summary: Summary) -> int:
    own = summary.content
    if training_output(summary):
        return own & ~flags.DATA
    if summary.stray and summary.media > 1 and own & flags.MEDIA:
        own &= ~summary.stray
    if own & flags.TABULAR and summary.media <= summary.records:  # figures beside tables
        return own & ~flags.MEDIA
    return own


def _holds_data(node: FolderNode) -> bool:
    summary = node.summary
    own = _own_content(summary) & flags.DATA
    if node.confirmed or own != flags.DOCUMENT:
        return node.confirmed or bool(own)
    if not summary.whole or summary.content & flags.SPLIT or (summary.content & flags.NUMBERED and summary.records > 1):
        return True
    return any(
        is_surely_records(name, size) for name, size, *_ in summary.entries if flags.flags_of(name) & flags.DOCUMENT
    )


def is_surely_records(name: str, size: int) -> bool:
    """Whether a document cannot be settings: it is large, a broken link, or has a rarer ending such as `.json.gz`."""
    formats = traits().by_suffix.get(suffix_of(name))
    return not 0 <= size < SMALL_DOCUMENT_BYTES or not (formats and name.lower().endswith(formats[0].suffixes[0]))


def _judge_leaf(node: FolderNode, work: str | None) -> None:
    summary = node.summary
    own = not work and _holds_data(node)
    if own and (summary.content & flags.HOME or (not node.path and _mixes_formats(summary))):
        node.verdict, node.reason = Verdict.CONTAINER, NO_DATA
    elif own:
        node.verdict, node.reason = Verdict.DATASET, "media files" if node.flat else "data files"
    elif work and node.confirmed:
        is_alone = len(repositories.data_among_scripts(node)) == len(summary.families() or ())
        node.verdict, node.reason = (Verdict.DATASET, "data among scripts") if is_alone else (Verdict.CONTAINER, work)
    elif any(TELLTALE_FOLDER.role_of(child.name) == "unfinished job" and child.tally.files for child in node.children):
        node.verdict, node.reason, node.confirmed = Verdict.DATASET, "a Spark job's unfinished output", True
    elif work and summary.content & flags.RECORDS and summary.tally.size >= BULK_BYTES:
        node.verdict, node.reason = Verdict.CONTAINER, work
    else:
        node.verdict, node.reason = Verdict.NOTHING, work or _why_nothing(node)


def _why_nothing(node: FolderNode) -> str:
    """Why a folder is no dataset: the reason of its largest child, or else that of its own files."""
    own = node.summary.content
    largest = max(node.children, key=lambda child: child.tally.size, default=None)
    if largest and largest.verdict is Verdict.NOTHING and largest.tally.size > node.summary.tally.size:
        return largest.reason
    for bits, reason in (
        (flags.WEIGHTS, folder_roles.CHECKPOINT),
        (flags.INDEX_CACHE, folder_roles.CACHE),
        (flags.LOG | flags.TRACKER, folder_roles.LOGS),
    ):
        if own & bits:
            return reason
    return training_output(node.summary) or (folder_roles.CODE if own & flags.SCRIPT else NO_DATA)


def _mixes_formats(summary: Summary) -> bool:
    """Whether a root's files are unrelated tables in several formats: `sales.csv`, `chat.jsonl`."""
    if summary.content & (flags.SPLIT | flags.MEDIA) or not summary.content & flags.STANDALONE_TABLE:
        return False
    return (
        len({suffix_of(each.first) for each in summary.families() or () if each.content & flags.STANDALONE_TABLE}) > 1
    )


def _is_small(node: FolderNode) -> bool:
    most = repositories.TEXT_BYTES if node.content & flags.SPLIT and not node.content & flags.MEDIA else BULK_BYTES
    return not node.content & flags.TABULAR and node.samples < FEW_FILES and node.tally.size < most


def _is_clip(child: FolderNode, parent: FolderNode) -> bool:
    """Whether a folder holds the frames of one video, and so stands for a file: `Archery/clip7/frame_001.jpg`."""
    return (
        child.flat
        and not child.described
        and (bool(child.content & flags.FRAME) or folder_roles.is_clip_of(child.name, parent.name))
    )


def _is_container(node: FolderNode, parts: DividedChildren, free: Sequence[FolderNode], work: str | None) -> bool:
    if node.has_many_numbered and parts.joined:
        return False
    return _only_keeps_data(node, parts, work) or (bool(free) and not _is_outer_dataset(node, parts.joined, free))


def _only_keeps_data(node: FolderNode, parts: DividedChildren, work: str | None) -> bool:
    """Whether a folder is no dataset, though its children's names would join it: a checkout with `data/`."""
    if node.summary.content & flags.HOME or (work and work != folder_roles.CODE):
        return True
    if node.summary.content & flags.PROJECT:
        return not has_annotated_media(parts.joined)
    if not all(child.role is FolderRole.CONTENT for child in parts.joined):
        return False
    if work or any(child.verdict is Verdict.NOTHING and child.reason in _TOOLS for child in node.children):
        return True
    if node.path or node.summary.content & (flags.DATA | flags.README):
        return False
    tables = [child for child in parts.joined if child.content & flags.TABULAR]
    return len(tables) > 1 or (len(parts.joined) > 1 and any(child.content & flags.BINARY for child in tables))


def _is_outer_dataset(node: FolderNode, joined: Sequence[FolderNode], free: Sequence[FolderNode]) -> bool:
    """Whether a few datasets lie inside what is clearly one: `chat/tokenized` beside `chat/{train,val}`."""
    if len(joined) <= len(free):
        return False
    roles = [child.role for child in joined]
    if roles.count(FolderRole.SPLIT) > 1:
        return True
    return bool(node.path) and (roles.count(FolderRole.SHARD) > 2 * len(free) or has_annotated_media(joined))
