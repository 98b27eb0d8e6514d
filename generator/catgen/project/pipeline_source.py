"""Where a pipeline installs catgen from: the user's own source, in a form that another machine can reach."""

from collections.abc import Callable
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

from catgen import installation
from catgen.errors import UsageError
from catgen.project.git import Git, as_url
from catgen.regexes import lazy_regex

_REMEDY = "say where with --source git+https://HOST/PATH@COMMIT, or with the path of a wheel that you commit"
_URL = lazy_regex(r"(https?|git\+(https?|ssh|git))://[^\s'\"]+")
_PUBLIC_SSH = lazy_regex(r"^ssh://git@(github\.com|gitlab\.com)/")


def pipeline_source(top: Path, typed: str | None, note: Callable[[str], None]) -> str:
    """A URL without credentials, or a path that starts with `.` and is relative to the repository's top."""
    source = typed or installation.source()
    if source is None:
        raise UsageError(f"the pipelines must install catgen, and this installation records no source; {_REMEDY}")
    if "://" not in source:
        source = _local(top, Path(source).expanduser().resolve(), None, note)
    elif (parts := urlsplit(source)).scheme in ("file", "git+file"):
        path, _, commit = parts.path.rpartition("@") if parts.scheme == "git+file" else (parts.path, "", "")
        below = parse_qs(parts.fragment).get("subdirectory", [""])[0]
        source = _local(top, Path(unquote(path or commit), below).resolve(), commit if path else None, note)
    if source.startswith("."):
        return source
    public = installation.without_credentials(source)
    if not _URL.fullmatch(public):
        raise UsageError(f"pip cannot install catgen from {public}; {_REMEDY}")
    if public != source or public.startswith("git+ssh"):
        note(f"If CI needs credentials for {public}, put a URL that has them in a CI secret named CATGEN_SOURCE.")
    return public


def _local(top: Path, path: Path, commit: str | None, note: Callable[[str], None]) -> str:
    if path.suffix not in (".whl", ".gz") and not (path / "pyproject.toml").is_file():
        raise UsageError(f"{path}: the pipelines cannot install catgen from this; {_REMEDY}")
    git = Git(path if path.is_dir() else path.parent)
    own_top = git.top()
    if path.exists() and path.is_relative_to(top) and own_top in (None, top):
        relative = path.relative_to(top).as_posix()
        if relative == ".":
            return relative
        if Git(top).ask("check-ignore", "--", relative) is None:
            return f"./{relative}"
    elif own_top and path.is_dir() and git.ask("ls-files", "pyproject.toml") and (url := _remote_of(git)):
        commit = commit or git.run("rev-parse", "HEAD")
        if not git.ask("branch", "--remotes", "--contains", commit):
            note(f"Push commit {commit[:12]} of {own_top}: the pipelines install it, and its remote seems to lack it.")
        below = "" if path == own_top else f"#subdirectory={path.relative_to(own_top).as_posix()}"
        return f"git+{url}@{commit}{below}"
    raise UsageError(f"catgen comes from {path}, which the pipelines cannot reach; {_REMEDY}")


def _remote_of(git: Git) -> str | None:
    """A checkout's first remote on another machine. The public hosts are asked by HTTPS, since CI has no SSH key."""
    for name in sorted(git.run("remote").split(), key=lambda name: name != "origin"):
        url = as_url(git.run("remote", "get-url", name))
        if _URL.fullmatch(f"git+{url}"):
            return _PUBLIC_SSH.sub(r"https://\1/", url)
    return None
