"""Which descriptors `catgen prune` deletes: replaced or excluded ones, where nothing would be lost."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate

from catgen.catalog.descriptor import Descriptor, read_document
from catgen.catalog.loaded import LoadedCatalog
from catgen.catalog.write import END_OF_BLOCK, STANDARD_COMMENTS
from catgen.model.document import BLOCK_KEY, BOM, encoding_of
from catgen.model.globs import matches
from catgen.model.paths import below

_PEOPLES_FOLDERS = {"docs": "*.md", "mixes": "*.[yY]*[lL]"}
_NUMBER = re.compile(r"\d+")


@dataclass(slots=True)
class Pruning:
    doomed: list[Descriptor] = field(default_factory=list)
    kept: list[tuple[Descriptor, str]] = field(default_factory=list)
    """The descriptors that stay, each with the reason."""


def plan_pruning(catalog: LoadedCatalog, *, excluded: bool = False) -> Pruning:
    """With `excluded`, the datasets that `exclude` covers are treated as the replaced ones are."""
    replaced = {one.id: one for one in catalog.descriptors if one.outline and one.outline.replaced_by}
    replaced |= {one.id: one for one in _excluded(catalog)} if excluded else {}
    if not replaced:
        return Pruning()
    written = {one.id: text for one in catalog.descriptors if (text := _peoples_text(catalog, one))}
    mentioned = {number for text in (*written.values(), *_pages(catalog)) for number in _NUMBER.findall(text)}
    reasons: dict[int, str] = {}
    for id, one in replaced.items():
        if id in written or one.edited:
            reasons[id] = "people have written in it"
        elif str(id) in mentioned:
            reasons[id] = "a descriptor, page or mix refers to it"
        elif catalog.withheld(id):
            reasons[id] = "it passes its withholding on"
    staying = list(reasons)
    for id in staying:  # the way from a descriptor that stays to its successors must stay too
        outline = replaced[id].outline
        for successor in outline.replaced_by if outline else ():
            if successor in replaced and successor not in reasons:
                reasons[successor] = f"it is the successor of #{id}"
                staying.append(successor)
    kept = [(one, reasons[id]) for id, one in replaced.items() if id in reasons]
    return Pruning([one for id, one in replaced.items() if id not in reasons], kept)


def _excluded(catalog: LoadedCatalog) -> Iterator[Descriptor]:
    """A registered path wins over `exclude`, and so does all beneath it."""
    settings = catalog.project.settings
    registered = {one.path for one in catalog.descriptors if one.curated.path}
    for one in catalog.descriptors:
        ways = list(accumulate(one.path.split("/"), lambda folder, name: f"{folder}/{name}"))
        within = [way for way in ways if any(below(root.path, way) for root in settings.roots)]
        if registered.isdisjoint(ways) and any(matches(glob, way) for way in within for glob in settings.exclude):
            yield one


def _peoples_text(catalog: LoadedCatalog, one: Descriptor) -> str:
    """All of a descriptor that catgen did not write, comments too."""
    document = read_document(catalog.project, one.file)
    text = document.text
    if block := document.positions.get((BLOCK_KEY,)):
        text = text[: document.offset(block.key)] + "\n" + text[document.offset(block.end) :]
    ours = {"", f"id: {one.id}", END_OF_BLOCK, *STANDARD_COMMENTS}
    return "\n".join(line for line in text.removeprefix(BOM).splitlines() if line.strip() not in ours)


def _pages(catalog: LoadedCatalog) -> Iterator[str]:
    for folder, pattern in _PEOPLES_FOLDERS.items():
        for file in (catalog.project.folder / folder).rglob(pattern):
            with suppress(OSError):
                content = file.read_bytes()
                yield content.decode(encoding_of(content), errors="replace")
