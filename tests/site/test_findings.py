"""What the pages say of profiles."""

import re

import pytest

from catgen.model.dataset import Dataset
from catgen.site.build import render
from catgen.site.field_rows import statistics_scope
from catgen.site.text_totals import text_charts
from tests.site.factory import entry, fields, make_project
from tests.site.profiled import HIDDEN_ID, PROFILED, profile
from tests.site.test_content import text_of


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return render(make_project(tmp_path_factory.mktemp("profiled"), PROFILED))


PHRASES = {
    "datasets/1": [
        "Inside from a pass over all rows rows 12,970 tokens 400,000 of its text, by gpt2 words 268,311",
        "repeated rows 970 7%, beside 12,000 distinct",
        "170 of 1,319 items (13%) of sums #21 170 in train · first at rows 14, 208, 9001",
        "4 items too short to look for catgen rows 1 --at 14 --limit 1",
        "None found in all rows: programs (164 items) , riddles (50 items)",
        "231 rows of test (23%) are also in train",
        "catgen compare 1 1 --split-a test --split-b train",
        "254 rows with e-mail addresses 1 row with credentials",
        "Shares at least 40% with web #2",
        "catgen set 1 derived_from+=2",
        "Contains excerpt #3 100 rows in common, 100% of the distinct rows there · lineage is recorded",
        "English 75% German 20% Source code 5%",
        "test English 100% 1,000 20,000 30,000",
        "statistics of all 12,970 rows",
        "length 2 to 8 · median 4 · middle 90%: 2 to 7",
        "~48,100 distinct",
    ],
    "datasets/2": [
        "Estimated. Only 12% of the data was read.",
        "rows ~9,000,000",
        "At least 41 of 164 items (25%) of programs",
        "None found in 12% of the data: riddles (50 items) , sums (1,319 items, 4 too short to look for)",
        "statistics of the 1,080,000 rows in 12% of the data",
    ],
    "datasets/3": ["Is part of chats #1"],
    "datasets/4": ["statistics of the first 100 rows", "not profiled; run catgen profile 4"],
    "datasets/5": ["Stale. The data has changed", "~70 counted before its last change", "the first 100 rows"],
    "datasets/6": [
        "Partial. Some data is damaged or absent",
        "b.tar : ends early",
        "audio 1,204 hours recordings not measured 3",
        "winter 1 12 minutes",
        "Benchmarks None looked for: it has no text to search. Personal data",
    ],
    "datasets/21": [
        "in 2 of 6 datasets searched · 1,319 items, 4 too short to look for chats /store/lab/chats 170 of 1,319",
        "Not found in 2 datasets, read in full",
        "web /store/lab/web · none found in 12% of the data",
        "pets /store/lab/pets · not profiled",
    ],
    "health": [
        "programs sums",
        "web /store/lab/web read: 12% of the data not looked for yet at least 25% 41 of 164 none seen",
        "chats /store/lab/chats not looked for yet none 13% 170 of 1,319",
        "riddles was not found 4 clean , 2 read in part or stale , 4 not searched",
        "Profiled: 7 of 11 datasets , 3 of them only in part",
        "chats /store/lab/chats 231 rows of test (23%) are also in train all rows",
        "found read chats /store/lab/chats e-mail addresses in 254 rows, credentials in 1 row",
    ],
    "overview": ["English ~1.1M 3 datasets Chinese ~800K 1 dataset", "non-commercial ~1.6M 1 dataset permissive 400K"],
}


@pytest.mark.parametrize("page", PHRASES)
def test_a_page_says(site, page):
    text = text_of((site / page / "index.html").read_text())
    assert [phrase for phrase in PHRASES[page] if phrase not in text] == []


def test_health_leads_with_findings(site):
    panels = re.findall(r'<section class="cg-panel" id="([\w-]+)"', (site / "health/index.html").read_text())
    assert panels[:5] == ["totals", "contamination", "leaks", "personal-data", "broken"]


@pytest.mark.parametrize(("id", "is_clean"), [(3, True), (2, False), (5, False), (6, False)])
def test_only_a_full_pass_gets_a_tick(site, id, is_clean):
    assert ("cg-clean" in (site / f"datasets/{id}/index.html").read_text()) == is_clean


def test_no_page_names_a_hidden_dataset_or_runs_a_name(site):
    pages = "".join(path.read_text() for path in site.rglob("*.html"))
    assert not re.search(f"HIDDEN-NAME|/{HIDDEN_ID}/|#{HIDDEN_ID}\\b|<img src=x", pages)


def dataset(**keys):
    return Dataset(name="a", path="/a", kind="jsonl", **keys)


@pytest.mark.parametrize(
    ("samples", "files", "scope"),
    [
        (100, 2, "all 100 rows"),
        (300, 1, "the first 100 rows"),
        (300, 4, "100 rows, the first of each file sampled"),
        (300, 300, "100 sampled rows"),
    ],
)
def test_a_crawls_statistics_name_their_rows(samples, files, scope):
    fields = [{"name": "a", "type": "int", "stats": {"sampled": 100}}]
    assert statistics_scope(dataset(samples=samples, samples_basis="exact", files=files, fields=fields)) == scope


def test_languages_are_charted_in_words_until_tokens_are_counted():
    text = dataset(profile={"basis": "exact", "words": 100, "languages": {"en": 0.5, "fr": 0.3, "de": 0.2}})
    languages, terms = text_charts([text, dataset(tokens=7, tokens_basis="exact")], most_bars=2)
    assert (languages.title, terms.title) == ("Words by language", "Tokens by licence class")
    assert languages.bars == [("English", "language:en", 50, False, 1), ("2 others", "language:fr,de", 50, False, 1)]
    assert terms.bars == [("unknown", "terms:unknown tokens>0", 7, True, 1)]


def test_a_redacted_value_that_names_a_part_is_not_shown_by_the_profile(tmp_path):
    amounts = {"okapi": {"rows": 5}, "tapir": {"rows": 5}}
    problem = {"code": "malformed", "file": "tapir/a.jsonl", "message": "line 3 is no JSON"}
    facts = {
        "tree": ["okapi/a.jsonl", "tapir/a.jsonl"],
        "parts": [{"name": name} for name in amounts],
        "fields": fields(label="text"),
        "sample_rows": [{"label": "okapi"}],
        "profile": profile(basis="partial", parts=amounts, problems=[problem]),
    }
    site = render(make_project(tmp_path, [entry(1, "zoo", {"redact": ["label"]}, **facts)]))
    published = "".join(path.read_text() for path in (site / "datasets/1").iterdir())
    assert "Partial." in published
    assert not re.search("okapi|tapir", published)
