"""What stands around the content of every catalog page."""

from pathlib import Path
from typing import Any

from markupsafe import Markup
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

from catgen.installation import code_stamp, file_stamps
from catgen.resources import TEMPLATES
from catgen.site.page_keys import digest_of_values, settings_in
from catgen.site.site_map import TABS, SiteMap
from catgen.site.templates import Templates


class PageFrame:
    def __init__(self, config: MkDocsConfig, site_map: SiteMap, way_back: Page | None) -> None:
        self._config, self._way_back = config, way_back
        # Taken before a template is read, so that one which is edited during the build counts as changed next time.
        folders = filter(None, [TEMPLATES / "catgen", config.theme.custom_dir])
        self._template_files = [file_stamps(folder) for folder in folders]
        self._templates = Templates(config.theme.dirs)
        self._tabs = {name: (TABS[name], file.dest_uri) for name, file in site_map.tabs.items()}
        self.head = self._templates.render("head", {"config": config})
        self.has_overrides = any(Path(folder, "catgen").exists() for folder in config.theme.dirs)

    def body(self, template: str, tab: str, base: str, context: dict[str, Any]) -> str:
        shared = {"base": base, "config": self._config, "tabs": self._tabs}
        content = Markup(self._templates.render(template, context | shared))
        frame = {"content": content, "template": template, "tab": tab, "way_back": self._way_back}
        return self._templates.render("frame", frame | shared)

    def digest(self) -> bytes:
        """Of the code, the templates and all else that `body` adds to a page's own context."""
        settings = {key: value for key, value in self._config.items() if key != "docs_dir"}  # which may be temporary
        way_back = self._way_back and (self._way_back.url, self._way_back.title, self._way_back.meta)
        return digest_of_values(
            code_stamp(), self._template_files, self.head, self._tabs, settings_in([settings, way_back])
        )
