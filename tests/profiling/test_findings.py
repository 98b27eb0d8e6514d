"""What each analysis finds."""

import csv
import io
import json
import random
import wave

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import catgen
from catgen.conventions.fields import FIELD_NAMES, role_of_field
from catgen.profiling.analyses import repeats
from catgen.profiling.analyses.languages import language_of
from tests.formats.training import picture
from tests.profiling.prose import documents, lines, profile, sentence, word_tokenizer

GERMAN = (
    "Am Morgen ging der Bauer mit seinen Pferden über die alte Brücke, weil er auf dem Markt Äpfel verkaufen wollte."
)
CHINESE = "今天早上农民带着他的马走过那座古老的桥，因为他想在市场上卖掉自己种的苹果。"
PYTHON = "def total(items):\n    result = 0\n    for item in items:\n        result += item.price\n    return result\n"


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("name", FIELD_NAMES, ids=lambda each: each.example)
def test_each_field_name_has_an_example(name):
    assert role_of_field(name.example) is name.role


def test_words_and_tokens_are_those_of_the_prose_by_split(lab):
    def chat(seed):
        turns = [{"role": role, "content": sentence(seed + n, 4)} for n, role in enumerate(("user", "assistant"))]
        return {"id": f"c{seed}", "link": "https://example.org/a b", "topic": "farm life", "messages": turns}

    lab.write("chats/train.jsonl", lines(map(chat, range(0, 60, 2))))
    lab.write("chats/test.jsonl", lines(map(chat, range(100, 110, 2))))
    lab.settings(word_tokenizer(lab)[1] + "profile: {tokenizer: words}")
    profile(lab)
    found = lab.get("chats")
    assert (found.profile.rows, found.profile.words, found.profile.text_fields) == (35, 280, ["messages.content"])
    assert {name: (each.words, each.tokens) for name, each in found.profile.splits.items()} == {
        "train": (240, 300),
        "test": (40, 50),
    }
    assert (found.tokens, found.tokens_basis, found.profile.tokenizer, found.tokenized) == (
        350,
        "exact",
        "words",
        False,
    )
    lab.edit("chats", "text_fields: topic")
    profile(lab)
    assert lab.get("chats").profile.words == 70


def test_rows_without_a_phrase_have_no_prose_and_are_compared_by_all_values(lab):
    names = ["".join(random.Random(n).choices("abcdefg", k=8)) for n in range(300)]
    rows = [{"head": "east" if n % 2 else "west", "relation": names[n // 2]} for n in range(600)]
    lab.write("graph/a.jsonl", lines([*rows, {"head": "up", "note": "odd"}, {"head": "down", "note": "odd"}]))
    lab.write("tagged/a.jsonl", lines({"words": names[n : n + 3], "lemma": names[n:]} for n in range(40)))
    profile(lab)
    found = lab.get("graph").profile
    assert (found.text_fields, found.repeated_rows, lab.get("tagged").profile.text_fields) == ([], 0, ["words"])


def test_a_short_chinese_item_is_found_with_one_character_changed(lab):
    lab.write("quiz/test.jsonl", lines({"question": text} for text in (CHINESE[:16], CHINESE[18:34], "桥是什么")))
    lab.write("web/a.jsonl", lines([{"text": f"{sentence(1)} {CHINESE[:12]}某{CHINESE[13:16]} {sentence(2)}"}]))
    lab.crawl()
    lab.run("set", "quiz", "benchmark=true")
    profile(lab)
    found = lab.get("web").profile
    assert ([(each.items, each.of) for each in found.benchmarks], found.looked_for[0].too_short) == ([(1, 3)], 1)


def test_token_ids_are_decoded_where_their_tokenizer_is_listed(lab):
    vocabulary, listed = word_tokenizer(lab)
    texts = [sentence(seed).lower().rstrip(".") for seed in range(20)]
    lab.write("plain/a.jsonl", lines({"text": text} for text in texts))
    lab.write("packed/a.jsonl", lines({"input_ids": [vocabulary[word] for word in text.split()]} for text in texts))
    profile(lab)
    assert (lab.get("packed").profile.words, lab.get("packed").profile.overlaps) == (0, [])
    lab.settings(listed + 'rules: [{match: "**/packed", tokenizer: words}]')
    profile(lab)
    found = lab.get("packed").profile
    assert (found.words, [(each.id, each.rows) for each in found.overlaps]) == (500, [(lab.get("plain").id, 20)])


def test_languages_are_shares_of_bytes(lab):
    texts = {
        "de": [GERMAN] * 300,
        "zh": [CHINESE] * 300,
        "code": [PYTHON * 30] * 10,
        "en": list(map(sentence, range(600))),
    }
    rows = [{"text": text} for own in texts.values() for text in own]
    random.Random(0).shuffle(rows)
    lab.write("mixed/a.jsonl", lines(rows))
    profile(lab)
    sizes = {name: len("".join(own).encode()) for name, own in texts.items()}
    expected = {name: size / sum(sizes.values()) for name, size in sizes.items()}
    assert lab.get("mixed").profile.languages == pytest.approx(expected, abs=0.06)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("int main(void) {\n  int n = read();\n  if (n > 2) {\n    puts(name);\n  }\n}", "code"),
        ("function f(a){return a.map(x=>{g(x);h(x)});}var b=f(c);if(b){k(b);}", "code"),
        ("If it rains:\nwe stay at home (as we did in May).\nOtherwise we walk to the village;\nit is not far.", "en"),
        ("She has 3 + 4 = 7 apples.\nShe sells two of them (the green ones).\nHow many are left?", "en"),
        ("12 34 56", "unknown"),
    ],
)
def test_code_is_told_from_prose(text, language):
    assert language_of(text) == language


def test_hours_of_sound_are_added_up_and_pictures_are_compared_by_their_bytes(lab):
    for number in range(4):
        with wave.open(str(lab.write(f"calls/{number}.wav", b"")), "wb") as sound:
            sound.setparams((1, 1, 1000, 0, "NONE", ""))
            sound.writeframes(bytes([min(number, 2)]) * 9000)
    for number in range(3):
        lab.write(f"photos/{number}.png", picture() + bytes([number]))
    pq.write_table(pa.table({"jpg": [picture() + bytes([n]) for n in (1, 2, 3)]}), lab.write("packed/a.parquet", b""))
    profile(lab)
    calls = lab.get("calls").profile
    assert (calls.hours, calls.repeated_rows) == ({"audio": 0.01}, 1)
    assert [(each.id, each.rows) for each in lab.get("photos").profile.overlaps] == [(lab.get("packed").id, 2)]


def test_statistics_cover_all_rows_and_nested_fields(lab):
    rows = [
        {
            "pet": ("cat", "dog", "fox")[n // 100],
            "age": n if n % 10 else None,
            "owner": {"name": f"x{'y' * (n % 5)}{n}"},
        }
        for n in range(300)
    ]
    lab.write("pets/a.jsonl", lines(rows))
    profile(lab)
    pet, age, owner = (each for each in lab.get("pets").fields)
    assert (pet.stats.top, pet.stats.distinct, pet.stats.profiled) == (
        [("cat", 100), ("dog", 100), ("fox", 100)],
        3,
        True,
    )
    assert (age.stats.nulls, age.stats.min, age.stats.max, age.stats.distinct) == (30, 1, 299, 270)
    assert (age.stats.mean, age.stats.quantiles[2], sum(age.stats.histogram)) == (150, 149, 270)
    name = owner.fields[0].stats
    assert (name.measure, name.min, name.max, name.distinct) == ("length", 2, 8, 300)


def test_many_distinct_values_are_estimated_and_say_so(lab):
    lab.write("wide/a.csv", "n,half\n" + "".join(f"{n},{n // 2}.5\n" for n in range(30_000)))
    profile(lab)
    whole, half = (each.stats for each in lab.get("wide").fields)
    assert (whole.distinct, half.distinct) == (pytest.approx(30_000, rel=0.05), pytest.approx(15_000, rel=0.05))
    assert (whole.distinct_estimated, whole.min, whole.max) == (True, 0, 29_999)
    assert whole.quantiles == pytest.approx([1500, 7500, 15_000, 22_500, 28_500], abs=150)


def test_repeats_and_leaks_ignore_case_white_space_and_ids(lab):
    changed = [{"id": "other", "text": sentence(seed).upper().replace(" ", "\n ")} for seed in (0, 1, 1)]
    lab.write("qa/train.jsonl", documents(range(20)) + documents([5]) + lines([{"text": ""}] * 2))
    lab.write("qa/test.jsonl", documents(range(50, 55)) + lines(changed))
    profile(lab)
    found = lab.get("qa").profile
    assert (found.rows, found.distinct_rows, found.repeated_rows) == (31, 25, 4)
    assert [(each.split, each.found_in, each.rows) for each in found.split_leaks] == [("test", "train", 3)]


def test_overlaps_do_not_depend_on_the_format_or_the_fields(lab):
    pairs = [(sentence(seed), sentence(-seed, 8)) for seed in range(1, 41)]
    lab.write("first/a.jsonl", lines({"question": q, "reply": a, "id": 7} for q, a in pairs[:30]))
    lab.write("second/a.csv", as_csv([("out", "in"), *((a, q) for q, a in pairs[20:])]))
    lab.write("numbers/a.csv", "x,y\n" + "0,1.0\n1,0\n1,0\n2,3.5\n")
    pq.write_table(pa.table({"b": [3.5, 9.0], "a": [2, 9]}), lab.write("renamed/a.parquet", b""))
    profile(lab)
    found = {
        each.name: [(other.id, other.rows) for other in each.profile.overlaps]
        for each in catgen.load_catalog(lab.folder)
    }
    ids = {name: lab.get(name).id for name in found}
    assert found == {
        "first": [(ids["second"], 10)],
        "second": [(ids["first"], 10)],
        "numbers": [(ids["renamed"], 1)],
        "renamed": [(ids["numbers"], 1)],
    }
    assert lab.get("numbers").profile.repeated_rows == 1


def test_a_very_large_dataset_keeps_its_smallest_hashes_and_estimates(lab, monkeypatch):
    monkeypatch.setattr(repeats, "MOST_HASHES", 2000)
    lab.write("large/a.jsonl", documents([*range(6000), *range(2000)], 6))
    lab.write("small/a.jsonl", documents(range(5000, 6500), 6))
    profile(lab)
    large = lab.get("large").profile
    assert (large.share_hashed, large.repeated_rows) == (0.25, pytest.approx(2000, rel=0.15))
    assert [(each.rows, each.estimated) for each in large.overlaps] == [(pytest.approx(1000, rel=0.2), True)]


def test_personal_data_is_counted_by_rows_and_never_quoted(lab):
    texts = [
        "Write to ann@example.org or bo@example.org.",
        "Phone:\n030 1234567",
        "Call +44 20 7946 0958 about card 4111 1111 1111 1111.",
        "Card 4111 1111 1111 1112 fails its checksum, on 2024-05-06.",
        "Pay into DE89 3704 0044 0532 0130 00; her SSN is 536-90-4399.",
        "password = hunter2hunter2",
        "secret = random.randint(1, 100)",
    ]
    filler = [{"text": sentence(seed)} for seed in range(200)]
    rows = [*filler, *({"text": text} for text in texts), {"text": "x", "user": {"api_key": "abc"}}]
    lab.write("mail/a.jsonl", lines(rows))
    profile(lab)
    counts = {"phone": 2, "credential": 2, "email": 1, "iban": 1, "card": 1, "national_id": 1}
    assert lab.get("mail").profile.personal_data == counts
    assert lab.files_with("ann@example") == lab.files_with("hunter2") == []


INSTRUCTION = "Read the following problem with care, and then give your answer as a single number. "


@pytest.fixture
def questions(lab):
    asked = [sentence(1000 + seed, 30) for seed in range(40)] + ["Why?"]
    asked += [
        "".join(random.Random(seed).choices(CHINESE.replace("，", "").replace("。", ""), k=16)) for seed in range(4)
    ]
    lab.write(
        "quiz/test.jsonl",
        lines({"question": INSTRUCTION + text, "answer": sentence(n, 60)} for n, text in enumerate(asked)),
    )
    lab.write("quiz/train.jsonl", lines({"question": sentence(seed), "answer": "none"} for seed in range(9)))
    lab.settings('rules: [{match: "**/quiz", benchmark: true}]')
    return asked


def test_a_benchmarks_items_are_found_however_they_are_dressed(lab, questions):
    words = questions[3].split()
    planted = [
        questions[0],
        f"{sentence(1) * 200} {questions[1].upper()} {sentence(2)}",
        "“" + questions[2].replace(" ", ",\n") + "”",
        " ".join([*words[:14], "zebra", *words[15:]]),
        f"题目：{questions[41][:8]}，{questions[41][8:]}？",
    ]
    harmless = [
        INSTRUCTION + sentence(7),
        questions[5][: len(questions[5]) // 2],
        INSTRUCTION + "Why?",
        sentence(6, 60),
    ]
    texts = [*map(sentence, range(30)), *harmless, *planted]
    rows = [{"text": text} for text in texts] + [{"turns": [{"role": "user", "content": questions[4]}]}]
    lab.write("web/train-0.jsonl", lines(rows[:20]))
    lab.write("web/train-1.jsonl", lines(rows[20:]))
    lab.write("clean/a.jsonl", documents(range(500, 520)))
    assert profile(lab).findings["benchmark"] == ["data/web"]
    quiz, (found,) = lab.get("quiz"), lab.get("web").profile.benchmarks
    assert (found.id, found.items, found.of, found.splits) == (quiz.id, 6, 45, {"train": 6})
    assert found.at == list(range(34, 40))
    assert json.loads(lab.run("rows", "web", "--at", found.at[0], "--limit", 1).out) == {"text": questions[0]}
    assert [(each.id, each.items, each.too_short) for each in lab.get("clean").profile.looked_for] == [(quiz.id, 45, 1)]
    assert (quiz.benchmark, quiz.profile.benchmarks, quiz.profile.looked_for) == (True, [], [])


def test_a_benchmark_may_name_its_splits_and_fields(lab, questions):
    lab.write("web/a.jsonl", documents(range(3)))
    lab.settings('rules: [{match: "**/quiz", benchmark: {splits: train, fields: [question]}}]')
    profile(lab)
    assert [(each.items, each.of) for each in lab.get("web").profile.benchmarks] == [(3, 9)]
    lab.settings('rules: [{match: "**/quiz", benchmark: {splits: tset}}]')
    (warning,) = profile(lab).warnings
    assert "data/quiz: has no split 'tset'" in warning
    assert lab.get("web").profile.looked_for == []


def test_words_that_repeat_the_text_beside_them_are_counted_once(lab):
    rows = [["".join(random.Random(f"{n} {at}").choices("abcdefg", k=6)) for at in range(8)] for n in range(20)]
    lab.write("tagged/a.jsonl", lines({"text": " ".join(words).title(), "tokens": words} for words in rows))
    lab.write("paired/a.jsonl", lines({"text": " ".join(rows[n]), "tokens": rows[n - 1]} for n in range(20)))
    profile(lab)
    tagged, paired = lab.get("tagged").profile, lab.get("paired").profile
    assert [(one.text_fields, one.words) for one in (tagged, paired)] == [(["text"], 160), (["text", "tokens"], 320)]
