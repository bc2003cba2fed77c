"""Seasons with an off-season between them.

`years` leads. `careers` takes players out of a kit, `off_season` ages, drafts and improves them by
`off_season_rules` and the `managers`' choices, and `projection` gives them new lines. `ledger` is for play
at the table, and `drift` watches the long run.
"""
