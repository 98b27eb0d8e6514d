"""A part is named as its files are, with the digits that belong to the name."""

import pytest

from catgen.formats._shared.utterances import place_of
from catgen.formats.base import Place
from tests.planning.trees import read, sentences


def tables(names):
    return {name: [{"text": line} for line in sentences(20, name).splitlines()] for name in names.split()}


@pytest.mark.parametrize(
    ("files", "parts"),
    [
        ("gsm8k.jsonl math500.jsonl gpt-3.5.jsonl 2wiki.jsonl", "gsm8k math500 gpt_3.5 2wiki"),
        ("sst2_train.jsonl sst2_test.jsonl mrpc_train.jsonl mrpc_test.jsonl", "sst2 mrpc"),
        ("bc5cdr_train/0.jsonl bc5cdr_test/0.jsonl ncbi_train/0.jsonl ncbi_test/0.jsonl", "bc5cdr ncbi"),
        ("c4-000.jsonl c4-001.jsonl e2e_1.jsonl e2e_2.jsonl", "c4 e2e"),
        ("chat_v1.jsonl chat_v2.jsonl talk.jsonl", "chat_v1 chat_v2 talk"),
        ("train.jsonl test.jsonl top10.jsonl", "data top10"),
        ("wmt14.jsonl wmt16.jsonl iwslt17.jsonl", "wmt14 wmt16 iwslt17"),
        ("wmt14.jsonl wmt15.jsonl iwslt17.jsonl", "wmt iwslt17"),
        (
            "web-1-of-1.jsonl news_part1.jsonl blogs-007.jsonl mail-2024-12-25.jsonl chat-3f2a9c01.jsonl",
            "web news blogs mail chat",
        ),
        ("t5-000.jsonl t5/0.jsonl", "data t5"),
    ],
)
def test_digits_stay_unless_they_count_shards(tmp_path, files, parts):
    assert sorted(part.name for part in read(tmp_path, tables(files)).parts) == sorted(parts.split())


def test_a_cards_names_stand(tmp_path):
    card = "---\nconfigs: [{config_name: sst, data_files: sst2.*}, {config_name: qa, data_files: qa1.*}]\n---\n"
    found = read(tmp_path, tables("sst2.jsonl qa1.jsonl") | {"README.md": card})
    assert sorted(part.name for part in found.parts) == ["qa", "sst"]


def test_lists_of_utterances_keep_the_digits_of_their_corpus():
    assert {place_of(Place(), f"aishell2_train_{shard}") for shard in (1, 2)} == {Place("train", "aishell2")}
