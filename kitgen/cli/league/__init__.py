"""The `commands` of a kept league, `quick` results, and a `dynasty` with its `off_season_prompts`."""
