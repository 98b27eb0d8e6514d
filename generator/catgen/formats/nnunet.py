"""The layout of nnU-Net and the Medical Segmentation Decathlon: a case is a file for each channel, and a label."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from catgen.conventions.files import is_junk, natural_key, parts_of, suffix_of
from catgen.formats._shared.faults import too_large
from catgen.formats._shared.fields import unique_names
from catgen.formats._shared.indexes.parsing import Amount, Entry, attempt, read_object
from catgen.formats._shared.media import media_of
from catgen.formats._shared.scans import HEADER_COST
from catgen.formats.base import (
    Absent,
    Batch,
    Contents,
    Count,
    Folder,
    Format,
    Manual,
    NeedsCatgen,
    Plan,
    Role,
    Select,
    Shard,
    batches,
)
from catgen.formats.base.values import MediaFile, Omitted, RawRow
from catgen.formats.nifti import Nifti
from catgen.formats.nifti.volume import NiftiVolume
from catgen.frozen import frozen
from catgen.model.facts import Load, Problem
from catgen.model.limits import RECORD_BYTES
from catgen.model.paths import join
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

_MANIFEST = "dataset.json"
_CHANNEL = lazy_regex(r"(.+)_(\d{4})")
_LABEL = "label"


class _Manifest(Entry):
    numTraining: Amount
    numTest: Amount | None = None
    channel_names: dict[int, str] = {}  # noqa: RUF012 - pydantic copies it
    modality: dict[int, str] = {}  # noqa: RUF012
    """The channels' names before nnU-Net 2. The Decathlon keeps all channels in one file."""
    file_ending: str = ".nii.gz"


@frozen
class NnUnetCase:
    name: str
    columns: tuple[str, ...]
    """One for the shard's file, and one for each companion."""


class NnUnet(Format[NnUnetCase]):
    kind = "nnunet"
    manual = Manual(
        "`dataset.json` with `numTraining`, beside `imagesTr`: nnU-Net and the Medical Decathlon",
        "Cases in `imagesTr` and `imagesTs`, each with its channels and label, checked against `numTraining`",
        "The listing; one header a NIfTI file",
    )
    role = Role.STORE
    unit = "case"
    needs = Nifti.needs
    modality = ("image",)
    markers = (_MANIFEST,)
    schemaless = True

    def claims(self, folder: Folder) -> bool:
        return "imagesTr" in folder.folders and b'"numTraining"' in folder.head(_MANIFEST)

    def plan(self, contents: Contents) -> Plan:
        plan = Plan(self.kind, indexed=True)
        for folder in contents.folders:
            if manifest := contents.source.get(_MANIFEST, folder):
                attempt(plan, manifest, partial(self._add_cases, plan, contents, manifest))
        return plan

    def _add_cases(self, plan: Plan, contents: Contents, file: File) -> None:
        manifest = _Manifest.of(read_object(file))
        in_one_file = _has_channels_in_one_file(contents.source, file.folder, manifest)
        names = {0: "image"} if in_one_file else manifest.channel_names or manifest.modality or {0: "image"}
        channels = dict(zip(names, unique_names(["case", _LABEL, *names.values()])[2:], strict=True))
        for split, ending, promised in (("train", "Tr", manifest.numTraining), ("test", "Ts", manifest.numTest)):
            place = replace(contents.place(file.folder), split=split)
            folder, label_folder = (join(file.folder, each + ending) for each in ("images", "labels"))
            images, labels = (_by_stem(contents.source, each, manifest) for each in (folder, label_folder))
            cases = {stem: {0: each} for stem, each in images.items()} if in_one_file else _by_case(images)
            for name in sorted(cases.keys() | labels.keys(), key=natural_key):
                files = {column: cases.get(name, {}).get(number) for number, column in channels.items()}
                if split == "train" or name in labels:
                    files[_LABEL] = labels.get(name)
                present = {column: each for column, each in files.items() if each}
                first, *others = present.values() or cases[name].values()
                message = f"is of a case that has {len(present)} of its {len(files)} files; copy the others"
                lacking = Problem(code="missing-shard", file=first.name, message=message)
                shard = Shard(self.kind, first, place, tuple(others), NnUnetCase(name, tuple(present)), HEADER_COST)
                plan.shards.append(
                    replace(shard, declared=Count(1), damage=lacking if len(present) < len(files) else None)
                )
            found = len(cases.keys() | labels.keys())
            if promised and found < promised and (found or split == "train"):  # test cases are often left out
                plan.absent.append(Absent(folder, place, Count(promised - found), promised - found))
            elif promised is not None and found > promised:
                message = f"promises {promised:,} cases in images{ending}, and there are {found:,}"
                plan.problems.append(Problem(code="stale-index", file=file.name, message=message))

    def count(self, shard: Shard[NnUnetCase], limit: int | None) -> Count:
        for file in filter(_is_nifti, shard.files):
            NiftiVolume(file).check()
        return Count(1)

    def rows(self, shard: Shard[NnUnetCase], select: Select) -> Iterator[Batch]:
        return iter(()) if select.start else batches(map(partial(_row, select=select), [shard]), select)

    def load(self, plan: Plan, source: Source) -> Load | None:
        raise NeedsCatgen("nnU-Net's own loader reads only what it has preprocessed.")


def _by_stem(source: Source, folder: str, manifest: _Manifest) -> dict[str, File]:
    suffix = suffix_of(f"case{manifest.file_ending}")
    files = (file for file in source.directly_in(folder) if not is_junk(file.basename))
    return {parts_of(file.basename).stem: file for file in files if suffix_of(file.basename) == suffix}


def _has_channels_in_one_file(source: Source, folder: str, manifest: _Manifest) -> bool:
    """As in the Decathlon, where a case's image is named as its label is."""
    if manifest.channel_names:
        return False
    images, labels = (_by_stem(source, join(folder, each), manifest) for each in ("imagesTr", "labelsTr"))
    return bool(images.keys() & labels.keys()) or not all(map(_CHANNEL.fullmatch, images))


def _by_case(images: dict[str, File]) -> dict[str, dict[int, File]]:
    """Each case's files by channel: `lung_017_0001` is channel 1 of `lung_017`."""
    cases: dict[str, dict[int, File]] = {}
    for stem, file in images.items():
        found = _CHANNEL.fullmatch(stem)
        cases.setdefault(found[1] if found else stem, {})[int(found[2]) if found else 0] = file
    return cases


def _is_nifti(file: File) -> bool:
    return suffix_of(file.basename) in Nifti.suffixes


def _row(shard: Shard[NnUnetCase], select: Select) -> RawRow:
    """A file that is neither NIfTI nor a picture, such as NRRD, is given as its bytes."""
    row: RawRow = {"case": shard.hints.name}
    for column, file in zip(shard.hints.columns, shard.files, strict=False):
        if _is_nifti(file):
            reads = {f"{column}_slice": NiftiVolume.middle_slice, column: NiftiVolume.voxels}
            row |= {name: read(NiftiVolume(file), select.budget) for name, read in reads.items() if select.wants(name)}
        elif type_ := media_of(file.name):
            row[column] = MediaFile(type_, file)
        elif select.budget:  # its header may name a patient
            row[column] = Omitted("not decoded")
        elif select.wants(column):
            if file.size > RECORD_BYTES:
                raise too_large("a volume")
            row[column] = file.read()
    return row
