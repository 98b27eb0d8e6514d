"""A descriptor as a line of the index, and back: what is asked of every descriptor at once, and the rest on demand."""

import json
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from catgen.catalog.descriptor import NO_KEYS, Descriptor, bare_fields, block_of, people_values
from catgen.catalog.index import digest_of
from catgen.catalog.naming import name_of
from catgen.catalog.spool import Spool, Spooled
from catgen.errors import DescriptorError, Fault
from catgen.model.compact import compacted, unvalidated
from catgen.model.document import YamlDocument, decode, parse
from catgen.model.facts import Crawled, Field, Load, leaf_field
from catgen.model.people import People
from catgen.project.project import Project, read_bounded


class IndexEntry(NamedTuple):
    """The JSON texts in a line of the index."""

    head: bytes
    people: bytes
    outline: bytes
    fields: bytes
    """The outline's, apart, since they are made without validation."""
    load: bytes
    tree_and_readme: bytes

    @classmethod
    def of(cls, descriptor: Descriptor, document: YamlDocument) -> "IndexEntry":
        people, outline = descriptor.people, descriptor.outline_and_load()
        assert outline
        valued = tuple(key for key, value in vars(outline).items() if value)
        keys = _bits(People, tuple(people.model_fields_set)) | _bits(Crawled, valued)
        name = people.name or name_of(outline)
        return cls(
            _json(
                [descriptor.id, descriptor.digest, outline.path, name, descriptor.checksum, outline.fingerprint, keys]
            ),
            _json(people_values(document)),
            outline.model_dump_json(exclude={"fields", "load"}, exclude_unset=True, exclude_defaults=True).encode(),
            to_json(list(map(_packed, outline.fields))),
            outline.load.model_dump_json(exclude_unset=True, exclude_defaults=True).encode() if outline.load else b"",
            _json(descriptor.tree_and_readme()),
        )


def _json(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def _packed(field: Field) -> list[Any] | dict[str, Any]:
    if field.fields or field.model_extra:
        return field.model_dump(exclude_defaults=True)
    return [field.name, field.type, field.native]


def _unpacked(packed: list[Any] | dict[str, Any]) -> Field:
    return leaf_field(*packed) if isinstance(packed, list) else bare_fields([Field.model_validate(packed)])[0]


def _outline_in(entry: IndexEntry) -> Crawled:
    outline = compacted(Crawled.model_validate_json(entry.outline))
    vars(outline)["fields"] = list(map(_unpacked, from_json(entry.fields)))
    return outline


@lru_cache(maxsize=1024)
def _bits(model: type[People | Crawled], keys: tuple[str, ...]) -> int:
    """A bit for each key, with people's apart from the block's."""
    every = [(each, key) for each in (People, Crawled) for key in each.model_fields]
    return sum(1 << every.index((model, key)) for key in keys)


_PEOPLES_BITS, _ID_BIT = _bits(People, tuple(People.model_fields)), _bits(People, ("id",))


class IndexedDescriptor(Descriptor):
    """One that is sound and unedited. Until `keep_text` or `keep_block` is called, its block is read from its file."""

    __slots__ = ("_block", "_keys", "_line", "_project", "_spool", "_text")

    def __init__(self, project: Project, location: str, spool: Spool, line: Spooled) -> None:
        self._project, self._spool, self._line = project, spool, line
        self._text: Spooled | None = None
        self._block: Spooled | None = None
        self._people, self._outline = NO_KEYS, None
        self._keys: int
        head = from_json(spool.get(line).split(b"\t", 3)[2])
        self.id, self.digest, self.path, self.name, self.checksum, self.fingerprint, self._keys = head
        self.location, self.edited = location, False
        if own_path := self.people_with("path").path:
            self.path = project.spell(own_path)

    def keep_text(self, content: bytes) -> None:
        self._text = self._spool.put(content)

    def keep_block(self, packed: bytes) -> None:
        self._block = self._spool.put(packed)

    def _entry(self) -> IndexEntry:
        return IndexEntry(*self._spool.get(self._line).split(b"\t")[2:])

    @property
    def people(self) -> People:
        if self._people is NO_KEYS:
            if self._keys & _PEOPLES_BITS == _ID_BIT:
                return unvalidated(People, {"id": self.id})  # as a crawl leaves it: too plain to be worth its memory
            self._people = compacted(People.model_validate(json.loads(self._entry().people)))
        return self._people

    @property
    def outline(self) -> Crawled | None:
        if self._outline is None:
            self._outline = _outline_in(self._entry())
        return self._outline

    def outline_and_load(self) -> Crawled | None:
        outline = _outline_in(entry := self._entry())
        if entry.load:
            vars(outline)["load"] = compacted(Load.model_validate_json(entry.load))
        return outline

    @property
    def curated(self) -> People:
        return self.people if self._keys & _PEOPLES_BITS & ~_ID_BIT else NO_KEYS

    def people_with(self, *keys: str) -> People:
        return self.people if self._keys & _bits(People, keys) else NO_KEYS

    def outline_with(self, *keys: str) -> Crawled | None:
        return self.outline if self._keys & _bits(Crawled, keys) else None

    def tree_and_readme(self) -> tuple[list[str], str | None]:
        tree, readme = from_json(self._entry().tree_and_readme)
        return tree, readme

    def crawled(self) -> Crawled | None:
        if self._block is not None:
            return Crawled.model_validate_json(self._spool.get(self._block))
        name = self._project.relative(self.location)
        content = read_bounded(self.location, name) if self._text is None else self._spool.get(self._text)
        if digest_of(content) != self.digest:
            raise DescriptorError([Fault(name, 1, "the file changed while catgen read it", "run the command again")])
        return Crawled.model_validate(block_of(parse(name, decode(name, content)))[0])
