"""One DICOM file. Only the tags that are listed here are parsed, since most others may identify a patient."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

from catgen.formats._shared.budget import largest_value
from catgen.formats._shared.faults import cut, malformed, refused_as, too_large
from catgen.formats._shared.scans import picture_of
from catgen.formats._shared.seekable import open_seekable, read_at
from catgen.formats.base import Budget, Damage
from catgen.formats.base.values import TOO_LARGE, UNDECODABLE, Omitted, Pixels, RawRow, Tensor
from catgen.model.limits import RECORD_BYTES
from catgen.regexes import lazy_regex
from catgen.storage.files import File

_CODES = ("Modality", "BodyPartExamined", "PhotometricInterpretation")
_SIZES = ("Rows", "Columns", "NumberOfFrames", "BitsStored", "SliceThickness", "PixelSpacing")
_NUMBERS = (*_SIZES, "InstanceNumber", "RescaleSlope", "RescaleIntercept")
_NEVER_SHOWN = ("SeriesInstanceUID", "BurnedInAnnotation", "SamplesPerPixel", "BitsAllocated")
_CODE = lazy_regex(r"[A-Z0-9_]{1,16}")
_WITHOUT_LETTERING = ("CT", "MR", "PT", "CR", "DX", "MG", "SEG", "RTDOSE")
"""Ultrasound, screenshots and scanned papers usually have a patient's name in their pixels."""
_SCREENSHOT = "1.2.840.10008.5.1.4.1.1.7"
_PIXEL_GROUP = (b"\xe0\x7f", b"\x7f\xe0")
_PIXEL_TYPES = (b"OB\0\0", b"OW\0\0", b"OF\0\0", b"OD\0\0", b"UN\0\0")
_UNDEFINED_LENGTH = 0xFFFFFFFF
_END_OF_FRAMES = b"\xfe\xff\xdd\xe0\0\0\0\0"
_TAIL_BYTES = 16_384
_PREAMBLE_BYTES = 132


class _Bounded(io.BufferedIOBase):
    """`pydicom` asks for as many bytes as a damaged length says, and a file would allocate them."""

    def __init__(self, stream: BinaryIO, size: int) -> None:
        self._stream, self.size = stream, size

    def read(self, size: int | None = -1, /) -> bytes:
        left = max(self.size - self.tell(), 0)
        return self._stream.read(left if size is None or size < 0 else min(size, left))

    def seek(self, offset: int, whence: int = io.SEEK_SET, /) -> int:
        return self._stream.seek(offset, whence)


@contextmanager
def _opened(file: File, refusal: Damage) -> Iterator[Any]:
    """The library raises errors of any class, and both they and its warnings quote values."""
    with open_seekable(file) as (stream, size), warnings.catch_warnings(action="ignore"):
        try:
            with refused_as(refusal, (Exception,)):
                yield _Bounded(stream, size)
        except Damage as damage:
            raise (damage.__cause__ if isinstance(damage.__cause__, Damage) else damage) from None


class DicomInstance:
    def __init__(self, file: File) -> None:
        from pydicom import filereader, uid

        self.file = file
        with _opened(file, malformed("has a DICOM header that is not valid")) as stream:
            if stream.size <= _PREAMBLE_BYTES:
                raise cut("inside its DICOM header")
            # The library would unpack such a file whole.
            if uid.DeflatedExplicitVRLittleEndian.encode() in read_at(stream, 0, _TAIL_BYTES):
                raise Damage("unsupported", "is deflated as a whole; convert it with dcmconv")
            stream.seek(0)
            tags = filereader.dcmread(
                stream, stop_before_pixels=True, specific_tags=[*_CODES, *_NUMBERS, *_NEVER_SHOWN]
            )
            storage = uid.UID(str(tags.file_meta.get("MediaStorageSOPClassUID", "")))
            self.is_image = _has_pixels(stream)
            if not self.is_image and (
                "Image Storage" in storage.name or not storage.keyword or "TransferSyntaxUID" not in tags.file_meta
            ):
                raise cut("before its pixels")
            self.series = str(tags.get("SeriesInstanceUID", ""))
            self.tags: RawRow = {name: _code(tags.get(name)) for name in _CODES if name in tags}
            self.tags |= {name: _number(tags, name) for name in _NUMBERS if name in tags}
            self._frames = max(int(self.tags.get("NumberOfFrames") or 1), 1)
            self._frame_bytes = -(-int(tags.get("BitsAllocated") or 8) // 8)
            for name in ("Rows", "Columns", "SamplesPerPixel"):
                self._frame_bytes *= int(tags.get(name) or 1)
            is_plain = self.tags.get("Modality") in _WITHOUT_LETTERING and not storage.startswith(_SCREENSHOT)
            self._may_be_shown = (tags.get("BurnedInAnnotation") or ("NO" if is_plain else "")) == "NO"
        self.pixel_bytes = self._frames * self._frame_bytes

    def _decoded(self, frame: int | None) -> Any:
        from pydicom.pixels.utils import pixel_array

        message = "has pixels that pydicom cannot decode; install pylibjpeg[all], or select other fields"
        with _opened(self.file, Damage("unsupported", message)) as stream:
            return pixel_array(stream, index=frame)

    def pixels(self, budget: Budget | None) -> Any:
        """As stored. A preview gets only their type and shape."""
        if not budget:
            if self.pixel_bytes > RECORD_BYTES:
                raise too_large("pixels")
            return self._decoded(None)
        frame = self._middle_frame(budget)
        if isinstance(frame, Omitted):
            return frame
        return Tensor(frame.dtype.name, (self._frames, *frame.shape) if self._frames > 1 else frame.shape, [])

    def _middle_frame(self, budget: Budget | None) -> Any:
        try:
            return TOO_LARGE if self._frame_bytes > largest_value(budget) else self._decoded(self._frames // 2)
        except Damage:
            return UNDECODABLE

    def picture(self, budget: Budget | None) -> Pixels | Omitted | None:
        if budget and not self._may_be_shown:
            return Omitted("may have a patient's name written in it")
        if isinstance(frame := self._middle_frame(budget), Omitted):
            return frame if budget else None
        return picture_of(frame, inverted=self.tags.get("PhotometricInterpretation") == "MONOCHROME1")


def _has_pixels(stream: Any) -> bool:
    """Whether pixels follow the header. They are held against the file's size.

    Files misstate their encoding, so the element itself tells whether it names a type, and its byte order.
    """
    element = stream.read(8)
    if not element.startswith(_PIXEL_GROUP):
        return False
    stored = stream.read(4) if element[4:] in _PIXEL_TYPES else element[4:]
    length = int.from_bytes(stored, "little" if element.startswith(_PIXEL_GROUP[0]) else "big")
    if length == _UNDEFINED_LENGTH:
        is_whole = _END_OF_FRAMES in read_at(stream, max(stream.tell(), stream.size - _TAIL_BYTES), _TAIL_BYTES)
    else:
        is_whole = len(stored) == 4 and stream.tell() + length <= stream.size
    if not is_whole:
        raise cut("inside its pixels")
    return True


def _code(value: Any) -> str | None:
    return value if isinstance(value, str) and _CODE.fullmatch(value) else None


def _number(tags: Any, name: str) -> Any:
    try:
        value = tags.get(name)
        if isinstance(value, int):
            return int(value)
        return [float(each) for each in value] if name == "PixelSpacing" else float(value)
    except (TypeError, ValueError, OverflowError):
        return None
