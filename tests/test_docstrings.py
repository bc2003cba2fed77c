"""The public calls say what they do, and the examples in all docstrings are true."""

import doctest
import inspect
from importlib import import_module
from pkgutil import walk_packages

import kitgen
from kitgen import api


def test_the_examples_in_the_docstrings_are_true():
    names = [module.name for module in walk_packages(kitgen.__path__, "kitgen.")]
    results = [doctest.testmod(import_module(name)) for name in names if name != "kitgen.__main__"]
    assert sum(each.attempted for each in results) >= 20
    assert not any(each.failed for each in results)


def test_every_public_call_has_a_docstring():
    calls = {name: getattr(api, name) for name in api.__all__}
    assert [name for name, call in calls.items() if inspect.isfunction(call) and not call.__doc__] == []
