"""What a crawl is asked to do, and where the paths that people type lie among the roots."""

import os
from collections.abc import Sequence
from pathlib import Path

from catgen.errors import UsageError
from catgen.frozen import frozen
from catgen.model.paths import below
from catgen.model.settings import Root, Settings
from catgen.project.init import add_roots, has_project, init_project, settings_with
from catgen.project.project import Project, open_project

Scope = dict[str, list[str]]
"""For each root's name, the paths below it to crawl. An empty path is the whole root."""


@frozen
class CrawlRequest:
    scope: Scope
    exact: bool = False
    refresh: bool = False
    allow_missing: bool = False
    jobs: int | None = None
    scheduler: str | None = None


def require_existing(folder: Path, typed: str) -> None:
    if "://" not in typed and not os.path.exists(folder / os.path.expanduser(typed)):
        raise UsageError(f"{typed}: no such file or folder; check the spelling, and that its file system is mounted")


def locate(project: Project, typed: str) -> tuple[Root, str] | None:
    """The root that holds a path, and the path below it."""

    def resolved(path: str) -> str:
        return path.rstrip("/") if "://" in path else os.path.realpath(project.folder / os.path.expanduser(path))

    for root in project.settings.roots:
        if (rest := below(resolved(root.path), resolved(typed))) is not None:
            return root, rest
    return None


def new_roots(folder: Path, typed: Sequence[str]) -> list[str]:
    """Those paths that lie in no configured root. A configured root may be typed even when it is out of reach."""
    project = open_project(folder) if has_project(folder) else Project(folder, Settings())
    fresh = []
    for path in typed:
        located = locate(project, path)
        if not located or located[1]:
            require_existing(folder, path)
        if not located:
            if os.path.isfile(project.absolute(path)):
                raise UsageError(
                    f"{path}: a root must be a folder; name its folder, or look at it with `catgen inspect`"
                )
            fresh.append(path)
    return fresh


def open_with_roots(folder: Path, typed: Sequence[str], *, write: bool = True) -> tuple[Project, Scope]:
    """The project, started or extended so that it holds these paths, and what to crawl of it."""
    folder = Path(os.path.abspath(folder))
    if not (fresh := new_roots(folder, typed)):
        project = open_project(folder)
    elif not write:
        project, _ = settings_with(folder, fresh)
    elif has_project(folder):
        project = add_roots(folder, fresh)
    else:
        init_project(folder, fresh)
        project = open_project(folder)
    return project, scope_of(project, typed)


def scope_of(project: Project, typed: Sequence[str]) -> Scope:
    if not project.settings.roots:
        raise UsageError("catgen.yml lists no roots; name the folder that holds your datasets: catgen build FOLDER")
    if not typed:
        return {root.name: [""] for root in project.settings.roots}
    scope: Scope = {}
    for path in typed:
        if (located := locate(project, path)) is None:
            raise UsageError(f"{path}: lies in no root; add it to `roots` in catgen.yml")
        scope.setdefault(located[0].name, []).append(located[1])
    return scope
