"""Rows outvote names, and what only a name decided is a doubt."""

import pytest

from tests.planning.trees import many, read, read_with, reasons, sentences, write


def rows(count, seed, **more):
    questions, answers = (sentences(count, f"{seed}{side}").splitlines() for side in "qa")
    return [
        {"question": question, "answer": answer} | more for question, answer in zip(questions, answers, strict=True)
    ]


A, B, C = rows(40, "a"), rows(20, "b"), rows(30, "c")
REANSWERED = [row | {"answer": other["answer"] * 2} for row, other in zip(B, A, strict=False)]
SUBJECTS = {
    f"test/{name}.csv": rows(12, name) for name in ("law", "art", "logic", "medical_statistics", "sample_design")
}
CUTS = [{"id": f"utt-{n}", "seconds": n} for n in range(15)]
PLACES = [{"place": f"p{n}", "about": text} for n, text in enumerate(sentences(12, "p").splitlines())]

TOKENIZED = [{key: f"{text.title()} ".replace(" ", "  ") for key, text in row.items()} for row in A]
MARKS = [{"number": n, "mark": n % 2} for n in range(40)]
PAIRS = {"en": sentences(40, "en").splitlines(keepends=True), "de": sentences(40, "de").splitlines(keepends=True)}

QUESTIONS = [{"prompt": row["question"]} for row in B]


def series(peak):
    return [{"day": f"2020-01-01 00:{n:02}", "height": int(n == peak)} for n in range(50)]


def glossary(language):
    return [{"english": row["question"], language: row["answer"]} for row in rows(15, language)]


SETTLED = {
    "series that mostly agree": ({"bay.csv": series(3), "cove.csv": series(9)}, 100, {}),
    "a column named as its file": ({f"{name}.csv": glossary(name) for name in ("frisian", "sorbian")}, 30, {}),
    "the questions of a table with several answers to each": (
        {"test.csv": QUESTIONS, "test_with_refs.csv": B + REANSWERED},
        40,
        {"test.csv": "REPEATS"},
    ),
    "a union with other columns": ({"train.csv": A, "test.csv": B, "notes.csv": MARKS + MARKS[:20]}, 60, None),
    "questions of which a few have a figure": (
        many("images/{}.png", 4)
        | {"test.jsonl": [row | {"figure": f"images/{n}.png" if n < 4 else None} for n, row in enumerate(A)]},
        40,
        None,
    ),
    "tagged words named as CSV": ({"train.csv": 'Wrens\tB-BIRD\n"\tO\nsing\tO\n\n' * 8}, 8, {}),
    "a split under a rare word": ({"quiz_train.csv": A, "quiz_test.csv": B, "quiz_tune.csv": C}, 90, {}),
    "splits' words glued to one stem": ({"wholetrain.csv": A, "wholetest.csv": B, "latest.csv": A}, 60, None),
    "a test split without its answers": (
        {"news_train.csv": A, "web_train.csv": C, "test.csv": [{"question": row["question"]} for row in B]},
        90,
        {},
    ),
    "a hidden test split": ({"quiz.dev.csv": A, "quiz.hiddentest.csv": B}, 60, {}),
    "documents with stand-off notes": (
        {f"{n}.{suffix}": sentences(2, f"{n}{suffix}") for n in range(100) for suffix in ("txt", "ann")},
        100,
        {"*.ann": "NOTES"},
    ),
    "a store of some of the pictures": (many("images/{}.png", 100) | {"test.tfrecord": b"\0" * 64}, 100, None),
    "a tokenized copy under any name": ({"quiz.jsonl": A, "model_input.jsonl": TOKENIZED}, 40, None),
    "a processed copy": ({"quiz.jsonl": A, "quiz.parsed.jsonl": rows(40, "p")}, 40, {"quiz.parsed.jsonl": "PROCESSED"}),
    "aligned files and their pieces": (
        {f"train.{side}": "".join(lines) for side, lines in PAIRS.items()}
        | {f"train.{side}.00{n}": "".join(PAIRS[side][8 * n : 8 * n + 8]) for side in PAIRS for n in range(5)},
        40,
        {"train.en": "COPY", "train.de": "COPY"},
    ),
    "vocabularies": (
        many("train.{}", PAIRS, value=sentences(40, "t")) | many("train.{}.vocab.4k", PAIRS, value=sentences(9, "v")),
        40,
        None,
    ),
    "a split's word in full": ({"quiz-development.csv": A, "quiz-test.csv": B}, 60, {}),
    "splits' words run into names": ({"quiz17train.csv": A, "QuizDev.csv": C, "other.test.csv": B}, 90, {}),
    "answers beside questions": ({"quiz.csv": A, "quiz_answers.csv": MARKS}, 40, {"quiz_answers.csv": "NOTES"}),
    "a row for each row of every split": (
        {"train_a.csv": A, "train_b.csv": MARKS, "test_a.csv": B, "test_b.csv": MARKS[:20]},
        60,
        None,
    ),
    "folds in numbered folders": (
        {"0/train.csv": A, "0/test.csv": B, "1/train.csv": B + A[:20], "1/test.csv": A[20:]},
        60,
        {"1/train.csv": "FOLD", "1/test.csv": "FOLD"},
    ),
    "two ways to split": (
        {"train_day.csv": A, "test_day.csv": B, "train_topic.csv": B + A[:10], "test_topic.csv": A[10:]},
        60,
        None,
    ),
    "splits in numbered folders": (
        {"0/train.csv": A, "0/test.csv": B, "1/train.csv": C, "1/test.csv": rows(10, "d")},
        100,
        {},
    ),
    "a name among its like": (SUBJECTS, 60, {}),
    "a variant": (
        {"train.jsonl": A, "test.jsonl": B, "test_steps.jsonl": REANSWERED},
        60,
        {"test_steps.jsonl": "REPEATS"},
    ),
    "a shuffled subset in another format": ({"quiz.jsonl": A, "hard.csv": A[::-3]}, 40, {"hard.csv": "REPEATS"}),
    "a union under any name": ({"quiz.json": A + B, "east.json": A, "west.json": B}, 60, None),
    "a union beside splits": ({"quiz.csv": A + B, "train.csv": A, "test.csv": B}, 60, {"quiz.csv": "REPEATS"}),
    "a union of shards": ({"train_0.csv": A, "train_1.csv": B, "train_both.csv": B + A}, 60, None),
    "other labels": ({f"{x}.csv": [row | {"label": x} for row in A] for x in ("fine", "coarse")}, 40, None),
    "the whole beside its excerpt": ({"quiz.csv": A[:15], "quiz_full.csv": A}, 40, {"quiz.csv": "REPEATS"}),
    "numbered cuts": ({"train_0.json": A, "train_1.json": A[:20], "train_2.json": A[:10], "test.json": B}, 60, None),
    "numbered folds": ({"fold0.json": A, "fold1.json": B, "fold2.json": C}, 90, {}),
    "the same ids with other columns": (
        {"cuts.jsonl": CUTS, "words.jsonl": [{"id": c["id"], "n": "x"} for c in CUTS]},
        15,
        None,
    ),
    "the same ids in each language": (
        {f"{x}.jsonl": [c | r for c, r in zip(CUTS, rows(15, x), strict=True)] for x in "xy"},
        30,
        {},
    ),
    "a leak between splits": ({"train.jsonl": A, "test.jsonl": A[:20]}, 60, {}),
    "an example": ({"quiz.jsonl": A, "example_quiz.jsonl": B[:1]}, 40, {"example_quiz.jsonl": "EXCERPT"}),
    "queries beside their corpus": ({"corpus.jsonl": A, "queries.jsonl": PLACES}, 40, {"queries.jsonl": "NOTES"}),
    "a figure among pictures": (many("{}.png", 6) | {"preview.png": None}, 6, {"preview.png": "MEDIA"}),
    "a figure above classes": (many("x/{}/{}.png", "ab", 3) | {"x/teaser.png": None}, 6, {"x/teaser.png": "MEDIA"}),
    "numbered covers": (many("cover_{}.png", 3), 3, {}),
    "a second camera": (many("image_{}/{}.png", "23", 4), 4, None),
}


@pytest.mark.parametrize(("files", "samples", "left_out"), SETTLED.values(), ids=SETTLED)
def test_content_settles_it(tmp_path, files, samples, left_out):
    found = read(tmp_path, files)
    assert (found.samples, found.samples_basis, found.doubts) == (samples, "exact", [])
    assert left_out is None or reasons(found) == left_out


DOUBTED = {
    "an earlier version": ({"quiz_v1.1.csv": A, "quiz_v2.0.csv": B}, [20, 60, 40]),
    "a processed copy of another length": ({"quiz.csv": A, "quiz_filtered.csv": B}, [40, 60, 20]),
    "a table beside its namesake in full": ({"quiz.csv": B[:8], "quiz_full.csv": A}, [40, 48, 8]),
    "a release of its own": ({"quiz_2k.csv": B, "new_riddles.csv": A}, [60, 40]),
    "new rows outside the splits": ({"train.csv": A, "test.csv": B, "extra.csv": C}, [60, 90, 30]),
    "a sample that is none": ({"quiz.csv": A, "quiz_small.csv": B}, [40, 60, 20]),
    "a collection outside the splits": ({"passages.tsv": A, "train.tsv": PLACES}, [12, 52, 40]),
    "the same questions under another name": ({"north.csv": B, "south.csv": REANSWERED}, [20, 40, 20]),
    "half the same": ({"north.csv": A, "south.csv": A[:15] + B[:15]}, [70, 40]),
    "a subset with labels of its own": (
        {"quiz.csv": rows(40, "a", place="bay"), "graded.csv": rows(40, "a", place="bay", grade=1)[:20]},
        [40, 60, 20],
    ),
    "one task in many languages": (
        {f"{name}.csv": [row | {"answer": f"{name}: {row['answer']}"} for row in B] for name in ("ada", "lua", "zig")},
        [60, 20],
    ),
    "a second edition": (
        {"quiz.train.csv": A, "quiz.test.csv": B, "quiz_b.train.csv": rows(40, "x"), "quiz_b.test.csv": rows(20, "y")},
        [60, 120, 60],
    ),
    "features of one split": (
        {"train.csv": B, "test.csv": B[:5], "test.feats.txt": sentences(400, "f")},
        [25, 425, 400],
    ),
    "a few rows weeded out": ({"north.csv": A, "suite.csv": A[:36]}, [40, 76, 36]),
    "features beside plain splits": (
        {"train.csv": B, "test.csv": B[:3], "train_places.csv": PLACES * 9, "test_places.csv": PLACES[:2]},
        [23, 133, 110],
    ),
    "source files in splits": (
        many("{}/{}.thy", ("train", "test"), 50, value="theorem tides:\n\n  by simp;\n\n  (x);\n\nend;\n"),
        [100, 700],
    ),
    "labels in tables of their own": (
        {"query.train.csv": A, "query.test.csv": B, "slots.train.csv": rows(40, "x"), "slots.test.csv": rows(20, "y")},
        [60, 120, 60],
    ),
    "a split within a freely named table": ({"quiz_train_20.csv": A[:20], "augmented.csv": A}, [40, 60, 20]),
    "a side table": ({"quiz.csv": A, "places.csv": PLACES}, [40, 52, 12]),
    "unlike tables": ({"quiz.csv": B[:10], "places.csv": PLACES}, [22, 10]),
    "a split in another format": ({"train.csv": A, "test.txt": sentences(5, "t")}, [40, 45, 5]),
    "a split that cannot be read": ({"train.csv": A, "test.xyz": None}, [40, 40, None]),
    "a picture above classes": (many("{}/{}.png", "ab", 3) | {"map.png": None}, [7, 6]),
    "a figure's name among free names": (many("{}.png", ("wren", "rook", "logo")), [3, 2]),
    "pictures in no list": (many("images/{}.png", 4) | {"train.txt": "0\n1\n", "val.txt": "2\n"}, [4, 3]),
}


@pytest.mark.parametrize(("files", "counts"), DOUBTED.values(), ids=DOUBTED)
def test_a_guess_is_a_doubt_that_each_choice_settles(tmp_path, files, counts):
    found = read(tmp_path, files)
    (doubt,) = found.doubts
    assert (found.samples_basis, [choice.samples for choice in doubt.choices]) == ("uncertain", counts)
    for choice in doubt.choices:
        settled = read_with(tmp_path, {}, **choice.keys["read"])
        assert (settled.samples, settled.splits, settled.doubts) == (choice.samples, choice.splits, [])


def test_a_doubt_about_a_large_collection_offers_every_table(tmp_path):
    tasks = {f"task_{letter}.csv": rows(12, letter) for letter in "abcdefghijklmnopqrstu"}
    (doubt,) = read(tmp_path, tasks | {"north.csv": B, "south.csv": REANSWERED, "summary.csv": B}).doubts
    every = doubt.choices[-1]
    assert (every.reading, every.samples, every.keys["read"]) == ("every table", 21 * 12 + 60, {"files": ["*.csv"]})


def test_the_table_named_as_its_dataset_is_the_main_one(lab):
    write(lab.data / "Sea-Bank/corpus", {"seabank.csv": PLACES, "seabank_ratings.csv": A})
    lab.crawl()
    found = lab.get("Sea-Bank/corpus")
    assert (found.samples, found.samples_basis) == (12, "uncertain")


def test_lists_give_pictures_their_splits(tmp_path):
    lists = {"train": "a0\na1\na2\n", "val": "a3\n", "trainval": "a0\na1\na2\na3\n", "test": "a4\n"}
    files = many("JPEGImages/a{}.jpg", 5) | {f"ImageSets/Main/{name}.txt": ids for name, ids in lists.items()}
    found = read(tmp_path, files | {"ImageSets/Layout/train.txt": "a4\n"})
    assert (found.splits, found.samples_basis) == ({"train": 3, "val": 1, "test": 1}, "exact")


def test_what_no_list_of_held_out_files_names_is_for_training(tmp_path):
    found = read(tmp_path, many("{}/{}.wav", ("go", "stop"), 3) | {"testing_list.txt": "go/0.wav\nstop/1.wav\n"})
    assert found.splits == {"train": 4, "testing": 2}


def test_a_look_is_bounded_and_still_finds_a_shuffled_subset(tmp_path, monkeypatch):
    monkeypatch.setattr("catgen.planning.looks._MOST_ROWS", 200)
    whole = rows(400, "w")
    assert read(tmp_path / "a", {"quiz.jsonl": whole, "hard.jsonl": whole[::-4]}).samples == 400
    assert read(tmp_path / "b", {"train.jsonl": whole, "more.jsonl": rows(90, "m")}).samples_basis == "uncertain"


def test_plain_shards_and_splits_are_not_looked_into(tmp_path, monkeypatch):
    monkeypatch.setattr("catgen.planning.rivals.look_at", lambda *_: pytest.fail("there is no question"))
    files = many("{}/part-{}.jsonl", ("train", "test"), 2, value=A) | {"README.md": "A quiz."}
    assert read(tmp_path, files).samples == 160
