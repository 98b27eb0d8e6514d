"""JSON Lines. The reading is shared with JSON, in that format's package."""

from contextlib import suppress

from catgen.conventions.files import suffix_of
from catgen.formats._shared.decoding import head_text, open_text
from catgen.formats.base import HEAD_BYTES, Damage, Manual
from catgen.formats.json import Json, holds_lines
from catgen.formats.json.framing import body_of, is_json, is_lines, is_lines_by_name
from catgen.formats.json.values import LINE_SUFFIXES
from catgen.storage.files import File

_LONGEST_FIRST_LINE = 32_000_000


class JsonLines(Json):
    kind = "jsonl"
    manual = Manual("Text with one JSON value a line, whatever its name", "Non-blank lines", "A full pass")
    suffixes = LINE_SUFFIXES
    other_units = ()
    side_files = (".idx",)
    file_may_be_sample = False
    holds_splits = False
    lenient = False
    allows_empty = True

    def recognises(self, file: File, head: bytes) -> bool:
        if (text := head_text(head)) is None:
            return False
        body, suffix = body_of(text), suffix_of(file.basename)
        if not is_json(body, suffix):
            return not body and suffix in self.suffixes
        if (found := is_lines(body, file.basename, whole=len(head) < HEAD_BYTES)) is not None:
            return found
        if suffix not in self.suffixes and body.startswith(b"{"):
            with suppress(Damage), open_text(file) as content:
                return holds_lines(content, _LONGEST_FIRST_LINE)
        return is_lines_by_name(body, suffix)
