"""E-mail addresses and phone numbers."""

import re
from collections.abc import Iterator

from catgen.sensitive.detector import Detector, Span, digits_of, follows

_LETTER = "A-Za-z0-9À-ÖØ-öø-ɏЀ-ӿ"
_LOCAL_PART = re.compile(rf"(?:(?<=\\[nrt])|(?<!\\))[{_LETTER}_](?:[{_LETTER}_.%+-]|'(?=[A-Za-z]))*\Z")
_DOMAIN = re.compile(rf"@((?:[{_LETTER}-]{{1,63}}\.){{1,8}})([A-Za-z]{{2,24}}|рф)(?![A-Za-z0-9_]|-[0-9])")
_NO_DOMAIN = re.compile(
    r"@(?:(?:self|np|torch)\..*|\d(?:\.\d)?x\..*|.*\.(?:png|jpe?g|gif|svg|webp|js|css|json|txt|html?|service))"
)
"""A matrix product (`x@self.weight`) or a file (`icon@2x.png`)."""
_LOGIN = re.compile(r"(?:://[^\s/]*|(?<![\w.])git)$")
"""What precedes the `@` in `https://ana@example.org` and in `git@example.org:repo`."""


def _addresses(text: str) -> Iterator[Span]:
    for domain in _DOMAIN.finditer(text):
        at = domain.start()
        local = _LOCAL_PART.search(text, max(0, at - 64), at)
        if local and not _NO_DOMAIN.fullmatch(domain[0]) and not follows(_LOGIN, domain):
            yield local.start(), domain.end()


EMAIL = Detector("email", _addresses)

_START, _END = r"(?<![0-9A-Za-z_+/#=-])(?<![0-9][.,])", r"(?![0-9A-Za-z_]|[.,:/-][0-9])"
_INTERNATIONAL = re.compile(
    rf"(?<![0-9A-Za-z_)\]+])(?:\+[1-9][0-9]{{0,2}}|\(\+[1-9][0-9]{{0,2}}\))"
    rf"(?:[ .-]?\([0-9]{{1,4}}\))?(?:[ .-]?[0-9]){{6,12}}{_END}"
)
_NORTH_AMERICAN = re.compile(
    rf"{_START}(?:1[ .-])?(?:\([2-9][0-9]{{2}}\) ?[0-9]{{3}}[ .-]|[2-9][0-9]{{2}}([.-])[0-9]{{3}}\1)[0-9]{{4}}{_END}"
)
_ANY_PHONE = re.compile(rf"{_START}\(?[0-9](?:(?:\) ?|[ ./-]\(?)?[0-9]){{6,13}}{_END}")
_PHONE_WORDS = r"(?:tele|cell|mobile)?phone|tel|mobile|fax|whatsapp|telefon[eo]?|t[eé]l[eé](?:phone|fono)"
_PHONE_CUE = re.compile(
    rf"(?i)(?:\b(?:{_PHONE_WORDS}|(?:call|text|reach) (?:me|us|him|her)|my number)"
    r"(?:[ _]?(?:number|no|nr|is|at|on))*|(?:电话|手机|電話)(?:号码?|番号)?[是为は]?)[\s.:：=#\"']*$"
)
_NO_PHONE = re.compile(
    r"\+?[0-9]+\.[0-9]+(?:[ -][0-9.]+)*|\+[0-9]{1,3}(?:[ .][0-9]{3})*[ .]000|\+[0-9]*00000|\+[0-9]{14,}"
    r"|\+?(?:19|20)[0-9]{2}([./-])[01]?[0-9]\1[0-3]?[0-9](?: [0-9]+)?|[0-3]?[0-9]([./-])[0-3]?[0-9]\2(?:19|20)[0-9]{2}"
    r"|(?:19|20)[0-9]{2}-(?:19|20)[0-9]{2}"
)
"""A decimal such as a coordinate, a round or huge amount, a date or a span of years."""
_OTHER_NUMBER_CUE = re.compile(r"(?i)\b(?:isbn|issn|doi|id|order|part|serial|sku|version)(?: number| no)?[\s.:=#\"']*$")


def _phones(text: str) -> Iterator[Span]:
    for found in _INTERNATIONAL.finditer(text) if "+" in text else ():
        digits = digits_of(found[0])
        is_north_american = digits[0] == "1"
        fits = len(digits) >= 11 and digits[1] > "1" if is_north_american else len(digits) >= 10
        is_power_of_two = int(digits).bit_count() == 1 or (int(digits) + 1).bit_count() == 1
        if fits and not is_power_of_two and not _NO_PHONE.fullmatch(found[0]):
            yield found.span()
    for found in _NORTH_AMERICAN.finditer(text):
        if not follows(_OTHER_NUMBER_CUE, found):
            yield found.span()
    for found in _ANY_PHONE.finditer(text):
        if follows(_PHONE_CUE, found) and not _NO_PHONE.fullmatch(found[0]):
            yield found.span()


PHONE = Detector(
    "phone",
    _phones,
    field=re.compile(rf"(?:.* )?(?:(?:{_PHONE_WORDS}|msisdn|电话|手机)s?(?: ?(?:numbers?|num|no|nr))?|contact number)"),
    value=re.compile(r"[+(]{0,2}[0-9](?:[ ()./-]{0,2}[0-9]){6,16}(?: ?(?:x|ext\.?) ?[0-9]+)?"),
)
