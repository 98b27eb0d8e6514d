"""Parts, partitions, cards and the Hub's cache."""

import os

import pytest

import catgen
from catgen.model import limits
from catgen.planning.card import is_card
from tests.planning.trees import codes, content, lines, many, parts, read, write


def card(front):
    return f"---\n{front}\n---\n# Title\n\nBody.\n"


def test_unrelated_tables_are_parts_that_add_up(tmp_path):
    found = read(tmp_path, {"users.csv": 2, "orders.parquet": 5, "reviews.jsonl": 3})
    assert (found.samples, parts(found), found.problems) == (10, {"orders": 5, "reviews": 3, "users": 2}, [])


def test_files_that_differ_by_a_date_are_one_table(tmp_path):
    found = read(tmp_path, {"log-2024-01-31.jsonl": 2, "log-2024-03-01.jsonl": 3})
    assert (found.samples, found.parts, found.problems) == (5, [], [])


def test_what_is_left_out_is_still_listed(tmp_path):
    found = read(tmp_path, {"train.csv": 4, "test.csv": 2, "sample_submission.csv": 2, "stores.csv": 3})
    assert (found.samples, parts(found)) == (6, {"data": 6, "sample_submission": -2, "stores": -3})


def test_rows_come_from_the_first_shard_in_natural_order(tmp_path):
    found = read(tmp_path, {f"part-{number}.jsonl": [{"shard": number}] * 10 for number in range(1, 12)})
    assert found.sample_rows[0] == {"shard": 1}


def test_partition_values_are_decoded_and_typed(tmp_path):
    folders = ("year=2020/city=S%C3%A3o%2FPaulo/zip=007", "year=2021/city=__HIVE_DEFAULT_PARTITION__/zip=8")
    found = read(tmp_path, many("{}/part-0.parquet", folders, value=1))
    columns = [(row["year"], row["city"], row["zip"]) for row in found.sample_rows]
    assert columns == [(2020, "São/Paulo", "007"), (2021, None, "8")]


def test_links_to_one_file_count_once(tmp_path):
    write(tmp_path, {"day-1.jsonl": 3, "day-2.jsonl": 4})
    (tmp_path / "latest.jsonl").symlink_to("day-2.jsonl")
    os.link(tmp_path / "day-1.jsonl", tmp_path / "first.jsonl")
    assert catgen.inspect(tmp_path).samples == 7


def test_splits_may_be_links_into_a_pool(tmp_path):
    write(tmp_path, many("pool/{}.jpg", 3) | {"train/.keep": "", "test/.keep": ""})
    for number, split in enumerate(["train", "train", "test"]):
        (tmp_path / split / f"{number}.jpg").symlink_to(f"../pool/{number}.jpg")
    assert catgen.inspect(tmp_path).splits == {"train": 2, "test": 1}


def test_a_persons_kind_picks_the_reader(tmp_path):
    files = {"notes.txt": 4, "table.csv": 2}
    assert (read(tmp_path, files).kind, read(tmp_path, files, kind="text").kind) == ("csv", "text")


def test_content_beats_the_suffix(tmp_path):
    found = read(tmp_path, many("part-{}.csv", 2, value=content("x.parquet", 3)))
    assert (found.kind, found.samples) == ("parquet", 6)


def test_a_missing_extra_names_the_command(tmp_path, monkeypatch):
    monkeypatch.setattr("catgen.planning.plan.is_usable", lambda kind: False)
    found = read(tmp_path, {"a.h5": b"\x89HDF\r\n\x1a\n" + bytes(600)})
    assert (found.kind, found.status, found.samples, codes(found)) == ("hdf5", "active", None, {"needs-extra"})
    assert "pip install" in found.problems[0].message


def test_a_count_that_lacks_the_files_of_a_missing_extra_is_partial(tmp_path, monkeypatch):
    monkeypatch.setattr("catgen.planning.plan.is_usable", lambda kind: kind != "parquet")
    found = read(tmp_path, {"train.parquet": 5, "test.csv": 3})
    assert (found.samples, found.samples_basis, codes(found)) == (3, "partial", {"needs-extra"})


CONFIGS = """
configs:
- config_name: en
  data_files:
  - {split: train, path: [en/a*.jsonl, ../outside/*.jsonl, /etc/*]}
  - {split: holdout, path: en/b.jsonl}
- config_name: de
  data_dir: de
- config_name: all
  data_files: "*/*.jsonl"
dataset_info:
  splits: [{name: train, num_examples: 999}]
"""


def test_configs_name_the_files_and_each_counts_once(tmp_path):
    write(tmp_path, {"outside/x.jsonl": 50})
    files = {"README.md": card(CONFIGS), "en/a0.jsonl": 3, "en/b.jsonl": 2, "de/train.jsonl": 4, "scratch.jsonl": 7}
    found = read(tmp_path / "set", files)
    assert (found.samples, found.splits) == (9, {"train": 7, "holdout": 2})
    assert parts(found) == {"de": 4, "en": 5, "scratch": -7}


def test_a_split_that_the_card_names_and_that_is_absent(tmp_path):
    found = read(tmp_path, {"README.md": card(CONFIGS), "en/a0.jsonl": 3})
    assert (found.samples, found.samples_basis, codes(found)) == (3, "partial", {"missing-shard"})


def test_a_cards_tables_beat_its_example_pictures(tmp_path):
    front = "configs:\n- config_name: default\n  data_files: data/*.parquet"
    found = read(tmp_path, {"README.md": card(front), "data/0.parquet": 9} | many("images/{}.png", 4))
    assert (found.kind, found.samples) == ("parquet", 9)


def test_card_gives_defaults_and_the_readme_its_body(tmp_path):
    front = "pretty_name: Tides\nlicense: [mit]\ntags: [no, audio]\nbroken: [a"
    found = read(tmp_path, {"README.md": "\ufeff" + card(front).replace("\n", "\r\n"), "a.csv": 1})
    assert (found.name, found.license, found.tags) == ("Tides", "MIT", ["no", "audio"])
    assert found.readme == "# Title\n\nBody."


def test_long_readme_is_cut_with_a_mark(tmp_path):
    readme = read(tmp_path, {"README.md": "word " * limits.README_CHARS, "a.csv": 1}).readme
    assert len(readme) <= limits.README_CHARS
    assert readme.endswith("…")


ALIASES = "tags:\n- &a0 [x, x]\n" + "".join(f"- &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30))
GLOB = "configs:\n- data_files: '" + "*a" * 40 + "'"


@pytest.mark.parametrize("front", [ALIASES, "tags: " + "[" * 50_000, "configs: [1, {data_files: {a: {b: c}}}]", GLOB])
def test_unreasonable_front_matter_costs_only_itself(tmp_path, front):
    found = read(tmp_path, {"README.md": card(f"license: mit\n{front}"), "a" * 60 + ".csv": 2})
    assert (found.license, found.tags, found.samples) == ("MIT", [], 2)


def test_a_models_card_is_no_datasets():
    assert is_card(card("license: mit\ntask_categories: [translation]").encode())
    assert not is_card(card("license: mit\nbase_model: gpt2").encode())
    assert not is_card(b"# Notes\n\nconfigs: many\n")


@pytest.fixture
def cache(tmp_path):
    repository = tmp_path / "datasets--acme--tides"
    write(
        repository, {"refs/main": "new\n", "blobs/aa": lines(3), "blobs/bb": lines(5), "blobs/cc": card("license: mit")}
    )
    links = {"new/README.md": "cc", "new/train.jsonl": "aa", "new/test.jsonl": "aa", "old/train.jsonl": "bb"}
    for name, blob in links.items():
        (repository / "snapshots" / name).parent.mkdir(parents=True, exist_ok=True)
        (repository / "snapshots" / name).symlink_to(f"../../blobs/{blob}")
    return repository


def test_hub_cache_is_its_main_snapshot(cache):
    found = catgen.inspect(cache)
    assert (found.name, found.license, found.splits) == ("acme/tides", "MIT", {"train": 3, "test": 3})
    assert (found.parts, found.problems) == ([], [])


def test_hub_cache_half_downloaded(cache):
    write(cache, {"blobs/dd.incomplete": "{"})
    (cache / "snapshots/new/validation.jsonl").symlink_to("../../blobs/dd")
    found = catgen.inspect(cache)
    assert (found.status, found.samples_basis) == ("incomplete", "partial")
    assert codes(found) == {"unfinished", "missing-shard"}


def test_a_list_of_files_in_an_unknown_format_is_not_the_dataset(tmp_path):
    found = read(tmp_path, many("scans/{}.mha", 9, value=bytes(2000)) | {"train.csv": 3})
    assert (found.kind, found.samples) == ("other", None)


def test_a_crowd_of_freely_named_files_keeps_its_splits_and_side_files(tmp_path, monkeypatch):
    monkeypatch.setattr("catgen.planning.sorting._MOST_FAMILIES", 3)
    files = many("{}/{}{}.jsonl", ("a", "b"), "ghi", "jk", value=1)
    assert read(tmp_path / "plain", files | {"b/.z.jsonl": 5}).samples == 12
    assert read(tmp_path / "split", files | many("b/z_{}.jsonl", ("train", "test"), value=2)).samples == 4


def test_many_freely_named_texts_are_one_table(tmp_path):
    found = read(tmp_path, many("{}{}.txt", "abcde", "vwxyz", value=2))
    assert (found.kind, found.samples, found.parts) == ("text", 50, [])
