"""Now in the package itself."""

from kitgen.cli.play import AwayKit, play, season, simulate

__all__ = ["AwayKit", "play", "season", "simulate"]
