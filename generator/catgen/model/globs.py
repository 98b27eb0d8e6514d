"""The globs of `exclude`, rules and dataset cards."""

import re
from functools import lru_cache

from catgen.regexes import lazy_regex

_TOKEN = lazy_regex(r"(?:(?<=/)|^)\*\*/|/\*\*$|\*\*|\*|\?|\[!?+\]?+[^\]]*\]|.", re.DOTALL)
_WILDCARDS = {"**/": "(?:.*/)?", "/**": "(?:/.*)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def _translate(token: str) -> str:
    if token in _WILDCARDS:
        return _WILDCARDS[token]
    if len(token) == 1:
        return re.escape(token)
    negated = token[1] == "!"
    members = re.findall(r"(.)(?:-(.))?", token[1 + negated : -1], re.DOTALL)
    ranges = "".join(f"{re.escape(low)}-{re.escape(max(low, high))}" for low, high in members)
    return f"[{'^/' * negated}{ranges}]"


@lru_cache(maxsize=65_536)
def compile_glob(glob: str) -> re.Pattern[str]:
    """`*` stays within a folder, `**` crosses folders, and `a/**` matches `a` too. Use `fullmatch`."""
    glob = re.sub(r"(?:\*\*/)+", "**/", re.sub(r"\*{3,}", "**", glob.removeprefix("./").rstrip("/")))
    return re.compile("".join(map(_translate, _TOKEN.findall(glob))), re.DOTALL)


def matches(glob: str, path: str) -> bool:
    return compile_glob(glob).fullmatch(path) is not None
