"""From a whole league to a kit.

`fit` leads, under the rules that `league_type` infers. `team_seasons` adds up each team, `team_estimates`
fills in what its lines leave out, and `targets` says what it should score. A `team_fit` holds it while
`refit` plays and applies `corrections`. `deal` and `even_up` make even teams.
"""
