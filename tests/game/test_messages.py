"""A message is a plain string on the command line, and any other front can reword its options."""

import ast
import json
import pickle
import re

from kitgen.game.errors import InputError
from kitgen.game.messages import joined, option, worded
from tests.helpers import ROOT

FLAG = re.compile(r"(?<![\w-])(--[a-z]|-o\b)")


def bracketed(named):
    return f"[{named.name}|{named.value}]"


def test_a_message_is_a_string_in_the_command_lines_words():
    error = InputError("Use " + option("out", spelled="-o") + ", or add " + option("force") + ".")
    assert str(error) == error.problems[0] == "Use -o, or add --force."
    assert json.dumps(error.problems) == '["Use -o, or add --force."]'


def test_options_outlast_more_text_and_a_trip_to_another_process():
    note = "Row 2: " + ("add " + option("top", 9))
    note = joined("", [note, "."])
    assert worded(pickle.loads(pickle.dumps(note)), bracketed) == "Row 2: add [top|9]."


def test_a_users_own_text_is_never_taken_for_an_option():
    name = "--basis {0} {value}"
    assert worded(f'"{name}" needs ' + option("basis"), bracketed) == f'"{name}" needs [basis|]'


def typed_flags(source):
    """The strings that spell a flag, apart from docstrings and what `option` and `setting` are told."""
    nodes = list(ast.walk(ast.parse(source)))
    exempt = [
        node.value for node in nodes if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    ]
    exempt += [part for node in nodes if getattr(node, "arg", "") == "spelled" for part in ast.walk(node)]
    settings = [node for node in nodes if getattr(getattr(node, "func", None), "id", "") == "setting"]
    exempt += [part for node in settings for part in ast.walk(node)]
    strings = [node for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    return [node.value for node in strings if node not in exempt and FLAG.search(node.value)]


def test_only_the_command_line_spells_a_flag():
    files = set((ROOT / "kitgen").rglob("*.py")) - set((ROOT / "kitgen" / "cli").rglob("*.py"))
    assert {path: found for path in files if (found := typed_flags(path.read_bytes()))} == {}


def test_a_flag_that_is_typed_into_a_message_would_be_noticed():
    assert typed_flags('log.warn(f"{name}: add --force.", "Use -o.")') == ["Use -o.", ": add --force."]
    assert typed_flags('"Use " + option("out", spelled="-o") + ", or a well--known name."') == []
