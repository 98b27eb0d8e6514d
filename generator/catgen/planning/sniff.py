"""Tell each family's format from the content of a few of its files."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from catgen.conventions.files import split_in
from catgen.conventions.folders import split_of_folder
from catgen.conventions.rules.base import remembered
from catgen.conventions.rules.files import LANGUAGE_SUFFIX, LOOKALIKE_SUFFIX, UNREAD_SUFFIX
from catgen.formats._shared.charsets import encoding_of
from catgen.formats._shared.compression import read_head
from catgen.formats._shared.lfs import is_pointer
from catgen.formats._shared.sides import ALIGNED
from catgen.formats.base import HEAD_BYTES, Format, Role
from catgen.formats.registry import all_formats
from catgen.planning.families import Family
from catgen.planning.traits import MANY_SAMPLES, overrides, traits
from catgen.regexes import lazy_regex
from catgen.spread import spread
from catgen.storage.files import File

_LOOKS = 4
_DOCUMENT_LOOKS = 16
_AGREEING_FAMILIES = 24
"""Once so many families with one suffix have all been of one kind, the others are taken to be too."""
_NOTE_BYTES = 65_536
_SENTENCE = lazy_regex(
    rb"(?![\s#<>{@%;/]).*?(?:[A-Za-z\x80-\xff]{2}[ ,.]{1,3}[A-Za-z\x80-\xff]+ [A-Za-z\x80-\xff]|[\x80-\xff]{12})"
)
"""Three words in a row, or a run in a script without spaces, on a line that starts as no markup or comment does."""
_MOSTLY = 0.8


def sniff(families: Sequence[Family]) -> list[Family]:
    """The families with their kinds set; one that mixes JSON and JSON Lines becomes two."""
    seen: dict[str, Counter[tuple[str | None, bool]]] = {}
    sniffed: list[Family] = []
    for family in families:
        earlier = seen.setdefault(family.suffix or family.pattern, Counter())
        if family.kind == ALIGNED:
            sniffed.append(family)
        elif family.suffix in LOOKALIKE_SUFFIX:
            family.kind = _added_kind(family)
            sniffed.append(family)
        elif len(earlier) == 1 and earlier.total() >= _AGREEING_FAMILIES:
            family.kind, family.is_note = next(iter(earlier))
            sniffed.append(family)
        else:
            for each in _sniff_family(family):
                earlier[each.kind, each.is_note] += 1
                sniffed.append(each)
    _recognise_samples(sniffed)
    _recognise_damaged(sniffed)
    _recognise_sentences(sniffed)
    _recognise_documents(sniffed)
    return sniffed


def _added_kind(family: Family) -> str | None:
    """The format of files such as `.xml` or `.xlsx`. Only those that list the suffix, or are added, are asked."""
    listing = traits().by_suffix.get(family.suffix, [])
    asked = [each for kind, each in all_formats().items() if each in listing or kind in traits().added]
    heads = list(_heads(family)) if asked else []
    for each in asked:
        if any(each.recognises(file, head) for file, head in heads):
            return each.kind
    # Other content under such a suffix is another format, and no damage.
    return next((each.kind for each in listing if not heads or not overrides(each, "recognises")), None)


def _recognise_samples(families: Sequence[Family]) -> None:
    """Under a suffix that says nothing, it takes many alike to show that each file is a sample: `utt_17.pt`."""
    for suffix, format_ in traits().of_samples.items():
        alike = [family for family in families if family.suffix == suffix and not family.kind]
        if sum(len(family.files) for family in alike) >= MANY_SAMPLES:
            fits = [each for each in alike if any(format_.recognises(*found) for found in _heads(each))]
            for family in fits if sum(len(family.files) for family in fits) >= MANY_SAMPLES else ():
                family.kind = format_.kind


def _recognise_damaged(families: Sequence[Family]) -> None:
    """Give a kind to files of which too little is left, by their names: an empty `web.idx` beside `web.bin`."""
    unknown: dict[str, list[Family]] = {}
    for family in families:
        if not family.kind:
            unknown.setdefault(family.folder, []).append(family)
    for format_ in _asked_about_damage() if unknown else ():
        for in_folder in unknown.values():
            own = [family for family in in_folder if family.suffix in format_.suffixes]
            names = {file.basename for family in own for file in family.files}
            titles = {
                family.title
                for family in own
                # By name first, since that opens no file.
                if format_.recognises_damaged(name := family.files[0].basename, b"", names)
                and format_.recognises_damaged(name, next((head for _, head in _heads(family)), b""), names)
            }
            for family in own:
                if family.title in titles:
                    family.kind = format_.kind


def _recognise_sentences(families: Sequence[Family]) -> None:
    """Where nothing larger is known, a sentence a line is text under any suffix: `reviews.pos`, `reviews.neg`."""
    unknown = [
        family
        for family in families
        if not family.kind and family.suffix not in UNREAD_SUFFIX and family.suffix not in LOOKALIKE_SUFFIX
    ]
    if unknown and sum(family.size for family in unknown) > sum(family.size for family in families if family.kind):
        for family in unknown[: _AGREEING_FAMILIES * 4]:
            if _are_sentences(next((head for _, head in _heads(family)), b"")):
                family.kind = traits().kinds(Role.TEXT)[-1]


def _recognise_documents(families: Sequence[Family]) -> None:
    """Many small texts of one suffix are all documents if some are, or if they lie in splits: `test/p17.thy`."""
    text = traits().kinds(Role.TEXT)[-1]
    by_suffix: dict[str, list[Family]] = {}
    for family in families:
        if family.kind in (None, text) and family.suffix not in UNREAD_SUFFIX and family.suffix not in LOOKALIKE_SUFFIX:
            by_suffix.setdefault(family.suffix, []).append(family)
    for suffix, alike in by_suffix.items():
        unknown = [family for family in alike if not family.kind]
        files = [file for family in unknown for file in family.files]
        if not suffix or not unknown or sum(len(family.files) for family in alike) < MANY_SAMPLES:
            continue
        are_all_there_is = all(not family.kind for family in families)
        lie_in_splits = are_all_there_is and all(split_of_folder(each.folder.rpartition("/")[2]) for each in unknown)
        if (len(unknown) < len(alike) or lie_in_splits) and all(map(_is_short_text, spread(files, _LOOKS))):
            for family in unknown:
                family.kind = text


def _is_short_text(file: File) -> bool:
    return file.size <= _NOTE_BYTES and encoding_of(_head(file)) is not None


def _are_sentences(head: bytes) -> bool:
    lines = head.splitlines()[: -1 if len(head) >= HEAD_BYTES else None]
    worded = sum(_SENTENCE.match(line) is not None for line in lines)
    return len(lines) >= _LOOKS and encoding_of(head) is not None and worded >= _MOSTLY * len(lines)


def _asked_about_damage() -> list[Format]:
    return [each for each in all_formats().values() if overrides(each, "recognises_damaged")]


def kind_of_lone_file(family: Family) -> str | None:
    """A file that is all there is gets read if at all possible, whatever its name."""
    if family.suffix in LOOKALIKE_SUFFIX:
        return _added_kind(family)
    kind = _kind_of(family, _head(family.files[0]), family.files[0], trusting=True)
    return kind or traits().kind_of_suffix(family.suffix)


def belongs_to(family: Family, format_: Format) -> bool:
    """Whether a family is of a format that is already chosen, by a manifest or by a person."""
    if family.suffix in format_.suffixes:
        return True
    if not overrides(format_, "recognises"):
        return False
    return any(format_.recognises(file, head) for file, head in _heads(family))


def _sniff_family(family: Family) -> list[Family]:
    suggested = [each.kind for each in traits().by_suffix.get(family.suffix, ())]
    are_documents = traits().is_document_suffix(family.suffix)
    found: dict[str, bytes] = {}
    for file, head in _heads(family):
        if kind := _kind_of(family, head, file):
            found.setdefault(kind, head)
            if suggested == [kind] and not are_documents:
                break
    family.kind = next((kind for kind in all_formats() if kind in found), None) or traits().kind_of_suffix(
        family.suffix
    )
    if not family.kind or not _reads_documents(family.kind):
        return [family]
    if are_documents:
        name, heads = family.files[0].basename, list(found.values())
        for format_ in _asked_about_damage():
            if all(format_.recognises_damaged(name, head, ()) for head in heads or [b""]):
                family.kind = format_.kind
                return [family]
        if heads and family.size <= _NOTE_BYTES * len(family.files):
            family.is_note = all(map(all_formats()[family.kind].is_note, heads))
    if len(found) > 1 or (are_documents and len(family.files) > _LOOKS and _is_mixed(family)):
        return _divide(family)
    return [family]


@remembered
def _reads_documents(kind: str) -> bool:
    """Whether it is a format of documents or extends one, as JSON Lines extends JSON. One family may mix the two."""
    documents = (each for each in all_formats().values() if traits().is_document_kind(each.kind))
    return isinstance(all_formats()[kind], tuple(map(type, documents)))


def _is_mixed(family: Family) -> bool:
    return any(_kind_of_document(family, file) != family.kind for file in spread(family.files, _DOCUMENT_LOOKS))


def _divide(family: Family) -> list[Family]:
    by_kind: dict[str | None, list[File]] = {}
    for file in family.files:
        by_kind.setdefault(_kind_of_document(family, file), []).append(file)
    return [
        replace(family, kind=kind, files=files, size=sum(file.size for file in files))
        for kind, files in by_kind.items()
    ]


def _kind_of_document(family: Family, file: File) -> str | None:
    kind = _kind_of(family, _head(file), file)
    return kind if kind and _reads_documents(kind) else family.kind


def _heads(family: Family) -> Iterator[tuple[File, bytes]]:
    """The heads of a few sound files; first the largest, which is the least likely to be cut."""
    largest = max(family.files, key=lambda file: file.size)
    for file in (largest, *(file for file in spread(family.files, _LOOKS) if file is not largest)):
        if head := _head(file):
            yield file, head


def _head(file: File) -> bytes:
    try:
        head = read_head(file) if file.size else b""
    except OSError:  # counting meets it again, and reports it
        return b""
    return b"" if is_pointer(head) else head


def _kind_of(family: Family, head: bytes, file: File, trusting: bool = False) -> str | None:
    kind = next((kind for kind, each in all_formats().items() if head and each.recognises(file, head)), None)
    if kind is None and (family.suffix in LANGUAGE_SUFFIX or split_of_folder(family.suffix[1:])):
        return traits().kinds(Role.TEXT)[-1] if head and b"\0" not in head else None  # `train.de`, `ptb.train`
    if kind is None or not all_formats()[kind].lenient or traits().is_document_kind(kind):
        return kind
    if promised := traits().kind_of_suffix(family.suffix):
        # An error page saved as `x.parquet` is a broken shard, and a table of one column is still a table.
        return kind if traits().has_role(promised, Role.TEXT) else promised
    return kind if trusting or family.suffix or "*" in family.pattern or split_in(family.title) else None
