"""The MkDocs plugin: MkDocs builds a few placeholder pages, and the renderer fills and multiplies them."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

from catgen.catalog.mixes.files import MIXES_FOLDER
from catgen.catalog.mixes.record import reports_of
from catgen.catalog.store import load_catalog
from catgen.errors import CatgenError, UsageError
from catgen.project.project import SETTINGS_FILE, open_project
from catgen.site import shell, site_map
from catgen.site.earlier_pages import EarlierPages
from catgen.site.live import BuildErrors
from catgen.site.renderer import Renderer
from catgen.site.size_limit import size_warning

log = logging.getLogger("mkdocs.plugins.catgen")

_STYLES = ("catgen.css", "pages.css", "findings.css", "mixes.css", "search.css")
_SCRIPTS = ("catgen.js", "search.js")
_EARLY, _LATE = 100, -100


def _is_not_of_the_shell(record: logging.LogRecord) -> bool:
    """MkDocs reports the shell of dataset pages, which is never published, as a skipped page."""
    return not (str(record.msg).startswith("Page skipped") and shell.SLUG in str(record.msg))


class CatgenOptions(Config):  # type: ignore[no-untyped-call]
    project = config_options.Type(str, default=".")
    """The folder of `catgen.yml`, relative to `mkdocs.yml`."""


@contextmanager
def _reported() -> Iterator[None]:
    """MkDocs prints its own kind of error without a traceback."""
    try:
        yield
    except CatgenError as error:
        raise PluginError(str(error)) from error


class CatgenPlugin(BasePlugin[CatgenOptions]):  # type: ignore[no-untyped-call]
    """Adds the catalog to a Material site."""

    def on_config(self, config: MkDocsConfig) -> None:
        with _reported():
            if not any(Path(folder, "partials/search.html").exists() for folder in config.theme.dirs):
                raise UsageError(
                    f"{config.config_file_path}: the catalog needs the Material theme; set `theme: {{name: material}}`"
                )
            self._project = open_project(Path(config.config_file_path).parent / self.config.project)
        logging.getLogger("mkdocs.commands.build").addFilter(_is_not_of_the_shell)
        # First, so that the site's own styles win.
        config.extra_css[:0] = [f"{site_map.ASSETS}/{name}" for name in _STYLES]
        config.extra_javascript[:0] = [f"{site_map.ASSETS}/{name}" for name in _SCRIPTS]

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        """MkDocs empties the site folder next, so a broken descriptor has to stop it here."""
        with _reported():
            self._catalog = load_catalog(self._project)
        self._catalog.forget_stamps()
        self._mixes, faults = reports_of(self._catalog)
        faults += [fault for report in self._mixes for fault in report.found.faults() if fault.severity == "error"]
        for fault in [*self._catalog.warnings, *faults]:
            # As a warning it would fail `--strict`, and these never hold up publishing.
            log.info("%s:%s: %s; %s", fault.file, fault.line, fault.cause, fault.remedy)
        self._earlier = EarlierPages(self._project, Path(config.site_dir))
        self._earlier.set_aside()

    @event_priority(_LATE)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        with _reported():
            self._map = site_map.add_files(files, config, [report.mix.name for report in self._mixes])

    @event_priority(_LATE)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        site_map.join_navigation(nav, self._map)
        with _reported():
            way_back = site_map.first_own_page(nav, self._map)
            self._renderer = Renderer(self._catalog, config, self._map, way_back, self._mixes)

    @event_priority(_LATE)
    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        return shell.CONTENT if self._map.template_of(page.file) else html

    def on_template_context(self, context: TemplateContext, /, *, template_name: str, config: MkDocsConfig) -> None:
        if template_name == "sitemap.xml":
            entries: list[Any] = [file for file in context["pages"] if file is not self._map.dataset_shell]
            entries += [
                SimpleNamespace(page=SimpleNamespace(canonical_url=url, update_date=day))
                for url, day in self._renderer.sitemap_entries()
            ]
            context["pages"] = entries

    @event_priority(_LATE)
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        template = self._map.template_of(page.file)
        if not template:
            return output
        with _reported():
            page_shell = shell.Shell(output)
            if template == "mix":
                return self._renderer.mix(page.file.src_uri.split("/")[1], page_shell)
            if template != "dataset":
                return self._renderer.tab(template, page_shell, page.file.dest_uri)
        self._dataset_shell = page_shell
        return ""

    @event_priority(_EARLY)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        """First, so that no plugin that walks the site meets the pages that were set aside."""
        with _reported():
            self._renderer.write(self._dataset_shell, self._earlier)
        if warning := size_warning(Path(config.site_dir), self._renderer.folder_sizes):
            log.info("%s", warning)

    def on_build_error(self, *, error: Exception) -> None:
        """The pages that were set aside may show what has been taken down since."""
        with suppress(AttributeError, OSError):  # the build may have failed before any were
            self._earlier.discard()

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Callable[..., Any]) -> None:
        BuildErrors(server)
        for path in (
            self._project.catalog_dir,
            self._project.folder / SETTINGS_FILE,
            self._project.folder / MIXES_FOLDER,
        ):
            if path.exists():
                server.watch(str(path))
