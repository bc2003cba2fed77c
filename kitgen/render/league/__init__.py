"""The pages of play beyond one game: the `quick_chart`, a league's `season_sheets` and `dynasty_pages`."""
