"""One Zarr array. Its shape comes from its metadata file; the library only decodes chunks."""

import json
import math
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

from catgen.formats._shared.arrays.array import StoredArray
from catgen.formats._shared.arrays.tables import UNNAMED
from catgen.formats._shared.indexes.parsing import required_text
from catgen.formats.base import Damage
from catgen.formats.base.values import PICKLE, TOO_LARGE
from catgen.model.limits import RECORD_BYTES
from catgen.model.paths import below
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

_CHUNK = lazy_regex(r"(?:c[/.])?\d+(?:[/.]\d+)*")
_PREVIEW_CHUNKS = 512
_PREVIEW_BYTES = 128_000_000
_TEXT = ("string", "fixed_length_utf32", "null_terminated_bytes", "vlen-utf8")


class ZarrArray:
    """`top` is the folder of the whole hierarchy."""

    def __init__(self, folder: str, metadata: dict[str, Any], top: str) -> None:
        self.folder = folder
        self.metadata = {key: value for key, value in metadata.items() if key != "attributes"}
        self.path = below(top, folder) or UNNAMED
        try:
            self.shape: tuple[int, ...] = tuple(metadata["shape"])
            grid = metadata.get("chunk_grid")
            self.chunks = tuple(grid["configuration"].get("chunk_shape", ()) if grid else metadata["chunks"])
            self.inner_chunks: tuple[int, ...] = _inner_chunks(metadata) or self.chunks
            self.dtype, self.native = _type_of(metadata)
            if not all(
                type(each) is int and 0 <= each < 2**63 for each in self.shape + self.chunks + self.inner_chunks
            ):
                raise ValueError("not a size")
        except (LookupError, TypeError, ValueError, AttributeError, SyntaxError):
            raise Damage("malformed", "does not describe a Zarr array") from None

    def chunk_files(self, source: Source) -> Iterator[File]:
        start = len(self.folder) + bool(self.folder)
        return (file for file in source.under(self.folder) if _CHUNK.fullmatch(file.name, start))

    def short_chunks(self, source: Source) -> Iterator[File]:
        """Chunks that are empty, or that are not compressed and lack some of their values."""
        packed = any(self.metadata.get(key) for key in ("filters", "compressor")) or self.native
        codecs = self.metadata.get("codecs", [{"name": "bytes"}])
        names = [isinstance(each, dict) and each.get("name") for each in codecs] if isinstance(codecs, list) else []
        plain = names == ["bytes"]
        least = math.prod(self.chunks) * self.dtype.itemsize if plain and not packed else 1
        return (file for file in self.chunk_files(source) if file.size < least)

    def stored_in(self, source: Source) -> StoredArray:
        @cache
        def slicer() -> Any:
            from catgen.formats.zarr.store import slicer_of

            return slicer_of(self.metadata, self.folder, source)

        def read(start: int, stop: int) -> Any:
            if "pickle" in json.dumps([self.metadata.get(key) for key in ("codecs", "filters", "compressor")]).lower():
                return PICKLE
            is_huge = math.prod(self.inner_chunks) * self.dtype.itemsize > RECORD_BYTES
            return TOO_LARGE if is_huge else slicer()(start, stop)

        step = max((*self.inner_chunks[:1], 1))
        return StoredArray(self.path, self.shape, self.dtype, read, self.native, step, self._preview_rows())

    def _preview_rows(self) -> int:
        """Each chunk that a row touches is fetched and unpacked whole."""
        if len(self.inner_chunks) != len(self.shape) or not self.shape or not all(self.inner_chunks):
            return 0
        (rows, *others), lengths = self.inner_chunks, self.shape[1:]
        layer_bytes = rows * math.prod(map(max, others, lengths)) * self.dtype.itemsize
        across = math.prod(-(-length // chunk) for length, chunk in zip(lengths, others, strict=True))
        return int(rows * min(_PREVIEW_CHUNKS // max(across, 1), _PREVIEW_BYTES // max(layer_bytes, 1)))


def _inner_chunks(metadata: dict[str, Any]) -> tuple[int, ...]:
    """In a sharded array each file holds many chunks, which are read alone unless another codec wraps the file."""
    codecs: list[Any] = metadata.get("codecs") or []
    if len(codecs) == 1 and isinstance(codecs[0], dict) and codecs[0].get("name") == "sharding_indexed":
        return tuple(codecs[0]["configuration"]["chunk_shape"])
    return ()


def _type_of(metadata: dict[str, Any]) -> tuple[Any, str | None]:
    """A NumPy type for the items, and their native name where NumPy's would mislead."""
    if "data_type" not in metadata:
        told = metadata["dtype"]
        if any(codec["id"] in _TEXT for codec in metadata.get("filters") or ()):
            return np.dtype("U4"), "string"
        return np.dtype(told if isinstance(told, str) else [tuple(member) for member in told]), None
    told = metadata["data_type"]
    name = told if isinstance(told, str) else required_text(told["name"])
    if name in _TEXT:
        return np.dtype("U4"), name
    if re.fullmatch(r"bool|u?int(?:8|16|32|64)|float(?:16|32|64)|complex(?:64|128)|numpy\.\w+64", name):
        return np.dtype(name.removeprefix("numpy.")), None
    return np.dtype("V8"), name
