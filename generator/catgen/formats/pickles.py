"""One pickle a sample, as `torch.save` leaves them in a loop. None is ever loaded."""

import re
from collections.abc import Iterator
from dataclasses import replace

from catgen.conventions.files import suffix_of
from catgen.conventions.folders import SHARD_WORDS, WORKER_WORDS
from catgen.conventions.rules.files import WORK_FILE
from catgen.formats._shared.faults import cut, malformed
from catgen.formats._shared.magic import ZIP_END, ZIP_MEMBER, first_zip_member
from catgen.formats.base import Batch, Contents, Count, Format, Manual, NeedsCatgen, Plan, Role, Select, Shard, batches
from catgen.formats.base.values import PICKLE, RawRow
from catgen.model.facts import Field, Load
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

_LARGEST_SAMPLE = 32_000_000
_PROTOCOLS = tuple(bytes([0x80, number]) for number in range(2, 6))
_STOP = b"."
_OLD_TORCH = b"\x8a\x0al\xfc\x9cF\xf9 j\xa8P\x19"
"""The magic number of `torch.save` before it wrote zips. Such a file ends with raw tensors."""
_NO_SAMPLE_NAME = lazy_regex(
    rf"(?<![a-z])(?:(?:{SHARD_WORDS}|{WORKER_WORDS}|of|batch|fold|seed|epoch|step|iter|layer)[-_.=]?\d"
    r"|(?:model|checkpoint|ckpt|weights|optim|optimizer|policy|snapshot|rng|state)s?(?![a-z]))",
    re.IGNORECASE,
)
_NO_SAMPLE_CONTENT = lazy_regex(rb"state_dict|optimizer|\.weight|\.bias|torch\.nn|sklearn|pandas\.core\.frame")
"""Names that a model or a whole table leaves in its pickle."""
_END_BYTES = 128
_FIELDS = (Field(name="file", type="text"), Field(name="size", type="int"), Field(name="value", type="bytes"))


class Pickles(Format[None]):
    kind = "pickle"
    manual = Manual(
        "Twenty or more `.pt`, `.pth` or `.pkl` files of up to 32 MB that are not models, checkpoints, tables or "
        "shards",
        "Files; none is unpickled",
        "Both ends of each file",
    )
    suffixes = vague_suffixes = (".pt", ".pth", ".pkl", ".pickle")
    role = Role.ARRAY
    unit = "file"
    file_may_be_sample = True
    lenient = True

    def recognises(self, file: File, head: bytes) -> bool:
        name = file.basename
        if suffix_of(name) not in self.suffixes or file.size > _LARGEST_SAMPLE or not _is_pickle(head):
            return False
        return not (name in WORK_FILE or _NO_SAMPLE_NAME.search(name) or _NO_SAMPLE_CONTENT.search(head))

    def cost(self, file: File) -> int:
        return 0

    def plan(self, contents: Contents) -> Plan:
        plan = super().plan(contents)
        plan.fields, plan.indexed = list(_FIELDS), True  # samples are numbered by id, so a gap means nothing
        if all(shard.place.counted for shard in plan.shards):  # classes and free names are no parts
            plan.shards = [replace(shard, place=replace(shard.place, part=None)) for shard in plan.shards]
        return plan

    def count(self, shard: Shard[None], limit: int | None) -> Count:
        _check_ends(shard.file)
        return Count(1, fields=_FIELDS)

    def rows(self, shard: Shard[None], select: Select) -> Iterator[Batch]:
        _check_ends(file := shard.file)
        row: RawRow = {"file": file.name, "size": file.size, "value": PICKLE}
        yield from batches([row], select, fields=_FIELDS)

    def load(self, plan: Plan, source: Source) -> Load | None:
        reason = "Each row names one file. Loading a pickle can run code: use torch.load(..., weights_only=True)."
        raise NeedsCatgen(reason)


def _is_pickle(head: bytes) -> bool:
    return head.startswith(_PROTOCOLS) or (head.startswith(ZIP_MEMBER) and first_zip_member(head).endswith(b".pkl"))


def _check_ends(file: File) -> None:
    head, tail = file.read(0, _END_BYTES), file.read(max(0, file.size - _END_BYTES))
    if head.startswith(ZIP_MEMBER):
        is_whole = tail[-22:].startswith(ZIP_END)
    elif head.startswith(_PROTOCOLS):
        is_whole = tail.endswith(_STOP) or _OLD_TORCH in head or b"joblib" in head
    else:
        raise cut() if file.size < len(ZIP_MEMBER) else malformed("is no pickle")
    if not is_whole:
        raise cut()
