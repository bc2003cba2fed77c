"""Now in `leagues`."""

from kitgen.api.leagues import QuickGames, print_chart, quick_games, rate

__all__ = ["QuickGames", "print_chart", "quick_games", "rate"]
