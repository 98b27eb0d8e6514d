"""A dataset's README: its front matter and its body."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from catgen.formats.base import Plan
from catgen.frozen import frozen
from catgen.model import limits
from catgen.model.facts import Card
from catgen.model.people import Read
from catgen.regexes import lazy_regex
from catgen.storage.files import Source

README_NAMES = ("README.md", "readme.md", "Readme.md", "README.MD", "README.txt", "README.TXT", "README.rst", "README")

_READ_BYTES = limits.DESCRIPTOR_READ_BYTES
_CUT_MARK = "\n\n…"
_MOST_TAGS = 30
_MOST_GLOBS = 20_000
_MOST_CONFIGS = 1000
_UNITS = {"line": "line", "paragraph": "paragraph", "document": "file"}
_GLOB_CHARS = 1000
_OPENING = lazy_regex(r"\ufeff?\s*---[ \t]*\r?\n")
_CLOSING = lazy_regex(r"^(?:---|\.\.\.)[ \t]*\r?$", re.MULTILINE)
_TOP_KEY = lazy_regex(r"^[\"']?([\w-]+)[\"']?[ \t]*:", re.MULTILINE)
_DATASET_KEYS = frozenset(
    {"configs", "dataset_info", "task_categories", "task_ids", "size_categories", "pretty_name", "source_datasets"}
    | {"annotations_creators", "language_creators", "multilinguality", "paperswithcode_id", "viewer"}
)
_SHARED_KEYS = frozenset({"license", "license_name", "license_link", "language", "tags"})
_USED_KEYS = frozenset(
    {"configs", "license", "license_name", "tags", "task_categories", "pretty_name", "description", "homepage"}
    | {"dataset_info"}
)
_MODALITIES = ("text", "image", "audio", "video", "tabular")


@frozen
class CardConfig:
    """One of a card's `configs`."""

    name: str
    globs: list[tuple[str | None, str]]
    """Each with its split, where the card names one."""
    default: bool
    read: Read = field(default_factory=Read)
    """The options that it gives the builder, as the keys that say the same."""


@dataclass(slots=True)
class Readme:
    card: Card | None = None
    body: str | None = None
    configs: list[CardConfig] = field(default_factory=list)
    split_rows: dict[tuple[str, str], int] = field(default_factory=dict)
    """The rows that `dataset_info` promises, by config and split."""

    def apply(self, plan: Plan) -> None:
        """Put it in a plan, over what the format's own manifest says."""
        plan.readme = self.body or plan.readme
        if self.card:
            plan.card = (plan.card or Card()).model_copy(update=self.card.model_dump(exclude_defaults=True))


def is_card(head: bytes) -> bool:
    """Whether a README starts with front matter that has a dataset's keys, and not a model's or a web page's."""
    keys = set(_TOP_KEY.findall(divide(head.decode(errors="replace"))[0]))
    return bool(keys & _DATASET_KEYS or ("license" in keys and keys <= _SHARED_KEYS))


def read_readme(source: Source, folder: str) -> Readme:
    """The README in a folder of the dataset; an empty one if there is none."""
    file = next(filter(None, (source.get(name, folder) for name in README_NAMES)), None)
    if file is None:
        return Readme()
    try:
        front, body = divide(file.read(0, _READ_BYTES).decode("utf-8-sig", errors="replace"))
    except OSError:
        return Readme()
    body = body.replace("\r\n", "\n").strip()
    if len(body) > limits.README_CHARS:
        body = body[: limits.README_CHARS - len(_CUT_MARK)] + _CUT_MARK
    keys = _load(front) if front else {}
    return Readme(_card(keys), body or None, _configs(keys.get("configs")), _split_rows(keys.get("dataset_info")))


def front_matter_card(front: str) -> Card | None:
    return _card(_load(front))


def divide(text: str) -> tuple[str, str]:
    """Front matter and body. Front matter that does not end within the text is all of it."""
    opening = _OPENING.match(text)
    if not opening:
        return "", text
    closing = _CLOSING.search(text, opening.end())
    return (text[opening.end() : closing.start()], text[closing.end() :]) if closing else (text[opening.end() :], "")


def _load(front: str) -> dict[str, Any]:
    """The keys that are used, with every scalar as text. A key that cannot be read loses only itself."""
    starts = list(_TOP_KEY.finditer(front))
    ends = [found.start() for found in starts[1:]] + [len(front)]
    keys: dict[str, Any] = {}
    for found, end in zip(starts, ends, strict=False):
        if found[1] in _USED_KEYS and found[1] not in keys:
            keys[found[1]] = _parse(front[found.start() : end]).get(found[1])
    return keys


def _parse(text: str) -> dict[str, Any]:
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        depth = 0
        for event in yaml.parse(text, loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > limits.NESTING_LEVELS:
                return {}
        loaded = yaml.load(text, loader)  # aliases stay shared, and nothing here walks them whole
    except yaml.YAMLError:
        return {}
    return loaded if isinstance(loaded, dict) else {}


def _texts(value: Any) -> list[str]:
    values = value if isinstance(value, list) else [value]
    return [text for each in values if isinstance(each, str) and (text := each.strip()) not in ("", "null", "~")]


def _text(value: Any, length: int = limits.STRING_CHARS) -> str | None:
    text = ", ".join(each[: length + 1] for each in _texts(value)[:_MOST_TAGS])
    return (text if len(text) <= length else text[: length - 1] + "…") or None


def _card(keys: dict[str, Any]) -> Card | None:
    if not keys:
        return None
    licence = _text(keys.get("license"))
    tags = (_texts(keys.get("tags")) + _texts(keys.get("task_categories")))[:_MOST_TAGS]
    card = Card(
        name=_text(keys.get("pretty_name")),
        description=_text(keys.get("description"), 4 * limits.STRING_CHARS),
        license=_text(keys.get("license_name")) or licence if licence in ("other", None) else licence,
        tags=list(dict.fromkeys(filter(None, map(_text, tags)))),
        links=[link for link in [_text(keys.get("homepage"))] if link and link.startswith(("https://", "http://"))],
        modality=[modality for modality in _MODALITIES if modality in tags],
    )
    return card if card != Card() else None


def _configs(listed: Any) -> list[CardConfig]:
    configs = []
    room = _MOST_GLOBS
    for entry in listed if isinstance(listed, list) else []:
        if not isinstance(entry, dict):
            continue
        folder = "".join(_texts(entry.get("data_dir"))[:1]).strip("/")
        globs = []
        for split, glob in _data_files(entry.get("data_files") or "**"):
            if (room := room - 1) < 0:
                return []
            if glob and len(glob) + len(folder) <= _GLOB_CHARS:
                globs.append((split, f"{folder}/{glob.removeprefix('./')}" if folder not in ("", ".") else glob))
        name = _text(entry.get("config_name")) or "default"
        is_default = name == "default" or entry.get("default") in ("true", "True")
        configs.append(CardConfig(name, globs, is_default, _options(entry)))
    return configs


def _options(config: dict[str, Any]) -> Read:
    """An option that makes no sense loses only itself."""
    names, header = config.get("column_names") or config.get("names"), config.get("header")
    separator = config.get("sep") or config.get("delimiter")
    options = {
        "separator": "\t" if separator == "\\t" else separator,
        "columns": names,
        "header": True if header == "0" else False if names or header in ("null", "~") else None,
        "encoding": config.get("encoding"),
        "records": config.get("field"),
        "unit": _UNITS.get(_text(config.get("sample_by")) or ""),
    }
    read = Read()
    for key, value in options.items():
        if value is not None:
            with suppress(ValueError):
                read = read.under(Read.model_validate({key: value}))
    return read


def _split_rows(listed: Any) -> dict[tuple[str, str], int]:
    promised = {}
    for info in (listed if isinstance(listed, list) else [listed])[:_MOST_CONFIGS]:
        splits = info.get("splits") if isinstance(info, dict) else None
        for split in splits[:_MOST_CONFIGS] if isinstance(splits, list) else ():
            name, rows = (
                _text(split.get(key)) if isinstance(split, dict) else None for key in ("name", "num_examples")
            )
            if name and rows and rows.isdecimal() and int(rows):
                promised[_text(info.get("config_name")) or "default", name] = int(rows)
    return promised


def _data_files(value: Any) -> Iterator[tuple[str | None, str]]:
    """Each glob with its split. Whatever is no glob gives an empty one, so that it still counts as work."""
    if isinstance(value, dict):
        value = [value] if "path" in value else ({"split": split, "path": path} for split, path in value.items())
    for entry in [value] if isinstance(value, str) else value:
        split, paths = (_text(entry.get("split")), entry.get("path")) if isinstance(entry, dict) else (None, entry)
        for path in paths if isinstance(paths, list) and paths else [paths]:
            yield split, path if isinstance(path, str) else ""
