import csv
import re

import pytest
from playwright.sync_api import expect

from benchmarks.explorer import invented, publish
from catgen.catalog.query import search, term
from catgen.errors import UsageError
from catgen.model.units import format_count, format_size
from catgen.site.explorer import explorer_files
from tests.catalog.query_cases import AWKWARD_VALUES, CASES, DATASETS, HINTED, MALFORMED, dataset

MARKUP = "=<img src=x onerror=alert(1)></noscript></script>{{7*7}}"
ODD = '/store/mix/it\'s $(a) "b" \\n'


def streams(*listed, more=0):
    return {
        "code": "",
        "more_streams": more,
        "streams": [dict(zip(("path", "split", "tokens"), s, strict=True)) for s in listed],
    }


OTHERS = [
    dataset(20, "/store/mix/web", "megatron", tokens=400, tokenizer="gpt2",
            load=streams(("train/a", "train", 300), ("val/a", "validation", 100))),
    dataset(21, "/store/mix/code_*", "megatron", tokens=50, tokens_basis="estimated", tokenizer="llama",
            load=streams(("code_0", None, 50), more=2)),
    dataset(22, ODD, "mds", load=streams(("", None, None))),
    dataset(23, "/store/odd/" + "long" * 40, "csv", name=MARKUP, description=MARKUP, tags=[MARKUP],
            fields=[{"name": MARKUP, "type": "text"}]),
]  # fmt: skip


def with_manual(folder):
    (folder / "docs").mkdir(parents=True)
    (folder / "docs/index.md").write_text("# Welcome\n\n[Guide](guide.md)")
    (folder / "docs/guide.md").write_text("# Storage guide\n\nAsk for more quota.")
    return folder


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    return publish(with_manual(tmp_path_factory.mktemp("explorer") / "lab"), DATASETS + OTHERS)


@pytest.fixture(scope="module")
def home(site, serve):
    """The site under a URL prefix."""
    return serve(site.parents[1]) + "lab/site/"


@pytest.fixture
def explore(page, home):
    def visit(parameters=""):
        page.goto(f"{home}datasets/index.html?{parameters}")
        expect(page.locator(".cg-results")).to_be_visible()

    return visit


def ids(page):
    return page.locator(".cg-result[data-id]").evaluate_all("rows => rows.map(row => Number(row.dataset.id))")


def box(page):
    return page.get_by_role("searchbox", name="Search datasets")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def load_language(page, site, datasets):
    page.add_script_tag(content=dict(explorer_files(datasets, []))["assets/catgen/data/index.js"])
    for name in ("syntax", "spelling", "words", "haystack", "columns", "entries", "scores", "hints", "match", "units"):
        page.add_script_tag(path=site / f"assets/catgen/search/{name}.js")
    return lambda queries: page.evaluate(
        """queries => queries.map(catgen.match.search).map(({datasets, unknown, near, hints, errors}) => errors[0] ??
            [datasets.map(({id}) => Number(id)), unknown, Object.fromEntries(near), hints.map(({text}) => text)])""",
        queries,
    )


def in_python(datasets, query):
    try:
        result = search(datasets, query)
    except UsageError as error:
        return str(error)
    return [[found.id for found in result.datasets], result.unknown, result.near, result.hints]


def test_the_table_of_queries_holds_in_the_browser(page, site):
    ask = load_language(page, site, DATASETS)
    queries = [query for query, *_ in CASES]
    answers = [answer[:3] for answer in ask(queries)]
    assert dict(zip(queries, answers, strict=True)) == {query: answer for query, *answer in CASES}
    assert [answer[3] for answer in ask([query for query, _ in HINTED])] == [hints for _, hints in HINTED]
    malformed = [query for query, _ in MALFORMED]
    assert ask(malformed) == [in_python(DATASETS, query) for query in malformed]
    terms = page.evaluate("values => values.map(value => catgen.syntax.term('tag', value))", AWKWARD_VALUES)
    assert terms == [term("tag", value) for value in AWKWARD_VALUES]
    numbers = [0, 999, 1000, 1250, 99_949, 99_950, 999_499, 999_500, 13 * 10**8, 5 * 10**15]
    shown = page.evaluate("numbers => numbers.map(n => [catgen.units.size(n), catgen.units.count(n)])", numbers)
    assert shown == [[format_size(number), format_count(number, short=True)] for number in numbers]


def test_both_languages_agree_on_each_keystroke_and_typo(page, site):
    datasets = [*invented(20), *DATASETS]
    typed = {query[:length] for query, *_ in CASES + HINTED for length in range(len(query))}
    typos = {each.name[:cut] + each.name[cut + 1 :] for each in datasets for cut in (0, 3, 7)}
    pieces = {word[1:] for each in datasets for word in re.split("[/ ]", f"{each.path} {each.description}")[:12]}
    queries = sorted(typed | typos | pieces | {re.sub("[-_]", "", piece) for piece in pieces})
    ask = load_language(page, site, datasets)
    page.evaluate("void catgen.entries.foldedPaths().signed()")  # as in a large catalog
    answers = dict(zip(queries, ask(queries), strict=True))
    assert answers == {query: in_python(datasets, query) for query in queries}


def test_from_disk_search_a_field_and_open_the_result(page, site):
    page.goto((site / "datasets/index.html").as_uri())
    box(page).press_sequentially("token_hash")
    expect(page.locator(".cg-result mark")).to_have_text(["token_hash"])
    page.get_by_role("link", name="personavlm").click()
    expect(page).to_have_url((site / "datasets/711/index.html").as_uri())
    page.go_back()
    expect(box(page)).to_have_value("token_hash")


def test_facets_count_live_and_edit_the_query(page, explore):
    explore("q=vlm")
    kinds = page.get_by_role("group", name="Kind")
    kinds.get_by_label("mds 1").check()
    kinds.get_by_label("parquet 1").check()
    assert (box(page).input_value(), ids(page)) == ("vlm kind:mds,parquet", [7110, 3])
    expect(page.get_by_role("group", name="Status").locator("label")).to_have_text(["active 1", "incomplete 1"])
    box(page).fill('"ultra')
    page.get_by_label('Data, "core" team').check()
    assert ids(page) == [1]


def test_sorting_and_the_way_back_and_forward(page, explore):
    explore()
    box(page).press_sequentially("vlm")
    page.get_by_role("button", name="Samples").click()
    assert ids(page) == [7110, 2, 3, 711, 6]
    page.get_by_role("button", name="Samples").click()
    assert ids(page) == [3, 2, 7110, 711, 6]
    page.go_back()
    expect(page.locator("th[aria-sort=descending]")).to_have_text("Samples")
    page.go_back()
    page.go_back()
    expect(box(page)).to_have_value("")
    page.go_forward()
    expect(box(page)).to_have_value("vlm")
    assert ids(page) == [7110, 3, 711, 6, 2]


def test_totals_and_notes_say_what_they_leave_out(page, explore):
    explore("q=samples>1")
    totals, notes = page.locator("[data-part=totals]"), page.locator("[data-part=notes]")
    expect(totals).to_contain_text("4 datasets 2.1M samples")
    expect(totals).to_contain_text("Samples: 1M declared, 12 uncertain.")
    expect(totals).to_contain_text("leave out 1 missing dataset")
    expect(notes).to_contain_text("6 datasets are left out because their sample count is unknown")
    button(page, "List those").click()
    assert len(ids(page)) == 6
    box(page).fill("persnavlm size>x")
    expect(notes).to_contain_text("Showing results for “personavlm”")
    expect(notes).to_contain_text("Skipped size>x: not an amount")
    box(page).fill("personavlm kind:csv")
    button(page, "2 datasets without kind:csv").click()
    assert ids(page) == [711, 6]


def test_folder_view_goes_down_and_up(page, explore):
    explore("view=folders&sort=name")
    names = page.locator(".cg-result__name")
    expect(names).to_have_text(["bucket", "sets", "store"])
    button(page, "store").click()
    expect(names).to_have_text(["chat", "chatter", "mix", "odd", "vision"])
    button(page, "vision").click()
    expect(names).to_have_text(["sft", "vlm"])
    assert box(page).input_value() == "under:/store/vision"
    button(page, "All roots").click()
    expect(names).to_have_count(3)


def test_markup_and_formulas_stay_text(page, explore):
    explore("q=onerror")
    expect(page.locator(".cg-result__name")).to_have_text(MARKUP)
    assert page.locator(".cg-explorer img").count() == 0
    with page.expect_download() as download:
        button(page, "CSV").click()
    [row] = csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert (row["id"], row["name"], row["tags"], row["samples"]) == ("23", f"'{MARKUP}", f"'{MARKUP}", "")


def test_keyboard_alone(page, explore, home):
    explore()
    page.keyboard.type("/vlm")
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp", "x"):
        page.keyboard.press(key)
    assert page.url.endswith("?q=vlm&mix=3")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{home}datasets/3/index.html")


@pytest.mark.parametrize("from_disk", [False, True])
def test_header_box_finds_pages_and_datasets(page, site, home, from_disk):
    top = f"{site.as_uri()}/" if from_disk else home
    page.goto(f"{top}index.html")
    assert page.evaluate("catgen.index") is None
    page.keyboard.type("/quota")
    expect(page.get_by_role("option", name="Storage guide")).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_url(f"{top}guide.html")
    page.keyboard.type("/语料")
    expect(page.get_by_role("option", name="百科")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator(".cg-result__name")).to_have_text(["ＷＩＫＩ 百科"])


def test_beside_a_sites_own_search_with_instant_navigation(page, serve, tmp_path):
    top = serve(tmp_path) + "site/"
    (with_manual(tmp_path) / "mkdocs.yml").write_text(
        f"site_name: Lab\nsite_url: {top}\nplugins: [search, catgen]\n"
        "theme: {name: material, font: false, features: [navigation.instant]}\n"
    )
    publish(tmp_path, [*DATASETS, *list(invented(60))[:-1]])
    page.goto(f"{top}datasets/index.html?q=vlm")
    expect(box(page)).to_have_value("vlm")
    assert not page.locator("#__search").is_checked()
    page.evaluate("window.sameDocument = true")

    theirs = page.locator(".md-search__input")
    theirs.press_sequentially("quota")
    expect(page.locator(".md-search-result__item")).to_contain_text("Storage guide")
    theirs.press("Enter")
    expect(page.locator("h1").last).to_contain_text("Storage guide")
    page.go_back()
    expect(page.locator(".cg-result__name").first).to_have_text("vlm")
    assert page.evaluate("window.sameDocument")
    for query in ("ultra", "bench"):
        theirs.blur()
        theirs.clear()
        theirs.press_sequentially(query)
        expect(page.locator(".cg-suggest__title")).to_contain_text(query, ignore_case=True)
        theirs.press("Enter")
        expect(box(page)).to_have_value(query)
    page.go_back()
    expect(box(page)).to_have_value("ultra")

    box(page).fill("")
    expect(page.locator(".cg-result")).to_have_count(50)
    button(page, "Show more").click()
    assert len(ids(page)) == 66


@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 1366), ("light", 390)])
def test_accessible_and_never_too_wide(new_page, home, axe, scheme, width):
    page = new_page(color_scheme=scheme, viewport={"width": width, "height": 900})
    page.goto(f"{home}datasets/index.html?q=kind:&mix=20,21,23")
    for name in ["Details", "Syntax", "Megatron data path"] + ["Filters"] * (width < 900):
        button(page, name).click()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    axe(page)
    page.goto(f"{home}datasets/index.html?view=folders&q=under:/store/vision")
    page.get_by_role("combobox", name="Search the site").fill("o")
    expect(page.get_by_role("listbox")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    axe(page)


def test_plain_list_without_javascript(new_page, home):
    page = new_page(java_script_enabled=False)
    page.goto(f"{home}datasets/index.html")
    assert page.locator(".cg-plain a").count() == len(DATASETS + OTHERS)
    page.get_by_role("link", name=MARKUP).click()
    assert page.url == f"{home}datasets/23/index.html"
