"""Which of a dataset's formats are counted."""

from collections import Counter
from dataclasses import dataclass, field, replace

from catgen.conventions.files import is_document, is_junk, suffix_of, title_of
from catgen.formats._shared.media import METADATA_TABLES
from catgen.formats._shared.sides import ALIGNED
from catgen.formats.base import Role
from catgen.formats.registry import all_formats
from catgen.planning import choice
from catgen.planning.claims import claimant
from catgen.planning.configs import CardPlaces
from catgen.planning.families import Family
from catgen.planning.keys import FileKeys
from catgen.planning.masks import less_masks
from catgen.planning.sniff import belongs_to, kind_of_lone_file, sniff
from catgen.planning.sorting import FileUse, SortedFiles
from catgen.planning.traits import traits
from catgen.storage.files import ByFolder, Source


@dataclass(slots=True)
class Chosen:
    """The files that may be counted, before they are given their places."""

    counted: tuple[str, ...]
    """The kinds that count."""
    families: list[Family] = field(default_factory=list)
    claims: dict[str, str] = field(default_factory=dict)
    media: dict[str, ByFolder] = field(default_factory=dict)
    """By kind."""
    table: list[Family] = field(default_factory=list)


def choose_kinds(
    source: Source, found: SortedFiles, claims: dict[str, str], declared: CardPlaces, keys: FileKeys
) -> Chosen:
    if lone := _lone_file(source, found, claims):
        return Chosen((lone.kind or "other",), [lone])
    loose = [family for family in found.families if claimant(family.folder, claims) is None]
    loose = sniff(loose)
    families = choice.drop_side_families(loose, found)
    named = [family for family in loose if family.kind and keys and any(keys.names(f.name) for f in family.files)]
    families += [family for family in named if family not in families]
    sizes = choice.sizes_by_kind(families)
    stores = Counter({kind: size for kind, size in sizes.items() if traits().has_role(kind, Role.STORE)})
    others = sizes.total() - stores.total()
    for folder, kind in claims.items():
        stores[kind] += sum(file.size for file in source.under(folder))
    tokenized = any(all_formats()[kind].token_store for kind in stores)
    is_excerpt = not claims and choice.is_cut_from_media(stores.total(), found)
    if not is_excerpt and (store := choice.choose_store(stores, 0 if tokenized else others)):
        kept = [family for family in families if family.kind in stores] + _claimed_families(found, claims)
        return Chosen((store,), kept, claims, table=_table_among(families) if tokenized else [])
    if kind := next((each for each in traits().kinds(Role.ANNOTATIONS) if each in sizes), ""):
        return Chosen((kind,), [family for family in families if family.kind == kind])
    if not _declares_tables(declared, families) and (media := choice.real_media(found, families, keys)):
        by_kind = {traits().media_kinds[type_]: by_folder for type_, by_folder in media.items()}
        return Chosen((next(iter(by_kind)),), media=by_kind)
    if not families or (not declared.places and choice.is_outweighed_by_unknown(families, loose)):
        return Chosen(("other",), [family for family in loose if not family.kind])
    counted = choice.choose_general(families)
    kept = [
        each
        for each in families
        if not choice.is_prose(each, counted) or each.files[0].name in declared.places or each in named
    ]
    return Chosen(counted, kept + _claimed_families(found, claims), claims)


def _declares_tables(declared: CardPlaces, families: list[Family]) -> bool:
    """Whether a card names files that hold the samples themselves, and do not merely describe media."""
    return any(
        family.files[0].name in declared.places and family.files[0].basename not in METADATA_TABLES
        for family in families
        if family.kind and traits().has_role(family.kind, Role.TABLE) and not all_formats()[family.kind].plain_text
    )


def of_given_kind(kind: str, found: SortedFiles, claims: dict[str, str], keys: FileKeys) -> Chosen:
    if kind == ALIGNED:
        return Chosen((kind,), [family for family in found.families if family.kind == kind])
    if (
        (type_ := all_formats()[kind].media_type)
        and kind not in traits().added
        and (by_folder := found.media.get(type_))
    ):
        return Chosen((kind,), media={kind: by_folder if keys.lists_all else less_masks(by_folder)})
    families = _of_kind(kind, found.families)
    own = {folder: each for folder, each in claims.items() if each == kind}
    if not families and not own:
        families = [replace(family, kind=kind) for family in found.families]
    return Chosen((kind,), families, own)


def _lone_file(source: Source, found: SortedFiles, claims: dict[str, str]) -> Family | None:
    """The only file that could be data, even if it is named like a side file: a lone `stats.json`."""
    if claims or found.media or found.unfinished or (found.families and len(source.files) > 1):
        return None
    files = [
        file
        for file in source.files
        if found.folders[file.folder] is FileUse.DATA and not is_junk(file.basename)
        if len(source.files) == 1 or (_may_be_sample(file.basename) and not is_document(file.basename))
    ]
    if len(files) != 1:
        return None
    name = files[0].basename
    lone = Family(files[0].folder, name, title_of(name), suffix_of(name), files, files[0].size)
    lone.kind = kind_of_lone_file(lone)
    for family in found.families:  # it may be listed there too, and must not pass for unread
        family.kind = lone.kind
    return lone


def _may_be_sample(name: str) -> bool:
    return traits().file_may_be_sample(traits().kind_of_suffix(suffix_of(name)))


def _of_kind(kind: str, families: list[Family]) -> list[Family]:
    verdicts: dict[str, bool] = {}
    for family in families:
        if family.pattern not in verdicts:
            verdicts[family.pattern] = belongs_to(family, all_formats()[kind])
    return [replace(family, kind=kind) for family in families if verdicts[family.pattern]]


def _claimed_families(found: SortedFiles, claims: dict[str, str]) -> list[Family]:
    by_kind: dict[str, list[Family]] = {}
    for family in found.families if claims else ():
        if (folder := claimant(family.folder, claims)) is not None:
            by_kind.setdefault(claims[folder], []).append(family)
    return [family for kind, families in by_kind.items() for family in _of_kind(kind, families)]


def _table_among(families: list[Family]) -> list[Family]:
    """The largest table that is no JSON document."""
    sizes: Counter[str] = Counter()
    for family in families:
        if traits().has_role(family.kind, Role.TABLE) and not traits().is_document_suffix(family.suffix):
            sizes[family.pattern] += family.size
    largest = max(sizes, key=sizes.__getitem__, default=None)
    return [family for family in families if family.pattern == largest]
