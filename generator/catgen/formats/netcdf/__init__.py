"""NetCDF, classic and 4. A shard's hint is its unit: `row` or `file`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from catgen.formats._shared.doubts import unit_doubt
from catgen.formats._shared.row_ranges import pieces_of_alike_rows, selected_rows
from catgen.formats._shared.scans import opening_each
from catgen.formats._shared.seekable import IndexedFormat
from catgen.formats.base import Batch, Contents, Count, Damage, Manual, NeedsCatgen, Piece, Plan, Role, Select, Shard
from catgen.formats.hdf5 import Hdf5
from catgen.model.facts import Load
from catgen.regexes import lazy_regex
from catgen.spread import spread
from catgen.storage.files import File, Source

_CLASSIC = (b"CDF\x01", b"CDF\x02", b"CDF\x05")
_OF_SAMPLES = lazy_regex(r"(?:.*/)?(?:n_?|num_)?(?:sample|example|batch|obs\w*|index|record|event|row|item)s?", re.I)
_MANY_FILES = 20


class NetCdf(IndexedFormat[str]):
    kind = "netcdf"
    manual = Manual(
        "Starts with `CDF`; or is HDF5 that is named `.nc` or that NetCDF wrote",
        "The dimension that most of the data starts with; or one sample a file",
        "One header a file",
    )
    role = Role.ARRAY
    other_units = ("file",)
    needs = ("h5py",)
    suffixes = (".nc", ".nc4", ".netcdf")
    file_may_be_sample = True

    def recognises(self, file: File, head: bytes) -> bool:
        name = file.name.lower()
        is_marked = name.endswith(self.suffixes) or (b"_NCProperties" in head and not name.endswith(Hdf5.suffixes))
        return head.startswith(_CLASSIC) or (is_marked and Hdf5().recognises(file, head))

    def plan(self, contents: Contents) -> Plan:
        plan = super().plan(contents)
        told = contents.source.home.read.unit
        plan.unit, *others = [told] if told in ("row", "file") else _likely_units(plan.shards)
        plan.shards = [replace(shard, hints=plan.unit) for shard in plan.shards]
        if others:
            message = "A sample may be a whole file, or one step along its first dimension."
            plan.doubts.append(unit_doubt(message, plan.unit, *others))
        return plan

    def count(self, shard: Shard[str], limit: int | None) -> Count:
        from catgen.formats._shared.arrays.schema import fields_of
        from catgen.formats.netcdf.table import table_of
        from catgen.formats.netcdf.variables import open_variables

        with open_variables(shard.file) as variables:
            table = table_of(variables, as_one_sample=shard.hints == "file")
            return Count(table.rows, fields=fields_of(table), problems=variables.problems)

    def rows(self, shard: Shard[str], select: Select) -> Iterator[Batch]:
        from catgen.formats._shared.arrays.batches import batches_across
        from catgen.formats.netcdf.table import table_of
        from catgen.formats.netcdf.variables import open_variables

        with open_variables(shard.file) as variables:
            table = table_of(variables, as_one_sample=shard.hints == "file")
            yield from batches_across([table], selected_rows(select, table.rows or 0), select, shard.file.name)

    def pieces(self, shard: Shard[str], size: int) -> Sequence[Piece]:
        """Ranges of rows."""
        return pieces_of_alike_rows(self.count(shard, None).samples or 0, shard.file.size, size)

    def load(self, plan: Plan, source: Source) -> Load | None:
        if plan.unit == "file" and not any(shard.place.part or shard.place.columns for shard in plan.shards):
            return opening_each("netCDF4.Dataset", plan, source)
        raise NeedsCatgen("netCDF4 gives whole variables. These values are as stored, not scaled.")


def _likely_units(shards: Sequence[Shard]) -> list[str]:
    """The likeliest first; one alone where there is no doubt, as for hundreds of `train/00017.nc` of a fixed size."""
    from catgen.formats.netcdf.table import row_dimension
    from catgen.formats.netcdf.variables import open_variables

    for shard in spread(shards, 3):
        try:
            with open_variables(shard.file) as variables:
                dimension = row_dimension(variables) or ""
        except (Damage, OSError):  # counting meets it again, and reports it
            continue
        grows = dimension in variables.unlimited
        if _OF_SAMPLES.fullmatch(dimension):
            return ["row"]
        if len(shards) >= _MANY_FILES and not grows:
            return ["file"] if shard.place.split else ["file", "row"]
        if grows or "time" in dimension.lower():
            return ["row"] if len(shards) < _MANY_FILES or not shard.place.split else ["row", "file"]
        return ["file", "row"]
    return ["row"]
