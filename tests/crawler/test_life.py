"""A dataset's life: added, grown, moved, copied, split, merged, gone and back."""

import os
import shutil

import pytest

from catgen.model.limits import HISTORY_EVENTS
from tests.lab import Lab, jsonl


def events(dataset):
    return [each.event for each in dataset.history]


def test_ids_agree_between_machines(lab, tmp_path):
    other = Lab(tmp_path / "elsewhere")
    for each in (lab, other):
        each.dataset("birds")
    other.dataset("another")
    lab.crawl()
    other.crawl()
    assert 100_000 <= lab.get("birds").id == other.get("birds").id <= 999_999


def test_a_clash_of_ids_takes_the_next_free_one(lab):
    lab.dataset("birds")
    lab.crawl()
    wanted = lab.get("birds").id
    shutil.rmtree(lab.folder / "catalog")
    (lab.folder / "catalog").mkdir()
    (lab.folder / "catalog/other.yaml").write_text(f"id: {wanted}\npath: /elsewhere\n")
    lab.crawl()
    assert lab.get("birds").id == wanted + 1


def test_growth_keeps_peoples_text(lab):
    lab.dataset("birds")
    lab.crawl()
    lab.edit("birds", "description:   'Spring survey'  # as typed")
    lab.write("birds/part-1.jsonl", jsonl(4))
    assert lab.crawl().updated == ["data/birds"]
    assert lab.get("birds").samples == 7
    assert "description:   'Spring survey'  # as typed\n" in lab.file("birds").read_text()
    (lab.data / "birds/part-1.jsonl").unlink()
    lab.crawl()
    assert events(lab.get("birds")) == ["added", "grown", "shrunk"]


def test_history_is_bounded_and_keeps_its_start(lab):
    for rows in range(1, HISTORY_EVENTS + 4):
        lab.dataset("birds", rows)
        lab.crawl()
    history = lab.get("birds").history
    assert (len(history), history[0].event, history[-1].samples) == (HISTORY_EVENTS, "added", HISTORY_EVENTS + 3)


def test_a_move_keeps_id_and_notes(lab):
    lab.dataset("old/birds")
    lab.dataset("fish")
    lab.crawl()
    file, id = lab.edit("old/birds", "owners: ana"), lab.get("old/birds").id
    (lab.data / "old/birds").rename(lab.data / "wrens")
    assert lab.crawl().moved == ["data/wrens"]
    moved = lab.get("wrens")
    assert (moved.id, moved.owners, lab.file("wrens"), events(moved)) == (id, ["ana"], file, ["added", "moved"])
    assert lab.paths() == {"fish": "active", "wrens": "active"}


def test_a_move_between_roots(lab):
    lab.dataset("birds")
    lab.dataset("fish")
    (lab.folder / "cold/trees").mkdir(parents=True)
    (lab.folder / "cold/trees/part-0.jsonl").write_text(jsonl(2))
    lab.settings(roots="[data, cold]")
    lab.crawl()
    id = lab.get("birds").id
    (lab.data / "birds").rename(lab.folder / "cold/birds")
    lab.crawl()
    assert '"root": "cold"' in lab.run("show", id, "--json").out
    assert lab.crawl().unchanged == ["cold/birds", "cold/trees", "data/fish"]


def test_a_root_mounted_elsewhere_keeps_its_datasets(lab):
    lab.dataset("birds")
    lab.dataset("fish")
    lab.crawl()
    id = lab.get("birds").id
    lab.write("birds/part-1.jsonl", jsonl(1))
    lab.data.rename(lab.folder / "mounted")
    lab.settings(roots="[{path: mounted, name: data}]")
    report = lab.crawl()
    assert (report.added, report.missing) == ([], [])
    assert "path: mounted/birds" in lab.run("show", id).out


def test_a_copy_gets_its_own_id(lab):
    lab.dataset("birds")
    lab.dataset("fish")
    lab.crawl()
    shutil.copytree(lab.data / "birds", lab.data / "backup")
    lab.crawl()
    original, copy = lab.get("birds"), lab.get("backup")
    assert (copy.fingerprint, events(copy)) == (original.fingerprint, ["copied"])
    assert copy.id != original.id


def test_moved_and_copied_at_once_follows_the_name(lab):
    lab.dataset("a/birds")
    lab.dataset("fish")
    lab.crawl()
    id = lab.get("a/birds").id
    shutil.copytree(lab.data / "a/birds", lab.data / "backup")
    (lab.data / "a").rename(lab.data / "z")
    lab.crawl()
    assert lab.get("z/birds").id == id != lab.get("backup").id


def test_gone_keeps_its_facts_and_comes_back(lab):
    for name in ("birds", "fish", "trees"):
        lab.dataset(name)
    lab.crawl()
    before = lab.get("birds")
    shutil.rmtree(lab.data / "birds")
    assert lab.crawl().missing == ["data/birds"]
    gone = lab.get("birds")
    assert (gone.status, gone.samples, gone.last_seen) == ("missing", 3, before.last_seen)
    assert lab.crawl().missing == []
    lab.dataset("birds")
    lab.crawl()
    back = lab.get("birds")
    assert (back.id, back.status, events(back)) == (before.id, "active", ["added", "gone", "back"])


def test_add_on_a_parent_merges(lab):
    for name in ("wiki/english", "wiki/welsh", "fish"):
        lab.dataset(name)
    lab.crawl()
    lab.edit("wiki/welsh", "description: Cymraeg")
    assert lab.run("add", "data/wiki").code == 0
    merged, old = lab.get("wiki"), lab.get("wiki/welsh")
    assert (merged.samples, old.superseded_by, old.description) == (6, [merged.id], "Cymraeg")
    assert lab.crawl().unchanged == ["data/fish", "data/wiki"]
    assert lab.run("check").code == 0


def test_add_on_a_child_splits(lab):
    for name in ("wiki/train", "wiki/test", "fish"):
        lab.dataset(name)
    lab.crawl()
    assert lab.run("add", "data/wiki/test").code == 0
    assert lab.paths() == {"fish": "active", "wiki": "missing", "wiki/test": "active", "wiki/train": "active"}
    assert set(lab.get("wiki").superseded_by) == {lab.get("wiki/test").id, lab.get("wiki/train").id}


def test_a_file_with_only_a_path_is_filled_in(lab):
    lab.write("odd/notes.xyz", b"\0\1\2")
    lab.dataset("fish")
    (lab.folder / "catalog").mkdir()
    (lab.folder / "catalog/odd.yaml").write_text("path: data/odd\n")
    id = lab.get("odd").id
    lab.crawl()
    odd = lab.get("odd")
    assert (odd.id, odd.kind, odd.files, odd.samples, odd.descriptor) == (id, "manual", 1, None, "catalog/odd.yaml")


@pytest.mark.parametrize("glob", ["**/private", "data/private", "**/private/**"])
def test_a_registered_path_leaves_the_rest_of_an_excluded_folder_unread(lab, glob):
    for name in ("birds", "private/letters", "private/deep/notes", "private/deep/released"):
        lab.dataset(name)
    lab.write("private/deep/loose.jsonl", '{"a": 1}\n' * 3)
    lab.settings(more=f'exclude: ["{glob}"]')
    lab.run("add", "data/private/deep/released")
    lab.crawl()
    assert lab.paths() == {"birds": "active", "private/deep/released": "active"}


def test_a_registered_path_wins_over_exclude(lab):
    for name in ("scratch/keep", "scratch/junk", "fish"):
        lab.dataset(name)
    lab.settings('exclude: ["**/scratch/**"]')
    lab.run("add", "data/scratch/keep")
    lab.crawl()
    assert lab.paths() == {"fish": "active", "scratch/keep": "active"}


def test_a_folder_inside_a_dataset_stands_for_all_of_it(lab):
    for name in ("wiki/train", "wiki/test", "fish"):
        lab.dataset(name)
    assert lab.crawl("data/wiki/train").added == ["data/wiki"]
    assert lab.get("wiki").splits == {"train": 3, "test": 3}


def test_a_crawl_of_one_folder_leaves_the_rest(lab):
    for name in ("a/birds", "a/trees", "b/fish", "b/frogs"):
        lab.dataset(name)
    lab.crawl()
    shutil.rmtree(lab.data / "b/fish")
    lab.dataset("a/birds", 5)
    lab.dataset("b/frogs", 5)
    report = lab.crawl("data/a")
    assert (report.updated, report.missing, lab.get("b/frogs").samples) == (["data/a/birds"], [], 3)


def test_an_override_is_pointed_out_when_the_data_changes(lab):
    lab.dataset("birds")
    lab.crawl()
    lab.edit("birds", "samples: 1.2M")
    assert lab.crawl().warnings == []
    lab.dataset("birds", 9)
    assert "crawls found 3 then, 9 now" in lab.crawl().warnings[0]
    birds = lab.get("birds")
    assert (birds.samples, birds.samples_basis, birds.overrides["samples"]) == (1_200_000, "manual", 9)


def test_an_edit_inside_the_block_is_skipped_until_refresh(lab):
    lab.dataset("birds")
    lab.crawl()
    file = lab.file("birds")
    edited = file.read_text().replace("  samples: 3\n", "  samples: 30\n")
    file.write_text(edited)
    lab.dataset("birds", 4)
    assert "check --fix" in lab.crawl().warnings[0]
    assert file.read_text() == edited
    lab.crawl(refresh=True)
    assert (lab.get("birds").samples, lab.get("birds").samples_basis) == (4, "exact")


@pytest.mark.parametrize("name", ["with space", "données 猫", os.fsdecode(b"caf\xe9"), "a: b # [c]*"])
def test_odd_names(lab, name):
    lab.write(f"{name}/{name}.jsonl", jsonl(3))
    lab.dataset("fish")
    assert len(lab.crawl().added) == 2
    assert len(lab.crawl().unchanged) == 2
    assert lab.run("add", f"data/{name}").code == 0
    assert lab.get(name).samples == 3
    assert lab.run("build", "--jobs", "1").code == lab.run("check").code == 0
    assert len(lab.paths()) == 2


def test_the_project_itself_may_be_the_root(lab):
    lab.dataset("birds")
    lab.dataset("fish")
    lab.settings(roots="[.]")
    assert lab.run("build", "--jobs", "1").code == 0
    report = lab.crawl()
    assert (report.added, report.unchanged) == ([], ["data/birds", "data/fish"])
