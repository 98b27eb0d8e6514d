"""Folders of pictures, sounds or videos: one file a sample, counted from the listing."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from catgen.formats._shared.magic import media_type_of
from catgen.formats._shared.media import MEDIA_SUFFIXES
from catgen.formats._shared.row_ranges import from_shard_start, pieces_of_alike_rows, planned_rows, without_rows
from catgen.formats.base import Batch, Contents, Count, Format, Manual, Piece, Plan, Role, Select, Shard
from catgen.formats.base.values import MediaType
from catgen.formats.mediafolder import png
from catgen.formats.mediafolder.loading import load_media
from catgen.formats.mediafolder.planning import MediaHints, MediaPlanner
from catgen.model.facts import Load
from catgen.storage.files import File, Source


class _MediaFolder(Format[MediaHints]):
    media_type: ClassVar[MediaType]
    version = 2
    schemaless = True
    role = Role.MEDIA

    def recognises(self, file: File, head: bytes) -> bool:
        return media_type_of(head) == self.media_type

    def plan(self, contents: Contents) -> Plan:
        return MediaPlanner(self.kind, self.media_type, self.unit, contents).plan()

    def count(self, shard: Shard[MediaHints], limit: int | None) -> Count:
        return shard.known or Count(None)

    def rows(self, shard: Shard[MediaHints], select: Select) -> Iterator[Batch]:
        if shard.hints is None:
            return without_rows(shard, select)
        return shard.hints.batches(self.media_type, from_shard_start(select, planned_rows(shard)))

    def pieces(self, shard: Shard[MediaHints], size: int) -> Sequence[Piece]:
        return pieces_of_alike_rows(planned_rows(shard), shard.extent[1] if shard.extent else 0, size)

    def load(self, plan: Plan, source: Source) -> Load | None:
        return load_media(self.kind, self.media_type, plan, source)


def _manual(files: str) -> Manual:
    return Manual(
        f"{files} by suffix; class folders, `metadata.jsonl`, `.csv` or `.parquet`, and caption files describe them",
        "One sample a file, without masks and second encodings; or a row of `metadata` that names files",
        "The listing; a pass over `metadata`",
    )


class ImageFolder(_MediaFolder):
    kind = "imagefolder"
    media_type = "image"
    unit = "picture"
    manual = _manual("Pictures")
    suffixes = MEDIA_SUFFIXES["image"]
    modality = ("image",)

    def check(self, file: File, head: bytes) -> str | None:
        if not head.startswith(png.MAGIC):
            return None
        png.check_chunks(file)
        return "PNG"


class AudioFolder(_MediaFolder):
    kind = "audiofolder"
    media_type = "audio"
    unit = "recording"
    manual = _manual("Recordings")
    suffixes = MEDIA_SUFFIXES["audio"]
    modality = ("audio",)


class VideoFolder(_MediaFolder):
    kind = "videofolder"
    media_type = "video"
    unit = "video"
    manual = _manual("Videos")
    suffixes = MEDIA_SUFFIXES["video"]
    modality = ("video",)
