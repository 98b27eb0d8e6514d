"""Boundaries through a whole crawl: their doubts, a lab's conventions, and what an upgrade may move."""

import json

import pytest

from catgen.catalog.store import load_catalog
from catgen.catalog.write import write_root_state
from catgen.conventions.own import use_conventions
from catgen.crawler.register import register
from catgen.project.project import open_project

TIDES = "port,height\n" + "Brest,4.1\n" * 5
BIRDS = "species,wingspan,ringed\n" + "wren,15,yes\n" * 3


@pytest.fixture(autouse=True)
def _built_in_rules_afterwards():
    yield
    use_conventions(())


def choices_of(lab, name):
    return [choice.paths for doubt in lab.get(name).doubts for choice in doubt.choices]


def live(lab):
    return {path for path, status in lab.paths().items() if status != "missing"}


def add(lab, *paths):
    register(lab.folder, [str(lab.data / path) for path in paths])
    lab.crawl()


def write_texts(lab, **prefixes):
    for folder, prefix in prefixes.items():
        for number in range(6):
            lab.write(f"texts/{folder}/{prefix}{number}.txt", f"Text {number} of {folder}.\n")


def as_released(lab, *paths):
    """A catalog with these boundaries, as the first release drew them: not registered, and stamped by its reader."""
    lab.dataset("other")
    add(lab, *paths)
    for path in paths:
        file = lab.file(path)
        lines = file.read_text().splitlines(keepends=True)
        file.write_text("".join(line for line in lines if not line.startswith("path:")))
    catalog = load_catalog(open_project(lab.folder))
    state = catalog.states["data"]
    stamps = {id: stamp.model_copy(update={"reader": 0}) for id, stamp in state.stamps.items()}
    write_root_state(catalog.project, "data", state.model_copy(update={"stamps": stamps}))


@pytest.fixture
def tables(lab):
    """The first release made one dataset of tables that share nothing."""
    lab.write("marsh/tides.csv", TIDES)
    lab.write("marsh/birds.csv", BIRDS)
    as_released(lab, "marsh")
    return lab


def test_a_doubt_reaches_the_descriptor_and_registering_settles_it(lab):
    write_texts(lab, mail="m", books="b")
    lab.dataset("other")
    lab.crawl()
    assert lab.get("texts").samples_basis == "uncertain"
    assert choices_of(lab, "texts") == [["data/texts"], ["data/texts/books", "data/texts/mail"]]
    assert not lab.crawl().updated
    add(lab, "texts")
    assert choices_of(lab, "texts") == []


def test_a_doubt_that_content_left_open_outlives_a_crawl_that_opens_nothing(lab):
    for name in ("Play", "Stop"):
        lab.write(f"nlu/{name}/train_{name}.json", json.dumps({name: [{"text": f"{name} it"}] * 5000}))
    lab.dataset("other")
    lab.crawl()
    assert not lab.crawl().updated
    assert choices_of(lab, "nlu") == [["data/nlu"], ["data/nlu/Play", "data/nlu/Stop"]]


def test_an_upgrade_moves_a_boundary_that_nobody_wrote_about(tables):
    tables.crawl()
    assert live(tables) == {"marsh/tides.csv", "marsh/birds.csv", "other"}


@pytest.mark.parametrize("is_referred_to", [False, True])
def test_an_upgrade_keeps_a_boundary_that_people_wrote_about(tables, is_referred_to):
    if is_referred_to:
        tables.edit("other", f"derived_from: [{tables.get('marsh').id}]")
    else:
        tables.edit("marsh", "description: The spring survey")
    tables.crawl()
    assert not tables.crawl().updated
    assert set(tables.paths()) == live(tables) == {"marsh", "other"}
    assert choices_of(tables, "marsh")[:2] == [["data/marsh"], ["data/marsh/birds.csv", "data/marsh/tides.csv"]]


@pytest.mark.parametrize("paths", [["marsh"], ["marsh/birds.csv", "marsh/tides.csv"]])
def test_registering_either_boundary_ends_the_offer(tables, paths):
    tables.edit("marsh", "tags: [field]")
    tables.crawl()
    add(tables, *paths)
    assert live(tables) == {*paths, "other"}
    assert not any(choices_of(tables, paths[0]))


def test_an_upgrade_does_not_merge_a_dataset_that_people_wrote_about(lab):
    write_texts(lab, good="", bad="")
    as_released(lab, "texts/good", "texts/bad")
    lab.edit("texts/good", "owners: [curators]")
    lab.crawl()
    assert live(lab) == {"texts/good", "texts/bad", "other"}
    assert choices_of(lab, "texts/good")[:2] == [["data/texts/good"], ["data/texts"]]
    assert not any(choices_of(lab, "texts/bad"))


@pytest.fixture
def results(lab):
    """The first release took each folder of a repository's results for a dataset."""
    paths = [f"repo/results/{name}" for name in ("ash", "beech", "elm", "fir", "oak")]
    lab.write("repo/setup.py", "")
    for path in paths:
        lab.write(f"{path}/tides.csv", TIDES)
    as_released(lab, *paths)
    return paths


def test_what_an_upgrade_no_longer_takes_for_a_dataset_is_in_doubt_and_not_missing(lab, results):
    report = lab.crawl()
    assert (report.warnings, report.in_doubt) == ([], [f"data/{path}" for path in results])
    assert not lab.crawl().updated
    assert live(lab) == {*results, "other"}
    assert choices_of(lab, results[0]) == [[f"data/{results[0]}"], []]
    add(lab, results[0])
    lab.settings("exclude: ['**/results/**']")
    assert lab.run("prune", "--excluded").code == 0
    assert (set(lab.paths()), choices_of(lab, results[0])) == ({results[0], "other"}, [])


def test_a_dataset_that_is_emptied_before_an_upgrade_is_missing(lab, results):
    (lab.data / results[0] / "tides.csv").unlink()
    assert lab.crawl().missing == [f"data/{results[0]}"]


def test_conventions_redraw_unchanged_data_and_reach_the_workers(lab):
    for path in ("exam/train", "exam/pruefung", "logbook/lot-a", "logbook/lot-b", "ablage"):
        lab.dataset(path)
    lab.crawl()
    lab.settings("conventions: {split_words: pruefung, shard_folders: 'Lot-*', skipped_folders: [ablage]}")
    assert lab.spawn("crawl", "--jobs", 2).code == 0
    assert live(lab) == {"exam", "logbook"}
    assert lab.get("exam").splits == {"train": 3, "pruefung": 3}
    assert not lab.crawl().updated
    said = lab.run("crawl", "--dry-run").out
    assert """lot-a/ by the rule "shard folder: the lab's shard\"""" in said
    assert 'by the rule "skipped folder: ' in said


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("split_word: [a]", "split_words"),
        ("split_words: ['te*']", "only letters and digits"),
        ("skipped_folders: [a/b]", "under `exclude`"),
        ("shard_folders: ['lot[0-9]']", "no simple pattern"),
        ("side_files: ['*']", "would match any name"),
    ],
)
def test_a_wrong_convention_is_refused_with_its_remedy(lab, text, remedy):
    lab.settings(f"conventions:\n  {text}\n")
    ran = lab.run("crawl")
    assert ran.code != 0
    assert "catgen.yml:3" in ran.err
    assert remedy in ran.err
