"""Look into the few files that decide what names cannot."""

import logging
import posixpath
from collections.abc import Mapping, Sequence

from catgen.conventions.files import finished_name, suffix_of
from catgen.conventions.rules.files import TABLE_SUFFIX
from catgen.discovery.content import are_lines_of_data, schema_of
from catgen.discovery.repositories import is_in_data_folder
from catgen.discovery.scores import holds_scores
from catgen.discovery.summary import Summary
from catgen.formats._shared.compression import read_head
from catgen.formats._shared.indexes.parsing import peek
from catgen.formats.base.format import HEAD_BYTES
from catgen.formats.registry import all_formats
from catgen.model.paths import join
from catgen.planning import file_flags as flags
from catgen.planning.manifests import claim_of
from catgen.planning.traits import traits
from catgen.storage.files import File
from catgen.storage.walk import View

log = logging.getLogger(__name__)

_HEAD_BYTES = 16_384


def head_of(view: View, path: str, size: int) -> bytes:
    """The start of a file's content; empty if it cannot be read, which the view then remembers."""
    folder, name = posixpath.split(path)
    try:
        return read_head(File(view.peek_into(folder), name, size), _HEAD_BYTES) if size > 0 else b""
    except OSError:
        return b""


class FolderPeek:
    """One folder as `formats.base.Folder`. It opens only the files that it is given the sizes of, each once."""

    def __init__(self, view: View, summary: Summary, sizes: Mapping[str, int]) -> None:
        self._home = view.peek_into(summary.path)
        self._sizes = sizes
        self._path = summary.path
        self._heads: dict[str, bytes] = {}
        self.name = view.storage.locate(summary.path).rstrip("/").rpartition("/")[2]
        self.files: Sequence[str] = [name for name in sizes if "/" not in name]
        self.folders: Sequence[str] = summary.folders

    def files_in(self, folder: str) -> Sequence[str]:
        return [name.removeprefix(f"{folder}/") for name in self._sizes if name.startswith(f"{folder}/")]

    def head(self, name: str) -> bytes:
        if name not in self._heads:
            self._heads[name] = peek(File(self._home, name, self._sizes.get(name, 0)))
        return self._heads[name]

    def claim(self) -> str | None:
        """Why a manifest or card makes the folder one dataset, if one does."""
        try:
            return claim_of(self)
        except Exception as error:  # noqa: BLE001 - a format's fault on one odd file must not end the crawl
            log.warning("The manifests in %s cannot be examined (%r).", self._home.shown, error)
            return None

    def shows_data(self, name: str, size: int, *, as_lines: bool = False, among_many: bool = False) -> bool:
        """Whether a file holds records, or is in a known format though its name says nothing.

        With `as_lines`, plain lines will do, if they are not source code. With `among_many`, so will a single sample.
        """
        file, suffix, content = File(self._home, name, size), suffix_of(name), flags.flags_of(name)
        try:
            if content & flags.DOCUMENT:
                return traits().by_suffix[suffix_of(finished_name(name))][0].holds_samples(file)
            head = read_head(file, _HEAD_BYTES)
            if content & flags.TEXT_TABLE and schema_of(head):
                return (
                    bool(content & flags.SPLIT) or is_in_data_folder(join(self._path, name)) or not holds_scores(head)
                )
            if as_lines and not content & flags.SCRIPT and are_lines_of_data(head):
                return True
            head = head[:HEAD_BYTES]
            if among_many and suffix in traits().of_samples:
                return traits().of_samples[suffix].recognises(file, head)
            return any(
                each.recognises(file, head) and each.holds_samples(file)
                for each in all_formats().values()
                if not each.lenient or (suffix in TABLE_SUFFIX and not each.file_may_be_sample)
            )
        except OSError:
            return False
        except Exception as error:  # noqa: BLE001 - as in `claim`
            log.warning("%s cannot be examined (%r).", file.shown, error)
            return False
