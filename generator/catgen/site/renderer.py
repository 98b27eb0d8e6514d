"""Descriptors to pages and files. It reads no data, and holds one full dataset at a time."""

import html
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import nh3
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File
from mkdocs.structure.pages import Page

from catgen.catalog.mixes.record import MixReport
from catgen.catalog.store import LoadedCatalog
from catgen.errors import CatgenError, UsageError
from catgen.execution.forks import together
from catgen.export.jsonld import site_link
from catgen.export.site_files import write_catalog_files
from catgen.site.changes import changes_context
from catgen.site.dataset_pages import DatasetPages
from catgen.site.earlier_pages import EarlierPages
from catgen.site.edit_link import EditLinks
from catgen.site.explorer import explorer_context, explorer_files
from catgen.site.frame import PageFrame
from catgen.site.health import health_context, root_paths
from catgen.site.mixes import mix_context, mixes_context, saved_for_explorer, searchable_mix, write_mix_files
from catgen.site.overview import overview_context
from catgen.site.page_keys import PageKeys
from catgen.site.page_writer import DATASET_BASE, PageWriter, write_text
from catgen.site.search_index import SUPPLEMENTS_FOLDER
from catgen.site.shell import Shell
from catgen.site.site_map import SiteMap
from catgen.site.surroundings import Surroundings
from catgen.site.templates import format_day


class Renderer:
    """Makes the catalog's part of one build."""

    def __init__(
        self,
        catalog: LoadedCatalog,
        config: MkDocsConfig,
        site_map: SiteMap,
        way_back: Page | None,
        mixes: Sequence[MixReport] = (),
    ) -> None:
        self._catalog = catalog
        self._config = config
        self._map = site_map
        self._mixes = mixes
        self._outlines = catalog.outlines()
        self._roots = root_paths(catalog.states, catalog.project.settings)
        self._edit_links = EditLinks(config, catalog.project.folder)
        self._frame = PageFrame(config, site_map, way_back)
        self.folder_sizes: dict[str, int] = {}
        """The bytes in each dataset's folder by its name, once they are written."""

    def tab(self, name: str, shell: Shell, uri: str) -> str:
        """The overview, explorer, mixes, health or changes page, to be published at `uri`."""
        base = "../" * uri.count("/") or "./"
        return shell.stamp(self._frame.head, self._frame.body(name, name, base, self._context(name)))

    def mix(self, name: str, shell: Shell) -> str:
        """A saved mix's page, which lies as deep as a dataset's."""
        report = next(each for each in self._mixes if each.mix.name == name)
        context = mix_context(report) | {"edit_url": self._edit_links.of(report.mix.file)}
        return shell.stamp(self._frame.head, self._frame.body("mix", "mixes", DATASET_BASE, context))

    def sitemap_entries(self) -> Iterator[tuple[str, str | None]]:
        """The address of each dataset's page, and the day when its data last changed."""
        name = "" if self._config.use_directory_urls else "index.html"
        for dataset in self._outlines if self._config.site_url else ():
            day = format_day(dataset.modified) if dataset.modified else None
            yield site_link(self._config.site_url, f"datasets/{dataset.id}/{name}"), day

    def write(self, shell: Shell, earlier: EarlierPages) -> None:
        """Write the datasets' pages, the search index and the files for programs."""
        site = Path(self._config.site_dir)
        try:
            together(
                lambda: self._write_search_index(site),
                lambda: write_catalog_files(site, self._outlines, self._config.site_name, self._config.site_url),
                lambda: self._write_datasets(shell, earlier),
                items=len(self._outlines),
            )
            write_mix_files(site, self._mixes)
            # A file of the site's own, such as its llms.txt, wins over the catalog's.
            for file in self._map.own:
                if "/" not in file.dest_uri and not file.is_documentation_page():
                    file.copy_file()
        except OSError as error:
            raise CatgenError(
                f"{error.filename or site}: {error.strerror}; free some space or mend the permissions, then run again"
            ) from error

    def _context(self, tab: str) -> dict[str, Any]:
        if tab == "overview":
            return overview_context(self._outlines, self._roots)
        if tab == "explorer":
            return explorer_context(self._outlines) | {"saved_mixes": saved_for_explorer(self._mixes)}
        if tab == "mixes":
            return mixes_context(self._mixes)
        if tab == "health":
            settings = self._catalog.project.settings
            return health_context(self._outlines, self._catalog.states, settings)
        return changes_context(self._outlines)

    def _write_search_index(self, site: Path) -> None:
        pages = [_searchable(file, self._config) for file in self._map.own if file.is_documentation_page()]
        pages += map(searchable_mix, self._mixes)
        shutil.rmtree(site / SUPPLEMENTS_FOLDER, ignore_errors=True)  # `--dirty` would keep those of a larger catalog
        for name, text in explorer_files(self._outlines, [page for page in pages if page], self._catalog.contents):
            (site / name).parent.mkdir(parents=True, exist_ok=True)
            write_text(site / name, text)

    def _write_datasets(self, shell: Shell, earlier: EarlierPages) -> None:
        if clashes := self._map.own_dataset_folders().intersection(str(dataset.id) for dataset in self._outlines):
            raise UsageError(f"datasets/{min(clashes)}/ is a dataset's address and one of the site's own; rename yours")
        surroundings = Surroundings(self._outlines, self._roots, self._edit_links, self._mixes)
        writer = PageWriter(self._frame, shell, self._config.site_url)
        # An override may show `last_seen` in any way, so a new one then counts like any other change.
        keys = PageKeys(ignored=set() if self._frame.has_overrides else {"last_seen"})
        self.folder_sizes = DatasetPages(self._catalog, surroundings, writer, earlier, keys).write(self._outlines)


def _searchable(file: File, config: MkDocsConfig) -> tuple[str, str, str] | None:
    """The title, URL and plain text of one of the site's own pages, unless it asks to be left out of searches."""
    if not (page := file.page):
        return None
    if page.markdown is None:  # `--dirty` does not read a page that is unchanged
        page.read_source(config)
    search = page.meta.get("search")
    if isinstance(search, dict) and search.get("exclude"):
        return None
    text = html.unescape(nh3.clean(page.content or page.markdown or "", tags=set())).replace("¶", "")
    return html.unescape(nh3.clean(str(page.title or file.name), tags=set())), page.url, " ".join(text.split())
