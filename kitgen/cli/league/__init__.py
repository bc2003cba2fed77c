"""A saved league's `commands` and their `display`, `quick`, and `dynasty` with its `off_season_prompts`."""
