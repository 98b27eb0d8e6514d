"""NumPy's `.npy` and `.npz` files."""

from collections.abc import Iterator
from contextlib import contextmanager

from catgen.formats._shared.arrays.format import ArrayFormat, OpenArrays
from catgen.formats._shared.arrays.loading import ArrayLibrary, array_snippet
from catgen.formats._shared.doubts import unit_doubt
from catgen.formats._shared.loaders import counted_shards, read_so_far
from catgen.formats._shared.magic import NPY, ZIP_MEMBER, first_zip_member
from catgen.formats.base import Contents, Manual, NeedsCatgen, Plan, Shard
from catgen.formats.numpy.sample_files import SampleFileEvidence, evidence_of_samples
from catgen.formats.numpy.siblings import NumPyHints, as_one_sample, shards_of
from catgen.model.facts import Load
from catgen.storage.files import File, Source


class NumPy(ArrayFormat[NumPyHints]):
    kind = "numpy"
    manual = Manual(
        "Starts with `\\x93NUMPY`, or is a zip of such files",
        "The shared first dimension, with sibling files as columns; or one sample a file",
        "One header an array",
    )
    version = 2
    other_units = ("file",)
    suffixes = (".npy", ".npz")

    def recognises(self, file: File, head: bytes) -> bool:
        if not head.startswith(ZIP_MEMBER):
            return head.startswith(NPY)
        first = first_zip_member(head)
        name = file.name.lower()
        return name.endswith(".npz") or (first.endswith(b".npy") and b"/" not in first and not name.endswith(".zip"))

    def plan(self, contents: Contents) -> Plan:
        plan = Plan(self.kind, shards_of(self.kind, contents))
        told = contents.source.home.read.unit
        evidence = None if told else evidence_of_samples(plan.shards, contents.source)
        if evidence or told == "file":
            plan.shards = list(map(as_one_sample, plan.shards))
        if plan.shards and all(shard.hints.is_one_sample for shard in plan.shards):
            plan.unit = "file"
        if evidence is SampleFileEvidence.UNEVEN:
            message = "The arrays vary in length, as recordings do; they may also be uneven shards."
            plan.doubts.append(unit_doubt(message, "file", "row"))
        return plan

    @contextmanager
    def open(self, shard: Shard[NumPyHints]) -> Iterator[OpenArrays]:
        from catgen.formats.numpy.files import open_arrays

        with open_arrays(shard.files, shard.hints) as opened:
            yield opened

    def load(self, plan: Plan, source: Source) -> Load | None:
        shards = counted_shards(plan)
        if any(shard.companions for shard in shards):
            raise NeedsCatgen("NumPy gives each file's array apart. Here a row has its values from all of them.")
        if any(shard.hints.is_one_sample for shard in shards):
            raise NeedsCatgen("One row a file.")
        if any(field.type == "mixed" for field in read_so_far(plan).fields):
            raise NeedsCatgen("NumPy would have to unpickle its objects, which can run code.")
        starts = {shard.file.read(0, 2) for shard in {each.file.name[-4:]: each for each in shards}.values()}
        is_zip = ZIP_MEMBER[:2] in starts
        if is_zip and len(starts) > 1:
            raise NeedsCatgen("Some of its files hold one array, and some several.")
        opens = "np.load(path)" if is_zip else 'np.load(path, mmap_mode="r")'
        return array_snippet(plan, source, ArrayLibrary("NumPy", "import numpy as np", opens, is_keyed=is_zip))
