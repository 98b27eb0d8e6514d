"""Findings in `check`, `diff`, `show`, `list`, the exports and the API, from descriptors alone."""

import csv
import io
import json
import re

import pyarrow.parquet as pq
import pytest

import catgen
from catgen.catalog.finding_list import findings_of
from catgen.catalog.findings import FindingIndex
from catgen.model.dataset import Dataset
from catgen.sensitive.search import DETECTORS
from tests.catalog.shelf import Shelf, append
from tests.lab import Lab

CLEAN = {"basis": "exact", "rows": 31, "distinct_rows": 31, "words": 900, "looked_for": [{"id": 2, "items": 50}]}
FOUND = CLEAN | {
    "tokens": 1200,
    "tokenizer": "gpt2",
    "languages": {"en": 0.75, "code": 0.25},
    "benchmarks": [{"id": 2, "items": 5, "of": 50, "at": [7]}],
    "split_leaks": [{"split": "test", "found_in": "train", "rows": 3}],
    "personal_data": {"email": 4, "credential": 1},
    "overlaps": [{"id": 2, "rows": 31}],
}
MESSAGES = [
    "holds 5 of 50 items (10%) of quiz (#2)",
    "3 rows of test are also in train",
    "e-mail addresses in 4 rows",
    "credentials in 1 row",
    "has the same rows as quiz (#2)",
]


@pytest.fixture
def shelf(tmp_path):
    lab = Lab(tmp_path)
    shelf = Shelf(tmp_path)
    shelf.run = lab.run
    shelf.git("init")
    shelf.crawl(1, "web", profile=FOUND)
    shelf.quiz = shelf.crawl(2, "quiz", profile=CLEAN)
    append(shelf.quiz, "benchmark: true\n")
    shelf.commit()
    return shelf


def sections(shelf):
    _, *parts = re.split(r"### (.*) \(\d+\)\n", shelf.run("diff", "HEAD").out)
    return {title: body.strip() for title, body in zip(parts[::2], parts[1::2], strict=True)}


def outputs(shelf):
    commands = [("show", 1), ("show", 1, "--json"), *(("export", "--format", f) for f in ("json", "csv", "croissant"))]
    return [shelf.run(*command).out for command in commands]


@pytest.mark.parametrize(
    ("forbidden", "told"),
    [("benchmark", [0]), ("leak", [1]), ("personal-data", [2, 3]), ("credential", [3]), ("overlap", [4]), ("card", [])],
)
def test_the_policy_forbids_findings(shelf, forbidden, told):
    shelf.configure(f"policy: {{forbidden: [{forbidden}]}}")
    faults = shelf.check().faults
    assert {fault.cause for fault in faults} == {f"{MESSAGES[n]}, which the policy in catgen.yml forbids" for n in told}
    assert all(fault.file.endswith("web.yaml") and "`catgen profile 1`" in fault.remedy for fault in faults)
    assert shelf.run("check").code == bool(told)
    shelf.configure(f"policy: {{forbidden: [{forbidden}], exempt: ['**/web']}}")
    assert shelf.faults() == []


def test_each_type_of_personal_data_can_be_forbidden_and_a_slip_is_caught(shelf):
    shelf.configure(f"policy: {{forbidden: [{', '.join({each.type for each in DETECTORS})}]}}")
    assert len(shelf.faults()) == 2
    shelf.configure("policy: {forbidden: [leaks]}")
    assert "'leaks' is nothing that a profile finds" in shelf.faults()[0]


@pytest.mark.parametrize(
    ("facts", "severity", "cause"),
    [
        ({}, "error", "has no profile"),
        ({"profile": CLEAN | {"stale": True}}, "error", "is stale"),
        ({"profile": CLEAN | {"looked_for": []}}, "error", "has not looked for quiz (#2)"),
        ({"profile": CLEAN | {"basis": "estimated", "share_read": 0.1}}, "warning", "only in 10% of the data"),
        ({"profile": CLEAN}, None, None),
        ({"status": "missing"}, None, None),
        ({"samples": 0}, None, None),
    ],
)
def test_the_policy_requires_a_current_profile(shelf, facts, severity, cause):
    shelf.crawl(1, "web", **facts)
    shelf.configure("policy: {required: [profile], forbidden: [benchmark]}")
    assert [(each.severity, cause in each.cause) for each in shelf.check().faults] == [(severity, True)] * bool(cause)


def test_a_diff_leads_with_new_findings(shelf):
    shelf.crawl(1, "web", profile=FOUND)
    assert sections(shelf) == {}
    shelf.crawl(2, "quiz", status="missing", profile=CLEAN)
    shelf.crawl(3, "new", profile=FOUND | {"basis": "partial"})
    found = sections(shelf)
    assert list(found)[:5] == [
        *("Newly found benchmark items", "New leaks between splits", "Newly found personal data", "New overlaps"),
        "Vanished",
    ]
    assert found["New leaks between splits"] == f"- `data/new` (3): `{MESSAGES[1]}` (partial)"


def test_a_diff_tells_what_grew_and_calls_gone_only_what_was_looked_for(shelf):
    shelf.crawl(1, "web", profile=FOUND | {"personal_data": {"email": 9}})
    assert sections(shelf) == {
        "Newly found personal data": "- `data/web` (1): `e-mail addresses in 9 rows`, was 4",
        "Findings that shrank or are gone": "- `data/web` (1): gone: `credentials in 1 row`",
    }
    shelf.crawl(1, "web", profile=CLEAN | {"basis": "estimated", "share_read": 0.1, "looked_for": []})
    gone = sections(shelf)["Findings that shrank or are gone"]
    assert f"no longer looked for: `{MESSAGES[0]}`; not found in 10% of the data: `{MESSAGES[1]}`" in gone
    shelf.crawl(1, "web", profile=FOUND | {"stale": True})
    assert sections(shelf)["Profiles"] == "- `data/web` (1): its profile is stale"
    assert "New leaks between splits" not in sections(shelf)


@pytest.mark.parametrize(
    ("profile", "caveats", "basis"),
    [
        ({}, [], "exact"),
        ({"stale": True}, ["stale"], "estimated"),
        ({"basis": "partial"}, ["partial"], "partial"),
        ({"basis": "estimated", "share_read": 0.1}, ["estimated"], "estimated"),
    ],
)
def test_findings_and_tokens_keep_their_basis_everywhere(shelf, profile, caveats, basis):
    shelf.crawl(1, "web", profile=FOUND | profile)
    note = "".join(f" ({caveat})" for caveat in caveats)
    (web,) = catgen.load_catalog(shelf.folder).search("tokens>1000")
    assert (web.tokens_basis, [finding.caveats for finding in web.findings]) == (basis, [caveats] * 5)
    shown, record, _, table, croissant = outputs(shelf)
    assert f"- personal data: {MESSAGES[3]}{note}\n" in shown
    assert f"{MESSAGES[3]}{note}." in json.loads(croissant)[1]["description"]
    assert json.loads(record)["findings"][3]["caveats"] == caveats
    assert f"benchmark,leak,personal-data,overlap{note}  " in shelf.run("list").out
    shelf.run("export", "--format", "parquet", "-o", "all.parquet")
    row, cells = pq.read_table(shelf.folder / "all.parquet").to_pylist()[1], [*csv.DictReader(io.StringIO(table))][1]
    assert (row["personal_data"], cells["personal_data"]) == (["email=4", "credential=1"], "email=4|credential=1")
    assert (row["profile_basis"], row["profile_stale"]) == (web.profile.basis, "stale" in caveats)
    assert row["findings"][3] == MESSAGES[3] + note


def test_words_and_tokens_add_up_by_language(shelf):
    shelf.crawl(3, "more", profile=CLEAN | {"languages": {"en": 1}, "stale": True})
    shelf.crawl(4, "unread")
    ran = shelf.run("list", "--by", "language")
    assert [line.split() for line in ran.out.splitlines()[1:]] == [
        ["~1.6K", "~900", "2", "en"],
        ["~225", "~300", "1", "code"],
    ]
    assert all(note in ran.err for note in ("1 dataset left out", "1 dataset without a count", "is stale"))


def test_a_dataset_that_is_hidden_later_is_never_named(shelf):
    append(shelf.quiz, "hidden: true\n")
    shelf.crawl(1, "web", profile=FOUND | {"benchmarks": []})
    shelf.configure("policy: {required: [profile], forbidden: [benchmark, overlap]}")
    for text in (*outputs(shelf), shelf.run("diff", "HEAD").out):
        assert "quiz" not in text
        assert "#2" not in text
    assert shelf.check().passed


def test_a_hidden_folder_is_not_named_as_a_split(shelf):
    profile = FOUND | {
        "splits": {"unreleased": {"rows": 3}},
        "split_leaks": [{"split": "unreleased", "found_in": "train", "rows": 3}],
        "benchmarks": [{"id": 2, "items": 5, "of": 50, "splits": {"unreleased": 5}}],
    }
    shelf.crawl(1, "web", profile=profile, tree=["unreleased/a.jsonl"], splits={"unreleased": 3})
    assert "unreleased" in outputs(shelf)[0]
    shelf.commit()
    shelf.configure("rules: [{match: '**/unreleased/**', hidden: true}]")
    assert not any("unreleased" in text for text in (*outputs(shelf), shelf.run("diff", "HEAD").out))


def test_names_in_findings_stay_text(shelf):
    append(shelf.quiz, 'name: "`@all\\n# x"\n')
    shelf.crawl(3, "new", profile=FOUND)
    assert "`` holds 5 of 50 items (10%) of `@all # x (#2) ``" in shelf.run("diff", "HEAD").out
    assert "\n# x" not in shelf.run("show", 3).out


def test_a_finding_says_how_many_items_could_not_be_found():
    profile = FOUND | {"looked_for": [{"id": 2, "items": 50, "too_short": 12}]}
    chat = Dataset(id=1, name="chat", path="/chat", kind="jsonl", profile=profile)
    index = FindingIndex([chat, Dataset(id=2, name="quiz", path="/quiz", kind="jsonl", benchmark=True)])
    assert next(iter(findings_of(chat, index))).message == f"{MESSAGES[0]} (12 too short to look for)"
