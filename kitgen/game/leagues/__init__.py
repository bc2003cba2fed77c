"""The values of play beyond one game: the quick-results `chart`, a `saved_league` and a `dynasty`."""
