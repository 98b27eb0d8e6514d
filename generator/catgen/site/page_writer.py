"""Write one dataset's folder. It is not given the catalog, so a page can show only what its key covers."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from catgen.export.jsonld import json_ld, summary
from catgen.export.site_files import dataset_files
from catgen.model.dataset import Dataset
from catgen.site.dataset_page import dataset_context
from catgen.site.frame import PageFrame
from catgen.site.inside import inside_context
from catgen.site.page_keys import digest_of_values
from catgen.site.shell import Shell

DATASET_BASE = "../../"


class PageWriter:
    def __init__(self, frame: PageFrame, shell: Shell, site_url: str | None) -> None:
        self._frame, self._shell, self._site_url = frame, shell, site_url
        self.digest = digest_of_values(frame.digest(), shell.text, site_url)
        """Of all that every page has in common."""

    def write(self, folder: Path, dataset: Dataset, surroundings: dict[str, Any], assets: Mapping[str, Path]) -> None:
        folder.mkdir(exist_ok=True)
        for name, source in assets.items():
            shutil.copyfile(source, folder / name)
        files = dict(dataset_files(dataset, self._site_url))
        context = dataset_context(dataset, assets) | inside_context(dataset) | surroundings
        context["context_block"] = files["context.txt"]
        files["index.html"] = self._shell.stamp(
            # In the head, because instant navigation runs any script in the body as code.
            f'{self._frame.head}<script type="application/ld+json">{json_ld(dataset, self._site_url)}</script>',
            self._frame.body("dataset", "explorer", DATASET_BASE, context),
            title=dataset.name,
            description=f"{dataset.path} ({summary(dataset)})",
            slug=str(dataset.id),
        )
        for name, text in files.items():
            write_text(f"{folder}/{name}", text)


def write_text(path: Path | str, text: str) -> None:
    with open(path, "wb", buffering=1 << 16) as file:
        file.write(text.encode(errors="backslashreplace"))
