"""From a player's line to his ratings.

`estimate` fills the line into a whole `profile`, and `ratings` makes of that his card's target. `grades`
and `positions` are read from the profile.
"""
