"""The two headers that may precede a run of tokens: llm.c's and NumPy's."""

import io
import struct

from catgen.formats._shared.faults import cut, malformed
from catgen.formats._shared.magic import NPY
from catgen.frozen import frozen
from catgen.storage.files import File

_LLMC_BYTES = 1024
_LLMC = {struct.pack("<i", 20240520): (1, "uint16"), struct.pack("<i", 20240801): (7, "uint32")}
"""The version and the token type that go with each magic number."""


@frozen
class TokenLayout:
    dtype: str
    start: int
    """The bytes of the header; none in a bare file."""
    tokens: int


def is_llmc(head: bytes) -> bool:
    return head[:4] in _LLMC


def read_layout(file: File, head: bytes) -> TokenLayout | None:
    """What the file's header says; None if it has none."""
    if is_llmc(head):
        return _llmc_layout(file, head)
    return _npy_layout(file, head) if head.startswith(NPY) else None


def _llmc_layout(file: File, head: bytes) -> TokenLayout:
    if len(head) < _LLMC_BYTES:
        raise cut("inside its header")
    expected, dtype = _LLMC[head[:4]]
    version, tokens = struct.unpack_from("<ii", head, 4)
    if version != expected or tokens < 0:
        raise malformed("has an llm.c header of an unknown version or an impossible count")
    if tokens and file.size == _LLMC_BYTES + 4 * tokens:  # forks write wider tokens under the first magic number
        dtype = "uint32"
    return TokenLayout(dtype, _LLMC_BYTES, tokens)


def _npy_layout(file: File, head: bytes) -> TokenLayout:
    from catgen.formats.numpy.header import read_header

    shape, _, dtype = read_header(stream := io.BytesIO(head), file.size)
    if len(shape) != 1 or dtype.kind not in "iu" or not dtype.isnative:
        raise malformed("is not a flat array of whole numbers, as the shards of tokens beside it are")
    return TokenLayout(dtype.name, stream.tell(), shape[0])
