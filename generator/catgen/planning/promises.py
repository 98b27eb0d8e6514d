"""What a card says of its files: which are data, how they are read, and how many rows they hold."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace

from catgen.conventions.files import split_in, title_of
from catgen.formats.base import Absent, Place, Plan, Role
from catgen.frozen import frozen
from catgen.model.paths import below, join
from catgen.planning.card import CardConfig, Readme
from catgen.planning.configs import files_of
from catgen.planning.traits import traits
from catgen.regexes import lazy_regex
from catgen.storage.files import DatasetFolder, Source

_HUB_SHARD = lazy_regex(r"data/(?P<split>\w+(?:\.\w+)*)-\d{5}-of-\d{5}[^/]*\.[^/]+")
_NEVER_DATA = frozenset({"README.md", "config.json", "dataset_info.json", "dataset_infos.json", "dataset_dict.json"})
"""`datasets` reads these only where a card names them in full."""


@frozen
class PromisedRows:
    """A finding: the rows that a card's `dataset_info` gives a split. Counting shows whether they are there."""

    split: str
    rows: int
    files: frozenset[str]


def implied_configs(source: Source, top: str) -> list[CardConfig]:
    """In `data/auxiliary_train-00000-of-00001.parquet`, all before the number names the split, as on the Hub.

    A config says so where a name alone would be read as another split that is there too.
    """
    splits = _hub_splits(source, top)
    read_as = {
        split: found.split for split in splits if (found := split_in(title_of(splits[split][0].rpartition("/")[2])))
    }
    if not any(other != split.lower() and other in splits for split, other in read_as.items()):
        return []
    return [CardConfig("default", [(split, f"data/{split}-[0-9]*-of-*") for split in splits], default=True)]


def _hub_splits(source: Source, top: str) -> dict[str, list[str]]:
    splits: dict[str, list[str]] = {}
    for file in source.under(join(top, "data")):
        if "-of-" in file.name and (found := _HUB_SHARD.fullmatch(below(top, file.name) or "")):
            splits.setdefault(found["split"], []).append(file.name)
    return splits


def named_by(configs: Sequence[CardConfig], source: Source, top: str) -> Callable[[str], bool] | None:
    """Tells the files that are data because a card says so, whatever they are called: `index.json`, `_en/train-*`."""
    named = set()
    for _, _, glob, names in files_of(configs, source, top):
        for name in names:
            path, basename = below(top, name) or "", name.rpartition("/")[2]
            is_hidden = any(part.startswith((".", "__")) for part in path.split("/"))
            is_meant = not glob.endswith("*") or not traits().is_side_file(basename)
            if path == glob or (is_meant and glob != "**" and not is_hidden and basename not in _NEVER_DATA):
                named.add(name)
    return named.__contains__ if named else None


def with_options(configs: Sequence[CardConfig], source: Source, top: str) -> Source:
    """The files, each to be read as its config says. People's keys still come first."""
    homes: dict[str, DatasetFolder] = {}
    by_config = {each.name: replace(source.home, read=each.read.under(source.home.read)) for each in configs}
    if not any(config.read.model_fields_set for config in configs):
        return source
    for config, _, _, names in reversed(files_of(configs, source, top)):
        homes |= dict.fromkeys(names, by_config[config.name])
    told = copy(source)
    told.files = [replace(file, home=homes[file.name]) if file.name in homes else file for file in source.files]
    return told


def note_promised_rows(plan: Plan, readme: Readme, source: Source, top: str) -> None:
    """A config of which nothing is here was not downloaded, and promises nothing."""
    if not readme.split_rows or not traits().has_role(plan.kind, Role.TABLE, Role.TEXT):
        return
    held: dict[tuple[str, str], set[str]] = {}
    for config, split, _, names in files_of(readme.configs, source, top):
        held.setdefault((config.name, split or ""), set()).update(names)
    if not readme.configs and len(configs := {config for config, _ in readme.split_rows}) == 1:
        held = {(min(configs), split): set(names) for split, names in _hub_splits(source, top).items()}
        lacking = [key[1] for key, rows in readme.split_rows.items() if held and rows and key not in held]
        plan.absent += [Absent(join(top, f"data/{split}-*"), Place(split)) for split in lacking]
    plan.findings += [
        PromisedRows(split, rows, frozenset(held[config, split]))
        for (config, split), rows in readme.split_rows.items()
        if held.get((config, split))
    ]
