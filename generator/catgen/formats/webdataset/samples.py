"""Tar members as samples: the key is the path up to the first dot of the base name, and the rest is the field."""

from collections.abc import Container, Iterator
from contextlib import suppress
from operator import ne

from catgen.formats._shared.binary.cursor import Cursor, scaled
from catgen.formats._shared.binary.tar import end_of_member, members, open_tar
from catgen.formats._shared.binary.tar_names import UnusualTar, name_batches
from catgen.formats._shared.budget import largest_value
from catgen.formats._shared.faults import malformed, too_large
from catgen.formats._shared.fields import UNTYPED
from catgen.formats._shared.media import media_of
from catgen.formats.base import Count, Select
from catgen.formats.base.values import RawRow
from catgen.formats.webdataset.decoding import member_value
from catgen.model.facts import Field
from catgen.regexes import lazy_regex
from catgen.storage.files import File

KEY = "__key__"

_METADATA = lazy_regex(rb"__[^/]*__(?:$|/)|__MACOSX/")
_MOST_FIELDS = 100
_SMALL_SHARD = 250_000
_KEY_AND_FIELD = lazy_regex(rb"\n((?:.*/)?+[^./\n]++)\.(.*)")


def keyed(cursor: Cursor, stop: int | None = None) -> Iterator[tuple[bytes, bytes, int]]:
    """The key, field and size of each member of a sample. Hidden files, such as macOS adds, are of none."""
    for name, size in members(cursor, stop):
        base = name.rfind(b"/") + 1
        dot = name.find(b".", base)
        if dot > base and not (name[0] == 95 and _METADATA.match(name)):  # 95 is "_"
            yield name[:dot], name[dot + 1 :], size


def _text(name: bytes) -> str:
    return name.decode(errors="backslashreplace")


def _count_quickly(file: File) -> Count:
    samples, current = 0, b""
    names: dict[bytes, None] = {}
    with open_tar(file) as cursor:
        for batch in name_batches(cursor):
            lines = b"\n" + b"\n".join(batch)
            if b"\n__" in lines or b"\0" in lines or lines.count(b"\n") > max(len(batch), 1):
                raise UnusualTar
            if found := _KEY_AND_FIELD.findall(lines):
                keys, fields = zip(*found, strict=True)
                samples += sum(map(ne, keys, (current, *keys)))
                current = keys[-1]
                if len(names) <= _MOST_FIELDS:
                    names |= dict.fromkeys(fields)
    return Count(samples, fields=_fields(names))


def count(file: File, limit: int | None, excluded: Container[str] | None = None) -> Count:
    if limit is None and excluded is None and file.size > _SMALL_SHARD:
        with suppress(UnusualTar):
            return _count_quickly(file)
    samples, left_out, current = 0, 0, None
    names: dict[bytes, None] = {}
    with open_tar(file) as cursor:
        for key, name, _ in keyed(cursor):
            if key != current:
                if limit is not None and samples and cursor.has_spent(limit, samples * len(names)):
                    return Count(scaled(samples - left_out, cursor, file), estimated=True, fields=_fields(names))
                samples, current = samples + 1, key
                left_out += excluded is not None and _text(key) in excluded
            if name not in names and len(names) <= _MOST_FIELDS:
                names[name] = None
    return Count(samples - left_out, fields=_fields(names), tallies={"excluded_samples": left_out} if left_out else {})


def _fields(names: dict[bytes, None]) -> list[Field]:
    """So that a field which no sampled row has is listed too. The rows' types replace these."""
    if not 0 < len(names) <= _MOST_FIELDS:  # so many are names of files, not fields
        return []
    texts = dict.fromkeys([KEY, *(_text(name).lower() for name in names)])
    return [Field(name=name, type=media_of(f".{name}") or "bytes", native=UNTYPED) for name in texts]


def rows_of(
    cursor: Cursor, select: Select, excluded: Container[str] = (), *, first: int = 0, stop: int | None = None
) -> Iterator[tuple[RawRow, int]]:
    """Each sample with its size, from the cursor to the header at `stop`. Only what `select` asks for is read.

    `first` is the position of the sample at the cursor.
    """
    row: RawRow = {}
    current, position, spent = None, first - 1, 0
    seen: set[str] = set()
    largest = largest_value(select.budget)
    for key, field, size in keyed(cursor, stop):
        if key != current:
            if row:
                yield row, spent
            current, spent, text = key, 0, _text(key)
            row = {} if text in excluded else {KEY: text}
            position += bool(row)
            seen = {KEY}
        if not row or position < select.start:
            continue
        if (name := _text(field).lower()) in seen:
            raise malformed("has a sample with one field twice, which its reader refuses")
        seen.add(name)
        if select.wants(name):
            row[name], used = member_value(name, cursor, size, largest - spent)
            if (spent := spent + used) > largest and not select.budget:
                raise too_large("a sample")
    if row:
        yield row, spent


def sample_boundaries(cursor: Cursor) -> Iterator[int]:
    """The offsets between one sample and the next."""
    current, end = None, 0
    for key, _, size in keyed(cursor):
        if key != current and end:
            yield end
        current, end = key, end_of_member(cursor, size)
