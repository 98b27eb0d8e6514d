"""Many stretches of a buffer at once, given as an array of starts and one of ends."""

from typing import Any

import numpy as np


def positions_in(starts: Any, ends: Any) -> tuple[Any, Any]:
    """Every position of every span, and the span that each belongs to. A span that ends before it starts has none."""
    sizes = np.maximum(ends - starts, 0)
    spans = np.repeat(np.arange(len(sizes)), sizes)
    return np.arange(len(spans)) + np.repeat(starts - (np.cumsum(sizes) - sizes), sizes), spans


def joined(buffer: bytes, starts: Any, ends: Any, between: bytes = b"") -> bytes:
    return between.join([buffer[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)])


def widened(opens: Any, size: int) -> Any:
    """For each position, whether it lies in a span of that size, given whether one opens there."""
    within, width = opens.copy(), 1
    while width < size:
        step = min(width, size - width)
        within[step:] = within[step:] | within[:-step]
        width += step
    return within
