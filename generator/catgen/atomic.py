"""Replace a file so that a reader, or a killed writer, never leaves half of it."""

import io
import os
import stat
from contextlib import suppress
from pathlib import Path

from catgen.errors import CatgenError

TEMPORARY_SUFFIX = ".catgen-tmp"


def write_atomically(path: Path, content: bytes) -> None:
    """Write beside `path`, then rename over it, keeping its permissions."""
    temporary = os.path.join(os.path.dirname(path), f".{os.urandom(6).hex()}{TEMPORARY_SUFFIX}")
    try:
        try:
            _write(temporary, content)
        except FileNotFoundError:
            path.parent.mkdir(parents=True, exist_ok=True)
            _write(temporary, content)
        with suppress(FileNotFoundError):
            os.chmod(temporary, stat.S_IMODE(os.stat(path).st_mode))
        os.replace(temporary, path)
    except BaseException as error:
        with suppress(OSError):
            os.unlink(temporary)
        if isinstance(error, OSError):
            raise CatgenError(
                f"{path}: cannot be written ({error.strerror}); free some space or mend the permissions, then run again"
            ) from error
        raise


def _write(path: str, content: bytes) -> None:
    with open(path, "wb", io.DEFAULT_BUFFER_SIZE) as file:  # or Python asks whether it is a terminal
        file.write(content)


def write_if_different(file: Path, content: bytes) -> None:
    with suppress(OSError):
        if not file.is_symlink() and file.stat().st_size == len(content) and file.read_bytes() == content:
            return
    write_atomically(file, content)


def refuse_link(folder: Path) -> Path:
    if os.path.islink(folder):
        raise CatgenError(f"{folder}: nothing is written through a link in the catalog; put a folder in its place")
    return folder
