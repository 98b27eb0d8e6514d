"""Fill in a dataset's card from its papers, the nearest first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from catgen.licences.ids import NO_LICENCE, spelled
from catgen.model.facts import Card
from catgen.model.paths import join, printable
from catgen.paperwork.papers import DATA_FOLDERS, PaperFolder, is_repository, role_of
from catgen.planning.hub import current_snapshot
from catgen.storage.files import DatasetFolder, File, Source
from catgen.storage.walk import VERSION_CONTROL

if TYPE_CHECKING:
    from catgen.paperwork.contents import Paper
    from catgen.paperwork.licensing import LicenceClaim

_READ_BYTES = 200_000
_MOST_PAPERS = 12
_MOST_FILES_LISTED_AGAIN = 10_000
_PROGRAMS = (".py", ".ipynb", ".js", ".java", ".cpp", ".rs", ".go", ".R", ".m")


class Paperwork(NamedTuple):
    card: Card | None
    license_source: str | None
    unread: list[tuple[str, str]]
    """The papers and folders above the dataset that could not be read, each with the cause."""


@dataclass(slots=True)
class _Shelf:
    """The papers of one folder."""

    papers: list["Paper"] = field(default_factory=list)
    covers_code: bool = False
    """It is the top of a repository, whose licence may be meant for its programs."""


def read_paperwork(source: Source, above: Sequence[PaperFolder], card: Card | None) -> Paperwork:
    """What `card`, which comes from a manifest or from front matter, says already is kept."""
    snapshot = current_snapshot(source)
    source, top = (snapshot.source, snapshot.folder) if snapshot else (source, "")
    unread: list[tuple[str, str]] = []
    own = [source.directly_in(folder) for folder in (top, *(join(top, name) for name in DATA_FOLDERS))]
    names = [file.basename for file in own[0]] if above else []
    shelves = [_Shelf(_read_all(files, [])) for files in own]
    shelves[0].covers_code = bool(shelves[0].papers) and bool(source.ending_with(_PROGRAMS))
    inherited = [] if not above or _is_repository_itself(source, names) else list(_shelves(source, above, unread))
    filled = card or Card()
    papers = [paper for shelf in (shelves[0], *inherited) for paper in shelf.papers]
    update: dict[str, Any] = {}
    if not filled.description and (paper := next((each for each in papers if each.description), None)):
        update |= {"description": paper.description, "description_source": paper.file}
    if not filled.citation and (paper := next((each for each in papers if each.citation), None)):
        update["citation"] = paper.citation
    claim, for_code = _licence([*reversed(shelves), *inherited])
    if filled.license and filled.license not in NO_LICENCE:
        stated = spelled(filled.license)
        claim = next((each for paper in papers for each in paper.claims if each.id == stated), None)
    elif claim and filled.license and (for_code or not claim.id):
        claim = None if for_code else claim  # a card's `other` says that the data is not under the code's licence
    elif claim and claim.id:
        update |= {"license": claim.id} | ({"license_for_code": True} if for_code else {})
    return Paperwork(filled.model_copy(update=update) if update else card, claim.file if claim else None, unread)


def _is_repository_itself(source: Source, names: Sequence[str]) -> bool:
    """A checkout inside another inherits nothing. Version control's folders are not among a dataset's files."""
    if is_repository(names):
        return True
    may_be_checkout = "readme" in map(role_of, names) and len(names) <= _MOST_FILES_LISTED_AGAIN
    return may_be_checkout and not VERSION_CONTROL.isdisjoint(source.home.storage.list(source.home.folder).folders)


def _shelves(source: Source, above: Sequence[PaperFolder], unread: list[tuple[str, str]]) -> Iterator[_Shelf]:
    for folder in above:
        home = DatasetFolder(source.home.storage, folder.path, folder.shown)
        if folder.error:
            unread.append((printable(folder.shown), folder.error))
        papers = _read_all([File(home, *entry) for entry in folder.papers], unread)
        yield _Shelf(papers, covers_code=folder.is_repository)


def _read_all(files: Sequence[File], unread: list[tuple[str, str]]) -> list["Paper"]:
    """Citation files come first, since they were written for the purpose."""
    roles = [(role, file) for file in files if (role := role_of(file.basename)) and file.size]
    papers = []
    for role, file in sorted(roles, key=lambda each: each[0] != "citation")[:_MOST_PAPERS]:
        from catgen.paperwork.contents import understood  # its many patterns are compiled only where there is a paper

        try:
            papers.append(understood(printable(file.shown), role, file.read(0, _READ_BYTES)))
        except OSError as error:
            unread.append((printable(file.shown), error.strerror or str(error)))
    return papers


def _licence(shelves: Sequence[_Shelf]) -> tuple["LicenceClaim | None", bool]:
    """The nearest licence that is not expressly the code's, and whether it may be meant for code alone."""
    if not any(shelf.papers for shelf in shelves):
        return None, False
    from catgen.paperwork.licensing import Evidence, strongest

    found = [
        (claim, shelf)
        for shelf in shelves
        if (claim := strongest([claim for paper in shelf.papers for claim in paper.claims]))
    ]
    if not found:
        return None, False
    claim, shelf = min(found, key=lambda each: each[0].evidence is Evidence.SAID_OF_CODE)
    is_for_software = claim.evidence >= Evidence.OTHER_FILE and claim.id is not None
    return claim, claim.evidence is Evidence.SAID_OF_CODE or (is_for_software and shelf.covers_code)
