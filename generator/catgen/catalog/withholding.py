"""Keep rows out of descriptors and the site. In doubt, more is withheld."""

import re
from collections.abc import Iterable
from typing import Any

from catgen.catalog.descriptor import bare_fields
from catgen.catalog.redaction import redacted
from catgen.catalog.resolve import rules_for
from catgen.catalog.value_names import WITHHELD, could_be_a_name, without_value_names
from catgen.model.facts import AnyFacts, Crawled, Facts, Withheld
from catgen.model.people import People
from catgen.model.profile import Profile
from catgen.model.settings import Settings

NOTHING = Withheld()
_INHERITED = "This dataset, a copy or a predecessor was withheld; `preview: true` in its descriptor lifts that."
_HARMLESS_DETAILS = frozenset(
    {"separator", "encoding", "quoting", "compression", "container", "dtype", "dialect", "layout", "version"}
    | {"json_shape", "shard_format", "item_loader", "records", "preview", "left_out"}
)
"""The details whose text is catgen's own or a format's, and never the data's."""
_DIFFERING = re.compile(r" in: .*", re.DOTALL)


def withholding_for(settings: Settings, path: str, people: People, inherited: Iterable[Withheld]) -> Withheld:
    """What to withhold. `people` are the descriptor's own keys: only its own `preview: true` lifts what it inherits."""
    rules = rules_for(settings, path)
    fields = {name for layer in (*rules, people) for name in layer.redact}
    reason = None
    if any(rule.preview is False or rule.hidden for rule in rules):
        reason = "A rule in catgen.yml withholds the rows."
    elif people.preview is False or people.hidden:
        reason = "The descriptor withholds the rows."
    named_anew, unmatched = bool(fields), set()
    for earlier in () if people.preview else inherited:
        fields.update(name for name in earlier.fields if name not in earlier.unmatched)
        if not named_anew:  # a name that matched nothing gives way to the names written since: a typo is mended
            unmatched.update(earlier.unmatched)
        if earlier.rows and not earlier.unmatched:
            reason = reason or _INHERITED
    if reason:
        return Withheld(rows=True, fields=sorted(fields), reason=reason)
    if not (fields or unmatched):
        return NOTHING
    return Withheld(fields=sorted(fields | unmatched), unmatched=sorted(unmatched - fields))


def withhold(facts: AnyFacts, withheld: Withheld) -> AnyFacts:
    """The facts less what is withheld. Doing it again changes nothing."""
    before = facts
    if withheld.fields:
        facts, matched = redacted(facts, withheld.fields)
        if withheld.unmatched or not withheld.rows:
            withheld = _with_unmatched(withheld, before, matched)
    if withheld.rows:
        facts = without_values(facts.model_copy(update={"sample_rows": before.sample_rows}))
    elif withheld:
        facts = _without_quotes(facts)
    if isinstance(facts, Crawled) and facts.profile and (withheld or facts.withheld_files):
        bare = facts.profile.model_copy(update={"fields": {}, "text_fields": []})
        facts = facts.model_copy(update={"profile": _with_names_of(facts, bare) if withheld else bare})
    if "withheld" in type(facts).model_fields:
        facts = facts.model_copy(update={"withheld": withheld or None})
    return facts


def _with_names_of(facts: Facts, profile: Profile) -> Profile:
    """Splits, parts and problems are named after folders and files, so only those stay that the facts still name."""
    parts = {part.name for part in facts.parts}

    def shown(split: str) -> str:
        return split if split in facts.splits else WITHHELD

    update = {
        "splits": {name: amounts for name, amounts in profile.splits.items() if name in facts.splits},
        "parts": {name: amounts for name, amounts in profile.parts.items() if name in parts},
        "problems": [problem for problem in profile.problems if problem in facts.problems],
        "split_leaks": [
            leak.model_copy(update={"split": shown(leak.split), "found_in": shown(leak.found_in)})
            for leak in profile.split_leaks
        ],
        "benchmarks": [
            each.model_copy(update={"splits": {name: n for name, n in each.splits.items() if name in facts.splits}})
            for each in profile.benchmarks
        ],
    }
    return profile.model_copy(update=update)


def without_values(facts: AnyFacts) -> AnyFacts:
    """The facts less all that shows the data's own values, and less the names that may be values."""
    facts = without_value_names(_without_quotes(facts))
    update = {"sample_rows": [], "sample_origins": [], "masked": [], "fields": bare_fields(facts.fields)}
    return facts.model_copy(update=update)


def _without_quotes(facts: AnyFacts) -> AnyFacts:
    """Less what quotes fields without saying which: tokens, details, and the names in which two shards differ."""
    details = {key: value for key, value in facts.details.items() if key in _HARMLESS_DETAILS or not _texts(value)}
    quoted = [text for key in facts.details.keys() - details.keys() for text in _texts(facts.details[key])]
    problems = [
        problem.model_copy(update={"message": _DIFFERING.sub(" in its fields", problem.message)})
        if problem.code == "schema-drift"
        else problem
        for problem in facts.problems
    ]
    update: dict[str, Any] = {"sample_tokens": [], "details": details, "problems": problems}
    if facts.load and any(f'"{text}"' in facts.load.quoted for text in quoted if not could_be_a_name(text)):
        update["load"] = None
    return facts.model_copy(update=update)


def _texts(value: Any) -> list[str]:
    if isinstance(value, list | dict):
        items = [*value, *value.values()] if isinstance(value, dict) else value
        return [text for item in items for text in _texts(item)]
    return [value] if isinstance(value, str) else []


def _with_unmatched(withheld: Withheld, facts: Facts, matched: set[str]) -> Withheld:
    """The redaction, widened to all rows if one of its names matches no field."""
    known = matched.union(*(part.fields for part in facts.parts))
    if not (facts.fields or facts.sample_rows or facts.sample_tokens):
        known = set(withheld.fields)  # nothing has been read yet
    elif (earlier := getattr(facts, "withheld", None)) and earlier.unmatched:
        known |= set(earlier.fields) - set(earlier.unmatched)  # the rows that showed them are gone
    unmatched = [name for name in withheld.fields if name not in known]
    listed = ", ".join(f"`{name}`" for name in unmatched)
    reason = f"`redact` names {listed}, which is no field, so all rows are withheld." if unmatched else None
    return Withheld(rows=bool(unmatched), fields=withheld.fields, unmatched=unmatched, reason=reason)
