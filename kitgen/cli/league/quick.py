# FORWARDER
from kitgen.cli.leagues import SCORES_SHOWN, Source, FreshSeed, Output, quick  # noqa: F401
