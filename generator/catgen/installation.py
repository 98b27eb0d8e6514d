"""How this catgen was installed. The bare name on PyPI is another project's, so advice never uses it."""

import json
import os
import shlex
import sys
from functools import cache
from operator import attrgetter
from urllib.parse import urlsplit, urlunsplit

from catgen.digests import short_digest

DISTRIBUTION = "catgen-datasets"


@cache
def source() -> str | None:
    """The git URL (with its commit), folder or wheel that catgen came from, without credentials."""
    from importlib import metadata

    try:
        origin = json.loads(metadata.distribution(DISTRIBUTION).read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return None
    if "url" not in origin:
        return None
    url = without_credentials(origin["url"])
    if vcs := origin.get("vcs_info"):
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    return f"{url}#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else url


@cache
def code_stamp() -> str:
    """Changes when catgen is edited or any library is installed, and differs from machine to machine."""
    libraries = [folder for folder in sys.path if folder.endswith("-packages") and os.path.isdir(folder)]
    installs = [os.stat(folder).st_mtime_ns for folder in libraries]
    state = sys.version, installs, file_stamps(os.path.dirname(__file__))
    return short_digest(ascii(state), 16)


FileStamp = tuple[str, int, int, int]
"""A file's name, size, inode and last change. Writing it changes them, so it need not be read."""


def file_stamp(name: str, status: os.stat_result) -> FileStamp:
    return name, status.st_size, status.st_ino, status.st_ctime_ns


def file_stamps(folder: os.PathLike[str] | str) -> list[FileStamp]:
    """Of each file below a folder."""
    try:
        entries = sorted(os.scandir(folder), key=attrgetter("name"))
    except OSError:
        return []
    stamps = []
    for entry in entries:
        try:
            if not entry.is_dir():
                stamps.append(file_stamp(entry.name, entry.stat()))
            elif entry.name != "__pycache__":
                stamps += file_stamps(entry.path)
        except OSError:
            continue
    return stamps


def without_credentials(url: str) -> str:
    """A URL less its login and its query, which may hold a token. SSH keeps its user, who is no secret."""
    parts = urlsplit(url)
    if parts.scheme.endswith("file"):
        return url
    login, _, host = parts.netloc.rpartition("@")
    user = login.partition(":")[0] if parts.scheme.endswith("ssh") else ""
    return urlunsplit(parts._replace(netloc=f"{user}@{host}" if user else host, query=""))


def install_command(extra: str) -> str:
    """The command that adds an extra. It names the extra's libraries, so it is the same on every machine."""
    from importlib import metadata

    marker = f"extra == '{extra}'"
    wanted = [line.partition(";")[0].strip() for line in metadata.requires(DISTRIBUTION) or [] if marker in line]
    return shlex.join(["pip", "install", *wanted])
