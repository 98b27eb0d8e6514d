"""Of the formats found in a dataset, choose the one that a person would name."""

from collections import Counter
from collections.abc import Sequence

from catgen.conventions.files import family_of, parts_of, split_in
from catgen.conventions.folders import is_mask_folder, is_role_folder, split_of_folder
from catgen.conventions.rules.files import LOOKALIKE_SUFFIX
from catgen.conventions.rules.media import DERIVED_FOLDER, FIGURE, FIGURE_FOLDER
from catgen.formats._shared.indexes.parsing import peek
from catgen.formats._shared.media import METADATA_TABLES, media_of
from catgen.formats.base import Role
from catgen.formats.base.values import MediaType
from catgen.planning.families import Family
from catgen.planning.keys import FileKeys
from catgen.planning.looks import illustrated_share
from catgen.planning.masks import less_masks
from catgen.planning.sorting import SortedFiles
from catgen.planning.traits import traits
from catgen.storage.files import ByFolder, File

_FEW_MEDIA = 100
_MOSTLY = 0.5
_DWARFED = 20
"""Data that other data outweighs so many times is not what the dataset is about."""
_NOTABLE_BYTES = 1_000_000


def sizes_by_kind(families: Sequence[Family]) -> Counter[str]:
    sizes: Counter[str] = Counter()
    for family in families:
        if family.kind:
            sizes[family.kind] += family.size
    return sizes


def drop_side_families(families: list[Family], found: SortedFiles) -> list[Family]:
    """Leave out unknown formats, small JSON documents beside data, and archives that lie beside their content."""
    known = [family for family in families if family.kind]
    if any(traits().is_packed(family.kind) for family in known):
        known = _drop_unpacked(known, found)
    if len({family.kind for family in known}) > 1:
        known = [family for family in known if not _is_working_file(family)] or known
    others = sum(family.size for family in known if not family.is_note)
    return [family for family in known if not family.is_note or family.size > 4 * others]


def _is_working_file(family: Family) -> bool:
    """Whether it is a binary table that its format takes for notes or a tool's state: `budget.xlsx`, `mlflow.db`."""
    format_ = traits().formats.get(family.kind or "")
    if not format_ or format_.role is not Role.TABLE or format_.plain_text:
        return False
    if len(family.files) > 1 or split_in(family.title):
        return False
    try:
        return not format_.holds_samples(family.files[0])
    except OSError:  # counting meets it again, and reports it
        return False


def _drop_unpacked(families: list[Family], found: SortedFiles) -> list[Family]:
    loose = [family for family in families if not traits().is_packed(family.kind)]
    media = [(folder, files) for by_folder in found.media.values() for folder, files in by_folder.items()]
    filled = {name for folder, _ in media for name in folder.split("/")}
    filled.update(name for family in loose for name in family.folder.split("/"))
    loose_bytes = sum(family.size for family in loose) + sum(file.size for _, files in media for file in files)
    archived = sum(family.size for family in families if traits().has_role(family.kind, Role.ARCHIVE))
    titles = {(family.folder, family.title) for family in loose}

    def is_unpacked(family: Family) -> bool:
        if not traits().is_packed(family.kind):
            return False
        if family.size <= _DWARFED * loose_bytes or family.size < _NOTABLE_BYTES:
            if all(parts_of(file.basename).stem in filled for file in family.files):
                return True
            if traits().has_role(family.kind, Role.ARCHIVE) and (family.folder, family.title) in titles:
                return family.size <= 2 * loose_bytes
        return traits().has_role(family.kind, Role.ARCHIVE) and archived <= loose_bytes

    return [family for family in families if not is_unpacked(family)]


def choose_store(stores: Counter[str], others: int) -> str | None:
    """The kind of the largest training store, unless the `others` bytes of other data far outweigh it."""
    if not stores:
        return None
    kind, size = stores.most_common(1)[0]
    return None if others > max(_NOTABLE_BYTES, _DWARFED * size) else kind


def is_cut_from_media(store_bytes: int, found: SortedFiles) -> bool:
    """Whether a store is too small to hold the many media beside it: `test.record` beside `images/`."""
    folders = [files for by_folder in found.media.values() for files in by_folder.values()] if store_bytes else []
    if sum(map(len, folders)) < _FEW_MEDIA:
        return False
    return sum(file.size for files in folders for file in files) > 2 * store_bytes


def real_media(found: SortedFiles, families: Sequence[Family], keys: FileKeys) -> dict[MediaType, ByFolder]:
    """The media that are samples and not illustrations, the main type first. Empty if other data matters more."""
    media = {type_: each if keys.lists_all else less_masks(_less_figures(each)) for type_, each in found.media.items()}
    ranked = sorted(media, key=lambda type_: (-_weight(type_, media[type_]), list(traits().media_kinds).index(type_)))
    if ranked and families and not _outweighs(media[ranked[0]], families):
        return {}
    return {type_: media[type_] for type_ in ranked}


def _less_figures(by_folder: ByFolder) -> ByFolder:
    """Less the illustrations in `docs/` and the like, and the few that lie loose above the real pictures."""
    kept = {folder: files for folder, files in by_folder.items() if not _are_figures(folder, files)}
    if len(kept) > 1 and len(kept.get("", ())) < _FEW_MEDIA and "" in kept:
        kept[""] = [file for file in kept[""] if file.name not in FIGURE]
    return {folder: files for folder, files in kept.items() if files} or by_folder


def _are_figures(folder: str, files: list[File]) -> bool:
    return len(files) < _FEW_MEDIA and folder.partition("/")[0] in FIGURE_FOLDER


def _weight(type_: MediaType, by_folder: ByFolder) -> int:
    """How much a type of media counts. Sounds and videos count double, since pictures are often made from them."""

    count = sum(
        len(files)
        for folder, files in by_folder.items()
        if not any(name in DERIVED_FOLDER or is_mask_folder(name) for name in folder.split("/"))
    )
    return count if type_ == "image" else 2 * count


def _outweighs(by_folder: ByFolder, families: Sequence[Family]) -> bool:
    """Whether the media are the samples (`images/*.jpg` with `labels.csv`), and not figures beside the tables."""
    files = [file for each in by_folder.values() for file in each]
    if any(family.files[0].basename in METADATA_TABLES for family in families) and len(files) > 1:
        return True
    others = sum(
        family.size
        for family in families
        if not traits().has_role(family.kind, Role.ARRAY) or len(family.files) < len(files)
    )
    if others > max(_NOTABLE_BYTES, _DWARFED * sum(file.size for file in files)):
        return False
    if _only_illustrate(families):
        return False
    if len(files) >= _FEW_MEDIA:
        return True
    plain = [file for file in files if file.basename not in FIGURE and file.folder not in FIGURE_FOLDER]
    if not plain:
        return False
    if len(plain) > 1 and media_of(plain[0].name) != "image":
        return True
    folders = {file.folder for file in plain}
    if len(folders) > 1 or any(split_of_folder(name) for folder in folders for name in folder.split("/")):
        return True
    if _are_mentioned(plain, families):
        return True
    numbered = Counter(family_of(file.basename) for file in plain).most_common(1)[0][1]
    gathered = is_role_folder(next(iter(by_folder)).rpartition("/")[2])
    return numbered >= (2 if gathered else 3) or len(plain) > 10


def _only_illustrate(families: Sequence[Family]) -> bool:
    """Whether most rows of the largest split do without media, as exam questions do of which a few have a figure."""
    splits = [each for each in families if traits().has_role(each.kind, Role.TABLE) and split_in(each.title)]
    largest = max(splits, key=lambda family: family.size, default=None)
    return bool(largest and largest.kind and 0 < illustrated_share(largest.kind, largest.files[0]) < _MOSTLY)


def _are_mentioned(media: list[File], families: Sequence[Family]) -> bool:
    """Whether the tables name the media, or are named after them."""
    stems = {parts_of(file.basename).stem for file in media}
    if sum(family.title in stems for family in families) > 1:
        return True
    wanted = [file.basename.encode(errors="replace") for file in media]
    heads = (peek(family.files[0]) for family in families[:8])
    return any(name in head for head in heads for name in wanted)


def choose_general(families: Sequence[Family]) -> tuple[str, ...]:
    """The kinds that are counted where there is neither a store nor media."""
    sizes = sizes_by_kind(families)
    weights: dict[tuple[str, ...], float] = {
        (kind,): float(size) for kind, size in sizes.items() if not traits().has_role(kind, Role.TABLE)
    }
    if tables := tuple(kind for kind in traits().kinds(Role.TABLE) if kind in sizes):
        weights = {tables: float(sum(sizes[kind] for kind in tables)), **weights}
    for kind in sizes.keys() & traits().kinds(Role.TEXT) if len(weights) > 1 else ():
        # Prose beside data mostly explains it.
        sharded = any(each.kind == kind and (len(each.files) > 1 or split_in(each.title)) for each in families)
        weights[kind,] = sizes[kind] / 2 if sharded else (sizes[kind] - 16_384) / 4
        if set() < _splits_of(families, (kind,)) < _splits_of(families, tables):  # features made from some splits
            weights[kind,] = 0
    return max(weights, key=weights.__getitem__, default=())


def _splits_of(families: Sequence[Family], kinds: Sequence[str]) -> set[str]:
    return {found.split for each in families if each.kind in kinds and (found := split_in(each.title))}


def is_prose(family: Family, counted: Sequence[str]) -> bool:
    """Whether it is a little text beside other data, such as `sources.txt`, which is not listed as a part."""
    return traits().has_role(family.kind, Role.TEXT) and family.kind not in counted and family.size < _NOTABLE_BYTES


def is_outweighed_by_unknown(known: Sequence[Family], families: Sequence[Family]) -> bool:
    """Whether the bulk is in a format that is not read, so that tables only list it: `*.mha` with `scans.csv`."""
    titles = {name for family in known for name in (family.title, family.files[0].basename)}
    unknown = [
        family
        for family in families
        if not family.kind and LOOKALIKE_SUFFIX.role_of(family.suffix) != "model" and family.title not in titles
    ]
    files: Counter[str] = Counter()
    for family in unknown:
        files[family.suffix] += len(family.files)
    bulk = sum(family.size for family in unknown if files[family.suffix] > 2 or split_in(family.title))
    return bulk > _DWARFED * sum(family.size for family in known)
