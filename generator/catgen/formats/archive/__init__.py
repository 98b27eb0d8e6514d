"""Zips and tars of ordinary files. A sample is a data file in one."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from functools import partial

from catgen.conventions.files import suffix_of
from catgen.formats._shared.binary import tar
from catgen.formats._shared.binary.cursor import scaled
from catgen.formats._shared.binary.volumes import (
    JoinedFile,
    is_volume_name,
    join_volumes,
    up_to_lost_volume,
)
from catgen.formats._shared.binary.zip import MAGICS
from catgen.formats._shared.magic import ZIP_END, ZIP_MEMBER, first_zip_member, has_tar_magic
from catgen.formats.archive.checksums import check_tar, check_zip
from catgen.formats.archive.members import MemberTally
from catgen.formats.archive.rows import (
    directory_of,
    member_batches,
    member_boundaries,
    tar_members,
    zip_members,
    zip_pieces,
)
from catgen.formats.archive.zipped_table import plan_tables
from catgen.formats.base import (
    Batch,
    Budget,
    Contents,
    Count,
    Format,
    Manual,
    NeedsCatgen,
    Piece,
    Plan,
    Role,
    Sample,
    Select,
    Shard,
)
from catgen.model.facts import Load
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

_SUFFIXES = (".zip", ".tar")
_NEUTRAL_SUFFIXES = ("", ".bin", ".dat", ".data")
# The first members of documents, packages, checkpoints and arrays that are stored as zips.
_NOT_ARCHIVES = (b"data.pkl", b"[Content_Types].xml", b"_rels/.rels", b"mimetype", b"META-INF/", b"MANIFEST.MF")
_ZIP_NAME = lazy_regex(r"\.(?:zip(?:[-_.]\w+)?|z\d\d+)$", re.IGNORECASE)
_USUAL_RATIO = 8


class ArchiveType(Enum):
    ZIP = "zip"
    TAR = "tar"


def _is_zip(file: File) -> bool:
    """The last volume of a `zip -s` archive starts anywhere, so there the name must tell."""
    head = file.read(0, tar.BLOCK)
    if head.startswith(MAGICS):
        return True
    return file.name.lower().endswith(".zip") and not tar.is_header(head) and (len(head) < 4 or _has_zip_end(file))


def _has_zip_end(file: File) -> bool:
    return ZIP_END in file.read(max(0, file.size - 1024))


class Archive(Format[None]):
    kind = "archive"
    manual = Manual(
        recognised="A zip's or tar's header, unless it is a WebDataset, a document or a checkpoint; "
        "one cut into `.z01`, `.001` or `.partaa` files",
        counted="The data files in it; a zip of one JSON Lines or CSV file is read as that table",
        cost="A zip's directory; a pass over a tar's headers, a full pass if compressed",
    )
    version = 2
    suffixes = _SUFFIXES
    role = Role.ARCHIVE
    unit = "file"
    schemaless = True
    holds_splits = True

    def recognises(self, file: File, head: bytes) -> bool:
        if is_volume_name(file.name):
            return True
        suffix = suffix_of(file.basename)
        if head.startswith(MAGICS):
            first = first_zip_member(head)
            if suffix != ".zip" and first.endswith(b".npy"):
                return False
            return suffix in _SUFFIXES + _NEUTRAL_SUFFIXES and not first.endswith(_NOT_ARCHIVES) and _is_zip(file)
        if tar.is_header(head):
            return suffix in _SUFFIXES + _NEUTRAL_SUFFIXES
        if suffix == ".zip":
            return ZIP_MEMBER.startswith(head)
        return suffix == ".tar" and (tar.is_empty_tar(head) or len(head) < tar.BLOCK)

    def cost(self, file: File) -> int:
        return 0 if _ZIP_NAME.search(file.name) else file.size

    def plan(self, contents: Contents) -> Plan:
        if tables := plan_tables(contents):
            return tables
        shards = list(join_volumes(super().plan(contents).shards, contents.source))
        # A lost volume is reported by now, and is no gap in a numbering of shards.
        return Plan(
            self.kind, shards, indexed=bool(shards) and all(isinstance(each.file, JoinedFile) for each in shards)
        )

    def count(self, shard: Shard[None], limit: int | None) -> Count:
        file, tally = shard.file, MemberTally()
        if _is_zip(file):
            with file.open() as stream:
                for member in directory_of(file, stream).members():
                    tally.add(member.name, member.size)
            return tally.count()
        with tar.open_tar(file) as cursor:
            for hops, (name, size) in enumerate(tar.members(cursor)):
                if cursor.has_spent(limit, hops):
                    return tally.count(partial(scaled, cursor=cursor, file=file))
                tally.add(name.decode(errors="replace"), size)
                if limit is not None and cursor.size is None and size > _USUAL_RATIO * limit:
                    return tally.count(int)  # unpacking this member would pass the limit, and it may be the last
        return tally.count()

    def rows(self, shard: Shard[None], select: Select) -> Iterator[Batch]:
        members = zip_members if _is_zip(shard.file) else tar_members
        return up_to_lost_volume(member_batches(members(shard.file, select), select), shard, select)

    def pieces(self, shard: Shard[None], size: int) -> Sequence[Piece]:
        file = shard.file
        return zip_pieces(file, size) if _is_zip(file) else tar.tar_pieces(file, size, member_boundaries)

    def check(self, file: File, head: bytes) -> str | None:
        """Any zip or tar, whichever format reads it. One volume of several cannot be checked alone."""
        if head.startswith(ZIP_MEMBER) and not is_volume_name(file.name):
            return "zip" if check_zip(file) else None
        if has_tar_magic(head) and tar.is_header(head) and not is_volume_name(file.name):
            check_tar(file)
            return "tar headers"
        return None

    def sample(self, shard: Shard[None], budget: Budget) -> Sample:
        sample = super().sample(shard, budget)
        sample.splits = []  # they follow each other, so the first rows are no fair choice among them
        found = ArchiveType.ZIP if _is_zip(shard.file) else ArchiveType.TAR
        sample.details["container"] = found.value
        sample.findings.append(found)
        return sample

    def load(self, plan: Plan, source: Source) -> Load | None:
        raise NeedsCatgen("One row a data file. zipfile and tarfile would also list folders, documents and litter.")
