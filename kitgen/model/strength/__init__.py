"""How good a team is.

`forecast` and `margins` work it out from the cards, and `head_starts` plays pairings to even them. `effect`
says what a change to a kit does. `team_ratings` works from real scores.
"""
