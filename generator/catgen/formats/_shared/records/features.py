"""What a manifest says of features that an Example alone cannot: which are lists, and how tensors are stored."""

import zlib
from typing import Any

from catgen.formats._shared.binary.payloads import array_of
from catgen.formats._shared.faults import too_large
from catgen.formats.base.values import TOO_LARGE
from catgen.frozen import frozen
from catgen.model.limits import RECORD_BYTES

_PACKED = ("bytes", "zlib")
_NUMBERS = ("bool", "int", "uint", "float")


@frozen
class StoredTensor:
    """A TFDS tensor, which an Example holds as int64, float32 or bytes whatever its dtype."""

    name: str
    dtype: str
    shape: tuple[int, ...]
    encoding: str

    @property
    def is_packed(self) -> bool:
        """Whether each stored value is the bytes of one whole tensor."""
        return self.encoding in _PACKED and self.dtype.rstrip("0123456789") in _NUMBERS

    @property
    def needs_restoring(self) -> bool:
        return self.is_packed or self.dtype in ("uint64", "bool")

    def restored(self, values: Any, most: int) -> list[Any]:
        """The values as they were before TFDS stored them. Bad bytes raise one of `DECODING_ERRORS`."""
        if self.is_packed:
            return [self._unpacked(value, most) for value in values]
        return [bool(value) if self.dtype == "bool" else int(value) % 2**64 for value in values]

    def _unpacked(self, data: bytes, most: int) -> Any:
        if self.encoding == "zlib":
            stream = zlib.decompressobj()
            try:
                data = stream.decompress(data, most + 1)
            except zlib.error:
                raise ValueError("not zlib") from None
            if len(data) > most:
                if most < RECORD_BYTES:
                    return TOO_LARGE
                raise too_large("a tensor")
            if not stream.eof:
                raise ValueError("not all of a zlib stream")
        return array_of(data, self.dtype, self.shape)[()]


@frozen
class DeclaredFeatures:
    lists: tuple[str, ...] = ()
    """The features that are lists even where they hold one value."""
    tensors: tuple[StoredTensor, ...] = ()
    """Those that need restoring."""


UNDECLARED = DeclaredFeatures()
