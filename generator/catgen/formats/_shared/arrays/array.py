"""One stored array."""

import math
from collections.abc import Callable
from typing import Any

from catgen.frozen import frozen


@frozen
class StoredArray:
    path: str
    """Its key in the file, with slashes between groups."""
    shape: tuple[int, ...]
    dtype: Any
    """A NumPy dtype."""
    read: Callable[[int, int], Any]
    """Gives the rows from a start to a stop as an array, or an `Omitted`. Raises `Damage`.

    Where only reading tells how large rows are, it may give fewer, but never none.
    """
    native: str | None = None
    """The format's name for the type of its items, where that is not NumPy's."""
    step: int = 1
    """So many rows are unpacked together, so reading fewer costs as much."""
    preview_rows: int | None = None
    """Set where a preview can afford only so many of the first rows."""

    @property
    def size(self) -> int:
        return math.prod(self.shape) * max(int(self.dtype.itemsize), 1)

    @property
    def row_size(self) -> int:
        return math.prod(self.shape[1:]) * max(int(self.dtype.itemsize), 1)
