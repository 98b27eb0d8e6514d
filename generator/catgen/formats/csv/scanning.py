"""Counting the rows of well-formed CSV without parsing them, on one bit for each byte."""

import re
from typing import Any, NamedTuple

from catgen.formats.csv.rows import Syntax


class Scanned(NamedTuple):
    rows: int
    lines: int
    size: int
    """The bytes of these rows. What follows is an unfinished row."""


def scan(data: bytes, syntax: Syntax) -> Scanned | None:
    """Count from the start of a row. None if anything is irregular, and the rows have to be parsed."""
    import numpy as np

    if syntax.escaped and b"\\" in data:
        data = data.replace(b"\\\\", b"__").replace(b'\\"', b"__")
    array = np.frombuffer(data, np.uint8)
    found = np.empty(-(-len(data) // 64) * 64, bool)
    found[len(data) :] = False

    def bits(char: str) -> Any:
        if char.encode() not in data:
            return np.zeros(len(found) // 64, "<u8")
        np.equal(array, ord(char), out=found[: len(data)])
        return np.packbits(found, bitorder="little").view("<u8")

    feeds, returns, separators = bits("\n"), bits("\r"), bits(syntax.separator)
    quotes = bits('"') if syntax.quoted else np.zeros_like(feeds)
    inside = _between_quotes(quotes) if _any(quotes) else quotes
    outside = ~inside
    breaks = (feeds | returns) & outside
    words = (breaks != 0).nonzero()[0]
    if not len(words):
        return None
    last = int(words[-1])
    top = int(breaks[last]).bit_length()
    size = last * 64 + top
    if size == len(data) and data.endswith(b"\r"):  # its LF may be in the next chunk
        return scan(data[:-1], syntax)

    def in_whole_rows(bits: Any) -> Any:
        """It changes `bits`."""
        bits[last] &= np.uint64(2**top - 1)
        bits[last + 1 :] = 0
        return bits

    between_cells = separators & outside
    edges = breaks | between_cells | quotes
    stray = quotes & inside & ~_after(edges, first=1) | _after(quotes & outside) & ~edges
    glued = syntax.separator == "\t" and _any(separators & inside) and _any(feeds & inside)
    if glued or _any(in_whole_rows(stray)):
        return None
    starts = in_whole_rows(_after(breaks, first=1) & ~breaks)
    rows = _ones(starts)
    if _ones(in_whole_rows(between_cells)) != rows * (syntax.width - 1):
        return None
    opens_quoted = starts & quotes
    if syntax.width == 1 or _any(starts & separators) or (_any(opens_quoted) and _any(_after(opens_quoted) & quotes)):
        blank = re.escape(syntax.separator.encode()) + (b'"' if syntax.width > 1 else b"")
        end = b"\n" if b"\n" in data else b"\r"
        if re.search(rb"%b[%b \t]++[\r\n]" % (end, blank), end + data[:size]):
            return None
    line_ends = returns | feeds & ~_after(returns) if b"\r" in data else feeds
    return Scanned(rows, _ones(in_whole_rows(line_ends)), size)


def _any(bits: Any) -> bool:
    """Several times faster than `any`, which first makes a truth value of each word."""
    return bool(bits.max(initial=0))


def _after(bits: Any, first: int = 0) -> Any:
    """The bits of the bytes that follow these."""
    moved = bits << 1
    moved[1:] |= bits[:-1] >> 63
    moved[:1] |= first
    return moved


def _between_quotes(quotes: Any) -> Any:
    """The bits from each opening quote up to its closing one: a running parity."""
    import numpy as np

    inside = quotes.copy()
    for shift in (1, 2, 4, 8, 16, 32):
        inside ^= inside << shift
    inside[1:] ^= -np.bitwise_xor.accumulate(inside[:-1] >> 63)
    return inside


def _ones(bits: Any) -> int:
    import numpy as np

    if hasattr(np, "bitwise_count"):  # from NumPy 2 on
        return int(np.bitwise_count(bits).sum(dtype=np.uint32))
    return int(np.count_nonzero(np.unpackbits(bits.view(np.uint8))))
