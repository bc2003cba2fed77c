"""Plays the printed rules.

`setup` turns teams and rules into the state that `engine/` plays on. A `match` runs the engine a turn at a
time, with a `live_coach` if a person plays, and gives a `story`, a `box_score` and the rule book's
`examples`. `compiled` runs the same engine fast: `bulk` plays many games, and `drill` plays each card by
itself. `tally` reads what the engine has counted. `basic/` plays the basic game on the same engine.
"""
