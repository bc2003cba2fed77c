"""The full game's `team_sheets` and `score_sheets`."""
