"""A message is a plain string on the command line, and any other front can reword its options."""

import doctest
import json
import pickle

from kitgen.game import messages
from kitgen.game.errors import InputError
from kitgen.game.messages import option, worded


def bracketed(named):
    return f"[{named.name}|{named.value}]"


def test_the_example_in_the_source_runs():
    assert doctest.testmod(messages) == (0, 3)


def test_a_message_is_a_string_in_the_command_lines_words():
    error = InputError("Use " + option("out", spelled="-o") + ", or add " + option("force") + ".")
    assert str(error) == error.problems[0] == "Use -o, or add --force."
    assert json.dumps(error.problems) == '["Use -o, or add --force."]'


def test_options_outlast_more_text_and_a_trip_to_another_process():
    note = "Row 2: " + ("add " + option("top", 9))
    note += "."
    assert worded(pickle.loads(pickle.dumps(note)), bracketed) == "Row 2: add [top|9]."


def test_a_users_own_text_is_never_taken_for_an_option():
    name = "--basis {0} {value}"
    assert worded(f'"{name}" needs ' + option("basis"), bracketed) == f'"{name}" needs [basis|]'
