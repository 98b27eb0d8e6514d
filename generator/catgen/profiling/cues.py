"""A quick search of much text for the places where a detector of `catgen.sensitive` may find something.

Whatever a detector finds must hold one of these cues. They are for Hyperscan, which matches bytes, looks neither ahead
nor behind, and is fastest with patterns that have no alternative at their start.
"""

from functools import cache
from typing import Any

import numpy as np

from catgen.profiling.spans import joined
from catgen.profiling.texts import END, is_within
from catgen.sparse import where_true

_NAMES_OF_SECRETS = (
    *("password", "passwd", "passphrase", "secret"),
    *(f"{kind}[ _-]?key" for kind in ("secret", "api", "access", "account", "private")),
    *(f"{kind}[ _-]?token" for kind in ("access", "auth", "api", "bearer", "refresh", "session", "hf", "github")),
)
_ANYWHERE = (
    r"PRIVATE KEY|A[KS]IA[A-Z0-9]|AIza|ya29\.|eyJ|hooks\.slack",
    r"://[^\s/:@]*:[^\s/@]+@",
    r"(?:gh[pousr]|github_pat|hf|npm|gsk|[sr]k_live|[sr]k_test)_\w|(?:sk|glpat|xox[abeprs]|pypi)-[\w\x80-\xfe-]{10}",
    r"earer [\w\x80-\xfe.~+/=-]{16}",
    r"Authorization: Basic [^\s]",
    *(rf"""(?i){name}\\?["']? ?[=:] ?[^\s]{{6}}""" for name in _NAMES_OF_SECRETS),
    *(rf"""(?i){name}=[^\s&"']{{16}}""" for name in ("sig", "signature", "token")),
    r"[^\s]@[^\s@]+\.",  # an e-mail address
)

_DIGIT = "(?:[ ()./-]{0,2}[0-9])"
_NEAR_DIGITS = (
    r"[^0-9.][2-6][0-9]{3}(?:[0-9]{10}|[ -][0-9]{4,6}[ -][0-9]{4})",  # a card
    r"[A-Z]{2}[0-9]{2}(?: ?[0-9A-Z]){11}",  # an IBAN
    r"\+[1-9](?:[ ().-]{0,3}[0-9]){9}",  # a phone number, international
    r"[2-9][0-9]{2}(?:\) ?|[.-])[0-9]{3}[ .-][0-9]{4}",  # and North American
    r"[0-9]{3}-[0-9]{2}-[0-9]{4}",  # a national id of the United States,
    r"[A-Z]{2} ?[0-9]{2} ?[0-9]{2} ?[0-9]{2} ?[A-D]",  # the United Kingdom,
    r"[^0-9][1-8][0-9]{16}",  # China
    r"[0-9]{3}\.[0-9]{3}\.[0-9]{3}-[0-9]{2}",  # and Brazil
    r"(?i:phone|tel|t[^ ]{1,2}l[^ ]{1,2}fono|mobile|fax|whatsapp|call|text|reach|number|ssn|social|national|nino"
    r"|aadha|cpf|dni|bsn|pesel|personnummer|fiscale|passport|payer|电话|手机|電話|身份证)"
    rf"[^0-9\xff]*[0-9]{_DIGIT}{{5}}",  # any number after its name
)
"""These are slow to look for, and each has six digits close together, which most text lacks."""
_SIX_DIGITS_BYTES = 16
_BEFORE_DIGITS, _AFTER_DIGITS = 100, 45
"""From the first of them back to the start of a cue such as `Phone:`, and on to the end of an IBAN."""


def cue_ends(texts: bytes) -> list[int]:
    """The offset after each cue, in texts of UTF-8 that have `END` between them."""
    found = _scan(_ANYWHERE, texts)
    starts, ends = _near_digits(texts)
    if len(starts) and (near := _scan(_NEAR_DIGITS, END + joined(texts, starts, ends, END))):
        joined_ends = np.cumsum(ends - starts + len(END))
        stretches = np.searchsorted(joined_ends, near)
        found += (near + (ends - joined_ends)[stretches]).tolist()
    return found


def _near_digits(texts: bytes) -> tuple[Any, Any]:
    """The starts and ends of the stretches around six digits, with those that overlap made one."""
    digits = where_true(is_within(np.frombuffer(texts, np.uint8), "0", "9"))
    firsts = digits[:-5][digits[5:] - digits[:-5] <= _SIX_DIGITS_BYTES]
    gaps = np.flatnonzero(np.diff(firsts) > _BEFORE_DIGITS + _AFTER_DIGITS)
    starts, ends = np.append(firsts[:1], firsts[gaps + 1]), np.append(firsts[gaps], firsts[-1:])
    return np.maximum(starts - _BEFORE_DIGITS, 0), np.minimum(ends + _AFTER_DIGITS, len(texts))


def _scan(patterns: tuple[str, ...], text: bytes) -> list[int]:
    import hyperscan

    database, ends = _compiled(patterns), []
    # A scratch space serves one scan at a time, and a Dask worker may have several threads.
    database.scan(text, lambda _id, _start, end, _flags, _: ends.append(end), scratch=hyperscan.Scratch(database))
    return ends


@cache
def _compiled(patterns: tuple[str, ...]) -> Any:
    import hyperscan

    database = hyperscan.Database()
    database.compile([pattern.encode() for pattern in patterns])
    return database
