"""Guesses about which files count, as doubts whose choices carry the `read` keys that select them."""

import glob
from collections.abc import Sequence
from dataclasses import dataclass, field

from catgen.formats._shared.snippets import relative_patterns
from catgen.model.facts import Choice, Doubt
from catgen.model.paths import join
from catgen.model.people import Read
from catgen.planning.keys import FileKeys
from catgen.planning.tables import TableFiles
from catgen.planning.uncounted import pattern_of
from catgen.storage.files import File, Source

_MOST_NAMED = 3
_MANY_TABLES = 20


@dataclass(slots=True)
class Guesses:
    """The files that each guess is about, by the sentence that states it with `{}` in their place."""

    left_out: dict[str, list[File]] = field(default_factory=dict)
    counted: dict[str, list[File]] = field(default_factory=dict)
    alternatives: dict[str, dict[str, list[File]]] = field(default_factory=dict)
    """Counted files of which only one set may be meant, by each set's name."""

    def note(self, sentence: str, files: Sequence[File], *, counted: bool) -> None:
        (self.counted if counted else self.left_out).setdefault(sentence, []).extend(files)

    def note_alternatives(self, sentence: str, by_name: dict[str, list[File]]) -> None:
        self.alternatives[sentence] = by_name

    def doubts(self, groups: Sequence[TableFiles], source: Source) -> list[Doubt]:
        if not (self.left_out or self.counted or self.alternatives):
            return []
        counted = [file for group in groups if group.counted for file in group.all_files]
        names = {file.name for file in counted}
        doubts = []
        for sentence, noted in self.left_out.items():
            if files := [file for file in noted if file.name not in names]:
                readings = {"without them": counted, "with them": [*counted, *files], "only them": files}
                if len(every := _whole_collection(groups)) > len(counted) + len(files):
                    readings["every table"] = every
                doubts.append(_doubt(sentence, files, readings, source))
        for sentence, noted in self.counted.items():
            suspects = set(noted)
            if (rest := [file for file in counted if file not in suspects]) and len(rest) < len(counted):
                doubts.append(_doubt(sentence, noted, {"with them": counted, "without them": rest}, source))
        for sentence, by_name in self.alternatives.items():
            readings = {"all of them": counted} | {f"only {name}": files for name, files in by_name.items()}
            doubts.append(_doubt(sentence, counted, readings, source))
        return doubts


def _whole_collection(groups: Sequence[TableFiles]) -> list[File]:
    """Where many tables are counted, they and all others of their format, since each may be a task of its own."""
    counted = [group for group in groups if group.counted]
    if len({group.table for group in counted}) < _MANY_TABLES:
        return []
    return [file for group in groups if group.kind == counted[0].kind for file in group.all_files]


def _doubt(sentence: str, about: list[File], readings: dict[str, list[File]], source: Source) -> Doubt:
    named = (
        ", ".join(file.name for file in about)
        if len(about) <= _MOST_NAMED
        else f"{len(about):,} files ({pattern_of(about)})"
    )
    choices = [Choice(reading=each, keys={"read": _selecting(files, source)}) for each, files in readings.items()]
    return Doubt(message=sentence.format(named), choices=choices)


def _selecting(files: list[File], source: Source) -> dict[str, list[str]]:
    """The `read` keys that select these files and no others."""
    wanted = set(files)
    files = sorted(wanted, key=lambda file: file.name)
    if exact := relative_patterns(files, source):
        return {"files": exact}
    wide = _wide_globs(files)
    keys = FileKeys(Read(files=wide))
    unwanted = [file for file in source.files if file not in wanted and keys.allows(file.name)]
    if not unwanted:
        return {"files": wide}
    if len(unwanted) < len(files) and not source.home.read.skip:  # a person's own `skip` must not be replaced
        return {"files": wide, "skip": relative_patterns(unwanted, source) or _names(unwanted)}
    return {"files": _names(files)}


def _wide_globs(files: list[File]) -> list[str]:
    """One for each depth and suffix."""
    shapes = {(file.name.count("/"), file.basename[file.basename.rfind(".") :]) for file in files}
    return [join("/".join("*" * depth), f"*{glob.escape(ending)}") for depth, ending in sorted(shapes)]


def _names(files: list[File]) -> list[str]:
    return [glob.escape(file.name) for file in files]
