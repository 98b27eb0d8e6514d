"""The explorer's mix, and the pages of saved mixes."""

import pytest
import yaml
from playwright.sync_api import expect

import catgen
from catgen.catalog.mixes.record import open_mix
from catgen.catalog.mixes.remarks import warnings_of
from catgen.catalog.mixes.wording import share_text
from catgen.export.mix_recipes import RECIPES, write_mix
from catgen.model.mix_file import MixFile
from tests.mixes.cases import CASES, MARKUP, stocked

INSTANT = "site_name: Lab\nplugins: [catgen]\ntheme: {name: material, font: false, features: [navigation.instant]}\n"
FOLLOW_LINK = """name => {
  history.pushState(null, "", `?mix=${name}`);
  catgen.explorer.mount(document.querySelector("[data-cg-explorer]"));
}"""


@pytest.fixture(scope="module")
def shelf(browser, tmp_path_factory):
    shelf = stocked(tmp_path_factory.mktemp("mix"))
    shelf.write("mixes/odd.yaml", f"description: '{MARKUP}'\nowners: [ana]\ndatasets: [7, {{id: 9, weight: 2}}, 8]")
    catgen.render(shelf.folder)
    return shelf


@pytest.fixture(scope="module")
def home(shelf, serve):
    return serve(shelf.folder / "site")


def explore(page, home, parameters=""):
    page.goto(f"{home}datasets/index.html?{parameters}")
    expect(page.locator(".cg-results")).to_be_visible()
    return page.get_by_role("region", name="Mix")


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def retype(box, text):
    """By keys, since in Firefox `fill` adds to what a number's box holds."""
    box.press("ControlOrMeta+a")
    box.press("Backspace")
    box.press_sequentially(text)


def text_of(page):
    return page.locator(".cg-mix__text").text_content()


def ticked(page):
    return page.locator(".cg-result:has(:checked)")


def test_the_explorer_shows_what_the_terminal_prints(page, shelf, home):
    catalog = shelf.load()
    mix = explore(page, home, "mix=1")
    button(mix, "Details").click()
    for name, case in CASES.items():
        page.evaluate(FOLLOW_LINK, name)
        mix.evaluate(
            "(mix, keys) => keys.forEach(key => mix.querySelector(`[data-key='${key}']`).click())",
            ["weights", RECIPES[case.format].label],
        )
        shown = mix.evaluate("""mix => ({
          totals: [...mix.querySelectorAll('.cg-totals__figure[title]')].map(each => each.title),
          shares: [...mix.querySelectorAll('li')].map(each => [each.dataset.id, each.querySelector('b')?.textContent]),
          said: [...mix.querySelectorAll('.cg-mix__notes p')].map(each => each.textContent),
          text: mix.querySelector('.cg-mix__go').disabled ? '' : mix.querySelector('pre').textContent,
        })""")
        totals = {"tokens": case.tokens, "samples": case.samples}
        assert shown["totals"] == [f"{count:,} {key}" for key, count in totals.items() if count is not None], name
        shares = {int(id): share for id, share in shown["shares"] if share}
        assert shares == {id: share_text(share) for id, share in case.shares.items() if share is not None}, name
        found = open_mix(catalog, name).found
        written = write_mix(case.format, found.members)
        assert shown["text"] == written.text, name
        said = [*found.absences(), *written.notes, *warnings_of(written.members)]
        assert sorted(each for each in shown["said"] if "weight 0" not in each) == sorted(map(str, said)), name


def test_a_weight_of_0_or_a_wrong_one_leaves_the_dataset_out(page, home):
    mix = explore(page, home, "mix=1,2")
    button(mix, "Details").click()
    button(mix, "Megatron data path").click()
    box = page.get_by_label("Weight of web")
    for typed, is_refused in (("0", False), ("-1", True), ("", True), ("1e9", True)):
        retype(box, typed)
        assert text_of(page) == "--data-path \\\n  1 data/code/code_0"
        expect(box).to_be_focused()
        expect(box).to_have_attribute("aria-invalid", str(is_refused).lower())
        expect(mix).to_contain_text("web (#1): the weight must be" if is_refused else "web (#1): weight 0, so left out")
        expect(mix.get_by_role("status")).to_contain_text("1 of 2 datasets 100 tokens")
    page.reload()
    expect(mix).to_contain_text("web (#1): the weight must be")
    button(mix, "Details").click()
    box.fill("3")
    expect(mix.get_by_role("status")).to_contain_text("2 datasets 1K tokens")
    button(mix, "Megatron data path").click()
    button(mix, "Copy").click()
    assert page.evaluate("navigator.clipboard.readText()").split()[2:4] == ["0.3", "data/web/train/a"]
    assert page.url.endswith("?mix=1*3,2")


@pytest.mark.parametrize("navigation", ["instant", "from disk"])
def test_the_mix_outlives_searches_other_pages_and_back(page, shelf, serve, tmp_path, navigation):
    if navigation == "from disk":
        home = f"{shelf.folder.as_uri()}/site/"
    else:
        home = serve(tmp_path / "site")
        other = stocked(tmp_path)
        for file in tmp_path.glob("mixes/*"):
            file.unlink()
        other.write("mkdocs.yml", f"{INSTANT}site_url: {home}")
        catgen.render(tmp_path)
    explore(page, home)
    page.get_by_label("Mix web", exact=True).check()
    page.locator("[data-key='sort:name']").click()
    page.get_by_label("Mix code", exact=True).check()
    page.go_back()
    expect(ticked(page)).to_have_count(2)

    page.get_by_role("combobox", name="Search the site").fill("megatron")
    page.keyboard.press("Enter")
    expect(page.get_by_role("searchbox", name="Search datasets")).to_have_value("megatron")
    expect(ticked(page)).to_have_count(2)

    page.get_by_role("link", name="wide", exact=True).click()
    expect(page.locator("h1")).to_contain_text("wide")
    assert "mix=" not in page.url
    page.locator(".cg-tabs").get_by_role("link", name="Datasets").click()
    expect(ticked(page)).to_have_count(2)
    page.get_by_label("Mix wide", exact=True).check()
    page.go_back()
    expect(page.locator("h1")).to_contain_text("wide")
    page.go_back()
    expect(ticked(page)).to_have_count(3)
    assert page.url.endswith("mix=1,2,4")


def test_clear_and_a_link_can_be_undone(page, home):
    mix = explore(page, home, "mix=1*2,2")
    button(mix, "Clear").click()
    expect(ticked(page)).to_have_count(0)
    expect(button(mix, "Undo")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{home}datasets/index.html?mix=1*2,2")

    explore(page, home, "mix=4,404")
    expect(mix).to_contain_text("The link names 404")
    expect(ticked(page)).to_have_count(1)
    button(mix, "Undo").click()
    assert page.url.endswith("?mix=1*2,2")
    button(mix, "Clear").click()
    button(mix, "Dismiss").click()
    expect(mix).to_be_hidden()


def test_details_is_near_for_the_keyboard(page, home):
    mix = explore(page, home, "mix=1")
    expect(mix).to_be_visible()
    button(page, "CSV").focus()
    page.keyboard.press("Tab")
    expect(button(mix, "Details")).to_be_focused()
    row = page.locator(".cg-result__name").nth(9)
    row.focus()
    page.keyboard.press("m")
    expect(button(mix, "Details")).to_be_focused()
    page.keyboard.press("Escape")
    expect(row).to_be_focused()


def test_a_saved_mix_opens_in_the_explorer_which_gives_its_yaml(page, home):
    page.goto(f"{home}datasets/9/index.html")
    page.get_by_role("combobox", name="Search the site").fill("odd")
    expect(page.locator(".cg-suggest [href$='mixes/odd/index.html']")).to_contain_text("A saved mix")
    page.keyboard.press("Escape")
    page.locator("#mixes").get_by_role("link", name="odd").click()
    expect(page.locator("#datasets")).to_contain_text(MARKUP)
    page.get_by_role("link", name="Open in the explorer").click()
    mix = page.get_by_role("region", name="Mix")
    expect(mix.get_by_role("heading")).to_have_text("Mix odd")
    button(mix, "Details").click()
    button(mix, "YAML").click()
    retype(page.get_by_label("Weight of half-copied"), "0")
    expect(mix.get_by_role("heading")).to_have_text("Mix changed from odd")
    keys = MixFile.model_validate(yaml.safe_load(text_of(page)))
    assert (keys.description, keys.owners) == (MARKUP, ["ana"])
    assert [(each.id, each.weight) for each in keys.datasets] == [(7, 1), (9, 2), (8, 0)]


def test_on_a_phone_risks_are_told_names_are_whole_and_pages_accessible(new_page, home, axe):
    page = new_page(color_scheme="dark", viewport={"width": 320, "height": 800})
    mix = explore(page, home, "q=web&mix=6*2,9,8")
    expect(mix).to_contain_text("half-copied (#8): marked incomplete.")
    button(mix, "3 more").press("Enter")
    expect(mix).to_contain_text("half-copied (#8): licence unknown.")
    name = mix.get_by_role("link", name="half-copied")
    assert name.evaluate("name => name.scrollWidth <= name.clientWidth && name.clientWidth > 100")
    assert mix.evaluate("mix => mix.scrollWidth <= mix.clientWidth")
    axe(page)
    for address in ("mixes/", "mixes/odd/"):
        page.goto(home + address)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
    axe(page)
