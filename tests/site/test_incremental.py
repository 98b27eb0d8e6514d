"""A render that keeps earlier pages gives what a clean one gives, and leaves nothing of what was taken down."""

import os
import random
import shutil
import threading
from datetime import timedelta

import pytest

from catgen.catalog.store import load_catalog
from catgen.catalog.write import write_descriptor, write_root_state
from catgen.errors import CatgenError
from catgen.model.root_state import RootState
from catgen.model.units import format_size
from catgen.project.project import open_project
from catgen.project.site_folder import sole_build
from catgen.site import page_writer, size_limit
from catgen.site.build import render
from catgen.site.page_keys import PageKeys
from tests.catalog.shelf import append
from tests.site.factory import ROOT, SEEN, entry, fields, make_project
from tests.site.test_plugin import descriptor, write

IDS = range(1, 11)


def dataset(id):
    """Copies, namesakes, heirs, links and findings tie each dataset to others."""
    other = id % len(IDS) + 1
    found = {"benchmarks": [{"id": 1, "items": 2, "of": 9}], "looked_for": [{"id": 1, "items": 9}]} if id > 6 else {}
    return entry(
        id,
        f"place{id}x/set{id % 4}",
        {"benchmark": True} if id == 1 else {"derived_from": [other]} if id % 3 == 0 else {},
        status="missing" if id == 5 else "active",
        samples=9,
        fingerprint=f"{id % 8:016x}",
        fields=fields(text="text", photo="image"),
        details={"title": f"quoted{id}x"},
        sample_rows=[{"text": f"row{id}x", "photo": {"$type": "image", "asset": "wren.png"}, "n": 1}]
        + [{"last_seen": "2026-07-22T13:57:00Z"}] * (id == 4),
        linked={"symbolic_size": 5, "symbolic_to": [other]} if id == 2 else None,
        profile={"basis": "exact", "rows": 9, "words": 9, "overlaps": [{"id": other, "rows": 3}], **found}
        if id % 2
        else None,
    )


class Curator:
    """Each method makes one kind of change to one dataset, and returns what must then be found nowhere."""

    def __init__(self, folder):
        self.project, self.rules, self.crawls = make_project(folder, map(dataset, IDS)), [], 0
        (folder / ".catgen").mkdir()
        self.mix(9)

    def name(self, id):
        append(descriptor(self.project, id), f"name: set{id % 3}\nlicense: MIT\n")

    def move(self, id):
        self._rewrite(id, path=f"{ROOT}/moved/to{id}")

    def grow(self, id):
        self._rewrite(id, samples=20, fingerprint="ab", sample_rows=[{"text": "grown"}])
        return [f"row{id}x"]

    def rename_file(self, id):
        descriptor(self.project, id).rename(self.project.catalog_dir / f"lab/{id}-renamed.yaml")

    def repaint(self, id):
        (self.project.catalog_dir / f"_assets/{id}/wren.png").write_bytes(b"repainted")

    def mix(self, id):
        write(self.project.folder, {"mixes/run.yaml": f"datasets: [{{id: {id}}}, {{id: 10, weight: {id}}}]\n"})

    def crawl(self, id):
        self.crawls += 1
        state = RootState(path=ROOT, last_crawl=SEEN + timedelta(days=self.crawls), last_seen={id: SEEN})
        write_root_state(self.project, "lab", state)

    def withhold(self, id):
        append(descriptor(self.project, id), "preview: false\n")
        return [f"row{id}x", f"quoted{id}x"]

    def redact_by_rule(self, id):
        self._rule(f"{{match: '**/place{id}x/**', redact: [text, photo]}}")
        return [f"row{id}x", f"quoted{id}x"]

    def hide(self, id):
        append(descriptor(self.project, id), "hidden: true\n")
        return [f"row{id}x", f"quoted{id}x", f"place{id}x"]

    def hide_by_rule(self, id):
        self._rule(f"{{match: '**/place{id}x/**', hidden: true}}")
        return [f"row{id}x", f"quoted{id}x", f"place{id}x"]

    def delete(self, id):
        descriptor(self.project, id).unlink()
        return [f"row{id}x", f"quoted{id}x", f"place{id}x"]

    def _rule(self, rule):
        self.rules.append(rule)
        write(self.project.folder, {"catgen.yml": f"roots: [{ROOT}]\nrules: [{', '.join(self.rules)}]\n"})
        self.project = open_project(self.project.folder)

    def _rewrite(self, id, **facts):
        old = next(one for one in load_catalog(self.project).descriptors if one.id == id)
        write_descriptor(self.project, old, id, old.crawled().model_copy(update=facts))


CHANGES = [name for name in vars(Curator) if not name.startswith("_")]


def files_in(folder):
    """Less `sitemap.xml.gz`, in which MkDocs puts the day of the build."""
    files = (file for file in folder.rglob("*") if file.is_file() and file.suffix != ".gz")
    return {str(file.relative_to(folder)): file.read_bytes() for file in files}


def differences_from_clean(project, scratch):
    shutil.rmtree(scratch, ignore_errors=True)
    shutil.copytree(project.folder, scratch, ignore=shutil.ignore_patterns("site", ".catgen"))
    kept, clean = files_in(project.folder / "site"), files_in(render(open_project(scratch)))
    return sorted(name for name in kept | clean if kept.get(name) != clean.get(name))


@pytest.fixture
def written(monkeypatch):
    """The ids whose pages are written."""
    ids, write = [], page_writer.PageWriter.write

    def noted(writer, folder, *arguments):
        ids.append(int(folder.name))
        write(writer, folder, *arguments)

    monkeypatch.setattr(page_writer.PageWriter, "write", noted)
    return ids


def test_any_changes_give_the_clean_site_and_a_takedown_leaves_nothing(tmp_path):
    """`CATGEN_FUZZ=20` tries twenty orders, a change at a time."""
    for seed in range(int(os.environ.get("CATGEN_FUZZ", 1))):
        chance, curator = random.Random(seed), Curator(tmp_path / str(seed))
        changes, untouched, gone = chance.sample(CHANGES, len(CHANGES)), chance.sample(IDS, len(IDS)), []
        render(curator.project)
        while changes:
            for _ in range(min(1 if seed else 4, len(changes))):
                change = changes.pop()
                id = untouched[-1] if change in ("crawl", "mix", "repaint") else untouched.pop()
                gone += getattr(curator, change)(id) or []
            site = render(curator.project)
            assert differences_from_clean(curator.project, tmp_path / "clean") == [], (seed, change)
            left = repr([files_in(site), files_in(curator.project.cache_dir)])
            assert [each for each in gone if each in left] == [], (seed, change)


def test_only_the_pages_that_show_a_change_are_written(tmp_path, written):
    curator = Curator(tmp_path / "project")

    def rewritten():
        written.clear()
        render(curator.project)
        return sorted(written)

    assert rewritten() == list(IDS)
    curator.crawl(2)
    assert rewritten() == [4]  # its rows have a field called `last_seen`
    curator.repaint(8)
    curator.mix(6)
    (curator.project.folder / "site/datasets/3/index.html").write_text("tampered")
    (curator.project.folder / "site/datasets/7/stray.txt").write_text("tampered")
    assert rewritten() == [3, 6, 7, 8, 9, 10]
    assert differences_from_clean(curator.project, tmp_path / "clean") == []


def test_overrides_see_new_templates_settings_and_times(tmp_path):
    def shown():
        return (render(project) / "datasets/1/index.html").read_text().partition("<samp>")[2].partition("</samp>")[0]

    def override(text):
        page = f'{{% extends "catgen-default/dataset.html" %}}{{% block heading %}}<samp>{text}</samp>{{% endblock %}}'
        write(tmp_path, {"overrides/catgen/dataset.html": page})

    project = make_project(tmp_path, [dataset(1)], theme={"name": "material", "custom_dir": "overrides"})
    write(tmp_path, {".catgen/.gitignore": "*\n"})
    override("old")
    assert shown() == "old"
    override("{{ config.extra.desk }} {{ dataset.last_seen.day }}")
    assert shown() == " 22"
    append(tmp_path / "mkdocs.yml", "extra: {desk: B7}\n")
    assert shown() == "B7 22"
    write_root_state(project, "lab", RootState(path=ROOT, last_crawl=SEEN + timedelta(days=1)))
    assert shown() == "B7 23"
    override("{{ 1 / 0 }}")
    with pytest.raises(CatgenError, match="division by zero"):
        shown()
    assert "row1x" not in repr(files_in(tmp_path / "site/.catgen-earlier"))


def test_a_second_build_waits_for_the_first(tmp_path):
    def build(name):
        with sole_build(tmp_path):
            order.append(name)

    order, second = [], threading.Thread(target=build, args=["second"])
    with sole_build(tmp_path):
        second.start()
        second.join(0.1)
        order.append("first")
    second.join()
    assert order == ["first", "second"]


def test_a_page_cannot_be_given_what_its_key_would_miss():
    with pytest.raises(TypeError, match="no digest"):
        PageKeys(set()).of({"lookup": {}.get})


def test_a_site_near_the_limit_of_github_pages_is_told_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setattr(size_limit, "PAGES_BYTES", 1000)
    said = []
    site = render(make_project(tmp_path, [dataset(1)]), said.append)
    size = sum(file.stat().st_size for file in site.rglob("*") if file.is_file())
    assert [f"is {format_size(size)}, over the" in each and "web server" in each for each in said] == [True]
    monkeypatch.setattr(size_limit, "PAGES_BYTES", size)
    assert "close to the" in size_limit.size_warning(site, {})
    monkeypatch.setattr(size_limit, "PAGES_BYTES", 2 * size)
    assert size_limit.size_warning(site, {}) is None


def test_a_folder_that_became_a_link_is_not_written_through(tmp_path):
    curator = Curator(tmp_path / "project")
    folder = render(curator.project) / "datasets/3"
    folder.symlink_to(folder.rename(tmp_path / "elsewhere"))
    before = files_in(tmp_path / "elsewhere")
    curator.crawl(2)
    render(curator.project)
    assert files_in(tmp_path / "elsewhere") == before
    assert differences_from_clean(curator.project, tmp_path / "clean") == []


def test_pages_are_written_without_a_temporary_folder(tmp_path, monkeypatch):
    curator = Curator(tmp_path / "project")
    render(curator.project)
    curator.grow(3)
    with monkeypatch.context() as patched:
        patched.setattr("catgen.site.dataset_pages.gathered", lambda action, count: iter(()))
        render(curator.project)
    assert differences_from_clean(curator.project, tmp_path / "clean") == []
