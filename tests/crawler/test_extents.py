"""Commands that read a dataset again see the files that its crawl saw."""

import pytest

from tests.lab import jsonl


@pytest.fixture
def quiz(lab):
    """A repository whose dataset lies around a folder of results with the same columns."""
    lab.dataset("other")
    lab.write("quiz/README.md", "A quiz.")
    lab.write("quiz/questions.jsonl", jsonl(5))
    lab.write("quiz/outputs/guesses.jsonl", jsonl(7, start=100))
    lab.crawl()
    lab.crawl()
    assert lab.get("quiz").samples == 5
    return str(lab.get("quiz").id)


def test_rows_and_profiles_leave_out_what_the_crawl_set_aside(lab, quiz):
    assert len(lab.run("rows", quiz, "--all", "--json").out.splitlines()) == 5
    assert lab.run("profile", quiz, "--jobs", "1").code == 0
    assert lab.get("quiz").profile.rows == 5


def test_a_dataset_around_a_folder_that_was_set_aside_can_be_pinned(lab, quiz):
    (lab.folder / "mixes").mkdir()
    (lab.folder / "mixes/run.yaml").write_text(f"datasets: [{quiz}]\n")
    assert lab.run("verify", quiz, "--jobs", "1").code == 0
    assert lab.run("mix", "run", "--pin").code == 0
    lab.write("quiz/outputs/more.jsonl", jsonl(2))
    assert lab.run("mix", "run", "--verify").code == 0
