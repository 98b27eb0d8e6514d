"""The files that an index lists: there and whole, absent, or beyond the dataset."""

import posixpath
import re

from catgen.formats.base import Absent, Count, Damage, Place, Plan
from catgen.model.facts import Problem
from catgen.model.paths import below
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

_URL = lazy_regex(r"[A-Za-z][\w+.-]*://")
_SECRETS_IN_URL = lazy_regex(r"(?<=://)[^/]*@|[?#].*", re.DOTALL)


def size_fault(file: File, promised: int) -> Problem | None:
    """What is wrong with a file whose size an index gives."""
    if file.size == promised:
        return None
    code = "truncated" if file.size < promised else "malformed"
    message = f"has {file.size:,} bytes where its index says {promised:,}; copy or write it again"
    return Problem(code=code, file=file.name, message=message)


def length_fault(file: File, promised: object) -> Problem | None:
    """What is wrong with a file's length, if its manifest gives one."""
    return size_fault(file, promised) if type(promised) is int and promised > 0 else None


def location_in(name: str) -> str | None:
    """The folder of a URL, without any credentials in it."""
    return _SECRETS_IN_URL.sub("", name).rpartition("/")[0] if _URL.match(name) else None


def basename_in(name: str) -> str:
    """The last part of a path or URL, without any credentials in it."""
    return _SECRETS_IN_URL.sub("", name).rpartition("/")[2]


def leaves(name: str, folder: str) -> bool:
    """Whether a path that an index in `folder` gives lies outside the dataset."""
    return bool(_URL.match(name)) or posixpath.normpath(posixpath.join(folder, name)).split("/")[0] in ("", "..")


def outside(index: File) -> Problem:
    message = "names shards outside the dataset, which were not read; move them in, or catalog them where they are"
    return Problem(code="outside-root", file=index.name, message=message)


def find_listed(
    plan: Plan, source: Source, manifest: File, folder: str, name: str, place: Place, declared: Count | None = None
) -> File | None:
    """The file that `manifest` names, relative to `folder`. If there is none, the plan says why."""
    if file := source.get(name, folder):
        return file
    path = posixpath.normpath(posixpath.join(folder, name))
    if leaves(name, folder) or any(below(link, path) is not None for link in source.outside):
        plan.problems.append(outside(manifest))
        path = basename_in(name)
    plan.absent.append(Absent(path, place, declared))
    return None


def check_links(source: Source, folder: str) -> None:
    """Raise `Damage` if a link beneath the folder leads out of the roots."""
    if any(below(folder, link) is not None for link in source.outside):
        raise Damage("outside-root", "is not opened, because a link in its folder leads out of the roots")
