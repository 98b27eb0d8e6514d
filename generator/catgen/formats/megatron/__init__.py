"""Megatron's indexed datasets: bare tokens in `prefix.bin`, described by `prefix.idx`."""

from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import replace

from catgen.conventions.files import family_of, is_junk
from catgen.formats._shared.binary.documents import TokenFile, note_dtypes
from catgen.formats._shared.indexes.listed import size_fault
from catgen.formats._shared.indexes.streams import stream_of
from catgen.formats._shared.loaders import Loader, counted_shards, snippet
from catgen.formats._shared.row_ranges import even_pieces, selected_rows, whole_piece
from catgen.formats.base import (
    Absent,
    Batch,
    Budget,
    Contents,
    Count,
    Damage,
    Folder,
    Format,
    Manual,
    NeedsCatgen,
    Piece,
    Plan,
    Role,
    Sample,
    Select,
    Shard,
    sample_from,
)
from catgen.formats.megatron.index import MAGIC, MegatronIndex, document_starts, read_index
from catgen.model.facts import Load, MixSource
from catgen.overlap import overlap
from catgen.storage.files import File, Source

MegatronShard = Shard[MegatronIndex | None]
"""Its file is the `.idx` and its companion the `.bin`. It has no hints if the index could not be read."""

_PEEKS = 3
_PREPROCESSED = ("_document.bin", "_sentence.bin")


def _sibling(name: str, suffix: str) -> str:
    """The pair's other file, spelt in the same case."""
    return name[:-4] + (suffix.upper() if name[-3:].isupper() else suffix)


class Megatron(Format[MegatronIndex | None]):
    kind = "megatron"
    manual = Manual(
        recognised="An `.idx` that starts `MMIDIDX`, with its `.bin`",
        counted="Documents, sequences and tokens in the `.idx`, checked against both files' sizes",
        cost="Three small reads a prefix",
    )
    suffixes = (".idx", ".bin")
    vague_suffixes = (".idx", ".bin")
    side_files = (".idx",)
    markers = ("*.idx",)
    role = Role.STORE
    unit = "document"
    token_store = True

    def claims(self, folder: Folder) -> bool:
        """Only where a writer died before its first index had a byte, so that no content tells the format."""
        indexes = [name for name in folder.files if name.endswith(".idx") and not name.endswith(".tar.idx")][:_PEEKS]
        return bool(indexes) and all(not folder.head(name) and folder.head(_sibling(name, ".bin")) for name in indexes)

    def recognises(self, file: File, head: bytes) -> bool:
        return head.startswith(MAGIC) or (file.name.lower().endswith(".idx") and MAGIC.startswith(head))

    def recognises_damaged(self, name: str, head: bytes, siblings: Container[str]) -> bool:
        """`web.idx` of which nothing can be read, beside `web.bin`, as in a clone without Git LFS."""
        return not head and name.endswith(".idx") and _sibling(name, ".bin") in siblings

    def plan(self, contents: Contents) -> Plan:
        plan = Plan(self.kind)
        indexes = [file for file in contents.files if not file.name.lower().endswith(".bin")]
        for found in overlap(lambda file: self._pair(file, contents), indexes):
            if isinstance(found, Absent):
                plan.absent.append(found)
            else:
                plan.shards.append(found)
        read = [shard.hints for shard in self.own_shards(plan) if shard.hints]
        note_dtypes(plan, (index.dtype for index in read))
        if read and not plan.absent:
            plan.declared_size = sum(index.tokens * index.width for index in read)
        if any(index.multimodal for index in read):
            plan.details["multimodal"] = True
        if any(index.is_fairseq for index in read):
            plan.details["dialect"] = "fairseq"

        # Other `.bin` files may repeat the same tokens; only one that is named like the others lacks its index.
        paired = {_sibling(file.name, ".bin") for file in indexes}
        families = set(map(family_of, paired))
        for file in contents.source.files:
            if not file.name.lower().endswith(".bin") or file.name in paired or is_junk(file.basename):
                continue
            if family_of(file.name) in families or file.name.endswith(_PREPROCESSED):
                name = _sibling(file.name, ".idx")
                if index := contents.source.get(name):
                    plan.shards.append(self._present(index, contents))
                else:
                    plan.absent.append(Absent(name, contents.place(name)))
        return plan

    def _pair(self, file: File, contents: Contents) -> MegatronShard | Absent:
        shard = self._present(file, contents)
        if shard.companions:
            return shard
        return Absent(_sibling(file.name, ".bin"), shard.place, shard.declared)

    def _present(self, file: File, contents: Contents) -> MegatronShard:
        tokens = contents.source.get(_sibling(file.name, ".bin"))
        shard: MegatronShard = Shard(self.kind, file, contents.place(file.name), companions=(tokens,) if tokens else ())
        try:
            index = read_index(file)
        except Damage as damage:
            return replace(shard, damage=damage.problem(file.name))
        except OSError:
            return shard  # counting meets the error again, and reports it
        fault = size_fault(tokens, index.tokens * index.width) if tokens else None
        return replace(shard, hints=index, declared=index.count(), known=None if fault else index.count(), damage=fault)

    def count(self, shard: MegatronShard, limit: int | None) -> Count:
        index = read_index(shard.file)
        if fault := size_fault(shard.companions[0], index.tokens * index.width):
            raise Damage(fault.code, "does not match the size of its .bin; copy or write both again")
        return index.count()

    def rows(self, shard: MegatronShard, select: Select) -> Iterator[Batch]:
        index = shard.hints or read_index(shard.file)
        wanted = selected_rows(select, index.documents)
        with shard.file.open() as stream:
            bounds = document_starts(stream, index, range(wanted.start, wanted.stop + 1))
            yield from TokenFile(shard.companions[0], index.dtype).documents(bounds, select, shard.damage)

    def pieces(self, shard: MegatronShard, size: int) -> list[Piece]:
        if (index := shard.hints) and not shard.damage:
            with shard.file.open() as stream, suppress(Damage):  # reading the rows reports it
                return even_pieces(
                    index.documents,
                    lambda row: index.width * next(document_starts(stream, index, range(row, row + 1))),
                    size,
                )
        return whole_piece(shard.companions[0].size)

    def sample(self, shard: MegatronShard, budget: Budget) -> Sample:
        """Damage is reported on the `.bin`, as the plan reports it."""
        first = self.rows(shard, Select(stop=budget.rows, budget=budget))
        return sample_from(first, shard.companions[0] if shard.hints else shard.file, token_store=True)

    def load(self, plan: Plan, source: Source) -> Load | None:
        indexes = [shard.hints for shard in counted_shards(plan) if shard.hints]
        if any(index.is_fairseq for index in indexes):
            raise NeedsCatgen("Megatron does not read fairseq's index.")
        if any(index.documents != index.sequences for index in indexes):
            raise NeedsCatgen("One row a document. Megatron's IndexedDataset would give their sequences one by one.")
        if not all(index.tokens for index in indexes):
            raise NeedsCatgen("Megatron cannot map a shard that has no tokens.")
        option = ", multimodal=True" if any(index.multimodal for index in indexes) else ""
        imports = (
            "from megatron.core.datasets.indexed_dataset import IndexedDataset\n"
            "from torch.utils.data import ConcatDataset"
        )
        body = f'return ConcatDataset([IndexedDataset(path.removesuffix(".idx"){option}) for path in paths])'
        return snippet(plan, source, Loader("Megatron", imports, body))

    def mix_sources(self, plan: Plan) -> list[MixSource]:
        shards = self.own_shards(plan)
        if any(shard.hints and shard.hints.is_fairseq for shard in shards):
            return []
        sound = [shard for shard in shards if shard.known and shard.known.tokens and shard.place.counted]
        return [stream_of(shard.file.name[:-4], [shard]) for shard in sound]
