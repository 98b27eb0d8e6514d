"""What one README, licence or citation file says."""

import codecs
from collections.abc import Sequence
from functools import lru_cache

from catgen.frozen import frozen
from catgen.licences.ids import NO_LICENCE, spelled
from catgen.paperwork.citations import bibtex_in, bibtex_of_cff, first_entry
from catgen.paperwork.licensing import Evidence, LicenceClaim, claims_of_licence_file, claims_of_readme
from catgen.paperwork.prose import description_of, paragraphs
from catgen.planning.card import divide, front_matter_card


@frozen
class Paper:
    file: str
    claims: Sequence[LicenceClaim] = ()
    description: str | None = None
    citation: str | None = None


@lru_cache(maxsize=16)  # a repository's papers serve each of its datasets
def understood(file: str, role: str, content: bytes) -> Paper:
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = content.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")
    if role == "citation":
        return Paper(file, citation=bibtex_of_cff(text) if file.lower().endswith(".cff") else first_entry(text))
    if role != "readme":
        return Paper(file, list(claims_of_licence_file(file, role, text)))
    front, body = divide(text)
    found = list(paragraphs(body))
    claims = list(claims_of_readme(file, found))
    if (card := front_matter_card(front)) and card.license and card.license not in NO_LICENCE:
        claims = [LicenceClaim(Evidence.SAID_OF_DATA, spelled(card.license), file)]
    description = description_of(found)
    is_legible = description and description.count("\ufffd") * 20 < len(description)
    return Paper(file, claims, description if is_legible else None, bibtex_in(body))
