"""Tell where a file's bytes really lie, and whether they are those of a withheld file."""

import hashlib
from collections.abc import Iterable
from itertools import islice

from catgen.conventions.files import is_junk, is_side_file
from catgen.formats._shared.compression import codec_of, read_head
from catgen.formats._shared.members import is_archive, member_heads
from catgen.model.bars import Screening, digest_index
from catgen.model.facts import SampledFile
from catgen.model.globs import matches
from catgen.model.paths import below, join, printable
from catgen.overlap import overlap
from catgen.storage.files import File, Source

_HEAD_BYTES = 16_384
_MOST_COMPARED = 2000
"""Beyond so many files with the size of a withheld one, only those that are sampled are compared."""


def _hash(head: bytes) -> str:
    return hashlib.blake2b(head, digest_size=6).hexdigest()


def _digest(size: int, head: bytes) -> str:
    return f"{size}-{_hash(head)}"


def digest_of(file: File) -> str | None:
    """None if the file cannot be read now."""
    try:
        return _digest(file.size, file.read(0, _HEAD_BYTES))
    except OSError:
        return None


def is_link(file: File) -> bool:
    """Whether the file is a symbolic link, or has hard links."""
    return file.identity > 0


def data_files(files: Iterable[File]) -> list[File]:
    """Less licences, settings and the like, which unrelated datasets share byte for byte."""
    return [file for file in files if file.size and not is_side_file(file.basename) and not is_junk(file.basename)]


class FileScreen:
    """Holds one dataset's files against what is withheld elsewhere."""

    def __init__(self, source: Source, screening: Screening) -> None:
        self._source, self._bars, self._roots = source, screening.bars, screening.roots
        self._real_folders: dict[str, str] = {}
        self._barred_folders: dict[str, bool] = {}
        self._file_globs = [glob for glob in self._bars.globs if not glob.endswith("/**")]
        self.is_open_ended = False
        """A file is from a dataset too large to record in full, so any other may be too."""

    def _resolved(self, name: str) -> str:
        """A file or folder of the dataset as the settings would spell it, with every link on the way followed."""
        home = self._source.home
        real = home.storage.resolve(join(home.folder, name))
        for base, shown in self._roots:
            if (rest := below(base, real)) is not None:
                return printable(join(shown, rest))
        return printable(self._source.shown(name))

    def _real_folder(self, folder: str) -> str:
        if folder not in self._real_folders:
            self._real_folders[folder] = self._resolved(folder)
        return self._real_folders[folder]

    def real_path(self, file: File) -> str:
        if is_link(file):
            return self._resolved(file.name)
        return join(self._real_folder(file.folder), printable(file.basename))

    def _bars_path(self, named: str, real: str) -> bool:
        return self._bars.by_rule(named) or (
            real != named and (self._bars.by_rule(real) or self._bars.by_dataset(real))
        )

    def _is_barred_folder(self, folder: str) -> bool:
        if folder not in self._barred_folders:
            named = printable(self._source.shown(folder))
            self._barred_folders[folder] = self._bars_path(named, self._real_folder(folder))
        return self._barred_folders[folder]

    def _lies_in_barred_place(self, file: File) -> bool:
        if self._is_barred_folder(file.folder):
            return True
        if is_link(file):
            return self._bars_path(printable(file.shown), self.real_path(file))
        return any(matches(glob, path) for glob in self._file_globs for path in (file.shown, self.real_path(file)))

    def _has_barred_digest(self, digest: str | None) -> bool:
        self.is_open_ended |= digest in digest_index(self._bars.partial_digests).whole
        return digest is None or digest in self._bars.index.whole

    def barred_files(self) -> set[str]:
        """The names of the files that are barred by where they lie, or by their size and first bytes."""
        if not self._bars:
            return set()
        files, sizes = data_files(self._source.files), self._bars.index.sizes
        barred = {file.name for file in files if self._lies_in_barred_place(file)}
        alike = [file for file in files if file.size in sizes and file.name not in barred]
        alike = list(islice(sorted(alike, key=is_link, reverse=True), _MOST_COMPARED))
        digests = overlap(digest_of, alike)
        return barred | {file.name for file, each in zip(alike, digests, strict=True) if self._has_barred_digest(each)}

    def examine(self, file: File) -> tuple[SampledFile, bool]:
        """The record of a file that was sampled, and whether it is barred, also for what is packed in it."""
        try:
            head = file.read(0, _HEAD_BYTES)
            digest, packed = _digest(file.size, head), is_archive(file, head)
            is_barred = bool(self._bars) and (
                self._lies_in_barred_place(file)
                or self._has_barred_digest(digest)
                or self._packs_barred_file(file, head)
            )
        except OSError:
            digest, packed, is_barred = "", False, bool(self._bars)
        return SampledFile(path=self.real_path(file), digest=digest, is_archive=packed), is_barred

    def _packs_barred_file(self, file: File, head: bytes) -> bool:
        index = self._bars.index
        if not index.whole:
            return False
        if is_archive(file, head):
            members = member_heads(file, index.sizes, _HEAD_BYTES)
            return any(self._has_barred_digest(_digest(size, start)) for size, start in members)
        return codec_of(head) is not None and _hash(read_head(file, _HEAD_BYTES)) in index.heads
