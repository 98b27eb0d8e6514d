"""What the name of a file says. Each function is quick enough to ask of every file."""

import re
from typing import Any, NamedTuple

from catgen.conventions.folders import split_of_folder
from catgen.conventions.rules.base import remembered
from catgen.conventions.rules.files import (
    HUB_SHARD,
    JUNK,
    PAPERWORK_FILE,
    PAPERWORK_SUFFIX,
    SIDE_FILE,
    SIDE_SUFFIX,
    SPLIT_IN_NAME,
    UNFINISHED_FILE,
    WORD_BREAK,
)
from catgen.conventions.rules.numbers import (
    CODEC,
    COMPRESSION,
    COUNTING_NUMBER,
    NUMBER_LETTER,
    NUMBER_RUN,
    SHORT_SUFFIX,
    SUFFIX,
    SUFFIX_WITH_DIGIT,
    VARYING,
)
from catgen.conventions.rules.words import FILLER_WORD
from catgen.regexes import lazy_regex

_ZEROS = bytes.maketrans(b"123456789", b"000000000")
_DIGITS = lazy_regex(r"(\d{1,30})", re.ASCII)
_WORD = lazy_regex(r"[^-_.* ]+")
_WORD_OR_VERSION = lazy_regex(r"(?:[^-_.* ]|(?<=\d)\.(?=\d))+")
_LONGEST_NAMING_NUMBER = 4


class NameParts(NamedTuple):
    stem: str
    """With the shard numbers, wherever they stood."""
    suffix: str
    """In lower case."""


class SplitName(NamedTuple):
    """A split's word in a name."""

    split: str
    rest: str
    """The name's other words, less numbers and words like `part`: what is left to tell tables apart."""
    last: bool
    """No other word follows it, as in `reviews_train`."""


def is_junk(name: str) -> bool:
    """Whether a file or folder is an operating system's or an editor's litter."""
    return JUNK.match(name) is not None


def is_unfinished(name: str) -> bool:
    """Whether a file is named as downloaders, rsync and writers name one that is still being written."""
    return UNFINISHED_FILE.match(name) is not None


def finished_name(name: str) -> str:
    """The name that a file will have once it is written: `rows.csv` for `rows.csv.part`."""
    return (name.lstrip(".").rpartition(".")[0] or name) if is_unfinished(name) else name


@remembered
def parts_of(name: str) -> NameParts:
    """A file's name less its compression, as stem and suffix."""
    name = COMPRESSION.regex.sub("", name)
    found = SUFFIX.regex.search(name, 1)
    if not found or (found["number"] and split_of_folder(found["suffix"][1:])):
        return NameParts(name, "")
    suffix = found["suffix"].lower()
    return NameParts(
        CODEC.regex.sub("", name[: found.start()]) + found["number"], SHORT_SUFFIX.role_of(suffix) or suffix
    )


def suffix_of(name: str) -> str:
    """The suffix in lower case, less compression and shard numbers; empty if there is none."""
    return parts_of(name).suffix


def shape_of(name: str) -> bytes:
    """A name with every digit as 0. Names of one shape follow the same rules, and it is quick to find."""
    return name.encode("utf-8", "surrogatepass").translate(_ZEROS)


def family_of(name: str) -> str:
    """What the shards of one table share: the name with `*` for its numbers, dates, hashes and UUIDs."""
    ending = SUFFIX_WITH_DIGIT.match(name)
    cut = ending.start() if ending else len(name)
    return _family_of_shape(shape_of(name[:cut])) + name[cut:]


@remembered
def _family_of_shape(shape: bytes) -> str:
    return NUMBER_RUN.regex.sub("*", VARYING.regex.sub("*", shape.decode("utf-8", "surrogatepass")))


def natural_key(name: str) -> list[Any]:
    """Sorts `part-2` before `part-10`."""
    pieces: list[Any] = _DIGITS.split(name)
    pieces[1::2] = map(int, pieces[1::2])
    return pieces


@remembered
def is_side_file(name: str) -> bool:
    """Whether a file only describes or accompanies data: documents, code, settings, checksums, statistics."""
    return name.startswith(".") or suffix_of(name) in SIDE_SUFFIX or has_side_name(name)


def has_side_name(name: str) -> bool:
    """Whether a file is a side file by its name, though its suffix may be that of data."""
    return is_document(name) or name in SIDE_FILE


def is_document(name: str) -> bool:
    """Whether it is a README, a licence, a list of checksums or a writer's mark of success."""
    return name in PAPERWORK_FILE and suffix_of(name) in PAPERWORK_SUFFIX


@remembered
def words_of(stem: str) -> str:
    """The words of a stem that name a table: no numbers, hashes or words like `part` and `data`."""
    words = _WORD.findall(NUMBER_LETTER.regex.sub("*", VARYING.regex.sub("*", stem)))
    return "_".join(word for word in words if word not in FILLER_WORD)


@remembered
def spelled_words(stem: str) -> tuple[str, ...]:
    """The same words with the digits that belong to them: `gsm8k` and `v1.1` for `gsm8k-v1.1-part-003`."""
    stem = COUNTING_NUMBER.regex.sub(lambda found: f"*{words_of(found[0])}*", stem)
    stem = VARYING.regex.sub(lambda found: found[0] if len(found[0]) <= _LONGEST_NAMING_NUMBER else "*", stem)
    return tuple(word for word in _WORD_OR_VERSION.findall(stem) if word not in FILLER_WORD)


def without_split(stem: str, found: SplitName) -> str:
    """In lower case, as `SplitName.rest` is, but with all its numbers."""
    before, _, after = stem.lower().rpartition(found.split)
    return f"{before}_{after}"


def subject_of(stem: str, found: SplitName) -> str:
    """`SplitName.rest` with the digits within its words: `aishell2` for `aishell2_train_1`."""
    return "_".join(word for word in spelled_words(without_split(stem, found)) if not word.replace(".", "").isdigit())


@remembered
def split_in(stem: str) -> SplitName | None:
    """The split's word in a stem or a folder's name. Whether it means a split may depend on its neighbours."""
    lower = stem.lower()
    if hub := HUB_SHARD.match(lower):
        return SplitName(hub["name"], "", True)
    found = list(SPLIT_IN_NAME.regex.finditer(lower))
    if not found and (parted := WORD_BREAK.regex.sub("_", stem).lower()) != lower:  # `QuizTrain`, `wnut17train`
        lower, found = parted, list(SPLIT_IN_NAME.regex.finditer(parted))
        found = [each for each in found if not words_of(parted[each.end() :])]
    if not found:
        return None
    before, after = lower[: found[-1].start()], lower[found[-1].end() :]
    return SplitName(found[-1]["name"], words_of(f"{before}_{after}"), not words_of(after))


def split_of_file(name: str) -> str | None:
    """The split that a file's name states: `train.jsonl`, `c4-train.00000-of-01024.json.gz`, `wiki.test.raw`."""
    found = split_in(title_of(name))
    return found.split if found and found.last else None


def title_of(name: str) -> str:
    """The stem, and the suffix too where that is a split's word, as in `ptb.train`."""
    stem, suffix = parts_of(name)
    return stem + suffix if split_of_folder(suffix[1:]) else stem
