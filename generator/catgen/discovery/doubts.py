"""Doubts about a boundary. Each choice lists the paths that `catgen add` takes to settle it."""

from collections.abc import Sequence

from catgen.model.facts import Choice, Doubt
from catgen.model.paths import join, printable
from catgen.model.units import plural

_MOST_PATHS = 20
_KEPT = "People have written about this dataset, so it keeps a boundary that today's rules would draw otherwise."
_DROPPED = "An earlier catgen took this for a dataset, and today's rules would not."


def doubt_about_parts(root: str, path: str, parts: Sequence[str]) -> Doubt:
    """Of very many parts only the first are named, since registering one makes datasets of its siblings."""
    message = f"Its {plural(len(parts), 'folder')} were taken for its classes or groups, but may be a dataset each."
    return Doubt(message=message, choices=[_choice("one dataset", root, [path]), _choice("one a folder", root, parts)])


def doubt_about_new_rules(root: str, path: str, new_paths: Sequence[str]) -> Doubt:
    new = (
        f"the new boundary, of {plural(len(new_paths), 'dataset')}" if new_paths else "no dataset: add it to `exclude`"
    )
    choices = [_choice("as it was", root, [path]), _choice(new, root, new_paths)]
    return Doubt(message=_KEPT if new_paths else _DROPPED, choices=choices)


def is_about_boundary(doubt: Doubt) -> bool:
    return bool(doubt.choices and doubt.choices[0].paths)


def is_about_new_rules(doubt: Doubt) -> bool:
    return doubt.message in (_KEPT, _DROPPED)


def _choice(reading: str, root: str, paths: Sequence[str]) -> Choice:
    return Choice(reading=reading, paths=[join(root, printable(path)) for path in paths[:_MOST_PATHS]])
