"""Describe a dataset with previews from only those of its files that are not withheld elsewhere. Runs on a worker."""

from dataclasses import replace
from itertools import islice

from catgen.formats.base import Role
from catgen.formats.registry import all_formats
from catgen.model.facts import Facts, Field
from catgen.overlap import overlap
from catgen.reading.dataset import Reading, describe, read_dataset
from catgen.reading.file_digests import FileScreen, data_files, is_link
from catgen.reading.planned import PlannedDataset
from catgen.steps import Steps
from catgen.storage.files import Source

_TRIES = 4
_MOST_LINKS = 16
_SAMPLING_BUDGET = 4_000_000
_PREVIEWS = ("sample_rows", "sample_origins", "sample_tokens", "sampled_files", "masked")


def screened_reading(planned: PlannedDataset) -> Steps[Reading]:
    """All files are counted. If some are barred, the previews come from a second reading that lacks them."""
    source, options = planned.source, planned.options
    screen = FileScreen(source, options.screening)
    barred = screen.barred_files()
    whole = yield from describe(planned)
    yield

    for _ in range(_TRIES):
        rest = Source(source.home, (file for file in source.files if file.name not in barred)) if barred else source
        if barred and (screen.is_open_ended or _is_one_array(whole.facts) or not data_files(rest.files)):
            break
        shown = read_dataset(rest, replace(options, budget=_SAMPLING_BUDGET)) if barred else whole
        shown, found = _with_sampled_files(shown, rest, screen)
        if not found and not barred:
            return shown
        if not found and shown.facts.kind == whole.facts.kind:
            return _combined(whole, shown, len(barred))
        if not found:
            break
        barred |= found
    return _combined(whole, None, len(barred))


def _is_one_array(facts: Facts) -> bool:
    """An array's absent chunks read as fill values, so it cannot be sampled in part."""
    known = all_formats().get(facts.kind)
    return known is not None and known.role is Role.ARRAY


def _with_sampled_files(reading: Reading, source: Source, screen: FileScreen) -> tuple[Reading, set[str]]:
    """The reading with the record of its sampled files, and the names of those that prove barred.

    A few links are recorded too, sampled or not: every shard adds to the ranges and the field names.
    """
    links = islice((file.name for file in filter(is_link, source.files) if data_files([file])), _MOST_LINKS)
    files = list(filter(None, map(source.get, dict.fromkeys([*reading.sampled_names, *links]))))
    examined = overlap(screen.examine, files)
    records = [record for record, _ in examined]
    facts = reading.facts.model_copy(update={"sampled_files": records})
    reading = replace(reading, facts=facts, is_final=reading.is_final and all(each.digest for each in records))
    return reading, {file.name for file, (_, is_barred) in zip(files, examined, strict=True) if is_barred}


def _combined(whole: Reading, shown: Reading | None, barred: int) -> Reading:
    from catgen.catalog.withholding import without_values  # few workers need the catalog's modules

    facts = without_values(whole.facts).model_copy(update={"withheld_files": barred})
    if shown is None or not (shown.facts.sample_rows or shown.facts.sample_tokens):
        return replace(whole, facts=facts, assets={}, shortfalls=())
    previews = {key: getattr(shown.facts, key) for key in _PREVIEWS}
    facts = facts.model_copy(update=previews | {"fields": [_of_a_sample(field) for field in shown.facts.fields]})
    return replace(shown, facts=facts, is_final=whole.is_final and shown.is_final)


def _of_a_sample(field: Field) -> Field:
    """A range from some of the files is not that of all rows."""
    return field.model_copy(update={"stats": field.stats and field.stats.model_copy(update={"whole": False})})
