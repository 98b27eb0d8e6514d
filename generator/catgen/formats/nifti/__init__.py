"""NIfTI volumes, one a file."""

import re
from collections.abc import Iterator
from dataclasses import replace

from catgen.conventions.folders import is_mask_folder
from catgen.formats._shared.scans import one_sample_each, opening_each
from catgen.formats.base import Batch, Contents, Count, Format, Manual, Plan, Role, Select, Shard, batches
from catgen.formats.base.values import RawRow
from catgen.formats.nifti.volume import NiftiVolume, version_of
from catgen.model.facts import Load
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

_MASK_NAME = lazy_regex(r"(?<![a-z])(?:d?seg|segmentations?|masks?|labels?|gt)(?![a-z])", re.IGNORECASE)


class Nifti(Format[None]):
    kind = "nifti"
    manual = Manual("A NIfTI-1 or NIfTI-2 header", "One volume a file, without masks", "One header a file")
    role = Role.ARRAY
    unit = "volume"
    needs = ("nibabel",)
    modality = ("image",)
    suffixes = (".nii",)
    file_may_be_sample = True
    schemaless = True

    def recognises(self, file: File, head: bytes) -> bool:
        return version_of(head) is not None

    def plan(self, contents: Contents) -> Plan:
        shards = one_sample_each(super().plan(contents).shards)
        masks = [shard for shard in shards if _is_mask(shard.file)]
        if scans := [shard for shard in shards if not _is_mask(shard.file)]:
            shards = scans + [replace(each, place=replace(each.place, part="masks", counted=False)) for each in masks]
        return Plan(self.kind, shards)

    def count(self, shard: Shard[None], limit: int | None) -> Count:
        NiftiVolume(shard.file).check()
        return Count(1)

    def rows(self, shard: Shard[None], select: Select) -> Iterator[Batch]:
        def only_row() -> Iterator[RawRow]:
            volume = NiftiVolume(shard.file)
            row: RawRow = {"path": shard.file.name, "shape": list(volume.shape), "spacing": volume.spacing}
            reads = {"slice": volume.middle_slice, "voxels": volume.voxels}
            yield row | {name: read(select.budget) for name, read in reads.items() if select.wants(name)}

        return iter(()) if select.start else batches(only_row(), select)

    def load(self, plan: Plan, source: Source) -> Load | None:
        return opening_each("nibabel.load", plan, source)


def _is_mask(file: File) -> bool:
    """As `case_17_seg.nii.gz` and `labels/case_17.nii.gz` are."""
    return bool(_MASK_NAME.search(file.basename)) or any(map(is_mask_folder, file.folder.split("/")))
