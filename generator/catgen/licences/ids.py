"""One spelling for each licence, and what its terms allow."""

import difflib
import re
from functools import lru_cache

from catgen.licences.mentions import mentions, plain
from catgen.regexes import lazy_regex

PERMISSIVE, UNKNOWN = "permissive", "unknown"
NO_LICENCE = ("other", "unknown")
"""What the Hub's cards say when they name none."""
_TERMS = {
    "non-commercial": lazy_regex(r"CC-BY-NC.*|PolyForm-Noncommercial-.*|NCGL-UK-.*"),
    "no-derivatives": lazy_regex(r"CC-BY(?:-NC)?-ND.*"),
    "share-alike": lazy_regex(
        r"CC(?:-BY)?(?:-NC)?-SA.*|(?:[AL]?GPL|GFDL|MPL|EPL|EUPL|CDDL|OSL|ODbL|CDLA-Sharing|LAL|OFL)-.*|LGPLLR"
    ),
    PERMISSIVE: lazy_regex(
        r"CC-BY(?:-\d.*)?|CC0-1\.0|CC-PD(?:DC|M-1\.0)|MIT(?:-0)?|0?BSD|BSD-[1-4]-Clause(?:-Clear)?|ISC|Zlib|Unlicense"
        r"|WTFPL|NCSA|PostgreSQL|(?:Apache|AFL|ECL|BSL|PSF|Python|ODC-By|PDDL|CDLA-Permissive|O-UDA|OGL|etalab|NLOD"
        r"|DL-DE|Unicode)-.*|(?i:(?:LicenseRef-)?public[- ]domain)"
    ),
}
_FOR_CONTENT = lazy_regex(r"(?:CC0?|ODbL|ODC|PDDL|CDLA|[CO]-UDA|OGL|GFDL|etalab|NLOD|DL-DE)-")
_OPERATORS = lazy_regex(r" WITH [\w.+-]+|, | AND | OR |[()]")
_FILLER = lazy_regex(r"\b(?:the|licen[sc]e|public|international|unported|universal|https?|www|legalcode)\b|[\W_]")
_COMMON = (
    *("MIT", "Apache-2.0", "BSD-3-Clause", "BSD-2-Clause", "GPL-3.0-only", "LGPL-3.0-only", "AGPL-3.0-only", "MPL-2.0"),
    *("CC0-1.0", "ODbL-1.0", "ODC-By-1.0", "PDDL-1.0", "CDLA-Permissive-2.0", "CDLA-Sharing-1.0", "Unlicense"),
    *(f"CC-BY{elements}-4.0" for elements in ("", "-SA", "-NC", "-ND", "-NC-SA", "-NC-ND")),
)
_LONGEST_NAME = 300


def spdx(text: str) -> str | None:
    """An SPDX id or expression in any case, as SPDX spells it. None for any other text."""
    from packaging.licenses import InvalidLicenseExpression, canonicalize_license_expression

    try:
        return canonicalize_license_expression(text) if len(text) <= _LONGEST_NAME else None
    except InvalidLicenseExpression:
        return None


@lru_cache(maxsize=1024)
def spelled(text: str) -> str:
    """`Apache-2.0` for `apache-2.0` or `Apache License 2.0`. Text that says more, or something else, stays as it is."""
    if id := _id_of(text):
        return id
    ids = [_id_of(each) for each in text.split(", ")]
    return ", ".join(dict.fromkeys(filter(None, ids))) if all(ids) else text


def _id_of(text: str) -> str | None:
    if (id := spdx(text)) or len(text) > _LONGEST_NAME:
        return id
    words = plain(text)
    found = list(mentions(words))
    if len(found) != 1 or _FILLER.sub("", f"{words[: found[0].start]} {words[found[0].end :]}"):
        return None
    return found[0].id


@lru_cache(maxsize=1024)
def terms_of(licence: str | None) -> tuple[str, ...]:
    """Every restriction that applies, else `permissive` or `unknown`. Of several licences, all restrictions count."""
    found: set[str] = set()
    for id in filter(None, map(str.strip, _OPERATORS.split(licence or ""))):
        found.update([name for name, pattern in _TERMS.items() if pattern.fullmatch(id)] or [UNKNOWN])
    restrictions = tuple(name for name in (*_TERMS, UNKNOWN) if name in found and name != PERMISSIVE)
    return restrictions or ((PERMISSIVE,) if found else (UNKNOWN,))


def is_for_software(id: str) -> bool:
    """Whether a licence was written for programs, as MIT was and CC BY was not."""
    return not _FOR_CONTENT.search(id)


def suggestion(text: str) -> str:
    """The SPDX id that text most likely means, or else a `LicenseRef-`, which SPDX keeps for one's own terms."""
    named = spdx(spelled(text).replace(", ", " AND "))
    common = {plain(id): id for id in _COMMON}
    words = plain(spelled(text))[:_LONGEST_NAME]
    begun = [each for each in common if words and each.startswith(f"{words} ")]
    near = sorted(begun, key=len) or difflib.get_close_matches(words, common, 1, cutoff=0.66)
    own = "-".join(re.findall("[A-Za-z0-9]+", text)[:5]) or "custom"
    return named or (common[near[0]] if near else f"LicenseRef-{own}")
