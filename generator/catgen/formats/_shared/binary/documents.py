"""The documents of a file of bare token ids."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import Any

from catgen.formats._shared.binary.cursor import open_cursor
from catgen.formats._shared.faults import malformed
from catgen.formats._shared.row_ranges import even_pieces, selected_rows
from catgen.formats.base import SHOWN_IDS, TOKENS, Batch, Damage, Piece, Plan, Select, sized_batches
from catgen.formats.base.values import RawRow, Tensor
from catgen.frozen import frozen
from catgen.model.facts import Problem
from catgen.storage.files import File

RUN_TOKENS = 2048
"""Where nothing marks the documents, each row is a run of so many tokens."""
STRETCH = 8192
"""So many entries of an index of documents are held at a time."""


@frozen
class TokenFile:
    file: File
    dtype: str
    """NumPy's name for it."""
    start: int = 0
    """The byte at which the tokens start."""

    def documents(self, bounds: Iterable[int], select: Select, fault: Problem | None = None) -> Iterator[Batch]:
        """`bounds` has the token at which each selected document starts, and then where the last one ends.

        `fault` is damage that the plan found, to be raised after the last document.
        """
        yield from sized_batches(self._rows(bounds, select), select, first=select.start)
        if fault and not select.budget and select.stop is None:
            raise Damage.of(fault)

    def runs(self, tokens: int, select: Select, fault: Problem | None = None) -> Iterator[Batch]:
        """The same for a file of so many tokens in which no documents are marked."""
        rows = selected_rows(select, -(-tokens // RUN_TOKENS))
        starts = range(rows.start * RUN_TOKENS, rows.stop * RUN_TOKENS, RUN_TOKENS)
        return self.documents(chain(starts, [min(rows.stop * RUN_TOKENS, tokens)]), select, fault)

    def pieces_of_runs(self, tokens: int, size: int) -> list[Piece]:
        width = width_of(self.dtype)
        return even_pieces(-(-tokens // RUN_TOKENS), lambda run: width * min(run * RUN_TOKENS, tokens), size)

    def _rows(self, bounds: Iterable[int], select: Select) -> Iterator[tuple[RawRow, int]]:
        import numpy as np

        dtype = np.dtype(self.dtype)
        width, is_wanted = dtype.itemsize, select.wants(TOKENS)
        with open_cursor(self.file, None) as cursor:
            for start, end in pairwise(bounds):
                if end < start:
                    raise malformed("has an index that runs backwards")
                cursor.skip_to(self.start + start * width)
                if not is_wanted:
                    cursor.skip((end - start) * width)
                    yield {}, 0
                    continue
                length = min(end - start, SHOWN_IDS) if select.budget else end - start
                ids: Any = np.frombuffer(cursor.take(length * width), dtype)
                if dtype.kind == "f":  # Megatron's index may name a float type
                    if not (np.abs(ids) < 2**53).all():
                        raise malformed("holds values that are not tokens")
                    ids = ids.astype(np.int64)
                if select.budget:
                    ids = Tensor(dtype.name, (end - start,), ids.tolist())
                yield {TOKENS: ids}, (end - start) * width


def width_of(dtype: str) -> int:
    """The bytes of one token."""
    import numpy as np

    return int(np.dtype(dtype).itemsize)


def note_dtypes(plan: Plan, dtypes: Iterable[str]) -> None:
    """Put the shards' token type into the details, or a list of them if they differ."""
    if distinct := list(dict.fromkeys(dtypes)):
        plan.details["dtype"] = distinct[0] if len(distinct) == 1 else distinct
