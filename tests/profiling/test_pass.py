"""The pass: its cache, its budget, its workers, damage and withholding."""

import gzip
import shutil

import pytest

import catgen
from catgen.profiling import drawing, tasks
from catgen.profiling.analyses.words import Words
from tests.profiling.prose import documents, lines, profile, sentence


@pytest.fixture
def analysed(monkeypatch):
    """The file and the analyses of each piece that is read."""
    pieces, real = [], tasks.analyse

    def watched(task):
        pieces.append((task.stretch.shard.file.name, {each.name for each in task.analyses}))
        return real(task)

    monkeypatch.setattr(tasks, "analyse", watched)
    return pieces


@pytest.fixture
def web(lab):
    for shard in range(3):
        lab.write(f"web/part-{shard}.jsonl", documents(range(50 * shard, 50 * shard + 50)))
    return lab


def test_no_change_means_no_reading_and_no_diff_even_without_the_cache(web, analysed, opened):
    web.write("copy/a.jsonl", documents(range(10)))
    assert profile(web).profiled == ["data/copy", "data/web"]
    before = web.descriptors()
    opened.clear()
    again = profile(web)
    assert (again.unchanged, again.bytes_read, opened) == (["data/copy", "data/web"], 0, [])
    shutil.rmtree(web.folder / ".catgen")
    assert profile(web, "data/web", crawl=False).bytes_read > 0
    assert (web.descriptors(), web.run("check").code) == (before, 0)


def test_growth_marks_the_profile_stale_and_costs_only_the_new_shard(web, analysed):
    profile(web)
    web.write("web/part-3.jsonl", documents(range(5)))
    web.crawl()
    assert (web.get("web").profile.stale, web.get("web").profile.rows) == (True, 150)
    analysed.clear()
    web.write("web/part-4.jsonl", documents(range(200, 205)))
    profile(web, crawl=False)
    found = web.get("web")
    assert (found.samples, found.profile.rows, found.profile.repeated_rows, found.profile.stale) == (160, 160, 5, False)
    assert sorted(name for name, _ in analysed) == ["part-3.jsonl", "part-4.jsonl"]


def test_a_new_benchmark_reruns_only_its_search(web, analysed):
    web.write("quiz/test.jsonl", documents([3, 900]))
    profile(web)
    analysed.clear()
    web.run("set", "quiz", "benchmark=true")
    profile(web)
    assert sorted(analysed) == [(f"part-{shard}.jsonl", {"benchmarks"}) for shard in range(3)]
    assert web.get("web").profile.benchmarks[0].at == [3]


def test_a_stopped_run_goes_on_from_its_last_piece(web, analysed, monkeypatch):
    real = Words.measure

    def stopping(self, content):
        if len(analysed) == 3:
            raise KeyboardInterrupt
        return real(self, content)

    monkeypatch.setattr("catgen.profiling.passes._PIECES_A_TASK", 1)
    monkeypatch.setattr(Words, "measure", stopping)
    with pytest.raises(KeyboardInterrupt):
        profile(web)
    (log,) = (web.folder / ".catgen").rglob("pieces")
    log.write_bytes(log.read_bytes() + b"half of a record, as a kill leaves it")
    profile(web)
    assert (len(dict(analysed[:3])), analysed[3:]) == (3, [analysed[2]])
    assert web.get("web").profile.words == 150 * 25


def test_pieces_and_workers_change_no_count(lab, monkeypatch, analysed):
    lab.write("one/a.jsonl", documents([*range(400), *range(100)]))
    lab.write("quiz/test.jsonl", documents([399]))
    lab.settings('rules: [{match: "**/quiz", benchmark: true}]')
    profile(lab)
    whole = lab.get("one").profile
    lab.settings('rules: [{match: "**/quiz", benchmark: true}]\nprofile: {budget: 1 MB}')
    profile(lab, refresh=True)
    assert sum(name == "a.jsonl" for name, _ in analysed) > 5
    assert lab.get("one").profile == whole
    before = lab.descriptors()
    monkeypatch.undo()
    assert profile(lab, refresh=True, jobs=2).bytes_read > 0
    assert lab.descriptors() == before


@pytest.mark.parametrize("packed", [False, True], ids=["plain", "gzip"])
def test_past_the_budget_pieces_are_drawn_by_bytes(lab, monkeypatch, packed):
    monkeypatch.setattr(drawing, "_SMALLEST_PIECE", 2000)
    shards = [lines({"text": "x" * 200} for _ in range(20)) for _ in range(30)] + [documents(range(3000), 60)]
    for number, text in enumerate(shards):
        lab.write(f"skew/train-{number:02}.jsonl{'.gz' * packed}", gzip.compress(text.encode(), 0) if packed else text)
    lab.write("skew/test-00.jsonl", documents(range(5000, 5010)))
    lab.settings("profile: {budget: 130 kB}")
    report = profile(lab)
    found = lab.get("skew").profile
    assert (found.basis, found.share_read, report.bytes_read) == (
        "estimated",
        pytest.approx(0.1, abs=0.03),
        pytest.approx(130_000, rel=0.2),
    )
    assert (found.words, found.splits["test"].words) == (pytest.approx(180_850, rel=0.03), 250)
    profile(lab, exact=True)
    assert profile(lab).unchanged == ["data/skew"]
    assert (lab.get("skew").profile.basis, lab.get("skew").profile.words) == ("exact", 180_850)


def test_one_bad_shard_costs_one_problem(web):
    web.write("web/part-1.jsonl", documents(range(50, 60)) + '{"text": "cut of')
    profile(web)
    found = web.get("web").profile
    assert (found.basis, found.rows) == ("partial", 110)
    assert [(each.code, each.file) for each in found.problems] == [("truncated", "part-1.jsonl")]


def test_a_read_that_failed_is_tried_again(web, monkeypatch):
    web.crawl()
    with monkeypatch.context() as patch:
        patch.setattr(Words, "measure", lambda *_: open(web.folder / "absent"))  # noqa: SIM115
        profile(web, crawl=False)
    assert [each.code for each in web.get("web").profile.problems] == ["unreadable"]
    profile(web, crawl=False)
    assert (web.get("web").profile.basis, web.get("web").profile.rows) == ("exact", 150)


def test_data_out_of_reach_keeps_its_profile(web):
    profile(web)
    before = web.descriptors()
    web.data.rename(web.folder / "unmounted")
    report = profile(web, crawl=False)
    assert (report.skipped, len(report.warnings), web.descriptors()) == (["data/web"], 1, before)


@pytest.fixture
def clinic(lab):
    """The marker stands only in rows that a crawl does not sample."""
    rows = [{"text": sentence(n), "ward": "MARKER" if n > 150 else "east"} for n in range(400)]
    lab.write("clinic/a.jsonl", lines(rows))
    lab.write("web/a.jsonl", documents(range(5)))
    return lab


@pytest.mark.parametrize("keys", ["preview: false", "redact: ward"])
def test_withheld_data_gets_counts_and_leaves_no_values(clinic, keys):
    clinic.settings(f'rules: [{{match: "**/clinic", {keys}}}]')
    profile(clinic)
    assert (clinic.get("clinic").profile.words, clinic.get("web").profile.overlaps) == (10_000, [])
    assert clinic.files_with("MARKER") == []
    assert [file.name for file in (clinic.folder / f".catgen/profiles/{clinic.get('clinic').id}").iterdir()] == [
        "profile.json"
    ]


@pytest.mark.parametrize("command", [["check", "--fix"], ["crawl", "--jobs", 1]])
def test_a_later_takedown_reaches_the_profile_and_its_cache(clinic, command):
    profile(clinic)
    assert len(clinic.files_with("MARKER")) == 3
    clinic.edit("clinic", "preview: false")
    assert "MARKER" not in clinic.run("show", "clinic", "--json").out
    clinic.run(*command)
    assert clinic.files_with("MARKER") == []


def test_files_that_a_new_rule_withholds_give_no_statistics_even_before_a_crawl(clinic):
    clinic.write("clinic/b.jsonl", lines([{"text": "a b", "ward": "SECRET"}] * 500))
    clinic.run("add", "data/clinic")
    clinic.settings('rules: [{match: "**/b.jsonl", preview: false}]')
    clinic.run("check", "--fix")
    profile(clinic, crawl=False)
    assert (clinic.get("clinic").profile.rows, clinic.files_with("SECRET")) == (900, [])


def test_a_hidden_dataset_is_never_named(clinic):
    clinic.settings('rules: [{match: "**/clinic", benchmark: true}]')
    profile(clinic)
    id = clinic.get("clinic").id
    assert clinic.get("web").profile.findings() == ["benchmark", "overlap"]
    clinic.edit("clinic", "hidden: true")
    assert str(id) not in clinic.run("show", "web", "--json").out
    profile(clinic)
    assert str(id) not in clinic.file("web").read_text()


def test_the_commands_profile_and_say_what_they_found(lab):
    lab.write("qa/train.jsonl", documents(range(9)))
    lab.write("qa/test.jsonl", documents([1, 50]))
    assert "catgen crawl" in lab.run("profile", "--jobs", 1).err
    ran = lab.run("build", "--profile", "--jobs", 1)
    assert "1 with a leak between splits; see `catgen list has:leak`." in ran.out
    assert lab.run("profile", "kind:jsonl", "--jobs", 1).out.startswith("1 profile: 1 unchanged; 0 B read.")
    lab.settings("profile: {tokenizer: gpt2}")
    with pytest.raises(catgen.UsageError, match="'gpt2' is not under `tokenizers`"):
        profile(lab)
