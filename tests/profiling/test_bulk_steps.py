"""The steps that go through a whole batch at once give what a plain loop over its texts gives."""

import random
from collections import Counter
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from catgen.formats.base import RowBatch
from catgen.profiling import cover, folding
from catgen.profiling.analyses.personal_data import PersonalData
from catgen.profiling.content import BatchContent, TextSource
from catgen.profiling.own_wording import own_wording
from catgen.profiling.probe import ItemIndex
from catgen.profiling.prose import ProseFields
from catgen.profiling.texts import END, EncodedTexts
from catgen.profiling.windows import FACTOR, is_among
from catgen.sensitive.search import occurrences
from catgen.sparse import where_true


@given(
    st.lists(st.text("aBZ@[`{09:/ \t\r\n\0\x7f\xa0\u3000\x1f.É’Жж語，😀", max_size=12), max_size=6), st.integers(1, 40)
)
def test_folding_a_batch_equals_folding_each_text(texts, block_bytes):
    with patch.object(folding, "_BLOCK_BYTES", block_bytes):
        folded = folding.FoldedTexts(EncodedTexts([text.encode() for text in texts]))
    squeezed = ["".join(text.lower().split()) for text in texts]
    assert folded.words == sum(len(text.split()) for text in texts)
    assert folded.squeezed.split(END)[:-1] == [text.encode() for text in squeezed]
    assert folded.letters.split(END)[:-1] == [
        text.translate(dict.fromkeys(map(ord, "@[`{:/\0\x7f.’，"))).encode() for text in squeezed
    ]


@given(st.integers(0, 300), st.sets(st.integers(0, 300), max_size=20))
def test_the_few_true_values_are_found(size, positions):
    flags = np.array([at in positions for at in range(size)], bool)
    assert where_true(flags).tolist() == sorted(at for at in positions if at < size)


@given(st.lists(st.integers(0, 300), max_size=200), st.lists(st.integers(0, 300), max_size=200))
def test_hashes_are_found_among_fewer_or_more_others(wanted, others):
    hashes = [np.array(numbers, np.uint64) * FACTOR for numbers in (wanted, others)]
    assert is_among(*hashes).tolist() == [number in others for number in wanted]


def letters(chance, size):
    return bytes(chance.choices(b"abcdefghijklmnopqrstuvwxyz", k=size))


def found_in(items, fields, rows):
    benchmark = b"".join(item + END for item in items)
    index = ItemIndex(cover.Items(benchmark, own_wording(benchmark)))
    return sorted(index.find(b"".join(field + END for field in fields), np.array(rows)))


def share_held(item, text):
    run = 6 if len(item) < 100 else 16
    starts = [at for at in range(len(item) - run + 1) if item[at : at + run] in text]
    return len({at + step for at in starts for step in range(run)}) / len(item)


@pytest.mark.parametrize("bytes_at_once", [300, cover._BYTES_AT_ONCE])
@pytest.mark.parametrize("seed", range(4))
def test_an_item_is_found_in_the_rows_that_hold_four_fifths_of_it(seed, bytes_at_once, monkeypatch):
    monkeypatch.setattr(cover, "_BYTES_AT_ONCE", bytes_at_once)
    chance = random.Random(seed)
    items = [letters(chance, chance.choice([60, 99, 100, 250])) for _ in range(12)]

    def damaged(item):
        """The first 40 bytes stay, so that the probe meets it."""
        at = chance.randrange(40, len(item))
        return item[:at] + letters(chance, chance.randrange(9)) + item[at + chance.randrange(len(item) // 2) :]

    texts = [
        b"".join(letters(chance, chance.choice([0, 3, 50, 9000])) + damaged(item) for item in chance.sample(items, 2))
        for _ in range(60)
    ]
    expected = [
        (row, number)
        for row, text in enumerate(texts)
        for number, item in enumerate(items)
        if item[:40] in text and share_held(item, text) >= 0.8
    ]
    assert 30 < len(expected) < 110
    cuts = [len(text) - chance.randrange(1, 8) for text in texts]
    fields = [text[:cut] for text, cut in zip(texts, cuts, strict=True)] + [
        text[cut:] for text, cut in zip(texts, cuts, strict=True)
    ]
    assert found_in(items, fields, [*range(60), *range(60)]) == expected


@pytest.mark.parametrize("size", [80, 200])
def test_halves_of_an_item_count_together_only_within_one_row(size):
    item = letters(random.Random(0), size)
    halves = [item[: size // 2], item[size // 2 :]]
    assert (found_in([item], halves, [0, 0]), found_in([item], halves, [0, 1])) == ([(0, 0)], [])


@pytest.mark.parametrize("items", [[b""], [b"abc"], [b"abcdefghijklmnopq", b""]])
def test_a_benchmark_of_tiny_items_finds_nothing(items):
    assert found_in(items, [*items, b"x" * 50], range(len(items) + 1)) == []


SENSITIVE = [
    "ann@example.org",
    "tel. 555 0199",
    "(212) 555-0199",
    "+44 20 7946 0958",
    "4111111111111111",
    "GB29 NWBK 6016 1331 9268 19",
    "AB 12 34 56 C",
    "passport no: X1234567",
    "390.533.447-05",
    "电话：8765432",
    "-----BEGIN RSA PRIVATE KEY-----",
    "AKIA" + "A1" * 8,
    "ghp_" + "a1" * 18,
    "sk-" + "aB" * 12,
    "AIza" + "b" * 35,
    "eyJhbGciOiJI.eyJzdWIiOiIx.c2ln",
    "postgres://ann:tiger9@db/main",
    "https://example.org/x?sig=" + "c" * 20,
    "Authorization: Bearer " + "d4" * 10,
    '"api_key": "k3y-value"',
    "378282246310005",
    "3782 822463 10005",
    "4111-1111-1111-1111",
    "NO9386011117947",
    "(+49) 30 1234 5678",
    "+1 (212) 555-0199",
    "212.555.0199",
    "536-90-4399",
    "11010519491231002X",
    "password = hunter22",
    "x?access_token=" + "e" * 16,
    "hf_token: 'a1b2c3'",
]


def personal_data(texts):
    batch = RowBatch([{"text": text} for text in texts])
    return PersonalData().measure(BatchContent(batch, 0, TextSource(ProseFields())))


@pytest.mark.parametrize("text", SENSITIVE)
@pytest.mark.parametrize(
    "form", ["{}", "Before.\nSo {} and after.", "In 2024-05-06 " + "so " * 60 + "{}"], ids=range(3)
)
def test_the_cues_let_through_all_that_the_detectors_find(text, form):
    (occurrence,) = occurrences(form.format(text))
    assert personal_data(["Nothing.", form.format(text), form.format(text)]) == {occurrence.type: 2}


def test_the_cues_let_through_what_the_detectors_find_in_changed_values():
    chance = random.Random(0)

    def changed(text):
        at = chance.randrange(len(text) + 1)
        return text[:at] + chance.choice(["", *" .-()+=:0159aZé"]) + text[at + chance.randrange(2) :]

    texts = [changed(changed(text)) for text in SENSITIVE for _ in range(100)]
    assert personal_data(texts) == Counter(
        type_ for text in texts for type_ in {each.type for each in occurrences(text)}
    )
