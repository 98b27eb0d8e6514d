"""A hash of each row's content, which is the same in every format and under any field names.

The content is the row's prose, with case and white space ignored, and its media's bytes or its token ids; failing
those, all its values. The hashes of its fields are added up, so their order does not matter.
"""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

import numpy as np
from xxhash import xxh3_64, xxh3_64_digest, xxh3_64_intdigest

from catgen.formats._shared.magic import media_type_of
from catgen.formats.base.values import MediaFile, Omitted, Pairs, Pixels
from catgen.profiling.content import BatchContent
from catgen.profiling.texts import ends_of
from catgen.storage.files import File

_EMPTY = xxh3_64_intdigest(b"")
_BY_VALUES = np.uint64(1)
"""This bit marks a row that has no prose, media or tokens."""
_ARRANGEMENT = np.uint64(0xFFFE)
"""In such a row these bits say which field holds which value, since `0, 1` is no repeat of `1, 0`."""
_BLOCK_BYTES = 1 << 22
_LONGEST_NUMBER = 32


def row_hashes(content: BatchContent) -> Any:
    """An array with one for each row, and 0 for a blank one."""
    hashes = np.zeros(content.size, np.uint64)
    squeezed = content.folded.squeezed
    ends = ends_of(squeezed)
    texts = text_hashes(map(squeezed.__getitem__, map(slice, [0, *(ends + 1).tolist()], ends.tolist())))
    np.add.at(hashes, content.text_rows[texts != _EMPTY], texts[texts != _EMPTY])
    np.add.at(hashes, *_arrays((row, _media_hash(medium.content)) for row, medium in content.media()))
    if not content.prose and content.token_ids:
        ids = enumerate(np.ascontiguousarray(each, np.int64) for each in content.token_ids[1])
        np.add.at(hashes, *_arrays((row, xxh3_64_intdigest(each.data)) for row, each in ids if each.size))
    return hashes & ~_BY_VALUES | (0 if hashes.all() else _by_values(content, hashes == 0))


def across_datasets(hashes: Any) -> Any:
    """The hashes less what depends on the names of fields."""
    return np.where(hashes & _BY_VALUES, hashes & ~_ARRANGEMENT, hashes)


def value_hashes(values: Sequence[Any]) -> Any:
    """A hash of each value, in which case and white space do count."""
    return text_hashes(_spelling(value, exact=True) for value in values)


def text_hashes(texts: Iterable[bytes]) -> Any:
    return np.frombuffer(b"".join(map(xxh3_64_digest, texts)), ">u8").astype(np.uint64)


def _arrays(pairs: Iterable[tuple[int, int]]) -> tuple[Any, Any]:
    held = list(pairs)
    return np.array([row for row, _ in held], np.intp), np.array([value for _, value in held], np.uint64)


def _media_hash(content: bytes | File | Pixels) -> int:
    if not isinstance(content, File):
        return xxh3_64_intdigest(content.data if isinstance(content, Pixels) else content)
    digest = xxh3_64()
    with content.open() as stream:
        while block := stream.read(_BLOCK_BYTES):
            digest.update(block)
    return digest.intdigest()


def _by_values(content: BatchContent, is_wanted: Any) -> Any:
    total, arranged = np.zeros(content.size, np.uint64), np.zeros(content.size, np.uint64)
    wanted = is_wanted.tolist()
    for column in content.columns:
        if column.is_top:
            spelt = (
                (row, _spelling(value)) for row, value in zip(column.rows, column.values, strict=True) if wanted[row]
            )
            rows, hashes = _arrays((row, xxh3_64_intdigest(spelling)) for row, spelling in spelt if spelling)
            total[rows] += hashes
            arranged[rows] += hashes * np.uint64(xxh3_64_intdigest(_spelling(column.path)) | 1)
    return np.where(total, total & ~_ARRANGEMENT | (arranged >> np.uint64(48)) & _ARRANGEMENT | _BY_VALUES, total)


def _spelling(value: Any, *, exact: bool = False) -> bytes:
    """One for the same value in every format: a CSV's `1.0` is Parquet's 1. Empty for a null."""
    if value is None or isinstance(value, Omitted):
        return b""
    if isinstance(value, str):
        if len(value) <= _LONGEST_NUMBER and value[-1:].isdigit():
            try:
                return _spelling(int(value) if value.isdecimal() else float(value))
            except ValueError:
                pass
        is_folded = not exact or value in ("True", "False")
        return ("".join(value.lower().split()) if is_folded else value).encode(errors="replace")
    if isinstance(value, float | Decimal):
        number = float(value)
        return b"" if number != number else b"%d" % number if number.is_integer() else b"%r" % number
    if isinstance(value, np.ndarray | np.generic):
        is_numeric = value.ndim and value.dtype.kind in "biuf"
        return np.ascontiguousarray(value, np.float64).tobytes() if is_numeric else _spelling(value.tolist())
    if isinstance(value, dict | Pairs):
        members = value.values() if isinstance(value, dict) else (item for _, item in value.entries)
        return b"\0".join(sorted(filter(None, (_spelling(each, exact=exact) for each in members))))
    if isinstance(value, list | tuple):
        is_numeric = all(type(item) in (int, float, bool) and abs(item) < 2**63 for item in value)
        return (
            _spelling(np.array(value, np.float64))
            if is_numeric
            else b"\1".join(_spelling(each, exact=exact) for each in value)
        )
    if isinstance(value, MediaFile):
        return b"%x" % _media_hash(value.file)
    if isinstance(value, bytes) and media_type_of(value):
        return b"%x" % _media_hash(value)
    if isinstance(value, int) and value.bit_length() > 8 * _LONGEST_NUMBER:
        return b"%x" % value
    return value if isinstance(value, bytes) else "".join(str(value).lower().split()).encode()
