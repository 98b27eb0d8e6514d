"""A table of naming rules, and the means to add a lab's own rules to it."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar, cast

from catgen.regexes import lazy_regex

Function = TypeVar("Function", bound=Callable[..., Any])

TABLES: dict[str, "NameRules"] = {}
"""Every table, by name."""

_REFERENCE = lazy_regex(r"(?<!\?P)<([a-z ]+)>")
_caches: list[Callable[[], None]] = []


class NameRule(NamedTuple):
    role: str
    """What a name that matches is taken for."""
    pattern: str
    """A regular expression. `<split word>` stands for any pattern of the table of that name."""
    example: str


class NameRules:
    """The rules that answer one question about a name. The first that matches gives the role.

    A pattern must match the whole name, unless `anywhere` is set. Case is ignored, unless `exact_case` is set.
    """

    def __init__(self, name: str, *rules: tuple[str, str, str], anywhere: bool = False, exact_case: bool = False):
        self.name = name
        self.built_in = self.rules = tuple(NameRule(*rule) for rule in rules)
        self._anywhere = anywhere
        self._flags = re.DOTALL | (0 if exact_case else re.IGNORECASE)
        TABLES[name] = self

    @property
    def pattern(self) -> str:
        """One regular expression for all of its rules."""
        return "|".join(_expand(rule.pattern) for rule in self.rules)

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.pattern, self._flags)

    @cached_property
    def match(self) -> Callable[[str], re.Match[str] | None]:
        """Try all rules at once. This is the compiled expression's own method, since it runs for millions of names."""
        return self.regex.search if self._anywhere else self.regex.fullmatch

    def __contains__(self, name: str) -> bool:
        return self.match(name) is not None

    def find(self, name: str) -> NameRule | None:
        """The rule that a name matches, for saying why it was read so."""
        found = self._match_by_rule(name)
        return self.rules[int(found.lastgroup[1:])] if found and found.lastgroup else None

    def role_of(self, name: str) -> str | None:
        rule = self.find(name)
        return rule.role if rule else None

    @cached_property
    def _match_by_rule(self) -> Callable[[str], re.Match[str] | None]:
        groups = (f"(?P<_{index}>{_expand(rule.pattern)})" for index, rule in enumerate(self.rules))
        regex = re.compile("|".join(groups), self._flags)
        return regex.search if self._anywhere else regex.fullmatch

    def put_first(self, rules: Sequence[NameRule]) -> None:
        self.rules = (*rules, *self.built_in)
        for compiled in ("regex", "match", "_match_by_rule"):
            vars(self).pop(compiled, None)


def use_own_rules(rules: Mapping[str, Sequence[NameRule]]) -> None:
    """Try these rules, given by table, before the built-in ones in this process. They replace any given earlier."""
    for name in {*TABLES, *rules}:
        TABLES[name].put_first(rules.get(name, ()))
    forget_answers()


def remembered(function: Function) -> Function:
    """Cache what a function says of a name, until the rules or the installed formats change."""
    cached = lru_cache(maxsize=4096)(function)
    _caches.append(cached.cache_clear)
    return cast(Function, cached)


def forget_answers() -> None:
    for clear in _caches:
        clear()


def _expand(pattern: str) -> str:
    return _REFERENCE.sub(lambda reference: f"(?:{TABLES[reference[1]].pattern})", pattern)
