import doctest
from importlib import import_module
from pkgutil import walk_packages

from kitgen import game


def test_the_examples_in_the_docstrings_are_true():
    modules = walk_packages(game.__path__, f"{game.__name__}.")
    results = [doctest.testmod(import_module(module.name)) for module in modules]
    assert sum(each.attempted for each in results) >= 5
    assert not any(each.failed for each in results)
