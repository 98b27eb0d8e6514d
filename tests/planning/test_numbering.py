"""Numbers that are no sequence name their files, and do not count shards."""

import pytest

from tests.planning.trees import read, read_with, sentences


def tables(names):
    """Of 20, 30, 40… rows."""
    return {
        name: [{"text": line, "label": 1} for line in sentences(20 + 10 * place, name).splitlines()]
        for place, name in enumerate(names.split())
    }


@pytest.mark.parametrize(
    ("names", "parts"),
    [
        ("sst2.csv sst5.csv", {"sst2": 20, "sst5": 30}),
        ("birds-10.jsonl birds-100.jsonl", {"birds_10": 20, "birds_100": 30}),
        ("chat_10k.jsonl chat_52k.jsonl", {"chat_10k": 20, "chat_52k": 30}),
        ("sst2_train.csv sst2_test.csv sst5_train.csv", {"sst2": 50, "sst5": 40}),
        ("train/sst2.csv train/sst5.csv test/sst2.csv test/sst5.csv", {"sst2": 60, "sst5": 80}),
        ("sst2_0.csv sst2_1.csv sst5_0.csv", {"sst2": 50, "sst5": 40}),
    ],
)
def test_each_number_is_a_part_and_their_sum_is_a_doubt(tmp_path, names, parts):
    found = read(tmp_path, tables(names))
    assert ({part.name: part.samples for part in found.parts}, found.samples_basis) == (parts, "uncertain")
    (doubt,) = found.doubts
    expected = {"all of them": sum(parts.values())} | {f"only {name}": samples for name, samples in parts.items()}
    assert {choice.reading: choice.samples for choice in doubt.choices} == expected
    for choice in doubt.choices:
        settled = read_with(tmp_path, {}, **choice.keys["read"])
        assert (settled.samples, settled.samples_basis) == (choice.samples, "exact")


@pytest.mark.parametrize(
    "names",
    [
        "web1.csv web2.csv",
        "web_1.csv web_2.csv web_4.csv",
        "web_0.csv web_500.csv",
        "web_100.csv web_200.csv web_300.csv",
        "part-2.csv part-5.csv",
        "web-002.csv web-005.csv",
        "sales_2019.csv sales_2023.csv",
        "station_48213.csv station_90417.csv",
        "quiz_train_800.csv quiz_test_200.csv",
        "2.csv 5.csv",
    ],
)
def test_shards_years_ids_and_sizes_add_up(tmp_path, names):
    found = read(tmp_path, tables(names))
    assert (found.samples_basis, found.parts) == ("exact", [])
