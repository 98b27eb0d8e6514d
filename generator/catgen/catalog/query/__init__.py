"""The query language of `catgen list` and the site.

`site_templates/assets/search/` holds the same modules in JavaScript.
`tests/catalog/query_cases.py` tests both.
"""

from catgen.catalog.query.contents import PathsAndReadme
from catgen.catalog.query.match import Result, field_names, is_about, modified_time, search
from catgen.catalog.query.syntax import term
from catgen.catalog.query.traits import TRAITS, languages_of, traits_of

__all__ = [
    "TRAITS",
    "PathsAndReadme",
    "Result",
    "field_names",
    "is_about",
    "languages_of",
    "modified_time",
    "search",
    "term",
    "traits_of",
]
