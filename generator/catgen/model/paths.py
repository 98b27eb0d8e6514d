"""Paths as descriptors hold them: text with forward slashes, for folders and buckets alike."""

import fnmatch
import posixpath
import re
import zlib
from collections.abc import Container, Iterator

from catgen.regexes import lazy_regex

_SURROGATE = lazy_regex("[\ud800-\udfff]")


def join(base: str, name: str) -> str:
    """`name` below `base`, where an empty path or `.` is the top."""
    if base in ("", "."):
        return name or base
    return f"{base.removesuffix('/')}/{name}" if name else base


def below(base: str, path: str) -> str | None:
    """What follows `base` in `path`: empty if they are the same, None if `path` lies elsewhere."""
    if path == base:
        return ""
    if base in ("", "."):
        outside = path.startswith(("/", "../")) or path == ".." or "://" in path
        return None if outside else path
    prefix = base.removesuffix("/") + "/"
    return path[len(prefix) :] if path.startswith(prefix) else None


def holds(outer: str, inner: str) -> bool:
    """Whether a folder holds a path, or a pattern a file."""
    return below(outer, inner) is not None or ("*" in outer and fnmatch.fnmatchcase(inner, outer))


def meet(one: str, other: str) -> bool:
    """Whether either holds the other."""
    return holds(one, other) or holds(other, one)


def printable(text: str) -> str:
    """Text that UTF-8 can hold: an undecodable byte of a file name becomes `\\xe9`, a lone surrogate `\\ud83d`."""
    return text if text.isascii() else _SURROGATE.sub(_escape, text)


def _escape(found: re.Match[str]) -> str:
    code = ord(found[0])
    return f"\\x{code - 0xDC00:02x}" if 0xDC80 <= code <= 0xDCFF else f"\\u{code:04x}"


def derive_id(root: str, below_root: str, taken: Container[int]) -> int:
    """The six-digit id of a new dataset, the same on every machine; the next free one on a clash."""
    offset = zlib.crc32(printable(f"{root}/{below_root}").encode())
    while (candidate := 100_000 + offset % 900_000) in taken:
        offset += 1
    return candidate


def on_disk(text: str) -> str:
    """The file name that `printable` made this text from."""
    if "\\x" not in text:
        return text
    return re.sub(r"\\x([89a-f][0-9a-f])", lambda found: chr(0xDC00 + int(found[1], 16)), text)


def folders_above(path: str) -> list[str]:
    """The outermost first: `a` and `a/b` for `a/b/c`."""
    return [path[:index] for index, character in enumerate(path) if character == "/"]


def upwards(path: str) -> Iterator[str]:
    """A path below a root, then each folder around it: `a/b`, `a` and the empty path of the root."""
    yield path
    while path:
        yield (path := posixpath.dirname(path))


def bounds_beneath(folder: str) -> tuple[str, str]:
    """In sorted paths, all that lie beneath a folder stand between these two. `0` is the character after `/`."""
    return (f"{folder}/", f"{folder}0") if folder else ("\0", "\U0010ffff")
