"""COCO: JSON files that list images and annotate them. A sample is an image, however many files list it."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence

from catgen.formats._shared import lfs
from catgen.formats._shared.compression import read_head
from catgen.formats._shared.faults import unreadable
from catgen.formats._shared.row_ranges import from_shard_start, pieces_of_alike_rows, planned_rows, without_rows
from catgen.formats.base import (
    HEAD_BYTES,
    Batch,
    Contents,
    Count,
    Damage,
    Format,
    Manual,
    NeedsCatgen,
    Piece,
    Place,
    Plan,
    Role,
    Select,
    Shard,
)
from catgen.formats.coco.images import AnnotatedImages, UnannotatedImages, images_of
from catgen.formats.coco.pictures import PictureFinder, PictureFolders
from catgen.formats.coco.scan import check_whole, records
from catgen.model.facts import Load
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

_USUAL_NAME = lazy_regex(
    r"(?:(?:instances|captions|person_keypoints|panoptic)_(?:train|val|test).*|.*\.coco)\.json(?:\.\w+)?"
)
_OPENING = lazy_regex(rb'(?:\xef\xbb\xbf)?\s*\{\s*"(?:info|licenses|images|annotations|categories|type)"\s*:')
_FIRST_OF = rb'"%b"\s*:\s*\[\s*\{(?=[^{}]*"(?:%b)"\s*:)(?=[^{}]*"(?:%b)"\s*:)'
_TELLTALES = lazy_regex(
    b"|".join(
        [
            _FIRST_OF % (b"images", b"file_name|coco_url", b"id"),
            _FIRST_OF % (b"annotations", b"image_id", b"category_id|bbox|segmentation|segments_info"),
            rb'"annotations"\s*:\s*\[\s*\{\s*"(?:segmentation|segments_info)"',
            _FIRST_OF % (b"categories", b"supercategory", b"id"),
        ]
    )
)
_LONGER_HEAD = 262_144
_PROBED_PICTURES = 100


CocoHints = AnnotatedImages | UnannotatedImages | None
"""None where a shard only stands for a loss."""


class Coco(Format[CocoHints]):
    kind = "coco"
    manual = Manual(
        "JSON with `images` records that have `id` and `file_name`",
        "Distinct images of each split, over all its annotation files",
        "One pass over the annotation files",
    )
    version = 2
    schemaless = True
    role = Role.ANNOTATIONS
    unit = "picture"
    plain_text = True
    modality = ("image",)

    def recognises(self, file: File, head: bytes) -> bool:
        if not _OPENING.match(head):
            return False
        if _TELLTALES.search(head):
            return True
        return file.size > len(head) and _TELLTALES.search(read_head(file, _LONGER_HEAD)) is not None

    def recognises_damaged(self, name: str, head: bytes, siblings: Container[str]) -> bool:
        """`instances_val2017.json`, cut before its first record."""
        balanced = head.count(b"{") + head.count(b"[") == head.count(b"}") + head.count(b"]")
        return _USUAL_NAME.fullmatch(name) is not None and not (head and (balanced or len(head) == HEAD_BYTES))

    def plan(self, contents: Contents) -> Plan:
        """The annotation files are an index, so they are read here and in full."""
        by_split: dict[str | None, list[File]] = {}
        for file in contents.files:
            by_split.setdefault(contents.place(file.name).split, []).append(file)
        finder = PictureFinder(folders := PictureFolders.of(contents))
        plan = Plan(self.kind, indexed=True)
        splits = by_split.keys() - {None}
        for split, files in by_split.items():
            repeats = bool(splits) and (split is None or _is_overlap(split, splits))
            place = Place(split, files[0].basename.rpartition(".")[0] if repeats else None, counted=not repeats)
            plan.shards += self._plan_split(place, files, folders, finder)
        plan.shards += [
            Shard(
                self.kind,
                files[0],
                Place(split),
                hints=UnannotatedImages(folders.listed, files),
                known=Count(len(files)),
            )
            for split, files in finder.unlisted_splits(splits, contents.allows).items()
        ]
        plan.shards.sort(key=lambda shard: not shard.place.counted)
        plan.details |= _categories(contents.files)
        return plan

    def _plan_split(
        self, place: Place, files: Sequence[File], folders: PictureFolders, finder: PictureFinder
    ) -> Iterator[Shard[CocoHints]]:
        listed: dict[str, File | None] = {}
        lost: Counter[str] = Counter()
        sound: list[File] = []
        for file in files:
            try:
                found = _pictures_by_key(file, place.split, finder)
            except Damage as damage:
                yield Shard(self.kind, file, place, damage=damage.problem(file.name))
                continue
            lost[file.name] = sum(key not in listed and not (each and each.size) for key, each in found.items())
            listed |= found
            sound.append(file)
        if not sound:
            return
        pictures = list(filter(None, listed.values()))
        problem = finder.fault(pictures[:_PROBED_PICTURES], lost, len(listed)) if place.counted else None
        hints = AnnotatedImages(folders, bool(pictures), problem is not None, sum(each.size for each in pictures))
        promised = (lost.total() or len(listed)) if problem else 0
        yield Shard(self.kind, sound[0], place, tuple(sound[1:]), hints, known=Count(len(listed) - promised))
        if problem:  # the other rows can still be read, so the promise stands in a shard of its own
            yield Shard(self.kind, sound[0], place, declared=Count(promised), damage=problem)

    def count(self, shard: Shard[CocoHints], limit: int | None) -> Count:
        return shard.known or Count(None)

    def rows(self, shard: Shard[CocoHints], select: Select) -> Iterator[Batch]:
        if shard.hints is None:
            return without_rows(shard, select)
        select = from_shard_start(select, planned_rows(shard))
        if isinstance(shard.hints, UnannotatedImages):
            return shard.hints.batches(select)
        return shard.hints.batches(shard.files, shard.place.split, select)

    def pieces(self, shard: Shard[CocoHints], size: int) -> Sequence[Piece]:
        """Ranges of images, by the size of their pictures. Each scans the annotations, so none is smaller than they."""
        if shard.hints is None:
            return super().pieces(shard, size)
        return pieces_of_alike_rows(
            planned_rows(shard), shard.hints.picture_bytes + shard.file.size, max(size, shard.file.size)
        )

    def load(self, plan: Plan, source: Source) -> Load | None:
        raise NeedsCatgen("pycocotools keeps pictures and annotations apart. Here a row is a picture with its own.")


def _is_overlap(split: str, splits: set[str | None]) -> bool:
    return (split == "trainval" and "train" in splits) or (split == "test-dev" and "test" in splits)


def _pictures_by_key(file: File, split: str | None, finder: PictureFinder) -> dict[str, File | None]:
    if not file.size:
        raise Damage("empty-file", "is empty; copy it again")
    if fetcher := lfs.pointers([file]).get(file.name):
        raise fetcher.damage()
    try:
        check_whole(file)
        return {image.key: image.picture for image in images_of(file, split, finder)}
    except OSError as error:
        raise unreadable(error) from error


def _categories(files: Sequence[File]) -> dict[str, int]:
    """From the smallest file that may have any, since all splits share them."""
    candidates = [file for file in files if "caption" not in file.basename]
    if not candidates:
        return {}
    file = min(candidates, key=lambda file: ("instances" not in file.basename, file.size))
    try:
        return {"classes": sum(1 for _ in records(file, "categories"))}
    except (Damage, OSError):
        return {}
