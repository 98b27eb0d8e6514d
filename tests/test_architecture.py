"""Imports point one way."""

import ast
import graphlib
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from catgen.formats.registry import all_formats
from tests.formats.training import picture

PACKAGE = Path(__file__).parents[1] / "generator/catgen"
SHARED = {"errors", "atomic", "digests", "resources", "installation", "spread", "steps", "overlap", "imports"}
SHARED |= {"frozen", "regexes", "sparse"}
MAY_IMPORT = {
    "model": set(),
    "conventions": set(),
    "licences": set(),
    "sensitive": {"model"},
    "storage": {"model"},
    "execution": {"model", "project"},
    "formats": {"model", "conventions", "storage"},
    "planning": {"model", "conventions", "storage", "formats"},
    "discovery": {"model", "conventions", "storage", "formats", "planning"},
    "paperwork": {"model", "conventions", "licences", "storage", "planning"},
    "preview": {"model", "sensitive", "conventions", "storage", "formats"},
    "reading": {
        "model",
        "sensitive",
        "conventions",
        "storage",
        "formats",
        "planning",
        "paperwork",
        "discovery",
        "preview",
    },
    "project": {"model"},
    "catalog": {"model", "licences", "sensitive", "execution", "project"},
    "streaming": {"model", "storage", "execution", "formats", "planning", "reading", "project", "catalog", "crawler"},
    "profiling": {
        "model",
        "conventions",
        "storage",
        "execution",
        "formats",
        "planning",
        "preview",
        "reading",
        "sensitive",
        "project",
        "catalog",
        "crawler",
        "streaming",
    },
    "verifying": {
        "model",
        "storage",
        "execution",
        "formats",
        "planning",
        "reading",
        "project",
        "catalog",
        "crawler",
    },
    "crawler": {
        "model",
        "conventions",
        "sensitive",
        "storage",
        "execution",
        "formats",
        "planning",
        "discovery",
        "paperwork",
        "preview",
        "reading",
        "project",
        "catalog",
    },
    "export": {"model", "catalog"},
    "site": {"model", "execution", "project", "catalog", "export"},
    "proposal": {"model", "project", "catalog"},
}


def imports_in(file):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imports_of(package):
    return (name for file in (PACKAGE / package).rglob("*.py") for name in imports_in(file))


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_a_package_imports_only_those_before_it(package):
    own = {name.split(".")[1] for name in imports_of(package) if name.startswith("catgen.")}
    assert own - SHARED - {package} <= MAY_IMPORT[package]


def test_every_package_but_the_command_line_has_its_place_in_the_order():
    assert MAY_IMPORT.keys() | {"cli"} == {file.parent.name for file in PACKAGE.glob("*/__init__.py")}
    graphlib.TopologicalSorter(MAY_IMPORT).prepare()


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions count too."""
    modules = {
        ".".join(["catgen", *file.relative_to(PACKAGE).with_suffix("").parts]).removesuffix(".__init__"): file
        for file in PACKAGE.rglob("*.py")
    }
    graph = {
        module: {name if name in modules else name.rpartition(".")[0] for name in imports_in(file)} & modules.keys()
        for module, file in modules.items()
    }
    graphlib.TopologicalSorter(graph).prepare()


def test_no_two_classes_share_a_name():
    names = Counter(
        name for file in PACKAGE.rglob("*.py") for name in re.findall(r"^class ([A-Z]\w*)", file.read_text(), re.M)
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_using_catgen_changes_no_setting_of_the_callers(lab):
    lab.write("notes/a.csv", f"id,text\n1,{'x' * 200_000}\n")
    lab.write("photos/a.png", picture())
    probe = """
import csv, gc, logging, signal, sys, PIL.Image
def settings():
    limits = csv.field_size_limit(), PIL.Image.MAX_IMAGE_PIXELS, sys.getrecursionlimit(), sys.get_int_max_str_digits()
    return limits, gc.get_threshold(), gc.isenabled(), signal.getsignal(signal.SIGINT), logging.root.handlers[:]
before = settings()
import catgen, catgen.extend
assert catgen.inspect("data/notes").samples == len(list(catgen.rows("data/notes"))) == 1
assert "asset" in catgen.inspect("data/photos").sample_rows[0]["image"]
assert settings() == before
"""
    subprocess.run([sys.executable, "-c", probe], cwd=lab.folder, check=True)


def test_the_manual_names_every_package():
    text = (PACKAGE.parents[1] / "docs/architecture.md").read_text()
    named = {name for cell in re.findall(r"^\| (`.*?) \|", text, re.MULTILINE) for name in re.findall(r"`(\w+)`", cell)}
    assert named == {file.parent.name for file in PACKAGE.glob("*/__init__.py")}


@pytest.mark.parametrize(
    ("arguments", "spared"),
    [
        (["--help"], {"pyarrow", "mkdocs", "pydantic", "numpy"}),
        (["render"], {"pyarrow", "catgen.formats", "catgen.storage"}),
        (["check"], {"pyarrow", "mkdocs", "catgen.formats", "catgen.storage"}),
        (["crawl"], {"pyarrow", "mkdocs", "numpy", "PIL"}),
    ],
)
def test_heavy_libraries_wait_until_they_are_needed(lab, arguments, spared):
    lab.dataset("birds")
    lab.crawl()
    probe = f"import sys, catgen.cli; assert catgen.cli.run({arguments}) == 0; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", probe], cwd=lab.folder, text=True).splitlines()[-1]
    assert spared & set(loaded.split()) == set()


# Words that are spelled like a kind or suffix and mean something else. `text` is also a field type, everywhere.
NOT_ABOUT_FORMATS = {
    "cli/publishing.py": {"json", "csv", "parquet"},  # what `export` writes
    "cli/mixing.py": {"json", "megatron", "mds"},  # what `mix` writes
    "mixing.py": {"json"},
    "export/mix_recipes.py": {"megatron", "mds"},
    "site/mixes.py": {"megatron", "mds"},
    "export/catalog_export.py": {"json", "csv"},
    "crawler/workers.py": {"numpy"},  # the library
    "project/project.py": {".json"},  # a tokenizer's file
    "execution/cache.py": {".json"},  # files that catgen writes
    "catalog/withheld_files.py": {".json"},
    "project/schemas.py": {".json"},
    "crawler/rewrites.py": {".txt"},
    "preview/pictures.py": {".webp"},
    "preview/waves.py": {".wav"},
    "preview/recordings.py": {".mp3"},
    "conventions/rules/files.py": {".xml", ".txt", ".json", ".pt"},  # the endings of a README, licence or model
    "conventions/rules/numbers.py": {".tar"},  # what `.tgz` is short for
}


def formats_named_in(source):
    """The built-in kinds, suffixes and format modules that code names. Whole file names, like `config.json`, pass."""
    formats = all_formats()
    suffixes = {suffix for each in formats.values() for suffix in (*each.suffixes, *each.side_files)}
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    modes = {node.value for node in nodes if isinstance(node, ast.keyword) and node.arg == "mode"}  # pydantic's
    passed = docstrings | modes
    found = set()
    for node in nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in passed:
            found |= {node.value} & (formats.keys() - {"text", "tokens"})  # a field type and a total too
            found |= {word.lstrip("*\\") for word in re.split(r"[\s|,]", node.value)} & suffixes
        elif isinstance(node, ast.ImportFrom):
            found.update(re.findall(r"^catgen\.formats\.(?!base|registry|_shared)\w+", node.module or ""))
    return found


def test_no_built_in_format_is_named_outside_formats():
    files = {file.relative_to(PACKAGE).as_posix(): file for file in PACKAGE.rglob("*.py")}
    named = {
        name: formats_named_in(file.read_text()) - NOT_ABOUT_FORMATS.get(name, set())
        for name, file in files.items()
        if not name.startswith("formats/")
    }
    assert {name: words for name, words in named.items() if words} == {}


@pytest.mark.parametrize("package", ["conventions", "planning", "discovery"])
def test_text_is_not_named_as_a_kind_where_kinds_are_chosen(package):
    files = [file for file in (PACKAGE / package).rglob("*.py") if file.name != "card.py"]  # there it is a modality
    assert [file.name for file in files if '"text"' in file.read_text()] == []


@pytest.mark.parametrize(
    ("source", "named"),
    [
        ("kind in ('parquet', 'other')", {"parquet"}),
        ("name.endswith('.npy')", {".npy"}),
        ("LIST = '.bin .foo'; GLOB = '*.tar'", {".bin", ".tar"}),
        ("from catgen.formats.json.settings import holds_records", {"catgen.formats.json"}),
        ("'''Reads .csv files.'''\nname = 'config.json'", set()),
    ],
)
def test_the_search_for_named_formats_finds_them(source, named):
    assert formats_named_in(source) == named
