"""A query's text to its clauses."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date

from catgen.catalog.query.relations import ID_KEYS
from catgen.catalog.query.spelling import distances
from catgen.catalog.query.traits import TRAITS
from catgen.errors import UsageError

LABELS = (
    "kind", "status", "tag", "owner", "license", "modality", "root", "field", "problem", "tokenizer", "unit",
    "language",
)  # fmt: skip
MEASURES = ("samples", "tokens", "size", "files", "modified")
KEYS = (*LABELS, *MEASURES, "terms", "under", "no")
_PLACES = ("under", "in")
_EXACT_KEYS = ("in", "name", *ID_KEYS)
"""Not offered as the spelling that was meant: `game:x` is a word to search for."""
_MAY_BE_ABSENT = (*LABELS[2:], *MEASURES, "description")
_ALIASES = {"licence": "license", "tags": "tag", "owners": "owner", "fields": "field", "problems": "problem"}
_ALIASES |= {"doubts": "doubt", "languages": "language", "benchmarks": "benchmark", "leaks": "leak"}
_ALIASES |= {"overlaps": "overlap", "personal_data": "personal-data", "tokenised": "tokenized"}

_TOKEN = re.compile(rf'-?(?:{"|".join(MEASURES)})\s*[<>]=?\s*\S*|(?:"[^"]*"?|[^\s"])+', re.IGNORECASE)
_BARE_VALUE = re.compile(r'[^\s",<>]+')
_FILTER = re.compile(r"([A-Za-z_]+)\s*(:?[<>]=?|[:=])\s*(.*)", re.DOTALL)
_CHOICE = re.compile(r'(?:"[^"]*"?|[^,"])+')
_QUOTED = re.compile(r'"((?:[^"]|"")*)"?')
_AMOUNT = re.compile(r"([0-9]+(?:\.[0-9]+)?)([a-z]*)")
_THOUSANDS = re.compile(r"[,_](?=[0-9]{3}(?![0-9]))")
_DATE = re.compile(r"[0-9]{4}(?:-[0-9]{2}){0,2}")
_COUNT_POWERS = {"": 0, "k": 1, "m": 2, "b": 3, "g": 3, "t": 4}
_SIZE_UNIT = re.compile(r"(?:([kmgtpe])(i?))?b?")


@dataclass(frozen=True)
class Clause:
    """One condition. `key` is `word`, `id` or a filter's name."""

    key: str
    negated: bool
    values: tuple[str, ...] = ()
    """Alternatives, of which one must match."""
    operator: str = "="
    bound: float | str = 0

    @property
    def is_sought(self) -> bool:
        """Whether it is a word that matches must hold."""
        return self.key == "word" and not self.negated


def fold(text: str) -> str:
    """The form in which text is compared: one case, one width, single spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).lower().replace("ς", "σ")
    return " ".join(text.lower().split())


def term(key: str, value: str, *others: str) -> str:
    """The filter for any of exactly these values: `tag:sft,chat`, `owner:"Data team"`."""
    return f"{key}:{','.join(map(_quoted, (value, *others)))}"


def _quoted(value: str) -> str:
    return value if _BARE_VALUE.fullmatch(value) else '"{}"'.format(value.replace('"', '""'))


def parse(query: str) -> list[Clause]:
    return [clause for token in _TOKEN.findall(query) if (clause := _clause(token))]


def _clause(token: str) -> Clause | None:
    negated = token.startswith("-") and not token.startswith("--")  # `--dry-run` is a word
    text = token[1:] if negated else token
    if re.fullmatch("#[0-9]+", text):
        return Clause("id", negated, (text[1:].lstrip("0"),))
    if found := _FILTER.fullmatch(text):
        key = _ALIASES.get(found[1].lower(), found[1].lower())
        try:
            if key in (*KEYS, *_EXACT_KEYS, *TRAITS):
                return _filter(key, negated, found[2].lstrip(":") or "=", found[3])
            if meant := next((known for known in KEYS if len(key) > 2 and distances(key, known, 1)[1] == 1), None):
                raise ValueError(f"there is no filter {key}; write {meant}, or put the text in quotes")
        except ValueError as error:
            raise UsageError(f"{token}: {error}") from None
    word = fold(_unquoted(text))
    return Clause("word", negated, (word,)) if word else None


def _unquoted(text: str) -> str:
    return _QUOTED.sub(lambda found: found[1].replace('""', '"'), text)


def _filter(key: str, negated: bool, operator: str, text: str) -> Clause:
    if key in MEASURES:
        return Clause(key, negated, operator=operator, bound=_day(text) if key == "modified" else _amount(key, text))
    if operator != "=":
        raise ValueError(f"{key} is not a number; write {key}:VALUE")
    choices = map(_unquoted, _CHOICE.findall(text))
    values = tuple(filter(None, choices if key in _PLACES else map(fold, choices)))
    if not values:
        raise ValueError("the filter has no value; write one straight after the colon")
    if key in ID_KEYS:
        if not all(re.fullmatch("#?[0-9]+", value) for value in values):
            raise ValueError(f"not a dataset's id; write it like {key}:711")
        values = tuple(value.lstrip("#0") for value in values)
    if key == "no":
        values = tuple(_ALIASES.get(value, value) for value in values)
        if not set(values) <= set(_MAY_BE_ABSENT):
            raise ValueError(f"not something that a dataset can lack; choose from {', '.join(_MAY_BE_ABSENT)}")
    if key in TRAITS:
        values = tuple(_ALIASES.get(value, value) for value in values)
        if not set(values) <= TRAITS[key].keys():
            raise ValueError(f"not something that {key}: can ask; choose from {', '.join(TRAITS[key])}")
    return Clause(key, negated, values)


def _amount(key: str, text: str) -> float:
    if found := _AMOUNT.fullmatch(_THOUSANDS.sub("", text.lower())):
        number, unit = found.groups()
        if key != "size" and unit in _COUNT_POWERS:
            return float(f"{number}e{3 * _COUNT_POWERS[unit]}")
        if key == "size" and (scale := _SIZE_UNIT.fullmatch(unit)):
            power = " kmgtpe".index(scale[1] or " ")
            return float(number) * 1024.0**power if scale[2] else float(f"{number}e{3 * power}")
    raise ValueError(f"not an amount; write it like {'size<10GB' if key == 'size' else f'{key}>1.5M'}")


def _day(text: str) -> str:
    try:
        if _DATE.fullmatch(text) and date.fromisoformat(f"{text}-01-01"[:10]):
            return text
    except ValueError:
        pass
    raise ValueError("not a date; write it like modified>2026-01-31")
