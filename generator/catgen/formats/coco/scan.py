"""Read one list out of a large JSON document, in bounded memory."""

import codecs
import json
import re
from collections.abc import Iterator

from catgen.formats._shared.compression import open_stream
from catgen.formats._shared.faults import cut
from catgen.formats.base import Damage
from catgen.formats.base.values import RawRow
from catgen.formats.json.skipping import blank_escapes
from catgen.regexes import lazy_regex
from catgen.storage.files import File

_CHUNK = 1 << 20
_OVERLAP = 256
_RECORD_CHARS = 8 << 20
_GAP = lazy_regex(r"[\s,]*")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))


def check_whole(file: File) -> None:
    """Raise `Damage` unless every bracket and string of the document is closed."""
    depth, quoted = 0, False
    with open_stream(file) as stream:
        for _, chunk in blank_escapes(iter(lambda: stream.read(_CHUNK), b"")):
            pieces = chunk.translate(None, _NOT_STRUCTURE).replace(b'""', b"").split(b'"')
            outside = b"".join(pieces[quoted::2])
            quoted ^= len(pieces) % 2 == 0
            depth += 2 * (outside.count(b"[") + outside.count(b"{")) - len(outside)
    if depth > 0 or quoted:
        raise cut("before its JSON does")
    if depth:
        raise Damage("malformed", "closes more brackets than it opens; write it again")


def records(file: File, key: str) -> Iterator[RawRow]:
    """The objects in the first list of objects under `key`."""
    opening = re.compile(rf'(?<!\\)"{key}"\s*:\s*\[(?=\s*[{{\]])')
    chunks = _text_of(file)
    text = ""
    while not (found := opening.search(text)):
        if (chunk := next(chunks, None)) is None:
            raise Damage("malformed", f"has no list of {key}, which a COCO file needs")
        text = text[-_OVERLAP:] + chunk
    decode = json.JSONDecoder().raw_decode
    at = found.end()
    while True:
        at = gap.end() if (gap := _GAP.match(text, at)) else at
        if text.startswith("]", at):
            return
        try:
            record, at = decode(text, at)
        except (ValueError, RecursionError):
            if len(text) - at > _RECORD_CHARS or (chunk := next(chunks, None)) is None:
                raise Damage("malformed", f"has an entry among its {key} that is not JSON; write it again") from None
            text, at = text[at:] + chunk, 0
            continue
        if not isinstance(record, dict):
            raise Damage("malformed", f"has an entry among its {key} that is no object; write it again")
        yield record


def _text_of(file: File) -> Iterator[str]:
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    with open_stream(file) as stream:
        while chunk := stream.read(_CHUNK):
            yield decoder.decode(chunk)
