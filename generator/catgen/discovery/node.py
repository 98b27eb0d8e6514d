"""A folder with all beneath it, as far as discovery remembers it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from catgen.conventions.folder_roles import FolderRole, role_of_name
from catgen.discovery.summary import Specimen, Summary
from catgen.discovery.tally import EMPTY, Tally, combine
from catgen.planning import file_flags as flags


class Verdict(IntEnum):
    NOTHING = auto()
    DATASET = auto()
    CONTAINER = auto()
    """It holds datasets; its loose files may be further ones."""
    OUTER_DATASET = auto()
    """A dataset with others inside it, which are marked `apart`: `chat/{train,val}` around `chat/tokenized`."""


class Question(Enum):
    """What the schemas of a folder's files may overturn. The value is the reason that is then given."""

    TABLES = "tables that share nothing"
    LANGUAGES = "language folders with one schema"
    GROUPS = "groups or runs with one schema"
    LABELS = "folders named for their records' label, with one schema"
    SCORES = "tables of scores or settings"


@dataclass(slots=True)
class FolderNode:
    path: str
    name: str
    summary: Summary
    """Dropped, like `children`, once the folder is known to be wholly one dataset, or none."""
    children: Sequence["FolderNode"] = ()
    verdict: Verdict = Verdict.NOTHING
    reason: str = ""
    skipped: bool = False
    """No data is sought in it."""
    pending: bool = False
    """A peek into it, or beneath it, may yet change its verdict."""
    apart: bool = False
    """It is a dataset of its own inside its parent, an `OUTER_DATASET`."""
    confirmed: bool = False
    """A peek, now or in an earlier crawl, has shown that it holds data."""
    question: Question | None = None
    answered: bool = False
    """Schemas have overturned the names' verdict, in the way that `question` says."""
    rivals: Sequence[str] = ()
    """The folders in this dataset that may as well be a dataset each."""
    witness: str = ""
    """The name of a child that joined it."""
    in_repository: bool = False
    """A folder above it has a README or a project file."""
    among_code: bool = False
    """A folder of that repository, above it, has scripts or a project file."""
    has_many_numbered: bool = False
    """It has over a thousand numbered children, so they join it whatever they hold. The surplus is kept as one."""
    complete: bool = True
    tally: Tally = EMPTY
    """All beneath it that no other registered path takes."""

    # These follow from names alone, so that a parent judges alike whether or not its children were peeked into.
    content: int = 0
    """The flags of all files in and beneath it."""
    samples: int = 0
    """The number of data files."""
    specimen: Specimen | None = None
    flat: bool = False
    """It holds media and no folders of data, as a class folder does."""
    described: bool = False
    """It has a README or a table of its own, as a class folder has not."""
    dated: bool = False
    """It is a year whose data lies in numbered folders: `2024/01/`."""

    @property
    def role(self) -> FolderRole:
        """What it is to its parent. `data_256` is its content if it holds media, but not if it holds tables."""
        role = role_of_name(self.name)
        if role is FolderRole.RENDITION:
            return FolderRole.CONTENT if self.content & flags.MEDIA else FolderRole.FREE
        return role

    def absorb(self, other: "FolderNode") -> None:
        """Add a numbered sibling to this node, which then stands for both."""
        self.tally = combine(self.tally, [(other.name, other.tally)])
        self.complete &= other.complete
        if other.verdict is not Verdict.NOTHING:
            self.verdict, self.skipped = Verdict.DATASET, False
            self.content |= other.content
            self.samples += other.samples

    def total(self, children: Sequence["FolderNode"]) -> Tally:
        """Its own files together with those children."""
        return combine(self.summary.tally, [(child.name, child.tally) for child in children])
