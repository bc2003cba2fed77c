# FORWARDER
from kitgen.cli.leagues import Favor, dynasty  # noqa: F401
