"""datatrove's tokenized files: bare tokens in `x.ds`, running totals in `x.ds.index`, notes in `x.ds.metadata`."""

import re
import struct
from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO

from catgen.formats._shared.binary.documents import STRETCH, TokenFile, note_dtypes, width_of
from catgen.formats._shared.faults import cut, malformed
from catgen.formats._shared.row_ranges import even_pieces, selected_rows, whole_piece
from catgen.formats._shared.seekable import read_at
from catgen.formats.base import (
    Absent,
    Batch,
    Budget,
    Contents,
    Count,
    Damage,
    Format,
    Manual,
    NeedsCatgen,
    Piece,
    Plan,
    Role,
    Sample,
    Select,
    Shard,
)
from catgen.frozen import frozen
from catgen.model.facts import Card, Load
from catgen.overlap import overlap
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

_NAME = lazy_regex(r"(.+\.ds)(?:\.index|\.metadata)?", re.DOTALL)
_METADATA = lazy_regex(r"([^\n]*?)(?:\|([24]))*\r?\n(\d{1,18})\r?\n")
_METADATA_BYTES = 8192


@frozen
class DatatroveMetadata:
    """What `x.ds.metadata` says. Where it gives no width in bytes, the plan works that out from the index."""

    tokenizer: str | None = None
    width: int | None = None
    tokens: int | None = None


DatatroveShard = Shard[DatatroveMetadata | None]


def _read_metadata(file: File | None) -> DatatroveMetadata:
    found = _METADATA.match(file.read(0, _METADATA_BYTES).decode(errors="replace")) if file else None
    if not found:
        return DatatroveMetadata()
    tokenizer = None if found[1] in ("", "Unknown Tokenizer") else found[1]
    return DatatroveMetadata(tokenizer, int(found[2]) if found[2] else None, int(found[3]))


def _indexed(index: File) -> Count:
    if index.size % 8:
        raise cut("inside an entry")
    return Count(index.size // 8, int.from_bytes(index.read(index.size - 8), "little"))


def _document_starts(index: BinaryIO, documents: range) -> Iterator[int]:
    """The token at which each of these documents starts: the index has the end of the one before."""
    if 0 in documents:
        yield 0
    for at in range(max(documents.start, 1), documents.stop, STRETCH):
        length = 8 * min(STRETCH, documents.stop - at)
        if len(ends := read_at(index, 8 * (at - 1), length)) < length:
            raise cut()
        yield from struct.unpack(f"<{length // 8}Q", ends)


def _companion(shard: DatatroveShard, suffix: str) -> File | None:
    return next((file for file in shard.companions if file.name.endswith(suffix)), None)


def _token_file(shard: DatatroveShard) -> TokenFile | None:
    return TokenFile(shard.file, f"uint{8 * shard.hints.width}") if shard.hints and shard.hints.width else None


def _measure(shard: DatatroveShard) -> DatatroveShard:
    """The shard with its count or its damage, and with its notes as hints."""
    file, index = shard.file, _companion(shard, ".index")
    notes = _read_metadata(_companion(shard, ".metadata"))
    declared = Count(None, notes.tokens)
    try:
        if index:
            declared = _indexed(index)
            assert declared.tokens is not None
            if notes.tokens is not None and declared.tokens != notes.tokens:
                short = declared.tokens < notes.tokens
                raise cut("before its last document") if short else malformed("disagrees with its .metadata")
    except Damage as damage:
        return replace(shard, hints=notes, damage=damage.problem(index.name if index else file.name))
    tokens = declared.tokens
    if tokens is None:  # a bare file, in which not even the size of a token is known
        return replace(shard, hints=notes, known=declared)
    width = notes.width or (4 if file.size > 2 * tokens else 2)
    shard = replace(shard, hints=replace(notes, width=width), declared=declared)
    if file.size == tokens * width:
        return replace(shard, known=declared)
    if file.size < tokens * width:
        return replace(shard, damage=cut("before its last token").problem(file.name))
    return replace(shard, declared=None, damage=malformed("holds more tokens than its index says").problem(file.name))


def _measure_if_readable(shard: DatatroveShard) -> DatatroveShard:
    try:
        return _measure(shard)
    except OSError:
        return shard  # counting meets the error again, and reports it


class Datatrove(Format[DatatroveMetadata | None]):
    kind = "datatrove"
    manual = Manual(
        recognised="`x.ds` with `x.ds.index` or `x.ds.metadata`",
        counted="Documents and tokens in the index, checked against the file's size",
        cost="Two small reads a shard",
    )
    version = 2
    suffixes = (".ds", ".index", ".metadata")
    vague_suffixes = (".index", ".metadata")
    side_files = (".index", ".loss")
    role = Role.STORE
    unit = "document"
    token_store = True

    def recognises(self, file: File, head: bytes) -> bool:
        return _NAME.fullmatch(file.basename) is not None

    def plan(self, contents: Contents) -> Plan:
        source = contents.source
        names = dict.fromkeys(found[1] for file in source.files if (found := _NAME.fullmatch(file.name)))
        given = {file.folder for file in contents.files}
        shards: list[DatatroveShard] = []
        lacking = []
        for name in names:
            folder, _, basename = name.rpartition("/")
            if folder not in given or basename.startswith("._"):
                continue
            if not (file := source.get(name)):
                lacking.append(name)
                continue
            place = contents.place(name)
            if name.endswith("_unshuffled.ds") and source.get(name.removesuffix("unshuffled.ds") + "shuffled.ds"):
                place = replace(place, counted=False)
            companions = filter(None, (source.get(f"{name}.index"), source.get(f"{name}.metadata")))
            shards.append(Shard(self.kind, file, place, tuple(companions)))
        plan = Plan(self.kind, overlap(_measure_if_readable, shards))
        for name in lacking:
            _note_absent(plan, name, contents)
        if any(_companion(shard, ".index") for shard in shards):
            unindexed = [shard for shard in shards if not _companion(shard, ".index") and shard.place.counted]
            plan.absent += [Absent(f"{shard.file.name}.index", shard.place) for shard in unindexed]

        notes = [shard.hints for shard in self.own_shards(plan) if shard.hints]
        if tokenizer := next((each.tokenizer for each in notes if each.tokenizer), None):
            plan.card = Card(tokenizer=tokenizer)
        note_dtypes(plan, (f"uint{8 * width}" for width in sorted(each.width for each in notes if each.width)))
        return plan

    def count(self, shard: DatatroveShard, limit: int | None) -> Count:
        measured = _measure(shard)
        if measured.damage:
            raise Damage.of(measured.damage)
        return measured.known or Count(None)

    def rows(self, shard: DatatroveShard, select: Select) -> Iterator[Batch]:
        shard = shard if shard.hints else _measure(shard)
        if not (tokens := _token_file(shard)):
            cause = "has no sound .index or .metadata to give the size of its tokens; copy those beside it"
            raise Damage("unreadable", cause)
        if index := _companion(shard, ".index"):
            wanted = selected_rows(select, index.size // 8)
            with index.open() as stream:
                bounds = _document_starts(stream, range(wanted.start, wanted.stop + 1) if wanted else wanted)
                yield from tokens.documents(bounds, select, shard.damage)
        else:
            yield from tokens.runs(shard.file.size // width_of(tokens.dtype), select, shard.damage)

    def pieces(self, shard: DatatroveShard, size: int) -> list[Piece]:
        if shard.damage or not (tokens := _token_file(shard)):
            return whole_piece(shard.file.size)
        width = width_of(tokens.dtype)
        if not (index := _companion(shard, ".index")):
            return tokens.pieces_of_runs(shard.file.size // width, size)
        with index.open() as stream:
            return even_pieces(
                index.size // 8, lambda row: width * next(_document_starts(stream, range(row, row + 1))), size
            )

    def sample(self, shard: DatatroveShard, budget: Budget) -> Sample:
        return super().sample(shard, budget) if _token_file(shard) else Sample()

    def load(self, plan: Plan, source: Source) -> Load | None:
        widths = {shard.hints.width for shard in self.own_shards(plan) if shard.hints and shard.hints.width}
        option = f"(path, seq_len, token_size={widths.pop()})" if len(widths) == 1 else ""
        raise NeedsCatgen(f"One row a document. For windows of one length, use DatatroveFileDataset{option}.")


def _note_absent(plan: Plan, name: str, contents: Contents) -> None:
    """Plan an `.index` or `.metadata` whose `.ds` is absent. `all.ds.metadata` beside `000_all.ds` is only a total."""
    index, tokens = contents.source.get(f"{name}.index"), _read_metadata(contents.source.get(f"{name}.metadata")).tokens
    folder, _, basename = name.rpartition("/")
    merged = re.compile(rf"\d+_{re.escape(basename)}")
    pieces = [shard for shard in plan.shards if shard.file.folder == folder and merged.fullmatch(shard.file.basename)]
    if index or not pieces:
        declared = _indexed(index) if index and not index.size % 8 else Count(None, tokens)
        plan.absent.append(Absent(name, contents.place(name), declared))
    elif not plan.absent and all(shard.known for shard in pieces):
        held = sum(shard.known.tokens or 0 for shard in pieces if shard.known)
        if tokens and held and tokens > held:
            plan.absent.append(Absent(name, contents.place(name)))
