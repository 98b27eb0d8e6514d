"""What stands in for the standard library, to make commands start sooner, behaves as the standard library does."""

import gc
import pickle
import pkgutil
import re
from dataclasses import dataclass, field, replace
from importlib import import_module

import pytest

import catgen
from catgen.frozen import frozen
from catgen.regexes import LazyRegex, lazy_regex


@frozen
class Bird:
    name: str
    rings: tuple[int, ...] = ()
    note: str = field(default="", compare=False, repr=False)


def test_a_frozen_class_compares_hashes_and_prints_as_a_dataclass():
    @dataclass(frozen=True, slots=True)
    class Standard:
        name: str
        rings: tuple[int, ...] = ()
        note: str = field(default="", compare=False, repr=False)

    wren, standard = Bird("wren", (1,), "shy"), Standard("wren", (1,), "shy")
    assert wren == Bird("wren", (1,)) == pickle.loads(pickle.dumps(wren))
    assert wren != replace(wren, name="rook")
    assert wren != standard
    assert hash(wren) == hash(standard)
    assert repr(wren) == "Bird(name='wren', rings=(1,))"
    assert not hasattr(wren, "__dict__")


def test_a_lazy_regex_is_compiled_at_its_first_use():
    assert lazy_regex("a+", re.IGNORECASE).findall("aA b a") == ["aA", "a"]
    unclosed = lazy_regex("(")
    assert unclosed.pattern == "("
    with pytest.raises(re.error):
        unclosed.match("")


def test_every_lazy_regex_compiles():
    for module in pkgutil.walk_packages(catgen.__path__, "catgen."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    groups = [each.groups for each in gc.get_objects() if type(each) is LazyRegex and each.pattern != "("]
    assert len(groups) > 100
