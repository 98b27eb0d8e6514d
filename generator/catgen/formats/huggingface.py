"""What Hugging Face `datasets` writes: `save_to_disk` folders and the Arrow cache of `load_dataset`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from catgen.formats._shared.hub_loader import storage_options
from catgen.formats._shared.indexes.listed import find_listed
from catgen.formats._shared.indexes.parsing import read_object
from catgen.formats._shared.loaders import Loader, counted_shards, folder_snippet, snippet
from catgen.formats.arrow import Arrow
from catgen.formats.base import (
    Batch,
    Budget,
    Contents,
    Count,
    Damage,
    Folder,
    Format,
    Manual,
    NeedsCatgen,
    Piece,
    Place,
    Plan,
    Role,
    Sample,
    Select,
    Shard,
)
from catgen.model.facts import Card, Load
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

_STATE, _DICT, _INFO = "state.json", "dataset_dict.json", "dataset_info.json"
_HASH = lazy_regex(r"[0-9a-f]{16,64}")
_SPLIT_MAP = lazy_regex(rb'"splits"\s*:\s*\{')
_SPLIT_LIST = lazy_regex(rb'\s*\{\s*"splits"\s*:\s*\[\s*["\]]')
_CACHED = lazy_regex(r"(?!cache-[0-9a-f]{16}|data-\d{5}-of-)(.+)-(\w[\w.]*)(?:-\d{5}-of-\d{5})?\.arrow")
_BUILDERS = ("arrow", "audiofolder", "csv", "generator", "imagefolder", "json", "parquet", "text", "webdataset")


class SavedSelection(NamedTuple):
    """Version 1 of `datasets` saved a shuffle or a filter as row numbers beside all rows. They make one shard."""

    data_files: int
    """So many of the shard's files hold rows. The others hold the numbers."""

    def files_of(self, shard: Shard) -> tuple[Sequence[File], Sequence[File]]:
        return shard.files[: self.data_files], shard.files[self.data_files :]


SavedShard = Shard[SavedSelection | None]


class HuggingFace(Arrow[SavedSelection | None]):
    kind = "huggingface"
    manual = Manual(
        "`state.json`, `dataset_dict.json`, or `dataset_info.json` beside Arrow files",
        "Batch lengths of the listed files",
        "One header a batch",
    )
    version = 2
    suffixes = ()
    markers = (_STATE, _DICT, _INFO, "*.arrow")
    role = Role.STORE

    def claims(self, folder: Folder) -> bool:
        if _STATE in folder.files and b'"_data_files"' in folder.head(_STATE):
            return True
        if _DICT in folder.files and _SPLIT_LIST.match(folder.head(_DICT)):
            return True
        if _INFO not in folder.files:
            return False
        info = folder.head(_INFO)
        if _HASH.fullmatch(folder.name):
            return b'"_type"' in info or b'"names"' in info or _SPLIT_MAP.search(info) is not None
        return _SPLIT_MAP.search(info) is not None and any(map(_CACHED.fullmatch, folder.files))

    def recognises(self, file: File, head: bytes) -> bool:
        return False

    def plan(self, contents: Contents) -> Plan:
        plan = Plan(self.kind, indexed=True)
        source = contents.source
        for folder in contents.folders:
            place = contents.place(folder)
            if state := source.get(_STATE, folder):
                _add_saved(plan, source, state, place)
            elif splits := source.get(_DICT, folder):
                _add_splits(plan, source, splits, place)
            elif info := source.get(_INFO, folder):
                _add_cached(plan, source, info, place)
        return plan

    def count(self, shard: SavedShard, limit: int | None) -> Count:
        from catgen.formats.arrow.counting import count_rows

        if not shard.hints:
            return super().count(shard, limit)
        data, indices = (list(map(count_rows, files)) for files in shard.hints.files_of(shard))
        return Count(sum(each.samples or 0 for each in indices), fields=data[0].fields)

    def rows(self, shard: SavedShard, select: Select) -> Iterator[Batch]:
        from catgen.formats.arrow.selection import rows_by_indices

        if shard.known:  # a dataset without files
            return iter(())
        return rows_by_indices(*shard.hints.files_of(shard), select) if shard.hints else super().rows(shard, select)

    def pieces(self, shard: SavedShard, size: int) -> Sequence[Piece]:
        return Format.pieces(self, shard, size) if shard.hints or shard.known else super().pieces(shard, size)

    def column_cost(self, shard: SavedShard, column: str) -> int | None:
        return None if shard.hints or shard.known else super().column_cost(shard, column)

    def sample(self, shard: SavedShard, budget: Budget) -> Sample:
        return Format.sample(self, shard, budget) if shard.hints or shard.known else super().sample(shard, budget)

    def load(self, plan: Plan, source: Source) -> Load | None:
        shards = counted_shards(plan)
        if any(shard.hints for shard in shards):
            raise NeedsCatgen("An old version of datasets saved it with row numbers, which newer ones ignore.")
        if all(source.get(name, shard.file.folder) for shard in shards for name in (_STATE, _INFO)):
            options = storage_options(source)
            body = f"return load_from_disk(path{''.join(f', {name}={code}' for name, code in (options or {}).items())})"
            imports = "from datasets import load_from_disk"
            loader = Loader("load_from_disk", imports, body, "path", reads_bucket=options is not None)
            return folder_snippet(plan, source, loader, lambda shard: shard.file.folder)
        body = "return concatenate_datasets([Dataset.from_file(path) for path in paths])"
        return snippet(plan, source, Loader("datasets", "from datasets import Dataset, concatenate_datasets", body))


def _read(plan: Plan, manifest: File, key: str, expected: type) -> dict[str, Any] | None:
    """A manifest that has `key`, of the expected type. Otherwise the plan gets the damage."""
    try:
        found = read_object(manifest)
        if not isinstance(found.get(key), expected):
            raise Damage("malformed", f"has no valid `{key}`")
    except Damage as damage:
        plan.problems.append(damage.problem(manifest.name))
        return None
    return found


def _add_splits(plan: Plan, source: Source, manifest: File, place: Place) -> None:
    found = _read(plan, manifest, "splits", list)
    for split in dict.fromkeys(map(str, found["splits"] if found else [])):
        within = replace(place, split=split)
        if state := find_listed(plan, source, manifest, manifest.folder, f"{split}/{_STATE}", within):
            _add_saved(plan, source, state, within)


def _names(entries: Any) -> list[str]:
    listed = entries if isinstance(entries, list) else []
    return list(dict.fromkeys(str(each.get("filename") if isinstance(each, dict) else each) for each in listed))


def _add_saved(plan: Plan, source: Source, manifest: File, place: Place) -> None:
    """The counts in `dataset_info.json` are not used: a filter leaves them stale."""
    if not (state := _read(plan, manifest, "_data_files", list)):
        return

    def files(key: str) -> list[File]:
        found = (find_listed(plan, source, manifest, manifest.folder, name, place) for name in _names(state.get(key)))
        return list(filter(None, found))

    absent = len(plan.absent)
    data, indices = files("_data_files"), files("_indices_data_files")
    if not _names(state.get("_indices_data_files")):
        plan.shards += (Shard(plan.kind, file, place) for file in data)
    elif data and len(plan.absent) == absent:  # with a file missing, the numbers would name other rows
        extent = len(data), sum(file.size for file in data)
        hints = SavedSelection(len(data))
        plan.shards.append(Shard(plan.kind, data[0], place, (*data[1:], *indices), hints, extent=extent))
    if not state["_data_files"]:
        plan.shards.append(Shard(plan.kind, manifest, place, known=Count(0)))
    if plan.card is None and (info := source.get(_INFO, manifest.folder)):
        try:
            plan.card = _card(read_object(info), named=False)
        except Damage as damage:
            plan.problems.append(damage.problem(info.name))


def _add_cached(plan: Plan, source: Source, manifest: File, place: Place) -> None:
    if not (info := _read(plan, manifest, "splits", dict)):
        return
    plan.card = plan.card or _card(info, named=True)
    if type(size := info.get("dataset_size")) is int and size > 0:
        plan.declared_size = (plan.declared_size or 0) + size
    present = [file.basename for file in source.under(manifest.folder)]
    for split, about in info["splits"].items():
        within = replace(place, split=split)
        about = about if isinstance(about, dict) else {}
        named = re.compile(rf"(.+)-{re.escape(split)}(?:-\d{{5}}-of-\d{{5}})?\.arrow")
        prefixes = (found[1] for found in map(named.fullmatch, present) if found)
        stem = f"{next(prefixes, info.get('dataset_name') or info.get('builder_name'))}-{split}"
        lengths = about.get("shard_lengths")
        if isinstance(lengths, list) and len(lengths) > 1:
            shards = {f"{stem}-{number:05}-of-{len(lengths):05}.arrow": rows for number, rows in enumerate(lengths)}
        else:
            shards = {f"{stem}.arrow": about.get("num_examples")}
        for name, rows in shards.items():
            declared = Count(rows) if type(rows) is int and rows >= 0 else None
            if file := find_listed(plan, source, manifest, manifest.folder, name, within, declared):
                plan.shards.append(Shard(plan.kind, file, within, declared=declared))


def _card(info: dict[str, Any], *, named: bool) -> Card | None:
    """A saved dataset keeps the name of what it was derived from, so only the cache is `named`."""

    def text(key: str) -> str | None:
        return (value.strip() or None) if isinstance(value := info.get(key), str) else None

    name = text("dataset_name") or text("builder_name")
    card = Card(
        name=name if named and name not in _BUILDERS else None,
        description=text("description"),
        license=text("license"),
        links=[link] if (link := text("homepage")) and link.startswith(("http://", "https://")) else [],
    )
    return card if card != Card() else None
