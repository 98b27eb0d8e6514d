"""Names that say that a file is a share of a larger whole, and so is no sample itself."""

import re

from catgen.conventions.folders import SHARD_WORDS, WORKER_WORDS
from catgen.regexes import lazy_regex

_SHARD_NAME = lazy_regex(rf"(?<![a-z])(?:{SHARD_WORDS}|{WORKER_WORDS}|of)[-_.]?\d", re.IGNORECASE)


def is_shard_name(name: str) -> bool:
    """`part-003.txt` is one, and `review_3.txt` is not."""
    return _SHARD_NAME.search(name) is not None
