"""What bytes hold, going by how they start."""

import re

from catgen.formats.base.values import MediaType
from catgen.regexes import lazy_regex

ZIP_MEMBER, ZIP_END = b"PK\x03\x04", b"PK\x05\x06"
"""What starts each member of a zip, and the record that ends it."""
NPY = b"\x93NUMPY"

_SIGNATURES: dict[MediaType, bytes] = {
    "image": rb"\xff\xd8\xff|\x89PNG\r\n\x1a\n|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*|BM....\x00\x00\x00\x00"
    rb"|....ftyp(?:avif|avis|heic|heix|mif1)|\x00\x00\x00\x0cjP  |P[56]\s+\d+\s+\d+\s+\d+\s",
    "audio": rb"RIFF....WAVE|fLaC[\x00\x80]|OggS\x00|ID3[\x02-\x04]\x00|\xff[\xfb\xf3\xf2][\x10-\xeb]"
    rb"|FORM....AIF[FC]|....ftypM4A ",
    "video": rb"\x00...ftyp|\x1a\x45\xdf\xa3|RIFF....AVI |FLV\x01|\x00\x00\x01\xba",
}
_PATTERNS = {media: lazy_regex(signature, re.DOTALL) for media, signature in _SIGNATURES.items()}
_CONTROL = lazy_regex(r"[\x00-\x08\x0b\x0e-\x1f\x7f]")


def media_type_of(data: bytes) -> MediaType | None:
    return next((media for media, pattern in _PATTERNS.items() if pattern.match(data)), None)


def text_of(data: bytes) -> str | None:
    """The bytes as text, if they are printable UTF-8."""
    try:
        text = data.decode()
    except UnicodeDecodeError:
        return None
    return None if _CONTROL.search(text) else text


def first_zip_member(head: bytes) -> bytes:
    """The name in the header that a zip starts with."""
    return head[30 : 30 + int.from_bytes(head[26:28], "little")]


def has_tar_magic(head: bytes) -> bool:
    """Whether a POSIX or GNU tar header starts here. The oldest tars have no magic."""
    return head[257:262] == b"ustar"
