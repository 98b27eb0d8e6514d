"""The datasets' folders: those of the last build where nothing that they show has changed, and new ones elsewhere."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json

from catgen.catalog.files import asset_folder
from catgen.catalog.store import LoadedCatalog
from catgen.execution.forks import gathered
from catgen.installation import file_stamps
from catgen.model.cells import assets_in
from catgen.model.dataset import Dataset
from catgen.site.earlier_pages import EarlierPages, PageRecord
from catgen.site.page_keys import PageKeys
from catgen.site.page_writer import PageWriter
from catgen.site.surroundings import Surroundings

# Whatever a descriptor names, nothing is published that a browser would run.
_ASSET_NAME = re.compile(r"\w[\w.-]*\.(?:avif|gif|jpe?g|png|webp|aac|flac|m4a|mp3|oga|ogg|opus|wav|webm)", re.ASCII)


class DatasetPages:
    """A page's key covers the arguments of `PageWriter.write`, which has no other input."""

    def __init__(
        self,
        catalog: LoadedCatalog,
        surroundings: Surroundings,
        writer: PageWriter,
        earlier: EarlierPages,
        keys: PageKeys,
    ) -> None:
        self._catalog, self._surroundings, self._writer, self._earlier = catalog, surroundings, writer, earlier
        self._keys = keys
        self._with_assets: set[str] = set()
        with suppress(OSError):
            self._with_assets.update(os.listdir(asset_folder(catalog.project, 0).parent))

    def write(self, outlines: Sequence[Dataset]) -> dict[str, int]:
        """Returns the bytes in each folder, by its name."""
        names = self._earlier.names()
        records = _on_all_cores(self._renew, [each for each in outlines if str(each.id) in names])
        self._earlier.put_back(records)
        records |= _on_all_cores(self._write, [each for each in outlines if str(each.id) not in records])
        # `gathered` loses results where the temporary folder is full.
        records |= {str(each.id): self._write(each) for each in outlines if str(each.id) not in records}
        self._earlier.save(records.values())
        return {name: record.size for name, record in records.items()}

    def _key(self, outline: Dataset, surroundings: dict[str, Any]) -> bytes:
        sources = self._catalog.previews_stamp(outline), self._asset_stamps(outline)
        return self._keys.of(self._writer.digest, outline, sources, surroundings)

    def _renew(self, outline: Dataset) -> PageRecord | None:
        key = self._key(outline, self._surroundings.of(outline))
        return self._earlier.renewed(str(outline.id), key, outline.last_seen)

    def _write(self, outline: Dataset) -> PageRecord:
        key = self._key(outline, surroundings := self._surroundings.of(outline))
        (dataset,) = self._catalog.in_full([outline])
        folder = f"{self._earlier.folder}/{dataset.id}"
        self._writer.write(Path(folder), dataset, surroundings, self._assets(dataset))
        return PageRecord.of(file_stamps(folder), key, outline.last_seen)

    def _asset_stamps(self, outline: Dataset) -> object:
        if str(outline.id) not in self._with_assets:
            return None
        folder = asset_folder(self._catalog.project, outline.id or 0)
        return folder.parent.is_symlink() or folder.is_symlink() or file_stamps(folder)

    def _assets(self, dataset: Dataset) -> dict[str, Path]:
        """Only what the published rows show, so that a withheld thumbnail stays behind."""
        if str(dataset.id) not in self._with_assets:
            return {}
        names = filter(_ASSET_NAME.fullmatch, assets_in(dataset.sample_rows))
        return {name: source for name in names if (source := self._catalog.asset(dataset.id or 0, name))}


def _on_all_cores(action: Callable[[Dataset], PageRecord | None], outlines: Sequence[Dataset]) -> dict[str, PageRecord]:
    """The records that it gives, by the name of their folder."""

    def act(position: int) -> bytes | None:
        record = action(outlines[position])
        return to_json(record) if record else None

    results = gathered(act, len(outlines)) if outlines else ()
    return {str(outlines[position].id): PageRecord(*from_json(result)) for position, result in results}
