"""DVC's pointers: `train.csv.dvc` and `dvc.lock` stand in git for data that lies in a remote."""

import posixpath
from collections.abc import Iterator
from typing import Any, NamedTuple

from catgen.conventions.files import is_side_file, suffix_of
from catgen.conventions.rules.files import LOOKALIKE_SUFFIX, RESULT_FILE, UNREAD_SUFFIX, WORK_FILE
from catgen.regexes import lazy_regex

POINTER, LOCK = ".dvc", "dvc.lock"
_NO_DATA = lazy_regex(r"models?|checkpoints?|weights|metrics|plots|figures|reports?|logs?|eval|evaluation|dvclive")


class DvcOutput(NamedTuple):
    path: str
    """Relative to the pointer's folder."""
    size: int | None
    files: int | None
    """How many a folder holds."""
    md5: str = ""
    """Only from a pointer with `hash: md5`: before version 3, DVC changed the line ends of text that it hashed."""


def is_data(path: str) -> bool:
    """DVC tracks models, metrics and plots too."""
    name = posixpath.basename(path)
    if any(map(_NO_DATA.fullmatch, path.split("/"))) or name in WORK_FILE or name in RESULT_FILE or is_side_file(name):
        return False
    return UNREAD_SUFFIX.role_of(suffix := suffix_of(name)) != "weights" and LOOKALIKE_SUFFIX.role_of(suffix) != "model"


def outputs_in(name: str, content: bytes) -> list[DvcOutput]:
    """The data that a pointer promises. One that cannot be parsed still does so by its name."""
    outputs = list(_listed(name, _parse(content)))
    if not outputs and name != LOCK:
        outputs = [DvcOutput(name.removesuffix(POINTER), None, None)]
    return [each for each in outputs if is_data(each.path)]


def _parse(content: bytes) -> Any:
    import yaml

    try:
        return yaml.load(content, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return None


def _listed(name: str, pointer: Any) -> Iterator[DvcOutput]:
    if not isinstance(pointer, dict):
        return
    stages = pointer.get("stages", pointer) if name == LOCK else {name: pointer}
    for stage in stages.values() if isinstance(stages, dict) else ():
        outs = stage.get("outs") if isinstance(stage, dict) else None
        for out in outs if isinstance(outs, list) else ():
            if isinstance(out, dict) and isinstance(path := out.get("path"), str):
                folder = stage["wdir"] if isinstance(stage.get("wdir"), str) else ""
                md5 = str(out.get("md5", "")) if out.get("hash") == "md5" else ""
                size, files = _amount(out.get("size")), _amount(out.get("nfiles"))
                yield DvcOutput(posixpath.join(folder, path), size, files, md5)


def _amount(text: object) -> int | None:
    return int(text) if isinstance(text, str) and text.isdecimal() and len(text) < 20 else None
