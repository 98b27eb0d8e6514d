"""Doubts are shown wherever counts are, and the commands that `catgen review` prints settle them."""

import json
import shlex
import shutil
import subprocess

import pytest
import yaml

from catgen.catalog.settling import add_command, commands_for
from catgen.extend import Choice
from catgen.model.facts import Uncounted
from tests.reading.test_doubts import Verses, install


class Drafts(Verses):
    """It also leaves a file uncounted."""

    def plan(self, contents):
        plan = super().plan(contents)
        plan.uncounted.append(Uncounted(path="<old>/*.bak", files=2, size=1500, reason="earlier drafts"))
        return plan


@pytest.fixture
def poems(lab, request):
    install(Drafts(), request)
    lab.write("poems/train.verses", "a wren\nsang\nin the hedge\n")
    lab.write("epics/train.verses", "arms and the bird\n" * 50)
    lab.dataset("birds")
    lab.settings('rules: [{match: "**/poems", kind: verses}, {match: "**/epics", kind: verses}]')
    ran = lab.run("crawl", "--strict", "--jobs", 1)
    assert (ran.code, "2 in doubt; settle the counts with `catgen review`." in ran.out) == (0, True)
    return lab


def commands(ran):
    return [shlex.split(line)[1:] for line in ran.out.splitlines() if line.strip().startswith("catgen ")]


def mark_as_data(lab, path):
    file = lab.folder / "catalog/data/_root.yaml"
    state = yaml.safe_load(file.read_text())
    state["unclaimed"] = [{"path": path, "reason": "no format", "size": 99, "files": 1, "looks_like_data": True}]
    state["unclaimed"] += [{"path": "data/logs", "reason": "logs", "size": 10**6, "files": 1}]
    file.write_text(yaml.safe_dump(state))


@pytest.mark.parametrize(("choice", "count"), [(0, (3, "line")), (1, (6, "word"))])
def test_a_printed_command_settles_its_doubt(poems, choice, count):
    assert poems.run(*commands(poems.run("review", "poems"))[choice]).code == 0
    assert poems.crawl().in_doubt == ["data/epics"]
    found = poems.get("poems")
    assert (found.samples, found.unit, found.samples_basis) == (*count, "exact")
    assert poems.run("review", "poems").out == ""


def test_the_largest_come_first_and_a_folders_command_registers_it(poems):
    poems.write("it's [raw]/a.xyz", "?")
    mark_as_data(poems, "data/it's [raw]")
    ran = poems.run("review")
    assert [line.split("data/")[1][:4] for line in ran.out.splitlines() if line[:1] in ("#", "d")] == [
        "epic",
        "it's",
        "poem",
    ]
    (exclude,) = (line.strip() for line in ran.out.splitlines() if "exclude:" in line)
    poems.settings(exclude)
    assert "raw" not in poems.run("crawl", "--dry-run").out
    poems.settings()
    assert poems.run(*commands(poems.run("review", "raw"))[0]).code == 0
    assert poems.get("it's [raw]").files == 1


def test_a_hidden_dataset_is_not_reviewed(poems):
    poems.edit("epics", "hidden: true")
    mark_as_data(poems, "data/epics/more")
    assert "epics" not in poems.run("review").out


def test_the_terminal_the_site_and_the_exports_show_it(poems):
    id = poems.get("poems").id
    shown = poems.run("show", id).out
    assert "samples: 3 lines (uncertain) |" in shown
    assert f"  - one sample a word: 6 words | train 6\n      catgen set {id} read.unit=word\n" in shown
    assert "- <old>/*.bak (2 files, 1.5 kB): earlier drafts" in shown
    assert "      read: {unit: word}\n" in poems.run("inspect", "data/poems", "--kind", "verses").out
    assert poems.run("list", "has:doubt", "samples<9").out.split()[-6:-3] == ["3", "(uncertain)", "line"]
    assert poems.run("render").code == 0

    def page(name):
        return (poems.folder / "site" / name).read_text()

    for text in (">lines<", "<b>6 words</b>", f'copy="catgen set {id} read.unit=word"', "&lt;old&gt;/*.bak</bdi>"):
        assert text in page(f"datasets/{id}/index.html")
    assert "53 uncertain" in page("overview/index.html")
    assert "one sample a word: 200 words" in page("health/index.html")
    assert ",line,A sample may be a line or a word.,<old>/*.bak," in page("catalog.csv")
    record = json.loads(page(f"datasets/{id}/croissant.json"))
    assert ("size" in record, "3 lines (uncertain)" in record["description"]) == (False, True)


def test_diff_tells_new_and_settled_doubts(poems):
    poems.git("init", "-q")
    poems.git("add", "catalog", "catgen.yml")
    poems.git("commit", "-qm", "Start")
    poems.run("set", "poems", "read.unit=word")
    poems.write("odes/poems/train.verses", "o wren\n")
    poems.crawl()
    sections = dict(part.split("\n", 1) for part in poems.run("diff", "HEAD").out.split("### ")[1:])
    assert "(1 line or 2 words)" in sections["New doubts (1)"]
    assert "`data/poems`" in sections["Settled doubts (1)"]
    assert "one sample was a `line`, now a `word`" in "".join(sections.values())


def test_add_takes_several_paths_and_points_at_prune(lab):
    for name in ("a/x", "a/y", "b/x", "b/y"):
        lab.write(f"{name}/rows.csv", f"{name[0]}{name[2]},n\n1,2\n")
    lab.crawl()
    assert lab.run("add", "data/a", "data/nowhere").code == 2
    assert "a" not in lab.paths()
    ran = lab.run("add", "data/a", "data/b", "data/a/")
    assert "4 replaced under a new boundary; delete the old descriptors with `catgen prune`." in ran.out
    assert lab.run("prune").code == 0
    assert lab.paths() == {"a": "active", "b": "active"}


def test_a_choices_keys_arrive_whole(lab):
    lab.dataset("birds")
    lab.crawl()
    read = {"files": ["a b,c.json", "*'$(x)"], "splits": {"a.b": ["no"]}, "header": False, "records": "a: b"}
    (command,) = commands_for(lab.get("birds").id, Choice(reading="", keys={"read": read}))
    assert lab.run(*shlex.split(command)[1:]).code == 0
    assert lab.get("birds").read == read


def test_a_shell_gets_each_path_as_it_is():
    paths = ["a b", "$(echo x)`y`", "it's\n\x1b[0m!", "鳥", "-rf"]
    command = add_command(*paths)
    printed = subprocess.check_output(["bash", "-c", command.replace("catgen add", r"printf '%s\0'")], text=True)
    assert (command.isprintable(), printed.split("\0")[:-1]) == (True, [*paths[:-1], "./-rf"])


def test_the_summary_counts_hidden_datasets_apart_since_no_command_lists_them(poems):
    poems.edit("epics", "hidden: true")
    poems.write("secret/cut/a.jsonl", '{"a": 1}\n{"a": ')
    settings = poems.folder / "catgen.yml"
    settings.write_text(settings.read_text().replace("rules: [", 'rules: [{match: "**/secret/**", hidden: true}, '))
    ran = poems.run("crawl", "--strict", "--jobs", 1)
    assert (ran.code, ran.out.splitlines()[1:]) == (
        1,
        [
            "1 in doubt; settle the counts with `catgen review`.",
            "Hidden, and so not listed: 1 with problems, 1 in doubt; see their descriptors.",
        ],
    )
    assert poems.run("review").out.count("data/") == 1
    (poems.data / "epics").rename(poems.data / "sagas")
    assert poems.crawl().hidden == ["data/sagas", "data/secret/cut"]
    shutil.rmtree(poems.data / "sagas")
    assert "1 gone, 1 with problems; see their descriptors" in poems.run("crawl", "--jobs", 1).out
