"""Seasons with an off-season between them.

`years` leads. `careers` takes the players out of a kit, `off_season` ages, drafts and improves them by
`off_season_rules` and the `managers`' choices, and `careers` makes the next kit of them. `ledger` is each
team's page for an off-season at the table, and `drift` watches the long run.
"""
