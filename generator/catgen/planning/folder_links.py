"""Which links to folders are followed: those that are a piece of the dataset they lie in, such as a split or a class.

Any other link is another name for its target, which is crawled where it really lies. The choice rests on the link's
own folder and on names in its target, so that a crawl of any scope and `catgen rows` make it alike.
"""

import os
import posixpath
from collections.abc import Iterable, Sequence
from functools import cache, reduce
from operator import or_

from catgen.conventions.folder_roles import FolderRole, role_of_name, skip_reason
from catgen.frozen import frozen
from catgen.model.paths import below, folders_above, join
from catgen.overlap import overlap
from catgen.planning import file_flags as flags
from catgen.spread import spread
from catgen.storage.base import Listing
from catgen.storage.local import names_in
from catgen.storage.walk import VERSION_CONTROL, View

_PIECES = frozenset({FolderRole.SPLIT, FolderRole.SHARD, FolderRole.CONTENT, FolderRole.NOTES})
_PIECES_IN_COMPANY = frozenset({FolderRole.RENDITION, FolderRole.POSSIBLE_NOTES, FolderRole.SUBJECT, FolderRole.HASH})
_TRIED_FILES = 32
_TRIED_FOLDERS = 4


@frozen
class FolderLinks:
    roots: tuple[View, ...] = ()
    """Every root on disk. No link is followed into what one of them leaves out."""

    def __call__(self, view: View, listing: Listing) -> None:
        """Move the links to follow from the listing's `aliases` to its `folders`. Raises OSError."""
        named = view.storage.locate(listing.path)
        real = os.path.realpath(named)
        may_follow = real == named or _is_first_link(named)
        registered = [link for link in listing.aliases if _leads_to_registered(view, join(listing.path, link[0]))]
        # The target of `validation -> test` is listed from here anyway.
        apart = [link for link in listing.aliases if link not in registered and below(real, link[1]) is None]
        apart = [link for link in apart if not _is_loop(link[1], named, real)]
        allowed = {link for link in apart if not self._is_left_out(link[1])}
        pieces = _pieces(listing, sorted(allowed), real)
        followed = _disjoint(pieces) if may_follow else []
        followed += [link for link in registered if not _is_loop(link[1], named, real)]
        listing.followed = sorted(followed)
        listing.folders = sorted([*listing.folders, *(name for name, _ in followed)])
        listing.aliases = sorted(set(listing.aliases).difference(followed))
        named_as_pieces = {link for link in apart if role_of_name(link[0]) in _PIECES}
        listing.refused = sorted(named_as_pieces.difference(pieces) if may_follow else named_as_pieces.union(pieces))

    def _is_left_out(self, target: str) -> bool:
        inside = ((root, below(root.storage.locate(""), target)) for root in self.roots)
        return any(path and (root.hides(path) or posixpath.basename(path) in VERSION_CONTROL) for root, path in inside)


def _is_first_link(named: str) -> bool:
    """Whether no link lies above this one. Links directly in its target are the last that are followed."""
    parent = posixpath.dirname(named)
    return os.path.realpath(parent) == parent


def _leads_to_registered(view: View, path: str) -> bool:
    return any(below(path, own) is not None for own in view.registered)


def _is_loop(target: str, named: str, real: str) -> bool:
    return below(target, named) is not None or below(target, real) is not None


def _disjoint(links: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """Less those whose target another of them holds, so that a fan of links lists nothing over and over."""
    names: dict[str, str] = {}
    for name, target in sorted(links, key=lambda link: (len(link[1]), link[0])):
        if names.keys().isdisjoint([target, *folders_above(target)]):
            names[target] = name
    return [(name, target) for target, name in names.items()]


def _pieces(listing: Listing, links: Sequence[tuple[str, str]], real: str) -> list[tuple[str, str]]:
    """The links that, going by names, make up one dataset with the folder at `real`."""
    own = _content([entry[0] for entry in listing.files])
    if listing.path and own & (flags.PROJECT | flags.HOME):  # `repo/data` only points at a dataset
        return []
    parent = role_of_name(posixpath.basename(listing.path)) if listing.path else FolderRole.FREE
    has_company = len(listing.folders) + len(listing.aliases) > 1
    free = [name for name in listing.folders if role_of_name(name) is FolderRole.FREE]
    free_links = sum(role_of_name(name) is FolderRole.FREE for name, _ in links)
    may_be_classes = has_company and (len(free) == len(listing.folders) or len(free) + free_links > 1)
    is_in_dataset = has_company or parent in _PIECES or bool(own & flags.DATA)

    @cache
    def may_be_declared() -> bool:
        """Whether a card may join freely named folders, which without it stay apart whether or not links are added."""
        is_bare = bool(listing.path and own & flags.README) and not own & flags.DATA and free == listing.folders
        return is_bare and not any(_holds_media(join(real, name)) for name in spread(free, _TRIED_FOLDERS))

    def is_piece(link: tuple[str, str]) -> bool:
        name, target = link
        role = role_of_name(name)
        if role is FolderRole.VERSION or skip_reason(join(listing.path, name), name):
            return False
        try:
            if role is FolderRole.SPLIT:
                return True
            if role in _PIECES or (role in _PIECES_IN_COMPANY and has_company):
                return is_in_dataset and _holds_one_collection(target)
            if parent is FolderRole.SPLIT:  # `train/pos`
                return _holds_one_collection(target)
            if role is FolderRole.YEAR and _holds_months(target):
                return has_company
            is_class = may_be_classes or (parent is FolderRole.CONTENT and not own & flags.TABULAR)
            if is_class and _holds_media(target):
                return True
            return may_be_declared() and _holds_one_collection(target)
        except PermissionError:
            return role in _PIECES  # listing it then says why it cannot be read

    pieces = [link for link, is_one in zip(links, overlap(is_piece, links), strict=True) if is_one]
    if own & flags.STANDALONE_TABLE:  # pictures that are linked beside `sales.csv` are another dataset
        return [link for link in pieces if role_of_name(link[0]) is not FolderRole.FREE or parent in _PIECES]
    return pieces


def _content(names: Sequence[str]) -> int:
    return reduce(or_, map(flags.flags_of, spread(names, _TRIED_FILES)), 0)


def _holds_media(folder: str) -> bool:
    """As a class does: itself, or in folders of frames."""
    files, folders = names_in(folder)
    if _content(files) & flags.MEDIA:
        return True
    return bool(folders) and bool(_content(names_in(join(folder, folders[0]))[0]) & flags.FRAME)


def _holds_months(folder: str) -> bool:
    folders = names_in(folder)[1]
    return bool(folders) and all(role_of_name(name) is FolderRole.SHARD for name in folders)


def _holds_one_collection(folder: str) -> bool:
    """Whether its freely named subfolders are classes, and not datasets as in `data -> /store/datasets`."""
    free = [name for name in names_in(folder)[1] if role_of_name(name) is FolderRole.FREE]
    free = [name for name in free if not skip_reason(join(folder, name), name) and name not in VERSION_CONTROL]
    return all(_holds_media(join(folder, name)) for name in spread(free, _TRIED_FOLDERS))
