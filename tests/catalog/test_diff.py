import re

import pytest
from markdown_it import MarkdownIt

from catgen.catalog.diff import MAX_CHARS, diff
from catgen.catalog.write import write_descriptor
from catgen.errors import UsageError
from tests.catalog.shelf import Shelf, append, crawled, edit


@pytest.fixture
def shelf(tmp_path):
    shelf = Shelf(tmp_path / "in a" / "subfolder")
    shelf.git("init", str(tmp_path))
    shelf.commit()
    return shelf


def sections(shelf):
    _, *parts = re.split(r"### (.*) \(\d+\)\n", diff(shelf.project, "HEAD"))
    return {title: body.strip() for title, body in zip(parts[::2], parts[1::2], strict=True)}


def test_risks_come_first(shelf):
    files = {id: shelf.crawl(id, f"d{id}") for id in range(1, 10)}
    shelf.commit()
    assert "No dataset changed" in diff(shelf.project, "HEAD")
    shelf.crawl(1, "d1", status="missing")
    shelf.crawl(2, "d2", samples=20)
    shelf.crawl(3, "d3", fields=[{"name": "kind", "type": "text"}])
    shelf.crawl(4, "d4", problems=[{"code": "truncated", "message": "1 file is cut short"}])
    shelf.crawl(5, "elsewhere", samples=62)
    shelf.crawl(10, "new")
    append(files[6], "owners: ana\n")
    files[7].rename(files[7].with_name("renamed.yaml"))
    files[8].unlink()
    assert list(sections(shelf).items()) == [
        (
            "Vanished",
            "- `data/d1` (1): its data is missing; was `jsonl`, 31 samples\n"
            "- `data/d8` (8): its descriptor was deleted; was `jsonl`, 31 samples",
        ),
        ("Shrunk", "- `data/d2` (2): samples 31 → 20 (-35.5%)"),
        ("Lost or changed fields", "- `data/d3` (3): lost `species`"),
        ("New problems", "- `data/d4` (4): `truncated: 1 file is cut short`"),
        ("Newly published sample rows", "- `data/new` (10): 1 row of `species`"),
        ("Added", "- `data/new` (10): `jsonl`, 31 samples"),
        ("Moved or replaced", "- `data/elsewhere` (5): was at `data/d5`"),
        ("Grown", "- `data/elsewhere` (5): samples 31 → 62 (+100.0%)"),
        ("Described", "- `data/d6` (6): owners"),
        ("Other changes", "- `data/d3` (3): new fields `kind`"),
    ]


def test_lifting_a_withholding_is_a_risk_and_hiding_names_nothing(shelf):
    lifted, secret, deleted = shelf.crawl(1), shelf.crawl(2, "secret"), shelf.crawl(3, "secret-too")
    shelf.crawl(4, "ruled")
    append(lifted, "redact: species\n")
    append(deleted, "hidden: true\n")
    shelf.configure("rules: [{match: data/ruled, preview: false}]")
    shelf.commit()
    edit(lifted, "redact: species", "")
    append(secret, "hidden: true\n")
    deleted.unlink()
    shelf.configure()
    assert sections(shelf) == {
        "Newly published sample rows": "- `data/birds` (1): no longer redacted: `species`\n"
        "- `data/ruled` (4): rows are no longer withheld",
        "Newly withheld": "- 1 dataset hidden",
        "Settings": "- catgen.yml: `rules` changed",
    }


def test_data_stays_text_and_the_report_fits_a_comment(shelf):
    odd = "`` @team\n# <img src=x> [a](b) `" + "x" * 300
    facts = {"problems": [{"code": odd, "message": odd}] * 3, "sample_rows": [{f"{n}{odd}": 1 for n in range(9)}]}
    project = shelf.project
    for id in range(1, 301):
        write_descriptor(project, None, id, crawled(f"{id}{odd}", kind=odd, **facts))
    report = diff(project, "HEAD")
    assert len(report) <= MAX_CHARS
    assert "### Added (300)" in report
    outside_code = re.sub(r"<code>.*?</code>", "", MarkdownIt().render(report))
    assert not re.search("@|<img|<a|<h1", outside_code)


def test_mending_a_broken_descriptor_can_be_reviewed(shelf):
    file = shelf.crawl(1)
    append(file, "licence: mit\n")
    shelf.commit()
    edit(file, "licence", "license")
    assert sections(shelf) == {"Described": "- `data/birds` (1): license"}


@pytest.mark.parametrize("ref", ["--output=x", "nowhere", "HEAD\nHEAD", "a b", ""])
def test_a_wrong_ref_is_refused(shelf, ref):
    with pytest.raises(UsageError, match="git"):
        diff(shelf.project, ref)


def test_a_folder_outside_git_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    with pytest.raises(UsageError, match="run this in a git checkout"):
        diff(Shelf(tmp_path).project, "HEAD")


@pytest.mark.parametrize(
    ("before", "after", "section"),
    [
        ({"samples_basis": "estimated"}, {"samples": 40}, "Counted differently"),
        ({"samples_basis": "estimated"}, {"samples": 20}, "Counted differently"),
        ({}, {"samples": 20}, "Counted differently"),
        ({"unit": "line"}, {"samples": 20, "unit": "file"}, "Counted differently"),
        ({"tokens": 90, "tokens_basis": "estimated"}, {"tokens": 99, "tokens_basis": "exact"}, "Counted differently"),
        ({"samples_basis": "estimated"}, {"samples": 40, "size": 900, "fingerprint": "b"}, "Shrunk"),
        ({}, {"samples": 20, "samples_basis": "estimated", "size": 2000, "fingerprint": "b"}, "Grown"),
        ({}, {"samples": 40, "size": 900, "fingerprint": "b"}, "Grown"),
    ],
)
def test_only_a_change_of_the_data_is_growth_or_loss(shelf, before, after, section):
    data = {"size": 1000, "fingerprint": "a"}
    shelf.crawl(1, **data | before)
    shelf.commit()
    shelf.crawl(1, **data | after)
    assert list(sections(shelf).keys() - {"Other changes"}) == [section]
