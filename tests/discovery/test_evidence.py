"""Boundaries that content, or a repository's layout, decides."""

import json

import pytest

from catgen.catalog.naming import name_of_path
from catgen.discovery import repositories
from catgen.discovery.boundary import Leftover
from tests.discovery.checks import check_accounts, check_second_crawl
from tests.discovery.trees import CONTENTS, Tree, expand


def intent(name):
    return json.dumps({name: [{"text": "play it", "slots": []}] * 2000}).encode()


CONTENTS |= {
    "tides": b"port,height\n" + b"Brest,4.1\n" * 5,
    "long": b"port,height\n" + b"Brest,4.1\n" * 3000,
    "birds": b"species,wingspan,ringed\n" + b"wren,15,yes\n" * 5,
    "films": b"film_id,title\n" + b"1,Dunes\n" * 5,
    "votes": b"viewer,film_id,stars\n" + b"7,1,4\n" * 5,
    "viewers": b"name,age\n" + b"Ada,31\n" * 5,
    "visits": b"day,viewer_id,minutes\n" + b"Monday,7,40\n" * 5,
    "quiz": b'{"question": "Why?", "answer": "So."}\n' * 5,
    "chat": b'{"speaker": "A", "turn": "Hello"}\n' * 5,
    "prose": b"the tide came in over the marsh\n" * 4000,
    "tags": b"O O B-place\n" * 9,
    "source": b"function tide() {\n  return 4;\n}\n" * 4000,
    "series": b"@problemName Waves\n@univariate true\n@classLabel true a b\n@data\n" + b"1,2,3:a\n" * 5,
    "dutch": b",english,dutch\n" + b"0,tide,tij\n" * 5,
    "czech": b",english,czech\n" + b"0,tide,priliv\n" * 5,
    "scores": b"model,seed,val_loss,accuracy\n" + b"tiny,1,0.52,0.81\n" * 2000,
    "curve": b'{"step": 10, "train/loss": 2.5, "lr": 0.001}\n' * 5,
    "sweep": b"run,learning_rate,batch_size\n" + b"a,0.1,32\n" * 5,
    "cars": b"model,year,price\n" + b"Wren,1999,400\n" * 5,
    "graded": b"prompt,answer,model,accuracy\n" + b"Why?,So.,tiny,1\n" * 5,
    "play": intent("Play"),
    "stop": intent("Stop"),
}

REPO = "r/{README.md,setup.py}"
CASES = {
    "data folder in a package": (f"{REPO} r/pkg/{{a,b,c}}.py r/pkg/data/{{train,test}}.jsonl", "r/pkg/data"),
    "freely named folder": (f"{REPO} r/benchmark/{{train,test}}.jsonl r/pkg/{{__init__.py,units.csv<tides}}",
                            "r/benchmark"),
    "table among scripts": ("lib/datasets/{__init__.py,{nile,ebb}/{__init__.py,load.py,rows.csv<tides}}",
                            "lib/datasets/{nile,ebb}"),
    "long table beside fixtures": (f"{REPO} r/tides.csv<long r/units.csv<tides r/tests/x.csv<long", "r/tides.csv"),
    "recordings in a package": (f"{REPO} r/recordings/take_{{10..21}}.wav", "r/recordings"),
    "annotated pictures in a package": (f"{REPO} r/{{annotations/{{1..5}}.xml,images/{{1..5}}.jpg}}", "r"),
    "splits in a package": (f"{REPO} r/{{train,dev}}.csv<tides r/more/x.csv<long", "r r/more"),
    "tables beside figures": ("r/{README.md,tides.csv<tides,birds.csv<birds,img/{a,b}.png}", "r/{tides,birds}.csv"),
    "pictures as examples": ("r/{README.md,signs/{0,1}/{1..4}.jpg,examples/{0..3}.jpg}", "r/signs"),
    "data under src": ("r/{README.md,{a,b,c}.py,src/{x.py,corpus/tides.csv<long}}", "r/src/corpus"),
    "resources of scripts": ("r/{README.md,tool/{run.py,prompt.txt},vocab/words.txt,{a,b,c}.py}", ""),
    "odd suffixes": ("polarity/snippets.{pos,neg}<prose code/app.vue<source", "polarity"),
    "no suffix in splits": ("slots/{train,test}/{label,seq.in}<tags", "slots"),
    "time series": ("Waves/Waves_{TRAIN,TEST}.ts<series app/{main,main.test,view}.ts<source", "Waves"),
    "by-products": ("r/{README.md,bench/x.jsonl,results/x.csv,model_outputs/a/x.jsonl,cot-prompts/{a,b}.txt}",
                    "r/bench"),
    "results outside a repository": ("lab/{bench,outputs}/x.jsonl", "lab/{bench,outputs}"),
    "figures": ("r/{README.md,tables/x.csv,img/{teaser,plot}.png,web/shots/{a,b}.png}", "r/tables"),
    "pictures with their table": ("r/{README.md,labels.csv,img/{wren,rook}.png}", "r"),
    "notes beside a dataset": ("r/{README.md,data/{hotels/fold{0,1}.json,ontology.json<records}}", "r/data/hotels"),
    "classes of text": ("reviews/{good,bad}/{1..6}.txt", "reviews"),
    "shards of text": ("text/{web,books}/part-{1..6}.txt", "text/{web,books}"),
    "described texts": ("text/{mail,books}/{{1..6}.txt,README}", "text/{mail,books}"),
    "nested classes": ("signs/{Runic/{a,b}/1_{1,2},Ogham/{a,b}/2_{1,2},Morse/{a,b}/3_{1,2}}.png", "signs"),
    "serial folders": ("ct/PA00000{0,1}/ST000000/SE000000/IM00000{0..3}", "ct"),
    "languages of one schema": ("x/data/{et,ht,zh}/{val,test}.jsonl<quiz x/other/x.csv", "x/{data,other}"),
    "languages of two schemas": ("x/{de/a.jsonl<quiz,fr/a.jsonl<chat}", "x/{de,fr}"),
    "one schema under free names": ("x/{ebb,flow}/data.jsonl<quiz", "x/{ebb,flow}"),
    "folders named for a label": ("nlu/{Play/train_Play.json<play,Stop/train_Stop.json<stop}", "nlu"),
    "folders named for a dataset": ("nlu/{Ebb/train_Ebb.json<play,Flow/train_Flow.json<play}", "nlu/{Ebb,Flow}"),
    "numbered runs": ("r/{README.md,gauges/{east,west}/{1,2}.csv<tides}", "r/gauges"),
    "runs of two schemas": ("r/{README.md,gauges/{east/1.csv<tides,west/1.csv<birds}}", "r/gauges/{east,west}"),
    "groups of a task": ("r/{README.md,data/{x/x.csv,exam/{law,art,logic}/test.jsonl<quiz}}", "r/data/{x,exam}"),
    "datasets of one schema": ("r/{README.md,data/{law,art,logic}/test.jsonl<quiz}", "r/data/{law,art,logic}"),
    "groups with one list of labels": ("stance/{mapping.txt,{tides,wind}/{train,test}_text.txt}", "stance"),
    "a folder for each format": ("r/{csv/{train,test}.csv,jsonl/{train,test}.jsonl}", "r"),
    "corpora of one schema": ("r/{Forum,Chat}Corpus.jsonl<quiz", "r/{Forum,Chat}Corpus.jsonl"),
    "a corpus in two languages": ("r/{en,de}_corpus.jsonl<quiz", "r"),
    "splits with two stems": ("r/{README.md,task17train.csv,marsh_test.csv,more/x.csv}", "r r/more"),
    "split after other words": ("exam/{dev,test,auxiliary_train}/x.csv", "exam"),
    "split in the middle": ("{train,test}_news.csv eng.{train,testa,testb}", "*_news.csv eng.*"),
    "splits above a folder": ("moods/{{train,dev}.tsv,full/x.csv}", "moods moods/full"),
    "notes that mirror the data": ("web/{documents,attributes/{pii,score}}/web-000{0,1}.jsonl", "web"),
    "tables that share nothing": ("r/data/{tides.csv<tides,birds.csv<birds,quiz.jsonl<quiz}",
                                  "r/data/{tides.csv,birds.csv,quiz.jsonl}"),
    "tables of one schema": ("r/{brest,cork}.csv<tides", "r"),
    "tables with a key": ("r/{titles.csv<films,votes.csv<votes}", "r"),
    "tables with a foreign key": ("r/{viewers.csv<viewers,visits.csv<visits}", "r"),
    "tables with a stem": ("r/{marsh_tides.csv<tides,marsh_birds.csv<birds}", "r"),
    "table with its codebook": ("r/{tides.csv<tides,codebook.csv<birds}", "r"),
    "tables of a split": ("r/{train,test}/{tides.csv<tides,birds.csv<birds}", "r"),
    "a language that no list names": ("x/{english,dutch,frisian}/{train,test}.jsonl<quiz", "x"),
    "one language among free names": ("x/{english,law,art}/{train,test}.jsonl<quiz", "x/{english,law,art}"),
    "tables below an unnamed index": ("r/{dutch.csv<dutch,czech.csv<czech}", "r"),
    "many figures": ("r/{README.md,bench/x.csv,imgs/{poem,sum,maps,chat,code,quiz,mail,tale,song}-{1..5}.png}",
                     "r/bench"),
    "a script's output": ("r/{README.md,bench/x.csv,tool/{__init__.py,outputs.txt<prose}}", "r/bench"),
    "a zipped resource": (f"{REPO} r/bench/x.csv<long r/resources/template.zip<prose", "r/bench"),
    "examples beside tables": ("r/{README.md,bench/{{ebb,flow}.jsonl<quiz,examples/{a,b}.jsonl}}", "r/bench"),
    "a remark and an example": ("r/{README.md,bench/x.csv,more/download.txt<short,books/sample_book.json<records}",
                                "r/bench"),
    "tiny tables beside datasets": ("r/{README.md,models.csv<birds,{a,b,c,d}-set/x.csv<long}", "r/{a,b,c,d}-set"),
    "groups of series": ("r/{README.md,data/{bay,cove,reef}/{north,south,west}.csv<tides}", "r"),
    "groups that share a word": (
        "r/{README.md,stress/{stress-all.csv,{drop,swap,mix}_case/test.csv}<tides}", "r/stress"),
    "studies beside the data": ("r/{README.md,{train,test}.csv,error_analysis/x.csv,experiments/test.csv}", "r"),
    "statistics beside the data": ("r/{README.md,setup.py,data/x.csv<long,dataset_stats/x.csv<long}", "r/data"),
    "a README with its figures": ("r/{README.md,teaser.png,wordcloud_birds.png}", ""),
    "what models wrote": ("r/{README.md,bench/x.csv,{model_completions,systemoutputs}/x.csv}", "r/bench"),
    "answers named for their models": (
        "r/{README.md,quiz.jsonl<quiz,runs/{gpt-4,llama3,qwen2}-quiz.jsonl<quiz}", "r"),
    "a scorer with its tools": (
        "r/{README.md,setup.py,data/x.csv<long,evaluation/{{a,b,c}.py,meter/{x.py,words/big.txt<prose}}}", "r/data"),
    "arrays that are a model": ("r/{README.md,setup.py,data/x.csv<long,model/tagger-0.88.hdf5<prose}", "r/data"),
    "scores among scripts": (f"{REPO} r/bench/x.csv<long r/table2.csv<scores", "r/bench"),
    "scores in folders of code": (
        "r/{README.md,run.py,bench/x.csv<long,tuned/{a,b}.csv<scores,first/x.jsonl<curve,grid/x.csv<sweep}", "r/bench"),
    "scores of two schemas": ("r/{README.md,run.py,tuned/{final.csv<scores,grid.csv<sweep}}", ""),
    "scores beside data": ("r/{README.md,run.py,bench/{x_a.csv<scores,x_b.csv<tides}}", "r/bench"),
    "scores that are the data": ("r/{README.md,run.py,data/{a/x.csv<scores,b/x.csv<cars},curves/train.csv<scores}",
                                 "r/data/{a,b} r/curves"),
    "scores without code": ("r/{README.md,tuned/x.csv<scores}", "r/tuned"),
    "a few columns of a run": ("r/{README.md,run.py,cars/x.csv<cars,graded/x.csv<graded}", "r/{cars,graded}"),
    "settings of experiments": ("r/{README.md,bench/x.csv,experiment_configs/{a,b}.json<records}", "r/bench"),
    "an example of input": ("r/{README.md,run.py,bench/x.csv,example_task/{train,test}.jsonl<quiz}", "r/bench"),
    "a note above code": ("r/{README.md,pins.txt<short,pkg/__init__.py,tests/fixtures/train.jsonl<quiz}", ""),
    "a built site": ("r/{README.md,{,_site/}bench/x.csv}", "r/bench"),
    "withdrawn files": ("r/{README.md,{train,test}.csv,not-to-release/x.csv}", "r"),
    "a library's pictures": ("r/{README.md,bench/x.csv,vendor/charts/{pom.xml,shots/{1..20}.png}}", "r/bench"),
    "a library's data": ("r/{README.md,vendor/{a/setup.py,quiz/test.jsonl<quiz}}", "r/vendor/quiz"),
    "odd data beneath a figure": ("r/{README.md,figure.png,teaser.png,data/graph/links.cites<prose}", "r/data/graph"),
    "code beneath a figure": ("r/{README.md,figure.png,teaser.png,app/main.vue<source}", ""),
    "tables beside pictures": ("r/{data/{tides.csv<tides,birds.csv<birds},images/{1,2}.jpg}", "r"),
}  # fmt: skip


def tree_of(text):
    return Tree(f"{text} neighbour/rows.csv")


@pytest.mark.parametrize("name", CASES)
def test_the_boundary(name):
    text, paths = CASES[name]
    tree = tree_of(text)
    assert set(tree.boundaries()) == {"neighbour", *(path for word in paths.split() for path in expand(word))}
    check_accounts(tree)
    check_second_crawl(tree)


def test_a_dataset_leaves_out_its_repositorys_results_and_scorer():
    tree = tree_of("r/{README.md,{train,test}.csv,results/test.csv<long,evaluation/{score.py,sample.csv}}")
    assert tree.names(tree.boundaries()["r"]) == ["README.md", "test.csv", "train.csv"]
    assert tree.leftovers() == {"r/results": "results", "r/evaluation": "code"}
    check_second_crawl(tree)


def test_a_dataset_leaves_out_its_repositorys_settings():
    tree = tree_of("r/{README.md,quiz.jsonl<quiz,model_configs/{a,b}.json<records}")
    assert tree.names(tree.boundaries()["r"]) == ["README.md", "quiz.jsonl"]
    check_accounts(tree)
    check_second_crawl(tree)


def test_many_small_results_are_no_data_whatever_they_add_up_to(monkeypatch):
    monkeypatch.setattr(repositories, "BULK_BYTES", 10_000)
    assert tree_of("r/{README.md,data/x.csv,results/{a,b}/{x,y}.csv}").leftovers()["r/results"] == "results"


def test_a_tree_of_small_results_beside_code_is_no_data_whatever_it_adds_up_to(monkeypatch):
    monkeypatch.setattr(repositories, "BULK_BYTES", 10_000)
    text = "r/{README.md,run.py,lexicon/x.csv,out/{pmi/x.csv,counts/x.csv,charts/{1..3}.jpg}}"
    assert tree_of(text).leftovers()["r/out"] == "results"
    assert "r/out/chat" in tree_of(f"{text} r/out/chat/{{train,test}}.jsonl").boundaries()


def test_a_space_may_stand_in_a_split_folders_name():
    tree = tree_of("")
    for name in ("Training Data", "Test Data"):
        tree.put(f"exam/{name}/x.csv")
    assert set(tree.boundaries()) == {"neighbour", "exam"}


def test_siblings_with_free_names_are_never_opened():
    tree = Tree("{ebb,flow,neap}-set/data.csv<tides")
    assert len(tree.boundaries()) == 3
    assert tree.opened == []


@pytest.mark.parametrize("name", ["tables that share nothing", "languages of one schema"])
def test_a_read_that_fails_leaves_what_the_names_say(name, monkeypatch):
    def refuse(path, size):
        raise PermissionError(13, "Permission denied")

    tree = tree_of(CASES[name][0])
    monkeypatch.setattr(tree, "open", refuse)
    by_names = {"r"} if name.startswith("tables") else {"x/other", "x/data/et", "x/data/ht", "x/data/zh"}
    assert set(tree.boundaries()) == {"neighbour", *by_names}


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("t/{mail/m{1..6},books/b{1..6}}.txt", ["root/t/books", "root/t/mail"]),
        ("t/{mail,books}/{1..6}.txt", None),
        ("t/{README,{mail/m{1..6},books/b{1..6}}.txt}", None),
        ("t/{a,b,c}x/{p,q}/{1,2}.png", ["root/t/ax", "root/t/bx", "root/t/cx"]),
    ],
)
def test_only_a_boundary_that_names_alone_suggest_is_in_doubt(text, parts):
    doubt = tree_of(text).boundaries()["t"].doubt
    assert (doubt and [choice.paths for choice in doubt.choices]) == (parts and [["root/t"], parts])
    assert tree_of(text).boundaries(registered=["t"])["t"].doubt is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("r/{README.md,setup.py,examples/tides.csv<long}", True),
        ("r/dump.vue<source", True),
        ("r/{reviews.all<prose,{a,b}-set/x.csv}", True),
        ("r/{reviews.all<short,{a,b}-set/x.csv}", False),
        ("r/{README.md,setup.py,examples/tides.csv<tides}", False),
        ("r/wandb/tides.csv<long", False),
    ],
)
def test_what_is_unclaimed_says_whether_it_looks_like_data(text, expected):
    assert any(each.looks_like_data for each in tree_of(text).discover() if isinstance(each, Leftover)) == expected


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("store/choices/data/et", "choices/et"),
        ("store/choices/pt-BR", "choices/pt-BR"),
        ("store/tagger/ner_data/ai", "tagger/ai"),
        ("store/moves/length_split", "moves/length_split"),
        ("store/choices/data", "choices/data"),
        ("store/qc", "qc"),
    ],
)
def test_a_name_means_something(path, name):
    assert name_of_path(path, "store") == name
