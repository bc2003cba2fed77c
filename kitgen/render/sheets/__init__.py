"""The full game's `team_sheets` and `score_sheets`, which share the boxes and die faces in `shapes`."""
