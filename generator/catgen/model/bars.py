"""Which files may give a dataset no values, because their bytes are withheld under another path."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache
from posixpath import dirname
from typing import NamedTuple

from catgen.digests import short_digest
from catgen.frozen import frozen
from catgen.model import paths
from catgen.model.facts import SampledFile
from catgen.model.globs import matches


class DigestIndex(NamedTuple):
    """File digests, each a size and a hash of the first bytes (`1200-3fa9c1d2e7b4`), and their halves."""

    whole: frozenset[str]
    sizes: frozenset[int]
    heads: frozenset[str]


@frozen
class Bars:
    """Paths are spelled as descriptors spell them."""

    globs: tuple[str, ...] = ()
    """Those of the withholding rules."""
    datasets: frozenset[str] = frozenset()
    """The paths of withheld datasets."""
    digests: str = ""
    """Those of withheld files, in one text, which is quick to send to a worker."""
    partial_digests: str = ""
    """Those of `digests` that stand for a dataset with too many files to record each."""

    def __bool__(self) -> bool:
        return bool(self.globs or self.datasets or self.digests)

    @property
    def index(self) -> DigestIndex:
        return digest_index(self.digests)

    @property
    def stamp(self) -> str:
        """Changes when other files are barred."""
        return _stamp(self.globs, self.digests)

    def by_rule(self, path: str) -> bool:
        """Whether a rule matches this file or folder, or a folder above it."""
        return any(matches(glob, each) for glob in self.globs for each in (path, *paths.folders_above(path)))

    def by_dataset(self, target: str) -> bool:
        """Whether the target of a link lies in a withheld dataset."""
        if not self.datasets.isdisjoint([target, *paths.folders_above(target)]):
            return True
        return any(fnmatchcase(target, pattern) for pattern in _patterns(self.datasets))

    def count_among(self, files: Iterable[SampledFile], home: str) -> int:
        """How many of the files that the dataset at `home` was sampled from are barred."""

        def is_link(path: str) -> bool:
            return paths.below(home, path) is None and dirname(path) != dirname(home)

        return sum(
            file.digest in self.index.whole
            or self.by_rule(file.path)
            or (is_link(file.path) and self.by_dataset(file.path))
            for file in files
        )


@frozen
class Screening:
    """What a worker needs in order to keep barred files out of one dataset's previews."""

    bars: Bars = Bars()
    roots: tuple[tuple[str, str], ...] = ()
    """Each root on disk: where it really is, and how the settings spell it."""
    holds_a_match: bool = False
    """A withholding rule matches a folder or file inside the dataset."""


@lru_cache(maxsize=8)
def digest_index(digests: str) -> DigestIndex:
    halves = [digest.partition("-") for digest in digests.split()]
    sizes = frozenset(int(size) for size, _, _ in halves if size.isascii() and size.isdecimal())
    return DigestIndex(frozenset(digests.split()), sizes, frozenset(head for _, _, head in halves))


@lru_cache(maxsize=8)
def _patterns(datasets: frozenset[str]) -> list[str]:
    return [path for path in datasets if "*" in path]


@lru_cache(maxsize=8)
def _stamp(globs: tuple[str, ...], digests: str) -> str:
    return short_digest(ascii((globs, digests)), 6)
