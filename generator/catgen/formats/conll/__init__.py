"""CoNLL and its kin: a word a line, in columns, and a blank line after each sentence."""

from collections.abc import Iterator, Sequence
from itertools import islice

from catgen.conventions.files import suffix_of
from catgen.formats._shared.charsets import decode
from catgen.formats._shared.compression import read_head
from catgen.formats._shared.decoding import Content, head_text, open_text
from catgen.formats._shared.faults import cut_record, too_long
from catgen.formats._shared.fields import infer_fields
from catgen.formats._shared.lines import BLANK_LINE, FaultyLines, paragraph_pieces
from catgen.formats._shared.text_lines import decoded_lines
from catgen.formats.base import (
    HEAD_BYTES,
    Batch,
    Count,
    Format,
    Manual,
    NeedsCatgen,
    Piece,
    Plan,
    Select,
    Shard,
    batches,
)
from catgen.formats.conll.columns import WordColumns, columns_of, holds_sentences, may_be_one_long_sentence
from catgen.formats.conll.sentences import row_of
from catgen.model.facts import Load
from catgen.model.limits import RECORD_BYTES
from catgen.storage.files import File, Source

_LONG_HEAD_BYTES = 65_536
_TYPED_SENTENCES = 20


class Conll(Format[None]):
    kind = "conll"
    manual = Manual(
        "A word a line in regular columns, with a blank line after each sentence, whatever its name; CoNLL-U",
        "Sentences, without `-DOCSTART-` and comments",
        "A full pass",
    )
    suffixes = (".conll", ".conllu", ".conllx", ".conllup", ".iob", ".iob2", ".bio", ".bmes")
    vague_suffixes = (".iob", ".bio")  # also for a sentence a line
    unit = "sentence"
    modality = ("text",)
    plain_text = True
    schemaless = True
    allows_empty = True

    def recognises(self, file: File, head: bytes) -> bool:
        suffix = suffix_of(file.basename)
        if (text := head_text(head)) is None or (suffix == ".csv" and b"\t" not in text):
            return False
        if suffix in self.suffixes and suffix not in self.vague_suffixes:
            return True
        whole = len(head) < HEAD_BYTES
        if BLANK_LINE.search(text) and holds_sentences(_whole_lines(text, whole=whole)):
            return True
        if whole or not may_be_one_long_sentence(_whole_lines(text[:1024], whole=False)):
            return False
        more = read_head(file, _LONG_HEAD_BYTES)
        return holds_sentences(_whole_lines(head_text(more) or b"", whole=len(more) < _LONG_HEAD_BYTES))

    def rows(self, shard: Shard[None], select: Select) -> Iterator[Batch]:
        with open_text(shard.file) as content:
            columns = _columns(content)
            sentences = columns.sentences(_checked_lines(content, columns, select.piece, FaultyLines()))
            rows = (row_of(columns, *each) for each in islice(sentences, select.start, None))
            yield from batches(rows, select, first=select.start)

    def pieces(self, shard: Shard[None], size: int) -> Sequence[Piece]:
        with open_text(shard.file) as content:
            return paragraph_pieces(content, size)

    def count(self, shard: Shard[None], limit: int | None) -> Count:
        with open_text(shard.file, limit) as content:
            columns, ragged = _columns(content), FaultyLines()
            sentences = columns.sentences(_checked_lines(content, columns, None, ragged))
            first = [row_of(columns, *each) for each in islice(sentences, _TYPED_SENTENCES)]
            found = len(first) + sum(1 for _ in sentences)
            return Count(
                round(found * content.scale()) if content.stopped else found,
                estimated=content.stopped,
                fields=infer_fields(first),
                problems=ragged.problems(shard.file, "malformed", "has more or fewer than ten columns; check its tabs"),
                encoding=content.named_encoding,
            )

    def load(self, plan: Plan, source: Source) -> Load | None:
        raise NeedsCatgen("One row a sentence, with a list for each column.")


def _whole_lines(text: bytes, *, whole: bool) -> list[str]:
    lines = decode(text if whole else text[: text.rfind(b"\n") + 1]).split("\n")
    return [line.removesuffix("\r") for line in lines]


def _columns(content: Content) -> WordColumns:
    start = content.head[: _LONG_HEAD_BYTES // 4]
    return columns_of(_whole_lines(start, whole=b"\n" not in start))


def _checked_lines(content: Content, columns: WordColumns, piece: Piece | None, ragged: FaultyLines) -> Iterator[str]:
    """The lines, up to a sentence that is too long or a last line that stops short."""
    size, universal = 0, columns.universal and columns.tabbed
    for number, (line, ended) in enumerate(decoded_lines(content, piece), 1):
        if not line.strip():
            size = 0
        elif (size := size + len(line) + 64) > RECORD_BYTES:  # 64: about what Python adds to each line
            raise too_long()
        elif not ended and not line.startswith(("#", "-DOCSTART-")) and len(columns.cells(line)) < columns.width:
            raise cut_record()
        elif universal and line[0] != "#" and line.rstrip().count("\t") != columns.width - 1:
            ragged.add(number)
        yield line
