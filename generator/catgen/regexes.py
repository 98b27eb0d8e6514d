"""Regular expressions that are compiled when first used. A command uses few of those that it imports."""

import re
from typing import Any, AnyStr, cast


def lazy_regex(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Like `re.compile`, for a module's constants. Call its methods; the functions of `re` do not take it."""
    return cast(re.Pattern[AnyStr], LazyRegex(pattern, flags))


class LazyRegex:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)  # later calls go straight to the compiled expression
        return found
