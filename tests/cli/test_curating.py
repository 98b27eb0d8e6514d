"""`catgen set` and `catgen prune`."""

import pytest

from tests.lab import jsonl


@pytest.fixture
def birds(lab):
    for name in ("evals/wren", "evals/rook", "fish"):
        lab.dataset(name)
    lab.crawl()
    return lab


def test_every_match_is_changed_and_counted(birds):
    before = birds.descriptors()
    dry = birds.run("set", "under:data/evals", "license=MIT", "--dry-run")
    assert (dry.out.splitlines()[-1], birds.descriptors()) == ("Would change 2 descriptors.", before)
    birds.run("set", "data/evals/wren", "license=MIT")
    ran = birds.run("set", "under:data/evals", "license=MIT")
    assert ran.out.splitlines()[-1] == "Changed 1 descriptor; 1 had those values already."
    assert [birds.get(name).license for name in ("evals/wren", "evals/rook", "fish")] == ["MIT", "MIT", None]
    assert birds.run("set", "-license:MIT", "owners=ana, bo").code == 0
    assert (birds.get("fish").owners, birds.run("check").code) == (["ana", "bo"], 0)


@pytest.mark.parametrize(
    ("before", "assignment", "after"),
    [
        ("license:  old   # asked in May", "license=MIT", "license:  MIT   # asked in May"),
        ("license:", "license=MIT", "license: MIT"),
        ("description: |\n  Old.\nname: x", "description=[new]: #1", 'description: "[new]: #1"\nname: x'),
        ("tags: [a]  # why", "tags+=no", 'tags: [a, "no"]  # why'),
        ("tags:\n- a  # why\n- b", "tags+=c,a", "tags:\n- a  # why\n- b\n- c"),
        ("tags:\n- a\n- b\nname: x", "tags-=a", "tags: [b]\nname: x"),
        ("tags: a\nname: x", "tags=", "name: x"),
        (
            "read:\n    header: no  # why\nname: x",
            "read.skip=*.bak",
            'read:\n    header: no  # why\n    skip: ["*.bak"]\nname: x',
        ),
        ("read: {header: no}", "read.header=yes", "read: {header: true}"),
        ("read: {skip: a}", "read.splits.test.v2=t*", 'read: {skip: a, splits: {test.v2: ["t*"]}}'),
        ("read:\n  header: no\nname: x", "read.header=", "name: x"),
        ("extra: {a: 1}", "extra.ticket=42", "extra: {a: 1, ticket: 42}"),
        ("samples: 1.2M", "samples=1200000", "samples: 1.2M"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_no_byte_outside_the_value_changes(lab, before, assignment, after, newline):
    lab.dataset("fish")
    lab.crawl()
    file = lab.edit("fish", before)
    text = file.read_text()
    file.write_text(text, newline=newline)
    assert lab.run("set", lab.get("fish").id, assignment).code == 0
    assert file.read_bytes().decode() == text.replace(before, after, 1).replace("\n", newline)


def test_adding_to_a_list_keeps_what_a_rule_gave(birds):
    birds.settings('rules: [{match: "**/evals/**", tags: [heldout]}]')
    birds.run("set", "wren", "tags+=qa")
    assert (birds.get("evals/wren").tags, birds.get("evals/rook").tags) == (["heldout", "qa"], ["heldout"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["evals", "name=x", "licence=MIT"], "did you mean 'license'?"),
        (["evals", "name=x", "samples=many"], "'many' is not a count"),
        (["evals", "read.unti=file"], "did you mean 'unit'?"),
        (["evals", "read.unit=banana"], "jsonl has no unit 'banana'"),
        (["evals", "read={unit: banana}"], "jsonl has no unit 'banana'"),
        (["evals", "read.encoding=klingon"], "is not an encoding"),
        (["evals", "license+=MIT"], "only a list"),
        (["evals", "tags+=evl"], "did you mean 'eval'?"),
        (["evals", "derived_from=5"], "no dataset has the id 5"),
        (["evals", "id=5"], "catgen add"),
        (["evals", "wren", "name=x"], "is no KEY=VALUE"),
        (["evalz", "name=x"], "no dataset matches"),
    ],
)
def test_a_mistake_is_refused_before_any_file_is_written(birds, arguments, message):
    birds.settings("policy: {allowed_tags: [eval]}")
    before = birds.descriptors()
    ran = birds.run("set", *arguments)
    assert (ran.code, birds.descriptors()) == (2, before)
    assert message in ran.err


def test_an_edit_that_an_anchor_would_spread_is_refused_for_all(birds):
    birds.edit("evals/wren", "license: &same old\nname: *same")
    before = birds.descriptors()
    ran = birds.run("set", "under:data/evals", "license=MIT")
    assert (ran.code, "edit it by hand" in ran.err, birds.descriptors()) == (1, True, before)


def test_prune_deletes_only_what_nobody_would_miss(lab):
    names = ("plain", "noted", "commented", "cited", "paged", "gone")
    for number, name in enumerate(names):
        lab.write(f"pool/{name}/a.jsonl", jsonl(2, **{name: number}))
    lab.dataset("other")
    lab.crawl()
    ids = {name: lab.get(f"pool/{name}").id for name in names}
    lab.edit("pool/noted", "owners: ana")
    lab.edit("pool/commented", "# Ask before using this.")
    lab.edit("other", f"derived_from: {ids['cited']}")
    (lab.folder / "docs").mkdir()
    (lab.folder / "docs/index.md").write_text(f"See [it](datasets/{ids['paged']}/).")
    (lab.data / "pool/gone/a.jsonl").unlink()
    (lab.data / "pool/gone").rmdir()
    lab.run("add", "data/pool")
    before = lab.paths()
    assert lab.run("prune", "--dry-run").out.splitlines()[-1] == "Would delete 1 replaced descriptor."
    assert lab.paths() == before
    ran = lab.run("prune")
    assert (before.keys() - lab.paths().keys(), ran.err.count(" stays: ")) == ({"pool/plain"}, 4)
    assert (lab.run("check").code, lab.crawl().added) == (0, [])


def test_prune_deletes_excluded_datasets_when_asked(lab):
    for name in ("scratch/plain", "scratch/noted", "scratch/registered", "birds"):
        lab.dataset(name)
    lab.crawl()
    lab.edit("scratch/noted", "owners: ana")
    lab.run("add", "data/scratch/registered")
    lab.settings(more='exclude: ["**/scratch"]')
    assert "2 excluded, but still in the catalog; delete with `catgen prune --excluded`." in lab.run("crawl").out
    before = lab.paths()
    assert (lab.run("prune").code, lab.paths()) == (0, before)
    ran = lab.run("prune", "--excluded")
    assert (before.keys() - lab.paths().keys(), ran.err.count(" stays: ")) == ({"scratch/plain"}, 1)
    assert (lab.run("check").code, lab.crawl().added) == (0, [])


def test_a_whole_name_stands_for_that_dataset_and_not_for_those_that_mention_it(lab):
    names = ("quiz", "quiz-augmented")
    for name in names:
        lab.dataset(name)
    lab.crawl()
    lab.run("set", "quiz", "benchmark=true")
    lab.run("set", "qui", "license=MIT")
    assert [(bool(one.benchmark), one.license) for one in map(lab.get, names)] == [(True, "MIT"), (False, "MIT")]
    for value in ("true", "false"):
        assert lab.run("set", "data/quiz", f"hidden={value}").code == 0


def test_a_word_that_a_dataset_only_mentions_does_not_edit_it(lab):
    for name in ("quiz-hard", "essays", "notes"):
        lab.dataset(name)
    lab.write("essays/README.md", "# Essays\n\n## Sources\n\nquiz, almanac\n")
    lab.write("notes/quiz.py", "pass\n")
    lab.crawl()
    assert len(lab.run("list", "quiz").out.splitlines()) == 4
    before = lab.descriptors()
    for query in ("almanac", str(lab.get("notes").id)[1:]):
        refused = lab.run("set", query, "license=MIT")
        assert (refused.code, "nothing was changed" in refused.err, lab.descriptors()) == (2, True, before)
    ran = lab.run("set", "quiz", "license=MIT")
    assert [lab.get(name).license for name in ("quiz-hard", "essays", "notes")] == ["MIT", None, None]
    assert "data/essays" in ran.err
    assert lab.run("set", ran.err.split()[-1].rstrip("."), "license=MIT").code == 0
    assert lab.get("essays").license == lab.get("notes").license == "MIT"
