"""Build a tree from a root's folder summaries, keeping only the folders whose children still matter.

Each folder is judged by names as soon as its children are. Where names cannot decide, it is left pending. Files are
opened only once the tree is whole, so that none is opened beneath a manifest or in an unchanged dataset.
"""

from collections.abc import Iterator

from catgen.conventions.folder_roles import is_numbered
from catgen.discovery import kinship, repositories, verdicts
from catgen.discovery.boundary import Guidance, Unreachable
from catgen.discovery.joining import JOINING
from catgen.discovery.node import FolderNode, Verdict
from catgen.discovery.registered import RegisteredPaths, ancestors_of
from catgen.discovery.summary import Summary
from catgen.discovery.work import unsearched
from catgen.planning import file_flags as flags
from catgen.planning.manifests import is_marker

_UNCHANGED = "its manifest or content, unchanged since the last crawl"
_OUT_OF_REACH = "known, though part of it is out of reach"
_NO_SUMMARY = Summary("", [])
_MOST_NUMBERED = 1000
"""So many of a folder's numbered children are remembered one by one."""


def has_markers(summary: Summary) -> bool:
    return bool(summary.content & flags.MARKER) or any(map(is_marker, summary.folders))


class TreeBuilder:
    def __init__(self, guidance: Guidance, registered: RegisteredPaths) -> None:
        self._guidance = guidance
        self._above_known = ancestors_of(guidance.known)
        self._registered = registered
        self.unreachable: list[Unreachable] = []

    def run(self, summaries: Iterator[Summary]) -> FolderNode | None:
        """The root, from its summaries in depth-first order."""
        stack: list[_OpenFolder] = []
        for summary in summaries:
            parent, _, name = summary.path.rpartition("/")
            while stack and stack[-1].node.path != parent:
                self._leave(stack)
            stack.append(self._open(summary, name, stack[-1].node if stack else None))
        while len(stack) > 1:
            self._leave(stack)
        return self._close(stack[0]) if stack else None

    def _leave(self, stack: list["_OpenFolder"]) -> None:
        closed = self._close(stack.pop())
        stack[-1].adopt(closed, may_merge=stack[-1].node.path not in self._registered.ancestors)

    def _open(self, summary: Summary, name: str, parent: FolderNode | None) -> "_OpenFolder":
        if self._registered.paths:
            summary = self._registered.take_from(summary)
        node = FolderNode(summary.path, name, summary)
        node.in_repository = bool(parent and (parent.in_repository or repositories.starts_repository(parent.summary)))
        if parent and node.in_repository:
            node.among_code = parent.among_code or repositories.has_code(parent.summary)
        if summary.error:
            node.complete = False
            self.unreachable.append(Unreachable(summary.path, summary.error))
        if reason := parent.reason if parent and parent.skipped else unsearched(summary, name):
            node.skipped, node.reason = True, reason
        return _OpenFolder(node)

    def _close(self, opened: "_OpenFolder") -> FolderNode:
        node = opened.node
        holds_registered = node.path in self._registered.within
        if opened.children:
            node.children = opened.children
            own = [child for child in node.children if child.path not in self._registered.paths]
            node.complete &= all(child.complete for child in own)
            node.tally = node.total(own)
        else:
            node.tally = node.summary.tally
        verdicts.describe(node)
        if not node.skipped:
            verdicts.judge(node)
        if not node.skipped:
            node.question = kinship.question_of(node)
            _drop_settled_questions(node)
            node.pending = _is_pending(node, split=holds_registered and node.path not in self._registered.paths)
        if node.pending or not node.complete:
            self._use_last_crawl(node)
        if not (node.pending or holds_registered or node.verdict in (Verdict.CONTAINER, Verdict.OUTER_DATASET)):
            # A manifest may lie one folder down, as in `meta/info.json`.
            node.summary, node.children = node.summary if is_marker(node.name) else _NO_SUMMARY, ()
        return node

    def _use_last_crawl(self, node: FolderNode) -> None:
        """Keep the last crawl's boundary where a folder's files are unchanged, or cannot all be listed."""
        if node.summary.error:
            if self._holds_known(node):
                node.verdict = Verdict.CONTAINER
            return
        if node.path not in self._guidance.known:
            return
        if self._guidance.is_unchanged(node.path, node.tally.digest):
            _confirm(node, Verdict.DATASET, _UNCHANGED)
            return
        own = [child for child in node.children if not self._lies_apart(child)]
        if len(own) < len(node.children) and self._guidance.is_unchanged(node.path, node.total(own).digest):
            for child in node.children:
                child.apart = self._lies_apart(child)
            _confirm(node, Verdict.OUTER_DATASET, _UNCHANGED)
        elif not node.complete and node.verdict is not Verdict.OUTER_DATASET:
            _confirm(node, Verdict.DATASET, _OUT_OF_REACH)

    def _lies_apart(self, node: FolderNode) -> bool:
        return self._holds_known(node) or repositories.is_set_aside(node)

    def _holds_known(self, node: FolderNode) -> bool:
        return node.path in self._guidance.known or node.path in self._above_known


def _confirm(node: FolderNode, verdict: Verdict, reason: str) -> None:
    if node.verdict is not verdict:
        node.verdict, node.reason = verdict, reason
    # The datasets inside an outer one may still need their peeks.
    node.pending = verdict is Verdict.OUTER_DATASET and any(child.pending and child.apart for child in node.children)
    node.confirmed = True


class _OpenFolder:
    """A folder whose children are still arriving."""

    __slots__ = ("children", "node", "numbered", "surplus")

    def __init__(self, node: FolderNode) -> None:
        self.node = node
        self.children: list[FolderNode] = []
        self.numbered = 0
        self.surplus: FolderNode | None = None

    def adopt(self, child: FolderNode, *, may_merge: bool) -> None:
        if (
            may_merge
            and len(self.node.summary.folders) > _MOST_NUMBERED
            and child.tally.digest
            and is_numbered(child.name)
        ):
            self.numbered += 1
            if self.numbered > _MOST_NUMBERED:
                if not self.surplus:
                    self.surplus = FolderNode(child.path, child.name, _NO_SUMMARY, reason=child.reason)
                    self.children.append(self.surplus)
                    self.node.has_many_numbered = True
                self.surplus.absorb(child)
                return
        self.children.append(child)


def _drop_settled_questions(node: FolderNode) -> None:
    """Tables in a part of a dataset stay together, whatever they share: `data/` beside `images/`."""
    if node.verdict is Verdict.CONTAINER or not node.children or kinship.may_fall_apart(node):
        return
    stack = [child for child in node.children if child.pending and not child.apart]
    while stack:
        each = stack.pop()
        each.question = None
        stack += [child for child in each.children if child.pending]


def _is_in_question(node: FolderNode) -> bool:
    return node.question is not None or any(child.pending and _is_in_question(child) for child in node.children)


def _is_pending(node: FolderNode, *, split: bool) -> bool:
    """Whether a peek could change the verdict. `split`: a registered path inside makes its children stand alone."""
    if node.verdict is Verdict.DATASET and not verdicts.is_lone_media_file(node) and not split:
        # It stays one dataset unless its tables share nothing, or a freely named child proves to be a dataset.
        return _is_in_question(node) or any(
            child.pending
            and (child.verdict is Verdict.NOTHING or verdicts.is_lone_media_file(child))
            and child.role not in JOINING
            for child in node.children
        )
    return (
        has_markers(node.summary)
        or node.question is not None
        or any(child.pending for child in node.children)
        or bool(verdicts.doubtful_files(node))
    )
