"""Dolma's layout: `attributes/<tagger>/` mirrors `documents/` file for file and row for row."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from catgen.conventions.files import is_junk, natural_key, parts_of, suffix_of
from catgen.formats._shared.faults import malformed
from catgen.formats._shared.joined_lines import JoinedLines, blaming, count_lines, records_of
from catgen.formats.base import Absent, Contents, Count, Damage, Folder, Format, Manual, Piece, Plan, Select, Shard
from catgen.formats.base.values import RawRow
from catgen.formats.jsonl import JsonLines
from catgen.model.paths import join
from catgen.storage.files import File, Source

_DOCUMENTS, _ATTRIBUTES = "documents", "attributes"
_SUFFIXES = (".json", ".jsonl")


class Dolma(JoinedLines[None]):
    kind = "dolma"
    manual = Manual(
        "`attributes/` beside `documents/`; listed as `jsonl`, with the taggers in the details",
        "The documents, checked against the files of their attributes",
        "A full pass",
    )
    unit = "document"
    markers = (_ATTRIBUTES,)
    allows_empty = True

    def claims(self, folder: Folder) -> bool:
        if not {_DOCUMENTS, _ATTRIBUTES} <= set(folder.folders) or any(map(_is_lines, folder.files_in(_ATTRIBUTES))):
            return False
        names = folder.files_in(_DOCUMENTS)
        return not names or any(map(_is_lines, names))

    def plan(self, contents: Contents) -> Plan:
        plan = Plan(JsonLines.kind, unit=self.unit)
        taggers: set[str] = set()
        for folder in contents.folders:
            mirrors: dict[str, list[File]] = {}
            for name, file in _lines_under(contents.source, join(folder, _ATTRIBUTES)):
                tagger, _, mirrored = name.partition("/")
                mirrors.setdefault(mirrored, []).append(file)
                taggers.add(tagger)
            for name, file in _lines_under(contents.source, join(folder, _DOCUMENTS)):
                own = tuple(mirrors.pop(name, ()))
                cost = sum(each.size for each in (file, *own))
                plan.shards.append(Shard(self.kind, file, contents.place(file.name), own, cost=cost))
            for name in mirrors:
                path = join(folder, f"{_DOCUMENTS}/{name}")
                plan.absent.append(Absent(path + mirrors[name][0].name.rpartition(name)[2], contents.place(path)))
        plan.details = {"layout": "Dolma", "taggers": sorted(taggers)}
        return plan

    def count(self, shard: Shard[None], limit: int | None) -> Count:
        count = super().count(shard, limit)
        problems = list(count.problems)
        documents = count.samples or 0
        for file in shard.companions if limit is None else ():
            try:
                held = count_lines(file).samples or 0
            except Damage as damage:  # the documents are still all there
                problems.append(damage.problem(file.name))
                continue
            if held > documents:
                raise malformed(f"has {documents:,} documents, and {file.name} describes {held:,}")
            if held < documents:
                problems.append(malformed(f"describes {held:,} of {documents:,} documents").problem(file.name))
        return replace(count, problems=problems)

    def pieces(self, shard: Shard[None], size: int) -> Sequence[Piece]:
        return Format.pieces(self, shard, size) if shard.companions else super().pieces(shard, size)

    def completed(self, shard: Shard[None], rows: Iterator[RawRow], select: Select) -> Iterator[RawRow]:
        wanted = shard.companions if select.wants(_ATTRIBUTES) else ()
        mirrors = [(file, records_of(file, Select(start=select.start, stop=select.stop))) for file in wanted]
        for row in rows:
            for file, records in mirrors:
                with blaming(file):
                    record = next(records, None)
                    if record is None or record.get("id") != row.get("id"):
                        raise malformed("does not follow the order of the documents")
                parts = (each for each in (row.get(_ATTRIBUTES), record.get(_ATTRIBUTES)) if isinstance(each, dict))
                row[_ATTRIBUTES] = {key: value for each in parts for key, value in each.items()}
            yield row


def _is_lines(name: str) -> bool:
    return suffix_of(name) in _SUFFIXES and not is_junk(name)


def _lines_under(source: Source, folder: str) -> Iterator[tuple[str, File]]:
    """Each file with its path below the folder, less the ending, in which a tagger's output may differ."""
    for file in sorted(source.under(folder), key=lambda file: natural_key(file.name)):
        if _is_lines(file.basename):
            yield join(file.folder, parts_of(file.basename).stem).removeprefix(f"{folder}/"), file
