"""Whether bare numbers are token ids, and how wide they are. Nothing in such a file says so."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from catgen.conventions.folders import SPLIT_WORDS
from catgen.regexes import lazy_regex
from catgen.storage.files import File

LOOKED_AT = 2048
"""So many ids are judged."""

_TYPES = ("uint16", "uint32", "uint8", "uint64")
"""The likeliest first."""
_LARGEST_ID = 2**20
_WINDOW_BYTES = 32_768
_END_MARKERS = frozenset({50256, 50279, 100257, 128000, 128001, 151643, 199999})
"""The ids that divide documents in GPT-2, OLMo, cl100k, Llama 3, Qwen and o200k."""
_TOKEN_WORD = lazy_regex(r"token|(?<![a-z])toks?(?![a-z])|input_?ids", re.IGNORECASE)
_DOLMA_NAME = lazy_regex(r"part-\d+-\d{5}\.npy")
_OTHER_WORD = lazy_regex(
    r"label|target|class|count|offset|length|mask|index|indices|position|(?<![a-z])(?:y|n|num|lens?|sizes?|idx|types?)(?![a-z])",
    re.IGNORECASE,
)
_SHARD_NAME = lazy_regex(rf"\d|(?<![a-z])(?:{SPLIT_WORDS})(?![a-z])", re.IGNORECASE)


class TokenChoice(NamedTuple):
    dtype: str
    tokens: int


def plausible_types(files: Sequence[File]) -> list[TokenChoice]:
    """The types that the tokens in these headerless files may have, the likeliest first, each with its count.

    One choice means that the content settles it. Where the content fits no type, the usual two are given.
    """
    largest = max(files, key=lambda file: file.size)
    data = largest.read(0, _WINDOW_BYTES)
    if largest.size > 4 * _WINDOW_BYTES:
        data += largest.read(largest.size // 64 * 32, _WINDOW_BYTES)
    fitting = types_that_fit(data)
    whole = [dtype for dtype in fitting if not any(file.size % np.dtype(dtype).itemsize for file in files)]
    return [
        TokenChoice(dtype, sum(file.size // np.dtype(dtype).itemsize for file in files))
        for dtype in whole or fitting or _TYPES[:2]
    ]


def types_that_fit(data: bytes) -> list[str]:
    """Read too wide, ids are impossibly large. Read too narrow, high and low parts take turns."""
    readings = ((dtype, ids_in(data, dtype)) for dtype in _TYPES)
    return [dtype for dtype, ids in readings if len(ids) and ids.max() < _LARGEST_ID and _has_no_period(ids)]


def ids_in(data: bytes, dtype: Any) -> Any:
    return np.frombuffer(data, dtype, len(data) // np.dtype(dtype).itemsize)


def _has_no_period(ids: Any) -> bool:
    """Whether every fourth number is distributed alike wherever one starts, by the Kolmogorov-Smirnov distance."""
    if not (each := len(ids) // 4):
        return True
    values = np.unique(ids)
    ranks = np.array([np.searchsorted(np.sort(ids[lane : 4 * each : 4]), values, "right") for lane in range(4)])
    return bool(np.ptp(ranks, axis=0).max() / each < 0.05 + 2.8 / each**0.5)


def _follows_zipf(ids: Any) -> bool:
    """Whether a few ids are common and many are rare, as in language and not in class labels or measurements."""
    counts = np.sort(np.unique(ids, return_counts=True)[1])[::-1]
    return bool(counts[1:10].sum() >= 0.08 * len(ids) and (counts == 1).sum() >= max(0.05 * len(ids), 16))


def _is_varied(ids: Any, distinct: int) -> bool:
    """Whether they could be ids of so many different tokens, and are neither sorted nor in long runs."""
    if len(ids) < distinct or ids.min() < 0 or ids.max() >= _LARGEST_ID or len(np.unique(ids)) < distinct:
        return False
    return bool(min((ids[1:] > ids[:-1]).mean(), (ids[1:] < ids[:-1]).mean()) > 0.1)


def _has_end_marker(ids: Any) -> bool:
    return not _END_MARKERS.isdisjoint((int(ids[0]), int(ids.max())))


def array_holds_tokens(file: File, ids: Any) -> bool:
    """Whether an `.npy` file that starts with these numbers is a shard of tokens.

    `tokens_003.npy` is, if they vary. `web_train_003.npy` needs an end marker, or unsigned ids as skewed as words.
    `train_labels.npy` and `token_counts.npy` never are.
    """
    name = file.basename
    if _OTHER_WORD.search(name) or not _is_varied(ids, 16):
        return False
    if _TOKEN_WORD.search(name) or _DOLMA_NAME.fullmatch(name):
        return True
    if not _SHARD_NAME.search(name):
        return False
    if _has_end_marker(ids):
        return len(np.unique(ids)) < 0.9 * len(ids) or int(ids[0]) == int(ids.max())
    is_likely = ids.dtype in (np.uint16, np.uint32) or bool(
        _TOKEN_WORD.search(file.shown.rpartition("/")[0].rpartition("/")[2])
    )
    return is_likely and _follows_zipf(ids) and bool((ids > 1000).mean() > 0.1)


def split_file_holds_tokens(head: bytes, *, has_vocabulary: bool) -> bool:
    """Whether a `train.bin` holds tokens: of words, of a small alphabet, or of the `meta.pkl` beside it."""
    fitting = [dtype for dtype in types_that_fit(head) if dtype != "uint8"]
    is_text = b"\0" not in head  # a Git LFS pointer, or an error page
    if is_text or not fitting or not _is_varied(ids := ids_in(head, fitting[0])[:LOOKED_AT], 4):
        return False
    return has_vocabulary or (len(ids) >= 64 and ids.max() < 512) or _has_end_marker(ids) or _follows_zipf(ids)
