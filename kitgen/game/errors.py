"""The two ways in which what a user gives us can be wrong."""

import difflib
from collections.abc import Iterable

from kitgen.game.messages import options_in


class InputError(Exception):
    """Bad input. Each problem names its cause and its fix, and is shown as it stands."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems

    @property
    def options(self) -> list[str]:
        """The options that the problems name, without their dashes."""
        return [named.name for problem in self.problems for named in options_in(problem)]


class BrokenRule(InputError, ValueError):
    """A value that the game cannot be played with, such as a ladder of 51 cards."""


def suggest(name: str, known: Iterable[str], most: int = 12) -> str:
    """A sentence that offers the nearest known names, or else the first few."""
    names = {each.casefold(): each for each in known}
    wanted = name.casefold()
    near = difflib.get_close_matches(wanted, names, n=3) or [key for key in names if wanted in key][:3]
    if near:
        return "Did you mean " + " or ".join(f'"{names[key]}"' for key in near) + "?"
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return f"Choose from {', '.join(list(names.values())[:most])}{more}."
