"""Results of tasks, kept between runs.

One file a key, replaced whole, with no locks or database: that is safe on NFS. A file that is lost or damaged must
only mean doing the work again.
"""

from contextlib import suppress
from pathlib import Path

from catgen.atomic import write_atomically


class ResultCache:
    """One kind of result, in a folder of its own. The caller packs and unpacks it."""

    def __init__(self, folder: Path, suffix: str = ".json") -> None:
        self._folder, self._suffix = folder, suffix

    def _file(self, key: int | str) -> Path:
        return self._folder / f"{key}{self._suffix}"

    def read(self, key: int | str) -> bytes:
        """Empty if nothing is kept."""
        try:
            return self._file(key).read_bytes()
        except OSError:
            return b""

    def write(self, key: int | str, content: bytes) -> None:
        """Empty content removes what was kept."""
        if content:
            write_atomically(self._file(key), content)
        else:
            with suppress(OSError):
                self._file(key).unlink()
