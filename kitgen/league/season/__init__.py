"""One season.

`schedule` and `bracket` say who plays, `fixtures` records each result (from the chart or `full_games`), and
`standings` ranks the teams. `replay` and `title_odds` play a season many times.
"""
