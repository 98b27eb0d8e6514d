"""The shards that a manifest promises for one split, matched with the files that are there."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from itertools import count

from catgen.formats._shared.indexes.listed import leaves, location_in, outside
from catgen.formats._shared.indexes.plan_builder import IndexedPlanBuilder
from catgen.formats._shared.records.features import UNDECLARED, DeclaredFeatures
from catgen.formats.base import Absent, Count, Place, Shard
from catgen.frozen import frozen
from catgen.model.paths import join
from catgen.regexes import lazy_regex
from catgen.storage.files import File

_VARIABLE = lazy_regex(r"\{(\w*)(?::0?(\d{0,2})d?)?\}|%0?(\d{0,2})d")
_NUMBER = lazy_regex(r"(\d{1,18})(?:[-_]of[-_]\d+)?\D*$")


@frozen
class RecordHints:
    declared: Count | None
    """The shard's `declared` again, so that a changed manifest voids a cached count that was checked against it."""
    features: DeclaredFeatures


RecordShard = Shard[RecordHints | None]
"""A shard that no manifest lists has no hints."""


@frozen
class DeclaredSplit:
    manifest: File
    split: str | None
    template: str | None
    """A shard's name, in which any variable that `values` lacks is the shard's number."""
    values: Mapping[str, str | int]
    shards: int | None
    lengths: Sequence[int] = ()
    samples: int | None = None
    payload_bytes: int | None = None
    tokens_a_row: int | None = None
    features: DeclaredFeatures = UNDECLARED

    def count_of(self, samples: int | None) -> Count | None:
        if samples is None:
            return None
        return Count(samples, None if self.tokens_a_row is None else self.tokens_a_row * samples)

    def fill(self, template: str, number: int | None) -> str:
        """A shard's name, with a NUL for the number if none is given. `str.format` is unsafe on such a template."""

        def value(found: re.Match[str]) -> str:
            given = self.values.get((found[1] or "").lower().replace("_", ""), number)
            if isinstance(given, int):
                return str(given).zfill(int(found[2] or found[3] or 0))
            return "\0" if given is None else given

        return _VARIABLE.sub(value, template)


def find_shards(declared: DeclaredSplit, builder: IndexedPlanBuilder) -> list[RecordShard]:
    """The shards that are there; the others go into the plan as one absence, however many they are."""
    manifest, contents = declared.manifest, builder.contents
    template = declared.template
    away = template is not None and leaves(template, manifest.folder)
    location = location_in(template or "")
    if location:
        builder.plan.details.setdefault("location", location)
    if template is not None:  # a manifest that was copied with its shards still names their first home
        template = template.rpartition("/")[2].partition("?")[0] if away else posixpath.normpath(template)
    numbered = _by_name(declared, template, builder) if template is not None else _by_number(declared, builder)

    total = declared.shards if declared.shards is not None else max(len(numbered), 1)
    first = 1 if 0 not in numbered and total in numbered else 0
    if declared.shards is None:
        present = dict(enumerate(numbered[number] for number in sorted(numbered)))
    else:
        present = {number - first: numbered[number] for number in sorted(numbered) if number - first < total}
    lengths = declared.lengths or ([declared.samples] if total == 1 and declared.samples is not None else [])

    def place(name: str) -> Place:
        found = contents.place(name)
        return Place(declared.split, found.part, found.columns, found.counted) if declared.split else found

    for file in present.values():
        builder.account_for(manifest, file)
    if len(present) < total:
        if away and not location:
            builder.plan.problems.append(outside(manifest))
        missing = next(number for number in count() if number not in present) + first
        name = join(manifest.folder, declared.fill(template, missing)) if template else manifest.name
        samples = sum(lengths) - sum(lengths[n] for n in present) if lengths else None if present else declared.samples
        builder.plan.absent.append(Absent(name, place(name), declared.count_of(samples), total - len(present)))
    counts = {number: declared.count_of(lengths[number] if lengths else None) for number in present}
    return [
        Shard(
            builder.plan.kind,
            file,
            place(file.name),
            declared=counts[number],
            hints=RecordHints(counts[number], declared.features),
        )
        for number, file in present.items()
    ]


def _by_name(declared: DeclaredSplit, template: str, builder: IndexedPlanBuilder) -> dict[int, File]:
    """Files are matched with the template, since the numbers may be too many to try."""
    folder = declared.manifest.folder
    start, numbered, rest = join(folder, declared.fill(template, None)).partition("\0")
    pattern = re.compile(re.escape(start) + (r"(\d{1,18})" if numbered else "()"))
    found: dict[int, File] = {}
    for file in builder.contents.source.under(folder):
        if match := pattern.match(file.name):
            digits = match[1].removesuffix(rest[: len(rest) - len(rest.lstrip("0123456789"))])
            number = int(digits or 0)
            if file.name.removesuffix(".gz") == join(folder, declared.fill(template, number)).removesuffix(".gz"):
                found.setdefault(number, file)
    return found


def _by_number(declared: DeclaredSplit, builder: IndexedPlanBuilder) -> dict[int, File]:
    """Without a template, the shards are those beside the manifest, of its split if their names tell."""
    folder = declared.manifest.folder
    files = [file for file in builder.contents.files if file.name.startswith(f"{folder}/" if folder else "")]
    if declared.split:
        places = [(file, builder.contents.place(file.name).split) for file in files]
        own = [file for file, split in places if split == declared.split or declared.split in file.basename]
        files = own or [file for file, split in places if split is None]
    numbered = {int(found[1]): file for file in files if (found := _NUMBER.search(file.basename))}
    in_range = len(numbered) == len(files) and max(numbered, default=0) <= (declared.shards or 0)
    return numbered if in_range else dict(enumerate(files))
