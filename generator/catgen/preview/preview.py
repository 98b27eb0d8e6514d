"""Everything in a descriptor that shows the data's own values."""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

from catgen.formats.base import Document, Range
from catgen.formats.base.values import RawRow
from catgen.frozen import frozen
from catgen.model.cells import Row
from catgen.model.facts import Field, TokenSample
from catgen.model.limits import MEASURED_FIELDS
from catgen.model.record import Drawn
from catgen.preview.cells import CellMaker
from catgen.preview.media import Damaged, complete_media_cells
from catgen.preview.scrub import each_text, shortened
from catgen.preview.statistics import stats_of
from catgen.preview.tokens import token_samples

_MOST_LABELS = 1000


class MeasuredRows(NamedTuple):
    rows: Sequence[RawRow]
    drawn: Drawn | None
    """None if they are all the dataset's."""


@frozen
class Preview:
    fields: list[Field]
    rows: list[Row]
    tokens: list[TokenSample]
    assets: dict[str, bytes]
    shortfalls: tuple[str, ...]
    lacked_tokenizer: bool
    damaged: Damaged
    """The sampled pictures and sounds that do not decode."""


def make_preview(
    fields: Sequence[Field],
    *,
    shown: Sequence[RawRow],
    measured: MeasuredRows,
    documents: Sequence[Document],
    ranges: Mapping[str, Range],
    tokenizer: str | None,
) -> Preview:
    maker = CellMaker()
    rows = [maker.row(row) for row in shown]
    damaged: Damaged = []
    assets, undecoded_media = complete_media_cells(maker.media, damaged)
    tokens, undecoded_tokens = token_samples(documents, shown, tokenizer)
    described = [
        _described(
            field, measured if position < MEASURED_FIELDS else MeasuredRows((), None), ranges.get(field.name), damaged
        )
        for position, field in enumerate(fields)
    ]
    shortfalls = (*undecoded_media, *undecoded_tokens)
    return Preview(described, rows, tokens, assets, shortfalls, bool(undecoded_tokens), damaged)


def _described(field: Field, measured: MeasuredRows, whole: Range | None, damaged: Damaged) -> Field:
    try:
        values = list(map(itemgetter(field.name), measured.rows))
    except KeyError:
        values = [row.get(field.name) for row in measured.rows]
    try:
        stats = stats_of(field, values, whole, damaged, measured.drawn)
    except (TypeError, ValueError, ArithmeticError):  # values unlike their field's type cost only its statistics
        stats = None
    if (more := len(field.labels) - _MOST_LABELS) > 0:
        field = field.model_copy(update={"labels": field.labels[:_MOST_LABELS], "more_labels": more})
    return each_text(field, shortened).model_copy(update={"stats": stats})
