"""The endings and numbers in a file's name."""

from catgen.conventions.rules.base import NameRules

COMPRESSION = NameRules(
    "compression", ("compression", r"\.(?:gz|gzip|zst|zstd|bz2|xz|lz4|zlib|zz)$", "rows.gz"), anywhere=True
)
CODEC = NameRules("codec", ("codec", r"\.(?:snappy|gz|gzip|zstd|zst|lz4|brotli)$", "part-0.snappy"), anywhere=True)
"""Written before the suffix by Spark."""
SHORT_SUFFIX = NameRules("short suffix", (".tar", r"\.t(?:gz|bz2|xz)", ".tgz"))
"""A suffix and its compression in one. The role is the suffix that it stands for."""
SUFFIX = NameRules(
    "suffix",
    (
        "suffix",
        r"(?P<suffix>\.[a-z][a-z0-9_]{0,11}?|\.7z|\.3gp)(?P<number>(?:[-.]\d+(?:-of-\d+)?|_\d+(?:[-_]of[-_]\d+)?)?)$",
        "train.records-00000-of-00002",
    ),
    anywhere=True,
)
SUFFIX_WITH_DIGIT = NameRules(
    "suffix with digit",
    ("suffix", r"\.(?:[A-Za-z]{1,3}\d[A-Za-z]?|7z|3gp)(?:\.[A-Za-z]\w*)?$", "rows.bz2"),
    anywhere=True,
    exact_case=True,
)
VARYING = NameRules(
    "varying",
    ("UUID", r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", "023827cd-1234-4abc-8def-0123456789ab"),
    ("hash", r"(?<![a-z0-9])(?:(?=[a-f]*\d)[0-9a-f]{6,}|[0-9a-f]{12,})(?![a-z0-9])", "part-3f2a9c"),
    ("number", r"\d+", "part-7"),
    anywhere=True,
)
"""What differs among the shards of one family. Its pattern has `*` in their place."""
NUMBER_RUN = NameRules(
    "number run", ("one number", r"\*(?:(?:[-_.:T]|-of-|_of_|-c)?\*)+", "*-of-*"), anywhere=True, exact_case=True
)
NUMBER_LETTER = NameRules(
    "number letter", ("prefix", r"(?<![^-_.*])[vctT]\*", "chat_v*"), anywhere=True, exact_case=True
)
NAMING_NUMBER = NameRules(
    "naming number",
    (
        "version, name or size",
        r"(?<![a-z\d])(?!(?:<shard word>|<worker word>|<split word>|data|of)\d)"
        r"(?:v\d{1,2}(?:\.\d{1,2})*|[a-z]+\d{1,3}[a-z]?|\d{1,3}[kmbt])(?![a-z\d])",
        "chat_v1.1",
    ),
    ("copy", r"(?<=[(\[])\d+(?=[)\]])", "sales (1)"),
    anywhere=True,
)
"""Digits that name something, and do not count shards."""
SHORT_NUMBER = NameRules(
    "short number", ("short or round", r"(?<!\d)(?!2000(?!\d))(?:\d{1,3}|\d{1,3}000)(?!\d)", "sst5"), anywhere=True
)
"""Digits that may name a task or a size. Years and long ids do not."""
COUNTING_NUMBER = NameRules(
    "counting number",
    ("shard", r"\d+[-_]of[-_]\d+", "web-1-of-4"),
    ("shard", r"(?<![a-z\d])(?:<shard word>|<worker word>|data)[-_.]?\d+", "web_part-3"),
    ("date", r"(?<!\d)(?:19|20)\d\d(?:[-_.:T]\d\d)+", "events-2024-12-25"),
    ("padded number", r"(?<![a-z\d])(?<!\d\.)[a-z]*0\d*(?![a-z\d])", "web-007"),
    anywhere=True,
)
"""Digits that count shards, even where there is only one. They are no part of a table's name."""
UUID_PART = NameRules(
    "uuid part", ("UUID", r"-[0-9a-f]{4}-[0-9a-f]{4}-", "a-1234-4abc-"), anywhere=True, exact_case=True
)
NUMBER_OF_TOTAL = NameRules(
    "number of total",
    (
        "shard",
        r"(?P<before>.*?)(?<![0-9])(?P<number>[0-9]{1,9})(?P<of>[-_]of[-_])(?P<total>[0-9]{1,9})(?![0-9])(?P<after>.*)",
        "train-00001-of-00004",
    ),
    exact_case=True,
)
LAST_NUMBER = NameRules(
    "last number",
    ("shard", r"(?P<before>.*?)(?<![0-9])(?P<number>[0-9]{1,9})(?P<after>[^0-9]*)", "part-3"),
    exact_case=True,
)
BEFORE_SHARD_NUMBER = NameRules(
    "before shard number", ("shard", r"(?:^|[^a-z])<shard word>[-_.]?$", "web_part-"), anywhere=True
)
BEFORE_TIME = NameRules(
    "before time", ("date", r"(?<!\d)(?:19|20)\d\d[-_./]?(?:\d\d[-_./]?){0,2}[a-z]?$", "events-2024-01-"), anywhere=True
)
"""What precedes a day or an hour, which may have gaps."""
HASH = NameRules(
    "hash", ("hash", r"(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{8,}", "part-0-3f2a9c01"), anywhere=True, exact_case=True
)
