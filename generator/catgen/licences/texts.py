"""Which licence a full text is, by its title or by the clauses that only it has."""

from catgen.licences.ids import PERMISSIVE, is_for_software, spdx, terms_of
from catgen.licences.mentions import mentions, plain
from catgen.licences.statements import RESTRICTION
from catgen.regexes import lazy_regex

_TAG = lazy_regex(r"SPDX-License-Identifier:[ \t]*([\w.+() -]*[\w+)])")
_TITLE_CHARS = 600
_NOTICE_CHARS = 3000
"""A text of more characters is a licence itself, and no notice that names some."""
_CLAUSE_CHARS = 1600
_MIT = "to any person obtaining a copy of this software and associated documentation files"
_ISC = "distribute this software for any purpose with or without fee is hereby granted"
_BSD = "redistribution and use in source and binary forms, with or without modification, are permitted"
_CLAUSES = {
    # The opening words of a licence, and its variants: the first one whose words follow.
    _MIT: (("shall be included in all copies", "MIT"), ("furnished to do so. the software is provided", "MIT-0")),
    _ISC: (("provided that the above copyright notice", "ISC"), ("hereby granted. the software is provided", "0BSD")),
    _BSD: (
        ("all advertising materials", "BSD-4-Clause"),
        ("endorse or promote", "BSD-3-Clause"),
        ("redistributions in binary form", "BSD-2-Clause"),
    ),
    "this is free and unencumbered software released into the public domain": (("", "Unlicense"),),
    "terms and conditions for use, reproduction, and distribution": (("sections 1 through 9", "Apache-2.0"),),
    "altered source versions must be plainly marked as such": (("", "Zlib"),),
}
_CC_GRANT = lazy_regex(r"terms and conditions of this (creative commons .{10,70}? public license)")


def licence_of_text(text: str) -> str | None:
    """The licence that a file opens with; others may follow for bundled works. None for a short notice, and for
    terms of one's own, such as MIT's with "for non-commercial use" added.
    """
    if (tag := _TAG.search(text, 0, _TITLE_CHARS)) and (tagged := spdx(tag[1])):
        return tagged
    words = plain(text)
    id = _by_clauses(words) or (_by_title(words) if len(words) > _NOTICE_CHARS else None)
    is_amended = id and is_for_software(id) and terms_of(id) == (PERMISSIVE,) and RESTRICTION.search(words)
    return None if is_amended else id


def is_notice(text: str) -> bool:
    return len(plain(text)) <= _NOTICE_CHARS


def _by_clauses(words: str) -> str | None:
    starts = sorted((at, opening) for opening in _CLAUSES if 0 <= (at := words.find(opening)) < _NOTICE_CHARS)
    for at, opening in starts[:1]:
        following = words[at : at + _CLAUSE_CHARS]
        return next((id for clause, id in _CLAUSES[opening] if clause in following), None)
    return None


def _by_title(words: str) -> str | None:
    grant = _CC_GRANT.search(words, 0, 2 * _NOTICE_CHARS)
    title = grant[1] if grant else words[:_TITLE_CHARS]
    return next((mention.id for mention in mentions(title) if spdx(mention.id)), None)
