"""The full game's sheets: `team_sheets` with their `team_panels`, `score_sheets` and the `handicap_chart`.

They share their boxes and die faces, which are in `shapes`.
"""
