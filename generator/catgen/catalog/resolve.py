"""The flat record of a dataset. People's keys win over rules, and rules over the dataset's own card."""

import re
from typing import Any

from catgen.catalog.naming import name_of
from catgen.licences.ids import spelled, terms_of
from catgen.model.dataset import Dataset
from catgen.model.facts import Card, Crawled, Facts, Field, Stats
from catgen.model.globs import matches
from catgen.model.people import OVERRIDABLE, People, Read
from catgen.model.profile import Profile
from catgen.model.settings import Rule, Settings

__all__ = ["dataset_of", "dataset_values", "effective", "name_of", "rules_for"]

_FROM_CARD = ("description", "license", "citation", "tags", "links", "modality", "tokenizer")
_FROM_PEOPLE = ("owners", "derived_from", "superseded_by", "field_notes", "redact", "text_fields", "extra")
_BOOKKEEPING = ("version", "linked", "overridden")
"""The keys of a block that are none of a dataset's."""
_NO_CARD = Card()
_MEDIA = ("image", "audio", "video")
_MODALITY_OF_WORD = (
    dict.fromkeys(("image", "images", "vision", "vlm"), "image")
    | dict.fromkeys(("audio", "speech", "asr", "tts"), "audio")
    | dict.fromkeys(("video", "videos"), "video")
)
_LABEL_WORDS = frozenset(
    {"id", "uid", "uuid", "key", "name", "filename", "file", "path", "url", "label", "class", "split", "hash", "cls"}
)


def rules_for(settings: Settings, path: str) -> list[Rule]:
    return [rule for rule in settings.rules if matches(rule.match, path)]


def effective(settings: Settings, path: str, people: People) -> People:
    """People's keys over the defaults of the matching rules. Nothing lifts what a rule withholds."""
    rules = rules_for(settings, path)
    if not rules:
        return people
    layers: list[Rule | People] = [*rules, people]
    values: dict[str, Any] = {}
    for layer in layers:
        for key in layer.model_fields_set - {"match"}:
            value = getattr(layer, key)
            if isinstance(value, dict):
                value = values.get(key, {}) | value
            elif isinstance(value, Read):
                value = values.get(key, Read()).under(value)
            elif key == "redact" or (key == "tags" and layer is not people):
                value = list(dict.fromkeys(values.get(key, []) + value))
            values[key] = value
    if any(rule.preview is False for rule in rules):
        values["preview"] = False
    if any(rule.hidden for rule in rules):
        values["hidden"] = True
    return people.model_copy(update=values)


def dataset_of(facts: Facts, people: People | None = None, **place: Any) -> Dataset:
    """The record of facts, with effective people's keys over them. `place` holds what only a catalog knows."""
    return Dataset(**dataset_values(facts, people or People(), place))


def dataset_values(facts: Facts, people: People, place: dict[str, Any]) -> dict[str, Any]:
    card, given = facts.card or _NO_CARD, people.model_fields_set
    of_people, of_card = vars(people), vars(card)
    values = vars(facts).copy()
    for key in _BOOKKEEPING:
        values.pop(key, None)
    for key in _FROM_CARD:
        values[key] = (of_people if key in given else of_card)[key]
    for key in _FROM_PEOPLE:
        values[key] = of_people[key]
    values |= _sources(facts, card, people)
    values["tokenized"] = facts.tokens is not None
    if isinstance(facts, Crawled) and facts.profile:
        values |= _from_profile(facts, facts.profile)
    values["overrides"] = {}
    for key in OVERRIDABLE:
        if (value := of_people[key]) is not None:
            values["overrides"][key], values[key] = values[key], value
            if key in ("samples", "tokens"):
                values[f"{key}_basis"] = "manual"
    if people.samples is not None:  # a person's count leaves nothing in doubt
        values["doubts"] = []
    if "superseded_by" not in given:
        values["superseded_by"] = values.get("replaced_by", [])
    withheld, licence = values.get("withheld"), values["license"] and spelled(values["license"])
    values |= {
        "name": people.name or place.get("name") or name_of(facts),
        "license": licence,
        "license_as_written": values["license"] if values["license"] != licence else None,
        "license_terms": list(terms_of(licence)),
        "tags": list(dict.fromkeys(values["tags"])),
        "owners": list(dict.fromkeys(values["owners"])),
        "modality": list(dict.fromkeys(word.lower() for word in values["modality"])) or _modality(facts),
        "preview": not (withheld and withheld.rows) and people.preview is not False,
        "benchmark": bool(people.benchmark),
        "hidden": bool(people.hidden),
        "exact": bool(people.exact),
        "read": people.read.model_dump(exclude_unset=True) if people.read.model_fields_set else {},
    }
    return values | place


def _sources(facts: Facts, card: Card, people: People) -> dict[str, Any]:
    """Which files the description and the licence came from, unless a person gave them."""
    given = people.model_fields_set
    return {
        "description_source": None if "description" in given else card.description_source,
        "license_source": None if "license" in given else facts.license_source,
        "license_for_code": card.license_for_code and "license" not in given,
    }


def _from_profile(facts: Facts, profile: Profile) -> dict[str, Any]:
    """A stale profile's statistics give way to the crawl's, and its tokens are only an estimate."""
    looked_for = profile.looked_for if profile.words or profile.benchmarks else []  # nothing is searched but text
    values: dict[str, Any] = {"profile": profile.model_copy(update={"fields": {}, "looked_for": looked_for})}
    if facts.tokens is None and profile.tokens is not None:
        values |= {"tokens": profile.tokens, "tokens_basis": "estimated" if profile.stale else profile.basis}
    if profile.fields and not profile.stale:
        values["fields"] = _with_stats(facts.fields, profile.fields)
    return values


def _with_stats(fields: list[Field], stats: dict[str, Stats], prefix: str = "") -> list[Field]:
    return [
        field.model_copy(
            update={
                "stats": stats.get(prefix + field.name, field.stats),
                "fields": _with_stats(field.fields, stats, f"{prefix}{field.name}."),
            }
        )
        for field in fields
    ]


def _leaves(fields: list[Field]) -> list[tuple[str, str]]:
    """The name and type of each."""
    leaves: list[tuple[str, str]] = []
    for field in fields:
        leaves += _leaves(field.fields) if field.fields and field.type not in _MEDIA else [(field.name, field.type)]
    return leaves


def _may_name_prose(name: str) -> bool:
    return name.lower().replace("-", "_").strip("_").rpartition("_")[2] not in _LABEL_WORDS


def _modality(facts: Facts) -> list[str]:
    """The modality that the path and the fields' types suggest. Rows play no part, since an outline has none."""
    leaves = _leaves(facts.fields)
    found: set[str | None] = {type for _, type in leaves}
    if facts.tokens:  # tokens do not say what they stand for, but the folders above them often do
        found |= {_MODALITY_OF_WORD.get(word) for word in re.findall("[a-z]+", facts.path.lower())}
    text = facts.tokens or any(type == "text" and _may_name_prose(name) for name, type in leaves)
    modality = ["text"] * bool(text) + [medium for medium in _MEDIA if medium in found]
    return modality or ["tabular"] * bool(found & {"int", "float", "bool", "time"} and "array" not in found)
