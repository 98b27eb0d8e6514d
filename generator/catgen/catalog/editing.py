"""Write people's keys into many descriptors at once, as `catgen set` does."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from catgen.atomic import write_atomically
from catgen.catalog.descriptor import Descriptor, descriptor_of, people_values
from catgen.catalog.loaded import LoadedCatalog
from catgen.catalog.query import is_about
from catgen.errors import CatgenError, DescriptorError, UsageError
from catgen.model.document import YamlDocument, decode, encoding_of, parse
from catgen.model.lenient import suggest
from catgen.model.people import People
from catgen.model.validation import validate
from catgen.model.yaml_edit import KeyPath, value_at, with_value, without_key
from catgen.project.project import read_bounded

_ASSIGNMENT = re.compile(r"(?P<key>[^=\s]+?)(?P<operator>[-+]?=)(?P<value>.*)", re.DOTALL)
_FREE_TEXT = ("description", "name", "license", "field_notes")
"""A bracket at the start of these is text, not a list."""
_LINKS = ("derived_from", "superseded_by")


@dataclass(frozen=True, slots=True)
class Assignment:
    key: KeyPath
    operator: str
    """`=`, or for a list `+=` or `-=`."""
    value: Any
    """As it is written into the descriptor. None removes the key."""

    def given(self, key: KeyPath) -> Any:
        """The value that it gives to this key, itself or within a map."""
        return value_at(self.value, key[len(self.key) :]) if key[: len(self.key)] == self.key else None


@dataclass(frozen=True, slots=True)
class Edit:
    descriptor: Descriptor
    content: bytes

    def write(self) -> None:
        write_atomically(self.descriptor.file, self.content)


def parse_assignment(typed: str) -> Assignment:
    """`license=MIT`, `tags+=eval`, `read.unit=file`. Raises `UsageError` for an unknown key or a wrong value."""
    if not (found := _ASSIGNMENT.fullmatch(typed)):
        raise UsageError(f"{typed}: is no KEY=VALUE; write it like license=MIT, and quote a query that has spaces")
    key, text = _key_path(found["key"]), found["value"]
    if key[0] in ("id", "path"):
        raise UsageError(f"{typed}: `{key[0]}` says which dataset a descriptor is about; use `catgen add`, or edit it")
    try:
        is_yaml = key[0] == "extra" or (text.startswith(("[", "{")) and key[0] not in _FREE_TEXT)
        values = parse(typed, f"value: {text}", typed=key[0] == "extra").values["value"] if is_yaml else text or None
        for name in reversed(key):
            values = {name: values}
        people = validate(People, values, parse(typed, ""))
    except DescriptorError as error:
        raise UsageError(f"{typed}: {error.faults[0].cause}; {error.faults[0].remedy}") from None
    value = value_at(people.model_dump(mode="json", exclude_unset=True), key) if text else None
    if found["operator"] != "=" and not isinstance(value, list):
        raise UsageError(f"{typed}: only a list, such as `tags`, takes {found['operator']} and an item; use =")
    return Assignment(key, found["operator"], value)


def _key_path(dotted: str) -> KeyPath:
    """The names of fields and splits may have dots of their own."""
    deepest = 1 if dotted.startswith("field_notes.") else 2 if dotted.startswith("read.splits.") else -1
    return tuple(dotted.split(".", deepest))


def choose(catalog: LoadedCatalog, query: str) -> tuple[list[Descriptor], list[Descriptor]]:
    """The datasets to edit, and those that a search would find too but that only mention its words."""
    if named := catalog.with_id_or_path(query):
        return named, []
    matches = catalog.matching(query)
    # As a search, `gsm8k` would also take `gsm8k-augmented` and every dataset whose description mentions it.
    if named := [one for one in matches if catalog.outline(one).name == query]:
        return named, []
    meant = {one.id for one in matches if is_about(catalog.outline(one), query)}
    return [one for one in matches if one.id in meant], [one for one in matches if one.id not in meant]


def plan_edits(catalog: LoadedCatalog, chosen: Iterable[Descriptor], assignments: Sequence[Assignment]) -> list[Edit]:
    """The new content of each descriptor that changes. Nothing is written, so a refusal leaves every file as it was."""
    for assignment in assignments:
        _require_known(catalog, assignment)
    return [edit for one in chosen if (edit := _edit(catalog, one, assignments))]


def _require_known(catalog: LoadedCatalog, assignment: Assignment) -> None:
    added = assignment.value if assignment.value and assignment.operator != "-=" else ()
    allowed = catalog.project.settings.policy.allowed_tags
    if assignment.key == ("tags",) and allowed is not None:
        for tag in (tag for tag in added if tag not in allowed):
            remedy = suggest(tag, allowed, "add it to `policy.allowed_tags` in catgen.yml")
            raise UsageError(f"the policy does not allow the tag {tag!r}; {remedy}")
    if assignment.key[0] in _LINKS and (dead := set(added) - {one.id for one in catalog.descriptors}):
        raise UsageError(f"no dataset has the id {min(dead)}; find the right one with `catgen list WORD`")


def _edit(catalog: LoadedCatalog, one: Descriptor, assignments: Sequence[Assignment]) -> Edit | None:
    name = catalog.project.relative(one.file)
    content = read_bounded(one.file, name)
    document = parse(name, decode(name, content))
    try:
        for assignment in assignments:
            before, wanted = _understood(document), _new_value(catalog, one, document, assignment)
            if wanted != value_at(before, assignment.key):
                key = assignment.key
                document = parse(
                    name, without_key(document, key) if wanted is None else with_value(document, key, wanted)
                )
                _require_only_changed(before, _understood(document), key, wanted)
        if descriptor_of(catalog.project, one.file, document).checksum != one.checksum:
            raise ValueError("the block changed")
    except (DescriptorError, ValidationError, ValueError):
        raise CatgenError(
            f"{name}: its YAML is laid out in a way that cannot be edited safely; edit it by hand"
        ) from None
    new = document.text.encode(encoding_of(content))
    return None if new == content else Edit(one, new)


def _understood(document: YamlDocument) -> dict[str, Any]:
    return People.model_validate(people_values(document)).model_dump(mode="json", exclude_unset=True)


def _new_value(catalog: LoadedCatalog, one: Descriptor, document: YamlDocument, assignment: Assignment) -> Any:
    if assignment.operator == "=":
        return assignment.value
    # A descriptor's list replaces that of a rule or a card, so it starts as the one that is shown.
    own = value_at(_understood(document), assignment.key)
    items = (value_at(catalog.outline(one).to_json(), assignment.key) or []) if own is None else own
    if assignment.operator == "+=":
        new = list(dict.fromkeys([*items, *assignment.value]))
    else:
        new = [item for item in items if item not in assignment.value]
    return own if new == items else new


def _require_only_changed(before: dict[str, Any], after: dict[str, Any], key: KeyPath, wanted: Any) -> None:
    """An anchor or a merge key may carry an edit to other keys, or undo it."""
    others = ({name: value for name, value in values.items() if name != key[0]} for values in (before, after))
    if value_at(after, key) != wanted or next(others) != next(others):
        raise ValueError("the edit had another effect")
