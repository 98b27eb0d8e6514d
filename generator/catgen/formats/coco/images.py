"""The distinct images of a split, which are both counted and given as rows."""

from collections.abc import Iterator, Sequence
from dataclasses import field
from typing import NamedTuple

from catgen.formats._shared.listing_hints import ListedFiles
from catgen.formats.base import Batch, Select, batches
from catgen.formats.base.values import MediaFile, RawRow
from catgen.formats.coco.pictures import PictureFinder, PictureFolders
from catgen.formats.coco.scan import records
from catgen.frozen import frozen
from catgen.storage.files import File


class ListedImage(NamedTuple):
    record: RawRow
    picture: File | None
    key: str
    """The same for every record of one image."""

    @property
    def is_lost(self) -> bool:
        return not (self.picture and self.picture.size)


def images_of(file: File, split: str | None, finder: PictureFinder) -> Iterator[ListedImage]:
    for record in records(file, "images"):
        picture = finder.find(name := _name_of(record), file, split)
        yield ListedImage(record, picture, picture.name if picture else name)


def _name_of(record: RawRow) -> str:
    """LVIS gives only the address of each image."""
    if isinstance(name := record.get("file_name"), str):
        return name
    if isinstance(address := record.get("coco_url"), str):
        return "/".join(address.split("/")[-2:])
    return f"#{record.get('id')}"


@frozen
class AnnotatedImages:
    """The hints of a shard whose file and companions are a split's annotation files."""

    folders: PictureFolders
    has_pictures: bool
    skips_lost: bool
    """The images that are absent are reported in a shard of their own."""
    picture_bytes: int

    def batches(self, files: Sequence[File], split: str | None, select: Select) -> Iterator[Batch]:
        return batches(self._rows(files, split), select)

    def _rows(self, files: Sequence[File], split: str | None) -> Iterator[RawRow]:
        finder = PictureFinder(self.folders)
        seen: set[str] = set()
        for image in (image for file in files for image in images_of(file, split, finder)):
            if image.key not in seen and not (self.skips_lost and image.is_lost):
                seen.add(image.key)
                picture = image.picture and MediaFile("image", image.picture)
                yield image.record | {"image": picture} if self.has_pictures else image.record


@frozen
class UnannotatedImages:
    """The hints of a split that no annotation file covers."""

    listed: ListedFiles
    pictures: list[File] = field(repr=False)

    @property
    def picture_bytes(self) -> int:
        return sum(file.size for file in self.pictures)

    def batches(self, select: Select) -> Iterator[Batch]:
        files = map(self.pictures.__getitem__, range(select.start, len(self.pictures)))
        rows = ({"file_name": file.basename, "image": MediaFile("image", file)} for file in files)
        return batches(rows, select, first=select.start)
