"""A catalog in memory, which hands out its datasets with withholding applied."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from operator import attrgetter
from pathlib import Path

from catgen.catalog.descriptor import NO_ID, NO_KEYS, PRIVACY_KEYS, Descriptor, outline_of
from catgen.catalog.files import asset_file
from catgen.catalog.finding_list import findings_of
from catgen.catalog.findings import FindingIndex
from catgen.catalog.hiding import Hidden
from catgen.catalog.links import LinkIndex
from catgen.catalog.query import PathsAndReadme, Result, search
from catgen.catalog.resolve import dataset_values, effective
from catgen.catalog.withheld_files import FileRecord, WithheldFiles, barred_count, rule_key, withholds, without_barred
from catgen.catalog.withholding import NOTHING, withhold, withholding_for
from catgen.digests import short_digest
from catgen.errors import Fault, UsageError
from catgen.imports import without_collecting
from catgen.model import paths
from catgen.model.bars import Bars
from catgen.model.cells import assets_in
from catgen.model.compact import unvalidated
from catgen.model.dataset import Dataset
from catgen.model.facts import AnyFacts, Crawled, Facts, SampledFile, Withheld
from catgen.model.globs import matches
from catgen.model.profile import Profile
from catgen.model.root_state import RootState
from catgen.project.project import Project
from catgen.sensitive.masking import mask_facts

_NO_FILES: list[SampledFile] = []
_BARRED = "Some of its files are withheld by a rule, or are links to or copies of withheld files."


class LoadedCatalog:
    def __init__(
        self,
        project: Project,
        descriptors: Iterable[Descriptor],
        states: dict[str, RootState],
        records: Mapping[str, FileRecord] | None = None,
    ) -> None:
        self.project = project
        self.descriptors = sorted(_with_ids(project, list(descriptors)), key=attrgetter("path", "id", "location"))
        """All of them, hidden ones too, sorted by path."""
        self.warnings: list[Fault] = []
        self.hidden = Hidden(project.settings, self.descriptors)
        self.states = {name: self.hidden.scrub_state(state) for name, state in states.items()}
        self._shown = {one.id: one for one in self.descriptors if one.id not in self.hidden}
        self._links = LinkIndex(self.descriptors, self.hidden)
        self._withheld = _spread_withholding(project, self.descriptors)
        self.withheld_files = WithheldFiles(project.settings, records or {})
        for one in self.descriptors:
            if withheld := self._withheld.get(one.id):
                self.withheld_files.add_dataset(one, withheld)
        self.vetted: set[str] = set()
        """The locations of the descriptors that are known to hold nothing withheld, hidden or unmasked."""
        self._outlines: list[Dataset] | None = None
        self._named: dict[int, Dataset] = {}
        self._latest: Dataset | None = None

    def forget_stamps(self) -> None:
        """Free what only a crawl needs of the roots' states."""
        self.states = {name: state.model_copy(update={"stamps": {}}) for name, state in self.states.items()}

    def withheld(self, id: int) -> Withheld:
        """What is withheld of a dataset: by its keys, by rules, and through its copies and predecessors."""
        return self._withheld.get(id, NOTHING)

    @cached_property
    def privacy_stamp(self) -> str:
        """A digest of all that decided on loading what is withheld or hidden of a descriptor, besides its bytes."""
        withheld = sorted((id, each.model_dump_json()) for id, each in self._withheld.items())
        inputs = self.hidden.stamp, withheld, self.withheld_files.stamp, self.project.settings.mask_personal_data
        return short_digest(ascii(inputs), 16)

    def previews_stamp(self, outline: Dataset) -> tuple[str, ...]:
        """Changes with all that a dataset in full holds beyond its outline."""
        descriptor = self._shown[outline.id or NO_ID]
        return (descriptor.digest,) if descriptor.location in self.vetted else (descriptor.digest, self.privacy_stamp)

    def is_shown(self, id: int) -> bool:
        """Whether the catalog has this dataset, and does not hide it."""
        return id in self._shown

    def is_restricted(self, descriptor: Descriptor) -> bool:
        """Whether anything is withheld of a dataset, or of the files that its rows came from."""
        if self.withheld(descriptor.id):
            return True
        bars = self.withheld_files.bars_for(NOTHING, descriptor.people_with("preview"))
        if not bars or (block := descriptor.outline) is None:
            return False
        if not block.sampled_files and bars.globs:  # an outline lacks the tree, which then stands in
            block = descriptor.crawled() or block
        return barred_count(block, bars) > 0

    def is_matched(self, glob: str) -> bool:
        """Whether a rule's glob matches a dataset or, as far as crawls have seen, a folder or file within one."""
        rule, record = Bars((glob,)), self.withheld_files.records.get(rule_key(glob))
        if (record and record.listings) or any(rule.by_rule(one.path) for one in self.descriptors):
            return True
        blocks = filter(None, (one.crawled() for one in self.descriptors))
        return any(rule.by_rule(paths.join(block.path, name)) for block in blocks for name in block.tree)

    def allowed(self, descriptor: Descriptor, facts: AnyFacts, *, is_masked: bool = False) -> AnyFacts:
        """What may be published of a dataset's facts, by the keys and the settings as they are now."""
        withheld, people = self.withheld(descriptor.id), descriptor.people_with("preview")
        facts = facts if is_masked else mask_facts(facts, personal=self.project.settings.mask_personal_data)
        return withhold(without_barred(facts, self.withheld_files.bars_for(withheld, people)), withheld)

    def outlines(self) -> list[Dataset]:
        """All datasets but hidden ones, by path, without rows, tokens, tree, README, statistics or labels."""
        if self._outlines is None:
            with without_collecting():
                self._outlines = [self.outline(one) for one in self._shown.values()]
        return list(self._outlines)

    def datasets(self) -> Iterator[Dataset]:
        """The same in full, one at a time."""
        return map(self.dataset, self._shown.values())

    def in_full(self, outlines: Iterable[Dataset]) -> Iterator[Dataset]:
        """These outlines in full, one at a time."""
        return (self.dataset(self._shown[one.id]) for one in outlines if one.id)

    def outline(self, descriptor: Descriptor) -> Dataset:
        is_plain = descriptor.location in self.vetted and not descriptor.outline_with("withheld_files")
        # Only the tree may show that a part or a split is a hidden folder.
        if not is_plain and (self.is_restricted(descriptor) or self.hidden.is_named_in(descriptor)):
            return outline_of(self.dataset(descriptor))
        return self._record(descriptor, descriptor.outline_and_load(), is_plain=is_plain)

    def dataset(self, descriptor: Descriptor) -> Dataset:
        self._latest = dataset = self._record(descriptor, descriptor.crawled())
        return dataset

    def contents(self, outline: Dataset) -> PathsAndReadme:
        """The file names and the README that a dataset's page shows, and so all that a search may find it by."""
        if not (descriptor := self._shown.get(outline.id or NO_ID)):
            return PathsAndReadme.of(outline)
        if descriptor.location not in self.vetted:
            return PathsAndReadme.of(self.dataset(descriptor))
        tree, readme = descriptor.tree_and_readme()
        return PathsAndReadme([*tree, *PathsAndReadme.of(outline).paths], readme or "")

    def search(self, query: str) -> Result:
        return search(self.outlines(), query, self.contents)

    def find(self, id_or_path: int | str) -> Dataset:
        """A dataset by its id, a path to it or into it, its descriptor's file, or its name if that is unique."""
        wanted = paths.printable(str(id_or_path))
        digits = wanted.removeprefix("#")
        id = int(digits) if digits.isdecimal() and len(digits) <= 100 else None
        path, file = self.project.spell(wanted), self.project.absolute(wanted)
        found = (
            [one for one in self.descriptors if one.id == id]
            or [one for one in self.descriptors if one.path in (wanted, path) or one.location == file]
            or [one for one in self._shown.values() if (one.name or self.outline(one).name) == wanted]
            or [one for one in self.descriptors if id is None and "/" in wanted and paths.below(one.path, path)][-1:]
        )
        if id is None and not any(map(_is_present, (one for one in found if not paths.below(one.path, path)))):
            found = self._behind_link(path) or found
        if not found:
            raise UsageError(f"no dataset has the id or path {wanted}; search with `catgen list WORD`")
        found = [one for one in found if not (one.outline and one.outline.replaced_by)] or found
        if len(found) > 1:
            ids = ", ".join(str(one.id) for one in found[:10])
            raise UsageError(f"{len(found)} datasets are called {wanted}; give the id of one: {ids}")
        if found[0].id in self.hidden:
            raise UsageError(f"{wanted} is hidden; see {self.project.relative(found[0].file)}")
        return self.dataset(found[0])

    def with_id_or_path(self, typed: str) -> list[Descriptor]:
        path = self.project.spell(typed)
        return [one for one in self.descriptors if one.path == path or str(one.id) == typed.removeprefix("#")]

    def matching(self, query: str) -> list[Descriptor]:
        """An id or a path stands for that dataset alone. A near spelling, which `list` would offer, is no match."""
        if named := self.with_id_or_path(query):
            return named
        result = self.search(query)
        if result.near or not result.datasets:
            raise UsageError(f"no dataset matches {query}; try the query with `catgen list` first")
        ids = {dataset.id for dataset in result.datasets}
        return [one for one in self.descriptors if one.id in ids]

    def chosen_by(self, query: str) -> list[Descriptor]:
        """For a command that reads the data: those `matching` a query, or all without one."""
        if not self.descriptors:
            raise UsageError("the catalog is empty; fill it with `catgen crawl` first")
        return self.matching(query) if query else self.descriptors

    def with_alias(self, path: str) -> int | None:
        """The id of the dataset that lists this path among its aliases."""
        return self._links.with_alias(path)

    def _behind_link(self, path: str) -> list[Descriptor]:
        """The dataset with this alias or else, where the data is mounted, the one that the path leads to."""
        if id := self.with_alias(path):
            return [one for one in self.descriptors if one.id == id]
        real = os.path.realpath(self.project.absolute(path))
        for root in self.project.settings.roots:
            rest = paths.below(os.path.realpath(self.project.absolute(root.path)), real)
            if rest is not None and (target := paths.join(root.path, rest)) != path:
                return [one for one in self.descriptors if one.path == target and _is_present(one)]
        return []

    def asset(self, id: int, name: str) -> Path | None:
        """A thumbnail or clip, only if a row that is shown refers to it."""
        if id not in self._shown:
            return None
        dataset = latest if (latest := self._latest) and latest.id == id else self.dataset(self._shown[id])
        return asset_file(self.project, id, name) if name in assets_in(dataset.sample_rows) else None

    def _record(self, descriptor: Descriptor, crawled: Crawled | None, *, is_plain: bool = False) -> Dataset:
        """`is_plain` is for an outline from which there is nothing to withhold, and makes a compact record."""
        dataset = self._without_findings(descriptor, crawled, is_plain=is_plain)
        if not dataset.profile or not dataset.profile.findings():
            return dataset
        ids = [each.id for each in dataset.profile.benchmarks] + [each.id for each in dataset.profile.overlaps]
        for id in set(ids).difference(self._named):
            self._named[id] = self._without_findings(self._shown[id], self._shown[id].outline)
        findings = findings_of(dataset, FindingIndex(self._named[id] for id in ids))
        return dataset.model_copy(update={"findings": list(findings)})

    def _without_findings(self, descriptor: Descriptor, crawled: Crawled | None, *, is_plain: bool = False) -> Dataset:
        id, withheld = descriptor.id, self.withheld(descriptor.id)
        place: dict[str, object] = {"id": id, "path": descriptor.path}
        place |= self._links.values_of(id)
        place["descriptor"] = self.project.relative(descriptor.location)
        if crawled is None:
            found = self.project.locate(descriptor.path)
            place |= {"root": found and found[0].name, "withheld": withheld or None, "overrides": {}}
        elif state := self.states.get(crawled.root):
            place["last_seen"] = state.last_seen.get(id, state.last_crawl)
        facts = crawled or Facts(path=descriptor.path, kind="manual")
        if is_plain:
            place |= {"name": descriptor.name, "sampled_files": _NO_FILES}
        else:
            facts = self.allowed(descriptor, facts, is_masked=descriptor.location in self.vetted)
        if crawled and facts.withheld_files and not (facts.sample_rows or facts.sample_tokens or withheld.rows):
            place["withheld"] = Withheld(rows=True, fields=withheld.fields, reason=_BARRED)
            place["preview"] = False
        people = effective(self.project.settings, descriptor.path, descriptor.curated)
        values = dataset_values(facts, people, place)
        for key in ("derived_from", "superseded_by", "replaced_by"):
            if values.get(key):
                values[key] = [other for other in dict.fromkeys(values[key]) if other in self._shown]
        if profile := values.get("profile"):
            values["profile"] = self._among_shown(profile)
        return unvalidated(Dataset, values) if is_plain else self.hidden.scrub(Dataset(**values))

    def _among_shown(self, profile: Profile) -> Profile:
        """Less what it says of datasets that have since been hidden or deleted."""
        keys = ("overlaps", "benchmarks", "looked_for")
        return profile.model_copy(
            update={key: [each for each in getattr(profile, key) if each.id in self._shown] for key in keys}
        )


def _is_present(descriptor: Descriptor) -> bool:
    return descriptor.outline is None or descriptor.outline.status != "missing"


def _with_ids(project: Project, descriptors: list[Descriptor]) -> list[Descriptor]:
    taken = {one.id for one in descriptors}
    for one in sorted((one for one in descriptors if one.id == NO_ID), key=lambda one: (one.path, one.location)):
        found = project.locate(one.path)
        root, below = (found[0].name, found[1]) if found else ("", one.path)
        one.id = paths.derive_id(root, below, taken)
        taken.add(one.id)
    return descriptors


def _spread_withholding(project: Project, descriptors: list[Descriptor]) -> dict[int, Withheld]:
    """Each dataset's own withholding, passed on to its copies and successors until nothing changes."""
    globs = [rule.match for rule in project.settings.rules if withholds(rule)]
    pending = [
        (one, block.withheld if (block := one.outline_with("withheld")) else None)
        for one in descriptors
        if one.outline_with("withheld")
        or one.people_with(*PRIVACY_KEYS) is not NO_KEYS
        or (globs and any(matches(glob, one.path) for glob in globs))
    ]
    heirs: dict[int | str, list[Descriptor]] = defaultdict(list)
    for one in descriptors if pending else ():
        heirs[one.id].append(one)
        if one.fingerprint:
            heirs[one.fingerprint].append(one)
    withheld: dict[int, Withheld] = {}
    passed_on: set[tuple[int | str, str]] = set()
    for one, inherited in pending:
        earlier = filter(None, (withheld.get(one.id), inherited))
        if not (now := withholding_for(project.settings, one.path, one.people_with(*PRIVACY_KEYS), earlier)):
            continue
        withheld[one.id] = now
        replaced = one.outline_with("replaced_by")
        for key in filter(None, [one.fingerprint, *(replaced.replaced_by if replaced else ())]):
            if (step := (key, now.model_dump_json())) not in passed_on:
                passed_on.add(step)
                pending += [(heir, now) for heir in heirs[key]]
    return withheld
