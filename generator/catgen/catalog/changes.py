"""What differs between two records of one dataset, in Markdown. No value of a row is ever quoted."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum

from catgen.catalog.descriptor import dotted_fields
from catgen.model.dataset import Dataset
from catgen.model.facts import Basis, is_rewritten
from catgen.model.units import format_count, format_size, plural, unit_name

_TEXT_CHARS = 120
_NAMES_SHOWN = 6
_PEOPLES_KEYS = (
    *("name", "description", "owners", "license", "citation", "tags", "links", "modality", "tokenizer"),
    *("derived_from", "superseded_by", "field_notes", "exact", "read", "benchmark", "text_fields", "extra"),
)
_FOLLOWS = {"name": "path", "modality": "fields", "superseded_by": "replaced_by"}
"""Keys whose default comes from another key. If both change, only the other is reported."""


class Section(Enum):
    """In the order of the report: new findings, then other risks."""

    BENCHMARKS = "Newly found benchmark items"
    LEAKS = "New leaks between splits"
    PERSONAL_DATA = "Newly found personal data"
    OVERLAPS = "New overlaps"
    NOT_CRAWLED = "Roots that were not crawled"
    VANISHED = "Vanished"
    SHRUNK = "Shrunk"
    FIELDS = "Lost or changed fields"
    PROBLEMS = "New problems"
    LICENCES = "Changed licences"
    MIXES = "Mixes"
    RECOUNTED = "Counted differently"
    DOUBTS = "New doubts"
    PUBLISHED = "Newly published sample rows"
    WITHHELD = "Newly withheld"
    SETTINGS = "Settings"
    ADDED = "Added"
    MOVED = "Moved or replaced"
    GROWN = "Grown"
    MENDED = "Mended or back"
    FINDINGS_GONE = "Findings that shrank or are gone"
    PROFILES = "Profiles"
    SETTLED = "Settled doubts"
    DESCRIBED = "Described"
    OTHER = "Other changes"


Change = tuple[Section, str]


def code(text: str) -> str:
    """Text as a code span, in which no Markdown, HTML, @mention or #reference has any effect."""
    if len(text) > _TEXT_CHARS:
        text = f"{text[: _TEXT_CHARS // 3]}…{text[-_TEXT_CHARS // 2 :]}"
    text = "".join(character if character.isprintable() else " " for character in text).strip() or "(blank)"
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def names(items: Iterable[object]) -> str:
    every = list(items)
    shown = ", ".join(code(str(item)) for item in every[:_NAMES_SHOWN])
    return shown + (f" and {len(every) - _NAMES_SHOWN:,} more" if len(every) > _NAMES_SHOWN else "")


def _counted(samples: int | None, basis: Basis | None, unit: str | None) -> str:
    name = unit_name(unit, samples)
    return f"{format_count(samples, basis)} {name if name.isalpha() else code(name)}"


def _uncertain(dataset: Dataset) -> str:
    return " (uncertain)" * (dataset.samples_basis == "uncertain")


def _amount(dataset: Dataset) -> str:
    samples = _counted(dataset.samples, dataset.samples_basis, dataset.unit) + _uncertain(dataset)
    known = [samples] * (dataset.samples is not None)
    return ", ".join([code(dataset.kind), *known, *[format_size(dataset.size)] * (dataset.size is not None)])


def changes(old: Dataset | None, new: Dataset | None) -> Iterator[Change]:
    if old and new:
        yield from _life(old, new)
        yield from _counts(old, new)
        yield from _uncounted(old, new)
        yield from _fields(old, new)
        yield from _described(old, new)
    elif old:
        yield Section.VANISHED, f"its descriptor was deleted; was {_amount(old)}"
    elif new:
        yield Section.ADDED, _amount(new)
    if new:
        yield from _problems(old, new)
        yield from _doubts(old, new)
        yield from _previews(old, new)


def _described(old: Dataset, new: Dataset) -> Iterator[Change]:
    edited = [
        key
        for key in _PEOPLES_KEYS
        if getattr(old, key) != getattr(new, key)
        and not (key in _FOLLOWS and getattr(old, _FOLLOWS[key]) != getattr(new, _FOLLOWS[key]))
    ]
    if edited:
        yield Section.DESCRIBED, ", ".join(edited)
    if old.license and old.license != new.license:
        yield Section.LICENCES, f"{code(old.license)} → {code(new.license) if new.license else 'none'}"


def _life(old: Dataset, new: Dataset) -> Iterator[Change]:
    if old.path != new.path:
        yield Section.MOVED, f"was at {code(old.path)}"
    if new.replaced_by and new.replaced_by != old.replaced_by:
        yield Section.MOVED, f"replaced by {names(new.replaced_by)}"
    elif old.status != new.status:
        if new.status == "missing":
            yield Section.VANISHED, f"its data is missing; was {_amount(old)}"
        else:
            broken, well = new.status in ("incomplete", "damaged"), new.status == "active"
            section = Section.PROBLEMS if broken else Section.MENDED if well else Section.DESCRIBED
            yield section, f"{old.status} → {new.status}"
    if old.kind != new.kind:
        yield Section.OTHER, f"{code(old.kind)} → {code(new.kind)}"


def _is_same_data(old: Dataset, new: Dataset) -> bool:
    return bool(old.fingerprint) and old.fingerprint == new.fingerprint and not is_rewritten(old, new)


def _are_comparable(key: str, old: Dataset, new: Dataset) -> bool:
    """Whether two counts of `samples` or `tokens` differ because the data does, and not the way of counting it."""
    old_basis, new_basis = (getattr(each, f"{key}_basis") for each in (old, new))
    if old_basis != new_basis or new_basis in ("estimated", "manual") or _is_same_data(old, new):
        return False
    return old.unit == new.unit if key == "samples" else old.tokenizer == new.tokenizer


def _direction(before: int | None, after: int | None) -> Section:
    if before is None or after is None or before == after:
        return Section.RECOUNTED
    return Section.GROWN if after > before else Section.SHRUNK


def _counts(old: Dataset, new: Dataset) -> Iterator[Change]:
    counted = False
    for key in ("samples", "tokens", "size", "files"):
        before, after = getattr(old, key), getattr(new, key)
        if before == after or (counted and key in ("size", "files")):
            continue
        by_numbers = key in ("size", "files") or _are_comparable(key, old, new)
        counted |= by_numbers
        shown = [
            format_size(value) if key == "size" else format_count(value, getattr(dataset, f"{key}_basis", None))
            for value, dataset in ((before, old), (after, new))
        ]
        share = f" ({(after - before) / before:+.1%})" if before and after is not None else ""
        by_hand = ", set by a person" * (getattr(new, f"{key}_basis", None) == "manual")
        if before is None:
            section = Section.OTHER
        else:
            section = _direction(before, after) if by_numbers else _direction(old.size, new.size)
        yield section, f"{key} {shown[0]} → {shown[1]}{share}{by_hand}" + _uncertain(new) * (key == "samples")
    if old.unit and new.unit and old.unit != new.unit:
        yield Section.OTHER, f"one sample was a {code(old.unit)}, now a {code(new.unit)}"
    if old.samples_basis != new.samples_basis and old.samples == new.samples:
        yield Section.OTHER, f"the count was {old.samples_basis}, now {new.samples_basis}"
    if lost := [split for split in old.splits if split not in new.splits]:
        yield Section.SHRUNK, f"lost splits {names(lost)}"
    if not counted and old.fingerprint and not _is_same_data(old, new):
        yield Section.OTHER, "other content of the same size"
    if new.digest and new.digest != old.digest:
        yield Section.OTHER, "another digest" if old.digest else "verified"


def _uncounted(old: Dataset, new: Dataset) -> Iterator[Change]:
    before, after = ([group.path for group in one.uncounted] for one in (old, new))
    if left_out := [path for path in after if path not in before]:
        yield Section.OTHER, f"not counted: {names(left_out)}"
    if taken_in := [path for path in before if path not in after]:
        yield Section.OTHER, f"no longer uncounted: {names(taken_in)}"


def _doubts(old: Dataset | None, new: Dataset) -> Iterator[Change]:
    earlier = [doubt.message for doubt in old.doubts] if old else []
    for doubt in [each for each in new.doubts if each.message not in earlier][:3]:
        counts = [
            _counted(one.samples, one.samples_basis, one.unit) for one in doubt.choices if one.samples is not None
        ]
        yield Section.DOUBTS, code(doubt.message) + (f" ({' or '.join(counts)})" if counts[1:] else "")
    if (fewer := len(earlier) - len(new.doubts)) > 0:
        yield Section.SETTLED, plural(fewer, "doubt")


def _redacted(dataset: Dataset | None) -> list[str]:
    return dataset.withheld.fields if dataset and dataset.withheld else []


def _fields(old: Dataset, new: Dataset) -> Iterator[Change]:
    members_of_redacted = tuple(f"{name}." for name in _redacted(old) + _redacted(new))
    before, after = (
        {name: field.type for name, field in dotted_fields(one.fields) if not name.startswith(members_of_redacted)}
        for one in (old, new)
    )
    if lost := [name for name in before if name not in after]:
        yield Section.FIELDS, f"lost {names(lost)}"
    if retyped := [f"{name}: {kind} → {after[name]}" for name, kind in before.items() if after.get(name, kind) != kind]:
        yield Section.FIELDS, f"changed {names(retyped)}"
    if before and (gained := [name for name in after if name not in before]):
        yield Section.OTHER, f"new fields {names(gained)}"


def _problems(old: Dataset | None, new: Dataset) -> Iterator[Change]:
    earlier = old.problems if old else []
    told = {(problem.code, problem.file, problem.message) for problem in earlier}
    for problem in [each for each in new.problems if (each.code, each.file, each.message) not in told][:3]:
        yield Section.PROBLEMS, code(f"{problem.code}: {problem.message}")
    if solved := sorted({problem.code for problem in earlier} - {problem.code for problem in new.problems}):
        yield Section.MENDED, f"no more {names(solved)}"


def _previews(old: Dataset | None, new: Dataset) -> Iterator[Change]:
    was_shown = bool(old and old.preview)
    hidden_anew = [name for name in _redacted(new) if name not in _redacted(old)]
    lifted = [name for name in _redacted(old) if name not in _redacted(new)]
    if not new.preview and (was_shown or old is None):
        yield Section.WITHHELD, "all rows"
    elif new.preview and hidden_anew:
        yield Section.WITHHELD, names(hidden_anew)
    if new.preview and old and not was_shown:
        yield Section.PUBLISHED, "rows are no longer withheld"
    elif new.preview and lifted:
        yield Section.PUBLISHED, f"no longer redacted: {names(lifted)}"
    elif not (old and hidden_anew and old.fingerprint == new.fingerprint):
        if rows := [row for row in new.sample_rows if not old or row not in old.sample_rows]:
            yield Section.PUBLISHED, f"{plural(len(rows), 'row')} of {names({key: 0 for row in rows for key in row})}"
        elif tokens := [sample for sample in new.sample_tokens if not old or sample not in old.sample_tokens]:
            yield Section.PUBLISHED, plural(len(tokens), "token sample")
