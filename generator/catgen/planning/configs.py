"""The files that a card's `configs` name."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from catgen.conventions.rules.parts import REPEATING_CONFIG
from catgen.formats.base import Absent, Place
from catgen.model.globs import compile_glob
from catgen.model.paths import join
from catgen.planning.card import CardConfig
from catgen.regexes import lazy_regex
from catgen.storage.files import Source

_LITERAL_START = lazy_regex(r"[^*?\[]*")

_WILDCARD = lazy_regex(r"[*?\[]")
_MOST_WILDCARDS = 5
_MOST_COMPARISONS = 20_000_000


@dataclass(slots=True)
class CardPlaces:
    """The split and part that a card gives each data file."""

    places: dict[str, Place] = field(default_factory=dict)
    """By file name. The split is None where the card does not name one."""
    absent: list[Absent] = field(default_factory=list)
    default: str | None = None


class GlobMatch(NamedTuple):
    config: CardConfig
    split: str | None
    glob: str
    names: list[str]


def files_of(configs: Sequence[CardConfig], source: Source, top: str) -> list[GlobMatch]:
    """The files that each glob names. Configs may share them."""
    return _match_all(configs, [file.name for file in source.files], top) if configs else []


def _match_all(configs: Sequence[CardConfig], names: list[str], top: str) -> list[GlobMatch]:
    """Empty if that takes too long."""
    matches, comparisons = [], 0
    for config in configs:
        for split, written in config.globs:
            if not (written.startswith("/") or "://" in written or ".." in written.split("/")):
                candidates, hits = _match(glob := written.removeprefix("./"), names, top)
                if (comparisons := comparisons + candidates) > _MOST_COMPARISONS:
                    return []
                matches.append(GlobMatch(config, split, glob, hits))
    return matches


def match_configs(configs: Sequence[CardConfig], names: list[str], top: str) -> CardPlaces:
    """Give each of the sorted `names` to one config. `top` is the card's folder."""
    matched: dict[str, dict[str, str | None]] = {}
    declared = CardPlaces(default=next((config.name for config in configs if config.default), None))
    matches = _match_all(configs, names, top)
    for config, split, _, hits in matches:
        files = matched.setdefault(config.name, {})
        files.update((name, split) for name in hits if name not in files)
    present = {(each.config.name, each.split) for each in matches if each.names}
    for config, split, glob, hits in matches:
        # A config of which nothing is here was not downloaded; one that lacks a split or a named file is incomplete.
        is_lacking = not _WILDCARD.search(glob) or (split and (config.name, split) not in present)
        if not hits and is_lacking and matched[config.name] and not _repeats(config.name, declared):
            declared.absent.append(Absent(join(top, glob), Place(split, config.name)))
            present.add((config.name, split))
    _assign(matched, declared)
    return declared


def _match(glob: str, names: list[str], top: str) -> tuple[int, list[str]]:
    """How many names were compared, and those that match."""
    if len(re.findall(r"\*+", glob)) > _MOST_WILDCARDS:
        return 0, []
    offset = len(top) + 1 if top else 0
    literal = _LITERAL_START.match(glob)
    prefix = join(top, literal[0]) if literal else top
    candidates = names[bisect_left(names, prefix.rstrip("/")) : bisect_left(names, prefix + "\U0010ffff")]
    match = compile_glob(glob).fullmatch
    return len(candidates), [name for name in candidates if match(name[offset:])]


def _repeats(config: str, declared: CardPlaces) -> bool:
    """Whether its name says that it repeats the others. A default config is no excerpt, even if called `samples`."""
    role = REPEATING_CONFIG.role_of(config)
    return role == "union" or (role is not None and config != declared.default)


def _assign(matched: dict[str, dict[str, str | None]], declared: CardPlaces) -> None:
    proper = [name for name, files in matched.items() if files and not _repeats(name, declared)]
    elsewhere = {file for name in proper if name != declared.default for file in matched[name]}
    if declared.default in proper:
        # The default comes first, unless the other configs merely divide it among them.
        proper.remove(declared.default)
        proper.insert(len(proper) if elsewhere >= matched[declared.default].keys() else 0, declared.default)
    for name in [*proper, *sorted(matched.keys() - proper)]:
        files = matched[name]
        # An `all` that names the other configs' own files is no copy, and what only it names is counted.
        counted = name in proper or (
            REPEATING_CONFIG.role_of(name) == "union" and (not proper or not files.keys().isdisjoint(declared.places))
        )
        places = {split: Place(split, name, counted=counted) for split in set(files.values())}
        declared.places.update((file, places[split]) for file, split in files.items() if file not in declared.places)
    if not any(place.counted for place in declared.places.values()):
        declared.places = {file: Place(place.split, place.part) for file, place in declared.places.items()}
