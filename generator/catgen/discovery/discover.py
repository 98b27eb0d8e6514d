"""Find the datasets of a root, and account for every byte that is in none."""

from collections.abc import Iterator, Sequence

from catgen.conventions.folder_roles import CODE, WORK
from catgen.discovery import repositories, verdicts
from catgen.discovery.boundary import LOOSE_FILES, NO_DATA, Boundary, Guidance, Leftover, Unreachable
from catgen.discovery.doubts import doubt_about_parts
from catgen.discovery.node import FolderNode, Question, Verdict
from catgen.discovery.peek import FolderPeek
from catgen.discovery.pending import resolve_pending
from catgen.discovery.registered import REASON, RegisteredPaths
from catgen.discovery.summary import LooseSummary, Summary, families_in
from catgen.discovery.tally import Tally, digest_of
from catgen.discovery.tree import TreeBuilder
from catgen.discovery.work import training_output
from catgen.model.paths import join
from catgen.overlap import overlap
from catgen.planning import file_flags as flags
from catgen.planning.entries import entries_of
from catgen.planning.gather import pack_families
from catgen.storage.walk import View

_FEW_FAMILIES = 16

_MAY_HIDE_DATA = (CODE, NO_DATA, verdicts.PAPERWORK)
_SIBLING = "beside a registered path"


def discover(
    view: View, summaries: Iterator[Summary], guidance: Guidance
) -> Iterator[Boundary | Leftover | Unreachable]:
    """`summaries` are those of a whole root, depth first, each folder before its children."""
    registered = RegisteredPaths(view, guidance.registered)
    builder = TreeBuilder(guidance, registered)
    root = builder.run(summaries)
    yield from builder.unreachable
    if root:
        resolve_pending(view, root, guidance)
        yield from _Report(view, guidance, registered).of(root)
        yield from registered.boundaries()


class _Report:
    """Turns the judged tree into boundaries and leftovers."""

    def __init__(self, view: View, guidance: Guidance, registered: RegisteredPaths) -> None:
        self._view = view
        self._guidance = guidance
        self._registered = registered

    def of(self, root: FolderNode) -> Iterator[Boundary | Leftover]:
        # Each folder comes with whether it is a piece of a dataset that a registered path has split.
        stack = [(root, False)]
        while stack:
            node, piece = stack.pop()
            inner = self._registered.within.get(node.path, [])
            further: Sequence[FolderNode] = ()
            if node.path in self._registered.paths:
                yield self._boundary(node, REASON, node.tally, inner)
                further, piece = self._registered_beneath(node), False
            elif inner or (node.verdict is Verdict.CONTAINER and not piece):
                piece = piece or node.verdict in (Verdict.DATASET, Verdict.OUTER_DATASET)
                further = [child for child in node.children if not self._is_work_of(node, child)]
                yield from self._loose(node, inner)
            elif piece and node.content & flags.DATA and (node.pending or node.verdict is not Verdict.NOTHING):
                yield self._boundary(node, _SIBLING, node.tally)
            elif node.verdict is Verdict.OUTER_DATASET:
                further, piece = [child for child in node.children if child.apart], False
                yield self._boundary(
                    node,
                    node.reason,
                    node.total([child for child in node.children if not child.apart]),
                    [child.path for child in further],
                )
            elif node.verdict is Verdict.DATASET and not verdicts.is_lone_media_file(node):
                yield self._boundary(node, node.reason, node.tally)
            elif node.tally.files:
                reason = node.reason if node.verdict is Verdict.NOTHING else "a single media file"
                yield Leftover(node.path, reason, node.tally.size, node.tally.files, _looks_like_data(node))
            stack += [(child, piece and not child.apart) for child in reversed(further)]

    def _boundary(self, node: FolderNode, reason: str, tally: Tally, without: Sequence[str] = ()) -> Boundary:
        # A later crawl takes a matching digest as proof that the rules made this a dataset. Where only a person did,
        # the digest must differ, or taking the registration back would change nothing.
        natural = node.verdict is Verdict.DATASET if reason in (REASON, _SIBLING) else True
        digest = tally.digest if natural and tally.digest and not node.pending else digest_of(tally.digest)
        without = tuple(dict.fromkeys(without))
        by_rules = reason == node.reason
        doubt = doubt_about_parts(self._view.shown, node.path, node.rivals) if by_rules and node.rivals else None
        facts = digest.hex(), tally.size, tally.files, node.complete, node.witness if by_rules else "", doubt
        return Boundary(node.path, node.path, reason, *facts, without=without)

    def _registered_beneath(self, node: FolderNode) -> list[FolderNode]:
        found, stack = [], list(node.children)
        while stack:
            child = stack.pop()
            if child.path in self._registered.paths:
                found.append(child)
            elif child.path in self._registered.within:
                stack += child.children
        return found

    def _is_work_of(self, node: FolderNode, child: FolderNode) -> bool:
        """Whether a child is reported as part of its checkout or training run, as `repo/tests` is with `repo`."""
        held = child.path in self._registered.paths or child.path in self._registered.within
        return node.reason in WORK and child.reason == node.reason and child.verdict is Verdict.NOTHING and not held

    def _loose(self, node: FolderNode, without: Sequence[str]) -> Iterator[Boundary | Leftover]:
        """The datasets among a container's own files, and the rest of those files as a leftover."""
        work = [child for child in node.children if self._is_work_of(node, child)]
        size, files, _ = node.total(work)
        families, others = self._families(node), tuple(dict.fromkeys(without))
        packs = pack_families(self._view, node.path, others) if len(families) > _FEW_FAMILIES else {}
        for family in families:
            path, (own_size, own_files, digest) = join(node.path, family.name), family.tally
            reason = "loose shards" if "*" in family.name else "a loose file"
            reason = Question.TABLES.value if node.answered and node.question is Question.TABLES else reason
            pack = packs.get(family.name, b"")
            yield Boundary(
                path, node.path, reason, digest.hex(), own_size, own_files, without=others, family=True, packed=pack
            )
            size, files = size - own_size, files - own_files
        if files:
            named = node.skipped or node.reason in WORK
            reason = node.reason if named else LOOSE_FILES
            taken = {family.name for family in families}
            passed_over = (each for each in node.summary.families() or () if each.name not in taken)
            looks_like_data = any(map(_looks_like_data, work)) or (
                node.reason in _MAY_HIDE_DATA
                and (
                    any(_is_sizeable(each.content, each.tally.size) for each in passed_over)
                    or _has_large_unknown_file(node.summary, size)
                )
            )
            yield Leftover(node.path, reason, size, files, looks_like_data)

    def _families(self, node: FolderNode) -> list[LooseSummary]:
        summary = node.summary
        if node.skipped or not summary.content & (flags.DATA | flags.UNKNOWN):
            return []
        families = summary.families()
        if families is None:
            families = families_in(entries_of(self._view.list(node.path)))
        if node.path and (node.reason in WORK or training_output(summary)):
            likely = repositories.data_among_scripts(node) if node.reason == CODE else []
            families = [each for each in families if each.tally.size >= repositories.BULK_BYTES or each in likely]
        families = [each for each in families if not repositories.only_accompanies(node, each)]
        shown = overlap(lambda family: self._is_data(node, family), families)
        return [family for family, is_data in zip(families, shown, strict=True) if is_data]

    def _is_data(self, node: FolderNode, family: LooseSummary) -> bool:
        name, first, first_size, content, (size, files, digest), _ = family
        among_scripts = node.path and node.reason == CODE and size < repositories.BULK_BYTES
        if not among_scripts and (
            not content & flags.DOCUMENT
            or content & flags.SPLIT
            or files != 1
            or verdicts.is_surely_records(name, size)
        ):
            return True
        if self._guidance.is_unchanged(join(node.path, name), digest):
            return True
        return FolderPeek(self._view, node.summary, {}).shows_data(first, first_size, as_lines=True)


def _looks_like_data(node: FolderNode) -> bool:
    """Whether an unclaimed folder holds enough that it may be a dataset which the rules missed."""
    if not node.specimen or not (node.reason in _MAY_HIDE_DATA or repositories.is_set_aside(node)):
        return False
    return node.samples >= repositories.FEW_FILES or _is_sizeable(node.specimen.content, node.specimen.bulk)


def _has_large_unknown_file(summary: Summary, unclaimed: int) -> bool:
    """Whether a loose file such as `reviews.all` is large, and no more than the `unclaimed` bytes of its folder."""
    return bool(summary.content & flags.UNKNOWN) and any(
        repositories.TEXT_BYTES <= size <= unclaimed and flags.flags_of(name) & ~flags.LABELS == flags.UNKNOWN
        for name, size, *_ in summary.entries
    )


def _is_sizeable(content: int, size: int) -> bool:
    least = repositories.TABLE_BYTES if content & (flags.TABULAR | flags.SPLIT) else repositories.TEXT_BYTES
    return size >= least and not content & (flags.MEDIA | flags.SCRIPT)
