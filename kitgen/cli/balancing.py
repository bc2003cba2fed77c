"""Moved to `checking` and `rosters`."""

from kitgen.cli.checking import compare as compare
from kitgen.cli.checking import handicap as handicap
from kitgen.cli.rosters import balance as balance
from kitgen.cli.rosters import grades as grades
