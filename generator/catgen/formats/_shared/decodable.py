"""The pictures and sounds that every decoder reads, so that a failure means damage. TIFF has too many variants."""

import re

from catgen.formats._shared.magic import media_type_of
from catgen.regexes import lazy_regex

SIGNATURE_BYTES = 64

_SIGNATURES = lazy_regex(rb"\xff\xd8\xff|\x89PNG|GIF8|RIFF....(?:WEBP|WAVE)|fLaC|OggS|ID3|FORM....AIF[FC]", re.DOTALL)
_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".bmp", ".wav", ".flac", ".mp3", ".ogg")
_IN_DISGUISE = lazy_regex(rb"NIST_1A|RF64|RIFX|riff|caff|#!AMR|\xff\x0a|\x00\x00\x00\x0cJXL |\s*<(?:svg|\?xml)")
"""Other formats that are found under those suffixes, as NIST SPHERE is in `SA1.WAV`."""


def should_decode(head: bytes, name: str = "") -> bool:
    """Going by the content's first bytes, or by the file's name where those are of no known format."""
    if _SIGNATURES.match(head):
        return True
    return name.lower().endswith(_SUFFIXES) and not media_type_of(head) and not _IN_DISGUISE.match(head)
