"""How large a zipped workbook is, before it is loaded.

`calamine` holds a sheet as a full rectangle, so a lone cell in a far corner would take all memory.
"""

import io
import zlib

from catgen.formats._shared.faults import DECODING_ERRORS, cut, malformed, refused_as, too_large
from catgen.formats._shared.magic import ZIP_END, ZIP_MEMBER
from catgen.formats.base import Damage
from catgen.model.limits import RECORD_BYTES
from catgen.regexes import lazy_regex

_MOST_CELLS = 20_000_000
_FILLED_CELL = lazy_regex(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d{1,12})["'][^<>]*(?<!/)>""")
_OPENDOCUMENT_TAG = lazy_regex(rb"<table:(?:covered-)?table(-row|-cell)?(?=[\s/>])([^<>]*)")
_REPEATS = lazy_regex(rb"""-repeated=["'](\d{1,12})""")


def check_zip(content: bytes) -> None:
    import zipfile

    if ZIP_MEMBER.startswith(content[:4]) and ZIP_END not in content[-65_557:-18]:
        raise cut("without a zip's directory")
    refusals = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, *DECODING_ERRORS)
    with refused_as(malformed("is not a valid zip"), refusals), zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = [each for each in archive.infolist() if each.filename.lower().endswith((".xml", ".rels"))]
        if sum(each.file_size for each in parts) > RECORD_BYTES:
            raise too_large("unpacked sheets")
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise malformed("is not packed as a workbook is")
            with archive.open(part) as member:
                xml = member.read(part.file_size + 1)
            if (_opendocument_cells if part.filename == "content.xml" else _excel_cells)(xml) > _MOST_CELLS:
                raise Damage("too-large", f"has a sheet that spans over {_MOST_CELLS:,} cells; save it as CSV")


def _excel_cells(xml: bytes) -> int:
    letters, rows = set(), 0
    for cell in _FILLED_CELL.finditer(xml):
        letters.add(cell[1])
        rows = max(rows, int(cell[2]))
    return rows * max(map(_column_number, letters), default=0)


def _opendocument_cells(xml: bytes) -> int:
    """Rows and cells may each stand for many. All sheets are held at once."""
    sheets, rows, columns = [(0, 0)], 0, 0
    for tag in _OPENDOCUMENT_TAG.finditer(xml):
        repeats = int(found[1]) if (found := _REPEATS.search(tag[2])) else 1
        if not tag[1]:
            sheets.append((rows := 0, 0))
        elif tag[1] == b"-row":
            rows, columns = rows + repeats, 0
        else:
            columns += repeats
            if b"value" in tag[2]:
                sheets[-1] = (rows, max(sheets[-1][1], columns))
    return sum(height * width for height, width in sheets)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[:8].upper()[::-1]))
