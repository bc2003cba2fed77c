"""From tables to one line of season totals for each player and team.

`reader` leads. `player_tables` chooses the tables, and `people` the rows. `lines` takes the `figures` through
`shots` to checked totals, and `roster` adds up each player's rows.
"""
