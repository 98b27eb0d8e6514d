"""Whether a tar is a WebDataset shard, or an archive of ordinary files. Its first members decide."""

import re
from collections import Counter
from contextlib import suppress

from catgen.formats._shared.binary.tar import open_tar
from catgen.formats._shared.media import media_of
from catgen.formats.base import Damage
from catgen.formats.webdataset.samples import keyed
from catgen.regexes import lazy_regex
from catgen.storage.files import File

_MEMBERS = 48
_BYTES = 4_000_000
_FEWEST_MEMBERS = 4
_WRITERS_OWNER = b"bigdata\0"
_OWNER_AT = (265, 1024 + 265)  # in the first header, or in the one after a PAX header
_SHARD_NAME = lazy_regex(
    r"(?:(?:.*[-_.])?\d{3,}|.*(?:shard|part|chunk)[-_.]?\d+)(?<![-_.]19\d\d)(?<![-_.]20\d\d)"
    r"\.(?:tar(?:\.(?:gz|zst|zstd|bz2|xz))?|tgz)",
    re.IGNORECASE | re.DOTALL,
)
_WHOLE_FILES = lazy_regex(
    r"(?:^|\.)(?:c|h|cc|cpp|hpp|o|py|pyc|pyi|js|ts|java|go|rs|sh|md|rst|toml|cfg|css|tex|csv|tsv|jsonl|parquet|arrow"
    r"|tar|zip|tfrecords?|mds|idx)(?:\.gz|\.zst)?$"
)
"""Code, tables and containers, none of which is a field of one sample."""


def is_named_as_shard(file: File) -> bool:
    return _SHARD_NAME.fullmatch(file.basename) is not None


def _first_samples(file: File) -> list[tuple[bytes, list[str]]]:
    samples: list[tuple[bytes, list[str]]] = []
    with suppress(Damage, OSError), open_tar(file) as cursor:
        for seen, (key, field, size) in enumerate(keyed(cursor), 1):
            if not samples or samples[-1][0] != key:
                samples.append((key, []))
            samples[-1][1].append(field.decode(errors="replace").lower())
            far = cursor.position + size > _BYTES
            if seen == _MEMBERS or (far and (seen >= _FEWEST_MEMBERS or cursor.size is None)):
                break
    return samples


def resembles_webdataset(file: File, head: bytes) -> bool:
    if any(head.startswith(_WRITERS_OWNER, at) for at in _OWNER_AT):
        return True
    if not (samples := _first_samples(file)):
        return is_named_as_shard(file)
    if 2 * sum(any(map(_WHOLE_FILES.search, fields)) for _, fields in samples) >= len(samples):
        return False
    if 2 * sum(len(fields) > 1 for _, fields in samples) >= len(samples):
        return True
    # Samples of one field look like ordinary files, unless the tar or its members are numbered.
    (field, _), *others = Counter(field for _, fields in samples for field in fields).most_common()
    paths = [key.rpartition(b"/") for key, _ in samples]
    if len({folder for folder, _, _ in paths}) > 1:
        return False
    if media_of(f".{field}"):
        return is_named_as_shard(file) and paths[0][0] in (b"", b".")
    numbered = len(samples) > 1 and all(stem.isdigit() for _, _, stem in paths)
    return is_named_as_shard(file) or (numbered and not others)
