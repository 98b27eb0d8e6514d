"""One descriptor file, read into people's keys and crawled facts."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from catgen.catalog import checksum as checksums
from catgen.errors import DescriptorError, Fault
from catgen.model.document import BLOCK_KEY, YamlDocument, decode, parse
from catgen.model.facts import FORMAT_VERSION, AnyFacts, Crawled, Field, leaf_field
from catgen.model.people import People
from catgen.model.validation import salvage, validate
from catgen.project.project import Project, read_bounded

NO_ID = 0
"""The id of a descriptor that has none, until the catalog derives one."""

NO_KEYS = People()
PRIVACY_KEYS = ("preview", "redact", "hidden")


class Descriptor:
    """A subclass from the index unpacks on demand, so a question to every descriptor goes through `*_with`."""

    __slots__ = (
        *("_load", "_outline", "_people", "_whole", "checksum", "digest"),
        *("edited", "fingerprint", "id", "location", "name", "path"),
    )

    def __init__(
        self, file: Path, people: People, path: str, crawled: Crawled | None, checksum: str | None, *, edited: bool
    ) -> None:
        self.location = str(file)
        self.id = people.id or NO_ID
        self.path = path
        """People's path, spelled as its root is, else the crawled one."""
        self.checksum = checksum if crawled else None
        """The checksum of the block's values as they are now."""
        self.edited = edited and crawled is not None
        """Whether the block differs from what the crawl wrote."""
        self.digest = ""
        """Of the file's bytes, where it was loaded with a catalog."""
        self.name: str | None = None
        """Known only from the index."""
        self.fingerprint = crawled.fingerprint if crawled else None
        self._people = people
        self._outline = outline_of(crawled, load=None) if crawled else None
        self._load = crawled.load if crawled else None
        self._whole: Crawled | bytes | None = crawled

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Descriptor) and (self is other or self._content() == other._content())

    def _content(self) -> object:
        return self.location, self.id, self.path, self.checksum, self.edited, self.people, self.outline

    @property
    def file(self) -> Path:
        return Path(self.location)

    @property
    def people(self) -> People:
        return self._people

    @property
    def outline(self) -> Crawled | None:
        """The block without its previews and its `load`; None until a crawl has written one."""
        return self._outline

    def outline_and_load(self) -> Crawled | None:
        """The outline with its `load`, which no crawl asks of every dataset. It is made anew for each caller."""
        return self._outline and self._outline.model_copy(update={"load": self._load})

    @property
    def curated(self) -> People:
        """People's keys, or `NO_KEYS` if there is only the `id`, as a crawl leaves it."""
        return self._people if self._people.model_fields_set - {"id"} else NO_KEYS

    def people_with(self, *keys: str) -> People:
        """People's keys if one of these is written, else `NO_KEYS`."""
        return NO_KEYS if self._people.model_fields_set.isdisjoint(keys) else self._people

    def outline_with(self, *keys: str) -> Crawled | None:
        """The outline if one of these keys has a value."""
        return self._outline if any(getattr(self._outline, key, None) for key in keys) else None

    def crawled(self) -> Crawled | None:
        """The whole block, as it is in the file: no withholding is applied."""
        return Crawled.model_validate_json(self._whole) if isinstance(self._whole, bytes) else self._whole

    def tree_and_readme(self) -> tuple[list[str], str | None]:
        """Likewise as they are in the file."""
        block = self.crawled()
        return (block.tree, block.readme) if block else ([], None)

    def pack(self) -> bytes:
        """Keep the whole block as JSON, a tenth the size of its objects, and return that."""
        if isinstance(self._whole, Crawled):
            self._whole = self._whole.model_dump_json(exclude_unset=True).encode()
        return self._whole or b""


def bare_fields(fields: list[Field]) -> list[Field]:
    """Names and types, with nothing that was learned from values."""
    return [
        one.model_copy(update={"stats": None, "labels": [], "fields": bare_fields(one.fields)})
        if one.fields or one.model_extra
        else leaf_field(one.name, one.type, one.native)
        for one in fields
    ]


def dotted_fields(fields: list[Field], prefix: str = "") -> Iterator[tuple[str, Field]]:
    """Each field, nested ones too, with a name like `messages.role`."""
    for one in fields:
        yield prefix + one.name, one
        yield from dotted_fields(one.fields, f"{prefix}{one.name}.")


def outline_of(facts: AnyFacts, **changes: Any) -> AnyFacts:
    """The facts that are small enough to keep for every dataset at once."""
    previews: dict[str, Any] = {"sample_rows": [], "sample_origins": [], "sample_tokens": [], "tree": []}
    if (profile := getattr(facts, "profile", None)) and profile.fields:
        previews["profile"] = profile.model_copy(update={"fields": {}})
    return facts.model_copy(update=previews | {"readme": None, "fields": bare_fields(facts.fields)} | changes)


def read_document(project: Project, file: Path) -> YamlDocument:
    name = project.relative(file)
    return parse(name, decode(name, read_bounded(file, name)))


def block_of(document: YamlDocument) -> tuple[dict[str, Any], str | None]:
    """The values under `crawled`, and the checksum written among them."""
    block = document.values.get(BLOCK_KEY)
    values = dict(block) if isinstance(block, dict) else {}
    written = values.pop(checksums.KEY, None)
    return values, None if written is None else str(written)


def people_values(document: YamlDocument) -> dict[str, Any]:
    return {key: value for key, value in document.values.items() if key != BLOCK_KEY}


def refuse_newer(document: YamlDocument, values: dict[str, Any], *at: str) -> None:
    version = values.get("version")
    if isinstance(version, int) and version > FORMAT_VERSION:
        cause = f"a newer catgen wrote this (format version {version}, where this one reads {FORMAT_VERSION})"
        raise DescriptorError([document.fault((*at, "version"), cause, "upgrade catgen")])


def descriptor_of(project: Project, file: Path, document: YamlDocument) -> Descriptor:
    """Raises `DescriptorError` with all that cannot be understood."""
    descriptor, faults = understand(project, file, document)
    if faults or descriptor is None:
        raise DescriptorError(sorted(faults))
    return descriptor


def understand(project: Project, file: Path, document: YamlDocument) -> tuple[Descriptor | None, list[Fault]]:
    """As much of a descriptor as can be understood, so that it can be checked further, and the faults of the rest."""
    values, written = block_of(document)
    refuse_newer(document, values, BLOCK_KEY)
    faults, crawled = list(document.faults), None
    checksum = checksums.checksum_of(values) if values else None
    edited = bool(values) and written not in (None, checksum)
    try:
        people = validate(People, people_values(document), document)
    except DescriptorError as error:
        faults += error.faults
        people = salvage(People, people_values(document))
    if edited:
        people = _with_misplaced_privacy(people, values)
        with suppress(ValidationError):
            crawled = _edited_block(project, values, written or "")
    if values and crawled is None:
        try:
            crawled = validate(Crawled, values, document, (BLOCK_KEY,))
        except DescriptorError as error:
            remedy = "restore the block from git, or delete it and write the dataset's `path` in its place"
            faults += [Fault(fault.file, fault.line, fault.cause, remedy) for fault in error.faults]
    if not isinstance(document.values.get(BLOCK_KEY), dict | None):
        faults.append(document.fault((BLOCK_KEY,), "`crawled` is not a map", "restore it from git, or delete it"))
    elif not values and not document.values.get("path"):
        faults.append(document.fault((), "there is neither `path` nor `crawled`", "add the dataset's `path`"))
    elif people.path is not None and (not people.path or "\0" in people.path):
        faults.append(document.fault(("path",), "`path` is not a path", "name a folder or a file"))
    elif crawled or people.path:
        return assemble(project, file, people, crawled, checksum, edited=edited), faults
    return None, faults


def assemble(
    project: Project, file: Path, people: People, crawled: Crawled | None, checksum: str | None, *, edited: bool = False
) -> Descriptor:
    path = crawled.path if crawled and not people.path else project.spell(people.path or "")
    return Descriptor(file, people, path, crawled, checksum, edited=edited)


def _with_misplaced_privacy(people: People, block: dict[str, Any]) -> People:
    """People's keys, plus any `preview`, `redact` or `hidden` that was typed inside the block by mistake."""
    meant = salvage(People, {key: block[key] for key in PRIVACY_KEYS if key in block})
    update: dict[str, Any] = {"redact": people.redact + meant.redact} if meant.redact else {}
    if meant.preview is False:
        update["preview"] = False
    if meant.hidden:
        update["hidden"] = True
    return people.model_copy(update=update)


def _edited_block(project: Project, values: dict[str, Any], written: str) -> Crawled:
    """What can be published of an edited block. A count that a person typed is never shown as exact."""
    misplaced = checksums.misplaced_keys(values)
    kept = {key: value for key, value in values.items() if key not in misplaced}
    for key, sealed in checksums.sealed_values(written).items():
        if kept.get(key) != sealed:
            typed = getattr(salvage(People, {key: kept.get(key)}), key)
            kept[key] = sealed if typed is None else typed
            if key in ("samples", "tokens") and kept[key] != sealed:
                kept[f"{key}_basis"] = "manual"
    found = project.locate(str(kept.get("path")))
    deleted = {
        "root": found and found[0].name,
        "first_seen": kept.get("registered"),
        "registered": kept.get("first_seen"),
    }
    return salvage(Crawled, deleted | kept)


def is_live(descriptor: Descriptor) -> bool:
    """Whether the last crawl found its data."""
    return descriptor.outline is not None and descriptor.outline.status != "missing"
