"""From a whole league to a kit.

`fit` leads, under the rules that `league_type` infers. `team_seasons` and `targets` say what each team
should do, a `team_fit` holds it, and `refit` plays and applies `corrections`. `deal` and `even_up` make
even teams.
"""
